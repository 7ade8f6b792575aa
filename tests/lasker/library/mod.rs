//! The public API, as a Rust caller uses it.

mod analysis;
mod answers;
mod examples;
mod hosts;
mod interruption;
mod requests;
mod words;
