//! Tests that a stop is noticed soon, by counting the work between two polls of the budget.
//!
//! The work counted is the allocator's: one for each call, and one for each page. So a loop that allocates nothing is
//! shown only to stop at all.

use crate::{Session, Settings};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::Duration;

/// Some tens of milliseconds.
const MOST_WORK_BETWEEN_POLLS: usize = 1 << 19;

thread_local! {
    static SINCE_LAST_POLL: Cell<usize> = const { Cell::new(0) };
    static LONGEST_GAP: Cell<usize> = const { Cell::new(0) };
}

pub fn note() {
    LONGEST_GAP.set(LONGEST_GAP.get().max(SINCE_LAST_POLL.take()));
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(bytes: usize) {
    SINCE_LAST_POLL.set(SINCE_LAST_POLL.get() + 1 + bytes / 4096);
}

#[allow(unsafe_code)]
// SAFETY: every call is passed on as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size());
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0);
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

fn longest_gap(work: impl FnOnce()) -> usize {
    SINCE_LAST_POLL.set(0);
    LONGEST_GAP.set(0);
    work();
    note();
    LONGEST_GAP.get()
}

#[test]
fn work_without_a_poll_is_noticed() {
    let unpolled = || (0..MOST_WORK_BETWEEN_POLLS).for_each(|n| drop(std::hint::black_box(Box::new(n))));
    assert!(longest_gap(unpolled) > MOST_WORK_BETWEEN_POLLS);
}

#[test]
#[cfg(feature = "os")]
fn the_timeout_holds_everywhere() {
    for text in [
        "first(n for n in 0.. if n * n < 0)",
        "first(n for n in 0.. if len([n, n] ++ [n]) < 0 or join([n]) == \"\")",
        "len(partitions(10^7))",
        "factors(2^(2^19) + 1)",
        "let x = 2^(2^19); [x for i in 1..10^4]",
        "let x = 2^(2^19); join([x for i in 1..10^4])",
        "let g = complete(300); table [g for i in 1..10^4] for n in 1..2",
        "game up { heap n; move to up(n) + up(n) }; misere(up(0))",
        "winning_moves(kayles(10^7))",
        "period(octal[\"0.007\"])",
    ] {
        let mut session =
            Session::with_settings(Settings::default().threads(1).timeout(Duration::from_millis(300)));
        let gap = longest_gap(|| {
            let error = session.run(text).expect_err(text).to_string();
            assert!(error.contains("--timeout"), "{text}: {error}");
        });
        assert!(gap <= MOST_WORK_BETWEEN_POLLS, "{text}: {gap}");
    }
}
