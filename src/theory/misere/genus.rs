//! The genus: the normal Grundy value of G, with the misère values of G, G + *2, G + *2 + *2, … as exponents.

use super::parts::Move;
use super::{MisereForm, MisereForms};
use crate::limits::Stop;
use crate::theory::nimber::mex;
use smallvec::{SmallVec, smallvec};

/// The fewest exponents whose last two then repeat for ever.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Exponents(SmallVec<[u32; 4]>);

impl Exponents {
    fn new(mut digits: SmallVec<[u32; 4]>) -> Exponents {
        while matches!(digits[..], [.., a, _, b] if a == b) {
            digits.pop();
        }
        Exponents(digits)
    }

    fn at(&self, index: usize) -> u32 {
        let cycle = self.0.len() - 2;
        self.0[if index < cycle { index } else { cycle + (index - cycle) % 2 }]
    }
}

struct Frame {
    parts: Box<[MisereForm]>,
    untried: Vec<Move>,
    options: Vec<Exponents>,
}

impl MisereForms {
    /// The genus of the sum, such as `4^146`. An exponent above 9 is bracketed: `8^8(10)`.
    pub fn genus(&mut self, forms: &[MisereForm]) -> Result<String, Stop> {
        let mut stack = Vec::new();
        let exponents = self.search_exponents(&self.split(forms)?, &mut stack);
        self.budget.discard(stack);
        let exponents = exponents?;
        let digits = exponents
            .0
            .iter()
            .map(|&digit| if digit < 10 { digit.to_string() } else { format!("({digit})") });
        Ok(format!("{}^{}", self.normal_grundy(forms), digits.collect::<String>()))
    }

    fn search_exponents(&mut self, root: &[MisereForm], stack: &mut Vec<Frame>) -> Result<Exponents, Stop> {
        let mut option = root.to_vec();
        loop {
            self.budget.check()?;
            match (self.known_exponents(&option), stack.last_mut()) {
                (Some(exponents), None) => return Ok(exponents),
                (Some(exponents), Some(frame)) => frame.options.push(exponents),
                (None, _) => {
                    self.budget.grow(stack, 1)?;
                    stack.push(Frame {
                        parts: option[..].into(),
                        untried: self.budget.collect(self.moves(&option))?,
                        options: Vec::new(),
                    });
                }
            }
            if let Some(Frame { parts, options, .. }) = stack.pop_if(|frame| frame.untried.is_empty()) {
                let exponents = self.exponents_from(options)?;
                option = parts.to_vec();
                self.budget.remember(&mut self.exponents, parts, exponents)?;
            } else if let Some(frame) = stack.last_mut()
                && let Some(next) = frame.untried.pop()
            {
                self.play(&frame.parts, next, &mut option);
            }
        }
    }

    /// A tame sum with *2 added is firm: it has its value from normal play.
    fn known_exponents(&self, parts: &[MisereForm]) -> Option<Exponents> {
        let Some(misere) = self.tame_grundy(parts) else { return self.exponents.get(parts).cloned() };
        let normal = self.normal_grundy(parts);
        Some(Exponents::new(smallvec![misere, normal ^ 2, normal]))
    }

    /// A move in a copy of *2 leaves the previous exponent, or that xor 1. So each exponent depends only on
    /// the previous one and on the options' at the same place. Once all of the options' alternate,
    /// an exponent that repeats the last but one starts a cycle that can never end.
    fn exponents_from(&self, mut options: Vec<Exponents>) -> Result<Exponents, Stop> {
        self.budget.sort(&mut options)?;
        options.dedup();
        let settled = options.iter().map(|option| option.0.len()).fold(2, usize::max);
        let mut digits = SmallVec::<[u32; 4]>::new();
        while digits.len() <= settled || !matches!(digits[..], [.., a, _, b] if a == b) {
            self.budget.check()?;
            let in_a_copy = digits.last().into_iter().flat_map(|&previous| [previous, previous ^ 1]);
            let in_the_game = options.iter().map(|option| option.at(digits.len()));
            let next = mex(in_a_copy.chain(in_the_game).map(u64::from));
            digits.push(next as u32);
        }
        Ok(Exponents::new(digits))
    }
}
