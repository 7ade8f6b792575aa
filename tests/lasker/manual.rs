//! Runs the examples of README.md and docs/. `LASKER_BLESS=1 cargo test manual` rewrites their outputs.
//!
//! - In a `console` block each `$ ` line goes to the shell, and is followed by its stdout and then its stderr.
//! - In a `lasker` block each `> ` line, with any `. ` lines after it, is followed by its answers or its error.
//! - A `lasker` block without prompts must run, and its claims must hold.
//! - A `rust` block must be the body of a test in `library/examples.rs`.
//! - `pycon` blocks are left to the Python package's tests, and the one `lua` block to `editor.rs`.
//! - An `sh` block is parsed and not run, since those install programs, write to the home folder or need other tools.
//! - `file=NAME` after the language of any block writes the block to that file first.
//!
//! The `lasker` blocks of a page share one session.

use crate::support::{finish, is_blessing, path_with_the_command, project};
use lasker::Session;
use miette::{GraphicalReportHandler, GraphicalTheme};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// Names the page that a copy of this test is to run.
const PAGE: &str = "LASKER_MANUAL_PAGE";

/// A page needs a working folder of its own, and threads share theirs, so each gets a copy of this process.
#[test]
fn every_example_prints_what_the_page_shows() {
    if let Some(page) = env::var_os(PAGE) {
        return check_page(Path::new(&page));
    }
    let failures: Vec<String> = pages().iter().filter_map(|page| run_apart(page)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project("docs")).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = docs.chain([project("README.md")]).collect();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.sort();
    pages
}

/// What went wrong with a page, if anything.
fn run_apart(page: &Path) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("examples")).unwrap();
    for example in fs::read_dir(project("examples")).unwrap().map(Result::unwrap) {
        fs::copy(example.path(), folder.path().join("examples").join(example.file_name())).unwrap();
    }
    let mut copy = Command::new(env::current_exe().unwrap());
    copy.args(["--exact", "manual::every_example_prints_what_the_page_shows"]);
    copy.env_remove("COLUMNS").env_remove("LINES");
    let run = finish(copy.env(PAGE, page).current_dir(&folder).stdin(Stdio::null()));
    (!run.out.contains("1 passed")).then(|| format!("{}{}{}", page.display(), run.out, run.err))
}

fn check_page(page: &Path) {
    let text = fs::read_to_string(page).unwrap();
    let (mut session, mut fresh, mut stale) = (Session::new(), String::new(), String::new());
    let mut lines = text.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        fresh += &format!("{line}\n");
        let Some(heading) = line.strip_prefix("```") else { continue };
        let shown: Vec<_> = lines.by_ref().map(|line| line.0).take_while(|line| *line != "```").collect();
        let shown: String = shown.iter().map(|line| format!("{line}\n")).collect();
        let printed = run_block(heading, &shown, &mut session);
        if printed != shown {
            stale += &format!("\nLine {number} shows:\n{shown}\nbut that prints:\n{printed}");
        }
        fresh += &format!("{printed}```\n");
    }
    if is_blessing() && !stale.is_empty() {
        fs::write(page, fresh).unwrap();
    } else {
        assert!(stale.is_empty(), "{stale}");
    }
}

/// The block as it should read.
fn run_block(heading: &str, block: &str, session: &mut Session) -> String {
    let mut words = heading.split_whitespace();
    let language = words.next();
    if let Some(file) = words.find_map(|word| word.strip_prefix("file=")) {
        fs::write(file, block).unwrap();
    }
    match language {
        Some("console") => transcript(block, "$ ", None, shell),
        Some("lasker") if block.lines().any(|line| line.starts_with("> ")) => {
            transcript(block, "> ", Some(". "), |entry| match session.run(entry) {
                Ok(answers) => answers.iter().map(|answer| format!("{answer}\n")).collect(),
                Err(error) => rendered(&error),
            })
        }
        Some("lasker") => {
            let answers = session.run(block).unwrap_or_else(|error| panic!("{block}{}", rendered(&error)));
            answers.iter().for_each(|answer| assert_ne!(answer.holds(), Some(false), "{answer}"));
            block.to_owned()
        }
        Some("rust") => {
            let body: String =
                block.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect();
            assert!(
                include_str!("library/examples.rs").contains(&body),
                "no test in library/examples.rs runs:\n{block}"
            );
            block.to_owned()
        }
        Some("sh") => {
            let run = finish(Command::new("sh").args(["-n", "-c", block]));
            assert_eq!(run.status, 0, "{block}{}", run.err);
            block.to_owned()
        }
        _ => block.to_owned(),
    }
}

/// Each entry of a block, with what it prints in place of what followed it. A blank line before an entry stays.
fn transcript(block: &str, prompt: &str, more: Option<&str>, mut run: impl FnMut(&str) -> String) -> String {
    let (mut fresh, mut is_after_gap) = (String::new(), false);
    let mut lines = block.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(first) = line.strip_prefix(prompt) {
            fresh += &format!("{}{line}\n", if is_after_gap && !fresh.ends_with("\n\n") { "\n" } else { "" });
            let mut entry = first.to_owned();
            while let Some(line) = lines.next_if(|line| more.is_some_and(|more| line.starts_with(more))) {
                fresh += &format!("{line}\n");
                entry += &format!("\n{}", &line[prompt.len()..]);
            }
            fresh.extend(run(&entry).lines().map(|line| format!("{}\n", line.trim_end())));
        }
        is_after_gap = line.is_empty();
    }
    fresh
}

fn shell(line: &str) -> String {
    let line = line.replace("cargo run --release --", "lasker");
    let run = finish(Command::new("sh").args(["-c", &line]).env("PATH", path_with_the_command()));
    run.out + &run.err
}

fn rendered(error: &lasker::Error) -> String {
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor()).with_width(1000);
    let mut text = String::new();
    handler.render_report(&mut text, error).unwrap();
    text
}
