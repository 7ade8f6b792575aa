//! A table's columns as bytes that NumPy can take over, and its shape as an array.

use crate::crossing::to_python;
use lasker::{Column, Columns, Value};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// NumPy's name for the type of the cells, and their bytes. The type `object` comes with a list instead.
pub fn column<'py>(
    columns: &Columns,
    index: usize,
    translator: &Bound<'py, PyAny>,
) -> PyResult<(&'static str, Bound<'py, PyAny>)> {
    let bytes = |bytes| PyByteArray::new(translator.py(), bytes).into_any();
    Ok(match columns.get(index).ok_or_else(|| PyIndexError::new_err("there is no such column"))? {
        Column::Integers(cells) => ("int64", bytes(bytemuck::cast_slice(cells))),
        Column::Truths(cells) => ("bool", bytes(bytemuck::cast_slice(cells))),
        Column::Letters(cells) => ("U1", bytes(bytemuck::cast_slice(cells))),
        Column::Values(cells) => ("object", to_python(&Value::List(cells), translator)?),
    })
}

/// How many values each variable takes, if the cases are all their combinations.
pub fn shape(columns: &Columns) -> Option<Vec<usize>> {
    match (columns.variables(), columns.rows()) {
        (1, rows) => return Some(vec![rows]),
        (variables, 0) => return Some(vec![0; variables]),
        _ => {}
    }
    let mut round = columns.rows();
    let axis = |index| {
        let run = match columns.get(index)? {
            Column::Integers(cells) => run(cells, round),
            Column::Truths(cells) => run(cells, round),
            Column::Letters(cells) => run(cells, round),
            Column::Values(cells) => run(&cells, round),
        }?;
        Some(std::mem::replace(&mut round, run) / run)
    };
    (0..columns.variables()).map(axis).collect::<Option<_>>().filter(|_| round == 1)
}

/// For how many rows a variable keeps each value, if it does so evenly and starts again after each `round`.
fn run<T: PartialEq>(cells: &[T], round: usize) -> Option<usize> {
    let first = &cells[..round];
    let run = first.iter().take_while(|cell| **cell == first[0]).count();
    let is_even = first.chunks(run).all(|own| own.len() == run && own.iter().all(|cell| *cell == own[0]));
    (is_even && cells.chunks(round).all(|own| own == first)).then_some(run)
}
