//! The values of the language, as a caller sees them.

use super::{Integer, Object, Outcome, Reading};
use crate::value::{self as inner, Evidence};

/// A value of the language.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// An integer, or the game value that equals one.
    Integer(Integer),
    /// A rational number that is no integer, in lowest terms, or the game value that equals one.
    Fraction {
        /// It has the sign.
        numerator: Integer,
        /// At least 2.
        denominator: Integer,
    },
    /// An exact number with a square root, as it prints.
    Irrational(String),
    /// A text. The letter that `outcome(G)` gives is one too: see [`Value::to_outcome`].
    Text(String),
    /// A list. The language's pairs and tuples are lists.
    List(Vec<Value>),
    /// The elements of a set, in ascending order.
    Set(Vec<Value>),
    /// A range that was not written out as a list.
    Range {
        /// Its first element.
        first: Integer,
        /// Its last element, unless it is endless.
        last: Option<Integer>,
    },
    /// A game value that is no number.
    Game(GameValue),
    /// A position, as it is typed.
    Position(String),
    /// A game with its parameters, as it is typed.
    Ruleset(String),
    /// The name of a function.
    Function(String),
    /// A graph.
    Graph {
        /// In ascending order.
        vertices: Vec<i64>,
        /// The two ends of each.
        edges: Vec<(i64, i64)>,
    },
    /// The rows of a board, with a character for each square.
    Grid(Vec<String>),
    /// What `period` finds.
    Period {
        /// The first heap of the periodic part.
        start: i64,
        /// The period.
        length: i64,
        /// What the values gain in each period.
        saltus: i64,
        /// Whether a theorem's conditions were checked. If not, the period was only observed.
        is_proved: bool,
    },
    /// What `automaton`, `quotient` or `thermograph` finds.
    Record {
        /// The function that made it.
        name: String,
        /// What can be read from it with a dot.
        fields: Vec<(String, Value)>,
    },
    /// The word `draw`.
    Draw,
    /// What no plain data can stand for. Only [`Answer::content_with_objects`](crate::Answer::content_with_objects)
    /// and [`Columns`](crate::Columns) give it.
    Object(Object),
}

/// The value of a game, if it is no number.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameValue {
    /// `*n`, for n from 1.
    Nimber(u64),
    /// Any other canonical form, as it prints and as `value("…")` reads it.
    Form(String),
    /// Smith's infinite value of a loopy impartial game, with the finite values of its options, ascending.
    Infinite(Vec<u64>),
    /// The value of a loony position.
    Moon,
    /// A loopy partizan value, as it prints and as `value("…")` reads it.
    Loopy(String),
    /// A canonical form of misère play, in the same way.
    Misere(String),
}

impl Value {
    /// The integer that this is, if it is one and fits.
    pub fn to_i64(&self) -> Option<i64> {
        if let Value::Integer(integer) = self { integer.to_i64() } else { None }
    }

    /// The outcome whose letter this is, if it is one.
    pub fn to_outcome(&self) -> Option<Outcome> {
        if let Value::Text(text) = self { Outcome::of(text.parse().ok()?) } else { None }
    }
}

impl Reading<'_> {
    pub(super) fn value(self, value: &inner::Value) -> Value {
        use inner::Value::*;
        match value {
            _ if self.keeps_objects
                && let Some(object) = Object::of(value, self.program) =>
            {
                Value::Object(object)
            }
            Bool(truth) => Value::Bool(*truth),
            Int(small) => Value::from(*small),
            Big(big) => Value::Integer(Integer((**big).clone())),
            Ratio(ratio) => Value::Fraction {
                numerator: Integer(ratio.numerator().clone()),
                denominator: Integer(ratio.denominator().clone().into()),
            },
            Surd(_) => Value::Irrational(value.to_string()),
            Char(_) | Text(_) => Value::Text(value.to_string()),
            List(items) => Value::List(self.all(items)),
            Set(items) => Value::Set(self.all(items)),
            Range(range) => {
                Value::Range { first: Integer(range.first.clone()), last: range.last.clone().map(Integer) }
            }
            Game(game) => Value::Game(GameValue::of(game)),
            Position(_) => Value::Position(value.to_string()),
            Ruleset(_) => Value::Ruleset(value.to_string()),
            Function(_) => Value::Function(value.to_string()),
            Graph(graph) => Value::Graph { vertices: graph.vertices().collect(), edges: graph.edges() },
            Grid(grid) => Value::Grid(grid.lines()),
            Period(period) => Value::Period {
                start: period.start,
                length: period.length,
                saltus: period.saltus,
                is_proved: matches!(period.evidence, Evidence::Proved { .. }),
            },
            Record(record) => Value::Record {
                name: record.name.into(),
                fields: record
                    .fields
                    .iter()
                    .map(|(name, field)| (name.to_string(), self.value(field)))
                    .collect(),
            },
            Draw => Value::Draw,
        }
    }

    pub(super) fn all(self, values: &[inner::Value]) -> Vec<Value> {
        values.iter().map(|value| self.value(value)).collect()
    }
}

impl From<i64> for Value {
    fn from(small: i64) -> Value {
        Value::Integer(small.into())
    }
}

impl GameValue {
    fn of(value: &inner::GameValue) -> GameValue {
        match value {
            inner::GameValue::Short(form) => {
                form.as_nimber().map_or_else(|| GameValue::Form(form.to_string()), GameValue::Nimber)
            }
            inner::GameValue::Infinite(options) => GameValue::Infinite(options.clone()),
            inner::GameValue::Moon => GameValue::Moon,
            inner::GameValue::Loopy(_) => GameValue::Loopy(value.to_string()),
            inner::GameValue::Misere(_) => GameValue::Misere(value.to_string()),
        }
    }
}
