//! Statements to run, and how.

use super::Questions;
use super::transcript::Manner;
use super::typed::{Bindings, Value};
use crate::fault::{Point, Source};
use crate::inquire::Opponent;
use crate::limits::OPTIONS;
use std::path::Path;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// Statements for [`Session::answer`](crate::Session::answer), with the values that they may name.
///
/// ```
/// use lasker::{Request, Session, Value};
///
/// let request = Request::new("grundy(kayles(n))").bind("n", Value::from(27));
/// assert_eq!(Session::new().eval(&request)?.value(), Some(Value::from(8)));
/// # Ok::<(), lasker::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Request {
    pub(super) source: Arc<Source>,
    pub(super) given: Bindings,
    pub(super) questions: Questions,
    pub(super) manner: Manner,
}

impl Request {
    /// Statements that come from no file.
    pub fn new(text: &str) -> Request {
        Request::of(Source::typed("text", text))
    }

    /// Statements as if they were the file at `path`, which is not read.
    pub fn named(path: impl AsRef<Path>, text: &str) -> Request {
        Request::of(Source::in_place_of(path.as_ref(), text))
    }

    pub(super) fn of(source: Arc<Source>) -> Request {
        Request { source, given: Bindings::default(), questions: Questions::All, manner: Manner::default() }
    }

    /// Its statements, with line feeds for line ends.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Gives `name` a value in the questions, where it hides any definition. Definitions do not see it.
    pub fn bind(mut self, name: &str, value: Value) -> Request {
        self.given.values.push((name.nfc().collect(), value));
        self
    }

    /// Its questions see only what is bound and what is built in, so no definition can change what they mean.
    pub fn only_built_ins(mut self) -> Request {
        self.given.hides_definitions = true;
        self
    }

    /// Takes in the definitions, and asks nothing.
    pub fn only_definitions(self) -> Request {
        Request { questions: Questions::None, ..self }
    }

    /// Takes in the definitions, and asks only the question that starts at this point.
    pub fn only_at(self, start: Point) -> Request {
        Request { questions: Questions::At(start), ..self }
    }

    /// A position lists all its winning moves, and not only the first 20.
    pub fn every_move(mut self) -> Request {
        self.manner.most_moves = Some(OPTIONS.most as usize);
        self
    }

    /// Lets `play` begin a game, which goes on through [`Session::reply`](crate::Session::reply).
    pub fn playing(mut self) -> Request {
        self.manner.opponent = Some(Opponent::Returning);
        self
    }
}
