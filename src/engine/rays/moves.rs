//! The moves that fit in a box, sorted by whether they stay in their row or cross to an earlier one.

use super::RayRules;
use super::cuboid::Cuboid;
use crate::limits::{Budget, Stop};

/// A line's set of values may take this many bits for each of the line's cells.
const MOST_BITS_PER_CELL: usize = 128;

/// A vector to subtract.
pub struct Step {
    pub prefix: Vec<usize>,
    pub last: usize,
    /// How many rows back it leads.
    pub rows: usize,
}

impl Step {
    pub fn fits_below(&self, prefix: &[usize]) -> bool {
        self.prefix.iter().zip(prefix).all(|(step, heap)| step <= heap)
    }

    /// How many times it can be subtracted from the box's last cell.
    fn most_repeats(&self, cuboid: &Cuboid) -> usize {
        let heaps = self.prefix.iter().zip(&cuboid.extents).chain([(&self.last, &cuboid.width)]);
        heaps.filter_map(|(&step, extent)| (extent - 1).checked_div(step)).min().unwrap_or(0)
    }

    fn times(&self, factor: usize) -> Step {
        let prefix = self.prefix.iter().map(|step| step * factor).collect();
        Step { prefix, last: self.last * factor, rows: self.rows * factor }
    }
}

pub struct Moves {
    pub rays: Vec<Step>,
    /// In ascending order of the last heap.
    pub offsets: Vec<Step>,
    /// The row and the last heap of each terminal cell, ascending.
    terminal: Vec<(usize, usize)>,
}

impl Moves {
    pub fn within(rules: &RayRules, cuboid: &Cuboid) -> Self {
        let fitted = |vector: &Vec<i64>| {
            let (rows, last) = cuboid.locate(vector)?;
            let prefix = vector[..rules.heaps - 1].iter().map(|&step| step as usize).collect();
            Some(Step { prefix, last, rows })
        };
        let mut offsets: Vec<Step> = rules.offsets.iter().filter_map(fitted).collect();
        offsets.sort_by_key(|offset| offset.last);
        let mut terminal: Vec<_> = rules.terminal.iter().filter_map(|cell| cuboid.locate(cell)).collect();
        terminal.sort_unstable();
        Moves { rays: rules.rays.iter().filter_map(fitted).collect(), offsets, terminal }
    }

    pub fn has_terminal_cells(&self) -> bool {
        !self.terminal.is_empty()
    }

    /// The last heaps of the terminal cells of a row.
    pub fn terminal_in(&self, row: usize) -> impl Iterator<Item = usize> {
        let from = self.terminal.partition_point(|cell| cell.0 < row);
        self.terminal[from..].iter().take_while(move |cell| cell.0 == row).map(|cell| cell.1)
    }

    /// No Grundy value in normal play is larger.
    pub fn most_options(&self, cuboid: &Cuboid) -> usize {
        self.rays.iter().map(|ray| ray.most_repeats(cuboid)).fold(self.offsets.len(), usize::saturating_add)
    }

    /// Turns rays into offsets where a long, thin box has many short lines that would each hold large values.
    pub fn unroll_short_rays(&mut self, cuboid: &Cuboid, budget: &Budget) -> Result<(), Stop> {
        let shortest = self.most_options(cuboid) / MOST_BITS_PER_CELL;
        for ray in self.rays.extract_if(.., |ray| ray.most_repeats(cuboid) < shortest) {
            let repeats = ray.most_repeats(cuboid);
            budget.grow(&mut self.offsets, repeats)?;
            self.offsets.extend((1..=repeats).map(|factor| ray.times(factor)));
        }
        self.offsets.sort_by_key(|offset| offset.last);
        Ok(())
    }

    /// The least last heap with which a cell of this row has a move.
    pub fn first_with_a_move(&self, prefix: &[usize]) -> usize {
        let offset = self.offsets.iter().find(|offset| offset.fits_below(prefix));
        let rays = self.rays.iter().filter(|ray| ray.fits_below(prefix));
        rays.chain(offset).map(|step| step.last).min().unwrap_or(usize::MAX)
    }
}
