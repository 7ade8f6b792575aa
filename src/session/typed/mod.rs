//! Answers as Rust data. None of it refers to a session, and none shows how the solver holds things.

mod content;
mod integer;
mod solution;
mod value;

pub(super) use content::Kept;
pub use content::{Claim, ClaimStatus, Conjecture, Content, Table, Witness};
pub use integer::Integer;
pub use solution::{Move, MoveKind, Outcome, Solution, Standing, Verdict};
pub use value::{GameValue, Value};
