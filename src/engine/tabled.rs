//! The engine made of a filler, which solves all the cells of an impartial game up to one. It keeps a table a goal.

use super::table::{Goal, Table, Unfilled};
use super::{At, Context, Engine, Methods, Reach};
use crate::fault::{Fallible, Fault};
use crate::limits::{Budget, PLAY_LENGTH, Stop};
use crate::lower::{Rules, ended_before_overflow};
use crate::search::{Ask, Found, endless_play};
use crate::value::{Ending, Signature};
use std::sync::Arc;

pub trait Filler: Send + 'static {
    type Shape: Send;

    fn new(rules: &Arc<Rules>, shape: &Self::Shape, goal: Goal, budget: &Budget) -> Self;

    /// Whether outcomes are best had from the Grundy values.
    fn prefers_values(_: &Self::Shape, _: Goal) -> bool {
        false
    }

    /// Fills the table so that it holds `cell`.
    fn solve(&mut self, cell: &[i64], reach: Option<&Reach>, budget: &Budget) -> Result<(), Refusal>;

    fn table(&self) -> Option<&dyn Table>;

    fn record(&self, game: &Signature, methods: &mut Methods);
}

/// Why a filler gave no answer.
pub enum Refusal {
    /// Play from this cell reaches too little of the table that it would take.
    Sparse,
    Declined,
    Fault(Fault),
}

impl From<Unfilled> for Refusal {
    fn from(unfilled: Unfilled) -> Refusal {
        match unfilled {
            Unfilled::Declined => Refusal::Declined,
            Unfilled::Stopped(stop) => stop.into(),
        }
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Refusal {
        Refusal::Fault(if stop == Stop::Limit(PLAY_LENGTH) { endless_play() } else { stop.into() })
    }
}

pub struct Tabled<F: Filler> {
    pub shape: F::Shape,
    rules: Arc<Rules>,
    posts: Vec<Post<F>>,
}

struct Post<F> {
    goal: Goal,
    filler: F,
    refusals: u32,
}

impl<F: Filler> Tabled<F> {
    pub fn boxed(shape: F::Shape, rules: &Arc<Rules>) -> Box<dyn Engine> {
        Box::new(Tabled::<F> { shape, rules: ended_before_overflow(rules), posts: Vec::new() })
    }

    /// `None` in misère play of a game with sums, where values do not add.
    pub fn filler(&mut self, goal: Goal, budget: &Budget) -> Option<&mut F> {
        self.post(goal, budget).map(|index| &mut self.posts[index].filler)
    }

    fn post(&mut self, goal: Goal, budget: &Budget) -> Option<usize> {
        let known = self.posts.iter().position(|post| post.goal == goal);
        if known.is_some() || goal.misere && self.rules.has_sums() {
            return known;
        }
        self.posts.push(Post { goal, filler: F::new(&self.rules, &self.shape, goal, budget), refusals: 0 });
        Some(self.posts.len() - 1)
    }

    /// A table that holds `cell`. Where only outcomes are wanted, it may still hold Grundy values.
    fn table(&mut self, cell: &[i64], goal: Goal, cx: &mut Context) -> Fallible<Option<&dyn Table>> {
        let values = Goal { outcomes_only: false, ..goal };
        let holds_it = |post: &Post<F>| {
            [goal, values].contains(&post.goal)
                && post.filler.table().is_some_and(|table| table.value(cell).is_some())
        };
        let index = match self.posts.iter().position(holds_it) {
            None if self.rules.has_sums() || F::prefers_values(&self.shape, goal) => {
                self.fill(cell, values, cx)?
            }
            None => self.fill(cell, goal, cx)?,
            known => known,
        };
        let Some(Post { filler, .. }) = index.map(|index| &self.posts[index]) else { return Ok(None) };
        filler.record(cx.game, cx.methods);
        Ok(filler.table())
    }

    fn fill(&mut self, cell: &[i64], goal: Goal, cx: &Context) -> Fallible<Option<usize>> {
        let has_tries = |post: &Post<F>| post.refusals < cx.budget.thresholds().tries_of_an_engine;
        let Some(index) = self.post(goal, cx.budget).filter(|index| has_tries(&self.posts[*index])) else {
            return Ok(None);
        };
        match self.posts[index].filler.solve(cell, cx.reach, cx.budget) {
            Ok(()) => return Ok(Some(index)),
            Err(Refusal::Fault(fault)) => return Err(fault),
            Err(Refusal::Sparse) => {}
            Err(Refusal::Declined) => self.posts[index].refusals += cx.budget.check().map(|()| 1)?,
        }
        Ok(None)
    }
}

impl<F: Filler> Engine for Tabled<F> {
    fn answer(&mut self, at: At, ask: Ask, cx: &mut Context) -> Fallible<Option<Found>> {
        let goal = match ask {
            Ask::Grundy | Ask::HasValue(_) => Goal::GRUNDY,
            Ask::MisereGrundy => Goal::MISERE_GRUNDY,
            Ask::Wins(_, Ending::Normal) => Goal::OUTCOME,
            Ask::Wins(_, Ending::Misere) => Goal::MISERE_OUTCOME,
            Ask::Wins(..) | Ask::Form => return Ok(None),
        };
        let value = self.table(at.cell, goal, cx)?.and_then(|table| table.value(at.cell));
        Ok(value.map(|value| match ask {
            Ask::HasValue(asked) => Found::Number((value == asked).into()),
            Ask::Wins(..) => Found::Number(value.min(1)),
            _ => Found::Number(value),
        }))
    }

    fn row(&mut self, cell: &[i64], goal: Goal, values: &mut [u32], cx: &mut Context) -> Fallible<usize> {
        let count = self.table(cell, goal, cx)?.map_or(0, |table| table.copy_row(cell, values));
        if goal.outcomes_only {
            values[..count].iter_mut().for_each(|value| *value = (*value).min(1));
        }
        Ok(count)
    }

    fn n_positions_from(&mut self, cell: &[i64], goal: Goal, cx: &mut Context) -> Fallible<i64> {
        Ok(self.table(cell, goal, cx)?.map_or(0, |table| table.skip_n_positions(cell) - cell[cell.len() - 1]))
    }
}

/// At least `needed`, on the way to `whole`. A sweep that may stop early gets there in steps of eight.
pub fn towards(needed: u64, whole: u64, at_once: bool) -> u64 {
    let stages =
        std::iter::successors(Some(whole), |extent| (!at_once && *extent >= 512).then_some(extent / 8));
    stages.take_while(|extent| *extent >= needed).last().unwrap_or(needed)
}
