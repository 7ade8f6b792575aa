//! The requests that an analysis answers.

use super::Client;
use super::document::Lines;
use super::workspace::Workspace;
use crate::{DefinitionKind, Example, Host, Origin, Place, System, WordKind};
use gen_lsp_types::{self as lsp, Uri};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub fn hover(workspace: &Workspace, parameters: lsp::HoverParams) -> Option<lsp::Hover> {
    let at = parameters.text_document_position_params;
    let (document, analysis) = workspace.get(&at.text_document.uri)?;
    let help = analysis.help(document.lines.point(at.position))?;
    // In a block that it cannot close, a user's comment is no markup.
    let fence =
        "`".repeat(help.text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    let value = format!("{fence}{}\n{}\n{fence}", if help.is_code { "lasker" } else { "text" }, help.text);
    let contents = lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }.into();
    Some(lsp::Hover { contents, range: Some(document.lines.range(&help.place)) })
}

pub fn completion(
    workspace: &Workspace,
    parameters: lsp::CompletionParams,
) -> Option<lsp::CompletionResponse> {
    let at = parameters.text_document_position_params;
    let (document, analysis) = workspace.get(&at.text_document.uri)?;
    let items =
        analysis.completions(document.lines.point(at.position)).into_iter().map(|own| lsp::CompletionItem {
            label: own.word,
            kind: Some(match own.kind {
                WordKind::Variable => lsp::CompletionItemKind::Variable,
                WordKind::Constant => lsp::CompletionItemKind::Constant,
                WordKind::Function => lsp::CompletionItemKind::Function,
                WordKind::Game => lsp::CompletionItemKind::Class,
                WordKind::Keyword => lsp::CompletionItemKind::Keyword,
            }),
            detail: Some(own.usage).filter(|usage| !usage.is_empty()),
            documentation: Some(own.about).filter(|about| !about.is_empty()).map(Into::into),
            ..Default::default()
        });
    Some(Vec::from_iter(items).into())
}

pub fn definition(
    workspace: &Workspace,
    client: &Client,
    parameters: lsp::DefinitionParams,
) -> Option<lsp::DefinitionResponse> {
    let at = parameters.text_document_position_params;
    let (document, analysis) = workspace.get(&at.text_document.uri)?;
    let location = match analysis.origin(document.lines.point(at.position))? {
        Origin::Place(place) => workspace.location(document, &place)?,
        Origin::File(path) => lsp::Location { uri: workspace.uri(&path)?, range: Default::default() },
        Origin::Example(example, place) => {
            let complain = |error: &io::Error| {
                client.show(
                    lsp::MessageType::Error,
                    format!("cannot keep a copy of {}: {error}", example.name),
                );
            };
            let uri = Uri::from_file_path(copy_of(example).inspect_err(complain).ok()?).ok()?;
            lsp::Location { uri, range: Lines::of(example.text).range(&place) }
        }
    };
    Some(lsp::Definition::from(location).into())
}

/// Every editor can open a file, and few can open anything else. An edited copy is left alone, and another is made.
fn copy_of(example: Example) -> io::Result<PathBuf> {
    let cache = dirs::cache_dir().ok_or_else(|| io::Error::other("there is no cache folder"))?.join("lasker");
    let mut paths = (1..).map(|number| cache.join(number.to_string()).join(example.name));
    let suits = |path: &PathBuf| fs::read(path).map_or(true, |bytes| bytes == example.text.as_bytes());
    let path = paths.find(suits).expect("some number is free");
    if !path.exists() {
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        System.write(&path, example.text.as_bytes())?;
        let mut permissions = path.metadata()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions)?;
    }
    Ok(path)
}

pub fn outline(
    workspace: &Workspace,
    parameters: lsp::DocumentSymbolParams,
) -> Option<lsp::DocumentSymbolResponse> {
    let (document, analysis) = workspace.get(&parameters.text_document.uri)?;
    let symbol = |name: &str, kind, detail: Option<&str>, whole: &Place, head: &Place| {
        let [range, head] = [whole, head].map(|place| document.lines.range(place));
        #[allow(deprecated, reason = "the field must be filled")]
        lsp::DocumentSymbol {
            name: name.into(),
            detail: detail.map(String::from),
            kind,
            tags: None,
            deprecated: None,
            range,
            selection_range: head,
            children: None,
        }
    };
    let definitions = analysis.definitions.iter().map(|own| {
        let kind = match own.kind {
            DefinitionKind::Game => lsp::SymbolKind::Class,
            DefinitionKind::Function => lsp::SymbolKind::Function,
            DefinitionKind::Constant => lsp::SymbolKind::Constant,
        };
        symbol(
            &own.name,
            kind,
            own.doc.as_ref().and_then(|doc| doc.lines().next()),
            &own.place,
            &own.name_place,
        )
    });
    let claims = analysis.claims.iter().map(|own| {
        let verb = if own.asks_for_proof { "prove" } else { "claim" };
        symbol(&own.title, lsp::SymbolKind::Boolean, Some(verb), &own.place, &own.place)
    });
    let mut symbols = Vec::from_iter(definitions.chain(claims));
    symbols.sort_by_key(|symbol| symbol.range.start);
    Some(symbols.into())
}

pub fn fixes(
    workspace: &Workspace,
    parameters: lsp::CodeActionParams,
) -> Option<Vec<lsp::CodeActionResponse>> {
    let (document, analysis) = workspace.get(&parameters.text_document.uri)?;
    let (lsp::Range { start, end }, mut actions) = (parameters.range, Vec::new());
    for error in &analysis.errors {
        let Some(place) = error.place().filter(|place| document.holds(place)) else { continue };
        let range = document.lines.range(&place);
        for fix in
            error.fixes().iter().filter(|_| range.start.line <= end.line && start.line <= range.end.line)
        {
            let changes =
                [(document.uri.clone(), vec![lsp::TextEdit { range, new_text: fix.clone() }])].into();
            let action = lsp::CodeAction {
                title: format!("Write `{}`", crate::syntax::on_one_line(fix)),
                kind: Some(lsp::CodeActionKind::QuickFix),
                diagnostics: Some(vec![workspace.diagnostic(document, error)]),
                edit: Some(lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() }),
                ..Default::default()
            };
            actions.push(action.into());
        }
    }
    Some(actions)
}
