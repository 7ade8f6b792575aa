//! The engines for rules that have a scalar form. Each may decline, and the general search then takes over.
//!
//! A `Plan` holds what is known of one ruleset on one layout. `plans` makes and keeps them.

mod aim;
mod boards;
mod huge;
mod one_heap;
mod periods;
mod plain_period;
mod plan;
mod plans;
mod several_heaps;
mod steering;
mod straight;
mod too_long;
mod two_sided;

pub use plan::Reach;
pub use plans::Engines;

use super::Solver;
use super::table::{Goal, Table};
use crate::fault::Fallible;
use crate::limits::Thresholds;
use crate::scalar::{Cell, Form, Layout};
use crate::value::{Atom, Ending, Part, Ruleset};
use plan::Purpose;

impl Part {
    /// Whether only a proved period, or a very sparse game, can answer for it.
    pub fn is_huge(&self) -> bool {
        self.size() > Thresholds::USUAL.huge_part
    }
}

impl Solver {
    /// The number that `goal` asks for, of a short impartial position.
    pub(super) fn special(&mut self, atom: &Atom, goal: Goal) -> Fallible<Option<u64>> {
        let Some((layout, cell)) = self.planned_cell(atom)? else { return Ok(None) };
        self.special_in(&atom.ruleset, &layout, &cell, goal)
    }

    fn special_in(
        &mut self,
        ruleset: &Ruleset,
        layout: &Layout,
        cell: &[i64],
        goal: Goal,
    ) -> Fallible<Option<u64>> {
        if goal == Goal::OUTCOME
            && let Some(is_p) = self.couple_is_p(ruleset, layout, cell, 0)?
        {
            return Ok(Some((!is_p).into()));
        }
        if goal == Goal::GRUNDY
            && let Some(value) = self.board_grundy(ruleset, layout, cell)?
        {
            return Ok(Some(value));
        }
        let value = self.solved_table(ruleset, layout, cell, goal)?.and_then(|table| table.value(cell));
        Ok(value.map(|value| if goal.outcomes_only { value.min(1) } else { value }))
    }

    /// Whether a short impartial position has this Grundy value.
    pub(super) fn special_has_value(&mut self, atom: &Atom, value: u64) -> Fallible<Option<bool>> {
        let Some((layout, cell)) = self.planned_cell(atom)? else { return Ok(None) };
        match self.couple_is_p(&atom.ruleset, &layout, &cell, value)? {
            None => Ok(self.special_in(&atom.ruleset, &layout, &cell, Goal::GRUNDY)?.map(|own| own == value)),
            known => Ok(known),
        }
    }

    /// Asks the engines that can decide a position plus a Nim heap without finding the position's value.
    fn couple_is_p(
        &mut self,
        ruleset: &Ruleset,
        layout: &Layout,
        cell: &[i64],
        heap: u64,
    ) -> Fallible<Option<bool>> {
        match self.board_has_value(ruleset, layout, cell, heap)? {
            None => self.graph_has_value(ruleset, layout, cell, heap),
            known => Ok(known),
        }
    }

    fn graph_has_value(
        &mut self,
        ruleset: &Ruleset,
        layout: &Layout,
        cell: &[i64],
        value: u64,
    ) -> Fallible<Option<bool>> {
        if !matches!(layout.0[..], [Form::Subgraph(_)]) {
            return Ok(None);
        }
        let plan = self.oracle.special.plan(ruleset, layout).filter(|plan| plan.left.splits_in.is_some());
        let Some(plan) = plan else { return Ok(None) };
        Ok(plan.graph_has_value(cell[0], value, &self.budget)?.map(|(answer, engine)| {
            engine.record(ruleset.signature(), &mut self.oracle.methods);
            answer
        }))
    }

    /// Whether `mover` wins a short position whose players may differ.
    pub(super) fn special_wins(&mut self, atom: &Atom, mover: u32, ending: Ending) -> Fallible<Option<bool>> {
        let Some((layout, mut cell)) = self.planned_cell(atom)? else { return Ok(None) };
        let role = atom.role_of(mover.max(1));
        if ending == Ending::Normal
            && let Some(wins) = self.board_wins(&atom.ruleset, &layout, &cell, role)?
        {
            return Ok(Some(wins));
        }
        cell.push(i64::from(role) - 1);
        let purpose = Purpose {
            goal: Goal { misere: ending == Ending::Misere, outcomes_only: true },
            two_sided: true,
            by_verdict: ending == Ending::Winner,
        };
        Ok(self
            .solved_for(&atom.ruleset, &layout, &cell, purpose)?
            .and_then(|table| table.value(&cell))
            .map(|value| value != 0))
    }

    /// A table that holds `cell`. Where only outcomes are wanted, it may still hold Grundy values.
    pub(super) fn solved_table(
        &mut self,
        ruleset: &Ruleset,
        layout: &Layout,
        cell: &[i64],
        goal: Goal,
    ) -> Fallible<Option<&dyn Table>> {
        self.solved_for(ruleset, layout, cell, Purpose { goal, two_sided: false, by_verdict: false })
    }

    fn solved_for(
        &mut self,
        ruleset: &Ruleset,
        layout: &Layout,
        cell: &[i64],
        purpose: Purpose,
    ) -> Fallible<Option<&dyn Table>> {
        self.make_plan(ruleset, layout)?;
        let (plan, reach) = self.oracle.special.plan_and_reach(ruleset, layout);
        let Some(plan) = plan else { return Ok(None) };
        let Some(engine) = plan.solve(cell, purpose, reach, &self.budget)? else { return Ok(None) };
        engine.record(ruleset.signature(), &mut self.oracle.methods);
        Ok(engine.table())
    }

    fn planned_cell(&mut self, atom: &Atom) -> Fallible<Option<(Layout, Cell)>> {
        Ok(self.planned(atom)?.and_then(|layout| layout.cell(&atom.fields).map(|cell| (layout, cell))))
    }
}
