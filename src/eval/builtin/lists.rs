//! Functions that make a list, or choose from one.

use crate::compile::builtin::{Builtin, Reducer};
use crate::compile::ir::Arithmetic;
use crate::eval::{Flow, Frame, Machine, Need, Oracle, Tally, Visit};
use crate::fault::{Fallible, Span};
use crate::value::{Kind, Value, number};

pub fn call<O: Oracle>(
    machine: &mut Machine<O>,
    builtin: Builtin,
    arguments: &[Value],
    span: &Span,
) -> Fallible<Value> {
    let first = &arguments[0];
    Ok(match builtin {
        Builtin::Repeat => {
            let (element, count) = (machine.written_out(first.clone())?, arguments[1].as_count()?);
            machine.make_room(count)?;
            Value::long_list(std::iter::repeat_n(element, count), &machine.budget)?.admitted()?
        }
        Builtin::Take => machine
            .take(first.as_size()?, |machine, visit| machine.each_in(&arguments[1], Need::Some, visit))?,
        Builtin::Product => machine.items(first)?.iter().try_fold(Value::Int(1), |product, factor| {
            machine.budget.check()?;
            if factor.kind() != Kind::Number {
                return Err(factor.is_no(Kind::Number));
            }
            number::calculate(&product, Arithmetic::Multiply, factor)
        })?,
        Builtin::Tally => {
            let sorted = machine.builtin(Builtin::Sort, arguments, span)?;
            let sorted = machine.items(&sorted)?;
            let pairs =
                sorted.chunk_by(|a, b| a == b).map(|run| Value::list([run[0].clone(), run.len().into()]));
            Value::long_list(pairs, &machine.budget)?.admitted()?
        }
        Builtin::Successors => {
            let mut ends = Vec::new();
            for arc in machine.items(first)?.iter() {
                match arc {
                    Value::List(pair) if pair.len() == 2 => {
                        pair[0].kind().compares_with(arguments[1].kind())?;
                        ends.extend((pair[0] == arguments[1]).then(|| pair[1].clone()));
                    }
                    _ => return Err(arc.is_not("an arc, as a pair (from, to)")),
                }
            }
            Value::set(ends)
        }
        _ => machine.by_key(builtin, first, &arguments[1], span)?,
    })
}

impl<O: Oracle> Machine<O> {
    /// No element after the last is worked out.
    pub(in crate::eval) fn take(
        &mut self,
        mut count: u64,
        each: impl FnOnce(&mut Self, Visit<O, Value>) -> Fallible<Flow>,
    ) -> Fallible<Value> {
        let mut list = Tally::new(Reducer::ToList);
        if count > 0 {
            each(self, &mut |machine, element| {
                count -= 1;
                list.take(machine, element).map(|_| if count == 0 { Flow::Done } else { Flow::Next })
            })?;
        }
        list.result(self)
    }

    fn by_key(&mut self, builtin: Builtin, collection: &Value, key: &Value, span: &Span) -> Fallible<Value> {
        let (Value::Function(key), items) = (key, self.items(collection)?) else {
            return Err(key.is_no(Kind::Function));
        };
        self.make_room(2 * items.len())?;
        let mut keys = Vec::new();
        for item in items.iter() {
            let own = self.call_value(key, [item.clone()].into_iter().collect(), span, Frame::default())?;
            keys.push(self.written_out(own)?);
        }
        if builtin == Builtin::SortBy {
            let mut order = Vec::from_iter(keys.into_iter().zip(0usize..));
            self.budget.sort(&mut order)?;
            return Ok(Value::list(order.into_iter().map(|(_, place)| items[place].clone())));
        }
        let reducer = if builtin == Builtin::MinBy { Reducer::Min } else { Reducer::Max };
        let best = self.reduce_value(reducer, &Value::list(keys.iter().cloned()))?;
        Ok(items[keys.iter().position(|own| *own == best).expect("the best is one of them")].clone())
    }
}
