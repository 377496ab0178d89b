//! The first call in a new process, which is what every row costs under nextest.

use std::process::Command;

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use lastbit::{Context, Operation, Round};
use lastbit_oracle::generate::{Arguments, Draw};

use crate::floats::{Cells, lastbit_contender, mpfr_contender};
use crate::table;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    cells: Cells,
    /// Processes to start for each cell and library; the quickest counts.
    #[arg(long, default_value_t = 5)]
    runs: u32,
}

impl Options {
    pub fn run(&self) -> Result<()> {
        println!("\nThe first call in a new process: lastbit's time (as a multiple of MPFR's)\n");
        table::heading("bits", &self.cells.precisions());
        for operation in self.cells.operations() {
            let cells = self.cells.precisions().into_iter().map(|bits| self.cell(operation, bits));
            table::row(operation.name(), cells.collect::<Result<Vec<_>>>()?);
        }
        Ok(())
    }

    fn cell(&self, operation: Operation, bits: u32) -> Result<String> {
        let mut best = [None; 2];
        for _ in 0..self.runs {
            for (best, library) in best.iter_mut().zip([&[][..], &["--mpfr"]]) {
                let arguments =
                    ["one-call".into(), operation.to_string(), bits.to_string(), self.cells.seed.to_string()];
                let output = Command::new(std::env::current_exe()?).args(arguments).args(library).output()?;
                ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
                let time = String::from_utf8(output.stdout)?.trim().parse().ok();
                *best = time.into_iter().chain(*best).reduce(f64::min);
            }
        }
        let [lastbit, mpfr] = best;
        Ok(format!("{} ({})", table::time(lastbit), table::ratio(table::speedup(mpfr, lastbit))))
    }
}

/// The child process: prints the nanoseconds of one call, or nothing if MPFR lacks the operation.
#[derive(Args)]
pub struct OneCall {
    operation: String,
    bits: u32,
    seed: u64,
    #[arg(long)]
    mpfr: bool,
}

impl OneCall {
    pub fn run(&self) -> Result<()> {
        let operation = Operation::from_name(&self.operation).context("no such operation")?;
        let inputs = Vec::from_iter(Arguments::Full.draw(&mut Draw::new(self.seed, "first"), operation, self.bits));
        let contender = if self.mpfr {
            mpfr_contender(self.bits, Round::NearestEven, operation, inputs)?
        } else {
            Some(lastbit_contender(Context::unbounded(self.bits, Round::NearestEven)?, operation, &inputs))
        };
        if let Some(mut contender) = contender {
            println!("{}", contender(0..1).as_nanos());
        }
        Ok(())
    }
}
