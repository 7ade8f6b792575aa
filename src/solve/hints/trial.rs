//! Tests hints and assumptions against the plain rules. Two positions play exactly alike when their game trees are the same.
//! The positions tested are those near the end of random games from a position that the search has met.

use crate::compile::ir::MoveKind;
use crate::eval::Flow;
use crate::fault::{Fallible, Fault};
use crate::limits::Stop;
use crate::solve::{Solver, Turn};
use crate::value::{Ending, Part, Position, Value, brief};
use hashbrown::{HashMap, HashSet};

const GAMES: usize = 12;
const LONGEST_GAME: usize = 400;
/// A random move is picked among so many of the first.
const MOST_MOVES: usize = 300;
/// The moves that one tree may take.
const WORK_PER_TREE: usize = 2_500;
const ROUNDS_PER_MOVE: usize = 8;
const DEPTH: usize = 100;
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
    /// Lists about `work` moves for the trees. Returns the first of its random games.
    pub(super) fn test_hints(&mut self, start: &Part, seed: u64, work: usize) -> Fallible<Vec<Part>> {
        let (mut random, mut seen) = (fastrand::Rng::with_seed(seed), HashSet::new());
        let mut trees = Trees { weight: start.weight(), ..Trees::default() };
        let (mut moves_left, mut first_game) = (4 * work / start.weight(), None);
        for _ in 0..GAMES {
            let line = self.random_game(start.shrunk(), &mut random, &mut moves_left)?;
            for part in line.iter().rev().filter(|part| seen.insert(Part::clone(part))) {
                trees.work_allowed = (trees.work + WORK_PER_TREE).min(work);
                if self.test_hints_on(part, &mut trees)?.is_none() {
                    break;
                }
            }
            first_game.get_or_insert(line);
            if trees.work >= work || moves_left == 0 {
                break;
            }
        }
        // Last, so that a mistake is shown at a small position if there is one.
        trees.work_allowed = trees.work + WORK_PER_TREE / 2;
        self.test_hints_on(start, &mut trees)?;
        Ok(first_game.unwrap_or_default())
    }

    /// The mistake of a line that likens `part` to `named`. It is remembered.
    pub(super) fn refute(&mut self, part: &Part, index: usize, named: &[Part]) -> Fault {
        let game = part.atom().expect("a value has no hints").ruleset.signature().id;
        let (hint, named) = (
            &self.program.games[game].hints[index],
            Position { parts: named.into(), ending: part.own_ending() },
        );
        let word = if hint.is_assumed { "assumption" } else { "hint" };
        let fault = Fault::new(format!(
            "this {word} is false: {} does not play exactly as {}",
            brief(part),
            brief(named)
        ))
        .help(format!(
            "both must have the same moves, and the same again after each; correct the {word} or remove it"
        ))
        .at(&hint.span);
        self.oracle.hints.refuted.entry(game).or_insert(fault).clone()
    }

    /// What the evaluator has done since it had made so many rounds, in moves.
    pub(super) fn work_since(&self, rounds: usize) -> usize {
        self.rounds.wrapping_sub(rounds) / ROUNDS_PER_MOVE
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
            let rounds = self.rounds;
            let (last, mut options) = (line[line.len() - 1].clone(), Vec::new());
            for mover in 1..=if last.class().partizan { players } else { 1 } {
                let most = options.len() + MOST_MOVES;
                let listed = self.each_move(&last, mover, ending, &mut |_, choice, _| {
                    options.extend(choice.to.into_iter().filter(|part| part.atom().is_some()));
                    Ok(if options.len() < most { Flow::Next } else { Flow::Done })
                });
                harmless(listed)?;
            }
            *moves_left = moves_left.saturating_sub(options.len() + self.work_since(rounds));
            if options.is_empty() {
                break;
            }
            // Unlike `choice`, this picks the same on a machine of 32 bits.
            line.push(options.swap_remove(random.u64(..options.len() as u64) as usize));
        }
        Ok(line)
    }

    /// `None` if the position is too large to test.
    fn test_hints_on(&mut self, part: &Part, trees: &mut Trees) -> Fallible<Option<()>> {
        let (Part::Atom(atom), ending) = (part, part.own_ending()) else { return Ok(Some(())) };
        let depth = if part.class().loopy { LOOPY_DEPTH } else { DEPTH };
        let mut tree_of = |solver: &mut Solver, parts: &[Part]| {
            let turn = Turn::new(&Position { parts: parts.into(), ending }, 1);
            harmless(solver.tree(&turn, depth, trees)).map(Option::flatten)
        };
        let Some(own) = tree_of(self, std::slice::from_ref(part))? else { return Ok(None) };
        for index in 0..self.program.games[atom.ruleset.signature().id].hints.len() {
            for parts in harmless(self.named_by_line(atom, index))?.unwrap_or_default() {
                let is_sum_without_ending =
                    parts.len() != 1 && matches!(ending, Ending::Winner | Ending::Score);
                if is_sum_without_ending || tree_of(self, &parts)?.is_some_and(|tree| tree != own) {
                    return Err(self.refute(part, index, &parts));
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
            let rounds = self.rounds;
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
            trees.work += self.work_since(rounds);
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
pub fn harmless<T>(result: Fallible<T>) -> Fallible<Option<T>> {
    match result {
        Err(fault) if fault.stop().is_some_and(|stop| !matches!(stop, Stop::Limit(_))) => Err(fault),
        result => Ok(result.ok()),
    }
}

impl Part {
    /// A move copies each list that it changes, so it counts for more where they are long.
    pub(super) fn weight(&self) -> usize {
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
