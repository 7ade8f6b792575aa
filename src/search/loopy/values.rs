//! Smith's values of loopy impartial parts in normal play. They need the whole graph.

use crate::eval::Machine;
use crate::native::Key;
use crate::search::store::{Algorithm, Rulebook, Topic};
use crate::search::theories::nimber_if_short;
use crate::search::{Planner, Solved, Turn, afresh};
use crate::theory::loopy::{Graph, Label, Node, Smith, labels};
use crate::theory::verdict::Verdict;
use crate::value::{Class, Ending, Part, Position};
use hashbrown::HashMap;

const ROOT: usize = Graph::<Key>::ROOT;

/// `None` if the part reaches more than `most` positions.
pub fn smith<P: Planner>(machine: &mut Machine<P>, part: &Part, most: usize) -> Solved<Option<Smith>> {
    let turn = Turn::new(&Position { ending: Ending::Normal, ..Position::of(part.clone()) }, 0);
    let (rulebook, budget) = (Rulebook::of(&turn, Class::LOOPY_IMPARTIAL, true), machine.budget.clone());
    afresh(machine, |machine| {
        let mut graph = Graph::new(rulebook.key(machine, &turn)?, &budget)?;
        let (mut leaves, mut links, mut edges, mut node) = (HashMap::new(), Vec::new(), Vec::new(), ROOT);
        while node < graph.nodes.len() {
            let at = *graph.key(node);
            budget.check()?;
            graph.nodes[node] = Node::Solved(Verdict::Loss.at_once());
            if let Some(value) = known(machine, at)? {
                leaves.insert(node, Label::from(value));
            } else {
                machine.oracle.store().note(at, Algorithm::Smith);
                budget.advance(1);
                links.clear();
                if !rulebook.moves(machine, at, most, &mut links)? || graph.nodes.len() > most {
                    return Ok(None);
                }
                for link in &links {
                    edges.push(graph.edge(link.key(), false, &budget)?);
                }
                if !edges.is_empty() {
                    graph.expand(node, &mut edges, &budget)?;
                }
            }
            node += 1;
        }
        let (labels, store) = (labels(&graph, leaves, &mut 0, &budget)?, machine.oracle.store());
        for (node, label) in labels.iter().enumerate().skip(ROOT) {
            let number = store.smith.number(label.value.clone(), &budget)?;
            store.set(Topic::Smith as usize, *graph.key(node), number + 1)?;
        }
        Ok(Some(labels[ROOT].value.clone()))
    })
}

/// The value of a sum, if that of each part is known or needs no graph.
fn known<P: Planner>(machine: &mut Machine<P>, at: Key) -> Solved<Option<Smith>> {
    Class::LOOPY_IMPARTIAL.admit(machine.oracle.store().space(at).class)?;
    let mut sum = Smith::Finite(0);
    for part in machine.oracle.store().parts(at).0 {
        let store = machine.oracle.store();
        let value = match store.get(Topic::Smith as usize, part) {
            0 => nimber_if_short(machine, part)?.map(Smith::Finite),
            state => Some(store.smith[state as usize - 1].clone()),
        };
        let Some(value) = value else { return Ok(None) };
        sum = sum.plus(&value);
    }
    Ok(Some(sum))
}
