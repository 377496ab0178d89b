//! One float operation.

use anyhow::{Context as _, Result, ensure};
use lastbit::judge::FloatCall;
use lastbit::plumbing::{ieee_row, joint_flags};
use lastbit::{Context, Flags, Float, Format, Operation, Results, Round, Rounded, Tininess};

use super::operand::{self, Reading};
use super::report::{Report, Shown};
use super::{Eval, When};

/// An operation with the formats of its result and its operands.
pub struct Function {
    pub operation: Operation,
    pub format: Option<Format>,
    pub source: Option<Format>,
    /// Whether it is called as in C, where each operand is converted to its parameter's type.
    pub is_typed: bool,
}

pub fn evaluate(options: &Eval, function: &Function, texts: &[&str]) -> Result<Report> {
    let (operation, shape) = (function.operation, function.operation.operands());
    let round = options.round.unwrap_or(Round::NearestEven);
    let context = match function.format {
        Some(format) => Context::ieee(format, round),
        None => Context::unbounded(options.precision(), round)?,
    };
    let context = context.with_tininess(match options.tininess {
        Some(When::Before) => Tininess::BeforeRounding,
        Some(When::After) | None => Tininess::AfterRounding,
    });
    let count = shape.floats() + shape.vectors() + usize::from(shape.integer_position().is_some());
    ensure!(texts.len() == count, "{operation} takes {count} operand(s), and was given {}", texts.len());

    let mut report = Report::new(operation.name(), context);
    let source = function.source.filter(|&source| Some(source) != function.format);
    let reading = Reading {
        context: source.map_or(context, |source| Context::ieee(source, round)),
        is_typed: function.is_typed || source.is_some(),
        as_bits: options.bits,
    };
    let call = FloatCall { operation, context, source, operands: &[], integer: 0 };
    if operation == Operation::Round {
        report.notes.push("`round` rounds into the context; C's round, to a whole number, is `roundaway`".to_owned());
    }
    let results = if operation == Operation::Round && function.source.is_none() && reading.is_plain_decimal(texts[0]) {
        let result = context.parse(texts[0]).map_err(operand::unreadable(texts[0]))?;
        report.operands.push(texts[0].to_owned());
        report.row = stand_in(texts[0], context)
            .map(|x| ieee_row(&FloatCall { operands: &[x], ..call }, std::slice::from_ref(&result)));
        vec![result]
    } else {
        let (operands, integer) = operands(operation, texts, reading, &mut report)?;
        let results = match operation.results().count() {
            1 => vec![context.apply(operation, &operands, integer)?],
            _ => <[_; 2]>::from(context.apply_pair(operation, &operands, integer)?).into(),
        };
        report.row = Ok(ieee_row(&FloatCall { operands: &operands, integer, ..call }, &results));
        results
    };

    for (position, Rounded { value, .. }) in results.iter().enumerate() {
        report.results.push(match (operation.results(), position) {
            (Results::Boolean, _) => Shown::word(!value.is_zero()),
            (Results::Integer, _) | (Results::FloatAndInteger, 1) => {
                value.to_i128(Round::TowardZero).map_or(Shown::word("unspecified"), Shown::word)
            }
            (Results::Float | Results::TwoFloats | Results::FloatAndInteger, _) => Shown::number(value, context)?,
        });
    }
    report.status = Some((results[0].ternary, joint_flags(&results)));
    Ok(report)
}

/// The floats and the integer of a call.
fn operands(operation: Operation, texts: &[&str], reading: Reading, report: &mut Report) -> Result<(Vec<Float>, i64)> {
    use Operation::{FromI32, FromI64, FromU32, FromU64, Nexttoward};
    let (mut floats, mut integer, mut lengths) = (Vec::new(), 0, Vec::new());
    for (position, &text) in texts.iter().enumerate() {
        if operation.operands().integer_position() == Some(position) {
            integer = operand::integer(text)?;
            report.operands.push(integer.to_string());
        } else if operation.operands().vectors() > 0 {
            let terms = report.vector(text, reading)?;
            lengths.push(terms.len());
            floats.extend(terms);
        } else if matches!(operation, FromI32 | FromU32 | FromI64 | FromU64) {
            let whole: i128 = operand::integer(text)?;
            report.operands.push(whole.to_string());
            floats.push(whole.into());
        } else if operation == Nexttoward && position == 1 && reading.context.precision() < u64::BITS {
            let context = Context::ieee(Format::Binary80, Round::NearestEven);
            floats.push(report.number(text, Reading { context, ..reading })?);
        } else {
            floats.push(report.number(text, reading)?);
        }
    }
    if let [first, second] = lengths[..] {
        ensure!(first == second, "the vectors differ in length: {first} and {second}");
    }
    Ok((floats, integer))
}

/// A binary number that rounds as a decimal does, since a row's operands are exact. Rounding to odd with two bits to
/// spare is enough; more are kept for a reader, and for the row's error figure.
fn stand_in(decimal: &str, context: Context) -> Result<Float> {
    let wide = Context::unbounded(context.precision() + 32, Round::Odd).and_then(|wide| wide.parse(decimal)).ok();
    let in_range =
        |wide: &Rounded| context.format().is_some() || (wide.flags & (Flags::OVERFLOW | Flags::UNDERFLOW)).is_empty();
    Ok(wide.filter(in_range).context("no row can hold an operand that rounds as this decimal does")?.value)
}
