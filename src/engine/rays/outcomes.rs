//! Outcomes, 64 cells at a time, from one flag for each line: whether it has met a P-position.

use super::bits::Bits;
use super::cuboid::{Cuboid, Shapeless};
use super::lines::Lines;
use super::moves::Moves;
use crate::engine::table::{OtherMoves, Unfilled};
use crate::limits::{Budget, Stop};
use std::num::NonZeroUsize;
use std::ops::Range;

pub enum PPositions {
    /// Where any number may be taken from the last heap, a row has at most one. This is its last heap plus one.
    OnePerRow(Vec<Option<NonZeroUsize>>),
    /// A bit for each cell.
    Many(Bits),
}

impl PPositions {
    /// The least last heap in `range` that makes a P-position of `row`.
    #[inline]
    pub fn first_in(&self, row: usize, width: usize, range: Range<usize>) -> Option<usize> {
        match self {
            PPositions::OnePerRow(rows) => {
                rows[row].map(|after| after.get() - 1).filter(|at| range.contains(at))
            }
            PPositions::Many(cells) => {
                let start = row * width;
                cells.first_in(start + range.start..start + range.end).map(|cell| cell - start)
            }
        }
    }

    fn contains(&self, cell: usize, width: usize) -> bool {
        match self {
            PPositions::OnePerRow(rows) => rows[cell / width] == NonZeroUsize::new(cell % width + 1),
            PPositions::Many(cells) => cells.get(cell),
        }
    }

    fn insert(&mut self, row: usize, width: usize, last: usize) {
        match self {
            PPositions::OnePerRow(rows) => rows[row] = NonZeroUsize::new(last + 1),
            PPositions::Many(cells) => cells.set(row * width + last),
        }
    }
}

pub fn fill(
    cuboid: &Cuboid,
    moves: &Moves,
    misere: bool,
    symmetric: bool,
    other: Option<OtherMoves>,
    budget: &Budget,
) -> Result<PPositions, Unfilled> {
    let one_per_row =
        !moves.has_terminal_cells() && moves.rays.iter().any(|ray| ray.rows == 0 && ray.last == 1);
    if !one_per_row || other.is_some() {
        cuboid.require_indices(budget)?;
    }
    let (lines, line_count) = Lines::of_crossing(&moves.rays, cuboid);
    let table_bytes =
        if one_per_row { cuboid.rows * size_of::<usize>() } else { Bits::bytes(cuboid.cells()) };
    // In 32 bits, a count that has saturated would still fit the memory.
    let line_bytes = if line_count == usize::MAX { usize::MAX } else { Bits::bytes(line_count) };
    budget.reserve::<u8>(line_bytes.saturating_add(table_bytes + Bits::bytes(cuboid.width)))?;
    let mut sieve = Sieve {
        cuboid,
        moves,
        misere,
        // With many P-positions in a row, recording their permutations would cost what symmetry saves.
        ascending: symmetric && one_per_row,
        other: other.map(Shapeless::new),
        budget,
        first_lines: vec![0; lines.len()],
        lines,
        line_has_p: Bits::zeros(line_count),
        known_n: Bits::zeros(cuboid.width),
        offsets_in_row: moves.offsets.iter().filter(|step| step.rows == 0).map(|step| step.last).collect(),
        permuted: Vec::new(),
        p_positions: match one_per_row {
            true => PPositions::OnePerRow(vec![None; cuboid.rows]),
            false => PPositions::Many(Bits::zeros(cuboid.cells())),
        },
    };
    let mut prefix = vec![0; cuboid.extents.len()];
    for solved in 1usize.. {
        sieve.solve_row(&prefix)?;
        if solved % 256 == 0 {
            budget.advance(256 * cuboid.width as u64);
        }
        if !cuboid.advance(&mut prefix, sieve.ascending) {
            break;
        }
    }
    Ok(sieve.p_positions)
}

struct Sieve<'a, 'other> {
    cuboid: &'a Cuboid,
    moves: &'a Moves,
    misere: bool,
    /// Only ascending cells are visited, and a P-position is recorded in every order of its heaps.
    ascending: bool,
    other: Option<Shapeless<'other>>,
    budget: &'a Budget,
    lines: Vec<Lines<'a>>,
    line_has_p: Bits,
    /// For each crossing ray, the line through the first cell of the current row.
    first_lines: Vec<usize>,
    /// The cells of the current row that an offset, or a ray within the row, takes to a P-position.
    known_n: Bits,
    offsets_in_row: Vec<usize>,
    permuted: Vec<usize>,
    p_positions: PPositions,
}

impl Sieve<'_, '_> {
    fn solve_row(&mut self, prefix: &[usize]) -> Result<(), Unfilled> {
        self.budget.check()?;
        let (row, width) = (self.cuboid.row(prefix), self.cuboid.width);
        if self.ascending && self.p_positions.first_in(row, width, 0..width).is_some() {
            return Ok(());
        }
        for (first, lines) in self.first_lines.iter_mut().zip(&self.lines) {
            *first = lines.first_of_row(prefix);
        }
        self.apply_crossing_offsets(prefix, row, Bits::set)?;
        for last in self.moves.terminal_in(row) {
            self.known_n.set(last);
            if !self.misere {
                self.record(prefix, row, last)?;
                self.sieve_row(last);
            }
        }
        self.find_p_positions(prefix, row)?;
        match self.p_positions {
            PPositions::OnePerRow(_) => self.apply_crossing_offsets(prefix, row, Bits::unset)?,
            PPositions::Many(_) => self.known_n.clear(),
        }
        Ok(())
    }

    /// Shifts the P-positions of earlier rows into `known_n`: whole words at a time, or singly by `mark`.
    fn apply_crossing_offsets(
        &mut self,
        prefix: &[usize],
        row: usize,
        mark: impl Fn(&mut Bits, usize),
    ) -> Result<(), Stop> {
        let width = self.cuboid.width;
        for offset in self.moves.offsets.iter().filter(|offset| offset.rows > 0 && offset.fits_below(prefix))
        {
            let earlier = row - offset.rows;
            if let PPositions::Many(cells) = &self.p_positions {
                self.budget.check()?;
                self.known_n.include(offset.last..width, cells, earlier * width);
            } else if let Some(last) = self.p_positions.first_in(earlier, width, 0..width - offset.last) {
                mark(&mut self.known_n, last + offset.last);
            }
        }
        Ok(())
    }

    fn find_p_positions(&mut self, prefix: &[usize], row: usize) -> Result<(), Unfilled> {
        let width = self.cuboid.width;
        // In misère play, a cell before this one is P only if it has a move of no known shape.
        let may_be_p = if self.misere { self.moves.first_with_a_move(prefix) } else { 0 };
        let mut from = if self.other.is_some() { 0 } else { may_be_p };
        if self.ascending {
            from = from.max(prefix.last().copied().unwrap_or(0));
        }
        for start in (from..width).step_by(64) {
            self.budget.check()?;
            let lines = self.first_lines.iter().map(|first| self.line_has_p.word_at(first + start));
            let mut open = !lines.fold(self.known_n.word_at(start), |known, word| known | word);
            while open != 0 {
                let last = start + open.trailing_zeros() as usize;
                open &= open - 1;
                if last >= width {
                    break;
                }
                if let Some(other) = &mut self.other {
                    let options = other.options(prefix, last, row * width + last)?;
                    if (options.is_empty() && last < may_be_p)
                        || options.iter().any(|&option| self.p_positions.contains(option as usize, width))
                    {
                        continue;
                    }
                }
                self.record(prefix, row, last)?;
                if let PPositions::OnePerRow(_) = self.p_positions {
                    return Ok(());
                }
                self.sieve_row(last);
                open &= !self.known_n.word_at(start);
            }
        }
        Ok(())
    }

    /// Marks the cells of this row that can move to the P-position at `last`.
    fn sieve_row(&mut self, last: usize) {
        let width = self.cuboid.width;
        for offset in self.offsets_in_row.iter().take_while(|&offset| last + offset < width) {
            self.known_n.set(last + offset);
        }
        for ray in self.moves.rays.iter().filter(|ray| ray.rows == 0) {
            (last + ray.last..width).step_by(ray.last).for_each(|later| self.known_n.set(later));
        }
    }

    fn record(&mut self, prefix: &[usize], row: usize, last: usize) -> Result<(), Stop> {
        self.p_positions.insert(row, self.cuboid.width, last);
        for first in &self.first_lines {
            self.line_has_p.set(first + last);
        }
        if self.ascending { self.record_permutations(prefix, last) } else { Ok(()) }
    }

    /// This flags no line too early: an ascending cell below a permutation of this one is below this one too.
    fn record_permutations(&mut self, prefix: &[usize], last: usize) -> Result<(), Stop> {
        let cell = &mut self.permuted;
        cell.clear();
        cell.extend(prefix.iter().chain([&last]));
        while next_permutation(cell) {
            self.budget.check()?;
            if !self.cuboid.contains(cell) {
                continue;
            }
            let (prefix, last) = (&cell[..prefix.len()], cell[prefix.len()]);
            self.p_positions.insert(self.cuboid.row(prefix), self.cuboid.width, last);
            for lines in &self.lines {
                let step = |heap: usize| *lines.ray.prefix.get(heap).unwrap_or(&lines.ray.last);
                let may_come_to_ascend =
                    (1..cell.len()).all(|i| cell[i - 1] <= cell[i] || step(i - 1) < step(i));
                if may_come_to_ascend {
                    self.line_has_p.set(lines.first_of_row(prefix) + last);
                }
            }
        }
        Ok(())
    }
}

/// Steps to the next arrangement in lexicographic order. False after the last.
fn next_permutation(heaps: &mut [usize]) -> bool {
    let Some(tail) = (1..heaps.len()).rfind(|&i| heaps[i - 1] < heaps[i]) else { return false };
    heaps[tail..].reverse();
    let successor = tail + heaps[tail..].partition_point(|&heap| heap <= heaps[tail - 1]);
    heaps.swap(tail - 1, successor);
    true
}
