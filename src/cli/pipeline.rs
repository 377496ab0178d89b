//! Runs jobs on many threads and takes their results in order, with few of either in memory.

use std::ops::ControlFlow;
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

/// What one thread does its jobs with. It need not be able to move between threads.
pub trait Worker {
    type Job: Send + 'static;
    type Done: Send + 'static;

    fn work(&mut self, job: Self::Job) -> Self::Done;

    /// Called when there are no more jobs. Returns what went wrong in ending.
    fn finish(self) -> Option<String>;
}

/// Calls `consume` with the result of each job that `produce` queues, until it breaks off. Returns what went wrong in
/// ending the workers.
pub fn run<W: Worker>(
    threads: usize,
    produce: impl FnOnce(&Queue<W::Job, W::Done>) + Send + 'static,
    worker: impl Fn() -> Result<W> + Send + Sync + 'static,
    mut consume: impl FnMut(W::Done) -> Result<ControlFlow<()>>,
) -> Result<Vec<String>> {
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
                let mut worker = worker();
                for (job, done) in std::iter::from_fn(|| waiting.lock().ok()?.recv().ok()) {
                    let result =
                        worker.as_mut().map(|worker| worker.work(job)).map_err(|error| anyhow::anyhow!("{error:#}"));
                    let _ = done.send(result);
                }
                worker.map_or_else(|error| Some(format!("{error:#}")), Worker::finish)
            })
        })
        .collect();
    for result in results {
        if consume(result.recv().context("a worker thread panicked")??)?.is_break() {
            return Ok(Vec::new());
        }
    }
    producer.join().ok().context("a thread panicked")?;
    workers.into_iter().filter_map(|thread| thread.join().ok().context("a thread panicked").transpose()).collect()
}
