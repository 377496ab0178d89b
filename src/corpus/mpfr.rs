//! The three formats of MPFR's test data. They have an unbounded exponent.

use nom::character::complete::hex_digit1;
use smallvec::{SmallVec, smallvec};

use super::fields::{self, Read, expect_operands, fields, integer, number, number_for, rounding, unbounded, whole};
use super::split::is_name;
use super::{Case, Check, Diagnostic, FloatCase, Function};
use crate::float::{Context, Error, Flags, Float, Operation, Results, Round};

/// Reads `XPREC YPREC RND X Y`.
pub(super) fn data_check(text: &str, function: Function) -> Read<Case> {
    let [x_precision, y_precision, mode, x, y] = fields(text, "XPREC YPREC RND X Y")?;
    let source = unbounded(x_precision, Round::NearestEven)?;
    let round = if matches!(mode, "Z" | "*") { Round::TowardZero } else { rounding(mode)? };
    let operation = function.operation.ok_or_else(|| Diagnostic::field("function", function.name(), "unknown"))?;
    let context = unbounded(y_precision, round)?;
    let check = expected(operation, context, nearest(context, "expected value", y)?)?;
    let refuse = |error: Error| Diagnostic::field("operand", x, error);
    let x = nearest(source, "operand", x)?;
    let operands = match function.name() {
        "inv" => smallvec![Float::ONE, x],
        "sqr" => smallvec![x.clone(), x],
        "mulpi" => smallvec![x, Float::from(std::f64::consts::PI)],
        "pow275" => smallvec![x, Float::from(2.75)],
        "sin2pi" | "cos2pi" | "tan2pi" => smallvec![x.scale(1).map_err(refuse)?],
        _ => smallvec![x],
    };
    let mut case = FloatCase::new(operands, 0, check);
    match mode {
        "Z" => case.checks = case.checks.remove(0).truncated(),
        "*" => case.checks = case.checks.remove(0).exact(),
        _ => {}
    }
    Ok(Case::Float(case))
}

/// A number as MPFR's `data_check` reads it.
fn nearest(context: Context, role: &str, text: &str) -> Read<Float> {
    let read = context.with_rounding(Round::NearestEven).parse(text);
    let in_range = |read: crate::Rounded| (read.flags & range_flags()).is_empty().then_some(read.value);
    read.and_then(|read| in_range(read).ok_or(Error::OutOfRange)).map_err(|error| Diagnostic::field(role, text, error))
}

/// Reads `PREC RND COEF EXP2 NEG N COEF EXP2 NEG INEXACT`.
pub(super) fn pow(text: &str) -> Read<Case> {
    let [precision, round, x, x_exponent, x_negative, n, y, y_exponent, y_negative, inexact] =
        fields(text, "PREC RND COEF EXP2 NEG N COEF EXP2 NEG INEXACT")?;
    let context = unbounded(precision, rounding(round)?)?;
    let operands = smallvec![from_parts(x, x_exponent, x_negative, |x| number("operand", x))?];
    let check = Check {
        flags: flag(inexact, Flags::INEXACT)?,
        compared: Flags::ALL,
        ..from_parts(y, y_exponent, y_negative, |y| expected(Operation::Pown, context, number("expected value", y)?))?
    };
    Ok(Case::Float(FloatCase::new(operands, integer(n)?, check)))
}

/// Reads `OP PREC RND LEFT RIGHT INTEGER EXPECTED INEXACT INVALID DIVZERO`.
pub(super) fn elementary(text: &str) -> Read<Case> {
    let [name, precision, round, left, right, n, value, inexact, invalid, divide_by_zero] =
        fields(text, "OP PREC RND LEFT RIGHT INTEGER EXPECTED INEXACT INVALID DIVZERO")?;
    let context = unbounded(precision, rounding(round)?)?;
    let mut operands = SmallVec::<[Float; 3]>::new();
    operands.push(number_for(context, "operand", left)?);
    if right != "-" {
        operands.push(number_for(context, "operand", right)?);
    }
    let operation = Operation::from_name(name).filter(|it| it.results() == Results::Float);
    let value = number_for(context, "expected value", value)?;
    let mut check = expected(operation.unwrap_or(Operation::Round), context, value)?;
    check.signed_zero = false;
    check.flags =
        flag(inexact, Flags::INEXACT)? | flag(invalid, Flags::INVALID)? | flag(divide_by_zero, Flags::DIVIDE_BY_ZERO)?;
    // MPFR's NaN flag is raised for a NaN operand too, and IEEE's invalid flag is not.
    check.compared = if operands.iter().any(Float::is_nan) { Flags::ALL ^ Flags::INVALID } else { Flags::ALL };
    let integer = integer(n)?;
    match operation {
        Some(operation) => expect_operands(operation, operation.operands().floats(), operands.len())?,
        None if is_name(name) => return Ok(Case::Unknown(format!("unknown operation `{name}`"))),
        None => return Err(Diagnostic::field("operation", name, "not a name")),
    }
    Ok(Case::Float(FloatCase::new(operands, integer, check)))
}

fn bit(text: &str) -> Read<bool> {
    match text {
        "0" | "1" => Ok(text == "1"),
        _ => Err(Diagnostic::field("flag or sign", text, "not 0 or 1")),
    }
}

fn flag(text: &str, flag: Flags) -> Read<Flags> {
    Ok(if bit(text)? { flag } else { Flags::NONE })
}

/// Joins the three fields of a number in the pow format, and gives the text to `read`.
fn from_parts<T>(coefficient: &str, exponent: &str, negative: &str, read: impl Fn(&str) -> Read<T>) -> Read<T> {
    whole(coefficient, hex_digit1)
        .ok_or_else(|| Diagnostic::field("coefficient", coefficient, "not hexadecimal digits with no `0x`"))?;
    let mut joined = SmallVec::<[u8; 192]>::new();
    for part in [if bit(negative)? { "-0x" } else { "0x" }, coefficient, "p", exponent] {
        joined.extend_from_slice(part.as_bytes());
    }
    read(&String::from_utf8_lossy(&joined))
}

fn range_flags() -> Flags {
    Flags::OVERFLOW | Flags::UNDERFLOW
}

/// The check that each format starts from: this very value, and neither overflow nor underflow.
fn expected(operation: Operation, context: Context, value: Float) -> Read<Check> {
    let value = fields::expected(operation, 0, context, value)?;
    Ok(Check { compared: range_flags(), ..Check::new(operation, context, value) })
}
