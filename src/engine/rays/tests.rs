use super::*;
use crate::limits::Stop;
use fastrand::Rng;

const GRUNDY: Goal = Goal { misere: false, outcomes_only: false };
const OUTCOMES: Goal = Goal { misere: false, outcomes_only: true };

fn wythoff() -> RayRules {
    RayRules {
        heaps: 2,
        rays: vec![vec![1, 0], vec![0, 1], vec![1, 1]],
        offsets: vec![],
        symmetric: false,
        terminal: Vec::new(),
    }
}

fn cells(extents: &[u64]) -> Vec<Vec<i64>> {
    extents.iter().fold(vec![vec![]], |cells, &extent| {
        cells
            .iter()
            .flat_map(|cell| (0..extent as i64).map(move |heap| [&cell[..], &[heap]].concat()))
            .collect()
    })
}

fn index(cell: impl Iterator<Item = i64>, extents: &[u64]) -> Option<u64> {
    cell.zip(extents).try_fold(0, |index, (heap, extent)| Some(index * extent + u64::try_from(heap).ok()?))
}

/// Up to two earlier cells, with no pattern.
fn scattered(cell: &[i64], extents: &[u64]) -> Vec<u64> {
    let index = index(cell.iter().copied(), extents).unwrap();
    let mut rng = Rng::with_seed(index);
    (0..rng.u64(0..3).min(index)).map(|_| rng.u64(0..index)).collect()
}

fn naive_values(rules: &RayRules, misere: bool, extents: &[u64], with_other: bool) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for cell in cells(extents) {
        let less =
            |step: &[i64], k: i64| index(cell.iter().zip(step).map(|(heap, step)| heap - k * step), extents);
        let mut options = if with_other { scattered(&cell, extents) } else { Vec::new() };
        options.extend(rules.offsets.iter().filter_map(|offset| less(offset, 1)));
        options.extend(rules.rays.iter().flat_map(|ray| (1..).map_while(|k| less(ray, k))));
        let mut met = vec![false; options.len() + 2];
        options
            .iter()
            .for_each(|&option| met[(values[option as usize] as usize).min(options.len() + 1)] = true);
        let mex = met.iter().position(|&met| !met).unwrap() as u32;
        values.push(if misere && options.is_empty() { 1 } else { mex });
    }
    values
}

fn compare_with_naive(rules: &RayRules, misere: bool, extents: &[u64], with_other: bool) {
    let values = naive_values(rules, misere, extents, with_other);
    let width = extents[extents.len() - 1] as usize;
    for outcomes_only in [false, true] {
        let mut other = |cell: &[i64], options: &mut Vec<u64>| {
            options.extend(scattered(cell, extents));
            Ok(())
        };
        let other = with_other.then_some(&mut other as OtherMoves);
        let goal = Goal { misere, outcomes_only };
        let table = RayTable::fill(rules, goal, extents, other, &Budget::default()).unwrap();
        let expected: Vec<u32> =
            values.iter().map(|&value| if outcomes_only { value.min(1) } else { value }).collect();
        for (at, cell) in cells(extents).iter().enumerate() {
            if rules.symmetric && !cell.is_sorted() {
                assert_eq!(table.get(cell), None);
                continue;
            }
            let rest = &expected[at..at - at % width + width];
            assert_eq!(
                table.get(cell),
                Some(rest[0]),
                "{cell:?} {rules:?} {goal:?} {extents:?} {with_other}"
            );
            if at % 7 == 0 {
                let mut row = [9; 70];
                let copied = table.copy_row(cell, &mut row);
                assert_eq!(row[..copied], rest[..rest.len().min(70)]);
                let n_positions = rest.iter().take_while(|&&value| value != 0).count();
                assert_eq!(table.skip_n_positions(cell), (at % width + n_positions) as i64);
            }
        }
    }
}

fn random_vectors(rng: &mut Rng, heaps: usize, count: usize, largest: i64, symmetric: bool) -> Vec<Vec<i64>> {
    let mut vectors: Vec<Vec<i64>> = Vec::new();
    for _ in 0..count {
        vectors.push((0..heaps).map(|_| if rng.u8(0..3) == 0 { 0 } else { rng.i64(1..=largest) }).collect());
    }
    if rng.bool() {
        vectors.push((1..=heaps).map(|heap| i64::from(heap == heaps)).collect());
    }
    if symmetric {
        let mut orders = cells(&vec![heaps as u64; heaps]);
        orders.retain(|order| (0..heaps as i64).all(|heap| order.contains(&heap)));
        let permuted =
            |vector: &[i64], order: &[i64]| order.iter().map(|&heap| vector[heap as usize]).collect();
        vectors =
            vectors.iter().flat_map(|vector| orders.iter().map(|order| permuted(vector, order))).collect();
    }
    vectors.retain(|vector| vector.iter().any(|&step| step > 0));
    vectors.sort();
    vectors.dedup();
    vectors
}

#[test]
fn random_rules_agree_with_a_naive_mex() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..600 {
        let (heaps, symmetric) = (rng.usize(1..=4), rng.u8(0..3) == 0);
        let (ray_count, offset_count) = (rng.usize(0..4), rng.usize(0..4) * rng.usize(0..3));
        let (ray_size, offset_size) = (rng.i64(1..4), [2, 5, 100][rng.usize(0..3)]);
        let rays = random_vectors(&mut rng, heaps, ray_count, ray_size, symmetric);
        let offsets = random_vectors(&mut rng, heaps, offset_count, offset_size, symmetric);
        let mut extents: Vec<u64> = (0..heaps).map(|_| rng.u64(1..[500, 40, 14, 7][heaps - 1])).collect();
        if rng.u8(0..3) == 0 {
            extents.iter_mut().for_each(|extent| *extent = extent.div_ceil(3));
            extents[heaps - 1] = rng.u64(60..200);
        }
        let rules = RayRules { heaps, rays, offsets, symmetric, terminal: Vec::new() };
        compare_with_naive(&rules, rng.bool(), &extents, !symmetric && rng.u8(0..3) == 0);
    }
}

#[test]
fn large_values_and_thin_boxes_agree_with_a_naive_mex() {
    for extents in [[150, 150], [3, 1500], [1500, 3], [2, 4300]] {
        compare_with_naive(&wythoff(), false, &extents, false);
    }
    let rules = RayRules {
        heaps: 1,
        rays: vec![vec![2]],
        offsets: vec![vec![1], vec![77]],
        symmetric: false,
        terminal: Vec::new(),
    };
    compare_with_naive(&rules, true, &[3000], true);
}

#[test]
fn a_nim_heap_is_its_own_value() {
    let rules =
        RayRules { heaps: 1, rays: vec![vec![1]], offsets: vec![], symmetric: false, terminal: Vec::new() };
    let table = RayTable::fill(&rules, GRUNDY, &[300_000], None, &Budget::default()).unwrap();
    assert!((0..300_000).all(|heap| table.get(&[heap]) == Some(heap as u32)));
    assert_eq!([table.get(&[-1]), table.get(&[300_000])], [None, None]);
}

#[test]
fn hopeless_boxes_are_refused() {
    for goal in [GRUNDY, OUTCOMES] {
        for extents in [[1_000_000_000; 2], [u64::MAX; 2], [2, 1 << 45]] {
            let refusal = RayTable::fill(&wythoff(), goal, &extents, None, &Budget::default()).err();
            assert!(matches!(refusal, Some(Unfilled::Stopped(Stop::Memory { .. }))));
        }
    }
}

#[test]
fn an_empty_box_holds_nothing() {
    let table = RayTable::fill(&wythoff(), GRUNDY, &[u64::MAX, 0], None, &Budget::default()).unwrap();
    assert_eq!(table.get(&[0, 0]), None);
}

#[test]
fn a_move_that_does_not_lead_back_is_declined() {
    for goal in [GRUNDY, OUTCOMES] {
        let mut stay = |cell: &[i64], options: &mut Vec<u64>| {
            options.push((cell[0] * 5 + cell[1]) as u64);
            Ok(())
        };
        let table = RayTable::fill(&wythoff(), goal, &[5, 5], Some(&mut stay), &Budget::default());
        assert_eq!(table.err(), Some(Unfilled::Declined));
    }
}
