//! Collections whose length is not known. They lie in the arena.

use super::sym::Sequence;
use super::ways::Way;
use super::{Consumer, Made, Specialiser, Sym, ZERO, in_turn, unsupported};
use crate::eval::Oracle;
use crate::lower::{Collection, Fold, Form, Interval, Line, Op, Routine, Term, Total, Tree};
use crate::value::Value;

impl Sequence {
    /// The element at an index that is known to be inside.
    pub fn at(&self, index: &Term) -> Sym {
        Sym::at(&self.element, &self.start.plus(&index.scaled(self.element.slots() as i64)))
    }

    /// As a routine takes it.
    pub fn words(&self) -> [Term; 2] {
        [self.start.clone(), self.length.scaled(self.element.slots() as i64)]
    }

    pub fn slice(&self, first: &Term, length: Term) -> Sequence {
        Sequence {
            start: self.start.plus(&first.scaled(self.element.slots() as i64)),
            length,
            ..self.clone()
        }
    }
}

impl From<Sequence> for Sym {
    fn from(sequence: Sequence) -> Sym {
        Sym::Sequence(sequence.into())
    }
}

impl<O: Oracle> Specialiser<'_, O> {
    /// What a routine makes that stores the number of its elements before them.
    pub(super) fn counted(
        &mut self,
        routine: Routine,
        arguments: impl IntoIterator<Item = Term>,
        collection: Collection,
        element: Form,
    ) -> Made<Sym> {
        let start = self.run(routine, arguments)?;
        let length = self.keep(Term::Word(start.offset(-1).into()), Interval::new(0, u32::MAX))?;
        Ok(Sequence { collection, element, start, length }.into())
    }

    /// A list, text or set as a sequence.
    pub(super) fn stored(&mut self, collection: &Sym) -> Made<Sequence> {
        match collection.form()?.of_any_length() {
            Form::Sequence(_, element) => self.sequence_of(collection, &element),
            _ => unsupported(),
        }
    }

    /// As `stored`, for a loop, to which the kind of collection does not matter.
    pub(super) fn stored_elements(&mut self, collection: &Sym) -> Made<Sequence> {
        match collection {
            Sym::Boxed(number) => {
                let start = self.run(Routine::Elements, [number.clone()])?;
                let length = Term::Word(start.offset(-1).into());
                Ok(Sequence { collection: Collection::List, element: Form::Boxed, start, length })
            }
            Sym::Known(Value::Set(items)) => self.stored(&Sym::Known(Value::List(items.clone()))),
            _ => self.stored(collection),
        }
    }

    /// Two collections of one kind, as sequences whose elements have one form.
    pub(super) fn stored_alike(&mut self, a: &Sym, b: &Sym) -> Made<[Sequence; 2]> {
        match a.form()?.join(&b.form()?).of_any_length() {
            Form::Sequence(_, element) => {
                Ok([self.sequence_of(a, &element)?, self.sequence_of(b, &element)?])
            }
            _ => unsupported(),
        }
    }

    pub(super) fn sequence_of(&mut self, sym: &Sym, element: &Form) -> Made<Sequence> {
        let collection = sym.collection().map_or_else(unsupported, Ok)?;
        let made = |start, length| Sequence { collection, element: element.clone(), start, length };
        self.stock()?;
        match sym {
            Sym::Sequence(own) if own.element == *element => Ok(Sequence::clone(own)),
            Sym::Known(_) => {
                let slots = self.slots(sym, &Form::Sequence(collection, element.clone().into()))?;
                Ok(made(slots[0].clone(), slots[1].clone()))
            }
            Sym::List(_) | Sym::Text(_) | Sym::Letter(..) => {
                let items = sym.elements()?;
                Ok(made(self.row_of(&items, element)?, Term::Const(items.len() as i64)))
            }
            Sym::Among(items) => {
                let start = self.row_of(items, element)?;
                self.as_a_set(&made(start, Term::Const(items.len() as i64)))
            }
            _ => {
                let unrollable = self.unrollable.len();
                let ways = self.consumed_by(Consumer::Whole, |this| this.ways_through(sym, false));
                self.unrollable.truncate(unrollable);
                self.collected(ways?, collection, element)
            }
        }
    }

    /// Where these values lie one after another.
    pub(super) fn row_of(&mut self, items: &[Sym], element: &Form) -> Made<Term> {
        let mut words = Vec::new();
        items.iter().try_for_each(|item| self.write(item, element, &mut words))?;
        let slots = self.stock()?.slots;
        match words.first() {
            // The cell itself lies at the start of the arena.
            Some(Term::Var(first))
                if first + words.len() <= slots
                    && words.iter().zip(*first..).all(|(word, var)| *word == Term::Var(var)) =>
            {
                Ok(Term::Const(*first as i64))
            }
            _ => self.run(Routine::Store, words),
        }
    }

    /// Sorts the elements, and drops repeats.
    pub(super) fn as_a_set(&mut self, sequence: &Sequence) -> Made<Sequence> {
        let element = Some(sequence.element.clone()).filter(Form::is_flat).map_or_else(unsupported, Ok)?;
        let set =
            self.counted(Routine::ToSet(element.slots()), sequence.words(), Collection::Set, element)?;
        self.stored(&set)
    }

    /// The form that the elements of all these ways have.
    pub(super) fn element_form(&self, ways: &[Way]) -> Made<Form> {
        let forms = ways.iter().flat_map(|way| &way.1).map(|element| match element {
            Sym::Quotient(..) => Ok(Form::Integer),
            _ => element.form(),
        });
        let form = forms.collect::<Made<Vec<_>>>()?.into_iter().reduce(|all, one| all.join(&one));
        Ok(form.map_or(Form::Integer, |form| if form.slots() == 0 { Form::Boxed } else { form }))
    }

    /// Each way with a term made of its element. What that needs is added to its steps.
    pub(super) fn terms_of(
        &mut self,
        ways: Vec<Way>,
        make: &mut dyn FnMut(&mut Self, &Sym) -> Made<Term>,
    ) -> Made<Vec<Line<Term>>> {
        let outer = std::mem::take(&mut self.pending);
        let lines = ways.into_iter().map(|(mut steps, element)| {
            steps.iter().for_each(|step| step.bound(&mut self.ranges));
            let term = element.map(|element| make(self, &element)).transpose()?;
            steps.extend(self.take_checks());
            Ok((steps, term))
        });
        let lines = lines.collect();
        self.pending = outer;
        lines
    }

    pub(super) fn collected(
        &mut self,
        ways: Vec<Way>,
        collection: Collection,
        element: &Form,
    ) -> Made<Sequence> {
        let push = &mut |this: &mut Self, item: &Sym| {
            Ok(Term::Run(Routine::Push, this.slots(item, element)?.into()))
        };
        let count = fold(&self.terms_of(ways, push)?, Total::Sum);
        let length = self.keep(count, Interval::new(0, u32::MAX))?;
        let start = self.run(Routine::Seal, [length.scaled(element.slots() as i64)])?;
        Ok(Sequence { collection, element: element.clone(), start, length })
    }

    /// The first element. It fails if there is none.
    pub(super) fn first(&mut self, ways: Vec<Way>) -> Made<Sym> {
        let form = self.element_form(&ways)?;
        let vars: Vec<usize> = (0..form.slots()).map(|_| self.new_var(Interval::ALL)).collect();
        let lines = self.terms_of(ways, &mut |this, item| {
            let slots = this.slots(item, &form)?.into_iter().zip(&vars);
            let mut lets: Vec<Term> = slots.map(|(slot, var)| Term::Let(*var, slot.into())).collect();
            lets.push(true.into());
            Ok(in_turn(&lets))
        })?;
        let is_found = self.keep(fold(&lines, Total::Search), Interval::new(0, 1))?;
        self.require(is_found);
        Ok(Sym::of_form(&form, &mut vars.into_iter().map(Term::Var)))
    }

    pub(super) fn joined(&mut self, pieces: &[Sequence]) -> Made<Sym> {
        let start = self.run(Routine::Join, pieces.iter().flat_map(Sequence::words))?;
        let length = self.shared(pieces.iter().fold(ZERO, |sum, piece| sum.plus(&piece.length)))?;
        Ok(Sequence { start, length, ..pieces[0].clone() }.into())
    }

    /// Fails unless `index` is inside a collection of this length.
    pub(super) fn require_inside(&mut self, index: &Term, length: &Term) {
        let last = length.offset(-1);
        for room in [index.clone(), last.minus(index)] {
            if room.range(&self.ranges).low < 0 {
                self.require(room.at_least_zero());
            }
        }
    }

    /// Where a slice begins, and its length. An empty one may lie anywhere, unless it seems to count from the end.
    pub(super) fn extent(&mut self, range: &Sym, length: &Term) -> Made<(Term, Term)> {
        let (first, last) = self.ends(range)?;
        let (first, last) = (self.shared(first)?, self.shared(last.unwrap_or(length.offset(-1)))?);
        let count = last.minus(&first).offset(1);
        let is_inside = first.at_least_zero().and(&length.offset(-1).at_least(&last));
        let may_be_empty = last.at_least_zero().or(&count.not()).or(&Term::Const(1).at_least(length));
        self.require(Term::choose(count.offset(-1).at_least_zero(), is_inside, may_be_empty));
        let start = first.apply(Op::Max, &ZERO).apply(Op::Min, length);
        Ok((self.shared(start)?, self.shared(count.apply(Op::Max, &ZERO))?))
    }
}

pub fn fold(lines: &[Line<Term>], total: Total) -> Term {
    Term::Fold(Fold { cases: Tree::of(lines), total }.into())
}
