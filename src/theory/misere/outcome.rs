//! Who wins a misère sum, by a search that stops at the first winning move.

use super::parts::Move;
use super::{MisereForm, MisereForms};
use crate::limits::Stop;

struct Frame {
    parts: Box<[MisereForm]>,
    /// The moves not yet seen to lose, with the most promising last.
    untried: Vec<Move>,
}

impl MisereForms {
    /// Whether the second player wins the sum of these games.
    pub fn is_p(&mut self, forms: &[MisereForm]) -> Result<bool, Stop> {
        let root = self.split(forms)?;
        if let Some(is_p) = self.known_outcome(&root) {
            return Ok(is_p);
        }
        let mut stack = vec![self.open(&root)?];
        let is_p = self.search_outcome(&mut stack);
        self.budget.discard(stack);
        is_p
    }

    fn search_outcome(&mut self, stack: &mut Vec<Frame>) -> Result<bool, Stop> {
        let (mut option, mut is_p) = (Vec::new(), false);
        while let Some(frame) = stack.last_mut() {
            self.budget.check()?;
            is_p = match frame.untried.last() {
                // The empty sum is tame, so this position did have moves.
                None => true,
                Some(&next) => {
                    self.play(&frame.parts, next, &mut option);
                    match self.known_outcome(&option) {
                        Some(true) => false,
                        Some(false) => {
                            frame.untried.pop();
                            continue;
                        }
                        None => {
                            self.budget.grow(stack, 1)?;
                            stack.push(self.open(&option)?);
                            continue;
                        }
                    }
                }
            };
            self.budget.remember(&mut self.outcomes, std::mem::take(&mut frame.parts), is_p)?;
            stack.pop();
        }
        Ok(is_p)
    }

    /// The misère Grundy value of the sum: the one Nim heap that makes it a P-position when added.
    pub fn grundy(&mut self, forms: &[MisereForm]) -> Result<u64, Stop> {
        if let [form] = forms {
            return Ok(self.traits(*form).misere.into());
        }
        if let Some(value) = self.tame_grundy(forms) {
            return Ok(value.into());
        }
        let likely = self.normal_grundy(forms);
        let mut with_heap = [forms, &[MisereForm::ZERO]].concat();
        let mut sizes = [likely, likely ^ 1].into_iter().chain(0..);
        loop {
            let size = sizes.next().expect("the value is at most the number of options");
            with_heap[forms.len()] = MisereForm::heap(size);
            if self.is_p(&with_heap)? {
                return Ok(size.into());
            }
        }
    }

    fn known_outcome(&self, parts: &[MisereForm]) -> Option<bool> {
        let value = match *parts {
            [form] => Some(self.traits(form).misere),
            [heap, form] if heap.as_heap().is_some() => {
                return Some(heap.as_heap() == Some(self.traits(form).misere));
            }
            _ => self.tame_grundy(parts),
        };
        value.map(|value| value == 0).or_else(|| self.outcomes.get(parts).copied())
    }

    /// Large misère sums are mostly won as in normal play, so the moves that win there are tried first,
    /// and among them those that leave least to search.
    fn open(&self, parts: &[MisereForm]) -> Result<Frame, Stop> {
        let normal = self.normal_grundy(parts);
        let wins_in_normal_play =
            |&(index, option): &Move| self.traits(parts[index]).normal ^ self.traits(option).normal == normal;
        let mut option = Vec::new();
        for next in self.moves(parts) {
            self.budget.check()?;
            if wins_in_normal_play(&next) {
                self.play(parts, next, &mut option);
                if self.known_outcome(&option) == Some(true) {
                    return Ok(Frame { parts: parts.into(), untried: vec![next] });
                }
            }
        }
        let mut ranked = self.budget.collect(self.moves(parts).map(|next @ (index, option)| {
            (
                wins_in_normal_play(&next),
                self.traits(parts[index]).birthday - self.traits(option).birthday,
                next,
            )
        }))?;
        self.budget.sort(&mut ranked)?;
        let untried = self.budget.collect(ranked.into_iter().map(|(.., next)| next))?;
        Ok(Frame { parts: parts.into(), untried })
    }
}
