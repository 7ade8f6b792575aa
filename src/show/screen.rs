//! The room that tables and pictures have.

use std::time::Instant;

#[derive(Debug, Clone, Copy)]
pub struct Screen {
    pub columns: usize,
    pub rows: usize,
    pub colour: bool,
    /// Until when someone who watches should wait for a grid, before its rows come one by one instead.
    pub patient_until: Option<Instant>,
}

impl Screen {
    /// For a file, a pipe or a Rust caller.
    pub fn page() -> Screen {
        Screen { columns: 100, rows: 40, colour: false, patient_until: None }
    }
}
