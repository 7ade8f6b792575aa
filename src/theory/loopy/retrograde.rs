//! Retrograde analysis: a turn is won if some move leads to a loss, and lost if every move leads to a win.

use super::{Edge, Graph, Node};
use crate::limits::{Budget, Stop};
use crate::theory::verdict::{Decided, Verdict};

/// All that is kept for one turn, side by side. Zeros are a turn without moves of which nothing is known.
#[derive(Debug, Clone, Copy, Default, bytemuck::Zeroable, bytemuck::Pod)]
#[repr(C)]
pub struct Standing {
    /// Its moves that are not known to lose.
    pub escapes: u32,
    /// What `Predecessors` needs to find the moves that lead here.
    pub arrows: u32,
    /// In how many moves it is lost, and won, plus 1.
    lengths: [u32; 2],
}

impl Standing {
    pub fn length(&self, is_win: bool) -> Option<u64> {
        self.lengths[usize::from(is_win)].checked_sub(1).map(u64::from)
    }

    /// For a graph that has no open turn.
    pub fn decided(&self) -> Decided {
        let side = [true, false].into_iter().find_map(|is_win| Some((is_win, self.length(is_win)?)));
        side.map_or(Verdict::Draw.at_once(), |(is_win, length)| Decided {
            verdict: Verdict::from_win(is_win),
            length,
        })
    }
}

pub trait Predecessors {
    /// Visits each move into `node`, as an edge to the turn that it is made from.
    fn each(&self, node: usize, arrows: u32, visit: impl FnMut(Edge));
}

/// A length, a node, and whether it is won.
pub type Seed = (u32, u32, bool);

/// Settles all that follows from `seeds`, the shortest first.
pub fn work_back(
    standings: &mut [Standing],
    before: &impl Predecessors,
    mut seeds: Vec<Seed>,
    budget: &Budget,
) -> Result<(), Stop> {
    seeds.sort_unstable_by(|a, b| b.cmp(a));
    // As edges, of which the flag tells a win.
    let (mut settled, mut next, mut length) = (Vec::<Edge>::new(), Vec::new(), 0);
    while let Some(least) = if settled.is_empty() { seeds.last().map(|seed| seed.0) } else { Some(length) } {
        length = least;
        while let Some((_, node, is_win)) = seeds.pop_if(|seed| seed.0 == length) {
            let own = &mut standings[node as usize].lengths[usize::from(is_win)];
            if *own == 0 {
                *own = length + 1;
                settled.push(Edge::new(node as usize, is_win));
            }
        }
        // In order, the turns before them lie in a few streams of memory.
        budget.sort(&mut settled)?;
        for turns in settled.chunks(1 << 12) {
            budget.check()?;
            budget.grow(&mut next, 1 << 16)?;
            for (index, turn) in turns.iter().enumerate() {
                if let Some(later) = turns.get(index + 16) {
                    prefetch_index::prefetch_index(&*standings, later.node());
                }
                before.each(turn.node(), standings[turn.node()].arrows, |edge| {
                    let (earlier, wins) = (&mut standings[edge.node()], turn.same_side() == edge.same_side());
                    earlier.escapes -= u32::from(!wins);
                    if if wins { earlier.lengths[1] == 0 } else { earlier.escapes == 0 } {
                        earlier.lengths[usize::from(wins)] = length + 2;
                        next.push(Edge::new(edge.node(), wins));
                    }
                });
            }
        }
        settled.clear();
        std::mem::swap(&mut settled, &mut next);
        length += 1;
    }
    Ok(())
}

/// What is known of a graph that may be unfinished.
pub struct Bounds {
    /// What holds whatever the open turns are.
    pub sure: Vec<Standing>,
    /// What might hold, if each open turn ended at once in the way that suits.
    pub possible: Vec<Standing>,
}

/// The edges backwards, in the order of the nodes that they lead to, and where each node's end.
struct Backwards(Vec<Edge>, Vec<usize>);

impl Predecessors for Backwards {
    fn each(&self, node: usize, count: u32, visit: impl FnMut(Edge)) {
        self.0[self.1[node] - count as usize..self.1[node]].iter().copied().for_each(visit);
    }
}

impl Bounds {
    pub fn of<K>(graph: &Graph<K>, budget: &Budget) -> Result<Bounds, Stop> {
        budget.reserve::<[Standing; 3]>(graph.nodes.len())?;
        let (mut sure, mut seeds, mut hopes) =
            (vec![Standing::default(); graph.nodes.len()], Vec::new(), Vec::new());
        for (number, node) in graph.nodes.iter().enumerate() {
            budget.check()?;
            sure[number].escapes = graph.edges(number).len() as u32;
            graph.edges(number).iter().for_each(|edge| sure[edge.node()].arrows += 1);
            match *node {
                Node::Open => hopes.extend([true, false].map(|is_win| (0, number as u32, is_win))),
                Node::Solved(Decided { verdict, length }) if verdict != Verdict::Draw => {
                    seeds.push((length as u32, number as u32, verdict == Verdict::Win))
                }
                _ => {}
            }
        }
        let starts = sure
            .iter()
            .scan(0, |end, standing| Some(std::mem::replace(end, *end + standing.arrows as usize)));
        let moves: usize = sure.iter().map(|standing| standing.arrows as usize).sum();
        budget.reserve::<Edge>(moves)?;
        let mut before = Backwards(vec![Edge::WINNING; moves], starts.collect());
        for node in 0..graph.nodes.len() {
            budget.check()?;
            for edge in graph.edges(node) {
                before.0[before.1[edge.node()]] = Edge::new(node, edge.same_side());
                before.1[edge.node()] += 1;
            }
        }
        let mut possible = sure.clone();
        hopes.extend(&seeds);
        work_back(&mut sure, &before, seeds, budget)?;
        work_back(&mut possible, &before, hopes, budget)?;
        Ok(Bounds { sure, possible })
    }

    /// A draw is certain only if neither side could win however the open turns came out.
    pub fn verdict(&self, node: usize) -> Option<Verdict> {
        let verdict = self.sure.get(node)?.decided().verdict;
        (verdict != Verdict::Draw || self.possible[node].lengths == [0; 2]).then_some(verdict)
    }

    /// The verdict with the length of play, once that is certain too.
    pub fn exactly(&self, node: usize) -> Option<Decided> {
        let side = usize::from(self.verdict(node)? == Verdict::Win);
        (self.sure[node].lengths[side] == self.possible[node].lengths[side])
            .then(|| self.sure[node].decided())
    }

    /// Whether play from here is sure to last more than `most` moves.
    pub fn outlasts(&self, node: usize, most: u64) -> bool {
        [true, false]
            .iter()
            .all(|is_win| self.possible[node].length(*is_win).is_none_or(|least| least > most))
    }
}
