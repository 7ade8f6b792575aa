//! The saltus theorem for all-but subtraction: a move takes any number of tokens outside a finite set.

use super::{Period, ProvedPeriod, Theorem, last_recurrence};

/// Proves the least period and saltus of `values`, the normal-play Grundy values of the heaps 0, 1, ... in the
/// game whose moves take any number but those in `excluded`. `None` means that more values are needed.
///
/// Let w be the largest excluded number, and Old(n) the set of values of the heaps below n - w, all of which are
/// options of n. Suppose that for some n, with n - p >= w,
///
/// 1. each of the w heaps below n has a value s greater than the heap p before it, and
/// 2. Old(n) consists of 0, ..., s - 1 and of the members of Old(n - p), each increased by s.
///
/// Then the options of n have the values 0, ..., s - 1 and those of the options of n - p increased by s, so
/// G(n) = G(n - p) + s. That gives 1 for n + 1, and 2 holds there too, since the two heaps that become old differ
/// by s. By induction the period goes on for ever.
pub fn all_but(values: &[u32], excluded: &[u64]) -> Option<ProvedPeriod> {
    let window = usize::try_from(excluded.iter().copied().max().unwrap_or(0)).ok()?;
    let differences: Vec<_> = values.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0])).collect();
    // This gives condition 1. Asking for half of the values rules out short repetitions that come by chance.
    let length = last_recurrence(&differences, window.max(values.len() / 2), 1)?;
    let n = values.len();
    let saltus = values[n - 1].checked_sub(values[n - 1 - length])?;

    let (old, earlier_old) = (distinct(&values[..n - window]), distinct(&values[..n - length - window]));
    let raised = earlier_old.iter().map(|value| value + u64::from(saltus));
    (0..u64::from(saltus)).chain(raised).eq(old).then(|| ProvedPeriod {
        period: Period { saltus: saltus.into(), ..Period::ending(&differences, length) },
        theorem: Theorem::AllBut,
        values_used: n as u64,
    })
}

/// The numbers of values with which to try [`all_but`], in turn.
pub fn all_but_counts(excluded: &[u64]) -> impl Iterator<Item = u64> + use<> {
    let first = 16 + 4 * excluded.iter().copied().max().unwrap_or(0);
    std::iter::successors(Some(first), |count| count.checked_add(count / 2))
}

fn distinct(values: &[u32]) -> Vec<u64> {
    let mut set: Vec<_> = values.iter().map(|&value| u64::from(value)).collect();
    set.sort_unstable();
    set.dedup();
    set
}
