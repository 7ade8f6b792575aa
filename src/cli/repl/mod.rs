//! The REPL: reads entries from a terminal or a pipe, runs them, and goes on after any error.

mod entry;
mod help;

use super::console::Console;
use super::prompt::commands::{self, Command};
use crate::fault::{Fallible, Fault, Source};
use crate::input::source;
use crate::limits::{FILE_SIZE, Stop};
use crate::os::System;
use crate::session::reference::rules;
use crate::session::{Questions, Session};
use entry::Entries;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

const GREETING: &str = concat!(
    "Lasker ",
    env!("CARGO_PKG_VERSION"),
    ". Try `wythoff(25, 35)`. `:help` tells more, and `:quit` leaves.\n"
);

struct Repl<'a> {
    session: &'a mut Session,
    console: &'a mut Console,
    /// What `:reload` reads, in the order in which they were first loaded.
    files: Vec<PathBuf>,
}

/// Runs until `:quit` or the end of the input. `files` were named on the command line.
pub fn run(session: &mut Session, console: &mut Console, files: &[PathBuf]) -> Fallible<()> {
    let files = files.iter().filter(|path| *path != Path::new("-")).cloned().collect();
    let (is_terminal, mut entries) = (console.input.is_terminal(), Entries::default());
    let mut repl = Repl { session, console, files };
    if is_terminal {
        repl.console.remark(GREETING);
    }
    while !repl.console.is_closed {
        repl.console.input.offer_names_of(repl.session);
        let Some(entry) = entries.next(&mut repl.console.input, repl.session)? else { break };
        if is_terminal {
            repl.session.budget().resume();
        }
        match repl.enter(&entry) {
            Ok(ControlFlow::Continue(())) => repl.console.end_entry(),
            Ok(ControlFlow::Break(())) => {
                repl.console.end_entry();
                break;
            }
            // A pipe has no prompt to return to.
            Err(fault) if !is_terminal && fault.stop() == Some(Stop::Interrupted) => return Err(fault),
            Err(fault) => repl.console.give_up(fault),
        }
    }
    if is_terminal {
        // Whoever typed has seen each error already.
        repl.console.status = 0;
        repl.session.budget().resume();
    }
    Ok(())
}

impl Repl<'_> {
    fn enter(&mut self, entry: &str) -> Fallible<ControlFlow<()>> {
        let compiler = self.session.compiler();
        match commands::read(entry, |name| compiler.clone().definition(name).is_some())? {
            None => {
                let source = source::valid(Source::typed("entry", entry))?;
                self.session.perform(&source, Questions::All, self.console)?;
            }
            Some((Command::Quit, _)) => return Ok(ControlFlow::Break(())),
            Some((Command::Help, name)) => self.console.inform(&help::help(compiler, name)?)?,
            Some((Command::Games, word)) => self.console.inform(&rules::games(compiler, word)?)?,
            Some((Command::Rules, name)) => self.console.inform(&rules::rules(compiler, name)?)?,
            Some((Command::Load, name)) => self.load(&commands::path(name)?)?,
            Some((Command::Reload, _)) if self.files.is_empty() => {
                return Err(Fault::new("no file has been loaded").help("load one with `:load FILE`"));
            }
            Some((Command::Reload, _)) => self.files.clone().iter().try_for_each(|path| self.load(path))?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// A file with a mistake counts as loaded, so that `:reload` reads it once it is mended.
    fn load(&mut self, path: &Path) -> Fallible<()> {
        let is_same = |known: &&PathBuf| known.canonicalize().ok() == path.canonicalize().ok();
        let path = self.files.iter().filter(|_| path.exists()).find(is_same).map_or(path, |known| known);
        let (source, path) = (source::file(&System, path, FILE_SIZE)?, path.to_owned());
        if !self.files.contains(&path) {
            self.files.push(path);
        }
        let source = source::valid(source)?;
        self.session.perform_again(&source, self.console)?;
        if self.console.input.is_terminal() {
            self.console.remark(&format!("Loaded {}.\n", source.name));
        }
        Ok(())
    }
}
