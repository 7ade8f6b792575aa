//! `:help`.

use crate::cli::prompt::commands;
use crate::compile::{Compiler, builtin};
use crate::fault::Fallible;
use crate::session::reference::{self, rules};

const STATEMENTS: &str = "\
Type a position to see who wins, or any other statement:
  wythoff(25, 35)
  explain nim(3, 4, 5)
  play wythoff(7, 9)
  game take { heaps n; move n -= k for k in {1, 3, 4} }
  table grundy(take(n)) for n in 0..14
  claim take(n) is P iff n mod 7 in {0, 2} for n in 0..1000

Commands:";

const KEYS: &str = "\
`:help functions` lists the built-in functions, and `:help game` tells how to write rules.
Tab completes a name. Ctrl-C stops a computation and keeps your definitions.";

const WIDTH: usize = 80;

pub fn help(compiler: &Compiler, name: &str) -> Fallible<String> {
    let command = commands::ALL.iter().find(|command| command.name == name.trim_start_matches(':'));
    if name.is_empty() {
        Ok(format!("{STATEMENTS}\n{}\n\n{KEYS}", commands::ALL.each_ref().map(command_line).join("\n")))
    } else if compiler.clone().definition(name.split(['[', '(']).next().unwrap_or(name)).is_some() {
        rules::rules(compiler, name)
    } else if let Some(text) = reference::of_predefined(name.trim_end_matches("()")) {
        Ok(text)
    } else if let Some(command) = command {
        Ok(command_line(command).trim_start().into())
    } else if name == "functions" {
        Ok(functions())
    } else {
        let names = compiler.names();
        let mut known: Vec<&str> = names.iter().map(String::as_str).collect();
        known.extend(builtin::all().map(|entry| entry.name));
        known.extend(reference::topics().map(|(word, _)| word));
        Err(rules::unknown(name, known.into_iter(), "`:help functions` and `:games` list what there is"))
    }
}

fn command_line(command: &commands::Description) -> String {
    format!("  {:15}{}", format!(":{} {}", command.name, command.argument), command.help)
}

fn functions() -> String {
    let mut names: Vec<_> = builtin::all().map(|entry| entry.name).collect();
    names.sort_unstable();
    let width = names.iter().map(|name| name.len() + 2).max().unwrap_or(WIDTH);
    let row = |names: &[&str]| names.iter().map(|name| format!("{name:width$}")).collect::<String>();
    let rows: Vec<_> = names.chunks(WIDTH / width).map(|names| row(names).trim_end().to_owned()).collect();
    rows.join("\n") + "\n`:help NAME` describes one."
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Session;
    use crate::syntax::token::{COMMANDS, GAME_WORDS, RESERVED};

    #[test]
    fn every_keyword_has_help() {
        for word in RESERVED.iter().chain(&COMMANDS).chain(&GAME_WORDS) {
            assert!(help(&Compiler::default(), word).is_ok(), "{word}");
        }
    }

    #[test]
    fn the_examples_run() {
        let mut session = Session::new();
        let examples =
            STATEMENTS.lines().chain(reference::KEYWORDS.lines()).filter(|line| line.starts_with("  "));
        for example in examples.filter(|example| !example.starts_with("  play")) {
            let answers = session.run(example).unwrap_or_else(|error| panic!("{example}: {error}"));
            assert!(answers.iter().all(|answer| answer.holds() != Some(false)), "{example}");
        }
    }
}
