//! Edges written with dashes: `0-1 1-2-3 7`.

use super::token::{FORM, Kind, NEGATIVE, Token};
use super::{Listing, repeated_edge};
use crate::fault::mistake::Mistake;
use hashbrown::HashSet;

pub fn read(tokens: &[Token], listing: &mut Listing) -> Result<(), Mistake> {
    let mut alone = HashSet::new();
    for (place, token) in tokens.iter().enumerate() {
        let (before, after) = (tokens[..place].last(), tokens.get(place + 1));
        let refuse = |message, help| Err(token.span.mistake(message).with_help(help));
        match token.kind {
            Kind::Dash => match (before.and_then(Token::label), after.and_then(Token::label)) {
                (Some(u), Some(v)) => listing.edges.push((u, v)),
                (None, _) => return refuse("this edge has no first vertex", NEGATIVE),
                (_, None) => return refuse("this edge has no second vertex", NEGATIVE),
            },
            Kind::Label(_) if before.into_iter().chain(after).any(|next| next.kind == Kind::Dash) => {}
            // `0 1, 1 2` is surely meant as two edges.
            Kind::Label(vertex) if !alone.insert(vertex) => {
                return refuse("this vertex stands alone twice: is a dash missing?", FORM);
            }
            Kind::Label(vertex) => listing.vertices.push(vertex),
            Kind::Bracket => return refuse("edges in text take no brackets", FORM),
            Kind::Comma => {}
        }
    }
    Ok(())
}

/// Not for files, which often list each edge in both directions.
pub fn refuse_repeats(tokens: &[Token]) -> Result<(), Mistake> {
    let mut seen = HashSet::new();
    for [first, between, last] in tokens.array_windows() {
        if let (Some(u), Kind::Dash, Some(v)) = (first.label(), between.kind, last.label())
            && !seen.insert((u.min(v), u.max(v)))
        {
            return Err(repeated_edge(first.span.start..last.span.start + last.span.text.len()));
        }
    }
    Ok(())
}
