//! Counts steps of work on forms, to test that it ends soon after Ctrl-C or the time limit.

/// Marks a step of work, for the tests to count.
#[inline]
pub fn step() {
    #[cfg(test)]
    steps::count();
}

#[cfg(test)]
pub mod steps {
    use crate::limits::{Budget, Stop};
    use std::cell::RefCell;

    /// The steps that may follow a stop.
    const MOST_LATE: usize = 4;

    #[derive(Default)]
    struct Fuse {
        steps: usize,
        /// The step that interrupts this budget.
        end: Option<(usize, Budget)>,
    }

    thread_local!(static FUSE: RefCell<Fuse> = RefCell::default());

    pub(super) fn count() {
        FUSE.with_borrow_mut(|Fuse { steps, end }| {
            *steps += 1;
            if let Some((_, budget)) = end.as_ref().filter(|(last, _)| last == steps) {
                budget.interrupt();
            }
        });
    }

    pub fn taken_by(work: impl FnOnce()) -> usize {
        FUSE.take();
        work();
        FUSE.take().steps
    }

    /// Interrupts the work at steps from its start to near its end, and counts the steps that still follow.
    pub fn assert_stops_soon<T>(name: &str, work: impl Fn(Budget) -> Result<T, Stop>) {
        let all = taken_by(|| assert!(work(Budget::default()).is_ok(), "{name}"));
        assert!(all > 100 * MOST_LATE, "{name} takes only {all} steps");
        for last in (0..10).map(|tenths| 1 + all * tenths / 10) {
            let budget = Budget::default();
            FUSE.set(Fuse { steps: 0, end: Some((last, budget.clone())) });
            let stop = work(budget).err();
            let late = FUSE.take().steps - last;
            assert!(late <= MOST_LATE, "{name} takes {late} steps after step {last} of {all}");
            assert_eq!(stop, Some(Stop::Interrupted), "{name}");
        }
    }
}
