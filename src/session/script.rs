//! Compiles a whole text before any of it runs.
//!
//! Definitions may come in any order. But a name that is defined again has its new meaning only from there on,
//! so the text is cut into scenes, in each of which every name has one meaning.

use super::typed::Bindings;
use crate::compile::Compiler;
use crate::compile::ir::Question;
use crate::fault::{Fallible, Source, Span};
use crate::syntax::ast::{Definition, Statement, StatementKind};
use crate::syntax::parse;
use hashbrown::HashSet;
use std::sync::Arc;

pub struct Scene {
    pub compiler: Compiler,
    pub changes_a_meaning: bool,
    pub acts: Vec<Act>,
}

pub enum Act {
    /// A constant is evaluated where it stands, so that its mistakes show there.
    Evaluate(usize, Span),
    Ask(Box<Question>),
}

pub fn prepare(compiler: &Compiler, source: &Arc<Source>, given: Option<&Bindings>) -> Fallible<Vec<Scene>> {
    let statements = parse(source)?;
    let (mut scenes, mut rest) = (Vec::<Scene>::new(), &statements[..]);
    while !rest.is_empty() {
        let compiler = scenes.last().map_or(compiler, |scene| &scene.compiler).clone();
        let now;
        (now, rest) = rest.split_at(scene_length(&compiler, rest));
        scenes.push(scene(compiler, now, given)?);
    }
    Ok(scenes)
}

pub fn scene_length(compiler: &Compiler, statements: &[Statement]) -> usize {
    let known: HashSet<String> =
        compiler.user_definitions().iter().map(|definition| definition.name().text.clone()).collect();
    let (mut defined, mut has_asked) = (HashSet::new(), false);
    let starts_anew = |statement: &Statement| match &statement.kind {
        StatementKind::Define(definition) => {
            let name = &definition.name().text;
            !defined.insert(name.clone()) || has_asked && known.contains(name)
        }
        StatementKind::Use(_) => has_asked,
        StatementKind::Ask { .. } => {
            has_asked = true;
            false
        }
    };
    statements.iter().position(starts_anew).unwrap_or(statements.len())
}

fn scene(mut compiler: Compiler, statements: &[Statement], given: Option<&Bindings>) -> Fallible<Scene> {
    let changes_a_meaning = compiler.define(statements)?;
    if let Some(given) = given {
        compiler.given = given.taken_in(&mut compiler)?;
    }
    let mut acts = Vec::new();
    for Statement { kind, span } in statements {
        match kind {
            StatementKind::Ask { verb, subjects, clauses } => {
                acts.push(Act::Ask(Box::new(compiler.question(verb, subjects, clauses, span)?)))
            }
            StatementKind::Define(Definition::Let(definition)) if definition.arguments.is_none() => {
                acts.extend(
                    compiler.function_id(&definition.name.text).map(|id| Act::Evaluate(id, span.clone())),
                );
            }
            _ => {}
        }
    }
    Ok(Scene { compiler, changes_a_meaning, acts })
}
