//! The statements that ask something, and their answers as data.

pub mod boards;
pub mod claim;
pub mod explain;
pub mod grouping;
pub mod guess;
mod loops;
pub mod picture;
pub mod play;
pub mod plot;
mod proof;
pub mod report;
pub mod seen;
mod subject;
pub mod table;
mod theorem;
mod witness;

pub use subject::the_position;

use crate::compile::builtin::Reducer;
use crate::compile::ir::{Cases, Clause, Program, Question, Verb};
use crate::eval::{Flow, Frame, Need, Tally};
use crate::fault::{Fallible, Fault, Span};
use crate::solve::{Block, Shard, Solver};
use crate::value::Value;
use std::path::Path;
use std::sync::Arc;

pub enum Answer {
    Value(Value),
    Position(report::Report),
    Claim(claim::Checked),
    /// Its rows follow, one at a time.
    Table(table::Head),
    Plot(Box<plot::Plot>),
    Guess(guess::Guessed),
    Explanation(explain::Explanation),
    /// One of the many events of a game.
    Play(play::Event),
}

/// What an answer rests on, beside the rules.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Caveats {
    /// A period that was only observed.
    pub is_observed: bool,
    /// Each as `game: text`.
    pub assumptions: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opponent {
    /// Through `Sink::listen`, while the statement waits.
    Waiting,
    /// Each in a call of its own, after the run.
    Returning,
}

/// Where answers go. Each comes with its statement.
pub trait Sink {
    fn answer(&mut self, statement: &Span, answer: Answer) -> Fallible<()>;

    /// The next row of the table that was the last answer.
    fn row(&mut self, row: &[Value]) -> Fallible<()>;

    /// Whether it keeps a table's rows until the end, and so can take many at once.
    fn takes_blocks(&self) -> bool {
        false
    }

    fn block(&mut self, _: Block) {}

    /// The answer is not proved. This comes before its statement is over.
    fn caveats(&mut self, caveats: &Caveats);

    /// A line for a person that belongs to no answer. Returns whether it was shown.
    fn notice(&mut self, _line: &str) -> bool {
        false
    }

    /// A statement is over. A fault may have come instead of its answer, or cut it short.
    fn conclude(&mut self, statement: &Span, fault: Option<&Fault>) -> Fallible<()>;

    /// Whether `E for …` is wanted as a table, which keeps the variables, and not as a list.
    fn wants_rows(&self) -> bool {
        false
    }

    /// How many winning moves a position is to list. With `None` it is a value, and is not solved.
    fn most_moves(&self) -> Option<usize> {
        Some(report::MOST_MOVES)
    }

    /// How the moves of `play` come, if anyone makes them.
    fn opponent(&self) -> Option<Opponent> {
        None
    }

    /// The program to which the values of the next answers belong.
    fn enter(&mut self, _: &Arc<Program>) {}

    /// The next line that they type, or `None` if there are no more.
    fn listen(&mut self, _prompt: &str) -> Fallible<Option<String>> {
        Ok(None)
    }

    /// How the last statement was answered, one sentence for each method.
    fn plan(&mut self, _: Vec<String>) {}

    /// A statement has no answer. Returning the fault ends the run.
    fn fault(&mut self, _statement: &Span, fault: Fault) -> Fallible<()> {
        Err(fault)
    }
}

/// What a statement needs of its session.
pub struct Setting<'a> {
    pub shard: Shard,
    /// Whether a claim that fails is put to the rest of its cases.
    pub exceptions: bool,
    /// The folder for the certificates of proofs.
    pub certificates: Option<&'a Path>,
    /// Compiles one more statement, with a solver of its own.
    pub aside: &'a dyn Fn(&str) -> Option<(Solver, Question)>,
}

pub fn ask(solver: &mut Solver, question: &Question, setting: &Setting, sink: &mut dyn Sink) -> Fallible<()> {
    let shard = setting.shard;
    solver.with_locals(question.locals, |solver, frame| match &question.verb {
        Verb::Print if sink.wants_rows() && question.cases.unbracketed().has_loop() => {
            table::sequence(solver, &question.span, &question.cases.unbracketed(), frame, sink)
        }
        Verb::Print => match the_value(solver, &question.cases, frame)?.printable(&solver.budget)? {
            Value::Position(position) if let Some(most) = sink.most_moves() => {
                report::report(solver, &position, most, |report| {
                    sink.answer(&question.span, Answer::Position(report))
                })
            }
            value => sink.answer(&question.span, Answer::Value(value)),
        },
        Verb::Claim { title } => {
            let mut checked = claim::check(solver, title.clone(), &question.cases, frame, shard)?;
            // Whatever ends the count, the counter-example stands.
            let counting = match setting.exceptions {
                true => checked.count_exceptions(solver, &question.cases, frame),
                false => Ok(()),
            };
            sink.answer(&question.span, Answer::Claim(checked)).and(counting)
        }
        Verb::Prove { title } => sink.answer(
            &question.span,
            Answer::Claim(proof::proof(solver, title.clone(), question, frame, setting.certificates)?),
        ),
        Verb::Table { names } => table::table(solver, question, names, frame, shard, sink),
        Verb::Plot(plotting) => {
            let plot = plot::plot(solver, question, plotting, frame)?;
            sink.answer(&question.span, Answer::Plot(Box::new(plot)))
        }
        Verb::Guess => {
            let mut guessed = guess::guess(solver, question, frame)?;
            let mut open = guessed.conjectures.iter_mut().filter(|_| !solver.oracle.plain);
            // A limit that ends the search for proofs takes no guess with it.
            let proving =
                open.try_for_each(|conjecture| theorem::try_to_prove(conjecture, question, setting));
            sink.answer(&question.span, Answer::Guess(guessed)).and(proving)
        }
        Verb::Explain { starter } => {
            let (position, topic) = subject::to_explain(solver, question)?;
            explain::explain(solver, &position, (topic, *starter), setting, |explained| {
                sink.answer(&question.span, Answer::Explanation(explained))
            })
        }
        Verb::Play { .. } => unreachable!("the session holds the conversation"),
    })
}

/// A statement's one value. With clauses other than `where`, that is the list of its cases.
fn the_value(solver: &mut Solver, cases: &Cases, frame: Frame) -> Fallible<Value> {
    if cases.clauses.iter().all(|clause| matches!(clause, Clause::Where(..))) {
        solver.bind_wheres(&cases.clauses, frame)?;
        let value = solver.eval(&cases.body, frame)?;
        return solver.written_out(value);
    }
    let mut list = Tally::new(Reducer::ToList);
    solver.each_value(cases, frame, Need::All, Shard::WHOLE, &mut |solver, value| {
        list.take(solver, value).map(|_| Flow::Next)
    })?;
    list.result(solver)
}
