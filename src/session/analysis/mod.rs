//! What an editor wants to know of a text, found without running it.

mod binders;
mod mistakes;
mod outline;
mod words;

pub use outline::{Definition, DefinitionKind, Statement};
pub use words::{Completion, Help, Origin, WordKind};

use super::Session;
use crate::Error;
use crate::fault::Source;
use crate::syntax::{Recovered, recover};
use std::path::Path;

/// What can be told of a text without running it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The first mistake of each statement, in the order of the text. One that only follows from another is left out.
    /// With none, [`Session::run`] would accept the text and begin to run it.
    pub errors: Vec<Error>,
    /// The text's own games, functions and constants, in order, with those that have mistakes.
    pub definitions: Vec<Definition>,
    /// False if the search for mistakes was given up, as it is after hundreds of them.
    pub is_complete: bool,
    /// Its `claim` and `prove` statements that parse.
    pub claims: Vec<Statement>,
    words: words::Words,
}

impl Session {
    /// Checks `text` as if it were the file at `path`, and were run next. Nothing runs, and the session stays as it is.
    ///
    /// That file is not read, but those that the text names in `use` are.
    ///
    /// ```
    /// let analysis = lasker::Session::new().analyse("mine.game", "let double(n) = 2 * m\n1 +");
    /// assert_eq!((analysis.errors.len(), analysis.definitions[0].name.as_str()), (2, "double"));
    /// ```
    pub fn analyse(&self, path: impl AsRef<Path>, text: &str) -> Analysis {
        let source = Source::in_place_of(path.as_ref(), text);
        Session::with_room(|| {
            let (recovered, refusal) = match recover(&source) {
                Ok(recovered) => (recovered, None),
                Err(fault) => (
                    Recovered { statements: Vec::new(), legible: source.clone(), illegible: Vec::new() },
                    Some(fault),
                ),
            };
            let (definitions, claims) = (outline::of(&source, &recovered), outline::claims(&recovered));
            let mut words = words::Words::of(&source, &recovered);
            let (compiler, faults, is_complete) = mistakes::of(&self.compiler, &source, recovered);
            words.compiler = compiler;
            let is_complete = is_complete && refusal.is_none();
            let errors = refusal.into_iter().map(Error::from).chain(faults).collect();
            Analysis { errors, definitions, is_complete, claims, words }
        })
    }
}
