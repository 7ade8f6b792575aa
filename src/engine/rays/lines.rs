//! Numbers for the lines of a ray that crosses rows, such that a row meets consecutive lines.
//!
//! The rows `base`, `base + step`, `base + 2 step`, … form a *sheet*, where `base` is a row that the ray cannot
//! leave. A sheet owns a run of line numbers, and each of its rows is a window that slides down that run.

use super::cuboid::Cuboid;
use super::moves::Step;

pub struct Lines<'a> {
    pub ray: &'a Step,
    extents: &'a [usize],
    /// The most steps that any row is from its base.
    depth: usize,
    lines_per_sheet: usize,
    /// For each heap, the first line of the sheets whose base is first too small for the ray in that heap.
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    /// Numbers the lines of every ray that crosses rows, and counts them. A count that overflows saturates.
    pub fn of_crossing(rays: &'a [Step], cuboid: &'a Cuboid) -> (Vec<Self>, usize) {
        let mut count = 0;
        let lines = rays.iter().filter(|ray| ray.rows > 0).map(|ray| Lines::new(ray, cuboid, &mut count));
        (lines.collect(), count)
    }

    fn new(ray: &'a Step, cuboid: &'a Cuboid, count: &mut usize) -> Self {
        let extents = &cuboid.extents;
        let depths =
            extents.iter().zip(&ray.prefix).filter_map(|(extent, &step)| (extent - 1).checked_div(step));
        let depth = depths.min().unwrap_or(0);
        let lines_per_sheet = cuboid.width.saturating_add(depth.saturating_mul(ray.last));
        let mut starts = Vec::new();
        for short in 0..extents.len() {
            starts.push(*count);
            let before: usize = (0..short).map(|heap| extents[heap] - ray.prefix[heap]).product();
            let sheets = before * ray.prefix[short] * extents[short + 1..].iter().product::<usize>();
            *count = count.saturating_add(sheets.saturating_mul(lines_per_sheet));
        }
        Lines { ray, extents, depth, lines_per_sheet, starts }
    }

    /// The line through the first cell of a row.
    #[inline]
    pub fn first_of_row(&self, prefix: &[usize]) -> usize {
        let mut steps = usize::MAX;
        for (&heap, &step) in prefix.iter().zip(&self.ray.prefix) {
            match step {
                0 => {}
                1 => steps = steps.min(heap),
                _ => steps = steps.min(heap / step),
            }
        }
        let (mut sheet, mut start) = (0, None);
        for (((&heap, &step), &extent), &here) in
            prefix.iter().zip(&self.ray.prefix).zip(self.extents).zip(&self.starts)
        {
            let base = heap - steps * step;
            sheet = match start {
                Some(_) => sheet * extent + base,
                None if base >= step => sheet * (extent - step) + base - step,
                None => {
                    start = Some(here);
                    sheet * step + base
                }
            };
        }
        start.unwrap_or(0) + sheet * self.lines_per_sheet + (self.depth - steps) * self.ray.last
    }
}
