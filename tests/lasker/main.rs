//! Tests through the command and the public library, one module for each feature.

mod searches;
mod support;

mod assumptions;
mod classes;
mod derived;
mod editor;
mod engines;
mod errors;
mod examples;
mod explain;
mod exploring;
mod files;
mod language;
mod layers;
mod library;
mod limits;
#[cfg(unix)]
mod manual;
mod play;
mod proofs;
mod random;
mod repl;
#[cfg(unix)]
mod terminal;
mod theory;
mod words;
