//! Values that a caller can keep and give back, but not make.

use super::{Reading, Value};
use crate::compile::ir::Program;
use crate::session::Session;
use crate::show;
use crate::value::{self as inner, Ending, Evidence, Part, Position};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A value as the solver holds it, for [`Request::bind`](crate::Request::bind). It can be bound in any session in
/// which its games and functions have the same words as when it was made.
///
/// It displays as it prints in JSON, and with `{:#}` as for people. Two are equal if they display alike.
#[derive(Clone)]
pub struct Object {
    pub(super) value: inner::Value,
    pub(super) program: Arc<Program>,
    kind: ObjectKind,
}

/// What an [`Object`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ObjectKind {
    /// A position, or a sum of them.
    Position,
    /// A game with its parameters.
    Ruleset,
    /// A function.
    Function,
    /// A game value that is no number.
    GameValue,
    /// An exact number with a square root.
    Irrational,
    /// A board.
    Grid,
    /// A period, a move, an automaton, a quotient or a thermograph.
    Record,
}

impl Object {
    pub(super) fn of(value: &inner::Value, program: &Arc<Program>) -> Option<Object> {
        let kind = match value {
            inner::Value::Position(_) => ObjectKind::Position,
            inner::Value::Ruleset(_) => ObjectKind::Ruleset,
            inner::Value::Function(_) => ObjectKind::Function,
            inner::Value::Game(_) => ObjectKind::GameValue,
            inner::Value::Surd(_) => ObjectKind::Irrational,
            inner::Value::Grid(_) => ObjectKind::Grid,
            inner::Value::Period(_) | inner::Value::Record(_) => ObjectKind::Record,
            _ => return None,
        };
        Some(Object { value: value.clone(), program: program.clone(), kind })
    }

    /// What it is.
    pub fn kind(&self) -> ObjectKind {
        self.kind
    }

    /// As plain data, which is what [`Answer::content`](crate::Answer::content) has in its place.
    pub fn to_value(&self) -> Value {
        Session::with_room(|| Reading { program: &self.program, keeps_objects: false }.value(&self.value))
    }

    /// The fields of a record, or of a position that has one part.
    pub fn fields(&self) -> Vec<(String, Value)> {
        let reading = self.reading();
        let named = |name: &str, field| (name.to_owned(), reading.value(field));
        Session::with_room(|| match &self.value {
            inner::Value::Record(record) => {
                record.fields.iter().map(|(name, own)| named(name, own)).collect()
            }
            inner::Value::Position(position) if let [Part::Atom(atom)] = &position.parts[..] => {
                let names = atom.ruleset.signature().fields.iter().map(|field| &field.name);
                names.zip(&atom.fields).map(|(name, own)| named(name, own)).collect()
            }
            inner::Value::Period(period) => {
                let is_proved = matches!(period.evidence, Evidence::Proved { .. });
                let numbers = [("start", period.start), ("length", period.length), ("saltus", period.saltus)];
                let numbers = numbers.map(|(name, number)| (name.to_owned(), Value::from(number)));
                numbers.into_iter().chain([("proved".to_owned(), Value::Bool(is_proved))]).collect()
            }
            _ => Vec::new(),
        })
    }

    /// The parts of a position, each with the ending of the whole.
    pub fn parts(&self) -> Vec<Value> {
        let inner::Value::Position(whole) = &self.value else { return Vec::new() };
        let alone = |part: &Part| {
            let own = Position::of(part.clone());
            let position =
                if whole.ending == Ending::Mixed { own } else { Position { ending: whole.ending, ..own } };
            self.reading().value(&position.into())
        };
        whole.parts.iter().map(alone).collect()
    }

    /// As a fragment of a web page, like [`Answer::html`](crate::Answer::html).
    pub fn html(&self) -> String {
        Session::with_room(|| show::format::Page::of_value(&self.value))
    }

    /// In LaTeX's mathematics, without the dollars, if it is a number or a game value.
    pub fn latex(&self) -> Option<String> {
        Session::with_room(|| show::latex_formula(&self.value))
    }

    fn reading(&self) -> Reading<'_> {
        Reading { program: &self.program, keeps_objects: true }
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Session::with_room(|| self.value.fmt(f))
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}({self})", self.kind)
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Object) -> bool {
        self.kind == other.kind && self.to_string() == other.to_string()
    }
}

impl Eq for Object {}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}
