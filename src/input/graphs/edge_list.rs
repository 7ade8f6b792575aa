//! Edge lists: `0 1`, `0,1`, `0-1`, `0 -- 1` or `(0, 1)` on each line. A number alone is a vertex.
//!
//! The format has no standard, so unless the user names it, a file that could also mean another graph is refused.

use super::doubt::Doubt;
use super::token::{self, Kind, PAIRS, Token, tokens};
use super::{Listing, dashed, headings, lines};
use crate::fault::mistake::{Mistake, ReadError};
use crate::input::line::Span;
use crate::limits::Budget;
use crate::theory::graph::Graph;

const FORM: &str = "write one edge on each line, as `0 1`";

pub fn read(file: Span, is_named: bool, budget: &Budget) -> Result<Graph, ReadError> {
    let (mut listing, mut row) = (Listing::default(), Vec::new());
    let (mut doubt, mut brackets) = (Doubt::default(), Brackets::default());
    let (mut rows, mut edge_with_number) = (0, None);
    let has_heading = lines(file).next().is_some_and(headings::opens_with_the_ends);
    // Counts and matrices are written in bare numbers, from the first line on.
    let mut is_bare = !has_heading;
    for line in lines(file).skip(has_heading.into()) {
        let (ends, has_attributes) = without_attributes(line);
        row.clear();
        for token in tokens(ends) {
            budget.check()?;
            budget.grow(&mut row, 1)?;
            row.push(token.map_err(|mistake| if rows == 0 { or_a_title(mistake) } else { mistake })?);
        }
        budget.grow(&mut listing.edges, row.len())?;
        budget.grow(&mut listing.vertices, row.len())?;
        let has = |kind| row.iter().any(|token| token.kind == kind);
        if has_attributes {
            listing.edges.push(ends_before_attributes(line, &row)?);
            is_bare = false;
        } else if has(Kind::Dash) {
            let vertices = listing.vertices.len();
            dashed::read(&row, &mut listing)?;
            edge_with_number = edge_with_number.or((listing.vertices.len() > vertices).then_some(line));
            is_bare = false;
        } else if has(Kind::Bracket) || brackets.are_used {
            brackets.read(line, &row, &mut listing)?;
            is_bare = false;
        } else if let Some((u, v)) = pair(&row, true)? {
            match v {
                Some(v) => listing.edges.push((u, v)),
                None => listing.vertices.push(u),
            }
            if is_bare && !is_named {
                doubt.take(line, u, v, budget)?;
            }
        }
        rows += 1;
    }
    if let Some(line) = edge_with_number.filter(|_| rows > 1 && !is_named) {
        let mistake = line.mistake("the number beside an edge here could be a weight or a vertex");
        return Err(mistake.with_help("remove a weight, or give a vertex a line of its own").into());
    }
    if !is_named {
        brackets.settle(file, rows, &listing)?;
        doubt.settle(&listing.edges, budget)?;
    }
    Ok(listing.graph(budget)?)
}

/// Lines of `0 1 2.5`. The weights are dropped.
pub fn read_weighted(file: Span, budget: &Budget) -> Result<Graph, ReadError> {
    let mut listing = Listing::default();
    for line in lines(file).skip(lines(file).next().is_some_and(headings::opens_with_the_ends).into()) {
        match token::entries(line).take(4).collect::<Vec<_>>()[..] {
            [u, v, weight] if weight.text.parse::<f64>().is_ok() => {
                listing.add_edge((token::vertex(u)?, token::vertex(v)?), budget)?;
            }
            _ => return Err(line.mistake("expected two vertices and a weight, such as `0 1 2.5`").into()),
        }
    }
    Ok(listing.graph(budget)?)
}

/// NetworkX ends a line with the edge's attributes: `{}` or `{'weight': 2}`.
pub fn without_attributes(line: Span<'_>) -> (Span<'_>, bool) {
    // A `#` in an attribute has been taken for a comment, so the closing brace may be gone.
    match line.text.find("{'").or(line.text.strip_suffix("{}").map(str::len)) {
        Some(end @ 1..) => (line.part(&line.text[..end]), true),
        _ => (line, false),
    }
}

fn ends_before_attributes(line: Span, row: &[Token]) -> Result<(i64, i64), Mistake> {
    let is_plain = |token: &Token| matches!(token.kind, Kind::Label(_) | Kind::Comma);
    if !row.iter().all(is_plain) {
        return Err(line.mistake("the ends of this edge are not whole numbers").with_help(PAIRS));
    }
    match pair(row, true)? {
        Some((u, Some(v))) => Ok((u, v)),
        _ => Err(line.mistake("this edge has only one end").with_help(FORM)),
    }
}

fn or_a_title(mistake: Mistake) -> Mistake {
    let help = mistake.help.as_ref().map_or(String::new(), |help| format!("{help}; "));
    mistake.with_help(help + "if this line is a title, put `#` before it")
}

/// An edge, a vertex, or nothing.
fn pair(group: &[Token], may_be_vertex: bool) -> Result<Option<(i64, Option<i64>)>, Mistake> {
    let mut labels = group.iter().filter_map(|token| Some((token.label()?, token.span)));
    match [labels.next(), labels.next(), labels.next()] {
        [_, _, Some((_, third))] => {
            Err(third.mistake("an edge has two ends, but here is a third number").with_help(FORM))
        }
        [Some((u, _)), Some((v, _)), _] => Ok(Some((u, Some(v)))),
        [Some((vertex, _)), ..] if group.len() == 1 && may_be_vertex => Ok(Some((vertex, None))),
        [Some((_, end)), ..] => Err(end.mistake("this edge has only one end").with_help(FORM)),
        [None, ..] => Ok(None),
    }
}

/// Edges as pairs in brackets, perhaps inside one list. NetworkX writes the vertices of a grid as pairs too.
#[derive(Default)]
struct Brackets<'a> {
    are_used: bool,
    depth: usize,
    /// The bracket that opens the list.
    list: Option<Span<'a>>,
    /// The last bracket that opened outside all others.
    outermost: Option<Span<'a>>,
    /// The first line with several pairs that are in no list.
    crowded: Option<Span<'a>>,
}

impl<'a> Brackets<'a> {
    fn read(&mut self, line: Span<'a>, row: &[Token<'a>], listing: &mut Listing) -> Result<(), Mistake> {
        self.are_used = true;
        let before = listing.edges.len();
        for group in row.split(|token| token.kind == Kind::Bracket) {
            listing.edges.extend(pair(group, false)?.and_then(|(u, v)| Some((u, v?))));
        }
        for bracket in row.iter().filter(|token| token.kind == Kind::Bracket).map(|token| token.span) {
            if matches!(bracket.text, ")" | "]" | "}") {
                self.depth = self.depth.saturating_sub(1);
                continue;
            }
            match self.depth {
                0 if self.list.is_none() => self.outermost = Some(bracket),
                1 => self.list = self.outermost,
                _ => {
                    let message =
                        "this is not one list of pairs: it holds several graphs, or pairs as vertices";
                    return Err(bracket.mistake(message).with_help(PAIRS));
                }
            }
            self.depth += 1;
        }
        if self.list.is_none() && listing.edges.len() > before + 1 {
            self.crowded.get_or_insert(line);
        }
        Ok(())
    }

    fn settle(self, file: Span, rows: usize, listing: &Listing) -> Result<(), Mistake> {
        if let Some(open) = self.outermost.filter(|_| self.depth > 0) {
            return Err(open
                .mistake("this bracket is never closed")
                .with_help("check that the file is complete"));
        }
        let is_one_edge = listing.edges.len() == 2;
        // NetworkX puts the time above an adjacency list.
        let is_adjacency_list = self.are_used && file.text.contains("\n# GMT ");
        let doubtful = (self.crowded.filter(|_| rows > 1 || is_one_edge))
            .or(self.list.filter(|list| list.text == "(" && is_one_edge))
            .or(self.outermost.filter(|_| is_adjacency_list));
        let message = "a pair here could be an edge, or one vertex of a grid";
        doubtful.map_or(Ok(()), |place| Err(place.mistake(message).with_help(PAIRS)))
    }
}
