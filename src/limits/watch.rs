//! Holds work to its time and memory. One thread does that for all the statements of a budget, and sleeps when none
//! has come for a while. Where there are no threads, the polls do it.

use super::Budget;
use super::budget::{INTERRUPTED, OUT_OF_MEMORY, OUT_OF_TIME, RUNNING, State, UNATTENDED};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(5);
/// Reading the clock costs as much as tens of polls.
const POLLS_BETWEEN_LOOKS: u32 = 32;

#[derive(Default)]
pub struct Watcher {
    /// A look holds the lock, so that it never stops one statement for the time of another.
    log: Mutex<Log>,
    polls: AtomicU32,
}

#[derive(Default)]
struct Log {
    /// When the work that is being watched began.
    started: Option<Duration>,
    memory_read: Option<Duration>,
    /// Wakes the thread, which ends when this is dropped.
    bell: Option<Sender<()>>,
    is_asleep: bool,
    /// Work has begun since the thread's last look, so more may well follow.
    is_busy: bool,
}

/// The limits are enforced until this is dropped.
pub struct Watch(Budget);

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.log().started = None;
    }
}

impl Budget {
    /// Starts a fresh allowance.
    pub fn watch(&self) -> Watch {
        let (state, now, mut log) = (&self.0, self.now(), self.log());
        // Reading the memory takes longer than a small statement does, and matters only near the limit.
        if self.is_half_spent() || self.is_memory_due(&mut log) {
            state.resident.store(self.host().memory_in_use().resident, Relaxed);
        }
        state.held_at_start.store(state.resident.load(Relaxed), Relaxed);
        state.positions.store(0, Relaxed);
        (log.started, log.is_busy) = (Some(now), true);
        if log.bell.is_none() {
            log.bell = self.start_the_thread();
        }
        let wakes = std::mem::take(&mut log.is_asleep);
        let fresh = match &log.bell {
            Some(bell) if !wakes || bell.send(()).is_ok() => RUNNING,
            _ if cfg!(feature = "native") => OUT_OF_MEMORY,
            _ => UNATTENDED,
        };
        let _ = state.flag.fetch_update(Relaxed, Relaxed, |flag| (flag != INTERRUPTED).then_some(fresh));
        Watch(self.clone())
    }

    /// How long the work has been going on, if any is.
    pub fn elapsed(&self) -> Option<Duration> {
        self.log().started.map(|started| self.since(started))
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.0.watcher.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_the_thread(&self) -> Option<Sender<()>> {
        let start = |spawn: &dyn Fn(Box<dyn FnOnce() + Send>) -> bool| {
            let ((bell, rung), state) = (mpsc::channel(), Arc::downgrade(&self.0));
            spawn(Box::new(move || keep_watch(&state, &rung))).then_some(bell)
        };
        // Native code only polls the flag, so nothing but a thread can stop it.
        start(&|job| self.host().spawn(job).is_ok())
            .or_else(|| start(&|job| cfg!(feature = "native") && thread::Builder::new().spawn(job).is_ok()))
    }

    pub(super) fn look_now_and_then(&self) {
        if self.0.watcher.polls.fetch_add(1, Relaxed).is_multiple_of(POLLS_BETWEEN_LOOKS) {
            self.look(&mut self.log());
        }
    }

    fn look(&self, log: &mut Log) {
        let Some(started) = log.started else { return };
        let reason = if self.0.timeout.is_some_and(|timeout| self.since(started) >= timeout) {
            OUT_OF_TIME
        } else if (self.is_memory_due(log) || log.bell.is_some()) && !self.fits(0) {
            OUT_OF_MEMORY
        } else {
            return;
        };
        // The first reason to stop is the one reported.
        let first = |flag| matches!(flag, RUNNING | UNATTENDED).then_some(reason);
        let _ = self.0.flag.fetch_update(Relaxed, Relaxed, first);
    }

    /// Whether the last reading of the memory is too old. If so, the caller must take another.
    fn is_memory_due(&self, log: &mut Log) -> bool {
        let now = self.host().now();
        let is_due = now.zip(log.memory_read).is_none_or(|(now, read)| now.saturating_sub(read) >= INTERVAL);
        if is_due {
            log.memory_read = now;
        }
        is_due
    }
}

fn keep_watch(state: &Weak<State>, bell: &Receiver<()>) {
    while bell.recv_timeout(INTERVAL) != Err(RecvTimeoutError::Disconnected) {
        let Some(budget) = state.upgrade().map(Budget) else { return };
        let mut log = budget.log();
        budget.look(&mut log);
        let sleeps = !std::mem::take(&mut log.is_busy) && log.started.is_none();
        log.is_asleep = sleeps;
        drop(log);
        drop(budget);
        if sleeps && bell.recv().is_err() {
            return;
        }
    }
}
