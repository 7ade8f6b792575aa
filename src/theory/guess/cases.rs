//! The data, smallest case first.

use crate::limits::{Budget, Stop};

#[derive(Clone, Copy, PartialEq)]
pub struct Case<'a> {
    pub point: &'a [i64],
    /// A truth is 0 or 1.
    pub value: i64,
}

impl Case<'_> {
    fn order(&self) -> (Option<u64>, u128, &[i64]) {
        let sizes = || self.point.iter().map(|number| number.unsigned_abs());
        (sizes().max(), sizes().map(u128::from).sum(), self.point)
    }
}

/// The cases that a formula is fitted to. There is at least one.
pub struct Cases<'a> {
    pub all: Vec<Case<'a>>,
    /// Enough of them to find a formula quickly: the first, the last, a spread, and some with the rarer truth.
    pub probe: Vec<Case<'a>>,
    pub truths: bool,
    pub most_exceptions: usize,
    pub budget: &'a Budget,
}

impl<'a> Cases<'a> {
    pub fn new(all: Vec<Case<'a>>, truths: bool, budget: &'a Budget) -> Result<Self, Stop> {
        budget.reserve::<Case>(all.len())?;
        let mut probe = all.clone();
        let mut most_exceptions = (all.len() / 3).min(48);
        let true_count = all.iter().filter(|case| case.value == 1).count();
        let rarer = i64::from(2 * true_count <= all.len());
        if truths {
            most_exceptions = most_exceptions.min(true_count.min(all.len() - true_count) / 2 + 1);
        }
        if all.len() > 1500 {
            probe.retain(|case| truths && case.value == rarer);
            probe = spread(&probe, 200);
            probe.extend([&all[..200], &spread(&all, 400), &all[all.len() - 600..]].concat());
            probe.sort_by(|a, b| a.order().cmp(&b.order()));
            probe.dedup();
        }
        Ok(Cases { all, probe, truths, most_exceptions, budget })
    }

    pub fn variables(&self) -> usize {
        self.all[0].point.len()
    }

    pub fn value_at(&self, point: &[i64]) -> Option<i64> {
        let wanted = Case { point, value: 0 };
        let index = self.all.binary_search_by(|case| case.order().cmp(&wanted.order())).ok()?;
        Some(self.all[index].value)
    }

    /// The cases in which the observation is `truth`.
    pub fn members(&self, truth: bool) -> Vec<Case<'a>> {
        self.all.iter().copied().filter(|case| case.value == i64::from(truth)).collect()
    }
}

/// What is left when the small items, where exceptions gather, are dropped.
pub fn tail<T>(items: &[T]) -> &[T] {
    &items[items.len() * 2 / 5..]
}

/// At most `count` items, in order. The steps are uneven, so as not to fall in with a period of the data.
pub fn spread<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    if items.len() <= count {
        return items.to_vec();
    }
    let mut random = fastrand::Rng::with_seed(0);
    // In 64 bits, so that every machine picks the same.
    let start = |part: usize| part as u64 * items.len() as u64 / count as u64;
    (0..count).map(|part| items[random.u64(start(part)..start(part + 1)) as usize]).collect()
}

pub fn by_size<'a>(
    points: &'a [Vec<i64>],
    values: impl IntoIterator<Item = i64>,
    budget: &Budget,
) -> Result<Vec<Case<'a>>, Stop> {
    budget.reserve::<[Case; 5]>(points.len())?;
    let mut cases: Vec<_> = points.iter().zip(values).map(|(point, value)| Case { point, value }).collect();
    cases.sort_by_cached_key(|case| (case.order().0, case.order().1, case.point));
    budget.check()?;
    Ok(cases)
}

/// The bits needed to write the observations down, given how often each occurs (Shannon's entropy).
pub fn information(cases: &[Case], budget: &Budget) -> Result<f64, Stop> {
    budget.check()?;
    let mut values: Vec<_> = cases.iter().map(|case| case.value).collect();
    values.sort_unstable();
    let counts = values.chunk_by(|a, b| a == b).map(|run| run.len() as f64);
    Ok(counts.map(|count| count * (values.len() as f64 / count).log2()).sum())
}

/// Points beyond the data. Adding differences of cases keeps to a triangle or a residue class.
pub fn extrapolate(cases: &[Case]) -> Vec<Vec<i64>> {
    let some = spread(cases, 40);
    let beyond = |from: &Case, step: &Case, times: i64| -> Option<Vec<i64>> {
        let coordinates = from.point.iter().zip(step.point).zip(cases[0].point);
        coordinates
            .map(|((from, step), origin)| step.checked_sub(*origin)?.checked_mul(times)?.checked_add(*from))
            .collect()
    };
    let pairs = some.iter().flat_map(|from| some.iter().map(move |step| (from, step)));
    pairs.flat_map(|(from, step)| [1, 7].map(|times| beyond(from, step, times))).flatten().collect()
}
