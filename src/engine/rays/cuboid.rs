//! The box of cells that a table covers. A row is named by its *prefix*: every heap but the last.

use crate::engine::table::{OtherMoves, Unfilled};
use crate::limits::Budget;

/// No larger box could be finished, even a word at a time.
const MOST_CELLS: u64 = 1 << 48;
/// Up to here no size in bytes overflows, even in 32 bits.
const MOST_INDICES: u64 = usize::MAX as u64 / 16;

pub struct Cuboid {
    /// The extents of the prefix.
    pub extents: Vec<usize>,
    pub rows: usize,
    pub width: usize,
}

/// As the table of one bit for each cell would be refused.
fn refusal(cells: u64, budget: &Budget) -> Unfilled {
    budget.reserve::<u8>(cells / 8).err().map_or(Unfilled::Declined, Unfilled::Stopped)
}

impl Cuboid {
    /// With `ascending`, the box shrinks to the least that holds the same ascending cells.
    pub fn new(extents: &[u64], ascending: bool, budget: &Budget) -> Result<Self, Unfilled> {
        let mut extents = extents.to_vec();
        if extents.contains(&0) {
            extents.fill(0);
        }
        if ascending {
            for heap in (1..extents.len()).rev() {
                extents[heap - 1] = extents[heap - 1].min(extents[heap]);
            }
        }
        let cells = extents.iter().fold(1, |cells: u64, &extent| cells.saturating_mul(extent));
        let width = extents.last().copied().unwrap_or(0);
        if cells > MOST_CELLS || width.max(cells / width.max(1)) > MOST_INDICES {
            return Err(refusal(cells, budget));
        }
        let mut extents: Vec<usize> = extents.into_iter().map(|extent| extent as usize).collect();
        let width = extents.pop().ok_or(Unfilled::Declined)?;
        Ok(Cuboid { rows: extents.iter().product(), extents, width })
    }

    pub fn cells(&self) -> usize {
        self.rows.saturating_mul(self.width)
    }

    /// Refuses a box whose cells cannot each have an index. A table of rows alone needs none.
    pub fn require_indices(&self, budget: &Budget) -> Result<(), Unfilled> {
        let cells = self.rows as u64 * self.width as u64;
        if cells > 2 * MOST_INDICES { Err(refusal(cells, budget)) } else { Ok(()) }
    }

    /// Whether the box is large, and has so many short heaps that visiting each option of its ascending cells
    /// is less work than visiting each of its cells.
    pub fn is_mostly_permutations(&self) -> bool {
        let heaps = self.extents.iter().filter(|&&extent| extent > 1).count() + 1;
        let permutations = (1..=heaps).fold(1, usize::saturating_mul);
        self.cells() > 1 << 24 && permutations / 16 > self.width
    }

    pub fn contains(&self, cell: &[usize]) -> bool {
        cell.iter().zip(self.extents.iter().chain([&self.width])).all(|(heap, extent)| heap < extent)
    }

    /// The number of the row that starts with these heaps.
    pub fn row(&self, prefix: &[usize]) -> usize {
        prefix.iter().zip(&self.extents).fold(0, |row, (heap, extent)| row * extent + heap)
    }

    /// The number of the cell's row and the cell's last heap, if it is in the box.
    pub fn locate(&self, cell: &[i64]) -> Option<(usize, usize)> {
        let inside = |heap: i64, extent: usize| usize::try_from(heap).ok().filter(|&heap| heap < extent);
        let (&last, prefix) = cell.split_last().filter(|(_, prefix)| prefix.len() == self.extents.len())?;
        let mut row = 0;
        for (&heap, &extent) in prefix.iter().zip(&self.extents) {
            row = row * extent + inside(heap, extent)?;
        }
        Some((row, inside(last, self.width)?))
    }

    /// Steps to the next row, or to the next ascending one. False after the last.
    pub fn advance(&self, prefix: &mut [usize], ascending: bool) -> bool {
        let Some(heap) = (0..prefix.len()).rfind(|&heap| prefix[heap] + 1 < self.extents[heap]) else {
            return false;
        };
        prefix[heap] += 1;
        let least = if ascending { prefix[heap] } else { 0 };
        prefix[heap + 1..].iter_mut().for_each(|later| *later = least);
        true
    }
}

/// The moves with no known shape, with the buffers that asking for them needs.
pub struct Shapeless<'a> {
    moves: OtherMoves<'a>,
    cell: Vec<i64>,
    options: Vec<u64>,
}

impl<'a> Shapeless<'a> {
    pub fn new(moves: OtherMoves<'a>) -> Self {
        Shapeless { moves, cell: Vec::new(), options: Vec::new() }
    }

    /// The options of the cell whose row-major index is `index`. All are earlier cells, or this declines.
    pub fn options(&mut self, prefix: &[usize], last: usize, index: usize) -> Result<&[u64], Unfilled> {
        self.cell.clear();
        self.cell.extend(prefix.iter().chain([&last]).map(|&heap| heap as i64));
        self.options.clear();
        (self.moves)(&self.cell, &mut self.options)?;
        if self.options.iter().any(|&option| option >= index as u64) {
            return Err(Unfilled::Declined);
        }
        Ok(&self.options)
    }
}
