//! Specialises the inside of a loop over a range, with the questions that it asks of the solver.

use super::clauses::only;
use super::{Obstacle, Question, Specialiser, Sym, unsupported};
use crate::compile::ir::{Clause, Expr};
use crate::eval::{Frame, Machine, Oracle};
use crate::lower::{Interval, Step, Term, Tree};
use crate::value::Value;
use std::sync::Arc;

/// Variable 0 is the loop's own.
pub struct Sweep {
    pub lines: Vec<(Vec<Step>, Case)>,
    /// The same lines as they are run, in their true order.
    pub tree: Tree<Case>,
    pub questions: Vec<Question>,
    pub ranges: Vec<Interval>,
}

/// The body's value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Case {
    Integer(Term),
    Truth(Term),
    Integers(Vec<Term>),
    /// An index into an alphabet.
    Letter(Term, Arc<[char]>),
    /// A table's row: how each cell is read, and the terms of those that are not fixed.
    Row(Vec<Word>, Vec<Term>),
    /// The steps before it fail, or leave no case.
    Never,
}

/// What a word stands for in one column of a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Word {
    Integer,
    Truth,
    Letter(Arc<[char]>),
    /// The same in every case, so it takes no word.
    Fixed(Value),
}

/// `slot` is the loop's variable and `range` its values. `clauses` and `body` come after it. With `is_row` the body
/// lists the cells of a table.
pub fn sweep<O: Oracle>(
    machine: &mut Machine<O>,
    frame: Frame,
    (slot, range): (usize, Interval),
    clauses: &[Clause],
    (body, is_row): (&Expr, bool),
) -> Result<Sweep, Obstacle> {
    let mut specialiser = Specialiser::new(machine, frame, vec![range]);
    specialiser.questions = Some(Vec::new());
    specialiser.set_local(slot, Sym::Integer(Term::Var(0)));
    let lines = specialiser.lines(clauses, &mut |this| {
        if is_row {
            return this.table_row(&body.children()).map(only);
        }
        Ok(only(match this.sym(body)? {
            truth @ (Sym::Truth(_) | Sym::Known(Value::Bool(_))) => Case::Truth(this.as_truth(&truth)?),
            Sym::Letter(index, alphabet) => Case::Letter(index, alphabet),
            list if list.is_list() => Case::Integers(
                list.elements()?.iter().map(|item| this.whole(item)).collect::<Result<_, _>>()?,
            ),
            number @ (Sym::Integer(_) | Sym::Quotient(..) | Sym::Known(_)) => {
                Case::Integer(this.whole(&number)?)
            }
            _ => return unsupported(),
        }))
    })?;
    let tree = Tree::of(&lines);
    let lines = lines.into_iter().map(|(steps, case)| (steps, case.unwrap_or(Case::Never))).collect();
    let sweep = Sweep {
        lines,
        tree,
        questions: specialiser.questions.unwrap_or_default(),
        ranges: specialiser.ranges,
    };
    // A question whose answer has cancelled out may still be an error.
    if sweep.lookups().len() < sweep.questions.len() { unsupported() } else { Ok(sweep) }
}

impl<O: Oracle> Specialiser<'_, O> {
    fn table_row(&mut self, cells: &[&Expr]) -> Result<Case, Obstacle> {
        let (mut readings, mut terms) = (Vec::new(), Vec::new());
        for cell in cells {
            let (reading, term) = match self.sym(cell)? {
                Sym::Known(Value::Range(_)) => return unsupported(),
                Sym::Known(value) if !matches!(value, Value::Int(_)) => {
                    let Ok(value) = value.printable(&self.machine.budget) else { return unsupported() };
                    (Word::Fixed(value), None)
                }
                truth @ Sym::Truth(_) => (Word::Truth, Some(self.as_truth(&truth)?)),
                Sym::Letter(index, alphabet) => (Word::Letter(alphabet), Some(index)),
                number @ (Sym::Integer(_) | Sym::Quotient(..) | Sym::Known(_)) => {
                    (Word::Integer, Some(self.whole(&number)?))
                }
                _ => return unsupported(),
            };
            readings.push(reading);
            terms.extend(term);
        }
        if terms.is_empty() { unsupported() } else { Ok(Case::Row(readings, terms)) }
    }
}

impl Word {
    #[inline]
    pub fn value(&self, word: i64) -> Value {
        match self {
            Word::Integer => Value::Int(word),
            Word::Truth => Value::Bool(word != 0),
            Word::Letter(alphabet) => Value::Char(alphabet[word as usize]),
            Word::Fixed(value) => value.clone(),
        }
    }
}

impl Case {
    /// The value whose terms have come out as `words`.
    pub fn value(&self, words: &[i64]) -> Value {
        match self {
            Case::Integer(_) => Value::Int(words[0]),
            Case::Truth(_) => Value::Bool(words[0] != 0),
            Case::Letter(_, alphabet) => Value::Char(alphabet[words[0] as usize]),
            Case::Row(..) => unreachable!("rows are handed on in blocks"),
            Case::Integers(_) | Case::Never => Value::list(words.iter().copied().map(Value::Int)),
        }
    }

    pub fn terms(&self) -> &[Term] {
        match self {
            Case::Integer(term) | Case::Truth(term) | Case::Letter(term, _) => std::slice::from_ref(term),
            Case::Integers(terms) | Case::Row(_, terms) => terms,
            Case::Never => &[],
        }
    }
}

impl Sweep {
    /// At most how many cases there are.
    pub fn size(&self) -> u128 {
        let of_line = |steps: &[Step]| {
            let lengths = steps.iter().filter_map(|step| {
                if let Step::Loop { var, .. } = step { Some(self.ranges[*var].len()) } else { None }
            });
            lengths.fold(self.ranges[0].len(), u128::saturating_mul)
        };
        self.lines.iter().map(|line| of_line(&line.0)).fold(0, u128::saturating_add)
    }

    /// Whether a question is asked in every case of some loops, with no condition before it.
    pub fn always_asks(&self, question: usize) -> bool {
        fn asks(term: &Term, question: usize) -> bool {
            match term {
                Term::Lookup(asked, _) => *asked == question,
                Term::Sum(linear) => linear.multiples.iter().any(|multiple| asks(&multiple.0, question)),
                Term::Op(node) => asks(&node.1, question) || asks(&node.2, question),
                Term::If(branches) => asks(&branches[0], question),
                _ => false,
            }
        }
        self.lines.iter().any(|(steps, case)| {
            match steps.iter().find(|step| matches!(step, Step::Guard(_) | Step::While(_))) {
                Some(first) => first.terms().any(|term| asks(term, question)),
                None => case.terms().iter().any(|term| asks(term, question)),
            }
        })
    }

    /// Each question's number and cell, wherever it is asked.
    pub fn lookups(&self) -> Vec<(usize, Arc<[Term]>)> {
        let mut lookups = Vec::new();
        for term in
            self.lines.iter().flat_map(|(steps, case)| steps.iter().flat_map(Step::terms).chain(case.terms()))
        {
            term.any(&mut |inner| {
                if let Term::Lookup(question, cell) = inner {
                    lookups.push((*question, cell.clone()));
                }
                false
            });
        }
        lookups.sort();
        lookups.dedup();
        lookups
    }
}
