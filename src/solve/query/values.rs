//! The queries about values in normal play.

use crate::compile::builtin::Query;
use crate::fault::{Fallible, Fault};
use crate::solve::Solver;
use crate::theory::form::Form;
use crate::value::{GameValue, Value};

impl Solver {
    pub(super) fn about_a_value(&mut self, query: Query, arguments: &[Value]) -> Fallible<Value> {
        let first = &arguments[0];
        match (query, arguments) {
            (Query::ValueOf, [lefts, rights]) => {
                let (lefts, rights) = (self.short_values(lefts)?, self.short_values(rights)?);
                return Ok(self.forms.from_options(lefts, rights)?.into());
            }
            (Query::ValueOf, _) => return self.any_value(first).map(Value::from),
            (Query::Confused, [g, h]) => {
                let (g, h) = (self.short_value(g)?, self.short_value(h)?);
                return Ok(Value::Bool(self.forms.compare(&g, &h)?.is_none()));
            }
            (Query::IsNumber, _) => {
                return Ok(Value::Bool(
                    matches!(self.any_value(first)?, GameValue::Short(form) if form.as_number().is_some()),
                ));
            }
            _ => {}
        }
        let form = self.short_value(first)?;
        Ok(match query {
            Query::Temperature => self.forms.temperature(&form)?.into(),
            Query::Mean => self.forms.mean(&form)?.into(),
            Query::Birthday => self.forms.birthday(&form)?.into(),
            Query::Reduced => self.forms.reduced(&form)?.into(),
            _ => {
                let (left, right) = self.forms.stops(&form)?;
                Value::list([left.into(), right.into()])
            }
        })
    }

    fn any_value(&mut self, game: &Value) -> Fallible<GameValue> {
        match game {
            Value::Game(value) => Ok(GameValue::clone(value)),
            _ => self.value(&*game.as_position()?),
        }
    }

    pub fn short_value(&mut self, game: &Value) -> Fallible<Form> {
        match self.any_value(game)? {
            GameValue::Short(form) => Ok(form),
            other => Err(Fault::new(format!("this needs the value of a short game, and {other} is none"))),
        }
    }

    fn short_values(&mut self, games: &Value) -> Fallible<Vec<Form>> {
        self.items(games)?.iter().map(|game| self.short_value(game)).collect()
    }
}
