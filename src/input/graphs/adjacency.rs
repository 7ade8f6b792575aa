//! Adjacency lists, as NetworkX and nauty's `showg` write them.

use super::edge_list::without_attributes;
use super::{Listing, append, lines, titled_order, token};
use crate::fault::mistake::ReadError;
use crate::input::line::Span;
use crate::limits::Budget;
use crate::theory::graph::Graph;

const COLONS: &str = "each vertex has a list such as `0 : 1 2;`";
const MULTILINE: &str =
    "each vertex has a line `VERTEX COUNT`, then a line `NEIGHBOUR {}` for each neighbour";

/// Each line is a vertex and its neighbours: `0 1 2`.
pub fn read(file: Span, budget: &Budget) -> Result<Graph, ReadError> {
    let mut listing = Listing::default();
    for line in lines(file) {
        budget.check()?;
        let mut vertices = token::entries(line).map(token::vertex);
        let Some(u) = vertices.next().transpose()? else { continue };
        listing.add_vertex(u, budget)?;
        for v in vertices {
            listing.add_edge((u, v?), budget)?;
        }
    }
    Ok(listing.graph(budget)?)
}

/// Lists such as `0 : 1 2;`, which may run over several lines up to the `;`. A title or an order opens each graph.
pub fn read_with_colons(file: Span, budget: &Budget) -> Result<Vec<Graph>, ReadError> {
    let has_semicolons = lines(file).any(|line| line.text.ends_with(';'));
    let (mut rest, mut graphs) = (lines(file).peekable(), Vec::new());
    while let Some(&opening) = rest.peek() {
        let order = titled_order(opening).or(opening.text.parse().ok());
        if order.is_some() {
            rest.next();
        } else if !opening.text.contains(':') {
            return Err(opening.mistake("this line has no colon").with_help(COLONS).into());
        }
        let mut listing = Listing::default();
        while let Some(line) = rest.next_if(|line| line.text.contains(':')) {
            let (head, tail) = line.text.split_once(':').expect("it has a colon");
            let (u, mut piece) = (token::vertex(line.part(head.trim()))?, Some(line.part(tail)));
            listing.add_vertex(u, budget)?;
            while let Some(neighbours) = piece {
                budget.check()?;
                for v in token::entries(neighbours) {
                    listing.add_edge((u, token::vertex(v)?), budget)?;
                }
                let goes_on = has_semicolons && !neighbours.text.ends_with(';');
                piece = rest.next_if(|next| goes_on && !next.text.contains(':'));
            }
        }
        let lists = listing.vertices.len();
        let graph = listing.graph(budget)?;
        if let Some(order) = order.filter(|&order| order != lists as u64 || order != graph.order() as u64) {
            let message = format!(
                "this graph has order {order}, but {lists} lists of {} vertices follow",
                graph.order()
            );
            return Err(opening.mistake(message).with_help(COLONS).into());
        }
        append(&mut graphs, graph, budget)?;
    }
    Ok(graphs)
}

pub fn read_multiline(file: Span, budget: &Budget) -> Result<Graph, ReadError> {
    let (mut listing, mut rest) = (Listing::default(), lines(file));
    while let Some(line) = rest.next() {
        budget.check()?;
        let [u, count] = token::entries(line).take(3).collect::<Vec<_>>()[..] else {
            return Err(line
                .mistake("expected a vertex and its number of neighbours")
                .with_help(MULTILINE)
                .into());
        };
        let u = token::vertex(u)?;
        listing.add_vertex(u, budget)?;
        for _ in 0..token::count(count)? {
            let next = rest.next().ok_or_else(|| count.mistake("the file ends before so many neighbours"))?;
            let [v] = token::entries(without_attributes(next).0).take(2).collect::<Vec<_>>()[..] else {
                return Err(next.mistake("expected one neighbour").with_help(MULTILINE).into());
            };
            listing.add_edge((u, token::vertex(v)?), budget)?;
        }
    }
    Ok(listing.graph(budget)?)
}
