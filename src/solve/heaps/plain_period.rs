//! The period of one heap's values, for `--plain`. The shape of the rules says which theorem applies, and every
//! value that the theorem looks at comes from the plain solver.

use crate::engine::heap::prove;
use crate::engine::table::Goal;
use crate::fault::Fallible;
use crate::lower::Layout;
use crate::solve::{Solver, Turn, Verdict};
use crate::theory::period::{ProvedPeriod, all_but, all_but_counts};
use crate::value::{Ending, Part, Position, Ruleset};

impl Solver {
    /// A period that the heaps up to `top` prove, and their values.
    pub(super) fn plain_period(
        &mut self,
        ruleset: &Ruleset,
        layout: &Layout,
        goal: Goal,
        top: u64,
    ) -> Fallible<Option<(ProvedPeriod, Vec<u32>)>> {
        let Some(plan) = self.oracle.plans.plan(ruleset, layout) else { return Ok(None) };
        let Some(shape) = plan.heap_shape().filter(|_| !(goal.misere && plan.left.has_sums())).cloned()
        else {
            return Ok(None);
        };
        let (rules, mut values) = (plan.left.clone(), Vec::new());
        let solve_up_to = |solver: &mut Solver, values: &mut Vec<u32>, count: u64| {
            for heap in values.len() as u64..count {
                let Some(value) = solver.plain_value(ruleset, layout, goal, heap)? else { return Ok(false) };
                solver.budget.grow(values, 1)?;
                values.push(value);
            }
            Fallible::Ok(true)
        };
        if let Some(excluded) = shape.excluded().filter(|_| goal == Goal::GRUNDY) {
            for count in all_but_counts(&excluded).take_while(|count| *count <= top) {
                if !solve_up_to(self, &mut values, count)? {
                    break;
                }
                if let Some(proved) = all_but(&values, &excluded) {
                    return Ok(Some((proved, values)));
                }
            }
        } else if shape.is_finite()
            && let Ok(offsets) = shape.offsets(u64::MAX, &rules, &self.budget)
        {
            let mut count = 0u64;
            while count <= top {
                count = (count + count / 8 + 16).min(top.saturating_add(1));
                if !solve_up_to(self, &mut values, count)? {
                    break;
                }
                if let Some(proved) = prove(&values, &offsets, &shape.splits, shape.regular as usize) {
                    return Ok(Some((proved, values)));
                }
            }
        }
        Ok(self.budget.check().map(|()| None)?)
    }

    /// `None` for a mistake in the rules, which play from the heaps that were asked about may never meet.
    fn plain_value(
        &mut self,
        ruleset: &Ruleset,
        layout: &Layout,
        goal: Goal,
        heap: u64,
    ) -> Fallible<Option<u32>> {
        let Some(fields) = layout.fields([heap.into()].into_iter()) else { return Ok(None) };
        let ending = if goal.misere { Ending::Misere } else { Ending::Normal };
        let position = Position { ending, ..Position::of(Part::new(ruleset.clone(), fields)) };
        let value = match goal.outcomes_only {
            true => self.verdict(&Turn::new(&position, 1)).map(|verdict| (verdict == Verdict::Win).into()),
            false => self.grundy(&position).and_then(|value| value.as_size()),
        };
        match value {
            Err(fault) if fault.stop().is_some() => Err(fault),
            value => Ok(value.ok().and_then(|value| value.try_into().ok())),
        }
    }
}
