//! `explain grundy(G)`: why the Grundy value is what it is.

use super::values::{GRUNDY, XOR};
use super::{Explainer, survey};
use crate::fault::Fallible;
use crate::value::{Class, brief};
use dashu_int::UBig;

const MISERE: &str = "In misère play a position with no move has value 1. Any other has the least of 0, 1, 2, … that \
    no move from it reaches.";

impl Explainer<'_> {
    pub(super) fn grundy_value(&mut self, value: &UBig) -> Fallible<()> {
        let (position, size) = (self.start.position.clone(), brief(value));
        self.say(format!("Its Grundy value is {size}."));
        if let Class { loopy: true, .. } | Class { entailing: true, .. } =
            self.solver.horizon(&position.parts)
        {
            self.say(format!(
                "Beside a Nim heap of {size} the player to move loses, and beside any other heap that player wins."
            ));
            return Ok(());
        }
        let parts = self.separate_parts()?;
        if parts.len() > 1
            && !position.is_misere()
            && let Some(values) = self.grundy_values(&parts)?
        {
            self.say(format!("This is a sum of {} separate games. {GRUNDY}", parts.len()));
            self.xor_table(&format!("For the value of the sum, {XOR}:"), &parts, &values);
            return Ok(());
        }
        self.say(if position.is_misere() { MISERE } else { GRUNDY });
        let Some(moves) = survey::moves(self.solver, &self.start, true)? else {
            self.say("This position is far too large to list its moves.");
            return Ok(());
        };
        if moves.plays.is_empty() {
            self.say("This position has no move.");
            return Ok(());
        }
        if !position.is_misere() && moves.plays.iter().any(|play| play.step.next.position.parts.len() > 1) {
            self.say(format!(
                "A move can break this game into separate parts. For the value of a sum, {XOR}."
            ));
        }
        let Some(reached) = self.values_reached(&moves)? else { return Ok(()) };
        self.mex_table(value, &moves, &reached);
        Ok(())
    }
}
