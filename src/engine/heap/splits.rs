//! The values of the options that leave two heaps.
//!
//! The pairs with a rare part are gathered, and so is a sample of the others, which shows most of the values that
//! occur. Each value that the mex still asks about is then searched for with vectors, unless its colour rules it out.

use super::block::{Block, Move};
use super::marks::Marks;
use super::rules::Split;
use super::sparse_space::SparseSpace;
use super::values::Value;
use crate::engine::simd::{LANES, ValueSets, Vectors};
use crate::limits::{Budget, Stop};
use std::ops::Range;

/// The sample grows or shrinks until a heap needs about this many searches. Vectors make a larger sample pay.
const SEARCHES_WITH_VECTORS: usize = 4;
const SEARCHES_WITHOUT: usize = 24;

#[derive(Default)]
pub struct SplitOptions {
    space: SparseSpace,
    block: Block,
    /// How many of the rare heaps the block knows.
    rare_in_block: usize,
    /// The sample is the pairs that have a part smaller than this.
    sample: usize,
    /// If vectors collect the block: the bound of the values that they keep.
    kept_below: Option<usize>,
    searches_in_block: usize,
    pub work: u64,
}

impl SplitOptions {
    /// Finds some options of the heap after `values`, none of which is above `greatest`. They go into `marks`,
    /// or `group` gives them.
    pub fn gather<T: Value>(
        &mut self,
        splits: &[Split],
        values: &[T],
        greatest: usize,
        marks: &mut Marks,
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if !self.block.contains(values.len()) {
            self.start_block(splits, values, greatest, vectors, budget)?;
        }
        self.space.classify(values, budget)?;
        self.work += splits.len() as u64 * self.space.work(values.len());
        self.add_new_rare_heaps(splits, values);
        self.block.mark(values, marks);
        if self.kept_below.is_none() {
            for (rest, smaller) in splits.iter().filter_map(|split| split.parts(values.len())) {
                let [low, high] = pairs(values, rest, smaller.start..smaller.end.min(self.sample));
                marks.mark(low.iter().zip(high.iter().rev()).map(|(&a, &b)| (a ^ b).index()));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn group(&self, heap: usize, group: usize) -> u32 {
        self.block.group(heap, group)
    }

    /// Whether an option that `gather` did not find has this `value`.
    #[inline]
    pub fn search<T: Value>(
        &mut self,
        splits: &[Split],
        values: &[T],
        value: usize,
        vectors: Vectors,
    ) -> bool {
        let Ok(wanted) = T::try_from(value) else { return false };
        let was_dropped = self.kept_below.is_some_and(|bound| value >= bound);
        splits.iter().filter_map(|split| split.parts(values.len())).any(|(rest, smaller)| {
            let start = smaller.start.max(if was_dropped { 0 } else { self.sample });
            start < smaller.end && (was_dropped || self.space.common_pair_can_give(rest, value)) && {
                self.searches_in_block += 1;
                let [low, high] = pairs(values, rest, start..smaller.end);
                vectors.has_pair(low, high, wanted)
            }
        })
    }

    fn start_block<T: Value>(
        &mut self,
        splits: &[Split],
        values: &[T],
        greatest: usize,
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.space.reconsider(values, (greatest + 1).next_power_of_two(), splits, budget)?;
        self.space.classify(values, budget)?;

        // An xor may be larger, but the mex seldom asks about it, and vectors pay for each value that they keep.
        let bound = (greatest + 1).next_multiple_of(32);
        self.kept_below = ValueSets::is_worthwhile(vectors, bound).then_some(bound);
        let aim = if self.kept_below.is_some() { SEARCHES_WITH_VECTORS } else { SEARCHES_WITHOUT };
        let step = self.sample / 8 + 4;
        self.sample = if self.searches_in_block > aim * LANES {
            self.sample + step
        } else {
            self.sample.saturating_sub(step)
        };
        self.sample = self.sample.min(values.len() / 2);
        (self.searches_in_block, self.rare_in_block) = (0, 0);

        self.block.start(values.len());
        for &split in splits.iter().filter(|_| self.kept_below.is_some()) {
            (0..self.sample)
                .filter_map(|part| with_part(split, part, values))
                .for_each(|new| self.block.add(new));
        }
        self.add_new_rare_heaps(splits, values);
        self.block.collect(values, bound, vectors);
        Ok(())
    }

    #[inline]
    fn add_new_rare_heaps<T: Value>(&mut self, splits: &[Split], values: &[T]) {
        for &part in self.space.rare()[self.rare_in_block..].iter().filter(|&&part| part >= self.sample) {
            splits
                .iter()
                .filter_map(|&split| with_part(split, part, values))
                .for_each(|new| self.block.add(new));
        }
        self.rare_in_block = self.space.rare().len();
    }
}

/// The values of the `smaller` parts, and those of the parts that make `rest` with them, in reverse.
#[inline]
fn pairs<T>(values: &[T], rest: usize, smaller: Range<usize>) -> [&[T]; 2] {
    if smaller.is_empty() {
        return [&[]; 2];
    }
    [&values[smaller.clone()], &values[rest + 1 - smaller.end..=rest - smaller.start]]
}

/// The move of `split` that leaves a heap of `part` tokens, as the smaller part or the larger.
#[inline]
fn with_part<T: Value>(split: Split, part: usize, values: &[T]) -> Option<Move> {
    let back = split.take.saturating_add(part as u64);
    (part as u64 >= split.least).then(|| Move {
        back: back as usize,
        xor: values[part].into(),
        first_heap: back.saturating_add(split.least),
        except: split.unequal.then_some((back as usize).saturating_add(part)),
    })
}
