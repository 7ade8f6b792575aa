//! The division of heaps into rare and common ones.
//!
//! Give a value the colour 0 or 1, by the parity of its bits under a mask. The colour of an xor is then the xor of
//! the colours. In many take-and-break games some mask gives nearly all heaps, the *common* ones, the colour 1. Two
//! common parts make an option of colour 0, so an option of colour 1 has a *rare* part, and there are few of those
//! to try. In other games the colour of the common heaps alternates with their size, which serves as well.
//!
//! Any mask gives right values. A good one only gives them sooner.

use super::rules::Split;
use super::values::Value;
use crate::limits::{Budget, Stop};

/// With more rare heaps than one in so many, vectors search all pairs faster than the rare ones are marked.
const RARITY: usize = 16;

#[derive(Default)]
pub struct SparseSpace {
    /// Zero if no mask is good enough.
    mask: usize,
    /// 1 if the colour of common heaps alternates.
    alternation: usize,
    /// The colour of the rare heaps of even size.
    rare_colour: usize,
    /// The rare heaps below `classified`, ascending.
    rare: Vec<usize>,
    classified: usize,
    next_choice: usize,
}

impl SparseSpace {
    pub fn rare(&self) -> &[usize] {
        &self.rare
    }

    /// About how many nanoseconds one split of `heap` takes. It depends on the values alone, and not on the machine.
    pub fn work(&self, heap: usize) -> u64 {
        (64 + if self.mask == 0 { heap / 4 } else { self.rare.len() / 2 }) as u64
    }

    /// Whether two parts with `rest` tokens in all can have the xor `value` when neither is rare.
    pub fn common_pair_can_give(&self, rest: usize, value: usize) -> bool {
        self.colour(value) == rest & self.alternation
    }

    /// Chooses a new mask, if the table has grown enough. All `values` are below `bound`, a power of two.
    pub fn reconsider<T: Value>(
        &mut self,
        values: &[T],
        bound: usize,
        splits: &[Split],
        budget: &Budget,
    ) -> Result<(), Stop> {
        if values.len() >= self.next_choice {
            *self = Self::choose(values, bound.min(values.len().next_power_of_two()), splits, budget)?;
        }
        Ok(())
    }

    /// Lists the rare ones among the new heaps of `values`.
    #[inline]
    pub fn classify<T: Value>(&mut self, values: &[T], budget: &Budget) -> Result<(), Stop> {
        if self.mask != 0 {
            for (heap, value) in (self.classified..).zip(&values[self.classified..]) {
                if self.colour(value.index()) == self.rare_colour ^ (heap & self.alternation) {
                    budget.grow(&mut self.rare, 1)?;
                    self.rare.push(heap);
                }
                self.classified = heap + 1;
            }
        }
        Ok(())
    }

    fn colour(&self, value: usize) -> usize {
        (value & self.mask).count_ones() as usize % 2
    }

    /// The colouring with the fewest rare heaps. One Walsh-Hadamard transform counts them for every mask.
    fn choose<T: Value>(values: &[T], masks: usize, splits: &[Split], budget: &Budget) -> Result<Self, Stop> {
        budget.reserve::<i64>(2 * masks)?;
        let mut excess = vec![0i64; 2 * masks];
        for (heap, value) in values.iter().enumerate() {
            excess[2 * (value.index() & (masks - 1)) + heap % 2] += 1;
        }
        walsh_hadamard(&mut excess);

        let mut best = SparseSpace::default();
        let mut fewest = values.len() / RARITY;
        let take_parity = splits[0].take as usize % 2;
        let may_alternate = splits.iter().all(|split| split.take as usize % 2 == take_parity);
        for (index, &excess_of_colour_0) in excess.iter().enumerate().skip(2) {
            let (mask, alternation) = (index / 2, index % 2);
            // A heap is rare if its value has the colour that its common pairs give.
            let rare_colour = alternation & take_parity;
            let excess_of_rare = if rare_colour == 0 { excess_of_colour_0 } else { -excess_of_colour_0 };
            let rare = (values.len() as i64 + excess_of_rare) as usize / 2;
            if rare < fewest && (alternation == 0 || may_alternate) {
                fewest = rare;
                best = SparseSpace { mask, alternation, rare_colour, ..SparseSpace::default() };
            }
        }
        Ok(SparseSpace { next_choice: values.len() + values.len() / 4 + 64, ..best })
    }
}

fn walsh_hadamard(counts: &mut [i64]) {
    for half in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for block in counts.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
}
