//! Periods that are called proved, against values far past those of the proof.

use super::shapes::{ALL_BUT, FINITE, ONE_HEAP_MISSES, SPLITS, game, moves};
use crate::random::agreement::{Case, Witness, agree};
use crate::random::{Dice, for_each_seed};
use lasker::Settings;

/// A fixed heap beside the one that is moved in. A player may or may not have a move there.
const LEAVING_A_PART: &[&str] =
    &["to g(n - <1-4>) + g(<0-2>) if n > 2", "to g(<0-3>) + g(n - <2-5>) if n > <5-9>"];
const RARE: &[&str] = &["n -= 1 if n == <1-3>", "n -= <2-4>", "n -= k for k in {<1-3>, <3-6>}"];

fn for_player(player: &str, lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(move |line| format!("{player} {line}"))
}

/// Returns whether the period of `term` was proved. If it was, it must be the least, and hold up to `far`.
fn is_proved(rules: &str, term: &str, far: u64, dice: &mut Dice) -> bool {
    let period = dice.fill(&format!("period({term} for n in 0..<<10;40;100>>)"));
    let queries = vec![period.clone(), format!("[{term} for n in 0..40]")];
    agree(&Case { rules: rules.into(), queries, ..Case::default() }, dice);
    let mut usual = Witness::new(rules, Settings::default());
    if usual.ask(&format!("{period}.proved")).is_ok_and(|proved| proved == "true") {
        let [start, length, saltus] = ["start", "length", "saltus"]
            .map(|field| usual.answer(&format!("{period}.{field}")).parse::<u64>().unwrap());
        let flat = if saltus == 0 { term.into() } else { format!("{term} - {saltus} * n / {length}") };
        let far = far.max(2 * start + 3 * length);
        let mut plain = Witness::plain(&format!("{rules}\nlet f(n) = {flat}"));
        plain.expect(&format!("all(f(n + {length}) == f(n) for n in {start}..{far})"), "true");
        plain.expect(&format!("{start} == 0 or f({start} - 1) != f({start} - 1 + {length})"), "true");
        plain.expect(
            &format!("all(any(f(n + p) != f(n) for n in {start}..{far}) for p in 1..<{length})"),
            "true",
        );
        if !(term.contains("grundy") && rules.contains("misere")) {
            let near = plain.answer(&format!("f({start} + (10^30 - {start}) % {length})"));
            usual.expect(&format!("{flat} where n = 10^30"), &near);
        }
        return true;
    }
    false
}

fn must_be_proved(rules: &str, term: &str, far: u64, dice: &mut Dice) {
    assert!(is_proved(rules, term, far, dice), "{rules}\nhas no proved period for {term}");
}

#[test]
fn finitely_many_offsets_have_a_proved_period() {
    for_each_seed(15, |dice| {
        let lines = moves(dice, 1..=3, FINITE).into_iter().chain([dice.fill("<<;ending misere>>")]);
        let term = dice.fill("<<grundy(g(n));outcome(g(n));grundy(g(n)) mod 2>>");
        must_be_proved(&game("heaps n", lines), &term, 600, dice);
    });
}

#[test]
fn offsets_for_two_players_have_a_proved_period() {
    for_each_seed(15, |dice| {
        let lines = for_player("left", moves(dice, 1..=2, &FINITE[..10]))
            .chain(for_player("right", moves(dice, 1..=2, &FINITE[..10])))
            .chain(moves(dice, 0..=1, FINITE))
            .chain([dice.fill("<<;ending misere;ending winner n % 2 + 1>>")]);
        must_be_proved(&game("heaps n", lines), &dice.fill("<<outcome(g(n));g(n) is L>>"), 600, dice);
    });
}

#[test]
fn all_but_subtraction_has_a_proved_period() {
    for_each_seed(5, |dice| {
        must_be_proved(&game("heaps n", moves(dice, 1..=2, ALL_BUT)), "grundy(g(n))", 200, dice)
    });
}

#[test]
fn a_row_of_pins_has_a_proved_period() {
    for_each_seed(2, |dice| {
        let rule = dice.fill("move to g(a) + g(n - k - a) for k in <<1..2;2..2>>, a in 0..n - k");
        must_be_proved(&game("heaps n", [rule]), &dice.fill("<<grundy;outcome>>(g(n))"), 300, dice);
    });
}

/// These may have no proof. Where one is claimed, it must hold.
#[test]
fn near_misses_have_no_false_period() {
    for_each_seed(15, |dice| {
        // The last ones are mistakes at some heaps.
        let lines = [moves(dice, 1..=1, &ONE_HEAP_MISSES[..12]), moves(dice, 0..=2, FINITE)].concat();
        let player = dice.pick(&["", "left", "right"]);
        let lines = for_player(player, lines).chain(moves(dice, 1..=1, RARE));
        is_proved(&game("heaps n", lines), "outcome(g(n))", 400, dice);
    });
    for_each_seed(3, |dice| {
        let lines = for_player("left", moves(dice, 1..=1, &SPLITS[..3])).chain(moves(dice, 1..=1, RARE));
        let queries = vec![dice.fill("[outcome(g(n)) for n in 0..<7-10>]")];
        let case = Case { rules: game("heaps n", lines), queries, ..Case::default() };
        assert_eq!(agree(&case, dice).answered, 1);
    });
}

#[test]
fn a_player_leaves_a_fixed_part() {
    let (mut cases, mut by_offsets) = (0, 0);
    for_each_seed(30, |dice| {
        let [one, other] = dice.pick(&[["left", "right"], ["right", "left"]]);
        let lines =
            for_player(one, [moves(dice, 1..=1, LEAVING_A_PART), moves(dice, 0..=1, &RARE[1..])].concat())
                .chain(for_player(other, moves(dice, 1..=2, RARE)))
                .chain([dice.fill("<<;ending misere>>")]);
        let queries = ["[outcome(g(n)) for n in 0..<14-18>]", "g(<9-16>)", "result(-g(<9-16>), <1-2>)"];
        let case = Case {
            rules: game("heaps n", lines),
            queries: queries.map(|query| dice.fill(query)).into(),
            ..Case::default()
        };
        let agreed = agree(&case, dice);
        cases += 1;
        by_offsets += usize::from(agreed.used("a proved period") || agreed.used("fixed offsets"));
    });
    assert!(cases < 30 || (1..cases).contains(&by_offsets), "{by_offsets} of {cases} used the offsets");
}
