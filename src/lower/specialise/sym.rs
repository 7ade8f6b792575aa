//! Values that are partly known.

use super::{Made, unsupported};
use crate::lower::{Collection, Form, Term, Universe, Whole};
use crate::value::{Ending, Kind, Ruleset, Value};
use std::rc::Rc;
use std::sync::Arc;

/// A longer collection is not unrolled.
pub const MOST_UNROLLED: usize = 1024;

/// A ruleset and its fields.
pub type SymPart = (Ruleset, Vec<Sym>);

#[derive(Debug, Clone)]
pub enum Sym {
    Known(Value),
    Integer(Term),
    Truth(Term),
    /// A numerator and a denominator, which is positive.
    Quotient(Term, Term),
    /// A multiple of `(p + q * sqrt(d)) / r`.
    Irrational([i64; 4], Term),
    /// The square root of a natural number.
    Root(Term),
    /// An index into an alphabet.
    Letter(Term, Arc<[char]>),
    /// An index among some texts.
    Word(Term, &'static [&'static str]),
    List(Rc<[Sym]>),
    /// Its elements are letters.
    Text(Rc<[Sym]>),
    Grid(usize, usize, Rc<[Sym]>),
    /// The elements of a set, in any order and with repeats.
    Among(Rc<[Sym]>),
    Bits(Universe, Rc<[Term]>),
    Subgraph(Arc<Whole>, Rc<[Term]>),
    Range(Term, Option<Term>),
    Sequence(Rc<Sequence>),
    /// The number of any value in the arena.
    Boxed(Term),
    /// A heap may still turn out negative.
    Sum(Vec<SymPart>, Ending),
}

/// A collection in the arena.
#[derive(Debug, Clone)]
pub struct Sequence {
    pub collection: Collection,
    pub element: Form,
    pub start: Term,
    pub length: Term,
}

impl Sym {
    pub fn integer(term: Term) -> Sym {
        term.constant().map_or(Sym::Integer(term), |constant| Sym::Known(Value::Int(constant)))
    }

    pub fn truth(term: Term) -> Sym {
        term.constant().map_or(Sym::Truth(term), |constant| Sym::Known(Value::Bool(constant != 0)))
    }

    pub fn letter(term: Term, alphabet: &Arc<[char]>) -> Sym {
        match term.constant().and_then(|index| alphabet.get(index as usize)) {
            Some(letter) => Sym::Known(Value::Char(*letter)),
            None => Sym::Letter(term, alphabet.clone()),
        }
    }

    pub fn list(items: Vec<Sym>) -> Sym {
        all_known(&items).map_or_else(|| Sym::List(items.into()), |values| Sym::Known(Value::list(values)))
    }

    pub fn set(items: Vec<Sym>) -> Sym {
        all_known(&items).map_or_else(|| Sym::Among(items.into()), |values| Sym::Known(Value::set(values)))
    }

    pub fn text(letters: Vec<Sym>) -> Sym {
        match (all_known(&letters), &letters[..]) {
            (Some(known), _) => {
                Sym::Known(Value::text(known.iter().flat_map(Value::characters).flatten().copied()))
            }
            (_, [letter]) => letter.clone(),
            _ => Sym::Text(letters.into()),
        }
    }

    pub fn known(&self) -> Option<&Value> {
        if let Sym::Known(value) = self { Some(value) } else { None }
    }

    /// The elements of a list or text whose length is known, or of a known set.
    pub fn elements(&self) -> Made<Vec<Sym>> {
        match self {
            Sym::List(items) | Sym::Text(items) => Ok(items.to_vec()),
            Sym::Known(Value::List(items) | Value::Set(items)) if items.len() <= MOST_UNROLLED => {
                Ok(items.iter().cloned().map(Sym::Known).collect())
            }
            Sym::Known(Value::Range(range))
                if let (Ok(first), Some(Ok(length @ ..=MOST_UNROLLED))) =
                    (i32::try_from(&range.first), range.len().map(usize::try_from)) =>
            {
                Ok((i64::from(first)..).take(length).map(|integer| Sym::Known(Value::Int(integer))).collect())
            }
            Sym::Known(text)
                if let Some(letters) = text.characters()
                    && letters.len() <= MOST_UNROLLED =>
            {
                Ok(letters.iter().map(|letter| Sym::Known(Value::Char(*letter))).collect())
            }
            Sym::Letter(..) => Ok(vec![self.clone()]),
            _ => unsupported(),
        }
    }

    pub fn collection(&self) -> Option<Collection> {
        match self {
            Sym::List(_) | Sym::Range(..) => Some(Collection::List),
            Sym::Text(_) | Sym::Letter(..) => Some(Collection::Text),
            Sym::Among(_) | Sym::Bits(..) => Some(Collection::Set),
            Sym::Sequence(sequence) => Some(sequence.collection),
            Sym::Known(value) => match value.kind() {
                Kind::List => Some(Collection::List),
                Kind::Text => Some(Collection::Text),
                Kind::Set => Some(Collection::Set),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn is_list(&self) -> bool {
        self.collection() == Some(Collection::List)
    }

    pub fn is_text(&self) -> bool {
        self.collection() == Some(Collection::Text)
    }

    pub fn is_set(&self) -> bool {
        self.collection() == Some(Collection::Set)
    }

    /// A board's rows, columns and letters.
    pub fn as_grid(&self) -> Option<(usize, usize, Rc<[Sym]>)> {
        match self {
            Sym::Grid(rows, columns, letters) => Some((*rows, *columns, letters.clone())),
            Sym::Known(Value::Grid(grid)) if grid.rows() * grid.columns() <= MOST_UNROLLED => {
                let letters = grid.symbols().map(|symbol| Sym::Known(Value::Char(symbol)));
                Some((grid.rows(), grid.columns(), letters.collect()))
            }
            _ => None,
        }
    }

    /// The value whose slots are the next of `slots`.
    pub fn of_form(form: &Form, slots: &mut dyn Iterator<Item = Term>) -> Sym {
        let mut next = || slots.next().expect("there is a term for each slot");
        let mut letters =
            |alphabet| (0..form.slots()).map(|_| Sym::letter(next(), alphabet)).collect::<Vec<_>>();
        match form {
            Form::Text(_, alphabet) => Sym::text(letters(alphabet)),
            Form::Grid(rows, columns, alphabet) => Sym::Grid(*rows, *columns, letters(alphabet).into()),
            Form::Integer => Sym::integer(next()),
            Form::Truth => Sym::truth(next()),
            Form::Boxed => Sym::Boxed(next()),
            Form::Sequence(collection, element) => {
                let (collection, element) = (*collection, Form::clone(element));
                Sym::Sequence(Sequence { collection, element, start: next(), length: next() }.into())
            }
            Form::Tuple(forms) => Sym::list(forms.iter().map(|form| Sym::of_form(form, slots)).collect()),
            Form::Bits(universe) => Sym::Bits(universe.clone(), slots.take(form.slots()).collect()),
            Form::Subgraph(whole) => Sym::Subgraph(whole.clone(), slots.take(form.slots()).collect()),
            Form::Fixed(value) => Sym::Known(value.clone()),
        }
    }

    /// The value whose slots lie in the arena from `start` on.
    pub fn at(form: &Form, start: &Term) -> Sym {
        Sym::of_form(form, &mut (0..).map(|slot| Term::Word(start.offset(slot).into())))
    }

    /// The narrowest form that holds it. Fractions, roots and positions have none.
    pub fn form(&self) -> Made<Form> {
        let of_all = |items: &[Sym]| -> Made<Form> {
            let forms = items.iter().map(Sym::form).collect::<Made<Vec<_>>>()?;
            Ok(forms.into_iter().reduce(|all, one| all.join(&one)).unwrap_or(Form::Integer))
        };
        Ok(match self {
            Sym::Known(value) => Form::of(value),
            Sym::Integer(_) => Form::Integer,
            Sym::Truth(_) => Form::Truth,
            Sym::Letter(_, letters) => Form::Text(1, crate::lower::form::alphabet(letters.iter().copied())),
            Sym::List(items) => Form::tuple(items.iter().map(Sym::form).collect::<Made<_>>()?),
            Sym::Text(letters) if let Form::Text(_, alphabet) = of_all(letters)? => {
                Form::Text(letters.len(), alphabet)
            }
            Sym::Grid(rows, columns, letters) if let Form::Text(_, alphabet) = of_all(letters)? => {
                Form::Grid(*rows, *columns, alphabet)
            }
            Sym::Among(items) => Form::sequence(Collection::Set, of_all(items)?),
            Sym::Bits(universe, _) => Form::Bits(universe.clone()),
            Sym::Subgraph(whole, _) => Form::Subgraph(whole.clone()),
            Sym::Range(_, Some(_)) => Form::sequence(Collection::List, Form::Integer),
            Sym::Sequence(sequence) => Form::Sequence(sequence.collection, sequence.element.clone().into()),
            Sym::Boxed(_) => Form::Boxed,
            _ => return unsupported(),
        })
    }

    /// The terms that it holds itself, and not through its elements.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Sym::Integer(term)
            | Sym::Truth(term)
            | Sym::Irrational(_, term)
            | Sym::Root(term)
            | Sym::Word(term, _)
            | Sym::Letter(term, _)
            | Sym::Boxed(term) => vec![term],
            Sym::Bits(_, words) | Sym::Subgraph(_, words) => words.iter().collect(),
            Sym::Quotient(a, b) => vec![a, b],
            Sym::Range(first, last) => [first].into_iter().chain(last).collect(),
            Sym::Sequence(sequence) => vec![&sequence.start, &sequence.length],
            _ => Vec::new(),
        }
    }

    pub fn all_terms(&self) -> Vec<&Term> {
        match self {
            Sym::List(items) | Sym::Text(items) | Sym::Grid(_, _, items) | Sym::Among(items) => {
                items.iter().flat_map(Sym::all_terms).collect()
            }
            _ => self.terms(),
        }
    }
}

fn all_known(items: &[Sym]) -> Option<Vec<Value>> {
    items.iter().map(|item| item.known().filter(|value| !matches!(value, Value::Range(_))).cloned()).collect()
}
