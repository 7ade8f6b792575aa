//! The table of a one-heap game. It grows on demand, until a proved period answers for every heap.

use super::grundy::Grundy;
use super::proof;
use super::rules::{HeapRules, Moves, Offset, Split};
use super::sieve::Sieve;
use super::values::{Values, with_list};
use crate::engine::simd::Vectors;
use crate::engine::table::{Goal, OtherMoves, Table, Unfilled};
use crate::limits::{Budget, Stop};
use crate::theory::period::ProvedPeriod;

/// Progress is reported in steps of so many heaps.
const STEP: usize = 1 << 12;

pub struct HeapTable {
    goal: Goal,
    prefix: usize,
    offsets: Vec<Offset>,
    splits: Vec<Split>,
    /// The least heap at which an offset is legal.
    first_move: u64,
    engine: Engine,
    /// With how many heaps a proof is next tried. `None` if the rules allow none.
    next_proof: Option<usize>,
    period: Option<ProvedPeriod>,
    other_options: Vec<u64>,
    /// Counted at each multiple of `STEP`, so that it does not depend on where earlier questions stopped.
    work: u64,
    pub(super) vectors: Vectors,
}

enum Engine {
    Outcomes(Box<Sieve>),
    Grundy(Grundy),
}

impl HeapTable {
    pub fn new(rules: HeapRules, goal: Goal) -> Self {
        let HeapRules { prefix, offsets, splits, complete } = rules;
        let regular = proof::first_regular_heap(&offsets, prefix.len());
        HeapTable {
            goal,
            prefix: prefix.len(),
            first_move: offsets.iter().fold(u64::MAX, |first, offset| first.min(offset.first_heap())),
            offsets,
            splits,
            engine: if goal.outcomes_only {
                Engine::Outcomes(Box::new(Sieve::new(&prefix)))
            } else {
                Engine::Grundy(Grundy::new(prefix))
            },
            next_proof: complete.then_some(regular.saturating_add(regular.min(STEP) * 2 + 16)),
            period: None,
            other_options: Vec::new(),
            work: 0,
            vectors: Vectors::widest(),
        }
    }

    /// Continues an endless set of offsets. Every take up to `top` must be added before `extend(top)`.
    pub fn add_offsets(&mut self, more: impl IntoIterator<Item = Offset>) {
        for offset in more {
            debug_assert!(
                self.next_proof.is_none() && self.offsets.last().is_none_or(|last| last.take < offset.take)
            );
            self.first_move = self.first_move.min(offset.first_heap());
            self.offsets.push(offset);
        }
    }

    /// Solves the heaps up to `top`, or fewer if a period is proved on the way.
    pub fn extend(&mut self, top: u64, other: Option<OtherMoves>, budget: &Budget) -> Result<(), Unfilled> {
        self.extend_within(top, u64::MAX, other, budget)
    }

    /// Solves heaps until a period is proved, or all the heaps so far have taken this much work.
    pub fn seek_period(&mut self, work: u64, budget: &Budget) -> Result<(), Unfilled> {
        self.extend_within(work / work_per_heap(&self.offsets), work, None, budget)
    }

    fn extend_within(
        &mut self,
        top: u64,
        most_work: u64,
        other: Option<OtherMoves>,
        budget: &Budget,
    ) -> Result<(), Unfilled> {
        let xor_applies = !self.goal.misere && !self.goal.outcomes_only;
        let ends = self.splits.iter().all(|split| split.take > 0 || split.least > 0);
        if !(self.splits.is_empty() || xor_applies && ends) || other.is_some() && self.next_proof.is_some() {
            return Err(Unfilled::Declined);
        }
        let end = usize::try_from(top).unwrap_or(usize::MAX).saturating_add(1);
        if self.next_proof.is_none_or(|heaps| heaps >= end) && self.period.is_none() {
            self.engine.reserve(end, budget)?;
        }
        let mut moves = Moves {
            offsets: &self.offsets,
            splits: &self.splits,
            other,
            other_options: &mut self.other_options,
            stuck_wins_below: if self.goal.misere { self.first_move } else { 0 },
        };
        while self.period.is_none() && self.engine.solved() < end && self.work < most_work {
            budget.check()?;
            let stage = end.min(self.next_proof.unwrap_or(end));
            self.engine.reserve(stage, budget)?;
            let step = stage.min((self.engine.solved() + 1).next_multiple_of(STEP));
            match &mut self.engine {
                Engine::Outcomes(sieve) => sieve.fill(step, &mut moves, self.vectors, budget)?,
                Engine::Grundy(grundy) => grundy.fill(step, &mut moves, self.vectors, budget)?,
            }
            if step.is_multiple_of(STEP) {
                budget.advance(STEP as u64);
                let splits =
                    if let Engine::Grundy(grundy) = &self.engine { grundy.work_of_splits() } else { 0 };
                self.work = step as u64 * work_per_heap(&self.offsets) + splits;
            }
            if self.next_proof == Some(step) {
                // Splits make each further value dear, so a proof is tried more often.
                self.next_proof = Some(step + if self.splits.is_empty() { step / 2 } else { step / 8 });
                self.period = self.engine.prove(&self.offsets, &self.splits, self.prefix, budget)?;
            }
        }
        Ok(())
    }

    /// The number of heaps stored.
    pub fn solved(&self) -> u64 {
        self.engine.solved() as u64
    }

    pub fn period(&self) -> Option<&ProvedPeriod> {
        self.period.as_ref()
    }

    /// The stored heap that is known to have the value of `heap`.
    fn stored(&self, heap: u64) -> Option<usize> {
        if heap < self.solved() {
            return Some(heap as usize);
        }
        self.period.map(|ProvedPeriod { period, .. }| {
            (period.start + (heap - period.start) % period.length) as usize
        })
    }
}

/// In about nanoseconds, and without the splits.
fn work_per_heap(offsets: &[Offset]) -> u64 {
    32 + offsets.len() as u64 / 16
}

impl Table for HeapTable {
    fn get(&self, cell: &[i64]) -> Option<u32> {
        let mut value = [0];
        self.engine.copy(self.stored(u64::try_from(cell[0]).ok()?)?, &mut value);
        Some(value[0])
    }

    fn copy_row(&self, cell: &[i64], values: &mut [u32]) -> usize {
        let Ok(heap) = u64::try_from(cell[0]) else { return 0 };
        let mut copied = 0;
        while copied < values.len()
            && let Some(first) = self.stored(heap + copied as u64)
        {
            let count = (values.len() - copied).min(self.engine.solved() - first);
            self.engine.copy(first, &mut values[copied..][..count]);
            copied += count;
        }
        copied
    }

    /// Gives `i64::MAX` if every later heap is N.
    fn skip_n_positions(&self, cell: &[i64]) -> i64 {
        let Ok(mut heap) = u64::try_from(cell[0]) else { return cell[0] };
        // The rest of the table, and then two more stretches, cover a whole period.
        for _ in 0..3 {
            let Some(first) = self.stored(heap) else { return heap as i64 };
            match self.engine.next_p_position(first) {
                Some(found) => return i64::try_from(heap + (found - first) as u64).unwrap_or(i64::MAX),
                None => heap += (self.engine.solved() - first) as u64,
            }
        }
        i64::MAX
    }
}

impl Engine {
    fn solved(&self) -> usize {
        match self {
            Engine::Outcomes(sieve) => sieve.solved,
            Engine::Grundy(grundy) => grundy.values.len(),
        }
    }

    fn reserve(&mut self, end: usize, budget: &Budget) -> Result<(), Stop> {
        let more = end.saturating_sub(self.solved());
        match self {
            Engine::Outcomes(sieve) => sieve.reserve(end, budget),
            Engine::Grundy(grundy) => with_list!(&mut grundy.values, list => budget.grow(list, more)),
        }
    }

    fn copy(&self, first: usize, values: &mut [u32]) {
        match self {
            Engine::Outcomes(sieve) => {
                (first..).zip(values).for_each(|(heap, value)| *value = sieve.wins.get(heap).into())
            }
            Engine::Grundy(grundy) => grundy.values.copy(first, values),
        }
    }

    fn next_p_position(&self, first: usize) -> Option<usize> {
        match self {
            Engine::Outcomes(sieve) => sieve.wins.first_clear(first..sieve.solved),
            Engine::Grundy(grundy) => grundy.values.next_zero(first),
        }
    }

    fn prove(
        &self,
        offsets: &[Offset],
        splits: &[Split],
        prefix: usize,
        budget: &Budget,
    ) -> Result<Option<ProvedPeriod>, Stop> {
        // The search for a repetition may keep a number for each value of the stretch that it looks for.
        let window = offsets.last().map_or(0, |offset| offset.take);
        budget.reserve::<usize>(if splits.is_empty() { window } else { self.solved() as u64 / 2 })?;
        Ok(match self {
            Engine::Outcomes(sieve) => {
                budget.reserve::<bool>(sieve.solved)?;
                let outcomes: Vec<_> = (0..sieve.solved).map(|heap| sieve.wins.get(heap)).collect();
                proof::prove(&outcomes, offsets, splits, prefix)
            }
            Engine::Grundy(grundy) => {
                with_list!(&grundy.values, list => proof::prove(list, offsets, splits, prefix))
            }
        })
    }
}
