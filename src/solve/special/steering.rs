//! Finds the move of the rules that leaves given heaps. A long loop is tried only near the numbers of that move, so
//! the search may find nothing.

use crate::compile::builtin::Builtin;
use crate::compile::ir::{Clause, Expr, Node};
use crate::eval::{Choice, Flow, Frame, Need, Visit};
use crate::fault::Fallible;
use crate::solve::{Knowledge, Solver};
use crate::value::{Ending, Part, Parts, Value};
use dashu_int::IBig;

const MOST_TRIES: usize = 2_000;

/// A move that is looked for.
pub struct Aim {
    /// What it leaves of the part.
    pub pieces: Parts,
    /// The heaps that it makes, ascending.
    pub left: Vec<IBig>,
    pub taken: IBig,
}

struct Steering<'a> {
    aim: &'a Aim,
    frame: Frame,
    tries: usize,
}

impl Solver {
    /// The moves that were found, with their labels.
    pub(super) fn moves_to(&mut self, part: &Part, aim: &Aim) -> Fallible<Vec<(String, Choice)>> {
        let Part::Atom(atom) = part else { return Ok(Vec::new()) };
        let (mut found, mut wanted) = (Vec::new(), aim.pieces.clone());
        wanted.sort();
        self.each_rule(atom, 1, &mut |solver, (rule, frame)| {
            Steering { aim, frame, tries: 0 }.cases(solver, &rule.clauses, &mut |solver, ()| {
                if let Some(choice) = solver.make_move(atom, rule, frame, Ending::Normal)? {
                    let mut left = choice.to.clone();
                    solver.follow_hints(&mut left)?;
                    left.sort();
                    if left == wanted {
                        found.push((solver.label(part, &choice, Some((rule, frame)))?, choice));
                    }
                }
                Ok(Flow::Next)
            })?;
            Ok(Flow::Next)
        })?;
        Ok(found)
    }
}

impl Steering<'_> {
    fn cases(
        &mut self,
        solver: &mut Solver,
        clauses: &[Clause],
        visit: Visit<Knowledge, ()>,
    ) -> Fallible<Flow> {
        let Some((clause, rest)) = clauses.split_first() else { return visit(solver, ()) };
        let frame = self.frame;
        let Clause::For(pattern, source) = clause else {
            return solver.pass(clause, frame)?.map_or_else(|| self.cases(solver, rest, visit), Ok);
        };
        // Only by running a loop from its start is it known where a `while` ends it.
        let likely = if Clause::has_while(rest) { None } else { self.likely(solver, source)? };
        let mut round = |solver: &mut Solver, element: Value| {
            self.tries += 1;
            solver.bind(pattern, element, frame)?;
            if self.tries < MOST_TRIES { self.cases(solver, rest, visit) } else { Ok(Flow::Done) }
        };
        let Some(likely) = likely else {
            let flow = solver.each(source, frame, Need::Some, &mut round)?;
            return Ok(if flow == Flow::Done { Flow::Done } else { Flow::Next });
        };
        for element in likely {
            if round(solver, element)? == Flow::Done {
                return Ok(Flow::Done);
            }
        }
        Ok(Flow::Next)
    }

    /// The elements of `source` that are worth trying. `None` for all of them.
    fn likely(&self, solver: &mut Solver, source: &Expr) -> Fallible<Option<Vec<Value>>> {
        let Aim { left, taken, .. } = self.aim;
        match &source.node {
            Node::Builtin(Builtin::Partitions, arguments) => {
                let fits = solver.arguments(arguments, self.frame)?[..]
                    == [left.iter().sum::<IBig>().into(), left.len().into()];
                let partition = Value::list(left.iter().rev().cloned().map(Value::from));
                Ok(Some(fits.then_some(partition).into_iter().collect()))
            }
            Node::Range { .. } | Node::Literal(_) | Node::Context(_) => {
                let choices = solver.eval(source, self.frame)?;
                if !matches!(&choices, Value::Range(range) if range.len().is_none_or(|len| len > solver.budget.thresholds().solved_loop.into()))
                {
                    return Ok(None);
                }
                let near = |number: &IBig| [0, -1, 1, -2, 2, -3, 3].map(|step| Value::from(number + step));
                let mut numbers: Vec<_> = left.iter().chain([taken]).flat_map(near).collect();
                numbers.retain(|number| solver.contains(&choices, number).unwrap_or(false));
                Ok(Some(numbers))
            }
            _ => Ok(None),
        }
    }
}
