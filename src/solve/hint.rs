//! Applies `hint parts` and `hint same`.

use super::Solver;
use crate::eval::Flow;
use crate::fault::{Fallible, Span};
use crate::limits::OPTIONS;
use crate::value::{Atom, Part, Parts};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Hints {
    /// By game and line: the hints that have changed a position.
    used: BTreeMap<(usize, usize), (String, Span)>,
    /// By game: how many positions its hints were applied to, and the largest that they were tested from.
    pub(super) tested: BTreeMap<usize, (u64, u64)>,
    /// While set, every position is taken as it is.
    pub(super) suspended: bool,
}

impl Hints {
    /// The hints that the answers so far may rely on, each as `game: text`.
    pub fn relied_on(&self) -> impl Iterator<Item = String> {
        self.used.values().map(|(game, span)| format!("{game}: {}", span.quote()))
    }

    pub fn absorb(&mut self, other: &Hints) {
        self.used.extend(other.used.clone());
    }
}

impl Solver {
    /// Splits each part as its hints say, and puts the least of its equivalents in each piece's place.
    #[inline]
    pub fn follow_hints(&mut self, parts: &mut Parts) -> Fallible<()> {
        if self.oracle.plain
            || self.oracle.hints.suspended
            || !parts.iter().any(|part| self.hints_of(part) > 0)
        {
            return Ok(());
        }
        for part in std::mem::take(parts) {
            for piece in self.split(part)? {
                parts.push(self.least_equivalent(piece)?);
            }
        }
        Ok(())
    }

    pub(super) fn hints_of(&self, part: &Part) -> usize {
        part.atom().map_or(0, |atom| self.program.games[atom.ruleset.signature().id].hints.len())
    }

    /// The positions that one hint names, each as a sum.
    pub(super) fn hinted_by(&mut self, atom: &Atom, hint: usize) -> Fallible<Vec<Parts>> {
        let mut named = Vec::new();
        self.each_hinted(atom, hint, &mut |machine, parts| {
            OPTIONS.admit(named.len())?;
            machine.budget.grow(&mut named, 1)?;
            named.push(parts);
            Ok(Flow::Next)
        })?;
        Ok(named)
    }

    fn split(&mut self, part: Part) -> Fallible<Parts> {
        let Part::Atom(atom) = &part else { return Ok([part].into_iter().collect()) };
        let id = atom.ruleset.signature().id;
        for hint in 0..self.hints_of(&part) {
            if !self.program.games[id].hints[hint].same
                && let Some(pieces) = self.pieces(atom, hint)?
                && pieces[..] != *std::slice::from_ref(&part)
            {
                self.rely_on(&part, hint)?;
                return Ok(pieces);
            }
        }
        Ok([part].into_iter().collect())
    }

    /// The sum that a `hint parts` names. `None` if an `if` before its loops rules the hint out.
    pub(super) fn pieces(&mut self, atom: &Atom, hint: usize) -> Fallible<Option<Parts>> {
        let named = self.hinted_by(atom, hint)?;
        if named.is_empty() && !self.hint_applies(atom, hint)? {
            return Ok(None);
        }
        Ok(Some(named.into_iter().flatten().collect()))
    }

    fn least_equivalent(&mut self, part: Part) -> Fallible<Part> {
        let Part::Atom(atom) = &part else { return Ok(part) };
        let (id, mut least) = (atom.ruleset.signature().id, part.clone());
        for hint in 0..self.hints_of(&part) {
            if self.program.games[id].hints[hint].same {
                let images =
                    self.hinted_by(atom, hint)?.into_iter().filter(|image| image.len() == 1).flatten();
                if let Some(image) = images.min().filter(|image| *image < least) {
                    self.rely_on(&part, hint)?;
                    least = image;
                }
            }
        }
        Ok(least)
    }

    pub(super) fn rely_on(&mut self, part: &Part, hint: usize) -> Fallible<()> {
        let Some(signature) = part.atom().map(|atom| atom.ruleset.signature()) else { return Ok(()) };
        self.test_hints_in_time(part, signature.id)?;
        let span = &self.program.games[signature.id].hints[hint].span;
        self.oracle
            .hints
            .used
            .entry((signature.id, hint))
            .or_insert_with(|| (signature.name.clone(), span.clone()));
        Ok(())
    }
}
