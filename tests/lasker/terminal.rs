//! The REPL and the progress line, on a pseudo-terminal. Each step waits for output, and never for a time.

use crate::support::command;
use rexpect::process::{Signal, WaitStatus};
use rexpect::session::{PtySession, spawn_command};
use std::fs;
use std::path::Path;
use tempfile::tempdir;

const PATIENCE_MS: u64 = 120_000;
/// The editor turns on bracketed paste once it reads keys, and off when it has a line.
const READING: &str = "\x1b[?2004h";
const READ: &str = "\x1b[?2004l";
const ENDLESS: &str = "first(n for n in 0.. if take(n) is D)";
const TAKE: &str = "game take { heaps n; move n -= k for k in {1, 3, 4} }";

struct Terminal(PtySession);

impl Terminal {
    fn start(folder: &Path, arguments: &[&str], variables: &[(&str, &str)]) -> Terminal {
        let mut lasker = command();
        lasker.args(arguments).current_dir(folder).env("HOME", folder).env("TERM", "xterm");
        lasker.env_remove("XDG_DATA_HOME").env_remove("LASKER_HISTORY").env("NO_COLOR", "1");
        lasker.envs(variables.iter().copied());
        Terminal(spawn_command(lasker, Some(PATIENCE_MS)).unwrap())
    }

    fn repl(folder: &Path, arguments: &[&str]) -> Terminal {
        let mut terminal = Terminal::start(folder, arguments, &[]);
        terminal.until(READING);
        terminal
    }

    fn until(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// What is printed between this line and the next prompt.
    fn enter(&mut self, keys: &str) -> String {
        self.press(&format!("{keys}\r"));
        self.until(READ);
        self.until(READING).replace('\r', "").trim().to_owned()
    }

    fn end(mut self) -> WaitStatus {
        self.0.exp_eof().unwrap();
        self.0.process().wait().unwrap()
    }

    fn status(self) -> i32 {
        match self.end() {
            WaitStatus::Exited(_, status) => status,
            other => panic!("{other:?}"),
        }
    }

    /// Only this stops a loop in the shell.
    fn dies_of_ctrl_c(self) -> bool {
        matches!(self.end(), WaitStatus::Signaled(_, Signal::SIGINT, _))
    }
}

#[test]
fn an_error_or_ctrl_c_keeps_the_definitions() {
    let folder = tempdir().unwrap();
    let mut repl = Terminal::repl(folder.path(), &[]);
    repl.enter(TAKE);
    assert!(repl.enter("tak(3)").contains("take"));
    repl.press(&format!("{ENDLESS}\r"));
    repl.until("working: ");
    repl.press("\x03");
    let stopped = repl.until(READING);
    assert!(stopped.rsplit("\r\x1b[K").next().unwrap().contains("interrupted"), "{stopped}");
    assert!(!stopped.rsplit("\r\x1b[K").next().unwrap().contains("working"), "{stopped}");
    assert_eq!(repl.enter("[n for n in 0..20 if take(n) is P]"), "[0, 2, 7, 9, 14, 16]");

    repl.enter("let lost = (1 +");
    repl.press("\x03");
    repl.until(READING);
    assert_eq!(repl.enter("6 * 7"), "42");
    repl.press("\x04");
    assert_eq!(repl.status(), 0);
}

#[test]
fn a_statement_may_take_several_lines() {
    let folder = tempdir().unwrap();
    let mut repl = Terminal::repl(folder.path(), &[]);
    for line in [
        "game one",
        "{",
        "heaps n",
        "",
        "move n -= 1",
        "}",
        "claim \"even\":",
        "one(n) is P iff n mod 2 == 0",
    ] {
        assert_eq!(repl.enter(line), "");
    }
    assert!(repl.enter("for n in 0..9").contains("holds in 10 cases"));

    assert!(repl.enter("claim one(n) is P for n in 0..9").contains("fails for n = 1"));
    let joined = repl.enter("  if n mod 2 == 0");
    assert!(joined.starts_with("This continues `claim one") && joined.contains("holds in 5 cases"));
    assert_eq!(repl.enter("claim one(m) is P"), "");
    assert!(repl.enter("").contains("`m`"));
    repl.enter("(1 + 2");
    repl.enter("");
    assert!(repl.enter("").contains("never closed"));
}

#[test]
fn pasted_text_runs_as_a_file_does() {
    let folder = tempdir().unwrap();
    let mut repl = Terminal::repl(folder.path(), &[]);
    let text = "claim f(n) > 0\r\tfor n in 1..9\r  if n > 4\r\rlet f(n) = n\r:help mex\r";
    let printed = repl.enter(&format!("\x1b[200~{text}\x1b[201~"));
    assert!(printed.contains("holds in 5 cases") && printed.contains("mex(xs)"), "{printed}");
}

#[test]
fn tab_completes_and_history_outlives_the_process() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("my rules.game"), "let long_name = 41").unwrap();
    let mut repl = Terminal::repl(folder.path(), &[]);
    assert_eq!(repl.enter(":lo\t my\t"), "Loaded my rules.game.");
    assert_eq!(repl.enter("long\t + 1"), "42");
    repl.enter("factori\t(");
    assert_eq!(repl.enter("5)"), "120");
    repl.press("\x04");
    assert_eq!(repl.status(), 0);

    assert_eq!(Terminal::repl(folder.path(), &[]).enter("\x1b[A"), "120");
    if cfg!(target_os = "linux") {
        let history = fs::read_to_string(folder.path().join(".local/share/lasker/history")).unwrap();
        assert!(history.contains("long_name + 1"));
    }
}

#[test]
fn reloading_follows_the_file() {
    let folder = tempdir().unwrap();
    let write = |text: &str| fs::write(folder.path().join("mine.game"), text).unwrap();
    write("game g { heaps n; move n -= ");
    let mut repl = Terminal::repl(folder.path(), &["mine.game", "-i"]);
    write("let old = 5\ngame g { heaps n; move n -= 1 }");
    repl.enter(":reload");
    repl.enter("let f(n) = outcome(g(n))");
    assert_eq!(repl.enter("f(2)"), "P");

    write("game g { heaps n; move n -= k }");
    assert!(repl.enter(":reload").contains("`k`"));
    assert_eq!(repl.enter("old"), "5");
    write("game g { heaps n; move n -= k for k in 1..2 }");
    repl.enter(":load ./mine.game");
    assert_eq!(repl.enter("f(2)"), "N");
    assert!(repl.enter("old").contains("`old`"));
}

#[test]
fn a_game_waits_for_its_player_and_ctrl_c_leaves_it() {
    let folder = tempdir().unwrap();
    let mut repl = Terminal::repl(folder.path(), &[]);
    assert!(repl.enter("play nim(2)").contains("take 2 from heap 1"));
    assert!(repl.enter("take 2").contains("You win!"));
    repl.enter("play nim(2)");
    repl.press("\x03");
    repl.until(READING);
    assert_eq!(repl.enter("1 + 1"), "2");
}

#[test]
fn no_color_turns_colours_off() {
    let folder = tempdir().unwrap();
    for (setting, has_colour) in [("", true), ("1", false)] {
        let mut repl = Terminal::start(folder.path(), &[], &[("NO_COLOR", setting)]);
        repl.until(READING);
        repl.press("let x = oops\r");
        let (typed, error) = (repl.until(READ), repl.until(READING));
        assert_eq!(typed.contains("\x1b[35mlet"), has_colour, "{typed:?}");
        assert_eq!(error.contains("\x1b["), has_colour, "{error:?}");
    }
}

#[test]
fn the_command_shows_progress_and_ends_on_ctrl_c() {
    let folder = tempdir().unwrap();
    let mut working = Terminal::start(folder.path(), &["-e", TAKE, "-e", ENDLESS], &[]);
    working.until("working: ");
    working.0.process_mut().signal(Signal::SIGINT).unwrap();
    assert!(working.dies_of_ctrl_c());

    fs::write(folder.path().join("first.game"), "\"started\"").unwrap();
    let mut waiting = Terminal::start(folder.path(), &["first.game", "-"], &[]);
    waiting.until("started");
    waiting.press("\x03");
    assert!(waiting.dies_of_ctrl_c());
}

#[test]
fn prompts_stay_out_of_a_redirected_output() {
    let folder = tempdir().unwrap();
    for name in ["dumb", "emacs", "xterm"] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "\"$0\" --format json > answers", env!("CARGO_BIN_EXE_lasker")]);
        shell.current_dir(&folder).env("TERM", name).env("LASKER_HISTORY", "");
        let mut repl = Terminal(spawn_command(shell, Some(PATIENCE_MS)).unwrap());
        repl.until("> ");
        repl.press("6 * 7\r:quit\r");
        assert_eq!(repl.status(), 0);
        let answers = fs::read_to_string(folder.path().join("answers")).unwrap();
        assert_eq!(serde_json::from_str::<serde_json::Value>(&answers).expect(&answers)["value"], 42);
    }
}
