//! Runs a sweep from its lowered form. That spares the evaluator's work for each question, in a loop that is too
//! short to compile, such as one over the heaps of one member of a family.

use crate::limits::Budget;
use crate::lower::specialise::{Case, Sweep};
use crate::lower::{Cell, Failed, Surroundings};
use crate::native::{Host, Lap, Sink};
use std::cell::RefCell;
use std::ops::Range;

const WIDEST: usize = 256;

/// The answers to one question on a stretch of a row.
#[derive(Clone, Default)]
struct Window {
    start: Cell,
    answers: Vec<u32>,
}

struct Asking<'a> {
    budget: &'a Budget,
    host: RefCell<&'a mut dyn Host>,
    windows: RefCell<Vec<Window>>,
}

/// Does what `Loop::run` does.
pub fn run(sweep: &Sweep, sink: &Sink, rounds: Range<i64>, host: &mut dyn Host, budget: &Budget) -> Lap {
    let windows = vec![Window::default(); sweep.questions.len()].into();
    let asking = Asking { budget, host: RefCell::new(host), windows };
    let mut vars = vec![0; sweep.ranges.len()];
    let mut done = Lap { total: sink.start(), cases: 0, gave_up_at: None };
    for round in rounds {
        vars[0] = round;
        let mut lap = done;
        let mut visit =
            |case: &Case, vars: &mut [i64]| take(&mut lap, sink, case, vars, &asking).map(|()| true);
        let went_well =
            budget.check().is_ok() && sweep.tree.each_case(&mut vars, &asking, &mut visit).is_ok();
        if !went_well {
            return Lap { gave_up_at: Some(round), ..done };
        }
        done = lap;
    }
    done
}

fn take(lap: &mut Lap, sink: &Sink, case: &Case, vars: &mut [i64], asking: &Asking) -> Result<(), Failed> {
    let mut values = Cell::new();
    for term in case.terms() {
        values.push(term.value(vars, asking)?);
    }
    match (sink, case) {
        (Sink::Count { only_true: true }, Case::Truth(_)) if values[0] == 0 => return Ok(()),
        (Sink::Count { only_true: true }, Case::Truth(_)) | (Sink::Count { only_true: false }, _) => {}
        (Sink::Sum, Case::Integer(_)) => lap.total = lap.total.checked_add(values[0]).ok_or(Failed)?,
        (Sink::Fold(op), Case::Integer(_)) => lap.total = op.apply(lap.total, values[0]).ok_or(Failed)?,
        (Sink::While(Some(expected)), Case::Truth(_)) if values[0] == i64::from(*expected) => {}
        (Sink::Collect, _) if asking.host.borrow_mut().collect(&values) => {}
        _ => return Err(Failed),
    }
    lap.cases += 1;
    Ok(())
}

impl Surroundings for Asking<'_> {
    fn budget(&self) -> &Budget {
        self.budget
    }

    fn answer(&self, question: usize, cell: &[i64]) -> Option<u32> {
        let Window { start, answers } = &mut self.windows.borrow_mut()[question];
        let (last, row) = cell.split_last()?;
        let is_same_row = start.len() == cell.len() && row.iter().zip(&*start).all(|(a, b)| a == b);
        let index = is_same_row.then(|| usize::try_from(last.checked_sub(start[row.len()])?).ok()).flatten();
        if let Some(answer) = index.and_then(|index| answers.get(index)) {
            return Some(*answer);
        }
        let follows_on = index == Some(answers.len());
        answers.resize(if follows_on { WIDEST } else { 8 }, 0);
        let count = self.host.borrow_mut().answer(question, cell, answers).unwrap_or(0);
        answers.truncate(count);
        *start = Cell::from_slice(cell);
        answers.first().copied()
    }
}
