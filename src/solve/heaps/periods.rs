//! The answers of `period` that a theorem proves.

use crate::compile::ir::{Cases, Clause, Node, Pattern};
use crate::engine::heap::TwoSided;
use crate::engine::table::{Goal, Table};
use crate::eval::Frame;
use crate::fault::{Fallible, Fault};
use crate::lower::specialise::{self, Asked, Case, Question};
use crate::lower::{Interval, Layout, Term};
use crate::solve::prove::Sequence;
use crate::solve::{Solver, Verdict};
use crate::theory::period::{Period, ProvedPeriod, repeated_window};
use crate::value::{Class, Ending, Evidence, Periodicity, Position, Ruleset, Value, brief};

/// Past the end of its range, `period` looks for a proof among heaps that have this many options in all. The count
/// follows from the rules alone, so that every path finds the same proofs, whatever it has solved before.
const MOST_OPTIONS: u64 = 1 << 22;

impl Solver {
    /// `period(RULESET)`.
    pub(in crate::solve) fn period_of_ruleset(&mut self, ruleset: &Ruleset) -> Fallible<Periodicity> {
        let signature = ruleset.signature();
        let long_form = |query: &str| format!("write `period({query}({ruleset}(n)) for n in 0..1000)`");
        if ruleset.bulk().class != Class::SHORT_IMPARTIAL
            || !matches!(signature.ending, Ending::Normal | Ending::Misere)
            || ruleset.players() > 2
        {
            return Err(Fault::new(
                "the short form of `period` takes Grundy values, which only a short impartial game has",
            )
            .help(long_form("outcome")));
        }
        let not_one_heap = || {
            Fault::new(format!(
                "the short form of `period` needs a game on one heap, and this is `{}`",
                signature.usage()
            ))
            .help("write `period(E for n in a..b)`")
        };
        let no_theorem = || {
            Fault::out_of_reach(format!("unknown: no theorem here can prove a period for {}", brief(ruleset))).help(format!(
                "proofs need moves that take a bounded number, or all-but subtraction; to observe a period, {}",
                long_form("grundy")
            ))
        };
        let start = self.heap_of(ruleset, 0).map_err(|_| not_one_heap())?;
        if signature.fields.len() > 1 {
            return self
                .remembered_period_of(ruleset)?
                .map(|proved| periodicity(proved, 0))
                .ok_or_else(no_theorem);
        }
        let layout =
            start.atom().and_then(|atom| Layout::of(atom, &self.program)).ok_or_else(not_one_heap)?;
        let goal = Goal { misere: signature.ending == Ending::Misere, outcomes_only: false };
        let proved = self.heap_period(ruleset, &layout, goal, u64::MAX, |proved, _| Some(proved));
        match proved.map_err(|fault| fault.note(|| "no period had been proved by then".into()))? {
            Some(proved) => {
                // In a sweep over a family, finding a short period again costs less than keeping its table.
                if proved.values_used < 1 << 14 {
                    self.oracle.plans.drop_plan(ruleset, &layout);
                }
                Ok(periodicity(proved, 0))
            }
            None if let Some(proved) = self.remembered_period_of(ruleset)? => Ok(periodicity(proved, 0)),
            None => {
                // A mistake in the rules is the likelier cause, and the more useful message.
                self.grundy(&Position::of(start))?;
                Err(no_theorem())
            }
        }
    }

    /// The period of `E for n in a..b`, if E depends only on one answer about the heap n, and a proof is near.
    pub(in crate::solve) fn proved_period(
        &mut self,
        cases: &Cases,
        frame: Frame,
    ) -> Fallible<Option<Periodicity>> {
        let wheres = cases.clauses.iter().take_while(|clause| matches!(clause, Clause::Where(..))).count();
        let [Clause::For(Pattern::Variable(variable), source), rest @ ..] = &cases.clauses[wheres..] else {
            return Ok(None);
        };
        let (Node::Range { first, last, inclusive }, false) = (&source.node, frame.is_in_game()) else {
            return Ok(None);
        };
        self.bind_wheres(&cases.clauses[..wheres], frame)?;
        let (first, last) = match self.range_ends(first, last.as_deref(), *inclusive, frame)? {
            (Value::Int(first @ 0..), last) => (first, last.map_or(Ok(i64::MAX), |last| last.as_index())?),
            _ => return Ok(None),
        };
        if first > last {
            return Ok(None);
        }
        let sequence = Sequence { slot: variable.slot, first, last, wheres: rest, body: &cases.body };
        Ok(match self.period_by_engine(&sequence, frame)? {
            None => self.remembered_period(&sequence, frame)?.map(|proved| periodicity(proved, first)),
            found => found,
        })
    }

    fn period_by_engine(&mut self, sequence: &Sequence, frame: Frame) -> Fallible<Option<Periodicity>> {
        let Sequence { slot, first, last, wheres, body } = *sequence;
        let sweep = match specialise::sweep(self, frame, (slot, Interval::NATURAL), wheres, (body, false)) {
            Ok(sweep) => sweep,
            Err(obstacle) => return obstacle.into_words().map(|_| None),
        };
        let ([(steps, Case::Integer(term) | Case::Truth(term) | Case::Letter(term, _))], [(question, cell)]) =
            (&sweep.lines[..], &sweep.lookups()[..])
        else {
            return Ok(None);
        };
        let (lookup, answer) = (Term::Lookup(*question, cell.clone()), sweep.ranges.len());
        let of_answer = term.replaced(&|piece| (*piece == lookup).then_some(Term::Var(answer)));
        if !steps.is_empty() || cell[..] != [Term::Var(0)] || of_answer.reads(0) {
            return Ok(None);
        }
        let Some((proved, mut answers)) = self.periodic_answers(&sweep.questions[*question], last as u64)?
        else {
            return Ok(None);
        };
        if proved.period.saltus != 0 {
            return Ok((of_answer == Term::Var(answer)).then(|| periodicity(proved, first)));
        }
        // Any function of a periodic sequence has that period, but perhaps a shorter or earlier one too.
        let mut vars = vec![0; answer + 1];
        for term in &mut answers {
            vars[answer] = *term;
            let Ok(value) = of_answer.value(&mut vars, &self.budget) else { return Ok(None) };
            *term = value;
        }
        let (start, length) = (proved.period.start as usize, proved.period.length as usize);
        Ok(repeated_window(&answers, start + length, length, 1)
            .map(|least| periodicity(ProvedPeriod { period: least.period, ..proved }, first)))
    }

    /// A proved period, and the answers up to the end of its second round.
    fn periodic_answers(
        &mut self,
        question: &Question,
        last: u64,
    ) -> Fallible<Option<(ProvedPeriod, Vec<i64>)>> {
        let Question { ruleset, layout, ending, asked } = question;
        let (class, is_outcome) = (ruleset.bulk().class, *asked == Asked::Outcome);
        match ending {
            _ if !is_outcome && *asked != Asked::Grundy => Ok(None),
            _ if class.loopy || class.entailing || ruleset.players() > 2 || *ending == Ending::Score => {
                Ok(None)
            }
            Ending::Normal | Ending::Misere if !class.partizan => self.impartial_answers(question, last),
            _ if !is_outcome => Ok(None),
            _ => {
                let allowed = |outcomes: &TwoSided| values_allowed(last, outcomes.offset_count(), 0);
                let top = |outcomes: &TwoSided| heaps_to_solve(allowed(outcomes), false);
                Ok(self.two_sided(ruleset, layout, *ending, top)?.and_then(|outcomes| {
                    let proved = outcomes.period.filter(|proved| proved.values_used <= allowed(outcomes))?;
                    with_answers(proved, |heap| {
                        Question::code(Verdict::outcome(outcomes.of(&heap.into())?)?).map(i64::from)
                    })
                }))
            }
        }
    }

    fn impartial_answers(
        &mut self,
        question: &Question,
        last: u64,
    ) -> Fallible<Option<(ProvedPeriod, Vec<i64>)>> {
        let Question { ruleset, layout, ending, asked } = question;
        let is_outcome = *asked == Asked::Outcome;
        self.make_plan(ruleset, layout)?;
        let Some(plan) = self.oracle.plans.plan(ruleset, layout) else { return Ok(None) };
        let goal =
            Goal { misere: *ending == Ending::Misere, outcomes_only: is_outcome && !plan.left.has_sums() };
        let Some(shape) = plan.heap_shape() else { return Ok(None) };
        let allowed = match shape.is_finite().then(|| shape.offsets(u64::MAX, &plan.left, &self.budget)) {
            Some(Ok(offsets)) => match values_allowed(last, offsets.len(), shape.splits.len()) {
                allowed if offsets.last().is_some_and(|largest| largest.take >= allowed) => return Ok(None),
                allowed => allowed,
            },
            // In all-but subtraction a heap has about as many options as with one split.
            _ => values_allowed(last, 0, 1),
        };
        let top = heaps_to_solve(allowed, !shape.splits.is_empty());
        self.heap_period(ruleset, layout, goal, top, |proved, value| {
            let answer = |heap| value(heap).map(|value| if is_outcome { value.min(1) } else { value } as i64);
            with_answers(Some(proved).filter(|proved| proved.values_used <= allowed)?, answer)
        })
    }

    /// Looks for a proof among the heaps up to `top`. `read` gets it, and the values of the heaps.
    pub(in crate::solve) fn heap_period<T>(
        &mut self,
        ruleset: &Ruleset,
        layout: &Layout,
        goal: Goal,
        top: u64,
        read: impl FnOnce(ProvedPeriod, &dyn Fn(u64) -> Option<u64>) -> Option<T>,
    ) -> Fallible<Option<T>> {
        self.make_plan(ruleset, layout)?;
        if self.oracle.plain {
            return Ok(self.plain_period(ruleset, layout, goal, top)?.and_then(|(proved, values)| {
                let Period { start, length, saltus } = proved.period;
                read(proved, &|heap| {
                    let rounds = heap.saturating_sub(start) / length;
                    Some(u64::from(*values.get((heap - rounds * length) as usize)?) + rounds * saltus as u64)
                })
            }));
        }
        let budget = self.budget.clone();
        let found = self.with_one_heap(ruleset, layout, goal, |engine| {
            let proved = engine.prove(top, &budget)?;
            Ok(proved.and_then(|proved| read(proved, &|heap| engine.value(&[heap as i64]))))
        });
        Ok(found?.flatten())
    }
}

/// How many values the proof for a range that ends at `last` may use.
fn values_allowed(last: u64, offsets: usize, splits: usize) -> u64 {
    let by_offsets = MOST_OPTIONS / (offsets as u64 + 8);
    let by_splits = (2 * MOST_OPTIONS).checked_div(splits as u64).map_or(u64::MAX, u64::isqrt);
    by_offsets.min(by_splits).max(last + 1)
}

/// The engines try a proof only each time that a table has grown by a share, which is smaller with splits. So to find
/// one that needs no more than `values`, they may have to solve so many.
fn heaps_to_solve(values: u64, has_splits: bool) -> u64 {
    if has_splits {
        values.saturating_add(values / 8 + 64)
    } else {
        values.saturating_add(values / 2 + 64).saturating_mul(2)
    }
}

fn with_answers(
    proved: ProvedPeriod,
    answer: impl Fn(u64) -> Option<i64>,
) -> Option<(ProvedPeriod, Vec<i64>)> {
    let heaps = 0..proved.period.start + 2 * proved.period.length;
    Some((proved, heaps.map(answer).collect::<Option<_>>()?))
}

/// `first` is the least index that the user asked about.
fn periodicity(ProvedPeriod { period, theorem, values_used }: ProvedPeriod, first: i64) -> Periodicity {
    Periodicity {
        start: (period.start as i64).max(first),
        length: period.length as i64,
        saltus: period.saltus,
        evidence: Evidence::Proved { theorem, values: values_used },
    }
}
