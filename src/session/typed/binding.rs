//! A caller's value as the solver holds it.

use super::{GameValue, Integer, Value};
use crate::compile::{Compiler, Given};
use crate::fault::{Fallible, Fault};
use crate::limits::{COLLECTION_SIZE, INTEGER_SIZE, VALUE_DEPTH};
use crate::theory::graph::Graph;
use crate::theory::grid::Grid;
use crate::value::{self as inner};
use dashu_base::BitTest;
use dashu_int::IBig;
use dashu_ratio::RBig;

#[derive(Debug, Clone, Default)]
pub struct Bindings {
    pub values: Vec<(String, Value)>,
    pub hides_definitions: bool,
}

impl Bindings {
    pub fn taken_in(&self, compiler: &mut Compiler) -> Fallible<Given> {
        let mut given = Given { hides_definitions: self.hides_definitions, ..Given::default() };
        for (name, value) in &self.values {
            let note = |fault: Fault| fault.note(|| format!("in the value of `{name}`"));
            given.values.insert(name.clone(), value.at_depth(0, compiler).map_err(note)?);
        }
        Ok(given)
    }
}

impl Value {
    fn at_depth(&self, depth: usize, compiler: &mut Compiler) -> Fallible<inner::Value> {
        VALUE_DEPTH.admit(depth)?;
        let mut all = |items: &[Value]| -> Fallible<Vec<_>> {
            items.iter().map(|item| item.at_depth(depth + 1, compiler)).collect()
        };
        let value = match self {
            Value::Bool(truth) => inner::Value::Bool(*truth),
            Value::Integer(integer) => admitted(&integer.0)?.into(),
            Value::Fraction { denominator, .. } if denominator.0.is_zero() => {
                return Err(Fault::new("division by zero"));
            }
            Value::Fraction { numerator, denominator } => {
                RBig::from_parts_signed(admitted(&numerator.0)?, admitted(&denominator.0)?).into()
            }
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => inner::Value::list(all(items)?),
            Value::Set(items) => inner::Value::set(all(items)?),
            Value::Range { first, last } => range(admitted(&first.0)?, last.as_ref())?,
            Value::Graph { vertices, edges } => Graph::new(edges.clone(), vertices.clone()).into(),
            Value::Grid(rows) => grid(rows)?.into(),
            Value::Game(GameValue::Nimber(size)) => inner::GameValue::nimber(*size).into(),
            Value::Draw => inner::Value::Draw,
            Value::Object(object) => compiler.carry_over(&object.value, &object.program)?,
            _ => {
                return Err(Fault::new("this value is only a description, and cannot be bound")
                    .help("take it from `content_with_objects`"));
            }
        };
        Ok(value.admitted()?)
    }
}

fn admitted(integer: &IBig) -> Fallible<IBig> {
    INTEGER_SIZE.admit(integer.bit_len())?;
    Ok(integer.clone())
}

/// As a list, since a literal may be folded into a collection, and those hold no range.
fn range(first: IBig, last: Option<&Integer>) -> Fallible<inner::Value> {
    let last = admitted(&last.ok_or_else(|| Fault::new("an endless range cannot be bound"))?.0)?;
    let length = usize::try_from((last - &first + 1u8).max(IBig::ZERO)).unwrap_or(usize::MAX);
    COLLECTION_SIZE.admit(length.saturating_mul(1 + first.bit_len() / 256))?;
    Ok(inner::Value::list((0..length).map(|step| (&first + step).into())))
}

fn grid(rows: &[String]) -> Fallible<Grid> {
    let columns = rows.first().map_or(0, |row| row.chars().count());
    if rows.iter().any(|row| row.chars().count() != columns || row.contains(['|', '\n'])) {
        return Err(Fault::new("the rows of a board must be equally long, and hold no `|` or line end"));
    }
    Ok(Grid::of(rows.len(), columns, rows.concat().chars().collect()))
}
