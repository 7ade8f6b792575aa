//! Writes answers to standard output and all else to standard error, and keeps the exit status.

use super::output::Output;
use super::progress;
use crate::fault::{Fallible, Fault, Span};
use crate::inquire::{Answer, Sink};
use crate::repl::Input;
use crate::show::Screen;
use crate::show::format::{Format, Printer, json};
use crate::value::Value;
use crate::{Error, show};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::Duration;

pub struct Console {
    pub status: u8,
    pub format: Format,
    shows_plan: bool,
    /// Nobody reads the answers any more, so work ends quietly.
    pub is_closed: bool,
    pub input: Input,
    printer: Box<dyn Printer>,
    output: Output,
    /// The printer has seen the fault that `complain` is about to get.
    has_printed_fault: bool,
    last_statement: Option<Span>,
}

impl Console {
    pub fn new(format: Format, shows_plan: bool) -> Console {
        Console {
            status: 0,
            format,
            shows_plan,
            is_closed: false,
            input: Input::default(),
            printer: format.printer(screen),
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
        self.status = self.status.max(fault.status());
        if !std::mem::take(&mut self.has_printed_fault) && self.format == Format::Json {
            let _ = self.write(&json::error(None, &fault), Output::write);
        }
        self.remark(&Error::from(fault).render(has_colour(&io::stderr())));
    }

    /// What follows the last statement that was run, in its source.
    pub fn text_not_reached(&self) -> &str {
        self.last_statement.as_ref().map_or("", |last| &last.source.text[last.end as usize..])
    }

    /// A closed output ends the work quietly, but status 0 would say that every claim holds.
    pub fn leave_claims_unchecked(&mut self) {
        let fault = Fault::new("the output was closed before every claim was checked");
        self.status = self.status.max(fault.status());
        self.remark(&Error::from(fault).render(has_colour(&io::stderr())));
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
            Answer::Claim(checked) if !checked.holds() => self.status = self.status.max(1),
            Answer::Plot(plot) => plot.save()?,
            _ => {}
        }
        if self.format.sets_aside(&answer) {
            self.remark(&(show::text::answer(statement, &answer) + "\n"));
            return Ok(());
        }
        let mut text = String::new();
        self.printer.answer(statement, &answer, &mut text)?;
        self.write(&text, Output::write)
    }

    fn row(&mut self, row: &[Value]) -> Fallible<()> {
        let mut text = String::new();
        self.printer.row(row, &mut text)?;
        if text.is_empty() { Ok(()) } else { self.write(&text, Output::write_soon) }
    }

    fn conclude(&mut self, statement: &Span, fault: Option<&Fault>) -> Fallible<()> {
        let mut text = String::new();
        self.printer.conclude(statement, fault, &mut text);
        self.has_printed_fault = fault.is_some();
        self.last_statement = Some(statement.clone());
        self.write(&text, Output::write)
    }

    fn wants_rows(&self) -> bool {
        self.format.is_tabular()
    }

    fn can_listen(&self) -> bool {
        true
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

/// The size of the terminal on standard output. `COLUMNS` and `LINES` overrule it.
fn screen() -> Screen {
    let (page, size) = (Screen::page(), terminal_size::terminal_size_of(io::stdout()));
    let setting = |name| std::env::var(name).ok()?.parse().ok().filter(|size| *size > 0);
    Screen {
        columns: setting("COLUMNS").or(size.map(|size| size.0.0.into())).unwrap_or(page.columns),
        rows: setting("LINES").or(size.map(|size| size.1.0.into())).unwrap_or(page.rows),
        colour: has_colour(&io::stdout()),
        patience: io::stdout().is_terminal().then_some(Duration::from_secs(1)),
    }
}

pub fn has_colour(stream: &impl IsTerminal) -> bool {
    let is_set =
        |name, value: fn(&std::ffi::OsStr) -> bool| std::env::var_os(name).is_some_and(|set| value(&set));
    stream.is_terminal()
        && !is_set("NO_COLOR", |value| !value.is_empty())
        && !is_set("TERM", |value| value == "dumb")
}
