//! What Tab offers.

use super::commands::{self, Command};
use crate::compile::{builtin, bundled};
use crate::session::reference;
use crate::syntax::token::{Kind, tokens};
use rustyline::completion::{FilenameCompleter, Pair};
use std::collections::BTreeSet;

/// Where the word before the cursor starts, and what it may become. `names` are the user's own.
pub fn complete(before: &str, names: &[String]) -> rustyline::Result<(usize, Vec<Pair>)> {
    let line = before.rsplit('\n').next().unwrap_or(before).trim_start();
    if line.is_empty() {
        // At the margin Tab indents, so pasted tabs do no harm.
        return Ok((before.len(), vec![pair("  ")]));
    }
    let command = commands::read(line, |_| true).ok().flatten().map(|found| found.0);
    let is_naming_a_command = line.starts_with(':') && !line.contains(' ');
    let last = tokens(before).last().expect("the line is not empty");
    if !is_naming_a_command && (command == Some(Command::Load) || last.kind == Kind::UnclosedText) {
        return FilenameCompleter::new().complete_path(before, before.len());
    }
    let word = match last.kind {
        Kind::Word => last.text,
        _ if command.is_some() || is_naming_a_command => "",
        // A tab inside a pasted line.
        _ => return Ok((before.len(), vec![pair(" ")])),
    };
    let mut known: BTreeSet<&str> =
        names.iter().map(String::as_str).chain(bundled::games().map(|game| game as &str)).collect();
    if is_naming_a_command {
        known = commands::ALL.iter().map(|command| command.name).collect();
    } else if command != Some(Command::Rules) {
        known.extend(builtin::all().map(|entry| entry.name));
        known.extend(reference::keywords().map(|word| word as &str));
    }
    Ok((
        before.len() - word.len(),
        known.into_iter().filter(|name| name.starts_with(word)).map(pair).collect(),
    ))
}

fn pair(text: &str) -> Pair {
    Pair { display: text.into(), replacement: text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(before: &str) -> Vec<String> {
        let (start, pairs) = complete(before, &["my_game".into()]).unwrap();
        pairs.into_iter().map(|pair| format!("{}{}", &before[..start], pair.replacement)).collect()
    }

    #[test]
    fn each_place_has_its_own_words() {
        assert_eq!(offered(":r"), [":reload", ":rules"]);
        assert_eq!(offered("φ + remot"), ["φ + remoteness"]);
        assert_eq!(offered("grundy(my"), ["grundy(my_game"]);
        assert_eq!(offered("expl"), ["explain"]);
        assert_eq!(offered(":help carry"), [":help carry_on"]);
        assert!(offered(":rules wyt").contains(&":rules wythoff".into()));
        assert!(offered(":rules remot").is_empty());
        assert_eq!(offered(":load Cargo.t"), [":load Cargo.toml"]);
        assert_eq!(offered("use \"Cargo.t"), ["use \"Cargo.toml"]);
        assert_eq!(offered("game g {\n"), ["game g {\n  "]);
    }
}
