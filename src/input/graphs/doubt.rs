//! Lines of one or two bare numbers read as edges and vertices, but other formats have such lines too.

use super::{Edge, distinct};
use crate::fault::mistake::ReadError;
use crate::input::line::Span;
use crate::limits::{Budget, Stop};
use hashbrown::HashSet;

/// The opening lines of a file, for as long as they hold bare numbers.
#[derive(Default)]
pub struct Doubt<'a> {
    first: Option<Span<'a>>,
    rows: Vec<(i64, Option<i64>)>,
    alone: HashSet<i64>,
    /// The first number that stands alone, and is no likely vertex.
    odd: Option<(Span<'a>, &'static str)>,
}

impl<'a> Doubt<'a> {
    pub fn take(&mut self, line: Span<'a>, u: i64, v: Option<i64>, budget: &Budget) -> Result<(), Stop> {
        self.first.get_or_insert(line);
        if v.is_none() && self.odd.is_none() {
            if line.text.len() > 1 && line.text.starts_with('0') {
                self.odd = Some((line, "this looks like a row of an adjacency matrix"));
            } else if !self.alone.insert(u) {
                self.odd = Some((line, "this number stands alone twice, so it may be no vertex"));
            }
        }
        budget.grow(&mut self.rows, 1).map(|()| self.rows.push((u, v)))
    }

    /// `edges` are all that the file lists, in any spelling.
    pub fn settle(self, edges: &[Edge], budget: &Budget) -> Result<(), ReadError> {
        let (Some(line), Some(&opening)) = (self.first, self.rows.first()) else { return Ok(()) };
        let (line, message) = match opening {
            _ if self.is_matrix(line) => (line, "this looks like an adjacency matrix"),
            (n, Some(m)) if self.is_counted() || counts_one_graph(n, m, &edges[1..], budget)? => {
                (line, "this line could be an edge, or the numbers of vertices and edges")
            }
            (n @ 1.., None) if self.bounds_what_follows(n, edges) || n == edges.len() as i64 => {
                let mistake = line.mistake("this line could be a vertex, or the number of vertices or edges");
                return Err(mistake.with_help("give an isolated vertex a line at the end").into());
            }
            _ => match self.odd {
                Some(odd) => odd,
                None => return Ok(()),
            },
        };
        Err(line.mistake(message).into())
    }

    /// Wider rows with gaps have been refused for their third number.
    fn is_matrix(&self, line: Span) -> bool {
        let is_binary = |number: i64| number.to_string().bytes().all(|digit| matches!(digit, b'0' | b'1'));
        match self.rows[..] {
            // Both readings of this one are the same graph.
            [(0, Some(1)), (1, Some(0))] => false,
            [(0 | 1, Some(0 | 1)), (0 | 1, Some(0 | 1))] => true,
            [_, _, ..] if line.text.len() == self.rows.len() => {
                self.rows.iter().all(|&(u, v)| v.is_none() && is_binary(u))
            }
            _ => false,
        }
    }

    /// Whether the numbers are `n m` and then the 2m ends of edges, for one graph or for several.
    fn is_counted(&self) -> bool {
        let mut numbers = self.rows.iter().flat_map(|&(u, v)| [Some(u), v]).flatten();
        while let Some(n) = numbers.next() {
            let Some(m @ 0..) = numbers.next() else { return false };
            if !(0..m.saturating_mul(2)).all(|_| numbers.next().is_some_and(|end| n > 0 && end <= n)) {
                return false;
            }
        }
        true
    }

    /// Whether `n` could be the order of a graph whose edges run to the next number that stands alone.
    fn bounds_what_follows(&self, n: i64, edges: &[Edge]) -> bool {
        let length = self.rows[1..].iter().position(|row| row.1.is_none()).unwrap_or(edges.len());
        edges[..length].iter().all(|&(u, v)| u.max(v) <= n)
    }
}

/// An edge may be listed in both directions, or counted in both.
fn counts_one_graph(n: i64, m: i64, edges: &[Edge], budget: &Budget) -> Result<bool, Stop> {
    if n <= 0 || m <= 0 || edges.iter().any(|&(u, v)| u.max(v) > n) {
        return Ok(false);
    }
    let listed = edges.len() as u64;
    Ok([listed, 2 * listed, distinct(edges, budget)?].contains(&(m as u64)))
}
