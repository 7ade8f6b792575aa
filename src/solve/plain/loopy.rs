//! Loopy games by iteration. Each round explores more turns, and bounds the others by the worst and the best.

use crate::compile::ir::MoveKind;
use crate::fault::Fault;
use crate::limits::Stop;
use crate::search::{Aim, Halt};
use crate::solve::{Solved, Solver, Turn, Verdict};
use crate::theory::interner::Interner;
use crate::theory::verdict::Decided;
use crate::value::{Class, Part};

/// The least and the most that a turn can be worth.
type Bounds = [Decided; 2];

/// The turn that a move leads to, unless it wins at once, and whether the same side moves there.
type Arrow = (Option<usize>, bool);

#[derive(Default)]
struct Explored {
    turns: Interner<Turn>,
    bounds: Vec<Bounds>,
    moves: Vec<Vec<Arrow>>,
    is_unfinished: bool,
    mistake: Option<Fault>,
}

pub fn decide(solver: &mut Solver, turn: &Turn, class: Class, aim: Aim) -> Solved<Option<Decided>> {
    let root = solver.bare(turn.clone(), class)?;
    for round in 0.. {
        let room = 8u64.saturating_mul(2u64.saturating_pow(round));
        let mut explored =
            explore(solver, &root, class, size(&root).saturating_add(room), room.saturating_mul(16))?;
        explored.iterate(solver)?;
        for (node, [low, high]) in explored.bounds.iter().enumerate() {
            if low == high {
                let known = &mut solver.oracle.plain_tables.decided;
                solver.budget.remember(known, (explored.turns[node].clone(), class), *low)?;
            }
        }
        let [low, high] = explored.bounds[0];
        let may_end_within = |most: u64| {
            [(low, Verdict::Loss), (high, Verdict::Win)]
                .iter()
                .any(|(own, end)| own.verdict == *end && own.length <= most)
        };
        match (aim, explored.mistake) {
            _ if low == high => return Ok(Some(low)),
            (Aim::Verdict { .. }, _) if low.verdict == high.verdict => return Ok(Some(low)),
            (Aim::Verdict { most }, _) if explored.bounds.len() > most => break,
            (Aim::Remoteness { most }, _) if !may_end_within(most) => break,
            (_, Some(mistake)) if !explored.is_unfinished || round >= 8 => return Err(mistake.into()),
            _ => {}
        }
    }
    Ok(None)
}

fn size(turn: &Turn) -> u64 {
    turn.position.parts.iter().map(Part::size).fold(0, u64::saturating_add)
}

/// Lists the moves of the nearest turns that are small enough.
fn explore(solver: &mut Solver, root: &Turn, class: Class, largest: u64, mut most: u64) -> Solved<Explored> {
    let mut all = Explored::default();
    all.turns.number(root.clone(), &solver.budget)?;
    while all.bounds.len() < all.turns.count() {
        let (turn, mut moves) = (all.turns[all.bounds.len()].clone(), Vec::new());
        let mut bounds = [Verdict::Loss, Verdict::Win].map(Verdict::at_once);
        if let Some(known) = solver.oracle.plain_tables.decided.get(&(turn.clone(), class)) {
            bounds = [*known; 2];
        } else if most == 0 || size(&turn) > largest {
            all.is_unfinished = true;
        } else {
            most -= 1;
            let listed = solver.steps(&turn, class).and_then(|steps| {
                Ok((if steps.is_empty() { turn.stuck(solver)? } else { Verdict::Draw }, steps))
            });
            match listed {
                Ok((verdict, steps)) => {
                    bounds = [verdict.at_once(); 2];
                    for step in steps {
                        let next = (step.kind != MoveKind::Winning)
                            .then(|| all.turns.number(step.next, &solver.budget));
                        moves.push((next.transpose()?.map(|node| node as usize), step.same_side));
                    }
                }
                Err(Halt::Fault(fault)) if matches!(fault.stop(), None | Some(Stop::Limit(_))) => {
                    all.mistake.get_or_insert(fault);
                }
                Err(halt) => return Err(halt),
            }
        }
        all.bounds.push(bounds);
        all.moves.push(moves);
    }
    Ok(all)
}

impl Explored {
    /// Every turn with moves starts as a draw, and takes the worth of its best move until nothing changes.
    fn iterate(&mut self, solver: &Solver) -> Solved<()> {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (node, moves) in self.moves.iter().enumerate().rev() {
                solver.budget.check()?;
                for side in 0..2 {
                    let worth = |&(next, same_side): &Arrow| match next {
                        Some(next) => {
                            self.bounds[next][if same_side { side } else { 1 - side }].before(same_side)
                        }
                        None => Verdict::Loss.at_once().before(false),
                    };
                    if let Some(best) = moves.iter().map(worth).max() {
                        has_changed |= std::mem::replace(&mut self.bounds[node][side], best) != best;
                    }
                }
            }
        }
        Ok(())
    }
}
