//! What can go wrong when a short text (a code, a board, a graph file) is read.

use crate::limits::Stop;
use std::ops::Range;

/// A fault in a text, with its place.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Mistake {
    /// Bytes in the text that was read.
    pub at: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl Mistake {
    pub fn new(at: Range<usize>, message: impl Into<String>) -> Self {
        Mistake { at, message: message.into(), help: None }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Mistake { help: Some(help.into()), ..self }
    }
}

/// Why a long text was not read to its end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ReadError {
    Stopped(Stop),
    Mistake(Mistake),
}

impl From<Stop> for ReadError {
    fn from(stop: Stop) -> Self {
        ReadError::Stopped(stop)
    }
}

impl From<Mistake> for ReadError {
    fn from(mistake: Mistake) -> Self {
        ReadError::Mistake(mistake)
    }
}
