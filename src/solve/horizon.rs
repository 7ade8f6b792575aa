//! The widest class that a position's rules can name, whether or not play gets there.
//!
//! A search may find its answer before it meets a wider class, and how far it gets depends on the tables. What
//! must not depend on them, such as which moves make progress, goes by the horizon.

use super::Solver;
use crate::compile::ir::{Clause, Effect, Expr, Game, Program};
use crate::compile::reach::Definition;
use crate::value::{Class, Part, Ruleset, Value};
use hashbrown::HashSet;

impl Solver {
    pub fn horizon(&mut self, parts: &[Part]) -> Class {
        parts.iter().fold(Class::SHORT_IMPARTIAL, |class, part| match part {
            Part::Atom(atom) => {
                class.join(self.horizon_of_ruleset(&atom.ruleset)).join(self.horizon_of_values(&atom.fields))
            }
            Part::Game(value) => class.join(value.class()),
        })
    }

    fn horizon_of_ruleset(&mut self, ruleset: &Ruleset) -> Class {
        self.named_by(Definition::Game(ruleset.signature().id))
            .join(self.horizon_of_values(ruleset.parameters()))
    }

    fn horizon_of_values(&mut self, values: &[Value]) -> Class {
        values.iter().fold(Class::SHORT_IMPARTIAL, |class, value| match value {
            Value::List(items) | Value::Set(items) => class.join(self.horizon_of_values(items)),
            Value::Position(position) => class.join(self.horizon(&position.parts)),
            Value::Ruleset(ruleset) => class.join(self.horizon_of_ruleset(ruleset)),
            Value::Function(function) if let Some(id) = function.id => {
                class.join(self.named_by(Definition::Function(id)))
            }
            Value::Game(value) => class.join(value.class()),
            Value::Record(record) => record.fields.iter().fold(class, |class, field| {
                class.join(self.horizon_of_values(std::slice::from_ref(&field.1)))
            }),
            _ => class,
        })
    }

    fn named_by(&mut self, start: Definition) -> Class {
        *self.oracle.horizons.entry(start).or_insert_with(|| named_by(&self.program, start))
    }
}

/// The join over the games that `start` names, directly or through others.
fn named_by(program: &Program, start: Definition) -> Class {
    let (mut class, mut pending) = (Class::SHORT_IMPARTIAL, vec![start]);
    let mut seen: HashSet<Definition> = HashSet::from([start]);
    while let Some(definition) = pending.pop() {
        let exprs = match definition {
            Definition::Function(id) => vec![&program.functions[id].body],
            Definition::Game(id) => {
                class = class.join(program.games[id].class);
                makings_of_options(&program.games[id])
            }
        };
        for expr in exprs {
            expr.any(&mut |inner| {
                pending.extend(Definition::named_by(inner).into_iter().filter(|named| seen.insert(*named)));
                false
            });
        }
    }
    class
}

/// A condition may ask about any game, but cannot make it an option.
fn makings_of_options(game: &Game) -> Vec<&Expr> {
    let mut exprs: Vec<&Expr> = game.defaults.iter().flatten().collect();
    for rule in &game.moves {
        let binding =
            rule.clauses.iter().filter(|clause| matches!(clause, Clause::For(..) | Clause::Where(..)));
        exprs.extend(binding.map(Clause::expression));
        match &rule.effect {
            Effect::To(target) => exprs.push(target),
            Effect::Changes(changes) => exprs.extend(changes.iter().map(|change| &change.value)),
        }
    }
    exprs
}
