//! Values that go back in, answers as they come, and a game move by move.

use lasker::{Answer, Column, Content, FileType, Format, Request, Session, Value};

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
