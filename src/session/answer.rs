//! An answer as a Rust caller gets it. It is put into words only when they are asked for.

use super::Session;
use super::typed::{Columns, Content, Reading, Value};
use crate::Error;
use crate::compile::ir::Program;
use crate::fault::{Fallible, Fault, Place, Span};
use crate::inquire::plot::FileType;
use crate::inquire::{self, Caveats};
use crate::limits::Budget;
use crate::show::Screen;
use crate::show::format::{Format, Page, Printer};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// The answer to one statement. It displays as the command prints it.
#[derive(Clone)]
pub struct Answer {
    found: Arc<Found>,
    json: OnceLock<String>,
}

pub struct Found {
    pub statement: Span,
    pub answer: inquire::Answer,
    pub columns: Option<Columns>,
    pub program: Arc<Program>,
    pub caveats: Caveats,
    /// What ended the statement after its answer had begun.
    pub fault: Option<Fault>,
    pub plan: Vec<String>,
}

impl Answer {
    pub(super) fn of(found: Found) -> Answer {
        Answer { found: Arc::new(found), json: OnceLock::new() }
    }

    /// What it says, as data. Each call makes a copy.
    pub fn content(&self) -> Content {
        self.read(false)
    }

    /// As [`Answer::content`], with a [`Value::Object`] for each value that would otherwise be only its text.
    pub fn content_with_objects(&self) -> Content {
        self.read(true)
    }

    fn read(&self, keeps_objects: bool) -> Content {
        let Found { answer, columns, program, .. } = &*self.found;
        Session::with_room(|| Reading { program, keeps_objects }.content(answer, columns.as_ref()))
    }

    /// The value, if the statement is an expression and no position.
    ///
    /// ```
    /// let answers = lasker::Session::new().run("grundy(nim(3, 5))")?;
    /// assert_eq!(answers[0].value(), Some(lasker::Value::from(6)));
    /// # Ok::<(), lasker::Error>(())
    /// ```
    pub fn value(&self) -> Option<Value> {
        if let Content::Value(value) = self.content() { Some(value) } else { None }
    }

    /// The cells of a table, without the copy that [`Answer::content`] makes.
    pub fn columns(&self) -> Option<&Columns> {
        self.found.columns.as_ref()
    }

    /// Where its statement stands.
    pub fn place(&self) -> Place {
        Place::of(&self.found.statement)
    }

    /// The object that `--format json` prints, on one line. `docs/formats.md` describes it.
    ///
    /// ```
    /// let answers = lasker::Session::new().run("grundy(nim(3, 5))")?;
    /// assert!(answers[0].json().contains(r#""value":6"#));
    /// # Ok::<(), lasker::Error>(())
    /// ```
    pub fn json(&self) -> &str {
        self.json.get_or_init(|| self.on_a_line(Format::Json))
    }

    /// What the command writes to standard output in this format. `None` if the format cannot hold it.
    pub fn formatted(&self, format: Format) -> Option<String> {
        if format.sets_aside(&self.found.answer) {
            return None;
        }
        self.printed(&mut *format.printer(Screen::page), usize::MAX).ok()
    }

    /// A fragment of a web page, with no script and with all of the user's text escaped. A long table shows its start.
    pub fn html(&self) -> String {
        let mut page = Page::for_rows(self.columns().map_or(0, Columns::rows));
        let rows = page.rows_shown();
        self.printed(&mut page, rows).expect("a page holds any answer")
    }

    /// The bytes of a plot as a file of this type. `None` if it is no plot, or has no such file.
    pub fn picture(&self, file_type: FileType) -> Result<Option<Vec<u8>>, Error> {
        let inquire::Answer::Plot(plot) = &self.found.answer else { return Ok(None) };
        Ok(plot.file(file_type, &Budget::default()).map_err(Fault::from)?)
    }

    fn on_a_line(&self, format: Format) -> String {
        let mut text = self.formatted(format).expect("text and JSON hold any answer");
        text.pop();
        text
    }

    fn printed(&self, printer: &mut dyn Printer, most_rows: usize) -> Fallible<String> {
        let Found { statement, answer, columns, caveats, fault, .. } = &*self.found;
        let mut text = String::new();
        Session::with_room(|| {
            // An event of `play` is printed whole at once.
            printer.caveats(caveats);
            printer.answer(statement, answer, &mut text)?;
            let mut rows =
                columns.iter().flat_map(|own| (0..own.rows().min(most_rows)).map(|row| own.row(row)));
            rows.try_for_each(|row| printer.row(&row, &mut text))?;
            let is_event = matches!(answer, inquire::Answer::Play(_));
            printer.conclude(statement, fault.as_ref().filter(|_| !is_event), &mut text);
            Ok(text)
        })
    }

    /// Whether the claim holds, or `None` if the statement is no claim.
    pub fn holds(&self) -> Option<bool> {
        if let inquire::Answer::Claim(checked) = &self.found.answer { Some(checked.holds()) } else { None }
    }

    /// False if an error ended its statement, as when a table lacks its last rows.
    pub fn is_complete(&self) -> bool {
        self.found.fault.is_none()
    }

    /// Whether it rests on a period that was only observed, and so is not proved.
    pub fn is_observed(&self) -> bool {
        self.found.caveats.is_observed
    }

    /// The `assume` lines that it may rest on, each as `game: text`.
    pub fn assumptions(&self) -> &[String] {
        &self.found.caveats.assumptions
    }

    /// The methods that were used and why, as `--plan` prints them. The wording may change.
    pub fn plan(&self) -> &[String] {
        &self.found.plan
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.on_a_line(Format::Text))
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Answer")
            .field("text", &self.to_string())
            .field("plan", &self.plan())
            .finish_non_exhaustive()
    }
}
