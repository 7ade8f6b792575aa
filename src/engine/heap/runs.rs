//! Runs of consecutive offsets. The options that a run gives are a window of heaps, which slides by one from
//! each heap to the next, so a run of any length costs about as much as two offsets.

use super::rules::Offset;
use super::values::Value;
use std::ops::Range;

#[derive(Default)]
pub struct Runs {
    runs: Vec<Run>,
    /// How often each value occurs in the windows.
    counts: Vec<usize>,
    /// A bit for each value that occurs, in groups of 32.
    present: Vec<u32>,
    /// Every group before this one is full.
    full_groups: usize,
}

struct Run {
    first: Offset,
    last_take: u64,
    window: Range<usize>,
}

impl Runs {
    pub fn add(&mut self, first: Offset, last_take: u64) {
        self.runs.push(Run { first, last_take, window: 0..0 });
    }

    /// Adds `offset` to the last run, if it continues it.
    pub fn continue_with(&mut self, offset: Offset) -> bool {
        let continued = self
            .runs
            .last_mut()
            .filter(|run| (run.last_take, run.first.least) == (offset.take - 1, offset.least));
        continued.map(|run| run.last_take = offset.take).is_some()
    }

    /// Moves the windows to the options of the heap that comes after `values`.
    #[inline]
    pub fn slide<T: Value>(&mut self, values: &[T], groups: usize) {
        if self.runs.is_empty() {
            return;
        }
        self.counts.resize(32 * groups, 0);
        self.present.resize(groups, 0);
        let heap = values.len() as u64;
        for run in self.runs.iter_mut().filter(|run| run.first.first_heap() <= heap) {
            let start = heap.saturating_sub(run.last_take).max(run.first.least) as usize;
            let end = (heap - run.first.take) as usize + 1;
            for value in values[run.window.end..end].iter().map(|value| value.index()) {
                self.counts[value] += 1;
                self.present[value / 32] |= 1 << (value % 32);
            }
            for value in values[run.window.start..start].iter().map(|value| value.index()) {
                self.counts[value] -= 1;
                if self.counts[value] == 0 {
                    self.present[value / 32] &= !(1 << (value % 32));
                    self.full_groups = self.full_groups.min(value / 32);
                }
            }
            run.window = start..end;
        }
        while self.group(self.full_groups) == u32::MAX {
            self.full_groups += 1;
        }
    }

    pub fn full_groups(&self) -> usize {
        self.full_groups
    }

    pub fn group(&self, group: usize) -> u32 {
        self.present.get(group).copied().unwrap_or(0)
    }
}
