//! The cells of a table, kept as compactly as each column allows.

use super::{Reading, Value};
use crate::compile::ir::Program;
use crate::inquire::table::Head;
use crate::lower::specialise::Word;
use crate::session::Session;
use crate::solve::Block;
use crate::value as inner;
use std::sync::Arc;

/// The cells of a table: a column for each loop variable, and then one for each expression.
pub struct Columns {
    names: Vec<String>,
    variables: usize,
    cells: Vec<Cells>,
    rows: usize,
    program: Arc<Program>,
}

/// One of the [`Columns`], in the first of these forms that holds all its cells.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Column<'a> {
    /// Integers that fit a machine word.
    Integers(&'a [i64]),
    /// Truth values.
    Truths(&'a [bool]),
    /// Texts of one character, such as outcomes.
    Letters(&'a [char]),
    /// Anything, with an [`Object`](crate::Object) for what is no plain data.
    Values(Vec<Value>),
}

enum Cells {
    Integers(Vec<i64>),
    Truths(Vec<bool>),
    Letters(Vec<char>),
    Values(Vec<inner::Value>),
}

impl Columns {
    pub(in crate::session) fn new(head: &Head, program: &Arc<Program>) -> Columns {
        let names = [&head.variables[..], &head.columns[..]].concat();
        let cells = names.iter().map(|_| Cells::Integers(Vec::new())).collect();
        Columns { names, variables: head.variables.len(), cells, rows: 0, program: program.clone() }
    }

    /// The name of each column.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// How many of the columns are loop variables.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The column of the name with this index.
    pub fn get(&self, index: usize) -> Option<Column<'_>> {
        Some(match self.cells.get(index)? {
            Cells::Integers(cells) => Column::Integers(cells),
            Cells::Truths(cells) => Column::Truths(cells),
            Cells::Letters(cells) => Column::Letters(cells),
            Cells::Values(cells) => Column::Values(Session::with_room(|| {
                Reading { program: &self.program, keeps_objects: true }.all(cells)
            })),
        })
    }

    pub(in crate::session) fn push(&mut self, row: &[inner::Value]) {
        self.cells.iter_mut().zip(row).for_each(|(cells, value)| cells.push(value.clone()));
        self.rows += 1;
    }

    pub(in crate::session) fn extend(&mut self, block: &Block) {
        for (cells, (reading, words)) in self.cells.iter_mut().zip(block.columns()) {
            match (&mut *cells, reading) {
                (Cells::Integers(own), Word::Integer) => own.extend(words),
                (Cells::Truths(own), Word::Truth) => own.extend(words.map(|word| word != 0)),
                (Cells::Letters(own), Word::Letter(all)) => own.extend(words.map(|word| all[word as usize])),
                _ => words.for_each(|word| cells.push(reading.value(word))),
            }
        }
        self.rows += block.rows();
    }

    pub(in crate::session) fn row(&self, index: usize) -> Vec<inner::Value> {
        self.cells.iter().map(|cells| cells.at(index)).collect()
    }
}

impl Cells {
    fn push(&mut self, value: inner::Value) {
        match (&mut *self, value) {
            (Cells::Integers(own), inner::Value::Int(small)) => own.push(small),
            (Cells::Truths(own), inner::Value::Bool(truth)) => own.push(truth),
            (Cells::Letters(own), inner::Value::Char(letter)) => own.push(letter),
            (Cells::Values(own), value) => own.push(value),
            (Cells::Integers(own), inner::Value::Bool(truth)) if own.is_empty() => {
                *self = Cells::Truths(vec![truth])
            }
            (Cells::Integers(own), inner::Value::Char(letter)) if own.is_empty() => {
                *self = Cells::Letters(vec![letter])
            }
            (_, value) => {
                *self = Cells::Values((0..self.len()).map(|row| self.at(row)).chain([value]).collect())
            }
        }
    }

    fn len(&self) -> usize {
        match self {
            Cells::Integers(own) => own.len(),
            Cells::Truths(own) => own.len(),
            Cells::Letters(own) => own.len(),
            Cells::Values(own) => own.len(),
        }
    }

    fn at(&self, row: usize) -> inner::Value {
        match self {
            Cells::Integers(own) => inner::Value::Int(own[row]),
            Cells::Truths(own) => inner::Value::Bool(own[row]),
            Cells::Letters(own) => inner::Value::Char(own[row]),
            Cells::Values(own) => own[row].clone(),
        }
    }
}
