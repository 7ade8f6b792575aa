//! The unsigned integers that serve as bit boards.

use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

pub trait Word:
    Copy
    + Ord
    + Hash
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const ZERO: Self;
    const ONE: Self;

    fn count(self) -> u32;
    /// The index of the lowest bit that is set.
    fn first(self) -> u32;
    /// The index of the highest bit that is set.
    fn last(self) -> u32;
    fn without_first(self) -> Self;
    fn reversed(self) -> Self;
    /// Every bit has a say in the result.
    fn folded(self) -> u64;

    /// The lowest `count` bits, for `count` from 1 to `BITS`.
    #[inline]
    fn low_bits(count: u32) -> Self {
        !Self::ZERO >> (Self::BITS - count)
    }

    /// The indices of the bits that are set.
    #[inline]
    fn indices(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let first = (self != Self::ZERO).then(|| self.first())?;
            self = self.without_first();
            Some(first)
        })
    }
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            fn count(self) -> u32 {
                self.count_ones()
            }

            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            fn last(self) -> u32 {
                Self::BITS - 1 - self.leading_zeros()
            }

            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            fn reversed(self) -> Self {
                self.reverse_bits()
            }

            fn folded(self) -> u64 {
                let wide = u128::from(self);
                wide as u64 ^ ((wide >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
            }
        }
    };
}

word!(u64);
word!(u128);
