//! The `lasker` command.

mod arguments;
mod check;
mod console;
mod interruption;
mod lsp;
mod output;
mod patience;
mod progress;
mod prompt;
mod repl;
mod standard_input;
mod terminal;

use crate::fault::{Fallible, Fault, Source};
use crate::input::source;
use crate::os::System;
use crate::session::{Questions, Session};
use crate::show::format::Format;
use crate::syntax::token::tokens;
use arguments::{Arguments, Task};
use clap::CommandFactory;
use clap_complete::Shell;
use console::Console;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Runs the `lasker` command as the whole work of this process, and returns its exit status. The first word is its name.
///
/// It is public only for `main.rs` and the Python package. It is no part of the API, and may change in any release.
pub fn command(words: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = match Arguments::read(words) {
        Ok(arguments) => arguments,
        Err(reply) => return help_or_usage(&reply),
    };
    let mut session = Session::with_settings(arguments.settings());
    let mut console = Console::new(arguments.format, arguments.plan);
    console.marks_entries = arguments.mark_done;
    if !matches!(arguments.task, Some(Task::Lsp { .. })) {
        interruption::stop_work_of(session.budget());
        progress::follow(session.budget());
    }
    let result = match &arguments.task {
        _ if let Some(folder) = &arguments.certificate
            && let Err(error) = std::fs::create_dir_all(folder) =>
        {
            Err(Fault::new(format!("cannot make the folder `{}`: {error}", folder.display())))
        }
        Some(Task::Check { paths }) => check::check(&session, paths, &mut console),
        Some(Task::Lsp { .. }) => lsp::serve(arguments.settings()),
        Some(Task::Completions { shell }) => console.print(completions(*shell).trim_end()),
        None if arguments.opens_the_repl() => {
            if let Err(fault) = run(&mut session, &arguments, &mut console) {
                console.give_up(fault);
            }
            repl::run(&mut session, &mut console, &arguments.files)
        }
        None => run(&mut session, &arguments, &mut console),
    };
    if let Err(fault) = result {
        console.give_up(fault);
    }
    drop(progress::wiped());
    if console.status == 130 || interruption::is_pending() {
        interruption::end_the_process();
    }
    // Freeing large tables takes time, and the process is about to end.
    std::mem::forget(session);
    console.status
}

/// clap's own exit ignores a failure to write.
fn help_or_usage(reply: &clap::Error) -> u8 {
    match reply.print().and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Console::new(Format::Text, false).complain(console::cannot_write(&error));
            2
        }
        _ => reply.exit_code() as u8,
    }
}

fn run(session: &mut Session, arguments: &Arguments, console: &mut Console) -> Fallible<()> {
    let (mut files, mut texts) = (arguments.files.iter(), arguments.texts.iter());
    let mut perform =
        |source: Arc<Source>| session.perform(&source, Questions::All, console).map(|()| console.end_entry());
    let result = (files.try_for_each(|path| perform(read(path)?)))
        .and_then(|()| texts.try_for_each(|text| perform(Source::typed("-e", text))));
    let may_hold_a_claim =
        |path: &PathBuf| !path.is_file() || read(path).is_ok_and(|file| has_a_claim(&file.text));
    if console.is_closed
        && (has_a_claim(console.text_not_reached())
            || files.any(may_hold_a_claim)
            || texts.any(|text| has_a_claim(text)))
    {
        console.leave_claims_unchecked();
    }
    result
}

fn has_a_claim(text: &str) -> bool {
    tokens(text).any(|token| matches!(token.text, "claim" | "prove"))
}

fn read(path: &Path) -> Fallible<Arc<Source>> {
    if path == Path::new("-") {
        interruption::while_waiting(standard_input::all)
    } else if path.is_file() {
        source::rules(&System, path)
    } else {
        interruption::while_waiting(|| source::rules(&System, path))
    }
}

fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "lasker", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
