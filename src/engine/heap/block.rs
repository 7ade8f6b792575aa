//! The options of a block of consecutive heaps.
//!
//! A move that goes back by at least the length of the block leads from all its heaps to heaps before it. So the
//! values of such moves are collected for the whole block at once, with one heap in each lane of a vector.

use super::marks::Marks;
use super::values::Value;
use crate::engine::simd::{LANES, ValueSets, Vectors};
use std::ops::Range;

/// An option of the value `G(heap - back) ^ xor`: an offset, or a split with one part of a fixed size.
#[derive(Clone, Copy)]
pub struct Move {
    pub back: usize,
    pub xor: u32,
    pub first_heap: u64,
    /// The one later heap that lacks this move, since its parts would be equal.
    pub except: Option<usize>,
}

#[derive(Default)]
pub struct Block {
    heaps: Range<usize>,
    collected: ValueSets,
    /// The moves that every heap of the block has, as `back` and `xor`, unless they were collected.
    regular: Vec<(usize, u32)>,
    irregular: Vec<Move>,
    rows: Vec<(usize, u32)>,
}

impl Block {
    pub fn contains(&self, heap: usize) -> bool {
        self.heaps.contains(&heap)
    }

    /// Begins a block with no moves at `heap`.
    pub fn start(&mut self, heap: usize) {
        self.heaps = heap..heap + LANES;
        self.collected.clear();
        self.regular.clear();
        self.irregular.clear();
    }

    #[inline]
    pub fn add(&mut self, new: Move) {
        if new.first_heap <= self.heaps.start as u64 && !new.except.is_some_and(|heap| self.contains(heap)) {
            self.regular.push((new.back, new.xor));
        } else if new.first_heap < self.heaps.end as u64 {
            self.irregular.push(new);
        }
    }

    /// Hands to vectors the moves that they can take, which keep the values below `bound`. Call it once for a block.
    pub fn collect<T: Value>(&mut self, values: &[T], bound: usize, vectors: Vectors) {
        if ValueSets::is_worthwhile(vectors, bound) {
            self.rows.clear();
            let far = self.regular.iter().filter(|&&(back, _)| back >= LANES);
            self.rows.extend(far.map(|&(back, xor)| (self.heaps.start - back, xor)));
            self.regular.retain(|&(back, _)| back < LANES);
            self.collected.collect(values, &self.rows, bound, vectors);
        }
    }

    /// Marks the options of the heap after `values` that were not collected.
    #[inline]
    pub fn mark<T: Value>(&self, values: &[T], marks: &mut Marks) {
        let heap = values.len();
        let option = |back: usize, xor: u32| values[heap - back].index() ^ xor as usize;
        marks.mark(self.regular.iter().map(|&(back, xor)| option(back, xor)));
        let legal =
            self.irregular.iter().filter(|it| it.first_heap <= heap as u64 && it.except != Some(heap));
        marks.mark(legal.map(|it| option(it.back, it.xor)));
    }

    /// Which of the values from `32 * group` on were collected for `heap`, as bits.
    #[inline]
    pub fn group(&self, heap: usize, group: usize) -> u32 {
        self.collected.group(heap - self.heaps.start, group)
    }
}
