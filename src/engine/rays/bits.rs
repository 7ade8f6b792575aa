//! A row of bits that can be read a word at a time from any bit on.

use std::ops::Range;

pub struct Bits(Vec<u64>);

impl Bits {
    /// The bytes that `count` bits take.
    pub fn bytes(count: usize) -> usize {
        8 * (count / 64 + 2)
    }

    pub fn zeros(count: usize) -> Self {
        Bits(vec![0; Self::bytes(count) / 8])
    }

    pub fn get(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn set(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    pub fn unset(&mut self, bit: usize) {
        self.0[bit / 64] &= !(1 << (bit % 64));
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// The 64 bits from `bit` on.
    #[inline]
    pub fn word_at(&self, bit: usize) -> u64 {
        let pair = &self.0[bit / 64..bit / 64 + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (bit % 64)) as u64
    }

    pub fn first_in(&self, range: Range<usize>) -> Option<usize> {
        let end = range.end;
        let (start, word) =
            range.step_by(64).map(|at| (at, self.word_at(at))).find(|&(_, word)| word != 0)?;
        Some(start + word.trailing_zeros() as usize).filter(|&bit| bit < end)
    }

    /// Sets the bits in `target` that are set in `source` from `start` on. Bits after `target` may be set too.
    pub fn include(&mut self, target: Range<usize>, source: &Bits, start: usize) {
        let (first, shift) = (target.start / 64, target.start % 64);
        self.0[first] |= source.word_at(start) << shift;
        let next = start + 64 - shift;
        let (rest, shift) = (&source.0[next / 64..], next % 64);
        let words = &mut self.0[first + 1..target.end.div_ceil(64)];
        for ((word, low), high) in words.iter_mut().zip(rest).zip(&rest[1..]) {
            *word |= low >> shift | high << 1 << (63 - shift);
        }
    }
}
