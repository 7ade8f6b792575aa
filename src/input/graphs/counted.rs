//! Counted edge lists: `VERTICES EDGES`, then the edges, any number to a line. nauty's `showg -e` writes them.
//!
//! A file of one graph may leave out the number of edges, or list each edge in both directions.

use super::{Edge, append, distinct, lines, numbered, titled_order, token};
use crate::fault::counted;
use crate::fault::mistake::ReadError;
use crate::input::line::Span;
use crate::limits::Budget;
use crate::theory::graph::Graph;

const FORM: &str =
    "each graph opens with its numbers of vertices and edges, such as `3 2`, then lists the edges";

struct Block<'a> {
    counts: Span<'a>,
    order: u64,
    size: Option<u64>,
    edges: Vec<Edge>,
}

pub fn read(file: Span, budget: &Budget) -> Result<Vec<Graph>, ReadError> {
    let blocks = match blocks(file, false, budget) {
        Ok(whole) if whole.len() == 1 && whole[0].is_in_both_directions(budget)? => whole,
        _ => blocks(file, true, budget)?,
    };
    let reaches_its_order = |block: &Block| block.edges.iter().any(|&(u, v)| u.max(v) as u64 == block.order);
    let first = i64::from(blocks.iter().any(reaches_its_order));
    let mut graphs = Vec::new();
    for Block { counts, order, size, edges } in blocks {
        let is_outside = |end: &i64| *end < first || (*end - first) as u64 >= order;
        if let Some(end) = edges.iter().flat_map(|&(u, v)| [u, v]).find(is_outside) {
            let message =
                format!("this line declares {order} vertices, numbered from {first}, so none is {end}");
            return Err(counts.mistake(message).with_help(FORM).into());
        } else if let Some(size) = size.filter(|&size| size > edges.len() as u64) {
            let message =
                format!("this line declares {}, but the file lists {}", counted(size, "edge"), edges.len());
            return Err(counts.mistake(message).with_help(FORM).into());
        }
        append(&mut graphs, numbered(first, order, edges, budget)?, budget)?;
    }
    Ok(graphs)
}

/// Unless `ends_at_its_size`, the first graph takes all the edges.
fn blocks<'a>(file: Span<'a>, ends_at_its_size: bool, budget: &Budget) -> Result<Vec<Block<'a>>, ReadError> {
    let mut blocks: Vec<Block> = Vec::new();
    for line in lines(file).filter(|line| titled_order(*line).is_none()) {
        let mut words = token::entries(line);
        let is_full = |block: &Block| ends_at_its_size && block.size == Some(block.edges.len() as u64);
        if blocks.last().is_none_or(is_full) {
            let Some(order) = words.next().map(token::count).transpose()? else { continue };
            let size = words.next().map(token::count).transpose()?;
            if size.is_none() && !blocks.is_empty() {
                return Err(line.mistake("this line lacks the number of edges").with_help(FORM).into());
            }
            append(&mut blocks, Block { counts: line, order, size, edges: Vec::new() }, budget)?;
        }
        let block = blocks.last_mut().expect("one has begun");
        while let Some(u) = words.next() {
            let v = words.next().ok_or_else(|| u.mistake("this edge has only one end").with_help(FORM))?;
            if is_full(block) {
                return Err(u.mistake("this edge is one more than were declared").with_help(FORM).into());
            }
            append(&mut block.edges, (token::vertex(u)?, token::vertex(v)?), budget)?;
        }
    }
    Ok(blocks)
}

impl Block<'_> {
    fn is_in_both_directions(&self, budget: &Budget) -> Result<bool, ReadError> {
        let upward = self.edges.iter().filter(|(u, v)| u < v).count();
        let downward = self.edges.iter().filter(|(u, v)| u > v).count();
        Ok(upward == downward && self.size == Some(distinct(&self.edges, budget)?))
    }
}
