//! Chooses the box for the engine of rays and fixed vectors.

use super::recognise::rays;
use crate::engine::heap::OFFSETS;
use crate::engine::rays::{RayRules, RayTable};
use crate::engine::table::{Goal, OtherMoves, Table, Unfilled};
use crate::engine::tabled::towards;
use crate::engine::{Engine, Filler, Game, Method, Methods, Reach, Refusal, Tabled};
use crate::limits::{Budget, Stop};
use crate::lower::keying::Keying;
use crate::lower::{Rule, Rules};
use crate::native::Lister;
use crate::value::Signature;
use std::sync::Arc;

const RAYS: Method = Method {
    name: "rays",
    reason: "moves subtract any multiple of a vector, so each line needs one look-up",
};

struct SeveralHeaps {
    rules: RayRules,
    other: Option<Lister>,
    table: Option<RayTable>,
    extents: Vec<u64>,
    goal: Goal,
}

pub fn recognise(game: &Game, budget: &Budget) -> Option<Box<dyn Engine>> {
    let shape = game.right.is_none().then(|| rays(game.left, budget))??;
    Some(Tabled::<SeveralHeaps>::boxed(shape, game.left))
}

impl Filler for SeveralHeaps {
    /// With the moves of no known shape.
    type Shape = (RayRules, Vec<Rule>);

    fn table(&self) -> Option<&dyn Table> {
        Some(self.table.as_ref()?)
    }

    fn record(&self, game: &Signature, methods: &mut Methods) {
        methods.record_for(
            game,
            if self.rules.rays.is_empty() { OFFSETS } else { RAYS },
            self.other.is_some(),
        );
    }

    fn new(all: &Arc<Rules>, (rules, other): &Self::Shape, goal: Goal, budget: &Budget) -> SeveralHeaps {
        let other =
            (!other.is_empty()).then(|| Lister::new(Arc::new(all.with(other.clone())), false, budget));
        SeveralHeaps { rules: rules.clone(), other, table: None, extents: vec![0; rules.heaps], goal }
    }

    /// A table cannot grow, so each new one is made with room for the questions to come.
    fn solve(&mut self, cell: &[i64], reach: Option<&Reach>, budget: &Budget) -> Result<(), Refusal> {
        let exact: Vec<u64> = cell.iter().map(|heap| *heap as u64 + 1).collect();
        let cheap = u128::from(budget.thresholds().cheap_table);
        if reach.is_none() && cells(&exact) > cheap && is_sparse(&self.rules) {
            return Err(Refusal::Sparse);
        }
        let doubled: Vec<u64> = exact
            .iter()
            .zip(&self.extents)
            .map(|(needed, had)| if needed > had { *needed.max(&had.saturating_mul(2)) } else { *had })
            .collect();
        let is_modest = |wider: &[u64], needed: &[u64]| {
            cells(wider) <= cheap.max(cells(needed).saturating_add(cells(&self.extents)).saturating_mul(4))
        };
        let foreseen = reach.map(|reach| {
            let [wider, own] = [true, false].map(|keeps_all| {
                Vec::from_iter((0..cell.len()).map(|heap| {
                    let (had, whole) = (self.extents[heap], reach.top[heap] as u64 + 1);
                    towards(
                        exact[heap].max(if keeps_all { had } else { had.min(whole) }),
                        whole,
                        reach.is_certain,
                    )
                }))
            });
            // The box around two thin ones is far larger than both.
            if is_modest(&wider, &own) { wider } else { own }
        });
        let doubled = is_modest(&doubled, &exact).then_some(doubled);
        self.table = None;
        let mut filled = Err(Unfilled::Declined);
        for extents in foreseen.into_iter().chain(doubled).chain([exact]) {
            filled = self.fill(extents, budget);
            if !matches!(filled, Err(Unfilled::Stopped(Stop::Memory { needed: Some(_), .. }))) {
                break;
            }
        }
        match filled {
            Err(Unfilled::Stopped(Stop::Memory { needed: Some(_), .. })) if is_sparse(&self.rules) => {
                Err(Refusal::Sparse)
            }
            filled => Ok(filled?),
        }
    }
}

impl SeveralHeaps {
    fn fill(&mut self, mut extents: Vec<u64>, budget: &Budget) -> Result<(), Unfilled> {
        self.extents.fill(0);
        for heap in (1..extents.len()).filter(|_| self.rules.symmetric) {
            extents[heap] = extents[heap].max(extents[heap - 1]);
        }
        let keying = Keying::of_heaps(extents.iter().map(|extent| i128::from(*extent)));
        let mut list = self.other.as_mut().map(|lister| {
            |cell: &[i64], options: &mut Vec<u64>| {
                let keying = keying.as_ref().ok_or(Unfilled::Declined)?;
                lister.append_keys(cell, keying, options, budget).map_err(|_| Unfilled::after_failure(budget))
            }
        });
        let other = list.as_mut().map(|list| list as OtherMoves);
        self.table = Some(RayTable::fill(&self.rules, self.goal, &extents, other, budget)?);
        self.extents = extents;
        Ok(())
    }
}

/// Whether the moves span only a thin lattice, so that play from one cell reaches few of the others.
fn is_sparse(rules: &RayRules) -> bool {
    const SPARSEST: u64 = 64;
    let mut vectors: Vec<Vec<i64>> = rules.rays.iter().chain(&rules.offsets).cloned().collect();
    let mut index = 1u64;
    // Euclid's algorithm on each column in turn makes the vectors triangular. The index is the diagonal's product.
    for heap in 0..rules.heaps {
        loop {
            vectors.sort_by_key(|vector| (vector[heap] == 0, vector[heap].unsigned_abs()));
            let Some((pivot, others)) = vectors.split_first_mut().filter(|split| split.0[heap] != 0) else {
                return true;
            };
            if others.first().is_none_or(|next| next[heap] == 0) {
                break;
            }
            for other in others {
                let times = other[heap].wrapping_div(pivot[heap]);
                other
                    .iter_mut()
                    .zip(&*pivot)
                    .for_each(|(own, step)| *own = own.wrapping_sub(step.wrapping_mul(times)));
            }
        }
        index = index.saturating_mul(vectors.remove(0)[heap].unsigned_abs());
    }
    index > SPARSEST
}

fn cells(extents: &[u64]) -> u128 {
    extents.iter().fold(1, |cells, extent| cells.saturating_mul((*extent).into()))
}
