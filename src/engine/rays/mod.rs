//! Games on several heaps whose moves are rays and fixed vectors, such as Nim and Wythoff's game.
//!
//! The options of a cell along a ray are all the earlier cells on one line. So each line remembers what
//! it has met, and a ray costs one look-up however long it is.

mod bits;
mod cuboid;
mod filler;
mod grundy;
mod lines;
mod moves;
mod offset_marks;
mod outcomes;
mod recognise;
#[cfg(test)]
mod tests;
mod value_sets;

pub use filler::recognise;

use super::table::{Goal, OtherMoves, Table, Unfilled};
use crate::limits::Budget;
use cuboid::Cuboid;
use moves::Moves;
use outcomes::PPositions;

/// Every vector has one entry for each heap. No entry is negative, and not all are zero.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct RayRules {
    pub heaps: usize,
    /// A move subtracts any positive multiple of one of these that leaves no heap negative.
    pub rays: Vec<Vec<i64>>,
    /// A move subtracts one of these, if that leaves no heap negative.
    pub offsets: Vec<Vec<i64>>,
    /// The moves are closed under permuting the heaps, and only ascending cells will be asked for.
    pub symmetric: bool,
    /// The few cells that have no move, whatever the vectors say.
    pub terminal: Vec<Vec<i64>>,
}

/// A solved box of positions.
pub struct RayTable {
    cuboid: Cuboid,
    ascending_only: bool,
    contents: Contents,
}

enum Contents {
    Outcomes(PPositions),
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    Longs(Vec<u32>),
}

impl RayTable {
    /// Solves every cell with `0 <= cell[i] < extents[i]`, or every ascending one if the rules are symmetric.
    ///
    /// When only outcomes are wanted, `other` is not asked about a cell that is already known to be N.
    pub fn fill(
        rules: &RayRules,
        goal: Goal,
        extents: &[u64],
        other: Option<OtherMoves>,
        budget: &Budget,
    ) -> Result<RayTable, Unfilled> {
        let cuboid = Cuboid::new(extents, rules.symmetric, budget)?;
        let mut moves = Moves::within(rules, &cuboid);
        let contents = if cuboid.cells() == 0 {
            Contents::Bytes(Vec::new())
        } else if rules.symmetric && cuboid.is_mostly_permutations() {
            return Err(Unfilled::Declined);
        } else if goal.outcomes_only {
            Contents::Outcomes(outcomes::fill(&cuboid, &moves, goal.misere, rules.symmetric, other, budget)?)
        } else {
            let largest_value = if other.is_some() { usize::MAX } else { moves.most_options(&cuboid) };
            moves.unroll_short_rays(&cuboid, budget)?;
            match largest_value {
                0..=0xff => Contents::Bytes(grundy::fill(&cuboid, &moves, goal.misere, other, budget)?),
                0x100..=0xffff => {
                    Contents::Shorts(grundy::fill(&cuboid, &moves, goal.misere, other, budget)?)
                }
                _ => Contents::Longs(grundy::fill(&cuboid, &moves, goal.misere, other, budget)?),
            }
        };
        Ok(RayTable { cuboid, ascending_only: rules.symmetric, contents })
    }

    /// The number of the cell's row and the cell's last heap, if it is solved.
    fn locate(&self, cell: &[i64]) -> Option<(usize, usize)> {
        self.cuboid.locate(cell).filter(|_| !self.ascending_only || cell.is_sorted())
    }
}

impl Table for RayTable {
    fn get(&self, cell: &[i64]) -> Option<u32> {
        let mut value = [0];
        (self.copy_row(cell, &mut value) == 1).then_some(value[0])
    }

    fn copy_row(&self, cell: &[i64], values: &mut [u32]) -> usize {
        fn widen<T: Copy + Into<u32>>(table: &[T], values: &mut [u32]) {
            values.iter_mut().zip(table).for_each(|(value, &held)| *value = held.into());
        }
        let Some((row, last)) = self.locate(cell) else { return 0 };
        let width = self.cuboid.width;
        let (start, count) = (|| row * width + last, values.len().min(width - last));
        let values = &mut values[..count];
        match &self.contents {
            Contents::Outcomes(p_positions) => {
                values.fill(1);
                let mut from = last;
                while let Some(found) = p_positions.first_in(row, width, from..last + count) {
                    values[found - last] = 0;
                    from = found + 1;
                }
            }
            Contents::Bytes(table) => widen(&table[start()..], values),
            Contents::Shorts(table) => widen(&table[start()..], values),
            Contents::Longs(table) => widen(&table[start()..], values),
        }
        count
    }

    fn skip_n_positions(&self, cell: &[i64]) -> i64 {
        let Some((row, last)) = self.locate(cell) else { return cell[cell.len() - 1] };
        let width = self.cuboid.width;
        let rest = || row * width + last..(row + 1) * width;
        let skipped = match &self.contents {
            Contents::Outcomes(p_positions) => {
                p_positions.first_in(row, width, last..width).map(|at| at - last)
            }
            Contents::Bytes(table) => table[rest()].iter().position(|&value| value == 0),
            Contents::Shorts(table) => table[rest()].iter().position(|&value| value == 0),
            Contents::Longs(table) => table[rest()].iter().position(|&value| value == 0),
        };
        skipped.map_or(width, |skipped| last + skipped) as i64
    }
}
