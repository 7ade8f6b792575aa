//! Chooses the next keying when play leaves the present one.

use super::{Keying, Order, Ranks, Strides};
use crate::lower::{Cell, Rules};

/// A smaller box is no worse than ranks.
const SMALL_BOX: u64 = 1 << 23;

/// Which orders of sorted cells may still be tried. Each is given up for good, so that no two take turns for ever.
#[derive(Debug, Clone)]
pub struct Growth(Vec<Order>);

impl Growth {
    pub fn new(rules: &Rules) -> Growth {
        // Equal heaps are in both orders. If the rules do not sort them, they are most likely the rows of a diagram.
        Growth(match rules.slots() >= 3 && !rules.heaps.contains(&false) {
            true if rules.unordered.is_empty() => vec![Order::Descending, Order::Ascending],
            true => vec![Order::Ascending],
            false => Vec::new(),
        })
    }

    /// A keying that holds `cells`, and the cells of `keys` in the old one. A box also holds `reach`.
    pub fn next(
        &mut self,
        old: &Keying,
        keys: impl Iterator<Item = u64>,
        cells: &[i64],
        reach: Option<&[i64]>,
        rules: &Rules,
    ) -> Option<Keying> {
        let (slots, ranges) = (rules.slots(), &rules.ranges[..rules.slots()]);
        let wanted = [cells, reach.unwrap_or_default()].concat();
        let covering =
            |strides: &Strides| strides.covering(&wanted, ranges).or_else(|| strides.covering(cells, ranges));
        if let Keying::Strides(strides) = old {
            let boxed = covering(strides);
            if self.0.is_empty() || boxed.as_ref().is_some_and(|boxed| boxed.cells() <= SMALL_BOX) {
                return boxed.map(Keying::Strides);
            }
        }
        let (mut greatest, mut cell) = (vec![0; slots], Cell::new());
        let mut take_in = |cell: &[i64]| {
            self.0.retain(|order| order.holds(cell));
            greatest.iter_mut().zip(cell).for_each(|(most, value)| *most = *value.max(most));
        };
        cells.chunks(slots).for_each(&mut take_in);
        for key in keys {
            old.cell(key, &mut cell);
            take_in(&cell);
        }
        greatest.iter_mut().zip(reach.unwrap_or_default()).for_each(|(most, top)| *most = *top.max(most));
        let (boxed, with_room) = match old {
            Keying::Strides(strides) => (covering(strides), 0),
            Keying::Ranks(ranks) => {
                (Strides::default().covering(&greatest, ranges), ranks.extent() + ranks.extent() / 8)
            }
        };
        let extent = greatest.iter().max()?.saturating_add(1).max(with_room);
        match (self.0.first().and_then(|order| Ranks::new(*order, slots, extent)), boxed) {
            (Some(ranks), boxed) if boxed.as_ref().is_none_or(|boxed| ranks.cells() < boxed.cells() / 2) => {
                Some(Keying::Ranks(ranks))
            }
            (_, boxed) => {
                self.0.retain(|_| matches!(old, Keying::Strides(_)));
                boxed.map(Keying::Strides)
            }
        }
    }
}
