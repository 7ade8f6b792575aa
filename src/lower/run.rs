//! Interprets terms and steps. It reads numbers off shapes, and runs moves and sweeps where compiling would not pay.

use super::{Cell, Routine, Rules, Step, Term, Total, Tree};
use crate::limits::Budget;
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// A term failed, or the budget is spent. The evaluator will find out which.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Failed;

pub type Vars = SmallVec<[i64; 32]>;

/// What a term needs beside its variables. For arithmetic alone, a budget is enough.
pub trait Surroundings {
    fn budget(&self) -> &Budget;

    /// The answer to a `Term::Lookup`.
    fn answer(&self, _question: usize, _cell: &[i64]) -> Option<u32> {
        None
    }

    fn word(&self, _place: i64) -> Option<i64> {
        None
    }

    fn run(&self, _routine: Routine, _arguments: &[i64]) -> Option<i64> {
        None
    }
}

impl Surroundings for Budget {
    fn budget(&self) -> &Budget {
        self
    }
}

impl Term {
    #[inline]
    pub fn value(&self, vars: &mut [i64], around: &impl Surroundings) -> Result<i64, Failed> {
        match self {
            Term::Const(constant) => Ok(*constant),
            Term::Var(var) => Ok(vars[*var]),
            _ => self.compound_value(vars, around),
        }
    }

    fn compound_value(&self, vars: &mut [i64], around: &impl Surroundings) -> Result<i64, Failed> {
        match self {
            Term::Sum(linear) => linear.multiples.iter().try_fold(linear.constant, |sum, (term, factor)| {
                let multiple = term.value(vars, around)?.checked_mul(*factor);
                multiple.and_then(|multiple| sum.checked_add(multiple)).ok_or(Failed)
            }),
            Term::Op(node) => {
                node.0.apply(node.1.value(vars, around)?, node.2.value(vars, around)?).ok_or(Failed)
            }
            Term::If(branches) => {
                branches[if branches[0].value(vars, around)? != 0 { 1 } else { 2 }].value(vars, around)
            }
            Term::Let(var, term) => term.value(vars, around).map(|value| vars[*var] = value).map(|()| 0),
            Term::Word(place) => around.word(place.value(vars, around)?).ok_or(Failed),
            _ => self.rarer_value(vars, around),
        }
    }

    #[inline(never)]
    fn rarer_value(&self, vars: &mut [i64], around: &impl Surroundings) -> Result<i64, Failed> {
        let mut values = |terms: &[Term]| -> Result<Cell, Failed> {
            terms.iter().map(|term| term.value(vars, around)).collect()
        };
        match self {
            Term::Lookup(question, cell) => {
                around.answer(*question, &values(cell)?).map(i64::from).ok_or(Failed)
            }
            Term::Run(routine, arguments) => around.run(*routine, &values(arguments)?).ok_or(Failed),
            Term::Fold(fold) => {
                let mut total = if let Total::By(_, start) = fold.total { start } else { 0 };
                fold.cases.each_case(vars, around, &mut |body, vars| {
                    let more = body.value(vars, around)?;
                    total = match &fold.total {
                        Total::By(op, _) => op.apply(total, more),
                        _ => total.checked_add(more),
                    }
                    .ok_or(Failed)?;
                    Ok(!(fold.total == Total::Search && total != 0))
                })?;
                Ok(total)
            }
            _ => Err(Failed),
        }
    }
}

/// It breaks with true to end all loops, and with false to end the nearest.
type Onward = Result<ControlFlow<bool>, Failed>;
type VisitLeaf<'a, T> = &'a mut dyn FnMut(&T, &mut [i64]) -> Result<bool, Failed>;

impl<T> Tree<T> {
    /// Calls `visit` in each case, for as long as it answers true.
    pub fn each_case(
        &self,
        vars: &mut [i64],
        around: &impl Surroundings,
        visit: VisitLeaf<T>,
    ) -> Result<(), Failed> {
        // Outside any loop, a `while` ends a sweep's own. That is the evaluator's business.
        if self.run(0, vars, around, visit)? == ControlFlow::Break(false) { Err(Failed) } else { Ok(()) }
    }

    fn run(&self, from: usize, vars: &mut [i64], around: &impl Surroundings, visit: VisitLeaf<T>) -> Onward {
        for (index, step) in self.steps.iter().enumerate().skip(from) {
            match step {
                Step::Guard(condition) if condition.value(vars, around)? == 0 => {
                    return Ok(ControlFlow::Continue(()));
                }
                Step::While(condition) if condition.value(vars, around)? == 0 => {
                    return Ok(ControlFlow::Break(false));
                }
                Step::Guard(_) | Step::While(_) => {}
                Step::Check(term) => _ = term.value(vars, around)?,
                Step::Loop { var, first, last } => {
                    let first = first.value(vars, around)?;
                    let last = last.as_ref().map_or(Ok(i64::MAX), |last| last.value(vars, around))?;
                    return self.rounds((index, *var), first..=last, vars, around, visit);
                }
                Step::Bits { var, word } => {
                    return self.rounds((index, *var), ones(word.value(vars, around)?), vars, around, visit);
                }
            }
        }
        if let Some(leaf) = &self.leaf {
            return Ok(if visit(leaf, vars)? { ControlFlow::Continue(()) } else { ControlFlow::Break(true) });
        }
        for branch in &self.branches {
            if let ControlFlow::Break(all) = branch.run(0, vars, around, visit)? {
                return Ok(ControlFlow::Break(all));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn rounds(
        &self,
        (index, var): (usize, usize),
        values: impl Iterator<Item = i64>,
        vars: &mut [i64],
        around: &impl Surroundings,
        visit: VisitLeaf<T>,
    ) -> Onward {
        for value in values {
            around.budget().check().map_err(|_| Failed)?;
            vars[var] = value;
            match self.run(index + 1, vars, around, visit)? {
                // An endless loop would go on past the last word.
                ControlFlow::Continue(()) if value == i64::MAX => return Err(Failed),
                ControlFlow::Continue(()) => {}
                ControlFlow::Break(false) => break,
                all => return Ok(all),
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// The places of the ones in `word`, from the lowest.
#[inline]
pub fn ones(mut word: i64) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros().into());
        word &= word.wrapping_sub(1);
        place
    })
}

impl Rules {
    /// The variables, with the cell's slots filled in.
    pub fn vars(&self, cell: &[i64]) -> Vars {
        let mut vars = smallvec::smallvec![0; self.ranges.len()];
        vars[..cell.len()].copy_from_slice(cell);
        vars
    }

    /// Sorts the unordered heaps of a cell that a move gives. False if a heap is negative, so that it is no move.
    #[inline]
    pub fn settle(&self, cell: &mut [i64]) -> bool {
        self.unordered.iter().for_each(|group| cell[group.clone()].sort_unstable());
        cell.iter().zip(&self.heaps).all(|(value, is_heap)| *value >= 0 || !is_heap)
    }

    /// For rules of arithmetic alone: visits each option of `cell`, as its parts' cells one after another.
    pub fn each_option(
        &self,
        cell: &[i64],
        budget: &Budget,
        mut visit: impl FnMut(&[i64]) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        let (mut vars, mut option) = (self.vars(cell), Vars::new());
        self.tree().each_case(&mut vars, budget, &mut |rule, vars| {
            option.clear();
            for term in self.rules[*rule].parts.iter().flatten() {
                option.push(term.value(vars, budget)?);
            }
            if option.chunks_mut(self.slots()).all(|part| self.settle(part)) {
                visit(&option)?;
            }
            Ok(true)
        })
    }
}
