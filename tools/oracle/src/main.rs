//! The `oracle` command: writes row files from MPFR, and soaks the engine against it.

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use std::{fs, io, thread};

use anyhow::{Context as _, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};
use lastbit::{Operation, Round};
use lastbit_oracle::corpora::{self, Block};
use lastbit_oracle::generate::{self, Family, Targets};
use lastbit_oracle::kernels::{self, Findings};
use lastbit_oracle::options::{operations, rounding, targets};
use lastbit_oracle::rows::RowFormat;
use lastbit_oracle::soak::{Soak, native};
use lastbit_oracle::{Target, interval};

/// Writes row files from MPFR, and soaks lastbit's engine against it.
#[derive(Parser)]
enum Command {
    /// Write the committed corpora.
    Corpora {
        /// Write nothing, and fail if a file differs from what would be written.
        #[arg(long)]
        check: bool,
        /// The folder of the corpora.
        #[arg(long, default_value = "testdata")]
        into: PathBuf,
    },
    /// Print a file of ieee rows.
    Generate {
        #[command(flatten)]
        selection: Selection,
        /// Roundings among n, na, z, u, d, a and o [default: all].
        #[arg(long, short, value_delimiter = ',', value_parser = rounding)]
        round: Vec<Round>,
        /// Rows for each operation, family and rounding.
        #[arg(long, default_value_t = 1)]
        count: usize,
        /// Round the operands into the context, for a library that takes no others.
        #[arg(long)]
        fit: bool,
    },
    /// Print an ITL file of binary64 interval cases.
    Intervals {
        /// Operations, by their ITL names [default: all].
        #[arg(long, short, value_delimiter = ',')]
        #[arg(value_parser = |name: &str| lastbit::interval::Operation::from_name(name).ok_or("not an operation"))]
        operation: Vec<lastbit::interval::Operation>,
        /// Cases for each operation, bare and again decorated.
        #[arg(long, default_value_t = 10)]
        count: usize,
        /// The seed of the operands.
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Compare the engine with MPFR, and print each disagreement as an ieee row.
    Soak {
        #[command(flatten)]
        selection: Selection,
        /// Cases to compare. Each input is seven cases, one for each rounding.
        #[arg(long, default_value_t = 1_000_000)]
        count: u64,
        /// Threads [default: one for each core]. The cases do not depend on it.
        #[arg(long)]
        threads: Option<NonZero<usize>>,
        /// About how many faulty inputs to print for each operation.
        #[arg(long, default_value_t = 3)]
        show: u64,
        /// Seconds after which one input counts as a stall, which ends the run.
        #[arg(long, default_value_t = 60)]
        patience: u64,
        /// Print each input to standard error before it runs.
        #[arg(long)]
        trace: bool,
        /// Print the cases, faults and time of every operation, not only of those with a fault.
        #[arg(long)]
        table: bool,
    },
    /// Check that each kernel's enclosure holds the true value, and is narrow.
    Kernels {
        /// Lengths in 64-bit limbs. The default has both sides of each change of method.
        #[arg(long, short, value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..=1 << 18))]
        #[arg(
            default_value = "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,24,25,35,36,39,40,51,52,80,81,99,100,200,201"
        )]
        limbs: Vec<u32>,
        /// Arguments for each kernel at one limb. Longer lengths get fewer, and 40 at least.
        #[arg(long, default_value_t = 20_000)]
        count: u64,
        /// The seed of the arguments.
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

#[derive(Args)]
struct Selection {
    /// Operations, or the groups arithmetic, algebraic, transcendental, other, special, c23 and exact [default: all].
    #[arg(long, short, value_delimiter = ',', value_parser = operations)]
    operation: Vec<Vec<Operation>>,
    /// Kinds of input [default: all].
    #[arg(long, short, value_delimiter = ',', value_parser = families())]
    family: Vec<Family>,
    /// Contexts: precisions, ranges such as 2-4096, or formats such as binary64 [default: a mix].
    #[arg(long, short, value_delimiter = ',', value_parser = targets)]
    precision: Vec<Vec<Target>>,
    /// The largest precision in the default mix.
    #[arg(long, default_value_t = 4200, conflicts_with = "precision")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(lastbit::MAX_PRECISION)))]
    max_precision: u32,
    /// The seed of the inputs.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn or_all<T: Clone>(chosen: Vec<T>, all: &[T]) -> Vec<T> {
    if chosen.is_empty() { all.to_vec() } else { chosen }
}

impl Selection {
    fn block(&self, roundings: Vec<Round>, count: usize) -> Result<Block> {
        let targets = self.precision.concat();
        let block = Block {
            operations: or_all(self.operation.concat(), Operation::ALL),
            families: or_all(self.family.clone(), &Family::ALL),
            roundings: or_all(roundings, &Round::ALL),
            targets: if targets.is_empty() {
                Targets::UpTo(self.max_precision, &generate::FORMATS)
            } else {
                generate::only(targets)
            },
            count,
            fit: false,
        };
        ensure!(!cells(&block).is_empty(), "none of these families applies to these operations and contexts");
        Ok(block)
    }
}

fn cells(block: &Block) -> Vec<(Operation, Family)> {
    let pairs =
        block.operations.iter().flat_map(|&operation| block.families.iter().map(move |&family| (operation, family)));
    pairs.filter(|&(operation, family)| family.applies(operation, &block.targets)).collect()
}

fn write_corpora(folder: &Path, check: bool) -> Result<bool> {
    ensure!(
        folder.is_dir(),
        "{} is not a folder; run this at the top of the checkout, or give --into",
        folder.display()
    );
    let mut current = true;
    for (name, text) in corpora::committed() {
        let path = folder.join(name);
        if fs::read(&path).is_ok_and(|stored| stored == text.as_bytes()) {
            continue;
        }
        if check {
            println!("{} is not what `oracle corpora` writes", path.display());
            current = false;
        } else {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
            println!("wrote {}", path.display());
        }
    }
    Ok(current)
}

fn soak(soak: &Soak, threads: NonZero<usize>, table: bool) -> bool {
    print!("{}", RowFormat::Ieee.header(soak.seed));
    let tallies = soak.run(threads.get());
    for (operation, tally) in tallies.iter().filter(|(_, tally)| table || tally.faults > 0) {
        let (cases, faults, oracle, engine) = (tally.cases, tally.faults, tally.oracle_time, tally.engine_time);
        println!("# {operation:16} {cases:9} cases {faults:7} faults   oracle {oracle:8.1?}   engine {engine:8.1?}");
    }
    let (cases, faults) = tallies.values().fold((0, 0), |sum, tally| (sum.0 + tally.cases, sum.1 + tally.faults));
    println!("# {cases} cases, {faults} faults");
    faults == 0
}

fn check_kernels(lengths: &[u32], count: u64, seed: u64) -> bool {
    let mut sound = true;
    println!("kernel limbs enclosures error/radius bits-lost faults");
    for (operation, &limbs) in kernels::OPERATIONS.into_iter().flat_map(|op| lengths.iter().map(move |n| (op, n))) {
        let Findings { enclosures, worst_error, most_bits_lost, faults } =
            kernels::check(operation, limbs, (count / u64::from(limbs).pow(2)).max(40), seed);
        println!("{operation:6} {limbs:5} {enclosures:10} {worst_error:12.3} {most_bits_lost:9} {:6}", faults.len());
        faults.iter().take(2).for_each(|fault| println!("  {fault}"));
        sound &= faults.is_empty();
    }
    sound
}

fn print(text: &str) -> Result<bool> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(true),
    }
}

fn run(command: Command) -> Result<bool> {
    match command {
        Command::Corpora { check, into } => write_corpora(&into, check),
        Command::Generate { selection, round, count, fit } => {
            let rows =
                Block { fit, ..selection.block(round, count)? }.rows(RowFormat::Ieee, selection.seed, "generate");
            print(&(RowFormat::Ieee.header(selection.seed) + &rows))
        }
        Command::Intervals { operation, count, seed } => {
            print(&interval::file(&or_all(operation, lastbit::interval::Operation::ALL), count, seed))
        }
        Command::Kernels { limbs, count, seed } => Ok(check_kernels(&limbs, count, seed)),
        Command::Soak { selection, count, threads, show, patience, trace, table } => {
            let block = selection.block(Vec::new(), 1)?;
            let cells = cells(&block);
            let (seed, patience) = (selection.seed, Duration::from_secs(patience));
            let plan = Soak {
                engine: native,
                seed,
                cases: count,
                cells,
                targets: block.targets,
                shown: show,
                patience,
                trace,
            };
            Ok(soak(&plan, threads.map_or_else(thread::available_parallelism, Ok)?, table))
        }
    }
}

fn families() -> impl TypedValueParser<Value = Family> {
    PossibleValuesParser::new(Family::ALL.map(Family::name)).try_map(|name| Family::from_name(&name).ok_or("no family"))
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(success) => ExitCode::from(u8::from(!success)),
        Err(error) => {
            eprintln!("oracle: {error:#}");
            ExitCode::from(2)
        }
    }
}
