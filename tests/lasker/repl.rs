//! The REPL with piped input, its commands, and the command's own help.

use crate::support::{command, lasker, piped};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn piped_input_has_no_prompts_and_goes_on_after_an_error() {
    let run = piped(&[], "let a = 6\nnope\na * 7");
    assert_eq!((run.out.as_str(), run.status), ("42\n", 2));
    assert!(run.err.contains("`nope`"));
    let run = piped(&["-e", "let a = 1", "-i"], "\u{feff}a + 1\r\n");
    assert_eq!((run.out.as_str(), run.err.as_str(), run.status), ("2\n", "", 0));
    assert_eq!(piped(&[], "claim 1 > 2\n3\n").status, 1);
    let run = piped(&["--timeout", "50ms"], "first(n for n in 0.. if n < 0)\n:help mex\n");
    assert_eq!((run.status, run.out.contains("mex(xs)")), (3, true));
}

#[test]
fn a_pipe_is_cut_into_statements_as_a_file_is() {
    let text = "game g\n{\n  heaps n\n\n  move n -= 1\n}\nclaim g(n) is P\n  for n in 0..9\n  # Even heaps.\n  \
                if n mod 2 == 0\n5\n  - 1\n-2\n[1,\n 2,\n 3]\ntrue\nand false\n";
    let run = piped(&[], text);
    assert!(run.out.ends_with("holds in 5 cases\n4\n-2\n[1, 2, 3]\nfalse\n"), "{}{}", run.out, run.err);
    assert_eq!(run.out, piped(&["-"], text).out);
}

#[test]
fn an_open_bracket_swallows_no_later_statement() {
    let run = piped(&[], "(1 + 2\n3 + 4\ngame g {\n  heaps n\n:help mex\n5\n");
    assert!(run.out.starts_with("7\nmex(xs)") && run.out.ends_with("\n5\n"), "{}", run.out);
    assert_eq!((run.err.matches("never closed").count(), run.status), (2, 2));
}

#[test]
fn an_empty_line_gets_a_program_its_answer() {
    let mut child = command().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"6 * 7\n\n").unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(answers.next().unwrap().unwrap(), "42");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_empty_line_gets_a_program_its_error_too() {
    let mut command = command();
    command.args(["--format", "json"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |text: &str| {
        write!(child.stdin.as_mut().unwrap(), "{text}\n\n").unwrap();
        serde_json::from_str::<serde_json::Value>(&replies.next().unwrap().unwrap()).unwrap()
    };
    for unfinished in ["grundy(nim(3)", "1 +", "[1,", "game g { heaps n", "game g {\n  heaps n\n"] {
        assert_eq!(ask(unfinished)["kind"], "error", "{unfinished}");
        assert_eq!(ask("6 * 7")["value"], 42, "{unfinished}");
    }
    // One empty line may be part of a game, so here the error comes with the next statement.
    assert_eq!(ask("game g {\n  heaps n\n\n6 * 7")["kind"], "error");
    assert!(replies.next().unwrap().unwrap().contains(r#""value":42"#));
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn rules_and_games_show_the_source_and_its_comment() {
    let game = "# Take one. Or none.\ngame one[k] { heaps n; move n -= k }\n";
    assert_eq!(piped(&[], format!("# Not this.\n\n{game}:rules one")).out, game);
    let listed = piped(&[], format!("{game}:games")).out;
    assert!(listed.lines().any(|line| line.starts_with("one[k](n) ") && line.ends_with(" Take one.")));
    assert!(listed.contains("wythoff(x, y)"));
    assert!(!piped(&[], ":games wythoff").out.contains("kayles"));
    assert!(piped(&[], ":rules wythoff(1, 2)").out.starts_with("# "));
}

#[test]
fn a_code_is_read_back_in_words() {
    let dawson = "The code 0.07 allows these moves:\n  Take 2 tokens from a heap, leaving nothing, one heap or two heaps.\n";
    assert_eq!(piped(&[], ":rules 0.07\n:rules octal[\"0.07\"]").out, dawson.repeat(2));
    assert!(piped(&[], ":rules 0.7x").err.contains("not a digit"));
}

#[test]
fn near_misses_get_kind_answers() {
    assert_eq!(piped(&[], "help").out, piped(&[], ":help").out);
    for word in ["quit", "exit()", ":q", ":exit"] {
        let run = piped(&[], format!("1\n{word}\n2\n"));
        assert_eq!((run.out.as_str(), run.status), ("1\n", 0), "{word}");
    }
    assert_eq!(piped(&[], "let quit = 3\nquit\n").out, "3\n");
    for (typed, advice) in [
        (":laod x", "did you mean `:load`"),
        (":r", "`:rules` or `:reload`"),
        (":play nim(1)", "needs no colon"),
        (":help grundi", "did you mean `grundy`"),
        (":rules wytoff", "did you mean `wythoff`"),
        (":rules mex", "`:help mex`"),
        (":load", "needs a file"),
        (":load nowhere.game", "there is no file"),
        (":reload", "no file has been loaded"),
    ] {
        let run = piped(&[], typed);
        assert!(run.err.contains(advice) && run.status == 2, "{typed}: {}", run.err);
    }
}

#[test]
fn help_stays_out_of_json() {
    let run = piped(&["--format", "json"], ":help\n1\nnope\n");
    let kinds =
        run.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["kind"].clone());
    assert_eq!(kinds.collect::<Vec<_>>(), ["value", "error"]);
}

#[test]
fn the_command_describes_itself() {
    let help = lasker(&["--help"]);
    assert!(help.status == 0 && help.out.contains("Examples:") && help.out.contains("Exit status"));
    assert_eq!(lasker(&["--version"]).out, format!("lasker {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(lasker(&["completions", shell]).out.contains("max-memory"), "{shell}");
    }
    assert_eq!(lasker(&["completions", "cobol"]).status, 2);
}

#[test]
fn a_program_hears_when_each_entry_is_done() {
    let mut command = command();
    command.args(["--format", "json", "--mark-done"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut lasker = command.stderr(Stdio::null()).spawn().unwrap();
    let (mut input, mut lines) =
        (lasker.stdin.take().unwrap(), BufReader::new(lasker.stdout.take().unwrap()).lines());
    let entries = [
        ("game g {\n  heap n\n\n  move n -= 1\n}", "", 0),
        ("g(3); claim g(3) is P", "position claim ", 1),
        ("# nothing", "", 0),
        ("g(", "error ", 2),
        (":help", "", 0),
        ("2^2^30", "error ", 2),
    ];
    for ((entry, expected, status), number) in entries.into_iter().zip(1..) {
        write!(input, "{entry}\n\n").unwrap();
        let mut kinds = String::new();
        let done = loop {
            let object: serde_json::Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
            match object["kind"].as_str().unwrap() {
                "done" => break object,
                kind => kinds.extend([kind, " "]),
            }
        };
        assert!(
            kinds == expected && done["entry"] == number && done["status"] == status,
            "{entry}: {kinds}{done}"
        );
    }
    drop(input);
    assert!(lines.next().is_none() && lasker.wait().unwrap().code() == Some(2));
}
