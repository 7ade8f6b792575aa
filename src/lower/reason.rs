//! Three small ways to reason about terms. Each may answer "unknown", and is otherwise right.

use crate::lower::{Function, Interval, Op, Term};

/// How `term >= 0` breaks up at a `min`, a `max` or a division: whether all the pieces must be at least 0, or one.
fn cases(term: &Term) -> Option<(bool, Vec<Term>)> {
    term.linear().multiples.iter().find_map(|(atom, factor)| {
        let rest = term.minus(&atom.scaled(*factor));
        match (atom.op()?, *factor) {
            ((op @ (Op::Min | Op::Max), a, b), _) => Some((
                (*op == Op::Min) == (*factor > 0),
                [a, b].map(|side| rest.plus(&side.scaled(*factor))).into(),
            )),
            ((Op::FloorDivide, a, Term::Const(divisor @ 1..)), 1) => {
                Some((true, vec![rest.scaled(*divisor).plus(a)]))
            }
            ((Op::FloorDivide, a, Term::Const(divisor @ 1..)), -1) => {
                Some((true, vec![rest.scaled(*divisor).offset(divisor - 1).minus(a)]))
            }
            _ => None,
        }
    })
}

/// Breaking up a sum of many `min`s would take for ever.
const LARGEST_CONDITION: usize = 40;

/// Appends conditions that all hold just when `condition` does.
pub fn break_up(condition: &Term, found: &mut Vec<Term>) {
    match condition.op() {
        Some((Op::AtLeastZero, term, _))
            if !term.is_larger_than(LARGEST_CONDITION)
                && let Some((true, pieces)) = cases(term) =>
        {
            pieces.iter().for_each(|piece| break_up(&piece.at_least_zero(), found));
        }
        _ => condition.conjuncts(found),
    }
}

/// Whether `condition` holds for all values of its variables within `ranges`.
pub fn always(condition: &Term, ranges: &[Interval]) -> bool {
    match (condition, condition.op()) {
        (Term::Const(truth), _) => *truth != 0,
        _ if condition.is_larger_than(LARGEST_CONDITION)
            || condition.any(&mut |term| *term == Term::Fail) =>
        {
            false
        }
        (Term::If(branches), _) => {
            let [test, then, otherwise] = &**branches;
            (always(then, ranges) || always(&test.not(), ranges))
                && (always(otherwise, ranges) || always(test, ranges))
        }
        (_, Some((Op::AtLeastZero, term, _))) => match cases(term) {
            _ if term.range(ranges).low >= 0 => true,
            Some((true, pieces)) => pieces.iter().all(|piece| always(&piece.at_least_zero(), ranges)),
            Some((false, pieces)) => pieces.iter().any(|piece| always(&piece.at_least_zero(), ranges)),
            None => false,
        },
        (_, Some((Op::IsZero, inner, _))) => match (inner, inner.op()) {
            (_, Some((Op::IsZero, term, _))) => {
                [1, -1].into_iter().any(|sign| always(&term.scaled(sign).offset(-1).at_least_zero(), ranges))
            }
            (Term::If(branches), _) => {
                always(&Term::choose(branches[0].clone(), branches[1].not(), branches[2].not()), ranges)
            }
            _ => false,
        },
        _ => false,
    }
}

/// Simplifies terms on the understanding that one variable is large.
pub struct Eventually<'a> {
    pub var: usize,
    pub ranges: &'a [Interval],
    /// The results are right once the variable is at least this.
    pub from: i64,
    /// A simplification that needs more is not made.
    pub most: i64,
}

impl Eventually<'_> {
    pub fn simplify(&mut self, term: &Term) -> Term {
        if !term.reads(self.var) {
            return term.clone();
        }
        term.simplified(&mut |piece| {
            let simpler = piece.op().and_then(|(op, a, b)| match op {
                Op::AtLeastZero => self.is_positive(a, 0).map(Term::from),
                Op::IsZero => self.is_positive(a, 0).map(|_| false.into()),
                Op::Min | Op::Max => self
                    .is_positive(&a.minus(b), 0)
                    .map(|a_is_more| if a_is_more == (*op == Op::Max) { a } else { b }.clone()),
                Op::Call(Function::Member(table)) => self
                    .is_positive(a, table.iter().map(|entry| entry.unsigned_abs()).max()?)
                    .map(|_| false.into()),
                _ => None,
            });
            simpler.unwrap_or(piece)
        })
    }

    /// Whether `term` ends up above `margin`, or else below its negative.
    fn is_positive(&mut self, term: &Term, margin: u64) -> Option<bool> {
        let (slope, rest) = term.affine_in(self.var).filter(|affine| affine.0 != 0)?;
        let rest = rest.range(self.ranges);
        let to_overcome =
            if slope > 0 { rest.low.checked_neg()? } else { rest.high }.checked_add(margin.into())?;
        let from = i64::try_from(to_overcome.div_euclid(i128::from(slope).abs()).checked_add(1)?)
            .ok()
            .filter(|from| *from <= self.most)?;
        self.from = self.from.max(from);
        Some(slope > 0)
    }
}

/// How a term changes as one variable grows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    Flat,
    Rising,
    Falling,
}

impl Trend {
    pub fn of(term: &Term, var: usize, ranges: &[Interval]) -> Option<Trend> {
        let of = |term: &Term| Trend::of(term, var, ranges);
        let is_natural = |term: &Term| term.range(ranges).low >= 0;
        match (term, term.op()) {
            _ if !term.reads(var) => Some(Trend::Flat),
            (Term::Var(_), _) => Some(Trend::Rising),
            (Term::Sum(linear), _) => {
                linear.multiples.iter().try_fold(Trend::Flat, |so_far, (term, factor)| {
                    so_far.with(of(term)?.reversed_if(*factor < 0))
                })
            }
            (Term::If(branches), _) => match &**branches {
                [test, then, otherwise] if !test.reads(var) => of(then)?.with(of(otherwise)?),
                [test, other, Term::Const(0)] | [test, Term::Const(1), other]
                    if [test, other].iter().all(|truth| is_truth(truth, ranges)) =>
                {
                    of(test)?.with(of(other)?)
                }
                _ => None,
            },
            (_, Some((Op::Min | Op::Max, a, b))) => of(a)?.with(of(b)?),
            (_, Some((Op::Multiply, a, b))) if is_natural(a) && is_natural(b) => of(a)?.with(of(b)?),
            (_, Some((Op::FloorDivide, a, b))) if !b.reads(var) => of(a),
            (_, Some((Op::AtLeastZero | Op::Call(Function::Isqrt), a, _))) => of(a),
            (_, Some((Op::Call(Function::Fibonacci | Function::Factorial), a, _))) if is_natural(a) => of(a),
            (_, Some((Op::Call(Function::Power), a, b))) if a.range(ranges).low >= 1 && is_natural(b) => {
                of(a)?.with(of(b)?)
            }
            (_, Some((Op::IsZero, a, _))) if is_truth(a, ranges) => {
                of(a).map(|trend| trend.reversed_if(true))
            }
            _ => None,
        }
    }

    fn with(self, other: Trend) -> Option<Trend> {
        match (self, other) {
            (Trend::Flat, trend) | (trend, Trend::Flat) => Some(trend),
            _ => (self == other).then_some(self),
        }
    }

    fn reversed_if(self, reversed: bool) -> Trend {
        match self {
            Trend::Rising if reversed => Trend::Falling,
            Trend::Falling if reversed => Trend::Rising,
            _ => self,
        }
    }
}

fn is_truth(term: &Term, ranges: &[Interval]) -> bool {
    term.range(ranges).within(Interval::new(0, 1))
}
