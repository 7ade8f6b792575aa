//! Games in which play may go on for ever.
//!
//! `widening` grows a graph of turns until the answer is certain. Once that has covered a fair share of a dense
//! space, `tablebase` solves all of it in far less memory. `values` gives impartial parts Smith's values, which add.

mod tablebase;
mod values;
mod widening;

pub use values::smith;
pub use widening::{Aim, decide_loopy};
