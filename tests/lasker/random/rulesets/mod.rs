//! Random rulesets. A `Sketch` has fields and moves that are sure to end, and `convention` decides how it is played.
//!
//! `shapes`, `loops`, `aimed` and `periods` aim at one engine each, and name it in `Case::methods`.

mod aimed;
mod convention;
mod loops;
mod numbers;
mod periods;
mod shapes;
mod structures;

use super::agreement::{FASTEST_LOOP, compare_covering};
use convention::Convention;

const SEARCH: &str = "outcome search";
const PACKED: &str =
    if cfg!(feature = "native") { "native code with a dense table" } else { "a packed search" };

/// The makings of a game named `g`. Every text is a template for `Dice::fill`.
#[derive(Default)]
pub struct Sketch {
    /// The fields, and any `let` or `terminal`.
    pub lines: Vec<String>,
    /// Each without the word `move`.
    pub moves: Vec<String>,
    /// Moves that may undo others, but keep the positions finite.
    pub returns: Vec<&'static str>,
    /// Hints that are true if every move is ordinary and nothing depends on `weight`.
    pub hints: Vec<&'static str>,
    /// A natural number that depends on the position.
    pub weight: &'static str,
    pub position: String,
    /// Small enough to stand in a sum that is searched whole.
    pub small_position: String,
    /// A position, and the clauses over which it ranges.
    pub family: Option<(String, String)>,
}

#[test]
fn impartial_games_of_numbers() {
    let methods = ["fixed offsets", "rays", "take-and-break", PACKED, FASTEST_LOOP, SEARCH];
    compare_covering(60, &methods, |dice| Convention::impartial(dice).case(numbers::sketch(dice), dice));
}

#[test]
fn games_of_numbers_under_any_convention() {
    let methods = ["search of whole positions", "retrograde analysis", "canonical forms", PACKED];
    compare_covering(60, &methods, |dice| Convention::any(dice).case(numbers::sketch(dice), dice));
}

#[test]
fn loopy_games_with_hints() {
    compare_covering(12, &["Smith's values"], |dice| {
        let convention = Convention { loopy: true, partizan: dice.one_in(3), ..Convention::default() };
        let mut case = convention.case(structures::separate_heaps(dice), dice);
        case.queries.push("[winning_moves(g(a, b), 1) for a in 0..4, b in 0..4]".into());
        case
    });
}

#[test]
fn impartial_games_of_structures() {
    compare_covering(30, &[PACKED, SEARCH], |dice| {
        Convention::impartial(dice).case(structures::sketch(dice), dice)
    });
}

#[test]
fn games_of_structures_under_any_convention() {
    compare_covering(40, &["search of whole positions", PACKED], |dice| {
        Convention::any(dice).case(structures::sketch(dice), dice)
    });
}

/// Such small graphs get a plan only without the thresholds.
#[test]
fn impartial_games_on_tiny_graphs() {
    compare_covering(12, &[PACKED], |dice| Convention::default().case(structures::graph(dice), dice));
}
