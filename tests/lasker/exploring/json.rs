//! These objects are a promise to users' programs: a test here may gain members, but never lose or change one.

use crate::support::lasker;
use serde_json::{Value, json};

fn objects(arguments: &[&str], status: i32) -> Vec<Value> {
    let run = lasker(&[arguments, &["--format", "json"]].concat());
    assert_eq!(run.status, status, "{}", run.err);
    run.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

#[track_caller]
fn object(text: &str, status: i32) -> Value {
    let mut objects = objects(&["-e", text], status);
    assert_eq!(objects.len(), 1);
    objects.remove(0)
}

#[track_caller]
fn assert_has(object: &Value, members: Value) {
    for (name, value) in members.as_object().unwrap() {
        assert_eq!(object.get(name), Some(value), "{name} in {object}");
    }
}

#[test]
fn each_statement_has_one_object_that_says_where_it_stands() {
    let text = "let k = 2\nk\nnim(k)\nclaim k > 1\ntable n for n in 0..k\nplot n for n in 0..k\nguess n for n in 0..k";
    let objects = objects(&["-e", text], 0);
    let kinds = ["value", "position", "claim", "table", "plot", "guess"];
    assert_eq!(objects.len(), kinds.len());
    for ((object, kind), (statement, line)) in objects.iter().zip(kinds).zip(text.lines().zip(1..).skip(1)) {
        assert_has(
            object,
            json!({"kind": kind, "source": "-e", "line": line, "statement": statement, "error": null}),
        );
    }
    let answers = lasker::Session::new().run(text).unwrap();
    for (answer, mut object) in answers.iter().zip(objects) {
        object["source"] = json!("text");
        assert_eq!(serde_json::from_str::<Value>(answer.json()).unwrap(), object);
    }
}

#[test]
fn values_are_exact_and_keep_their_kind() {
    for (text, value) in [
        ("[true, -3, \"P\", 1..2]", json!([true, -3, "P", [1, 2]])),
        ("{2, 1}", json!({"type": "set", "items": [1, 2]})),
        ("-1/2", json!({"type": "fraction", "text": "-1/2", "numerator": -1, "denominator": 2})),
        ("sqrt(2)", json!({"type": "irrational", "text": "sqrt(2)"})),
        ("nimber(2)", json!({"type": "game_value", "text": "*2"})),
        (
            "[nim(1)]",
            json!([{"type": "position", "text": "nim(1)", "game": "nim", "fields": {"h": [1]}, "heaps": ["h"], "unordered": [], "parts": null, "ending": "normal"}]),
        ),
        ("grid(1, 2)", json!({"type": "grid", "text": "grid(\"..\")", "rows": [".."]})),
        (
            "path(2)",
            json!({"type": "graph", "text": "graph(\"0-1\")", "vertices": [0, 1], "edges": [[0, 1]]}),
        ),
        ("kayles", json!({"type": "ruleset", "text": "kayles"})),
        ("\"a\\\"\\n\\\\\u{1}é\"", json!("a\"\n\\\u{1}é")),
    ] {
        assert_eq!(object(text, 0)["value"], value);
    }
    assert_eq!(object("-10^100 - 1", 0)["value"].to_string(), format!("-1{}1", "0".repeat(99)));
    let period =
        json!({"type": "period", "start": 0, "length": 3, "saltus": 0, "proved": false, "theorem": null});
    assert_has(&object("period(n mod 3 for n in 0..30)", 0)["value"], period);
}

#[test]
fn each_integer_that_javascript_would_round_is_also_a_string() {
    // 2^53 is 9007199254740992.
    let (limit, above) = ("9007199254740992", "9007199254740993");
    for (text, status, exact) in [
        ("table 2^n + 1 for n in 52..53", 0, json!({"/rows/1/1": above})),
        ("table 2^53 // (1 - n) for n in 0..1", 2, json!({"/rows/0/1": limit})),
        ("2^53", 0, json!({"/value": limit})),
        ("[2^53 - 1, 1 - 2^53, \"\\\",[9007199254740993\"]", 0, json!(null)),
        (
            "[\"\\\\\", [], {1, 2^53}, -1 / 2^53]",
            0,
            json!({"/value/2/items/1": limit, "/value/3/denominator": limit}),
        ),
        ("claim n > 0 for n in [-(2^53)]", 1, json!({"/counter_example/variables/n": format!("-{limit}")})),
    ] {
        let object = object(text, status);
        assert_has(&object, json!({"exact": exact}));
        for (pointer, digits) in exact.as_object().into_iter().flatten() {
            assert_eq!(json!(object.pointer(pointer).unwrap().to_string()), *digits);
        }
    }
}

#[test]
fn a_position_has_its_standing_and_moves() {
    let winning = json!({"player": null, "label": "take 9 from each box", "to": "wythoff(16, 26)", "kind": "ordinary", "points": null,
        "game": "wythoff", "fields": {"x": 16, "y": 26}, "heaps": ["x", "y"], "unordered": [], "parts": null, "ending": "normal", "part": 0});
    assert_has(
        &object("wythoff(25, 35)", 0),
        json!({"position": "wythoff(25, 35)", "outcome": "N", "results": ["win", "win"], "scores": null, "winners": null, "moves": [winning], "more_moves": false}),
    );
    let sum = object("-kayles(1) + nim(2^70) + nimber(1)", 0);
    assert_has(&sum, json!({"game": null, "fields": null}));
    assert_eq!(sum["exact"]["/parts/1/fields/h/0"], "1180591620717411303424");
    assert_has(&sum["parts"][2], json!({"text": "value(\"*\")", "fields": null}));
    assert_eq!(sum["moves"][0]["part"], 1);
    let partizan = object("domineering(grid(2, 1))", 0);
    assert_has(&partizan, json!({"outcome": "L", "results": ["win", "loss"]}));
    assert_eq!(partizan["moves"][0]["player"], 1);
    let scoring = object("game g { heaps n; move n -= 1 scores 3; ending score 0 }; g(1)", 0);
    assert_has(&scoring, json!({"outcome": null, "scores": [3, 3]}));
    assert_eq!(scoring["moves"][0]["points"], 3);
    assert_has(&object("game g { heaps n; move n -= 1; players 3 }; g(1)", 0), json!({"winners": [1, 3]}));
}

#[test]
fn an_explanation_is_a_position_with_paragraphs() {
    let explanation = object("explain wythoff(1, 2)", 0);
    assert_has(&explanation, json!({"kind": "explanation", "outcome": "P", "moves": []}));
    assert!(
        explanation["paragraphs"][0]["text"].is_string() && explanation["paragraphs"][0]["rows"].is_array()
    );
}

#[test]
fn a_claim_has_its_counter_example() {
    let claim = object("claim \"small\": n^2 < 9 for n in 0..5", 1);
    let example = json!({"variables": {"n": 3}, "reasons": ["`n^2` is 9"]});
    assert_has(
        &claim,
        json!({"title": "small", "holds": false, "cases": 3, "shard": null, "counter_example": example}),
    );
}

#[test]
fn a_table_that_is_cut_short_is_still_one_object() {
    let table = object("table 2 // (2 - n), n > 0 for n in 0..5", 2);
    assert_has(
        &table,
        json!({"variables": ["n"], "columns": ["2 // (2 - n)", "n > 0"], "rows": [[0, 1, false], [1, 2, true]]}),
    );
    assert_has(
        &table["error"],
        json!({"cause": "mistake", "status": 2, "line": 1, "column": 7, "notes": ["with n = 2"]}),
    );
    let endless = objects(&["--timeout", "20ms", "-e", "table n for n in 0.."], 3);
    assert_has(&endless[0]["error"], json!({"cause": "timeout", "status": 3}));
}

#[test]
fn every_error_is_an_object() {
    let parse = object("1\n\"é\" )", 2);
    assert_has(&parse, json!({"kind": "error", "statement": null}));
    assert_has(&parse["error"], json!({"cause": "mistake", "source": "-e", "line": 2, "column": 5}));
    assert!(object("grundy(kayle(3))", 2)["error"]["help"].as_str().unwrap().contains("kayles"));
    assert_has(&object("1 / 0", 2), json!({"kind": "error", "statement": "1 / 0"}));
    assert_has(&object("let x = 1 / 0", 2)["error"], json!({"message": "division by zero"}));
    assert_has(&object("list(0..)", 3)["error"], json!({"cause": "limit", "status": 3}));
    assert_has(&objects(&["no such.game"], 2)[0]["error"], json!({"line": null, "status": 2}));
}

#[test]
fn check_ends_with_a_summary() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.game"), "claim 1 < 2\nclaim 1 / 0 < 2\nclaim 2 < 1\n7").unwrap();
    std::fs::write(folder.path().join("b.game"), "claim (").unwrap();
    let objects = objects(&["check", folder.path().to_str().unwrap()], 2);
    let kinds: Vec<_> = objects.iter().map(|object| &object["kind"]).collect();
    assert_eq!(kinds, ["claim", "error", "claim", "error", "summary"]);
    assert_has(
        &objects[4],
        json!({"files": 2, "passed": 1, "failed": 1, "stopped": 0, "errors": 2, "hints": [], "shard": null, "status": 2}),
    );
}
