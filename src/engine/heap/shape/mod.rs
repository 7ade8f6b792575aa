//! The shapes of moves on one heap: offsets, finite or endless, and splits. The heap is variable 0.

mod clipped;
mod offsets;
mod split;

use crate::engine::heap::{Offset, Split};
use crate::engine::line::Line;
use crate::engine::stride::{Multiples, Stride};
use crate::limits::Budget;
use crate::lower::{Failed, Rule, Rules, Step, Term};
use clipped::unclipped;
use dashu_int::UBig;
use offsets::{end_where_guards_do, gains_moves, list_offsets};
use split::split;

pub const HEAP: Term = Term::Var(0);
/// So many of the first heaps may follow other rules. They are solved one option at a time.
pub const LONGEST_PREFIX: i64 = 1 << 11;

#[derive(Debug, Clone, Default)]
pub struct HeapShape {
    /// The shapes hold from this heap on.
    pub regular: u64,
    fixed: Vec<Offset>,
    /// Offsets whose options also have a heap in which there is no move: what they take, and that heap.
    with_dead_heap: Vec<(u64, u64)>,
    /// Endless sets of offsets: a step with the multiples of it that are left out, or any rule that gains moves as the heap grows.
    progressions: Vec<(u64, Vec<i64>)>,
    families: Vec<Line>,
    pub splits: Vec<Split>,
    /// The rules of no known shape. Each leaves one heap.
    pub other: Vec<Rule>,
}

impl HeapShape {
    pub fn of(rules: &Rules, budget: &Budget) -> Option<HeapShape> {
        if rules.heaps != [true] {
            return None;
        }
        let mut shape = HeapShape::default();
        for rule in &rules.rules {
            match Stride::of(rule, rules, budget) {
                Some(Stride { direction, multiples: Multiples::AllBut(excluded) }) => {
                    shape.progressions.push((direction[0] as u64, excluded))
                }
                Some(Stride { direction, multiples: Multiples::Only(multiples) }) => {
                    for multiple in multiples {
                        shape
                            .fixed
                            .push(Offset { take: multiple.checked_mul(direction[0])? as u64, least: 0 });
                    }
                }
                None if let Some(from) = shape.add(rule, rules, budget) => {
                    shape.regular = shape.regular.max(from as u64)
                }
                None if let Some(wider) = shape.with_pieces(rule, rules, budget) => shape = wider,
                None if rule.parts.len() == 1 => shape.other.push(rule.clone()),
                None => return None,
            }
        }
        (shape.other.is_empty() || shape.other.len() < rules.rules.len()).then_some(shape)
    }

    /// Whether the moves are finitely many offsets and splits, so that a period can be proved.
    pub fn is_finite(&self) -> bool {
        !self.is_endless() && self.other.is_empty()
    }

    /// Whether larger heaps may have ever more offsets.
    pub fn is_endless(&self) -> bool {
        self.has_progression() || !self.families.is_empty()
    }

    pub fn has_progression(&self) -> bool {
        !self.progressions.is_empty()
    }

    /// The heaps without a move that some options hold beside the heap that was moved in.
    pub fn dead_heaps(&self) -> impl Iterator<Item = u64> {
        self.with_dead_heap.iter().map(|&(_, dead)| dead)
    }

    /// What no move takes, if a move can take any other number.
    pub fn excluded(&self) -> Option<Vec<u64>> {
        let is_plain = self.regular == 0
            && self.families.is_empty()
            && self.splits.is_empty()
            && self.with_dead_heap.is_empty()
            && self.other.is_empty()
            && self.fixed.iter().all(|offset| offset.least == 0);
        let (_, gaps) = self.progressions.iter().find(|progression| progression.0 == 1 && is_plain)?;
        let is_taken = |take: u64| {
            let has = |(step, gaps): &(u64, Vec<i64>)| {
                take.is_multiple_of(*step) && gaps.binary_search(&((take / step) as i64)).is_err()
            };
            self.progressions.iter().any(has) || self.fixed.iter().any(|offset| offset.take == take)
        };
        Some(gaps.iter().map(|gap| *gap as u64).filter(|gap| !is_taken(*gap)).collect())
    }

    /// The offsets that are legal at some heap up to `top`, and perhaps more, ascending.
    pub fn offsets(&self, top: u64, rules: &Rules, budget: &Budget) -> Result<Vec<Offset>, Failed> {
        let mut offsets = self.fixed.clone();
        offsets.extend(self.with_dead_heap.iter().map(|&(take, _)| Offset { take, least: 0 }));
        for (step, gaps) in &self.progressions {
            budget.grow(&mut offsets, (top / step) as usize).map_err(|_| Failed)?;
            let multiples =
                (1..=top / step).filter(|multiple| gaps.binary_search(&(*multiple as i64)).is_err());
            offsets.extend(multiples.map(|multiple| Offset { take: multiple * step, least: 0 }));
        }
        for family in &self.families {
            list_offsets(family, top as i64, rules, budget, &mut offsets)?;
        }
        offsets.sort_unstable_by_key(|offset| (offset.take, offset.least));
        offsets.dedup_by_key(|offset| offset.take);
        Ok(offsets)
    }

    /// The heaps that each fixed offset leaves of a regular heap, ascending.
    pub fn unsplit_options(&self, heap: &UBig) -> Vec<Vec<UBig>> {
        let plain = self.fixed.iter().map(|offset| (offset.take, offset.least, None));
        let mut moves: Vec<_> =
            plain.chain(self.with_dead_heap.iter().map(|&(take, dead)| (take, 0, Some(dead)))).collect();
        moves.retain(|(take, least, _)| *heap >= UBig::from(*take) + *least);
        moves.sort_unstable_by_key(|&(take, _, dead)| (take, dead));
        moves.dedup_by_key(|&mut (take, _, dead)| (take, dead));
        moves
            .iter()
            .map(|(take, _, dead)| dead.iter().map(|&dead| dead.into()).chain([heap - take]).collect())
            .collect()
    }

    /// With a rule that has a shape once it is taken apart.
    fn with_pieces(&self, rule: &Rule, rules: &Rules, budget: &Budget) -> Option<HeapShape> {
        let ((pieces, mut from), mut shape) = (unclipped(rule, &rules.ranges)?, self.clone());
        for piece in &pieces {
            from = from.max(shape.add(piece, rules, budget)?);
        }
        Some(HeapShape { regular: shape.regular.max(from as u64), ..shape })
    }

    /// Takes in a rule if it has a shape for large heaps, and returns the heap from which on it has.
    fn add(&mut self, rule: &Rule, rules: &Rules, budget: &Budget) -> Option<i64> {
        let mut line = Line::of(rule)?;
        let most = if line.run.is_some() { LONGEST_PREFIX } else { LONGEST_PREFIX << 8 };
        let mut from = line.for_large_heaps(&rules.ranges, most);
        match &line.parts[..] {
            _ if line
                .conditions
                .iter()
                .take_while(|step| !matches!(step, Step::Check(_)))
                .any(|step| *step == Step::Guard(false.into())) => {}
            [a, b] if line.run.is_none() && line.conditions.is_empty() => {
                let (dead, left) = if a[0].reads(0) { (&b[0], &a[0]) } else { (&a[0], &b[0]) };
                let dead = dead.constant().filter(|dead| (0..LONGEST_PREFIX).contains(dead))?;
                let take = HEAP.minus(left).constant().filter(|take| (1..LONGEST_PREFIX).contains(take))?;
                rules.each_option(&[dead], budget, |_| Err(Failed)).ok()?;
                self.with_dead_heap.push((take as u64, dead as u64));
                from = from.max(dead + take);
            }
            [_, _] => {
                let (split, large) = [0, 1].into_iter().find_map(|smaller| split(&line, smaller, rules))?;
                from = from.max(large);
                self.splits.extend((!self.splits.contains(&split)).then_some(split));
            }
            [part] => {
                let take = HEAP.minus(&part[0]);
                let mut line = if take.reads(0) { line.counting(&take)? } else { line };
                end_where_guards_do(&mut line, &rules.ranges);
                from = from.max(line.for_large_heaps(&rules.ranges, most));
                let needless = Step::Guard(line.parts[0][0].at_least_zero());
                line.conditions.retain(|step| *step != needless);
                if !gains_moves(&line, rules) {
                    return None;
                }
                let has_fixed_ends = line.run.as_ref().is_none_or(|run| {
                    run.first
                        .constant()
                        .zip(run.last.as_ref().and_then(Term::constant))
                        .is_some_and(|(first, last)| last.saturating_sub(first) <= 1 << 24)
                });
                if has_fixed_ends && !line.conditions.iter().flat_map(Step::terms).any(|term| term.reads(0)) {
                    let mut offsets = Vec::new();
                    list_offsets(&line, i64::MAX, rules, budget, &mut offsets).ok()?;
                    self.fixed.extend(offsets);
                } else {
                    self.families.push(line);
                }
            }
            _ => return None,
        }
        Some(from)
    }
}
