//! A memoised recursion with a stack of its own, since play may be long.

use super::Tables;
use crate::limits::PLAY_LENGTH;
use crate::search::{cycle, endless_play};
use crate::solve::{Solved, Solver};
use crate::value::Position;
use hashbrown::{HashMap, HashSet};
use std::hash::Hash;

pub type Table<K, V> = fn(&mut Tables) -> &mut HashMap<K, V>;

struct Frame<K, M> {
    at: K,
    options: Vec<(M, Vec<K>)>,
    /// So many of them are solved.
    solved: usize,
}

/// `options` gives each move with what it leads to, and `value` gets them back with the values of those.
pub fn recurse<K: Clone + Hash + Eq, M, V: Clone>(
    solver: &mut Solver,
    table: Table<K, V>,
    root: K,
    options: impl Fn(&mut Solver, &K) -> Solved<Vec<(M, Vec<K>)>>,
    value: impl Fn(&mut Solver, &K, Vec<(M, Vec<V>)>) -> Solved<V>,
    position: impl Fn(&K) -> Position,
) -> Solved<V> {
    let (mut stack, mut on_stack) = (Vec::<Frame<K, M>>::new(), HashSet::new());
    let mut needed =
        Some(root.clone()).filter(|root| !table(&mut solver.oracle.plain_tables).contains_key(root));
    loop {
        solver.budget.check()?;
        if let Some(at) = needed.take() {
            if !on_stack.insert(at.clone()) {
                let round = stack.iter().skip_while(|frame| frame.at != at);
                return Err(cycle(round.map(|frame| position(&frame.at)).collect()).into());
            }
            PLAY_LENGTH.admit(stack.len() + 1).map_err(|_| endless_play())?;
            solver.budget.grow(&mut stack, 1)?;
            stack.push(Frame { options: options(solver, &at)?, at, solved: 0 });
        }
        let known = table(&mut solver.oracle.plain_tables);
        let Some(frame) = stack.last_mut() else { return Ok(known[&root].clone()) };
        while let Some((_, parts)) = frame.options.get(frame.solved).filter(|_| needed.is_none()) {
            needed = parts.iter().find(|part| !known.contains_key(*part)).cloned();
            frame.solved += usize::from(needed.is_none());
        }
        if let Some(Frame { at, options, .. }) = stack.pop_if(|_| needed.is_none()) {
            let valued =
                |(made, parts): (M, Vec<K>)| (made, parts.iter().map(|part| known[part].clone()).collect());
            let options = options.into_iter().map(valued).collect();
            let own = value(solver, &at, options)?;
            on_stack.remove(&at);
            solver.budget.advance(1);
            solver.budget.remember(table(&mut solver.oracle.plain_tables), at, own)?;
        }
    }
}
