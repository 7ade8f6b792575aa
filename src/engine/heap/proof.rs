//! Proofs that the values of a game with finitely many offsets and splits are periodic.

use super::rules::{Offset, Split};
use crate::theory::period::{Period, ProvedPeriod, Theorem, last_recurrence, window_period};

/// The heap from which on every offset is legal and the rules hold.
pub fn first_regular_heap(offsets: &[Offset], prefix: usize) -> usize {
    let first = offsets.iter().fold(prefix as u64, |first, offset| first.max(offset.first_heap()));
    usize::try_from(first).unwrap_or(usize::MAX)
}

/// The least period of `values`, if they suffice for a proof. The first `prefix` need not follow the rules.
pub fn prove<T: Eq>(
    values: &[T],
    offsets: &[Offset],
    splits: &[Split],
    prefix: usize,
) -> Option<ProvedPeriod> {
    let regular = first_regular_heap(offsets, prefix);
    if regular >= values.len() {
        return None;
    }
    let window = offsets.last().map_or(0, |offset| offset.take as usize);
    if splits.is_empty() {
        window_period(values, regular, window)
    } else {
        guy_smith(values, splits, regular, window)
    }
}

/// Guy and Smith's theorem. Suppose that G(k) = G(k - p) whenever s + p <= k < n. Then G(n) = G(n - p) if the two
/// heaps have options of the same values, which the conditions below ensure. They hold for every later heap if they
/// hold for n, so the period goes on for ever.
///
/// - The rules hold at n - p, and each offset is legal there and leaves at least s.
/// - For each split, n - take >= 2p + 2m, where m = max(s, least). The larger part of a pair from n is then at least
///   p + m, and can lose p tokens. That of a pair from n - p is at least s, and can gain p. Neither changes its value.
/// - For unequal parts, n - take >= 3p + 2m. The one pair (a, a + p) would shrink to equal parts. But now a >= p + m,
///   so it can shrink to (a - p, a + p).
fn guy_smith<T: Eq>(values: &[T], splits: &[Split], regular: usize, window: usize) -> Option<ProvedPeriod> {
    // The conditions put s + p in the first half, so the second half occurs p heaps earlier.
    let period = Period::ending(values, last_recurrence(values, values.len() / 2, 1)?);
    let (s, p) = (u128::from(period.start), u128::from(period.length));
    let for_offsets = p + (regular as u128).max(s + window as u128);
    let needed = splits.iter().fold(for_offsets, |needed, split| {
        let periods = if split.unequal { 3 } else { 2 };
        needed.max(u128::from(split.take) + periods * p + 2 * s.max(split.least.into()))
    });
    (needed <= values.len() as u128).then_some(ProvedPeriod {
        period,
        theorem: Theorem::GuySmith,
        values_used: needed as u64,
    })
}
