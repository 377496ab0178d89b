//! `lastbit eval`: the right result of one operation.

use std::cmp::Ordering;
use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use lastbit::interval::{self, IntervalValue, Kind, Precision, Signal, Value};
use lastbit::{Context, Decoration, Error, Float, Format, Interval, Operands, Operation, Round};

/// Print the correctly rounded or tightest result of one operation
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastbit eval sin 0x1p1000 --precision 113 --round u
  lastbit eval exp -104 --context binary32
  lastbit eval sinRev '[0.5,1]' '[0,7]'")]
pub struct Eval {
    /// A float operation (sin, pow, fma) or an interval operation (sinRev, mid, overlap)
    operation: String,
    // Three arguments and not one list: a list that takes `-0x1p3` would take the options after it too.
    /// A number, an interval literal, or whatever else the operation takes
    #[arg(allow_hyphen_values = true, value_name = "OPERAND")]
    first: Option<String>,
    /// Its second operand
    #[arg(allow_hyphen_values = true, value_name = "SECOND")]
    second: Option<String>,
    /// Its third operand
    #[arg(allow_hyphen_values = true, value_name = "THIRD")]
    third: Option<String>,
    /// Bits of the result. Floats have an unbounded exponent range; intervals at 53 bits are binary64
    #[arg(long, value_name = "BITS", default_value_t = 53)]
    precision: u32,
    /// Round a float into binary16, bfloat16, binary32, binary64 or binary128
    #[arg(long, value_name = "FORMAT", conflicts_with = "precision", value_parser = format)]
    context: Option<Format>,
    /// How to round a float: n (the default), na, z, u, d or a
    #[arg(long, value_name = "MODE", value_parser = rounding)]
    round: Option<Round>,
}

fn format(name: &str) -> Result<Format> {
    Format::from_name(name).context("not one of binary16, bfloat16, binary32, binary64 and binary128")
}

fn rounding(letters: &str) -> Result<Round> {
    Round::from_letters(letters).context("not one of n, na, z, u, d and a")
}

/// Labelled lines of output.
type Report = Vec<(&'static str, String)>;

impl Eval {
    pub fn run(self) -> Result<ExitCode> {
        let operands: Vec<_> =
            [&self.first, &self.second, &self.third].into_iter().flatten().map(|it| it.trim()).collect();
        let has_interval = operands.iter().any(|operand| is_interval(operand));
        let report = match (Operation::from_name(&self.operation), interval::Operation::from_name(&self.operation)) {
            (Some(operation), _) if !has_interval => self.float(operation, &operands)?,
            (_, Some(operation)) => self.interval(operation, &operands)?,
            (Some(operation), None) => bail!("{operation} takes numbers, not intervals"),
            (None, None) => bail!("unknown operation `{}`", self.operation),
        };
        let mut output = std::io::stdout().lock();
        report.iter().try_for_each(|(label, text)| writeln!(output, "{label:<12} {text}"))?;
        Ok(ExitCode::SUCCESS)
    }

    fn float(&self, operation: Operation, texts: &[&str]) -> Result<Report> {
        let round = self.round.unwrap_or(Round::NearestEven);
        let context = match self.context {
            Some(format) => Context::ieee(format, round),
            None => Context::unbounded(self.precision, round)?,
        };
        let floats = operation.operands().floats();
        let count = floats + usize::from(operation.operands() == Operands::FloatAndInteger);
        ensure!(texts.len() == count, "{operation} takes {count} operand(s), and was given {}", texts.len());

        let mut report = Report::new();
        let operands = texts[..floats].iter().map(|text| number(text, context, &mut report));
        let operands = operands.collect::<Result<Vec<_>>>()?;
        let result = context.apply(operation, &operands, texts.get(floats).map_or(Ok(0), |text| integer(text))?)?;
        describe_number(&result.value, context, &mut report)?;
        let ternary = match result.ternary {
            Ordering::Less => "-1 (below the exact value)",
            Ordering::Equal => "0",
            Ordering::Greater => "1 (above the exact value)",
        };
        let flags: Vec<_> = result.flags.names().collect();
        report.push(("ternary", ternary.to_owned()));
        report.push(("flags", if flags.is_empty() { "none".to_owned() } else { flags.join(", ") }));
        Ok(report)
    }

    fn interval(&self, operation: interval::Operation, texts: &[&str]) -> Result<Report> {
        ensure!(self.round.is_none(), "--round is for floats: interval bounds are always rounded outward");
        ensure!(
            self.context.is_none_or(|format| format == Format::Binary64),
            "intervals take --precision, or binary64"
        );
        let context = match self.precision {
            53 => Context::ieee(Format::Binary64, Round::NearestEven),
            bits => Context::unbounded(bits, Round::NearestEven)?,
        };
        // A constraint is optional. ITL always gives one to these two, and has a second name for the other reverses.
        let texts = match (operation, texts) {
            (
                interval::Operation::PowRev1
                | interval::Operation::PowRev2
                | interval::Operation::Atan2Rev1
                | interval::Operation::Atan2Rev2,
                &[known, power],
            ) => &[known, power, "[entire]"],
            _ => texts,
        };
        let variants = ["", "Bin", "Ten"].map(|suffix| interval::Operation::from_name(&format!("{operation}{suffix}")));
        let operation = (variants.into_iter().flatten().find(|variant| variant.operands().len() == texts.len()))
            .ok_or(interval::EvaluateError::Operands(operation))?;

        let mut report = Report::new();
        let operands =
            texts.iter().zip(operation.operands()).map(|(text, &kind)| value(text, kind, context, &mut report));
        let operands = operands.collect::<Result<Vec<_>>>()?;
        let evaluation = interval::evaluate(operation, &operands, self.precision)?;
        for result in evaluation.results {
            match result {
                Value::Interval(result) => describe_interval(&result, Precision::new(self.precision)?, &mut report)?,
                Value::Number(result) => describe_number(&result, context, &mut report)?,
                other => report.push(("result", other.to_string())),
            }
        }
        report.extend(evaluation.signals.iter().map(|signal| ("signal", signal.to_string())));
        Ok(report)
    }
}

fn is_interval(text: &str) -> bool {
    text.starts_with('[') || text.contains('?')
}

fn integer(text: &str) -> Result<i64> {
    text.parse().with_context(|| format!("`{text}` is not a 64-bit integer"))
}

/// Reads a binary number exactly, however wide. Any other is rounded to nearest, and the report says so.
fn number(text: &str, context: Context, report: &mut Report) -> Result<Float> {
    let read = text.parse().or_else(|_: Error| {
        let rounded = context.with_rounding(Round::NearestEven).parse(text)?.value;
        report.push(("operand", format!("{text} is rounded to nearest: {rounded}")));
        Ok(rounded)
    });
    read.map_err(|error: Error| anyhow!("`{text}`: {error}"))
}

fn value(text: &str, kind: Kind, context: Context, report: &mut Report) -> Result<Value> {
    Ok(match kind {
        Kind::Interval | Kind::BareInterval => {
            let constructor = match kind {
                Kind::Interval => interval::Operation::DecoratedTextToInterval,
                _ => interval::Operation::BareTextToInterval,
            };
            let literal = if is_interval(text) { text.to_owned() } else { format!("[{text}]") };
            let mut read = interval::evaluate(constructor, &[Value::Text(literal)], context.precision())?;
            ensure!(read.signals.iter().all(|&signal| signal == Signal::IntvlOverflow), "`{text}` is not {kind}");
            report.push(("operand", read.results[0].to_string()));
            read.results.remove(0)
        }
        Kind::Vector => {
            let terms = text.trim_matches(['{', '}']).split_terminator(',');
            Value::Vector(terms.map(|term| number(term.trim(), context, report)).collect::<Result<_>>()?)
        }
        Kind::Number => Value::Number(number(text, context, report)?),
        Kind::Integer => Value::Integer(integer(text)?),
        Kind::Decoration => {
            Value::Decoration(Decoration::from_name(text).with_context(|| format!("`{text}` is not {kind}"))?)
        }
        Kind::Text | Kind::Boolean | Kind::Overlap => Value::Text(text.trim_matches('"').to_owned()),
    })
}

fn describe_number(x: &Float, context: Context, report: &mut Report) -> Result<()> {
    report.extend([("hexadecimal", x.to_string()), ("decimal", context.shortest_decimal(x)?)]);
    Ok(())
}

fn describe_interval(x: &IntervalValue, precision: Precision, report: &mut Report) -> Result<()> {
    let (hexadecimal, decimal) = match &x.bounds {
        Some((lo, hi)) => {
            Interval::with_precision(lo, hi, precision).map(|bare| (format!("{bare:x}"), bare.to_string()))?
        }
        None if x.is_nai() => (x.to_string(), x.to_string()),
        None => (IntervalValue::EMPTY.to_string(), IntervalValue::EMPTY.to_string()),
    };
    report.extend([("hexadecimal", hexadecimal), ("decimal", decimal)]);
    report.extend(x.decoration.map(|decoration| ("decoration", decoration.to_string())));
    Ok(())
}
