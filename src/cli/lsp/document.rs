//! A text as the protocol counts it: lines from 0, and columns in units of UTF-16.

use crate::{Place, Point};
use gen_lsp_types::{Position, Range};

pub struct Lines(Vec<String>);

impl Lines {
    pub fn of(text: &str) -> Lines {
        Lines(text.replace("\r\n", "\n").split(['\n', '\r']).map(String::from).collect())
    }

    fn line(&self, index: usize) -> impl Iterator<Item = char> {
        self.0.get(index).into_iter().flat_map(|line| line.chars())
    }

    pub fn point(&self, Position { line, character }: Position) -> Point {
        let ends = self.line(line as usize).scan(0, |units, letter| {
            *units += letter.len_utf16();
            Some(*units)
        });
        Point {
            line: line as usize + 1,
            column: ends.take_while(|end| *end <= character as usize).count() + 1,
        }
    }

    fn position(&self, Point { line, column }: Point) -> Position {
        let units: usize = self.line(line - 1).take(column - 1).map(char::len_utf16).sum();
        Position { line: line as u32 - 1, character: units as u32 }
    }

    pub fn range(&self, place: &Place) -> Range {
        Range { start: self.position(place.start), end: self.position(place.end) }
    }
}
