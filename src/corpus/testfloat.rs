//! The rows of Berkeley TestFloat: `IN... OUT FLAGS`, each as bits in hexadecimal.

use nom::character::complete::hex_digit1;
use smallvec::SmallVec;

use super::fields::{Read, rounding, whole};
use super::split::Type;
use super::{Case, Check, Diagnostic, FloatCase, TestFloat};
use crate::float::{Context, Flags, Float, Format, Operation, Overflow, Results, Tininess};

/// By their bits in a row, from the lowest.
const FLAGS: [Flags; 5] = [Flags::INEXACT, Flags::UNDERFLOW, Flags::OVERFLOW, Flags::DIVIDE_BY_ZERO, Flags::INVALID];

pub(super) fn row(text: &str, arguments: TestFloat) -> Read<Case> {
    let TestFloat { operation, from, to, .. } = arguments;
    let count = operation.operands().floats();
    let words: SmallVec<[&str; 6]> = text.split_ascii_whitespace().take(6).collect();
    let Some((inputs, &[output, flags])) = words.split_at_checked(count) else {
        let (wanted, found) = (count + 2, text.split_ascii_whitespace().count());
        return Err(Diagnostic(format!("a row of `{arguments}` has {wanted} fields, and this has {found}")));
    };
    let mut operands = SmallVec::new();
    for input in inputs {
        operands.push(value(from, "operand", input)?);
    }
    let expected = match operation.results() {
        Results::Boolean => match output {
            "0" | "1" => Float::from(u8::from(output == "1")),
            _ => return Err(Diagnostic::field("result", output, "not 0 or 1")),
        },
        _ => value(to, "result", output)?,
    };

    let (format, source) = match (format(from), format(to)) {
        (Some(from), Some(to)) => (result_format(to, arguments), Some(from)),
        (from, to) => (from.or(to).unwrap_or(Format::Binary64), None),
    };
    let tininess = if arguments.tininess_before { Tininess::BeforeRounding } else { Tininess::AfterRounding };
    let context = Context::ieee(format, rounding(arguments.rounding())?).with_tininess(tininess);
    let raised = bits("flags", flags, 8)?;
    if raised >> FLAGS.len() != 0 {
        return Err(Diagnostic::field("flags", flags, "above 1F"));
    }
    let flags =
        (0..).zip(FLAGS).filter(|(bit, _)| raised >> bit & 1 == 1).fold(Flags::NONE, |all, (_, flag)| all | flag);
    let check = Check { flags, compared: Flags::ALL, ..Check::new(operation, context, expected) };
    Ok(Case::Float(FloatCase { source: source.filter(|&from| from != format), ..FloatCase::new(operands, 0, check) }))
}

fn format(of: Type) -> Option<Format> {
    match of {
        Type::F16 => Some(Format::Binary16),
        Type::Bf16 => Some(Format::Bfloat16),
        Type::F32 => Some(Format::Binary32),
        Type::F64 => Some(Format::Binary64),
        Type::ExtF80 => Some(Format::Binary80),
        Type::F128 => Some(Format::Binary128),
        Type::Integer { .. } => None,
    }
}

/// The x87's precision control shortens the results of five operations, and keeps their range.
fn result_format(format: Format, arguments: TestFloat) -> Format {
    use Operation::{Add, Div, Mul, Sqrt, Sub};
    let controlled = format == Format::Binary80 && matches!(arguments.operation, Add | Sub | Mul | Div | Sqrt);
    let precision = match arguments.precision {
        32 if controlled => Format::Binary32.precision(),
        64 if controlled => Format::Binary64.precision(),
        _ => return format,
    };
    Format::new(precision, format.min_exponent(), format.max_exponent(), Overflow::Infinity).unwrap_or(format)
}

fn value(of: Type, role: &str, text: &str) -> Read<Float> {
    if let Type::Integer { signed, bits: width } = of {
        let (bits, spare) = (bits(role, text, width.into())?, 128 - u32::from(width));
        return Ok(if signed { Float::from((bits << spare) as i128 >> spare) } else { Float::from(bits) });
    }
    let format = format(of).unwrap_or(Format::Binary64);
    let decoded = format.from_bits(bits(role, text, format.bits().unwrap_or(128))?);
    decoded.ok_or_else(|| Diagnostic::field(role, text, format_args!("these bits are no number of {format}")))
}

/// A field with fewer digits would be another number, or a row of another function.
fn bits(role: &str, text: &str, width: u32) -> Read<u128> {
    let digits = whole(text, hex_digit1).filter(|digits| digits.len() == width as usize / 4);
    let digits =
        digits.ok_or_else(|| Diagnostic::field(role, text, format_args!("not {} hexadecimal digits", width / 4)))?;
    Ok(digits.iter().fold(0, |bits, digit| bits << 4 | u128::from((digit & 15) + 9 * (digit >> 6))))
}
