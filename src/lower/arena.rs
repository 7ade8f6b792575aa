//! Where lowered code keeps what does not fit in its variables. It is emptied for each position.

use crate::value::Value;

/// Past this many words the code fails, and the evaluator, which minds the limits, takes over.
const MOST_WORDS: usize = 1 << 24;

/// The first words are the cell of the position whose moves are being listed.
#[derive(Debug, Clone, Default)]
pub struct Arena {
    pub words: Vec<i64>,
    pub boxes: Vec<Value>,
    /// The elements of the sequences that are being collected, the innermost last.
    pub(super) pile: Vec<i64>,
    /// The last number whose divisors were listed in any order, and where they lie.
    pub(super) divisors: Option<(i64, i64)>,
}

impl Arena {
    /// Drops all that was added to `constants`.
    #[inline]
    pub fn reset(&mut self, constants: &Arena) {
        self.words.truncate(constants.words.len());
        self.boxes.truncate(constants.boxes.len());
        self.pile.clear();
        self.divisors = None;
    }

    #[inline]
    pub fn has_room(&self, more: usize) -> Option<()> {
        (self.words.len() + self.pile.len() + self.boxes.len() + more <= MOST_WORDS).then_some(())
    }

    #[inline]
    pub fn slice(&self, start: i64, count: i64) -> Option<&[i64]> {
        self.words.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(count).ok()?)
    }

    /// Returns where the words now lie.
    #[inline]
    pub fn store(&mut self, words: &[i64]) -> Option<i64> {
        self.has_room(words.len())?;
        self.words.extend_from_slice(words);
        Some((self.words.len() - words.len()) as i64)
    }

    /// Stores the words that `fill` appends, after their number divided by `width`.
    #[inline]
    pub fn counted(&mut self, width: usize, fill: impl FnOnce(&mut Vec<i64>)) -> Option<i64> {
        self.words.push(0);
        let start = self.words.len();
        fill(&mut self.words);
        let count = self.words.len() - start;
        self.words[start - 1] = if width == 1 { count } else { count / width } as i64;
        self.has_room(0).map(|()| start as i64)
    }

    pub fn boxed(&mut self, value: Value) -> Option<i64> {
        self.has_room(1)?;
        self.boxes.push(value);
        Some(self.boxes.len() as i64 - 1)
    }
}
