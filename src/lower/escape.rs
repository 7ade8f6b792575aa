//! The places at which lowered code calls the evaluator.

use super::Form;
use crate::compile::ir::{Arithmetic, Expr};
use crate::eval::{Arguments, Frame, Machine, Oracle};
use crate::fault::{Fallible, Span};
use crate::value::{Fields, Ruleset, Value};

pub struct Escape {
    /// The forms of the values that the code passes.
    pub forms: Vec<Form>,
    pub work: Work,
    pub span: Span,
}

pub enum Work {
    /// The values go to the open slots, first of the fields and then of the locals.
    Evaluate { expr: Expr, ruleset: Ruleset, mover: u32, fields: Vec<Slot>, locals: Vec<Slot> },
    /// `target[…][…] operator= value`. The values are the target, the indices and the value.
    Assign { indices: Vec<usize>, operator: Option<Arithmetic> },
}

pub enum Slot {
    Unread,
    Known(Value),
    Open,
}

pub trait Evaluator {
    fn escape(&mut self, work: &Work, values: Arguments) -> Fallible<Value>;
}

impl<O: Oracle> Evaluator for Machine<O> {
    fn escape(&mut self, work: &Work, values: Arguments) -> Fallible<Value> {
        let mut values = values.into_iter();
        let mut next = || values.next().expect("the code passes a value for each form");
        match work {
            Work::Assign { indices, operator } => {
                let mut target = next();
                let path: Vec<Arguments> =
                    indices.iter().map(|count| (0..*count).map(|_| next()).collect()).collect();
                self.assign(&mut target, &path, *operator, next()).map(|()| target)
            }
            Work::Evaluate { expr, ruleset, mover, fields, locals } => {
                let mut fill = |slot: &Slot| match slot {
                    Slot::Unread => None,
                    Slot::Known(value) => Some(value.clone()),
                    Slot::Open => Some(next()),
                };
                let fields: Fields = fields.iter().map(|slot| fill(slot).unwrap_or(Value::Draw)).collect();
                let evaluate = |machine: &mut Self, frame: Frame| {
                    let value = machine.eval(expr, frame)?;
                    machine.written_out(value)
                };
                self.in_context(ruleset, &fields, *mover, |machine, context| {
                    machine.with_slots(locals.iter().map(fill), locals.len(), context, evaluate)
                })
            }
        }
    }
}
