//! Values of impartial games with entailing, carry-on and winning moves, in normal play.
//!
//! A part G is described by the Nim heaps n beside which the mover wins by moving in G. Its value is the least
//! other n, or `moon` if there is none. A loony neighbour acts as a heap larger than all.

use crate::theory::nimber::mex;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The heaps beside which the mover wins: those listed, or if `all_but`, all the others.
#[derive(Debug, Clone, Default)]
pub struct Wins {
    /// `None` for `moon`.
    pub value: Option<u64>,
    /// Each part's own set, and the value of the parts beside it. A sum is kept so, because its set is seldom needed.
    parts: Arc<[(Arc<Heaps>, Option<u64>)]>,
}

#[derive(Debug, Clone, Default)]
struct Heaps {
    listed: BTreeSet<u64>,
    all_but: bool,
}

impl Heaps {
    fn contains(&self, heap: u64) -> bool {
        self.listed.contains(&heap) != self.all_but
    }

    fn complement(self) -> Heaps {
        Heaps { all_but: !self.all_but, ..self }
    }

    fn add(&mut self, other: &Heaps) {
        let all_but = self.all_but || other.all_but;
        let candidates = self.listed.union(&other.listed).copied();
        self.listed =
            candidates.filter(|heap| (self.contains(*heap) || other.contains(*heap)) != all_but).collect();
        self.all_but = all_but;
    }
}

impl Wins {
    fn of(heaps: Heaps) -> Wins {
        let value = if heaps.all_but {
            heaps.listed.first().copied()
        } else {
            Some(mex(heaps.listed.iter().copied()))
        };
        Wins { value, parts: [(Arc::new(heaps), Some(0))].into() }
    }

    fn heaps(&self) -> Heaps {
        let mut heaps = Heaps::default();
        for (own, beside) in self.parts.iter() {
            let listed =
                beside.iter().flat_map(|beside| own.listed.iter().map(move |heap| heap ^ beside)).collect();
            heaps.add(&Heaps { listed, all_but: own.all_but });
        }
        heaps
    }

    /// Whether the mover wins by moving here, beside a position of that value.
    pub fn beside(&self, value: Option<u64>) -> bool {
        let heaps = self.heaps();
        value.map_or(heaps.all_but, |heap| heaps.contains(heap))
    }
}

impl Wins {
    pub fn sum(values: &[Wins]) -> Wins {
        let loony = values.iter().filter(|wins| wins.value.is_none()).count();
        let total = values.iter().filter_map(|wins| wins.value).fold(0, |sum, value| sum ^ value);
        let parts = values.iter().flat_map(|wins| {
            let others =
                (loony == usize::from(wins.value.is_none())).then(|| total ^ wins.value.unwrap_or(0));
            wins.parts.iter().map(move |(own, beside)| (own.clone(), beside.zip(others).map(|(a, b)| a ^ b)))
        });
        Wins { value: (loony == 0).then_some(total), parts: parts.collect() }
    }
}

/// The options of a position, as far as they have been seen.
#[derive(Default)]
pub struct Options {
    ordinary: Vec<u64>,
    others: Heaps,
}

impl Options {
    pub fn ordinary(&mut self, option: &Wins) {
        self.ordinary.extend(option.value);
    }

    pub fn entailing(&mut self, option: &Wins) {
        self.others.add(&option.heaps().complement());
    }

    pub fn carry_on(&mut self, option: &Wins) {
        self.others.add(&Heaps { listed: option.value.into_iter().collect(), all_but: true });
    }

    pub fn winning(&mut self) {
        self.others = Heaps::default().complement();
    }

    pub fn wins(mut self) -> Wins {
        self.others.add(&Heaps { listed: self.ordinary.into_iter().collect(), all_but: false });
        Wins::of(self.others)
    }
}
