//! The turns that play can reach from one, as far as they have been explored.

use crate::limits::{Budget, Stop};
use crate::theory::interner::Interner;
use crate::theory::verdict::{Decided, Verdict};
use petgraph::graph::DiGraph;
use std::hash::Hash;

/// Its turns are known by keys of type `K`.
pub struct Graph<K> {
    keys: Interner<K>,
    pub nodes: Vec<Node>,
    edges: Vec<Edge>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Node {
    /// Not explored yet.
    Open,
    /// Play ends here, or it was solved by other means.
    Solved(Decided),
    Inner {
        first: usize,
        count: u32,
    },
}

/// Twice the node that it leads to, plus 1 if the same side moves next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge(u32);

/// The nodes that have no key.
const KEYLESS: usize = 2;

impl Edge {
    /// A winning move: to a turn that is lost at once.
    pub const WINNING: Edge = Edge(0);
    /// It stands for the moves of a turn that have not been listed. Its node stays open.
    pub const UNLISTED: Edge = Edge(2);

    #[inline]
    pub fn new(to: usize, same_side: bool) -> Edge {
        Edge((to as u32) << 1 | u32::from(same_side))
    }

    #[inline]
    pub fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub fn same_side(self) -> bool {
        self.0 & 1 == 1
    }
}

impl<K: Hash + Eq> Graph<K> {
    pub const ROOT: usize = KEYLESS;

    pub fn new(root: K, budget: &Budget) -> Result<Self, Stop> {
        let nodes = vec![Node::Solved(Verdict::Loss.at_once()), Node::Open];
        let mut graph = Graph { keys: Interner::default(), nodes, edges: Vec::new() };
        graph.edge(root, false, budget).map(|_| graph)
    }

    pub fn key(&self, node: usize) -> &K {
        &self.keys[node - KEYLESS]
    }

    /// An edge to a turn, which is added if it is new.
    pub fn edge(&mut self, to: K, same_side: bool, budget: &Budget) -> Result<Edge, Stop> {
        let node = self.keys.number(to, budget)? as usize + KEYLESS;
        if node == self.nodes.len() {
            budget.grow(&mut self.nodes, 1)?;
            self.nodes.push(Node::Open);
        }
        Ok(Edge::new(node, same_side))
    }

    /// Gives a node its edges, of which there is at least one.
    pub fn expand(&mut self, node: usize, edges: &mut Vec<Edge>, budget: &Budget) -> Result<(), Stop> {
        edges.sort_unstable();
        edges.dedup();
        budget.grow(&mut self.edges, edges.len())?;
        self.nodes[node] = Node::Inner { first: self.edges.len(), count: edges.len() as u32 };
        self.edges.append(edges);
        Ok(())
    }
}

impl<K> Graph<K> {
    #[inline]
    pub fn edges(&self, node: usize) -> &[Edge] {
        if let Node::Inner { first, count } = self.nodes[node] {
            &self.edges[first..][..count as usize]
        } else {
            &[]
        }
    }

    /// The sets of turns that can all reach each other by moves that pass `keep`. Each comes after those it can reach.
    pub fn components(
        &self,
        keep: impl Fn(usize, Edge) -> bool,
        budget: &Budget,
    ) -> Result<Vec<Vec<usize>>, Stop> {
        budget.reserve::<[u32; 5]>(self.edges.len() + 4 * self.nodes.len())?;
        let mut graph = DiGraph::<(), ()>::with_capacity(self.nodes.len(), self.edges.len());
        self.nodes.iter().for_each(|_| _ = graph.add_node(()));
        for node in 0..self.nodes.len() {
            budget.check()?;
            let kept = self.edges(node).iter().filter(|edge| keep(node, **edge));
            graph.extend_with_edges(kept.map(|edge| (node as u32, edge.node() as u32)));
        }
        let components = petgraph::algo::kosaraju_scc(&graph).into_iter();
        Ok(components.map(|component| component.iter().map(|node| node.index()).collect()).collect())
    }
}
