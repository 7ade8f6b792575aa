//! Reads a named file, and words what can go wrong with it.

use super::text::{self, FileError, INVALID};
use crate::fault::{Fallible, Fault, Source, Span};
use crate::host::Host;
use crate::limits::{FILE_SIZE, Limit};
use crate::syntax::token::{Kind, tokens};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

pub fn rules(host: &dyn Host, path: &Path) -> Fallible<Arc<Source>> {
    valid(file(host, path, FILE_SIZE)?)
}

pub fn file(host: &dyn Host, path: &Path, limit: Limit) -> Fallible<Arc<Source>> {
    let name = path.display().to_string();
    let text = text::read(host, path, limit).map_err(|error| complaint(error, &name))?;
    Ok(Source::new(name, text, path.parent().map(Path::to_owned).unwrap_or_default()))
}

/// Statements, unless a byte outside their comments could not be decoded.
pub fn valid(source: Arc<Source>) -> Fallible<Arc<Source>> {
    let code = source.text.contains(INVALID).then(|| tokens(&source.text)).into_iter().flatten();
    let invalid = code
        .filter(|token| token.kind != Kind::Comment)
        .find_map(|token| Some(text::invalid_byte(token.start + token.text.find(INVALID)?)));
    match invalid {
        Some(mistake) => Err(Fault::mistaken(Span::new(&source, mistake.at.start, mistake.at.end), mistake)),
        None => Ok(source),
    }
}

pub fn complaint(error: FileError, name: &str) -> Fault {
    match error {
        FileError::Io(error) if error.kind() == ErrorKind::NotFound => {
            Fault::new(format!("there is no file `{name}`"))
        }
        FileError::Io(error) => Fault::new(format!("cannot read `{name}`: {error}")),
        FileError::NotText(reason) => Fault::new(format!("`{name}` is not a text file: {reason}")),
        FileError::Stopped(stop) => Fault::from(stop).note(|| format!("while reading `{name}`")),
    }
}
