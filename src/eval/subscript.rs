//! Reads and replaces the elements of lists, texts and grids.

use super::expression::Arguments;
use super::{Frame, Machine, Oracle};
use crate::compile::ir::{Arithmetic, Expr};
use crate::fault::{Fallible, Fault, counted};
use crate::value::{Items, Kind, Value, complaint};
use dashu_int::IBig;
use std::ops::Range;
use std::sync::Arc;

impl<O: Oracle> Machine<O> {
    #[inline(never)]
    pub(super) fn subscript(&mut self, base: &Expr, indices: &[Expr], frame: Frame) -> Fallible<Value> {
        let base = self.eval(base, frame)?;
        let indices = self.arguments(indices, frame)?;
        self.element(&base, &indices)
    }

    pub fn element(&self, base: &Value, indices: &[Value]) -> Fallible<Value> {
        match (base, indices) {
            (Value::Grid(grid), _) => {
                cell_of(indices).map(|(row, column)| Value::Char(grid.get(row, column)))
            }
            (Value::List(items), [Value::Range(range)]) => {
                Ok(Value::list(items[slice(range, items.len())?].iter().cloned()))
            }
            (Value::List(items), [index]) => Ok(items[place(index, items.len())?].clone()),
            (Value::Range(range), [index]) if index.kind() == Kind::Number => {
                let place = index.as_integer()?;
                match range.len() {
                    _ if place < IBig::ZERO => Err(complaint::negative_index()),
                    Some(length) if place >= length => Err(no_index(index, length)),
                    _ => Ok((&range.first + place).into()),
                }
            }
            (Value::Range(_), [_]) => self.element(&self.written_out(base.clone())?, indices),
            _ => match (base.characters(), indices) {
                (Some(text), [Value::Range(range)]) => {
                    Ok(Value::text(text[slice(range, text.len())?].iter().copied()))
                }
                (Some(text), [index]) => Ok(Value::Char(text[place(index, text.len())?])),
                _ => Err(complaint::not_indexed_so(base.kind())),
            },
        }
    }

    /// Performs `target[…][…] operator= value`.
    pub fn assign(
        &mut self,
        target: &mut Value,
        path: &[Arguments],
        operator: Option<Arithmetic>,
        value: Value,
    ) -> Fallible<()> {
        let Some((indices, deeper)) = path.split_first() else {
            *target = match operator {
                Some(operator) => self.operate(target, operator, &value)?,
                None => self.written_out(value)?,
            };
            return Ok(());
        };
        let mut element = self.element(target, indices)?;
        self.assign(&mut element, deeper, operator, value)?;
        match (&mut *target, &indices[..]) {
            (Value::Grid(grid), _) => {
                let (row, column) = cell_of(indices)?;
                if !Arc::make_mut(grid).set(row, column, element.as_symbol()?) {
                    return Err(off_the_board(row, column));
                }
            }
            (Value::List(items), [index]) => {
                let mut values = Arguments::from(&items[..]);
                match (index, element) {
                    (Value::Range(range), Value::List(middle)) => {
                        let Range { start, end } = slice(range, items.len())?;
                        values = items[..start]
                            .iter()
                            .chain(middle.iter())
                            .chain(&items[end..])
                            .cloned()
                            .collect();
                    }
                    (Value::Range(_), other) => return Err(other.is_not("a list to put in the slice")),
                    (_, element) => values[place(index, items.len())?] = element,
                }
                *target = Value::List(Items::new(values));
            }
            (text, indices) => {
                let mut characters = text.characters().unwrap_or_default().to_vec();
                match &indices[0] {
                    Value::Range(range) => {
                        drop(characters.splice(slice(range, characters.len())?, element.as_string()?.chars()))
                    }
                    index => {
                        let Value::Char(character) = element else {
                            return Err(element.is_not("one character"));
                        };
                        let place = place(index, characters.len())?;
                        characters[place] = character;
                    }
                }
                *target = Value::text(characters);
            }
        }
        Ok(())
    }
}

pub fn cell_of(indices: &[Value]) -> Fallible<(i64, i64)> {
    match indices {
        [row, column] => Ok((row.as_index()?, column.as_index()?)),
        [Value::List(pair)] if pair.len() == 2 => cell_of(pair),
        _ => Err(complaint::not_indexed_so(Kind::Grid)),
    }
}

pub fn off_the_board(row: i64, column: i64) -> Fault {
    Fault::new(format!("the cell ({row}, {column}) is off the board, so nothing can be put there"))
        .help("test it first: a cell off the board reads as \"#\"")
}

/// The elements of a list or a text that a subscript names.
pub fn places(indices: &[Value], length: usize) -> Fallible<Range<usize>> {
    match indices {
        [Value::Range(range)] => slice(range, length),
        [index] => place(index, length).map(|place| place..place + 1),
        _ => Err(complaint::not_indexed_so(Kind::List)),
    }
}

#[inline]
fn place(index: &Value, length: usize) -> Fallible<usize> {
    match u64::try_from(index.as_index()?) {
        Ok(place) if place < length as u64 => Ok(place as usize),
        Ok(_) => Err(no_index(index, length.into())),
        Err(_) => Err(complaint::negative_index()),
    }
}

#[cold]
fn no_index(index: &Value, length: IBig) -> Fault {
    let elements = u64::try_from(&length).map_or(format!("{length} elements"), |few| counted(few, "element"));
    Fault::new(format!("there is no index {} among {elements}", index.brief())).help("indices start at 0")
}

/// An empty range gives an empty slice wherever it lies. Any other must lie inside.
fn slice(range: &crate::value::Range, length: usize) -> Fallible<Range<usize>> {
    let first = Value::from(range.first.clone());
    let last = range.last.clone().map_or(Value::Int(length as i64 - 1), Value::from);
    if last < first {
        let start = first.as_index()?.clamp(0, length as i64) as usize;
        return if last < Value::Int(-i64::from(start == 0)) && first >= Value::Int(0) && length > 1 {
            Err(complaint::negative_index())
        } else {
            Ok(start..start)
        };
    }
    Ok(place(&first, length)?..place(&last, length)? + 1)
}
