//! What native code has seen among the options of one position.

/// A table of Grundy values holds each plus this. 0 is a position that is not solved.
const FIRST_VALUE: usize = 1;

/// At so many unsolved options, the code gives up.
pub const MOST_UNSOLVED: usize = 31;

#[derive(Default)]
pub struct Marks {
    /// By table entry, the number of the look in which an option last had it.
    pub(super) seen: Vec<u32>,
    pub(super) looks: u32,
    /// A count, and then so many keys.
    pub(super) unsolved: [u64; 1 + MOST_UNSOLVED],
}

impl Marks {
    /// The keys of the options that have no value yet.
    pub fn unsolved(&self) -> &[u64] {
        &self.unsolved[1..][..self.unsolved[0] as usize]
    }

    /// A bit for each small value that a solved option has.
    pub fn small_values(&self) -> u128 {
        let word = |first: usize| {
            let looks = &self.seen[FIRST_VALUE + first..][..32];
            (0..32).fold(0, |bits, value| bits | u32::from(looks[value] == self.looks) << value)
        };
        (0..128).step_by(32).fold(0, |bits, first| bits | u128::from(word(first)) << first)
    }

    /// The mex. `None` while an option is unsolved.
    #[inline]
    pub fn mex(&self) -> Option<u32> {
        let values = self.seen.get(FIRST_VALUE..).filter(|_| self.unsolved[0] == 0)?;
        values.iter().position(|look| *look != self.looks).map(|mex| mex as u32)
    }
}
