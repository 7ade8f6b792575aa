//! The line on a terminal's standard error that shows that long work goes on.

use crate::fault::counted;
use crate::limits::Budget;
use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

/// The line shows once a statement has run, and nothing has been written, for so long.
const PATIENCE: Duration = Duration::from_millis(700);
const INTERVAL: Duration = Duration::from_millis(100);
const WIPE: &str = "\r\x1b[K";

pub struct Line {
    is_shown: bool,
    last_output: Option<Instant>,
    /// The cursor stands after part of an answer, which a wipe would take too.
    is_taken: bool,
}

static LINE: Mutex<Line> = Mutex::new(Line { is_shown: false, last_output: None, is_taken: false });

/// Shows the progress of the budget's statements, for as long as the process lives.
pub fn follow(budget: &Budget) {
    if !io::stderr().is_terminal() || env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return;
    }
    let budget = budget.clone();
    // The work needs no progress line, so it goes on if there is no thread for one.
    let _ = thread::Builder::new().stack_size(1 << 17).spawn(move || {
        loop {
            thread::sleep(INTERVAL);
            let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
            let is_quiet = !line.is_taken && line.last_output.is_none_or(|last| last.elapsed() >= PATIENCE);
            if let Some(elapsed) = budget.elapsed().filter(|elapsed| is_quiet && *elapsed >= PATIENCE) {
                line.is_shown = true;
                let _ = io::stderr()
                    .write_all(format!("{WIPE}{}", words(elapsed, budget.positions())).as_bytes());
            }
        }
    });
}

/// Wipes the line, and keeps it away until the result is dropped. Hold it while writing anything.
pub fn wiped() -> MutexGuard<'static, Line> {
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::take(&mut line.is_shown) {
        let _ = io::stderr().write_all(WIPE.as_bytes());
    }
    line.last_output = Some(Instant::now());
    line
}

/// As [`wiped`], for `text` on standard output. What goes to a file leaves the line alone.
pub fn wiped_for_output(text: &str) -> Option<MutexGuard<'static, Line>> {
    static IS_FILE: LazyLock<bool> =
        LazyLock::new(|| fs::metadata("/dev/stdout").is_ok_and(|out| out.is_file()));
    let mut line = (!*IS_FILE).then(wiped)?;
    line.is_taken = text.chars().last().map_or(line.is_taken, |last| last != '\n');
    Some(line)
}

/// Cut to the terminal's width, since a line that wraps cannot be wiped.
fn words(elapsed: Duration, positions: u64) -> String {
    let time = match elapsed.as_secs() {
        seconds @ ..60 => format!("{seconds}.{} s", elapsed.subsec_millis() / 100),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    };
    let solved = if positions == 0 { String::new() } else { format!(", {}", counted(positions, "position")) };
    let width = terminal_size::terminal_size_of(io::stderr()).map_or(80, |size| usize::from(size.0.0));
    format!("working: {time}{solved} (Ctrl-C stops)").chars().take(width.saturating_sub(1)).collect()
}
