//! Answers as text, JSON, CSV, b-files and pictures.

pub mod error;
mod explanation;
pub mod format;
mod picture;
mod play;
mod plot;
mod screen;
mod table;
pub mod text;

pub use screen::Screen;
