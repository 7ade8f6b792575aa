//! The winning moves of loopy games. Keeping a won position is not enough: following them must end the game.
//!
//! A move counts if play can never come back from it, which happens only finitely often, or else if it is a fastest.

use super::loopy::or_unknown;
use super::turns::ROOT;
use super::{Play, Solved, Solver, Step, Turn, Verdict};
use crate::compile::ir::MoveKind;
use crate::search::Aim;
use crate::theory::loopy::{Bounds, Edge, Node, Smith};
use crate::value::{Class, Ending};

/// A graph with more turns is treated as endless, so that only the fastest moves count.
const MOST_TO_CLOSE: usize = 1 << 16;
const MOST_FOR_VALUES: usize = 1 << 20;

/// Of a sum: its value, the components of its parts, and their values and ranks.
type Profile = (Smith, Vec<u64>, Vec<(u64, u64)>);

impl Solver {
    /// Those of `plays`, the moves from a won `turn`, that win and make progress.
    pub(super) fn progressing(&mut self, turn: &Turn, class: Class, plays: Vec<Play>) -> Solved<Vec<Play>> {
        let is_sum = (class, turn.position.ending, turn.hero) == (Class::LOOPY_IMPARTIAL, Ending::Normal, 0)
            && turn.position.parts.len() > 1;
        let steps: Vec<&Step> = plays.iter().map(|play| &play.step).collect();
        let counts = match is_sum.then(|| self.profile(turn, MOST_FOR_VALUES)).transpose()?.flatten() {
            Some(before) => self.progress_by_values(turn, &before, &plays)?,
            None if let Some(counts) = self.progress_in_the_graph(turn, class, &steps)? => counts,
            None => or_unknown(self.fastest(turn, class, &steps))?,
        };
        Ok(plays.into_iter().zip(counts).filter_map(|(play, counts)| counts.then_some(play)).collect())
    }

    /// `None` if the graph is too large, or has a mistake somewhere that the win does not depend on.
    fn progress_in_the_graph(
        &mut self,
        turn: &Turn,
        class: Class,
        steps: &[&Step],
    ) -> Solved<Option<Vec<bool>>> {
        let graph = self.whole_graph((turn, class), MOST_TO_CLOSE, |solver, _, turn| {
            let is_short = !solver.horizon(&turn.position.parts).loopy;
            is_short
                .then(|| solver.means().remoteness(solver, turn, Class { loopy: false, ..class }))
                .transpose()
        });
        let mut graph = match graph {
            Ok(Some(graph)) => graph,
            Err(super::Halt::Fault(fault)) if fault.stop().is_none() => return Ok(None),
            other => return other.map(|_| None),
        };
        let mut edges = Vec::new();
        for step in steps {
            edges.push(match step.kind {
                MoveKind::Winning => Edge::WINNING,
                _ => graph.edge(self.bare(step.next.clone(), class)?, step.same_side, &self.budget)?,
            });
        }
        // Of a sum of dead parts any one may be kept, so a step can lead to an end that the graph has not met.
        for node in edges.iter().map(|edge| edge.node()) {
            if graph.nodes[node] == Node::Open {
                let turn = graph.key(node).clone();
                if !self.steps(&turn, class)?.is_empty() {
                    return Ok(None);
                }
                graph.nodes[node] = Node::Solved(turn.stuck(self)?.at_once());
            }
        }
        let sure = Bounds::of(&graph, &self.budget)?.sure;
        let length = |edge: Edge| sure[edge.node()].length(edge.same_side());
        let may_be_played =
            |node: usize, edge: Edge| sure[node].length(false).is_some() || length(edge).is_some();
        let components = graph.components(may_be_played, &self.budget)?;
        let returns = components.into_iter().find(|component| component.contains(&ROOT)).unwrap_or_default();
        let best = edges.iter().filter_map(|edge| length(*edge)).min();
        let counts =
            |edge: Edge| length(edge).is_some() && (length(edge) == best || !returns.contains(&edge.node()));
        Ok(Some(edges.into_iter().map(counts).collect()))
    }

    fn fastest(&mut self, turn: &Turn, class: Class, steps: &[&Step]) -> Solved<Vec<bool>> {
        let means = self.means();
        let own = means.decide_loopy(self, turn, class, Aim::Remoteness { most: u64::MAX })?;
        let most = own.map_or(0, |own| own.length.saturating_sub(1));
        let is_fastest = |step: &&Step| {
            if step.kind == MoveKind::Winning {
                return Ok(true);
            }
            let next = means.decide_loopy(self, &step.next, class, Aim::Remoteness { most })?;
            Ok(next.map(|next| next.before(step.same_side)) == own)
        };
        steps.iter().map(is_fastest).collect()
    }

    fn profile(&mut self, turn: &Turn, most: usize) -> Solved<Option<Profile>> {
        let (mut sum, mut components, mut potential) = (Smith::Finite(0), Vec::new(), Vec::new());
        for part in &turn.position.parts {
            let Some(label) = self.smith_label(part, most)? else { return Ok(None) };
            sum = sum.plus(&label.value);
            components.push(label.component);
            potential.push((label.value.finite().unwrap_or(u64::MAX), label.rank));
        }
        components.sort_unstable();
        potential.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Some((sum, components, potential)))
    }

    /// Among the moves that may be undone, those count that leave the least values and ranks, the largest first.
    fn progress_by_values(&mut self, turn: &Turn, before: &Profile, plays: &[Play]) -> Solved<Vec<bool>> {
        // For a winning move: its potential, if play may come back from it.
        let mut winning = Vec::new();
        for play in plays {
            let profile = self.profile(&play.step.next, usize::MAX)?;
            let (sum, components, potential) = profile.expect("only a limit ends the search");
            let may_return =
                components == before.1 && self.nimber_if_short(&turn.position.parts[play.part])?.is_none();
            winning.push((sum.verdict() == Verdict::Loss).then(|| may_return.then_some(potential)));
        }
        let least = winning.iter().flatten().min();
        Ok(winning.iter().map(|own| own.is_some() && own.as_ref() == least).collect())
    }
}
