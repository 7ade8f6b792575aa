//! What can be looked up: the texts of `:help`, which editors show too, and the bundled games.

pub mod rules;

use crate::compile::builtin::{self, Entry};
use crate::compile::bundled;
use crate::syntax::token::{COMMANDS, GAME_WORDS, RESERVED};

/// Paragraphs, each under a line of the words that it explains.
pub const KEYWORDS: &str = include_str!("keywords.txt");

/// A file of bundled games, with their claims.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// Its path in Lasker's source, such as `examples/wythoff.game`.
    pub name: &'static str,
    /// The games that it defines.
    pub games: &'static [&'static str],
    /// All of it.
    pub text: &'static str,
}

impl Example {
    /// Every file, in the order of their names.
    pub fn all() -> impl Iterator<Item = Example> {
        bundled::FILES.iter().map(|file| Example { name: file.name, games: file.games, text: file.text })
    }
}

/// Each keyword with its paragraph.
pub fn topics() -> impl Iterator<Item = (&'static str, &'static str)> {
    let paragraphs = KEYWORDS.split("\n\n").filter_map(|paragraph| paragraph.split_once('\n'));
    paragraphs.flat_map(|(words, text)| words.split(' ').map(move |word| (word, text.trim_end())))
}

/// The help on a built-in function, or else on a keyword.
pub fn of_predefined(name: &str) -> Option<String> {
    builtin::find(name).map(of_function).or_else(|| of_keyword(name))
}

pub fn of_function(entry: &Entry) -> String {
    format!("{}({})\n{}", entry.name, entry.usage, entry.help)
}

pub fn of_keyword(name: &str) -> Option<String> {
    topics().find(|(word, _)| *word == name).map(|(_, text)| text.into())
}

/// The words to complete that are neither functions nor games.
pub fn keywords() -> impl Iterator<Item = &'static str> {
    RESERVED.into_iter().chain(COMMANDS).chain(GAME_WORDS).chain(["prove", "phi"])
}
