//! Puts values into given forms, and so joins the branches of an `if`.

use super::{Made, Obstacle, Specialiser, Sym, ZERO, unsupported};
use crate::eval::Oracle;
use crate::lower::{Arena, Cell, Collection, Form, Op, Routine, Term};
use crate::value::Value;

impl<O: Oracle> Specialiser<'_, O> {
    /// The slots of `sym` in `form`. Where only running the code can tell whether it fits, that may fail.
    pub(super) fn slots(&mut self, sym: &Sym, form: &Form) -> Made<Vec<Term>> {
        let mut slots = Vec::with_capacity(form.slots());
        self.write(sym, form, &mut slots).map(|()| slots)
    }

    pub(super) fn write(&mut self, sym: &Sym, form: &Form, slots: &mut Vec<Term>) -> Made<()> {
        match (sym, form) {
            (Sym::Known(value), _) => slots.extend(self.placed(value, form)?.into_iter().map(Term::Const)),
            (Sym::Integer(term), Form::Integer)
            | (Sym::Truth(term), Form::Truth)
            | (Sym::Boxed(term), Form::Boxed) => slots.push(term.clone()),
            (Sym::Boxed(_), _) => {
                let unboxed = self.unboxed(sym, form)?;
                self.write(&unboxed, form, slots)?
            }
            (Sym::Quotient(..), Form::Integer) => slots.push(self.whole(sym)?),
            (_, Form::Boxed) => {
                let own = Some(sym.form()?).filter(|own| *own != Form::Boxed).map_or_else(unsupported, Ok)?;
                let (words, own) = (self.slots(sym, &own)?, self.form_number(own)?);
                slots.push(self.run(Routine::Box(own), words)?)
            }
            (Sym::Letter(term, own), Form::Text(1, alphabet)) if alphabet.starts_with(own) => {
                slots.push(term.clone())
            }
            (Sym::Letter(term, own), Form::Text(1, alphabet)) => {
                let index = |letter| alphabet.binary_search(letter).ok().map(|index| index as i64);
                let table = own.iter().map(index).collect::<Option<_>>().map_or_else(unsupported, Ok)?;
                slots.push(term.unary(Op::Element(table)))
            }
            (Sym::List(items), Form::Tuple(forms)) if items.len() == forms.len() => {
                items.iter().zip(forms.iter()).try_for_each(|(item, form)| self.write(item, form, slots))?
            }
            (Sym::Text(letters), Form::Text(length, alphabet)) if letters.len() == *length => letters
                .iter()
                .try_for_each(|letter| self.write(letter, &Form::Text(1, alphabet.clone()), slots))?,
            (Sym::Grid(height, width, letters), Form::Grid(rows, columns, alphabet))
                if (height, width) == (rows, columns) =>
            {
                letters
                    .iter()
                    .try_for_each(|letter| self.write(letter, &Form::Text(1, alphabet.clone()), slots))?
            }
            (Sym::Subgraph(own, words), Form::Subgraph(whole)) if own == whole => {
                slots.extend_from_slice(words)
            }
            (_, Form::Bits(universe)) if sym.is_set() => slots.extend(self.row(sym, universe, false)?),
            (_, Form::Sequence(collection, element)) if sym.collection() == Some(*collection) => {
                let sequence = self.sequence_of(sym, element)?;
                slots.extend([sequence.start, sequence.length])
            }
            _ => return unsupported(),
        }
        Ok(())
    }

    /// The slots of a known value. What it needs in the arena is kept there as a constant.
    fn placed(&mut self, value: &Value, form: &Form) -> Made<Cell> {
        let (mut words, key) = (Cell::new(), (value.clone(), form.clone()));
        if !form.any(&|form| matches!(form, Form::Sequence(..) | Form::Boxed)) {
            return form
                .write(value, &mut Arena::default(), &mut words)
                .map_or_else(unsupported, |()| Ok(words));
        }
        let stock = self.stock()?;
        if let Some(words) = stock.placed.get(&key) {
            return Ok(words.clone());
        }
        form.write(value, &mut stock.pool.constants, &mut words).map_or_else(unsupported, Ok)?;
        stock.placed.insert(key, words.clone());
        Ok(words)
    }

    pub(super) fn form_number(&mut self, form: Form) -> Made<usize> {
        let forms = &mut self.stock()?.pool.forms;
        Ok(forms.iter().position(|known| *known == form).unwrap_or_else(|| {
            forms.push(form);
            forms.len() - 1
        }))
    }

    /// A boxed value in `form`, which fails if it does not fit. Any other value is left as it is.
    pub(super) fn unboxed(&mut self, sym: &Sym, form: &Form) -> Made<Sym> {
        let Sym::Boxed(number) = sym else { return Ok(sym.clone()) };
        let routine = Routine::Unbox(self.form_number(form.clone())?);
        Ok(Sym::at(form, &self.run(routine, [number.clone()])?))
    }

    pub(super) fn as_truth(&mut self, sym: &Sym) -> Made<Term> {
        match self.unboxed(sym, &Form::Truth)? {
            Sym::Known(Value::Bool(truth)) => Ok(truth.into()),
            Sym::Truth(term) => Ok(term),
            _ => unsupported(),
        }
    }

    /// As `whole`, where nothing but an integer could be right.
    pub(super) fn as_index(&mut self, sym: &Sym) -> Made<Term> {
        let sym = self.unboxed(sym, &Form::Integer)?;
        self.whole(&sym)
    }

    /// `if condition then … else …`.
    pub(super) fn either(
        &mut self,
        condition: Term,
        then: impl FnOnce(&mut Self) -> Made<Sym>,
        otherwise: impl FnOnce(&mut Self) -> Made<Sym>,
    ) -> Made<Sym> {
        match condition {
            Term::Const(0) => return otherwise(self),
            Term::Const(_) => return then(self),
            _ => {}
        }
        let ((then, then_checks), (otherwise, other_checks)) =
            (self.conditionally(then)?, self.conditionally(otherwise)?);
        let is_arithmetic = then_checks.is_arithmetic() && other_checks.is_arithmetic();
        let condition = if is_arithmetic { condition } else { self.shared(condition)? };
        self.check(&Term::choose(condition.clone(), then_checks, other_checks));
        match (then, otherwise) {
            (Some(then), Some(otherwise)) => self.merge(condition, &then, &otherwise),
            (one, other) => one.or(other).ok_or(Obstacle::Error),
        }
    }

    pub(super) fn merge(&mut self, condition: Term, a: &Sym, b: &Sym) -> Made<Sym> {
        let form = match (a, b) {
            (Sym::Known(one), Sym::Known(other)) if one == other => return Ok(a.clone()),
            (Sym::Known(Value::Bool(true)), Sym::Known(Value::Bool(false))) => {
                return Ok(Sym::truth(condition));
            }
            // A quotient is made whole only in the branch that is taken.
            (Sym::Quotient(..), _) | (_, Sym::Quotient(..)) => Form::Integer,
            (Sym::Bits(universe, _), other) | (other, Sym::Bits(universe, _))
                if self.is_within(other, universe) =>
            {
                Form::Bits(universe.clone())
            }
            _ => a.form()?.join(&b.form()?),
        };
        // The set would have to be sorted by the evaluator.
        if form.as_collection().is_some_and(|(collection, _)| collection == Collection::Set) {
            self.stock()?;
        }
        let ((a, a_checks), (b, b_checks)) = (
            self.conditionally(|this| this.slots(a, &form))?,
            self.conditionally(|this| this.slots(b, &form))?,
        );
        let (Some(a), Some(b)) = (a, b) else { return unsupported() };
        let condition = if a.len() > 1 || a_checks != ZERO || b_checks != ZERO {
            self.shared(condition)?
        } else {
            condition
        };
        self.check(&Term::choose(condition.clone(), a_checks, b_checks));
        Ok(Sym::of_form(&form, &mut a.into_iter().zip(b).map(|(a, b)| Term::choose(condition.clone(), a, b))))
    }
}
