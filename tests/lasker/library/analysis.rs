//! Checking a text without running it.

use super::hosts::Mock;
use crate::support::project;
use lasker::{Analysis, DefinitionKind, ErrorKind, Point, Session};
use std::fs;

fn analyse(text: &str) -> Analysis {
    Session::new().analyse("mine.game", text)
}

/// `LINE:COLUMN TEXT` for each error.
fn places(analysis: &Analysis) -> Vec<String> {
    let places = analysis.errors.iter().map(|error| error.place().unwrap());
    places.map(|place| format!("{}:{} {}", place.start.line, place.start.column, place.text)).collect()
}

#[test]
fn every_faulty_statement_is_found_once() {
    let text = "let good(n) = n + 1\n\
                let open(n) = (n + \"é\"\n\
                let typo(n) = goood(n)\n\
                game broken {\n  heap n\n  move n -= (1]\n}\n\
                game fine { heap n; move n -= good(0) }\n\
                let follows(n) = typo(n) + open(n)\n\
                grundy(broken(follows(3)))\n\
                claim 1 = 1\n\
                len(\"é\") + nothing\n\
                \"unclosed\n\
                grundy(fine(3))";
    for text in [text, &text.replace('\n', "\r\n")] {
        let analysis = analyse(text);
        assert_eq!(
            places(&analysis),
            ["2:15 (", "3:15 goood", "6:15 ]", "11:9 =", "12:12 nothing", "13:1 \"unclosed"]
        );
        let names: Vec<_> = analysis.definitions.iter().map(|definition| &definition.name).collect();
        assert_eq!(names, ["good", "open", "typo", "broken", "fine", "follows"]);
        assert!(analysis.is_complete);
    }
}

#[test]
fn definitions_have_kinds_places_and_comments() {
    let analysis = analyse(
        "# Not this.\n\n# Take one.\n# Or two.\ngame take {\n  heap n\n  move n -= 1\n}\nlet k = 2 # nor this\n# Half done.\nlet f(n) = [n,",
    );
    let [take, k, f] = &analysis.definitions[..] else { panic!("{analysis:?}") };
    assert_eq!(
        [take.kind, k.kind, f.kind],
        [DefinitionKind::Game, DefinitionKind::Constant, DefinitionKind::Function]
    );
    assert_eq!(
        [&take.doc, &k.doc, &f.doc].map(Option::as_deref),
        [Some("Take one.\nOr two."), None, Some("Half done.")]
    );
    assert_eq!(
        (take.place.start, take.place.end),
        (Point { line: 5, column: 1 }, Point { line: 8, column: 2 })
    );
    assert_eq!((take.name_place.start.column, take.name_place.source.as_str()), (6, "mine.game"));
    assert_eq!([&k.place.text, &f.place.text], ["let k = 2", "let f(n) = [n,"]);
}

#[test]
fn nothing_runs_and_the_session_stays_as_it_is() {
    let mut session = Session::new();
    session.run("let known = 1").unwrap();
    let analysis =
        session.analyse("mine.game", "let x = first(n for n in known.. if n < 0)\nclaim n >= 0 for n in 0..");
    assert!(analysis.errors.is_empty(), "{analysis:?}");
    assert_eq!(session.run("x").unwrap_err().kind(), ErrorKind::Mistake);
}

#[test]
fn used_files_come_from_the_host() {
    let session =
        Mock::with(&[("work/good.game", "let size = 7"), ("work/bad.game", "\nlet bad = oops")]).session();
    assert!(session.analyse("work/main.game", "use \"good.game\"\nsize").errors.is_empty());
    let analysis =
        session.analyse("work/main.game", "use \"bad.game\"\nuse \"none.game\"\nbad + from_none\nlen(1, 2)");
    let sources: Vec<_> = analysis.errors.iter().map(|error| error.place().unwrap()).collect();
    let sources: Vec<_> = sources.iter().map(|place| (place.source.as_str(), place.start.line)).collect();
    assert_eq!(sources, [("work/bad.game", 2), ("work/main.game", 2), ("work/main.game", 4)]);
}

/// A text that is refused defines nothing.
fn begins_to_run(text: &str) -> bool {
    let mut session = Session::new();
    session.run(&format!("let mark = 1; let mark = 2\n{text}")).ok();
    session.run("mark").is_ok()
}

#[test]
fn a_mistake_is_told_as_a_run_tells_it() {
    let lists = [include_str!("../errors/syntax.txt"), include_str!("../errors/misreadings.txt")];
    for text in lists.iter().flat_map(|list| list.lines()).map(|line| line.replace('⏎', "\n")) {
        let (run, analysis) = (Session::new().run(&text).unwrap_err(), Session::new().analyse("text", &text));
        let is_same =
            |error: &lasker::Error| (error.to_string(), error.place()) == (run.to_string(), run.place());
        assert!(
            analysis.errors.iter().any(is_same) || begins_to_run(&text),
            "{text}\n{run}\n{:?}",
            places(&analysis)
        );
    }
}

/// As while someone types: each example is cut off, and has a hole, at many places.
#[test]
fn damaged_examples_are_analysed() {
    let (session, mut random) = (Session::new(), fastrand::Rng::with_seed(1));
    for path in fs::read_dir(project("examples")).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_none_or(|extension| extension != "game") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let whole = session.analyse(&path, &text);
        assert!(whole.errors.is_empty() && whole.is_complete, "{path:?}: {:?}", places(&whole));
        for _ in 0..10 {
            let cut = text.floor_char_boundary(random.usize(..text.len()));
            let rest = &text[text.ceil_char_boundary((cut + 3).min(text.len()))..];
            for damaged in [text[..cut].to_owned(), text[..cut].to_owned() + rest] {
                let analysis = session.analyse(&path, &damaged);
                assert!(analysis.is_complete, "{damaged}\n{:?}", places(&analysis));
            }
        }
    }
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    for line in ["1 +* 2\n", "(\n", "nothing\n"] {
        let analysis = analyse(&line.repeat(2_000));
        assert_eq!((analysis.errors.len(), analysis.is_complete), (300, false), "{line}");
    }
    assert_eq!(analyse(&" ".repeat(3 << 20)).errors[0].kind(), ErrorKind::Limit);
}
