//! Leaves one expression, or one assignment, to the evaluator.

use super::{Made, Specialiser, Sym, unsupported};
use crate::compile::builtin::{Builtin, Query, Reducer};
use crate::compile::ir::{Change, Expr, Node};
use crate::eval::Oracle;
use crate::fault::Span;
use crate::lower::escape::{Slot, Work};
use crate::lower::{Collection, Escape, Form, Routine};
use crate::value::Kind;

impl<O: Oracle> Specialiser<'_, O> {
    pub(super) fn escape(&mut self, expr: &Expr) -> Made<Sym> {
        let boxed = self.boxed(expr)?;
        match certain_form(expr) {
            Some(form) => self.unboxed(&boxed, &form),
            None => Ok(boxed),
        }
    }

    pub(super) fn boxed(&mut self, expr: &Expr) -> Made<Sym> {
        let (Some(rules), program) = (self.scope.rules.clone(), self.machine.program.clone()) else {
            return unsupported();
        };
        let mut passed = Vec::new();
        let mut slot = |is_read: bool, sym: Option<Sym>| match sym.filter(|_| is_read) {
            None => Slot::Unread,
            Some(Sym::Known(value)) => Slot::Known(value),
            Some(open) => {
                passed.push(open);
                Slot::Open
            }
        };
        let first = rules.ruleset.parameters().len();
        let is_read = |field: usize| {
            program.reaches(
                expr,
                &mut |inner| matches!(inner.node, Node::Context(slot) if slot == first + field),
            )
        };
        let fields = rules
            .fields
            .iter()
            .enumerate()
            .map(|(field, sym)| slot(is_read(field), Some(sym.clone())))
            .collect();
        let locals = self.machine.locals(self.scope.frame).iter().enumerate().map(|(local, known)| {
            let open = self.scope.locals.get(local).cloned().flatten();
            slot(expr.reads_local(local), open.or(known.clone().map(Sym::Known)))
        });
        let (ruleset, mover, locals) = (rules.ruleset.clone(), rules.mover, locals.collect());
        self.call(Work::Evaluate { expr: expr.clone(), ruleset, mover, fields, locals }, &passed, &expr.span)
    }

    pub(super) fn assigned_by_the_evaluator(
        &mut self,
        target: &Sym,
        path: &[Vec<Sym>],
        change: &Change,
        value: &Sym,
    ) -> Made<Sym> {
        let work = Work::Assign { indices: path.iter().map(Vec::len).collect(), operator: change.operator };
        // A slice must stay a range, which only a known one does.
        if path.iter().flatten().any(|index| matches!(index, Sym::Range(..) | Sym::Boxed(_))) {
            return unsupported();
        }
        let passed: Vec<Sym> =
            [target].into_iter().chain(path.iter().flatten()).chain([value]).cloned().collect();
        self.call(work, &passed, &change.span)
    }

    fn call(&mut self, work: Work, passed: &[Sym], span: &Span) -> Made<Sym> {
        self.unroll_for(passed.iter().flat_map(Sym::all_terms))?;
        let form = |sym: &Sym| sym.known().map_or_else(|| sym.form(), |value| Ok(Form::Fixed(value.clone())));
        let (forms, mut arguments) = (passed.iter().map(form).collect::<Made<Vec<_>>>()?, Vec::new());
        passed.iter().zip(&forms).try_for_each(|(sym, form)| self.write(sym, form, &mut arguments))?;
        let escapes = &mut self.stock()?.pool.escapes;
        escapes.push(Escape { forms, work, span: span.clone() });
        let routine = Routine::Escape(escapes.len() - 1);
        self.run(routine, arguments).map(Sym::Boxed)
    }
}

/// The form of the value of `expr`, where its kind fixes that up to the size of a number.
fn certain_form(expr: &Expr) -> Option<Form> {
    use Builtin::*;
    Some(match &expr.node {
        _ if expr.known.kind == Kind::Bool => Form::Truth,
        Node::Builtin(Floor | Ceil | Isqrt | Binomial | NimProduct | Rows | Columns, _)
        | Node::Reduce(Reducer::Len | Reducer::Count | Reducer::Mex | Reducer::NimSum | Reducer::Gcd, _)
        | Node::Query(Query::Grundy | Query::Remoteness, _) => Form::Integer,
        Node::Builtin(Vertices | Neighbours | Reachable, _) => Form::sequence(Collection::Set, Form::Integer),
        _ => return None,
    })
}
