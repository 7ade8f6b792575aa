//! Impartial games with fields that no move reads or changes. Another engine gets the game without them.

use super::table::Goal;
use super::{At, Context, Engine, Game, Reach};
use crate::fault::Fallible;
use crate::limits::Budget;
use crate::lower::{Cell, Interval, Layout, Rule, Rules, Step, Term};
use crate::search::{Ask, Found};

struct Inert {
    /// The slots that matter.
    kept: Vec<usize>,
    inner: Box<dyn Engine>,
}

pub fn recognise(game: &Game, budget: &Budget) -> Option<Box<dyn Engine>> {
    let rules = game.left;
    let kept: Vec<usize> = (0..rules.slots()).filter(|slot| matters(rules, *slot)).collect();
    if game.right.is_some() || kept.is_empty() || kept.len() == rules.slots() {
        return None;
    }
    let place = |slot: usize| kept.iter().position(|kept| *kept == slot);
    let mut renamed = |term: &Term| {
        term.replaced(&|inner| if let Term::Var(var) = inner { place(*var).map(Term::Var) } else { None })
    };
    let mut without = |rule: &Rule| {
        let parts =
            rule.parts.iter().map(|part| kept.iter().map(|slot| renamed(&part[*slot])).collect()).collect();
        Rule::ordinary(rule.steps.iter().map(|step| step.map(&mut renamed)).collect(), parts)
    };
    let mut left = rules.with(rules.rules.iter().map(&mut without).collect());
    left.heaps = kept.iter().map(|slot| rules.heaps[*slot]).collect();
    for slot in 0..rules.slots() {
        left.ranges[slot] = kept.get(slot).map_or(Interval::ALL, |old| rules.ranges[*old]);
    }
    for group in &mut left.unordered {
        *group = place(group.start)?..place(group.start)? + group.len();
    }
    let inner = super::recognise(
        &Game { layout: &Layout(Default::default()), left: &left.into(), right: None },
        budget,
    )?;
    Some(Box::new(Inert { kept, inner }))
}

fn matters(rules: &Rules, slot: usize) -> bool {
    let is_kept_or_unread = |(index, term): (usize, &Term)| {
        if index == slot { *term == Term::Var(slot) } else { !term.reads(slot) }
    };
    let ignores = |rule: &Rule| {
        rule.parts.iter().all(|part| part.iter().enumerate().all(is_kept_or_unread))
            && !rule.steps.iter().flat_map(Step::terms).any(|term| term.reads(slot))
    };
    rules.unordered.iter().any(|group| group.contains(&slot)) || !rules.rules.iter().all(ignores)
}

impl Inert {
    fn inside<T>(
        &mut self,
        cell: &[i64],
        cx: &mut Context,
        work: impl FnOnce(&mut dyn Engine, &[i64], &mut Context) -> T,
    ) -> T {
        let kept = |cell: &[i64]| self.kept.iter().map(|slot| cell[*slot]).collect::<Cell>();
        let reach = cx.reach.map(|reach| Reach { top: kept(&reach.top).to_vec(), ..reach.clone() });
        let Context { game, budget, forms, methods, shared, .. } = cx;
        work(
            &mut *self.inner,
            &kept(cell),
            &mut Context { game, budget, forms, methods, shared, reach: reach.as_ref() },
        )
    }

    fn keeps_rows(&self, cell: &[i64]) -> bool {
        self.kept.last() == Some(&(cell.len() - 1))
    }
}

impl Engine for Inert {
    fn answer(&mut self, at: At, ask: Ask, cx: &mut Context) -> Fallible<Option<Found>> {
        self.inside(at.cell, cx, |inner, cell, cx| inner.answer(At { cell, ..at }, ask, cx))
    }

    fn row(&mut self, cell: &[i64], goal: Goal, values: &mut [u32], cx: &mut Context) -> Fallible<usize> {
        let width = if self.keeps_rows(cell) { values.len() } else { 1 };
        self.inside(cell, cx, |inner, cell, cx| inner.row(cell, goal, &mut values[..width], cx))
    }

    fn n_positions_from(&mut self, cell: &[i64], goal: Goal, cx: &mut Context) -> Fallible<i64> {
        if !self.keeps_rows(cell) {
            return Ok(0);
        }
        self.inside(cell, cx, |inner, cell, cx| inner.n_positions_from(cell, goal, cx))
    }
}
