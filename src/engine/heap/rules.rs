//! The rules of a one-heap game, as plain data.

use crate::engine::table::{OtherMoves, Unfilled};
use std::ops::Range;

/// Take `take` tokens and leave two heaps, each of at least `least` tokens, of different sizes if `unequal`.
/// An empty heap counts as a heap: its value, whatever it is, is xored in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Split {
    pub take: u64,
    pub least: u64,
    pub unequal: bool,
}

/// Take `take` tokens, one or more, and leave one heap of at least `least` tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Offset {
    pub take: u64,
    pub least: u64,
}

#[derive(Debug, Clone, Default)]
pub struct HeapRules {
    /// The values of the first heaps, which may follow other rules. The moves below hold for every later heap.
    pub prefix: Vec<u32>,
    /// Ascending by `take`, with none repeated.
    pub offsets: Vec<Offset>,
    /// For Grundy values in normal play only. One that takes nothing must leave no empty heap.
    pub splits: Vec<Split>,
    /// False if `offsets` begin an endless set or there are other moves, so that no period can be proved.
    pub complete: bool,
}

impl Offset {
    /// The least heap that has this move.
    pub(super) fn first_heap(self) -> u64 {
        self.take.saturating_add(self.least)
    }
}

impl Split {
    /// The tokens that remain of `heap`, and the sizes that the smaller part can have, if there are any.
    pub(super) fn parts(self, heap: usize) -> Option<(usize, Range<usize>)> {
        let rest = (heap as u64).checked_sub(self.take)?;
        let end = if self.unequal { rest.div_ceil(2) } else { rest / 2 + 1 };
        (self.least < end).then_some((rest as usize, self.least as usize..end as usize))
    }
}

/// All the moves of a game, as an engine sees them while it fills a table.
pub(super) struct Moves<'a, 'b> {
    pub offsets: &'a [Offset],
    pub splits: &'a [Split],
    pub other: Option<OtherMoves<'b>>,
    pub other_options: &'a mut Vec<u64>,
    /// A heap below this one that has no other move is a win for the next player. Zero in normal play.
    pub stuck_wins_below: u64,
}

impl Moves<'_, '_> {
    /// Lists in `other_options` where the moves of no known shape lead from `heap`.
    pub fn list_other_options(&mut self, heap: usize) -> Result<(), Unfilled> {
        self.other_options.clear();
        if let Some(other) = &mut self.other {
            other(&[heap as i64], self.other_options)?;
        }
        if self.other_options.iter().all(|&option| option < heap as u64) {
            Ok(())
        } else {
            Err(Unfilled::Declined)
        }
    }

    /// Whether this is misère play and `heap`, whose other options were just listed, has no move.
    pub fn wins_by_being_stuck(&self, heap: usize) -> bool {
        (heap as u64) < self.stuck_wins_below && self.other_options.is_empty()
    }
}
