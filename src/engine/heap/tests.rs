use super::*;
use crate::engine::simd::Vectors;
use crate::engine::table::{Goal, OtherMoves, Table, Unfilled};
use crate::limits::{Budget, Stop};
use crate::theory::period::observe;
use fastrand::Rng;

const GRUNDY: Goal = Goal { misere: false, outcomes_only: false };
const OUTCOMES: Goal = Goal { misere: false, outcomes_only: true };

type Other = fn(u64) -> Vec<u64>;

/// The definition: the mex over every option.
fn naive(rules: &HeapRules, goal: Goal, other: Option<Other>, top: u64) -> Vec<u32> {
    let mut values = rules.prefix.clone();
    for heap in values.len() as u64..=top {
        let value = |heap: u64| values[heap as usize];
        let mut options: Vec<_> = other.map_or(vec![], |other| other(heap)).into_iter().map(value).collect();
        let legal = rules.offsets.iter().filter(|offset| heap >= offset.take + offset.least);
        options.extend(legal.map(|offset| value(heap - offset.take)));
        for split in rules.splits.iter().filter(|split| split.take <= heap) {
            let rest = heap - split.take;
            let parts = (split.least..=rest / 2).filter(|part| !split.unequal || 2 * part != rest);
            options.extend(parts.map(|part| value(part) ^ value(rest - part)));
        }
        let mut seen = vec![false; options.len() + 1];
        options.iter().for_each(|&option| {
            seen[options.len().min(option as usize)] |= (option as usize) < options.len()
        });
        let mex =
            if goal.misere && options.is_empty() { 1 } else { seen.iter().take_while(|&&seen| seen).count() };
        values.push(if goal.outcomes_only { mex.min(1) } else { mex } as u32);
    }
    values
}

/// Extends in random steps with each instruction set, adds endless offsets as late as allowed, and interrupts.
fn compare(rules: &HeapRules, goal: Goal, other: Option<Other>, top: u64, rng: &mut Rng) {
    let expected = naive(rules, goal, other, top);
    for vectors in Vectors::available() {
        let (first, mut later) = rules.offsets.split_at(if rules.complete { rules.offsets.len() } else { 0 });
        let mut table = HeapTable::new(HeapRules { offsets: first.to_vec(), ..rules.clone() }, goal);
        table.vectors = vectors;
        let (mut reached, longest_step) = (0, [1, 100, top, 9 * top][rng.usize(..4)]);
        let budget = Budget::default();
        let mut interrupt_at = rng.u64(..=top);
        let mut moves = |cell: &[i64], options: &mut Vec<u64>| {
            if cell[0] as u64 == interrupt_at {
                interrupt_at = u64::MAX;
                return Err(Stop::Interrupted.into());
            }
            options.extend(other.unwrap()(cell[0] as u64));
            Ok(())
        };
        while reached < top {
            reached = top.min(reached + rng.u64(..=longest_step));
            let due = later.split_off(..later.partition_point(|offset| offset.take <= reached));
            table.add_offsets(due.unwrap().iter().copied());
            let mut extend = || table.extend(reached, other.map(|_| &mut moves as OtherMoves), &budget);
            extend().or_else(|_| extend()).unwrap();
            assert_eq!(
                table.get(&[reached as i64]),
                Some(expected[reached as usize]),
                "{reached} {goal:?} {rules:?}"
            );
        }
        let mut row = vec![0; expected.len()];
        assert_eq!(table.copy_row(&[0], &mut row), row.len());
        assert!(row == expected, "{vectors:?} {goal:?} {rules:?}");
        for heap in (0..20).map(|_| rng.usize(..row.len())) {
            let next = (heap..row.len()).find(|&heap| row[heap] == 0).unwrap_or(row.len());
            assert_eq!((table.skip_n_positions(&[heap as i64]) as usize).min(row.len()), next);
        }
        if let Some(proved) = table.period().filter(|proved| 3 * proved.values_used < top) {
            assert_eq!(observe(&expected, &budget), Ok(Some(proved.period)), "{goal:?} {rules:?}");
        }
    }
}

fn offsets(takes: impl IntoIterator<Item = u64>, mut least: impl FnMut() -> u64) -> Vec<Offset> {
    let takes: std::collections::BTreeSet<_> = takes.into_iter().collect();
    takes.into_iter().map(|take| Offset { take, least: least() }).collect()
}

fn random_prefix(goal: Goal, rng: &mut Rng) -> Vec<u32> {
    let (length, bound) = ([0, 3, 10, 150][rng.usize(..4)], [2, 4, 8, 300, 70_000][rng.usize(..5)]);
    (0..length).map(|_| rng.u32(..if goal.outcomes_only { 2 } else { bound })).collect()
}

fn random_other(rng: &mut Rng) -> Option<Other> {
    (rng.u8(..4) == 0)
        .then_some(|heap| if heap % 3 == 1 { vec![heap / 2, heap / 5, heap / 2] } else { vec![] })
}

fn octal(digits: &[u8]) -> HeapRules {
    let takes = |bit: u8| (1..).zip(digits).filter(move |(_, digit)| *digit & bit != 0).map(|(take, _)| take);
    let splits = takes(4).map(|take| Split { take, least: 1, unequal: false }).collect();
    let mut rules = HeapRules { prefix: vec![0], offsets: offsets(takes(2), || 1), splits, complete: true };
    for heap in 1..=digits.len() as u64 {
        let take_all: Other = |_| vec![0];
        rules.prefix = naive(&rules, GRUNDY, takes(1).any(|take| take == heap).then_some(take_all), heap);
    }
    rules
}

#[test]
fn random_offsets_agree_with_the_definition() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let goal = Goal { misere: rng.bool(), outcomes_only: rng.bool() };
        let (count, span) = [(0, 2), (3, 12), (5, 200), (40, 100), (150, 1_500), (500, 600)][rng.usize(..6)];
        let mut takes: Vec<_> = (0..count).map(|_| rng.u64(1..span)).collect();
        if rng.u8(..4) == 0 {
            takes.extend(rng.u64(1..80)..rng.u64(..500));
        }
        let (least, spread) = (rng.u64(..3), [0, 0, 2, 300][rng.usize(..4)]);
        let (prefix, other) = (random_prefix(goal, &mut rng), random_other(&mut rng));
        let offsets = offsets(takes, || least + rng.u64(..=spread));
        let rules = HeapRules { prefix, offsets, splits: vec![], complete: other.is_none() && rng.bool() };
        compare(&rules, goal, other, 1_500, &mut rng);
    }
}

#[test]
fn every_level_of_the_sieve_agrees_with_the_definition() {
    let mut rng = Rng::with_seed(2);
    for (count, top) in [(30, 600_000), (400, 50_000)] {
        let takes: Vec<_> =
            (0..count).map(|_| rng.u64(1..top) >> rng.u32(..3).pow(3) | 1 << rng.u32(..2)).collect();
        let offsets = offsets(takes, || rng.u64(..5_000));
        let rules = HeapRules { prefix: random_prefix(OUTCOMES, &mut rng), offsets, ..HeapRules::default() };
        compare(&rules, OUTCOMES, None, top, &mut rng);
    }
}

#[test]
fn sparse_p_positions_agree_with_a_plain_sieve() {
    let (mut rng, top) = (Rng::with_seed(3), 600_000);
    let offsets = offsets((1..=top).filter(|_| rng.u8(..20) == 0), || 1);
    let mut table = HeapTable::new(HeapRules { offsets: offsets.clone(), ..HeapRules::default() }, OUTCOMES);
    table.extend(top, None, &Budget::default()).unwrap();
    let mut won = vec![false; 2 * top as usize + 1];
    for heap in 0..=top as usize {
        assert_eq!(table.get(&[heap as i64]), Some(won[heap].into()));
        if !won[heap] && heap >= 1 {
            offsets.iter().for_each(|offset| won[heap + offset.take as usize] = true);
        }
    }
}

#[test]
fn random_splits_agree_with_the_definition() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..250 {
        let mut split = || {
            let take = rng.u64(..5);
            Split { take, least: rng.u64(u64::from(take == 0)..4), unequal: rng.bool() }
        };
        let splits = [split(), split()][..rng.usize(1..3)].to_vec();
        let takes: Vec<_> =
            if rng.u8(..8) == 0 { (1..900).collect() } else { (1..6).filter(|_| rng.bool()).collect() };
        let (prefix, other) = (random_prefix(GRUNDY, &mut rng), random_other(&mut rng));
        let complete = other.is_none() && rng.u8(..4) > 0;
        let rules = HeapRules { prefix, offsets: offsets(takes, || rng.u64(..20) / 17), splits, complete };
        compare(&rules, GRUNDY, other, 900, &mut rng);
    }
}

#[test]
fn games_with_a_sparse_space_agree_with_the_definition() {
    let mut rng = Rng::with_seed(5);
    for digits in [&[1, 6][..], &[5, 6], &[1, 2, 7], &[1, 0, 6], &[1, 0, 4], &[3, 5, 4]] {
        compare(&octal(digits), GRUNDY, None, 4_000, &mut rng);
    }
    let splits = vec![Split { take: 0, least: 1, unequal: true }];
    compare(&HeapRules { splits, complete: true, ..HeapRules::default() }, GRUNDY, None, 16_000, &mut rng);
}

#[test]
fn published_periods_are_proved() {
    let periods = [(&[7, 7][..], 12, 71), (&[0, 7], 34, 53), (&[1, 3, 1], 4, 4), (&[1, 6], 149_459, 105_351)];
    for (digits, length, start) in periods {
        let mut table = HeapTable::new(octal(digits), GRUNDY);
        table.extend(10u64.pow(18), None, &Budget::default()).unwrap();
        let period = table.period().unwrap().period;
        assert_eq!((period.length, period.start), (length, start));
        assert_eq!(table.get(&[i64::MAX]), table.get(&[i64::MAX % length as i64 + 6 * length as i64]));
    }
}

#[test]
fn laskers_nim_outgrows_two_bytes() {
    let splits = vec![Split { take: 0, least: 1, unequal: false }];
    let rules = HeapRules { offsets: offsets(1..=66_000, || 0), splits, ..HeapRules::default() };
    let formula = |heap: u32| [heap.saturating_sub(1), heap, heap, heap + 1][heap as usize % 4];
    let mut table = HeapTable::new(HeapRules { prefix: (0..65_000).map(formula).collect(), ..rules }, GRUNDY);
    table.extend(66_000, None, &Budget::default()).unwrap();
    assert!((0..=66_000).all(|heap| table.get(&[heap.into()]) == Some(formula(heap))));
}

#[test]
fn what_cannot_be_done_is_refused() {
    let budget = Budget::default();
    for goal in [GRUNDY, OUTCOMES] {
        let mut table = HeapTable::new(HeapRules::default(), goal);
        assert!(matches!(table.extend(u64::MAX, None, &budget), Err(Unfilled::Stopped(Stop::Memory { .. }))));
        let mut stay = |cell: &[i64], options: &mut Vec<u64>| {
            options.push(cell[0] as u64);
            Ok(())
        };
        assert_eq!(table.extend(5, Some(&mut stay), &budget), Err(Unfilled::Declined));
        assert_eq!((table.get(&[0]), table.get(&[-1])), (None, None));
    }
    assert_eq!(HeapTable::new(octal(&[7, 7]), OUTCOMES).extend(9, None, &budget), Err(Unfilled::Declined));
}
