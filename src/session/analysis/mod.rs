//! What an editor wants to know of a text, found without running it.

mod mistakes;
mod outline;

pub use outline::{Definition, DefinitionKind};

use super::Session;
use crate::Error;
use crate::fault::Source;
use crate::syntax::recover;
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
        let (path, text) = (path.as_ref(), text.replace("\r\n", "\n"));
        let source = Source::new(path.display().to_string(), text, path.parent().unwrap_or(path).into());
        Session::with_room(|| match recover(&source) {
            Ok(recovered) => {
                let definitions = outline::of(&source, &recovered);
                let (faults, is_complete) = mistakes::of(&self.compiler, &source, recovered);
                Analysis { errors: faults.into_iter().map(Error::from).collect(), definitions, is_complete }
            }
            Err(fault) => {
                Analysis { errors: vec![fault.into()], definitions: Vec::new(), is_complete: false }
            }
        })
    }
}
