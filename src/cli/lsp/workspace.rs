//! The texts that the editor has open, and their errors.

use super::Client;
use super::document::Lines;
use crate::input::source;
use crate::{Analysis, Error, Host, Place, Session, Settings, System};
use gen_lsp_types::{self as lsp, Uri};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

#[derive(Default)]
pub struct Workspace {
    documents: BTreeMap<Uri, Document>,
    has_news: bool,
}

pub struct Document {
    pub uri: Uri,
    pub path: PathBuf,
    pub text: Arc<str>,
    pub lines: Lines,
    version: i32,
    analysis: OnceCell<Analysis>,
}

type Dates = BTreeMap<PathBuf, Option<SystemTime>>;

/// The operating system with the editor's unsaved texts in place of their files. It writes nothing.
#[derive(Clone)]
pub struct Unsaved {
    texts: BTreeMap<PathBuf, Arc<str>>,
    /// Each file that it has asked of the disk, and when that had last changed.
    read: Arc<Mutex<Dates>>,
}

impl Workspace {
    pub fn set(&mut self, uri: Uri, version: i32, text: String) {
        let file = Some(&uri).filter(|uri| uri.scheme() == "file").and_then(|uri| uri.to_file_path().ok());
        let (path, lines) = (file.unwrap_or_else(|| uri.path().into()), Lines::of(&text));
        let document =
            Document { uri: uri.clone(), path, lines, text: text.into(), version, analysis: OnceCell::new() };
        self.documents.insert(uri, document);
        self.touch();
    }

    pub fn close(&mut self, uri: Uri, client: &Client) {
        self.documents.remove(&uri);
        self.touch();
        let nothing = lsp::PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
        client.notify::<lsp::PublishDiagnosticsNotification>(nothing);
    }

    /// Any text may use the one that has changed.
    pub fn touch(&mut self) {
        self.documents.values_mut().for_each(|document| drop(document.analysis.take()));
        self.has_news = true;
    }

    pub fn get(&self, uri: &Uri) -> Option<(&Document, &Analysis)> {
        let document = self.documents.get(uri)?;
        let analyse = || {
            Session::with_settings(Settings::default().host(self.host()))
                .analyse(&document.path, &document.text)
        };
        Some((document, document.analysis.get_or_init(analyse)))
    }

    pub fn host(&self) -> Unsaved {
        let texts =
            self.documents.values().map(|own| (System.identity(&own.path), own.text.clone())).collect();
        Unsaved { texts, read: Arc::default() }
    }

    /// A place in this document, or in a file that it uses.
    pub fn location(&self, document: &Document, place: &Place) -> Option<lsp::Location> {
        if document.holds(place) {
            return Some(lsp::Location { uri: document.uri.clone(), range: document.lines.range(place) });
        }
        let path = Path::new(&place.source);
        let text = &source::file(&self.host(), path, crate::limits::FILE_SIZE).ok()?.text;
        Some(lsp::Location { uri: self.uri(path)?, range: Lines::of(text).range(place) })
    }

    /// The editor's own name for a file, if that is open.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        let identity = System.identity(path);
        let open = self.documents.values().find(|own| System.identity(&own.path) == identity);
        open.map(|own| own.uri.clone())
            .or_else(|| Uri::from_file_path(&identity).ok().filter(|_| path.is_file()))
    }

    pub fn publish(&mut self, client: &Client) {
        if !std::mem::take(&mut self.has_news) {
            return;
        }
        for (document, analysis) in self.documents.keys().filter_map(|uri| self.get(uri)) {
            let diagnostics = analysis.errors.iter().map(|error| self.diagnostic(document, error)).collect();
            let (uri, version) = (document.uri.clone(), Some(document.version));
            client.notify::<lsp::PublishDiagnosticsNotification>(lsp::PublishDiagnosticsParams {
                uri,
                version,
                diagnostics,
            });
        }
    }

    /// A mistake in another file is shown at the `use` that brings it in.
    pub fn diagnostic(&self, document: &Document, error: &Error) -> lsp::Diagnostic {
        let mut message =
            error.advice().map_or_else(|| error.to_string(), |advice| format!("{error}\nhelp: {advice}"));
        let elsewhere = error.place().filter(|place| !document.holds(place));
        if let Some(place) = &elsewhere {
            message = format!("in {}, line {}: {message}", place.source, place.start.line);
        }
        let cause = elsewhere.and_then(|place| self.location(document, &place));
        let related =
            |location| vec![lsp::DiagnosticRelatedInformation { location, message: error.to_string() }];
        let here =
            [error.place(), error.statement()].into_iter().flatten().find(|place| document.holds(place));
        lsp::Diagnostic {
            range: here.map(|place| document.lines.range(&place)).unwrap_or_default(),
            severity: Some(lsp::DiagnosticSeverity::Error),
            code: None,
            code_description: None,
            source: Some("lasker".into()),
            message: message.into(),
            tags: None,
            related_information: cause.map(related),
            data: None,
        }
    }
}

impl Document {
    pub fn holds(&self, place: &Place) -> bool {
        place.source == self.path.display().to_string()
    }
}

impl Unsaved {
    pub fn has_read_a_file_that_changed(&self) -> bool {
        self.read
            .lock()
            .expect("nothing panics with it")
            .iter()
            .any(|(path, then)| last_change(path) != *then)
    }
}

fn last_change(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|own| own.modified()).ok()
}

impl Host for Unsaved {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        match self.texts.get(&System.identity(path)) {
            Some(text) => Ok(Box::new(text.as_bytes())),
            // A pipe or a terminal would keep the editor waiting, and standard input is the editor's own.
            None if path.exists() && !path.is_file() => Err(io::Error::other("it is no ordinary file")),
            None => {
                self.read
                    .lock()
                    .expect("nothing panics with it")
                    .entry(path.into())
                    .or_insert(last_change(path));
                System.open(path)
            }
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        System.identity(path)
    }

    fn now(&self) -> Option<Duration> {
        System.now()
    }

    fn memory_in_use(&self) -> crate::Memory {
        System.memory_in_use()
    }

    fn memory_allowance(&self) -> u64 {
        System.memory_allowance()
    }

    fn cores(&self) -> Option<usize> {
        System.cores()
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        System.spawn(job)
    }
}
