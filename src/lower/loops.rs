//! Shortens loops that are written longer than their moves need.

use super::reason::{Trend, break_up};
use crate::lower::{Function, Op, Rule, Rules, Step, Term};
use std::sync::Arc;

const MOST_ALTERNATIVES: usize = 16;

/// Ends a loop such as `n -= 2^k for k in 0..n` where the heap runs out, which is long before a word overflows.
pub fn ended_before_overflow(rules: &Arc<Rules>) -> Arc<Rules> {
    if rules.rules.iter().all(|rule| end_of_the_heap(rule, rules).is_none()) {
        return rules.clone();
    }
    let ended = |rule: &Rule| Rule {
        steps: rule.steps.iter().cloned().chain(end_of_the_heap(rule, rules)).collect(),
        ..rule.clone()
    };
    Arc::new(rules.with(rules.rules.iter().map(ended).collect()))
}

fn end_of_the_heap(rule: &Rule, rules: &Rules) -> Option<Step> {
    let Some(Step::Loop { var, last: Some(last), .. }) = rule.steps.last() else { return None };
    // A loop with a fixed end must stay one, for the proof of a period.
    if last.constant().is_some() {
        return None;
    }
    let mut ranges = rules.ranges.clone();
    rule.steps.iter().for_each(|step| step.bound(&mut ranges));
    let is_steep = |inner: &Term| {
        matches!(
            inner.op(),
            Some((Op::Call(Function::Power | Function::Fibonacci | Function::Factorial), ..))
        )
    };
    let runs_out = |term: &Term| {
        term.any(&mut |inner| is_steep(inner)) && Trend::of(term, *var, &ranges) == Some(Trend::Falling)
    };
    let mut slots = rule.parts.iter().flat_map(|part| part.iter().zip(&rules.heaps));
    slots
        .find(|(term, is_heap)| **is_heap && runs_out(term))
        .map(|(heap, _)| Step::While(heap.at_least_zero()))
}

/// Uses the guards to run fewer cases. In `for a in 0..n, b in 0..n if a + b == n`, only a is free.
pub fn shorten_loops(rules: &mut Rules) {
    if rules.rules.iter().any(|rule| loops(rule) > 0) {
        let solved = std::mem::take(&mut rules.rules).into_iter().map(fully_solved);
        rules.rules = solved.flat_map(|rule| alternatives(&rule).unwrap_or(vec![rule])).collect();
        // A single loop is left as it is, for its shape to be read.
        rules.rules.iter_mut().filter(|rule| loops(rule) > 1 && has_only_guards(rule)).for_each(narrow);
    }
}

fn loops(rule: &Rule) -> usize {
    rule.steps.iter().filter(|step| step.is_loop()).count()
}

/// No case can be an error or end a loop, so any may be left out.
fn has_only_guards(rule: &Rule) -> bool {
    rule.steps.iter().all(|step| matches!(step, Step::Guard(_) | Step::Loop { .. }))
}

/// Turns the inequalities inside the innermost loop into its bounds: `for a in 1..x, b in 1..y if abs(a - b) < 3`.
fn narrow(rule: &mut Rule) {
    let Some(index) = rule.steps.iter().rposition(Step::is_loop) else { return };
    let [Step::Loop { var, first, last: Some(last) }, guards @ ..] = &mut rule.steps[index..] else { return };
    let mut conditions = Vec::new();
    guards.iter().flat_map(Step::terms).for_each(|condition| break_up(condition, &mut conditions));
    conditions.retain(|condition| {
        let Some((Op::AtLeastZero, term, _)) = condition.op() else { return true };
        let Some((slope @ -0xffff..0xffff, rest)) = term.affine_in(*var).filter(|affine| affine.0 != 0)
        else {
            return true;
        };
        let bound = rest.apply(Op::FloorDivide, &Term::Const(slope.abs()));
        if slope > 0 {
            *first = first.apply(Op::Max, &bound.scaled(-1));
        } else {
            *last = last.apply(Op::Min, &bound);
        }
        false
    });
    rule.steps.splice(index + 1.., conditions.into_iter().map(Step::Guard));
}

fn fully_solved(mut rule: Rule) -> Rule {
    while let Some(shorter) = (0..rule.steps.len()).find_map(|index| solved(&rule, index)) {
        rule = shorter;
    }
    rule
}

/// One rule for each side of an `or`, if each of them then loses a loop: `if a == 0 or b == 0 or a == b`.
/// An option may come twice, which changes no value.
fn alternatives(rule: &Rule) -> Option<Vec<Rule>> {
    if !has_only_guards(rule) {
        return None;
    }
    (0..rule.steps.len()).find_map(|index| {
        let Step::Guard(condition) = &rule.steps[index] else { return None };
        let mut denials = Vec::new();
        condition.not().conjuncts(&mut denials);
        let side = |denial: &Term| {
            let (mut side, mut conjuncts) = (rule.clone(), Vec::new());
            let holds =
                if let Some((Op::IsZero, inner, _)) = denial.op() { inner.clone() } else { denial.not() };
            holds.conjuncts(&mut conjuncts);
            side.steps.splice(index..=index, conjuncts.into_iter().map(Step::Guard));
            Some(fully_solved(side)).filter(|side| loops(side) < loops(rule))
        };
        (2..=MOST_ALTERNATIVES).contains(&denials.len()).then(|| denials.iter().map(side).collect())?
    })
}

/// The rule without one loop, if the step at `equation` gives the value of that loop's variable.
fn solved(rule: &Rule, equation: usize) -> Option<Rule> {
    let Step::Guard(condition) = &rule.steps[equation] else { return None };
    let (Op::IsZero, difference, _) = condition.op()? else { return None };
    let is_read = |step: &Step| matches!(step, Step::Loop { var, .. } if difference.reads(*var));
    let index = rule.steps[..equation].iter().rposition(is_read)?;
    let Step::Loop { var, first, last: Some(last) } = &rule.steps[index] else { return None };
    let (slope @ (1 | -1), rest) = difference.affine_in(*var)? else { return None };
    // The cases that go must hold no error, and must not end a loop.
    let inside = &rule.steps[index + 1..];
    if rule.steps[index..equation].iter().any(|step| matches!(step, Step::Check(_)))
        || inside.iter().any(|step| matches!(step, Step::While(_)))
    {
        return None;
    }
    let value = rest.scaled(-slope);
    let mut put_in = |term: &Term| term.substitute(*var, &value);
    let mut steps = rule.steps[..index].to_vec();
    steps.extend([value.at_least(first), last.at_least(&value)].map(Step::Guard));
    steps.extend(inside.iter().map(|step| step.map(&mut put_in)));
    steps.retain(|step| *step != Step::Guard(true.into()));
    Some(Rule::ordinary(steps, rule.parts_with(put_in)))
}
