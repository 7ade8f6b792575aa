//! Makes the plan of a ruleset when it is first needed, and keeps the plans that are in use.

use super::plan::{Plan, Reach};
use crate::fault::Fallible;
use crate::limits::Thresholds;
use crate::scalar::specialise::{self, Obstacle};
use crate::scalar::{Form, Layout};
use crate::solve::Solver;
use crate::solve::board::{Piece, Placement};
use crate::value::{Atom, Ending, Part, Ruleset, Value};
use hashbrown::{Equivalent, HashMap};
use std::sync::Arc;

/// A plan is dropped once so many others have been made since its last use.
const GENERATION: usize = 512;

type Plans = HashMap<(Ruleset, Layout), Option<Box<Plan>>>;

#[derive(Default)]
pub struct Engines {
    /// `None` for rules that have no scalar form.
    recent: Plans,
    earlier: Plans,
    made: usize,
    pub(super) boards: HashMap<[Vec<Piece>; 2], Placement>,
    /// By game: how often in a row it had no plan, and why.
    refusals: HashMap<usize, (u64, String)>,
    /// How far the sweeps that are running will ask.
    pub reaches: Vec<Reach>,
}

#[derive(Hash)]
struct Borrowed<'a>(&'a Ruleset, &'a Layout);

impl Equivalent<(Ruleset, Layout)> for Borrowed<'_> {
    fn equivalent(&self, key: &(Ruleset, Layout)) -> bool {
        *self.0 == key.0 && *self.1 == key.1
    }
}

impl Engines {
    /// Why a game's moves run in the evaluator, if that is known.
    pub fn obstacle(&self, game: usize) -> String {
        self.refusals.get(&game).map(|refusal| refusal.1.clone()).unwrap_or_default()
    }

    pub(super) fn plan(&mut self, ruleset: &Ruleset, layout: &Layout) -> Option<&mut Plan> {
        self.plan_and_reach(ruleset, layout).0
    }

    pub(super) fn plan_and_reach(
        &mut self,
        ruleset: &Ruleset,
        layout: &Layout,
    ) -> (Option<&mut Plan>, Option<&Reach>) {
        let reach = self.reaches.iter().find(|reach| reach.ruleset == *ruleset && reach.layout == *layout);
        (self.recent.get_mut(&Borrowed(ruleset, layout)).and_then(|plan| plan.as_deref_mut()), reach)
    }

    pub(super) fn drop_plan(&mut self, ruleset: &Ruleset, layout: &Layout) {
        self.recent.remove(&Borrowed(ruleset, layout));
    }

    fn refuse(&mut self, game: usize, reason: impl FnOnce() -> String) {
        self.refusals.entry(game).or_insert_with(|| (0, reason())).0 += 1;
    }
}

impl Solver {
    /// The layout of `atom`, if its rules have a plan there.
    pub(super) fn planned(&mut self, atom: &Atom) -> Fallible<Option<Layout>> {
        let game = atom.ruleset.signature().id;
        let has_hints = !self.program.games[game].hints.is_empty();
        if self.oracle.plain || self.oracle.hints.suspended {
            return Ok(None);
        }
        let is_numeric = atom.fields.iter().all(|field| matches!(field, Value::Int(_) | Value::Big(_)));
        let refusals = self.oracle.special.refusals.get(&game).map_or(0, |refusal| refusal.0);
        let Thresholds { tries_to_plan, tiny_graph, .. } = *self.budget.thresholds();
        let is_due = is_numeric || refusals < tries_to_plan || refusals.is_multiple_of(tries_to_plan);
        if is_due && let Some(layout) = Layout::of(atom, &self.program) {
            let is_tiny = |field: (&Form, &Value)| matches!(field, (Form::Subgraph(_), Value::Graph(graph)) if graph.order() <= tiny_graph);
            if layout.0.iter().zip(&atom.fields).any(is_tiny) {
                return Ok(None);
            }
            // An engine may have no use for hints, but a false one is still a mistake to report.
            if self.make_plan(&atom.ruleset, &layout)? && has_hints {
                self.test_hints_in_time(&Part::Atom(Arc::new(atom.clone())), game)?;
            }
            if let Some(plan) =
                self.oracle.special.plan(&atom.ruleset, &layout).filter(|plan| plan.is_of_use())
            {
                if plan.left.splits_in.is_some() {
                    self.rely_on(&Part::Atom(Arc::new(atom.clone())), 0)?;
                }
                self.oracle.special.refusals.entry(game).and_modify(|refusal| refusal.0 = 0);
                return Ok(Some(layout));
            }
            self.oracle.special.refuse(game, String::new);
        } else {
            self.oracle.special.refuse(game, || "its fields do not fit in machine words".into());
        }
        Ok(None)
    }

    /// Returns whether the plan is new.
    pub(super) fn make_plan(&mut self, ruleset: &Ruleset, layout: &Layout) -> Fallible<bool> {
        let engines = &mut self.oracle.special;
        if engines.recent.contains_key(&Borrowed(ruleset, layout)) {
            return Ok(false);
        }
        if let Some((key, plan)) = engines.earlier.remove_entry(&Borrowed(ruleset, layout)) {
            engines.recent.insert(key, plan);
            return Ok(false);
        }
        engines.made += 1;
        if engines.recent.len() >= GENERATION {
            std::mem::swap(&mut engines.recent, &mut engines.earlier);
            engines.recent.clear();
        }
        if engines.made.is_multiple_of(16) && self.budget.is_half_spent() {
            (engines.recent, engines.earlier) = Default::default();
        }
        // The rules may ask about their own game while they are read, and must then find no plan.
        let key = (ruleset.clone(), layout.clone());
        engines.recent.insert(key.clone(), None);
        match self.new_plan(ruleset, layout) {
            Ok(plan) => drop(self.oracle.special.recent.insert(key, Some(Box::new(plan)))),
            Err(obstacle) => {
                let reason =
                    obstacle.into_words().inspect_err(|_| drop(self.oracle.special.recent.remove(&key)))?;
                self.oracle.special.refusals.entry(ruleset.signature().id).or_default().1 = reason;
            }
        }
        Ok(true)
    }

    fn new_plan(&mut self, ruleset: &Ruleset, layout: &Layout) -> Result<Plan, Obstacle> {
        let game = &self.program.games[ruleset.signature().id];
        let is_two_sided = game.class.partizan || game.signature.ending == Ending::Winner;
        let has_hints_that_pay = !game.hints.is_empty()
            && (layout.slots() > 1 || layout.0.iter().any(|form| matches!(form, Form::Subgraph(_))))
            && (game.hints.iter().any(|hint| !hint.same)
                || layout.0.iter().any(|form| *form != Form::Integer));
        let left = specialise::rules(self, ruleset, layout, 1)?;
        // Splitting into parts saves far more than native code does.
        let gains_by_hints = has_hints_that_pay && (left.splits_in.is_none() || is_two_sided);
        let right = is_two_sided.then(|| specialise::rules(self, ruleset, layout, 2)).transpose()?;
        let plan = Plan::new(
            left,
            right,
            layout,
            !gains_by_hints,
            self.oracle.special.made <= self.budget.thresholds().plans_compiled_at_once,
            &self.budget,
        );
        // A shape that an interruption has hidden must not be remembered as absent.
        self.budget.check().map_err(|stop| Obstacle::Stopped(stop.into()))?;
        Ok(plan)
    }
}
