//! Binary64 intervals against inari, which runs in a process of its own because it needs its own build flags.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use lastbit::Interval;
use lastbit::Operation::{self, *};
use lastbit_oracle::generate::{Arguments, Draw};
use lastbit_oracle::options;

use crate::race::{Contender, race};
use crate::table;

/// What both libraries have.
const TIMED: [Operation; 25] = [
    Add, Sub, Mul, Div, Sqrt, Exp, Exp2, Exp10, Ln, Log2, Log10, Pow, Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sinh,
    Cosh, Tanh, Asinh, Acosh, Atanh,
];
const INARI: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/inari");

#[derive(Args)]
pub struct Options {
    /// Operations, or the groups arithmetic and transcendental.
    #[arg(long, short, value_delimiter = ',', value_parser = options::operations)]
    #[arg(default_value = "arithmetic,transcendental")]
    operation: Vec<Vec<Operation>>,
    /// Milliseconds to spend on each operation.
    #[arg(long, short, default_value_t = 200)]
    time: u64,
    /// The seed of the inputs.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Run lastbit alone, for a profiler.
    #[arg(long)]
    alone: bool,
}

impl Options {
    pub fn run(&self) -> Result<()> {
        let mut inari = (!self.alone).then(start_inari).transpose()?;
        println!();
        table::heading("binary64", &["lastbit", "inari", "speed over inari"]);
        let (chosen, mut ratios) = (self.operation.concat(), Vec::new());
        for operation in TIMED.into_iter().filter(|operation| chosen.contains(operation)) {
            let [ours, theirs] = self.race(operation, inari.as_mut())?;
            let ratio = table::speedup(ours, theirs);
            table::row(operation.name(), [table::time(ours), table::time(theirs), table::ratio(ratio)]);
            ratios.push((options::group(operation), ratio));
        }
        for group in options::GROUPS {
            let members = ratios.iter().filter(|(member, _)| *member == group).map(|(_, ratio)| *ratio);
            if let Some(mean) = table::geometric_mean(members) {
                table::row(&format!("**mean: {group}**"), [String::new(), String::new(), table::ratio(Some(mean))]);
            }
        }
        // Waiting closes its input, which ends it.
        inari.as_mut().map(Child::wait).transpose()?;
        Ok(())
    }

    fn race(&self, operation: Operation, inari: Option<&mut Child>) -> Result<[Option<f64>; 2]> {
        let (count, batch) = if options::group(operation) == "arithmetic" { (2048, 1024) } else { (512, 64) };
        let mut draw = Draw::new(self.seed, operation.name());
        let bounds = (0..count).map(|_| operands(&mut draw, operation)).collect::<Result<Vec<_>>>()?;
        let intervals = bounds.iter().flatten().map(|&[low, high]| Interval::new(low, high));
        let intervals = intervals.collect::<Result<Vec<_>, _>>()?;
        let ours: Contender = Box::new(|batch| time_operation!(operation.name(), &intervals.as_chunks().0[batch]));
        let theirs = inari.map(|inari| -> Contender {
            Box::new(|batch| ask(inari, operation, &bounds[batch]).expect("inari's process answers"))
        });
        Ok(race([Some(ours), theirs], count, batch, Duration::from_millis(self.time)))
    }
}

/// Two intervals in the operation's domain, from a few ulps wide to a quarter of their size. In arithmetic one in
/// eight holds zero, unless it is a divisor.
fn operands(draw: &mut Draw, operation: Operation) -> Result<[[f64; 2]; 2]> {
    let input = Arguments::Full.draw(draw, operation, 53).context("every domain has such inputs")?;
    Ok([0, input.operands.len() - 1].map(|index| {
        let x = input.operands[index].to_f64();
        let width = x / (1_u64 << draw.bits(2, 50)) as f64;
        let other = match operation {
            Add | Sub | Mul | Div if (operation != Div || index == 0) && draw.one_in(8) => -width,
            Acosh => x + width,
            _ => x - width,
        };
        [x.min(other), x.max(other)]
    }))
}

fn start_inari() -> Result<Child> {
    let cargo = |action: &str| {
        let mut cargo = Command::new("cargo");
        cargo.args([action, "--release", "--quiet"]).current_dir(INARI);
        cargo
    };
    ensure!(cargo("build").status().context("cannot run cargo")?.success(), "cannot build {INARI}");
    Ok(cargo("run").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?)
}

fn ask(inari: &mut Child, operation: Operation, pairs: &[[[f64; 2]; 2]]) -> Result<Duration> {
    let bounds: Vec<_> = pairs.as_flattened().as_flattened().iter().map(f64::to_string).collect();
    inari.stdin.as_mut().context("no pipe")?.write_all(format!("{operation} {}\n", bounds.join(" ")).as_bytes())?;
    let mut reply = String::new();
    BufReader::new(inari.stdout.as_mut().context("no pipe")?).read_line(&mut reply)?;
    Ok(Duration::from_nanos(reply.trim().parse()?))
}
