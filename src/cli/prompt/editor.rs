//! The line editor, with its history, completion and highlighting.

use super::{completion, highlight};
use crate::cli::progress;
use crate::cli::terminal::has_colour;
use crate::fault::{Fallible, Fault};
use crate::limits::Stop;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context, Helper};
use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::{env, fs};

const MOST_REMEMBERED: usize = 2_000;
const SIMPLE_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

pub struct Editor {
    lines: rustyline::Editor<Assistant, FileHistory>,
    history: Option<PathBuf>,
}

struct Assistant {
    /// What the user has defined.
    names: Vec<String>,
    has_colour: bool,
}

impl Editor {
    /// rustyline writes its prompts to standard output on a terminal that it cannot drive, or cannot open.
    pub fn would_spoil_the_output() -> bool {
        let is_simple = |name: String| SIMPLE_TERMINALS.contains(&name.to_lowercase().as_str());
        !io::stdout().is_terminal()
            && (env::var("TERM").is_ok_and(is_simple) || cfg!(unix) && fs::File::open("/dev/tty").is_err())
    }

    pub fn new() -> Fallible<Editor> {
        let has_colour = has_colour(&io::stdout());
        let config = Config::builder()
            .max_history_size(MOST_REMEMBERED)
            .map_err(complaint)?
            .completion_type(CompletionType::List)
            .color_mode(if has_colour { ColorMode::Enabled } else { ColorMode::Disabled })
            // Prompts are no answers, so they stay out of a redirected output.
            .behavior(if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm })
            .build();
        let mut lines = rustyline::Editor::with_config(config).map_err(complaint)?;
        lines.set_helper(Some(Assistant { names: Vec::new(), has_colour }));
        let history = history_file();
        if let Some(path) = &history {
            // There is none on the first run.
            let _ = lines.load_history(path);
        }
        Ok(Editor { lines, history })
    }

    /// What was typed or pasted. Ctrl-D gives `None`, and Ctrl-C an interruption.
    pub fn read(&mut self, prompt: &str, names: &[String]) -> Fallible<Option<String>> {
        if let Some(assistant) = self.lines.helper_mut() {
            assistant.names = names.to_vec();
        }
        drop(progress::wiped());
        match self.lines.readline(prompt) {
            Ok(text) => Ok(Some(text)),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => Err(Stop::Interrupted.into()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                eprintln!("That was not UTF-8, so the entry is dropped. Check the terminal's encoding.");
                Err(Stop::Interrupted.into())
            }
            Err(error) => Err(complaint(error)),
        }
    }

    /// Saves at once, so that a closed window loses nothing. A history that cannot be saved is reported once.
    pub fn remember(&mut self, entry: &str) {
        let _ = self.lines.add_history_entry(entry);
        let Some(path) = &self.history else { return };
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all).map_err(ReadlineError::from);
        if let Err(error) = folder.and_then(|()| self.lines.append_history(path)) {
            eprintln!("The history cannot be saved in {}: {error}", path.display());
            self.history = None;
        }
    }
}

fn history_file() -> Option<PathBuf> {
    match env::var_os("LASKER_HISTORY") {
        Some(path) => (!path.is_empty()).then(|| path.into()),
        None => Some(dirs::data_dir()?.join("lasker").join("history")),
    }
}

fn complaint(error: ReadlineError) -> Fault {
    Fault::new(format!("cannot read from the terminal: {error}"))
}

impl Helper for Assistant {}

impl Validator for Assistant {}

impl Hinter for Assistant {
    type Hint = String;
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, text: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        completion::complete(&text[..cursor], &self.names)
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, text: &'l str, _: usize) -> Cow<'l, str> {
        highlight::coloured(text).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.has_colour && kind == CmdKind::Other
    }
}
