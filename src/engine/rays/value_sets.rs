//! For each line, the set of Grundy values that it has met.
//!
//! The sets are stored in *layers*: the first word of every line, then the second of every line, and so on.
//! Neighbouring cells then read neighbouring words, and larger values only add layers.

use crate::limits::{Budget, Stop};
use std::ops::Range;

pub struct ValueSets {
    lines: usize,
    /// The last layer is always empty, so every search ends.
    layers: usize,
    words: Vec<u64>,
    /// A bit for each word that is full, in layers too.
    summaries: Vec<u64>,
    /// For each line, how many of its first summaries are full.
    full_summaries: Vec<u32>,
}

impl ValueSets {
    pub const FIRST_BYTES_PER_LINE: usize = 20;

    pub fn new(lines: usize) -> Self {
        ValueSets {
            lines,
            layers: 1,
            words: vec![0; lines],
            summaries: vec![0; lines],
            full_summaries: vec![0; lines],
        }
    }

    pub fn layers(&self) -> usize {
        self.layers
    }

    /// The least value that is on none of `lines`, and not in the set whose words `more` gives.
    #[inline(always)]
    pub fn mex(&self, lines: &[usize], more: impl Fn(usize) -> u64) -> usize {
        let union = |words: &[u64], layer: usize| {
            lines.iter().fold(0, |union, line| union | words[layer * self.lines + line])
        };
        let mut summary = lines.iter().fold(0, |most, &line| most.max(self.full_summaries[line])) as usize;
        loop {
            let mut open = !union(&self.summaries, summary);
            while open != 0 {
                let layer = 64 * summary + open.trailing_zeros() as usize;
                let met = union(&self.words, layer) | more(layer);
                if met != u64::MAX {
                    return 64 * layer + met.trailing_ones() as usize;
                }
                open &= open - 1;
            }
            summary += 1;
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, lines: &[usize], value: usize) {
        let layer = value / 64;
        for &line in lines {
            let word = &mut self.words[layer * self.lines + line];
            *word |= 1 << (value % 64);
            if *word == u64::MAX {
                self.note_full(line, layer);
            }
        }
    }

    #[cold]
    fn note_full(&mut self, line: usize, layer: usize) {
        self.summaries[layer / 64 * self.lines + line] |= 1 << (layer % 64);
        while self.summaries[self.full_summaries[line] as usize * self.lines + line] == u64::MAX {
            self.full_summaries[line] += 1;
        }
    }

    /// Call this before inserting a value in the last layer.
    #[cold]
    pub fn add_layer(&mut self, budget: &Budget) -> Result<(), Stop> {
        budget.grow(&mut self.words, self.lines)?;
        if self.layers.is_multiple_of(64) {
            budget.grow(&mut self.summaries, self.lines)?;
        }
        self.layers += 1;
        self.words.resize(self.layers * self.lines, 0);
        self.summaries.resize(self.layers.div_ceil(64) * self.lines, 0);
        Ok(())
    }

    pub fn clear(&mut self, lines: Range<usize>) {
        if !lines.is_empty() {
            for layer in self.words.chunks_mut(self.lines).chain(self.summaries.chunks_mut(self.lines)) {
                layer[lines.clone()].iter_mut().for_each(|word| *word = 0);
            }
            self.full_summaries[lines].fill(0);
        }
    }
}
