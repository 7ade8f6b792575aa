//! A value as JSON. Truths, integers, texts and lists are JSON's own; all else is an object with a `type`.

use super::makeup::Makeup;
use crate::theory::period::Theorem;
use crate::value::{Evidence, Value};
use serde::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;
use std::fmt::Display;

/// Written as it goes, since a tree of JSON for a long list takes many times the list's memory.
pub struct Json<'a>(pub &'a Value);

pub struct Array<'a>(pub &'a [Value]);

pub struct Variables<'a>(pub &'a [(String, Value)]);

#[derive(serde::Serialize)]
#[serde(tag = "type", rename = "position")]
struct Position<'a> {
    text: String,
    #[serde(flatten)]
    makeup: Makeup<'a>,
}

/// An integer of any size.
struct Digits<T>(T);

impl Serialize for Array<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(Json))
    }
}

impl Serialize for Variables<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, Json(value))))
    }
}

impl<T: Display> Serialize for Digits<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(Error::custom)?.serialize(out)
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let value = self.0;
        let name = match value {
            Value::Bool(truth) => return truth.serialize(out),
            Value::Int(small) => return small.serialize(out),
            Value::Big(big) => return Digits(big).serialize(out),
            Value::Char(_) | Value::Text(_) => return value.to_string().serialize(out),
            Value::List(items) => return Array(items).serialize(out),
            Value::Set(_) => "set",
            Value::Ratio(_) => "fraction",
            Value::Period(_) => "period",
            Value::Record(record) => record.name,
            Value::Surd(_) => "irrational",
            Value::Game(_) => "game_value",
            Value::Position(position) => {
                let (text, makeup) = (value.to_string(), Makeup::of(position));
                return Position { text, makeup }.serialize(out);
            }
            Value::Ruleset(_) => "ruleset",
            Value::Function(_) => "function",
            Value::Graph(_) => "graph",
            Value::Grid(_) => "grid",
            Value::Range(_) => "range",
            Value::Draw => "draw",
        };
        let mut object = out.serialize_map(None)?;
        object.serialize_entry("type", name)?;
        match value {
            Value::Set(items) => object.serialize_entry("items", &Array(items))?,
            _ => object.serialize_entry("text", &value.to_string())?,
        }
        if let Value::Ratio(ratio) = value {
            object.serialize_entry("numerator", &Digits(ratio.numerator()))?;
            object.serialize_entry("denominator", &Digits(ratio.denominator()))?;
        } else if let Value::Grid(grid) = value {
            object.serialize_entry("rows", &grid.lines())?;
        } else if let Value::Graph(graph) = value {
            object.serialize_entry("vertices", &Vec::from_iter(graph.vertices()))?;
            object.serialize_entry("edges", &graph.edges())?;
        } else if let Value::Record(record) = value {
            record.fields.iter().try_for_each(|(name, field)| object.serialize_entry(name, &Json(field)))?;
        } else if let Value::Period(period) = value {
            let theorem = match period.evidence {
                Evidence::Proved { theorem: Theorem::RepeatedWindow, .. } => Some("repeated_window"),
                Evidence::Proved { theorem: Theorem::GuySmith, .. } => Some("guy_smith"),
                Evidence::Proved { theorem: Theorem::AllBut, .. } => Some("all_but"),
                Evidence::Observed { .. } => None,
            };
            object.serialize_entry("start", &period.start)?;
            object.serialize_entry("length", &period.length)?;
            object.serialize_entry("saltus", &period.saltus)?;
            object.serialize_entry("proved", &theorem.is_some())?;
            object.serialize_entry("theorem", &theorem)?;
        }
        object.end()
    }
}
