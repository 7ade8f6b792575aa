//! Lasker: a small language for the rules of combinatorial games, with an exact solver.
//!
//! A [`Session`] takes the same statements as the `lasker` command, and gives the same answers.

#![deny(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "some of the core serves only the command")
)]

#[cfg(feature = "cli")]
mod cli;
mod compile;
mod eval;
mod fault;
mod host;
mod input;
mod inquire;
mod limits;
mod native;
#[cfg(feature = "os")]
mod os;
mod scalar;
mod session;
mod show;
mod solve;
mod syntax;
mod theory;
mod value;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command;
pub use host::{Host, Memory};
#[cfg(feature = "os")]
pub use os::System;
pub use session::{Answer, Session, Settings};
pub use show::error::Error;
