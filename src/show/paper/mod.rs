//! The parts of a paper, in LaTeX, Markdown and HTML. Whatever a user wrote passes through `words` or `code`, and so
//! can never act as markup.

mod html;
mod latex;
mod letters;
mod markdown;
mod mathematics;
mod table;

pub use html::Html;
pub use latex::{Latex, latex_formula};
pub use markdown::Markdown;
pub use table::Table;

use crate::theory::grid::Grid;
use crate::value::Value;

/// The methods that return a block end it with a line end.
pub trait Markup: Default + Send {
    /// Comes before the first answer.
    const OPENING: &str;
    /// Whether a grid of two variables may be wider than the page.
    const CAN_SCROLL: bool = false;

    fn words(text: &str) -> String;

    fn code(text: &str) -> String;

    /// For a text as simple as `G(n)`, which `table` has checked.
    fn formula(text: &str) -> String;

    fn value(value: &Value) -> String;

    fn strong(marked: &str) -> String;

    fn paragraph(marked: &str) -> String;

    fn list(items: &[String]) -> String;

    fn board(board: &Grid) -> String;

    /// The corner of a grid, from the headings of its variables.
    fn corner(down: &str, across: &str) -> String;

    fn table_head(layout: &Layout, headings: &[String]) -> String;

    fn table_row(layout: &Layout, cells: &[String]) -> String;

    fn table_foot(layout: &Layout) -> String;
}

pub struct Layout {
    /// Marked already. Only a grid of two variables has one.
    pub title: Option<String>,
    pub columns: Vec<Column>,
    /// Whether the first column holds headings.
    pub is_grid: bool,
    /// Whether it may need more than a page.
    pub is_long: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Column {
    pub is_flush_right: bool,
    /// In characters: of its longest value as plain text, and of its longest cell with the markup.
    pub width: usize,
    pub marked_width: usize,
}
