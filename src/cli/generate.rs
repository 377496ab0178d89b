//! `lastbit generate`.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Context as _, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lastbit::generate::{Draw, Family, Input, Request, Targets, intervals};
use lastbit::judge::FloatCall;
use lastbit::plumbing::{BINARY64_BOUNDS, ieee_row, suggest, tightest_statement};
use lastbit::{Context, Flags, Format, Operation, Round, interval};

/// The greatest precision. Finding a hard case takes some dozens of calls at three times as many bits.
const MAX_BITS: u32 = 1 << 14;

/// How many draws in a row may bring nothing new before a family counts as spent, as it soon is in a small format.
const PATIENCE: usize = 100;

/// Prints fresh ieee rows or ITL cases, with the results of lastbit's engine
#[derive(clap::Args)]
pub struct Generate {
    /// Operations, by their names in rows [default: all]
    #[arg(long, short, value_name = "OP,...", value_delimiter = ',')]
    operation: Vec<String>,
    /// Formats, which hold the operands too; or precisions in bits, whose operands may have any width [default: binary64]
    #[arg(long, short, value_name = "CONTEXT,...", value_delimiter = ',', value_parser = context)]
    precision: Vec<Context>,
    /// Roundings among n, na, z, u, d, a and o [default: n,z,u,d]
    #[arg(long, short, value_name = "R,...", value_delimiter = ',')]
    round: Vec<Round>,
    /// Kinds of operand [default: all]
    #[arg(long, short, value_name = "F,...", value_delimiter = ',', ignore_case = true, value_parser = families())]
    family: Vec<Family>,
    /// Rows for each operation, context, family and rounding, or cases for each ITL testcase; fewer if no more exist
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The seed of the operands
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print ITL cases with binary64 bounds. Naming an operation that only intervals have does so too
    #[arg(long)]
    intervals: bool,
}

fn families() -> impl TypedValueParser<Value = Family> {
    PossibleValuesParser::new(Family::ALL.map(Family::name)).try_map(|name| Family::from_name(&name).ok_or("no family"))
}

fn context(text: &str) -> Result<Context> {
    let context = match text.parse() {
        Ok(bits) => Context::unbounded(bits, Round::NearestEven)?,
        Err(_) => Context::ieee(
            text.parse().map_err(|error| anyhow!("neither a precision in bits nor a format: {error}"))?,
            Round::NearestEven,
        ),
    };
    ensure!(context.precision() <= MAX_BITS, "rows are generated with up to {MAX_BITS} bits");
    Ok(context)
}

fn or_default<T: Clone + PartialEq>(chosen: &[T], default: &[T]) -> Vec<T> {
    let all = if chosen.is_empty() { default } else { chosen };
    all.iter().enumerate().filter(|&(at, item)| !all[..at].contains(item)).map(|(_, item)| item.clone()).collect()
}

impl Generate {
    pub fn run(self) -> Result<ExitCode> {
        let only_for_intervals =
            |name: &String| Operation::from_name(name).is_none() && interval::Operation::from_name(name).is_some();
        let mut out = BufWriter::new(io::stdout().lock());
        if self.intervals || self.operation.iter().any(only_for_intervals) {
            self.write_cases(&mut out)?;
        } else {
            self.write_rows(&mut out)?;
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }

    fn operations<T: Copy + PartialEq>(
        &self,
        kind: &str,
        all: &[T],
        find: fn(&str) -> Option<T>,
        name: fn(T) -> &'static str,
    ) -> Result<Vec<T>> {
        let named = |word: &String| {
            let advice = || suggest(word, all.iter().map(|&operation| name(operation)));
            find(word).with_context(|| format!("`{word}` is no {kind} operation{}", advice()))
        };
        Ok(or_default(&self.operation.iter().map(named).collect::<Result<Vec<_>>>()?, all))
    }

    fn origin(&self) -> String {
        format!("lastbit={} seed={}", env!("CARGO_PKG_VERSION"), self.seed)
    }

    /// Up to `count` different lines from `next`, which draws from the stream with this name.
    fn lines(&self, stream: &str, mut next: impl FnMut(&mut Draw) -> Option<String>) -> impl Iterator<Item = String> {
        let (mut draw, mut seen) = (Draw::new(self.seed, stream), HashSet::new());
        let fresh = move || (0..PATIENCE).filter_map(|_| next(&mut draw)).find(|line| seen.insert(digest(line)));
        std::iter::from_fn(fresh).take(self.count as usize)
    }

    fn write_rows(&self, out: &mut impl Write) -> Result<()> {
        let contexts = or_default(&self.precision, &[Context::ieee(Format::Binary64, Round::NearestEven)]);
        let roundings = or_default(&self.round, &[Round::NearestEven, Round::TowardZero, Round::Up, Round::Down]);
        let contexts: Vec<_> =
            contexts.iter().flat_map(|context| roundings.iter().map(|&round| context.with_rounding(round))).collect();
        let mut header = Some(format!("# mpfr-ieee-v1 {}", self.origin()));
        for operation in self.operations("float", Operation::ALL, Operation::from_name, Operation::name)? {
            for family in or_default(&self.family, &Family::ALL) {
                for &context in &contexts {
                    // Each has its own stream, so that asking for more leaves the other rows as they were.
                    let call = FloatCall { operation, context, source: None, operands: &[], integer: 0 };
                    for line in
                        self.lines(&format!("{family} {call}"), |draw| row(&input(draw, family, operation, context)?))
                    {
                        header.take().map(|header| writeln!(out, "{header}")).transpose()?;
                        writeln!(out, "{line}")?;
                    }
                }
            }
        }
        ensure!(
            header.is_none(),
            "these families have no operands for these operations and contexts: `thresholds` needs a format, and `wide` a precision"
        );
        Ok(())
    }

    fn write_cases(&self, out: &mut impl Write) -> Result<()> {
        let is_binary64 = |context: &Context| {
            context.format().map_or(context.precision() == BINARY64_BOUNDS, |format| format == Format::Binary64)
        };
        ensure!(self.precision.iter().all(is_binary64), "interval cases have binary64 bounds");
        ensure!(self.round.is_empty() && self.family.is_empty(), "interval cases take neither --round nor --family");
        let operations = self.operations(
            "interval",
            interval::Operation::ALL,
            interval::Operation::from_name,
            interval::Operation::name,
        )?;
        writeln!(out, "// The tightest binary64 results; {}", self.origin())?;
        for operation in operations {
            for &decorated in intervals::forms(operation) {
                let name = intervals::testcase(operation, decorated);
                writeln!(out, "\ntestcase {name} {{")?;
                for line in self.lines(&name, |draw| {
                    tightest_statement(operation, &intervals::operands(draw, operation, decorated))
                }) {
                    writeln!(out, "    {line};")?;
                }
                writeln!(out, "}}")?;
            }
        }
        Ok(())
    }
}

/// What is kept of a line to know it again. It is the same in every run.
fn digest(line: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(line)
}

fn input(draw: &mut Draw, family: Family, operation: Operation, context: Context) -> Option<Input> {
    match context.format() {
        Some(_) => family.draw_fitted(draw, operation, context),
        None => {
            family.draw(draw, &Request { operation, round: context.rounding(), targets: &Targets::Only(vec![context]) })
        }
    }
}

/// The row, unless the engine refuses the call, or its result depends on where an unbounded range ends.
fn row(&Input { operation, context, ref operands, integer }: &Input) -> Option<String> {
    let results = match operation.results().count() {
        1 => vec![context.apply(operation, operands, integer).ok()?],
        _ => <[_; 2]>::from(context.apply_pair(operation, operands, integer).ok()?).into(),
    };
    let at_an_end = |result: &lastbit::Rounded| {
        let stepped = result.value.exponent().is_some_and(|exponent| exponent.abs() == lastbit::MAX_EXPONENT);
        stepped || !(result.flags & (Flags::OVERFLOW | Flags::UNDERFLOW)).is_empty()
    };
    if context.format().is_none() && results.iter().any(at_an_end) {
        return None;
    }
    Some(ieee_row(&FloatCall { operation, context, source: None, operands, integer }, &results))
}
