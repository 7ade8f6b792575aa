//! Lasker: a small language for the rules of combinatorial games, with an exact solver.
//!
//! A [`Session`] takes the same statements as the `lasker` command, and gives the same answers.
//!
//! | feature | adds |
//! |---|---|
//! | `os` | the operating system as the default [`Host`] |
//! | `native` (default) | `os`, and native code for hot loops |
//! | `cli` (default) | `os`, and the command with its REPL |

#![deny(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "some of the core serves only the command")
)]

#[cfg(feature = "cli")]
mod cli;
mod compile;
mod derive;
mod engine;
mod eval;
mod fault;
mod host;
mod input;
mod inquire;
mod limits;
mod lower;
mod native;
#[cfg(feature = "os")]
mod os;
mod search;
mod session;
mod show;
mod solve;
mod syntax;
mod theory;
mod value;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command;
pub use fault::{ErrorKind, Place, Point};
pub use host::{Host, Memory};
pub use inquire::plot::FileType;
#[cfg(feature = "os")]
pub use os::System;
pub use session::typed::{
    Claim, ClaimStatus, Column, Columns, Conjecture, Content, GameValue, Integer, Move, MoveKind, Object,
    ObjectKind, Outcome, Solution, Standing, Table, Value, Verdict, Witness,
};
pub use session::{
    Analysis, Answer, Completion, Definition, DefinitionKind, Example, Help, Interrupter, Origin, Request,
    Session, Settings, Statement, WordKind,
};
pub use show::error::Error;
pub use show::format::Format;
