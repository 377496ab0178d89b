//! The threads of a sweep.
//!
//! A thread that crashes or hangs in the function under test never comes back, so these threads are never joined, and
//! no pool that waits for its workers will do.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::caller::{Caller, Halt, Watch};
use super::function::FunctionId;
use super::subject::Source;
use super::tally::Tally;
use super::{Progress, Sweep};
use crate::judge::EngineError;
use crate::judge::engine::guarded;

/// How often a task that has not ended is looked at.
const POLL: Duration = Duration::from_millis(20);

/// Some inputs to try. Running it again makes the same calls.
pub(super) type Task = Arc<dyn Fn(&mut Caller<'_>, &mut Tally) -> Result<(), Halt> + Send + Sync>;

/// The source of a sweep's tasks.
pub(super) trait Plan {
    /// The next task, given what the merged ones have found.
    fn next(&mut self, found: &Tally) -> Option<Task>;

    /// Sees what a task found. Tasks are merged in the order in which they were made.
    fn learn(&mut self, _found: &Tally) {}

    /// How many tasks are out once so many are merged. It ignores the threads, and so does what a task is told.
    fn window(&self, merged: u64) -> usize;

    /// The inputs in all, if that is known.
    fn total(&self) -> Option<u64>;
}

/// How a plan ended.
pub(super) enum End {
    Finished,
    Interrupted,
    Fault(Option<super::function::Input>, EngineError),
}

struct Order {
    task: Task,
    watch: Arc<Watch>,
    singly: bool,
    report: Sender<Report>,
}

type Report = (Tally, Result<(), Halt>);

struct Pending {
    task: Task,
    watch: Arc<Watch>,
    report: Receiver<Report>,
}

pub(super) struct Crew<'a> {
    sweep: &'a Sweep,
    source: &'a Source,
    orders: Sender<Order>,
    stopped: Arc<AtomicBool>,
}

impl<'a> Crew<'a> {
    /// Starts the threads, and waits until each has its subject.
    pub fn start(sweep: &'a Sweep, source: &'a Source, threads: usize) -> Result<Self, EngineError> {
        let (orders, queue) = mpsc::channel();
        let (queue, stopped) = (Arc::new(Mutex::new(queue)), Arc::new(AtomicBool::new(false)));
        let (ready, readiness) = mpsc::channel();
        for _ in 0..threads {
            let (function, ready) = (sweep.function, ready.clone());
            let (source, queue, stopped) = (Arc::clone(source), Arc::clone(&queue), Arc::clone(&stopped));
            let thread = move || work(function, &source, ready, &queue, &stopped);
            thread::Builder::new().spawn(thread).map_err(EngineError::failed)?;
        }
        drop(ready);
        readiness.iter().collect::<Result<(), _>>()?;
        Ok(Self { sweep, source, orders, stopped })
    }

    /// Runs the plan until it ends, the deadline passes, the subject fails or `observe` says to stop.
    pub fn run(
        &self,
        plan: &mut dyn Plan,
        found: &mut Tally,
        limit: Option<Duration>,
        observe: &mut dyn FnMut(&Progress) -> bool,
    ) -> End {
        let (start, total) = (Instant::now(), plan.total());
        let mut pending = VecDeque::new();
        let (mut end, mut merged) = (None, 0);
        loop {
            while end.is_none() && pending.len() < plan.window(merged) {
                let Some(task) = plan.next(found) else { break };
                pending.push_back(self.send(task, false));
            }
            let Some(oldest) = pending.pop_front() else { return end.unwrap_or(End::Finished) };
            let mut look_around = || {
                let by_time = limit.map_or(0.0, |limit| start.elapsed().div_duration_f64(limit));
                let by_count = total.map_or(0.0, |total| found.tried() as f64 / total as f64);
                let interrupted = !observe(&found.progress(by_time.max(by_count).min(1.0)));
                if end.is_none() && (interrupted || by_time >= 1.0) {
                    end = Some(if interrupted { End::Interrupted } else { End::Finished });
                    self.stopped.store(true, Ordering::Relaxed);
                }
                !interrupted
            };
            let outcome = match self.wait(&oldest, &mut look_around) {
                Ok((tally, outcome)) => {
                    plan.learn(&tally);
                    found.merge(tally);
                    merged += 1;
                    outcome
                }
                Err(Halt::Fault(None, error)) => Err(self.narrow(oldest.task, error, &mut look_around)),
                Err(halt) => Err(halt),
            };
            if let Err(Halt::Fault(input, error)) = outcome {
                return End::Fault(input, error);
            }
        }
    }

    fn send(&self, task: Task, singly: bool) -> Pending {
        let (watch, (report, reported)) = (Arc::new(Watch::default()), mpsc::channel());
        // If every thread has gone, the wait for the report says so.
        let _ = self.orders.send(Order { task: Arc::clone(&task), watch: Arc::clone(&watch), singly, report });
        Pending { task, watch, report: reported }
    }

    /// A task's report, or why its thread will give none.
    fn wait(&self, pending: &Pending, goes_on: &mut dyn FnMut() -> bool) -> Result<Report, Halt> {
        // A call's time is counted in polls, so a process that was suspended does not wake to a hang.
        let (mut last_call, mut waited) = (None, Duration::ZERO);
        loop {
            match pending.report.recv_timeout(POLL) {
                Ok(report) => {
                    goes_on();
                    return Ok(report);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Halt::Fault(None, EngineError::failed("a thread of the sweep ended")));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if !goes_on() {
                return pending.report.recv_timeout(POLL).map_err(|_| Halt::Stopped);
            }
            // The trap is read first: once it has sprung, the call stays as it is.
            let (crash, call) = (pending.watch.trap.sprung(), pending.watch.call());
            let input = call.and_then(|(_, input)| input);
            if let Some(crash) = crash {
                return Err(Halt::Fault(input, EngineError::Crashed(crash)));
            }
            waited = if call.is_some() && call == last_call { waited + POLL } else { Duration::ZERO };
            last_call = call;
            if waited > self.sweep.timeout {
                let seconds = self.sweep.timeout.as_secs_f64();
                return Err(Halt::Fault(input, EngineError::Hang(format!("no answer within {seconds} s"))));
            }
        }
    }

    /// Repeats a task whose thread was lost, on a new thread and one input at a time.
    fn narrow(&self, task: Task, error: EngineError, goes_on: &mut dyn FnMut() -> bool) -> Halt {
        self.stopped.store(true, Ordering::Relaxed);
        let again = Self::start(self.sweep, self.source, 1).map(|crew| crew.wait(&crew.send(task, true), goes_on));
        match again {
            Ok(Err(fault @ Halt::Fault(..)) | Ok((_, Err(fault @ Halt::Fault(..))))) => fault,
            _ => Halt::Fault(None, error),
        }
    }
}

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::Relaxed);
    }
}

fn work(
    function: FunctionId,
    source: &Source,
    ready: Sender<Result<(), EngineError>>,
    queue: &Mutex<Receiver<Order>>,
    stopped: &AtomicBool,
) {
    let subject = guarded(|| source());
    let _ = ready.send(subject.as_ref().map(drop).map_err(EngineError::clone));
    drop(ready);
    let Ok(mut subject) = subject else { return };
    let next = || queue.lock().ok()?.recv().ok();
    while let Some(Order { task, watch, singly, report }) = next() {
        let mut tally = Tally::default();
        let outcome = match stopped.load(Ordering::Relaxed) {
            true => Err(Halt::Stopped),
            false => task(&mut Caller { function, subject: &mut *subject, watch: &watch, stopped, singly }, &mut tally),
        };
        // Nobody listens once the sweep has ended.
        let _ = report.send((tally, outcome));
    }
}
