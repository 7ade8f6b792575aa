//! Runs a loop over a range from its lowered form, and tells the engines how far it will ask.

use super::answering::Answering;
use super::consumer::{Block, Consumer, Gathered};
use super::{Shard, Walk, interpreted};
use crate::compile::builtin::Reducer;
use crate::compile::ir::{Clause, Node, Pattern};
use crate::engine::Reach;
use crate::eval::{Flow, Need};
use crate::fault::Fallible;
use crate::limits::Thresholds;
use crate::lower::specialise::{self, Case, Question, Sweep};
use crate::lower::{Interval, Op, Term};
use crate::native::{Loop, Sink};
use crate::solve::{Method, Solver};
use crate::value::{Value, brief};
use std::ops::Range;
use std::sync::Arc;

/// A few cases may need little of a larger table, so it is not filled for them in advance.
const MOST_CELLS_FOR_FEW: u128 = 4096;
const ROUNDS_AHEAD: i64 = 4096;
/// An endless loop is native up to here, which no run reaches.
const FAR: i64 = 1 << 60;

type Round<'r, 'a, 'v> = &'r mut dyn FnMut(&mut Walk<'a, 'v>, &mut Solver, Value) -> Fallible<Flow>;

/// A loop that has been read.
struct Kernel {
    sweep: Arc<Sweep>,
    sink: Sink,
    /// Without it, the sweep is interpreted.
    code: Option<Loop>,
}

impl Kernel {
    /// So many that their rows stay in the cache.
    fn rounds_in_a_block(&self) -> i64 {
        let in_a_round = (self.sweep.size() / self.sweep.ranges[0].len().max(1)).max(1);
        (ROUNDS_AHEAD as u128 / in_a_round).max(1) as i64
    }
}

impl<'a, 'v> Walk<'a, 'v> {
    /// Runs the loop at `index` if it goes over a range of words. `round` is one round by the evaluator.
    pub(super) fn over_a_range(
        &mut self,
        solver: &mut Solver,
        index: usize,
        need: Need,
        round: Round<'_, 'a, 'v>,
    ) -> Fallible<Option<Flow>> {
        let (Clause::For(Pattern::Variable(variable), source), inside) =
            (&self.cases.clauses[index], &self.cases.clauses[index + 1..])
        else {
            return Ok(None);
        };
        let Node::Range { first, last, inclusive } = &source.node else { return Ok(None) };
        let (mut next, last) = match solver.range_ends(first, last.as_deref(), *inclusive, self.frame)? {
            (Value::Int(first), Some(Value::Int(last))) if first.max(last) < FAR && first > -FAR => {
                (first, last)
            }
            (Value::Int(first), None) if need == Need::Some && first.abs() < FAR / 2 => (first, FAR),
            _ => return Ok(None),
        };
        let loops = 1 + inside.iter().filter(|clause| matches!(clause, Clause::For(..))).count() as u32;
        let cases = (last.saturating_sub(next).max(0) as u64).saturating_pow(loops);
        let asks = || {
            let mut exprs = inside.iter().map(Clause::expression).chain([&self.cases.body]);
            exprs.any(|expr| {
                solver
                    .program
                    .reaches(expr, &mut |inner| matches!(inner.node, Node::Is(..) | Node::Query(..)))
            })
        };
        let place = std::ptr::from_ref(&self.cases.clauses[index]).addr();
        let Thresholds { cases_to_read, questions_to_read, tries_to_read, .. } = *solver.budget.thresholds();
        let is_short = cases < cases_to_read;
        let is_long = self.failures < tries_to_read
            && self.ahead.is_empty()
            && (!is_short
                || cases >= questions_to_read && !solver.oracle.unreadable.contains(&place) && asks());
        // A loop that may stop early must first show that it goes on.
        let trial = if is_short { questions_to_read / 4 } else { cases_to_read };
        let warmed_up = if need == Need::Some { self.rounds + trial } else { 0 };
        let (mut kernel, mut is_read, reaches) = (None, false, solver.oracle.plans.reaches.len());
        let (mut flow, mut foreseen_to) = (Ok(Flow::Next), next);
        while next <= last && matches!(flow, Ok(Flow::Next)) {
            flow = (|| {
                solver.budget.check()?;
                if is_long && !is_read && self.rounds >= warmed_up {
                    is_read = true;
                    kernel = self.read(solver, variable.slot, index, Interval::new(next, last), need)?;
                    solver.oracle.unreadable.extend(kernel.is_none().then_some(place));
                }
                match &mut kernel {
                    Some(kernel) if self.blocks.is_some() => {
                        let end = (last + 1).min(next + kernel.rounds_in_a_block());
                        next = self.lap(solver, kernel, next..end)?;
                        if next == end {
                            return Ok(Flow::Next);
                        }
                    }
                    Some(kernel) if !matches!(self.consumer, Consumer::Visit(_)) => {
                        next = self.lap(solver, kernel, next..last + 1)?
                    }
                    Some(kernel) if next >= foreseen_to => {
                        let end = (last + 1).min(next + if loops == 1 { ROUNDS_AHEAD } else { 1 });
                        foreseen_to = end.min(self.lap(solver, kernel, next..end)? + 1);
                    }
                    _ => {}
                }
                next += 1;
                if next - 1 <= last { round(self, solver, Value::Int(next - 1)) } else { Ok(Flow::Next) }
            })();
        }
        solver.oracle.plans.reaches.truncate(reaches);
        flow.map(Some).map_err(|fault| fault.at(&source.span))
    }

    fn read(
        &mut self,
        solver: &mut Solver,
        slot: usize,
        index: usize,
        range: Interval,
        need: Need,
    ) -> Fallible<Option<Kernel>> {
        let sweep = match specialise::sweep(
            solver,
            self.frame,
            (slot, range),
            &self.cases.clauses[index + 1..],
            (&self.cases.body, self.blocks.is_some()),
        ) {
            Ok(sweep) => Arc::new(sweep),
            Err(obstacle) => {
                self.failures += 1;
                return obstacle.into_words().map(|_| None);
            }
        };
        let Thresholds { cases_to_read, cases_to_compile, .. } = *solver.budget.thresholds();
        let mut reaches = reaches(&sweep, need == Need::All);
        reaches.retain(|reach| {
            let cells = reach.top.iter().fold(1u128, |cells, top| cells.saturating_mul(*top as u128 + 1));
            (sweep.size() >= cases_to_read.into() || cells <= MOST_CELLS_FOR_FEW)
                && !solver.oracle.plans.reaches.iter().any(|outer| outer.ruleset == reach.ruleset)
        });
        solver.oracle.plans.reaches.extend(reaches);
        let Some(sink) = self.sink(&sweep).filter(|_| self.shard == Shard::WHOLE) else {
            self.failures += 1;
            return Ok(None);
        };
        let code = (sweep.size() >= cases_to_compile.into())
            .then(|| Loop::compile(&sweep, &sink, &solver.budget))
            .flatten();
        let method = if code.is_some() { Method::NATIVE_LOOP } else { Method::INTERPRETED_LOOP };
        solver
            .oracle
            .methods
            .record(None, method, || (format!("`{}`", brief(self.cases.body.span.quote())), String::new()));
        Ok(Some(Kernel { sweep, sink, code }))
    }

    fn sink(&self, sweep: &Sweep) -> Option<Sink> {
        let all = |is_fit: fn(&Case) -> bool| {
            sweep.lines.iter().all(|line| line.1 == Case::Never || is_fit(&line.1))
        };
        let (truths, integers) =
            (all(|case| matches!(case, Case::Truth(_))), all(|case| matches!(case, Case::Integer(_))));
        let reducer = match &self.consumer {
            Consumer::Gather(Gathered::Tally(tally)) if !tally.keeps_numbers_apart() => tally.reducer,
            Consumer::Gather(Gathered::Held(_)) => Reducer::All,
            // A visitor that may stop early, or stream, must not wait for later cases.
            Consumer::Visit(_) if self.need == Need::All || self.blocks.is_some() => Reducer::ToList,
            _ => return None,
        };
        Some(match reducer {
            Reducer::Len => Sink::Count { only_true: false },
            Reducer::Count if truths => Sink::Count { only_true: true },
            Reducer::Sum if integers => Sink::Sum,
            Reducer::Min if integers => Sink::Fold(Op::Min),
            Reducer::Max if integers => Sink::Fold(Op::Max),
            Reducer::NimSum if integers => Sink::Fold(Op::Xor),
            Reducer::All | Reducer::AnyOf if truths => Sink::While(Some(reducer == Reducer::All)),
            Reducer::First => Sink::While(None),
            // With several lines the order of the cases may be lost.
            Reducer::ToList | Reducer::ToSet | Reducer::Mex if sweep.lines.len() == 1 => Sink::Collect,
            _ => return None,
        })
    }

    /// Runs rounds, and returns the first that is not done.
    fn lap(
        &mut self,
        solver: &mut Solver,
        Kernel { sweep, sink, code }: &mut Kernel,
        rounds: Range<i64>,
    ) -> Fallible<i64> {
        let budget = solver.budget.clone();
        let mut host = Answering::new(solver, &sweep.questions);
        let lap = match code {
            Some(code) => code.run(rounds.start, rounds.end - 1, &mut host, &budget),
            None => interpreted::run(sweep, sink, rounds.clone(), &mut host, &budget),
        };
        let (collected, stopped) = (host.collected, host.stopped);
        match (&mut self.consumer, &*sink) {
            (Consumer::Gather(Gathered::Held(held)), _) => *held += lap.cases as u64,
            (Consumer::Gather(Gathered::Tally(tally)), Sink::Count { .. }) => tally.count(lap.cases),
            (Consumer::Gather(Gathered::Tally(tally)), Sink::Sum | Sink::Fold(_)) if lap.cases > 0 => {
                tally.take(solver, Value::Int(lap.total))?;
            }
            (_, Sink::Collect) if let Some(take) = &mut self.blocks => {
                if let Case::Row(readings, terms) = &sweep.lines[0].1 {
                    take(Block {
                        readings,
                        words: &collected[..lap.cases as usize * terms.len()],
                        width: terms.len(),
                    });
                }
            }
            (consumer, Sink::Collect) => {
                let case = &sweep.lines[0].1;
                let width = case.terms().len();
                for value in
                    (0..lap.cases as usize).map(|index| case.value(&collected[index * width..][..width]))
                {
                    match consumer {
                        Consumer::Visit(_) => self.ahead.push_back(value),
                        _ => _ = consumer.take(solver, self.frame, value)?,
                    }
                }
            }
            _ => {}
        }
        // A visitor has yet to see the cases before the refusal, and will then meet it again.
        let stopped = stopped.filter(|_| !matches!(self.consumer, Consumer::Visit(_)));
        stopped.map_or(Ok(lap.gave_up_at.unwrap_or(rounds.end)), Err)
    }
}

fn reaches(sweep: &Sweep, is_certain: bool) -> Vec<Reach> {
    let mut reaches: Vec<Reach> = Vec::new();
    for (question, cell) in sweep.lookups() {
        let Question { ruleset, layout, .. } = sweep.questions[question].clone();
        let top = cell.iter().map(|slot| {
            i64::try_from(slot.range(&sweep.ranges).high.max(0)).ok().filter(|top| *top < FAR / 2)
        });
        let Some(mut top) = top.collect::<Option<Vec<_>>>() else { continue };
        layout.unordered(ruleset.signature()).into_iter().for_each(|group| top[group].sort_unstable());
        let is_certain = is_certain
            && sweep.always_asks(question)
            && cell.iter().all(|slot| {
                slot.linear().multiples.iter().all(|multiple| matches!(multiple.0, Term::Var(_)))
            });
        match reaches.iter_mut().find(|reach| reach.ruleset == ruleset && reach.layout == layout) {
            Some(reach) => {
                reach.is_certain &= is_certain;
                reach.top.iter_mut().zip(top).for_each(|(own, other)| *own = other.max(*own));
            }
            None => reaches.push(Reach { ruleset, layout, top, is_certain }),
        }
    }
    reaches
}
