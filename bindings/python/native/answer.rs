//! An answer's words, pictures and data.

use crate::crossing::{named, to_python};
use crate::table;
use lasker::{
    ClaimStatus, Columns, Content, FileType, Format, MoveKind, Place, Solution, Standing, Value, Verdict,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::borrow::Cow;

#[pyclass(frozen, module = "lasker._native")]
pub struct Answer(pub lasker::Answer);

pub fn place(Place { source, start, end, text, .. }: &Place) -> (String, usize, usize, usize, usize, String) {
    (source.clone(), start.line, start.column, end.line, end.column, text.clone())
}

#[pymethods]
impl Answer {
    /// The members that its class in `answers.py` has, and its `kind`.
    fn content<'py>(&self, translator: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
        let (py, answer) = (translator.py(), &self.0);
        let members = PyDict::new(py);
        members.set_item("place", place(&answer.place()))?;
        members.set_item("assumptions", answer.assumptions())?;
        members.set_item("is_observed", answer.is_observed())?;
        members.set_item("is_complete", answer.is_complete())?;
        members.set_item("plan", answer.plan())?;
        let kind = match answer.columns() {
            Some(columns) => {
                let (variables, others) = columns.names().split_at(columns.variables());
                members.set_item("variables", variables)?;
                members.set_item("columns", others)?;
                "table"
            }
            None => fill(&members, py.detach(|| answer.content_with_objects()), translator)?,
        };
        members.set_item("kind", kind)?;
        Ok(members)
    }

    fn formatted(&self, py: Python, format: &str) -> PyResult<Option<String>> {
        let format = match format {
            "html" => return Ok(Some(py.detach(|| self.0.html()))),
            "text" => Format::Text,
            "json" => Format::Json,
            "csv" => Format::Csv,
            "bfile" => Format::Bfile,
            "oeis" => Format::Oeis,
            "latex" => Format::Latex,
            "markdown" => Format::Markdown,
            _ => return Ok(None),
        };
        Ok(py.detach(|| self.0.formatted(format)))
    }

    fn picture(&self, py: Python, extension: &str) -> PyResult<Option<Cow<'static, [u8]>>> {
        let file_type = match extension {
            "png" => FileType::Png,
            "svg" => FileType::Svg,
            "pdf" => FileType::Pdf,
            "dot" => FileType::Dot,
            _ => return Ok(None),
        };
        let bytes = py.detach(|| self.0.picture(file_type));
        Ok(bytes.map_err(|error| PyValueError::new_err(error.to_string()))?.map(Cow::Owned))
    }

    fn rows(&self) -> PyResult<usize> {
        Ok(self.columns()?.rows())
    }

    fn column<'py>(
        &self,
        index: usize,
        translator: &Bound<'py, PyAny>,
    ) -> PyResult<(&str, Bound<'py, PyAny>)> {
        table::column(self.columns()?, index, translator)
    }

    fn shape(&self, py: Python) -> PyResult<Option<Vec<usize>>> {
        let columns = self.columns()?;
        Ok(py.detach(|| table::shape(columns)))
    }
}

impl Answer {
    fn columns(&self) -> PyResult<&Columns> {
        self.0.columns().ok_or_else(|| PyValueError::new_err("this is no table"))
    }
}

fn fill(members: &Bound<PyDict>, content: Content, translator: &Bound<PyAny>) -> PyResult<&'static str> {
    Ok(match content {
        Content::Value(value) => {
            members.set_item("value", to_python(&value, translator)?)?;
            "value"
        }
        Content::Position(solution) | Content::Explanation(solution) => {
            fill_with_solution(members, solution, translator)?;
            "position"
        }
        Content::Claim(claim) => {
            let witness = if let ClaimStatus::Fails(witness) = &claim.status { Some(witness) } else { None };
            members.set_item("holds", claim.status == ClaimStatus::Holds)?;
            members.set_item(
                "counter_example",
                witness.map(|own| named(&own.variables, translator)).transpose()?,
            )?;
            members.set_item("title", claim.title)?;
            members.set_item("cases", claim.cases)?;
            members.set_item("proof", claim.proof)?;
            "claim"
        }
        Content::Guess(all) => {
            let conjectures = all.into_iter().map(|own| (own.formula, own.claim, own.theorem));
            members.set_item("conjectures", Vec::from_iter(conjectures))?;
            "guess"
        }
        _ => "plot",
    })
}

fn fill_with_solution(
    members: &Bound<PyDict>,
    solution: Solution,
    translator: &Bound<PyAny>,
) -> PyResult<()> {
    let value = |value: &Value| to_python(value, translator);
    members.set_item("position", value(&solution.subject)?)?;
    members.set_item("outcome", solution.outcome.map(|outcome| format!("{outcome:?}")))?;
    members.set_item("has_more_moves", solution.has_more_moves)?;
    let word = |verdict: Verdict| format!("{verdict:?}").to_lowercase();
    match solution.standing {
        Standing::Verdicts([left, right]) => members.set_item("results", (word(left), word(right)))?,
        Standing::Margins([left, right]) => members.set_item("scores", (value(&left)?, value(&right)?))?,
        Standing::Winners(winners) => members.set_item("winners", winners)?,
        _ => {}
    }
    let moves = solution.moves.iter().map(|own| {
        let kind = match own.kind {
            MoveKind::Entailing => "entailing",
            MoveKind::CarryOn => "carry_on",
            MoveKind::Winning => "winning",
            _ => "ordinary",
        };
        let points = value(own.points.as_ref().unwrap_or(&Value::from(0)))?;
        Ok((&own.label, value(&own.option)?, own.player, kind, points))
    });
    members.set_item("moves", moves.collect::<PyResult<Vec<_>>>()?)
}
