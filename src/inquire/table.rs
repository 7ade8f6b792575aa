//! `table`: one row for each case, handed on as soon as it is known.

use super::{Answer, Sink};
use crate::compile::ir::{Cases, Expr, Node, Question, Type, Variable};
use crate::eval::{Flow, Frame, Need};
use crate::fault::{Fallible, Span};
use crate::solve::{Shard, Solver};
use crate::value::Value;
use std::cell::RefCell;

/// A table of more cases is too long to wait for, and too large to read as a grid.
pub const MOST_IN_A_GRID: usize = 100_000;

/// Up to so many cases, a table that is kept whole has its games' tables filled in advance.
const MOST_TO_PREPARE: u64 = 1 << 28;

/// What comes before the rows. A row holds the variables' values, and then the columns'.
#[derive(Clone)]
pub struct Head {
    pub variables: Vec<String>,
    pub columns: Vec<String>,
    /// For each column, whether its heading is a name that `as` gave it, and not its expression.
    pub are_named: Vec<bool>,
    pub shard: Shard,
    /// It is known to be endless, or to have too many cases for a grid.
    pub is_long: bool,
    /// As a sequence its terms are numbered 1, 2, 3, …, since no variable is their index.
    pub is_counted: bool,
}

impl Head {
    pub fn suits_a_grid(&self) -> bool {
        self.columns.len() == 1 && matches!(self.variables.len(), 1 | 2) && self.shard == Shard::WHOLE
    }
}

pub fn table(
    solver: &mut Solver,
    Question { span: statement, cases, .. }: &Question,
    names: &[Option<String>],
    frame: Frame,
    shard: Shard,
    sink: &mut dyn Sink,
) -> Fallible<()> {
    let Node::List(columns) = &cases.body.node else { unreachable!("a table's body lists its columns") };
    let cases = match &columns[..] {
        [only] => Cases { clauses: cases.clauses.clone(), body: only.clone() },
        _ => cases.clone(),
    };
    let head = Head {
        columns: headings(columns, names),
        are_named: names.iter().map(Option::is_some).collect(),
        shard,
        ..head(solver, &cases, frame)?
    };
    rows(solver, statement, head, &cases, frame, sink)
}

/// What each expression is called: its name, or else its own text.
pub(super) fn headings(subjects: &[Expr], names: &[Option<String>]) -> Vec<String> {
    let heading =
        |(subject, name): (&Expr, &Option<String>)| name.clone().unwrap_or_else(|| subject.span.quote());
    subjects.iter().zip(names).map(heading).collect()
}

/// `E for …` as a table of one column, for the formats that need the variables beside the values.
pub fn sequence(
    solver: &mut Solver,
    statement: &Span,
    cases: &Cases,
    frame: Frame,
    sink: &mut dyn Sink,
) -> Fallible<()> {
    let is_counted = match cases.loop_variables()[..] {
        [index] => cases.has_filter() && matches!(cases.body.node, Node::Local(slot) if slot == index.slot),
        _ => true,
    };
    let head = Head { is_counted, ..head(solver, cases, frame)? };
    rows(solver, statement, head, cases, frame, sink)
}

fn head(solver: &mut Solver, cases: &Cases, frame: Frame) -> Fallible<Head> {
    Ok(Head {
        variables: cases.loop_variables().iter().map(|variable| variable.name.clone()).collect(),
        columns: vec![cases.body.span.quote()],
        are_named: vec![false],
        shard: Shard::WHOLE,
        is_long: cases.is_endless() || solver.loops_exceed(&cases.clauses, frame, MOST_IN_A_GRID as u64)?,
        is_counted: false,
    })
}

fn rows(
    solver: &mut Solver,
    statement: &Span,
    head: Head,
    cases: &Cases,
    frame: Frame,
    sink: &mut dyn Sink,
) -> Fallible<()> {
    let (variables, shard, has_several_columns) =
        (cases.loop_variables(), head.shard, head.columns.len() > 1);
    sink.answer(statement, Answer::Table(head))?;
    if sink.takes_blocks() && shard == Shard::WHOLE {
        return in_blocks(solver, cases, has_several_columns, frame, sink);
    }
    let mut row = Vec::new();
    solver.each_value(cases, frame, Need::Some, shard, &mut |solver, value| {
        row.clear();
        row.extend(variables.iter().map(|variable| solver.bound(variable, frame).clone()));
        match value {
            Value::List(cells) if has_several_columns => row.extend(cells.iter().cloned()),
            cell => row.push(solver.written_out(cell)?),
        }
        row.iter().try_for_each(|cell| cell.clone().printable(&solver.budget).map(drop))?;
        sink.row(&row).map(|()| Flow::Next)
    })?;
    Ok(())
}

/// With the variables in the body, lowered code can make whole rows.
fn in_blocks(
    solver: &mut Solver,
    cases: &Cases,
    has_several_columns: bool,
    frame: Frame,
    sink: &mut dyn Sink,
) -> Fallible<()> {
    let (body, sink) = (&cases.body, RefCell::new(sink));
    let local =
        |own: &Variable| Expr { node: Node::Local(own.slot), known: Type::ANY, span: body.span.clone() };
    let columns = if has_several_columns { body.children() } else { vec![body] };
    let cells = cases.loop_variables().into_iter().map(local).chain(columns.into_iter().cloned()).collect();
    let rows =
        Cases { clauses: cases.clauses.clone(), body: Expr { span: body.span.clone(), ..Expr::list(cells) } };
    let is_vast = cases.is_endless() || solver.loops_exceed(&cases.clauses, frame, MOST_TO_PREPARE)?;
    let mut visit = |solver: &mut Solver, row: Value| {
        let Value::List(row) = row else { unreachable!("the body is a list") };
        row.iter().try_for_each(|cell| cell.clone().printable(&solver.budget).map(drop))?;
        sink.borrow_mut().row(&row).map(|()| Flow::Next)
    };
    let need = if is_vast { Need::Some } else { Need::All };
    solver.each_row(&rows, frame, need, &mut visit, &mut |block| sink.borrow_mut().block(block)).map(drop)
}
