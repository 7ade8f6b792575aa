//! Writes answers to standard output and all else to standard error, and keeps the exit status.

use super::output::Output;
use super::patience::SharedPrinter;
use super::prompt::Input;
use super::{progress, terminal};
use crate::fault::{Fallible, Fault, Span};
use crate::inquire::{Answer, Caveats, Opponent, Sink};
use crate::show;
use crate::show::format::{Format, json};
use crate::value::Value;
use serde::Serialize;
use std::io::{self, ErrorKind, Write};

pub struct Console {
    pub status: u8,
    pub format: Format,
    shows_plan: bool,
    pub marks_entries: bool,
    entry: Entry,
    /// Nobody reads the answers any more, so work ends quietly.
    pub is_closed: bool,
    pub input: Input,
    printer: SharedPrinter,
    output: Output,
    /// The printer has seen the fault that `complain` is about to get.
    has_printed_fault: bool,
    last_statement: Option<Span>,
}

/// The one that is being answered, as `--mark-done` reports it.
#[derive(Serialize)]
struct Entry {
    entry: u64,
    status: u8,
}

impl Console {
    pub fn new(format: Format, shows_plan: bool) -> Console {
        Console {
            status: 0,
            format,
            shows_plan,
            marks_entries: false,
            entry: Entry { entry: 1, status: 0 },
            is_closed: false,
            input: Input::default(),
            printer: SharedPrinter::new(format.printer(terminal::screen)),
            output: Output::default(),
            has_printed_fault: false,
            last_statement: None,
        }
    }

    pub fn print(&mut self, text: &str) -> Fallible<()> {
        self.write(&format!("{text}\n"), Output::write)
    }

    /// Text for a person, such as help, which must not spoil another format.
    pub fn inform(&mut self, text: &str) -> Fallible<()> {
        if self.format == Format::Text {
            return self.print(text);
        }
        self.remark(&format!("{text}\n"));
        Ok(())
    }

    pub fn complain(&mut self, fault: Fault) {
        if self.is_closed {
            return;
        }
        self.raise_status(fault.status());
        if !std::mem::take(&mut self.has_printed_fault) && self.format == Format::Json {
            let _ = self.write(&json::error(None, &fault), Output::write);
        }
        self.remark(&terminal::drawn(fault));
    }

    /// Ends an entry with its error.
    pub fn give_up(&mut self, fault: Fault) {
        self.complain(fault);
        self.end_entry();
    }

    pub fn end_entry(&mut self) {
        let next = Entry { entry: self.entry.entry + 1, status: 0 };
        let ended = std::mem::replace(&mut self.entry, next);
        if self.marks_entries
            && let Err(fault) = self.write(&json::notice("done", ended), Output::write)
        {
            self.complain(fault);
        }
    }

    fn raise_status(&mut self, status: u8) {
        self.status = self.status.max(status);
        self.entry.status = self.entry.status.max(status);
    }

    /// What follows the last statement that was run, in its source.
    pub fn text_not_reached(&self) -> &str {
        self.last_statement.as_ref().map_or("", |last| &last.source.text[last.end as usize..])
    }

    /// A closed output ends the work quietly, but status 0 would say that every claim holds.
    pub fn leave_claims_unchecked(&mut self) {
        let fault = Fault::new("the output was closed before every claim was checked");
        self.status = self.status.max(fault.status());
        self.remark(&terminal::drawn(fault));
    }

    /// All of standard output passes through here.
    fn write(&mut self, text: &str, send: fn(&mut Output, &str) -> io::Result<()>) -> Fallible<()> {
        let _quiet = progress::wiped_for_output(text);
        send(&mut self.output, text).map_err(|error| {
            self.is_closed |= error.kind() == ErrorKind::BrokenPipe;
            cannot_write(&error)
        })
    }

    /// All of standard error passes through here.
    pub fn remark(&mut self, text: &str) {
        let _quiet = progress::wiped();
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

impl Sink for Console {
    fn answer(&mut self, statement: &Span, answer: Answer) -> Fallible<()> {
        match &answer {
            Answer::Claim(checked) if !checked.holds() => self.raise_status(1),
            Answer::Plot(plot) => plot.save()?,
            _ => {}
        }
        if self.format.sets_aside(&answer) {
            self.remark(&(show::text::answer(statement, &answer) + "\n"));
            return Ok(());
        }
        let mut text = String::new();
        self.printer.get().answer(statement, &answer, &mut text)?;
        self.printer.limit_the_wait(&self.output);
        self.write(&text, Output::write)
    }

    fn row(&mut self, row: &[Value]) -> Fallible<()> {
        let mut text = String::new();
        self.printer.get().row(row, &mut text)?;
        if text.is_empty() { Ok(()) } else { self.write(&text, Output::write_soon) }
    }

    fn caveats(&mut self, caveats: &Caveats) {
        if self.format.is_tabular() {
            self.remark(&show::text::caveats(caveats));
        }
        self.printer.get().caveats(caveats);
    }

    fn notice(&mut self, line: &str) -> bool {
        self.remark(&format!("note: {line}\n"));
        true
    }

    fn conclude(&mut self, statement: &Span, fault: Option<&Fault>) -> Fallible<()> {
        let mut text = String::new();
        self.printer.get().conclude(statement, fault, &mut text);
        self.has_printed_fault = fault.is_some();
        self.last_statement = Some(statement.clone());
        self.write(&text, Output::write)
    }

    fn wants_rows(&self) -> bool {
        self.format.is_tabular()
    }

    fn opponent(&self) -> Option<Opponent> {
        Some(Opponent::Waiting)
    }

    fn listen(&mut self, prompt: &str) -> Fallible<Option<String>> {
        self.input.line(prompt)
    }

    fn plan(&mut self, plan: Vec<String>) {
        if self.shows_plan {
            let nothing = plan.is_empty().then(|| "the evaluator, with no new search".to_owned());
            plan.into_iter().chain(nothing).for_each(|line| self.remark(&format!("plan: {line}\n")));
        }
    }
}

pub fn cannot_write(error: &io::Error) -> Fault {
    Fault::new(format!("cannot write the answer: {error}"))
}
