//! `--format json`: one object on one line for each statement. Programs rely on every name in this folder, so none
//! may change or go. An object stays open until its statement ends, to take rows and any error.

mod answer;
mod exact;
mod makeup;
mod play;
mod value;

pub use answer::Shard;

use super::Printer;
use crate::fault::{ErrorKind, Fallible, Fault, Span};
use crate::inquire::{Answer, Caveats};
use crate::value::Value;
use answer::Body;
use exact::Exact;
use serde::Serialize;

#[derive(Default)]
pub struct Json {
    is_open: bool,
    caveats: Caveats,
    /// In a table, how many have been written.
    rows: Option<u64>,
    exact: Exact,
}

/// The members that are known when an answer begins.
#[derive(Serialize)]
struct Opening<'a, B> {
    kind: &'a str,
    source: Option<&'a str>,
    line: Option<usize>,
    statement: Option<String>,
    #[serde(flatten)]
    body: B,
}

#[derive(Serialize)]
struct Closing<'a> {
    observed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assumes: Vec<String>,
    exact: Exact,
    error: Option<Error<'a>>,
}

#[derive(Serialize)]
struct Error<'a> {
    cause: &'a str,
    status: u8,
    message: &'a str,
    source: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    help: Option<&'a str>,
    notes: &'a [String],
}

impl Printer for Json {
    fn answer(&mut self, statement: &Span, answer: &Answer, out: &mut String) -> Fallible<()> {
        let (kind, body) = Body::of(answer);
        let mut opening = opening(kind, Some(statement), body);
        if let Answer::Table(_) = answer {
            // The array of rows stays open too.
            opening.pop();
            self.rows = Some(0);
        }
        self.is_open = true;
        self.write(&opening, out);
        if let Answer::Play(_) = answer {
            // A game cannot wait for its end, so each event has a line.
            self.conclude(statement, None, out);
        }
        Ok(())
    }

    fn row(&mut self, row: &[Value], out: &mut String) -> Fallible<()> {
        let before = self.rows.unwrap_or(0);
        self.write(if before == 0 { "" } else { "," }, out);
        self.write(&text(&value::Array(row)), out);
        self.rows = Some(before + 1);
        Ok(())
    }

    fn caveats(&mut self, caveats: &Caveats) {
        self.caveats = caveats.clone();
    }

    fn conclude(&mut self, statement: &Span, fault: Option<&Fault>, out: &mut String) {
        match std::mem::take(self) {
            Json { is_open: true, caveats, rows, exact } => {
                out.extend([rows.map_or("", |_| "]"), &closing(caveats, exact, fault)])
            }
            _ => out.extend(fault.map(|fault| error(Some(statement), fault))),
        }
    }
}

impl Json {
    fn write(&mut self, json: &str, out: &mut String) {
        self.exact.follow(json);
        *out += json;
    }
}

/// The line of a fault that left no answer. One that no question caused has no statement.
pub fn error(statement: Option<&Span>, fault: &Fault) -> String {
    opening("error", statement, ()) + &closing(Caveats::default(), Exact::default(), Some(fault))
}

/// The line of an object that belongs to no statement, and has no large integer.
pub fn notice(kind: &str, body: impl Serialize) -> String {
    opening(kind, None, body) + &closing(Caveats::default(), Exact::default(), None)
}

/// An object without its last brace.
fn opening(kind: &str, statement: Option<&Span>, body: impl Serialize) -> String {
    let source = statement.map(|span| &*span.source.name);
    let (line, statement) = (statement.map(Span::line), statement.map(Span::quote));
    let mut object = text(&Opening { kind, source, line, statement, body });
    object.pop();
    object
}

/// The rest of that object.
fn closing(
    Caveats { is_observed: observed, assumptions: assumes }: Caveats,
    exact: Exact,
    fault: Option<&Fault>,
) -> String {
    let error = fault.map(|fault| {
        let span = fault.0.span.as_ref();
        Error {
            cause: match fault.kind() {
                ErrorKind::Mistake => "mistake",
                ErrorKind::Interrupted => "interrupted",
                ErrorKind::Timeout => "timeout",
                ErrorKind::Memory => "memory",
                ErrorKind::Limit => "limit",
            },
            status: fault.status(),
            message: &fault.0.message,
            source: span.map(|span| &*span.source.name),
            line: span.map(Span::line),
            column: span.map(Span::column),
            help: fault.0.help.as_deref(),
            notes: &fault.0.notes,
        }
    });
    format!(",{}\n", &text(&Closing { observed, assumes, exact, error })[1..])
}

fn text(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("every key is a text, and every number an integer")
}
