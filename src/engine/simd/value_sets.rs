//! Sets of small values, one set to each byte lane. This kernel needs byte shuffles, which a compiler does not find
//! by itself, so it is written with intrinsics.

use super::{InstructionSet, LANES, Vectors};

/// So many rows stay in the nearest cache while they are passed over again and again.
const ROWS_AT_ONCE: usize = 64;

/// A byte for each lane, aligned for the widest loads.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Plane(pub [u8; LANES]);

const EMPTY: Plane = Plane([0; LANES]);

#[derive(Default)]
pub struct ValueSets {
    /// Bit `v % 8` of `planes[v / 8]` says in which lanes the set holds `v`.
    planes: Vec<Plane>,
    /// The values of some rows, as remainders and quotients of division by 16.
    digits: Vec<[Plane; 2]>,
}

impl ValueSets {
    /// Whether `collect` beats marking values below `bound` one by one. Its cost grows with the bound.
    pub fn is_worthwhile(vectors: Vectors, bound: usize) -> bool {
        // In WebAssembly each mark costs several times as much.
        let most = if cfg!(wasm_vectors) { 384 } else { vectors.bits() * 3 / 2 };
        !matches!(vectors.0, InstructionSet::Portable) && bound <= most
    }

    pub fn clear(&mut self) {
        self.planes.clear();
    }

    /// Adds `values[start + lane] ^ xor` to the set of each lane, for each `(start, xor)` of `rows`.
    /// These values are below 4,096. Those from `bound` on may be dropped.
    pub fn collect<T: bytemuck::Pod + Into<u32>>(
        &mut self,
        values: &[T],
        rows: &[(usize, u32)],
        bound: usize,
        vectors: Vectors,
    ) {
        for rows in rows.chunks(ROWS_AT_ONCE) {
            self.planes.resize(4 * bound.div_ceil(32), EMPTY);
            self.digits.resize(ROWS_AT_ONCE, [EMPTY; 2]);
            let digits = &mut self.digits[..rows.len()];
            vectors.run(
                #[inline(always)]
                || {
                    for (&(start, xor), digits) in rows.iter().zip(&mut *digits) {
                        #[cfg(wasm_vectors)]
                        if super::wasm::split_digits(&values[start..][..LANES], xor, digits) {
                            continue;
                        }
                        let (row, [mut low, mut high]) = (&values[start..][..LANES], [EMPTY; 2]);
                        for (lane, &value) in row.iter().enumerate() {
                            let value = value.into() as u16;
                            low.0[lane] = (value as u8 ^ xor as u8) % 16;
                            high.0[lane] = (value / 16) as u8 ^ (xor / 16) as u8;
                        }
                        *digits = [low, high];
                    }
                },
            );
            match vectors.0 {
                #[cfg(target_arch = "x86_64")]
                // SAFETY: a `Vectors` of this variant exists only if its features were detected.
                InstructionSet::Avx512 => unsafe { x86::add_with_avx512(digits, &mut self.planes) },
                #[cfg(target_arch = "x86_64")]
                // SAFETY: as above.
                InstructionSet::Avx2 => unsafe { x86::add_with_avx2(digits, &mut self.planes) },
                #[cfg(wasm_vectors)]
                InstructionSet::Wasm => super::wasm::add(digits, &mut self.planes),
                InstructionSet::Portable => add_one_by_one(digits, &mut self.planes),
            }
        }
    }

    /// Which of the values from `32 * group` on are in the set of `lane`, as bits.
    #[inline]
    pub fn group(&self, lane: usize, group: usize) -> u32 {
        let planes = self.planes.as_chunks::<4>().0.get(group);
        planes.map_or(0, |[a, b, c, d]| u32::from_le_bytes([a.0[lane], b.0[lane], c.0[lane], d.0[lane]]))
    }
}

fn add_one_by_one(digits: &[[Plane; 2]], planes: &mut [Plane]) {
    for [low, high] in digits {
        for lane in 0..LANES {
            let value = 16 * usize::from(high.0[lane]) + usize::from(low.0[lane]);
            if let Some(plane) = planes.get_mut(value / 8) {
                plane.0[lane] |= 1 << (value % 8);
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{LANES, Plane};
    use std::arch::x86_64::*;

    /// One shuffle turns a value's low digit into its bit, in one of a pair of planes. Another turns the high digit
    /// into a mask that picks the pair. A pass over the rows fills as many pairs as the registers hold.
    macro_rules! adder {
        ($name:ident, $features:literal, $vector:ty, pairs: $pairs:literal, $load:ident, $store:ident, $repeat:ident,
         $splat:ident, $shuffle:ident, $and:ident, $or:ident, $subtract:ident, $add_saturating:ident) => {
            #[target_feature(enable = $features)]
            pub fn $name(digits: &[[Plane; 2]], planes: &mut [Plane]) {
                const WIDTH: usize = size_of::<$vector>();

                #[target_feature(enable = $features)]
                fn pass<const PAIRS: usize>(
                    digits: &[[Plane; 2]],
                    pairs: &mut [[Plane; 2]],
                    first_pair: usize,
                ) {
                    let table = |bytes: u128| $repeat(_mm_set_epi64x((bytes >> 64) as i64, bytes as i64));
                    let bits = [table(0x8040_2010_0804_0201), table(0x8040_2010_0804_0201 << 64)];
                    let masks: [_; PAIRS] = std::array::from_fn(|pair| table(0xff << (8 * pair)));
                    for lane in (0..LANES).step_by(WIDTH) {
                        // SAFETY: the slice is as long as the vector, and the load needs no alignment.
                        let load = |plane: &Plane| unsafe { $load(plane.0[lane..][..WIDTH].as_ptr().cast()) };
                        let mut sums = [[$splat(0); 2]; PAIRS];
                        for [low, high] in digits {
                            let bits = [$shuffle(bits[0], load(low)), $shuffle(bits[1], load(low))];
                            // This sets the top bit outside the sixteen pairs from the first on, and a shuffle gives 0.
                            let high = $add_saturating(
                                $subtract(load(high), $splat(first_pair as i8)),
                                $splat(0x70),
                            );
                            for pair in 0..PAIRS {
                                let mask = $shuffle(masks[pair], high);
                                sums[pair] = [
                                    $or(sums[pair][0], $and(bits[0], mask)),
                                    $or(sums[pair][1], $and(bits[1], mask)),
                                ];
                            }
                        }
                        for (plane, &sum) in pairs.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                            let sum = $or(load(plane), sum);
                            // SAFETY: the slice is as long as the vector, and the store needs no alignment.
                            unsafe { $store(plane.0[lane..][..WIDTH].as_mut_ptr().cast(), sum) };
                        }
                    }
                }

                for (index, pairs) in planes.as_chunks_mut().0.chunks_mut($pairs).enumerate() {
                    match pairs.len() {
                        ..=2 => pass::<2>(digits, pairs, index * $pairs),
                        3..=4 => pass::<4>(digits, pairs, index * $pairs),
                        _ => pass::<$pairs>(digits, pairs, index * $pairs),
                    }
                }
            }
        };
    }

    adder!(add_with_avx512, "avx512f,avx512bw", __m512i, pairs: 8, _mm512_loadu_si512, _mm512_storeu_si512,
        _mm512_broadcast_i32x4, _mm512_set1_epi8, _mm512_shuffle_epi8, _mm512_and_si512, _mm512_or_si512,
        _mm512_sub_epi8, _mm512_adds_epu8);
    adder!(add_with_avx2, "avx2", __m256i, pairs: 4, _mm256_loadu_si256, _mm256_storeu_si256,
        _mm256_broadcastsi128_si256, _mm256_set1_epi8, _mm256_shuffle_epi8, _mm256_and_si256, _mm256_or_si256,
        _mm256_sub_epi8, _mm256_adds_epu8);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lane_holds_just_its_values() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (bound, kept) in [(1, 1), (16, 16), (64, 32), (128, 96), (256, 256), (512, 320), (4_096, 4_096)] {
            let values: Vec<_> = (0..500).map(|_| rng.u32(..bound)).collect();
            let rows: Vec<_> = (0..rng.usize(1..200)).map(|_| (rng.usize(..400), rng.u32(..bound))).collect();
            for vectors in Vectors::available() {
                let mut sets = ValueSets::default();
                sets.collect(&values, &rows, kept as usize, vectors);
                for lane in 0..LANES {
                    let mut expected = [0; 130];
                    let all = rows.iter().map(|&(start, xor)| values[start + lane] ^ xor);
                    for value in all.filter(|value| *value < kept) {
                        expected[value as usize / 32] |= 1 << (value % 32);
                    }
                    assert_eq!(std::array::from_fn(|group| sets.group(lane, group)), expected, "{vectors:?}");
                }
            }
        }
    }
}
