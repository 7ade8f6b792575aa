//! Moves that take a fixed number from a heap, and split the rest in every way.

use super::{HEAP, LONGEST_PREFIX};
use crate::engine::heap::Split;
use crate::engine::line::Line;
use crate::lower::reason::always;
use crate::lower::{Interval, Op, Rules, Term};

/// The split that `line` makes, if its loop gives every pair in which the part `smaller` is the smaller.
/// With it comes the heap from which on that holds.
pub fn split(line: &Line, smaller: usize, rules: &Rules) -> Option<(Split, i64)> {
    let line = line.clone().counting(&line.parts[smaller][0])?;
    let (p, q) = (line.run.as_ref()?.var, 0);
    let take =
        HEAP.minus(&line.parts[0][0]).minus(&line.parts[1][0]).constant().filter(|take| {
            (0..LONGEST_PREFIX << 8).contains(take) && line.parts[smaller][0] == Term::Var(p)
        })?;
    // From here on variable 0 is the other part.
    let heap = Term::Var(p).plus(&Term::Var(q)).offset(take);
    let mut conditions: Vec<Term> =
        line.requirements()?.iter().map(|condition| condition.substitute(0, &heap)).collect();
    // The c of a condition `term + c >= 0`.
    let slack = |condition: &Term, term: &Term| {
        condition
            .op()
            .filter(|node| *node.0 == Op::AtLeastZero)?
            .1
            .minus(term)
            .constant()
            .filter(|slack| slack.unsigned_abs() < LONGEST_PREFIX as u64)
    };
    let least_of = |part: usize| {
        conditions
            .iter()
            .filter_map(|condition| slack(condition, &Term::Var(part)))
            .fold(0, |least, slack| least.max(-slack))
    };
    let (least, least_other) = (least_of(p), least_of(q));
    let order =
        conditions.iter().filter_map(|condition| slack(condition, &Term::Var(q).minus(&Term::Var(p)))).min();
    // Where q is the smaller, it must be large enough too.
    if least_other < least && order.is_none() {
        return None;
    }
    let unequal = conditions.iter().any(|condition| condition.substitute(q, &Term::Var(p)) == false.into());
    conditions.retain(|condition| slack(condition, &Term::Var(q)).is_none());
    let gives_every_pair = conditions.iter().all(|condition| {
        let in_excesses = condition
            .substitute(q, &Term::Var(p).plus(&Term::Var(q)).offset(unequal.into()))
            .substitute(p, &Term::Var(p).offset(least));
        always(&in_excesses, &vec![Interval::NATURAL; rules.ranges.len()])
    });
    let from = take + 2 * least.max(least_other) + order.unwrap_or(0).abs() + 2;
    (gives_every_pair && (take > 0 || least > 0))
        .then_some((Split { take: take as u64, least: least as u64, unequal }, from))
}
