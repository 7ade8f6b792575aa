//! Numbers the cells of a region from 0, so that a position is one word and can index a table.

mod growth;
mod ranks;
mod strides;

pub use growth::Growth;
pub use ranks::{Order, Ranks};
pub use strides::Strides;
#[cfg(feature = "native")]
pub use strides::packed_bits;

use super::Cell;

/// Keys stay below this, which leaves the top bits for marks.
const MOST_CELLS: i128 = 1 << 62;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Keying {
    Strides(Strides),
    Ranks(Ranks),
}

impl Keying {
    /// The box of heaps below `extents`. `None` if it has too many cells.
    pub fn of_heaps(extents: impl Iterator<Item = i128>) -> Option<Keying> {
        Strides::new(extents.map(|extent| (0, extent))).map(Keying::Strides)
    }

    pub fn cells(&self) -> u64 {
        match self {
            Keying::Strides(strides) => strides.cells(),
            Keying::Ranks(ranks) => ranks.cells(),
        }
    }

    #[inline]
    pub fn key(&self, cell: &[i64]) -> Option<u64> {
        match self {
            Keying::Strides(strides) => strides.key(cell),
            Keying::Ranks(ranks) => ranks.key(cell),
        }
    }

    #[inline]
    pub fn cell(&self, key: u64, cell: &mut Cell) {
        match self {
            Keying::Strides(strides) => strides.cell(key, cell),
            Keying::Ranks(ranks) => ranks.cell(key, cell),
        }
    }
}
