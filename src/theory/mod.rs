//! Mathematics that knows no syntax.

pub mod form;
pub mod graph;
pub mod grid;
pub mod guess;
pub mod integers;
pub mod misere;
pub mod nimber;
pub mod octal;
pub mod period;
pub mod surd;
pub mod varint;

use crate::fault::mistake;
