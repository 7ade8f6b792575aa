//! Answers and errors as data.

use lasker::{
    Answer, ClaimStatus, Content, Error, ErrorKind, GameValue, MoveKind, Outcome, Point, Session, Solution,
    Standing, Value, Verdict,
};

fn content(text: &str) -> Content {
    Session::new().run(text).unwrap().pop().unwrap().content()
}

fn value(text: &str) -> Value {
    Session::new().run(text).unwrap()[0].value().unwrap()
}

fn solution(text: &str) -> Solution {
    let Content::Position(solution) = content(text) else { panic!("{text}") };
    solution
}

fn numbers<const N: usize>(numbers: [i64; N]) -> Vec<Value> {
    numbers.map(Value::from).into()
}

#[test]
fn each_kind_of_value() {
    let fraction =
        |top: i64, bottom: i64| Value::Fraction { numerator: top.into(), denominator: bottom.into() };
    for (text, expected) in [
        ("1 < 2", Value::Bool(true)),
        ("6 / -3", Value::from(-2)),
        ("6 / -4", fraction(-3, 2)),
        ("value(\"{0|1}\")", fraction(1, 2)),
        ("sqrt(2)", Value::Irrational("sqrt(2)".into())),
        ("\"é\"", Value::Text("é".into())),
        ("\"a\\\"b\"", Value::Text("a\"b".into())),
        ("[[1, 2], []]", Value::List(vec![Value::List(numbers([1, 2])), Value::List(vec![])])),
        ("1..3", Value::List(numbers([1, 2, 3]))),
        ("{3, 1, 3}", Value::Set(numbers([1, 3]))),
        ("value(nim(3))", Value::Game(GameValue::Nimber(3))),
        ("value(nim(3, 3))", Value::from(0)),
        ("value(\"{2|1}\")", Value::Game(GameValue::Form("{2|1}".into()))),
        ("value(\"inf{0,2}\")", Value::Game(GameValue::Infinite(vec![0, 2]))),
        ("value(\"moon\")", Value::Game(GameValue::Moon)),
        ("[wythoff(1, 2)]", Value::List(vec![Value::Position("wythoff(1, 2)".into())])),
        ("octal[\"0.77\"]", Value::Ruleset("octal[\"0.77\"]".into())),
        ("path(3)", Value::Graph { vertices: vec![0, 1, 2], edges: vec![(0, 1), (1, 2)] }),
        ("grid(\"xo.|..x\")", Value::Grid(vec!["xo.".into(), "..x".into()])),
        ("period(kayles)", Value::Period { start: 71, length: 12, saltus: 0, is_proved: true }),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
    assert_eq!(value("outcome(nim(2, 2))").to_outcome(), Some(Outcome::P));
    assert_eq!(
        [value("\"PN\"").to_outcome(), value("\"x\"").to_outcome(), value("1").to_outcome()],
        [None; 3]
    );
}

#[test]
fn integers_have_any_size() {
    for number in [(1i128 << 100) + 1, -(1 << 100) - 1, 1 << 63, -(1 << 63), 255, -1, 0] {
        let Value::Integer(integer) = value(&number.to_string()) else { panic!("{number}") };
        assert_eq!((integer.to_string(), integer.to_i64()), (number.to_string(), number.try_into().ok()));
        let mut bytes = integer.to_le_bytes();
        bytes.resize(16, if bytes.last().is_some_and(|top| *top >= 128) { 255 } else { 0 });
        assert_eq!(bytes, number.to_le_bytes());
    }
}

#[test]
fn positions_under_each_convention() {
    let partizan = solution("domineering(grid(2, 1))");
    assert_eq!(partizan.outcome, Some(Outcome::L));
    assert_eq!(partizan.standing, Standing::Verdicts([Verdict::Win, Verdict::Loss]));
    assert_eq!((partizan.moves[0].player, partizan.moves[0].kind), (Some(1), MoveKind::Ordinary));

    let loopy = solution("game stay { heap n; loopy; move n = n }; stay(1)");
    assert_eq!((loopy.outcome, loopy.standing), (Some(Outcome::D), Standing::Verdicts([Verdict::Draw; 2])));

    let scoring = solution("game eat { heap n; move n -= k for k in 1..2 scores k; ending score 0 }; eat(2)");
    assert_eq!((scoring.outcome, scoring.standing), (None, Standing::Margins([2, 2].map(Value::from))));
    assert_eq!((scoring.moves[0].to.as_str(), &scoring.moves[0].points), ("eat(0)", &Some(Value::from(2))));

    let three = solution("game turns { heap n; players 3; move n -= 1 }; turns(2)");
    assert_eq!(three.standing, Standing::Winners(vec![1, 2]));

    let many = solution("game any { heap n; winning move n = k for k in 0..<n }; any(50)");
    assert!(many.has_more_moves && many.moves.iter().any(|it| it.kind == MoveKind::Winning));
    assert_eq!(content("explain nim(1, 2)"), Content::Explanation(solution("nim(1, 2)")));
}

#[test]
fn claims_of_each_status() {
    let claim = |text| match content(text) {
        Content::Claim(claim) => (claim.title, claim.cases, claim.status),
        other => panic!("{other:?}"),
    };
    assert_eq!(claim("claim \"small\": n < 9 for n in 1..5"), (Some("small".into()), 5, ClaimStatus::Holds));
    assert_eq!(claim("claim n < 9 for n in 1..0"), (None, 0, ClaimStatus::NoCases));
    let (_, 2, ClaimStatus::Fails(witness)) = claim("claim a <= b for a in 1..2 for b in 1..2") else {
        panic!()
    };
    assert_eq!(witness.variables, [("a".into(), Value::from(2)), ("b".into(), Value::from(1))]);
}

#[test]
fn tables_and_guesses() {
    let Content::Table(table) = content("table n * n, n < 3 for n in 2..3") else { panic!() };
    assert_eq!((table.variables, table.columns), (vec!["n".into()], vec!["n * n".into(), "n < 3".into()]));
    assert_eq!(
        table.rows,
        [[2.into(), 4.into(), Value::Bool(true)], [3.into(), 9.into(), Value::Bool(false)]]
    );

    let Content::Guess(guesses) = content("guess grundy(nim(a, b)) for a in 0..15 for b in 0..15") else {
        panic!()
    };
    assert_eq!(guesses[0].formula, "a xor b");
    assert_eq!(Session::new().run(&guesses[0].claim).unwrap()[0].holds(), Some(true));
}

#[test]
fn answers_and_errors_have_places_and_cross_threads() {
    fn crosses<T: Send + Sync + 'static>(it: T) -> T {
        it
    }
    let answer: Answer = crosses(Session::new().run("let x = 1\r\nx +\r\n  1 # two").unwrap().remove(0));
    let place = answer.place();
    assert_eq!((place.start, place.end), (Point { line: 2, column: 1 }, Point { line: 3, column: 4 }));

    let error: Error = crosses(Session::new().run("len(\"é\") + wythof(1, 2)").unwrap_err());
    let place = error.place().unwrap();
    assert_eq!((error.kind(), place.start.column, place.text.as_str()), (ErrorKind::Mistake, 12, "wythof"));
    assert!(error.advice().unwrap().contains("wythoff"));
    assert_eq!(Session::new().run("2^(2^30)").unwrap_err().kind(), ErrorKind::Limit);
}
