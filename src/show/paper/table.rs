//! Lays out a table for a page: as a grid in blocks that fit its width, or with a row for each case.

use super::{Column, Layout, Markup};
use crate::inquire::table::{Head, MOST_IN_A_GRID};
use crate::show::table::cell;
use crate::show::table::grid::{WIDEST_IN_A_STRIP, arranged, fitting};
use crate::value::{Kind, Value};
use std::marker::PhantomData;
use unicode_width::UnicodeWidthStr;

/// The characters across a page, and those that the gap between two columns takes.
pub const PAGE_WIDTH: usize = 66;
pub const GAP: usize = 2;
const PAGE_HEIGHT: usize = 30;

pub struct Table<M> {
    head: Head,
    held: Vec<Vec<Value>>,
    /// Of a table that is too long to wait for, once it has begun.
    layout: Option<Layout>,
    markup: PhantomData<M>,
}

#[derive(Clone, Default)]
struct Cell {
    marked: String,
    width: usize,
    is_words: bool,
}

impl<M: Markup> Table<M> {
    pub fn new(head: &Head) -> Self {
        Table { head: head.clone(), held: Vec::new(), layout: None, markup: PhantomData }
    }

    pub fn row(&mut self, row: &[Value], out: &mut String) {
        if let Some(layout) = &self.layout {
            return *out += &M::table_row(layout, &Vec::from_iter(row.iter().map(M::value)));
        }
        self.held.push(row.to_vec());
        if self.head.is_long || self.held.len() > MOST_IN_A_GRID {
            let lines = self.rows();
            let layout = Layout { is_long: true, ..layout(&lines, false) };
            *out += &begun::<M>(&layout, &lines);
            self.layout = Some(layout);
        }
    }

    pub fn finish(self, out: &mut String) {
        *out += &match &self.layout {
            Some(layout) => M::table_foot(layout),
            None => self.grid().unwrap_or_else(|| {
                let lines = self.rows();
                whole::<M>(&layout(&lines, false), &lines)
            }),
        };
    }

    fn headings(&self) -> Vec<Cell> {
        let variables = self.head.variables.iter().map(|name| (name, &false));
        let heading = |(text, is_named): (&String, &bool)| {
            let set = match is_named {
                _ if is_formula(text) => M::formula,
                true => M::words,
                false => M::code,
            };
            Cell { marked: set(text), width: text.width(), is_words: false }
        };
        variables.chain(self.head.columns.iter().zip(&self.head.are_named)).map(heading).collect()
    }

    fn rows(&self) -> Vec<Vec<Cell>> {
        let rows = self.held.iter().map(|row| row.iter().map(Cell::of::<M>).collect());
        [self.headings()].into_iter().chain(rows).collect()
    }

    fn grid(&self) -> Option<String> {
        if !self.head.suits_a_grid() || self.held.is_empty() {
            return None;
        }
        let (lines, mut title) = match &self.headings()[..] {
            [down, across, title] => {
                let line = |line: &Vec<Option<&Value>>| {
                    Vec::from_iter(line.iter().map(|value| value.map(Cell::of::<M>).unwrap_or_default()))
                };
                let mut lines = Vec::from_iter(arranged(&self.held)?.iter().map(line));
                lines[0][0].marked = M::corner(&down.marked, &across.marked);
                lines[0][0].width = down.width + 1 + across.width;
                (lines, Some(title.marked.clone()))
            }
            _ => {
                let rows = self.rows();
                let is_short = rows[1..].iter().flatten().all(|cell| cell.width <= WIDEST_IN_A_STRIP);
                let line = |at: usize| Vec::from_iter(rows.iter().map(|row| row[at].clone()));
                (is_short.then(|| vec![line(0), line(1)])?, None)
            }
        };
        let widths = Vec::from_iter(layout(&lines, true).columns.iter().map(|column| column.width + GAP));
        let page = if M::CAN_SCROLL && title.is_some() { usize::MAX / 2 } else { PAGE_WIDTH };
        let room = page.checked_sub(widths[0]).filter(|room| widths[1..].iter().all(|own| own <= room))?;
        let (mut blocks, mut first) = (Vec::new(), 1);
        while first < widths.len() {
            let block = first..first + fitting(&widths[first..], room);
            let filled = lines.iter().filter(|line| line[block.clone()].iter().any(|cell| cell.width > 0));
            let lines = Vec::from_iter(filled.map(|line| [&line[..1], &line[block.clone()]].concat()));
            blocks.push(whole::<M>(&Layout { title: title.take(), ..layout(&lines, true) }, &lines));
            first = block.end;
        }
        Some(blocks.join("\n"))
    }
}

impl Cell {
    fn of<M: Markup>(value: &Value) -> Cell {
        let is_words = !matches!(value.kind(), Kind::Number | Kind::Game);
        Cell { marked: M::value(value), width: cell(value).width().max(1), is_words }
    }
}

/// The first line holds the headings.
fn layout(lines: &[Vec<Cell>], is_grid: bool) -> Layout {
    let column = |at: usize| {
        let cells = || lines.iter().map(move |line| &line[at]);
        Column {
            is_flush_right: is_grid || !cells().any(|cell| cell.is_words),
            width: cells().map(|cell| cell.width).max().unwrap_or(0),
            marked_width: cells().map(|cell| cell.marked.width()).max().unwrap_or(0),
        }
    };
    let columns: Vec<_> = (0..lines[0].len()).map(column).collect();
    // Long values are broken over several lines.
    let depth = columns.iter().map(|column| column.width + GAP).sum::<usize>().div_ceil(PAGE_WIDTH);
    Layout { title: None, columns, is_grid, is_long: lines.len() * depth > PAGE_HEIGHT }
}

fn begun<M: Markup>(layout: &Layout, lines: &[Vec<Cell>]) -> String {
    let marked = |line: &[Cell]| Vec::from_iter(line.iter().map(|cell| cell.marked.clone()));
    let rows: String = lines[1..].iter().map(|line| M::table_row(layout, &marked(line))).collect();
    M::table_head(layout, &marked(&lines[0])) + &rows
}

fn whole<M: Markup>(layout: &Layout, lines: &[Vec<Cell>]) -> String {
    begun::<M>(layout, lines) + &M::table_foot(layout)
}

/// Whether a heading is made of single letters, numbers and the plainest signs, as `G(n + 1)` is.
fn is_formula(text: &str) -> bool {
    let mut runs = text.split(|letter: char| !letter.is_ascii_alphabetic());
    runs.all(|run| run.len() <= 1)
        && text.contains(|letter: char| letter.is_ascii_alphanumeric())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "()+-=/, ".contains(letter))
}
