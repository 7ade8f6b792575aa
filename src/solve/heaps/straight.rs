//! Reads an expression as a straight line in one loop variable, over a stretch of that loop's rounds.

use crate::compile::builtin::Reducer;
use crate::compile::ir::{Arithmetic, Clause, Comparison, Expr, Logic, Node, Pattern};
use crate::eval::Frame;
use crate::solve::Solver;
use crate::value::Value;
use dashu_base::{DivEuclid, RemEuclid};
use dashu_int::IBig;
use std::cmp::Ordering;

/// Some consecutive rounds, perhaps endlessly many.
pub struct Stretch {
    pub first: IBig,
    pub last: Option<IBig>,
}

/// `slope * round + rest`.
pub struct Line {
    pub slope: IBig,
    pub rest: IBig,
}

pub enum Unread {
    /// It may be straight up to this round, and again after it. Neither side is empty.
    BendsAfter(IBig),
    Opaque,
}

pub struct Reader<'a> {
    solver: &'a mut Solver,
    frame: Frame,
    slot: usize,
    /// The clauses inside the loop, whose variables have no values yet.
    inside: &'a [Clause],
    unbound: Vec<usize>,
    pub stretch: &'a Stretch,
}

impl Stretch {
    pub fn has_at_most(&self, rounds: u64) -> bool {
        self.last.as_ref().is_some_and(|last| last - &self.first < rounds.into())
    }

    pub fn contains(&self, round: &IBig) -> bool {
        *round >= self.first && self.last.as_ref().is_none_or(|last| round <= last)
    }

    pub fn elements(&self) -> impl Iterator<Item = Value> {
        let upwards = std::iter::successors(Some(self.first.clone()), |round| Some(round + 1));
        upwards.take_while(|round| self.contains(round)).map(Value::from)
    }
}

impl Line {
    pub fn flat(rest: IBig) -> Line {
        Line { slope: IBig::ZERO, rest }
    }

    pub fn at(&self, round: &IBig) -> IBig {
        &self.slope * round + &self.rest
    }

    /// The round in which a line that is not flat has this value.
    pub fn reaches(&self, value: &IBig) -> Option<IBig> {
        let rise = value - &self.rest;
        (&rise).rem_euclid(&self.slope).is_zero().then(|| rise / &self.slope)
    }

    pub fn combined(self, operator: Arithmetic, other: Line) -> Result<Line, Unread> {
        match operator {
            Arithmetic::Add => Ok(Line { slope: self.slope + other.slope, rest: self.rest + other.rest }),
            Arithmetic::Subtract => Ok(self.minus(&other)),
            Arithmetic::Multiply if self.slope.is_zero() || other.slope.is_zero() => Ok(Line {
                slope: self.slope * &other.rest + other.slope * &self.rest,
                rest: self.rest * other.rest,
            }),
            _ => Err(Unread::Opaque),
        }
    }

    fn minus(&self, other: &Line) -> Line {
        Line { slope: &self.slope - &other.slope, rest: &self.rest - &other.rest }
    }
}

impl<'a> Reader<'a> {
    pub fn new(
        solver: &'a mut Solver,
        frame: Frame,
        slot: usize,
        inside: &'a [Clause],
        stretch: &'a Stretch,
    ) -> Self {
        let later = inside.iter().flat_map(Clause::variables).map(|variable| variable.slot);
        Reader { solver, frame, slot, inside, unbound: later.chain([slot]).collect(), stretch }
    }

    pub fn line(&mut self, expr: &Expr) -> Result<Line, Unread> {
        match &expr.node {
            _ if self.is_fixed(expr) => self.value(expr)?.integer().map(Line::flat).ok_or(Unread::Opaque),
            Node::Local(slot) if *slot == self.slot => Ok(Line { slope: IBig::ONE, rest: IBig::ZERO }),
            Node::Local(slot) => {
                let definition = self.inside.iter().find_map(|clause| match clause {
                    Clause::Where(Pattern::Variable(variable), value) if variable.slot == *slot => {
                        Some(value)
                    }
                    _ => None,
                });
                self.line(definition.ok_or(Unread::Opaque)?)
            }
            Node::Negate(inner) => Ok(Line::flat(IBig::ZERO).minus(&self.line(inner)?)),
            Node::Arithmetic(operator, a, b) => self.line(a)?.combined(*operator, self.line(b)?),
            Node::Reduce(reducer @ (Reducer::Min | Reducer::Max), list)
                if let Node::List(both) = &list.node
                    && let [a, b] = &both[..] =>
            {
                let (a, b) = (self.line(a)?, self.line(b)?);
                Ok(if self.sign(&a.minus(&b))?.is_ge() == (*reducer == Reducer::Max) { a } else { b })
            }
            Node::If(branches) => {
                let holds = self.truth(&branches[0])?;
                self.line(&branches[if holds { 1 } else { 2 }])
            }
            _ => Err(Unread::Opaque),
        }
    }

    /// The truth that a condition has in every round of the stretch.
    pub fn truth(&mut self, condition: &Expr) -> Result<bool, Unread> {
        match &condition.node {
            _ if self.is_fixed(condition) => self.value(condition)?.as_bool().map_err(|_| Unread::Opaque),
            Node::Not(inner) => Ok(!self.truth(inner)?),
            Node::Logic(Logic::And, a, b) => Ok(self.truth(a)? && self.truth(b)?),
            Node::Logic(Logic::Or, a, b) => Ok(self.truth(a)? || self.truth(b)?),
            Node::Compare(first, links) => {
                let mut before = self.line(first)?;
                for (comparison, next) in links {
                    let next = self.line(next)?;
                    let test = match comparison {
                        Comparison::Equal => Ordering::is_eq,
                        Comparison::NotEqual => Ordering::is_ne,
                        Comparison::Less => Ordering::is_lt,
                        Comparison::AtMost => Ordering::is_le,
                        Comparison::Greater => Ordering::is_gt,
                        Comparison::AtLeast => Ordering::is_ge,
                        _ => return Err(Unread::Opaque),
                    };
                    if !test(self.sign(&before.minus(&next))?) {
                        return Ok(false);
                    }
                    before = next;
                }
                Ok(true)
            }
            _ => Err(Unread::Opaque),
        }
    }

    /// The sign that a line has in every round of the stretch.
    fn sign(&self, line: &Line) -> Result<Ordering, Unread> {
        let Stretch { first, last } = self.stretch;
        let at_first = line.at(first);
        let sign = at_first.cmp(&IBig::ZERO);
        if line.slope.is_zero() || sign == line.slope.cmp(&IBig::ZERO) {
            return Ok(sign);
        }
        // The line heads for zero, or starts there.
        let (distance, speed) = (at_first.signum() * at_first, line.slope.signum() * &line.slope);
        let kept_until = first + (distance - IBig::ONE).max(IBig::ZERO).div_euclid(speed);
        match last {
            Some(last) if *last <= kept_until => Ok(sign),
            _ => Err(Unread::BendsAfter(kept_until)),
        }
    }

    fn is_fixed(&self, expr: &Expr) -> bool {
        !expr.any(&mut |inner| matches!(inner.node, Node::Local(slot) if self.unbound.contains(&slot)))
    }

    /// A guard may keep the rules from ever evaluating it, so its mistakes must not show.
    fn value(&mut self, expr: &Expr) -> Result<Value, Unread> {
        self.solver.eval_if_cheap(expr, self.frame).map_err(|_| Unread::Opaque)
    }
}
