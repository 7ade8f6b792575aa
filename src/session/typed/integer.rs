//! Integers of any size, without the crate that holds them in the API.

use dashu_int::IBig;
use std::fmt;

/// An integer of any size. It displays in decimal.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(pub(super) IBig);

impl Integer {
    /// This integer, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        (&self.0).try_into().ok()
    }

    /// The inverse of [`Integer::to_le_bytes`].
    pub fn from_le_bytes(bytes: &[u8]) -> Integer {
        Integer(IBig::from_le_bytes(bytes))
    }

    /// Two's complement, with the lowest byte first, as other libraries of large integers read it.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }
}

impl From<i64> for Integer {
    fn from(small: i64) -> Integer {
        Integer(small.into())
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
