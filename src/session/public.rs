//! What Rust callers see of a session.

use super::transcript::Transcript;
use super::{Questions, Session, Settings};
use crate::fault::Source;
use crate::limits::Budget;
use crate::{Error, input};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// The answer to one statement. It displays as the command prints it.
#[derive(Debug, Clone)]
pub struct Answer {
    pub(super) text: String,
    pub(super) json: String,
    pub(super) holds: Option<bool>,
    pub(super) plan: Vec<String>,
}

impl Answer {
    pub(super) fn blank() -> Answer {
        Answer { text: String::new(), json: String::new(), holds: None, plan: Vec::new() }
    }

    /// The object that `--format json` prints, on one line. `docs/formats.md` describes it.
    ///
    /// ```
    /// let answers = lasker::Session::new().run("grundy(nim(3, 5))")?;
    /// assert!(answers[0].json().contains(r#""value":6"#));
    /// # Ok::<(), lasker::Error>(())
    /// ```
    pub fn json(&self) -> &str {
        &self.json
    }

    /// Whether the claim holds, or `None` if the statement is no claim.
    pub fn holds(&self) -> Option<bool> {
        self.holds
    }

    /// The methods that were used and why, as `--plan` prints them. The wording may change.
    pub fn plan(&self) -> &[String] {
        &self.plan
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Default for Session {
    fn default() -> Self {
        Session::with_settings(Settings::default())
    }
}

impl Session {
    /// A session in which only the bundled games are defined.
    pub fn new() -> Session {
        Session::default()
    }

    /// As [`Session::new`], but with the limits and methods that `settings` chooses.
    pub fn with_settings(settings: Settings) -> Session {
        let budget = Budget::new(settings.host.clone(), settings.timeout, settings.max_memory);
        Session::within(settings, &budget)
    }

    /// Runs statements, and returns an answer for each that asks something. A claim that fails is an answer.
    ///
    /// After an error the session keeps its definitions, and its answers are still right.
    pub fn run(&mut self, text: &str) -> Result<Vec<Answer>, Error> {
        self.collect(&Source::typed("text", text))
    }

    /// Runs a file as [`Session::run`] runs a text.
    pub fn run_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<Answer>, Error> {
        self.collect(&input::source::rules(&*self.settings.host, path.as_ref())?)
    }

    fn collect(&mut self, source: &Arc<Source>) -> Result<Vec<Answer>, Error> {
        let mut transcript = Transcript::new();
        self.perform(source, Questions::All, &mut transcript)?;
        Ok(transcript.answers)
    }
}
