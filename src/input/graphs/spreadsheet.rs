//! Edge lists that a spreadsheet or a data frame saves: perhaps titles, perhaps headings, then an edge in each row.

use super::doubt::Doubt;
use super::headings::columns_of_the_ends;
use super::{COMMENT_MARKS, Listing, lines, token};
use crate::fault::mistake::{Mistake, ReadError};
use crate::input::line::{Span, is_space};
use crate::limits::Budget;
use crate::theory::graph::Graph;

/// The comma is last, since beside the others it may be a decimal mark.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// So many rows are searched for the headings or the first edge.
const OPENING_ROWS: usize = 100;
const TOTALS: [&str; 6] = ["total", "totals", "total:", "subtotal", "grand total", "sum"];
const HEADINGS: &str = "put the headings `source` and `target` above the two ends";

struct Row<'a> {
    place: Span<'a>,
    record: csv::StringRecord,
}

/// It opens with words, or with the empty heading of an index. One that opens with numbers is a plain edge list.
pub fn is_shown_by(file: Span) -> bool {
    let is_text = |line: Span| {
        (line.text.contains(char::is_alphabetic) || line.text.starts_with([',', ';']))
            && !line.text.contains('{')
    };
    let first = lines(file).find(|line| line.text.contains(char::is_alphanumeric));
    (first.is_some_and(is_text) || numbers_its_rows(file)) && delimiter(file).is_some()
}

/// A cell of just `#` is the usual heading of a column of row numbers, and opens no comment.
fn numbers_its_rows(row: Span) -> bool {
    row.text.starts_with("#,") || row.text.starts_with("#;")
}

pub fn read(file: Span, is_named: bool, budget: &Budget) -> Result<Graph, ReadError> {
    let mut rows = rows(file, delimiter(file).unwrap_or(b',')).peekable();
    let mut above = Vec::new();
    while let Some(row) = rows.next_if(|row| row.is_comment() || !row.is_data()) {
        budget.check()?;
        row.refuse_open_quote()?;
        if row.is_comment() {
            continue;
        }
        match columns_of_the_ends(&row.cells().collect::<Vec<_>>())[..] {
            [] => super::append(&mut above, row, budget)?,
            [ends] => return under_headings(ends, row.record.len(), rows, budget),
            _ => {
                let mistake =
                    row.place.mistake("more than two of these headings could name the ends of an edge");
                return Err(mistake.with_help("delete or rename the other columns").into());
            }
        }
    }
    let has_headings = above.last().is_some_and(|last| last.filled().count() > 1);
    let is_wide = rows.peek().is_some_and(|first| first.filled().count() > 2);
    for (index, row) in above.iter().enumerate() {
        let is_last = index + 1 == above.len();
        match row.filled().collect::<Vec<_>>()[..] {
            [_, _, ref more @ ..] if is_last && (is_wide || !more.is_empty()) => {
                let mistake = row.place.mistake("these headings do not say which two columns are the ends");
                return Err(mistake.with_help(HEADINGS).into());
            }
            [u, v] if is_last && !is_vertex(u) && !is_vertex(v) => {
                if !is_named {
                    let mistake = row.place.mistake("this row could be headings, or an edge between names");
                    let help = "vertices are whole numbers; for headings, write `format = \"csv\"` after the file's name";
                    return Err(mistake.with_help(help).into());
                }
            }
            [title] if !title.starts_with('#') => {}
            _ => (0..row.record.len()).try_for_each(|column| row.vertex(column).map(drop))?,
        }
    }
    two_columns(rows, is_named || has_headings, budget)
}

/// The other columns are dropped.
fn under_headings<'a>(
    ends: [usize; 2],
    width: usize,
    rows: impl Iterator<Item = Row<'a>>,
    budget: &Budget,
) -> Result<Graph, ReadError> {
    let mut listing = Listing::default();
    for row in rows {
        budget.check()?;
        row.refuse_open_quote()?;
        if row.is_comment() {
            if ends.iter().all(|&end| row.record.get(end).is_some_and(is_vertex)) {
                let mistake = row.place.mistake("this row could be a comment or an edge");
                return Err(mistake.with_help("delete the row, or the mark at its start").into());
            }
        } else if row.cells().any(|cell| TOTALS.iter().any(|word| word.eq_ignore_ascii_case(cell))) {
            let mistake = row.place.mistake("this looks like a row of totals, and no edge");
            return Err(mistake.with_help("delete the row").into());
        } else if row.cells().skip(width).any(|cell| !without_comment(cell).is_empty()) {
            let mistake = row.place.mistake("this row has more cells than there are headings");
            return Err(mistake.with_help("give each column a heading").into());
        } else {
            match (row.vertex(ends[0])?, row.vertex(ends[1])?) {
                (Some(u), Some(v)) => listing.add_edge((u, v), budget)?,
                (Some(vertex), None) if row.record.len() == 1 => listing.add_vertex(vertex, budget)?,
                _ => return Err(row.lacks_an_end().into()),
            }
        }
    }
    Ok(listing.graph(budget)?)
}

fn two_columns<'a>(
    rows: impl Iterator<Item = Row<'a>>,
    is_certain: bool,
    budget: &Budget,
) -> Result<Graph, ReadError> {
    let (mut listing, mut doubt) = (Listing::default(), Doubt::default());
    for row in rows {
        budget.check()?;
        row.refuse_open_quote()?;
        if row.is_comment() {
            continue;
        } else if row.filled().count() > 2 {
            let mistake = row.place.mistake("this row has a third column, and no headings name the two ends");
            return Err(mistake.with_help(HEADINGS).into());
        }
        let mut ends = (0..row.record.len()).filter_map(|column| row.vertex(column).transpose());
        let (Some(u), v) = (ends.next().transpose()?, ends.next().transpose()?) else { continue };
        match v {
            Some(v) => listing.add_edge((u, v), budget)?,
            None if row.record.len() == 1 => listing.add_vertex(u, budget)?,
            None => return Err(row.lacks_an_end().into()),
        }
        if !is_certain {
            doubt.take(row.place, u, v, budget)?;
        }
    }
    doubt.settle(&listing.edges, budget).map_err(|error| match error {
        ReadError::Mistake(mistake) => mistake.with_help(HEADINGS).into(),
        stopped => stopped,
    })?;
    Ok(listing.graph(budget)?)
}

/// The one that gives headings which name the ends, or else a row with two vertices.
fn delimiter(file: Span) -> Option<u8> {
    let gives = |test: fn(&Row) -> bool| {
        DELIMITERS.into_iter().find(|&delimiter| {
            rows(file, delimiter).filter(|row| !row.is_comment()).take(OPENING_ROWS).any(|row| test(&row))
        })
    };
    gives(|row| !columns_of_the_ends(&row.cells().collect::<Vec<_>>()).is_empty())
        .or_else(|| gives(|row| row.cells().filter(|cell| is_vertex(cell)).count() > 1))
}

/// The rows that are not empty.
fn rows(file: Span<'_>, delimiter: u8) -> impl Iterator<Item = Row<'_>> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(file.text.as_bytes());
    let next = move || {
        let (start, mut record) = (reader.position().byte() as usize, csv::StringRecord::new());
        let is_read = reader.read_record(&mut record).expect("rows of any length are cut from valid text");
        let place = file.text[start..reader.position().byte() as usize].trim_matches(is_space);
        is_read.then(|| Row { place: file.part(place), record })
    };
    std::iter::from_fn(next).filter(|row| row.cells().any(|cell| !cell.is_empty()))
}

fn without_comment(cell: &str) -> &str {
    Span::whole(cell).without_comment(COMMENT_MARKS).text
}

fn is_vertex(cell: &str) -> bool {
    token::vertex(Span::whole(without_comment(cell))).is_ok()
}

impl Row<'_> {
    fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(|cell| cell.trim_matches(is_space))
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !without_comment(cell).is_empty())
    }

    fn is_comment(&self) -> bool {
        let first = self.cells().next().unwrap_or_default();
        !first.is_empty() && without_comment(first).is_empty() && !numbers_its_rows(self.place)
    }

    fn is_data(&self) -> bool {
        self.filled().next().is_some_and(is_vertex) || self.cells().filter(|cell| is_vertex(cell)).count() > 1
    }

    /// `None` for an empty cell.
    fn vertex(&self, column: usize) -> Result<Option<i64>, Mistake> {
        let cell = without_comment(self.record.get(column).unwrap_or_default());
        let place = self.place.text.find(cell).map(|start| &self.place.text[start..start + cell.len()]);
        let place = place.map_or(self.place, |place| self.place.part(place));
        let vertex = (!cell.is_empty()).then(|| token::vertex(Span::whole(cell))).transpose();
        vertex.map_err(|mistake| Mistake { at: place.start..place.start + place.text.len(), ..mistake })
    }

    /// Such a quote would take the rows after it for part of one cell.
    fn refuse_open_quote(&self) -> Result<(), Mistake> {
        let Some((first_line, _)) = self.place.text.split_once('\n') else { return Ok(()) };
        if self.is_comment() || self.place.text.matches('"').count() % 2 == 1 {
            return Err(self.place.part(first_line).mistake("a quote in this row is not closed"));
        }
        Ok(())
    }

    fn lacks_an_end(&self) -> Mistake {
        let help = "fill in both ends; an isolated vertex has a row of one cell, with no separator";
        self.place.mistake("this edge lacks an end").with_help(help)
    }
}
