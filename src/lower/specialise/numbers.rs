//! Arithmetic, and the built-in functions of numbers.

use super::{Made, Specialiser, Sym, ZERO, unsupported};
use crate::compile::builtin::Builtin;
use crate::compile::ir::{Arithmetic, Expr};
use crate::eval::Oracle;
use crate::lower::{Collection, Form, Function, Linear, Op, Routine, Term};
use crate::value::{Range, Value};
use std::sync::Arc;

impl<O: Oracle> Specialiser<'_, O> {
    /// As an integer. A quotient that leaves a remainder fails.
    pub(super) fn whole(&mut self, sym: &Sym) -> Made<Term> {
        match sym {
            Sym::Known(Value::Int(word)) => Ok(Term::Const(*word)),
            Sym::Integer(term) => Ok(term.clone()),
            Sym::Quotient(a, b) => {
                // With its whole part apart, `n - k * (k + 1) / 2` shows that what it takes does not depend on n.
                let mut whole = Linear::default();
                if let Term::Const(divisor @ 1..) = b {
                    let divisible =
                        a.linear().multiples.into_iter().filter(|(_, factor)| factor % divisor == 0);
                    whole.multiples = divisible.map(|(term, factor)| (term, factor / divisor)).collect();
                }
                let whole = Term::from(whole);
                let rest = a.minus(&whole.apply(Op::Multiply, b));
                self.check(&Term::choose(rest.apply(Op::Mod, b), Term::Fail, ZERO));
                Ok(whole.plus(&rest.apply(Op::FloorDivide, b)))
            }
            _ => unsupported(),
        }
    }

    /// As a numerator and a denominator.
    pub(super) fn fraction(&mut self, sym: &Sym) -> Made<(Term, Term)> {
        match sym {
            Sym::Quotient(a, b) => Ok((a.clone(), b.clone())),
            Sym::Known(Value::Ratio(ratio)) => {
                match (i64::try_from(ratio.numerator()), i64::try_from(ratio.denominator())) {
                    (Ok(a), Ok(b)) => Ok((Term::Const(a), Term::Const(b))),
                    _ => unsupported(),
                }
            }
            _ => Ok((self.whole(sym)?, Term::Const(1))),
        }
    }

    pub(super) fn calculate(&mut self, a: &Sym, operator: Arithmetic, b: &Sym) -> Made<Sym> {
        use Arithmetic::*;
        if let (Sym::Known(surd @ Value::Surd(_)), Multiply, other)
        | (other, Multiply | Divide, Sym::Known(surd @ Value::Surd(_))) = (a, operator, b)
        {
            let Value::Surd(factor) = self.machine.operate(&Value::Int(1), operator, surd)? else {
                return unsupported();
            };
            let multiple = self.whole(other)?;
            return factor
                .in_words()
                .map_or_else(unsupported, |factor| Ok(Sym::Irrational(factor, multiple)));
        }
        if matches!(operator, Add | Subtract | Multiply | Divide) {
            let ((a, over_a), (b, over_b)) = (self.fraction(a)?, self.fraction(b)?);
            let times = |a: &Term, b: &Term| a.apply(Op::Multiply, b);
            let (numerator, denominator) = match operator {
                Add => (times(&a, &over_b).plus(&times(&b, &over_a)), times(&over_a, &over_b)),
                Subtract => (times(&a, &over_b).minus(&times(&b, &over_a)), times(&over_a, &over_b)),
                Multiply => (times(&a, &b), times(&over_a, &over_b)),
                _ => (times(&a, &over_b), times(&over_a, &b)),
            };
            if denominator == Term::Const(1) {
                return Ok(Sym::integer(numerator));
            }
            // This fails unless the denominator is positive, which all later steps may then assume.
            self.apply(&ZERO, Op::Mod, &denominator);
            return if denominator.constant().is_some_and(|known| known <= 0) {
                unsupported()
            } else {
                Ok(Sym::Quotient(numerator, denominator))
            };
        }
        let (a, b) = (self.whole(a)?, self.whole(b)?);
        Ok(Sym::integer(match (operator, &b) {
            (Power, Term::Const(exponent @ 1..=3)) => {
                (1..*exponent).fold(a.clone(), |power, _| power.apply(Op::Multiply, &a))
            }
            (Power, _) => self.apply(&a, Op::Call(Function::Power), &b),
            (FloorDivide, _) => self.apply(&a, Op::FloorDivide, &b),
            (Mod, _) => self.apply(&a, Op::Mod, &b),
            (Xor, _) => self.apply(&a, Op::Xor, &b),
            _ => return unsupported(),
        }))
    }

    fn rounded(&mut self, sym: &Sym, up: bool) -> Made<Term> {
        let sign = if up { -1 } else { 1 };
        let down = match sym {
            Sym::Known(value) => {
                return self.whole(&Sym::Known(if up { value.ceil()? } else { value.floor()? }));
            }
            Sym::Root(square) => {
                let root = square.unary(Op::Call(Function::Isqrt));
                return Ok(if up {
                    root.plus(&square.unary(Op::Call(Function::IsSquare)).not())
                } else {
                    root
                });
            }
            Sym::Irrational(factor, multiple) => {
                multiple.scaled(sign).unary(Op::Call(Function::Beatty(*factor)))
            }
            _ => {
                let (a, b) = self.fraction(sym)?;
                a.scaled(sign).apply(Op::FloorDivide, &b)
            }
        };
        Ok(down.scaled(sign))
    }

    /// An end of a range, rounded inwards. A boxed one fails unless it is whole.
    fn end(&mut self, end: &Expr, up: bool) -> Made<Term> {
        let end = self.sym(end)?;
        let end = self.unboxed(&end, &Form::Integer)?;
        self.rounded(&end, up)
    }

    pub(super) fn range(&mut self, first: &Expr, last: Option<&Expr>, inclusive: bool) -> Made<Sym> {
        let first = self.end(first, true)?;
        let Some(last) = last else { return Ok(Sym::Range(first, None)) };
        Ok(match (first, self.end(last, !inclusive)?.offset(-i64::from(!inclusive))) {
            (Term::Const(first), Term::Const(last)) => {
                Sym::Known(Value::Range(Arc::new(Range { first: first.into(), last: Some(last.into()) })))
            }
            (first, last) => Sym::Range(first, Some(last)),
        })
    }

    pub(super) fn function_of_numbers(&mut self, builtin: Builtin, arguments: &[Sym]) -> Made<Sym> {
        use Builtin::*;
        let op = match builtin {
            Floor | Ceil => return self.rounded(&arguments[0], builtin == Ceil).map(Sym::integer),
            Abs => {
                let term = self.whole(&arguments[0])?;
                return Ok(Sym::integer(term.apply(Op::Max, &term.scaled(-1))));
            }
            Sqrt if let Sym::Integer(square) = &arguments[0] => {
                self.apply(square, Op::Call(Function::Isqrt), &ZERO);
                return Ok(Sym::Root(square.clone()));
            }
            Divisors | Factors | Digits => {
                let mut numbers =
                    arguments.iter().map(|number| self.as_index(number)).collect::<Made<Vec<_>>>()?;
                numbers.extend((builtin == Digits && numbers.len() == 1).then_some(Term::Const(10)));
                let routine = match builtin {
                    Divisors => Routine::Divisors(true),
                    Factors => Routine::Factors,
                    _ => Routine::Digits,
                };
                return self.counted(routine, numbers, Collection::List, Form::Integer);
            }
            Isqrt => Op::Call(Function::Isqrt),
            IsSquare => Op::Call(Function::IsSquare),
            IsPrime => Op::Call(Function::IsPrime),
            Totient => Op::Call(Function::Totient),
            Valuation => Op::Call(Function::Valuation),
            Fibonacci => Op::Call(Function::Fibonacci),
            Factorial => Op::Call(Function::Factorial),
            Popcount => Op::Popcount,
            BitAnd => Op::BitAnd,
            BitOr => Op::BitOr,
            _ => return unsupported(),
        };
        let (a, b) =
            (self.whole(&arguments[0])?, arguments.get(1).map_or(Ok(ZERO), |second| self.whole(second))?);
        let term = self.apply(&a, op, &b);
        Ok(if matches!(builtin, IsSquare | IsPrime) { Sym::truth(term) } else { Sym::integer(term) })
    }
}
