//! Random game graphs, written as rules and solved both by Lasker and by brute force.

mod brute_force;
mod checks;
mod graph;

use super::agreement::{Agreed, Case, Witness, agree};
use super::{Dice, for_each_seed};
use brute_force::State;
use checks::Sum;
use graph::{Ending, Graph, Traits};
use lasker::Settings;

type Check<'a> = fn(&Sum<'a>, &mut Witness, usize);

const SHORT_IMPARTIAL: Traits = Traits { partizan: false, loopy: false, entailing: false };

fn any_traits(dice: &mut Dice) -> Traits {
    Traits { partizan: dice.one_in(2), loopy: dice.one_in(2), entailing: dice.one_in(2) }
}

fn check(dice: &mut Dice, traits: Traits, ending: Ending, players: usize) -> Agreed {
    let graph = Graph::random(dice, traits, ending, players);
    let mut checks: Vec<Check> = vec![Sum::winners, Sum::winning_moves, Sum::progress];
    if players == 2 {
        checks.extend([Sum::result as Check, Sum::remoteness]);
    }
    if players == 2 && graph.has_sums() {
        checks.extend([Sum::value as Check, Sum::result_with_a_heap]);
    }
    let sums = dice.several(3..=3, |dice| Sum::solve(&graph, traits, graph.random_sum(dice)));
    let (rules, usual) = (graph.rules(), Settings::default);
    for mut lasker in
        [Witness::new(&rules, usual()), Witness::without_thresholds(&rules, usual()), Witness::plain(&rules)]
    {
        let tasks = sums.iter().flat_map(|sum| checks.iter().map(move |check| (sum, check)));
        for (sum, check) in dice.shuffled(tasks.collect()) {
            check(sum, &mut lasker, dice.roll(1..=players));
        }
    }
    // The brute force leaves open which moves make progress, but the paths must still agree on them.
    let queries = dice.several(6..=6, |dice| {
        let question = dice.fill("<<@;winning_moves(@, 1);winning_moves(@, 2);winning_moves(@);outcome(@)>>");
        question.replace('@', &graph.position(&graph.random_sum(dice)))
    });
    agree(&Case { rules, queries, ..Case::default() }, dice)
}

fn check_each(count: u64, check: impl Fn(&mut Dice) -> Agreed) {
    let mut all = Agreed::default();
    for_each_seed(count, |dice| all.add(check(dice)));
    all.must_be_mostly_answers();
}

#[test]
fn entailing_carry_on_and_winning_moves() {
    check_each(25, |dice| check(dice, Traits { entailing: true, ..SHORT_IMPARTIAL }, Ending::Normal, 2));
}

#[test]
fn smith_values() {
    check_each(20, |dice| check(dice, Traits { loopy: true, ..SHORT_IMPARTIAL }, Ending::Normal, 2));
}

#[test]
fn misere_sums() {
    check_each(15, |dice| check(dice, SHORT_IMPARTIAL, Ending::Misere, 2));
}

#[test]
fn every_class_and_ending() {
    check_each(40, |dice| {
        let ending = dice.pick(&[Ending::Normal, Ending::Normal, Ending::Misere, Ending::Winner]);
        let (traits, players) = (any_traits(dice), dice.pick(&[2, 2, 2, 2, 3, 4]));
        check(dice, traits, ending, players)
    });
}

#[test]
fn scores() {
    for_each_seed(30, |dice| {
        let traits = Traits { loopy: false, ..any_traits(dice) };
        let graph = Graph::random(dice, traits, Ending::Score, 2);
        let mut lasker = Witness::new(&graph.rules(), Settings::default().plain(dice.one_in(3)));
        for _ in 0..8 {
            let (parts, mover) = (graph.random_sum(dice), dice.roll(1..=2));
            let margin = State::new(&parts, 0, mover).score(&graph);
            lasker.expect(&format!("score({}, {mover})", graph.position(&parts)), &margin.to_string());
        }
    });
}
