//! Reads what can be read of a text that has mistakes.

use super::ast::Statement;
use super::{layout, parse};
use crate::fault::{Fault, Source, Span};
use crate::limits::FILE_SIZE;
use std::sync::Arc;

pub struct Recovered {
    /// Their spans are in `legible`.
    pub statements: Vec<Statement>,
    /// The text with spaces in place of what does not parse, so it has the same offsets.
    pub legible: Arc<Source>,
    /// What does not parse, with its first mistake.
    pub illegible: Vec<(Span, Fault)>,
}

/// Fails only if nothing can be read.
pub fn recover(source: &Arc<Source>) -> Result<Recovered, Fault> {
    FILE_SIZE.admit(source.text.len())?;
    let first_fault = match parse(source) {
        Ok(statements) => {
            return Ok(Recovered { statements, legible: source.clone(), illegible: Vec::new() });
        }
        Err(fault) => fault,
    };
    let with_text = |text: String| Source::new(source.name.clone(), text, source.folder.clone());
    let (mut legible, mut illegible) = (String::new(), Vec::new());
    while legible.len() < source.text.len() {
        let (start, rest) = (legible.len(), &source.text[legible.len()..]);
        let piece = with_text(rest[..layout::first_statement_length(rest)].into());
        let Err(mut fault) = parse(&piece) else {
            legible += &piece.text;
            continue;
        };
        legible.extend(piece.text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        let whole = Span::new(source, start, legible.len());
        if let Some(span) = fault.0.span.as_mut().filter(|span| Arc::ptr_eq(&span.source, &piece)) {
            *span = Span::new(source, start + span.start as usize, start + span.end as usize);
        }
        illegible.push((whole.clone(), fault.at(&whole)));
    }
    let legible = with_text(legible);
    let statements = parse(&legible).map_err(|_| first_fault)?;
    Ok(Recovered { statements, legible, illegible })
}
