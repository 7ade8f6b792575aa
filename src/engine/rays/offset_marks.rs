//! For each cell of a block of consecutive cells, the set of values that its offsets lead to.

use crate::limits::{Budget, Stop};

pub const BLOCK: usize = 64;

/// Laid out in layers as the lines' sets are, so one offset marks a block with independent, adjacent writes.
#[derive(Default)]
pub struct OffsetMarks(Vec<[u64; BLOCK]>);

impl OffsetMarks {
    pub fn set_layers(&mut self, layers: usize, budget: &Budget) -> Result<(), Stop> {
        let more = layers - self.0.len();
        budget.grow(&mut self.0, more)?;
        self.0.resize(layers, [0; BLOCK]);
        Ok(())
    }

    #[inline]
    pub fn word(&self, cell: usize, layer: usize) -> u64 {
        self.0[layer][cell % BLOCK]
    }

    #[inline]
    pub fn mark(&mut self, cell: usize, value: u32) {
        self.0[value as usize / 64][cell % BLOCK] |= 1 << (value % 64);
    }

    /// Forgets `value`, and the values that share its word.
    #[inline]
    pub fn erase(&mut self, cell: usize, value: u32) {
        self.0[value as usize / 64][cell % BLOCK] = 0;
    }

    /// Marks `values` for the cells from `first` on.
    #[inline]
    pub fn mark_run<T: Copy + Into<u32>>(&mut self, first: usize, values: &[T]) {
        // All values so far are below 64, which leaves a loop that vectorises.
        if let [words, _] = &mut self.0[..] {
            words[first % BLOCK..]
                .iter_mut()
                .zip(values)
                .for_each(|(word, &value)| *word |= 1 << (value.into() % 64));
        } else {
            values.iter().zip(first..).for_each(|(&value, cell)| self.mark(cell, value.into()));
        }
    }

    pub fn clear(&mut self) {
        self.0.fill([0; BLOCK]);
    }
}
