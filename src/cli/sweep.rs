//! `lastbit sweep`.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use lastbit::judge::{Bounds, EngineError};
use lastbit::library::Library;
use lastbit::pipe::{self, Remote};
use lastbit::plumbing::{SaveError, add_rows, add_statements, plot, suggest};
use lastbit::sweep::intervals::IntervalSweep;
use lastbit::sweep::{self, Budget, FunctionId, Inputs, Linked, Progress, Subject, Summary};
use lastbit::{Context, Float, Round, interval, store};
use serde::Serialize;

use crate::check::error_bound;
use crate::engine::seconds;
use crate::{UNUSABLE, complain};

/// The code that a shell shows for SIGINT.
const INTERRUPTED: u8 = 130;

/// The steps of the progress bar.
const STEPS: u64 = 10_000;

/// Tries a function on every input, or searches for its greatest error
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("engine").required(true))]
#[command(after_help = "A function whose operands have at most 32 bits in all gets every input, unless --seconds, \
                        --count or --inputs is given. Any other is searched, by default for 10 seconds.\n\n\
                        Exits with 0 on success, 1 when a result fails or the function crashes or hangs, 2 for a wrong \
                        call or if no input was judged, and 130 after Ctrl-C.")]
pub struct Sweep {
    /// C names, such as expf, exp, expl or expf128; or OPERATION:FORMAT, such as exp:bfloat16
    #[arg(value_name = "FUNCTION", required_unless_present = "intervals")]
    functions: Vec<String>,
    /// Test this C library: a path, or a name that the system's loader finds
    #[arg(long, value_name = "LIB", group = "engine")]
    library: Option<PathBuf>,
    /// The library's symbol for each C name, such as 'cr_{}'
    #[arg(long, value_name = "PATTERN", conflicts_with = "exec")]
    symbol: Option<String>,
    /// Test the engine that this shell command starts, through the pipe protocol
    #[arg(long, value_name = "COMMAND", group = "engine")]
    exec: Option<String>,
    /// Test that engine's interval operations: those that are named, or all that it claims
    #[arg(long, conflicts_with_all = ["library", "round", "ranges", "inputs", "bounds", "plot", "jobs"])]
    intervals: bool,
    /// The roundings to try, such as n,z,u,d
    #[arg(long, value_name = "R,...", value_delimiter = ',', default_value = "n")]
    round: Vec<Round>,
    /// Only these operands, ends included. Give it once for all float operands, or once for each operand
    #[arg(long = "range", value_name = "LOW..HIGH", allow_hyphen_values = true, value_parser = range)]
    ranges: Vec<RangeInclusive<Float>>,
    /// Search for this long, for each function and rounding
    #[arg(long, value_name = "S", value_parser = seconds, conflicts_with = "count")]
    seconds: Option<Duration>,
    /// Search this many inputs, with the same result on any number of threads
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// The seed of a search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Try the operands in this file, one call on each line; then search, if --seconds or --count is given
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Fail on an error above this many ulps [default: only measure it]
    #[arg(long, value_name = "E", value_parser = error_bound, conflicts_with = "bounds")]
    max_error: Option<f64>,
    /// As --max-error, with a bound for each function and rounding. One with no line must round correctly
    #[arg(long, value_name = "FILE")]
    bounds: Option<PathBuf>,
    /// Add the failures and each worst input to this row file, if it lacks them
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw error against input in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// How many threads run, each with a process of its own under --exec [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// How long one batch of calls may take before it counts as a hang
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
}

fn range(text: &str) -> Result<RangeInclusive<Float>> {
    let (low, high) = text.split_once("..").context("expected LOW..HIGH, such as -1..0x1p10")?;
    // Rounding to odd leaves an end such as 0.1 between the same two numbers of any format.
    let wide = Context::unbounded(256, Round::Odd)?;
    let end = |text: &str| wide.parse(text.trim()).map(|end| end.value).map_err(|error| anyhow!("`{text}`: {error}"));
    Ok(end(low)?..=end(high)?)
}

type MakeSubject = Box<dyn Fn() -> Result<Box<dyn Subject>, EngineError> + Send + Sync>;
type Add = fn(&[u8], &[String]) -> Result<(Vec<u8>, usize), SaveError>;

/// What the exit code depends on.
#[derive(Default)]
struct Ending {
    failed: bool,
    /// A sweep judged nothing, or could not start.
    unusable: bool,
}

impl Sweep {
    pub fn run(self) -> Result<ExitCode> {
        let terminal = Terminal::new(self.json)?;
        let ending = if self.intervals { self.run_intervals(&terminal)? } else { self.run_floats(&terminal)? };
        Ok(match ending {
            _ if terminal.is_interrupted() => {
                complain("interrupted: the report is partial");
                ExitCode::from(INTERRUPTED)
            }
            Ending { failed: true, .. } => ExitCode::FAILURE,
            Ending { unusable: true, .. } => ExitCode::from(UNUSABLE),
            Ending { .. } => ExitCode::SUCCESS,
        })
    }

    fn budget(&self) -> Option<Budget> {
        self.count.map(Budget::Count).or(self.seconds.map(Budget::Time))
    }

    fn run_floats(&self, terminal: &Terminal) -> Result<Ending> {
        let sweeps = self.sweeps()?;
        self.save(add_rows, &[])?;
        let (mut summaries, mut ending) = (Vec::new(), Ending::default());
        for (sweep, source) in sweeps.into_iter().take_while(|_| !terminal.is_interrupted()) {
            let name = format!("{} {}", sweep.function, sweep.rounding);
            match terminal.show(&name, |goes_on| sweep.run_observed(source, goes_on)) {
                Ok(summary) => {
                    terminal.report(&summary)?;
                    ending.failed |= summary.failed > 0 || summary.fault.is_some();
                    ending.unusable |= summary.inputs == 0;
                    summaries.push(summary);
                }
                Err(error) => {
                    complain(format_args!("{name}: {error}"));
                    ending.unusable = true;
                }
            }
        }
        terminal.finish(&summaries)?;
        self.save(add_rows, &summaries.iter().flat_map(Summary::rows).collect::<Vec<_>>())?;
        if let Some(path) = self.plot.as_ref().filter(|_| !summaries.is_empty()) {
            write(path, plot(&summaries)?.as_bytes())?;
        }
        Ok(ending)
    }

    /// Every sweep, so that a wrong name or file is refused before the first one starts.
    fn sweeps(&self) -> Result<Vec<(sweep::Sweep, MakeSubject)>> {
        let pattern = self.symbol.as_deref().unwrap_or("{}");
        let library = self.library.as_ref().map(|name| Library::open(name, pattern)).transpose()?;
        let bounds =
            self.bounds.as_ref().map(|path| Bounds::read(read(path)?).with_context(|| shown(path))).transpose()?;
        let listed = self.inputs.as_ref().map(|path| anyhow::Ok((path, read(path)?))).transpose()?;
        let mut sweeps = Vec::new();
        for name in &self.functions {
            let function: FunctionId = name.parse()?;
            let inputs = listed.as_ref().map(|(path, bytes)| {
                let inputs = Inputs::read(bytes, function).with_context(|| shown(path))?;
                ensure!(!inputs.is_empty(), "{} has no input", shown(path));
                Ok(inputs)
            });
            let inputs = inputs.transpose()?;
            for &rounding in &self.round {
                let mut sweep = sweep::Sweep::new(function, rounding);
                let listed_bound =
                    |bounds: &Bounds| bounds.get(function.operation(), function.format(), rounding).unwrap_or(0.0);
                sweep.max_error = self.max_error.or(bounds.as_ref().map(listed_bound));
                (sweep.ranges, sweep.inputs) = (self.ranges.clone(), inputs.clone());
                (sweep.budget, sweep.seed) = (self.budget(), self.seed);
                (sweep.timeout, sweep.profile) = (self.timeout, self.plot.is_some());
                sweep.threads = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())).unwrap_or(sweep.threads);
                sweeps.push((sweep, self.source(library.as_ref(), function, rounding)?));
            }
        }
        Ok(sweeps)
    }

    fn source(&self, library: Option<&Library>, function: FunctionId, rounding: Round) -> Result<MakeSubject> {
        let Some(library) = library else {
            let (command, limit) = (self.exec.clone().unwrap_or_default(), self.timeout);
            return Ok(Box::new(move || pipe::subject(&command, limit, function, rounding)));
        };
        let name = function.operation().c_symbol(function.format());
        let name = name.with_context(|| format!("C has no name for `{function}`: sweep it through --exec"))?;
        let linked = Linked::new(library.function(&name)?, rounding)?;
        Ok(Box::new(move || Ok(Box::new(linked.clone()))))
    }

    fn run_intervals(&self, terminal: &Terminal) -> Result<Ending> {
        let operation = |name: &String| {
            let advice = || suggest(name, interval::Operation::ALL.iter().map(|it| it.name()));
            interval::Operation::from_name(name)
                .ok_or_else(|| anyhow!("`{name}` is not an interval operation{}", advice()))
        };
        let mut operations = self.functions.iter().map(operation).collect::<Result<Vec<_>>>()?;
        self.save(add_statements, &[])?;
        let mut sweep =
            IntervalSweep::new(Remote::shell(self.exec.as_deref().unwrap_or_default(), self.timeout).connect()?)?;
        (sweep.budget, sweep.seed, sweep.max_error) =
            (self.budget().unwrap_or(sweep.budget), self.seed, self.max_error);
        if let Some(lacking) = operations.iter().find(|operation| !sweep.operations().contains(operation)) {
            bail!("the engine does not claim the interval operation `{lacking}`");
        } else if operations.is_empty() {
            operations = sweep.operations().to_vec();
        }
        let mut summaries = Vec::new();
        for operation in operations.into_iter().take_while(|_| !terminal.is_interrupted()) {
            let summary = terminal.show(operation.name(), |goes_on| sweep.run(operation, goes_on));
            terminal.report(&summary)?;
            summaries.push(summary);
        }
        terminal.finish(&summaries)?;
        self.save(add_statements, &summaries.iter().flat_map(|it| it.statements()).collect::<Vec<_>>())?;
        let failed = summaries.iter().any(|summary| summary.failed > 0);
        Ok(Ending { failed, unusable: summaries.iter().all(|summary| summary.inputs == 0) })
    }

    /// Adds rows to the file of `--save`. With none, this only checks that it could.
    fn save(&self, add: Add, rows: &[String]) -> Result<()> {
        let Some(path) = &self.save else { return Ok(()) };
        let present = if path.exists() { read(path)? } else { Vec::new() };
        let (longer, added) = add(&present, rows).with_context(|| format!("cannot add to {}", shown(path)))?;
        if added > 0 {
            write(path, &longer)?;
        }
        if !rows.is_empty() {
            complain(format_args!("added {added} row(s) to {}", shown(path)));
        }
        Ok(())
    }
}

fn shown(path: &Path) -> String {
    path.display().to_string()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", shown(path)))
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    store::replace_file(path, contents).with_context(|| format!("cannot write {}", shown(path)))
}

/// The progress bar, the report and Ctrl-C.
struct Terminal {
    json: bool,
    style: ProgressStyle,
    interrupted: Arc<AtomicBool>,
}

impl Terminal {
    fn new(json: bool) -> Result<Self> {
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
        }
        let style = ProgressStyle::with_template("{prefix} {bar:24} {percent:>3}%, {eta} left  {wide_msg}")?;
        Ok(Self { json, style, interrupted })
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Runs one sweep under a bar on standard error, which is drawn only if that is a terminal.
    fn show<T>(&self, name: &str, run: impl FnOnce(&mut dyn FnMut(&Progress) -> bool) -> T) -> T {
        let bar = ProgressBar::new(STEPS).with_style(self.style.clone()).with_prefix(name.to_owned());
        let ended = run(&mut |progress| {
            let position = (progress.done * STEPS as f64) as u64;
            if position != bar.position() && !bar.is_hidden() {
                bar.set_message(format!("greatest error {:.4}, {} failed", progress.max_error, progress.failed));
                bar.set_position(position);
            }
            !self.is_interrupted()
        });
        bar.finish_and_clear();
        ended
    }

    fn report(&self, summary: &impl Display) -> io::Result<()> {
        if self.json { Ok(()) } else { writeln!(io::stdout(), "{summary}") }
    }

    fn finish(&self, results: &[impl Serialize]) -> io::Result<()> {
        if !self.json {
            return Ok(());
        }
        #[derive(Serialize)]
        struct Report<'a, T> {
            interrupted: bool,
            results: &'a [T],
        }
        let report = serde_json::to_string_pretty(&Report { interrupted: self.is_interrupted(), results })?;
        writeln!(io::stdout(), "{report}")
    }
}
