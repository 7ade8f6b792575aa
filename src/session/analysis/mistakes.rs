//! All the mistakes of a text. The compiler stops at the first, so the statement at fault is left out and it runs again.

use super::outline::by_its_first_words;
use crate::Error;
use crate::compile::Compiler;
use crate::fault::{Fault, Source, Span};
use crate::session::script::scene_length;
use crate::syntax::Recovered;
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::token::{Kind, tokens};
use hashbrown::HashSet;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// Each costs the compiling of all definitions, or a copy of them.
const MOST_FAULTS: usize = 300;

struct Search {
    compiler: Compiler,
    /// Each with its statement.
    found: Vec<(Span, Fault)>,
    /// With those that only follow from others.
    met: usize,
    /// The names of the definitions that were left out.
    missing: HashSet<String>,
    lacks_a_file: bool,
}

/// The definitions that hold at the end, the mistakes in order, and whether they are all.
pub fn of(compiler: &Compiler, source: &Arc<Source>, recovered: Recovered) -> (Compiler, Vec<Error>, bool) {
    let Recovered { statements: mut rest, legible, illegible } = recovered;
    let is_use = |span: &Span| {
        tokens(span.text()).find(|token| !token.is_blank()).is_some_and(|first| first.text == "use")
    };
    let mut search = Search {
        compiler: compiler.clone(),
        met: illegible.len(),
        missing: illegible.iter().filter_map(|(span, _)| Some(by_its_first_words(span)?.name)).collect(),
        lacks_a_file: illegible.iter().any(|(span, _)| is_use(span)),
        found: illegible.into_iter().take(MOST_FAULTS).collect(),
    };
    let mut is_complete = search.met < MOST_FAULTS;
    while is_complete && !rest.is_empty() {
        let scene = rest.drain(..scene_length(&search.compiler, &rest)).collect();
        is_complete = search.scene(scene).is_some();
    }
    search.found.sort_by_key(|(statement, _)| statement.start);
    let in_source = |(statement, mut fault): (Span, Fault)| {
        if let Some(span) = fault.0.span.as_mut().filter(|span| Arc::ptr_eq(&span.source, &legible)) {
            span.source = source.clone();
        }
        Error::in_statement(fault, Span { source: source.clone(), ..statement })
    };
    (search.compiler, search.found.into_iter().map(in_source).collect(), is_complete)
}

impl Search {
    /// `None` if the search is given up.
    fn scene(&mut self, mut statements: Vec<Statement>) -> Option<()> {
        let mut compiler = self.compiler.clone();
        while let Err(fault) = compiler.define(&statements) {
            let Some(culprit) = self.culprit(&fault, &statements) else {
                self.found.extend(statements.first().map(|first| (first.span.clone(), fault)));
                return None;
            };
            self.note(fault, &statements.remove(culprit))?;
            compiler = self.compiler.clone();
        }
        self.compiler = compiler.clone();
        for statement in &statements {
            if let StatementKind::Ask { verb, subjects, clauses } = &statement.kind
                && let Err(fault) = compiler.question(verb, subjects, clauses, &statement.span)
            {
                self.note(fault, statement)?;
                compiler = self.compiler.clone();
            }
        }
        self.compiler = compiler;
        Some(())
    }

    /// The statement that holds the mistake, or else the `use` of a file that does.
    fn culprit(&self, fault: &Fault, statements: &[Statement]) -> Option<usize> {
        let holds_it = |Statement { span, .. }: &Statement| {
            let is_inside = |at: &Span| {
                Arc::ptr_eq(&at.source, &span.source) && (span.start..=span.end).contains(&at.start)
            };
            fault.0.span.as_ref().is_some_and(is_inside)
        };
        let brings_it = |statement: &Statement| {
            matches!(statement.kind, StatementKind::Use(_))
                && self.compiler.clone().define(std::slice::from_ref(statement)).is_err()
        };
        statements.iter().rposition(holds_it).or_else(|| statements.iter().position(brings_it))
    }

    fn note(&mut self, fault: Fault, statement: &Statement) -> Option<()> {
        let is_use = matches!(statement.kind, StatementKind::Use(_));
        if is_use || !fault.0.span.as_ref().is_some_and(|span| self.follows_from_another(span)) {
            self.found.push((statement.span.clone(), fault.at(&statement.span)));
        }
        if let StatementKind::Define(definition) = &statement.kind {
            self.missing.insert(definition.name().text.clone());
        }
        self.lacks_a_file |= is_use;
        self.met += 1;
        (self.met < MOST_FAULTS).then_some(())
    }

    /// Whether this place names something that was left out. A file that was might have defined any name.
    fn follows_from_another(&self, place: &Span) -> bool {
        let mut words = tokens(place.text()).filter(|token| token.kind == Kind::Word);
        words.any(|word| {
            self.lacks_a_file && word.text == place.text()
                || self.missing.contains(&word.text.nfc().collect::<String>())
        })
    }
}
