//! `lastbit check`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use lastbit::corpus::{Function, Row, RowFormat};
use lastbit::judge::{Engines, Judge, KnownFailures, Observed};
use lastbit::pipe::Remote;
use lastbit::report::{Report, Section, Style};
use lastbit::{MAX_PRECISION, interval, store};

use crate::sources::{self, Batch, Source};
use crate::{UNUSABLE, complain, pipeline};

/// Runs the rows of MPFR and ITL files, and reports each one that does not pass
#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 on success, 1 when a row fails or cannot be read, and 2 for a wrong call, a file \
                        that cannot be opened or whose format cannot be told, or no row at all."
)]
pub struct Check {
    /// Files, folders, or - for standard input. With none, the bundled corpora
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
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
    #[arg(long = "operation", value_name = "OP")]
    operations: Vec<String>,
    /// The function of data_check files [default: from each file's name]
    #[arg(long, value_name = "F", value_parser = function)]
    function: Option<Function>,
    /// Run ITL statements with bounds of this many bits
    #[arg(long, value_name = "P", default_value_t = 53)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PRECISION)))]
    precision: u32,
    /// Judge published statements as they stand, without their corrections
    #[arg(long)]
    no_errata: bool,
    /// Test the engine that this shell command starts, through the pipe protocol
    #[arg(long, value_name = "COMMAND")]
    exec: Option<String>,
    /// How long that engine may take over one call
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, requires = "exec")]
    timeout: Duration,
    /// How many rows run at once [default: one for each core, or 1 with --exec]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// A file of rows that are expected to fail, or are skipped
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// Write that file, or bring it up to date, keeping its comments and reasons
    #[arg(long, value_name = "FILE", conflicts_with = "known_failures")]
    write_known_failures: Option<PathBuf>,
}

fn function(name: &str) -> Result<Function, &'static str> {
    Function::from_name(name).ok_or("not a function of one argument, such as sqrt, log, inv or sin2pi")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("not a positive number of seconds")
}

/// What the threads share.
struct Run {
    options: Check,
    style: Style,
    known: KnownFailures,
    not_compared: OnceLock<Vec<String>>,
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let sources = sources::list(&self.paths);
        let names: Vec<String> = sources.iter().map(|source| format!("{}/", source.name)).collect();
        let progress = progress_bar(&sources)?;
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.jobs.map_or(if self.exec.is_some() { 1 } else { cores }, usize::from);
        let style = if self.json { Style::Json } else { self.format };
        let run =
            Arc::new(Run { known: self.read_known_failures()?, options: self, style, not_compared: OnceLock::new() });

        let mut report = Report::new(style, AroundProgress(progress.clone()));
        let mut observed = Observed::default();
        let mut all_read = true;
        let (function, reading, shared) = (run.options.function, progress.clone(), Arc::clone(&run));
        let ended = pipeline::run(
            threads,
            move |queue| sources.into_iter().for_each(|it| it.read(function, &reading, &|batch| _ = queue.push(batch))),
            move || {
                let (run, mut judge) = (Arc::clone(&shared), shared.judge()?);
                Ok(move |batch: Batch| (run.judge_batch(&mut judge, &batch), batch))
            },
            |((section, seen), batch)| {
                if batch.first {
                    report.start_file(&batch.source.path)?;
                }
                report.section(section)?;
                observed.merge(seen);
                progress.set_message(format!("{} rows, {} failed", report.counts().total, report.counts().failed));
                if let Some(error) = batch.end {
                    report.end_file(error.as_deref())?;
                    if let Some(error) = error {
                        all_read = false;
                        progress.suspend(|| complain(format_args!("{}: {error}", batch.source.path)));
                    }
                }
                Ok(())
            },
        );
        progress.finish_and_clear();
        ended?;
        let counts = report.counts();
        report.finish(run.not_compared.get().map_or(&[], Vec::as_slice))?;

        if counts.total == 0 && all_read {
            let files: Vec<_> = run.options.paths.iter().map(|path| path.to_string_lossy()).collect();
            let kind = if run.options.operations.is_empty() { "" } else { " of that operation" };
            let place = if files.is_empty() { "the bundled corpora".to_owned() } else { files.join(", ") };
            complain(format_args!("no row{kind} in {place}"));
        }
        if counts.total == 0 || !all_read {
            return Ok(ExitCode::from(UNUSABLE));
        }
        let succeeded = match &run.options.write_known_failures {
            Some(path) => {
                // Lines about files that this run did not read are not ours to drop.
                let text = run.known.rewrite(&observed, |pattern| names.iter().any(|name| pattern.starts_with(name)));
                store::replace_file(path, text.as_bytes())
                    .with_context(|| format!("cannot write {}", path.display()))?;
                counts.diagnostic == 0
            }
            None => {
                let has_published = names.iter().any(|name| name.starts_with(store::PUBLISHED));
                let stale =
                    run.known.stale(&observed, |pattern| has_published || !pattern.starts_with(store::PUBLISHED));
                stale.iter().for_each(|line| complain(format_args!("known failures, {line}")));
                stale.is_empty() && counts.succeeded(run.options.strict_supported)
            }
        };
        Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn read_known_failures(&self) -> Result<KnownFailures> {
        let to_update = self.write_known_failures.as_ref().filter(|path| path.exists());
        let Some(path) = self.known_failures.as_ref().or(to_update) else { return Ok(KnownFailures::default()) };
        let read = || anyhow::Ok(KnownFailures::read(std::fs::read(path)?)?);
        read().with_context(|| path.display().to_string())
    }

    /// Whether `--operation` keeps a row. One whose operation cannot be read may be any, so it stays.
    fn selects(&self, row: &Row<'_>) -> bool {
        if self.operations.is_empty() {
            return true;
        }
        let Some(written) = row.operation() else { return true };
        self.operations.iter().any(|wanted| {
            wanted.eq_ignore_ascii_case(written)
                || match row.format {
                    RowFormat::Itl => {
                        // `textToInterval` stands for the bare and the decorated one.
                        let plain = |name| interval::Operation::from_name(name);
                        plain(wanted).is_some() && plain(wanted) == plain(written)
                            || written.split_once('-').is_some_and(|(_, name)| name.eq_ignore_ascii_case(wanted))
                    }
                    RowFormat::Pow => wanted.eq_ignore_ascii_case("pown"),
                    _ => {
                        let plain = |name: &str| lastbit::Operation::from_name(&name.replace("rec_sqrt", "rsqrt"));
                        plain(wanted).is_some() && plain(wanted) == plain(written)
                    }
                }
        })
    }
}

impl Run {
    fn judge(&self) -> Result<Judge> {
        let engines = match &self.options.exec {
            Some(command) => Remote::shell(command, self.options.timeout).connect()?,
            None => Engines::native(),
        };
        let judge = Judge::new(engines).with_precision(self.options.precision).with_errata(!self.options.no_errata);
        self.not_compared.get_or_init(|| judge.not_compared());
        Ok(judge)
    }

    fn judge_batch(&self, judge: &mut Judge, batch: &Batch) -> (Section, Observed) {
        let Source { path, name, .. } = &*batch.source;
        let mut section = Section::new(self.style, self.options.strict_supported);
        let mut observed = Observed::default();
        for row in batch.rows.rows() {
            if !self.options.selects(&row) {
                self.known.observe(name, &row, &mut observed);
                continue;
            }
            let verdict = self.known.run(judge, name, &row, &mut observed);
            section.add(path, &row, &verdict);
            if self.options.write_known_failures.is_some() {
                observed.record(name, &row, &verdict);
            }
        }
        (section, observed)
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
