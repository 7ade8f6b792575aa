//! Smith's values of loopy impartial games in normal play.
//!
//! A position has the finite value m if m is the mex of its options' finite values, and every option that is
//! larger or infinite has an option of value m. Any other is infinite, and is known by its options' finite values.

use super::{Graph, Node};
use crate::limits::{Budget, Stop};
use crate::theory::nimber::mex;
use crate::theory::verdict::Verdict;
use hashbrown::HashMap;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Smith {
    Finite(u64),
    /// The finite values of its options, ascending.
    Infinite(Vec<u64>),
}

#[derive(Debug, Clone)]
pub struct Label {
    pub value: Smith,
    /// The round in which it got a finite value. A move that raises the value has a reply back to it, of a lower rank.
    pub rank: u64,
    /// Positions share this number if each can reach the other. It is 0 for one that cannot loop.
    pub component: u64,
}

impl Smith {
    pub fn infinite(options: impl IntoIterator<Item = u64>) -> Smith {
        let mut options: Vec<u64> = options.into_iter().collect();
        options.sort_unstable();
        options.dedup();
        Smith::Infinite(options)
    }

    pub fn finite(&self) -> Option<u64> {
        if let Smith::Finite(value) = self { Some(*value) } else { None }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Smith::Finite(value) => Verdict::from_win(*value != 0),
            Smith::Infinite(options) if options.contains(&0) => Verdict::Win,
            Smith::Infinite(_) => Verdict::Draw,
        }
    }

    pub fn plus(&self, other: &Smith) -> Smith {
        match (self, other) {
            (Smith::Finite(a), Smith::Finite(b)) => Smith::Finite(a ^ b),
            (Smith::Infinite(options), Smith::Finite(value))
            | (Smith::Finite(value), Smith::Infinite(options)) => {
                Smith::infinite(options.iter().map(|option| option ^ value))
            }
            _ => Smith::Infinite(Vec::new()),
        }
    }
}

impl From<Smith> for Label {
    fn from(value: Smith) -> Label {
        Label { value, rank: 0, component: 0 }
    }
}

/// A label for each node of a graph that has no open turn. `leaves` has those of the nodes that were not explored,
/// and `components` counts the numbers that have been given out.
pub fn labels<K>(
    graph: &Graph<K>,
    mut leaves: HashMap<usize, Label>,
    components: &mut u64,
    budget: &Budget,
) -> Result<Vec<Label>, Stop> {
    let mut labels = vec![Label::from(Smith::Infinite(Vec::new())); graph.nodes.len()];
    for nodes in graph.components(|_, _| true, budget)? {
        if let Some(label) = leaves.remove(&nodes[0]) {
            labels[nodes[0]] = label;
        } else if graph.nodes[nodes[0]] != Node::Open {
            *components += 1;
            nodes.iter().for_each(|node| labels[*node].component = *components);
            label_component(graph, &nodes, &mut labels, budget)?;
        }
    }
    Ok(labels)
}

/// Gives out the values 0, 1, … in turn. All that `nodes` can reach outside themselves is labelled.
fn label_component<K>(
    graph: &Graph<K>,
    nodes: &[usize],
    labels: &mut [Label],
    budget: &Budget,
) -> Result<(), Stop> {
    let options = |node: usize| graph.edges(node).iter().map(|edge| edge.node());
    let finite = |node: usize, labels: &[Label]| {
        options(node).filter_map(|option| labels[option].value.finite()).collect::<Vec<_>>()
    };
    let mut before: HashMap<usize, Vec<usize>> = nodes.iter().map(|node| (*node, Vec::new())).collect();
    for (node, option) in nodes.iter().flat_map(|node| options(*node).map(|option| (*node, option))) {
        before.entry(option).and_modify(|before| before.push(node));
    }
    let mut hopeful = nodes.to_vec();
    while let Some(value) = hopeful.iter().map(|node| mex(finite(*node, labels))).min() {
        let inside = |node: &usize| before.contains_key(node);
        let mut answered: hashbrown::HashSet<usize> =
            nodes.iter().copied().filter(|node| finite(*node, labels).contains(&value)).collect();
        let is_threat = |option: &usize| match &labels[*option].value {
            Smith::Infinite(_) if inside(option) => !answered.contains(option),
            Smith::Infinite(values) => !values.contains(&value),
            _ => false,
        };
        let candidates = hopeful.iter().filter(|node| !answered.contains(*node));
        let mut threats: HashMap<usize, usize> =
            candidates.map(|node| (*node, options(*node).filter(is_threat).count())).collect();
        let mut round: Vec<usize> =
            threats.iter().filter(|entry| *entry.1 == 0).map(|entry| *entry.0).collect();
        for rank in 0.. {
            budget.check()?;
            round
                .iter()
                .for_each(|node| (labels[*node].value, labels[*node].rank) = (Smith::Finite(value), rank));
            let mut next = Vec::new();
            for reply in round
                .iter()
                .flat_map(|node| &before[node])
                .filter(|reply| labels[**reply].value.finite().is_none())
            {
                for earlier in if answered.insert(*reply) { &before[reply][..] } else { &[] } {
                    threats.entry(*earlier).and_modify(|count| *count -= 1);
                    next.extend((threats.get(earlier) == Some(&0)).then_some(*earlier));
                }
            }
            next.retain(|node| !answered.contains(node));
            round = next;
            if round.is_empty() {
                break;
            }
        }
        hopeful.retain(|node| answered.contains(node));
    }
    for node in nodes {
        if labels[*node].value.finite().is_none() {
            labels[*node].value = Smith::infinite(finite(*node, labels));
        }
    }
    Ok(())
}
