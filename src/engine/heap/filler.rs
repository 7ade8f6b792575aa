//! Feeds the one-heap engine from a game's shape, and decides how far to solve and when to refuse.

use crate::engine::heap::HeapShape;
use crate::engine::heap::{HeapRules, HeapTable, Offset};
use crate::engine::table::{Goal, OtherMoves, Table, Unfilled};
use crate::engine::tabled::towards;
use crate::engine::{Engine, Filler, Game, Method, Methods, Reach, Refusal, Tabled};
use crate::fault::{Fault, counted};
use crate::limits::{Budget, Bytes, Stop};
use crate::lower::keying::Keying;
use crate::lower::{Failed, Rules};
use crate::native::Lister;
use crate::theory::nimber::mex;
use crate::theory::period::{Period, ProvedPeriod, all_but, all_but_counts};
use crate::value::Signature;
use dashu_int::UBig;
use std::sync::Arc;

pub const OFFSETS: Method =
    Method { name: "fixed offsets", reason: "moves subtract amounts that do not depend on the position" };
const TAKE_AND_BREAK: Method =
    Method { name: "take-and-break", reason: "moves take a fixed number and split the rest in every way" };
pub const PERIOD: Method = Method { name: "a proved period", reason: "it answers for heaps of any size" };

/// The work for which a period is looked for, before a heap that no table can hold is refused: a few seconds' worth.
const PATIENCE: u64 = 4_000_000_000;
/// The same for a period with a saltus, in heaps.
const MOST_HEAPS_FOR_A_SALTUS: u64 = 1 << 23;
/// The most that an offset may take, for a proof to be near.
const LONGEST_WINDOW: u64 = 1 << 22;

pub struct OneHeap {
    rules: Arc<Rules>,
    pub shape: Arc<HeapShape>,
    goal: Goal,
    table: Option<HeapTable>,
    /// The offsets that the table has, which are all those of the heaps up to `listed_to`.
    pub offsets: Vec<Offset>,
    listed_to: u64,
    other: Option<Lister>,
    with_saltus: Option<ProvedPeriod>,
}

impl From<Failed> for Refusal {
    fn from(_: Failed) -> Refusal {
        Refusal::Declined
    }
}

pub fn recognise(game: &Game, budget: &Budget) -> Option<Box<dyn Engine>> {
    let shape = game.right.is_none().then(|| HeapShape::of(game.left, budget))??;
    Some(Tabled::<OneHeap>::boxed(Arc::new(shape), game.left))
}

impl Filler for OneHeap {
    type Shape = Arc<HeapShape>;

    fn prefers_values(shape: &Arc<HeapShape>, goal: Goal) -> bool {
        !goal.misere && shape.excluded().is_some()
    }

    fn table(&self) -> Option<&dyn Table> {
        Some(self)
    }

    fn record(&self, game: &Signature, methods: &mut Methods) {
        methods.record_for(
            game,
            if self.shape.splits.is_empty() { OFFSETS } else { TAKE_AND_BREAK },
            self.other.is_some(),
        );
        if self.with_saltus.is_some() || self.table.as_ref().is_some_and(|table| table.period().is_some()) {
            methods.record_for(game, PERIOD, false);
        }
    }

    fn new(rules: &Arc<Rules>, shape: &Arc<HeapShape>, goal: Goal, budget: &Budget) -> OneHeap {
        let other = (!shape.other.is_empty())
            .then(|| Lister::new(Arc::new(rules.with(shape.other.clone())), false, budget));
        OneHeap {
            rules: rules.clone(),
            shape: shape.clone(),
            goal,
            table: None,
            offsets: Vec::new(),
            listed_to: 0,
            other,
            with_saltus: None,
        }
    }

    fn solve(&mut self, cell: &[i64], reach: Option<&Reach>, budget: &Budget) -> Result<(), Refusal> {
        let (heap, solved) = (cell[0] as u64, self.solved());
        let top = match reach {
            Some(reach) if self.fits(reach.top[0] as u64, budget).is_ok() => {
                towards(heap, reach.top[0] as u64, reach.is_certain)
            }
            _ => heap.max(solved + solved / 8),
        };
        if top > budget.thresholds().saltus_heap
            && self.shape.excluded().is_some()
            && self.prove(top, budget)?.is_some()
        {
            return Ok(());
        }
        if heap <= budget.thresholds().cheap_table {
            return self.extend(top, budget);
        }
        self.require_dense(budget)?;
        match self.fits(heap, budget) {
            Ok(()) => self.extend(top, budget),
            Err(Stop::Memory { .. }) if self.can_prove() => self.prove_or_refuse(&heap.into(), budget),
            Err(stop) => Err(stop.into()),
        }
    }
}

impl OneHeap {
    /// Refuses rules under which play from a large heap may reach few of the smaller ones, and no proof is near.
    fn require_dense(&mut self, budget: &Budget) -> Result<(), Refusal> {
        self.extend(self.shape.regular + 64, budget)?;
        let take = |offset: Option<&Offset>| offset.map(|offset| offset.take);
        let has_small_steps = !self.shape.splits.is_empty()
            || take(self.offsets.first()).is_some_and(|smallest| smallest <= 64);
        let has_short_window =
            self.can_prove() && take(self.offsets.last()).is_none_or(|largest| largest <= LONGEST_WINDOW);
        if has_small_steps || has_short_window { Ok(()) } else { Err(Refusal::Sparse) }
    }

    fn can_prove(&self) -> bool {
        self.shape.is_finite() || self.goal == Goal::GRUNDY && self.shape.excluded().is_some()
    }

    /// Solves more heaps until the period is proved, but none past `most`.
    pub fn prove(&mut self, most: u64, budget: &Budget) -> Result<Option<ProvedPeriod>, Refusal> {
        match self.shape.excluded().filter(|_| self.goal == Goal::GRUNDY) {
            Some(excluded) => {
                for count in all_but_counts(&excluded).take_while(|count| *count <= most.max(64)) {
                    if self.with_saltus.is_some() {
                        break;
                    }
                    self.extend(count, budget)?;
                    let mut values = vec![0; count as usize];
                    self.copy_row(&[0], &mut values);
                    self.with_saltus = all_but(&values, &excluded);
                }
            }
            None if self.shape.is_finite() => self.extend(most, budget)?,
            None => {}
        }
        Ok(self.period())
    }

    /// Looks for a period for a while, for the sake of a heap that no table can hold.
    pub fn prove_or_refuse(&mut self, heap: &UBig, budget: &Budget) -> Result<(), Refusal> {
        self.require_dense(budget)?;
        match &mut self.table {
            Some(table) if self.shape.is_finite() => table.seek_period(PATIENCE, budget)?,
            _ => _ = self.prove(MOST_HEAPS_FOR_A_SALTUS, budget)?,
        }
        if self.period().is_some() {
            return Ok(());
        }
        let digits = heap.to_string().len() - 1;
        let size = u64::try_from(heap).map_or(format!("10^{digits} bytes"), |bytes| Bytes(bytes).to_string());
        let (tried, help) = match self.can_prove() {
            true => (
                format!("no period is proved by the first {}", counted(self.solved(), "heap")),
                "`period(RULESET)` looks for one as long as the limits allow",
            ),
            false => (
                "no theorem here can prove a period for these rules".into(),
                "a period that is only observed never answers for a heap",
            ),
        };
        Err(Refusal::Fault(
            Fault::out_of_reach(format!(
                "this heap is out of reach: {tried}, and a table up to it would take about {size}"
            ))
            .help(help),
        ))
    }

    pub fn period(&self) -> Option<ProvedPeriod> {
        self.with_saltus.or(self.table.as_ref().and_then(HeapTable::period).copied())
    }

    /// The value of a heap of any size, if a table or a proved period has it.
    pub fn value_of(&self, heap: &UBig) -> Option<UBig> {
        let stored = |heap: u64| self.table.as_ref()?.get(&[heap.try_into().ok()?]).map(UBig::from);
        u64::try_from(heap).ok().and_then(stored).or_else(|| {
            let Period { start, length, saltus } = self.period()?.period;
            let beyond = heap - UBig::from(start);
            Some(stored(start + &beyond % length)? + beyond / length * saltus as u64)
        })
    }

    fn solved(&self) -> u64 {
        self.table.as_ref().map_or(0, HeapTable::solved)
    }

    fn fits(&self, top: u64, budget: &Budget) -> Result<(), Stop> {
        let bits_each = if self.shape.has_progression() {
            160
        } else if self.goal.outcomes_only {
            1
        } else {
            8
        };
        budget.reserve::<u8>((top / 8).saturating_mul(bits_each))
    }

    fn extend(&mut self, top: u64, budget: &Budget) -> Result<(), Refusal> {
        if self.table.is_none() || top > self.listed_to {
            self.list_offsets(top, budget)?;
        }
        let keying = self.other.as_ref().and_then(|_| Keying::of_heaps([i128::from(top) + 1].into_iter()));
        let mut list = self.other.as_mut().zip(keying).map(|(lister, keying)| {
            move |cell: &[i64], options: &mut Vec<u64>| {
                lister
                    .append_keys(cell, &keying, options, budget)
                    .map_err(|_| Unfilled::after_failure(budget))
            }
        });
        let table = self.table.as_mut().expect("listing the offsets makes the table");
        Ok(table.extend(top, list.as_mut().map(|list| list as OtherMoves), budget)?)
    }

    fn list_offsets(&mut self, top: u64, budget: &Budget) -> Result<(), Refusal> {
        let listed_to = if self.shape.is_endless() {
            top.max(self.listed_to.saturating_mul(2)).max(self.shape.regular).max(64)
        } else {
            u64::MAX
        };
        let mut offsets = self.shape.offsets(listed_to, &self.rules, budget)?;
        offsets.retain(|offset| offset.take <= listed_to);
        match &mut self.table {
            Some(table) if offsets.starts_with(&self.offsets) => {
                table.add_offsets(offsets[self.offsets.len()..].iter().copied())
            }
            _ => {
                let rules = HeapRules {
                    prefix: self.prefix(budget)?,
                    offsets: offsets.clone(),
                    splits: self.shape.splits.clone(),
                    complete: self.shape.is_finite(),
                };
                self.table = Some(HeapTable::new(rules, self.goal));
            }
        }
        (self.offsets, self.listed_to) = (offsets, listed_to);
        Ok(())
    }

    /// The values of the heaps below those for which the shape holds.
    fn prefix(&self, budget: &Budget) -> Result<Vec<u32>, Failed> {
        let (mut values, mut options) = (Vec::<u32>::new(), Vec::new());
        for heap in 0..self.shape.regular as i64 {
            self.rules.each_option(&[heap], budget, |parts| {
                let sum = parts.iter().try_fold(0, |sum, part| {
                    values.get(*part as usize).map(|value| sum ^ value).ok_or(Failed)
                })?;
                options.push(if parts.is_empty() { self.goal.misere.into() } else { u64::from(sum) });
                Ok(())
            })?;
            let value =
                if options.is_empty() { self.goal.misere.into() } else { mex(options.drain(..)) as u32 };
            values.push(if self.goal.outcomes_only { value.min(1) } else { value });
        }
        Ok(values)
    }
}

impl Table for OneHeap {
    fn get(&self, cell: &[i64]) -> Option<u32> {
        self.value(cell)?.try_into().ok()
    }

    fn value(&self, cell: &[i64]) -> Option<u64> {
        let table = self.table.as_ref()?;
        table.get(cell).map(u64::from).or_else(|| {
            let Period { start, length, saltus } = self.with_saltus?.period;
            let beyond = u64::try_from(cell[0]).ok()? - start;
            Some(u64::from(table.get(&[(start + beyond % length) as i64])?) + beyond / length * saltus as u64)
        })
    }

    fn copy_row(&self, cell: &[i64], values: &mut [u32]) -> usize {
        match self.table.as_ref().map_or(0, |table| table.copy_row(cell, values)) {
            0 => values
                .iter_mut()
                .zip((cell[0]..i64::MAX).map_while(|heap| self.get(&[heap])))
                .map(|(slot, value)| *slot = value)
                .count(),
            copied => copied,
        }
    }

    fn skip_n_positions(&self, cell: &[i64]) -> i64 {
        self.table.as_ref().map_or(cell[0], |table| table.skip_n_positions(cell))
    }
}
