//! The queries that follow play: moves, followers, a line of best play, and the test of a strategy.

use super::{EVERY_MOVE, players_differ};
use crate::compile::ir::MoveKind;
use crate::eval::Frame;
use crate::fault::{Fallible, Fault, Source, Span};
use crate::limits::COLLECTION_SIZE;
use crate::search::cycle;
use crate::solve::apart::leads_apart;
use crate::solve::{Solved, Solver, Step, Turn, Verdict, Wanted};
use crate::theory::interner::Interner;
use crate::value::{Class, Ending, Function, Kind, Position, Record, Value, brief};
use hashbrown::HashSet;

impl Solver {
    pub(super) fn move_records(&mut self, turn: &Turn) -> Fallible<Value> {
        let plays = self.plays(turn, Wanted { labels: true, ..EVERY_MOVE })?.plays;
        let records = plays.into_iter().map(|play| {
            let text = play.to_string();
            let fields = vec![
                ("option", play.step.next.position.into()),
                ("label", play.label.as_str().into()),
                ("points", play.step.points.unwrap_or(Value::Int(0))),
                ("kind", play.step.kind.word().into()),
            ];
            Value::from(Record { name: "move", text, fields })
        });
        Ok(Value::long_list(records, &self.budget)?.admitted()?)
    }

    pub(super) fn followers(&mut self, start: &Position) -> Fallible<Value> {
        let (mut reached, mut done) = (Interner::default(), 0);
        reached.number(start.clone(), &self.budget)?;
        while let Some(position) = reached.all().get(done).cloned() {
            for mover in 1..=if position.class().partizan { position.players() } else { 1 } {
                for play in self.plays(&Turn::new(&position, mover), EVERY_MOVE)?.plays {
                    COLLECTION_SIZE.admit(reached.number(play.step.next.position, &self.budget)?)?;
                }
            }
            done += 1;
        }
        Ok(Value::set(reached.all().iter().cloned().map(Value::from)).admitted()?)
    }

    /// Each player makes the first of their best moves.
    pub(super) fn line(&mut self, start: &Turn, class: Class) -> Solved<Value> {
        require_two_players(self, start, "line")?;
        let (mut turn, mut line, mut seen) =
            (start.clone(), vec![start.position.clone().into()], HashSet::new());
        while seen.insert(turn.clone()) {
            let Some(play) = self.best_plays(&turn, class, Wanted { most: 1, labels: false })?.plays.pop()
            else {
                break;
            };
            COLLECTION_SIZE.admit(line.len())?;
            self.budget.grow(&mut line, 1)?;
            line.push(play.step.next.position.clone().into());
            if play.step.kind == MoveKind::Winning {
                break;
            }
            turn = play.step.next;
        }
        Ok(Value::list(line).admitted()?)
    }

    pub(super) fn refutation(
        &mut self,
        start: &Position,
        strategy: &Value,
        player: Option<u32>,
    ) -> Fallible<Value> {
        let Value::Function(strategy) = strategy else {
            return Err(strategy
                .is_no(Kind::Function)
                .help("define it first, as in `let f(G) = nim(G.h[0] - 1)`"));
        };
        if player.is_none() && players_differ(start, self.horizon(&start.parts)) {
            return Err(Fault::new("`refutation` depends on who is to move here")
                .help("name the player: `refutation(G, f, left)`"));
        }
        let start = Turn::new(start, player.unwrap_or(1));
        require_two_players(self, &start, "refutation")?;
        if start.position.ending == Ending::Score {
            return Err(Fault::new("in scoring play no strategy simply wins")
                .help("compare its moves with `best_moves(G)`"));
        }
        let (mut reached, mut onward, mut shortest) = (Interner::default(), Vec::new(), None);
        reached.number(start.clone(), &self.budget)?;
        // The line to each turn, by the turn before it.
        let mut before = vec![None];
        let line_to = |before: &[Option<usize>], turn| {
            let mut line = Vec::from_iter(std::iter::successors(Some(turn), |own: &usize| before[*own]));
            line.reverse();
            line
        };
        while let (here, Some(turn)) = (onward.len(), reached.all().get(onward.len()).cloned())
            && shortest.as_ref().is_none_or(|(line, last): &(Vec<_>, Option<_>)| {
                last.is_some() && line_to(&before, here).len() <= line.len()
            })
        {
            if turn.class().apart && self.endless_winner(&start.position).is_none() {
                return Err(leads_apart(&start.position));
            }
            let (is_own, mut next) = (turn.mover == start.mover, Vec::new());
            let steps = self.steps_of_a_strategy(&turn, Some(strategy.as_ref()).filter(|_| is_own))?;
            if steps.is_empty() && turn.stuck(self)?.seen_by(is_own) != Verdict::Win {
                shortest = Some((line_to(&before, here), None));
            }
            for step in steps {
                if step.kind != MoveKind::Winning {
                    next.push(reached.number(step.next, &self.budget)? as usize);
                    before.resize(reached.count(), Some(here));
                } else if !is_own && shortest.is_none() {
                    shortest = Some((line_to(&before, here), Some(step.next.position)));
                }
            }
            onward.push(next);
        }
        // A line that goes round for ever beats the strategy too, but one that ends is shown first.
        let positions =
            |line: &[usize]| Vec::from_iter(line.iter().map(|own| reached[*own].position.clone()));
        if shortest.is_none()
            && self.endless_winner(&start.position) != Some(start.mover)
            && let Some(round) = first_round(&onward)
        {
            if !reached.all().iter().any(|turn| turn.class().loopy) {
                return Err(cycle(positions(&round)));
            }
            shortest = Some(([&line_to(&before, round[0])[..], &round[1..], &round[..1]].concat(), None));
        }
        let (line, last) = shortest.unwrap_or_default();
        Ok(Value::list(positions(&line).into_iter().chain(last).map(Value::from)).admitted()?)
    }

    /// All the steps, or the one that `strategy` chooses.
    fn steps_of_a_strategy(&mut self, turn: &Turn, strategy: Option<&Function>) -> Fallible<Vec<Step>> {
        let steps = Vec::from_iter(self.plays(turn, EVERY_MOVE)?.plays.into_iter().map(|play| play.step));
        let Some(strategy) = strategy.filter(|_| !steps.is_empty()) else { return Ok(steps) };
        let (argument, nowhere) =
            ([turn.position.clone().into()].into_iter().collect(), Span::new(&Source::typed("", ""), 0, 0));
        let at = |fault: Fault| {
            fault.note(|| format!("with the strategy `{}` at {}", strategy.name, brief(&turn.position)))
        };
        let chosen = self.call_value(strategy, argument, &nowhere, Frame::default()).map_err(at)?;
        // The strategy need not repeat a `misere(…)` around the game.
        let chosen =
            Position { ending: turn.position.ending, ..Position::clone(&*chosen.as_sum().map_err(at)?) };
        let mut own = Vec::from_iter(steps.into_iter().filter(|step| step.next.position == chosen));
        own.sort_by_key(|step| step.kind != MoveKind::Winning);
        match &own[..] {
            [] => Err(at(Fault::new(format!("{} is no option", brief(&chosen)))
                .help("a strategy gives one of `options(G)`"))),
            [first, _, ..] if first.kind != MoveKind::Winning => Err(at(Fault::new(format!(
                "moves of several kinds lead to {}, so this names none",
                brief(&chosen)
            )))),
            [first, ..] => Ok(vec![first.clone()]),
        }
    }
}

fn require_two_players(solver: &Solver, turn: &Turn, word: &str) -> Fallible<()> {
    solver.refuse_blocking(turn, word)?;
    if turn.hero != 0 {
        return Err(Fault::new(format!("`{word}` needs a game for two players")).help("ask for `winners(G)`"));
    }
    Ok(())
}

/// A shortest cycle through the first node that lies on any.
fn first_round(onward: &[Vec<usize>]) -> Option<Vec<usize>> {
    let arcs = onward.iter().enumerate().flat_map(|(from, next)| next.iter().map(move |to| (from, *to)));
    let graph = petgraph::Graph::<(), (), petgraph::Directed, usize>::from_edges(arcs);
    let components = petgraph::algo::kosaraju_scc(&graph).into_iter();
    let cyclic = components.filter(|own| own.len() > 1 || graph.contains_edge(own[0], own[0]));
    let first = cyclic.flatten().min()?;
    let is_last = |own| graph.contains_edge(own, first);
    let (_, round) = petgraph::algo::astar(&graph, first, is_last, |_| 1, |_| 0)?;
    Some(round.into_iter().map(|own| own.index()).collect())
}
