//! Sums as the searches see them: sorted lists of parts, each split as far as is known.
//!
//! Two stars cancel, and an odd Nim heap is the even one below it plus a star. So a list has no 0, at most one star,
//! and no other odd heap.

use super::{MisereForm, MisereForms};
use crate::limits::Stop;
use crate::theory::form::stopping;

/// A move in the part at this index, to this option.
pub(super) type Move = (usize, MisereForm);

impl MisereForms {
    pub(super) fn split(&self, forms: &[MisereForm]) -> Result<Vec<MisereForm>, Stop> {
        let (mut forms, mut parts) = (forms.to_vec(), Vec::new());
        // In ascending order, insertions fall near the end.
        self.budget.sort(&mut forms)?;
        for form in forms {
            self.budget.check()?;
            self.include(&mut parts, form);
        }
        Ok(parts)
    }

    /// Equal parts have the same moves, which are listed once.
    pub(super) fn moves(&self, parts: &[MisereForm]) -> impl Iterator<Item = Move> {
        let distinct = (0..parts.len()).filter(|&index| index == 0 || parts[index - 1] != parts[index]);
        let moves = distinct.flat_map(|index| self.options(parts[index]).map(move |option| (index, option)));
        moves.inspect(|_| stopping::step())
    }

    pub(super) fn play(&self, parts: &[MisereForm], (index, option): Move, result: &mut Vec<MisereForm>) {
        result.clear();
        result.extend_from_slice(parts);
        result.remove(index);
        self.include(result, option);
    }

    fn include(&self, parts: &mut Vec<MisereForm>, form: MisereForm) {
        match self.stored(form) {
            Some(stored) if !stored.parts.is_empty() => {
                stored.parts.iter().for_each(|&part| insert(parts, part))
            }
            _ => insert(parts, form),
        }
    }

    pub(super) fn normal_grundy(&self, parts: &[MisereForm]) -> u32 {
        parts.iter().fold(0, |sum, &part| sum ^ self.traits(part).normal)
    }

    /// The misère Grundy value, if every part is tame. Such a sum plays like Nim: its value is that of
    /// normal play, except that 0 and 1 swap when they do so in every part.
    pub(super) fn tame_grundy(&self, parts: &[MisereForm]) -> Option<u32> {
        let (mut normal, mut is_fickle) = (0, true);
        for &part in parts.iter().rev() {
            let traits = Some(self.traits(part)).filter(|traits| traits.is_tame)?;
            normal ^= traits.normal;
            is_fickle &= traits.normal != traits.misere;
        }
        Some(normal ^ u32::from(is_fickle))
    }
}

fn insert(parts: &mut Vec<MisereForm>, mut part: MisereForm) {
    if let Some(size) = part.as_heap().filter(|size| size % 2 == 1) {
        if parts.first() == Some(&MisereForm::STAR) {
            parts.remove(0);
        } else {
            parts.insert(0, MisereForm::STAR);
        }
        part = MisereForm::heap(size - 1);
    }
    if part != MisereForm::ZERO {
        parts.insert(parts.partition_point(|&other| other <= part), part);
    }
}
