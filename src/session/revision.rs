//! What the REPL needs of a session, for text that is still being written or has been edited.

use super::{Questions, Session, script};
use crate::fault::{Fallible, Source, Span};
use crate::inquire::Sink;
use crate::syntax;
use crate::syntax::ast::{Clause, StatementKind, Verb};
use crate::syntax::token::{Kind, tokens};
use std::sync::Arc;

impl Session {
    /// Runs a file in place of its earlier self, so that a definition deleted from it is gone.
    pub(crate) fn perform_again(&mut self, source: &Arc<Source>, sink: &mut dyn Sink) -> Fallible<()> {
        let Some(without) = self.compiler.without(&source.name) else {
            return self.perform(source, Questions::All, sink);
        };
        Session::with_room(|| {
            let mut scenes = script::prepare(&without, source, None)?;
            match scenes.first_mut() {
                Some(first) => first.changes_a_meaning = true,
                None => {
                    self.compiler = without;
                    self.start_afresh();
                }
            }
            scenes.into_iter().try_for_each(|scene| self.play_scene(scene, Questions::All, sink))
        })
    }

    /// Whether `text` ends in a statement about many cases, whose `for` seems still to come.
    pub(crate) fn lacks_a_clause(&self, text: &str) -> bool {
        let source = Source::typed("entry", text);
        Session::with_room(|| {
            let Some(last) = syntax::parse(&source).ok().and_then(|mut all| all.pop()) else { return false };
            let StatementKind::Ask { verb, clauses, .. } = &last.kind else { return false };
            let has_loop = clauses.iter().any(|clause| matches!(clause, Clause::For(..)));
            match verb {
                Verb::Print | Verb::Explain { .. } | Verb::Play { .. } => false,
                Verb::Table { .. } | Verb::Guess if !has_loop => true,
                // Where the clauses stand on lines of their own, there may be more.
                _ if has_loop && !last.span.text().trim_end().contains('\n') => false,
                _ => script::prepare(&self.compiler, &source, None)
                    .err()
                    .and_then(|fault| fault.0.span)
                    .is_some_and(|at| {
                        Arc::ptr_eq(&at.source, &source)
                            && at.start >= last.span.start
                            && self.is_unbound(&at)
                    }),
            }
        })
    }

    /// Whether this is a name with no meaning, used as a variable is.
    fn is_unbound(&self, place: &Span) -> bool {
        let (name, after) = (place.text(), &place.source.text[place.end as usize..]);
        tokens(name).map(|token| token.kind).eq([Kind::Word])
            && !after.starts_with('(')
            && self.compiler.clone().definition(name).is_none()
    }
}
