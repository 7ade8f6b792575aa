//! Grows the graph of a loopy game, small positions and near ones by turns, until the answer is certain.

use super::tablebase;
use crate::compile::ir::MoveKind;
use crate::eval::Machine;
use crate::fault::Fault;
use crate::limits::Stop;
use crate::native::{Key, Link};
use crate::search::measures::{Measure, Remoteness, Verdicts};
use crate::search::store::{Algorithm, Rulebook, Store, Topic};
use crate::search::{Halt, Planner, Solved, Turn, afresh, attempt, remoteness};
use crate::theory::loopy::{Bounds, Edge, Graph, Node};
use crate::theory::verdict::Decided;
use crate::value::Class;
use std::collections::BTreeMap;

const ROOT: usize = Graph::<Key>::ROOT;
/// A turn with no more moves than this is always listed whole.
const FEW_MOVES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Only who wins, so the length that comes with it means nothing. It gives up after so many turns.
    Verdict { most: usize },
    /// It gives up once play is sure to last more than so many moves.
    Remoteness { most: u64 },
}

struct Widening {
    rulebook: Rulebook,
    aim: Aim,
    /// Of verdicts, and of verdicts with lengths.
    columns: [usize; 2],
    graph: Graph<Key>,
    /// The first mistake in the rules that was met. It counts only if the answer depends on it.
    mistake: Option<Fault>,
    links: Vec<Link>,
    edges: Vec<Edge>,
}

/// `None` if the aim has given up.
pub fn decide_loopy<P: Planner>(
    machine: &mut Machine<P>,
    turn: &Turn,
    class: Class,
    aim: Aim,
) -> Solved<Option<Decided>> {
    afresh(machine, |machine| {
        let rulebook = Rulebook::of(turn, class, matches!(aim, Aim::Verdict { .. }));
        let root = rulebook.key(machine, turn)?;
        let store = machine.oracle.store();
        let columns = [Topic::Verdict, Topic::Remoteness].map(|topic| store.column_for(topic, &rulebook));
        if let Some(decided) = recall(store, columns, aim, root) {
            return Ok(Some(decided));
        }
        let graph = Graph::new(root, &machine.budget)?;
        Widening { rulebook, aim, columns, graph, mistake: None, links: Vec::new(), edges: Vec::new() }
            .run(machine, root)
    })
}

fn recall(store: &Store, [verdicts, lengths]: [usize; 2], aim: Aim, at: Key) -> Option<Decided> {
    match (store.get(lengths, at), aim) {
        (0, Aim::Verdict { .. }) => Some(store.get(verdicts, at))
            .filter(|state| *state != 0)
            .map(|state| Verdicts::value(state).at_once()),
        (0, _) => None,
        (state, _) => Some(Remoteness::value(state)),
    }
}

impl Widening {
    fn run<P: Planner>(&mut self, machine: &mut Machine<P>, root: Key) -> Solved<Option<Decided>> {
        let (mut bounds, mut work) = (Bounds::of(&self.graph, &machine.budget)?, 32);
        let mut patience = 8;
        for round in 0.. {
            if tablebase::solve_if_due(machine, &self.rulebook, self.columns[1], root)? {
                return Ok(recall(machine.oracle.store(), self.columns, self.aim, root));
            }
            let has_grown = self.widen(machine, &bounds, work, round % 2 == 1)?;
            bounds = Bounds::of(&self.graph, &machine.budget)?;
            let gives_up = match self.aim {
                Aim::Verdict { most } => self.graph.nodes.len() > most,
                Aim::Remoteness { most } => most < u64::MAX && bounds.outlasts(ROOT, most),
            };
            if gives_up || self.settled(&bounds, ROOT).is_some() {
                break;
            }
            patience -= u32::from(self.mistake.is_some());
            if let Some(mistake) = self.mistake.take_if(|_| !has_grown || patience == 0) {
                return Err(mistake.into());
            }
            work = work.saturating_mul(2);
        }
        for node in ROOT..self.graph.nodes.len() {
            let (store, key) = (machine.oracle.store(), *self.graph.key(node));
            match (self.settled(&bounds, node), self.aim) {
                (Some(decided), Aim::Remoteness { .. }) => {
                    store.set(self.columns[1], key, Remoteness::state(&decided))?
                }
                _ if let Some(verdict) = bounds.verdict(node) => {
                    store.set(self.columns[0], key, Verdicts::state(&verdict))?
                }
                _ => {}
            }
        }
        Ok(self.settled(&bounds, ROOT))
    }

    fn settled(&self, bounds: &Bounds, node: usize) -> Option<Decided> {
        match self.aim {
            Aim::Verdict { .. } => bounds.verdict(node).map(|verdict| verdict.at_once()),
            Aim::Remoteness { .. } => bounds.exactly(node),
        }
    }

    /// Lists about `work` more moves, from turns that the root reaches through unsettled ones. Small positions tend
    /// to decide a game, but a short win, and the length of play, need the near ones.
    fn widen<P: Planner>(
        &mut self,
        machine: &mut Machine<P>,
        bounds: &Bounds,
        mut work: usize,
        by_size: bool,
    ) -> Solved<bool> {
        let (mut seen, mut waves) = (vec![true; ROOT + 1], BTreeMap::from([(0, vec![ROOT])]));
        let mut has_grown = false;
        while let Some((urgency, wave)) = waves.pop_first().filter(|_| work > 0) {
            // A turn with very many moves gets only its share, so that it cannot starve the others.
            let share = (work / (2 * wave.len())).max(FEW_MOVES);
            for node in wave {
                machine.budget.check()?;
                let edges = self.graph.edges(node);
                let is_unlisted = edges.contains(&Edge::UNLISTED);
                has_grown |= is_unlisted;
                if self.graph.nodes[node] == Node::Open || is_unlisted && share >= 2 * edges.len() {
                    has_grown |= self.explore_unless_mistaken(machine, node, share)?;
                    work = work.saturating_sub(1 + self.graph.edges(node).len());
                }
                seen.resize(self.graph.nodes.len(), false);
                for next in self.graph.edges(node).iter().map(|edge| edge.node()) {
                    if !std::mem::replace(&mut seen[next], true) && self.settled(bounds, next).is_none() {
                        let size = || machine.oracle.store().size(*self.graph.key(next)).max(1).ilog2();
                        let is_open = self.graph.nodes[next] == Node::Open;
                        let own = if by_size { is_open.then(size).unwrap_or(0) } else { urgency + 1 };
                        waves.entry(own).or_default().push(next);
                    }
                }
            }
        }
        Ok(has_grown || !waves.is_empty() || work == 0)
    }

    fn explore_unless_mistaken<P: Planner>(
        &mut self,
        machine: &mut Machine<P>,
        node: usize,
        most: usize,
    ) -> Solved<bool> {
        match self.explore(machine, node, most) {
            Err(Halt::Fault(fault)) if matches!(fault.stop(), None | Some(Stop::Limit(_))) => {
                self.mistake.get_or_insert(fault);
                Ok(false)
            }
            explored => explored.map(|()| true),
        }
    }

    fn explore<P: Planner>(&mut self, machine: &mut Machine<P>, node: usize, most: usize) -> Solved<()> {
        let at = *self.graph.key(node);
        if let Some(decided) = self.leaf(machine, at)? {
            self.graph.nodes[node] = Node::Solved(decided);
            return Ok(());
        }
        machine.budget.advance(1);
        let store = machine.oracle.store();
        store.note(at, Algorithm::Retrograde);
        store.space_mut(at).explored.iter_mut().for_each(|explored| *explored += 1);
        self.links.clear();
        let is_whole = self.rulebook.moves(machine, at, most, &mut self.links)?;
        if self.links.is_empty() {
            self.graph.nodes[node] = Node::Solved(self.rulebook.stuck(machine, at)?.at_once());
            return Ok(());
        }
        self.edges.clear();
        for link in &self.links {
            self.edges.push(match link.kind() {
                MoveKind::Winning => Edge::WINNING,
                _ => self.graph.edge(link.key(), link.has(Link::SAME_SIDE), &machine.budget)?,
            });
        }
        self.edges.extend((!is_whole).then_some(Edge::UNLISTED));
        Ok(self.graph.expand(node, &mut self.edges, &machine.budget)?)
    }

    /// Solves a turn without the graph, if it is known or can no longer loop.
    fn leaf<P: Planner>(&self, machine: &mut Machine<P>, at: Key) -> Solved<Option<Decided>> {
        let store = machine.oracle.store();
        self.rulebook.class.admit(store.space(at).class)?;
        let known = recall(store, self.columns, self.aim, at);
        if known.is_some() || store.space(at).class.loopy {
            return Ok(known);
        }
        let (turn, short) = (store.turn(at, &self.rulebook), Class { loopy: false, ..self.rulebook.class });
        attempt(machine, &turn.position.parts, |machine| match self.aim {
            Aim::Verdict { .. } => P::verdict(machine, &turn, short).map(|verdict| verdict.at_once()),
            Aim::Remoteness { .. } => remoteness(machine, &turn, short),
        })
    }
}
