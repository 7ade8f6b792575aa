//! Adjacency matrices of 0 and 1, with or without gaps. Each may have its order above it, as from nauty's `showg -a`.

use super::{append, lines, numbered, titled_order, token};
use crate::fault::mistake::{Mistake, ReadError};
use crate::input::line::Span;
use crate::limits::Budget;
use crate::theory::graph::Graph;
use hashbrown::HashSet;

const FORM: &str = "an adjacency matrix is square and symmetric, and holds only 0 and 1, with no headings";

/// The vertices are numbered from 0.
pub fn read(file: Span, budget: &Budget) -> Result<Vec<Graph>, ReadError> {
    let mut rows = lines(file).filter(|line| words(*line).next().is_some()).peekable();
    let mut graphs = Vec::new();
    while let Some(first) = rows.next() {
        let stated = titled_order(first).or_else(|| order_above(first, rows.peek().copied()));
        let order = stated.unwrap_or_else(|| entries(first).count() as u64);
        let mut own_rows = stated.is_none().then_some(first).into_iter().chain(&mut rows);
        let (mut edges, mut above_the_diagonal) = (Vec::new(), HashSet::new());
        for u in 0..order {
            let message = || format!("this matrix has order {order}, but ends after {u} of its rows");
            let row = own_rows.next().ok_or_else(|| first.mistake(message()).with_help(FORM))?;
            let length = entries(row).count();
            if length as u64 != order {
                let message = format!("the matrix has order {order}, but this row has length {length}");
                return Err(row.mistake(message).with_help(FORM).into());
            }
            for (v, entry) in (0..).zip(entries(row)) {
                budget.check()?;
                let is_edge = is_one(entry)?;
                if v < u && is_edge != above_the_diagonal.remove(&(v, u)) {
                    let message =
                        "this entry differs from its mirror image, but edges have no direction here";
                    return Err(entry.mistake(message).with_help(FORM).into());
                } else if is_edge && v > u {
                    above_the_diagonal.insert((u, v));
                } else if is_edge {
                    append(&mut edges, (v as i64, u as i64), budget)?;
                }
            }
        }
        append(&mut graphs, numbered(0, order, edges, budget)?, budget)?;
    }
    Ok(graphs)
}

/// `10` is an order only above a row of ten entries.
fn order_above(line: Span, next: Option<Span>) -> Option<u64> {
    let order = line.text.parse().ok().filter(|_| !line.text.starts_with('0'))?;
    (!is_binary(line) || next.is_some_and(|next| entries(next).count() as u64 == order)).then_some(order)
}

fn is_binary(word: Span) -> bool {
    word.text.bytes().all(|digit| matches!(digit, b'0' | b'1'))
}

fn words(row: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    row.text.split(['[', ']', '{', '}']).flat_map(move |piece| token::entries(row.part(piece)))
}

/// A row without gaps has an entry for each digit.
fn entries(row: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let has_gaps = !is_binary(row);
    let digits = (0..if has_gaps { 0 } else { row.text.len() }).map(move |at| row.part(&row.text[at..=at]));
    digits.chain(has_gaps.then(|| words(row)).into_iter().flatten())
}

fn is_one(entry: Span) -> Result<bool, Mistake> {
    match entry.text.parse::<f64>() {
        Ok(0.0) => Ok(false),
        Ok(1.0) => Ok(true),
        _ => Err(entry.mistake("this entry is neither 0 nor 1").with_help(FORM)),
    }
}
