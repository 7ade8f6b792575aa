//! The values of the options that offsets give. Long runs of offsets are windows; the others are taken by blocks.

use super::block::{Block, Move};
use super::marks::Marks;
use super::rules::Offset;
use super::runs::Runs;
use super::values::Value;
use crate::engine::simd::{LANES, Vectors};

/// Fewer consecutive offsets than this are not worth a sliding window.
const SHORTEST_RUN: usize = 16;

#[derive(Default)]
pub struct OffsetOptions {
    /// How many of the game's offsets have gone into `runs` or `scattered`.
    sorted: usize,
    runs: Runs,
    scattered: Vec<Offset>,
    block: Block,
}

impl OffsetOptions {
    /// Finds the options of the heap after `values`, all of which are below `bound`. Some go into `marks`,
    /// and `group` gives the others.
    #[inline]
    pub fn gather<T: Value>(
        &mut self,
        offsets: &[Offset],
        values: &[T],
        bound: usize,
        marks: &mut Marks,
        vectors: Vectors,
    ) {
        offsets[self.sorted..].iter().for_each(|&offset| self.sort_in(offset));
        self.sorted = offsets.len();
        self.runs.slide(values, bound.div_ceil(32));
        let heap = values.len();
        if !self.block.contains(heap) {
            self.block.start(heap);
            for &offset in self.scattered.iter().take_while(|offset| offset.take < (heap + LANES) as u64) {
                self.block.add(as_move(offset));
            }
            self.block.collect(values, bound, vectors);
        }
        self.block.mark(values, marks);
    }

    /// Every value in the groups before this one is an option's.
    pub fn full_groups(&self) -> usize {
        self.runs.full_groups()
    }

    #[inline]
    pub fn group(&self, heap: usize, group: usize) -> u32 {
        self.runs.group(group) | self.block.group(heap, group)
    }

    fn sort_in(&mut self, offset: Offset) {
        if self.runs.continue_with(offset) {
            return;
        }
        self.block.add(as_move(offset));
        self.scattered.push(offset);
        if let Some(last) = self.scattered.last_chunk::<SHORTEST_RUN>()
            && offset.take - last[0].take == SHORTEST_RUN as u64 - 1
            && last.iter().all(|earlier| earlier.least == offset.least)
        {
            self.runs.add(last[0], offset.take);
            self.scattered.truncate(self.scattered.len() - SHORTEST_RUN);
        }
    }
}

fn as_move(offset: Offset) -> Move {
    Move { back: offset.take as usize, xor: 0, first_heap: offset.first_heap(), except: None }
}
