//! The differential soak: the engine against MPFR, live.

use std::collections::BTreeMap;
use std::panic::catch_unwind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use lastbit::{Context, Float, Operation, Round, Rounded, Tininess};

use crate::generate::{self, Draw, Family, Request, Targets, is_special_function};
use crate::rows::{ieee, outcome, question};
use crate::{Answer, Input, Truth, mpfr};

/// Inputs drawn from one stream. The streams, not the threads, decide what is drawn.
const BATCH: u64 = 64;
const ROUNDINGS: u64 = Round::ALL.len() as u64;

/// The engine under test, which gives every result of an operation.
pub type Engine = fn(&Context, Operation, &[Float], i64) -> Result<Vec<Rounded>, lastbit::Error>;

/// lastbit's engine.
pub fn native(
    context: &Context,
    operation: Operation,
    operands: &[Float],
    integer: i64,
) -> Result<Vec<Rounded>, lastbit::Error> {
    let mut results = vec![context.apply(operation, operands, integer)?];
    if operation.results().count() == 2 {
        let (first, second) = context.apply_pair(operation, operands, integer)?;
        assert_eq!(Answer::from(&first), Answer::from(&results[0]), "both calls give one first result");
        results.push(second);
    }
    Ok(results)
}

/// What to soak.
#[derive(Clone, Debug)]
pub struct Soak {
    /// The engine.
    pub engine: Engine,
    /// The seed of the inputs.
    pub seed: u64,
    /// The least number of cases. A case is one input in one rounding.
    pub cases: u64,
    /// The pairs to draw from. Not empty.
    pub cells: Vec<(Operation, Family)>,
    /// The contexts to draw from.
    pub targets: Targets,
    /// How many faults to print for each operation.
    pub shown: u64,
    /// How long one input may take before the run ends with its row.
    pub patience: Duration,
    /// Whether to print each input before it runs, to find one that aborts the process.
    pub trace: bool,
}

/// What a soak found for one operation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Cases compared.
    pub cases: u64,
    /// Cases on which the engine disagreed, erred or panicked.
    pub faults: u64,
    /// Time spent drawing inputs and in MPFR.
    pub oracle_time: Duration,
    /// Time spent in the engine.
    pub engine_time: Duration,
}

/// What a thread is doing, for the watchdog.
struct Activity {
    since: Instant,
    task: Task,
}

enum Task {
    Drawing(Operation, Family),
    Mpfr(Input),
    Engine(Input, Tininess),
}

struct Run<'a> {
    soak: &'a Soak,
    weighted: Vec<(Operation, Family)>,
    next_batch: AtomicU64,
    tallies: Mutex<BTreeMap<Operation, Tally>>,
}

impl Soak {
    /// Runs on `threads` threads, printing each fault as an ieee row. A stall prints its row and ends the process.
    pub fn run(&self, threads: usize) -> BTreeMap<Operation, Tally> {
        let weighted = self.cells.iter().flat_map(|&cell| std::iter::repeat_n(cell, weight(cell))).collect();
        let run = Run { soak: self, weighted, next_batch: AtomicU64::new(0), tallies: Mutex::default() };
        let activities: Vec<Mutex<Option<Activity>>> = (0..threads).map(|_| Mutex::default()).collect();
        std::thread::scope(|scope| {
            let (working, finished) = mpsc::channel::<()>();
            for activity in &activities {
                let (run, working) = (&run, working.clone());
                scope.spawn(move || {
                    run.work(activity);
                    drop(working);
                });
            }
            drop(working);
            while finished.recv_timeout(Duration::from_millis(500)) == Err(RecvTimeoutError::Timeout) {
                activities.iter().for_each(|activity| self.end_if_stalled(activity));
            }
        });
        run.tallies.into_inner().expect("no worker panicked")
    }

    fn end_if_stalled(&self, activity: &Mutex<Option<Activity>>) {
        mpfr::widen_exponent_range();
        let activity = activity.lock().expect("no worker panicked");
        let Some(Activity { task, .. }) = activity.as_ref().filter(|doing| doing.since.elapsed() > self.patience)
        else {
            return;
        };
        match task {
            Task::Drawing(operation, family) => println!("# stalled while drawing a {family} input for {operation}"),
            Task::Mpfr(input) => {
                println!("# MPFR stalled on {}", question(input, Round::TowardZero, Tininess::default()))
            }
            Task::Engine(input, tininess) => {
                println!("# the engine stalled on one of these");
                let truths = Truth::all(input).expect("the engine is given decided inputs only");
                for round in Round::ALL {
                    println!("{}", ieee(input, round, *tininess, &answers(&truths, round, *tininess)));
                }
            }
        }
        std::process::exit(1);
    }
}

/// How often a pair is drawn: less where drawing it or asking MPFR is slow, or where there are few inputs.
fn weight((operation, family): (Operation, Family)) -> usize {
    let family = match family {
        Family::SpecialValues | Family::Thresholds => 1,
        Family::HardToRound | Family::Wide => 2,
        Family::Ordinary => 8,
        _ => 4,
    };
    family * if is_special_function(operation) { 1 } else { 5 }
}

impl Run<'_> {
    fn work(&self, activity: &Mutex<Option<Activity>>) {
        let begin = |task| {
            let since = Instant::now();
            *activity.lock().expect("the watchdog lives") = Some(Activity { since, task });
            since
        };
        loop {
            let batch = self.next_batch.fetch_add(1, Relaxed);
            let remaining = self.soak.cases.div_ceil(ROUNDINGS).saturating_sub(batch * BATCH);
            if remaining == 0 {
                break;
            }
            let mut draw = Draw::new(self.soak.seed, &batch.to_string());
            for _ in 0..remaining.min(BATCH) {
                self.compare_one(&mut draw, &begin);
            }
        }
        *activity.lock().expect("the watchdog lives") = None;
    }

    fn compare_one(&self, draw: &mut Draw, begin: &impl Fn(Task) -> Instant) {
        let (operation, family) = draw.pick(&self.weighted);
        let request = Request { operation, round: draw.pick(&Round::ALL), targets: &self.soak.targets };
        let tininess = draw.pick(&[Tininess::AfterRounding, Tininess::BeforeRounding]);
        let start = begin(Task::Drawing(operation, family));
        let (input, truths) = loop {
            let input = generate::next(family, draw, &request);
            if self.soak.trace {
                eprintln!("{}", question(&input, request.round, tininess));
            }
            begin(Task::Mpfr(input.clone()));
            if let Ok(truths) = Truth::all(&input) {
                break (input, truths);
            }
        };
        let expected = Round::ALL.map(|round| answers(&truths, round, tininess));
        let operands: Vec<_> = input.values().map(|x| x.to_engine()).collect();
        let handover = begin(Task::Engine(input.clone(), tininess));
        let actual = Round::ALL.map(|round| ask(self.soak.engine, &input, &operands, round, tininess));
        let engine_time = handover.elapsed();

        let mut tallies = self.tallies.lock().expect("no worker panicked");
        let tally = tallies.entry(operation).or_default();
        tally.cases += ROUNDINGS;
        tally.oracle_time += handover - start;
        tally.engine_time += engine_time;
        let mut show = tally.faults < self.soak.shown * ROUNDINGS;
        for ((round, expected), actual) in Round::ALL.into_iter().zip(expected).zip(actual) {
            if actual.as_ref() != Ok(&expected) {
                tally.faults += 1;
                if std::mem::take(&mut show) {
                    let actual = actual
                        .map_or_else(|failure| failure, |answers| format!("gave {}", outcome(operation, &answers)));
                    println!("# {family}: the engine {actual}\n{}", ieee(&input, round, tininess, &expected));
                }
            }
        }
    }
}

fn ask(
    engine: Engine,
    input: &Input,
    operands: &[Float],
    round: Round,
    tininess: Tininess,
) -> Result<Vec<Answer>, String> {
    let &Input { operation, target, integer, .. } = input;
    match catch_unwind(|| engine(&target.context(round)?.with_tininess(tininess), operation, operands, integer)) {
        Ok(Ok(results)) => Ok(results.iter().map(Answer::from).collect()),
        Ok(Err(error)) => Err(format!("failed: {error}")),
        Err(_) => Err("panicked".into()),
    }
}

fn answers(truths: &[Truth], round: Round, tininess: Tininess) -> Vec<Answer> {
    truths.iter().map(|truth| truth.round_with(round, tininess)).collect()
}
