//! A list of Grundy values, in the narrowest integers that hold them all.

use crate::limits::{Budget, Stop};
use std::ops::BitXor;

pub enum Values {
    Narrow(Vec<u8>),
    Medium(Vec<u16>),
    Wide(Vec<u32>),
}

pub trait Value: bytemuck::Pod + Eq + Default + Into<u32> + TryFrom<usize> + BitXor<Output = Self> {
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl Value for u8 {}
impl Value for u16 {}
impl Value for u32 {}

/// Evaluates `$body` with `$list` bound to the list in `$values`, whichever its type.
macro_rules! with_list {
    ($values:expr, $list:ident => $body:expr) => {
        match $values {
            Values::Narrow($list) => $body,
            Values::Medium($list) => $body,
            Values::Wide($list) => $body,
        }
    };
}
pub(super) use with_list;

impl Values {
    pub fn new(values: Vec<u32>) -> Self {
        match values.iter().max() {
            None | Some(0..=0xff) => Values::Narrow(values.iter().map(|&value| value as u8).collect()),
            Some(0x100..=0xffff) => Values::Medium(values.iter().map(|&value| value as u16).collect()),
            Some(_) => Values::Wide(values),
        }
    }

    pub fn len(&self) -> usize {
        with_list!(self, list => list.len())
    }

    /// Changes to the next wider type. False if there is none.
    pub fn widen(&mut self, budget: &Budget) -> Result<bool, Stop> {
        *self = match self {
            Values::Narrow(list) => Values::Medium(widened(list, budget)?),
            Values::Medium(list) => Values::Wide(widened(list, budget)?),
            Values::Wide(_) => return Ok(false),
        };
        Ok(true)
    }

    /// Fills `copy` with the values from heap `first` on.
    pub fn copy(&self, first: usize, copy: &mut [u32]) {
        fn convert<T: Value>(list: &[T], copy: &mut [u32]) {
            copy.iter_mut().zip(list).for_each(|(slot, &value)| *slot = value.into());
        }
        with_list!(self, list => convert(&list[first..], copy))
    }

    pub fn next_zero(&self, first: usize) -> Option<usize> {
        with_list!(self, list => list[first..].iter().position(|&value| value == 0))
            .map(|index| first + index)
    }
}

fn widened<T: Copy, Wider: From<T>>(list: &[T], budget: &Budget) -> Result<Vec<Wider>, Stop> {
    budget.reserve::<Wider>(list.len())?;
    Ok(list.iter().map(|&value| value.into()).collect())
}
