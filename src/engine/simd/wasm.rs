//! The kernels in WebAssembly's vectors. A module is built for size, and then the compiler neither finds vectors nor
//! unrolls loops, so both are written out.

use super::LANES;
use super::value_sets::Plane;
use bytemuck::{Pod, bytes_of, cast_slice};
use std::arch::wasm32::*;

/// The 64 bytes from `start` on.
#[inline(always)]
fn load(bytes: &[u8], start: usize) -> [v128; 4] {
    assert!(start <= bytes.len() && bytes.len() - start >= 64);
    // SAFETY: those bytes lie in the slice, and any bytes are a vector.
    unsafe { bytes.as_ptr().add(start).cast::<[v128; 4]>().read_unaligned() }
}

#[inline(always)]
fn store(bytes: &mut [u8], vectors: [v128; 4]) {
    assert!(bytes.len() >= 64);
    // SAFETY: those bytes lie in the slice.
    unsafe { bytes.as_mut_ptr().cast::<[v128; 4]>().write_unaligned(vectors) }
}

/// An array of the body's four values.
macro_rules! four {
    ($index:ident => $body:expr) => {
        [
            four!($index = 0, $body),
            four!($index = 1, $body),
            four!($index = 2, $body),
            four!($index = 3, $body),
        ]
    };
    ($index:ident = $value:literal, $body:expr) => {{
        let $index = $value;
        $body
    }};
}

/// Does the whole tiles, and returns what is left.
pub fn and_rows<'a, 'r>(
    words: &'a [u64],
    starts: &[usize],
    result: &'r mut [u64],
) -> (&'a [u64], &'r mut [u64]) {
    let (bytes, (tiles, rest)) = (cast_slice(words), result.as_chunks_mut::<16>());
    for (index, tile) in tiles.iter_mut().enumerate() {
        let [mut first, mut second] = [[u8x16_splat(0xff); 4]; 2];
        for start in starts {
            let at = 8 * (start + 16 * index);
            let (one, other) = (load(bytes, at), load(bytes, at + 64));
            first = four!(i => v128_and(first[i], one[i]));
            second = four!(i => v128_and(second[i], other[i]));
        }
        let tile = bytemuck::bytes_of_mut(tile);
        store(tile, first);
        store(&mut tile[64..], second);
    }
    (words.get(16 * tiles.len()..).unwrap_or_default(), rest)
}

#[inline(always)]
pub fn chunks_have_pair<T: Pod>(low: &[T; LANES], high: &[T; LANES], wanted: T) -> bool {
    const { assert!(matches!(size_of::<T>(), 1 | 2 | 4)) };
    let (low, high, wanted) = (bytes_of(low), bytes_of(high), bytes_of(&wanted));
    let mut found = u8x16_splat(0);
    for step in 0..size_of::<T>() {
        let (a, b) = (load(low, 64 * step), load(high, 64 * (size_of::<T>() - 1 - step)));
        let equal = four!(i => {
            let (a, b) = (a[i], b[3 - i]);
            match *wanted {
                [one] => {
                    let reversed = u8x16_shuffle::<15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0>(b, b);
                    u8x16_eq(v128_xor(a, reversed), u8x16_splat(one))
                }
                [one, two] => {
                    let reversed = u16x8_shuffle::<7, 6, 5, 4, 3, 2, 1, 0>(b, b);
                    u16x8_eq(v128_xor(a, reversed), u16x8_splat(u16::from_le_bytes([one, two])))
                }
                _ => {
                    let wanted = u32x4_splat(bytemuck::pod_read_unaligned(wanted));
                    u32x4_eq(v128_xor(a, u32x4_shuffle::<3, 2, 1, 0>(b, b)), wanted)
                }
            }
        });
        found = v128_or(v128_or(found, equal[0]), v128_or(v128_or(equal[1], equal[2]), equal[3]));
    }
    v128_any_true(found)
}

/// Writes the two digits of each value of a row after the xor. Returns false if the values are too wide for it.
#[inline(always)]
pub fn split_digits<T: Pod>(row: &[T], xor: u32, [low, high]: &mut [Plane; 2]) -> bool {
    let bytes = cast_slice(row);
    let (lows, highs) = match size_of::<T>() {
        1 => {
            let values = load(bytes, 0);
            (values, four!(i => u8x16_shr(values[i], 4)))
        }
        2 => {
            let halves = [load(bytes, 0), load(bytes, 64)];
            let pairs = four!(i => [halves[i / 2][i % 2 * 2], halves[i / 2][i % 2 * 2 + 1]]);
            let byte = u16x8_splat(0xff);
            (
                four!(i => u8x16_narrow_i16x8(v128_and(pairs[i][0], byte), v128_and(pairs[i][1], byte))),
                four!(i => u8x16_narrow_i16x8(u16x8_shr(pairs[i][0], 4), u16x8_shr(pairs[i][1], 4))),
            )
        }
        _ => return false,
    };
    store(&mut low.0, four!(i => v128_and(v128_xor(lows[i], u8x16_splat(xor as u8)), u8x16_splat(15))));
    store(&mut high.0, four!(i => v128_xor(highs[i], u8x16_splat((xor / 16) as u8))));
    true
}

/// A swizzle turns a value's low digit into its bit, in one of a pair of planes, and the high digit picks the pair.
pub fn add(digits: &[[Plane; 2]], planes: &mut [Plane]) {
    let tables = [u64x2(0x8040_2010_0804_0201, 0), u64x2(0, 0x8040_2010_0804_0201)];
    let mut rows = Vec::with_capacity(digits.len());
    for [low, high] in digits {
        let low = load(&low.0, 0);
        let bits =
            [four!(i => u8x16_swizzle(tables[0], low[i])), four!(i => u8x16_swizzle(tables[1], low[i]))];
        rows.push((bits, load(&high.0, 0)));
    }
    for (number, [first, second]) in planes.as_chunks_mut().0.iter_mut().enumerate() {
        let (mut firsts, mut seconds) = (load(&first.0, 0), load(&second.0, 0));
        let number = u8x16_splat(number as u8);
        for (bits, high) in &rows {
            let masks = four!(i => u8x16_eq(high[i], number));
            firsts = four!(i => v128_or(firsts[i], v128_and(bits[0][i], masks[i])));
            seconds = four!(i => v128_or(seconds[i], v128_and(bits[1][i], masks[i])));
        }
        store(&mut first.0, firsts);
        store(&mut second.0, seconds);
    }
}
