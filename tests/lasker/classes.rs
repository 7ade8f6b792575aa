//! A theory is used only for the class of games that it holds for.

use crate::support::lasker;

#[test]
fn a_move_that_wins_for_one_player_is_not_shown_for_both() {
    let other = "game other { heap n; left move n -= 1 }";
    for target in ["other(1)", "1"] {
        let rules = format!("{other}; game g {{ heap n; move n = 0 if n > 0; move to {target} if n > 0 }}");
        // The first question leaves an answer in the tables that rests on impartial moves alone.
        let out = lasker(&["-e", &rules, "-e", "g(1) is N", "-e", "g(1)"]).out;
        assert_eq!((out.matches("Left:").count(), out.matches("Right:").count()), (2, 1), "{out}");
    }
}

/// From 4 the move to 0 ends the game. The move to 3 wins too, but the fastest win from 2 leads back to 4.
#[test]
fn winning_moves_make_progress_where_the_loop_lies_in_another_game() {
    let rules = "game back { heap n; loopy; move to g(4) }
        game g {
          heap n
          move n = m for (from, m) in [(4, 0), (4, 3), (3, 2), (2, 7), (7, 6), (6, 5), (5, 1), (1, 0)] if from == n
          move to back(0) if n == 2
        }";
    for flags in [&[][..], &["--plain"]] {
        let run = lasker(&[flags, &["-e", rules, "-e", "g(3) is P; winning_moves(g(4))"]].concat());
        assert_eq!(run.out, "true\n{g(0)}\n", "{flags:?} {}", run.err);
    }
}

/// In misère Nim two heaps of two are P and the empty sum is N, though in normal play they are equal.
#[test]
fn values_are_refused_in_misere_play() {
    for text in [
        "misere(nimber(2) + nimber(2))",
        "misere(nim(0) + (nimber(2) - nimber(2)))",
        "misere(sum(nimber(2) for i in 1..2))",
        "let v = value(nim(2)); misere(v)",
        "let m = misere; m(nimber(2))",
        "let S = sum(G for a in 1..2, G in [nimber(2), nimber(2), subtraction[{a}](a)]); outcome(misere(S))",
        "game g { state o: position; move to o }; outcome(misere(g(nimber(2))))",
        "game g { heaps n; move to nimber(n) }; outcome(misere(g(2) + g(2)))",
        "game g { heaps n; move to nimber(n) }; genus(g(2))",
    ] {
        for flags in [&["--threads", "1"][..], &["--threads", "2"], &["--plain"]] {
            let run = lasker(&[flags, &["-e", text]].concat());
            assert!(
                run.status == 2 && run.err.contains("`nim(2)`"),
                "{text} {flags:?}: {}{}",
                run.out,
                run.err
            );
        }
    }
    assert_eq!(
        lasker(&["-e", "outcome(misere(nim(2) + nim(2) + nimber(0))); outcome(misere(0))"]).out,
        "P\nN\n"
    );
}

/// `g(1)` is loony, but the choice of who moves next does not help Left against a free move for Right.
#[test]
fn loony_and_loopy_values_stay_out_of_partizan_sums() {
    let rules =
        "game g { heap n; move n -= 1; carry_on move n -= 1 }; game free { heap n; right move n -= 1 }";
    assert_eq!(lasker(&["-e", rules, "-e", "value(g(1)); outcome(g(1) + free(1))"]).out, "moon\nR\n");
    for sum in ["value(g(1)) - 1", "value(g(1)) + free(1)", "value(\"inf{}\") + free(1)"] {
        assert_eq!(lasker(&["-e", rules, "-e", &format!("outcome({sum})")]).status, 2, "{sum}");
    }
}
