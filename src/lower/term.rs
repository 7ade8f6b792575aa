//! Terms: integer expressions in a normal form. Truth values are 0 and 1.

use super::{Op, Routine, Tree};
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    Const(i64),
    Var(usize),
    Sum(Arc<Linear>),
    /// An operation of one operand has 0 as its second.
    Op(Arc<(Op, Term, Term)>),
    /// Only the branch that is taken is evaluated.
    If(Arc<[Term; 3]>),
    Fold(Arc<Fold>),
    /// The solver's answer to a sweep's question of this number, about this cell.
    Lookup(usize, Arc<[Term]>),
    /// Gives a variable its value, so that later terms share the work. It is 0 itself.
    Let(usize, Arc<Term>),
    /// The word at this place in the arena.
    Word(Arc<Term>),
    /// It may change the arena, so it stands only inside a `Let`, which fixes its turn.
    Run(Routine, Arc<[Term]>),
    Fail,
}

/// A constant plus multiples of terms, which ascend and are neither constants nor sums.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Linear {
    pub constant: i64,
    pub multiples: SmallVec<[(Term, i64); 2]>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fold {
    pub cases: Tree<Term>,
    pub total: Total,
}

/// What a fold makes of its cases.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Total {
    Sum,
    /// 1 if some case is true. It stops there.
    Search,
    /// Combines them with an operation, from this start.
    By(Op, i64),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// Both ends are included. Only a loop that a `While` ends may have no last.
    Loop {
        var: usize,
        first: Term,
        last: Option<Term>,
    },
    /// A loop over the places of the ones in a word that is not negative, from the lowest.
    Bits {
        var: usize,
        word: Term,
    },
    Guard(Term),
    /// Ends the nearest loop when false.
    While(Term),
    /// Evaluated only to see whether it fails.
    Check(Term),
}

impl Term {
    pub fn constant(&self) -> Option<i64> {
        if let Term::Const(constant) = self { Some(*constant) } else { None }
    }

    pub fn op(&self) -> Option<(&Op, &Term, &Term)> {
        if let Term::Op(node) = self { Some((&node.0, &node.1, &node.2)) } else { None }
    }

    pub fn linear(&self) -> Linear {
        match self {
            Term::Const(constant) => Linear { constant: *constant, multiples: SmallVec::new() },
            Term::Sum(linear) => Linear::clone(linear),
            _ => Linear { constant: 0, multiples: smallvec::smallvec![(self.clone(), 1)] },
        }
    }

    /// Whether `test` holds for this term or one inside it.
    pub fn any(&self, test: &mut dyn FnMut(&Term) -> bool) -> bool {
        test(self)
            || match self {
                Term::Const(_) | Term::Var(_) | Term::Fail => false,
                Term::Sum(linear) => linear.multiples.iter().any(|multiple| multiple.0.any(test)),
                Term::Op(node) => node.1.any(test) || node.2.any(test),
                Term::If(branches) => branches.iter().any(|branch| branch.any(test)),
                Term::Lookup(_, terms) | Term::Run(_, terms) => terms.iter().any(|term| term.any(test)),
                Term::Let(_, term) | Term::Word(term) => term.any(test),
                Term::Fold(fold) => fold.cases.nodes().any(|node| {
                    node.steps.iter().flat_map(Step::terms).chain(&node.leaf).any(|term| term.any(test))
                }),
            }
    }

    /// Whether its value follows from the variables that it shows. Only then can it be reasoned about.
    pub fn is_arithmetic(&self) -> bool {
        !self.any(&mut |term| matches!(term, Term::Let(..) | Term::Word(_) | Term::Run(..)))
    }

    pub fn reads(&self, var: usize) -> bool {
        self.any(&mut |term| *term == Term::Var(var))
    }

    pub fn is_larger_than(&self, mut nodes: usize) -> bool {
        self.any(&mut |_| nodes.checked_sub(1).map(|fewer| nodes = fewer).is_none())
    }

    /// `(a, rest)` such that this is `a * var + rest`, and `rest` does not read `var`.
    pub fn affine_in(&self, var: usize) -> Option<(i64, Term)> {
        let slope = self
            .linear()
            .multiples
            .iter()
            .find(|multiple| multiple.0 == Term::Var(var))
            .map_or(0, |multiple| multiple.1);
        let rest = self.minus(&Term::Var(var).scaled(slope));
        (!rest.reads(var) && rest != Term::Fail).then_some((slope, rest))
    }

    /// This term, with `change` applied to the terms directly inside it.
    fn rebuilt(&self, change: &mut dyn FnMut(&Term) -> Term) -> Term {
        match self {
            Term::Const(_) | Term::Var(_) | Term::Fail => self.clone(),
            Term::Sum(linear) => {
                linear.multiples.iter().fold(Term::Const(linear.constant), |sum, (term, factor)| {
                    sum.plus(&change(term).scaled(*factor))
                })
            }
            Term::Op(node) => change(&node.1).apply(node.0.clone(), &change(&node.2)),
            Term::If(branches) => {
                Term::choose(change(&branches[0]), change(&branches[1]), change(&branches[2]))
            }
            Term::Lookup(question, cell) => Term::Lookup(*question, cell.iter().map(change).collect()),
            Term::Let(var, term) => Term::Let(*var, change(term).into()),
            Term::Word(place) => Term::Word(change(place).into()),
            Term::Run(routine, terms) => Term::Run(*routine, terms.iter().map(change).collect()),
            Term::Fold(fold) => {
                Term::Fold(Arc::new(Fold { cases: fold.cases.map(change), total: fold.total.clone() }))
            }
        }
    }

    /// Simplifies from the inside out. `simpler` may meet its own results again, so it must keep each value.
    pub fn simplified(&self, simpler: &mut dyn FnMut(Term) -> Term) -> Term {
        let rebuilt = self.rebuilt(&mut |inner| inner.simplified(simpler));
        simpler(rebuilt)
    }

    /// Replaces pieces all at once: a replacement is not looked at again.
    pub fn replaced(&self, replacement: &dyn Fn(&Term) -> Option<Term>) -> Term {
        replacement(self).unwrap_or_else(|| self.rebuilt(&mut |inner| inner.replaced(replacement)))
    }

    pub fn substitute(&self, var: usize, replacement: &Term) -> Term {
        self.replaced(&|term| (*term == Term::Var(var)).then(|| replacement.clone()))
    }
}

impl Step {
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        let (one, other) = match self {
            Step::Loop { first, last, .. } => (first, last.as_ref()),
            Step::Bits { word: term, .. } | Step::Guard(term) | Step::While(term) | Step::Check(term) => {
                (term, None)
            }
        };
        [one].into_iter().chain(other)
    }

    pub fn is_loop(&self) -> bool {
        matches!(self, Step::Loop { .. } | Step::Bits { .. })
    }

    pub fn map(&self, change: &mut dyn FnMut(&Term) -> Term) -> Step {
        match self {
            Step::Loop { var, first, last } => {
                Step::Loop { var: *var, first: change(first), last: last.as_ref().map(change) }
            }
            Step::Bits { var, word } => Step::Bits { var: *var, word: change(word) },
            Step::Guard(term) => Step::Guard(change(term)),
            Step::While(term) => Step::While(change(term)),
            Step::Check(term) => Step::Check(change(term)),
        }
    }
}
