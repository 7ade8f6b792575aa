//! Takes in a value that a caller kept from an earlier answer. Its games and functions have ids in the program of
//! that time, which a new definition may have ended.

use super::Compiler;
use super::ir::Program;
use super::reach::Definition;
use crate::fault::{Fallible, Fault};
use crate::syntax::ast;
use crate::value::{Atom, Function, Part, Position, Record, Ruleset, Value};
use hashbrown::HashMap;
use std::sync::Arc;

/// What a caller has bound for the questions of one run.
#[derive(Clone, Default)]
pub struct Given {
    pub values: HashMap<String, Value>,
    /// Any other name is built in, whatever the user has defined.
    pub hides_definitions: bool,
}

/// The new id of each definition in a value.
struct Renumbering<'a> {
    ids: HashMap<Definition, usize>,
    program: &'a Program,
}

impl Compiler {
    /// `value` as it is in this program. It is refused unless its definitions still have the same words.
    pub fn carry_over(&mut self, value: &Value, from: &Program) -> Fallible<Value> {
        let mut ids = HashMap::new();
        for definition in Definition::held_by(value) {
            if !ids.contains_key(&definition) {
                ids.insert(definition, self.counterpart(definition, from)?);
            }
        }
        Ok(if ids.is_empty() {
            value.clone()
        } else {
            Renumbering { ids, program: &self.program }.value(value)
        })
    }

    fn counterpart(&mut self, old: Definition, from: &Program) -> Fallible<usize> {
        let Program { games, functions } = &self.program;
        let name = match old {
            Definition::Game(id) if is_shared(games, &from.games, id) => return Ok(id),
            Definition::Function(id) if is_shared(functions, &from.functions, id) => return Ok(id),
            Definition::Game(id) => &from.games[id].signature.name,
            Definition::Function(id) => &from.functions[id].name,
        };
        for module in self.modules.places_to_look(name) {
            let Some((found, id)) = self.global(module, name)? else { continue };
            self.finish()?;
            let new = if let ast::Definition::Game(_) = found {
                Definition::Game(id)
            } else {
                Definition::Function(id)
            };
            if self.program.wording(new) == from.wording(old) {
                return Ok(id);
            }
        }
        Err(Fault::new(format!("this value belongs to another definition of `{name}` than the session has"))
            .help(format!("`{name}`, or something that it uses, has changed: make the value again")))
    }
}

fn is_shared<T>(new: &[Arc<T>], old: &[Arc<T>], id: usize) -> bool {
    new.get(id).is_some_and(|own| Arc::ptr_eq(own, &old[id]))
}

impl Renumbering<'_> {
    fn value(&self, value: &Value) -> Value {
        match value {
            Value::Ruleset(ruleset) => Value::Ruleset(self.ruleset(ruleset)),
            Value::Function(function) => {
                let id = function.id.map(|id| self.ids[&Definition::Function(id)]);
                Value::Function(Arc::new(Function { name: function.name.clone(), id }))
            }
            Value::List(items) => Value::list(self.all(items)),
            Value::Set(items) => Value::set(self.all(items)),
            Value::Record(record) => {
                let fields = record.fields.iter().map(|(name, field)| (*name, self.value(field))).collect();
                Record { name: record.name, text: record.text.clone(), fields }.into()
            }
            Value::Position(position) => {
                let parts = position.parts.iter().map(|part| self.part(part)).collect();
                Value::Position(Arc::new(Position { parts, ending: position.ending }))
            }
            _ => value.clone(),
        }
    }

    fn all(&self, values: &[Value]) -> Vec<Value> {
        values.iter().map(|value| self.value(value)).collect()
    }

    fn part(&self, part: &Part) -> Part {
        let Some(Atom { ruleset, fields, negated }) = part.atom() else { return part.clone() };
        let (ruleset, fields) = (self.ruleset(ruleset), self.all(fields).into());
        Part::Atom(Arc::new(Atom { ruleset, fields, negated: *negated }))
    }

    fn ruleset(&self, old: &Ruleset) -> Ruleset {
        let game = &self.program.games[self.ids[&Definition::Game(old.signature().id)]];
        Ruleset::new(game.signature.clone(), self.all(old.parameters()), old.players(), game.class)
    }
}
