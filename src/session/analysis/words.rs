//! What a word of a text means: its help, where it is defined, and what it may become.

use super::outline::by_its_first_words;
use super::{Analysis, DefinitionKind, binders};
use crate::compile::{Compiler, builtin};
use crate::fault::{Place, Point, Source, Span};
use crate::session::reference::{self, rules};
use crate::session::{Example, Session};
use crate::syntax::Recovered;
use crate::syntax::ast::{self, StatementKind};
use crate::syntax::token::{GAME_WORDS, Kind, RESERVED, Token, tokens};
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// What `:help` says of a word.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Help {
    /// The word.
    pub place: Place,
    /// For a definition, that as it was written.
    pub text: String,
    /// Whether the text is all in the language.
    pub is_code: bool,
}

/// Where a word gets its meaning.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// In the text itself, or in a file that it uses.
    Place(Place),
    /// In a bundled file.
    Example(Example, Place),
    /// It is the name of this file, after `use`.
    File(PathBuf),
}

/// A word that could be written.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The whole word.
    pub word: String,
    /// What it is.
    pub kind: WordKind,
    /// How it is used, such as `subtraction[S](n)`.
    pub usage: String,
    /// Its comment, or its help.
    pub about: String,
}

/// What a [`Completion`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum WordKind {
    /// A field, a parameter or a loop variable.
    Variable,
    /// A `let` with no arguments.
    Constant,
    /// A function, built in or not.
    Function,
    /// A game.
    Game,
    /// A word of the language.
    Keyword,
}

pub struct Words {
    source: Arc<Source>,
    /// In order, with those that do not parse.
    statements: Vec<Span>,
    uses: Vec<ast::Name>,
    pub compiler: Compiler,
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Words").finish_non_exhaustive()
    }
}

enum Meaning {
    Local(Span),
    /// Its name, and all of it.
    Defined(Span, Span),
    Predefined(String),
}

impl Analysis {
    /// The help on the word at this point.
    pub fn help(&self, point: Point) -> Option<Help> {
        let (word, meaning) = self.words.meaning(point)?;
        let (text, is_code) = match meaning {
            Meaning::Local(_) => return None,
            Meaning::Defined(_, whole) => (rules::as_written(&whole), true),
            Meaning::Predefined(text) => (text, false),
        };
        Some(Help { place: Place::of(&word), text, is_code })
    }

    /// Where the word at this point is defined.
    pub fn origin(&self, point: Point) -> Option<Origin> {
        let Words { source, uses, .. } = &self.words;
        let at = source.offset(point) as u32;
        if let Some(file) = uses.iter().find(|name| (name.span.start..=name.span.end).contains(&at)) {
            return Some(Origin::File(source.beside(&file.text)));
        }
        let (Meaning::Local(name) | Meaning::Defined(name, _)) = self.words.meaning(point)?.1 else {
            return None;
        };
        let is_its_file = |own: &Example| own.name == name.source.name && own.text == name.source.text;
        Some(match Example::all().find(is_its_file).filter(|_| !Arc::ptr_eq(&name.source, source)) {
            Some(example) => Origin::Example(example, Place::of(&name)),
            None => Origin::Place(Place::of(&name)),
        })
    }

    /// The words that begin as the one before this point does, in alphabetical order. A comment or a text has none.
    pub fn completions(&self, point: Point) -> Vec<Completion> {
        let at = self.words.source.offset(point);
        let start = match tokens(&self.words.source.text[..at]).last() {
            Some(Token { kind: Kind::Word, text, .. }) => text,
            Some(Token { kind: Kind::Comment | Kind::UnclosedText | Kind::Number, .. }) => return Vec::new(),
            _ => "",
        };
        // A nearer meaning comes later, and hides the earlier.
        let mut found = BTreeMap::new();
        let mut offer = |word: &str, kind, usage: String, about: &str| {
            if word.starts_with(start) {
                found.insert(
                    word.to_owned(),
                    Completion { word: word.into(), kind, usage, about: about.into() },
                );
            }
        };
        for word in reference::keywords() {
            offer(word, WordKind::Keyword, String::new(), &reference::of_keyword(word).unwrap_or_default());
        }
        for entry in builtin::all().filter_map(|entry| builtin::find(entry.name)) {
            offer(entry.name, WordKind::Function, format!("{}({})", entry.name, entry.usage), entry.help);
        }
        for own in &self.definitions {
            let kind = match own.kind {
                DefinitionKind::Game => WordKind::Game,
                DefinitionKind::Function => WordKind::Function,
                DefinitionKind::Constant => WordKind::Constant,
            };
            offer(&own.name, kind, String::new(), own.doc.as_deref().unwrap_or_default());
        }
        let mut compiler = self.words.compiler.clone();
        for name in compiler.names().iter().filter(|name| name.starts_with(start)) {
            let Some(definition) = Session::with_room(|| compiler.definition(name)) else { continue };
            let (kind, usage) = usage(&definition);
            offer(name, kind, usage, &definition.span().comment_in_words().join("\n"));
        }
        for name in self.words.locals(at).iter().filter(|name| name.end as usize != at) {
            offer(name.text(), WordKind::Variable, String::new(), "");
        }
        found.into_values().collect()
    }
}

fn usage(definition: &ast::Definition) -> (WordKind, String) {
    match definition {
        ast::Definition::Game(game) => (WordKind::Game, rules::usage(game)),
        ast::Definition::Let(own) => match &own.arguments {
            Some(names) => {
                let names = Vec::from_iter(names.iter().map(|name| &name.text[..]));
                (WordKind::Function, format!("{}({})", own.name.text, names.join(", ")))
            }
            None => (WordKind::Constant, String::new()),
        },
    }
}

impl Words {
    pub fn of(source: &Arc<Source>, recovered: &Recovered) -> Words {
        let legible = recovered.statements.iter().map(|statement| &statement.span);
        let spans = legible.chain(recovered.illegible.iter().map(|(span, _)| span));
        let mut statements =
            Vec::from_iter(spans.map(|span| Span { source: source.clone(), ..span.clone() }));
        statements.sort_by_key(|span| span.start);
        let uses = recovered.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Use(name) => Some(name.clone()),
            _ => None,
        });
        Words { source: source.clone(), statements, uses: uses.collect(), compiler: Compiler::default() }
    }

    fn meaning(&self, point: Point) -> Option<(Span, Meaning)> {
        let (text, at) = (&self.source.text, self.source.offset(point));
        let word = tokens(text)
            .find(|token| token.kind == Kind::Word && (token.start..=token.end()).contains(&at))?;
        let (span, name) =
            (Span::new(&self.source, word.start, word.end()), String::from_iter(word.text.nfc()));
        let (before, after) = (text[..word.start].trim_end_matches([' ', '\t']), &text[word.end()..]);
        if before.ends_with('.') && !before.ends_with("..") {
            return None;
        }
        let opens_a_line = GAME_WORDS.contains(&word.text) && before.ends_with(['\n', '{', ';']);
        let keyword = || reference::of_keyword(&name).map(Meaning::Predefined);
        let meaning = if RESERVED.contains(&word.text) || opens_a_line && after.starts_with(' ') {
            keyword()?
        } else if let Some(binder) =
            self.locals(word.start).into_iter().rfind(|own| own.text().nfc().eq(name.chars()))
        {
            Meaning::Local(binder)
        } else {
            self.defined(&name, word.start)
                .or_else(|| reference::of_predefined(&name).map(Meaning::Predefined))?
        };
        Some((span, meaning))
    }

    /// The last definition above the point, or else the first below it, or else one from another file.
    fn defined(&self, name: &str, at: usize) -> Option<Meaning> {
        let own = self.statements.iter().filter_map(|span| Some((span, by_its_first_words(span)?)));
        let (above, below): (Vec<_>, Vec<_>) =
            own.filter(|(_, own)| own.name == name).partition(|(span, _)| span.start as usize <= at);
        let span = |Place { start, end, .. }: &Place| {
            Span::new(&self.source, self.source.offset(*start), self.source.offset(*end))
        };
        if let Some((_, own)) = above.last().or(below.first()) {
            return Some(Meaning::Defined(span(&own.name_place), span(&own.place)));
        }
        let definition = Session::with_room(|| self.compiler.clone().definition(name))?;
        Some(Meaning::Defined(definition.name().span.clone(), definition.span().clone()))
    }

    /// The binders in view at a byte, with the nearest last.
    fn locals(&self, at: usize) -> Vec<Span> {
        let Some(statement) = self.statements.iter().rfind(|span| span.start as usize <= at) else {
            return Vec::new();
        };
        let start = statement.start as usize;
        if self.source.text[..at].get(statement.end as usize..).is_some_and(|between| between.contains('\n'))
        {
            return Vec::new();
        }
        let (mut binders, line) = binders::of(statement.text(), at - start);
        binders.retain(|binder| binder.is_for_the_game || binder.line == line);
        binders.sort_by_key(|own| {
            (!own.is_for_the_game, std::cmp::Reverse(own.token.start.abs_diff(at - start)))
        });
        binders
            .iter()
            .map(|own| Span::new(&self.source, start + own.token.start, start + own.token.end()))
            .collect()
    }
}
