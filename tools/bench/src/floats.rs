//! Float operations, warm, through the public API, against MPFR and Arb.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result};
use clap::{Args, ValueEnum};
use lastbit::{Context, Operation, Round};
use lastbit_oracle::generate::{Arguments, Draw};
use lastbit_oracle::options::{self, GROUPS};
use lastbit_oracle::{Input, Value, direction, mpfr};
use rug::ops::AssignRound;

use crate::arb::Arb;
use crate::race::{Contender, contender, race};
use crate::{plot, table};

/// Which operations and precisions to time.
#[derive(Args)]
pub struct Cells {
    /// Operations, or the groups arithmetic, algebraic, transcendental, other, special and c23.
    #[arg(long, short, value_delimiter = ',', value_parser = options::operations, default_value = "transcendental")]
    operation: Vec<Vec<Operation>>,
    /// Precisions in bits.
    #[arg(long, short, value_delimiter = ',', default_value = "24,53,113,256,1024,4096,32768")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(lastbit::MAX_PRECISION)))]
    precision: Vec<u32>,
    /// Instead, draw this many precisions, evenly in their logarithm, between the least and the greatest of those.
    #[arg(long, value_name = "COUNT")]
    draw: Option<usize>,
    /// The seed of the inputs, and of drawn precisions.
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl Cells {
    pub fn operations(&self) -> Vec<Operation> {
        self.operation.concat()
    }

    pub fn precisions(&self) -> Vec<u32> {
        let (Some(count), Some(&least), Some(&most)) =
            (self.draw, self.precision.iter().min(), self.precision.iter().max())
        else {
            return self.precision.clone();
        };
        let mut draw = Draw::new(self.seed, "precisions");
        let mut precision = || {
            f64::from(least)
                * (f64::from(most) / f64::from(least)).powf(draw.between(0, 1 << 20) as f64 / f64::from(1 << 20))
        };
        let mut drawn: Vec<u32> = (0..count).map(|_| precision().round() as u32).collect();
        drawn.sort_unstable();
        drawn.dedup();
        drawn
    }
}

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    cells: Cells,
    /// Roundings among n, z, u, d and a.
    #[arg(long, short, value_delimiter = ',', value_parser = options::rounding, default_value = "n")]
    round: Vec<Round>,
    /// Kinds of argument.
    #[arg(long, short, value_delimiter = ',', default_value = "full")]
    kind: Vec<Arguments>,
    /// Decimal numbers to take as the first operand, each in a table of its own. They are rounded to the precision.
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, conflicts_with = "kind")]
    at: Vec<String>,
    /// Milliseconds to spend on each cell.
    #[arg(long, short, default_value_t = 60)]
    time: u64,
    /// Also time Arb, from this FLINT 3 library (libflint.so).
    #[arg(long, env = "LASTBIT_FLINT")]
    flint: Option<PathBuf>,
    /// Run lastbit alone, for a profiler.
    #[arg(long)]
    alone: bool,
    /// Print times beside the ratios.
    #[arg(long)]
    times: bool,
    /// Draw the geometric means of the first table's groups into this SVG file.
    #[arg(long)]
    plot: Option<PathBuf>,
}

/// Nanoseconds a call.
#[derive(Clone, Copy, Default)]
struct Times {
    lastbit: Option<f64>,
    mpfr: Option<f64>,
    arb: Option<f64>,
}

/// What one table times.
#[derive(Clone, Copy)]
struct Setting<'a> {
    kind: Arguments,
    first_operand: Option<&'a str>,
    round: Round,
}

impl Options {
    fn settings(&self) -> Vec<Setting<'_>> {
        let first_operands = self.at.iter().map(|x| Some(x.as_str())).chain(self.at.is_empty().then_some(None));
        let arguments = first_operands.flat_map(|x| self.kind.iter().map(move |&kind| (kind, x)));
        arguments
            .flat_map(|(kind, first_operand)| {
                self.round.iter().map(move |&round| Setting { kind, first_operand, round })
            })
            .collect()
    }

    pub fn run(&self) -> Result<()> {
        let arb = self.flint.as_deref().map(Arb::load).transpose()?;
        let mut plot = self.plot.as_deref();
        for setting in self.settings() {
            let kind = setting.kind.to_possible_value().context("no kind is hidden")?;
            let arguments =
                setting.first_operand.map_or_else(|| format!("{} arguments", kind.get_name()), |x| format!("at {x}"));
            let times = if self.times { " (lastbit's time / MPFR's)" } else { "" };
            println!("\nSpeed over MPFR{times}: {arguments}, rounding {}\n", setting.round.letters());
            let means = self.table(setting, arb.as_ref())?;
            if let Some(path) = plot.take() {
                plot::draw(path, &self.cells.precisions(), &means)?;
            }
        }
        Ok(())
    }

    /// Prints a row for each operation, then the geometric mean of each group, which it also returns.
    fn table(&self, setting: Setting, arb: Option<&Arb>) -> Result<Vec<plot::Line>> {
        let precisions = self.cells.precisions();
        table::heading("bits", &precisions);
        let mut rows = Vec::new();
        for operation in self.cells.operations() {
            let cells = precisions.iter().map(|&bits| self.cell(operation, bits, setting, arb));
            let cells = cells.collect::<Result<Vec<_>>>()?;
            table::row(operation.name(), cells.iter().map(|cell| self.text(cell)));
            rows.push((operation, cells));
        }
        let mut means = Vec::new();
        for group in GROUPS {
            let members: Vec<_> = rows.iter().filter(|(operation, _)| options::group(*operation) == group).collect();
            let over_arb = |column: usize| {
                table::geometric_mean(
                    members.iter().map(|(_, cells)| table::speedup(cells[column].lastbit, cells[column].arb)),
                )
            };
            let contenders: [(_, fn(&Times) -> _); 2] = [("lastbit", |cell| cell.lastbit), ("Arb", |cell| cell.arb)];
            for (contender, time) in contenders {
                let mean = |column: usize| {
                    let cells = members.iter().map(|(_, cells)| &cells[column]);
                    table::geometric_mean(cells.map(|cell| table::speedup(time(cell), cell.mpfr)))
                };
                let ratios: Vec<_> = (0..precisions.len()).map(mean).collect();
                if ratios.iter().any(Option::is_some) {
                    let name = format!("{contender}, {group}");
                    table::row(&format!("**mean: {name}**"), ratios.iter().copied().map(table::ratio));
                    means.push(plot::Line { name, ratios });
                }
            }
            if (0..precisions.len()).any(|column| over_arb(column).is_some()) {
                table::row(
                    &format!("**mean: lastbit over Arb, {group}**"),
                    (0..precisions.len()).map(over_arb).map(table::ratio),
                );
            }
        }
        Ok(means)
    }

    fn text(&self, cell: &Times) -> String {
        match table::speedup(cell.lastbit, cell.mpfr) {
            None => table::time(cell.lastbit),
            ratio if self.times => {
                format!("{} ({} / {})", table::ratio(ratio), table::time(cell.lastbit), table::time(cell.mpfr))
            }
            ratio => table::ratio(ratio),
        }
    }

    fn cell(&self, operation: Operation, bits: u32, setting: Setting, arb: Option<&Arb>) -> Result<Times> {
        let Setting { kind, first_operand, round } = setting;
        // Enough inputs that neither the branch predictor nor one table entry decides; fewer where each is slow.
        let cost = if options::group(operation) == "special" { 8 } else { 1 } * bits.div_ceil(256).min(512).pow(2);
        let count = (512 / cost as usize).max(if bits <= 40_000 { 16 } else { 1 });
        let batch = if options::group(operation) == "arithmetic" { count } else { count.div_ceil(16) };
        let mut draw = Draw::new(self.cells.seed, &format!("{operation} {bits}"));
        let Some(mut inputs) = (0..count).map(|_| kind.draw(&mut draw, operation, bits)).collect::<Option<Vec<_>>>()
        else {
            return Ok(Times::default());
        };
        if let Some(text) = first_operand {
            let x = rug::Float::with_val(bits, rug::Float::parse(text).with_context(|| format!("--at {text}"))?);
            inputs.iter_mut().for_each(|input| input.operands[0] = x.clone());
        }
        let mut ours = lastbit_contender(Context::unbounded(bits, round)?, operation, &inputs);
        // The first dozen calls at a length go without tables, and the next ones fill them.
        ours(0..count);
        let arb = arb.filter(|_| !self.alone).and_then(|arb| arb.contender(operation, bits, &inputs));
        let mpfr = mpfr_contender(bits, round, operation, inputs)?.filter(|_| !self.alone);
        let [lastbit, mpfr, arb] = race([Some(ours), mpfr, arb], count, batch, Duration::from_millis(self.time));
        Ok(Times { lastbit, mpfr, arb })
    }
}

/// The cheapest operations are called directly on both sides: finding them in a table would show in their times.
pub fn lastbit_contender(context: Context, operation: Operation, inputs: &[Input]) -> Contender<'static> {
    let convert = |input: &Input| (input.operands.iter().map(|x| Value::from(x).to_engine()).collect(), input.integer);
    let inputs: Vec<(Vec<lastbit::Float>, i64)> = inputs.iter().map(convert).collect();
    macro_rules! calling {
        (|$x:ident, $n:pat_param| $call:expr) => {
            contender(inputs, move |($x, $n)| {
                let result = $call;
                assert!(black_box(&result).is_ok(), "{operation} failed, so its time would mean nothing");
            })
        };
    }
    match operation {
        Operation::Add => calling!(|x, _| context.add(&x[0], &x[1])),
        Operation::Sub => calling!(|x, _| context.sub(&x[0], &x[1])),
        Operation::Mul => calling!(|x, _| context.mul(&x[0], &x[1])),
        Operation::Div => calling!(|x, _| context.div(&x[0], &x[1])),
        Operation::Fma => calling!(|x, _| context.fma(&x[0], &x[1], &x[2])),
        Operation::Sqrt => calling!(|x, _| context.sqrt(&x[0])),
        Operation::Sincos => calling!(|x, _| context.sincos(&x[0])),
        _ => calling!(|x, n| context.apply(operation, x, *n)),
    }
}

/// MPFR writes into a result that is already allocated. `None` if it lacks the operation.
pub fn mpfr_contender(
    bits: u32,
    round: Round,
    operation: Operation,
    inputs: Vec<Input>,
) -> Result<Option<Contender<'static>>> {
    let round = direction(round).context("MPFR has no rounding na or o")?;
    let mut result = rug::Float::new(bits);
    macro_rules! calling {
        ($operation:expr) => {
            Some(contender(inputs, move |input| {
                black_box(mpfr::call($operation, &mut result, &input.operands, input.integer, round));
            }))
        };
    }
    Ok(match operation {
        Operation::Sincos => {
            let mut cosine = result.clone();
            Some(contender(inputs, move |input| {
                black_box((&mut result, &mut cosine).assign_round(input.operands[0].sin_cos_ref(), round));
            }))
        }
        _ if !mpfr::has(operation) => None,
        Operation::Add => calling!(Operation::Add),
        Operation::Sub => calling!(Operation::Sub),
        Operation::Mul => calling!(Operation::Mul),
        Operation::Div => calling!(Operation::Div),
        Operation::Fma => calling!(Operation::Fma),
        Operation::Sqrt => calling!(Operation::Sqrt),
        _ => calling!(operation),
    })
}
