//! The commands that start with a colon, and the words that people try in their place.

use crate::fault::{Fallible, Fault, closest};
use crate::syntax::token::COMMANDS;
use rustyline::completion::unescape;
use std::path::PathBuf;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Help,
    Games,
    Rules,
    Load,
    Reload,
    Quit,
}

pub struct Description {
    pub command: Command,
    pub name: &'static str,
    pub argument: &'static str,
    pub help: &'static str,
}

const fn describe(command: Command, [name, argument, help]: [&'static str; 3]) -> Description {
    Description { command, name, argument, help }
}

pub const ALL: [Description; 6] = [
    describe(Command::Help, ["help", "[NAME]", "this page, or help on a function, a keyword or a game"]),
    describe(Command::Games, ["games", "[WORD]", "list the games, or those that mention a word"]),
    describe(Command::Rules, ["rules", "NAME", "show a definition, or read an octal code in words"]),
    describe(Command::Load, ["load", "FILE", "run a file"]),
    describe(Command::Reload, ["reload", "", "run the loaded files again"]),
    describe(Command::Quit, ["quit", "", "leave; so does Ctrl-D"]),
];

/// Whether a line is a command. A claim may go on with a colon too, but a space follows that one.
pub fn is_command(line: &str) -> bool {
    line.trim_start().strip_prefix(':').is_some_and(|name| !name.starts_with(' '))
}

/// The command that an entry is, with its argument. `None` if the entry holds statements.
pub fn read(entry: &str, is_defined: impl Fn(&str) -> bool) -> Fallible<Option<(Command, &str)>> {
    let entry = entry.trim();
    let Some(rest) = entry.strip_prefix(':') else { return Ok(without_colon(entry, is_defined)) };
    let (name, argument) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    let (found, argument) = (find(name)?, argument.trim());
    if found.argument.is_empty() && !argument.is_empty() && !argument.starts_with('#') {
        return Err(Fault::new(format!("`:{}` takes nothing after it", found.name)));
    }
    Ok(Some((found.command, argument)))
}

/// Any start of a name will do, if it fits only one.
fn find(name: &str) -> Fallible<&'static Description> {
    let meant = match name {
        "" | "?" => "help".into(),
        "exit" => "quit".into(),
        _ => name.to_lowercase(),
    };
    match ALL.iter().filter(|known| known.name.starts_with(&meant)).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [one, other, ..] => {
            Err(Fault::new(format!("`:{name}` could be `:{}` or `:{}`", one.name, other.name)))
        }
        [] => {
            let help = match closest(name, ALL.iter().map(|known| known.name)) {
                Some(near) => format!("did you mean `:{near}`?"),
                None if COMMANDS.contains(&name) => format!("`{name}` is a statement, so it needs no colon"),
                None => "`:help` lists the commands".into(),
            };
            Err(Fault::new(format!("there is no command `:{name}`")).help(help))
        }
    }
}

/// `help`, `quit()`, `load mine.game` and the like, where the user has given the word no meaning.
fn without_colon(entry: &str, is_defined: impl Fn(&str) -> bool) -> Option<(Command, &str)> {
    let (word, rest) = entry.split_at(entry.find([' ', '(']).unwrap_or(entry.len()));
    let name = match word {
        "?" => "help",
        "exit" => "quit",
        _ => word,
    };
    let found = ALL.iter().find(|known| known.name == name)?;
    let argument = rest.trim().trim_start_matches('(').trim_end_matches(')');
    let fits = !entry.contains('\n') && (argument.is_empty() || !found.argument.is_empty());
    (fits && !is_defined(word)).then_some((found.command, argument))
}

/// A file's name as it is typed or completed: perhaps in quotes, with `\ ` for a space, or under `~`.
pub fn path(argument: &str) -> Fallible<PathBuf> {
    let name = argument.trim_matches(['"', '\'']);
    if name.is_empty() {
        return Err(Fault::new("`:load` needs a file").help("for example `:load mine.game`"));
    }
    let name = if cfg!(unix) && name == argument { unescape(name, Some('\\')) } else { name.into() };
    Ok(match name.strip_prefix("~/").zip(dirs::home_dir()) {
        Some((inside, home)) => home.join(inside),
        None => PathBuf::from(&*name),
    })
}
