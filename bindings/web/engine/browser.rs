//! A worker as a host. Its files are those that were dropped on the page, and what it writes becomes a download.

use crate::reports;
use lasker::{Host, Interrupter, Memory};
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

const MILLISECONDS_BETWEEN_REPORTS: f64 = 200.0;
const PAGE: u64 = 1 << 16;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn report(json: *const u8, length: usize);
    safe fn milliseconds() -> f64;
}

thread_local! {
    static FILES: RefCell<BTreeMap<OsString, Rc<[u8]>>> = RefCell::default();
    static FOLLOWED: RefCell<Option<Interrupter>> = RefCell::default();
    static LAST_REPORT: Cell<f64> = Cell::default();
}

pub fn post(message: &Value) {
    let json = message.to_string();
    report(json.as_ptr(), json.len());
}

pub fn keep(name: String, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(name.into(), bytes.into()));
}

/// Reports the progress of this session from now on.
pub fn follow(session: Interrupter) {
    FOLLOWED.set(Some(session));
}

pub struct Browser;

impl Host for Browser {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let file = FILES.with_borrow(|files| files.get(self.identity(path).as_os_str()).cloned());
        Ok(Box::new(io::Cursor::new(
            file.ok_or_else(|| io::Error::other("drop that file on the page first"))?,
        )))
    }

    /// A page has no folders.
    fn identity(&self, path: &Path) -> PathBuf {
        path.file_name().unwrap_or_default().into()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        post(&reports::file(&self.identity(path).display().to_string(), bytes));
        Ok(())
    }

    /// All long work looks at the clock, which makes this the place to tell of it.
    fn now(&self) -> Option<Duration> {
        let now = milliseconds();
        if now - LAST_REPORT.get() > MILLISECONDS_BETWEEN_REPORTS {
            LAST_REPORT.set(now);
            let positions = FOLLOWED.with_borrow(|own| own.as_ref().map_or(0, Interrupter::positions));
            post(&json!({ "is": "progress", "positions": positions }));
        }
        Some(Duration::from_micros((now * 1000.0) as u64))
    }

    fn memory_in_use(&self) -> Memory {
        let bytes = core::arch::wasm32::memory_size(0) as u64 * PAGE;
        Memory { resident: bytes, mapped: bytes }
    }
}
