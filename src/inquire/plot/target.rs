//! The file of `plot … to "FILE"`, which is checked before any long work.

use crate::fault::{Fallible, Fault, Span};
use crate::host::{Host, folder_of};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

pub struct Target {
    pub path: PathBuf,
    pub file_type: FileType,
    /// The file's name in the statement.
    span: Span,
}

/// A kind of file that holds a plot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileType {
    /// Pixels.
    Png,
    /// Shapes, for a web page.
    Svg,
    /// Shapes, for a paper.
    Pdf,
    /// Graphviz's text, for the graph of a position or an automaton.
    Dot,
}

impl Target {
    pub(super) fn new(host: &dyn Host, name: &str, statement: &Span) -> Fallible<Target> {
        let place = statement.text().rfind(name).filter(|_| !name.is_empty());
        let span = place.map_or(statement.clone(), |offset| {
            let start = statement.start as usize + offset;
            Span::new(&statement.source, start, start + name.len())
        });
        let path = statement.source.beside(name);
        let file_type = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => FileType::Png,
            Some(extension) if extension == "svg" => FileType::Svg,
            Some(extension) if extension == "pdf" => FileType::Pdf,
            Some(extension) if extension == "dot" || extension == "gv" => FileType::Dot,
            _ => {
                return Err(Fault::new(format!("`{name}` names no kind of picture that Lasker writes"))
                    .help(
                        "end the name in `.png`, `.svg` or `.pdf`, or in `.dot` for the graph of a position",
                    )
                    .at(&span));
            }
        };
        let target = Target { path, file_type, span };
        host.check_writable(&target.path).map_err(|error| target.complaint(&error))?;
        Ok(target)
    }

    pub(super) fn suit(&self, is_graph: bool) -> Fallible<()> {
        let fault = match (is_graph, self.file_type == FileType::Dot) {
            (true, false) => Fault::new("the graph of a position or an automaton is written as Graphviz DOT").help(
                "write it to \"game.dot\", and run `dot -Tpng game.dot -o game.png`; `plot value(G)` draws a thermograph",
            ),
            (false, true) => Fault::new("only the graph of a position or an automaton can be written as DOT")
                .help("end the name in `.png`, `.svg` or `.pdf`"),
            _ => return Ok(()),
        };
        Err(fault.at(&self.span))
    }

    pub fn complaint(&self, error: &io::Error) -> Fault {
        let reason = match error.kind() {
            ErrorKind::NotFound => format!("there is no folder `{}`", folder_of(&self.path).display()),
            _ => error.to_string(),
        };
        Fault::new(format!("cannot write `{}`: {reason}", self.path.display())).at(&self.span)
    }
}
