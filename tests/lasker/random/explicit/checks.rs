//! Each query, against the brute force.

use super::brute_force::{Solution, State};
use super::graph::{Ending, Graph, Kind, Part, Traits};
use crate::random::agreement::Witness;
use crate::random::dice::joined;
use std::collections::{BTreeSet, HashMap};

/// Values are measured against the Nim heaps up to this one.
const LARGEST_HEAP: usize = 8;

pub struct Sum<'a> {
    graph: &'a Graph,
    traits: Traits,
    parts: Vec<Part>,
    text: String,
    solution: Solution,
}

impl Sum<'_> {
    pub fn solve(graph: &Graph, traits: Traits, parts: Vec<Part>) -> Sum<'_> {
        let heaps = 0..=if graph.has_sums() && graph.players == 2 { LARGEST_HEAP } else { 0 };
        let starts = heaps.flat_map(|heap| (1..=graph.players).map(move |mover| (heap, mover)));
        let solution =
            Solution::of(graph, starts.map(|(heap, mover)| State::new(&parts, heap, mover)).collect());
        Sum { graph, traits, text: graph.position(&parts), parts, solution }
    }

    fn start(&self, mover: usize) -> State {
        State::new(&self.parts, 0, mover)
    }

    fn result_beside(&self, heap: usize, mover: usize) -> &'static str {
        self.solution.result(&State::new(&self.parts, heap, mover))
    }

    pub fn winners(&self, lasker: &mut Witness, mover: usize) {
        let winners = (1..=self.graph.players).filter(|hero| self.solution.wins(*hero, &self.start(mover)));
        lasker.expect(&format!("winners({}, {mover})", self.text), &format!("{{{}}}", joined(winners, ", ")));
    }

    pub fn result(&self, lasker: &mut Witness, mover: usize) {
        lasker.expect(&format!("result({}, {mover})", self.text), self.result_beside(0, mover));
    }

    pub fn result_with_a_heap(&self, lasker: &mut Witness, mover: usize) {
        let ending = if self.graph.ending == Ending::Misere { "misere" } else { "normal" };
        let value = if ending == "misere" { "nim" } else { "nimber" };
        for (game, heap) in [(value, 1), ("nim", 2), (value, 3)] {
            let query = format!("result({ending}({} + {game}({heap})), {mover})", self.text);
            lasker.expect(&query, self.result_beside(heap, mover));
        }
    }

    pub fn remoteness(&self, lasker: &mut Witness, mover: usize) {
        if let Some(length) = (1..=2).find_map(|hero| self.solution.length_of_win(hero, &self.start(mover))) {
            lasker.expect(&format!("remoteness({}, {mover})", self.text), &length.to_string());
        }
    }

    /// An impartial value says how the game fares beside every Nim heap.
    pub fn value(&self, lasker: &mut Witness, mover: usize) {
        let Traits { partizan, loopy, entailing } = self.traits;
        let is_misere = self.graph.ending == Ending::Misere;
        if partizan || loopy && entailing || is_misere && (loopy || entailing) {
            return;
        }
        let value = lasker.answer(&format!("{}({})", if is_misere { "grundy" } else { "value" }, self.text));
        let numbers: Vec<usize> = value.split(['*', '{', ',', '}']).filter_map(|n| n.parse().ok()).collect();
        for heap in 0..=LARGEST_HEAP {
            let implied = match &value[..] {
                "moon" => "win",
                _ if value.starts_with("inf") && numbers.contains(&heap) => "win",
                _ if value.starts_with("inf") => "draw",
                _ if heap == numbers.first().copied().unwrap_or(1) => "loss",
                _ => "win",
            };
            let result = self.result_beside(heap, mover);
            if result != implied {
                lasker.fail(&format!("gives {value}, but beside a heap of {heap} it is a {result}"));
            }
        }
    }

    /// In a loopy game, they are only some of the moves that keep the win.
    pub fn winning_moves(&self, lasker: &mut Witness, mover: usize) {
        let steps = self.start(mover).steps(self.graph).into_iter();
        let winning =
            steps.filter(|step| step.kind == Kind::Winning || self.solution.wins(mover, &step.next));
        let winning: BTreeSet<_> = winning.map(|step| step.next.parts()).collect();
        let given = self.given_moves(lasker, &self.start(mover));
        let is_enough =
            if self.traits.loopy { given.is_empty() == winning.is_empty() } else { given == winning };
        if !is_enough || !given.is_subset(&winning) {
            lasker.fail(&format!("gives {given:?}, but these win: {winning:?}"));
        }
    }

    fn given_moves(&self, lasker: &mut Witness, state: &State) -> BTreeSet<Vec<Part>> {
        let options: BTreeSet<_> = state.steps(self.graph).iter().map(|step| step.next.parts()).collect();
        let (position, mover) = (self.graph.position(&state.parts()), state.mover);
        let listed = joined(options.iter().map(|option| self.graph.position(option)), ", ");
        lasker.expect(&format!("options({position}, {mover}) == set([{listed}])"), "true");
        let flags = lasker
            .answer(&format!("[o in w for o in [{listed}]] where w = winning_moves({position}, {mover})"));
        options
            .into_iter()
            .zip(flags.split(','))
            .filter(|pair| pair.1.contains("true"))
            .map(|pair| pair.0)
            .collect()
    }

    /// Whichever of the winning moves the winner takes, and whatever the replies, play ends.
    pub fn progress(&self, lasker: &mut Witness, mover: usize) {
        // A query cannot say that a reply is entailed.
        if self.traits.loopy && !self.traits.entailing && self.solution.wins(mover, &self.start(mover)) {
            self.follow(lasker, mover, self.start(mover), &mut HashMap::new());
        }
    }

    fn follow(&self, lasker: &mut Witness, hero: usize, state: State, is_done: &mut HashMap<State, bool>) {
        match is_done.get(&state) {
            Some(true) => return,
            Some(false) => lasker.fail(&format!("leads back to {}", self.graph.position(&state.parts()))),
            None => is_done.insert(state.clone(), false),
        };
        let mut steps = state.steps(self.graph);
        if state.mover == hero && !steps.is_empty() {
            let given = self.given_moves(lasker, &state);
            steps.retain(|step| given.contains(&step.next.parts()));
            if steps.is_empty() || steps.iter().any(|step| !self.solution.wins(hero, &step.next)) {
                lasker.fail("gives up a won position");
            }
        }
        steps.into_iter().for_each(|step| self.follow(lasker, hero, step.next, is_done));
        is_done.insert(state, true);
    }
}
