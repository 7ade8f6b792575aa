//! Values that go back in, answers as they come, and a game move by move.

use lasker::{Answer, Column, Content, FileType, Format, Request, Session, Settings, Value};

fn object(session: &mut Session, text: &str) -> Value {
    let Content::Value(value) = session.eval(&Request::new(text)).unwrap().content_with_objects() else {
        panic!("{text} is no value")
    };
    value
}

fn with(session: &mut Session, text: &str, value: &Value) -> Result<String, String> {
    let answer = session.eval(&Request::new(text).bind("G", value.clone()));
    answer.map(|answer| answer.to_string()).map_err(|error| error.to_string())
}

#[test]
fn a_position_outlives_other_definitions_and_no_change_to_its_own() {
    let rules = "let most = 2; let can(k, n) = k <= a and k <= b where a = most, b = n\n\
                 game g { heap n; move n -= k for k in 1..9 if can(k, n) }; let other = 1";
    let mut session = Session::new();
    session.run("kayles(3); game earlier { heap n; move n -= 1 }").unwrap();
    session.run(rules).unwrap();
    let held = object(&mut session, "[{g(7) + kayles(1)}, can]");
    let question = "[grundy(min(G[0])), G[1](3, 5)]";
    session.run("let other = 2").unwrap();
    // Taking 1 or 2 has the values n mod 3.
    assert_eq!(with(&mut session, question, &held).unwrap(), "[0, false]");
    session.run(rules).unwrap();
    assert_eq!(with(&mut session, question, &held).unwrap(), "[0, false]");

    for change in [
        "let most = 3",
        "let can(n, k) = k <= a and k <= b where a = most, b = n",
        "let can(k, n) = k <= a and k <= b where b = most, a = n + 1",
        "game g { heap n; move n -= 1 }",
        // These change no expression.
        "game g { heap n; move n = k for k in 1..9 if can(k, n) }",
        "game g { heap n; left move n -= k for k in 1..9 if can(k, n) }",
        "game g { heap n; move n -= k for k in 1..9 if can(k, n); ending misere }",
        "game g { heaps n, m; move m -= k for k in 1..9 if can(k, n) }",
    ] {
        session.run(change).unwrap();
        assert!(with(&mut session, question, &held).unwrap_err().contains("another definition"), "{change}");
        session.run(rules).unwrap();
    }
    assert!(with(&mut Session::new(), question, &held).unwrap_err().contains("another definition"));
}

#[test]
fn a_hidden_bundled_game_keeps_its_rules() {
    let mut session = Session::new();
    let held = object(&mut session, "kayles(4)");
    session.run("game kayles { heap n; move n -= k for k in 1..n }").unwrap();
    assert_eq!(with(&mut session, "[grundy(G), grundy(kayles(4))]", &held).unwrap(), "[1, 4]");
}

#[test]
fn a_bound_position_brings_its_assumptions() {
    let mut session = Session::new();
    let rules = "game g { state t: text; move t = t[0..<i] ++ t[i + 1..] for i in indices(t); assume same g(reverse(t)) }";
    session.run(rules).unwrap();
    let expected = session.run(r#"grundy(g("cba"))"#).unwrap()[0].assumptions().to_vec();
    let held = object(&mut session, r#"[g("cba")]"#);
    let answer = session.eval(&Request::new("grundy(G[0])").bind("G", held)).unwrap();
    assert!(!expected.is_empty() && answer.assumptions() == expected);
}

#[test]
fn only_questions_see_what_is_bound_and_only_for_one_run() {
    let mut session = Session::new();
    session.run("let G = 1; let f(n) = n + G; let abs(n) = 0").unwrap();
    assert_eq!(with(&mut session, "[G, f(0)]", &Value::from(5)).unwrap(), "[5, 1]");
    assert_eq!(session.run("G").unwrap()[0].to_string(), "1");
    assert_eq!(session.eval(&Request::new("abs(-3)").only_built_ins()).unwrap().to_string(), "3");
    assert!(with(&mut session, "G", &Value::Position("nim(1)".into())).unwrap_err().contains("description"));
    assert!(with(&mut session, "let x = 1", &Value::Draw).unwrap_err().contains("one expression"));
}

#[test]
fn answers_before_an_error_are_handed_on() {
    let mut answers = Vec::new();
    let request = Request::new("1; table 6 // (2 - n), n > 0, outcome(nim(n)), [n] for n in 0..5; 2");
    Session::new().answer(&request, |answer| answers.push(answer)).unwrap_err();
    assert_eq!(Vec::from_iter(answers.iter().map(Answer::is_complete)), [true, false]);
    let columns = answers[1].columns().unwrap();
    assert_eq!(columns.get(1), Some(Column::Integers(&[3, 6])));
    assert_eq!(columns.get(2), Some(Column::Truths(&[false, true])));
    assert_eq!(columns.get(3), Some(Column::Letters(&['P', 'N'])));
    assert!(answers[1].html().contains("cut short") && answers[1].json().contains("division by zero"));
}

#[test]
fn a_page_escapes_all_that_a_user_wrote() {
    let text = r#"game g { heap n; move n -= 1 as "<x>" }; g(1); explain g(1); ["<x>"]; grid("<x>")
claim "<x>": "<x>" == ""; table "<x>" as "<x>" for n in 1..2; plot n as "<x>\"" for n in 1..2"#;
    let answers = Session::new().run(text).unwrap();
    for page in answers.iter().map(Answer::html) {
        assert!(page.contains("&lt;") && !page.contains("<x"), "{page}");
    }
    assert!(answers[6].picture(FileType::Png).unwrap().unwrap().starts_with(b"\x89PNG"));
    assert_eq!(
        (answers[6].picture(FileType::Dot).unwrap(), answers[6].formatted(Format::Latex)),
        (None, None)
    );
}

#[test]
fn a_game_goes_on_between_calls_and_can_be_taken_back_after_its_end() {
    let (mut session, mut heard) = (Session::new(), Vec::new());
    session.answer(&Request::new("play nim(1, 2)").playing(), |event| heard.push(event)).unwrap();
    let mut reply = |line| {
        let mut words = String::new();
        session.reply(line, |event| words += &format!("{event}\n")).unwrap();
        words
    };
    assert!(reply("take 2 from heap 2").ends_with("You lose.\n"));
    assert!(reply("1").contains("game is over"));
    assert!(reply("undo").contains("Your move from nim(1, 2)"));
    assert!(reply("hint").contains("nim(1, 1)"));
    session.run("let x = 1; let x = 2").unwrap();
    assert_eq!(session.reply("1", drop).unwrap_err().to_string(), "no game is being played");
}

/// The library takes a table's rows from lowered code in blocks, and `--plain` one by one.
#[test]
fn rows_that_come_in_blocks_are_those_of_the_plain_solver() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut lowered = 0;
    for _ in 0..200 {
        let cells = [
            "grundy(wythoff(x, y))",
            "kayles(x + y) is P",
            "outcome(subtraction[S](x))",
            "x * y - len(S)",
            "S",
            "\"a\"",
            "1 / 2",
            "x / 2",
            "60 // (9 - x - y)",
            "(x + 2)^(9 * y)",
            "if x < 3 then y else y > 1",
            "0..y",
        ];
        let clauses = [
            "for x in 0..7, y in 0..5 where S = {1, 3}",
            "for S in [{1}, {2, 3}], x in 0..9, y in x..6",
            "for x in 0..6, _ in 1..2, y in 0..x if (x + y) mod 3 != 0 where S = {2}",
            "for y in [3, 1], x in 0.. while x * x < 50 where S = {1, 4}",
            "for x in 0..4200 where y = x mod 3, S = {3}",
        ];
        let clauses = random.choice(clauses).unwrap();
        let cells = if clauses.contains("4200") { &cells[2..] } else { &cells[..] };
        let columns = Vec::from_iter((0..random.usize(1..=2)).map(|_| *random.choice(cells).unwrap()));
        let request = Request::new(&format!("table {} {clauses}", columns.join(", ")));
        let sessions =
            [Session::with_settings(Settings::default().plain(true)), Session::new().without_thresholds()];
        let [plain, fast] = sessions.map(|mut session| {
            let mut table = None;
            let _ = session.answer(&request, |answer| table = Some(answer));
            table.unwrap()
        });
        assert_eq!(fast.json(), plain.json());
        lowered += usize::from(fast.plan().iter().any(|line| line.contains(" loop")));
    }
    assert!(lowered > 50, "{lowered}");
}

#[test]
fn a_bound_range_is_its_list() {
    let range = Value::Range { first: 1.into(), last: Some(2.into()) };
    assert_eq!(with(&mut Session::new(), "[G] == [[1, 2]] and {G, [1, 2]} == {G}", &range).unwrap(), "true");
}
