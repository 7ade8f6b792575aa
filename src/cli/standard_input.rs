//! Standard input, decoded and limited as a file is.

use crate::fault::{Fallible, Source};
use crate::input::source::{complaint, valid};
use crate::input::text::Reader;
use crate::limits::FILE_SIZE;
use std::io::{self, Stdin};
use std::path::PathBuf;
use std::sync::Arc;

const NAME: &str = "standard input";

pub fn all() -> Fallible<Arc<Source>> {
    let text = Reader::new(io::stdin()).rest(FILE_SIZE).map_err(|error| complaint(error, NAME))?;
    valid(Source::new(NAME.into(), text, PathBuf::new()))
}

pub fn line(input: &mut Reader<Stdin>) -> Fallible<Option<String>> {
    input.line(FILE_SIZE).map_err(|error| complaint(error, NAME))
}
