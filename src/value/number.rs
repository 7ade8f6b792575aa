//! Exact arithmetic: integers of any size, fractions and quadratic irrationals.

use super::complaint::Expected;
use super::{Kind, Value};
use crate::fault::{Fallible, Fault};
use crate::limits::{INTEGER_SIZE, Stop};
use crate::syntax::ast::Arithmetic;
use crate::theory::surd::Surd;
use dashu_base::{BitTest, DivEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use std::cmp::Ordering;
use std::sync::Arc;

impl From<IBig> for Value {
    fn from(integer: IBig) -> Value {
        i64::try_from(&integer).map_or_else(|_| Value::Big(Arc::new(integer)), Value::Int)
    }
}

impl From<UBig> for Value {
    fn from(natural: UBig) -> Value {
        IBig::from(natural).into()
    }
}

impl From<u64> for Value {
    fn from(natural: u64) -> Value {
        i64::try_from(natural).map_or_else(|_| UBig::from(natural).into(), Value::Int)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Value {
        (count as u64).into()
    }
}

impl From<RBig> for Value {
    fn from(ratio: RBig) -> Value {
        if ratio.denominator().is_one() { ratio.into_parts().0.into() } else { Value::Ratio(Arc::new(ratio)) }
    }
}

impl From<Surd> for Value {
    fn from(surd: Surd) -> Value {
        surd.as_rational().map_or_else(|| Value::Surd(Arc::new(surd)), Value::from)
    }
}

impl Value {
    pub fn integer(&self) -> Option<IBig> {
        match self {
            Value::Int(small) => Some(IBig::from(*small)),
            Value::Big(big) => Some((**big).clone()),
            _ => None,
        }
    }

    pub fn rational(&self) -> Option<RBig> {
        match self {
            Value::Ratio(ratio) => Some((**ratio).clone()),
            _ => self.integer().map(RBig::from),
        }
    }

    fn surd(&self) -> Option<Surd> {
        match self {
            Value::Surd(surd) => Some((**surd).clone()),
            _ => self.rational().map(Surd::rational),
        }
    }

    pub fn as_integer(&self) -> Fallible<IBig> {
        self.integer().ok_or_else(|| match self.kind() {
            Kind::Number => Fault::new(format!("expected a whole number, but this is {}", self.brief()))
                .help("`//` divides and rounds down; `floor` and `ceil` round"),
            _ => self.is_no(Expected::of(Kind::Number, "a whole number")),
        })
    }

    pub fn as_natural(&self) -> Fallible<UBig> {
        let negative =
            |_| Fault::new(format!("expected a number that is 0 or more, but this is {}", self.brief()));
        UBig::try_from(self.as_integer()?).map_err(negative)
    }

    /// A size or a count. One that no word holds is beyond every limit, so it saturates.
    pub fn as_size(&self) -> Fallible<u64> {
        Ok(u64::try_from(self.as_natural()?).unwrap_or(u64::MAX))
    }

    /// A number of things. One beyond this machine's indices is more than it can hold, so it saturates.
    pub fn as_count(&self) -> Fallible<usize> {
        Ok(self.as_size()?.try_into().unwrap_or(usize::MAX))
    }

    /// An index or a coordinate. One that no word holds is outside everything, so it saturates.
    #[inline]
    pub fn as_index(&self) -> Fallible<i64> {
        match self {
            Value::Int(small) => Ok(*small),
            _ => Ok(if self.as_integer()? < IBig::ZERO { i64::MIN } else { i64::MAX }),
        }
    }

    pub fn floor(&self) -> Fallible<Value> {
        match self {
            Value::Int(_) | Value::Big(_) => Ok(self.clone()),
            Value::Ratio(ratio) => Ok(ratio.floor().into()),
            Value::Surd(surd) => Ok(surd.floor().into()),
            _ => Err(self.is_no(Kind::Number)),
        }
    }

    pub fn ceil(&self) -> Fallible<Value> {
        match self.floor()? {
            floor if floor == *self => Ok(floor),
            floor => calculate(&floor, Arithmetic::Add, &Value::Int(1)),
        }
    }

    pub(super) fn bits(&self) -> usize {
        match self {
            Value::Int(small) => (64 - small.unsigned_abs().leading_zeros()) as usize,
            Value::Big(big) => big.bit_len(),
            Value::Ratio(ratio) => ratio.numerator().bit_len().max(ratio.denominator().bit_len()),
            Value::Surd(surd) => surd.bits(),
            _ => 0,
        }
    }
}

/// `None` unless both are numbers.
pub fn compare(a: &Value, b: &Value) -> Option<Ordering> {
    Some(match (a, b) {
        (Value::Surd(_), _) | (_, Value::Surd(_)) => a.surd()?.cmp(&b.surd()?),
        _ => a.rational()?.cmp(&b.rational()?),
    })
}

pub fn negate(a: &Value) -> Fallible<Value> {
    calculate(&Value::Int(0), Arithmetic::Subtract, a)
}

/// The result in a word, if there is one.
#[inline]
pub fn calculate_small(a: i64, operator: Arithmetic, b: i64) -> Option<i64> {
    match operator {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        Arithmetic::Multiply => a.checked_mul(b),
        Arithmetic::Divide => (a.checked_rem(b)? == 0).then(|| a / b),
        Arithmetic::FloorDivide => (b > 0).then(|| a.div_euclid(b)),
        Arithmetic::Mod => (b > 0).then(|| a.rem_euclid(b)),
        Arithmetic::Power => a.checked_pow(b.try_into().ok()?),
        Arithmetic::Xor => ((a | b) >= 0).then_some(a ^ b),
        Arithmetic::Join => None,
    }
}

pub fn calculate(a: &Value, operator: Arithmetic, b: &Value) -> Fallible<Value> {
    use Arithmetic::*;
    if let (Value::Int(a), Value::Int(b)) = (a, b)
        && let Some(small) = calculate_small(*a, operator, *b)
    {
        return Ok(Value::Int(small));
    }
    if a.kind() != Kind::Number || b.kind() != Kind::Number || operator == Join {
        return Err(a.kind().has_no(operator, b.kind()));
    }
    if matches!(operator, Divide | FloorDivide | Mod) && *b == Value::Int(0) {
        return Err(Fault::new("division by zero"));
    }
    let result = match (operator, a.integer().zip(b.integer())) {
        (Xor, _) => (a.as_natural()? ^ b.as_natural()?).into(),
        (Power, _) => power(a, b)?,
        (Add, Some((a, b))) => (a + b).into(),
        (Subtract, Some((a, b))) => (a - b).into(),
        (Multiply, Some((a, b))) => (a * b).into(),
        (FloorDivide, Some((a, b))) => {
            if b < IBig::ZERO { (-a).div_euclid(-b) } else { a.div_euclid(b) }.into()
        }
        (FloorDivide, None) => calculate(a, Divide, b)?.floor()?,
        (Mod, _) => calculate(a, Subtract, &calculate(b, Multiply, &calculate(a, FloorDivide, b)?)?)?,
        _ => in_a_field(a, operator, b)?,
    };
    INTEGER_SIZE.admit(result.bits())?;
    Ok(result)
}

fn in_a_field(a: &Value, operator: Arithmetic, b: &Value) -> Fallible<Value> {
    if let (Some(a), Some(b)) = (a.rational(), b.rational()) {
        return Ok(Value::from(match operator {
            Arithmetic::Add => a + b,
            Arithmetic::Subtract => a - b,
            Arithmetic::Multiply => a * b,
            _ => a / b,
        }));
    }
    let result = a.surd().zip(b.surd()).and_then(|(a, b)| match operator {
        Arithmetic::Add => a.add(&b),
        Arithmetic::Subtract => a.sub(&b),
        Arithmetic::Multiply => a.mul(&b),
        _ => a.div(&b),
    });
    result.map(Value::from).ok_or_else(|| {
        Fault::new(format!(
            "{} and {} have different square roots, and cannot be combined exactly",
            a.brief(),
            b.brief()
        ))
        .help("an exact number has the form a + b * sqrt(d), for one d")
    })
}

fn power(base: &Value, exponent: &Value) -> Fallible<Value> {
    let exponent = exponent.as_integer().map_err(|fault| fault.help("for a square root write `sqrt(x)`"))?;
    let is_negative = exponent < IBig::ZERO;
    let exponent = exponent.unsigned_abs();
    let mut square =
        if is_negative { calculate(&Value::Int(1), Arithmetic::Divide, base)? } else { base.clone() };
    if let Value::Int(unit @ -1..=1) = square {
        return Ok(Value::Int(if exponent.is_zero() {
            1
        } else if exponent.bit(0) {
            unit
        } else {
            unit.abs()
        }));
    }
    let mut exponent = u64::try_from(exponent).map_err(|_| Stop::Limit(INTEGER_SIZE))?;
    INTEGER_SIZE.admit(exponent.saturating_mul(square.bits().saturating_sub(3) as u64))?;
    let mut result = Value::Int(1);
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = calculate(&result, Arithmetic::Multiply, &square)?;
        }
        exponent >>= 1;
        if exponent > 0 {
            square = calculate(&square, Arithmetic::Multiply, &square)?;
        }
    }
    Ok(result)
}
