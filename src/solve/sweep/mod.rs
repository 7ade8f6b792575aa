//! Runs the cases of a statement or a comprehension: from their lowered form, on several threads, or one by one.
//!
//! The faster ways only ever take cases that go well. One that fails, or that ends the sweep, is done again by the
//! evaluator in its turn. So errors and first counter-examples are the same on every path.

mod answering;
mod consumer;
mod family;
mod interpreted;
mod range;
mod threads;
mod worker;

use super::{Knowledge, Solver};
use crate::compile::builtin::Reducer;
use crate::compile::ir::{Cases, Clause};
use crate::eval::{Flow, Frame, Need, Tally, Visit};
use crate::fault::Fallible;
use crate::value::Value;
pub use consumer::Block;
use consumer::{Consumer, Gathered};
use std::collections::VecDeque;
use std::ops::Range;

/// The share of a sweep that one process takes: every `count`th case, from case `index` on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };
}

/// How far a claim has held.
#[derive(Debug, Default)]
pub struct Progress {
    pub held: u64,
    /// The cases that were left to other shards.
    pub skipped: u64,
}

/// One run through some cases.
struct Walk<'a, 'v> {
    cases: &'a Cases,
    frame: Frame,
    need: Need,
    shard: Shard,
    consumer: Consumer<'v>,
    /// The cases met so far, where the shard needs that, and the rounds of all loops.
    met: u64,
    rounds: u64,
    /// The number of clauses whose variables have values.
    bound: usize,
    /// How often a loop has turned out to have no lowered form.
    failures: u32,
    /// The values of the next cases. A visitor needs the variables too, so native code only works ahead of it.
    ahead: VecDeque<Value>,
    /// Takes rows from lowered code, which the visitor then never sees.
    blocks: Option<&'v mut dyn FnMut(Block)>,
}

/// What to do in each case of the first few clauses.
type Onward<'o, 'a, 'v> = &'o mut dyn FnMut(&mut Walk<'a, 'v>, &mut Solver) -> Fallible<Flow>;

impl Solver {
    /// Visits the body's value in each case, in order, with the variables bound in `frame`.
    pub fn each_value(
        &mut self,
        cases: &Cases,
        frame: Frame,
        need: Need,
        shard: Shard,
        visit: Visit<Knowledge, Value>,
    ) -> Fallible<Flow> {
        Walk::new(cases, frame, need, shard, Consumer::Visit(visit)).run(self)
    }

    /// As `each_value`, for a body that lists a table's cells. Runs of rows may go to `blocks` instead, in their turn.
    pub fn each_row<'v>(
        &mut self,
        cases: &Cases,
        frame: Frame,
        need: Need,
        visit: Visit<'v, Knowledge, Value>,
        blocks: &'v mut dyn FnMut(Block),
    ) -> Fallible<Flow> {
        Walk { blocks: Some(blocks), ..Walk::new(cases, frame, need, Shard::WHOLE, Consumer::Visit(visit)) }
            .run(self)
    }

    /// Whether the body is true in every case. If not, `frame` is left at the first case in which it is false.
    pub fn holds(
        &mut self,
        cases: &Cases,
        frame: Frame,
        shard: Shard,
        progress: &mut Progress,
    ) -> Fallible<bool> {
        let mut walk = Walk::new(cases, frame, Need::Some, shard, Consumer::Gather(Gathered::Held(0)));
        let flow = walk.run(self);
        if let Consumer::Gather(Gathered::Held(held)) = walk.consumer {
            *progress = Progress { held, skipped: walk.met.saturating_sub(held) };
        }
        Ok(flow? != Flow::Done)
    }

    pub(super) fn sweep_reduce(
        &mut self,
        reducer: Reducer,
        cases: &Cases,
        frame: Frame,
    ) -> Fallible<Option<Value>> {
        if self.oracle.plain {
            return Ok(None);
        }
        if let Some(total) = self.automatic_total(reducer, cases, frame)? {
            return Ok(Some(total));
        }
        let tally = Tally::new(reducer);
        let mut walk =
            Walk::new(cases, frame, tally.need(), Shard::WHOLE, Consumer::Gather(Gathered::Tally(tally)));
        walk.run(self)?;
        let Consumer::Gather(Gathered::Tally(tally)) = walk.consumer else {
            unreachable!("a walk keeps its consumer")
        };
        tally.result(self).map(Some)
    }
}

impl<'a, 'v> Walk<'a, 'v> {
    fn new(cases: &'a Cases, frame: Frame, need: Need, shard: Shard, consumer: Consumer<'v>) -> Self {
        Walk {
            cases,
            frame,
            need,
            shard,
            consumer,
            met: 0,
            rounds: 0,
            bound: 0,
            failures: 0,
            ahead: VecDeque::new(),
            blocks: None,
        }
    }

    fn run(&mut self, solver: &mut Solver) -> Fallible<Flow> {
        let may_share = solver.oracle.threads > 1 && !solver.oracle.plain && self.shard == Shard::WHOLE;
        let flow = match may_share.then(|| family::family_ends(self.cases, &solver.program)).flatten() {
            Some(split) => self.in_parallel(solver, split),
            None => self.rest(solver, 0),
        };
        flow.map_err(|fault| solver.noting(fault, &self.cases.clauses[..self.bound], self.frame))
    }

    /// Runs the clauses from `from` on, and the body.
    fn rest(&mut self, solver: &mut Solver, from: usize) -> Fallible<Flow> {
        self.clauses(solver, from..self.cases.clauses.len(), &mut |walk, solver| {
            walk.met += 1;
            if walk.shard.count > 1 && (walk.met - 1) % walk.shard.count != walk.shard.index {
                return Ok(Flow::Next);
            }
            let value =
                walk.ahead.pop_front().map_or_else(|| solver.eval(&walk.cases.body, walk.frame), Ok)?;
            walk.consumer
                .take(solver, walk.frame, value)
                .map_err(|fault| walk.consumer.placed(fault, &walk.cases.body.span))
        })
    }

    fn clauses(
        &mut self,
        solver: &mut Solver,
        range: Range<usize>,
        onward: Onward<'_, 'a, 'v>,
    ) -> Fallible<Flow> {
        let (clauses, frame) = (&self.cases.clauses, self.frame);
        for index in range.clone() {
            self.bound = index;
            let Clause::For(pattern, source) = &clauses[index] else {
                match solver.pass(&clauses[index], frame)? {
                    Some(flow) => return Ok(flow),
                    None => continue,
                }
            };
            let need = if Clause::has_while(&clauses[index + 1..]) { Need::Some } else { self.need };
            let mut round = |walk: &mut Self, solver: &mut Solver, element: Value| {
                (walk.rounds, walk.bound) = (walk.rounds + 1, index);
                solver.bind(pattern, element, frame)?;
                let flow = walk.clauses(solver, index + 1..range.end, onward)?;
                walk.bound = if flow == Flow::Done { walk.bound } else { index };
                Ok(flow)
            };
            let natively = if range.end == clauses.len() && !solver.oracle.plain {
                self.over_a_range(solver, index, need, &mut round)?
            } else {
                None
            };
            let flow = natively.map_or_else(
                || solver.each(source, frame, need, &mut |solver, element| round(self, solver, element)),
                Ok,
            )?;
            return Ok(if flow == Flow::Done { Flow::Done } else { Flow::Next });
        }
        self.bound = range.end;
        onward(self, solver)
    }
}
