//! Grundy values, heap by heap: each is the least value that none of the heap's options has.

use super::marks::Marks;
use super::offsets::OffsetOptions;
use super::rules::{Moves, Offset};
use super::splits::SplitOptions;
use super::values::{Value, Values, with_list};
use crate::engine::simd::Vectors;
use crate::engine::table::Unfilled;
use crate::limits::Budget;

/// With no more moves than this, the options' values are collected in one word.
const FEW_OFFSETS: usize = 24;

pub struct Grundy {
    pub values: Values,
    /// Made when first needed, so that a sweep over small subtraction games does not pay for it.
    mex: Option<Box<Mex>>,
}

#[derive(Default)]
struct Mex {
    /// The greatest value of the heaps below `inspected`.
    greatest: usize,
    inspected: usize,
    marks: Marks,
    offsets: OffsetOptions,
    splits: SplitOptions,
}

impl Grundy {
    pub fn new(prefix: Vec<u32>) -> Self {
        Grundy { values: Values::new(prefix), mex: None }
    }

    pub fn work_of_splits(&self) -> u64 {
        self.mex.as_ref().map_or(0, |mex| mex.splits.work)
    }

    /// Solves the heaps below `end`.
    pub fn fill(
        &mut self,
        end: usize,
        moves: &mut Moves,
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<(), Unfilled> {
        if moves.offsets.len() <= FEW_OFFSETS && moves.splits.is_empty() && moves.other.is_none() {
            with_list!(&mut self.values, list => fill_from_few_offsets(list, end, moves));
            return Ok(());
        }
        let mex = self.mex.get_or_insert_default();
        loop {
            with_list!(&mut self.values, list => mex.fill_while_values_fit(list, end, moves, vectors, budget))?;
            if self.values.len() == end {
                return Ok(());
            }
            if !self.values.widen(budget)? {
                return Err(Unfilled::Declined);
            }
        }
    }
}

fn fill_from_few_offsets<T: Value + From<u8>>(values: &mut Vec<T>, end: usize, moves: &Moves) {
    values.resize(values.len().max(moves.stuck_wins_below.min(end as u64) as usize), T::from(1));
    let first = values.len();
    values.resize(end, T::default());
    let values = values.as_mut_slice();
    for heap in first..end {
        let legal = moves.offsets.iter().filter(|offset| offset.first_heap() <= heap as u64);
        let bit = |offset: &Offset| 1u32.unbounded_shl(values[heap - offset.take as usize].into());
        values[heap] = T::from(legal.fold(0, |seen, offset| seen | bit(offset)).trailing_ones() as u8);
    }
}

impl Mex {
    fn fill_while_values_fit<T: Value>(
        &mut self,
        values: &mut Vec<T>,
        end: usize,
        moves: &mut Moves,
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<(), Unfilled> {
        while values.len() < end {
            let Ok(value) = T::try_from(self.next_value(values, moves, vectors, budget)?) else { break };
            values.push(value);
        }
        Ok(())
    }

    fn next_value<T: Value>(
        &mut self,
        values: &[T],
        moves: &mut Moves,
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<usize, Unfilled> {
        let heap = values.len();
        budget.check()?;
        moves.list_other_options(heap)?;
        if moves.wins_by_being_stuck(heap) {
            return Ok(1);
        }
        let greatest = values[self.inspected..]
            .iter()
            .fold(self.greatest, |greatest, value| greatest.max(value.index()));
        // No option's value reaches this power of two, even as an xor.
        let bound = (greatest + 1).next_power_of_two();
        if bound > (self.greatest + 1).next_power_of_two() {
            budget.reserve::<(usize, u8)>(bound)?;
        }
        (self.greatest, self.inspected) = (greatest, heap);

        let groups = bound.div_ceil(32);
        self.marks.reset(groups);
        self.marks.mark(moves.other_options.iter().map(|&option| values[option as usize].index()));
        self.offsets.gather(moves.offsets, values, greatest + 1, &mut self.marks, vectors);
        if !moves.splits.is_empty() {
            self.splits.gather(moves.splits, values, greatest, &mut self.marks, vectors, budget)?;
        }
        for group in self.offsets.full_groups()..groups {
            let mut unseen = !(self.offsets.group(heap, group) | self.splits.group(heap, group));
            if unseen != 0 {
                unseen &= !self.marks.group(group);
            }
            while unseen != 0 {
                let value = 32 * group + unseen.trailing_zeros() as usize;
                if !self.splits.search(moves.splits, values, value, vectors) {
                    return Ok(value);
                }
                budget.check()?;
                unseen &= unseen - 1;
            }
        }
        Ok(32 * groups)
    }
}
