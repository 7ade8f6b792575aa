//! Colours an entry as it is typed. The colours are the terminal's own, so they suit its background.

use crate::compile::builtin;
use crate::syntax::token::{COMMANDS, GAME_WORDS, Kind, RESERVED, tokens};

const KEYWORD: &str = "35";
const BUILT_IN: &str = "36";
const NUMBER: &str = "33";
const TEXT: &str = "32";
const COMMENT: &str = "2";

pub fn coloured(text: &str) -> String {
    let (mut coloured, mut starts_a_statement) = (String::new(), true);
    for token in tokens(text) {
        let opens = |words: &[&str]| starts_a_statement && words.contains(&token.text);
        let colour = match token.kind {
            Kind::Word if RESERVED.contains(&token.text) || opens(&COMMANDS) || opens(&GAME_WORDS) => {
                Some(KEYWORD)
            }
            Kind::Word if builtin::find(token.text).is_some() => Some(BUILT_IN),
            Kind::Number => Some(NUMBER),
            Kind::Text | Kind::UnclosedText => Some(TEXT),
            Kind::Comment => Some(COMMENT),
            _ => None,
        };
        match colour {
            Some(colour) => coloured += &format!("\x1b[{colour}m{}\x1b[0m", token.text),
            None => coloured += token.text,
        }
        if token.kind != Kind::Space {
            starts_a_statement = matches!(token.text, "\n" | ";" | "{" | "unordered");
        }
    }
    coloured
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    #[test]
    fn only_colours_are_added() {
        let painted = coloured("play f(table, mex) + 12 # \"é");
        assert_eq!(
            painted,
            "\x1b[35mplay\x1b[0m f(table, \x1b[36mmex\x1b[0m) + \x1b[33m12\x1b[0m \x1b[2m# \"é\x1b[0m"
        );
    }

    #[test]
    fn the_editors_grammar_knows_every_word() {
        let grammar: Value =
            serde_json::from_str(include_str!("../../../grammar/lasker.tmLanguage.json")).unwrap();
        let rules = grammar["patterns"].as_array().unwrap();
        let patterns: String = rules.iter().filter_map(|rule| rule["match"].as_str()).collect();
        let known: Vec<_> = patterns.split(['(', ')', '|', ':', '\\']).collect();
        let built_in = builtin::all().map(|entry| entry.name);
        for word in built_in.chain(RESERVED).chain(COMMANDS).chain(GAME_WORDS) {
            assert!(known.contains(&word), "add `{word}` to grammar/lasker.tmLanguage.json");
        }
        let extension: Value = serde_json::from_str(include_str!("../../../grammar/package.json")).unwrap();
        assert_eq!(extension["contributes"]["grammars"][0]["scopeName"], grammar["scopeName"]);
    }
}
