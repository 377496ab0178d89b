//! `lastbit check`.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};
use lastbit::corpus::{Function, TestFloat};
use lastbit::judge::{Bounds, Judge, Outcome, Tolerance};
use lastbit::plumbing::{BINARY64_BOUNDS, KnownFailures, Observed, Report, Scope, Section, Style};
use lastbit::{MAX_PRECISION, store};

use crate::engine::{Engine, EngineOptions};
use crate::pipeline::{self, Worker};
use crate::selection::{self, RowName, Wanted};
use crate::sources::{Batch, Listing, Source, Unstated, bundled_left_out};
use crate::{UNUSABLE, complain, pinned};

/// Runs the rows of files, and reports each one that does not pass
#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 on success; with 1 when a row fails or cannot be read, or none ran; and with 2 for a \
                        wrong call, a file that cannot be opened or whose format cannot be told, or no row at all."
)]
#[command(group = clap::ArgGroup::new("tolerance").args(["ulps", "max_error", "bounds", "write_bounds"]))]
pub struct Check {
    /// Files, folders, or - for standard input. With none, the bundled corpora
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Pass a result of an approximated function that is at most N steps from the correctly rounded one
    #[arg(long, value_name = "N")]
    ulps: Option<u32>,
    /// Pass one that is at most E ulps from the exact value
    #[arg(long, value_name = "E", value_parser = error_bound)]
    max_error: Option<f64>,
    /// Take that bound from a file, by function, format and rounding
    #[arg(long, value_name = "FILE")]
    bounds: Option<PathBuf>,
    /// Write that file, or bring it up to date, with the greatest errors of this run
    #[arg(long, value_name = "FILE")]
    write_bounds: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Style,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// List unsupported rows, and do not succeed if there is one
    #[arg(long)]
    strict_supported: bool,
    /// Run only the rows of this operation; may be given again
    #[arg(long = "operation", value_name = "OP", value_delimiter = ',', value_parser = Wanted::new)]
    operations: Vec<Wanted>,
    /// Run only the row of this name, such as hard/tiny.txt/sinh:12; may be given again
    #[arg(long = "row", value_name = "PATH/ID", conflicts_with_all = ["operations", "write_bounds"], value_parser = RowName::new)]
    rows: Vec<RowName>,
    /// The function of data_check and libc-test files [default: from each file's name]
    #[arg(long, value_name = "F", value_parser = function)]
    function: Option<Function>,
    /// The arguments with which testfloat_gen wrote the rows, such as '-rmin f32_mul'
    #[arg(long, value_name = "ARGUMENTS", allow_hyphen_values = true)]
    testfloat: Option<TestFloat>,
    /// Run ITL statements with bounds of this many bits
    #[arg(long, value_name = "P", default_value_t = BINARY64_BOUNDS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PRECISION)))]
    precision: u32,
    /// Judge published statements as they stand, without their corrections
    #[arg(long)]
    no_errata: bool,
    /// How many rows run at once [default: one for each core, or 1 with --exec]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// A file of rows that are expected to fail, or are skipped
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// Write that file, or bring it up to date, keeping its comments and reasons
    #[arg(long, value_name = "FILE", conflicts_with = "known_failures")]
    write_known_failures: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineOptions,
}

fn function(name: &str) -> Result<Function, &'static str> {
    Function::from_name(name).ok_or("not a function of one argument, such as sqrt or sin2pi, or of C, such as powf")
}

pub fn error_bound(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|bound: &f64| *bound >= 0.0).ok_or("not a number of ulps, such as 0.52")
}

/// Reads the file that one of two options names. That of the second, which is to be written, need not exist.
fn read_list<T: Default, E: std::error::Error + Send + Sync + 'static>(
    [given, to_write]: [&Option<PathBuf>; 2],
    writer: &str,
    read: fn(Vec<u8>) -> Result<T, E>,
) -> Result<T> {
    let Some(path) = given.as_ref().or(to_write.as_ref().filter(|path| path.exists())) else { return Ok(T::default()) };
    let bytes =
        std::fs::read(path).map_err(|error| anyhow!("cannot read {}: {error}; {writer} writes it", path.display()))?;
    read(bytes).with_context(|| path.display().to_string())
}

/// What the threads share.
struct Run {
    options: Check,
    engine: Engine,
    style: Style,
    known: KnownFailures,
    bounds: Bounds,
    /// The bounds file as it is to be written, once a first pass has measured the errors.
    measured: OnceLock<(Vec<u8>, Bounds)>,
    not_compared: OnceLock<Vec<String>>,
    /// For each `--operation`, or each `--row`, whether a row had it.
    selected: Vec<AtomicBool>,
}

/// How far a run got.
#[derive(Default)]
struct Reached {
    observed: Observed,
    unreadable: bool,
    /// Whether the engine was given up, or did not end well.
    engine_failed: bool,
    /// The name of the first row that failed, and is no known failure.
    first_failure: Option<String>,
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let Listing { sources, passed_over, manifests, scope } = Listing::of(&self.paths);
        let run = Arc::new(Run {
            known: read_list(
                [&self.known_failures, &self.write_known_failures],
                "--write-known-failures",
                KnownFailures::read,
            )?,
            bounds: read_list([&self.bounds, &self.write_bounds], "--write-bounds", Bounds::read)?,
            style: if self.json { Style::Json } else { self.format },
            measured: OnceLock::new(),
            not_compared: OnceLock::new(),
            selected: (0..self.operations.len() + self.rows.len()).map(|_| AtomicBool::new(false)).collect(),
            engine: self.engine.open()?,
            options: self,
        });
        if run.is_measuring() {
            Run::measure(&run)?;
        }
        let bundled_left_out = bundled_left_out(&sources);
        let bar = progress_bar(&sources)?;
        let mut report = Report::new(run.style, Box::new(AroundProgress(bar.clone())));
        run.engine.summary().lines().for_each(|line| report.note(line));
        passed_over.iter().for_each(|note| report.note(note));
        let reached = Run::judge_all(&run, sources, &bar, &mut report);
        bar.finish_and_clear();
        let mut reached = reached?;
        // One list may serve both a run of the bundled rows and a run of a folder.
        if !run.known.stale(&reached.observed, &scope).is_empty() {
            for file in bundled_left_out {
                file.rows().for_each(|row| run.known.observe(file.path(), &row, &mut reached.observed));
            }
        }

        for (manifest, prefix) in manifests {
            let complaints = pinned::complaints(&manifest, &prefix);
            complaints.unwrap_or_else(|error| vec![format!("{error:#}")]).iter().for_each(|text| report.complain(text));
        }
        run.conclude(&reached, &scope, &mut report);
        let unusable = reached.unreadable || report.counts().total == 0;
        // Whoever sends the report elsewhere should still see why the run failed.
        if !(run.style == Style::Text && io::stdout().is_terminal()) {
            report.complaints().iter().for_each(complain);
        }
        Ok(match report.finish(run.not_compared.get().map_or(&[], Vec::as_slice))? {
            true => ExitCode::SUCCESS,
            false if unusable => ExitCode::from(UNUSABLE),
            false => ExitCode::FAILURE,
        })
    }
}

impl Run {
    fn is_measuring(&self) -> bool {
        self.options.write_bounds.is_some()
            && self.options.write_known_failures.is_some()
            && self.measured.get().is_none()
    }

    /// Finds the bounds in a pass of their own. Which rows fail depends on them, since a bound also says how near to the
    /// least normal number the underflow flag is left open.
    fn measure(run: &Arc<Self>) -> Result<()> {
        let sources = Listing::of(&run.options.paths).sources;
        if let Some(Source { path, .. }) = sources.iter().find(|source| source.bytes().is_none()) {
            bail!("writing both the bounds and the known failures reads the rows twice: save `{path}` to a file first");
        }
        let bar = progress_bar(&sources)?;
        let mut report = Report::new(Style::Text, Box::new(io::sink()));
        let reached = Run::judge_all(run, sources, &bar, &mut report);
        bar.finish_and_clear();
        reached?;
        if !report.complaints().is_empty() {
            bail!("the bounds and the known failures were not written: {}", report.complaints().join("; "));
        }
        let bytes = run.bounds.rewrite(report.accuracy().excused());
        let bounds = Bounds::read(&bytes)?;
        run.measured.get_or_init(|| (bytes, bounds));
        Ok(())
    }

    fn judge_all(run: &Arc<Self>, sources: Vec<Source>, bar: &ProgressBar, report: &mut Report) -> Result<Reached> {
        let options = &run.options;
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = options.jobs.map_or(if run.engine.is_parallel() { cores } else { 1 }, usize::from);
        let unstated = Unstated { function: options.function, testfloat: options.testfloat };
        let (reading, shared) = (bar.clone(), Arc::clone(run));
        let mut reached = Reached::default();
        let endings = pipeline::run(
            threads,
            move |queue| {
                _ = sources
                    .into_iter()
                    .all(|source| source.read(unstated, threads, &reading, &|batch| queue.push(batch)))
            },
            move || Ok(Judging { judge: shared.judge()?, run: Arc::clone(&shared) }),
            |Judged { batch, section, observed, first_failure, gave_up }| {
                let path = &batch.source.path;
                if batch.first {
                    report.start_file(path)?;
                }
                report.section(section)?;
                reached.observed.merge(observed);
                reached.first_failure = reached.first_failure.take().or(first_failure);
                bar.set_message(format!("{} rows, {} failed", report.counts().total, report.counts().failed));
                if let Some(why) = gave_up {
                    report.end_file(None)?;
                    report.complain(format_args!("gave up, and did not run the other rows: {why}"));
                    reached.engine_failed = true;
                    return Ok(ControlFlow::Break(()));
                }
                if let Some(end) = batch.end {
                    report.end_file(end.as_ref().err().map(String::as_str))?;
                    reached.unreadable |= end.is_err();
                    // A selection leaves most files with no row.
                    let is_empty = batch.first && batch.rows.rows().len() == 0 && run.selected.is_empty();
                    if end.is_ok() && is_empty {
                        report.note(format_args!("{path}: no row"));
                    }
                    end.into_iter().flatten().for_each(|note| report.note(format_args!("{path}: {note}")));
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        reached.engine_failed |= !endings.is_empty();
        endings.first().into_iter().for_each(|why| report.complain(why));
        Ok(reached)
    }

    fn judge(&self) -> Result<Judge> {
        let options = &self.options;
        let tolerance = (options.ulps.map(Tolerance::Ulps))
            .or(options.max_error.map(Tolerance::MaxError))
            .or(options.bounds.as_ref().map(|_| Tolerance::Bounds(self.bounds.clone())))
            .or(self.measured.get().map(|(_, bounds)| Tolerance::Bounds(bounds.clone())))
            .or(options.write_bounds.as_ref().map(|_| Tolerance::MaxError(f64::INFINITY)));
        let judge = Judge::new(self.engine.connect()?).with_tolerance(tolerance);
        let judge = judge.with_precision(options.precision).with_errata(!options.no_errata);
        if !self.is_measuring() {
            self.not_compared.get_or_init(|| judge.not_compared());
        }
        Ok(judge)
    }

    /// What can be said, and written, only once all rows have run.
    fn conclude(&self, reached: &Reached, scope: &Scope, report: &mut Report) {
        let (options, counts) = (&self.options, report.counts());
        if counts.total == 0 && !reached.unreadable && options.rows.is_empty() {
            let files: Vec<_> = options.paths.iter().map(|path| path.to_string_lossy()).collect();
            let kind = if options.operations.is_empty() { "" } else { " of that operation" };
            let place = if files.is_empty() { "the bundled corpora".to_owned() } else { files.join(", ") };
            let advice = if kind.is_empty() { "; a row is a line such as `sqrt 53 n 4 = 2 0 -`" } else { "" };
            report.complain(format_args!("no row{kind} in {place}{advice}"));
        }
        let unselected = options.operations.iter().zip(&self.selected).filter(|(_, selected)| !selected.load(Relaxed));
        unselected.for_each(|(wanted, _)| report.note(format_args!("no row has the operation `{}`", wanted.spelled)));
        for (RowName(name), _) in options.rows.iter().zip(&self.selected).filter(|(_, found)| !found.load(Relaxed)) {
            report.complain(format_args!("no row has the name `{name}`; give the same paths as the run that named it"));
        }
        let is_for_reading = self.style == Style::Text && options.write_known_failures.is_none();
        if let Some(name) = reached.first_failure.as_ref().filter(|_| is_for_reading && options.rows.is_empty()) {
            report.note(format_args!("to run the first row that failed alone, add --row {}", selection::quoted(name)));
        }

        let is_whole = !reached.unreadable && !reached.engine_failed;
        let write = |report: &mut Report, path: &Path, bytes: &[u8]| {
            let written = match is_whole && counts.executable > 0 {
                true => store::replace_file(path, bytes).map_err(|error| error.to_string()),
                false => Err("no row ran, a file could not be read, or the engine did not last the run".to_owned()),
            };
            match &written {
                Ok(()) => report.note(format_args!("wrote {}", path.display())),
                Err(why) => report.complain(format_args!("{} was not written: {why}", path.display())),
            }
            written.is_ok()
        };
        if let Some(path) = &options.write_bounds {
            let measured = self.measured.get().map(|(bytes, _)| bytes.clone());
            let bytes = measured.unwrap_or_else(|| self.bounds.rewrite(report.accuracy().excused()));
            write(report, path, &bytes);
        }
        if let Some(path) = &options.write_known_failures {
            let (bytes, notes) = self.known.rewrite(&reached.observed, scope);
            if write(report, path, &bytes) {
                report.know_failures();
                notes.iter().for_each(|note| report.note(format_args!("{}, {note}", path.display())));
            }
        } else if is_whole {
            let stale = self.known.stale(&reached.observed, scope);
            stale.iter().for_each(|line| {
                report.complain(format_args!("known failures, {line}; --write-known-failures brings them up to date"))
            });
        }
    }
}

struct Judging {
    run: Arc<Run>,
    judge: Judge,
}

struct Judged {
    batch: Batch,
    section: Section,
    observed: Observed,
    first_failure: Option<String>,
    gave_up: Option<String>,
}

impl Worker for Judging {
    type Job = Batch;
    type Done = Judged;

    fn work(&mut self, batch: Batch) -> Judged {
        let Run { options, style, known, selected, .. } = &*self.run;
        let Source { path, name, .. } = &*batch.source;
        let mut section = Section::new(*style, options.strict_supported);
        let mut observed =
            if options.write_known_failures.is_some() { Observed::recording() } else { Observed::default() };
        let mut left_out = Observed::default();
        let mut rows = batch.rows.rows().filter(|row| {
            let mut is_wanted = selected.is_empty();
            let by_operation = options.operations.iter().map(|wanted| wanted.selects(row));
            let by_name = options.rows.iter().map(|wanted| wanted.selects(&batch.source, row));
            for (_, selected) in by_operation.chain(by_name).zip(selected).filter(|(selects, _)| *selects) {
                selected.store(true, Relaxed);
                is_wanted = true;
            }
            let runs = is_wanted || (options.rows.is_empty() && selection::may_be_any(row));
            if !runs {
                known.observe(name, row, &mut left_out);
            }
            runs
        });
        let mut first_failure = None;
        known.run_all(&mut self.judge, name, &mut rows, &mut observed, &mut |row, verdict| {
            if matches!(verdict.outcome, Outcome::Failed(_)) && !verdict.known {
                first_failure.get_or_insert_with(|| format!("{name}/{}", row.id()));
            }
            section.add(path, row, verdict)
        });
        drop(rows);
        observed.merge(left_out);
        Judged { section, observed, first_failure, gave_up: self.judge.gave_up(), batch }
    }

    fn finish(mut self) -> Option<String> {
        self.judge.finish().err().map(|error| error.to_string())
    }
}

/// A bar on standard error, drawn only if that is a terminal.
fn progress_bar(sources: &[Source]) -> Result<ProgressBar> {
    let (bar, template) = match sources.iter().map(Source::bytes).sum() {
        Some(bytes) => (ProgressBar::new(bytes), "{bar:30} {percent:>3}%  {msg}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}  {msg}"),
    };
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}

/// Standard output, with the progress bar kept out of its way.
struct AroundProgress(ProgressBar);

impl Write for AroundProgress {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.suspend(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
