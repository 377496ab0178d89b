//! Guards for an engine that runs in the test's own process.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

/// Ends the process as a failed test if it is not dropped in time.
pub(super) struct Watchdog {
    _running: Arc<()>,
}

impl Watchdog {
    /// If `limit` passes, what `explain` makes of that is printed. The thread is never woken or joined, since that would
    /// cost as much as a row: this is for a process that ends with its test.
    pub(super) fn start(limit: Duration, explain: impl FnOnce(String) -> String + Send + 'static) -> Self {
        let running = Arc::new(());
        let watched = Arc::downgrade(&running);
        std::thread::spawn(move || {
            std::thread::sleep(limit);
            if watched.strong_count() > 0 {
                eprintln!("{}", explain(format!("no answer within {} s", limit.as_secs_f64())));
                std::process::exit(101);
            }
        });
        Self { _running: running }
    }
}

/// `exit` runs the destructors of its thread's locals, which is the only notice that safe code gets of it.
struct Unfinished(Cell<bool>);

impl Drop for Unfinished {
    fn drop(&mut self) {
        if self.0.get() {
            eprintln!("error: the engine ended the test's process before it gave a result");
            std::process::abort();
        }
    }
}

/// Runs `work` so that an engine which calls `exit(0)` in it does not pass the test.
pub(super) fn to_the_end<T>(work: impl FnOnce() -> T) -> T {
    thread_local!(static UNFINISHED: Unfinished = const { Unfinished(Cell::new(false)) });
    let before = UNFINISHED.with(|it| it.0.replace(true));
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    UNFINISHED.with(|it| it.0.set(before));
    result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
