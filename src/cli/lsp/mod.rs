//! `lasker lsp`: the Language Server Protocol, on standard input and output.

mod checks;
mod document;
mod features;
mod workspace;

use crate::Settings;
use crate::fault::{Fallible, Fault};
use checks::Checks;
use gen_lsp_types as lsp;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use std::panic::{AssertUnwindSafe, catch_unwind};
use workspace::Workspace;

struct Server {
    client: Client,
    workspace: Workspace,
    checks: Checks,
}

/// What any thread needs to write to the editor.
#[derive(Clone)]
struct Client {
    send: std::sync::Arc<dyn Fn(Message) + Send + Sync>,
    refreshes_lenses: bool,
}

pub fn serve(settings: Settings) -> Fallible<()> {
    let (connection, threads) = Connection::stdio();
    let result = converse(&connection, settings);
    drop(connection);
    // The thread that reads has the cause, if the input was no message.
    let cause = match &result {
        Err(error) if !error.channel_is_disconnected() => None,
        _ => threads.join().err().map(|error| error.to_string()),
    };
    match cause.or(result.err().map(|error| error.to_string())) {
        Some(cause) => Err(Fault::new(format!("the editor did not follow the protocol: {cause}"))
            .help("`lasker lsp` is for an editor to start; `lasker` alone opens the REPL")),
        None => Ok(()),
    }
}

fn converse(connection: &Connection, settings: Settings) -> Result<(), lsp_server::ProtocolError> {
    let (id, parameters) = connection.initialize_start()?;
    let server = serde_json::json!({ "name": "lasker", "version": env!("CARGO_PKG_VERSION") });
    connection
        .initialize_finish(id, serde_json::json!({ "capabilities": capabilities(), "serverInfo": server }))?;
    let sender = connection.sender.clone();
    let client = Client {
        // If the editor has gone, the loop below ends.
        send: std::sync::Arc::new(move |message| drop(sender.send(message))),
        refreshes_lenses: parameters["capabilities"]["workspace"]["codeLens"]["refreshSupport"] == true,
    };
    let mut server = Server { client, workspace: Workspace::default(), checks: Checks::new(settings) };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => server.request(request),
            Message::Notification(notification) => drop(server.notification(notification)),
            Message::Response(_) => {}
        }
        // Whoever types fast is not kept waiting for the errors of texts that are gone.
        if connection.receiver.is_empty() {
            let _ = catch_unwind(AssertUnwindSafe(|| server.workspace.publish(&server.client)));
        }
    }
    Ok(())
}

fn capabilities() -> lsp::ServerCapabilities {
    lsp::ServerCapabilities {
        text_document_sync: Some(lsp::TextDocumentSync::Options(lsp::TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(lsp::TextDocumentSyncKind::Full),
            save: Some(true.into()),
            ..Default::default()
        })),
        hover_provider: Some(true.into()),
        completion_provider: Some(Default::default()),
        definition_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        code_action_provider: Some(true.into()),
        code_lens_provider: Some(Default::default()),
        execute_command_provider: Some(lsp::ExecuteCommandOptions {
            commands: vec![checks::CHECK.into(), checks::STOP.into()],
            ..Default::default()
        }),
        ..Default::default()
    }
}

type Refusal = (ErrorCode, String);

impl Server {
    fn request(&mut self, request: Request) {
        let id = request.id.clone();
        let result = catch_unwind(AssertUnwindSafe(|| self.answer(request)))
            .unwrap_or_else(|_| Err((ErrorCode::InternalError, "this is a bug in Lasker".into())));
        (self.client.send)(Message::Response(match result {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }));
    }

    fn answer(&mut self, Request { method, params, .. }: Request) -> Result<serde_json::Value, Refusal> {
        use lsp::LspRequestMethod::*;
        let Server { client, workspace, checks } = self;
        match method.as_str().into() {
            TextDocumentHover => reply::<lsp::HoverRequest>(params, |own| features::hover(workspace, own)),
            TextDocumentCompletion => {
                reply::<lsp::CompletionRequest>(params, |own| features::completion(workspace, own))
            }
            TextDocumentDefinition => {
                reply::<lsp::DefinitionRequest>(params, |own| features::definition(workspace, client, own))
            }
            TextDocumentDocumentSymbol => {
                reply::<lsp::DocumentSymbolRequest>(params, |own| features::outline(workspace, own))
            }
            TextDocumentCodeAction => {
                reply::<lsp::CodeActionRequest>(params, |own| features::fixes(workspace, own))
            }
            TextDocumentCodeLens => {
                reply::<lsp::CodeLensRequest>(params, |own| checks.lenses(workspace, own))
            }
            WorkspaceExecuteCommand => reply::<lsp::ExecuteCommandRequest>(params, |own| {
                checks
                    .execute(workspace, client, own)
                    .unwrap_or_else(|why| client.show(lsp::MessageType::Error, why));
                None
            }),
            _ => Err((ErrorCode::MethodNotFound, format!("Lasker does not answer `{method}`"))),
        }
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        use lsp::LspNotificationMethod::*;
        match method.as_str().into() {
            TextDocumentDidOpen => {
                let lsp::DidOpenTextDocumentParams { text_document: own } = serde_json::from_value(params)?;
                self.workspace.set(own.uri, own.version, own.text);
            }
            TextDocumentDidChange => {
                let lsp::DidChangeTextDocumentParams { text_document: own, mut content_changes } =
                    serde_json::from_value(params)?;
                use lsp::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument as Whole;
                if let Some(Whole(change)) = content_changes.pop() {
                    self.workspace.set(own.text_document_identifier.uri, own.version, change.text);
                }
                self.checks.forget(&self.client);
            }
            TextDocumentDidClose => {
                let lsp::DidCloseTextDocumentParams { text_document: own } = serde_json::from_value(params)?;
                self.workspace.close(own.uri, &self.client);
                self.checks.forget(&self.client);
            }
            TextDocumentDidSave | WorkspaceDidChangeWatchedFiles => {
                self.workspace.touch();
                self.client.refresh_lenses();
            }
            _ => {}
        }
        Ok(())
    }
}

fn reply<R: lsp::Request>(
    parameters: serde_json::Value,
    answer: impl FnOnce(R::Params) -> R::Result,
) -> Result<serde_json::Value, Refusal> {
    let parameters =
        serde_json::from_value(parameters).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    Ok(serde_json::json!(answer(parameters)))
}

impl Client {
    fn notify<N: lsp::Notification>(&self, parameters: N::Params) {
        (self.send)(Message::Notification(Notification::new(N::METHOD.to_string(), parameters)));
    }

    fn show(&self, kind: lsp::MessageType, message: String) {
        self.notify::<lsp::ShowMessageNotification>(lsp::ShowMessageParams { kind, message });
    }

    fn refresh_lenses(&self) {
        use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
        static SENT: AtomicI32 = AtomicI32::new(0);
        if self.refreshes_lenses {
            let method = <lsp::CodeLensRefreshRequest as lsp::Request>::METHOD.to_string();
            (self.send)(Message::Request(Request::new(
                RequestId::from(SENT.fetch_add(1, Relaxed)),
                method,
                (),
            )));
        }
    }
}
