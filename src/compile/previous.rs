//! `previous` is a player, but rules in prose speak of the previous move. A player is a number, so that slip would
//! define another game. The word may therefore stand only where a player is clearly meant.

use super::builtin::Query;
use super::ir::{Clause, Comparison, Effect, Expr, Move, Node};
use crate::fault::{Fallible, Fault, Span};

pub fn check_move(rule: &Move) -> Fallible<()> {
    let effect = match &rule.effect {
        Effect::To(target) => vec![target],
        Effect::Changes(changes) => changes.iter().map(|change| &change.value).collect(),
    };
    let mut exprs = rule.clauses.iter().map(Clause::expression).chain(effect).chain(&rule.scores);
    exprs.try_for_each(|expr| check(expr, false))
}

/// A `let` or a `terminal if` may also help to name the winner, and so return the player or pass it on.
pub fn check_definition(body: &Expr) -> Fallible<()> {
    match &body.node {
        Node::Player { .. } => Ok(()),
        Node::If(branches) => branches.iter().try_for_each(check_definition),
        _ => check(body, true),
    }
}

fn check(expr: &Expr, may_pass_it_on: bool) -> Fallible<()> {
    let (mut for_a_player, mut slip) = (Vec::<Span>::new(), None);
    expr.any(&mut |inner| {
        let span = |expr: &Expr| expr.span.clone();
        match &inner.node {
            Node::Subscript(_, indices) => for_a_player.extend(indices.iter().map(span)),
            Node::Query(Query::ValueOf | Query::CountSums | Query::Confused, _) => {}
            Node::Query(_, arguments) => for_a_player.extend(arguments.get(1).map(span)),
            Node::Call(_, arguments) if may_pass_it_on => {
                for_a_player.extend(arguments.iter().filter(|argument| is_player(argument)).map(span))
            }
            Node::Compare(a, links) => {
                if matches!(&links[..], [(Comparison::Equal | Comparison::NotEqual, b)] if is_player(a) && is_player(b)) {
                    for_a_player.push(span(inner));
                }
            }
            Node::Player { offset: -1, .. }
                if !for_a_player.iter().any(|place| (place.start..place.end).contains(&inner.span.start)) =>
            {
                slip = Some(span(inner))
            }
            _ => {}
        }
        slip.is_some()
    });
    let Some(span) = slip else { return Ok(()) };
    Err(Fault::new("`previous` is the player who has just moved, and not their move")
        .help(
            "keep the move in a field: `state last = 0` and `move n -= k, last = k for k in 1..5 if k != last`;\n\
             to compute with the player write `opponent`, or with N players `(mover - 2) mod N + 1`",
        )
        .at(&span))
}

fn is_player(expr: &Expr) -> bool {
    matches!(expr.node, Node::Player { .. }) || matches!(expr.span.text(), "left" | "right")
}
