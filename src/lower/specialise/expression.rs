//! Specialises an expression.

use super::{LARGEST_TERM, Made, Obstacle, Specialiser, Sym, unsupported};
use crate::compile::builtin::{Builtin, Query, Reducer};
use crate::compile::ir::{Expr, Logic, Node};
use crate::eval::Oracle;
use crate::lower::Term;
use crate::value::{Value, brief};

impl<O: Oracle> Specialiser<'_, O> {
    pub(super) fn sym(&mut self, expr: &Expr) -> Made<Sym> {
        self.spend(1)?;
        let pending = self.pending.len();
        self.depth += 1;
        let made = match self.is_known(expr) {
            true => {
                self.machine.eval_if_cheap(expr, self.scope.frame).map(Sym::Known).map_err(Obstacle::from)
            }
            false => self.open(expr).and_then(|sym| self.bounded(sym)),
        };
        self.depth -= 1;
        match made {
            Err(Obstacle::Unsupported(_)) if self.stock.is_some() => {
                self.pending.truncate(pending);
                self.escape(expr)
            }
            Err(Obstacle::Unsupported(words)) if words.is_empty() => {
                Err(Obstacle::Unsupported(format!("`{}` needs the evaluator", brief(expr.span.quote()))))
            }
            made => made,
        }
    }

    /// Keeps terms small, by giving a large one a variable.
    fn bounded(&mut self, sym: Sym) -> Made<Sym> {
        let terms = sym.terms();
        if terms.contains(&&Term::Fail) {
            return Err(Obstacle::Error);
        }
        let is_large = |term: &&Term| term.is_larger_than(LARGEST_TERM);
        if !terms.iter().any(is_large) {
            return Ok(sym);
        }
        self.stock()?;
        let form = sym.form()?;
        let slots = self.slots(&sym, &form)?.into_iter().map(|term| self.shared(term));
        Ok(Sym::of_form(&form, &mut slots.collect::<Made<Vec<_>>>()?.into_iter()))
    }

    pub(super) fn syms(&mut self, exprs: &[Expr]) -> Made<Vec<Sym>> {
        exprs.iter().map(|expr| self.sym(expr)).collect()
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Made<Term> {
        match self.sym(expr)? {
            Sym::Known(value) => Ok(value.as_bool()?.into()),
            sym => self.as_truth(&sym),
        }
    }

    fn open(&mut self, expr: &Expr) -> Made<Sym> {
        match &expr.node {
            Node::Local(slot) => self.scope.locals[*slot].clone().map_or_else(unsupported, Ok),
            Node::Context(slot) => self.scope.field(*slot).cloned().map_or_else(unsupported, Ok),
            Node::GameConstant { function, .. } => self.inlined(*function, Vec::new(), Self::sym),
            Node::Call(function, arguments) => {
                let arguments = self.syms(arguments)?;
                self.inlined(*function, arguments, Self::sym)
            }
            Node::Apply { callee, arguments, named } => match self.sym(callee)? {
                Sym::Known(Value::Ruleset(ruleset)) => self.position(&ruleset, arguments, named),
                Sym::Known(Value::Function(function))
                    if let Some(id) = function.id
                        && named.is_empty()
                        && !self.machine.program.may_recurse(id) =>
                {
                    let arguments = self.syms(arguments)?;
                    self.inlined(id, arguments, Self::sym)
                }
                _ => unsupported(),
            },
            Node::Builtin(Builtin::Misere, arguments) => self.misere(&arguments[0]),
            Node::Builtin(builtin, arguments) => {
                let arguments = self.syms(arguments)?;
                match arguments.iter().map(|argument| argument.known().cloned()).collect::<Option<Vec<_>>>() {
                    Some(values) => Ok(Sym::Known(self.machine.builtin(*builtin, &values, &expr.span)?)),
                    None => self.builtin(*builtin, &arguments),
                }
            }
            Node::Reduce(reducer, source) => self.reduce(*reducer, source),
            Node::Query(query, arguments) => self.ask(*query, arguments),
            Node::Is(position, letter) => {
                let outcome = self.ask(Query::Outcome, std::slice::from_ref(position))?;
                self.equal(&outcome, &Sym::Known(Value::Char(*letter))).map(Sym::truth)
            }
            Node::List(items) => self.syms(items).map(Sym::list),
            Node::Set(items) => self.syms(items).map(Sym::set),
            Node::Each(_) => self.reduce(Reducer::ToList, expr),
            Node::Let(cases) => self.with_wheres(cases, Self::sym),
            Node::Range { first, last, inclusive } => self.range(first, last.as_deref(), *inclusive),
            Node::Negate(inner) => {
                let inner = self.sym(inner)?;
                self.negative(&inner)
            }
            Node::Not(inner) => Ok(Sym::truth(self.condition(inner)?.not())),
            Node::Arithmetic(operator, a, b) => {
                let (a, b) = (self.sym(a)?, self.sym(b)?);
                self.operate(&a, *operator, &b)
            }
            Node::Logic(logic, a, b) => {
                let first = self.condition(a)?;
                let fixed = |truth| move |_: &mut Self| Ok(Sym::Known(Value::Bool(truth)));
                let second = |this: &mut Self| this.condition(b).map(Sym::truth);
                match logic {
                    Logic::And => self.either(first, second, fixed(false)),
                    Logic::Or => self.either(first, fixed(true), second),
                    Logic::Implies => self.either(first.not(), fixed(true), second),
                    Logic::Iff => Ok(Sym::truth(first.equals(&self.condition(b)?))),
                }
            }
            Node::Compare(first, links) => {
                let first = self.sym(first)?;
                self.chain(&first, links)
            }
            Node::If(branches) => {
                let condition = self.condition(&branches[0])?;
                self.either(condition, |this| this.sym(&branches[1]), |this| this.sym(&branches[2]))
            }
            Node::Subscript(base, indices) => {
                let (base, indices) = (self.sym(base)?, self.syms(indices)?);
                self.element(&base, &indices)
            }
            _ => unsupported(),
        }
    }

    fn negative(&mut self, sym: &Sym) -> Made<Sym> {
        Ok(match sym {
            Sym::Quotient(a, b) => Sym::Quotient(a.scaled(-1), b.clone()),
            Sym::List(items) => Sym::list(items.iter().map(|item| self.negative(item)).collect::<Made<_>>()?),
            _ => Sym::integer(self.whole(sym)?.scaled(-1)),
        })
    }
}
