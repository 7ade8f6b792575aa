//! The one position that `explain` or `play` is about.

use super::explain::Topic;
use crate::compile::builtin::Query;
use crate::compile::ir::{Clause, Expr, Node, Question};
use crate::fault::{Fallible, Fault};
use crate::solve::Solver;
use crate::value::{Kind, Position, Value};
use std::sync::Arc;

pub fn the_position(solver: &mut Solver, question: &Question) -> Fallible<Arc<Position>> {
    let subject = &question.cases.body;
    let value = value_of(solver, question, subject)?;
    let is_computed =
        subject.any(&mut |inner| !matches!(inner.node, Node::Literal(_) | Node::Arithmetic(..)));
    // A number is a game too, but one that was computed is more likely a count or a Grundy value.
    if value.kind() == Kind::Number && matches!(subject.known.kind, Kind::Number | Kind::Any) && is_computed {
        return Err(value
            .is_not("a position")
            .help(format!("the number as a partizan game is `value({})`", subject.span.quote()))
            .at(&subject.span));
    }
    value.as_position().map_err(|fault| fault.at(&subject.span))
}

/// `explain grundy(G)` and `explain value(G)` are about G.
pub fn to_explain(solver: &mut Solver, question: &Question) -> Fallible<(Arc<Position>, Topic)> {
    if let Node::Query(query @ (Query::Grundy | Query::ValueOf), arguments) = &question.cases.body.node
        && let [subject] = &arguments[..]
    {
        let value = value_of(solver, question, subject)?;
        if *query == Query::Grundy || value.kind() == Kind::Position {
            let topic = if *query == Query::Grundy { Topic::Grundy } else { Topic::Value };
            return Ok((value.as_position().map_err(|fault| fault.at(&subject.span))?, topic));
        }
    }
    Ok((the_position(solver, question)?, Topic::Winner))
}

fn value_of(solver: &mut Solver, question: &Question, expr: &Expr) -> Fallible<Value> {
    let clauses = &question.cases.clauses;
    if let Some(clause) = clauses.iter().find(|clause| !matches!(clause, Clause::Where(..))) {
        return Err(Fault::new("`explain` and `play` take one position")
            .help("only `where` may follow it")
            .at(&clause.expression().span));
    }
    solver.with_locals(question.locals, |solver, frame| {
        solver.bind_wheres(clauses, frame)?;
        solver.eval(expr, frame)
    })
}
