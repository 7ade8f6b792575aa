//! What every engine that fills a table of heap positions has in common.

use crate::limits::{Budget, Stop};

/// Which number a table holds for each position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Goal {
    /// A position with no move has the value 1, not 0.
    pub misere: bool,
    /// Only 0 for P and 1 for N is wanted, not the Grundy value.
    pub outcomes_only: bool,
}

/// Why a table was not filled. What it already holds stays right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unfilled {
    Stopped(Stop),
    /// This engine cannot do the work, and a more general one must.
    Declined,
}

impl Unfilled {
    /// A term fails when the budget is spent, too.
    pub fn after_failure(budget: &Budget) -> Unfilled {
        budget.check().map_or_else(Unfilled::Stopped, |()| Unfilled::Declined)
    }
}

impl From<Stop> for Unfilled {
    fn from(stop: Stop) -> Self {
        Unfilled::Stopped(stop)
    }
}

/// The moves of a game that have no known shape. Given a cell, it appends each option's index in the
/// row-major box that is being filled (for one heap, the heap). An index may repeat.
pub type OtherMoves<'a> = &'a mut dyn FnMut(&[i64], &mut Vec<u64>) -> Result<(), Unfilled>;

/// Solved positions. A cell is a position's heaps, and a row is the cells that differ in the last heap only.
pub trait Table {
    /// The value of `cell`, if it is solved.
    fn get(&self, cell: &[i64]) -> Option<u32>;

    /// As `get`, for a table whose values may pass 32 bits.
    fn value(&self, cell: &[i64]) -> Option<u64> {
        self.get(cell).map(u64::from)
    }

    /// Copies the values of `cell` and of the cells after it in its row, as far as they are solved and
    /// `values` has room. Returns how many it copied.
    fn copy_row(&self, cell: &[i64], values: &mut [u32]) -> usize;

    /// The last heap of the first cell, from `cell` on in its row, that is not known to be N.
    fn skip_n_positions(&self, cell: &[i64]) -> i64;
}

impl Goal {
    pub const GRUNDY: Goal = Goal { misere: false, outcomes_only: false };
    pub const OUTCOME: Goal = Goal { misere: false, outcomes_only: true };
    pub const MISERE_GRUNDY: Goal = Goal { misere: true, outcomes_only: false };
    pub const MISERE_OUTCOME: Goal = Goal { misere: true, outcomes_only: true };
}
