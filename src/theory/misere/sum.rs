//! The canonical form of a sum.

use super::{MisereForm, MisereForms};
use crate::limits::Stop;
use crate::theory::form::stopping;

impl MisereForms {
    /// The form grows fast with the number of parts. `is_p`, `grundy` and `genus` do without it.
    pub fn sum(&mut self, parts: &[MisereForm]) -> Result<MisereForm, Stop> {
        parts
            .iter()
            .try_fold(MisereForm::ZERO, |sum, &part| self.budget.check().and_then(|()| self.add(sum, part)))
    }

    fn add(&mut self, g: MisereForm, h: MisereForm) -> Result<MisereForm, Stop> {
        let mut pending = Vec::new();
        loop {
            let Some(&(a, b)) = pending.last() else {
                match self.known_sum(g, h) {
                    Some(sum) => return Ok(sum),
                    None => pending.push((g, h)),
                }
                continue;
            };
            self.budget.check()?;
            if self.known_sum(a, b).is_some() {
                pending.pop();
                continue;
            }
            let (waiting, mut options) = (pending.len(), Vec::new());
            for (a, b) in self.options(a).map(|a| (a, b)).chain(self.options(b).map(|b| (a, b))) {
                stopping::step();
                self.budget.check()?;
                if let Some(option) = self.known_sum(a, b) {
                    options.push(option);
                } else {
                    self.budget.grow(&mut pending, 1)?;
                    pending.push((a, b));
                }
            }
            // The simplest options go first, which keeps the stack short.
            pending[waiting..].reverse();
            if pending.len() == waiting {
                let sum = self.from_options(options)?;
                self.note_parts(sum, [a, b])?;
                self.budget.remember(&mut self.sums, (a.min(b), a.max(b)), sum)?;
            }
        }
    }

    fn known_sum(&self, g: MisereForm, h: MisereForm) -> Option<MisereForm> {
        let (low, high) = (g.min(h), g.max(h));
        match (low, high.as_heap()) {
            (MisereForm::ZERO, _) => Some(high),
            (MisereForm::STAR, Some(size)) => Some(MisereForm::heap(size ^ 1)),
            _ => self.sums.get(&(low, high)).copied(),
        }
    }

    /// Searches split the form again, since positions then transpose far more often. They end because
    /// a form is only ever replaced by earlier ones.
    fn note_parts(&mut self, sum: MisereForm, parts: [MisereForm; 2]) -> Result<(), Stop> {
        if parts.iter().all(|&part| part < sum) {
            let parts = self.split(&parts)?;
            if let Some(stored) = self.stored_mut(sum).filter(|stored| stored.parts.is_empty()) {
                stored.parts = parts.into();
            }
        }
        Ok(())
    }
}
