//! Builds terms in normal form, so that one rule spelled in two ways gives one term.
//!
//! The arithmetic is that of the integers. A piece that cancels is dropped even if it could fail, so whoever
//! makes such a piece also records it as a `Step::Check`.

use super::{Linear, Op, Term};
use std::sync::Arc;

impl From<Linear> for Term {
    fn from(mut linear: Linear) -> Term {
        linear.multiples.retain(|multiple| multiple.1 != 0);
        match (&linear.multiples[..], linear.constant) {
            ([], constant) => Term::Const(constant),
            ([(term, 1)], 0) => term.clone(),
            _ => Term::Sum(Arc::new(linear)),
        }
    }
}

impl From<bool> for Term {
    fn from(truth: bool) -> Term {
        Term::Const(truth.into())
    }
}

impl Term {
    /// `self + factor * other`.
    fn plus_multiple(&self, other: &Term, factor: i64) -> Term {
        let sum = || {
            let (mut sum, more) = (self.linear(), other.linear());
            sum.constant = sum.constant.checked_add(more.constant.checked_mul(factor)?)?;
            for (term, times) in more.multiples {
                let times = times.checked_mul(factor)?;
                match sum.multiples.binary_search_by(|multiple| multiple.0.cmp(&term)) {
                    Ok(place) => sum.multiples[place].1 = sum.multiples[place].1.checked_add(times)?,
                    Err(place) => sum.multiples.insert(place, (term, times)),
                }
            }
            Some(sum.into())
        };
        if *self == Term::Fail || *other == Term::Fail { Term::Fail } else { sum().unwrap_or(Term::Fail) }
    }

    pub fn plus(&self, other: &Term) -> Term {
        self.plus_multiple(other, 1)
    }

    pub fn minus(&self, other: &Term) -> Term {
        self.plus_multiple(other, -1)
    }

    pub fn offset(&self, amount: i64) -> Term {
        self.plus(&Term::Const(amount))
    }

    pub fn scaled(&self, factor: i64) -> Term {
        Term::Const(0).plus_multiple(self, factor)
    }

    pub fn apply(&self, op: Op, other: &Term) -> Term {
        match (&op, self, other) {
            (_, Term::Fail, _) | (_, _, Term::Fail) => Term::Fail,
            (_, Term::Const(a), Term::Const(b)) => op.apply(*a, *b).map_or(Term::Fail, Term::Const),
            (Op::Multiply, Term::Const(factor), term) | (Op::Multiply, term, Term::Const(factor)) => {
                term.scaled(*factor)
            }
            (Op::BitOr, Term::Const(0), row) | (Op::BitOr, row, Term::Const(0)) if row.is_a_row() => {
                row.clone()
            }
            (Op::BitAnd, Term::Const(0), row) | (Op::BitAnd, row, Term::Const(0)) if row.is_a_row() => {
                Term::Const(0)
            }
            (Op::FloorDivide, term, Term::Const(1)) | (Op::Then, Term::Const(_), term) => term.clone(),
            (Op::Min | Op::Max, a, b) if let Term::Const(excess) = a.minus(b) => {
                if (excess < 0) == (op == Op::Min) { a } else { b }.clone()
            }
            (Op::IsZero, inner, _) if let Some((Op::AtLeastZero, term, _)) = inner.op() => {
                term.scaled(-1).offset(-1).at_least_zero()
            }
            (Op::IsZero, inner, _)
                if let Some((Op::IsZero, twice, _)) = inner.op()
                    && matches!(twice.op(), Some((Op::IsZero, ..))) =>
            {
                twice.clone()
            }
            _ => Term::Op(Arc::new((op, self.clone(), other.clone()))),
        }
    }

    /// Whether it is never negative, as a row of bits is not.
    fn is_a_row(&self) -> bool {
        match self.op() {
            Some((Op::Element(table), ..)) => table.iter().all(|entry| *entry >= 0),
            op => matches!(op, Some((Op::BitAnd | Op::BitOr, ..))),
        }
    }

    pub fn unary(&self, op: Op) -> Term {
        self.apply(op, &Term::Const(0))
    }

    pub fn at_least_zero(&self) -> Term {
        self.unary(Op::AtLeastZero)
    }

    pub fn at_least(&self, other: &Term) -> Term {
        self.minus(other).at_least_zero()
    }

    pub fn equals(&self, other: &Term) -> Term {
        let difference = self.minus(other);
        let leads_with_minus = difference.linear().multiples.first().is_some_and(|multiple| multiple.1 < 0);
        if leads_with_minus { difference.scaled(-1) } else { difference }.not()
    }

    pub fn not(&self) -> Term {
        self.unary(Op::IsZero)
    }

    pub fn and(&self, other: &Term) -> Term {
        if *other == true.into() {
            self.clone()
        } else {
            Term::choose(self.clone(), other.clone(), false.into())
        }
    }

    pub fn or(&self, other: &Term) -> Term {
        if *other == false.into() {
            self.clone()
        } else {
            Term::choose(self.clone(), true.into(), other.clone())
        }
    }

    pub fn choose(condition: Term, then: Term, otherwise: Term) -> Term {
        match condition {
            Term::Fail => Term::Fail,
            Term::Const(0) => otherwise,
            Term::Const(_) => then,
            _ if then == otherwise => then,
            _ => Term::If(Arc::new([condition, then, otherwise])),
        }
    }

    /// Conditions that all hold just when this one does, as far as `and` and `not … or` show them.
    pub fn conjuncts(&self, found: &mut Vec<Term>) {
        match (self, self.op()) {
            (Term::Const(1), _) => {}
            (Term::If(branches), _) if branches[2] == false.into() => {
                branches[..2].iter().for_each(|branch| branch.conjuncts(found))
            }
            (_, Some((Op::IsZero, Term::If(branches), _))) if branches[1] == true.into() => {
                [&branches[0], &branches[2]].into_iter().for_each(|branch| branch.not().conjuncts(found));
            }
            _ => found.push(self.clone()),
        }
    }
}
