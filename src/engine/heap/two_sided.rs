//! The outcomes of a one-heap game in which each player has finitely many offsets, with a proof of their period.

use crate::engine::heap::HeapShape;
use crate::limits::{Budget, Stop};
use crate::lower::{Failed, Rules};
use crate::theory::period::{ProvedPeriod, window_period};
use crate::theory::verdict::Verdict;
use crate::value::Ending;
use dashu_int::UBig;

pub struct TwoSided {
    pub ending: Ending,
    takes: [Vec<usize>; 2],
    /// From this heap on every offset is legal, and no other move.
    pub regular: usize,
    /// For Left and for Right moving first. The caller supplies those below `regular`.
    pub verdicts: Vec<[Verdict; 2]>,
    pub period: Option<ProvedPeriod>,
}

impl TwoSided {
    pub fn new(sides: [&Rules; 2], ending: Ending, budget: &Budget) -> Option<TwoSided> {
        let mut regular = 1;
        let [left, right] = sides.map(|rules| {
            let shape =
                HeapShape::of(rules, budget).filter(|shape| shape.is_finite() && shape.splits.is_empty())?;
            // The shape knows only that this player cannot move in such a heap.
            let is_dead = |heap: u64| {
                sides.iter().all(|side| side.each_option(&[heap as i64], budget, |_| Err(Failed)).is_ok())
            };
            shape.dead_heaps().all(is_dead).then_some(())?;
            let offsets = shape.offsets(u64::MAX, rules, budget).ok()?;
            regular = offsets
                .iter()
                .fold(shape.regular.max(regular), |regular, offset| regular.max(offset.take + offset.least));
            // Who wins when a player is stuck may depend on the heap in any way.
            (ending != Ending::Winner || !offsets.is_empty())
                .then(|| offsets.iter().map(|offset| offset.take as usize).collect())
        });
        Some(TwoSided {
            ending,
            takes: [left?, right?],
            regular: usize::try_from(regular).ok()?,
            verdicts: Vec::new(),
            period: None,
        })
    }

    /// Solves heaps until the period is proved, or those up to `top` are solved.
    pub fn extend(&mut self, top: u64, budget: &Budget) -> Result<(), Stop> {
        while self.period.is_none() && self.verdicts.len() as u64 <= top {
            let more = self.verdicts.len() + 16;
            budget.grow(&mut self.verdicts, more)?;
            for heap in self.verdicts.len()..self.verdicts.len() + more {
                budget.check()?;
                let best = |side: usize| {
                    self.takes[side]
                        .iter()
                        .map(|take| self.verdicts[heap - take][1 - side].seen_by(false))
                        .max()
                };
                self.verdicts.push(
                    [0, 1].map(|side| best(side).unwrap_or(Verdict::from_win(self.ending == Ending::Misere))),
                );
            }
            self.try_proof();
        }
        Ok(())
    }

    pub fn try_proof(&mut self) {
        let window = self.takes.iter().flatten().copied().max().unwrap_or(0);
        self.period = window_period(&self.verdicts, self.regular, window);
    }

    pub fn offset_count(&self) -> usize {
        self.takes.iter().map(Vec::len).sum()
    }

    pub fn of(&self, heap: &UBig) -> Option<[Verdict; 2]> {
        let stored = usize::try_from(heap).ok().and_then(|heap| self.verdicts.get(heap)).copied();
        stored.or_else(|| {
            self.period.map(|ProvedPeriod { period, .. }| {
                self.verdicts[(period.start + (heap - UBig::from(period.start)) % period.length) as usize]
            })
        })
    }
}
