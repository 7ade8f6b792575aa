//! `lasker lsp`, through its pipes and in Neovim.

use crate::support::{command, finish, piped, project};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::fs;
use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Editor {
    fn start(folder: &Path) -> Editor {
        let mut command = command();
        command.arg("lsp").current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut editor = Editor { replies: BufReader::new(server.stdout.take().unwrap()), server };
        editor.ask("initialize", json!({ "capabilities": {} })).unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    fn tell(&mut self, method: &str, parameters: Value) {
        let message = Message::from(Notification::new(method.into(), parameters));
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn ask(&mut self, method: &str, parameters: Value) -> Result<Value, i32> {
        let message = Message::from(Request::new(1.into(), method.into(), parameters));
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
        loop {
            if let Message::Response(response) = Message::read(&mut self.replies).unwrap().unwrap() {
                return response.response_result.map_err(|error| error.code);
            }
        }
    }

    fn open(&mut self, text: &str) -> Value {
        let document = json!({ "uri": "untitled:one", "languageId": "lasker", "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        let Some(Message::Notification(errors)) = Message::read(&mut self.replies).unwrap() else { panic!() };
        errors.params["diagnostics"].clone()
    }

    fn leave(mut self) -> Option<i32> {
        self.ask("shutdown", Value::Null).unwrap();
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

#[test]
fn analysis_runs_nothing_and_counts_in_utf16_with_any_line_ends() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Editor::start(folder.path());
    for end in ["\n", "\r\n", "\r"] {
        let text = "let slow = first(n for n in 0.. if n * n < 0)\nplot n for n in 0..3 to \"a.png\"\n\"𝔾≤\" ++ nothing";
        let errors = editor.open(&text.replace('\n', end));
        let [start, end] = [9, 16].map(|character| json!({ "line": 2, "character": character }));
        assert_eq!(
            (errors.as_array().unwrap().len(), &errors[0]["range"]),
            (1, &json!({ "start": start, "end": end }))
        );
    }
    assert_eq!(editor.leave(), Some(0));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn no_request_ends_the_server_and_an_endless_check_does_not_keep_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Editor::start(folder.path());
    editor.open("claim n * n >= 0 for n in 0..");
    let start = json!({ "line": 0, "character": 0 });
    let check = json!({ "command": "lasker.check", "arguments": ["untitled:one", start] });
    assert_eq!(editor.ask("workspace/executeCommand", check), Ok(Value::Null));
    let document = json!({ "uri": "untitled:one" });
    let lenses = editor.ask("textDocument/codeLens", json!({ "textDocument": document })).unwrap();
    assert_eq!(lenses[0]["command"]["command"], "lasker.stop");

    let far = json!({ "textDocument": document, "position": { "line": 99, "character": 99 } });
    assert_eq!(editor.ask("textDocument/hover", far), Ok(Value::Null));
    assert_eq!(editor.ask("textDocument/hover", json!({})), Err(-32602));
    assert_eq!(editor.ask("textDocument/rename", json!({})), Err(-32601));
    assert_eq!(editor.leave(), Some(0));
}

#[test]
fn a_verdict_goes_when_a_file_that_it_read_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, path) = (Editor::start(folder.path()), folder.path().join("k.game"));
    fs::write(&path, "let k = 1").unwrap();
    editor.open("use \"k.game\"\nclaim k == 1");
    let check =
        json!({ "command": "lasker.check", "arguments": ["untitled:one", { "line": 1, "character": 0 }] });
    editor.ask("workspace/executeCommand", check).unwrap();
    let mut title = || {
        let lenses =
            editor.ask("textDocument/codeLens", json!({ "textDocument": { "uri": "untitled:one" } }));
        lenses.unwrap()[0]["command"]["title"].to_string()
    };
    let verdict = std::iter::repeat_with(&mut title).find(|own| !own.contains("Working")).unwrap();
    assert!(verdict.contains('✓'), "{verdict}");
    fs::remove_file(path).unwrap();
    assert_eq!(title(), "\"Check\"");
    assert_eq!(editor.leave(), Some(0));
}

#[test]
fn what_is_no_message_gets_an_error() {
    let run = piped(&["lsp"], "wythoff(1, 2)\n");
    assert!(run.status == 2 && run.err.contains("did not follow the protocol"), "{}", run.err);
}

#[test]
#[ignore = "needs Neovim 0.12 or later"]
fn neovim_gets_every_feature_with_the_manuals_settings() {
    let (folder, page) = (tempfile::tempdir().unwrap(), include_str!("../../docs/editors.md"));
    let settings = page.split("```lua\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    fs::write(folder.path().join("init.lua"), settings).unwrap();
    let mut neovim = Command::new("nvim");
    neovim
        .args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l"])
        .arg(project("tests/lasker/neovim.lua"));
    neovim.current_dir(&folder).env("PATH", crate::support::path_with_the_command());
    let run = finish(neovim.envs(["XDG_CACHE_HOME", "XDG_STATE_HOME"].map(|name| (name, folder.path()))));
    assert!(run.status == 0 && run.err.contains("all is well"), "{}{}", run.out, run.err);
}
