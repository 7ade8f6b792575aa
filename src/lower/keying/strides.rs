//! A box of cells, numbered row by row. Letters and rows of bits take fixed places in the lowest bits of a key.

use super::MOST_CELLS;
use crate::lower::{Cell, Interval};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Strides {
    /// For each slot: its least value, its number of values, and its stride.
    sides: Vec<[i64; 3]>,
    /// How many bits each slot has, if they have a fixed place.
    packed: Vec<Option<u32>>,
    cells: u64,
    /// The greatest size of a value in any other slot.
    reach: i64,
}

/// The number of bits for a slot whose values are all known in advance.
pub fn packed_bits(range: Interval) -> Option<u32> {
    (range.low == 0 && range.high < MOST_CELLS).then(|| i128::BITS - range.high.max(0).leading_zeros())
}

impl Strides {
    /// `None` if there are too many cells.
    pub fn new(sides: impl Iterator<Item = (i128, i128)>) -> Option<Strides> {
        let sides: Vec<_> = sides.collect();
        Strides::packing(&sides, vec![None; sides.len()])
    }

    fn packing(extents: &[(i128, i128)], packed: Vec<Option<u32>>) -> Option<Strides> {
        let (mut cells, mut sides) = (1i128, vec![[0; 3]; extents.len()]);
        let (low, high): (Vec<_>, Vec<_>) = (0..extents.len()).partition(|slot| packed[*slot].is_some());
        for slot in low.into_iter().chain(high.into_iter().rev()) {
            let (least, extent) = extents[slot];
            sides[slot] = [least as i64, extent as i64, cells as i64];
            cells = cells
                .checked_mul(extent)
                .filter(|cells| *cells <= MOST_CELLS && least.abs() <= MOST_CELLS / 2)?;
        }
        let others = sides.iter().zip(&packed).filter(|side| side.1.is_none());
        let reach = others.map(|([low, extent, _], _)| (low + extent).max(-low)).max().unwrap_or(0);
        Some(Strides { sides, packed, cells: cells as u64, reach })
    }

    #[cfg(feature = "native")]
    pub fn reach(&self) -> i64 {
        self.reach
    }

    #[cfg(feature = "native")]
    pub fn sides(&self) -> &[[i64; 3]] {
        &self.sides
    }

    pub fn cells(&self) -> u64 {
        self.cells
    }

    #[inline]
    pub fn key(&self, cell: &[i64]) -> Option<u64> {
        let place = |key: u64, (value, [low, extent, stride]): (&i64, &[i64; 3])| {
            let index = value.checked_sub(*low).filter(|index| (0..*extent).contains(index))?;
            Some(key + (index * stride) as u64)
        };
        cell.iter().zip(&self.sides).try_fold(0, place).filter(|_| self.sides.len() == cell.len())
    }

    #[inline]
    pub fn cell(&self, key: u64, cell: &mut Cell) {
        cell.resize(self.sides.len(), 0);
        let mut rest = key;
        for ((value, &[low, extent, stride]), packed) in cell.iter_mut().zip(&self.sides).zip(&self.packed) {
            let stride = stride as u64;
            *value = match packed {
                Some(_) => (key >> stride.trailing_zeros()) as i64 & (extent - 1),
                None if stride.is_power_of_two() => {
                    let index = rest >> stride.trailing_zeros();
                    rest &= stride - 1;
                    low + index as i64
                }
                None => {
                    let index = rest / stride;
                    rest -= index * stride;
                    low + index as i64
                }
            };
        }
    }

    /// A box that also holds `cells`, with room to spare on each side that had to grow, if there is any.
    pub fn covering(&self, cells: &[i64], ranges: &[Interval]) -> Option<Strides> {
        let packed: Vec<_> = ranges.iter().copied().map(packed_bits).collect();
        let side = |slot: usize, shift: u32| {
            if let Some(bits) = packed[slot] {
                return (0, 1 << bits);
            }
            let values = cells.iter().skip(slot).step_by(ranges.len()).map(|value| i128::from(*value));
            let (low, extent) =
                self.sides.get(slot).map_or((0, 1), |side| (side[0].into(), i128::from(side[1])));
            let (least, most) = values
                .fold((low, low + extent - 1), |(least, most), value| (least.min(value), most.max(value)));
            let room = if self.sides.is_empty() { 0 } else { extent >> shift };
            let least = if least < low { least.min(low - room) } else { least };
            let most = if most >= low + extent { most.max(low + extent + room - 1) } else { most };
            (least, most - least + 1)
        };
        let with_room = |shift: u32| {
            Strides::packing(
                &(0..ranges.len()).map(|slot| side(slot, shift)).collect::<Vec<_>>(),
                packed.clone(),
            )
        };
        with_room(0).or_else(|| with_room(3))
    }
}
