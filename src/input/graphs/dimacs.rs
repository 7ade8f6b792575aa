//! The DIMACS format: comments `c …`, a line `p edge VERTICES EDGES`, then `e U V` for each edge.
//!
//! Its variants add weights and lines about colours or places, which are dropped. Those of the PACE challenges,
//! such as `p tw`, leave out the `e`.

use super::{Edge, append, distinct, lines, numbered, token};
use crate::fault::mistake::{Mistake, ReadError};
use crate::input::line::Span;
use crate::limits::Budget;
use crate::theory::graph::Graph;

const FORM: &str = "a DIMACS file has a line `p edge VERTICES EDGES`, then `e U V` for each edge";
/// The problems that are posed on an undirected graph.
const PROBLEMS: [&str; 11] = ["edge", "edges", "col", "clq", "band", "tw", "td", "tdp", "tww", "cep", "ds"];

/// A `p` line, and what has followed it.
struct Problem<'a> {
    line: Span<'a>,
    order: u64,
    size: u64,
    edges: Vec<Edge>,
    /// Where a vertex 0 first occurs, and where one that equals the order does.
    zero: Option<Span<'a>>,
    last: Option<Span<'a>>,
}

pub fn is_comment(line: Span) -> bool {
    line.text.starts_with('c')
}

pub fn is_shown_by(file: Span) -> bool {
    let first_word = |line: Option<Span<'_>>, words: &[&str]| {
        line.and_then(|line| line.words().next()).is_some_and(|word| words.contains(&word.text))
    };
    first_word(lines(file).next(), &["c", "e"])
        || first_word(lines(file).find(|line| !is_comment(*line)), &["p"])
}

/// Each `p` line opens a graph. The vertices keep their labels, which start at 1 unless a 0 occurs.
pub fn read(file: Span, budget: &Budget) -> Result<Vec<Graph>, ReadError> {
    let (mut graphs, mut open) = (Vec::new(), None::<Problem>);
    for line in lines(file).filter(|line| !is_comment(*line)) {
        budget.check()?;
        let refuse = |span: Span, message| Err(span.mistake(message).with_help(FORM).into());
        let is_number = |word: Span| word.text.parse::<f64>().is_ok();
        match (&line.words().take(5).collect::<Vec<_>>()[..], &mut open) {
            (&[kind, problem, order, size], _) if kind.text == "p" => {
                if !PROBLEMS.contains(&problem.text.to_lowercase().as_str()) {
                    return refuse(problem, "this kind of DIMACS file holds no undirected graph");
                }
                let (order, size) = (token::count(order)?, token::count(size)?);
                let next = Problem { line, order, size, edges: Vec::new(), zero: None, last: None };
                if let Some(done) = open.replace(next) {
                    append(&mut graphs, done.graph(budget)?, budget)?;
                }
            }
            ([kind, ..], None) if kind.text == "e" => {
                return refuse(line, "this edge comes before the `p` line");
            }
            (&[kind, u, v], Some(problem)) if kind.text == "e" => problem.add(u, v, budget)?,
            (&[kind, u, v, weight], Some(problem)) if kind.text == "e" && is_number(weight) => {
                problem.add(u, v, budget)?;
            }
            (&[u, v], Some(problem)) if is_number(u) => problem.add(u, v, budget)?,
            (&[kind, vertex, ..], Some(problem)) if matches!(kind.text, "n" | "f") => {
                problem.vertex(vertex)?;
            }
            ([kind, ..], _) if matches!(kind.text, "d" | "v" | "x") => {}
            _ => return refuse(line, "this line is neither `p edge VERTICES EDGES` nor `e U V`"),
        }
    }
    let last = open.ok_or_else(|| Mistake::new(0..0, "this DIMACS file has no `p` line").with_help(FORM))?;
    append(&mut graphs, last.graph(budget)?, budget)?;
    Ok(graphs)
}

impl<'a> Problem<'a> {
    fn add(&mut self, u: Span<'a>, v: Span<'a>, budget: &Budget) -> Result<(), ReadError> {
        let edge = (self.vertex(u)?, self.vertex(v)?);
        Ok(append(&mut self.edges, edge, budget)?)
    }

    fn vertex(&mut self, word: Span<'a>) -> Result<i64, Mistake> {
        let (vertex, order) = (token::count(word)?, self.order);
        self.zero = self.zero.or((vertex == 0).then_some(word));
        self.last = self.last.or((vertex == order).then_some(word));
        if vertex > order {
            Err(word.mistake(format!("there is no vertex {vertex}: the `p` line declares {order} vertices")))
        } else if self.zero.is_some() && self.last.is_some() {
            let message =
                format!("both 0 and {order} occur, but the `p` line declares only {order} vertices");
            Err(word.mistake(message).with_help("number the vertices from 1, or all from 0"))
        } else {
            Ok(vertex as i64)
        }
    }

    fn graph(self, budget: &Budget) -> Result<Graph, ReadError> {
        let (size, listed) = (self.size, self.edges.len() as u64);
        // An edge may be listed in both directions, or counted in both.
        if size != listed && size != 2 * listed && size != distinct(&self.edges, budget)? {
            let message = format!("the number of edges is {size} here, but the file lists {listed}");
            let help = "check that the file is complete, then correct this line";
            return Err(self.line.mistake(message).with_help(help).into());
        }
        Ok(numbered(self.zero.is_none().into(), self.order, self.edges, budget)?)
    }
}
