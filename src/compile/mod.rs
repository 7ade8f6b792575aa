//! The second stage: syntax trees to the IR. Names are resolved, and every error that is certain
//! without playing is reported.

mod apart;
pub mod builtin;
pub mod bundled;
mod call;
mod clause;
mod endless;
mod expression;
mod game;
mod given;
mod infer;
pub mod ir;
mod module;
mod previous;
pub mod reach;
mod scope;
mod subject;
mod walk;

pub use call::wrong_count;
pub use given::Given;

use crate::fault::{Fallible, Fault, Span};
use crate::host::Host;
use crate::syntax::ast::{self, Definition, StatementKind, Verb};
use crate::value::Signature;
use ir::{Program, Question};
use module::{ModuleId, Modules, USER, is_predefined};
use scope::Scope;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Holds all definitions, and compiles each when it is first needed. A step that fails leaves it
/// half-changed, so callers work on a clone.
#[derive(Clone, Default)]
pub struct Compiler {
    modules: Modules,
    program: Program,
    /// Ids are given out at first mention, so that definitions can refer to each other.
    signatures: Vec<Arc<Signature>>,
    function_count: usize,
    pending: Vec<(ModuleId, Definition, usize)>,
    /// Compiled, and waiting to join the program in the order of their ids.
    games: BTreeMap<usize, Arc<ir::Game>>,
    functions: BTreeMap<usize, Arc<ir::Function>>,
    pub given: Given,
}

impl Compiler {
    pub fn new(host: Arc<dyn Host>) -> Compiler {
        Compiler { modules: Modules::new(host), ..Compiler::default() }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Takes in the definitions and `use` statements among `statements`, and checks them. Returns
    /// whether a name changed its meaning, in which case the program starts afresh with new ids.
    pub fn define(&mut self, statements: &[ast::Statement]) -> Fallible<bool> {
        let added = self.modules.add(statements)?;
        self.refuse_late_hiding(statements)?;
        if added.changes_a_meaning {
            self.modules.forget_ids();
            *self = Compiler { modules: std::mem::take(&mut self.modules), ..Compiler::default() };
        }
        for (module, name) in &added.names {
            self.global(*module, name)?;
            self.finish()?;
        }
        Ok(added.changes_a_meaning)
    }

    /// Read one statement at a time, a question would take the built-in meaning of a name that is defined only
    /// later. Read whole, it would take the later one.
    fn refuse_late_hiding(&self, statements: &[ast::Statement]) -> Fallible<()> {
        let hides = |statement: &ast::Statement| matches!(&statement.kind, StatementKind::Define(definition) if is_predefined(&definition.name().text));
        let Some(last) = statements.iter().rposition(hides) else { return Ok(()) };
        // A definition gets its id only when it is needed, which shows what the questions reach.
        let mut trial = Compiler { modules: self.modules.clone(), ..Compiler::default() };
        trial.modules.forget_ids();
        let mut has_failed = false;
        for statement in &statements[..=last] {
            match &statement.kind {
                StatementKind::Ask { verb, subjects, clauses } => {
                    // A mistake may come from the later meaning. If not, it is reported in its turn.
                    has_failed =
                        has_failed || trial.question(verb, subjects, clauses, &statement.span).is_err()
                }
                StatementKind::Define(definition) if hides(statement) => {
                    let ast::Name { text, span } = definition.name();
                    if trial.modules.id(USER, text).is_some() {
                        return Err(Fault::new(format!(
                            "`{text}` has a meaning already, and a question above this definition needs it"
                        ))
                        .help("choose another name, or move this definition above that question")
                        .at(span));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A fresh start without the user's definitions from the file of this name. `None` if there are none.
    pub fn without(&self, file: &str) -> Option<Compiler> {
        let mut modules = self.modules.clone();
        modules.forget_ids();
        modules.remove_file(file).then(|| Compiler { modules, ..Compiler::default() })
    }

    pub fn question(
        &mut self,
        verb: &Verb,
        subjects: &[ast::Expr],
        clauses: &[ast::Clause],
        span: &Span,
    ) -> Fallible<Question> {
        let mut scope = Scope::new(self, USER, None);
        scope.is_question = true;
        let cases = scope.question(verb, subjects, clauses)?;
        let locals = scope.most_locals;
        self.finish()?;
        let definitions = if *verb == Verb::Guess { self.user_definitions() } else { Vec::new() };
        let defined = definitions.iter().map(|definition| definition.name().text.clone()).collect();
        Ok(Question { verb: verb.clone(), cases, locals, defined, span: span.clone() })
    }

    /// The id of the user's function or constant of this name.
    pub fn function_id(&self, name: &str) -> Option<usize> {
        self.modules.id(USER, name)
    }

    /// The definition that `name` has for the user.
    pub fn definition(&mut self, name: &str) -> Option<Definition> {
        let module = self.modules.owner(USER, name).ok()??;
        Some(self.modules.definition(module, name).clone())
    }

    /// The user's names and the bundled games.
    pub fn names(&self) -> BTreeSet<String> {
        let own = self.user_definitions().into_iter().map(|definition| definition.name().text.clone());
        own.chain(bundled::games().map(String::from)).collect()
    }

    /// What the user has defined or brought in with `use`, by name.
    pub fn user_definitions(&self) -> Vec<Definition> {
        self.modules.visible(USER)
    }

    /// Finds a game, function or constant as seen from `module`, and queues it if it is new.
    fn global(&mut self, module: ModuleId, name: &str) -> Fallible<Option<(Definition, usize)>> {
        let Some(owner) = self.modules.owner(module, name)? else { return Ok(None) };
        let definition = self.modules.definition(owner, name).clone();
        if let Some(id) = self.modules.id(owner, name) {
            return Ok(Some((definition, id)));
        }
        let id = match &definition {
            Definition::Game(game) => {
                self.signatures.push(Arc::new(game::signature(game, self.signatures.len())?));
                self.signatures.len() - 1
            }
            Definition::Let(_) => self.new_function_id(),
        };
        self.modules.set_id(owner, name, id);
        self.pending.push((owner, definition.clone(), id));
        Ok(Some((definition, id)))
    }

    fn new_function_id(&mut self) -> usize {
        self.function_count += 1;
        self.function_count - 1
    }

    /// The type of a function's result, if it has been compiled.
    fn result_type(&self, id: usize) -> ir::Type {
        let function = self.program.functions.get(id).or(self.functions.get(&id));
        function.map_or(ir::Type::ANY, |function| function.body.known)
    }

    fn finish(&mut self) -> Fallible<()> {
        while let Some((module, definition, id)) = self.pending.pop() {
            match definition {
                Definition::Game(game) => {
                    let game = self.game(module, &game, id)?;
                    self.games.insert(id, Arc::new(game));
                }
                Definition::Let(definition) => Scope::new(self, module, None).function(&definition, id)?,
            }
        }
        self.program.games.extend(std::mem::take(&mut self.games).into_values());
        self.program.functions.extend(std::mem::take(&mut self.functions).into_values());
        Ok(())
    }
}
