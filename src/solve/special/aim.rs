//! Winning moves in a heap that has too many moves to try. The engine says which heaps to leave, and the rules are
//! then asked only for the move that leaves them.

use super::one_heap::OneHeap;
use super::steering::Aim;
use crate::compile::ir::MoveKind;
use crate::eval::Choice;
use crate::limits::{Budget, Stop};
use crate::solve::heap::Split;
use crate::solve::table::Goal;
use crate::solve::{Listing, Play, Solved, Solver, Turn, Wanted};
use crate::theory::period::Period;
use crate::value::{Class, Ending, Part, Parts};
use dashu_int::{IBig, UBig};

/// No more are listed for one heap, whatever is wanted.
const MOST_AIMS: usize = 1 << 20;

impl Solver {
    /// Adds the winning moves in one part of a won turn. False if they must be found by trying every move.
    pub(in crate::solve) fn aimed_plays(
        &mut self,
        turn: &Turn,
        class: Class,
        index: usize,
        wanted: Wanted,
        listing: &mut Listing,
    ) -> Solved<bool> {
        let part = &turn.position.parts[index];
        if part.size() < self.budget.thresholds().aimed_part
            || class != Class::SHORT_IMPARTIAL
            || turn.position.ending != Ending::Normal
            || turn.hero != 0
            || turn.entailed.is_some()
        {
            return Ok(false);
        }
        let (all, pieces) = (self.hinted(&turn.position.parts)?, self.hinted(std::slice::from_ref(part))?);
        let (total, most) = (self.nim_value(&all)?, wanted.most.saturating_add(1).min(MOST_AIMS));
        let (mut plays, mut is_cut_short) = (Vec::new(), false);
        for piece in 0..pieces.len() {
            let Some(aims) = self.aims(&pieces, piece, &total, most)? else { return Ok(false) };
            is_cut_short |= aims.len() >= most;
            if is_cut_short && most == MOST_AIMS {
                listing.is_cut_short = true;
                return Ok(true);
            }
            for aim in aims {
                let mut found = self.moves_to(part, &aim)?;
                if found.is_empty() {
                    // Only the part itself is sure to have the move, and not one that a hint likens to it.
                    if pieces[..] != *std::slice::from_ref(part) {
                        return Ok(false);
                    }
                    let choice = Choice { to: aim.pieces, kind: MoveKind::Ordinary, points: None };
                    found.push((self.label(part, &choice, None)?, choice));
                }
                plays.extend(found.into_iter().map(|(label, choice)| Play {
                    label,
                    part: index,
                    step: turn.step(index, &choice),
                }));
            }
        }
        plays.into_iter().try_for_each(|play| listing.add(play, wanted.most).map(drop))?;
        listing.is_cut_short |= is_cut_short;
        Ok(true)
    }

    fn aims(&mut self, pieces: &Parts, piece: usize, total: &UBig, most: usize) -> Solved<Option<Vec<Aim>>> {
        let Some(atom) = pieces[piece].atom().filter(|atom| !atom.negated) else { return Ok(None) };
        let (Some(heap), Some(layout)) = (atom.only_heap(), self.planned(atom)?) else { return Ok(None) };
        let (target, budget) = (self.nim_value(&pieces[piece..=piece])? ^ total, self.budget.clone());
        let options = self.with_one_heap(&atom.ruleset, &layout, Goal::GRUNDY, |engine| {
            if engine.shape.excluded().is_some() {
                engine.prove(1 << 20, &budget)?;
            }
            Ok(options_of_value(engine, &heap, &target, most, &budget)?)
        })?;
        let aim = |heaps: Vec<UBig>| {
            let left = heaps.iter().map(|left| {
                layout
                    .fields([left.clone().into()].into_iter())
                    .map(|fields| Part::new(atom.ruleset.clone(), fields))
            });
            let pieces = pieces[..piece]
                .iter()
                .cloned()
                .map(Some)
                .chain(left)
                .chain(pieces[piece + 1..].iter().cloned().map(Some))
                .collect::<Option<_>>()?;
            let taken = heaps.iter().fold(IBig::from(heap.clone()), |taken, left| taken - left);
            Some(Aim { pieces, left: heaps.into_iter().map(IBig::from).collect(), taken })
        };
        Ok(options.flatten().and_then(|options| options.into_iter().map(aim).collect()))
    }
}

/// Up to `most` options of `heap` whose value is `target`, each as the heaps that it leaves.
/// `None` if the shape does not list them all, or if they are few enough to try.
fn options_of_value(
    engine: &OneHeap,
    heap: &UBig,
    target: &UBig,
    most: usize,
    budget: &Budget,
) -> Result<Option<Vec<Vec<UBig>>>, Stop> {
    let (shape, period) = (&engine.shape, engine.period().map(|proved| proved.period));
    if *heap < shape.regular.into() || engine.value_of(heap).is_none() {
        return Ok(None);
    }
    match (shape.excluded(), period) {
        (Some(excluded), Some(period @ Period { saltus: 1.., .. })) => {
            let is_legal = |left: &UBig| {
                left < heap && !u64::try_from(heap - left).is_ok_and(|take| excluded.contains(&take))
            };
            let mut left: Vec<_> = heaps_of_value(engine, period, target).filter(is_legal).collect();
            left.sort_unstable_by(|a, b| b.cmp(a));
            Ok(Some(left.into_iter().map(|left| vec![left]).collect()))
        }
        _ if shape.is_finite() && !shape.splits.is_empty() => {
            let mut options = shape.unsplit_options(heap);
            options.retain(|heaps| value_of_sum(engine, heaps) == *target);
            for split in &shape.splits {
                add_splits(engine, *split, heap, target, most, budget, &mut options)?;
            }
            Ok(Some(options))
        }
        _ => Ok(None),
    }
}

fn value_of_sum(engine: &OneHeap, heaps: &[UBig]) -> UBig {
    heaps.iter().fold(UBig::ZERO, |sum, heap| sum ^ engine.value_of(heap).unwrap_or_default())
}

/// With a saltus, each residue has the value `target` at most once.
fn heaps_of_value(engine: &OneHeap, period: Period, target: &UBig) -> impl Iterator<Item = UBig> {
    let (Period { start, length, .. }, saltus) = (period, period.saltus as u64);
    (0..start + length).filter_map(move |small| {
        let short = UBig::try_from(IBig::from(target.clone()) - engine.value_of(&small.into())?).ok()?;
        (short.is_zero() || small >= start && &short % saltus == 0).then(|| short / saltus * length + small)
    })
}

fn add_splits(
    engine: &OneHeap,
    split: Split,
    heap: &UBig,
    target: &UBig,
    most: usize,
    budget: &Budget,
    options: &mut Vec<Vec<UBig>>,
) -> Result<(), Stop> {
    let Ok(rest) = UBig::try_from(IBig::from(heap.clone()) - split.take) else { return Ok(()) };
    let (period, mut last_found) = (engine.period().map(|proved| proved.period), split.least);
    for smaller in
        (split.least..).take_while(|smaller| UBig::from(2 * smaller + u64::from(split.unequal)) <= rest)
    {
        budget.check()?;
        // While the larger part is periodic, one whole period without a find means that none is left.
        let is_hopeless = period.is_some_and(|Period { start, length, .. }| {
            rest > (2 * start).into() && smaller > last_found.max(start) + length
        });
        if options.len() >= most || is_hopeless {
            break;
        }
        let heaps = vec![smaller.into(), &rest - smaller];
        if value_of_sum(engine, &heaps) == *target {
            options.push(heaps);
            last_found = smaller;
        }
    }
    Ok(())
}
