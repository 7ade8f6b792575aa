//! The budget that all long work polls. A watching thread reads the clock and the memory in use,
//! so a poll is one load of a flag, which native code can do too.

use super::{Stop, Thresholds, memory};
use hashbrown::HashMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const RUNNING: u8 = 0;
const INTERRUPTED: u8 = 1;
const OUT_OF_TIME: u8 = 2;
const OUT_OF_MEMORY: u8 = 3;

/// Smaller allocations are left to the watching thread.
const LARGE_ALLOCATION: u64 = 1 << 20;
const WATCH_INTERVAL: Duration = Duration::from_millis(5);

/// Clones share one state, so any thread can stop all of them.
#[derive(Clone)]
pub struct Budget(Arc<State>);

struct State {
    flag: AtomicU8,
    timeout: Option<Duration>,
    memory: u64,
    address_space: Option<u64>,
    /// The allocator keeps freed memory for reuse, so what was held when work began is no new use.
    held_at_start: AtomicU64,
    positions: AtomicU64,
    /// The memory in use when it was last looked at.
    resident: Arc<AtomicU64>,
    /// When the work that is being watched began.
    started: Mutex<Option<Instant>>,
    has_thresholds: AtomicBool,
}

impl Default for Budget {
    fn default() -> Self {
        Budget::new(None, None)
    }
}

impl Budget {
    pub fn new(timeout: Option<Duration>, memory: Option<u64>) -> Self {
        let address_space = memory::address_space();
        let memory = memory.unwrap_or_else(memory::default_allowance);
        Budget(Arc::new(State {
            flag: AtomicU8::new(RUNNING),
            timeout,
            memory: address_space.map_or(memory, |space| memory.min(space / 2)),
            address_space,
            held_at_start: AtomicU64::new(0),
            positions: AtomicU64::new(0),
            resident: Arc::default(),
            started: Mutex::new(None),
            has_thresholds: AtomicBool::new(true),
        }))
    }

    #[inline]
    pub fn thresholds(&self) -> &'static Thresholds {
        if self.0.has_thresholds.load(Relaxed) { &Thresholds::USUAL } else { &Thresholds::NONE }
    }

    pub(super) fn remove_thresholds(&self) {
        self.0.has_thresholds.store(false, Relaxed);
    }

    /// Fails once work must stop. Call it at least every few milliseconds.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        #[cfg(test)]
        super::polls::note();
        match self.0.flag.load(Relaxed) {
            RUNNING => Ok(()),
            INTERRUPTED => Err(Stop::Interrupted),
            OUT_OF_TIME => Err(Stop::Timeout),
            _ => Err(Stop::Memory { allowed: self.0.memory, needed: None }),
        }
    }

    /// Asks, before an allocation, whether `count` more values of `T` fit.
    #[inline]
    pub fn reserve<T>(&self, count: impl TryInto<u64>) -> Result<(), Stop> {
        let bytes = count.try_into().unwrap_or(u64::MAX).saturating_mul(size_of::<T>() as u64);
        if bytes >= LARGE_ALLOCATION && !self.fits(bytes) {
            return Err(Stop::Memory { allowed: self.0.memory, needed: Some(bytes) });
        }
        self.check()
    }

    /// Makes room for `more` elements in `list`, if the budget allows it.
    #[inline]
    pub fn grow<T>(&self, list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if list.capacity() - list.len() < more {
            self.reserve::<T>(more.max(list.capacity()))?;
            list.reserve(more);
        }
        Ok(())
    }

    /// Stores a result, if the budget has room for the table to grow.
    pub fn remember<K: Eq + Hash, V>(&self, table: &mut HashMap<K, V>, key: K, value: V) -> Result<(), Stop> {
        if table.len() == table.capacity() {
            self.reserve::<(K, V)>(table.len() * 5 / 2)?;
        }
        table.insert(key, value);
        Ok(())
    }

    /// Whether it is time to drop what can be found again.
    pub fn is_half_spent(&self) -> bool {
        self.0.resident.load(Relaxed) > self.0.memory / 2
    }

    /// A budget for other threads, which can be stopped without stopping this one. Nothing watches it.
    pub fn child(&self) -> Budget {
        let held_at_start = AtomicU64::new(self.0.held_at_start.load(Relaxed));
        let (flag, positions, started) = Default::default();
        Budget(Arc::new(State {
            flag,
            positions,
            started,
            held_at_start,
            resident: self.0.resident.clone(),
            has_thresholds: self.0.has_thresholds.load(Relaxed).into(),
            ..*self.0
        }))
    }

    pub fn take_progress(&self, child: &Budget) {
        self.advance(child.0.positions.swap(0, Relaxed));
    }

    fn fits(&self, bytes: u64) -> bool {
        let State { memory, address_space, held_at_start, .. } = &*self.0;
        let (resident, mapped) = memory::in_use();
        self.0.resident.store(resident, Relaxed);
        // An eighth is kept back for what is allocated between two looks.
        let ceiling = (memory - memory / 8).max(held_at_start.load(Relaxed) + memory / 32);
        resident.saturating_add(bytes) <= ceiling
            && address_space.is_none_or(|space| mapped.saturating_add(bytes) <= space - space / 8)
    }

    /// Counts solved positions, for the progress line. Call it for batches: threads share the counter.
    pub fn advance(&self, positions: u64) {
        self.0.positions.fetch_add(positions, Relaxed);
    }

    pub fn positions(&self) -> u64 {
        self.0.positions.load(Relaxed)
    }

    /// How long the work has been going on, if any is.
    pub fn elapsed(&self) -> Option<Duration> {
        self.0.started.lock().ok()?.map(|started| started.elapsed())
    }

    fn set_start(&self, start: Option<Instant>) {
        if let Ok(mut started) = self.0.started.lock() {
            *started = start;
        }
    }

    pub fn interrupt(&self) {
        self.0.flag.store(INTERRUPTED, Relaxed);
    }

    /// Ends an interruption, which otherwise holds for all later work.
    pub fn resume(&self) {
        self.0.flag.store(RUNNING, Relaxed);
    }

    /// The byte that native code polls: it is zero while work may go on.
    #[cfg(feature = "native")]
    pub fn flag(&self) -> &AtomicU8 {
        &self.0.flag
    }

    /// Starts a fresh allowance, which is enforced until the result is dropped.
    pub fn watch(&self) -> Watch {
        let _ = self.0.flag.fetch_update(Relaxed, Relaxed, |flag| (flag != INTERRUPTED).then_some(RUNNING));
        self.0.positions.store(0, Relaxed);
        self.0.held_at_start.store(memory::in_use().0, Relaxed);
        let (alive, ended) = mpsc::channel::<()>();
        let (budget, start) = (self.clone(), Instant::now());
        self.set_start(Some(start));
        let watcher = thread::Builder::new().stack_size(1 << 17).spawn(move || {
            while ended.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if budget.0.timeout.is_some_and(|timeout| start.elapsed() >= timeout) {
                    budget.raise(OUT_OF_TIME);
                } else if !budget.fits(0) {
                    budget.raise(OUT_OF_MEMORY);
                }
            }
        });
        if watcher.is_err() {
            self.raise(OUT_OF_MEMORY);
        }
        Watch { budget: self.clone(), alive: Some(alive), watcher: watcher.ok() }
    }

    /// The first reason to stop is the one reported.
    fn raise(&self, reason: u8) {
        let _ = self.0.flag.compare_exchange(RUNNING, reason, Relaxed, Relaxed);
    }
}

/// Keeps the watching thread alive.
pub struct Watch {
    budget: Budget,
    alive: Option<mpsc::Sender<()>>,
    watcher: Option<JoinHandle<()>>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.alive = None;
        self.budget.set_start(None);
        if let Some(watcher) = self.watcher.take() {
            let _ = watcher.join();
        }
    }
}
