//! What Ctrl-C does: it stops the work through the budget, or ends a process that only waits for input.

use crate::limits::{Budget, Stop};
use std::process;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static BUDGET: OnceLock<Budget> = OnceLock::new();
static IS_WAITING: AtomicBool = AtomicBool::new(false);

pub fn stop_work_of(budget: &Budget) {
    let budget = BUDGET.get_or_init(|| budget.clone());
    // Without a handler Ctrl-C still ends the process, so failing to set one is no reason to stop.
    let _ = ctrlc::set_handler(move || {
        budget.interrupt();
        if IS_WAITING.load(SeqCst) {
            end_the_process();
        }
    });
}

pub fn is_pending() -> bool {
    BUDGET.get().is_some_and(|budget| budget.check() == Err(Stop::Interrupted))
}

/// Dies of the signal, which a shell reports as status 130. After a plain exit, a loop in the shell would go on.
pub fn end_the_process() -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    process::exit(130)
}

/// Runs a read that may block, and so cannot poll the budget.
pub fn while_waiting<T>(read: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, SeqCst);
    if is_pending() {
        end_the_process();
    }
    let result = read();
    IS_WAITING.store(false, SeqCst);
    result
}
