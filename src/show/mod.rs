//! Answers as text, data, parts of a paper and pictures.

mod board;
pub mod error;
mod explanation;
pub mod format;
mod paper;
mod picture;
mod play;
mod plot;
mod screen;
mod table;
pub mod text;

pub use paper::latex_formula;
pub use screen::Screen;
