//! Periods of sequences: those that are only observed, and those that a theorem proves.

mod all_but;
mod recurrence;
#[cfg(test)]
mod tests;

pub use all_but::{all_but, all_but_counts};
pub use recurrence::last_recurrence;

use crate::limits::{Budget, Stop};
use recurrence::{Overlaps, common_suffix};
use std::fmt;

/// `value(n + length) == value(n) + saltus` for every `n >= start`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Period {
    pub start: u64,
    pub length: u64,
    pub saltus: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Theorem {
    RepeatedWindow,
    GuySmith,
    AllBut,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ProvedPeriod {
    pub period: Period,
    pub theorem: Theorem,
    /// The proof rests on this many values from the beginning of the sequence.
    pub values_used: u64,
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Theorem::RepeatedWindow => "a repeated window",
            Theorem::GuySmith => "Guy and Smith's theorem",
            Theorem::AllBut => "the saltus theorem for all-but subtraction",
        })
    }
}

impl Period {
    /// The period of this `length` with which `values` end, traced back to its least start.
    pub fn ending<T: Eq>(values: &[T], length: usize) -> Self {
        let earlier = &values[..values.len() - length];
        let start = earlier.len() - common_suffix(earlier, values);
        Period { start: start as u64, length: length as u64, saltus: 0 }
    }
}

/// The period of least length that is shorter than a third of `values` and starts in their first half.
pub fn observe<T: Eq>(values: &[T], budget: &Budget) -> Result<Option<Period>, Stop> {
    observe_in_range(values, values.len(), budget)
}

/// Like [`observe`], but where there is no plain period it looks for one with a saltus.
pub fn observe_with_saltus(values: &[i64], budget: &Budget) -> Result<Option<Period>, Stop> {
    if let Some(period) = observe(values, budget)? {
        return Ok(Some(period));
    }
    // A sequence has a period with a saltus just where its differences have a plain one.
    budget.reserve::<i128>(values.len())?;
    let differences: Vec<_> =
        values.windows(2).map(|pair| i128::from(pair[1]) - i128::from(pair[0])).collect();
    Ok(observe_in_range(&differences, values.len(), budget)?.and_then(|period| {
        let saltus =
            values[(period.start + period.length) as usize].checked_sub(values[period.start as usize])?;
        Some(Period { saltus, ..period })
    }))
}

fn observe_in_range<T: Eq>(values: &[T], range: usize, budget: &Budget) -> Result<Option<Period>, Stop> {
    budget.reserve::<usize>(range / 3)?;
    for (length, matched) in Overlaps::new(values, values.len()).take_while(|(length, _)| 3 * length < range)
    {
        budget.check()?;
        let start = values.len() - length - matched;
        if 2 * start < range {
            return Ok(Some(Period { start: start as u64, length: length as u64, saltus: 0 }));
        }
    }
    Ok(None)
}

/// Proves the least period of `states`, given that each state from index `from` on is one fixed function of
/// the `window` states before it and of its index modulo `modulus`.
///
/// If the last window also occurred a multiple of `modulus` earlier, then what followed it there follows it
/// again, for ever.
pub fn repeated_window<T: Eq>(
    states: &[T],
    from: usize,
    window: usize,
    modulus: usize,
) -> Option<ProvedPeriod> {
    let cycle = last_recurrence(states.get(from.saturating_sub(window)..)?, window, modulus.max(1))?;
    // The states may repeat sooner than the residues do. Their least period divides every other one.
    let length = match modulus {
        0 | 1 => cycle,
        _ => Overlaps::new(&states[states.len() - cycle..], cycle)
            .find(|&(shift, matched)| cycle % shift == 0 && shift + matched == cycle)
            .map_or(cycle, |(shift, _)| shift),
    };
    let period = Period::ending(states, length);
    Some(ProvedPeriod { period, theorem: Theorem::RepeatedWindow, values_used: states.len() as u64 })
}

/// [`repeated_window`] without a modulus. The proof holds as soon as the window has come round once, so it counts only
/// those values, however many more are given.
pub fn window_period<T: Eq>(states: &[T], from: usize, window: usize) -> Option<ProvedPeriod> {
    let proved @ ProvedPeriod { period, .. } = repeated_window(states, from, window, 1)?;
    Some(ProvedPeriod {
        values_used: (from as u64).max(period.start + window as u64) + period.length,
        ..proved
    })
}
