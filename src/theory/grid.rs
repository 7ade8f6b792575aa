//! Rectangular boards with one character in each cell.

use crate::fault::mistake::Mistake;
use crate::limits::{Budget, COLLECTION_SIZE, Stop};
use smallvec::SmallVec;

const EMPTY: char = '.';
/// A cell that is no part of the board.
const WALL: char = '#';
const ROW_ENDS: [char; 2] = ['|', '\n'];
/// The steps from a cell to those that share a side with it, and only a corner.
pub const SIDES: [(i64, i64); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub const CORNERS: [(i64, i64); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Ordered by shape first, then by the cells.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid {
    rows: usize,
    columns: usize,
    cells: Cells,
}

/// Row by row. `Wide` only when some character needs it, so that each board has one form.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Cells {
    Narrow(SmallVec<[u8; 64]>),
    Wide(Vec<char>),
}

impl Clone for Cells {
    fn clone(&self) -> Cells {
        match self {
            // The derived clone would copy byte by byte.
            Cells::Narrow(bytes) => Cells::Narrow(SmallVec::from_slice(bytes)),
            Cells::Wide(symbols) => Cells::Wide(symbols.clone()),
        }
    }
}

impl Cells {
    fn of(symbols: Vec<char>) -> Cells {
        let bytes: Result<_, _> = symbols.iter().map(|&symbol| u8::try_from(symbol)).collect();
        bytes.map_or(Cells::Wide(symbols), Cells::Narrow)
    }
}

impl Grid {
    pub fn blank(rows: u64, columns: u64, budget: &Budget) -> Result<Grid, Stop> {
        COLLECTION_SIZE.admit(rows.max(1).saturating_mul(columns.max(1)))?;
        budget.reserve::<u8>(rows * columns)?;
        Ok(Grid::filled(rows as usize, columns as usize, EMPTY as u8))
    }

    /// The symbols go row by row.
    pub fn of(rows: usize, columns: usize, symbols: Vec<char>) -> Grid {
        Grid { rows, columns, cells: Cells::of(symbols) }
    }

    fn filled(rows: usize, columns: usize, byte: u8) -> Grid {
        Grid { rows, columns, cells: Cells::Narrow(SmallVec::from_elem(byte, rows * columns)) }
    }

    /// Reads rows separated by `|` or by line breaks. The last row may end in a line break too.
    pub fn parse(text: &str) -> Result<Grid, Mistake> {
        if let Some((at, mark)) = false_row_end(text) {
            let help = format!("`|` goes between rows; one row in which `{mark}` is a cell ends with `\\n`");
            return Err(Mistake::new(
                at..at + 1,
                format!("this `{mark}` could be a cell or the end of a row"),
            )
            .with_help(help));
        }
        let text = text.strip_suffix('\n').unwrap_or(text);
        let (mut rows, mut columns, mut start) = (0, 0, 0);
        for row in text.split(ROW_ENDS).filter(|_| !text.is_empty()) {
            let width = row.chars().count();
            rows += 1;
            if rows == 1 {
                columns = width;
            } else if width != columns {
                let cells = if width == 1 { "cell" } else { "cells" };
                let message = format!("this row has {width} {cells}, but the first row has {columns}");
                let at = if row.is_empty() { start - 1..start } else { start..start + row.len() };
                let help = "`|` goes between rows, and spaces are cells; fill a short row with `#`";
                return Err(Mistake::new(at, message).with_help(help));
            }
            start += row.len() + 1;
        }
        Ok(Grid {
            rows,
            columns,
            cells: Cells::of(text.chars().filter(|symbol| !ROW_ENDS.contains(symbol)).collect()),
        })
    }

    /// A text for each row.
    pub fn lines(&self) -> Vec<String> {
        let mut symbols = self.symbols();
        (0..self.rows).map(|_| symbols.by_ref().take(self.columns).collect()).collect()
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline]
    fn place(&self, row: i64, column: i64) -> Option<usize> {
        let inside = (row as u64) < self.rows as u64 && (column as u64) < self.columns as u64;
        inside.then(|| row as usize * self.columns + column as usize)
    }

    #[inline]
    fn at(&self, place: usize) -> char {
        match &self.cells {
            Cells::Narrow(bytes) => bytes[place].into(),
            Cells::Wide(symbols) => symbols[place],
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = char> {
        (0..self.rows * self.columns).map(|place| self.at(place))
    }

    /// `#` off the board.
    #[inline]
    pub fn get(&self, row: i64, column: i64) -> char {
        self.place(row, column).map_or(WALL, |place| self.at(place))
    }

    /// Off the board, it changes nothing and is false.
    #[inline]
    pub fn set(&mut self, row: i64, column: i64, symbol: char) -> bool {
        let Some(place) = self.place(row, column) else { return false };
        let is_narrow = |symbol: &char| u8::try_from(*symbol).is_ok();
        match (&mut self.cells, u8::try_from(symbol)) {
            (Cells::Narrow(bytes), Ok(byte)) => bytes[place] = byte,
            (Cells::Narrow(_), Err(_)) => {
                let mut symbols: Vec<char> = self.symbols().collect();
                symbols[place] = symbol;
                self.cells = Cells::Wide(symbols);
            }
            (Cells::Wide(symbols), _) => {
                let old = std::mem::replace(&mut symbols[place], symbol);
                if !is_narrow(&old) && is_narrow(&symbol) && symbols.iter().all(is_narrow) {
                    self.cells = Cells::of(std::mem::take(symbols));
                }
            }
        }
        true
    }

    /// The same cells in another order: `source` gives the old place of each row and column.
    fn rearranged(&self, rows: usize, columns: usize, source: impl Fn(usize, usize) -> usize) -> Grid {
        fn fill<T: Copy>(new: &mut [T], old: &[T], columns: usize, source: impl Fn(usize, usize) -> usize) {
            for (r, row) in new.chunks_mut(columns.max(1)).enumerate() {
                row.iter_mut().enumerate().for_each(|(c, cell)| *cell = old[source(r, c)]);
            }
        }
        let cells = match &self.cells {
            Cells::Narrow(old) => {
                let mut new = SmallVec::from_slice(old);
                fill(&mut new, old, columns, source);
                Cells::Narrow(new)
            }
            Cells::Wide(old) => {
                let mut new = old.clone();
                fill(&mut new, old, columns, source);
                Cells::Wide(new)
            }
        };
        Grid { rows, columns, cells }
    }

    pub fn transpose(&self) -> Grid {
        self.rearranged(self.columns, self.rows, |r, c| c * self.columns + r)
    }

    /// The board as it is, flipped left to right, flipped top to bottom, and flipped both ways.
    pub fn mirrors(&self) -> Vec<Grid> {
        let Grid { rows, columns, .. } = *self;
        vec![
            self.clone(),
            self.rearranged(rows, columns, |r, c| r * columns + (columns - 1 - c)),
            self.rearranged(rows, columns, |r, c| (rows - 1 - r) * columns + c),
            self.rearranged(rows, columns, |r, c| (rows - 1 - r) * columns + (columns - 1 - c)),
        ]
    }

    /// The four mirrors, then their transposes.
    pub fn symmetries(&self) -> Vec<Grid> {
        let mut images = self.mirrors();
        images.reserve_exact(4);
        for mirror in 0..4 {
            images.push(images[mirror].transpose());
        }
        images
    }

    /// The connected areas of cells other than `#` and the `walls`, in reading order. Each is cropped, with `#` for
    /// all other cells.
    pub fn regions(&self, steps: &[(i64, i64)], walls: &[char]) -> Vec<Grid> {
        let mut unseen =
            Vec::from_iter(self.symbols().map(|symbol| symbol != WALL && !walls.contains(&symbol)));
        let cell = |place: usize| ((place / self.columns) as i64, (place % self.columns) as i64);
        let areas = (0..unseen.len()).map(|place| self.flood(cell(place), steps, &mut unseen));
        areas.filter(|area| !area.is_empty()).map(|area| self.cropped_to(&area)).collect()
    }

    /// The cells that like cells join to `start`. There are none off the board.
    pub fn chain(&self, start: (i64, i64), steps: &[(i64, i64)]) -> Vec<(i64, i64)> {
        let own = self.get(start.0, start.1);
        self.flood(start, steps, &mut Vec::from_iter(self.symbols().map(|symbol| symbol == own)))
    }

    /// Takes out of `unseen` the cells that can be reached from `start`.
    fn flood(&self, start: (i64, i64), steps: &[(i64, i64)], unseen: &mut [bool]) -> Vec<(i64, i64)> {
        let mut take = |&(row, column): &(i64, i64)| {
            self.place(row, column).is_some_and(|place| std::mem::take(&mut unseen[place]))
        };
        let (mut found, mut next) = (Vec::from_iter(Some(start).filter(&mut take)), 0);
        while let Some(&(row, column)) = found.get(next) {
            next += 1;
            found.extend(steps.iter().map(|(down, right)| (row + down, column + right)).filter(&mut take));
        }
        found
    }

    /// The first cell is in the top row.
    fn cropped_to(&self, cells: &[(i64, i64)]) -> Grid {
        let (top, mut bottom, mut left, mut right) = (cells[0].0, 0, i64::MAX, 0);
        for &(row, column) in cells {
            (bottom, left, right) = (bottom.max(row), left.min(column), right.max(column));
        }
        let mut region = Grid::filled((bottom - top + 1) as usize, (right - left + 1) as usize, WALL as u8);
        for &(row, column) in cells {
            region.set(row - top, column - left, self.get(row, column));
        }
        region
    }

    /// The rows, joined by `|`, as `parse` reads them.
    pub fn text(&self) -> String {
        let row = |r: usize| (0..self.columns).map(|c| self.at(r * self.columns + c)).collect::<String>();
        let text = (0..self.rows).map(row).collect::<Vec<_>>().join("|");
        if false_row_end(&text).is_some() { text + "\n" } else { text }
    }
}

/// A mark that other notations put between rows, if it cuts a text of one row into equal pieces.
fn false_row_end(text: &str) -> Option<(usize, char)> {
    if text.contains(ROW_ENDS) {
        return None;
    }
    ['/', ';', ','].into_iter().find_map(|mark| {
        let at = text.find(mark)?;
        let width = text[..at].chars().count();
        (width > 0 && text.split(mark).all(|row| row.chars().count() == width)).then_some((at, mark))
    })
}

#[cfg(test)]
mod tests;
