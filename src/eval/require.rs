//! Checks a position that a question writes against the `require` lines of its game.

use super::{Machine, Oracle};
use crate::fault::{Fallible, Fault};
use crate::value::{Atom, brief};

impl<O: Oracle> Machine<O> {
    pub(super) fn check_requirements(&mut self, atom: &Atom) -> Fallible<()> {
        if self.program.games[atom.ruleset.signature().id].requirements.is_empty() {
            return Ok(());
        }
        let unmet = self.deeper(|machine| {
            machine.in_rules(atom, 0, |machine, game, frame| {
                for requirement in &game.requirements {
                    if !machine.test(&requirement.condition, frame)? {
                        return Ok(Some(match &requirement.words {
                            Some(words) => machine.words(words, frame)?,
                            None => format!("its rules require `{}`", requirement.condition.span.quote()),
                        }));
                    }
                }
                Ok(None)
            })
        })?;
        unmet.map_or(Ok(()), |help| {
            Err(Fault::new(format!("{} is no position of this game", brief(atom))).help(help))
        })
    }
}
