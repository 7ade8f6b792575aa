//! Moves that subtract multiples of one vector, and are legal whenever no heap becomes negative.

use super::line::Line;
use crate::limits::Budget;
use crate::lower::reason::{Eventually, always};
use crate::lower::{Interval, Op, Rule, Rules, Term};

/// The multiples are listed one by one up to here.
const MOST_LISTED: i64 = 1 << 16;

pub struct Stride {
    /// No entry is negative, and not all are 0.
    pub direction: Vec<i64>,
    pub multiples: Multiples,
}

/// Positive and ascending.
pub enum Multiples {
    Only(Vec<i64>),
    AllBut(Vec<i64>),
}

impl Stride {
    pub fn of(rule: &Rule, rules: &Rules, budget: &Budget) -> Option<Stride> {
        let [part] = &rule.parts[..] else { return None };
        let taken = |part: &[Term]| {
            part.iter().enumerate().map(|(heap, left)| Term::Var(heap).minus(left)).collect::<Vec<_>>()
        };
        let is_proper = |direction: &Vec<i64>| {
            direction.iter().all(|step| *step >= 0) && direction.iter().any(|step| *step > 0)
        };
        if !rule.steps.iter().any(|step| step.is_loop()) {
            let direction =
                taken(part).iter().map(Term::constant).collect::<Option<_>>().filter(is_proper)?;
            let is_free = rule.steps.is_empty()
                || Line::of(rule)?
                    .requirements()?
                    .iter()
                    .all(|condition| is_implied(condition, &direction, None, rules));
            return is_free.then(|| Stride { direction, multiples: Multiples::Only(vec![1]) });
        }
        let line = Line::of(rule)?;
        let k = line.run.as_ref()?.var;
        let line = line.counting(taken(part).iter().find(|take| take.reads(k))?)?;
        let step = |take: &Term| {
            take.affine_in(k).filter(|affine| affine.1 == Term::Const(0)).map(|affine| affine.0)
        };
        let direction = taken(&line.parts[0]).iter().map(step).collect::<Option<_>>().filter(is_proper)?;
        let (on_heaps, on_k): (Vec<_>, Vec<_>) = line
            .requirements()?
            .into_iter()
            .partition(|condition| (0..rules.slots()).any(|heap| condition.reads(heap)));
        if !on_heaps.iter().all(|condition| is_implied(condition, &direction, Some(k), rules)) {
            return None;
        }
        Some(Stride { direction, multiples: multiples(&on_k, k, rules, budget)? })
    }
}

/// Whether `condition` holds whenever k is positive and no heap becomes negative.
fn is_implied(condition: &Term, direction: &[i64], k: Option<usize>, rules: &Rules) -> bool {
    let mut least = direction.to_vec();
    for heap in rules.unordered.iter().flat_map(|group| group.clone().skip(1)) {
        least[heap] = least[heap].max(least[heap - 1]);
    }
    // Each variable now stands for its excess over the least that it can be.
    let multiple = k.map_or(Term::Const(1), |k| Term::Var(k).offset(1));
    let in_excesses = condition.replaced(&|term| match *term {
        Term::Var(heap) if heap < least.len() => Some(term.plus(&multiple.scaled(least[heap]))),
        Term::Var(var) if Some(var) == k => Some(multiple.clone()),
        _ => None,
    });
    let mut ranges = vec![Interval::ALL; rules.ranges.len()];
    (0..least.len()).chain(k).for_each(|var| ranges[var] = Interval::NATURAL);
    always(&in_excesses, &ranges)
}

/// The values of k that pass `conditions`, if they are all positive, and few or all but a few.
fn multiples(conditions: &[Term], k: usize, rules: &Rules, budget: &Budget) -> Option<Multiples> {
    let lower_bound = |condition: &Term| match condition.op()? {
        (Op::AtLeastZero, term, _) => {
            term.affine_in(k).filter(|affine| affine.0 == 1)?.1.constant()?.checked_neg()
        }
        _ => None,
    };
    let first = conditions.iter().filter_map(lower_bound).max().filter(|first| *first > -MOST_LISTED)?;
    let mut large = Eventually { var: k, ranges: &rules.ranges, from: 1, most: MOST_LISTED };
    let in_the_end: Vec<_> =
        conditions.iter().map(|condition| large.simplify(condition).constant()).collect();
    let goes_on = !in_the_end.contains(&Some(0));
    if goes_on && in_the_end.contains(&None) {
        return None;
    }
    let (mut vars, mut listed) = (rules.vars(&[]), Vec::new());
    for value in first.min(1)..large.from {
        vars[k] = value;
        let mut passes = true;
        for condition in conditions {
            passes = passes && condition.value(&mut vars, budget).ok()? != 0;
        }
        if passes && value < 1 {
            return None;
        }
        listed.extend((value >= 1 && passes != goes_on).then_some(value));
    }
    Some(if goes_on { Multiples::AllBut(listed) } else { Multiples::Only(listed) })
}
