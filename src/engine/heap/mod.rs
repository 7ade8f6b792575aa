//! Games on one heap whose moves take a fixed number of tokens and leave one heap or two.
//!
//! `shape` reads those moves off the rules, and `filler` decides how far to go. [`HeapTable`] grows a table and looks for a proof of its period. `sieve` finds outcomes. `grundy` finds
//! Grundy values, from the options that `offsets`, `runs` and `splits` supply.

mod block;
mod filler;
mod grundy;
mod marks;
mod offsets;
mod proof;
mod rules;
mod runs;
mod shape;
mod sieve;
mod sparse_space;
mod splits;
mod table;
#[cfg(test)]
mod tests;
mod two_sided;
mod values;
mod wins;

pub use filler::{OFFSETS, OneHeap, PERIOD, recognise};
pub use proof::prove;
pub use rules::{HeapRules, Offset, Split};
pub use shape::HeapShape;
pub use table::HeapTable;
pub use two_sided::TwoSided;
