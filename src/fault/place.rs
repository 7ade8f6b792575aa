//! A span as a caller sees it. It has lines and no offsets, since a source's line ends are changed as it is read.

use super::Span;

/// A part of a text.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The path of its file, or `text` for what was given to [`Session::run`](crate::Session::run).
    pub source: String,
    /// Its first character.
    pub start: Point,
    /// Just after its last character.
    pub end: Point,
    /// What stands there.
    pub text: String,
}

/// A point in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl Place {
    pub(crate) fn of(span: &Span) -> Place {
        let text = span.text().trim_end();
        let end = span.start as usize + text.len();
        let [start, end] = [span, &Span::new(&span.source, end, end)]
            .map(|at| Point { line: at.line(), column: at.column() });
        Place { source: span.source.name.clone(), start, end, text: text.into() }
    }
}
