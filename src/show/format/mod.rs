//! The formats of `--format`. `docs/formats.md` is their contract.

mod bfile;
mod csv;
pub mod json;
mod page;
mod paper;
mod text;

pub use page::Page;

use super::Screen;
use super::paper::{Latex, Markdown};
use crate::fault::{Fallible, Fault, Span};
use crate::inquire::{Answer, Caveats};
use crate::value::Value;

/// A way to write answers, as the command's `--format` names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// For people
    Text,
    /// One object on one line for each statement, errors included
    Json,
    /// Tables and values, for a spreadsheet
    Csv,
    /// One integer sequence as lines of `n a(n)`, for the OEIS
    Bfile,
    /// One integer sequence as a DATA line, for the OEIS
    Oeis,
    /// Tables, positions, values and claims, as a fragment for `\input`
    Latex,
    /// Tables, positions, values and claims, as GitHub and Pandoc read them
    Markdown,
}

/// Turns what a `Sink` receives into text, which it adds to `out`.
pub trait Printer: Send {
    fn answer(&mut self, statement: &Span, answer: &Answer, out: &mut String) -> Fallible<()>;

    fn row(&mut self, row: &[Value], out: &mut String) -> Fallible<()>;

    /// Whether it keeps rows back only to line them up, which is not worth a long wait.
    fn is_waiting(&self) -> bool {
        false
    }

    fn stop_waiting(&mut self, _out: &mut String) {}

    fn caveats(&mut self, _: &Caveats) {}

    fn conclude(&mut self, _statement: &Span, _fault: Option<&Fault>, _out: &mut String) {}
}

impl Format {
    /// `screen` is asked for each answer, since a terminal can be resized.
    pub(crate) fn printer(self, screen: fn() -> Screen) -> Box<dyn Printer> {
        match self {
            Format::Text => {
                Box::new(text::Text { screen, table: None, caveats: String::new(), boards: String::new() })
            }
            Format::Json => Box::new(json::Json::default()),
            Format::Csv => Box::new(csv::Csv::default()),
            Format::Bfile => Box::new(bfile::Bfile::default()),
            Format::Oeis => Box::new(bfile::Bfile::data_line()),
            Format::Latex => Box::new(paper::Paper::<Latex>::default()),
            Format::Markdown => Box::new(paper::Paper::<Markdown>::default()),
        }
    }

    /// Whether it holds nothing but rows of data.
    pub(crate) fn is_tabular(self) -> bool {
        matches!(self, Format::Csv | Format::Bfile | Format::Oeis)
    }

    /// Whether this answer would spoil the data, and goes to standard error as text.
    /// So a file of rules can keep its claims.
    pub(crate) fn sets_aside(self, answer: &Answer) -> bool {
        match answer {
            Answer::Value(_) | Answer::Table(_) => false,
            Answer::Claim(_) => self.is_tabular(),
            _ if matches!(self, Format::Latex | Format::Markdown) => !matches!(answer, Answer::Position(_)),
            Answer::Plot(plot) if plot.target.is_some() => self.is_tabular(),
            _ => self == Format::Csv,
        }
    }
}
