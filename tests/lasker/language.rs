//! What statements and expressions mean.

use crate::support::{command, finish, lasker, piped};
use lasker::Session;
use std::fs;

/// The answers to a text, with `; ` between them.
fn answers(text: &str) -> String {
    let answers = Session::new().run(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    answers.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

fn assert_answers(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(text, expected)| assert_eq!(answers(text), *expected, "{text}"));
}

/// The message of the error that a text ends in.
fn refusal(text: &str) -> String {
    Session::new().run(text).map(drop).expect_err(text).to_string()
}

/// Each line is one truth.
fn assert_true(lines: &str) {
    lines.trim().lines().for_each(|line| assert_eq!(answers(line), "true", "{line}"));
}

#[test]
fn statements_go_on_to_the_next_line_only_where_they_must() {
    assert_answers(&[
        ("[1,\n2]", "[1, 2]"),
        ("1 +\n2", "3"),
        ("1 # one\n\n# two\n+ 2", "3"),
        ("n\nwhere n = 3", "3"),
        ("3\nnot in [1]", "true"),
        ("true\nnot false", "true; true"),
        ("1\n- 2", "1; -2"),
        ("1\n  - 2", "-1"),
        ("n for n in 1..3\n  if n > 1", "[2, 3]"),
        ("3\nif true then 1 else 2", "3; 1"),
        ("let r = 1..\n3 in r", "true"),
        ("let f(n) = n\n(3)", "3"),
        ("game g\n{\nheaps n\nmove n -= 1\nif n > 2\n}\noptions(g(2))", "{}"),
    ]);
}

#[test]
fn operators_bind_in_the_documented_order() {
    assert_answers(&[
        ("-2^2; 2^-1; 2^3 * 2", "-4; 1/2; 16"),
        ("-7 mod 3; 7 // -2; 1 + 7 % 3", "2; -4; 2"),
        ("1 xor 2 + 3; 1..2 xor 1", "4; [1, 2, 3]"),
        ("not 1 == 2; 3 in 1..5; 1 < 3 < 2", "true; true; false"),
        ("true or true and false; false iff false or true", "true; false"),
        ("false implies false implies false; false iff false implies true", "true; false"),
        ("1 + if false then 1 else 2 + 3", "6"),
        ("1 ≤ 2 ≠ 3 and 2 × 3 − 1 ⊕ 1 ∈ {4} and floor(φ) == 1", "true"),
    ]);
}

#[test]
fn functions_follow_their_definitions() {
    assert_true(
        r#"
        [1e6 + 1_000, 0.1 + 0.2, 2^64 - 1] == [1001000, 3/10, 18446744073709551615]
        phi^2 == phi + 1 and floor(10^20 * sqrt(2)) == 141421356237309504880
        [abs(-3), floor(-1/2), ceil(1/2), isqrt(17), gcd(4, 6), lcm(4, 6)] == [3, -1, 1, 4, 2, 12]
        [factorial(5), binomial(5, 2), fibonacci(10), totient(12), valuation(24, 2)] == [120, 10, 55, 4, 3]
        [popcount(7), bit_and(6, 3), bit_or(6, 3), nim_product(2, 2), mex([0, 1, 3])] == [3, 2, 7, 3, 2]
        [divisors(12), factors(12), digits(10, 2)] == [[1, 2, 3, 4, 6, 12], [2, 2, 3], [1, 0, 1, 0]]
        is_prime(97) and not is_prime(1) and is_square(0) and not is_square(-4)
        all([]) and not any([]) and count([true, false]) == 1 and first(n for n in 0.. if n^2 > 50) == 8
        (1, 2) + [3, 4] ++ [5] == [4, 6, 5] and [1, 2, 3][1..] == [2, 3] and list({3, 1, 2} - {1}) == [2, 3]
        "hello"[1..3] ++ reverse("ab") == "ellba" and join([1, "a"]) == "1a" and intersect(1..5, {2, 9}) == {2}
        subsets(1..3, {0, 2}) == [{}, {1, 2}, {1, 3}, {2, 3}] and partitions(4, 2) == [[3, 1], [2, 2]]
        tuples([1..2, {5}]) == [(1, 5), (2, 5)] and len(partitions(10)) == 42
        [k for n in 1..2, k in n.. while k < 3] == [1, 2, 2]
        graph("0-1,1-2") == path(3) and cycle(3) == complete(3) and edges(graph([(1, 0)], {5})) == {(0, 1)}
        components(path(3) - {1}) == [graph("0"), graph("2")] and neighbours(lattice(2, 2), 0) == {1, 2}
        reachable(delete_edges(path(3), [(1, 0)]), 2) == {1, 2} and len(edges(petersen(5, 2))) == 15
        graph([(u, v) for u in 0..2, v in 0..2 if u != v]) == complete(3) and grid("..\n..") == grid(2, 2)
        remove([3, 1, 3, 2], [3, 2]) == [1, 3] and remove([3, 1, 3], [3, 3]) == [1] and remove(1..3, {2}) == [1, 3]
        remove("abca", "ac") == "ba" and remove({1, 2}, [1]) == {2} and remove([], []) == []
        confused(value("^"), value("*")) and confused(nim(1), 0) and confused(value("+-1"), 1)
        not confused(value("^"), nimber(2)) and not confused(nim(1), value("*")) and not confused(1, 2)
        transpose(grid("ab|cd")) == grid("ac|bd") and put(grid(1, 2), [(0, 1)], "x") == grid(".x")
        len(set(symmetries(grid("ab|cd")))) == 8 and len(set(mirrors(grid("ab|cd")))) == 4
        "#,
    );
}

#[test]
fn an_empty_range_gives_an_empty_slice_and_no_index_counts_from_the_end() {
    assert_true(
        r#"
        xs[1..0] == xs[0..<0] == xs[0..-1] == xs[3..] == xs[3..2] == xs[7..5] == [] where xs = [1, 2, 3]
        "abc"[1..<1] == "" and "abc"[3..] == "" and [][0..] == [] and [5][1..-1] == []
        all(xs[0..<i] ++ xs[i..] == xs for i in 0..3) where xs = [1, 2, 3]
        "#,
    );
    for text in ["[1, 2, 3][1..-1]", "[1, 2, 3][0..<-1]", "[1, 2, 3][-2..]", "\"abc\"[1..-2]"] {
        assert!(Session::new().run(text).unwrap_err().to_string().contains("negative"), "{text}");
    }
}

#[test]
fn a_failed_claim_tells_a_power_of_two_variables_from_the_nim_sum() {
    let has_note = |claim| answers(&format!("{claim} for a in 1..3, b in 1..3")).contains("`a xor b`");
    assert!(has_note("claim nim(a, b) is P iff a ^ b == 0"));
    assert!(
        answers("claim nim(a, 1) is P iff s == 0 for a in 1..3, b in [1] where s = a^b")
            .contains("`a xor b`")
    );
    assert!(has_note("let f(a, b) = a^b; claim grundy(nim(a, b)) == f(a, b)"));
    assert!(!has_note("claim a^b > 0"));
    assert!(!answers("claim n^2 == 2^n for n in 1..3").contains("xor"));
}

#[test]
fn changes_read_the_old_position_and_no_heap_goes_below_zero() {
    assert_answers(&[
        ("game g { heaps x, y; move x = y, y = x - 1 }; options(g(3, 7)); options(g(0, 7))", "{g(7, 2)}; {}"),
        ("game g { heaps h[]; move h[0] -= 1, h[0] -= 2 }; options(g(5)); options(g(2))", "{g(2)}; {}"),
        ("game g { unordered heaps x, y; move y -= 4 }; options(g(5, 3))", "{g(1, 3)}"),
        ("game g { state n: int; move n -= 1; terminal if n < 0 }; remoteness(g(1))", "2"),
    ]);
}

#[test]
fn only_the_position_moved_to_decides_whether_a_heap_is_negative() {
    for (rule, options) in [
        ("move to [g(n - 1), g(n - 3)][i] for i in 0..1", "{g(0)}"),
        ("move to G for G in [g(n - 1), g(n - 3)]", "{g(0)}"),
        ("move to G for G in {g(k) for k in -1..0}", "{g(0)}"),
        ("move to a where a = g(n - 1), b = g(n - 3)", "{g(0)}"),
        ("move to both(n)[i] for i in 0..1", "{g(0)}"),
        ("move to g(G.n + 2) where G = g(n - 3)", "{g(0)}"),
        ("move to g(n - 1) + g(n - 3)", "{}"),
        ("move to with_pass(g(n - 3))", "{}"),
        ("move to tree({g(n - 3)}, {})", "{}"),
        ("move to root(n - 3)", "{}"),
    ] {
        let rules = format!(
            "let both(n) = [g(n - 1), g(n - 3)]; game root {{ heaps n; state r = isqrt(n) }}; game g {{ heaps n; {rule} }}"
        );
        assert_eq!(answers(&format!("{rules}; options(g(1))")), options, "{rule}");
    }
    assert_eq!(answers("game w { state p: position; move p = nim(p.h[0] - 2) }; options(w(nim(1)))"), "{}");
    // The subtraction game {1, 3} has the parity of the heap as its Grundy value.
    let chosen = "game g { heaps n; move to [g(n - 1), g(n - 3)][i] for i in 0..1 }";
    assert_eq!(answers(&format!("{chosen}; all(grundy(g(n)) == n mod 2 for n in 0..20000)")), "true");
    for text in [
        "[nim(1), nim(-1)][0]",
        "let G = nim(-1); game g { heaps n; move to G }; options(g(1))",
        "game g { heaps n; move n -= 1 if options(g(n - 3)) == {} }; options(g(1))",
        "game g { heaps n; move n -= 1; assume same g(n - 3) }; grundy(g(2))",
    ] {
        assert!(refusal(text).contains("never below zero"), "{text}");
    }
}

#[test]
fn a_requirement_holds_for_what_a_question_writes_and_not_for_moves() {
    let rules = "let down(n, k) = if k == 0 then even(n) else down(n - 1, k - 1)
        game even { heaps n; require n mod 2 == 0; move to down(n, 1) }";
    assert_eq!(answers(&format!("{rules}; options(even(4)); grundy(even(4))")), "{even(3)}; 0");
    for question in
        ["even(3)", "let G = even(3)", "options(even(4)); down(4, 1)", "options(with_pass(even(3)))"]
    {
        assert!(refusal(&format!("{rules}; {question}")).contains("even(3) is no position"), "{question}");
    }
    assert_answers(&[
        ("let require(n) = n + 1\nrequire(2)", "3"),
        ("game g { heaps require; require require > 0; move require -= 1 }; options(g(1))", "{g(0)}"),
    ]);
}

#[test]
fn a_long_loop_meets_a_requirement_too() {
    let rules = "game g { heaps n; require n != 15001; move n -= k for k in 1..2 }
        game u { unordered heaps a, b; require b != 15001; move a -= 1 }";
    assert_eq!(answers(&format!("{rules}; count(g(n) is P for n in 0..15000)")), "5001");
    for question in [
        "count(g(n) is P for n in 0..20000)",
        "[n for n in 0..20000 if g(n) is P]",
        "sum(grundy(g(n) + g(3)) for n in 0..20000)",
        "claim g(n) is P iff n mod 3 == 0 for n in 0..20000",
        "period(grundy(g(n)) for n in 0..20000)",
        "count(u(n, 1) is P for n in 0..20000)",
        "count(chomp(a, b) is P for a in 1..120, b in 0..120)",
    ] {
        assert!(refusal(&format!("{rules}; {question}")).contains("is no position"), "{question}");
    }
}

#[test]
fn previous_stands_where_a_player_is_meant() {
    assert_answers(&[
        ("game g { heaps n; move n -= 1; ending winner previous }; outcome(g(3))", "N"),
        ("game g { heaps h[2]; move h[previous - 1] -= 1 }; options(g(1, 1), left)", "{g(1, 0)}"),
        ("game g { heaps n; move n -= [1, 2][previous - 1] }; options(g(5), left)", "{g(3)}"),
        ("game g { heaps n; move n -= 1 if previous == left }; options(g(5), left)", "{}"),
        (
            "game g { heaps n; let w = if n == 0 then previous else mover; ending winner w }; outcome(g(0))",
            "P",
        ),
    ]);
}

/// Bachet's race to 100 is lost by the player who faces 1, 12, 23 and so on.
#[test]
fn a_heap_may_grow_where_play_can_end() {
    for rule in ["move n += k for k in 1..10; terminal if n >= 100", "move n += k for k in 1..10 if n < 100"]
    {
        let game = format!("game g {{ heaps n; {rule}; ending winner opponent }}");
        assert_eq!(answers(&format!("{game}; [n for n in 0..30 if g(n) is P]")), "[1, 12, 23]");
    }
}

#[test]
fn the_best_moves_get_what_the_position_is_worth() {
    // Taking the 9 leaves the opponent a margin of 1, and taking the 2 leaves one of 9 - 1.
    let ends = "game ends { state c: list; move c = c[1..] if c != [] scores c[0]
        move c = c[0..<len(c) - 1] if c != [] scores c[len(c) - 1] }";
    assert_eq!(answers(&format!("{ends}; best_moves(ends([9, 1, 2]))")), "{ends([1, 2])}");
    // Only the points of the move tell these two apart.
    assert_eq!(answers(&format!("{ends}; best_moves(ends([5, 1]))")), "{ends([1])}");
    assert_true(
        r#"
        best_moves(wythoff(25, 35)) == {wythoff(16, 26)}
        best_moves(nim(2, 2)) == options(nim(2, 2)) and best_moves(nim()) == {}
        best_moves(tic_tac_toe(grid("x..|...|...")), right) == {tic_tac_toe(grid("x..|.o.|..."))}
        best_moves(add_or_subtract_square(2)) == {add_or_subtract_square(3)}
        "#,
    );
}

#[test]
fn a_recursion_carries_a_long_argument_along() {
    let total = "let f(xs, i) = if i == len(xs) then 0 else xs[i] + f(xs, i + 1)";
    assert_eq!(answers(&format!("{total}; f(list(1..100000), 0)")), "5000050000");
    let again = "let same(xs, i) = if i == 0 then xs else same(xs, i - 1); let S = set(1..99)";
    assert_eq!(answers(&format!("{again}; same(S, 2) == S and same(list(S), 2) == 1..99")), "true");
}

#[test]
fn an_accent_may_follow_its_letter_in_a_name_but_texts_stay_as_typed() {
    assert_answers(&[
        ("let café = 1; cafe\u{301}", "1"),
        ("game g { heaps e\u{301}; move é -= 1 }; first(options(g(é = 2))).e\u{301}", "1"),
        ("outcome(mise\u{300}re(nim(1)))", "P"),
        ("len(\"cafe\u{301}\")", "5"),
    ]);
}

#[test]
fn a_built_in_name_means_the_same_in_a_file_and_on_standard_input() {
    let (game, own, question) =
        ("game g { heaps n; move n = isqrt(n) if n > 0 }", "let isqrt(n) = 0", "options(g(100))");
    let text = [game, own, question].join("\n");
    assert_eq!([lasker(&["-e", &text]).out, piped(&[], &text).out], ["{g(0)}\n", "{g(0)}\n"]);
    assert!(refusal(&[game, question, own].join("\n")).contains("has a meaning already"));
    assert_eq!(answers(&[game, "[isqrt for isqrt in [7]]", own, question].join("\n")), "[7]; {g(0)}");
}

#[test]
fn a_name_that_two_used_files_define_differently_cannot_be_used() {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("a.game", "let k = 2\nlet f(n) = k * n\nlet square(n) = n^2"),
        ("b.game", "let k = 3\nlet f(n) = k * n\nlet square(n) = n ^ 2  # the same"),
        ("c.game", "use \"a.game\"\nlet k = 4"),
    ] {
        fs::write(folder.path().join(file), text).unwrap();
    }
    let run = |first: &str, second: &str, question: &str| {
        let uses = [first, second].map(|file| format!("use \"{file}.game\""));
        finish(command().current_dir(&folder).args(["-e", &uses[0], "-e", &uses[1], "-e", question]))
    };
    for question in ["k", "f(1)"] {
        let error = run("a", "b", question).err;
        assert!(error.contains("a.game`, and another in `") && error.contains("b.game`"), "{error}");
    }
    assert_eq!(run("a", "b", "square(3); let k = 5; k").out, "9\n5\n");
    assert_eq!(run("a", "a", "f(1)").out, "2\n");
    assert_eq!(run("a", "c", "k; f(1)").out, "4\n2\n");
}

#[test]
fn a_name_has_its_new_meaning_from_its_new_definition_on() {
    assert_answers(&[
        ("f(2); let f(n) = 2 * n", "4"),
        ("let x = 1; let y = x + 1; y; let x = 5; y", "2; 6"),
        ("game g { heaps n }; grundy(g(1)); game g { heaps n; move n -= 1 }; grundy(g(1))", "0; 1"),
        ("let sum(xs) = 7; sum([1]); grundy(octal[\"0.77\"](10))", "7; 2"),
        (
            "game nim { heaps n }; grundy(nim(5)); grundy(ordered_join[{(0, 1)}]([kayles(1), kayles(2)]))",
            "0; 3",
        ),
        ("let count = 3; [P + count for P in 1..2]", "[4, 5]"),
    ]);
}

#[test]
fn use_brings_definitions_from_beside_the_file_and_asks_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.game"), "let k = 2\nlet f(n) = k * n\nclaim false\n99").unwrap();
    fs::write(folder.path().join("b.game"), "use \"a.game\"\nlet k = 10\nf(k)").unwrap();
    fs::write(folder.path().join("c.game"), "use \"c.game\"").unwrap();
    let run = |file| finish(command().arg(folder.path().join(file)));
    assert_eq!(run("b.game").out, "20\n");
    assert!(run("c.game").err.contains("uses itself"));
}

#[test]
fn a_printed_position_can_be_typed_back() {
    for position in [
        "fibonacci_nim(20, limit = 3)",
        "misere(nim() + kayles(2))",
        "normal(partizan_kayles(2))",
        "-domineering(grid(2, 1)) + value(\"^\") + 1/2",
        "subtraction[1..3](4)",
        "scoring_nim[-1/2](2, 1)",
        "with_pass(nim(1) + nim(2))",
        "col(graph(\"0-1 5\")) + node_kayles(path(0)) + cram(grid(0, 3))",
        r#"tree({"T.\"\\F"}, {})"#,
        r#"tree({put(grid(1, 3), [(0, 1)], "/")}, {})"#,
        "tree({value(\"*\"), 0}, {})",
    ] {
        let printed = answers(&format!("[{position}]"));
        assert_eq!(answers(&format!("{printed} == [{position}]")), "true", "{printed}");
    }
}

#[test]
fn values_are_read_as_people_write_them() {
    assert_true(
        r#"
        value("1000000") + value("*1000") - 1000000 == nimber(1000)
        value("^*") == value("{0,*|0}") and value("vv") == -value("↑") - value("^") and value("6/8") == 3/4
        value("+-{0, *}") == nimber(2) and value("±(1, *)") == value([1], [-1])
        value("2Tiny(2)") == 2 + value("{0||0|-2}") and value("Miny(1/2)") == value("{1/2|0||0}")
        [temperature(g), mean(g)] ++ stops(g) == [5/4, 3/4, 2, -1/2] where g = value("{2|-1/2}")
        [genus(nim(1)), genus(nim(2)), genus(kayles(5))] == ["1^031", "2^20", "4^146"]
        grundy(node_kayles(path(60))) == grundy(octal["0.137"](60))
        "#,
    );
}

#[test]
fn claims_report_their_cases_and_set_the_exit_status() {
    let outcome = |text| {
        let run = lasker(&["-e", text]);
        (run.status, run.out)
    };
    assert_eq!(outcome("claim \"t\": n > 0 for n in 1..3"), (0, "✓ t: holds in 3 cases\n".into()));
    assert_eq!(
        outcome("claim \"t\": true for n in 1..0; 7"),
        (1, "✗ t: fails, because its clauses leave no cases\n7\n".into())
    );
    let (status, text) = outcome("claim wythoff(x, y) is P iff x == y for x in 0..5, y in 0..5");
    assert_eq!(status, 1);
    assert!(text.contains("for x = 1, y = 1, after holding in 7 cases") && text.contains("→ wythoff(0, 0)"));
    assert_eq!(outcome("1; claim false; nothing"), (2, String::new()));
    assert_eq!(outcome("let f(n) = f(n + 1); f(1)").0, 3);
}

#[test]
fn a_number_beyond_a_word_is_not_taken_for_a_smaller_one() {
    assert_answers(&[("(5..2^70)[2^69] - 2^69", "5")]);
    assert!(refusal("(0..2^70)[2^80]").contains("there is no index"));
    assert!(refusal("first(p for p in partitions(2^70))").contains("limit"));
}
