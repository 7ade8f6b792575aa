//! A bit for each heap, set if the heap is known to be N, and the two ways to set many of them at once.

use super::rules::Offset;
use crate::engine::simd::Vectors;
use crate::limits::{Budget, Stop};
use std::ops::Range;

/// Rows of fewer words than this are not worth sorting by their alignment.
pub const SHORTEST_VECTOR_ROW: usize = 64;
/// So many rows stay in the cache while each alignment passes over them.
const ROWS_AT_ONCE: usize = 256;

#[derive(Default)]
pub struct Wins {
    pub words: Vec<u64>,
}

impl Wins {
    pub fn get(&self, heap: usize) -> bool {
        self.words[heap / 64] >> (heap % 64) & 1 == 1
    }

    pub fn set(&mut self, heap: usize) {
        self.words[heap / 64] |= 1 << (heap % 64);
    }

    /// The first of `heaps` that is not known to be N.
    pub fn first_clear(&self, heaps: Range<usize>) -> Option<usize> {
        let mut heap = heaps.start;
        while heap < heaps.end {
            match !self.words[heap / 64] >> (heap % 64) {
                0 => heap = (heap | 63) + 1,
                clear => {
                    return Some(heap + clear.trailing_zeros() as usize).filter(|&heap| heap < heaps.end);
                }
            }
        }
        None
    }

    /// Marks the `heaps` from which one of `offsets` leads to one of `p_positions`, one by one.
    pub fn mark_from_list(
        &mut self,
        heaps: Range<usize>,
        offsets: &[Offset],
        p_positions: &[usize],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let words = self.words.as_mut_slice();
        for &position in p_positions {
            budget.check()?;
            let first = offsets.partition_point(|offset| position + (offset.take as usize) < heaps.start);
            for offset in &offsets[first..] {
                let heap = position + offset.take as usize;
                if heap >= heaps.end {
                    break;
                }
                words[heap / 64] |= u64::from(position as u64 >= offset.least) << (heap % 64);
            }
        }
        Ok(())
    }

    /// Marks the `heaps` from which one of `offsets` leads to a clear bit, whole words at a time. The heaps end at
    /// the end of a word, and every offset leads from all of them to solved heaps.
    pub fn mark_from_words(
        &mut self,
        heaps: Range<usize>,
        offsets: &[Offset],
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let whole_words = heaps.start.div_ceil(64)..heaps.end / 64;
        let first_whole = 64 * whole_words.start;
        let mut rows = Vec::new();
        for offsets in offsets.chunks(ROWS_AT_ONCE) {
            budget.check()?;
            for &offset in offsets {
                if whole_words.len() >= SHORTEST_VECTOR_ROW && offset.first_heap() <= first_whole as u64 {
                    rows.push(first_whole - offset.take as usize);
                    self.mark_word_by_word(heaps.start..first_whole, offset);
                } else {
                    self.mark_word_by_word(heaps.clone(), offset);
                }
            }
            if !rows.is_empty() {
                self.mark_from_rows(whole_words.clone(), &mut rows, vectors);
                rows.clear();
            }
        }
        Ok(())
    }

    #[inline]
    fn mark_word_by_word(&mut self, heaps: Range<usize>, offset: Offset) {
        let first = offset.first_heap().max(heaps.start as u64);
        if first >= heaps.end as u64 {
            return;
        }
        let (first, take, words) = (first as usize, offset.take as usize, self.words.as_mut_slice());
        let options = |words: &[u64], heap: usize| {
            let option = heap - take;
            shifted(words[option / 64], words[option / 64 + 1], option % 64)
        };
        words[first / 64] |= !options(words, first) << (first % 64);
        for word in first / 64 + 1..heaps.end / 64 {
            words[word] |= !options(words, 64 * word);
        }
    }

    /// A row is the options that one offset gives to the heaps of `targets`, and is named by the first of them.
    /// Rows that begin at the same bit of a word are combined first, and shifted into place once.
    fn mark_from_rows(&mut self, targets: Range<usize>, rows: &mut [usize], vectors: Vectors) {
        let mut all_won = vec![0; targets.len() + 1];
        rows.sort_unstable_by_key(|row| row % 64);
        for rows in rows.chunk_by_mut(|a, b| a % 64 == b % 64) {
            let shift = rows[0] % 64;
            rows.iter_mut().for_each(|row| *row /= 64);
            vectors.and_rows(&self.words, rows, &mut all_won);
            let targets = self.words[targets.clone()].iter_mut();
            vectors.run(
                #[inline(always)]
                || {
                    for (word, (&low, &high)) in targets.zip(all_won.iter().zip(&all_won[1..])) {
                        *word |= !shifted(low, high, shift);
                    }
                },
            );
        }
    }
}

/// The 64 bits that begin at bit `shift` of `low` and go on in `high`.
#[inline(always)]
fn shifted(low: u64, high: u64, shift: usize) -> u64 {
    low >> shift | high << 1 << (63 - shift)
}
