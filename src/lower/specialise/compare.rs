//! Comparisons and membership. Where the evaluator might refuse the kinds, they are left to it.

use super::reductions::total;
use super::{Made, Specialiser, Sym, unsupported};
use crate::compile::ir::{Comparison, Expr};
use crate::eval::Oracle;
use crate::lower::{Function, Interval, Op, Routine, Term, Total};
use crate::value::{Kind, Value};

impl<O: Oracle> Specialiser<'_, O> {
    pub(super) fn chain(&mut self, a: &Sym, links: &[(Comparison, Expr)]) -> Made<Sym> {
        let Some(((comparison, right), rest)) = links.split_first() else {
            return Ok(Sym::Known(Value::Bool(true)));
        };
        let b = self.sym(right)?;
        let holds = self.compare(a, *comparison, &b)?;
        self.either(holds, |this| this.chain(&b, rest), |_| Ok(Sym::Known(Value::Bool(false))))
    }

    fn compare(&mut self, a: &Sym, comparison: Comparison, b: &Sym) -> Made<Term> {
        use Comparison::*;
        Ok(match (comparison, a.known().zip(b.known())) {
            (_, Some((a, b))) if a.kind() == Kind::Position || b.kind() == Kind::Position => {
                return unsupported();
            }
            (_, Some((a, b))) => self.machine.compare(a, comparison, b)?.into(),
            (Equal, _) => self.equal(a, b)?,
            (NotEqual, _) => self.equal(a, b)?.not(),
            (In, _) => self.member(a, b)?,
            (NotIn, _) => self.member(a, b)?.not(),
            (AtLeast, _) => self.excess(a, b)?.at_least_zero(),
            (Greater, _) => self.excess(a, b)?.offset(-1).at_least_zero(),
            (AtMost, _) => self.excess(b, a)?.at_least_zero(),
            (Less, _) => self.excess(b, a)?.offset(-1).at_least_zero(),
        })
    }

    /// An integer with the sign of `a - b`.
    fn excess(&mut self, a: &Sym, b: &Sym) -> Made<Term> {
        let ((a, over_a), (b, over_b)) = (self.fraction(a)?, self.fraction(b)?);
        Ok(a.apply(Op::Multiply, &over_b).minus(&b.apply(Op::Multiply, &over_a)))
    }

    pub(super) fn equal(&mut self, a: &Sym, b: &Sym) -> Made<Term> {
        let is_truth = |sym: &Sym| matches!(sym, Sym::Truth(_) | Sym::Known(Value::Bool(_)));
        Ok(match (a, b) {
            (Sym::Known(_), Sym::Known(_)) => self.compare(a, Comparison::Equal, b)?,
            (Sym::Letter(a, one), Sym::Letter(b, other))
                if one.starts_with(other) || other.starts_with(one) =>
            {
                a.equals(b)
            }
            (Sym::Letter(index, alphabet), Sym::Known(Value::Char(letter)))
            | (Sym::Known(Value::Char(letter)), Sym::Letter(index, alphabet)) => alphabet
                .iter()
                .position(|known| known == letter)
                .map_or(false.into(), |place| index.equals(&Term::Const(place as i64))),
            (Sym::Letter(a, one), Sym::Letter(b, other)) => {
                let code = |index: &Term, alphabet: &[char]| {
                    index.unary(Op::Element(alphabet.iter().map(|letter| *letter as i64).collect()))
                };
                code(a, one).equals(&code(b, other))
            }
            (Sym::Word(index, words), Sym::Known(text)) | (Sym::Known(text), Sym::Word(index, words))
                if text.kind() == Kind::Text =>
            {
                let place = words.iter().position(|word| Value::from(*word) == *text);
                place.map_or(false.into(), |place| index.equals(&Term::Const(place as i64)))
            }
            _ if is_truth(a) && is_truth(b) => self.as_truth(a)?.equals(&self.as_truth(b)?),
            _ if a.is_set() && b.is_set() => self.equal_sets(a, b)?,
            _ if let Some((a, b)) = a.as_grid().zip(b.as_grid()) => {
                if (a.0, a.1) == (b.0, b.1) {
                    self.equal_elements(&a.2, &b.2)?
                } else {
                    false.into()
                }
            }
            _ if a.is_list() && b.is_list() || a.is_text() && b.is_text() => {
                match (a.elements(), b.elements()) {
                    (Ok(a), Ok(b)) => self.equal_elements(&a, &b)?,
                    _ => self.equal_sequences(a, b)?,
                }
            }
            _ => self.excess(a, b)?.equals(&Term::Const(0)),
        })
    }

    fn equal_elements(&mut self, a: &[Sym], b: &[Sym]) -> Made<Term> {
        self.spend(a.len())?;
        let differences = a.iter().zip(b).map(|(a, b)| self.equal(a, b)).collect::<Made<Vec<_>>>()?;
        Ok(if a.len() == b.len() { all(&differences) } else { false.into() })
    }

    fn equal_sets(&mut self, a: &Sym, b: &Sym) -> Made<Term> {
        match (a, b) {
            (Sym::Bits(universe, words), other) | (other, Sym::Bits(universe, words))
                if self.is_within(other, universe) =>
            {
                let other = self.row(other, universe, false)?;
                Ok(all(&words.iter().zip(&other).map(|(a, b)| a.equals(b)).collect::<Vec<_>>()))
            }
            _ => self.equal_sequences(a, b),
        }
    }

    fn equal_sequences(&mut self, a: &Sym, b: &Sym) -> Made<Term> {
        let [a, b] = self.stored_alike(a, b)?;
        match (a.length.constant(), b.length.constant()) {
            (Some(0), _) | (_, Some(0)) => Ok(a.length.equals(&b.length)),
            _ if !a.element.is_flat() => unsupported(),
            _ => self
                .keep(Term::Run(Routine::Equal, [a.words(), b.words()].concat().into()), Interval::new(0, 1)),
        }
    }

    fn member(&mut self, element: &Sym, collection: &Sym) -> Made<Term> {
        let word = |value: &Value| if let Value::Int(word) = value { Some(*word) } else { None };
        Ok(match (element, collection) {
            (Sym::Boxed(_), _) | (_, Sym::Boxed(_)) => return unsupported(),
            (_, Sym::Bits(universe, words)) => self.has_member(universe, words, element)?,
            (_, Sym::Range(..) | Sym::Known(Value::Range(_))) => {
                let ((first, last), term) = (self.ends(collection)?, self.whole(element)?);
                term.at_least(&first).and(&last.map_or(true.into(), |last| last.at_least(&term)))
            }
            (Sym::Integer(term), Sym::Known(Value::Set(items) | Value::List(items)))
                if items.len() > 4
                    && let Some(mut table) = items.iter().map(word).collect::<Option<Vec<_>>>() =>
            {
                table.sort_unstable();
                term.unary(Op::Call(Function::Member(table.into())))
            }
            (Sym::Letter(..) | Sym::Known(Value::Char(_)), _) => self.is_among(element, collection)?,
            // A longer text is looked for as a whole.
            _ if collection.is_text() => {
                let (part, text) = (element.elements()?, collection.elements()?);
                if !element.is_text() || part.is_empty() {
                    return unsupported();
                }
                let places = text.windows(part.len()).map(|window| self.equal_elements(&part, window));
                all(&places.map(|is_there| Ok(is_there?.not())).collect::<Made<Vec<_>>>()?).not()
            }
            _ => self.is_among(element, collection)?,
        })
    }

    fn is_among(&mut self, element: &Sym, collection: &Sym) -> Made<Term> {
        let ways = self.loosely(collection)?;
        self.spend(ways.len())?;
        let lines = self.terms_of(ways, &mut |this, item| this.equal(element, item))?;
        total(self, lines, Total::Search)
    }
}

/// Whether all of them hold. The tree is balanced, since they may be many.
fn all(truths: &[Term]) -> Term {
    match truths {
        [] => true.into(),
        [truth] => truth.clone(),
        _ => all(&truths[..truths.len() / 2]).and(&all(&truths[truths.len() / 2..])),
    }
}
