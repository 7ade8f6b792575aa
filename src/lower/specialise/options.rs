//! What one case of a move gives: the cells of its option, and its points.

use super::clauses::{guards, only};
use super::components::graph_left_by;
use super::positions::{add, parts};
use super::{Consumer, Made, Obstacle, Specialiser, Sym, unsupported};
use crate::compile::builtin::Reducer;
use crate::compile::ir::{Arithmetic, Change, Effect, Expr, Move, Node};
use crate::eval::Oracle;
use crate::lower::{Form, Layout, Line, Points, Rule, Step, Term};
use crate::value::{Ending, FieldKind, Ruleset, Value};

/// A sum whose parts depend on conditions is one rule for each choice, up to so many.
const MOST_ALTERNATIVES: usize = 32;

/// What every option should be like.
pub struct Target<'a> {
    pub ruleset: &'a Ruleset,
    pub layout: &'a Layout,
    pub fields: &'a [Sym],
    /// For each field, a form that also holds what the moves have put there so far.
    pub needed: Layout,
    /// The store takes each option apart into its components.
    pub splits: bool,
}

impl<O: Oracle> Specialiser<'_, O> {
    /// Rules without steps of their own.
    pub(super) fn options(&mut self, rule: &Move, target: &mut Target) -> Made<Vec<Line<Rule>>> {
        let mut lines = match &rule.effect {
            effect
                if target.splits
                    && let Some(graph) = graph_left_by(effect) =>
            {
                let graph = self.sym(graph)?;
                only(Rule::ordinary(Vec::new(), vec![self.cell_of(&[graph], target)?]))
            }
            Effect::Changes(changes) => {
                only(Rule::ordinary(Vec::new(), vec![self.changed(changes, target)?]))
            }
            Effect::To(position) => match self.attempt(|this| this.sums_of_cells(position, target))? {
                Some(lines) => lines,
                None if self.stock.is_none() => {
                    return Err(Obstacle::Unsupported("a move leads to another game".into()));
                }
                None => {
                    let boxed = self.boxed(position)?;
                    let boxed = self.slots(&boxed, &Form::Boxed)?.pop();
                    only(Rule { boxed, ..Rule::ordinary(Vec::new(), Vec::new()) })
                }
            },
        };
        // The evaluator looks at the points only of a legal move, so here they may fail needlessly.
        let points =
            rule.scores.as_ref().map(|points| self.sym(points).and_then(|points| self.points(&points)));
        let points = points.transpose()?;
        for option in lines.iter_mut().flat_map(|line| &mut line.1) {
            (option.kind, option.points) = (rule.kind, points.clone());
        }
        Ok(lines)
    }

    pub(super) fn points(&mut self, points: &Sym) -> Made<Points> {
        Ok(match points {
            Sym::Integer(_) | Sym::Quotient(..) | Sym::Known(Value::Int(_)) => {
                Points::Integer(self.whole(points)?)
            }
            _ => Points::Boxed(self.slots(points, &Form::Boxed)?.remove(0)),
        })
    }

    fn changed(&mut self, changes: &[Change], target: &mut Target) -> Made<Vec<Term>> {
        let mut fields = target.fields.to_vec();
        for change in changes {
            let path =
                change.subscripts.iter().map(|indices| self.syms(indices)).collect::<Made<Vec<_>>>()?;
            let (value, old) = (self.sym(&change.value)?, &fields[change.field]);
            let is_heap = matches!(old, Sym::Integer(_)) && path.is_empty();
            let value = if is_heap { self.unboxed(&value, &Form::Integer)? } else { value };
            fields[change.field] =
                match self.attempt(|this| this.assign(old, &path, change.operator, value.clone()))? {
                    Some(new) => new,
                    None => self.assigned_by_the_evaluator(old, &path, change, &value)?,
                };
        }
        self.cell_of(&fields, target)
    }

    /// A field that does not fit is noted in `target.needed`, and the cell is then of no use.
    fn cell_of(&mut self, fields: &[Sym], target: &mut Target) -> Made<Vec<Term>> {
        let mut cell = Vec::new();
        for (index, (field, form)) in fields.iter().zip(&target.layout.0).enumerate() {
            // The evaluator's result may have any length, unless the game fixes that.
            let has_length =
                self.machine.program.games[target.ruleset.signature().id].lengths[index].is_some();
            let is_loose =
                matches!((field, form), (Sym::Boxed(_), Form::Tuple(_) | Form::Text(..))) && !has_length;
            match self.attempt(|this| if is_loose { unsupported() } else { this.slots(field, form) })? {
                Some(slots) => cell.extend(slots),
                None if self.stock.is_none() => {
                    return Err(Obstacle::Unsupported(
                        "a move changes the kind or the size of a field".into(),
                    ));
                }
                None => {
                    let own = match self.universe_of(field) {
                        _ if is_loose => form.of_any_length(),
                        Some(universe) => Form::Bits(universe),
                        None => field.form()?,
                    };
                    let wider = Some(form.join(&own)).filter(|wider| wider != form && !has_length);
                    target.needed.0[index] = target.needed.0[index].join(&wider.unwrap_or(Form::Boxed));
                    if target.needed.0[index] == *form {
                        return unsupported();
                    }
                    cell.extend(vec![Term::Const(0); form.slots()]);
                }
            }
        }
        Ok(cell)
    }

    fn sums_of_cells(&mut self, position: &Expr, target: &mut Target) -> Made<Vec<Line<Rule>>> {
        let (signature, mut lines) = (target.ruleset.signature(), Vec::new());
        for (mut steps, sum) in self.alternatives(position)? {
            let Some(sum) = sum else {
                lines.push((steps, None));
                continue;
            };
            let (parts, ending) = parts(&sum)?;
            let keeps_ending =
                ending == signature.ending || ending == Ending::Open && signature.ending != Ending::Winner;
            let has_sums = matches!(signature.ending, Ending::Normal | Ending::Misere);
            if !keeps_ending
                || parts.iter().any(|part| part.0 != *target.ruleset)
                || parts.len() > 1 && !has_sums
            {
                return unsupported();
            }
            let is_heap_list = |field: usize| matches!(signature.fields[field].kind, FieldKind::Heaps { .. });
            if parts
                .iter()
                .any(|part| (0..part.1.len()).any(|field| is_heap_list(field) && !part.1[field].is_list()))
            {
                return unsupported();
            }
            let (cells, checks) =
                self.conditionally(|this| parts.iter().map(|part| this.cell_of(&part.1, target)).collect())?;
            steps.extend((checks != Term::Const(0)).then_some(Step::Check(checks)));
            lines.push((steps, cells.map(|cells| Rule::ordinary(Vec::new(), cells))));
        }
        Ok(lines)
    }

    /// The values that `expr` can have, each after the guards that choose it. Just one line's guards pass.
    pub(super) fn alternatives(&mut self, expr: &Expr) -> Made<Vec<Line<Sym>>> {
        if self.is_known(expr) {
            return self.lines(&[], &mut |this| this.sym(expr).map(only));
        }
        match &expr.node {
            Node::If(branches) => self.lines(&[], &mut |this| {
                let condition = this.condition(&branches[0])?;
                let condition = if condition.is_arithmetic() { condition } else { this.shared(condition)? };
                let mut lines = Vec::new();
                for (condition, branch) in
                    [(condition.clone(), &branches[1]), (condition.not(), &branches[2])]
                {
                    for (steps, value) in
                        if condition == false.into() { Vec::new() } else { this.alternatives(branch)? }
                    {
                        lines.push((guards(&condition).chain(steps).collect(), value));
                    }
                }
                Ok(lines)
            }),
            Node::Arithmetic(Arithmetic::Add, a, b) if expr.known.kind == crate::value::Kind::Position => {
                let summands = [self.alternatives(a)?, self.alternatives(b)?];
                sums(summands)
            }
            Node::Reduce(Reducer::Sum, source)
                if let Some(lines) = self.attempt(|this| this.chosen_parts(source))? =>
            {
                Ok(lines)
            }
            _ => self.lines(&[], &mut |this| this.sym(expr).map(only)),
        }
    }

    /// A sum of a few parts, each of which is there if some guards pass.
    fn chosen_parts(&mut self, source: &Expr) -> Made<Vec<Line<Sym>>> {
        let mut summands = Vec::new();
        self.lines(&[], &mut |this| {
            let unrollable = this.unrollable.len();
            let ways = this.consumed_by(Consumer::Whole, |this| this.ways(source, true));
            this.unrollable.truncate(unrollable);
            for (steps, part) in ways? {
                let test = |step: &Step| if let Step::Guard(test) = step { Some(test.clone()) } else { None };
                let (Some(tests), Some(Sym::Sum(..))) =
                    (steps.iter().map(test).collect::<Option<Vec<_>>>(), &part)
                else {
                    return unsupported();
                };
                let absent = (0..tests.len()).map(|failing| {
                    let steps = steps[..failing].iter().cloned().chain(guards(&tests[failing].not()));
                    (steps.collect(), Some(Sym::Known(Value::Int(0))))
                });
                summands.push(absent.chain([(steps.clone(), part)]).collect());
            }
            sums(std::mem::take(&mut summands))
        })
    }
}

/// Each way to choose one alternative for each summand.
fn sums(summands: impl IntoIterator<Item = Vec<Line<Sym>>>) -> Made<Vec<Line<Sym>>> {
    summands.into_iter().try_fold(only(Sym::Known(Value::Int(0))), |so_far, summand| {
        let mut longer = Vec::new();
        for (steps, sum) in so_far {
            let Some(sum) = sum else {
                longer.push((steps, None));
                continue;
            };
            for (more, part) in &summand {
                longer.push((
                    [&steps[..], more].concat(),
                    part.as_ref().map(|part| add(&sum, part)).transpose()?,
                ));
            }
        }
        if longer.len() > MOST_ALTERNATIVES { unsupported() } else { Ok(longer) }
    })
}
