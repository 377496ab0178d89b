//! Runs jobs on many threads and takes their results in order, with few of either in memory.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};

/// Where a producer hands in its jobs.
pub struct Queue<Job, Done> {
    jobs: SyncSender<(Job, SyncSender<Result<Done>>)>,
    order: SyncSender<Receiver<Result<Done>>>,
}

impl<Job, Done> Queue<Job, Done> {
    /// Waits for room, and adds a job. Returns whether results are still wanted.
    pub fn push(&self, job: Job) -> bool {
        let (done, result) = sync_channel(1);
        self.order.send(result).is_ok() && self.jobs.send((job, done)).is_ok()
    }
}

/// Calls `consume` with the result of each job that `produce` queues. Each thread calls `worker` once, to make the
/// function that does its jobs, so that function may hold what cannot be sent between threads.
pub fn run<Job: Send + 'static, Done: Send + 'static, Work: FnMut(Job) -> Done>(
    threads: usize,
    produce: impl FnOnce(&Queue<Job, Done>) + Send + 'static,
    worker: impl Fn() -> Result<Work> + Send + Sync + 'static,
    mut consume: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let (jobs, waiting) = sync_channel(2 * threads);
    let (order, results) = sync_channel(4 * threads);
    // No scope: when the output closes we leave at once, though one thread waits for input and another is busy.
    let producer = thread::spawn(move || produce(&Queue { jobs, order }));
    let shared = Arc::new((Mutex::new(waiting), worker));
    let workers: Vec<_> = (0..threads)
        .map(|_| {
            let shared = Arc::clone(&shared);
            thread::spawn(move || {
                let (waiting, worker) = &*shared;
                let mut work = worker();
                for (job, done) in std::iter::from_fn(|| waiting.lock().ok()?.recv().ok()) {
                    let result = work.as_mut().map(|work| work(job)).map_err(|error| anyhow::anyhow!("{error:#}"));
                    let _ = done.send(result);
                }
            })
        })
        .collect();
    for result in results {
        consume(result.recv().context("a worker thread panicked")??)?;
    }
    workers.into_iter().chain([producer]).try_for_each(|thread| thread.join().ok().context("a thread panicked"))
}
