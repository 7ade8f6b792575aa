//! Work on millions of elements, done so that the budget can stop it.

use super::{Budget, Stop, TEXT_SIZE};
use std::fmt::{self, Display, Write};
use std::time::Duration;

/// So few elements take no noticeable time.
const FEW: usize = 1 << 16;
/// A table of so few entries is freed in no noticeable time.
const FEW_ENTRIES: usize = 1 << 12;
/// Longer than it takes to start a thread, and too short to notice.
const MOMENT: Duration = Duration::from_millis(1);

impl Budget {
    pub fn collect<T: Send + 'static>(&self, elements: impl Iterator<Item = T>) -> Result<Vec<T>, Stop> {
        let mut list = Vec::new();
        self.grow(&mut list, elements.size_hint().0)?;
        for element in elements {
            if let Err(stop) = self.check().and_then(|()| self.grow(&mut list, 1)) {
                self.discard(list);
                return Err(stop);
            }
            list.push(element);
        }
        Ok(list)
    }

    pub fn sort<T: Ord>(&self, elements: &mut [T]) -> Result<(), Stop> {
        if elements.len() <= FEW || elements.is_sorted() {
            elements.sort_unstable();
            return Ok(());
        }
        self.check()?;
        let (lower, _, upper) = elements.select_nth_unstable(elements.len() / 2);
        self.sort(lower)?;
        self.sort(upper)
    }

    /// Appends to `text`. Values share their parts, so one that is small in memory may be vast in print.
    pub fn write(&self, text: &mut String, shown: impl Display) -> Result<(), Stop> {
        let mut page = Page { budget: self, text, state: Ok(()) };
        let _ = write!(page, "{shown}");
        page.state
    }

    /// Frees a list. After Ctrl-C or the time limit, another thread frees what would keep the user waiting.
    /// The length does not tell: each element of a search's stack may hold millions of options.
    pub fn discard<T: Send + 'static>(&self, mut list: Vec<T>) {
        if list.is_empty() || !self.is_awaited() {
            return;
        }
        let start = self.now();
        while self.since(start) < MOMENT && list.pop().is_some() {}
        if !list.is_empty() {
            self.free_elsewhere(list);
        }
    }

    /// As `discard`, for tables of this many entries.
    pub fn abandon<T: Send + 'static>(&self, entries: usize, tables: T) {
        if entries > FEW_ENTRIES && self.is_awaited() {
            self.free_elsewhere(tables);
        }
    }

    /// Whether someone is waiting for the work to end. A lack of memory is no reason to put off freeing it.
    pub fn is_awaited(&self) -> bool {
        matches!(self.check(), Err(Stop::Interrupted | Stop::Timeout))
    }

    /// A host without threads drops the job, and so frees it here.
    fn free_elsewhere<T: Send + 'static>(&self, garbage: T) {
        let _ = self.host().spawn(Box::new(move || drop(garbage)));
    }
}

struct Page<'a> {
    budget: &'a Budget,
    text: &'a mut String,
    state: Result<(), Stop>,
}

impl Page<'_> {
    fn make_room(&self, more: usize) -> Result<(), Stop> {
        let length = self.text.len() + more;
        TEXT_SIZE.admit(length)?;
        self.budget.reserve::<u8>(if length > self.text.capacity() { 2 * length } else { 0 })
    }
}

impl Write for Page<'_> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.state = self.make_room(more.len());
        self.state.map(|()| self.text.push_str(more)).map_err(|_| fmt::Error)
    }
}

#[cfg(all(test, feature = "os"))]
mod tests {
    use super::*;
    use crate::os::System;
    use std::sync::Arc;
    use std::sync::mpsc::{self, Sender};
    use std::thread;

    /// Slow to free, and tells which thread did it.
    struct Heavy(Sender<thread::ThreadId>);

    impl Drop for Heavy {
        fn drop(&mut self) {
            thread::sleep(2 * MOMENT);
            self.0.send(thread::current().id()).unwrap();
        }
    }

    #[test]
    fn a_few_heavy_elements_do_not_delay_a_timeout() {
        let budget = Budget::new(Arc::new(System), Some(Duration::ZERO), None);
        let _watch = budget.watch();
        while budget.check().is_ok() {
            thread::yield_now();
        }
        let (sender, freed_by) = mpsc::channel();
        budget.discard((0..10).map(|_| Heavy(sender.clone())).collect());
        assert!(freed_by.iter().take(10).filter(|id| *id == thread::current().id()).count() <= 1);
    }

    #[test]
    fn only_large_tables_after_a_stop_are_freed_elsewhere() {
        let budget = Budget::new(Arc::new(System), None, None);
        let is_freed_here = |entries| {
            let (sender, freed_by) = mpsc::channel();
            budget.abandon(entries, Heavy(sender));
            freed_by.recv().unwrap() == thread::current().id()
        };
        assert!(is_freed_here(1 << 20));
        budget.interrupt();
        assert!(is_freed_here(10) && !is_freed_here(1 << 20));
    }
}
