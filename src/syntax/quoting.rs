//! What spans and faults can do only with a knowledge of tokens.

use super::token::{on_one_line, tokens};
use crate::fault::mistake::{Mistake, ReadError};
use crate::fault::{Fault, Source, Span};

impl Span {
    /// The text on one line, for quoting in an answer.
    pub fn quote(&self) -> String {
        on_one_line(self.text())
    }
}

impl Fault {
    /// A mistake inside `text`. It is shown where the source spells the text out nearest to `near`, else in a copy.
    pub fn within(mistake: Mistake, text: &str, near: &Span) -> Fault {
        let at = &mistake.at;
        let spellings = tokens(&near.source.text).filter_map(|token| token.start_of_quoted(text));
        let span = match spellings.min_by_key(|start| start.abs_diff(near.start as usize)) {
            Some(start) => Span::new(&near.source, start + at.start, start + at.end),
            None => Span::new(&Source::typed("the text", text), at.start, at.end),
        };
        Fault::mistaken(span, mistake)
    }

    pub fn reading(error: ReadError, text: &str, literal: &Span) -> Fault {
        match error {
            ReadError::Stopped(stop) => stop.into(),
            ReadError::Mistake(mistake) => Fault::within(mistake, text, literal),
        }
    }
}
