//! The one door to the language, for the command, the REPL, the tests and Rust callers.

mod analysis;
mod answer;
mod play;
mod public;
pub(crate) mod reference;
mod request;
mod revision;
mod script;
mod settings;
mod transcript;
pub mod typed;

pub use analysis::{Analysis, Completion, Definition, DefinitionKind, Help, Origin, Statement, WordKind};
pub use answer::Answer;
pub use public::Interrupter;
pub use reference::Example;
pub use request::Request;
pub use settings::Settings;

use crate::compile::ir::{Question, Verb};
use crate::compile::{Compiler, Given};
use crate::fault::{Fallible, Fault, Place, Point, Source};
use crate::inquire::{self, Caveats, Setting, Sink};
use crate::limits::{Budget, Stop};
use crate::solve::{Knowledge, Shard, Solver};
use script::{Act, Scene};
use std::sync::Arc;

/// Reading and compiling recurse as deep as the nesting and chain limits allow.
const STACK: usize = 32 << 20;
/// The parser cannot be stopped, so the memory for a long text is asked for in advance.
const BYTES_TO_READ_A_BYTE: usize = 200;

/// A set of definitions, and all that has been found out about their games.
///
/// ```
/// let mut session = lasker::Session::new();
/// session.run("game take { heaps n; move n -= k for k in {1, 3, 4} }")?;
/// let answers = session.run("[n for n in 0..10 if take(n) is P]")?;
/// assert_eq!(answers[0].to_string(), "[0, 2, 7, 9]");
/// # Ok::<(), lasker::Error>(())
/// ```
pub struct Session {
    settings: Settings,
    compiler: Compiler,
    solver: Solver,
    /// The last `play`, if its moves come in calls of their own.
    game: Option<play::Game>,
}

/// Which of a text's questions are asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Questions {
    All,
    Claims,
    /// The one that starts here.
    At(Point),
    None,
}

impl Questions {
    fn include(self, question: &Question) -> bool {
        match self {
            Questions::All => true,
            Questions::Claims => matches!(question.verb, Verb::Claim { .. } | Verb::Prove { .. }),
            Questions::At(point) => Place::of(&question.span).start == point,
            Questions::None => false,
        }
    }
}

impl Session {
    fn within(settings: Settings, budget: &Budget) -> Session {
        let compiler = Compiler::new(settings.host.clone());
        Session { solver: solver_for(&compiler, &settings, budget), compiler, settings, game: None }
    }

    /// A session with the same settings and budget, and no definitions.
    pub(crate) fn fresh(&self) -> Session {
        Session::within(self.settings.clone(), &self.solver.budget)
    }

    /// What interrupts the work, and tells of its progress.
    pub(crate) fn budget(&self) -> &Budget {
        &self.solver.budget
    }

    /// The definitions, for looking up names.
    pub(crate) fn compiler(&self) -> &Compiler {
        &self.compiler
    }

    pub(crate) fn shard(&self) -> Shard {
        self.settings.shard
    }

    /// Checks the whole text, and then runs its statements in order. A mistake in the text changes nothing.
    pub(crate) fn perform(
        &mut self,
        source: &Arc<Source>,
        questions: Questions,
        sink: &mut dyn Sink,
    ) -> Fallible<()> {
        self.perform_given(source, None, questions, sink)
    }

    /// As `perform`, with names that its questions may use.
    fn perform_given(
        &mut self,
        source: &Arc<Source>,
        given: Option<&typed::Bindings>,
        questions: Questions,
        sink: &mut dyn Sink,
    ) -> Fallible<()> {
        Session::with_room(|| {
            let room = source.text.len() * BYTES_TO_READ_A_BYTE;
            if room > STACK {
                self.watched(|solver| Ok(solver.budget.reserve::<u8>(room)?))?;
            }
            let scenes = script::prepare(&self.compiler, source, given)?;
            let result = scenes.into_iter().try_for_each(|scene| self.play_scene(scene, questions, sink));
            self.compiler.given = Given::default();
            result
        })
    }

    /// Runs `work` on a stack that has room for reading and compiling.
    pub(crate) fn with_room<T>(work: impl FnOnce() -> T) -> T {
        stacker::maybe_grow(STACK - (STACK >> 2), STACK, work)
    }

    fn watched<T>(&mut self, work: impl FnOnce(&mut Solver) -> Fallible<T>) -> Fallible<T> {
        watched(&mut self.solver, &self.settings, work)
    }

    fn play_scene(&mut self, scene: Scene, questions: Questions, sink: &mut dyn Sink) -> Fallible<()> {
        let before = std::mem::replace(&mut self.compiler, scene.compiler);
        if scene.changes_a_meaning {
            self.start_afresh();
        } else {
            self.solver.program = Arc::new(self.compiler.program().clone());
        }
        sink.enter(&self.solver.program);
        for act in scene.acts {
            match act {
                Act::Evaluate(_, _) if questions != Questions::All => {}
                Act::Evaluate(constant, span) => {
                    if let Err(fault) = self.watched(|solver| solver.constant(constant)) {
                        self.compiler = before;
                        self.start_afresh();
                        return Err(fault.at(&span));
                    }
                }
                Act::Ask(question) if questions.include(&question) => {
                    self.solver.take_observation();
                    let result =
                        self.solver.refuse_refuted_games(&question.expressions()).and_then(
                            |()| match question.verb {
                                Verb::Play { starter } => self.play(&question, starter.unwrap_or(1), sink),
                                _ => self.ask(&question, sink),
                            },
                        );
                    self.conclude(result, &question, sink)?;
                }
                Act::Ask(_) => {}
            }
        }
        Ok(())
    }

    fn ask(&mut self, question: &Question, sink: &mut dyn Sink) -> Fallible<()> {
        let Session { settings, compiler, solver, .. } = self;
        let budget = solver.budget.clone();
        let aside = &|text: &str| {
            let Scene { compiler, mut acts, .. } =
                script::prepare(compiler, &Source::typed("guess", text), None).ok()?.pop()?;
            let Act::Ask(question) = acts.pop()? else { return None };
            Some((solver_for(&compiler, settings, &budget), *question))
        };
        let setting = Setting {
            shard: settings.shard,
            exceptions: settings.exceptions,
            certificates: settings.certificates.as_deref(),
            aside,
        };
        watched(solver, settings, |solver| inquire::ask(solver, question, &setting, sink))
    }

    fn conclude(&mut self, result: Fallible<()>, question: &Question, sink: &mut dyn Sink) -> Fallible<()> {
        self.solver.oracle.unreadable.clear();
        let (statement, exprs) = (&question.span, question.expressions());
        let mut plan = self.solver.take_methods().sentences();
        // Another thread may have refuted what this one relied on.
        let result = result
            .and_then(|()| self.solver.refuse_refuted_games(&exprs))
            .map_err(|fault| fault.at(statement));
        // The rows of a table that was cut short rest on the assumptions too.
        let has_answer = result.is_ok()
            || matches!(question.verb, Verb::Table { .. })
                && self.solver.refuse_refuted_games(&exprs).is_ok();
        let caveats = Caveats {
            is_observed: self.solver.rests_on_observation(&exprs) && result.is_ok(),
            assumptions: if has_answer { self.solver.assumptions_behind(&exprs) } else { Vec::new() },
        };
        if caveats != Caveats::default() {
            sink.caveats(&caveats);
        }
        let concluded = sink.conclude(statement, result.as_ref().err());
        plan.extend(self.solver.take_unused_hints().into_iter().filter(|line| !sink.notice(line)));
        sink.plan(plan);
        result.and(concluded).or_else(|fault| sink.fault(statement, fault))
    }

    fn start_afresh(&mut self) {
        self.game = None;
        self.solver = solver_for(&self.compiler, &self.settings, &self.solver.budget);
    }
}

/// Runs `work` with a fresh allowance of time and memory.
fn watched<T>(
    solver: &mut Solver,
    settings: &Settings,
    work: impl FnOnce(&mut Solver) -> Fallible<T>,
) -> Fallible<T> {
    if settings.timeout.is_some() && settings.host.now().is_none() {
        return Err(Fault::new("a time limit needs a clock").help("give the host a method `now`"));
    }
    let watch = solver.budget.watch();
    let result = solver.deeper(work);
    drop(watch);
    if matches!(&result, Err(fault) if matches!(fault.stop(), Some(Stop::Memory { .. }))) {
        solver.forget();
    }
    result
}

fn solver_for(compiler: &Compiler, settings: &Settings, budget: &Budget) -> Solver {
    Solver::new(compiler.program(), budget, Knowledge::new(settings.plain, settings.most_threads(), budget))
}
