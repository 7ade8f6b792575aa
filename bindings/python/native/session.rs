//! Runs requests on a thread of their own, so that Python's thread can let go of the GIL and hear Ctrl-C.

use crate::answer::{Answer, place};
use crate::crossing;
use lasker::{ErrorKind, Interrupter, Request, Settings};
use miette::{GraphicalReportHandler, GraphicalTheme};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

#[pyclass(frozen, module = "lasker._native")]
pub struct Session {
    session: Mutex<lasker::Session>,
    interrupter: Interrupter,
}

enum Failure {
    Error(lasker::Error),
    Panic(String),
}

#[pymethods]
impl Session {
    #[new]
    fn new(
        plain: bool,
        exceptions: bool,
        threads: Option<usize>,
        timeout: Option<Duration>,
        max_memory: Option<u64>,
    ) -> Session {
        let settings = Settings::default().plain(plain).exceptions(exceptions);
        let settings = threads.into_iter().fold(settings, Settings::threads);
        let settings = timeout.into_iter().fold(settings, Settings::timeout);
        let session =
            lasker::Session::with_settings(max_memory.into_iter().fold(settings, Settings::max_memory));
        Session { interrupter: session.interrupter(), session: Mutex::new(session) }
    }

    /// Calls `each` with every answer, and returns the failure, if any. `mode` is one of those in the stub.
    fn run<'py>(
        &self,
        text: &str,
        mode: &str,
        bindings: &Bound<'py, PyDict>,
        translator: &Bound<'py, PyAny>,
        each: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let mut values = Vec::new();
        for (name, value) in bindings.copy()? {
            values.push((name.extract::<String>()?, crossing::from_python(&value, translator, 0)?));
        }
        self.perform(each, |session, each| {
            let request = match mode {
                "file" => session.read(PathBuf::from(text))?,
                "built_in" | "solve" => Request::new(text).only_built_ins(),
                "every_move" => Request::new(text).only_built_ins().every_move(),
                _ => Request::new(text),
            };
            let request =
                values.into_iter().fold(request, |request, (name, value)| request.bind(&name, value));
            match mode {
                "eval" | "built_in" => session.eval(&request).map(each),
                _ => session.answer(&request, each),
            }
        })
    }

    fn interrupt(&self) {
        self.interrupter.interrupt();
    }

    /// For tests, since no input is known that panics.
    fn panic<'py>(&self, each: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyDict>>> {
        self.perform(each, |_, _| panic!("a test"))
    }
}

impl Session {
    fn perform<'py>(
        &self,
        each: &Bound<'py, PyAny>,
        work: impl FnOnce(&mut lasker::Session, &mut dyn FnMut(lasker::Answer)) -> Result<(), lasker::Error>
        + Send,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let (py, (sender, answers)) = (each.py(), mpsc::channel());
        let answers = Mutex::new(answers);
        let next = || {
            py.detach(|| answers.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(BETWEEN_LOOKS))
        };
        let guarded = move || {
            let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
            let result =
                catch_unwind(AssertUnwindSafe(|| work(&mut session, &mut |own| drop(sender.send(own)))));
            result.map(|result| result.err().map(Failure::Error)).unwrap_or_else(|panic| {
                session.forget();
                let words = panic.downcast_ref::<&str>().map(|words| words.to_string());
                Some(Failure::Panic(words.or_else(|| panic.downcast_ref().cloned()).unwrap_or_default()))
            })
        };
        thread::scope(|scope| {
            let (worker, mut heard) = (thread::Builder::new().spawn_scoped(scope, guarded)?, Ok(()));
            loop {
                match next() {
                    Err(RecvTimeoutError::Disconnected) => break,
                    Ok(answer) if heard.is_ok() => heard = each.call1((Answer(answer),)).map(drop),
                    _ => {}
                }
                heard = heard.and_then(|()| py.check_signals());
                // Each time, since an interruption that comes before the run has begun is lost.
                if heard.is_err() {
                    self.interrupter.interrupt();
                }
            }
            let failure = worker.join().expect("panics are caught");
            heard?;
            failure.map(|failure| failure.described(py)).transpose()
        })
    }
}

impl Failure {
    fn described(self, py: Python) -> PyResult<Bound<PyDict>> {
        let error = match self {
            Failure::Error(error) => error,
            Failure::Panic(words) => {
                let message = format!("this is a bug in Lasker: {words}");
                return [("kind", "bug"), ("message", &message), ("report", &message)].into_py_dict(py);
            }
        };
        let kind = match error.kind() {
            ErrorKind::Mistake => "mistake",
            ErrorKind::Timeout => "timeout",
            ErrorKind::Memory => "memory",
            ErrorKind::Interrupted => "interrupted",
            _ => "limit",
        };
        let (mut report, theme) = (String::new(), GraphicalTheme::unicode_nocolor());
        let handler = GraphicalReportHandler::new_themed(theme).with_width(usize::MAX / 2).with_links(false);
        handler.render_report(&mut report, &error).expect("a string takes any text");
        let report = report.trim_start().trim_start_matches("× ").trim_end();
        let fields =
            [("kind", kind), ("message", &error.to_string()), ("report", report)].into_py_dict(py)?;
        fields.set_item("help", error.advice())?;
        fields.set_item("place", error.place().as_ref().map(place))?;
        Ok(fields)
    }
}
