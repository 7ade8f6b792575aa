//! The core as a WebAssembly module, for `src/worker.ts`. Orders come in as JSON, and reports go out as JSON; both are
//! described in `src/protocol.ts`. Three functions carry them, so the build needs no generator of bindings.

#![cfg(target_arch = "wasm32")]

mod browser;
mod reports;

use browser::{Browser, post};
use lasker::{Example, Point, Request, Session, Settings};
use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::RefCell;

/// The name of the text in the editor.
const RULES: &str = "rules";

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Order {
    Begin { memory: u64 },
    Run { source: String, text: String },
    Define { source: String, text: String },
    Reply { line: String },
    Analyse { text: String },
    Complete { text: String, line: usize, column: usize },
    Help { text: String, line: usize, column: usize },
    Keep { name: String },
    Read { name: String },
    Examples,
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::new(Session::with_settings(Settings::default().host(Browser)));
}

/// Room for an order, and after it the bytes of any file.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Obeys the order in the first `length` bytes of the inbox. The last report is always `done`.
#[unsafe(no_mangle)]
pub extern "C" fn obey(length: usize) {
    std::panic::set_hook(Box::new(|panic| post(&json!({ "is": "panic", "message": panic.to_string() }))));
    let mut order = INBOX.take();
    let file = order.split_off(length);
    let order = serde_json::from_slice(&order).expect("the page sends only orders");
    post(&match SESSION.with_borrow_mut(|session| carry_out(order, file, session)) {
        Ok(result) => json!({ "is": "done", "result": result }),
        Err(error) => json!({ "is": "done", "error": reports::error(&error) }),
    });
}

fn carry_out(order: Order, file: Vec<u8>, session: &mut Session) -> Result<Value, lasker::Error> {
    let report = |answer| post(&reports::answer(&answer));
    match order {
        Order::Begin { memory } => {
            *session = Session::with_settings(Settings::default().host(Browser).max_memory(memory));
            browser::follow(session.interrupter());
        }
        Order::Run { source, text } => session.answer(&Request::named(source, &text).playing(), report)?,
        Order::Define { source, text } => {
            session.answer(&Request::named(source, &text).only_definitions(), report)?
        }
        Order::Reply { line } => session.reply(&line, report)?,
        Order::Keep { name } => browser::keep(name, file),
        Order::Read { name } => return Ok(json!(session.read(name)?.text())),
        Order::Analyse { text } => {
            return Ok(session.analyse(RULES, &text).errors.iter().map(reports::error).collect());
        }
        Order::Complete { text, line, column } => {
            let offers = session.analyse(RULES, &text).completions(Point { line, column });
            return Ok(offers.iter().map(reports::completion).collect());
        }
        Order::Help { text, line, column } => {
            let help = session.analyse(RULES, &text).help(Point { line, column });
            return Ok(json!(
                help.map(|own| json!({ "text": own.text, "place": reports::place(&own.place) }))
            ));
        }
        Order::Examples => {
            let example = |own: Example| json!({ "name": own.name, "games": own.games, "text": own.text });
            return Ok(Example::all().map(example).collect());
        }
    }
    Ok(Value::Null)
}
