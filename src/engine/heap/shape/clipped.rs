//! Splits whose parts are clipped by `max` or `min`, as at the ends of a row of pins:
//! `g(max(i - 2, 0)) + g(max(n - i - 1, 0)) for i in 1..n`. Such a rule is a true split, and a few moves at the ends.
//! A guard that leaves a loop only its ends, as in `sum(g(p) for p in [a, b] if p > 0)`, gives such moves too.

use super::LONGEST_PREFIX;
use crate::engine::line::Line;
use crate::lower::reason::Eventually;
use crate::lower::{Interval, Op, Rule, Step, Term};

/// A loop of at most this length is an end of the row.
const LONGEST_END: i64 = 64;
const MOST_CLIPS: usize = 4;

/// Rules without `max` or `min` in their parts that give the same options, and the heap from which on they do.
pub fn unclipped(rule: &Rule, ranges: &[Interval]) -> Option<(Vec<Rule>, i64)> {
    let mut pieces = vec![rule.clone()];
    for _ in 0..MOST_CLIPS {
        pieces =
            pieces.into_iter().flat_map(|piece| both_ways(&piece).map_or(vec![piece], Vec::from)).collect();
    }
    let mut large = Eventually { var: 0, ranges, from: 0, most: LONGEST_PREFIX };
    let pieces =
        pieces.iter().map(|piece| with_ends_unrolled(piece, &mut large)).collect::<Option<Vec<_>>>()?;
    Some((pieces.concat(), large.from))
}

/// The rule once for each side of a `max` or `min` in its parts.
fn both_ways(rule: &Rule) -> Option<[Rule; 2]> {
    let mut clip = None;
    rule.parts.iter().flatten().any(|term| {
        term.any(&mut |inner| {
            clip = matches!(inner.op(), Some((Op::Min | Op::Max, ..))).then(|| inner.clone());
            clip.is_some()
        })
    });
    let clip = clip?;
    let (op, a, b) = clip.op()?;
    let is_a = if *op == Op::Max { a.at_least(b) } else { b.at_least(a) };
    Some([(is_a.not(), b), (is_a, a)].map(|(condition, side)| {
        let put_in = |term: &Term| term.replaced(&|inner| (*inner == clip).then(|| side.clone()));
        Rule {
            steps: [&rule.steps[..], &[Step::Guard(condition)]].concat(),
            parts: rule.parts_with(put_in),
            ..rule.clone()
        }
    }))
}

/// One rule for each case, if the guards leave the loop only a few at large heaps. Otherwise the rule itself.
fn with_ends_unrolled(rule: &Rule, large: &mut Eventually) -> Option<Vec<Rule>> {
    let line = Line::of(rule)?;
    let (var, conditions) = (line.run.as_ref()?.var, line.requirements()?);
    let bound = |slope: i64, tighter: Op| {
        let bounds = conditions.iter().filter_map(|condition| match condition.op()? {
            (Op::AtLeastZero, term, _) => term.affine_in(var).filter(|affine| affine.0 == slope),
            _ => None,
        });
        bounds.map(|(_, rest)| rest.scaled(-slope)).reduce(|all, bound| all.apply(tighter.clone(), &bound))
    };
    let (first, last) = (large.simplify(&bound(1, Op::Max)?), large.simplify(&bound(-1, Op::Min)?));
    let count = match last.minus(&first).constant() {
        Some(length @ ..LONGEST_END) => length + 1,
        None if large.simplify(&last.at_least(&first)) == false.into() => 0,
        _ => return Some(vec![rule.clone()]),
    };
    let case = |index: i64| {
        let put_in = |term: &Term| term.substitute(var, &first.offset(index));
        Rule {
            steps: conditions.iter().map(put_in).map(Step::Guard).collect(),
            parts: rule.parts_with(put_in),
            ..rule.clone()
        }
    };
    Some((0..count).map(case).collect())
}
