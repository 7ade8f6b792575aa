//! Solves every turn that play can reach in one dense space. A turn's node follows from its key, and most moves
//! change that by one of a few amounts, so a bit is enough to remember each.

use crate::eval::Machine;
use crate::limits::{Budget, Stop};
use crate::native::{Key, Link};
use crate::search::measures::{Measure, Remoteness};
use crate::search::store::{Algorithm, Rulebook};
use crate::search::{Halt, Planner, Solved};
use crate::theory::loopy::{Edge, Predecessors, Standing, work_back};
use crate::theory::verdict::Verdict;

/// It is worth it once one in so many of the turns has been explored.
const SHARE: u64 = 512;
/// With more moves than this from one turn, the whole graph is out of reach.
const MOST_MOVES: usize = 1 << 16;
/// In `arrows`: some moves into this turn are among the rare ones.
const HAS_RARE: u32 = 1 << 31;

/// The moves backwards.
struct Arrows {
    /// What each bit of a turn's `arrows` adds to twice its node, to make an edge back.
    steps: Vec<i64>,
    /// By a hash of the step: its bit, if it has one.
    bits: [(i64, u32); 256],
    /// The node that each other move leads to, and its edge back.
    rare: Vec<(u32, Edge)>,
}

/// True if `root` is now in the column.
pub fn solve_if_due<P: Planner>(
    machine: &mut Machine<P>,
    rulebook: &Rulebook,
    column: usize,
    root: Key,
) -> Solved<bool> {
    let (least, space) =
        (machine.budget.thresholds().turns_before_tablebase, machine.oracle.store().space(root));
    let nodes = space.cells.saturating_mul(if root.mover == 0 { 1 } else { rulebook.players.into() });
    let is_due =
        |explored: u64| explored >= least && (least == 0 && nodes < 1 << 16 || explored >= nodes / SHARE);
    if !(space.is_simple && nodes < 1 << 31 && space.explored.is_some_and(is_due)) {
        return Ok(false);
    }
    let solved = match solve(machine, rulebook, column, root, nodes as usize) {
        // The answer may not depend on a mistake that lies far away, nor need all this memory.
        Err(Halt::Fault(fault))
            if matches!(fault.stop(), None | Some(Stop::Limit(_) | Stop::Memory { needed: Some(_), .. })) =>
        {
            false
        }
        solved => solved?,
    };
    machine.oracle.store().space_mut(root).explored = solved.then_some(0);
    Ok(solved)
}

/// False if play leaves the space.
fn solve<P: Planner>(
    machine: &mut Machine<P>,
    rulebook: &Rulebook,
    column: usize,
    root: Key,
    nodes: usize,
) -> Solved<bool> {
    let (budget, movers) = (machine.budget.clone(), if root.mover == 0 { 1 } else { rulebook.players });
    let node_of = |key: Key| key.code as usize * movers as usize + key.mover.saturating_sub(1) as usize;
    let key_at = |node: usize| {
        let (code, mover) = if movers == 2 {
            (node as u32 / 2, node as u32 % 2)
        } else {
            (node as u32 / movers, node as u32 % movers)
        };
        Key { code: code.into(), mover: mover + root.mover.min(1), ..root }
    };
    budget.reserve::<Standing>(nodes)?;
    machine.oracle.store().note(root, Algorithm::Tablebase);
    let mut standings: Vec<Standing> = budget.zeros(nodes);
    let mut arrows = Arrows { steps: Vec::new(), bits: [(i64::MAX, 0); 256], rare: Vec::new() };
    let (mut reached, mut seeds, mut links) = (Reached::new(nodes, node_of(root)), Vec::new(), Vec::new());
    while let Some(node) = reached.next_open() {
        budget.check()?;
        if node.is_multiple_of(1024) {
            budget.advance(1024);
        }
        links.clear();
        if !rulebook.moves(machine, key_at(node), MOST_MOVES, &mut links)? {
            return Ok(false);
        }
        if links.is_empty()
            && let verdict @ (Verdict::Win | Verdict::Loss) = rulebook.stuck(machine, key_at(node))?
        {
            budget.grow(&mut seeds, 1)?;
            seeds.push((0, node as u32, verdict == Verdict::Win));
        }
        let mut escapes = 0;
        for link in &links {
            if link.key().space != root.space {
                return Ok(false);
            }
            let to = node_of(link.key());
            escapes += u32::from(arrows.add(
                &mut standings[to],
                to,
                Edge::new(node, link.has(Link::SAME_SIDE)),
                &budget,
            )?);
            reached.add(to);
        }
        standings[node].escapes = escapes;
    }
    budget.sort(&mut arrows.rare)?;
    work_back(&mut standings, &arrows, seeds, &budget)?;
    let store = machine.oracle.store();
    (0..movers as usize)
        .try_for_each(|node| store.reserve(column, key_at(node), reached.count / u64::from(movers)))?;
    for node in reached.all() {
        budget.check()?;
        store.set(column, key_at(node), Remoteness::state(&standings[node].decided()))?;
    }
    Ok(true)
}

impl Arrows {
    /// False if this move was there already.
    #[inline]
    fn add(&mut self, standing: &mut Standing, to: usize, back: Edge, budget: &Budget) -> Result<bool, Stop> {
        let step = 2 * (back.node() as i64 - to as i64) + i64::from(back.same_side());
        let entry = &mut self.bits[((step as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
        if entry.0 != step {
            let known = self.steps.iter().position(|known| *known == step);
            let Some(bit) = known.or((self.steps.len() < 31).then_some(self.steps.len())) else {
                budget.grow(&mut self.rare, 1)?;
                self.rare.push((to as u32, back));
                standing.arrows |= HAS_RARE;
                return Ok(true);
            };
            self.steps.extend(known.is_none().then_some(step));
            *entry = (step, 1 << bit);
        }
        let is_new = standing.arrows & entry.1 == 0;
        standing.arrows |= entry.1;
        Ok(is_new)
    }
}

impl Predecessors for Arrows {
    #[inline]
    fn each(&self, node: usize, arrows: u32, mut visit: impl FnMut(Edge)) {
        for bit in crate::lower::ones((arrows & !HAS_RARE).into()) {
            let back = 2 * node as i64 + self.steps[bit as usize];
            visit(Edge::new(back as usize / 2, back % 2 == 1));
        }
        if arrows & HAS_RARE != 0 {
            let own = &self.rare[self.rare.partition_point(|rare| (rare.0 as usize) < node)..];
            own.iter().take_while(|rare| rare.0 as usize == node).for_each(|rare| visit(rare.1));
        }
    }
}

/// The nodes that play reaches. They are explored in sweeps up and down, which keep to the memory at hand.
struct Reached {
    seen: Vec<u64>,
    open: Vec<u64>,
    /// A bit for each word of `open` that may have one.
    summary: Vec<u64>,
    place: usize,
    is_rising: bool,
    count: u64,
    waiting: u64,
}

impl Reached {
    fn new(nodes: usize, root: usize) -> Reached {
        let (seen, summary) = (vec![0; nodes.div_ceil(64)], vec![0; nodes.div_ceil(64 * 64)]);
        let mut reached = Reached {
            open: seen.clone(),
            seen,
            summary,
            place: root / 64,
            is_rising: true,
            count: 0,
            waiting: 0,
        };
        reached.add(root);
        reached
    }

    #[inline]
    fn add(&mut self, node: usize) {
        let (word, bit) = (node / 64, 1 << (node % 64));
        if self.seen[word] & bit == 0 {
            self.seen[word] |= bit;
            self.open[word] |= bit;
            self.summary[word / 64] |= 1 << (word % 64);
            (self.count, self.waiting) = (self.count + 1, self.waiting + 1);
        }
    }

    #[inline]
    fn next_open(&mut self) -> Option<usize> {
        self.waiting = self.waiting.checked_sub(1)?;
        while self.open[self.place] == 0 {
            let mut group = self.place / 64;
            self.summary[group] &= !(1 << (self.place % 64));
            while self.summary[group] == 0 {
                self.is_rising = group == 0 || self.is_rising && group + 1 < self.summary.len();
                group = if self.is_rising { group + 1 } else { group - 1 };
            }
            let words = self.summary[group];
            self.place =
                64 * group + if self.is_rising { words.trailing_zeros() } else { words.ilog2() } as usize;
        }
        let word = &mut self.open[self.place];
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(64 * self.place + bit)
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        let words = self.seen.iter().enumerate();
        words.flat_map(|(place, word)| {
            crate::lower::ones(*word as i64).map(move |bit| 64 * place + bit as usize)
        })
    }
}
