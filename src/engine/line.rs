//! A rule with at most one loop, in a form whose loop variable can be chosen afresh.

use crate::lower::reason::{Eventually, break_up};
use crate::lower::{Interval, Linear, Op, Rule, Step, Term};

#[derive(Debug, Clone)]
pub struct Line {
    pub run: Option<Run>,
    /// All other steps, in order.
    pub conditions: Vec<Step>,
    pub parts: Vec<Vec<Term>>,
}

#[derive(Debug, Clone)]
pub struct Run {
    pub var: usize,
    pub first: Term,
    pub last: Option<Term>,
}

impl Run {
    pub fn end_by(&mut self, bound: Term) {
        self.last = Some(self.last.take().map_or(bound.clone(), |last| last.apply(Op::Min, &bound)));
    }
}

impl Line {
    pub fn of(rule: &Rule) -> Option<Line> {
        let mut line = Line { run: None, conditions: Vec::new(), parts: rule.parts.clone() };
        for step in &rule.steps {
            match (step, &mut line.run) {
                (Step::Loop { .. }, Some(_)) => return None,
                (Step::Loop { var, first, last }, None) => {
                    line.run = Some(Run { var: *var, first: first.clone(), last: last.clone() })
                }
                // Once `rest + slope * var >= 0` is false it stays so, which makes it a bound.
                (Step::While(condition), Some(run))
                    if let Some((Op::AtLeastZero, term, _)) = condition.op()
                        && let Some((slope @ -0xffff..0, rest)) = term.affine_in(run.var) =>
                {
                    run.end_by(rest.apply(Op::FloorDivide, &Term::Const(-slope)));
                }
                _ => line.conditions.push(step.clone()),
            }
        }
        Some(line)
    }

    pub fn has_while(&self) -> bool {
        self.conditions.iter().any(|step| matches!(step, Step::While(_)))
    }

    fn map(&mut self, change: &mut dyn FnMut(&Term) -> Term) {
        self.conditions = self.conditions.iter().map(|step| step.map(change)).collect();
        self.conditions.retain(|step| {
            !matches!(
                step,
                Step::Guard(Term::Const(1)) | Step::While(Term::Const(1)) | Step::Check(Term::Const(_))
            )
        });
        self.parts.iter_mut().flatten().for_each(|term| *term = change(term));
    }

    /// Changes the loop variable, so that `target` becomes a positive multiple of it.
    pub fn counting(mut self, target: &Term) -> Option<Line> {
        let Run { var, first, last } = self.run.clone()?;
        let (slope, rest) = target.affine_in(var)?;
        let (size, mut shift) = (slope.checked_abs().filter(|size| *size != 0)?, rest.linear());
        for number in shift.multiples.iter_mut().map(|multiple| &mut multiple.1).chain([&mut shift.constant])
        {
            *number = (*number % size == 0).then(|| *number / size)?;
        }
        let shift = <Term as From<Linear>>::from(shift);
        if self.has_while() && (slope < 0 || shift.constant().is_none()) {
            return None;
        }
        self.run = Some(match slope > 0 {
            true => Run { var, first: first.plus(&shift), last: last.map(|last| last.plus(&shift)) },
            false => Run { var, first: shift.minus(&last?), last: Some(shift.minus(&first)) },
        });
        let old = Term::Var(var).minus(&shift).scaled(slope.signum());
        if old != Term::Var(var) {
            self.map(&mut |term| term.substitute(var, &old));
        }
        Some(self)
    }

    /// The loop's bounds and the guards, broken up. `None` if there is any other step.
    pub fn requirements(&self) -> Option<Vec<Term>> {
        let mut found = Vec::new();
        if let Some(Run { var, first, last }) = &self.run {
            break_up(&Term::Var(*var).at_least(first), &mut found);
            break_up(&last.as_ref()?.at_least(&Term::Var(*var)), &mut found);
        }
        for step in &self.conditions {
            let Step::Guard(condition) = step else { return None };
            break_up(condition, &mut found);
        }
        Some(found)
    }

    /// `ranges`, with that of the loop variable as the bounds now give it.
    pub fn ranges(&self, ranges: &[Interval]) -> Vec<Interval> {
        let mut ranges = ranges.to_vec();
        if let Some(Run { var, first, last }) = self.run.clone() {
            Step::Loop { var, first, last }.bound(&mut ranges);
        }
        ranges
    }

    /// Simplifies it for large values of variable 0, and returns the value from which on that is right.
    pub fn for_large_heaps(&mut self, ranges: &[Interval], most: i64) -> i64 {
        let mut bounds = Eventually { var: 0, ranges, from: 0, most };
        if let Some(run) = &mut self.run {
            (run.first, run.last) =
                (bounds.simplify(&run.first), run.last.as_ref().map(|last| bounds.simplify(last)));
        }
        let mut rest = Eventually { var: 0, ranges: &self.ranges(ranges), from: bounds.from, most };
        self.map(&mut |term| rest.simplify(term));
        rest.from
    }
}
