//! Lines and words of a data file that remember where they stand, so that a mistake can point at them.

use super::text::{INVALID, invalid_byte};
use crate::fault::mistake::Mistake;

/// Hyphens, dashes and minus signs, as word processors and papers print them.
pub const DASHES: [char; 8] =
    ['-', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2212}', '\u{FF0D}'];

/// What a spreadsheet saves for a cell that has failed. Taken as a comment, it would silently drop a line of data.
const SPREADSHEET_ERRORS: [&str; 9] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];

/// Includes what is invisible: a zero-width space, and the byte-order mark of a file pasted in.
pub fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{200B}' | '\u{FEFF}')
}

/// A piece of a text.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Span<'a> {
    pub fn whole(text: &'a str) -> Self {
        Span { text, start: 0 }
    }

    /// `part` is a slice of this span's text.
    pub fn part(self, part: &'a str) -> Self {
        Span { text: part, start: self.start + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    /// The lines, each without its comment. Some may be empty.
    pub fn lines(self, comment_marks: &'a [&str]) -> impl Iterator<Item = Span<'a>> {
        self.text.split(['\n', '\r']).map(move |line| self.part(line).without_comment(comment_marks))
    }

    /// Trimmed, and cut at the first of the marks that open a comment.
    pub fn without_comment(self, marks: &[&str]) -> Self {
        let cut = |line: &'a str, mark: &&str| match line.find(mark) {
            Some(end) if !SPREADSHEET_ERRORS.iter().any(|error| line[end..].starts_with(error)) => {
                &line[..end]
            }
            _ => line,
        };
        self.part(marks.iter().fold(self.text, cut).trim_matches(is_space))
    }

    pub fn refuse_invalid_bytes(self) -> Result<(), Mistake> {
        self.text.find(INVALID).map_or(Ok(()), |at| Err(invalid_byte(self.start + at)))
    }

    pub fn words(self) -> impl Iterator<Item = Span<'a>> {
        self.text.split(is_space).filter(|word| !word.is_empty()).map(move |word| self.part(word))
    }

    pub fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake::new(self.start..self.start + self.text.len(), message)
    }
}
