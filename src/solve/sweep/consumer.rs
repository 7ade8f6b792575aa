//! What becomes of the values of a sweep.

use crate::eval::{Flow, Frame, Tally, Visit};
use crate::fault::{Fallible, Fault, Span};
use crate::limits::Limit;
use crate::lower::specialise::Word;
use crate::solve::{Knowledge, Solver};
use crate::value::Value;

/// A thread holds no more rows than this for one member of a family. Longer ones stream from the main thread.
const BUFFERED: Limit = Limit { name: "buffered rows", most: 1 << 16, unit: "rows" };

pub type Locals = Vec<Option<Value>>;

/// Rows of a table, as lowered code leaves them.
pub struct Block<'a> {
    pub readings: &'a [Word],
    /// Row by row, with `width` in each.
    pub words: &'a [i64],
    pub width: usize,
}

impl Block<'_> {
    pub fn rows(&self) -> usize {
        self.words.len() / self.width
    }

    /// How each column is read, with its words. Those of a fixed column mean nothing.
    pub fn columns(&self) -> impl Iterator<Item = (&Word, impl ExactSizeIterator<Item = i64>)> {
        let mut next = 0;
        self.readings.iter().map(move |reading| {
            let place = next % self.width;
            next += usize::from(!matches!(reading, Word::Fixed(_)));
            (reading, self.words.chunks_exact(self.width).map(move |row| row[place]))
        })
    }
}

pub enum Consumer<'v> {
    Gather(Gathered),
    Visit(Visit<'v, Knowledge, Value>),
}

pub enum Gathered {
    Tally(Tally),
    /// The number of cases in which a claim has held.
    Held(u64),
    /// Values with their variables, for a visitor on another thread.
    Rows(Vec<(Locals, Value)>),
}

impl Gathered {
    /// Another of this kind, with nothing in it.
    pub fn fresh(&self) -> Gathered {
        match self {
            Gathered::Tally(tally) => Gathered::Tally(Tally::new(tally.reducer)),
            Gathered::Held(_) => Gathered::Held(0),
            Gathered::Rows(_) => Gathered::Rows(Vec::new()),
        }
    }
}

impl Consumer<'_> {
    #[inline]
    pub fn take(&mut self, solver: &mut Solver, frame: Frame, value: Value) -> Fallible<Flow> {
        match self {
            Consumer::Visit(visit) => return visit(solver, value),
            Consumer::Gather(Gathered::Tally(tally)) => return tally.take(solver, value),
            Consumer::Gather(Gathered::Held(_)) if !value.as_bool()? => return Ok(Flow::Done),
            Consumer::Gather(Gathered::Held(held)) => *held += 1,
            Consumer::Gather(Gathered::Rows(rows)) => {
                BUFFERED.admit(rows.len())?;
                rows.push((solver.locals(frame).to_vec(), value));
            }
        }
        Ok(Flow::Next)
    }

    /// A value that cannot be gathered is the body's fault. A visitor's faults are its own.
    pub fn placed(&self, fault: Fault, body: &Span) -> Fault {
        if matches!(self, Consumer::Gather(Gathered::Held(_))) { fault.at(body) } else { fault }
    }

    pub fn can_absorb(&self, gathered: &Gathered) -> bool {
        match (self, gathered) {
            (Consumer::Gather(Gathered::Tally(tally)), Gathered::Tally(next)) => tally.can_absorb(next),
            _ => true,
        }
    }

    /// Takes in what was gathered from the next cases.
    pub fn absorb(&mut self, solver: &mut Solver, frame: Frame, gathered: Gathered) -> Fallible<Flow> {
        match (self, gathered) {
            (Consumer::Gather(Gathered::Tally(tally)), Gathered::Tally(more)) => {
                tally.absorb(solver, more)?
            }
            (Consumer::Gather(Gathered::Held(held)), Gathered::Held(more)) => *held += more,
            (Consumer::Gather(Gathered::Rows(rows)), Gathered::Rows(more)) => rows.extend(more),
            (Consumer::Visit(visit), Gathered::Rows(rows)) => {
                for (locals, value) in rows {
                    solver.set_locals(frame, locals);
                    if visit(solver, value)? == Flow::Done {
                        return Ok(Flow::Done);
                    }
                }
            }
            _ => unreachable!("what is gathered is of its consumer's kind"),
        }
        Ok(Flow::Next)
    }
}
