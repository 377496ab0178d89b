//! `lastbit check` on a large file, against MPFR doing no more than evaluating the same rows on one thread.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use lastbit::Round;
use lastbit_oracle::corpora::ELEMENTARY;
use lastbit_oracle::generate::{Arguments, Draw};
use lastbit_oracle::rows::RowFormat;
use lastbit_oracle::{Truth, direction, mpfr};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::race::{contender, race};
use crate::table;

const BITS: u32 = 53;
/// Rows timed at a time, which keeps this process small: a child's peak memory starts from its parent's.
const CHUNK: usize = 2000;

#[derive(Args)]
pub struct Options {
    /// The command to time.
    #[arg(long, default_value = "target/release/lastbit")]
    lastbit: PathBuf,
    /// Rows in the file.
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1..))]
    rows: u32,
    /// Times to run the command; the quickest counts.
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The seed of the inputs.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write the rows to this file and keep it, for a profiler.
    #[arg(long)]
    keep: Option<PathBuf>,
}

impl Options {
    pub fn run(&self) -> Result<()> {
        ensure!(self.lastbit.is_file(), "{} is missing: run `cargo build --release`", self.lastbit.display());
        let folder = tempfile::tempdir()?;
        let path = self.keep.clone().unwrap_or_else(|| folder.path().join("rows.txt"));
        let mpfr = self.write_rows(BufWriter::new(std::fs::File::create(&path)?))?;
        let mut best = Duration::MAX;
        for _ in 0..self.runs {
            let start = Instant::now();
            let status = Command::new(&self.lastbit).arg("check").arg(&path).stdout(Stdio::null()).status()?;
            best = best.min(start.elapsed());
            ensure!(status.success(), "the rows did not pass, so the time would mean nothing");
        }
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        let processor = (usage.user_time() + usage.system_time()).num_nanoseconds() as f64 / f64::from(self.runs);
        let wall = best.as_secs_f64() * 1e9;
        println!();
        table::heading("rows", &["MPFR alone", "`lastbit check`", "ratio", "its processor time", "its peak memory"]);
        let [reference, elapsed, processor] = [mpfr, wall, processor].map(|time| table::time(Some(time)));
        let memory = format!("{} MB", usage.max_rss() / 1024);
        table::row(&self.rows.to_string(), [reference, elapsed, table::ratio(Some(mpfr / wall)), processor, memory]);
        Ok(())
    }

    /// Writes the file, and returns the nanoseconds that MPFR needs for its rows.
    fn write_rows(&self, mut file: impl Write) -> Result<f64> {
        let mut draw = Draw::new(self.seed, "check");
        let roundings: Vec<_> =
            Round::VERSION_1.into_iter().filter_map(|round| Some((round, direction(round)?))).collect();
        write!(file, "{}", RowFormat::Elementary.header(self.seed))?;
        let mut total = 0.0;
        for first in (0..self.rows as usize).step_by(CHUNK) {
            let (count, mut calls) = (CHUNK.min(self.rows as usize - first), Vec::new());
            for _ in 0..count {
                let (operation, (round, mode)) = (draw.pick(&ELEMENTARY), draw.pick(&roundings));
                let input = Arguments::Full.draw(&mut draw, operation, BITS).context("every domain has such inputs")?;
                writeln!(file, "{}", RowFormat::Elementary.row(&input, round, &Truth::of(&input)?.round(round)))?;
                calls.push((input, mode));
            }
            let mut result = rug::Float::new(BITS);
            let mpfr = contender(calls, move |(input, mode)| {
                mpfr::call(input.operation, &mut result, &input.operands, input.integer, *mode);
            });
            total += race([Some(mpfr)], count, 100, Duration::ZERO)[0].unwrap_or_default() * count as f64;
        }
        file.flush()?;
        Ok(total)
    }
}
