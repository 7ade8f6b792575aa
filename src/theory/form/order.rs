//! The partial order of games: G ≤ H unless some G^L ≥ H or some H^R ≤ G.

use super::canonical::Held;
use super::forms::remember;
use super::node::Node;
use super::number_up_star::NumberUpStar;
use super::{Form, Forms, Side, stopping};
use crate::limits::Stop;
use std::cmp::Ordering;

impl Forms {
    /// `None` if the games are confused: the first player wins their difference.
    pub fn compare(&mut self, g: &Form, h: &Form) -> Result<Option<Ordering>, Stop> {
        Ok(if g == h {
            Some(Ordering::Equal)
        } else if self.at_most(g, h)? {
            Some(Ordering::Less)
        } else {
            self.at_most(h, g)?.then_some(Ordering::Greater)
        })
    }

    pub(super) fn at_most(&mut self, g: &Form, h: &Form) -> Result<bool, Stop> {
        stopping::step();
        self.budget.check()?;
        if let Some(answer) = at_most_by_stops(g, h) {
            return Ok(answer);
        }
        if g == h {
            return Ok(true);
        }
        if g.branches().is_none()
            && let (Some(g), Some(h)) = (g.as_compact(), h.as_compact())
        {
            return Ok(g.is_at_most(&h));
        }
        if let Some(g) = nearer_star(g, h) {
            return self.at_most(&g, h);
        }
        if let Some(h) = nearer_star(h, g) {
            return self.at_most(g, &h);
        }
        let key = (g.key(), h.key());
        let has_draft = [g, h].into_iter().any(|game| game.node().is_some_and(Node::is_draft));
        let table = if has_draft { &self.memo.at_most_with_draft } else { &self.memo.at_most };
        if let Some(&answer) = table.get(&key) {
            return Ok(answer);
        }
        let answer = self.descend(|forms| forms.at_most_by_options(g, h))?;
        let table = if has_draft { &mut self.memo.at_most_with_draft } else { &mut self.memo.at_most };
        remember(&self.budget, table, key, answer)
    }

    /// At most one of the games is a number, and by number avoidance its options do not matter.
    fn at_most_by_options(&mut self, g: &Form, h: &Form) -> Result<bool, Stop> {
        if !g.is_number() {
            for option in self.options(g, Side::Left)?.iter() {
                if self.at_most(h, option)? {
                    return Ok(false);
                }
            }
        }
        if !h.is_number() {
            for option in self.options(h, Side::Right)?.iter() {
                if self.at_most(option, g)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether G ≤ H + shift, where the shift is made of ups and a nimber. No branching form is built.
    pub(super) fn at_most_shifted(&mut self, g: &Form, h: &Form, shift: &Form) -> Result<bool, Stop> {
        self.budget.check()?;
        if let Some(answer) = at_most_by_stops(g, h) {
            return Ok(answer);
        }
        let opposite = self.negate(shift)?;
        let (Some([lefts, _]), Some([_, rights])) = (g.branches(), h.branches()) else {
            let (g, h) = match g.branches() {
                None => (self.add(g, &opposite)?, h.clone()),
                Some(_) => (g.clone(), self.add(h, shift)?),
            };
            return self.at_most(&g, &h);
        };
        let key = [g, h, shift].map(Form::key);
        if let Some(&answer) = self.memo.at_most_shifted.get(&key) {
            return Ok(answer);
        }
        let answer = self.descend(|forms| {
            let moves = lefts.iter().map(|left| (h, left)).chain(rights.iter().map(|right| (right, g)));
            for (low, high) in moves {
                if forms.at_most_shifted(low, high, &opposite)? {
                    return Ok(false);
                }
            }
            if at_most_by_stops(h, g) != Some(false) {
                for rest in forms.options(&opposite, Side::Left)?.iter() {
                    if forms.at_most_shifted(h, g, rest)? {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        })?;
        remember(&self.budget, &mut self.memo.at_most_shifted, key, answer)
    }
}

/// Whether G ≤ H, where the stops settle it. No infinitesimal added to either game changes the answer.
#[inline]
fn at_most_by_stops(g: &Form, h: &Form) -> Option<bool> {
    if let (Held::Small { fixed: x, .. }, Held::Small { fixed: y, .. }) = (&g.0, &h.0) {
        return (x != y).then_some(x < y);
    }
    if Side::BOTH.into_iter().any(|side| g.stop(side) > h.stop(side)) {
        return Some(false);
    }
    (g.stop(Side::Left) < h.stop(Side::Right)).then_some(true)
}

/// Nimbers beyond those within `other` are remote, and all compare with it alike. This swaps one for a smaller.
#[inline]
fn nearer_star(game: &Form, other: &Form) -> Option<Form> {
    // A draft may itself equal the next nimber.
    let remote = other.largest_star().saturating_add(2);
    if game.largest_star() <= remote {
        return None;
    }
    let game = game.as_compact().filter(|game| game.ups.is_zero() && game.star > remote)?;
    Some(Form::compact(NumberUpStar::starred(game.number, remote)))
}
