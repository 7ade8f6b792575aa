//! Sessions whose files, time, memory and threads are the caller's.

use lasker::{Content, ErrorKind, Host, Interrupter, Memory, Session, Settings, System};
use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const ENDLESS: &str = "first(n for n in 0.. if n * n < 0)";

struct Nothing;

impl Host for Nothing {}

/// It has no threads. Its clock gains a millisecond at each look, and its memory `leak` bytes.
#[derive(Clone, Default)]
pub struct Mock {
    files: Arc<Mutex<HashMap<PathBuf, Vec<u8>>>>,
    milliseconds: Arc<AtomicU64>,
    leak: u64,
    resident: Arc<AtomicU64>,
    stop_button: Arc<OnceLock<Interrupter>>,
}

impl Mock {
    pub fn with(files: &[(&str, &str)]) -> Mock {
        let files = files.iter().map(|(name, text)| (name.into(), text.as_bytes().into())).collect();
        Mock { files: Arc::new(Mutex::new(files)), ..Mock::default() }
    }

    pub fn session(&self) -> Session {
        Session::with_settings(Settings::default().host(self.clone()))
    }
}

impl Host for Mock {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let bytes = self.files.lock().unwrap().get(&self.identity(path)).cloned();
        Ok(Box::new(Cursor::new(bytes.ok_or(io::ErrorKind::NotFound)?)))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.lock().unwrap().insert(path.into(), bytes.into());
        Ok(())
    }

    fn now(&self) -> Option<Duration> {
        let now = self.milliseconds.fetch_add(1, SeqCst);
        self.stop_button.get().filter(|_| now == 20).inspect(|button| button.interrupt());
        Some(Duration::from_millis(now))
    }

    fn memory_in_use(&self) -> Memory {
        Memory { resident: self.resident.fetch_add(self.leak, SeqCst), mapped: 0 }
    }
}

#[test]
fn a_host_with_nothing_solves_games_and_says_what_it_lacks() {
    let mut session = Session::with_settings(Settings::default().host(Nothing).threads(4));
    let sweep = session.run("claim grundy(subtraction[{1, k}](50)) < 3 for k in 1..40").unwrap().remove(0);
    assert_eq!(sweep.holds(), Some(true));
    assert!(!sweep.plan().concat().contains("threads"), "{:?}", sweep.plan());
    for (text, words) in [
        ("use \"examples/nim.game\"", "there are no files here"),
        ("read_bfile(\"Cargo.toml\")", "there are no files here"),
        ("plot n for n in 1..3 to \"line.svg\"", "no file can be written here"),
    ] {
        assert!(session.run(text).unwrap_err().to_string().contains(words), "{text}");
    }
    let mut hurried =
        Session::with_settings(Settings::default().host(Nothing).timeout(Duration::from_secs(1)));
    assert_eq!(hurried.run(ENDLESS).unwrap_err().to_string(), "a time limit needs a clock");
}

#[test]
fn files_are_the_hosts() {
    let host = Mock::with(&[
        (
            "work/main.game",
            "use \"../size.game\"\r\nread_bfile(\"b.txt\")\nplot n for n in 1..size to \"line.svg\"",
        ),
        ("size.game", "let size = 7"),
        ("work/b.txt", "0 5\n1 8\n"),
        ("work/ring.game", "use \"../work/./ring.game\""),
    ]);
    let mut session = host.session();
    let answers = session.run_file("work/main.game").unwrap();
    assert_eq!(answers[0].to_string(), "[[0, 5], [1, 8]]");
    assert_eq!(answers[1].content(), Content::Plot(Some("work/line.svg".into())));
    assert!(
        String::from_utf8_lossy(&host.files.lock().unwrap()[Path::new("work/line.svg")]).contains("<svg")
    );

    // A new meaning starts the program afresh, with the same host.
    assert_eq!(session.run("let size = 1; size; use \"size.game\"").unwrap()[0].to_string(), "1");
    assert!(session.run("use \"work/ring.game\"").unwrap_err().to_string().contains("uses itself"));
    assert_eq!(session.run_file("Cargo.toml").unwrap_err().to_string(), "there is no file `Cargo.toml`");
}

#[test]
fn limits_hold_by_the_hosts_measures_without_its_threads() {
    let host = Mock::default();
    let mut session =
        Session::with_settings(Settings::default().host(host.clone()).timeout(Duration::from_millis(40)));
    for _ in 0..2 {
        let before = host.milliseconds.load(SeqCst);
        assert_eq!(session.run(ENDLESS).unwrap_err().kind(), ErrorKind::Timeout);
        assert!((40..80).contains(&(host.milliseconds.load(SeqCst) - before)));
        assert_eq!(session.run("1 + 1").unwrap()[0].to_string(), "2");
    }
    let leaking = Mock { leak: 1 << 28, ..Mock::default() };
    assert_eq!(leaking.session().run(ENDLESS).unwrap_err().kind(), ErrorKind::Memory);
}

#[test]
fn a_host_can_interrupt_when_it_is_asked_the_time() {
    let host = Mock::default();
    let mut session = host.session();
    host.stop_button.set(session.interrupter()).unwrap();
    assert_eq!(session.run(ENDLESS).unwrap_err().kind(), ErrorKind::Interrupted);
}

#[derive(Clone, Default)]
struct Threads(Arc<Mutex<Vec<JoinHandle<()>>>>);

impl Host for Threads {
    fn now(&self) -> Option<Duration> {
        System.now()
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        self.0.lock().unwrap().push(thread::spawn(job));
        Ok(())
    }
}

#[test]
fn one_thread_watches_every_statement_and_ends_with_the_session() {
    let host = Threads::default();
    let mut session =
        Session::with_settings(Settings::default().host(host.clone()).timeout(Duration::from_secs(1)));
    assert_eq!(session.run(&"claim 1 < 2\n".repeat(1_000)).unwrap().len(), 1_000);
    // Long enough for the thread to fall asleep.
    thread::sleep(Duration::from_millis(100));
    assert_eq!(session.run(ENDLESS).unwrap_err().kind(), ErrorKind::Timeout);
    drop(session);
    let threads = std::mem::take(&mut *host.0.lock().unwrap());
    assert_eq!(threads.into_iter().map(|thread| thread.join().unwrap()).count(), 1);
}
