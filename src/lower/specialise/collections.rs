//! Operators, built-in functions and subscripts on lists, texts and boards.

use super::sets::SetOp;
use super::sym::Sequence;
use super::{Made, Obstacle, Specialiser, Sym, ZERO, unsupported};
use crate::compile::builtin::Builtin;
use crate::compile::ir::Arithmetic::{self, Add, Join, Subtract};
use crate::eval::Oracle;
use crate::lower::{Collection, Form, Op, Routine, Term};
use crate::value::{Ending, Value};
use std::sync::Arc;

/// Without an arena, an element at an unknown index is chosen among at most so many.
const MOST_TO_CHOOSE_FROM: usize = 32;

impl<O: Oracle> Specialiser<'_, O> {
    pub(super) fn operate(&mut self, a: &Sym, operator: Arithmetic, b: &Sym) -> Made<Sym> {
        let known = a.elements().ok().zip(b.elements().ok());
        Ok(match (a, operator, b) {
            (Sym::Known(a), _, Sym::Known(b)) => Sym::Known(self.machine.operate(a, operator, b)?),
            (Sym::Sum(..), Add, _) | (_, Add, Sym::Sum(..)) => super::positions::add(a, b)?,
            (_, Subtract, _) if a.is_graph() && b.is_set() => self.without_vertices(a, b)?,
            (_, Add, _) if a.is_set() && b.is_set() => self.combine(a, SetOp::Union, b)?,
            (_, Subtract, _) if a.is_set() && b.is_set() => self.combine(a, SetOp::Difference, b)?,
            (_, Join, _) if a.is_list() && b.is_list() || a.is_text() && b.is_text() => match known {
                Some((first, second)) => like(a, [first, second].concat()),
                None => self.stored_alike(a, b).and_then(|both| self.joined(&both))?,
            },
            (_, Add | Subtract, _) if a.is_list() && b.is_list() => {
                let (a, b) = known.map_or_else(unsupported, Ok)?;
                if a.len() != b.len() {
                    return Err(Obstacle::Error);
                }
                Sym::list(a.iter().zip(&b).map(|(a, b)| self.operate(a, operator, b)).collect::<Made<_>>()?)
            }
            _ => self.calculate(a, operator, b)?,
        })
    }

    /// A built-in function, of arguments that are not all known.
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Sym]) -> Made<Sym> {
        use Builtin::*;
        let known = |number: usize| Sym::Known(number.into());
        Ok(match (builtin, arguments) {
            (Indices, [collection]) => match self.length(collection)? {
                Term::Const(length) => Sym::Known(Value::indices(length.into())),
                length => Sym::Range(ZERO, Some(length.offset(-1))),
            },
            (Reverse, [list]) if let Ok(items) = list.elements() => {
                like(list, items.into_iter().rev().collect())
            }
            (Sort, [Sym::List(items)]) if items.len() <= 8 => self.sorted(items)?,
            (Reverse | Sort, [collection]) => {
                let own = self.stored(collection)?;
                let (routine, kind) = match (builtin, own.collection) {
                    (Reverse, Collection::Text) => (Routine::Reverse(1), Collection::Text),
                    (Reverse, _) => (Routine::Reverse(own.element.slots()), Collection::List),
                    _ if own.element.is_flat() => (Routine::Sort(own.element.slots()), Collection::List),
                    _ => return unsupported(),
                };
                self.counted(routine, own.words(), kind, own.element)?
            }
            (Intersect, [a, b]) if a.is_set() && b.is_set() => self.combine(a, SetOp::Intersection, b)?,
            (Vertices | Edges | Neighbours | DeleteEdges | Components | Reachable, _) => {
                self.function_of_a_graph(builtin, arguments)?
            }
            (Rows, [Sym::Grid(rows, ..)]) => known(*rows),
            (Columns, [Sym::Grid(_, columns, _)]) => known(*columns),
            (Cells, [Sym::Grid(rows, columns, _)]) => Sym::Known(Value::list(
                (0..rows * columns).map(|cell| Value::pair((cell / columns) as i64, (cell % columns) as i64)),
            )),
            (Transpose, [Sym::Grid(rows, columns, letters)]) => {
                let turned =
                    (0..letters.len()).map(|cell| letters[cell % rows * columns + cell / rows].clone());
                Sym::Grid(*columns, *rows, turned.collect())
            }
            (Put, [grid, cells, symbols]) if symbols.is_text() && grid.as_grid().is_some() => {
                let (cells, symbols) = (cells.elements()?, symbols.elements()?);
                if symbols.len() != 1 && symbols.len() != cells.len() {
                    return Err(Obstacle::Error);
                }
                let mut changes = cells.into_iter().zip(symbols.into_iter().cycle());
                changes.try_fold(grid.clone(), |grid, (cell, symbol)| {
                    self.assign(&grid, &[vec![cell]], None, symbol)
                })?
            }
            (Normal, [Sym::Sum(parts, _)]) if self.questions.is_some() => {
                Sym::Sum(parts.clone(), Ending::Normal)
            }
            _ => self.function_of_numbers(builtin, arguments)?,
        })
    }

    fn sorted(&mut self, items: &[Sym]) -> Made<Sym> {
        let mut terms = items.iter().map(|item| self.whole(item)).collect::<Made<Vec<_>>>()?;
        for high in (1..terms.len()).flat_map(|end| (1..=end).rev()) {
            let (a, b) = (self.shared(terms[high - 1].clone())?, self.shared(terms[high].clone())?);
            (terms[high - 1], terms[high]) = (a.apply(Op::Min, &b), a.apply(Op::Max, &b));
        }
        if terms.iter().any(|term| term.is_larger_than(super::LARGEST_TERM)) {
            return unsupported();
        }
        Ok(Sym::list(terms.into_iter().map(Sym::integer).collect()))
    }

    pub(super) fn length(&mut self, collection: &Sym) -> Made<Term> {
        match collection {
            Sym::Bits(_, words) => {
                Ok(words.iter().fold(ZERO, |sum, word| sum.plus(&word.unary(Op::Popcount))))
            }
            Sym::Range(first, Some(last)) => Ok(last.minus(first).offset(1).apply(Op::Max, &ZERO)),
            _ if let Ok(items) = collection.elements() => Ok(Term::Const(items.len() as i64)),
            _ => Ok(self.stored_elements(collection)?.length),
        }
    }

    pub(super) fn element(&mut self, base: &Sym, indices: &[Sym]) -> Made<Sym> {
        let known: Option<Vec<Value>> = indices.iter().map(|index| index.known().cloned()).collect();
        match (base, known, indices) {
            (Sym::Known(base), Some(indices), _) => Ok(Sym::Known(self.machine.element(base, &indices)?)),
            _ if let Some((rows, columns, letters)) = base.as_grid() => {
                self.letter_at(rows, columns, &letters, indices)
            }
            (Sym::List(items) | Sym::Text(items), Some(indices), _) => {
                let chosen =
                    self.machine.element(&Value::list((0..items.len()).map(Value::from)), &indices)?;
                let item = |place: &Value| Ok(items[place.as_index()? as usize].clone());
                let Value::List(places) = &chosen else { return item(&chosen) };
                Ok(like(base, places.iter().map(item).collect::<Made<_>>()?))
            }
            _ if !base.is_list() && !base.is_text() => unsupported(),
            (_, _, [range @ (Sym::Range(..) | Sym::Known(Value::Range(_)))]) => {
                self.unroll_if_slots(base, range.terms())?;
                let whole = self.stored(base)?;
                let (first, length) = self.extent(range, &whole.length)?;
                Ok(whole.slice(&first, length).into())
            }
            (_, _, [index]) => {
                let index = self.whole(index)?;
                self.select(base, &index)
            }
            _ => unsupported(),
        }
    }

    /// Reaching into slots by an unknown index costs several times as much as a move of the unrolled loop.
    fn unroll_if_slots<'t>(&self, base: &Sym, index: impl IntoIterator<Item = &'t Term>) -> Made<()> {
        if matches!(base, Sym::List(_) | Sym::Text(_) | Sym::Grid(..)) {
            self.unroll_for(index)
        } else {
            Ok(())
        }
    }

    /// An element of a list or text, at an index that is not known.
    fn select(&mut self, list: &Sym, index: &Term) -> Made<Sym> {
        self.unroll_if_slots(list, [index])?;
        let word = |item: &Value| if let Value::Int(word) = item { Some(*word) } else { None };
        if let Sym::Known(Value::List(items)) = list
            && let Some(table) = items.iter().map(word).collect()
        {
            return Ok(Sym::integer(self.apply(index, Op::Element(table), &ZERO)));
        }
        let most = if self.stock.is_some() { 3 } else { MOST_TO_CHOOSE_FROM };
        let items = list.elements().ok().filter(|items| items.len() <= most).unwrap_or_default();
        let Some((last, earlier)) = items.split_last() else {
            let (sequence, index) = (self.stored(list)?, self.shared(index.clone())?);
            self.require_inside(&index, &sequence.length);
            return Ok(sequence.at(&index));
        };
        self.apply(index, Op::Element(vec![0; items.len()].into()), &ZERO);
        earlier.iter().enumerate().try_rfold(last.clone(), |rest, (place, item)| {
            self.merge(index.equals(&Term::Const(place as i64)), item, &rest)
        })
    }

    /// Whether a cell is on the board, and then its index.
    fn place(&mut self, rows: usize, columns: usize, indices: &[Sym]) -> Made<(Term, Term)> {
        match indices {
            [pair] if pair.is_list() => self.place(rows, columns, &pair.elements().and_then(two)?),
            [row, column] => {
                let (row, column) = (self.as_index(row)?, self.as_index(column)?);
                self.unroll_for([&row, &column])?;
                let (row, column) = (self.shared(row)?, self.shared(column)?);
                let below = |index: &Term, bound: usize| {
                    index.at_least_zero().and(&Term::Const(bound as i64 - 1).at_least(index))
                };
                Ok((
                    below(&row, rows).and(&below(&column, columns)),
                    row.scaled(columns as i64).plus(&column),
                ))
            }
            _ => unsupported(),
        }
    }

    fn letter_at(&mut self, rows: usize, columns: usize, letters: &[Sym], indices: &[Sym]) -> Made<Sym> {
        let wall = Sym::Known(Value::Char('#'));
        match self.place(rows, columns, indices)? {
            (Term::Const(0), _) => Ok(wall),
            (Term::Const(_), Term::Const(place)) => Ok(letters[place as usize].clone()),
            (is_on_board, place) => {
                let sequence = self.stored(&Sym::text(letters.to_vec()))?;
                let Form::Text(_, own) = &sequence.element else { return unsupported() };
                let letter = self.slots(&sequence.at(&place), &sequence.element)?.remove(0);
                let wall = own.iter().position(|letter| *letter == '#');
                let alphabet: Arc<[char]> =
                    own.iter().copied().chain(wall.is_none().then_some('#')).collect();
                let outside = Term::Const(wall.unwrap_or(own.len()) as i64);
                Ok(Sym::letter(self.shared(Term::choose(is_on_board, letter, outside))?, &alphabet))
            }
        }
    }

    /// `target` after `target[…][…] operator= value`.
    pub(super) fn assign(
        &mut self,
        target: &Sym,
        path: &[Vec<Sym>],
        operator: Option<Arithmetic>,
        value: Sym,
    ) -> Made<Sym> {
        let Some((indices, deeper)) = path.split_first() else {
            return operator.map_or(Ok(value.clone()), |operator| self.operate(target, operator, &value));
        };
        let old = self.element(target, indices)?;
        let new = self.assign(&old, deeper, operator, value)?;
        let symbols = match &new {
            Sym::Letter(_, alphabet) => &alphabet[..],
            Sym::Known(Value::Char(letter)) => std::slice::from_ref(letter),
            _ => &[],
        };
        if let Some((rows, columns, letters)) = target.as_grid() {
            if symbols.is_empty() || symbols.iter().any(|symbol| Value::Char(*symbol).as_symbol().is_err()) {
                return unsupported();
            }
            let (is_on_board, place) = self.place(rows, columns, indices)?;
            if is_on_board == ZERO {
                return Err(Obstacle::Error);
            }
            self.require(is_on_board);
            return Ok(Sym::Grid(rows, columns, self.replaced(&letters, &place, &new)?.into()));
        }
        match (&indices[0], target.elements()) {
            (Sym::Range(..) | Sym::Known(Value::Range(_)), _) if new.collection() != target.collection() => {
                unsupported()
            }
            (range @ (Sym::Range(..) | Sym::Known(Value::Range(_))), _) => {
                let length = self.length(target)?;
                let (first, count) = self.extent(range, &length)?;
                self.spliced(target, &first, &count, &new)
            }
            _ if target.is_text() && symbols.is_empty() => unsupported(),
            (index, Ok(items)) => {
                let index = self.whole(index)?;
                Ok(like(target, self.replaced(&items, &index, &new)?))
            }
            (index, Err(_)) => {
                let index = self.whole(index)?;
                self.spliced(target, &index, &Term::Const(1), &like(target, vec![new]))
            }
        }
    }

    fn replaced(&mut self, items: &[Sym], index: &Term, new: &Sym) -> Made<Vec<Sym>> {
        let index = self.shared(index.clone())?;
        let item = |(place, old): (i64, &Sym)| {
            self.either(index.equals(&Term::Const(place)), |_| Ok(new.clone()), |_| Ok(old.clone()))
        };
        (0..).zip(items).map(item).collect()
    }

    /// `target` with `middle` in place of `count` elements from `first` on.
    fn spliced(&mut self, target: &Sym, first: &Term, count: &Term, middle: &Sym) -> Made<Sym> {
        if let (Term::Const(first), Term::Const(count), Ok(mut items), Ok(middle)) =
            (first, count, target.elements(), middle.elements())
        {
            items.splice(*first as usize..(first + count) as usize, middle);
            return Ok(like(target, items));
        }
        let ([whole, middle], end): ([Sequence; 2], _) =
            (self.stored_alike(target, middle)?, first.plus(count));
        self.joined(&[whole.slice(&ZERO, first.clone()), middle, whole.slice(&end, whole.length.minus(&end))])
    }
}

/// A text if `model` is one, and otherwise a list.
fn like(model: &Sym, items: Vec<Sym>) -> Sym {
    if model.is_text() { Sym::text(items) } else { Sym::list(items) }
}

fn two(items: Vec<Sym>) -> Made<Vec<Sym>> {
    if items.len() == 2 { Ok(items) } else { unsupported() }
}
