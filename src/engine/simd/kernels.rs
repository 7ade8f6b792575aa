//! The inner loops of the one-heap engines.

#[cfg(not(wasm_vectors))]
use super::LANES;
use super::Vectors;
#[cfg(wasm_vectors)]
use super::wasm::chunks_have_pair;
use std::ops::BitXor;

/// As many words as fit the registers of every instruction set.
const TILE: usize = 32;

impl Vectors {
    /// Sets `result[i]` to the AND of `words[start + i]` over all `starts`.
    pub fn and_rows(self, words: &[u64], starts: &[usize], result: &mut [u64]) {
        #[cfg(wasm_vectors)]
        let (words, result) = super::wasm::and_rows(words, starts, result);
        self.run(
            #[inline(always)]
            || {
                let (tiles, rest) = result.as_chunks_mut::<TILE>();
                for (index, tile) in tiles.iter_mut().enumerate() {
                    let mut all = [u64::MAX; TILE];
                    for start in starts {
                        let row = &words[start + index * TILE..][..TILE];
                        for lane in 0..TILE {
                            all[lane] &= row[lane];
                        }
                    }
                    *tile = all;
                }
                for (word, index) in rest.iter_mut().zip(tiles.len() * TILE..) {
                    *word = starts.iter().fold(u64::MAX, |all, start| all & words[start + index]);
                }
            },
        )
    }

    /// Whether the first of `low` and the last of `high`, or the second and the last but one, and so on,
    /// have the xor `wanted`. The slices are equally long.
    pub fn has_pair<T: bytemuck::Pod + Eq + BitXor<Output = T>>(
        self,
        low: &[T],
        high: &[T],
        wanted: T,
    ) -> bool {
        self.run(
            #[inline(always)]
            || {
                let (Some(last_low), Some(first_high)) = (low.last_chunk(), high.first_chunk()) else {
                    return low.iter().zip(high.iter().rev()).any(|(&a, &b)| a ^ b == wanted);
                };
                for (low, high) in low.as_chunks().0.iter().zip(high.as_rchunks().1.iter().rev()) {
                    if chunks_have_pair(low, high, wanted) {
                        return true;
                    }
                }
                chunks_have_pair(last_low, first_high, wanted)
            },
        )
    }
}

#[cfg(not(wasm_vectors))]
#[inline(always)]
fn chunks_have_pair<T: Copy + Eq + BitXor<Output = T>>(
    low: &[T; LANES],
    high: &[T; LANES],
    wanted: T,
) -> bool {
    let mut found = false;
    for lane in 0..LANES {
        found |= low[lane] ^ high[LANES - 1 - lane] == wanted;
    }
    found
}
