//! Tests hints against the plain rules. Two positions play exactly alike when their game trees are the same.
//! The positions tested are those near the end of random games from a position that the search has met.

use super::{Solver, Turn};
use crate::compile::ir::MoveKind;
use crate::eval::Flow;
use crate::fault::{Fallible, Fault};
use crate::limits::Stop;
use crate::value::{Ending, Part, Parts, Position, Value, brief};
use hashbrown::{HashMap, HashSet};

const GAMES: usize = 12;
const LONGEST_GAME: usize = 400;
/// A random move is picked among so many of the first.
const MOST_MOVES: usize = 300;
/// The moves that the random games of one round may list.
const WORK_OF_GAMES: usize = 300_000;
/// The moves that one round of tests may generate for trees, and that one tree may take.
const WORK: usize = 30_000;
const WORK_PER_TREE: usize = 2_500;
const DEPTH: usize = 40;
/// A loopy game has an endless tree, so only its top is compared.
const LOOPY_DEPTH: usize = 5;

/// A tree's moves (mover, kind, points and subtree), and what its end is worth to each mover.
type Tree = (Vec<(u32, MoveKind, Option<Value>, usize)>, Vec<Value>);

#[derive(Default)]
struct Trees {
    numbers: HashMap<Tree, usize>,
    of_turns: HashMap<(Turn, usize), usize>,
    work: usize,
    work_allowed: usize,
    /// What one move counts for.
    weight: usize,
}

impl Solver {
    /// Tests a game's hints at their first uses, and then ever more rarely, or when positions have grown.
    pub(super) fn test_hints_in_time(&mut self, part: &Part, game: usize) -> Fallible<()> {
        let (uses, largest) = self.oracle.hints.tested.get(&game).copied().unwrap_or_default();
        let size = part.size();
        let is_due =
            uses == 0 || (uses.is_power_of_two() && uses.ilog2() % 4 == 0 && uses > 1) || size / 2 > largest;
        if is_due {
            self.oracle.hints.suspended = true;
            let tested = self.test_hints(part, uses);
            self.oracle.hints.suspended = false;
            tested?;
        }
        self.oracle.hints.tested.insert(game, (uses + 1, if is_due { largest.max(size) } else { largest }));
        Ok(())
    }

    fn test_hints(&mut self, start: &Part, seed: u64) -> Fallible<()> {
        let (mut random, mut seen) = (fastrand::Rng::with_seed(seed), HashSet::new());
        let (mut trees, mut moves_left) =
            (Trees { weight: start.weight(), ..Trees::default() }, WORK_OF_GAMES / start.weight());
        for _ in 0..GAMES {
            let line = self.random_game(start.shrunk(), &mut random, &mut moves_left)?;
            for part in line.into_iter().rev().filter(|part| seen.insert(part.clone())) {
                trees.work_allowed = (trees.work + WORK_PER_TREE).min(WORK);
                if self.test_hints_on(&part, &mut trees)?.is_none() {
                    break;
                }
            }
            if trees.work >= WORK || moves_left == 0 {
                break;
            }
        }
        Ok(())
    }

    fn random_game(
        &mut self,
        start: Part,
        random: &mut fastrand::Rng,
        moves_left: &mut usize,
    ) -> Fallible<Vec<Part>> {
        let (mut line, ending) = (vec![start.clone()], start.own_ending());
        let players = Position::of(start).players();
        while line.len() < LONGEST_GAME && *moves_left > 0 {
            let (last, mut options) = (line[line.len() - 1].clone(), Vec::new());
            for mover in 1..=if last.class().partizan { players } else { 1 } {
                let most = options.len() + MOST_MOVES;
                let listed = self.each_move(&last, mover, ending, &mut |_, choice, _| {
                    options.extend(choice.to.into_iter().filter(|part| part.atom().is_some()));
                    Ok(if options.len() < most { Flow::Next } else { Flow::Done })
                });
                harmless(listed)?;
            }
            *moves_left = moves_left.saturating_sub(options.len());
            let Some(next) = random.choice(options) else { break };
            line.push(next);
        }
        Ok(line)
    }

    /// `None` if the position is too large to test.
    fn test_hints_on(&mut self, part: &Part, trees: &mut Trees) -> Fallible<Option<()>> {
        let (Part::Atom(atom), ending) = (part, part.own_ending()) else { return Ok(Some(())) };
        let depth = if part.class().loopy { LOOPY_DEPTH } else { DEPTH };
        let mut tree_of = |solver: &mut Solver, parts: &Parts| {
            let turn = Turn::new(&Position { parts: parts.clone(), ending }, 1);
            harmless(solver.tree(&turn, depth, trees)).map(Option::flatten)
        };
        let Some(own) = tree_of(self, &[part.clone()].into_iter().collect())? else { return Ok(None) };
        let game = self.program.games[atom.ruleset.signature().id].clone();
        for (index, hint) in game.hints.iter().enumerate() {
            let named = if hint.same {
                self.hinted_by(atom, index)
            } else {
                self.pieces(atom, index).map(Vec::from_iter)
            };
            for parts in harmless(named)?.unwrap_or_default() {
                let is_sum_without_ending =
                    parts.len() != 1 && matches!(ending, Ending::Winner | Ending::Score);
                if is_sum_without_ending || tree_of(self, &parts)?.is_some_and(|tree| tree != own) {
                    let named = brief(Position { parts, ending });
                    return Err(Fault::new(format!("this hint is false: {} does not play exactly as {named}", brief(atom)))
                        .help("both must have the same moves, and the same again after each; correct the hint or remove it")
                        .at(&hint.span));
                }
            }
        }
        Ok(Some(()))
    }

    /// The number of a turn's tree, cut at `depth`. `None` if that takes too much work.
    fn tree(&mut self, turn: &Turn, depth: usize, trees: &mut Trees) -> Fallible<Option<usize>> {
        let is_loopy = turn.class().loopy;
        let key = (turn.clone().sorted(), if is_loopy { depth } else { 0 });
        if let Some(number) = trees.of_turns.get(&key) {
            return Ok(Some(*number));
        }
        if depth == 0 {
            return Ok((is_loopy && trees.work < trees.work_allowed).then_some(usize::MAX));
        }
        let (mut moves, mut ends) = (Vec::new(), Vec::new());
        for mover in 1..=turn.position.players() {
            let (turn, mut steps) = (Turn { mover, ..turn.clone() }, Vec::new());
            for index in turn.open_parts() {
                self.each_move(
                    &turn.position.parts[index],
                    mover,
                    turn.position.ending,
                    &mut |_, choice, _| {
                        steps.push(turn.step(index, &choice));
                        trees.work += trees.weight;
                        Ok(if trees.work < trees.work_allowed { Flow::Next } else { Flow::Done })
                    },
                )?;
            }
            if trees.work >= trees.work_allowed {
                return Ok(None);
            }
            match (&turn.position.parts[..], turn.position.ending) {
                ([Part::Atom(atom)], Ending::Winner) if steps.is_empty() => ends
                    .push(self.winner(atom, mover)?.map_or(Value::Draw, |winner| Value::Int(winner.into()))),
                ([Part::Atom(atom)], Ending::Score) if steps.is_empty() => {
                    ends.push(self.last_points(atom, mover)?)
                }
                _ => {}
            }
            for step in steps {
                let next = if step.kind == MoveKind::Winning {
                    Some(0)
                } else {
                    self.tree(&Turn { mover: 1, ..step.next }, depth - 1, trees)?
                };
                let Some(next) = next else { return Ok(None) };
                moves.push((mover, step.kind, step.points, next));
            }
        }
        moves.sort();
        moves.dedup();
        let count = trees.numbers.len();
        let number = *trees.numbers.entry((moves, ends)).or_insert(count);
        trees.of_turns.insert(key, number);
        Ok(Some(number))
    }
}

/// A mistake at a position that only the test has reached must not show.
fn harmless<T>(result: Fallible<T>) -> Fallible<Option<T>> {
    match result {
        Err(fault) if fault.stop().is_some_and(|stop| !matches!(stop, Stop::Limit(_))) => Err(fault),
        result => Ok(result.ok()),
    }
}

impl Part {
    /// A move copies each list that it changes, so it counts for more where they are long.
    fn weight(&self) -> usize {
        let length = |field: &Value| if let Value::List(items) = field { items.len() } else { 0 };
        1 + self.atom().map_or(0, |atom| atom.fields.iter().map(length).sum::<usize>() / 16)
    }

    /// With its large heaps cut down, so that a random game from it soon ends.
    fn shrunk(&self) -> Part {
        use crate::value::FieldKind;
        let Part::Atom(atom) = self else { return self.clone() };
        let small = |heap: &Value| heap.clone().min(Value::Int(40));
        let fields = atom.ruleset.signature().fields.iter().zip(&atom.fields).map(|(field, value)| {
            match (field.kind, value) {
                (FieldKind::Heap, _) => small(value),
                (FieldKind::Heaps { .. }, Value::List(heaps)) => Value::list(heaps.iter().map(small)),
                _ => value.clone(),
            }
        });
        Part::new(atom.ruleset.clone(), fields.collect())
    }
}
