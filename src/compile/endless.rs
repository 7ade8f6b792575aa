//! `ending winner if n >= 100 …` reads as if it ended the game, but it only names the winner once no move is left.
//! Where some move is always possible, that is seen here and not at the memory limit.

use super::ir::{Arithmetic, Clause, Effect, Expr, Game, Move, MoveKind, Node, Pattern};
use crate::fault::{Fallible, Fault};
use crate::value::{Ending, FieldKind, Value};

pub fn check(game: &Game) -> Fallible<()> {
    let Some(verdict) = game.verdict.as_ref().filter(|_| game.signature.ending == Ending::Winner) else {
        return Ok(());
    };
    let may_end_otherwise = |rule: &Move| {
        rule.kind != MoveKind::Ordinary
            || matches!(&rule.effect, Effect::To(target) if own_fields(target).is_none())
    };
    let can_always_move = |player| {
        game.moves
            .iter()
            .any(|rule| rule.player.is_none_or(|own| own == player) && is_always_possible(game, rule))
    };
    if game.class.loopy
        || !game.terminal.is_empty()
        || game.moves.iter().any(may_end_otherwise)
        || !(can_always_move(1) && can_always_move(2))
    {
        return Ok(());
    }
    let condition = match &verdict.node {
        Node::If(branches) => branches[0].span.quote(),
        _ => "…".into(),
    };
    Err(Fault::new("play never ends, because a move is always possible")
        .help(format!(
            "`ending winner` names the winner only once no move is left; say when, as in `terminal if {condition}`"
        ))
        .at(&verdict.span))
}

/// The fields of an option in the same game.
fn own_fields(target: &Expr) -> Option<&[Expr]> {
    match &target.node {
        Node::Apply { callee, arguments, named }
            if matches!(callee.node, Node::OwnRuleset) && named.is_empty() =>
        {
            Some(arguments)
        }
        _ => None,
    }
}

/// Whether the move has no condition, and no heap can go below zero.
fn is_always_possible(game: &Game, rule: &Move) -> bool {
    let mut signs = Signs { game, natural_locals: Vec::new() };
    for clause in &rule.clauses {
        let Clause::For(Pattern::Variable(variable), source) = clause else { return false };
        let Some(least) = least_element(source) else { return false };
        signs.natural_locals.extend((least >= 0).then_some(variable.slot));
    }
    let fields = &game.signature.fields;
    match &rule.effect {
        Effect::To(target) => own_fields(target).is_some_and(|given| {
            given.len() == fields.len() && given.iter().all(|field| signs.is_natural(field))
        }),
        Effect::Changes(changes) => changes.iter().all(|change| {
            fields[change.field].kind == FieldKind::Integer
                || change.operator != Some(Arithmetic::Subtract) && signs.is_natural(&change.value)
        }),
    }
}

/// Of integers that are written out, if there are any.
fn least_element(source: &Expr) -> Option<i64> {
    match &source.node {
        Node::Literal(Value::List(items) | Value::Set(items)) => match items.iter().min()? {
            Value::Int(least) => Some(*least),
            _ => None,
        },
        Node::Range { first, last: Some(last), inclusive } => match (&first.node, &last.node) {
            (Node::Literal(Value::Int(first)), Node::Literal(Value::Int(last))) => {
                (first < last || *inclusive && first == last).then_some(*first)
            }
            _ => None,
        },
        _ => None,
    }
}

struct Signs<'a> {
    game: &'a Game,
    natural_locals: Vec<usize>,
}

impl Signs<'_> {
    fn is_natural(&self, expr: &Expr) -> bool {
        let signature = &self.game.signature;
        match &expr.node {
            Node::Literal(Value::Int(0..)) => true,
            Node::Local(slot) => self.natural_locals.contains(slot),
            Node::Context(slot) => slot
                .checked_sub(signature.parameters.len())
                .is_some_and(|field| signature.fields[field].kind == FieldKind::Heap),
            Node::Arithmetic(Arithmetic::Add | Arithmetic::Multiply | Arithmetic::Power, a, b) => {
                self.is_natural(a) && self.is_natural(b)
            }
            _ => false,
        }
    }
}
