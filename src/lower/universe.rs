//! Sets as rows of bits: one bit for each value that could be a member.

use super::{Cell, Form, ones};
use crate::value::Value;
use std::sync::Arc;

/// A word holds so many bits, which keeps it positive and leaves it room to be a key.
pub const WORD_BITS: usize = 62;
pub const MOST_BITS: usize = 17 * WORD_BITS;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Universe {
    /// The numbers from 0 up to, but not including, this.
    Below(usize),
    /// These values, ascending.
    Listed(Arc<[Value]>),
}

impl Universe {
    /// One that holds these ascending values, unless they are too many.
    pub fn of(members: &[Value]) -> Option<Universe> {
        let is_natural = |member: &Value| matches!(member, Value::Int(0..));
        match members.last() {
            None => Some(Universe::Below(0)),
            Some(Value::Int(largest))
                if members.iter().all(is_natural)
                    && *largest < WORD_BITS.max(4 * members.len()).min(MOST_BITS) as i64 =>
            {
                Some(Universe::Below(*largest as usize + 1))
            }
            _ => (members.len() <= MOST_BITS).then(|| Universe::Listed(members.into())),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Universe::Below(bound) => *bound,
            Universe::Listed(members) => members.len(),
        }
    }

    pub fn words(&self) -> usize {
        self.len().div_ceil(WORD_BITS)
    }

    /// The word at `index` of the set that has every member.
    pub fn full(&self, index: usize) -> i64 {
        (1 << (self.len() - index * WORD_BITS).min(WORD_BITS)) - 1
    }

    pub fn member(&self, index: usize) -> Value {
        match self {
            Universe::Below(_) => index.into(),
            Universe::Listed(members) => members[index].clone(),
        }
    }

    pub fn index(&self, member: &Value) -> Option<usize> {
        match (self, member) {
            (Universe::Below(bound), Value::Int(number)) => {
                usize::try_from(*number).ok().filter(|index| index < bound)
            }
            (Universe::Below(_), _) => None,
            (Universe::Listed(members), _) => members.binary_search(member).ok(),
        }
    }

    /// The form that all members have. `None` if there are none.
    pub fn element(&self) -> Option<Form> {
        match self {
            Universe::Below(bound) => (*bound > 0).then_some(Form::Integer),
            Universe::Listed(members) => members.iter().map(Form::of).reduce(|all, one| all.join(&one)),
        }
    }

    pub fn union(&self, other: &Universe) -> Option<Universe> {
        match (self, other) {
            (Universe::Below(a), Universe::Below(b)) => Some(Universe::Below(*a.max(b))),
            _ if self == other => Some(self.clone()),
            _ => {
                let members =
                    |universe: &Universe| (0..universe.len()).map(|index| universe.member(index)).collect();
                let mut all = [self, other].map::<_, Vec<Value>>(members).concat();
                all.sort();
                all.dedup();
                Universe::of(&all)
            }
        }
    }

    /// The row of bits for these indices.
    pub fn bits(&self, indices: impl IntoIterator<Item = usize>) -> Cell {
        let mut words = Cell::from_elem(0, self.words());
        indices.into_iter().for_each(|index| words[index / WORD_BITS] |= 1 << (index % WORD_BITS));
        words
    }
}

/// The indices of the ones in a row of bits, ascending.
pub fn indices(words: &[i64]) -> impl Iterator<Item = usize> {
    words
        .iter()
        .enumerate()
        .flat_map(|(place, word)| ones(*word).map(move |bit| place * WORD_BITS + bit as usize))
}
