//! What Rust callers see of a session.

use super::transcript::Transcript;
use super::{Answer, Questions, Request, Session, Settings};
use crate::fault::{Fault, Source};
use crate::inquire::Sink;
use crate::limits::Budget;
use crate::syntax::ast::{StatementKind, Verb};
use crate::{Error, input, syntax};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// Stops the runs of one [`Session`], from any thread.
#[derive(Clone)]
pub struct Interrupter(Budget);

impl Interrupter {
    /// Makes the run that is going on end soon, with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted).
    /// Between runs it does nothing. It never blocks, so a signal handler or a [`Host`](crate::Host) may call it.
    pub fn interrupt(&self) {
        self.0.interrupt();
    }

    /// How many positions the statement that is running has solved, to show its progress. It never blocks either.
    pub fn positions(&self) -> u64 {
        self.0.positions()
    }
}

impl fmt::Debug for Interrupter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Interrupter").finish_non_exhaustive()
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
        self.collect(&Request::new(text))
    }

    /// Runs a file as [`Session::run`] runs a text.
    pub fn run_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<Answer>, Error> {
        self.collect(&self.read(path)?)
    }

    /// Reads a file of statements through the host.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Request, Error> {
        Ok(Request::of(input::source::rules(&*self.settings.host, path.as_ref())?))
    }

    /// Runs a request, and hands on each answer as it is finished. So those before an error are not lost.
    pub fn answer(&mut self, request: &Request, mut each: impl FnMut(Answer)) -> Result<(), Error> {
        self.budget().resume();
        let mut transcript = Transcript::new(request.manner, &mut each);
        Ok(self.perform_given(&request.source, Some(&request.given), request.questions, &mut transcript)?)
    }

    /// Answers a request that is one expression. If that is a position, it is a value too, and is not solved.
    pub fn eval(&mut self, request: &Request) -> Result<Answer, Error> {
        require_one_expression(&request.source)?;
        let mut request = Request { questions: Questions::All, ..request.clone() };
        request.manner.most_moves = None;
        Ok(self.collect(&request)?.pop().expect("an expression has an answer"))
    }

    /// Takes a line of the person's in the game that a [`Request::playing`] began, and hands on what happens.
    pub fn reply(&mut self, line: &str, mut each: impl FnMut(Answer)) -> Result<(), Error> {
        self.budget().resume();
        let mut transcript = Transcript::new(Default::default(), &mut each);
        transcript.enter(&self.solver.program);
        Ok(Session::with_room(|| self.play_on(line, &mut transcript))?)
    }

    /// Drops all that has been found out, and keeps the definitions. After a panic this makes the session sound again.
    pub fn forget(&mut self) {
        self.compiler.given = Default::default();
        self.start_afresh();
    }

    /// A handle with which another thread can stop this session's runs.
    pub fn interrupter(&self) -> Interrupter {
        Interrupter(self.budget().clone())
    }

    fn collect(&mut self, request: &Request) -> Result<Vec<Answer>, Error> {
        let mut answers = Vec::new();
        self.answer(request, |answer| answers.push(answer)).map(|()| answers)
    }
}

fn require_one_expression(source: &Arc<Source>) -> Result<(), Fault> {
    let refusal =
        Fault::new("`eval` takes one expression").help("for definitions and other statements use `run`");
    Session::with_room(|| match &syntax::parse(source)?[..] {
        [only] if matches!(only.kind, StatementKind::Ask { verb: Verb::Print, .. }) => Ok(()),
        [] => Err(refusal),
        [other] | [_, other, ..] => Err(refusal.at(&other.span)),
    })
}
