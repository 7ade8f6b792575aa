//! Grundy values: the mex of the sets on a cell's lines, together with the values of its other options.

use super::cuboid::{Cuboid, Shapeless};
use super::lines::Lines;
use super::moves::{Moves, Step};
use super::offset_marks::{BLOCK, OffsetMarks};
use super::value_sets::ValueSets;
use crate::engine::table::{OtherMoves, Unfilled};
use crate::limits::Budget;
use std::ops::Range;

/// An unsigned integer in which a table keeps its values.
pub trait Value: Copy + Default + Into<u32> + TryFrom<usize> {}

impl<T: Copy + Default + Into<u32> + TryFrom<usize>> Value for T {}

/// The value of each cell, in row-major order.
pub fn fill<T: Value>(
    cuboid: &Cuboid,
    moves: &Moves,
    misere: bool,
    other: Option<OtherMoves>,
    budget: &Budget,
) -> Result<Vec<T>, Unfilled> {
    cuboid.require_indices(budget)?;
    let (crossing, crossing_count) = Lines::of_crossing(&moves.rays, cuboid);
    // A ray within the row has a line for each residue, and every row uses these afresh.
    let mut line_count = crossing_count;
    let mut residues = Vec::new();
    for ray in moves.rays.iter().filter(|ray| ray.rows == 0) {
        residues.push(line_count..line_count.saturating_add(ray.last));
        line_count = line_count.saturating_add(ray.last);
    }
    let line_bytes = line_count.saturating_mul(ValueSets::FIRST_BYTES_PER_LINE);
    budget.reserve::<u8>(line_bytes.saturating_add(cuboid.cells() * size_of::<T>()))?;

    let (near, far): (Vec<_>, Vec<_>) =
        moves.offsets.iter().partition(|step| step.rows == 0 && step.last < BLOCK);
    let mut filler = Filler {
        width: cuboid.width,
        budget,
        table: vec![T::default(); cuboid.cells()],
        sets: ValueSets::new(line_count),
        marks: OffsetMarks::default(),
        has_marks: !moves.offsets.is_empty() || other.is_some() || moves.has_terminal_cells(),
        near: near.iter().map(|step| step.last).collect(),
        other: other.map(Shapeless::new),
        marked: Vec::new(),
        prefix: vec![0; cuboid.extents.len()],
        row_start: 0,
        may_be_stuck: 0,
        terminal: Vec::new(),
        misere,
        far: Vec::new(),
        cycles: Vec::new(),
    };
    filler.add_layer()?;
    let mut lines = Vec::new();
    loop {
        let prefix = &filler.prefix;
        filler.may_be_stuck = if misere { moves.first_with_a_move(prefix) } else { 0 };
        filler.terminal.clear();
        filler.terminal.extend(moves.terminal_in(filler.row_start / cuboid.width));
        filler.far.clear();
        filler.far.extend(far.iter().filter(|offset| offset.fits_below(prefix)));
        filler.cycles.clear();
        filler.cycles.extend(crossing.iter().map(|lines| lines.first_of_row(prefix)..usize::MAX));
        filler.cycles.extend(residues.iter().cloned());
        lines.clear();
        lines.extend(filler.cycles.iter().map(|cycle| cycle.start));
        // With the number of lines known to the compiler, the loops over them unroll.
        match lines[..] {
            [] => filler.solve_row([])?,
            [a] => filler.solve_row([a])?,
            [a, b] => filler.solve_row([a, b])?,
            [a, b, c] => filler.solve_row([a, b, c])?,
            _ => filler.solve_row(&mut lines[..])?,
        }
        if !cuboid.advance(&mut filler.prefix, false) {
            return Ok(filler.table);
        }
        filler.row_start += cuboid.width;
        filler.sets.clear(crossing_count..line_count);
    }
}

struct Filler<'a, 'other, T> {
    width: usize,
    budget: &'a Budget,
    table: Vec<T>,
    sets: ValueSets,
    marks: OffsetMarks,
    has_marks: bool,
    misere: bool,
    /// The offsets that can lead to a cell of the same block, which must be followed cell by cell.
    near: Vec<usize>,
    other: Option<Shapeless<'other>>,
    /// The values marked for the current cell alone.
    marked: Vec<u32>,

    // The rest describes the current row.
    prefix: Vec<usize>,
    row_start: usize,
    /// In misère play, how many of the first cells have no move of a known shape.
    may_be_stuck: usize,
    terminal: Vec<usize>,
    far: Vec<&'a Step>,
    /// For each ray, the lines that the row's cells are on, in turn and round again.
    cycles: Vec<Range<usize>>,
}

impl<T: Value> Filler<'_, '_, T> {
    /// `lines` are those through the row's first cell.
    fn solve_row(&mut self, mut lines: impl AsMut<[usize]>) -> Result<(), Unfilled> {
        let lines = lines.as_mut();
        for start in (0..self.width).step_by(BLOCK) {
            self.budget.check()?;
            let block = start..self.width.min(start + BLOCK);
            self.visit_far_options(&block, OffsetMarks::mark_run);
            for last in block.clone() {
                let value = if self.has_marks {
                    self.value_with_marks(lines, last)?
                } else if last < self.may_be_stuck {
                    1
                } else {
                    self.sets.mex(lines, |_| 0)
                };
                if value / 64 + 1 == self.sets.layers() {
                    self.add_layer()?;
                }
                self.sets.insert(lines, value);
                self.table[self.row_start + last] = T::try_from(value).map_err(|_| Unfilled::Declined)?;
                let cycles = &self.cycles[..lines.len()];
                for (line, cycle) in lines.iter_mut().zip(cycles) {
                    *line = if *line + 1 == cycle.end { cycle.start } else { *line + 1 };
                }
            }
            if self.sets.layers() <= 4 * self.far.len() {
                self.marks.clear();
            } else {
                self.visit_far_options(&block, |marks, first, values| {
                    values.iter().zip(first..).for_each(|(&value, cell)| marks.erase(cell, value.into()));
                });
            }
        }
        self.budget.advance(self.width as u64);
        Ok(())
    }

    /// For each far offset, visits the first cell of `block` that has that move, and the options' values from there.
    fn visit_far_options(&mut self, block: &Range<usize>, visit: impl Fn(&mut OffsetMarks, usize, &[T])) {
        for offset in self.far.iter().take_while(|offset| offset.last < block.end) {
            let first = block.start.max(offset.last);
            let option = self.row_start - offset.rows * self.width + first - offset.last;
            visit(&mut self.marks, first, &self.table[option..option + block.end - first]);
        }
    }

    #[inline(always)]
    fn value_with_marks(&mut self, lines: &[usize], last: usize) -> Result<usize, Unfilled> {
        if self.terminal.contains(&last) {
            return Ok(self.misere.into());
        }
        let index = self.row_start + last;
        self.marked.clear();
        let near = self.near.iter().take_while(|&&offset| offset <= last);
        self.marked.extend(near.map(|offset| self.table[index - offset].into()));
        if let Some(other) = &mut self.other {
            let options = other.options(&self.prefix, last, index)?;
            self.marked.extend(options.iter().map(|&option| self.table[option as usize].into()));
        }
        if last < self.may_be_stuck && self.marked.is_empty() {
            return Ok(1);
        }
        self.marked.iter().for_each(|&value| self.marks.mark(last, value));
        let value = self.sets.mex(lines, |layer| self.marks.word(last, layer));
        self.marked.iter().for_each(|&value| self.marks.erase(last, value));
        Ok(value)
    }

    fn add_layer(&mut self) -> Result<(), Unfilled> {
        self.sets.add_layer(self.budget)?;
        if self.has_marks {
            self.marks.set_layers(self.sets.layers(), self.budget)?;
        }
        Ok(())
    }
}
