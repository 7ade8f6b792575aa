//! The set of values seen among one heap's options. It has a byte for each value, so marking is a single store.

#[derive(Default)]
pub struct Marks {
    /// A value is marked if its byte equals `stamp`. So a new stamp empties the set.
    stamps: Vec<u8>,
    stamp: u8,
}

impl Marks {
    /// Empties the set, and makes room for `groups` groups of 32 values. Their number is a power of two.
    #[inline]
    pub fn reset(&mut self, groups: usize) {
        if self.stamp == u8::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
        self.stamps.resize(32 * groups, 0);
    }

    #[inline]
    pub fn mark(&mut self, values: impl Iterator<Item = usize>) {
        let (stamps, stamp) = (self.stamps.as_mut_slice(), self.stamp);
        // The mask changes no value. It spares the bounds check, and so lets the loop be unrolled.
        let Some(mask) = stamps.len().checked_sub(1) else { return };
        values.for_each(|value| {
            debug_assert_eq!(value & mask, value);
            stamps[value & mask] = stamp;
        });
    }

    /// The marks of the values from `32 * group` on, as bits.
    #[inline]
    pub fn group(&self, group: usize) -> u32 {
        const LOW_SEVEN: u64 = u64::from_le_bytes([0x7f; 8]);
        const GATHER_TOP_BITS: u64 = 0x0002_0408_1020_4081;
        let words = self.stamps[32 * group..][..32].as_chunks::<8>().0;
        words.iter().rev().fold(0, |bits, &word| {
            let difference = u64::from_le_bytes(word) ^ u64::from_le_bytes([self.stamp; 8]);
            let top_bit_if_zero = !(((difference & LOW_SEVEN) + LOW_SEVEN) | difference | LOW_SEVEN);
            bits << 8 | (top_bit_if_zero.wrapping_mul(GATHER_TOP_BITS) >> 56) as u32
        })
    }
}
