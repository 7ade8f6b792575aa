//! The operations on words. Each gives the language's exact result, or fails.

use crate::theory::integers::{is_prime_u64, totient_u64};
use dashu_base::Gcd;
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    Multiply,
    /// These two need a positive divisor.
    FloorDivide,
    Mod,
    Min,
    Max,
    /// These four need operands that are not negative.
    Xor,
    BitAnd,
    BitOr,
    Popcount,
    AtLeastZero,
    IsZero,
    /// The second operand, if the first does not fail.
    Then,
    /// The entry of this table at an index.
    Element(Arc<[i64]>),
    /// Too long for native code to do in line.
    Call(Function),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Function {
    Power,
    Isqrt,
    IsSquare,
    IsPrime,
    Gcd,
    Totient,
    Valuation,
    Fibonacci,
    Factorial,
    /// Whether this ascending table has the operand.
    Member(Arc<[i64]>),
    /// `floor(x * (p + q * sqrt(d)) / r)` for `[p, q, d, r]`, where r is positive and d is no square.
    Beatty([i64; 4]),
}

impl Op {
    #[inline]
    pub fn apply(&self, a: i64, b: i64) -> Option<i64> {
        let natural = |result| ((a | b) >= 0).then_some(result);
        match self {
            Op::Multiply => a.checked_mul(b),
            Op::FloorDivide => (b > 0).then(|| a.div_euclid(b)),
            Op::Mod => (b > 0).then(|| a.rem_euclid(b)),
            Op::Min => Some(a.min(b)),
            Op::Max => Some(a.max(b)),
            Op::Xor => natural(a ^ b),
            Op::BitAnd => natural(a & b),
            Op::BitOr => natural(a | b),
            Op::Popcount => natural(a.count_ones().into()),
            Op::AtLeastZero => Some((a >= 0).into()),
            Op::IsZero => Some((a == 0).into()),
            Op::Then => Some(b),
            Op::Element(table) => table.get(usize::try_from(a).ok()?).copied(),
            Op::Call(function) => function.apply(a, b),
        }
    }
}

impl Function {
    pub fn apply(&self, a: i64, b: i64) -> Option<i64> {
        match self {
            Function::Power => a.checked_pow(b.try_into().ok()?),
            Function::Isqrt => a.checked_isqrt(),
            Function::IsSquare => Some(a.checked_isqrt().is_some_and(|root| root * root == a).into()),
            Function::IsPrime => Some((a > 0 && is_prime_u64(a as u64)).into()),
            Function::Gcd if a == 0 || b == 0 => (a | b).checked_abs(),
            Function::Gcd => a.unsigned_abs().gcd(b.unsigned_abs()).try_into().ok(),
            Function::Totient => (a > 0).then(|| totient_u64(a as u64) as i64),
            Function::Valuation => (a != 0 && b > 1).then(|| {
                std::iter::successors(Some(a), |rest| (rest % b == 0).then(|| rest / b)).count() as i64 - 1
            }),
            Function::Fibonacci => (0..u32::try_from(a).ok()?)
                .try_fold((1, 0), |(before, last): (i64, i64), _| Some((last, before.checked_add(last)?)))
                .map(|pair| pair.1),
            Function::Factorial => (1..=a).try_fold(1, i64::checked_mul).filter(|_| a >= 0),
            Function::Member(table) => Some(table.binary_search(&a).is_ok().into()),
            Function::Beatty(surd) => {
                let [p, q, d, r] = surd.map(i128::from);
                let multiple = q * i128::from(a);
                let root = multiple.checked_mul(multiple)?.checked_mul(d)?.isqrt();
                let floor_of_root = if multiple < 0 { -root - 1 } else { root };
                (p * i128::from(a) + floor_of_root).div_euclid(r).try_into().ok()
            }
        }
    }
}
