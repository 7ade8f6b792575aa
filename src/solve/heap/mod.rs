//! Games on one heap whose moves take a fixed number of tokens and leave one heap or two.
//!
//! [`HeapTable`] grows a table and looks for a proof of its period. `sieve` finds outcomes. `grundy` finds
//! Grundy values, from the options that `offsets`, `runs` and `splits` supply.

mod block;
mod grundy;
mod marks;
mod offsets;
mod proof;
mod rules;
mod runs;
mod sieve;
mod sparse_space;
mod splits;
mod table;
#[cfg(test)]
mod tests;
mod values;
mod wins;

pub use proof::prove;
pub use rules::{HeapRules, Offset, Split};
pub use table::HeapTable;
