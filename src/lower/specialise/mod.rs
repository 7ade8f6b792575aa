//! Partial evaluation of the IR. What is known goes to the evaluator, and what is not becomes terms.
//! Lists of known length, boards and loops over known collections are unrolled, and functions are inlined.
//!
//! For a search, any rules can be lowered: an expression that has no form of its own is left to the evaluator. The
//! engines and sweeps take arithmetic alone, and for them such an expression is an obstacle.

mod clauses;
mod collections;
mod compare;
mod components;
mod divisors;
mod escapes;
mod expression;
mod forms;
mod graphs;
mod numbers;
mod options;
mod positions;
mod reductions;
mod rules;
mod sequences;
mod sets;
mod sweep;
mod sym;
mod ways;

pub use components::graph_left_by;
pub use positions::{Asked, Question};
pub use rules::{lower, rules};
pub use sweep::{Case, Sweep, Word, sweep};

use super::{Cell, Form, Interval, Op, Pool, Routine, Step, Term, Universe};
use crate::compile::ir::{Expr, Node};
use crate::eval::{Frame, Machine, Oracle};
use crate::fault::{Fallible, Fault};
use crate::limits::Stop;
use crate::value::{Fields, Ruleset, Value};
use hashbrown::HashMap;
use sym::Sym;

/// Why something was not lowered as it stands.
#[derive(Debug, Clone)]
pub enum Obstacle {
    /// In the user's words, for `--plan`.
    Unsupported(String),
    /// It would be much faster if the loop of this variable were unrolled.
    Unroll(usize),
    TooLong,
    /// The evaluator met an error, which counts only if this place is ever reached.
    Error,
    Stopped(Fault),
}

type Made<T> = Result<T, Obstacle>;

impl From<Fault> for Obstacle {
    fn from(fault: Fault) -> Obstacle {
        match fault.stop() {
            None | Some(Stop::Limit(_) | Stop::Memory { needed: Some(_), .. }) => Obstacle::Error,
            Some(Stop::OutOfReach) => Obstacle::Unsupported(String::new()),
            Some(_) => Obstacle::Stopped(fault),
        }
    }
}

impl Obstacle {
    /// The reason in words, unless work must stop.
    pub fn into_words(self) -> Fallible<String> {
        match self {
            Obstacle::Unsupported(words) if !words.is_empty() => Ok(words),
            Obstacle::TooLong => Ok("the rules are too long to unroll".into()),
            Obstacle::Stopped(fault) => Err(fault),
            _ => Ok("a move needs more than whole numbers".into()),
        }
    }
}

/// The innermost expression around it supplies the words.
fn unsupported<T>() -> Made<T> {
    Err(Obstacle::Unsupported(String::new()))
}

/// Unrolling ends here, so that it never takes long.
const MOST_WORK: usize = 400_000;
const LARGEST_TERM: usize = 2_000;
const MOST_DEPTH: usize = 150;
const ZERO: Term = Term::Const(0);

struct Specialiser<'a, O> {
    machine: &'a mut Machine<O>,
    scope: Scope,
    ranges: Vec<Interval>,
    /// Terms that may be errors or that give variables their values, made since the last step. Their order counts.
    pending: Vec<Term>,
    /// Only in a sweep.
    questions: Option<Vec<Question>>,
    /// Only where the code will have an arena.
    stock: Option<Stock>,
    unrolling: Unrolling,
    consumer: Consumer,
    /// The variables of the loops that can still be unrolled.
    unrollable: Vec<usize>,
    work: usize,
    depth: usize,
}

#[derive(Default)]
struct Stock {
    /// How many the cell has.
    slots: usize,
    pool: Pool,
    /// The slots of the known values that are in the pool.
    placed: HashMap<(Value, Form), Cell>,
    /// Those of the fields.
    universes: Vec<Universe>,
}

/// Which loops over known collections are unrolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Unrolling {
    /// The rules were too long with any.
    None,
    WhereItPays,
    /// The length of a list is wanted.
    All,
}

/// What is done with the cases of the loops in hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Consumer {
    /// They are moves, so neither their order nor their repeats matter.
    Moves,
    Whole,
    /// It may stop early, so a loop may be endless.
    Search,
}

/// The slots that are not known. Those that are have their values in the machine's frame.
#[derive(Default, Clone)]
struct Scope {
    frame: Frame,
    locals: Vec<Option<Sym>>,
    rules: Option<std::rc::Rc<Context>>,
}

struct Context {
    ruleset: Ruleset,
    fields: Vec<Sym>,
    mover: u32,
}

impl Scope {
    /// The field in a slot of the context.
    fn field(&self, slot: usize) -> Option<&Sym> {
        let rules = self.rules.as_ref()?;
        rules.fields.get(slot.checked_sub(rules.ruleset.parameters().len())?)
    }
}

impl<'a, O: Oracle> Specialiser<'a, O> {
    fn new(machine: &'a mut Machine<O>, frame: Frame, ranges: Vec<Interval>) -> Self {
        Specialiser {
            machine,
            scope: Scope { frame, ..Scope::default() },
            ranges,
            pending: Vec::new(),
            questions: None,
            stock: None,
            unrolling: Unrolling::WhereItPays,
            consumer: Consumer::Whole,
            unrollable: Vec::new(),
            work: 0,
            depth: 0,
        }
    }

    fn spend(&mut self, work: usize) -> Made<()> {
        self.work += work;
        self.machine.budget.check().map_err(Fault::from)?;
        if self.work > MOST_WORK || self.depth > MOST_DEPTH { Err(Obstacle::TooLong) } else { Ok(()) }
    }

    /// Whether the evaluator can give this expression's value now.
    fn is_known(&self, expr: &Expr) -> bool {
        let is_open = |slot: usize| self.scope.field(slot).is_some_and(|field| field.known().is_none());
        let reads_field = &mut |inner: &Expr| matches!(inner.node, Node::Context(slot) if is_open(slot));
        !expr.any(&mut |inner| match inner.node {
            Node::Local(slot) => self.scope.locals.get(slot).is_some_and(Option::is_some),
            Node::Call(function, _) | Node::GameConstant { function, .. }
                if self.machine.program.functions[function].is_local =>
            {
                self.machine.program.reaches(&self.machine.program.functions[function].body, reads_field)
            }
            _ => reads_field(inner),
        })
    }

    fn set_local(&mut self, slot: usize, sym: Sym) {
        if self.scope.locals.len() <= slot {
            self.scope.locals.resize(slot + 1, None);
        }
        self.scope.locals[slot] = match sym {
            Sym::Known(value) => {
                self.machine.set_local(self.scope.frame, slot, value);
                None
            }
            open => Some(open),
        };
    }

    /// Runs `work` on the body of a function that does not call itself.
    fn inlined<T>(
        &mut self,
        id: usize,
        arguments: Vec<Sym>,
        work: impl FnOnce(&mut Self, &Expr) -> Made<T>,
    ) -> Made<T> {
        let program = self.machine.program.clone();
        let function = &program.functions[id];
        if arguments.len() != function.arguments.len() || program.calls_itself(id) {
            return unsupported();
        }
        let frame = self.machine.open_locals(function.locals, self.scope.frame);
        self.in_scope(Scope { frame, locals: Vec::new(), rules: self.scope.rules.clone() }, |this| {
            for (slot, argument) in arguments.into_iter().enumerate() {
                let argument = this.nameable(argument)?;
                this.set_local(slot, argument);
            }
            work(this, &function.body)
        })
    }

    /// Outside rules, a position with a negative heap is an error even if nothing uses it.
    fn nameable(&self, sym: Sym) -> Made<Sym> {
        if matches!(sym, Sym::Sum(..)) && !self.scope.frame.serves_rules() { unsupported() } else { Ok(sym) }
    }

    /// Runs `work` inside the rules of `ruleset`. The machine holds a stand-in for each field that is not known.
    fn in_rules<T>(
        &mut self,
        ruleset: &Ruleset,
        fields: &[Sym],
        mover: u32,
        work: impl FnOnce(&mut Self) -> Made<T>,
    ) -> Made<T> {
        let known: Fields =
            fields.iter().map(|field| field.known().cloned().unwrap_or(Value::Draw)).collect();
        let rules = Context { ruleset: ruleset.clone(), fields: fields.to_vec(), mover };
        let frame = self.machine.open_context(ruleset, &known, mover);
        self.in_scope(Scope { frame, locals: Vec::new(), rules: Some(rules.into()) }, work)
    }

    fn in_scope<T>(&mut self, scope: Scope, work: impl FnOnce(&mut Self) -> Made<T>) -> Made<T> {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = work(self);
        self.machine.close(std::mem::replace(&mut self.scope, outer).frame);
        result
    }

    fn consumed_by<T>(&mut self, consumer: Consumer, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.consumer, consumer);
        let result = work(self);
        self.consumer = outer;
        result
    }

    /// `None`, and no trace of the attempt, if `work` meets something unsupported.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Made<T>) -> Made<Option<T>> {
        let pending = self.pending.len();
        match work(self) {
            Err(Obstacle::Unsupported(_)) => {
                self.pending.truncate(pending);
                Ok(None)
            }
            made => made.map(Some),
        }
    }

    fn stock(&mut self) -> Made<&mut Stock> {
        self.stock.as_mut().map_or_else(unsupported, Ok)
    }

    /// Asks for the loop that one of `terms` reads to be unrolled, if there is one.
    fn unroll_for<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> Made<()> {
        let read = terms.into_iter().find_map(|term| self.unrollable.iter().find(|var| term.reads(**var)));
        read.map_or(Ok(()), |var| Err(Obstacle::Unroll(*var)))
    }

    fn new_var(&mut self, range: Interval) -> usize {
        self.ranges.push(range);
        self.ranges.len() - 1
    }

    /// A variable that gets the value of `term` here and now.
    fn keep(&mut self, term: Term, range: Interval) -> Made<Term> {
        if matches!(term, Term::Const(_) | Term::Var(_)) {
            return Ok(term);
        }
        self.stock()?;
        let var = self.new_var(range);
        self.pending.push(Term::Let(var, term.into()));
        Ok(Term::Var(var))
    }

    /// As `keep`, for a term that is about to be copied, unless that costs little.
    fn shared(&mut self, term: Term) -> Made<Term> {
        if self.stock.is_none() || !term.is_larger_than(12) {
            return Ok(term);
        }
        let range = term.range(&self.ranges);
        self.keep(term, range)
    }

    /// Calls a routine that returns a place in the arena, or some other natural number.
    fn run(&mut self, routine: Routine, arguments: impl IntoIterator<Item = Term>) -> Made<Term> {
        self.keep(Term::Run(routine, arguments.into_iter().collect()), Interval::new(0, u32::MAX))
    }

    /// Applies an operation, and notes it if it may be an error.
    fn apply(&mut self, a: &Term, op: Op, b: &Term) -> Term {
        let is_risky = op.may_be_an_error(a.range(&self.ranges), b.range(&self.ranges));
        let term = a.apply(op, b);
        if is_risky {
            self.check(&term);
        }
        term
    }

    fn check(&mut self, term: &Term) {
        if !matches!(term, Term::Const(_) | Term::Var(_)) && !self.pending.contains(term) {
            self.pending.push(term.clone());
        }
    }

    /// Fails here unless `condition` holds.
    fn require(&mut self, condition: Term) {
        self.check(&Term::choose(condition, ZERO, Term::Fail));
    }

    fn take_checks(&mut self) -> impl Iterator<Item = Step> + use<O> {
        std::mem::take(&mut self.pending).into_iter().map(Step::Check)
    }

    /// Makes something that is evaluated only under a condition, and one term for its checks.
    fn conditionally<T>(&mut self, work: impl FnOnce(&mut Self) -> Made<T>) -> Made<(Option<T>, Term)> {
        let outer = std::mem::take(&mut self.pending);
        let made = work(self);
        let checks = std::mem::replace(&mut self.pending, outer);
        match made {
            Err(Obstacle::Error) => Ok((None, Term::Fail)),
            made => Ok((Some(made?), in_turn(&checks))),
        }
    }
}

/// Evaluates each term in turn. The tree is balanced, since there may be thousands.
fn in_turn(terms: &[Term]) -> Term {
    match terms {
        [] => ZERO,
        [term] => term.clone(),
        _ => in_turn(&terms[..terms.len() / 2]).apply(Op::Then, &in_turn(&terms[terms.len() / 2..])),
    }
}
