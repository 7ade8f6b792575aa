//! Compiles expressions.

use super::builtin::Reducer;
use super::infer;
use super::ir::{self, Expr, Node};
use super::scope::Scope;
use crate::fault::{Fallible, Span};
use crate::syntax::ast::{self, Brackets, ExprKind};
use crate::value::{Kind, Value, number};
use std::sync::Arc;

impl Scope<'_> {
    pub fn expressions(&mut self, exprs: &[ast::Expr]) -> Fallible<Vec<Expr>> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    pub fn condition(&mut self, expr: &ast::Expr) -> Fallible<Expr> {
        infer::require_truth(self.expression(expr)?)
    }

    fn boxed(&mut self, expr: &ast::Expr) -> Fallible<Box<Expr>> {
        self.expression(expr).map(Box::new)
    }

    pub fn expression(&mut self, expr: &ast::Expr) -> Fallible<Expr> {
        let span = &expr.span;
        let node = match &expr.kind {
            ExprKind::Number(number) => Node::Literal(number.clone().into()),
            ExprKind::Text(text) => Node::Literal(text.as_str().into()),
            ExprKind::Name(name) => return self.name(name, span),
            ExprKind::List(items) => collection(self.expressions(items)?, Value::list, Node::List),
            ExprKind::Set(items) => collection(self.expressions(items)?, Value::set, Node::Set),
            ExprKind::Comprehension { brackets, body, clauses } => {
                return self.comprehension(*brackets, body, clauses, span);
            }
            ExprKind::Negate(inner) => {
                let inner = self.boxed(inner)?;
                match &inner.node {
                    Node::Literal(value) if value.kind() == Kind::Number => {
                        Node::Literal(number::negate(value)?)
                    }
                    _ => Node::Negate(inner),
                }
            }
            ExprKind::Not(inner) => Node::Not(self.condition(inner)?.into()),
            ExprKind::Arithmetic(operator, a, b) => {
                Node::Arithmetic(*operator, self.boxed(a)?, self.boxed(b)?)
            }
            ExprKind::Logic(logic, a, b) => {
                Node::Logic(*logic, self.condition(a)?.into(), self.condition(b)?.into())
            }
            ExprKind::Compare(first, links) => {
                let first = self.boxed(first)?;
                let links = links.iter().map(|(comparison, next)| Ok((*comparison, self.expression(next)?)));
                Node::Compare(first, links.collect::<Fallible<_>>()?)
            }
            ExprKind::Is { position, outcome, negated } => {
                let test = Node::Is(infer::require_position(self.expression(position)?)?.into(), *outcome);
                if *negated { Node::Not(self.finished(test, span)?.into()) } else { test }
            }
            ExprKind::Range { first, last, inclusive } => Node::Range {
                first: self.boxed(first)?,
                last: last.as_deref().map(|last| self.boxed(last)).transpose()?,
                inclusive: *inclusive,
            },
            ExprKind::If(branches) => {
                let [condition, then, otherwise] = &**branches;
                Node::If(Box::new([
                    self.condition(condition)?,
                    self.expression(then)?,
                    self.expression(otherwise)?,
                ]))
            }
            ExprKind::Call(callee, arguments) => return self.call(callee, arguments, span),
            ExprKind::Subscript(base, indices) => self.subscript(base, indices, span)?,
            ExprKind::Field(base, field) => Node::Field(self.boxed(base)?, field.text.clone()),
        };
        self.finished(node, span)
    }

    fn comprehension(
        &mut self,
        brackets: Brackets,
        body: &ast::Expr,
        clauses: &[ast::Clause],
        span: &Span,
    ) -> Fallible<Expr> {
        if brackets == Brackets::Round
            && clauses.iter().all(|clause| matches!(clause, ast::Clause::Where(..)))
        {
            return self.with_where(body, clauses);
        }
        let cases = self.cases(body, clauses)?;
        let list = self.finished(Node::Each(cases.into()), span)?;
        if brackets == Brackets::Curly {
            self.finished(Node::Reduce(Reducer::ToSet, list.into()), span)
        } else {
            Ok(list)
        }
    }

    /// Checks a node and gives it its type. A costly one that never changes becomes a constant.
    pub fn finished(&mut self, node: Node, span: &Span) -> Fallible<Expr> {
        let known = infer::type_of(&node).map_err(|fault| fault.at(span))?;
        let expr = Expr { node, known, span: span.clone() };
        let is_costly = matches!(expr.node, Node::Ruleset(..) | Node::Reduce(Reducer::ToSet, _));
        if !(is_costly && self.repeats && self.is_closed(&expr)) {
            return Ok(expr);
        }
        let id = self.compiler.new_function_id();
        let constant = ir::Function {
            name: span.quote(),
            arguments: Vec::new(),
            is_local: false,
            is_hoisted: true,
            span: span.clone(),
            body: expr,
            locals: self.most_locals,
        };
        self.compiler.functions.insert(id, Arc::new(constant));
        Ok(Expr { node: Node::Constant(id), known, span: span.clone() })
    }

    fn is_closed(&self, expr: &Expr) -> bool {
        !expr.any(&mut |inner| match inner.node {
            Node::Local(slot) => slot < self.locals.len(),
            Node::Call(..) => self.game.is_some(),
            Node::Context(_) | Node::GameConstant { .. } | Node::Player { .. } | Node::OwnRuleset => true,
            _ => false,
        })
    }
}

fn collection(items: Vec<Expr>, constant: fn(Vec<Value>) -> Value, computed: fn(Vec<Expr>) -> Node) -> Node {
    let literals = items.iter().map(|item| match &item.node {
        Node::Literal(value) => Some(value.clone()),
        _ => None,
    });
    match literals.collect() {
        Some(values) => Node::Literal(constant(values)),
        None => computed(items),
    }
}
