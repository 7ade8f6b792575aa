//! Files as people save and paste them: rules, graphs and b-files.

use crate::support::{Run, command, finish, piped};
use std::fs;
use tempfile::TempDir;

/// Runs the command in a folder that holds `files`.
fn run_among(files: &[(&str, &[u8])], arguments: &[&str]) -> (Run, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    (finish(command().current_dir(&folder).args(arguments)), folder)
}

fn ask(data: impl AsRef<[u8]>, query: &str) -> Run {
    run_among(&[("data", data.as_ref())], &["-e", query]).0
}

/// `text` as editors on other systems save it.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n\n").into(),
        text.replace(' ', "\t").into(),
        text.replace(' ', "\u{A0}").into(),
        [b"# caf\xE9 in Latin-1\n", text.as_bytes()].concat(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn rules_as_saved_and_pasted() {
    let rules = "# misère\ngame café[S] {\n  heap n\n  move n = n - k for k in S if k <= n as \"take\"\n}\n\
                 [n for n in 0..10 if café[{1, 3, 4}](n) is P]\n";
    let pasted = [
        rules.replace("\"take\"", "“take”"),
        rules.replace('-', "−").replace("<=", "≤"),
        rules.replace("4}", "4,}").replace("(n)", "(n,)"),
        rules.replace('é', "e\u{301}"),
    ];
    for bytes in saved(rules).into_iter().chain(pasted.map(String::into_bytes)) {
        let (run, _) = run_among(&[("a.game", &bytes)], &["a.game"]);
        assert_eq!(run.out, "[0, 2, 7, 9]\n", "{}\n{}", String::from_utf8_lossy(&bytes), run.err);
    }
}

#[test]
fn standard_input_is_decoded_as_a_file_is() {
    for bytes in saved("let board = grid(\"○●○\") # é\ncolumns(board)\n\"Ċ\"\n") {
        for arguments in [&[][..], &["-"]] {
            let run = piped(arguments, &bytes);
            assert_eq!((run.status, &run.out[..]), (0, "3\nĊ\n"), "{bytes:?}\n{}", run.err);
        }
    }
}

#[test]
fn another_encoding_is_an_error_outside_comments() {
    // ○●○ in Shift-JIS and in GBK.
    for stones in [b"\x81\x9B\x81\x9C\x81\x9B", b"\xA1\xF0\xA1\xF1\xA1\xF0"] {
        let rules = [b"columns(grid(\"", &stones[..], b"\"))\n"].concat();
        let files: [(_, &[u8]); 1] = [("a.game", &rules)];
        for run in [
            run_among(&files, &["a.game"]).0,
            run_among(&files, &["-e", "use \"a.game\""]).0,
            piped(&[], &rules),
            piped(&["-"], &rules),
            ask([b"0 1\n1 ", &stones[..]].concat(), "read_graph(\"data\")"),
            ask([b"0 1\n1 ", &stones[..]].concat(), "read_bfile(\"data\")"),
        ] {
            assert_eq!((run.status, &run.out[..]), (2, ""));
            assert!(run.err.contains("save the file as UTF-8"), "{}", run.err);
        }
    }
}

#[test]
fn the_format_says_which_graph_a_file_holds() {
    let refused = ask("3 0\n", "read_graph(\"data\")");
    assert!(refused.status == 2 && refused.err.contains("format = \"counted\""), "{}", refused.err);
    assert_eq!(ask("3 0\n", "vertices(read_graph(\"data\", format = \"counted\"))").out, "{0, 1, 2}\n");
    assert_eq!(ask("3 0\n", "vertices(read_graph(\"data\", format = \"edges\"))").out, "{0, 3}\n");
    assert_eq!(ask("2 0\n\n2 1\n0 1\n", "len(read_graphs(\"data\", format = \"counted\"))").out, "2\n");
    let unknown = ask("3 0\n", "read_graph(\"data\", format = \"gml\")");
    assert!(unknown.status == 2 && unknown.err.contains("\"dimacs\""), "{}", unknown.err);
}

#[test]
fn what_is_no_text_is_named() {
    let cases: [(&[u8], _); 4] = [
        (b"1\0\n\0", "save it as UTF-8"),
        (b"\x1B[1mnim(1)\x1B[0m", "colour codes"),
        (b"\x1F\x8B\x08", "gzip"),
        (b"PK\x03\x04", "zip archive"),
    ];
    for (bytes, cause) in cases {
        let (run, _) = run_among(&[("a.game", bytes)], &["a.game"]);
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn one_graph_in_every_format() {
    for (text, first) in [
        ("# é\n0 1\n1 2\n2 3\n", 0),
        ("source,target\n0,1\n1,2\n2,3\n", 0),
        ("0-1 1-2,2-3\n", 0),
        ("c é\np edge 4 3\ne 1 2\ne 2 3\ne 3 4\n", 1),
        // The upper triangle 1 01 001 is 41, and 41 + 63 is `h`.
        (">>graph6<<Ch\n", 0),
        (":Cdv\n", 0),
    ] {
        let query = format!("read_graph(\"data\") == graph([(v, v + 1) for v in {first}..{first} + 2])");
        for bytes in saved(text) {
            let run = ask(&bytes, &query);
            assert_eq!(run.out, "true\n", "{}\n{}", String::from_utf8_lossy(&bytes), run.err);
        }
    }
}

#[test]
fn graph6_of_a_large_order() {
    // 70 = 1 × 64 + 6, and the 2,415 pairs fill 402 characters and half of one more.
    let complete = format!("~?@E{}w\n", "~".repeat(402));
    assert_eq!(ask(complete, "read_graph(\"data\") == complete(70)").out, "true\n");
}

#[test]
fn a_claim_ranges_over_a_file_of_graphs() {
    let labelled: String = (63..127).map(|byte| format!("C{}\n", char::from(byte))).collect();
    // OEIS A001187: 38 of the 64 labelled graphs on four vertices are connected.
    assert_eq!(ask(&labelled, "count(len(components(g)) == 1 for g in read_graphs(\"data\"))").out, "38\n");
    let run = ask(&labelled, "claim grundy(node_kayles(g)) < 4 for g in read_graphs(\"data\")");
    assert!(run.out.contains("holds in 64 cases"), "{}{}", run.out, run.err);
    assert!(ask(&labelled, "read_graph(\"data\")").err.contains("holds 64 graphs"));
}

#[test]
fn b_files_as_saved() {
    for bytes in saved("# é\n0 0\n1 -1\n2 100000000000000000000\n") {
        assert_eq!(ask(bytes, "read_bfile(\"data\") == [(0, 0), (1, -1), (2, 10^20)]").out, "true\n");
    }
}

#[test]
fn damaged_data_is_refused_at_its_line() {
    for (function, text) in [
        ("read_graph", "0,1\n#DIV/0!,2\n"),
        ("read_graph", "0\t1\n5\t#N/A\n"),
        ("read_graph", "0 1\n1 2 0.5\n"),
        ("read_graph", "p edge 2 1\ne 1 3\n"),
        ("read_graphs", "Ch\nC\n"),
        ("read_bfile", "0 1\n#REF! 2\n"),
        ("read_bfile", "0 1\n1 1.2E+20\n"),
    ] {
        let run = ask(text, &format!("{function}(\"data\")"));
        assert!(run.status == 2 && run.err.contains("data:2:"), "{text}\n{}{}", run.out, run.err);
    }
}

#[test]
fn a_used_file_finds_its_data_and_never_plots() {
    let used = b"let g = read_graph(\"edges\")\nplot n for n in 0..9 to \"out.svg\"\nclaim false\n7";
    let files: [(_, &[u8]); 2] = [("in/used.game", used), ("in/edges", b"3-4")];
    let (run, folder) = run_among(&files, &["-e", "use \"in/used.game\"; vertices(g)"]);
    assert_eq!((run.status, &run.out[..]), (0, "{3, 4}\n"), "{}", run.err);
    assert!(!folder.path().join("out.svg").exists() && !folder.path().join("in/out.svg").exists());
}

#[test]
fn files_that_use_each_other_are_refused() {
    let (run, _) = run_among(&[("a.game", b"use \"b.game\""), ("b.game", b"use \"./a.game\"")], &["a.game"]);
    assert!(run.status == 2 && run.err.contains("uses itself"), "{}", run.err);
}

#[test]
fn a_session_runs_a_file_and_keeps_its_definitions() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("rules.game"), "game take { heap n; move n -= k for k in 1..2 }").unwrap();
    fs::write(path("main.game"), "use \"rules.game\"\ngrundy(take(5))\nclaim take(1) is P").unwrap();
    let mut session = lasker::Session::new();
    let answers = session.run_file(path("main.game")).unwrap();
    assert_eq!((answers.len(), answers[0].to_string(), answers[1].holds()), (2, "2".into(), Some(false)));

    let error = session.run_file(path("absent.game")).unwrap_err();
    assert!(error.exit_status() == 2 && error.to_string().contains("absent.game"), "{error}");
    assert_eq!(session.run("take(6) is P").unwrap()[0].to_string(), "true");
}
