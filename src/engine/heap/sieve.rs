//! Outcomes, by a sieve: a heap is P if no move from it was found to lead to a P-position.
//!
//! Offsets are sorted into levels by size. Each level cuts the heaps into blocks no longer than its least offset, so
//! all its moves from a block lead to heaps before the block. They are sieved together when the block is reached,
//! while it lies in the cache. Offsets too small for any level act within a word or two, as a mask.

use super::rules::{Moves, Offset};
use super::wins::{SHORTEST_VECTOR_ROW, Wins};
use crate::engine::simd::Vectors;
use crate::engine::table::Unfilled;
use crate::limits::{Budget, Stop};
use std::ops::Range;

const BLOCK_LENGTHS: [usize; 5] = [64, 1 << 9, 1 << 12, 1 << 15, 1 << 18];
/// About what it takes to find the P-positions that bear on a block.
const CYCLES_TO_CHOOSE: f64 = 200.0;
/// The list of P-positions is given up once it is larger than the table by so many entries.
const LIST_ALLOWANCE: usize = 1 << 18;

#[derive(Default)]
pub struct Sieve {
    /// Final below `solved`, and partly sieved beyond.
    pub wins: Wins,
    pub solved: usize,
    /// `None` if there are too many.
    p_positions: Option<Vec<usize>>,
    levels: [Level; BLOCK_LENGTHS.len()],
    small: SmallOffsets,
    /// The heaps below `sieved_end` have been sieved with the first `sieved_offsets` offsets, from every solved heap.
    sieved_end: usize,
    sieved_offsets: usize,
}

#[derive(Default)]
struct Level {
    block_end: usize,
    /// Which offsets belong to this level, as far as they take less than `block_end`.
    offsets: Range<usize>,
    /// The index of the first offset that the present block has yet to be sieved with.
    next_offset: usize,
}

impl Sieve {
    pub fn new(prefix: &[u32]) -> Self {
        let mut wins = Wins { words: vec![0; prefix.len().div_ceil(64)] };
        let (p_positions, n_positions) = (0..prefix.len()).partition::<Vec<_>, _>(|&heap| prefix[heap] == 0);
        n_positions.into_iter().for_each(|heap| wins.set(heap));
        Sieve { wins, solved: prefix.len(), p_positions: Some(p_positions), ..Sieve::default() }
    }

    /// Makes room for the heaps below `end`.
    pub fn reserve(&mut self, end: usize, budget: &Budget) -> Result<(), Stop> {
        if end > isize::MAX as usize {
            // The sum of a heap and an offset must fit an index.
            budget.reserve::<u8>(u64::MAX)?;
        }
        let more = end.div_ceil(64).saturating_sub(self.wins.words.len());
        budget.grow(&mut self.wins.words, more)
    }

    /// Solves the heaps below `end`.
    pub fn fill(
        &mut self,
        end: usize,
        moves: &mut Moves,
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<(), Unfilled> {
        while self.solved < end {
            if self.solved >= self.sieved_end || moves.offsets.len() > self.sieved_offsets {
                self.sieve_word(moves.offsets, vectors, budget)?;
            }
            self.settle(end.min(self.sieved_end), moves)?;
        }
        Ok(())
    }

    /// Sieves the word of the first unsolved heap from all solved heaps.
    fn sieve_word(&mut self, offsets: &[Offset], vectors: Vectors, budget: &Budget) -> Result<(), Stop> {
        for level in 0..BLOCK_LENGTHS.len() {
            self.sieve_level(level, offsets, vectors, budget)?;
        }
        let word_end = (self.solved | 63) + 1;
        self.lengthen(word_end + 64, budget)?;
        self.p_positions.take_if(|list| list.len() > LIST_ALLOWANCE + word_end / 64);
        if let Some(list) = &mut self.p_positions {
            budget.grow(list, 64)?;
        }

        offsets[self.sieved_offsets..]
            .iter()
            .take_while(|offset| offset.take < 64)
            .for_each(|&new| self.small.add(new));
        let mut earlier = self.solved.saturating_sub(self.small.reach());
        while let Some(position) = self.wins.first_clear(earlier..self.solved) {
            let marks = self.small.moves_to(position) >> (self.solved - position);
            self.wins.words[self.solved / 64] |= marks << (self.solved % 64);
            earlier = position + 1;
        }
        (self.sieved_end, self.sieved_offsets) = (word_end, offsets.len());
        Ok(())
    }

    fn lengthen(&mut self, end: usize, budget: &Budget) -> Result<(), Stop> {
        if self.wins.words.len() < end / 64 {
            self.reserve(end, budget)?;
            self.wins.words.resize(end / 64, 0);
        }
        Ok(())
    }

    /// Brings a level up to date, after a new block was entered or new offsets were added.
    fn sieve_level(
        &mut self,
        index: usize,
        offsets: &[Offset],
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (level, length) = (&mut self.levels[index], BLOCK_LENGTHS[index]);
        if self.solved >= level.block_end {
            level.block_end = (self.solved + 1).next_multiple_of(length);
            level.next_offset = 0;
        }
        let heaps = self.solved..level.block_end;
        let too_large = heaps.end.min(BLOCK_LENGTHS.get(index + 1).copied().unwrap_or(usize::MAX)) as u64;
        while let Some(offset) = offsets.get(level.offsets.end).filter(|offset| offset.take < too_large) {
            level.offsets.start += usize::from(offset.take < length as u64);
            level.offsets.end += 1;
        }
        let (start, end) = (level.next_offset.max(level.offsets.start), level.offsets.end);
        if start < end {
            self.sieve_block(heaps, &offsets[start..end], vectors, budget)?;
        }
        self.levels[index].next_offset = end;
        Ok(())
    }

    /// Sieves from the list of P-positions or by whole words, whichever should take fewer cycles.
    fn sieve_block(
        &mut self,
        heaps: Range<usize>,
        offsets: &[Offset],
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (Some(least), Some(greatest)) = (offsets.first(), offsets.last()) else { return Ok(()) };
        self.lengthen(heaps.end, budget)?;
        let options = heaps.start.saturating_sub(greatest.take as usize)..heaps.end - least.take as usize;
        let pairs = offsets.len() as f64 * heaps.len() as f64;
        let per_pair =
            if heaps.len() >= SHORTEST_VECTOR_ROW * 64 { 2.0 / vectors.bits() as f64 } else { 1.0 / 48.0 };
        let cycles_by_words = per_pair * pairs + 4.0 * offsets.len() as f64;
        if let Some(list) = self.p_positions.as_ref().filter(|_| cycles_by_words > CYCLES_TO_CHOOSE) {
            let list = &list[list.len().saturating_sub(self.solved - options.start)..];
            let list = &list[list.partition_point(|&heap| heap < options.start)..];
            let list = &list[..list.partition_point(|&heap| heap < options.end)];
            if list.len() as f64 * (30.0 + 2.0 * pairs / options.len() as f64) < cycles_by_words {
                return self.wins.mark_from_list(heaps, offsets, list, budget);
            }
        }
        self.wins.mark_from_words(heaps, offsets, vectors, budget)
    }

    /// Decides the heaps below `end`, which lie in the word that was sieved last.
    fn settle(&mut self, end: usize, moves: &mut Moves) -> Result<(), Unfilled> {
        while self.solved < end {
            let mut heap = self.solved;
            if moves.other.is_some() || (heap as u64) < moves.stuck_wins_below {
                moves.list_other_options(heap)?;
                if moves.wins_by_being_stuck(heap)
                    || moves.other_options.iter().any(|&option| !self.wins.get(option as usize))
                {
                    self.wins.set(heap);
                }
            } else {
                heap = self.wins.first_clear(heap..end).unwrap_or(end - 1);
            }
            if !self.wins.get(heap) {
                self.wins.words[heap / 64] |= self.small.moves_to(heap) << (heap % 64);
                self.p_positions.iter_mut().for_each(|list| list.push(heap));
            }
            self.solved = heap + 1;
        }
        Ok(())
    }
}

/// The offsets below 64.
#[derive(Default)]
struct SmallOffsets {
    offsets: Vec<Offset>,
    takes: u64,
    /// Every one of them may leave a heap of this size or more.
    least: u64,
}

impl SmallOffsets {
    fn add(&mut self, offset: Offset) {
        self.offsets.push(offset);
        self.takes |= 1 << offset.take;
        self.least = self.least.max(offset.least);
    }

    fn reach(&self) -> usize {
        self.offsets.last().map_or(0, |offset| offset.take as usize)
    }

    /// Bit k is set if `heap + k` can move to `heap`.
    fn moves_to(&self, heap: usize) -> u64 {
        if heap as u64 >= self.least {
            return self.takes;
        }
        self.offsets
            .iter()
            .fold(0, |takes, offset| takes | u64::from(heap as u64 >= offset.least) << offset.take)
    }
}
