//! What an editor asks about a word, and the fixes of mistakes.

use lasker::{Analysis, Origin, Point, Session};

/// The text has `¦` for the point.
fn at(text: &str) -> (Analysis, Point) {
    let before = text.split('¦').next().unwrap();
    let line = before.split('\n').count();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    (Session::new().analyse("mine.game", &text.replace('¦', "")), Point { line, column })
}

#[test]
fn a_word_leads_to_what_binds_it() {
    for (text, line, column) in [
        ("let n = 1\ngame g { heaps m, n; move ¦n -= 1 }", 2, 19),
        ("game g[S] {\n  heap n\n  move n -= k for k in 1..2\n  move n -= ¦k\n    for k in S\n}", 5, 9),
        ("game g[S] {\n  heap n\n  move n -= k for k in S¦\n}", 1, 8),
        ("let rows = 1\nlet f(a, rows) = a + ro¦ws", 2, 10),
        ("¦b for a in 1..2, (c, b) in [(1, 2)]", 1, 22),
        ("let x = 1\nlet x = 2\n¦x\nlet x = 3", 2, 5),
        ("let f(n) = ¦later(n)\nlet later(n) = (n", 2, 5),
        ("let k = 1\n[k for k in 1..2] ++ [¦k]", 1, 5),
        ("let nim = 1\n¦nim", 1, 5),
    ] {
        let (analysis, point) = at(text);
        let Some(Origin::Place(place)) = analysis.origin(point) else { panic!("{text}") };
        assert_eq!(place.start, Point { line, column }, "{text}");
    }
    let (analysis, point) = at("grundy(¦wythoff(1, 2))");
    let Some(Origin::Example(example, place)) = analysis.origin(point) else { panic!("not bundled") };
    assert!(example.text.lines().nth(place.start.line - 1).unwrap().starts_with("game wythoff"));
}

#[test]
fn help_is_that_of_the_repl() {
    for (text, name) in
        [("¦grundy(nim(1))", "grundy"), ("¦wythoff(1, 2)", "wythoff"), ("game g { ¦heap n }", "heap")]
    {
        let (analysis, point) = at(text);
        let expected = crate::support::piped(&[], format!(":help {name}")).out;
        assert_eq!(analysis.help(point).unwrap().text, expected.trim_end());
    }
    for text in ["# ¦grundy", "\"¦grundy\"", "let f(rows) = ¦rows", "period(kayles).¦len"] {
        let (analysis, point) = at(text);
        assert_eq!(analysis.help(point), None, "{text}");
    }
}

#[test]
fn completion_offers_what_is_in_view_while_a_statement_is_unfinished() {
    let words = |text| {
        let (analysis, point) = at(text);
        Vec::from_iter(analysis.completions(point).into_iter().map(|own| own.word))
    };
    assert_eq!(
        words("let remark = 1\ngame g { heap remnant; move rem¦"),
        ["remark", "remnant", "remoteness", "remove"]
    );
    assert_eq!(words("game g { heap remnant; move remnant -= 1 }\nremn¦"), [""; 0]);
    assert_eq!(words("1 # rem¦"), [""; 0]);
    assert!(words("wyt¦").contains(&"wythoff".into()));
}

#[test]
fn each_fix_mends_its_mistake_and_keeps_the_rest() {
    for (text, mended) in [
        ("grundi(nim(1))", &["grundy(nim(1))"][..]),
        ("2 * (7 + 5 mod 2 * 3)", &["2 * ((7 + 5) mod 2 * 3)", "2 * (7 + (5 mod 2) * 3)"]),
        ("2^3^2", &["2^(3^2)"]),
        ("claim 7 == 1 mod 3", &["claim 7 mod 3 == 1"]),
        ("claim 1 = 1", &["claim 1 == 1"]),
        ("true&&false", &["true and false"]),
        ("true <=> false", &["true iff false"]),
        ("2 ** 3", &["2 ^ 3"]),
        ("2phi", &["2 * phi"]),
        ("game g { heap size; move sise -= 1 }", &["game g { heap size; move size -= 1 }"]),
        ("game g { heap n; mvoe n -= 1 }", &["game g { heap n; move n -= 1 }"]),
    ] {
        let errors = Session::new().analyse("mine.game", text).errors;
        let place = errors[0].place().unwrap();
        let fixed =
            |fix| format!("{}{fix}{}", &text[..place.start.column - 1], &text[place.end.column - 1..]);
        assert_eq!(Vec::from_iter(errors[0].fixes().iter().map(fixed)), mended, "{text}");
        mended.iter().for_each(|text| drop(Session::new().run(text).unwrap()));
    }
}
