//! The compiled part of the Python package. It moves values and runs work; the classes that users see are in `src/`.

mod answer;
mod crossing;
mod session;
mod table;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;
    use std::ffi::OsString;

    #[pymodule_export]
    use crate::{answer::Answer, crossing::Handle, session::Session};

    /// Runs the `lasker` command, and returns its exit status.
    #[pyfunction]
    fn command(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| lasker::command(words))
    }
}
