//! The values of a plot's cases, in two bytes each for as long as they are few.

use crate::fault::{Fallible, Fault};
use crate::inquire::picture::{MOST_CATEGORIES, Marks};
use crate::inquire::seen::Seen;
use crate::limits::{Budget, PICTURE_SIZE};
use crate::theory::surd::Surd;
use crate::value::{Kind, Value, brief};
use dashu_int::IBig;
use dashu_ratio::RBig;

#[derive(Default)]
pub struct Observations {
    seen: Seen,
    /// For each case, its value's number in `seen`.
    codes: Vec<u16>,
    /// Takes over from `codes` when there are too many different numbers.
    numbers: Option<Vec<f64>>,
    has_category: bool,
}

impl Observations {
    pub fn push(&mut self, value: &Value, budget: &Budget) -> Fallible<()> {
        self.has_category |= value.kind() != Kind::Number;
        if let Some(numbers) = &mut self.numbers {
            PICTURE_SIZE.admit(numbers.len() + 1)?;
            budget.grow(numbers, 1)?;
            numbers.push(if self.has_category { Err(too_varied()) } else { coordinate(value) }?);
            return Ok(());
        }
        PICTURE_SIZE.admit(self.codes.len() + 1)?;
        budget.grow(&mut self.codes, 1)?;
        self.codes.push(self.seen.number(value) as u16);
        if self.has_category && self.seen.values.len() > MOST_CATEGORIES {
            return Err(too_varied());
        }
        if self.seen.values.len() == usize::from(u16::MAX) {
            self.numbers = Some(self.take_numbers(budget)?);
        }
        Ok(())
    }

    /// One mark for each case, in order.
    pub fn marks(mut self, budget: &Budget) -> Fallible<Marks> {
        if let Some(numbers) = self.numbers {
            return Ok(Marks::Numbers(numbers));
        }
        if !self.has_category {
            return self.take_numbers(budget).map(Marks::Numbers);
        }
        let mut names: Vec<&Value> = self.seen.values.iter().collect();
        names.sort();
        let places: Vec<_> =
            self.seen.values.iter().map(|value| names.partition_point(|name| *name < value) as u16).collect();
        self.codes.iter_mut().for_each(|code| *code = places[usize::from(*code)]);
        Ok(Marks::Categories { names: names.into_iter().map(brief).collect(), of: self.codes })
    }

    fn take_numbers(&mut self, budget: &Budget) -> Fallible<Vec<f64>> {
        let numbers = self.seen.values.iter().map(coordinate).collect::<Fallible<Vec<_>>>()?;
        budget.reserve::<f64>(self.codes.len())?;
        Ok(std::mem::take(&mut self.codes).into_iter().map(|code| numbers[usize::from(code)]).collect())
    }
}

fn too_varied() -> Fault {
    Fault::new(format!("a picture tells apart at most {MOST_CATEGORIES} values, unless all are numbers"))
        .help("plot a number, such as `grundy(G)`, `mean(G)` or `temperature(G)`")
}

/// A number, as exactly as a picture needs it.
pub fn coordinate(value: &Value) -> Fallible<f64> {
    let number = match value {
        Value::Int(small) => *small as f64,
        Value::Surd(surd) => {
            let scale = RBig::from(IBig::ONE << 128);
            let scaled = surd.mul(&Surd::rational(scale.clone())).expect("every field holds the rationals");
            (RBig::from(scaled.floor()) / scale).to_f64().value()
        }
        _ => value.rational().ok_or_else(|| value.is_no(Kind::Number))?.to_f64().value(),
    };
    if number.is_finite() {
        Ok(number)
    } else {
        Err(Fault::new(format!("{} is too large to draw", value.brief()))
            .help("plot its number of digits: `len(digits(n, 10))`"))
    }
}
