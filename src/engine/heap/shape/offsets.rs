//! Moves on one heap whose amounts do not depend on it, and which a larger heap never loses.

use super::HEAP;
use crate::engine::heap::Offset;
use crate::engine::line::{Line, Run};
use crate::limits::Budget;
use crate::lower::reason::{Eventually, Trend};
use crate::lower::{Failed, Interval, Rules, Step, Term};

/// Ends the loop where a guard on its variable alone fails for good.
pub fn end_where_guards_do(line: &mut Line, ranges: &[Interval]) {
    let Some(run) = &mut line.run else { return };
    for step in &line.conditions {
        let mut large = Eventually { var: run.var, ranges, from: 0, most: 1 << 24 };
        match step {
            Step::Guard(condition) if large.simplify(condition) == false.into() => {
                run.end_by(Term::Const(large.from - 1))
            }
            Step::Check(_) => return,
            _ => {}
        }
    }
}

/// Whether the amounts taken do not depend on the heap, and a case that one heap has, every larger heap has too.
pub fn gains_moves(line: &Line, rules: &Rules) -> bool {
    let ranges = line.ranges(&rules.ranges);
    let moves = |term: &Term, way: Trend| {
        Trend::of(term, 0, &ranges).is_some_and(|trend| trend == way || trend == Trend::Flat)
    };
    let last_while = line.conditions.iter().rposition(|step| matches!(step, Step::While(_)));
    let bounds_widen = line.run.as_ref().is_none_or(|Run { first, last, .. }| {
        moves(first, if last_while.is_some() { Trend::Flat } else { Trend::Falling })
            && last.iter().all(|last| moves(last, Trend::Rising))
    });
    let conditions_relax = line.conditions.iter().enumerate().all(|(index, step)| match step {
        Step::Guard(condition) if last_while.is_none_or(|last| last < index) => {
            moves(condition, Trend::Rising)
        }
        Step::While(condition) => moves(condition, Trend::Rising),
        _ => step.terms().all(|term| !term.reads(0)),
    });
    bounds_widen && conditions_relax && !HEAP.minus(&line.parts[0][0]).reads(0)
}

/// Appends the offsets that `line` has at the heap `top`, each with the least heap that it can leave.
pub fn list_offsets(
    line: &Line,
    top: i64,
    rules: &Rules,
    budget: &Budget,
    offsets: &mut Vec<Offset>,
) -> Result<(), Failed> {
    let (mut vars, take) = (rules.vars(&[top]), HEAP.minus(&line.parts[0][0]));
    let (var, ends) = match &line.run {
        None => (rules.slots(), 0..=0),
        Some(Run { var, first, last }) => {
            let last = last.as_ref().map_or(Ok(i64::MAX), |last| last.value(&mut vars, budget))?;
            (*var, first.value(&mut vars, budget)?..=last)
        }
    };
    let bounds = conditions_on_the_heap(line);
    // `2^k for k in 0..n` must end long before its loop does, unless a later case could be an error.
    let may_end_early = Trend::of(&take, var, &line.ranges(&rules.ranges)) == Some(Trend::Rising)
        && !line.conditions.iter().any(|step| matches!(step, Step::Check(_)));
    // The least heap at which no `while` has ended the loop so far.
    let mut reached_from = 0;
    'cases: for value in ends {
        budget.grow(offsets, 1).and_then(|()| budget.check()).map_err(|_| Failed)?;
        vars[var] = value;
        for step in &line.conditions {
            match (step, step.terms().try_fold(0, |_, term| term.value(&mut vars, budget))?) {
                (Step::Guard(_), 0) => continue 'cases,
                (Step::While(_), 0) => break 'cases,
                (Step::While(condition), _) => {
                    reached_from = threshold(condition, reached_from, &mut vars, budget)?
                }
                _ => {}
            }
        }
        match take.value(&mut vars, budget)? {
            ..=0 => return Err(Failed),
            take if take <= top => {
                let first_heap = bounds.iter().try_fold(take.max(reached_from), |from, condition| {
                    threshold(condition, from, &mut vars, budget)
                })?;
                offsets.push(Offset { take: take as u64, least: (first_heap - take) as u64 });
            }
            _ if may_end_early => break,
            _ => {}
        }
    }
    Ok(())
}

/// The loop's bounds and the guards, as far as they read the heap.
fn conditions_on_the_heap(line: &Line) -> Vec<Term> {
    let mut conditions = Vec::new();
    if let Some(Run { var, first, last }) = &line.run {
        conditions.push(Term::Var(*var).at_least(first));
        conditions.extend(last.iter().map(|last| last.at_least(&Term::Var(*var))));
    }
    for step in &line.conditions {
        if let Step::Guard(condition) = step {
            conditions.push(condition.clone());
        }
    }
    conditions.retain(|condition| condition.reads(0));
    conditions
}

/// The least heap from `from` on at which `condition` holds. It holds at the heap in `vars`, and stays true once it is.
fn threshold(condition: &Term, from: i64, vars: &mut [i64], budget: &Budget) -> Result<i64, Failed> {
    let (top, mut low, mut high) = (vars[0], from, vars[0]);
    while low < high {
        vars[0] = if low == from { low } else { low + (high - low) / 2 };
        (low, high) = if condition.value(vars, budget)? != 0 { (low, vars[0]) } else { (vars[0] + 1, high) };
    }
    vars[0] = top;
    Ok(low)
}
