//! Answers as Rust data. None of it refers to a session, and none shows how the solver holds things.

mod binding;
mod columns;
mod content;
mod integer;
mod object;
mod solution;
mod value;

pub(super) use binding::Bindings;
pub use columns::{Column, Columns};
pub use content::{Claim, ClaimStatus, Conjecture, Content, Table, Witness};
pub use integer::Integer;
pub use object::{Object, ObjectKind};
pub use solution::{Move, MoveKind, Outcome, Solution, Standing, Verdict};
pub use value::{GameValue, Value};

use crate::compile::ir::Program;
use std::sync::Arc;

/// Turns the solver's data into a caller's.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub program: &'a Arc<Program>,
    pub keeps_objects: bool,
}
