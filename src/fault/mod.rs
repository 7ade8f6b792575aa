//! Why a statement has no answer, and where. Every stage reports through this one type.

pub mod mistake;
mod place;
mod source;
mod wording;

pub use place::{Place, Point};
pub use source::{Source, Span};
pub use wording::{FIRST_TERMS, closest, counted};

use crate::limits::Stop;
use mistake::Mistake;

pub type Fallible<T> = Result<T, Fault>;

/// Boxed, so that results stay small on the paths where nothing fails.
#[derive(Debug, Clone)]
pub struct Fault(pub Box<Details>);

#[derive(Debug, Clone, Default)]
pub struct Details {
    pub message: String,
    /// Set when work was stopped, and the input has no mistake.
    pub stop: Option<Stop>,
    pub span: Option<Span>,
    pub help: Option<String>,
    /// Texts that could each take the place of the span's.
    pub fixes: Vec<String>,
    /// The circumstances, innermost first: loop variables, the position, the query.
    pub notes: Vec<String>,
    /// A position was set up with a negative heap. A move to it is no mistake, but just no move.
    pub below_zero: bool,
}

/// Why there is no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong.
    Mistake,
    /// The time limit was reached.
    Timeout,
    /// The memory limit was reached.
    Memory,
    /// A fixed limit was reached, or no method can answer.
    Limit,
    /// The work was interrupted.
    Interrupted,
}

const MOST_NOTES: usize = 6;

impl Fault {
    #[cold]
    pub fn new(message: impl Into<String>) -> Fault {
        Fault(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    #[cold]
    pub fn out_of_reach(message: String) -> Fault {
        Fault(Box::new(Details { message, stop: Some(Stop::OutOfReach), ..Details::default() }))
    }

    /// Points at `span`, unless a more exact place is known already.
    #[cold]
    pub fn at(mut self, span: &Span) -> Fault {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    #[cold]
    pub fn help(mut self, help: impl Into<String>) -> Fault {
        self.0.help = Some(help.into());
        self
    }

    #[cold]
    pub fn fix(mut self, replacement: impl Into<String>) -> Fault {
        self.0.fixes.push(replacement.into());
        self
    }

    /// For a fault that points at a misspelt word.
    #[cold]
    pub fn meaning(self, meant: &str) -> Fault {
        self.help(format!("did you mean `{meant}`?")).fix(meant)
    }

    /// Adds a circumstance. A deep recursion would add thousands, so only the innermost are kept.
    #[cold]
    pub fn note(mut self, note: impl FnOnce() -> String) -> Fault {
        if self.0.notes.len() < MOST_NOTES {
            self.0.notes.push(note());
        }
        self
    }

    pub fn stop(&self) -> Option<Stop> {
        self.0.stop
    }

    pub fn kind(&self) -> ErrorKind {
        match self.0.stop {
            None => ErrorKind::Mistake,
            Some(Stop::Interrupted) => ErrorKind::Interrupted,
            Some(Stop::Timeout) => ErrorKind::Timeout,
            Some(Stop::Memory { .. }) => ErrorKind::Memory,
            Some(Stop::Limit(_) | Stop::OutOfReach) => ErrorKind::Limit,
        }
    }

    /// The command's exit status: 2 for a mistake, 3 for a limit, 130 for an interruption.
    pub fn status(&self) -> u8 {
        match self.0.stop {
            None => 2,
            Some(Stop::Interrupted) => 130,
            Some(_) => 3,
        }
    }

    pub fn mistaken(span: Span, Mistake { message, help, .. }: Mistake) -> Fault {
        Fault(Box::new(Details { message, help, span: Some(span), ..Details::default() }))
    }
}

impl From<Stop> for Fault {
    #[cold]
    fn from(stop: Stop) -> Fault {
        Fault(Box::new(Details { message: stop.to_string(), stop: Some(stop), ..Details::default() }))
    }
}
