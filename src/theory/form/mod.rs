//! Canonical forms of short partizan games in normal play.
//!
//! Every short game equals exactly one game with no dominated and no reversible option at any depth.
//! A [`Form`] is that game, and [`Forms`] calculates with them.

mod canonical;
mod dyadic;
mod forms;
mod node;
mod number_up_star;
mod order;
mod print;
mod read;
mod reduced;
mod simplify;
pub(super) mod stopping;
mod sum;
#[cfg(test)]
mod tests;
mod thermograph;

pub use canonical::Form;
pub use forms::Forms;

/// A player, as an index into pairs that hold Left's entry first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

impl Side {
    const BOTH: [Side; 2] = [Side::Left, Side::Right];

    fn other(self) -> Side {
        match self {
            Side::Left => Side::Right,
            Side::Right => Side::Left,
        }
    }

    /// Given what this player likes less and more, returns the smaller and the greater.
    fn ascending<T>(self, worse: T, better: T) -> (T, T) {
        match self {
            Side::Left => (worse, better),
            Side::Right => (better, worse),
        }
    }
}
