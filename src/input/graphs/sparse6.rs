//! The edges of a line of sparse6, nauty's format for graphs with few edges.
//!
//! The bits are steps. The first bit of a step may advance the current vertex. The others give a vertex: one further
//! on becomes current, and any other is joined to the current one.

use super::graph6::ZERO;
use super::{Edge, append};
use crate::fault::mistake::ReadError;
use crate::input::line::Span;
use crate::limits::Budget;

/// In ascending order.
pub fn edges(line: Span, order: u64, bytes: &[u8], budget: &Budget) -> Result<Vec<Edge>, ReadError> {
    let bit = |place: usize| u64::from((bytes[place / 6] - ZERO) >> (5 - place % 6) & 1);
    let width = (u64::BITS - order.saturating_sub(1).leading_zeros()) as usize;
    let (mut edges, mut current, mut place, length) = (Vec::new(), 0, 0, 6 * bytes.len());
    while place + width < length {
        budget.check()?;
        let other = (1..=width).fold(0, |other, offset| other << 1 | bit(place + offset));
        current += bit(place);
        if current.max(other) >= order {
            break;
        } else if other > current {
            current = other;
        } else {
            append(&mut edges, (other as i64, current as i64), budget)?;
        }
        place += 1 + width;
    }
    // Only the spare bits of the last character may be no step.
    if length - place >= 6 {
        return Err(line.mistake("this sparse6 line is damaged or cut short").into());
    }
    edges.sort_unstable();
    // For one vertex NetworkX writes wider steps than nauty does, so that its loop reads as two.
    if order > 1
        && let Some([(u, v), _]) = edges.array_windows().find(|[one, next]| one == next)
    {
        let message = format!("this graph has the edge {u}-{v} twice, and graphs have no parallel edges");
        return Err(line.mistake(message).with_help("nauty's `copyg -g` merges them").into());
    }
    Ok(edges)
}
