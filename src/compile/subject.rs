//! What `explain` and `play` are about. A number is a game too, so the answer of a query must not be taken for one.

use super::builtin::Query;
use super::infer;
use super::ir::{Expr, Node};
use crate::fault::{Fallible, Fault};

/// To explain a question about a position is to explain that position. A question for a value is kept, since it
/// chooses the argument.
pub fn to_explain(subject: Expr) -> Fallible<Expr> {
    use Query::*;
    match &subject.node {
        Node::Query(Grundy, _) => Ok(subject),
        Node::Is(position, _) => Ok((**position).clone()),
        Node::Query(Outcome | ResultFor | Wins | WinningMoves | BestMoves | Score, arguments) => {
            Ok(arguments[0].clone())
        }
        Node::Query(Winners, arguments) if arguments.len() == 1 => Ok(arguments[0].clone()),
        _ => position("explain", subject),
    }
}

pub fn position(command: &str, subject: Expr) -> Fallible<Expr> {
    match &subject.node {
        Node::Query(Query::ValueOf | Query::Reduced, _) => Ok(subject),
        Node::Query(query, arguments) => {
            let position = match query {
                Query::PeriodOf | Query::CountSums => "G".into(),
                _ => arguments[0].span.quote(),
            };
            Err(Fault::new(format!("`{command}` takes a position, and `{}` gives none", query.name()))
                .help(format!("write `{command} {position}`"))
                .at(&subject.span))
        }
        _ => infer::require_position(subject),
    }
}
