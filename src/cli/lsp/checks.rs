//! The lens above each claim. A click checks that claim alone, on a thread of its own.

use super::Client;
use super::workspace::{Unsaved, Workspace};
use crate::{ErrorKind, Interrupter, Point, Request, Session, Settings};
use gen_lsp_types::{self as lsp, MessageType, Uri};
use serde_json::json;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub const CHECK: &str = "lasker.check";
pub const STOP: &str = "lasker.stop";

pub struct Checks {
    settings: Settings,
    /// By the start of the claim.
    begun: BTreeMap<(Uri, Point), Check>,
}

struct Check {
    host: Unsaved,
    interrupter: Interrupter,
    thread: JoinHandle<()>,
    /// The first line of the answer.
    verdict: Arc<OnceLock<String>>,
}

impl Checks {
    pub fn new(settings: Settings) -> Checks {
        Checks { settings, begun: BTreeMap::new() }
    }

    /// After an edit no verdict is known to hold.
    pub fn forget(&mut self, client: &Client) {
        if !std::mem::take(&mut self.begun).is_empty() {
            client.refresh_lenses();
        }
    }

    pub fn lenses(
        &mut self,
        workspace: &Workspace,
        parameters: lsp::CodeLensParams,
    ) -> Option<Vec<lsp::CodeLens>> {
        self.begun.retain(|_, check| !check.host.has_read_a_file_that_changed());
        let (document, analysis) = workspace.get(&parameters.text_document.uri)?;
        let lenses = analysis.claims.iter().map(|claim| {
            let range = document.lines.range(&claim.place);
            let (title, command) = match self.begun.get(&(document.uri.clone(), claim.place.start)) {
                None => (if claim.asks_for_proof { "Prove" } else { "Check" }, CHECK),
                Some(check) => {
                    check.verdict.get().map_or(("Working… (stop)", STOP), |verdict| (verdict, CHECK))
                }
            };
            let arguments = Some(vec![json!(document.uri), json!(range.start)]);
            let command =
                lsp::Command { title: title.into(), tooltip: None, command: command.into(), arguments };
            lsp::CodeLens { range, command: Some(command), data: None }
        });
        Some(lenses.collect())
    }

    pub fn execute(
        &mut self,
        workspace: &Workspace,
        client: &Client,
        lsp::ExecuteCommandParams { command, arguments, .. }: lsp::ExecuteCommandParams,
    ) -> Result<(), String> {
        let (uri, position): (Uri, _) = serde_json::from_value(json!(arguments))
            .map_err(|_| format!("`{command}` takes a URI and a position"))?;
        let (document, analysis) = workspace.get(&uri).ok_or("that file is not open")?;
        let start = document.lines.point(position);
        self.begun.remove(&(uri.clone(), start));
        if command == CHECK {
            analysis
                .claims
                .iter()
                .find(|claim| claim.place.start == start)
                .ok_or("no claim starts there now")?;
            let request = Request::named(&document.path, &document.text).only_at(start);
            self.begun.insert(
                (uri, start),
                Check::begin(&self.settings, workspace.host(), request, client.clone())?,
            );
        }
        client.refresh_lenses();
        Ok(())
    }
}

impl Check {
    fn begin(settings: &Settings, host: Unsaved, request: Request, client: Client) -> Result<Check, String> {
        let mut session = Session::with_settings(settings.clone().host(host.clone()));
        let (interrupter, verdict) = (session.interrupter(), Arc::new(OnceLock::new()));
        let known = verdict.clone();
        let work = move || {
            let mut found = None;
            let (kind, words) = match (session.answer(&request, |answer| found = Some(answer)), found) {
                (Err(error), _) if error.kind() == ErrorKind::Interrupted => return,
                (Err(error), _) => {
                    let line = error.place().map(|at| format!(" ({}, line {})", at.source, at.start.line));
                    (MessageType::Error, format!("No answer{}: {error}", line.unwrap_or_default()))
                }
                (Ok(()), Some(answer)) if answer.holds() == Some(true) => {
                    (MessageType::Info, answer.to_string())
                }
                (Ok(()), answer) => {
                    (MessageType::Warning, answer.map(|own| own.to_string()).unwrap_or_default())
                }
            };
            // A caveat belongs to the verdict, and the reasons for a failure are indented.
            let _ = known.set(Vec::from_iter(words.lines().filter(|line| !line.starts_with(' '))).join(" "));
            client.show(kind, words);
            client.refresh_lenses();
        };
        let thread =
            thread::Builder::new().spawn(work).map_err(|error| format!("cannot start the check: {error}"))?;
        Ok(Check { host, interrupter, thread, verdict })
    }
}

impl Drop for Check {
    fn drop(&mut self) {
        // An interruption that comes before the run has begun is lost.
        while !self.thread.is_finished() {
            self.interrupter.interrupt();
            thread::sleep(Duration::from_millis(1));
        }
    }
}
