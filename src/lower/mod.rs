//! Rules and loops as arithmetic on machine words.
//!
//! `specialise` takes the IR with everything that is known filled in (parameters, the lengths of lists, the size of
//! a board) and leaves loops, guards and terms in a normal form. Engines read shapes off that form, and `native`
//! compiles it. Lists that change length lie in an arena, and what has no form of its own is boxed and left to the
//! evaluator. A number that a word cannot hold, and every error, makes a term *fail*: the position then goes back
//! to the evaluator, which has the last word.

mod arena;
mod build;
mod escape;
mod form;
mod graph;
mod interval;
pub mod keying;
mod layout;
mod loops;
mod op;
pub mod reason;
mod routine;
mod rules;
mod run;
pub mod specialise;
mod term;
mod tree;
mod universe;

pub use arena::Arena;
pub use escape::{Escape, Evaluator};
pub use form::{Collection, Form};
pub use graph::Whole;
pub use interval::Interval;
pub use layout::{Cell, Layout};
pub use loops::{ended_before_overflow, shorten_loops};
pub use op::{Function, Op};
pub use routine::{Pool, Routine, Runtime};
pub use rules::{Lowered, Points, Rule, Rules, Side};
pub use run::{Failed, Surroundings, ones};
pub use term::{Fold, Linear, Step, Term, Total};
pub use tree::{Line, Tree};
pub use universe::{Universe, WORD_BITS};
