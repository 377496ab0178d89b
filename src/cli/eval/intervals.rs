//! One interval operation.

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use lastbit::interval::{self, EvaluateError, Evaluation, IntervalValue, Kind, Operation, Precision, Signal, Value};
use lastbit::plumbing::statement;
use lastbit::{Context, Decoration, Format, Interval, Round};

use super::Eval;
use super::operand::{self, Reading};
use super::report::{Report, Shown};

pub fn is_interval(text: &str) -> bool {
    text.starts_with('[') || text.contains('?')
}

pub fn evaluate(options: &Eval, operation: Operation, texts: &[&str]) -> Result<Report> {
    ensure!(options.round.is_none(), "--round is for floats: interval bounds are always rounded outward");
    ensure!(options.tininess.is_none() && options.from.is_none(), "--tininess and --from are for floats");
    let context = match options.context {
        Some(format @ (Format::Binary32 | Format::Binary64)) => Context::ieee(format, Round::NearestEven),
        Some(_) => bail!("intervals take --precision, binary32 or binary64"),
        None => interval::context_of_bounds(options.precision(), Round::NearestEven)?,
    };
    // A constraint is optional. ITL always gives one to these four, and has a second name for the other reverses.
    let texts = match (operation, texts) {
        (Operation::PowRev1 | Operation::PowRev2 | Operation::Atan2Rev1 | Operation::Atan2Rev2, &[known, image]) => {
            &[known, image, "[entire]"]
        }
        _ => texts,
    };
    let variants = ["", "Bin", "Ten"].map(|suffix| Operation::from_name(&format!("{operation}{suffix}")));
    let operation = (variants.into_iter().flatten().find(|variant| variant.operands().len() == texts.len()))
        .ok_or(EvaluateError::Operands(operation))?;

    let mut report = Report::new(operation.name(), context);
    let reading = Reading { context, is_typed: false, as_bits: options.bits };
    let operands = texts.iter().zip(operation.operands()).map(|(text, &kind)| value(text, kind, reading, &mut report));
    let operands = operands.collect::<Result<Vec<_>>>()?;
    let evaluation = run(operation, &operands, context)?;
    for result in &evaluation.results {
        report.results.push(match result {
            Value::Interval(result) => show(result, context)?,
            Value::Number(result) => Shown::digits(result, context)?,
            other => Shown::word(other),
        });
    }
    report.row = match context.format() {
        Some(Format::Binary64) => Ok(format!("testcase eval {{ {}; }}", statement(operation, &operands, &evaluation))),
        _ => Err(anyhow!("an interval row has binary64 bounds")),
    };
    report.signals = evaluation.signals;
    Ok(report)
}

fn run(operation: Operation, operands: &[Value], context: Context) -> Result<Evaluation, EvaluateError> {
    match context.format() {
        Some(Format::Binary32) => interval::evaluate_binary32(operation, operands),
        _ => interval::evaluate(operation, operands, context.precision()),
    }
}

fn value(text: &str, kind: Kind, reading: Reading, report: &mut Report) -> Result<Value> {
    let is_not = || format!("`{}` is not {kind}", text.escape_debug());
    let value = match kind {
        Kind::Vector => return Ok(Value::Vector(report.vector(text, reading)?)),
        Kind::Number => return Ok(Value::Number(report.number(text, reading)?)),
        Kind::Interval | Kind::BareInterval => {
            let constructor =
                if kind == Kind::Interval { Operation::DecoratedTextToInterval } else { Operation::BareTextToInterval };
            let literal = match text {
                _ if is_interval(text) => text.to_owned(),
                _ if reading.bit_pattern(text).is_some() => format!("[{}]", reading.number(text)?.0),
                _ => reading.refuse_unmarked_bits(text).map(|()| format!("[{text}]"))?,
            };
            let mut read = run(constructor, &[Value::Text(literal)], reading.context)?;
            ensure!(read.signals.iter().all(|&signal| signal == Signal::IntvlOverflow), is_not());
            report.remarks.push(read.results[0].to_string());
            read.results.remove(0)
        }
        Kind::Integer => Value::Integer(operand::integer(text)?),
        Kind::Decoration => Value::Decoration(Decoration::from_name(text).with_context(is_not)?),
        Kind::Text | Kind::Boolean | Kind::Overlap => Value::Text(text.trim_matches('"').to_owned()),
    };
    report.operands.push(value.to_string());
    Ok(value)
}

fn show(x: &IntervalValue, context: Context) -> Result<Shown> {
    let (hexadecimal, decimal) = match &x.bounds {
        Some((lo, hi)) => {
            let bare = Interval::with_precision(lo, hi, Precision::new(context.precision())?)?;
            (format!("{bare:x}"), bare.to_string())
        }
        None if x.is_nai() => (x.to_string(), x.to_string()),
        None => (IntervalValue::EMPTY.to_string(), IntervalValue::EMPTY.to_string()),
    };
    let decoration = x.decoration.map(|decoration| ("decoration", decoration.to_string()));
    Ok(Shown([("hexadecimal", hexadecimal), ("decimal", decimal)].into_iter().chain(decoration).collect()))
}
