//! Bounds on a term's value. They show which operations cannot fail or overflow, and how far a sweep reaches.

use super::{Function, Op, Step, Term, Total};

/// Past this size a bound is as good as none.
const FAR: i128 = 1 << 80;

/// Both ends are included. The ends of `i128` stand for no bound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Interval = Interval { low: i128::MIN, high: i128::MAX };
    pub const NATURAL: Interval = Interval { low: 0, high: i128::MAX };
    pub const WORD: Interval = Interval { low: i64::MIN as i128, high: i64::MAX as i128 };

    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Interval {
        let (low, high) = (low.into(), high.into());
        Interval {
            low: if low < -FAR { i128::MIN } else { low.min(FAR) },
            high: if high > FAR { i128::MAX } else { high.max(-FAR) },
        }
    }

    pub fn plus(self, other: Interval) -> Interval {
        Interval::new(self.low.saturating_add(other.low), self.high.saturating_add(other.high))
    }

    pub fn times(self, other: Interval) -> Interval {
        let corners =
            [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)]
                .map(|(a, b)| a.saturating_mul(b));
        Interval::new(
            corners.into_iter().fold(i128::MAX, i128::min),
            corners.into_iter().fold(i128::MIN, i128::max),
        )
    }

    pub fn hull(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn within(self, other: Interval) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// The number of integers in it, or about 2^127 if it has no bound.
    pub fn len(self) -> u128 {
        self.high.saturating_sub(self.low).saturating_add(1).max(0) as u128
    }

    /// The result of `op`, where it does not fail.
    fn of_op(op: &Op, a: Interval, b: Interval) -> Interval {
        let divide = |end: i128, divisor: i128| {
            if end.unsigned_abs() > FAR as u128 { end } else { end.div_euclid(divisor.max(1)) }
        };
        match op {
            Op::Multiply => a.times(b),
            Op::FloorDivide => Interval::new(
                divide(a.low, b.low).min(divide(a.low, b.high)),
                divide(a.high, b.low).max(divide(a.high, b.high)),
            ),
            Op::Mod => Interval::new(0, b.high.saturating_sub(1).max(0)),
            Op::Min => Interval::new(a.low.min(b.low), a.high.min(b.high)),
            Op::Max => Interval::new(a.low.max(b.low), a.high.max(b.high)),
            Op::BitAnd => Interval::new(0, a.high.min(b.high).max(0)),
            Op::Xor | Op::BitOr => Interval::new(0, a.high.max(0).saturating_add(b.high.max(0))),
            Op::Popcount if a.within(Interval::WORD) => Interval::new(0, 63),
            Op::Popcount => Interval::new(0, a.high.max(0)),
            Op::AtLeastZero
            | Op::IsZero
            | Op::Call(Function::IsSquare | Function::IsPrime | Function::Member(_)) => Interval::new(0, 1),
            Op::Then => b,
            Op::Element(table) => Interval::new(
                table.iter().copied().min().unwrap_or(0),
                table.iter().copied().max().unwrap_or(0),
            ),
            Op::Call(Function::Isqrt) if a.high <= FAR => Interval::new(0, a.high.max(0).isqrt()),
            Op::Call(Function::Power) if a.low < 0 || b.low < 0 => Interval::ALL,
            Op::Call(Function::Beatty(_)) => Interval::ALL,
            Op::Call(_) => Interval::NATURAL,
        }
    }
}

impl Op {
    /// Whether the evaluator could report an error here. A result that is too large for a word is none.
    pub fn may_be_an_error(&self, a: Interval, b: Interval) -> bool {
        match self {
            Op::FloorDivide | Op::Mod => b.low < 1,
            Op::Xor
            | Op::BitAnd
            | Op::BitOr
            | Op::Popcount
            | Op::Call(Function::Isqrt | Function::Fibonacci | Function::Factorial) => a.low < 0 || b.low < 0,
            Op::Element(table) => !a.within(Interval::new(0, table.len() as i128 - 1)),
            Op::Call(Function::Power) => b.low < 0,
            Op::Call(Function::Totient) => a.low < 1,
            Op::Call(Function::Valuation) => a.low < 1 || b.low < 2,
            Op::Then => true,
            _ => false,
        }
    }
}

impl Term {
    /// `vars` holds each variable's range.
    pub fn range(&self, vars: &[Interval]) -> Interval {
        let exactly = |number: i64| Interval::new(number, number);
        match self {
            Term::Const(constant) => exactly(*constant),
            Term::Var(var) => vars[*var],
            Term::Sum(linear) => {
                linear.multiples.iter().fold(exactly(linear.constant), |sum, (term, factor)| {
                    sum.plus(term.range(vars).times(exactly(*factor)))
                })
            }
            Term::Op(node) => Interval::of_op(&node.0, node.1.range(vars), node.2.range(vars)),
            Term::If(branches) => branches[1].range(vars).hull(branches[2].range(vars)),
            Term::Fold(fold) if fold.total == Total::Search => Interval::new(0, 1),
            Term::Let(..) => exactly(0),
            Term::Lookup(..) => Interval::new(0, u32::MAX),
            Term::Fold(_) | Term::Word(_) | Term::Run(..) | Term::Fail => Interval::ALL,
        }
    }
}

impl Step {
    /// Records the range of a loop's variable.
    pub fn bound(&self, vars: &mut [Interval]) {
        if let Step::Loop { var, first, last } = self {
            let (low, high) =
                (first.range(vars).low, last.as_ref().map_or(i128::MAX, |last| last.range(vars).high));
            vars[*var] = Interval::new(low, high.max(low));
        } else if let Step::Bits { var, word } = self {
            vars[*var] = Interval::new(0, word.range(vars).high.clamp(1, i64::MAX.into()).ilog2());
        }
    }
}
