//! Guards for an engine that runs in the test's own process.

use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Runs `work`. If it outlasts `limit`, prints what `explain` makes of that, and ends the process as a failed test.
pub(super) fn within<T>(limit: Duration, work: impl FnOnce() -> T, explain: impl FnOnce(String) -> String + Send) -> T {
    std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            if finished.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                eprintln!("{}", explain(format!("no answer within {} s", limit.as_secs_f64())));
                std::process::exit(101);
            }
        });
        work()
    })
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
