//! Recognises the usual slips behind a parse error: habits from mathematics and Python, and misspellings.

mod lines;
mod symbols;
mod values;

use super::Rule;
use super::token::{Token, tokens};
use crate::fault::Fault;

/// Where the parser gave up.
pub struct Scene<'a> {
    /// The tokens before `found` in its statement, or in its line of a game.
    line: &'a [Token<'a>],
    found: Token<'a>,
    /// The text after `found`.
    rest: &'a str,
    expected: &'a [Rule],
    is_in_game: bool,
}

fn advise(message: &str, help: &str) -> Option<Fault> {
    Some(Fault::new(message).help(help))
}

impl<'a> Scene<'a> {
    pub fn new(before: &'a [Token<'a>], found: Token<'a>, expected: &'a [Rule], laid_out: &'a str) -> Self {
        let (mut start, mut depth, mut is_in_game) = (0, 0, false);
        for (index, token) in before.iter().enumerate() {
            let next = before.get(index + 1).unwrap_or(&found);
            let opens_game = token.text == "{" && depth == 0 && before[start].text == "game" && !is_in_game;
            match token.text {
                _ if opens_game => is_in_game = true,
                "(" | "[" | "{" => depth += 1,
                "}" if depth == 0 => is_in_game = false,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            if opens_game || token.text == ";" || laid_out[token.end()..next.start].contains(';') {
                start = index + 1;
            }
        }
        let rest = laid_out.get(found.end()..).unwrap_or_default();
        Scene { line: &before[start..], found, rest, expected, is_in_game }
    }

    pub fn slip(&self) -> Option<Fault> {
        let rules = [
            Self::arrow,
            Self::symbol,
            Self::first_word,
            Self::to_a_file,
            Self::caption,
            Self::in_a_game,
            Self::in_clauses,
            Self::after_is,
            Self::in_a_value,
        ];
        let fault = rules.iter().find_map(|rule| rule(self))?;
        Some(self.respelt().into_iter().fold(fault, Fault::fix))
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn wants_a_value(&self) -> bool {
        [Rule::number, Rule::expression, Rule::argument].iter().any(|rule| self.expects(*rule))
            || self.line.is_empty() && !self.is_in_game
    }

    fn first(&self) -> &str {
        self.line.first().unwrap_or(&self.found).text
    }

    fn previous(&self) -> &str {
        self.line.last().map_or("", |token| token.text)
    }

    fn has(&self, word: &str) -> bool {
        self.line.iter().any(|token| token.text == word)
    }

    fn has_clauses(&self) -> bool {
        ["for", "if", "where"].iter().any(|word| self.has(word))
    }

    fn is_in_changes(&self) -> bool {
        self.has("move") && !self.has("to") && !self.has_clauses()
    }

    /// The token after `found`.
    fn next(&self) -> Option<Token<'a>> {
        tokens(self.rest).find(|token| !token.is_blank())
    }
}
