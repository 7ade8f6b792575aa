//! Values on their way between Python and Lasker. Python's own types cross here, and the `translator` of
//! `_translation.py` sees to the rest.

use lasker::{Integer, Object, ObjectKind, Value};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBool, PyBytes, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

/// As deep as the language allows. A list that holds itself is deeper.
const DEEPEST: usize = 2_000;

/// A value that is ready to be bound.
#[pyclass(frozen, module = "lasker._native")]
pub struct Handle(Value);

#[pymethods]
impl Handle {
    #[staticmethod]
    fn fraction(numerator: &Bound<PyInt>, denominator: &Bound<PyInt>) -> PyResult<Handle> {
        Ok(Handle(Value::Fraction { numerator: integer(numerator)?, denominator: integer(denominator)? }))
    }

    #[staticmethod]
    fn range(first: &Bound<PyInt>, last: &Bound<PyInt>) -> PyResult<Handle> {
        Ok(Handle(Value::Range { first: integer(first)?, last: Some(integer(last)?) }))
    }

    #[staticmethod]
    fn graph(vertices: Vec<i64>, edges: Vec<(i64, i64)>) -> Handle {
        Handle(Value::Graph { vertices, edges })
    }

    #[staticmethod]
    fn draw() -> Handle {
        Handle(Value::Draw)
    }

    fn text(&self) -> PyResult<String> {
        Ok(self.object()?.to_string())
    }

    fn html(&self) -> PyResult<String> {
        Ok(self.object()?.html())
    }

    fn latex(&self) -> PyResult<Option<String>> {
        Ok(self.object()?.latex())
    }

    fn rows(&self) -> PyResult<Vec<String>> {
        Ok(if let Value::Grid(rows) = self.object()?.to_value() { rows } else { Vec::new() })
    }

    fn fields<'py>(&self, translator: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        named(&self.object()?.fields(), translator)
    }

    fn parts<'py>(&self, translator: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        to_python(&Value::List(self.object()?.parts()), translator)
    }
}

impl Handle {
    fn object(&self) -> PyResult<&Object> {
        if let Value::Object(object) = &self.0 {
            Ok(object)
        } else {
            Err(PyTypeError::new_err("this is plain data"))
        }
    }
}

pub fn from_python(value: &Bound<PyAny>, translator: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    if depth > DEEPEST {
        return Err(PyValueError::new_err("this value holds itself, or is nested too deeply"));
    }
    let items =
        || value.try_iter()?.map(|item| from_python(&item?, translator, depth + 1)).collect::<PyResult<_>>();
    Ok(if let Ok(truth) = value.cast::<PyBool>() {
        Value::Bool(truth.is_true())
    } else if let Ok(number) = value.cast::<PyInt>() {
        Value::Integer(integer(number)?)
    } else if let Ok(text) = value.cast::<PyString>() {
        Value::Text(text.to_str()?.into())
    } else if value.is_instance_of::<PyList>() || value.is_exact_instance_of::<PyTuple>() {
        Value::List(items()?)
    } else if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        Value::Set(items()?)
    } else if let Ok(handle) = value.cast::<Handle>() {
        handle.get().0.clone()
    } else {
        from_python(&translator.call_method1("simplified", (value,))?, translator, depth + 1)?
    })
}

fn integer(number: &Bound<PyInt>) -> PyResult<Integer> {
    if let Ok(small) = number.extract::<i64>() {
        return Ok(small.into());
    }
    let length = number.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    let signed = [("signed", true)].into_py_dict(number.py())?;
    Ok(Integer::from_le_bytes(number.call_method("to_bytes", (length, "little"), Some(&signed))?.extract()?))
}

fn int<'py>(number: &Integer, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
    if let Some(small) = number.to_i64() {
        return small.into_bound_py_any(py);
    }
    let (bytes, signed) = (PyBytes::new(py, &number.to_le_bytes()), [("signed", true)].into_py_dict(py)?);
    py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed))
}

pub fn to_python<'py>(value: &Value, translator: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    crossed(value, translator, false)
}

pub fn named<'py>(values: &[(String, Value)], translator: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let pairs = values.iter().map(|(name, value)| Ok((name, to_python(value, translator)?)));
    Ok(pairs.collect::<PyResult<Vec<_>>>()?.into_py_dict(translator.py())?.into_any())
}

/// What stands in a set must be hashable, so there a list is a tuple.
fn crossed<'py>(
    value: &Value,
    translator: &Bound<'py, PyAny>,
    is_in_a_set: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let py = translator.py();
    let all = |items: &[Value], is_in_a_set| {
        items.iter().map(|item| crossed(item, translator, is_in_a_set)).collect::<PyResult<Vec<_>>>()
    };
    match value {
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Integer(number) => int(number, py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(items) if is_in_a_set => PyTuple::new(py, all(items, true)?)?.into_bound_py_any(py),
        Value::List(items) => all(items, false)?.into_bound_py_any(py),
        Value::Set(items) => {
            let set = match all(items, true)? {
                items if is_in_a_set => PyFrozenSet::new(py, items)?.into_any(),
                items => PySet::new(py, items)?.into_any(),
            };
            if set.len()? < items.len() {
                let message =
                    "Python takes two elements of this set for one, as it does True and 1: ask for `list(…)`";
                return Err(PyValueError::new_err(message));
            }
            Ok(set)
        }
        Value::Fraction { numerator, denominator } => {
            translator.call_method1("fraction", (int(numerator, py)?, int(denominator, py)?))
        }
        Value::Range { first, last } => translator
            .call_method1("range", (int(first, py)?, last.as_ref().map(|last| int(last, py)).transpose()?)),
        Value::Graph { vertices, edges } => translator.call_method1("graph", (vertices, edges)),
        Value::Draw => translator.call_method0("draw"),
        Value::Object(object) => {
            let kind = match object.kind() {
                ObjectKind::Position => "position",
                ObjectKind::Ruleset => "ruleset",
                ObjectKind::Function => "function",
                ObjectKind::GameValue => "game_value",
                ObjectKind::Irrational => "irrational",
                ObjectKind::Grid => "grid",
                _ => "record",
            };
            translator.call_method1("wrapped", (kind, Handle(value.clone())))
        }
        _ => Err(PyTypeError::new_err(format!("Python has no form for {value:?}"))),
    }
}
