//! The definitions and claims of a text.

use crate::fault::{Place, Source, Span};
use crate::show::text::what_is_claimed;
use crate::syntax::Recovered;
use crate::syntax::ast::{self, StatementKind, Verb};
use crate::syntax::token::{Kind, RESERVED, tokens};
use crate::value::brief;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// A game, a function or a constant.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Definition {
    /// Its name.
    pub name: String,
    /// Which of the three it is.
    pub kind: DefinitionKind,
    /// The whole definition.
    pub place: Place,
    /// The name in its first line.
    pub name_place: Place,
    /// The lines of the comment just above it, without their `#`.
    pub doc: Option<String>,
}

/// What a [`Definition`] defines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DefinitionKind {
    /// `game NAME { … }`
    Game,
    /// `let NAME(…) = …`
    Function,
    /// `let NAME = …`
    Constant,
}

/// A `claim` or a `prove`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// Its title, or else the start of what it says.
    pub title: String,
    /// Whether it is a `prove`.
    pub asks_for_proof: bool,
    /// All of it.
    pub place: Place,
}

pub fn claims(recovered: &Recovered) -> Vec<Statement> {
    let claim = |ast::Statement { kind, span }: &ast::Statement| {
        let StatementKind::Ask { verb: verb @ (Verb::Claim { title } | Verb::Prove { title }), .. } = kind
        else {
            return None;
        };
        let title = title.clone().filter(|title| !title.trim().is_empty());
        let title = title.unwrap_or_else(|| brief(what_is_claimed(span)));
        Some(Statement { title, asks_for_proof: matches!(verb, Verb::Prove { .. }), place: Place::of(span) })
    };
    recovered.statements.iter().filter_map(claim).collect()
}

pub fn of(source: &Arc<Source>, recovered: &Recovered) -> Vec<Definition> {
    let in_source = |span: &Span| Span { source: source.clone(), ..span.clone() };
    let legible = recovered.statements.iter().filter_map(|statement| {
        let StatementKind::Define(definition) = &statement.kind else { return None };
        let kind = match definition {
            ast::Definition::Game(_) => DefinitionKind::Game,
            ast::Definition::Let(it) if it.arguments.is_some() => DefinitionKind::Function,
            ast::Definition::Let(_) => DefinitionKind::Constant,
        };
        Some(Definition::new(kind, &in_source(&definition.name().span), &in_source(definition.span())))
    });
    let illegible = recovered.illegible.iter().filter_map(|(span, _)| by_its_first_words(span));
    let mut definitions: Vec<_> = legible.chain(illegible).collect();
    definitions.sort_by_key(|definition| definition.place.start);
    definitions
}

/// What a statement that does not parse sets out to define.
pub fn by_its_first_words(statement: &Span) -> Option<Definition> {
    let mut words = tokens(statement.text()).filter(|token| !token.is_blank());
    let (keyword, name) = (words.next()?, words.next()?);
    let kind = match (keyword.text, words.next().map(|token| token.text)) {
        _ if name.kind != Kind::Word || RESERVED.contains(&name.text) => return None,
        ("game", _) => DefinitionKind::Game,
        ("let", Some("(")) => DefinitionKind::Function,
        ("let", _) => DefinitionKind::Constant,
        _ => return None,
    };
    let last = tokens(statement.text()).filter(|token| !token.is_blank()).last()?;
    let offset = statement.start as usize;
    let span = |start, end| Span::new(&statement.source, offset + start, offset + end);
    Some(Definition::new(kind, &span(name.start, name.end()), &span(keyword.start, last.end())))
}

impl Definition {
    fn new(kind: DefinitionKind, name: &Span, whole: &Span) -> Definition {
        let lines = whole.comment_in_words();
        Definition {
            name: name.text().nfc().collect(),
            kind,
            place: Place::of(whole),
            name_place: Place::of(name),
            doc: (!lines.is_empty()).then(|| lines.join("\n")),
        }
    }
}
