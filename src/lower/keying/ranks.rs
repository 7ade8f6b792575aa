//! The sorted cells of a cube, numbered by the combinatorial number system. With n slots they are about one in n! of
//! all its cells, so unordered heaps and Young diagrams get a dense table where a box would be far too large.

use super::MOST_CELLS;
use crate::lower::Cell;

/// Each slot has a table of at most this length.
const LONGEST_SIDE: i64 = 1 << 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
}

impl Order {
    pub fn holds(self, cell: &[i64]) -> bool {
        cell.is_sorted_by(|a, b| if self == Order::Ascending { a <= b } else { a >= b })
    }

    /// The slot that has `smaller` slots below it in this order, and the other way round.
    pub fn slot(self, smaller: usize, slots: usize) -> usize {
        if self == Order::Ascending { smaller } else { slots - 1 - smaller }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ranks {
    order: Order,
    slots: usize,
    cells: u64,
    /// The extent, and then `pitch` words for each slot: what each of its values adds to the key.
    words: Vec<i64>,
    pitch: usize,
}

impl Ranks {
    /// The cells with values in `0..extent`. `None` if there are too many.
    pub fn new(order: Order, slots: usize, extent: i64) -> Option<Ranks> {
        if !(1..LONGEST_SIDE).contains(&extent) {
            return None;
        }
        // Native code is compiled for one pitch, so that changes seldom.
        let pitch = (extent as usize).next_power_of_two().max(32);
        let mut words = vec![0; 1 + slots * pitch];
        words[0] = extent;
        // For each value, the number of sorted lists of the length in hand that lie wholly below it.
        let mut lists: Vec<i64> = (0..=extent).collect();
        for smaller in 0..slots {
            for value in (1..lists.len()).filter(|_| smaller > 0) {
                lists[value] = lists[value]
                    .checked_add(lists[value - 1])
                    .filter(|sum| i128::from(*sum) <= MOST_CELLS)?;
            }
            words[1 + order.slot(smaller, slots) * pitch..][..extent as usize]
                .copy_from_slice(&lists[..extent as usize]);
        }
        Some(Ranks { order, slots, cells: lists[extent as usize] as u64, words, pitch })
    }

    #[cfg(feature = "native")]
    pub fn order(&self) -> Order {
        self.order
    }

    pub fn extent(&self) -> i64 {
        self.words[0]
    }

    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// The words that native code reads, and the distance between the slots' tables in them.
    #[cfg_attr(not(feature = "native"), allow(dead_code))]
    pub fn words(&self) -> (&[i64], usize) {
        (&self.words, self.pitch)
    }

    #[inline]
    fn shares(&self, slot: usize) -> &[i64] {
        &self.words[1 + slot * self.pitch..][..self.extent() as usize]
    }

    #[inline]
    pub fn key(&self, cell: &[i64]) -> Option<u64> {
        if cell.len() != self.slots || !self.order.holds(cell) {
            return None;
        }
        let share = |(slot, value): (usize, &i64)| self.shares(slot).get(usize::try_from(*value).ok()?);
        cell.iter().enumerate().map(share).sum::<Option<i64>>().map(|key| key as u64)
    }

    #[inline]
    pub fn cell(&self, key: u64, cell: &mut Cell) {
        cell.resize(self.slots, 0);
        let mut rest = key as i64;
        for slot in (0..self.slots).rev().map(|smaller| self.order.slot(smaller, self.slots)) {
            let shares = self.shares(slot);
            // A search seldom goes far from one key to the next, so the value that is there is worth a try.
            let value = match shares.get(cell[slot] as usize..) {
                Some([own, above @ ..]) if *own <= rest && above.first().is_none_or(|next| rest < *next) => {
                    cell[slot] as usize
                }
                _ => shares.partition_point(|share| *share <= rest) - 1,
            };
            cell[slot] = value as i64;
            rest -= shares[value];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lower::keying::Strides;

    #[test]
    fn the_sorted_cells_get_each_key_once() {
        for order in [Order::Ascending, Order::Descending] {
            for (slots, extent) in [(1, 5), (2, 40), (3, 1), (3, 7), (6, 4)] {
                let ranks = Ranks::new(order, slots, extent).unwrap();
                let around = Strides::new(vec![(-1, i128::from(extent) + 2); slots].into_iter()).unwrap();
                let (mut keys, mut cell, mut back) = (Vec::new(), Cell::new(), Cell::new());
                for index in 0..around.cells() {
                    around.cell(index, &mut cell);
                    let belongs = order.holds(&cell) && cell.iter().all(|value| (0..extent).contains(value));
                    assert_eq!(ranks.key(&cell).is_some(), belongs, "{cell:?}");
                    if let Some(key) = ranks.key(&cell) {
                        ranks.cell(key, &mut back);
                        assert_eq!(back, cell);
                        keys.push(key);
                    }
                }
                keys.sort_unstable();
                assert!(keys.into_iter().eq(0..ranks.cells()));
            }
        }
    }

    #[test]
    fn too_many_cells_are_refused() {
        // The binomial coefficients (64, 32) and (66, 33) lie on either side of 2^62.
        assert_eq!(Ranks::new(Order::Ascending, 32, 33).unwrap().cells(), 1_832_624_140_942_590_534);
        assert!(Ranks::new(Order::Ascending, 33, 34).is_none());
    }
}
