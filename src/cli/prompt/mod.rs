//! Standard input, line by line: through the line editor at a terminal, and else as it comes.

pub mod commands;
mod completion;
mod editor;
mod highlight;

use super::{interruption, progress, standard_input};
use crate::fault::Fallible;
use crate::input::text::Reader;
use crate::session::Session;
use editor::Editor;
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Stdin, Write};

#[derive(Default)]
pub struct Input {
    /// Made when it is first needed, since most runs read nothing.
    editor: Option<Editor>,
    plain: Option<Reader<Stdin>>,
    /// Lines that were pasted together or put back, and have not been taken yet.
    waiting: VecDeque<String>,
    names: Vec<String>,
}

impl Input {
    pub fn is_terminal(&self) -> bool {
        io::stdin().is_terminal()
    }

    /// The next line, or `None` at the end of the input. Only a terminal shows the prompt.
    pub fn line(&mut self, prompt: &str) -> Fallible<Option<String>> {
        if self.waiting.is_empty() {
            let text = if self.is_terminal() {
                self.typed(prompt)?
            } else {
                interruption::while_waiting(|| self.plain_line())?
            };
            let Some(text) = text else { return Ok(None) };
            let text = text.replace("\r\n", "\n");
            self.waiting
                .extend(text.strip_suffix('\n').unwrap_or(&text).split(['\n', '\r']).map(String::from));
        }
        Ok(self.waiting.pop_front())
    }

    fn typed(&mut self, prompt: &str) -> Fallible<Option<String>> {
        if self.editor.is_none() && Editor::would_spoil_the_output() {
            drop(progress::wiped());
            let _ = io::stderr().write_all(prompt.as_bytes());
            let line = self.plain_line();
            // A terminal can be read again after Ctrl-D.
            self.plain =
                self.plain.take().filter(|_| matches!(&line, Ok(Some(line)) if line.ends_with('\n')));
            return line;
        }
        let editor = match &mut self.editor {
            Some(editor) => editor,
            None => self.editor.insert(Editor::new()?),
        };
        editor.read(prompt, &self.names)
    }

    fn plain_line(&mut self) -> Fallible<Option<String>> {
        standard_input::line(self.plain.get_or_insert_with(|| Reader::new(io::stdin())))
    }

    pub fn put_back(&mut self, line: String) {
        self.waiting.push_front(line);
    }

    pub fn has_waiting_lines(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn remember(&mut self, entry: &str) {
        if let Some(editor) = &mut self.editor {
            editor.remember(entry);
        }
    }

    /// Lets Tab complete the names that the user has defined.
    pub fn offer_names_of(&mut self, session: &Session) {
        if self.is_terminal() {
            let definitions = session.compiler().user_definitions();
            self.names = definitions.iter().map(|definition| definition.name().text.clone()).collect();
        }
    }
}
