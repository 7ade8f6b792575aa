//! Reads rays, fixed vectors and a few terminal cells off the rules of a game on several heaps.

use super::RayRules;
use crate::engine::stride::{Multiples, Stride};
use crate::limits::Budget;
use crate::lower::reason::always;
use crate::lower::{Cell, Interval, Rule, Rules, Step, Term};

/// Terminal cells are looked for in a cube of about this many.
const MOST_TO_TRY: u64 = 1 << 12;
/// More vectors than this are left to the general search.
const MOST_VECTORS: usize = 4096;

/// The rays and fixed vectors among the moves on several heaps, and the other moves.
pub fn rays(rules: &Rules, budget: &Budget) -> Option<(RayRules, Vec<Rule>)> {
    let heaps = rules.slots();
    let symmetric = !rules.unordered.is_empty();
    if heaps < 2 || rules.heaps.contains(&false) || rules.rules.iter().any(|rule| rule.parts.len() != 1) {
        return None;
    }
    let (opening, terminal) = terminal_cells(rules, budget).unwrap_or_default();
    let (mut shaped, mut other) =
        (RayRules { heaps, symmetric, terminal, ..RayRules::default() }, Vec::new());
    for rule in &rules.rules {
        match Stride::of(&Rule { steps: rule.steps[opening..].to_vec(), ..rule.clone() }, rules, budget) {
            Some(Stride { direction, multiples: Multiples::AllBut(none) }) if none.is_empty() => {
                shaped.rays.push(direction)
            }
            Some(Stride { direction, multiples: Multiples::Only(multiples) })
                if multiples.len() <= MOST_VECTORS =>
            {
                let vectors =
                    multiples.iter().map(|k| direction.iter().map(|step| step.checked_mul(*k)).collect());
                shaped.offsets.extend(vectors.collect::<Option<Vec<_>>>()?);
            }
            _ => other.push(rule.clone()),
        }
    }
    for vectors in [&mut shaped.rays, &mut shaped.offsets] {
        vectors.sort_unstable();
        vectors.dedup();
    }
    let is_sound = !symmetric
        || rules.unordered.iter().all(|group| group.len() == heaps)
            && other.is_empty()
            && [&shaped.rays, &shaped.offsets].into_iter().all(|vectors| is_closed(vectors));
    (is_sound && other.len() < rules.rules.len()).then_some((shaped, other))
}

/// How many guards begin every rule and fail only in a small cube, and the cells at which they do.
fn terminal_cells(rules: &Rules, budget: &Budget) -> Option<(usize, Vec<Vec<i64>>)> {
    let (heaps, steps) = (rules.slots() as u32, &rules.rules.first()?.steps);
    let side = (1u64..)
        .take_while(|side| side.checked_pow(heaps).is_some_and(|cells| cells <= MOST_TO_TRY))
        .last()? as i64;
    let mut ranges = rules.ranges.clone();
    ranges[..rules.slots()].fill(Interval::NATURAL);
    let holds_outside = |condition: &Term| {
        (0..rules.slots())
            .all(|heap| always(&condition.substitute(heap, &Term::Var(heap).offset(side)), &ranges))
    };
    let is_common = |index: usize| rules.rules.iter().all(|rule| rule.steps.get(index) == steps.get(index));
    let guard = |index: usize| match steps.get(index)? {
        Step::Guard(condition) if is_common(index) && holds_outside(condition) => Some(condition),
        _ => None,
    };
    let (guards, mut terminal): (Vec<&Term>, _) = ((0..).map_while(guard).collect(), Vec::new());
    for index in (0..side.pow(heaps)).take_while(|_| !guards.is_empty()) {
        let cell: Vec<i64> = (0..heaps).rev().map(|place| index / side.pow(place) % side).collect();
        let mut sorted = Cell::from_slice(&cell);
        rules.settle(&mut sorted);
        for guard in &guards {
            if guard.value(&mut rules.vars(&sorted), budget).ok()? == 0 {
                terminal.push(cell);
                break;
            }
        }
    }
    // No ray or vector leaves the origin anyway.
    terminal.retain(|cell| cell.iter().any(|heap| *heap > 0));
    Some((guards.len(), terminal))
}

/// Whether every permutation of a vector is among them. Swaps of neighbours generate all permutations.
fn is_closed(vectors: &[Vec<i64>]) -> bool {
    vectors.iter().all(|vector| {
        (1..vector.len()).all(|index| {
            let mut swapped = vector.clone();
            swapped.swap(index - 1, index);
            vectors.binary_search(&swapped).is_ok()
        })
    })
}
