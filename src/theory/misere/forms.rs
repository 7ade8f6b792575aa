//! Misère canonical forms, by Conway's reduction.

use super::genus::Exponents;
use crate::limits::{Budget, COLLECTION_SIZE, Stop};
use crate::theory::form::stopping;
use crate::theory::nimber::mex;
use hashbrown::HashMap;
use std::mem::take;
use std::sync::Arc;

/// A game in misère canonical form. It has meaning only in the `MisereForms` that made it.
///
/// Nim heaps come first, by size, then the other forms as they are made. So a form follows all of its options.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MisereForm(u32);

const FIRST_STORED: u32 = 1 << 31;

impl MisereForm {
    pub(super) const ZERO: MisereForm = MisereForm(0);
    pub(super) const STAR: MisereForm = MisereForm(1);

    pub(super) fn heap(size: u32) -> MisereForm {
        MisereForm(size)
    }

    pub(super) fn as_heap(self) -> Option<u32> {
        (self.0 < FIRST_STORED).then_some(self.0)
    }

    fn index(self) -> Option<usize> {
        self.0.checked_sub(FIRST_STORED).map(|index| index as usize)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Traits {
    /// The Grundy values in normal and in misère play.
    pub normal: u32,
    pub misere: u32,
    pub birthday: u32,
    /// Every subposition, this one included, has the two Grundy values of some Nim position.
    pub is_tame: bool,
}

pub(super) struct Stored {
    options: Arc<[MisereForm]>,
    traits: Traits,
    /// Earlier forms whose sum this is, or none if no such sum has been met.
    pub parts: Box<[MisereForm]>,
}

/// Makes misère forms, and remembers what is known of their sums.
pub struct MisereForms {
    pub(super) budget: Budget,
    stored: Vec<Stored>,
    by_options: HashMap<Arc<[MisereForm]>, MisereForm>,
    pub(super) sums: HashMap<(MisereForm, MisereForm), MisereForm>,
    pub(super) outcomes: HashMap<Box<[MisereForm]>, bool>,
    pub(super) exponents: HashMap<Box<[MisereForm]>, Exponents>,
}

impl MisereForms {
    pub fn new(budget: Budget) -> MisereForms {
        MisereForms {
            budget,
            stored: Vec::new(),
            by_options: HashMap::new(),
            sums: HashMap::new(),
            outcomes: HashMap::new(),
            exponents: HashMap::new(),
        }
    }

    /// The canonical form of the game with these options.
    #[expect(clippy::wrong_self_convention, reason = "this makes a form, not a calculator")]
    pub fn from_options(&mut self, mut options: Vec<MisereForm>) -> Result<MisereForm, Stop> {
        self.budget.check()?;
        self.budget.sort(&mut options)?;
        options.dedup();
        COLLECTION_SIZE.admit(options.len())?;
        if options.last().is_none_or(|last| last.0 as usize == options.len() - 1) {
            return Ok(MisereForm::heap(options.len() as u32));
        }
        if let Some(&form) = self.by_options.get(&options[..]) {
            return Ok(form);
        }
        match self.simpler(&options)? {
            Some(form) => Ok(form),
            None => self.store(options.into()),
        }
    }

    /// G equals H if it has all of H's options, and each of its other options can be reversed by a move to H.
    /// The proviso: if H is 0, where the player to move wins, then that player must also win G.
    ///
    /// H's options precede H and the others follow it, so H's are a prefix of the sorted list.
    fn simpler(&self, options: &[MisereForm]) -> Result<Option<MisereForm>, Stop> {
        let is_equal = |simpler| {
            let Some((kept, reversible)) = options.split_at_checked(self.option_count(simpler)) else {
                return false;
            };
            reversible.first().is_some_and(|&first| first > simpler)
                && self.options(simpler).eq(kept.iter().copied())
                && reversible.iter().all(|&option| self.has_option(option, simpler))
                && (simpler != MisereForm::ZERO
                    || options.iter().any(|&option| self.traits(option).misere == 0))
        };
        for candidate in options.last().into_iter().flat_map(|&last| self.options(last)) {
            stopping::step();
            self.budget.check()?;
            if is_equal(candidate) {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    fn store(&mut self, options: Arc<[MisereForm]>) -> Result<MisereForm, Stop> {
        let each = || options.iter().map(|&option| self.traits(option));
        let normal = mex(each().map(|option| option.normal.into())) as u32;
        let misere = mex(each().map(|option| option.misere.into())) as u32;
        let birthday = each().map(|option| option.birthday).fold(0, u32::max) + 1;
        let is_tame = (normal == misere || normal + misere == 1) && each().all(|option| option.is_tame);
        let traits = Traits { normal, misere, birthday, is_tame };

        COLLECTION_SIZE.admit(self.stored.len() + 1)?;
        self.budget.grow(&mut self.stored, 1)?;
        let form = MisereForm(FIRST_STORED + self.stored.len() as u32);
        self.budget.remember(&mut self.by_options, options.clone(), form)?;
        self.stored.push(Stored { options, traits, parts: Box::default() });
        Ok(form)
    }

    /// `None` for a Nim heap.
    pub(super) fn stored(&self, form: MisereForm) -> Option<&Stored> {
        form.index().map(|index| &self.stored[index])
    }

    pub(super) fn stored_mut(&mut self, form: MisereForm) -> Option<&mut Stored> {
        form.index().map(|index| &mut self.stored[index])
    }

    pub(super) fn traits(&self, form: MisereForm) -> Traits {
        let size = form.0;
        let heap = Traits { normal: size, misere: size ^ u32::from(size < 2), birthday: size, is_tame: true };
        self.stored(form).map_or(heap, |stored| stored.traits)
    }

    /// In ascending order.
    pub(super) fn options(&self, form: MisereForm) -> impl Iterator<Item = MisereForm> {
        let listed = self.stored(form).map_or(&[][..], |stored| &stored.options);
        (0..form.as_heap().unwrap_or(0)).map(MisereForm::heap).chain(listed.iter().copied())
    }

    fn option_count(&self, form: MisereForm) -> usize {
        self.stored(form).map_or(form.0 as usize, |stored| stored.options.len())
    }

    fn has_option(&self, form: MisereForm, option: MisereForm) -> bool {
        self.stored(form).map_or(option < form, |stored| stored.options.binary_search(&option).is_ok())
    }
}

impl Drop for MisereForms {
    fn drop(&mut self) {
        let entries = self.stored.len() + self.outcomes.len() + self.exponents.len();
        let forms = (take(&mut self.stored), take(&mut self.by_options));
        self.budget.abandon(entries, (forms, take(&mut self.outcomes), take(&mut self.exponents)));
    }
}
