//! The four MPFR formats. Reading a good row of ordinary width allocates nothing.

use std::cmp::Ordering;

use nom::Parser;
use nom::character::complete::{self as character, hex_digit1};
use nom::combinator::all_consuming;
use smallvec::{SmallVec, smallvec};

use super::{Case, Check, Diagnostic, FloatCase, Function};
use crate::float::{Context, Error, Flags, Float, Format, MAX_PRECISION, Operands, Operation, Round};

type Read<T> = Result<T, Diagnostic>;

/// Reads `XPREC YPREC RND X Y`.
pub(super) fn data_check(text: &str, function: Function) -> Read<Case> {
    let [x_precision, y_precision, mode, x, y] = fields(text, "XPREC YPREC RND X Y")?;
    let source = unbounded(x_precision, Round::NearestEven)?;
    let round = if matches!(mode, "Z" | "*") { Round::TowardZero } else { rounding(mode)? };
    let check = expected(unbounded(y_precision, round)?, y)?;
    let refuse = |error: Error| Diagnostic::field("operand", x, error);
    let read = source.parse(x).map_err(refuse)?;
    if !(read.flags & range_flags()).is_empty() {
        return Err(refuse(Error::OutOfRange));
    }
    let x = read.value;
    let operands = match function.name() {
        "inv" => smallvec![Float::ONE, x],
        "sqr" => smallvec![x.clone(), x],
        "mulpi" => smallvec![x, Float::from(std::f64::consts::PI)],
        "pow275" => smallvec![x, Float::from(2.75)],
        "sin2pi" | "cos2pi" | "tan2pi" => smallvec![x.scale(1).map_err(refuse)?],
        _ => smallvec![x],
    };
    let checks = match mode {
        "Z" => check.truncated(),
        "*" => check.exact(),
        _ => SmallVec::from_buf([check]),
    };
    Ok(Case::Float(FloatCase { operation: function.operation, operands, integer: 0, checks }))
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
        ..from_parts(y, y_exponent, y_negative, |y| expected(context, y))?
    };
    let checks = SmallVec::from_buf([check]);
    Ok(Case::Float(FloatCase { operation: Operation::Pown, operands, integer: integer(n)?, checks }))
}

/// Reads `OP PREC RND LEFT RIGHT INTEGER EXPECTED INEXACT INVALID DIVZERO`.
pub(super) fn elementary(text: &str) -> Read<Case> {
    let [name, precision, round, left, right, n, value, inexact, invalid, divide_by_zero] =
        fields(text, "OP PREC RND LEFT RIGHT INTEGER EXPECTED INEXACT INVALID DIVZERO")?;
    let context = unbounded(precision, rounding(round)?)?;
    let mut operands = SmallVec::<[Float; 3]>::new();
    operands.push(number("operand", left)?);
    if right != "-" {
        operands.push(number("operand", right)?);
    }
    let mut check = expected(context, value)?;
    check.signed_zero = false;
    check.flags =
        flag(inexact, Flags::INEXACT)? | flag(invalid, Flags::INVALID)? | flag(divide_by_zero, Flags::DIVIDE_BY_ZERO)?;
    // MPFR's NaN flag is raised for a NaN operand too, and IEEE's invalid flag is not.
    check.compared = if operands.iter().any(Float::is_nan) { Flags::ALL ^ Flags::INVALID } else { Flags::ALL };
    let integer = integer(n)?;
    let Some(operation) = Operation::from_name(name) else { return unknown(name) };
    expect_operands(operation, operation.operands().floats(), operands.len())?;
    Ok(Case::Float(FloatCase { operation, operands, integer, checks: SmallVec::from_buf([check]) }))
}

/// Reads `OP CONTEXT RND OPERAND... = EXPECTED TERNARY FLAGS`.
pub(super) fn ieee(text: &str) -> Read<Case> {
    let Some((call, result)) = text.split_once('=') else {
        return Err(Diagnostic("no `=`: a row is OP CONTEXT RND OPERAND... = EXPECTED TERNARY FLAGS".into()));
    };
    let [value, sign, letters] = fields(result, "EXPECTED TERNARY FLAGS, after `=`")?;
    let call = Call::read(call)?;
    let mut check = expected(call.context, value)?;
    (check.ternary, check.flags, check.compared) = (Some(ternary(sign)?), flags(letters)?, Flags::ALL);
    let Call { name, operation, operands, integer, .. } = call;
    let Some(operation) = operation else { return unknown(name) };
    Ok(Case::Float(FloatCase { operation, operands, integer, checks: SmallVec::from_buf([check]) }))
}

/// `OP CONTEXT RND OPERAND...`: the left side of an ieee row, and a request of the pipe protocol.
pub(crate) struct Call<'a> {
    name: &'a str,
    pub(crate) operation: Option<Operation>,
    pub(crate) context: Context,
    pub(crate) operands: SmallVec<[Float; 3]>,
    pub(crate) integer: i64,
}

impl<'a> Call<'a> {
    pub(crate) fn read(text: &'a str) -> Read<Self> {
        let mut words = text.split_ascii_whitespace();
        let (Some(name), Some(context), Some(round)) = (words.next(), words.next(), words.next()) else {
            return Err(Diagnostic("expected OP CONTEXT RND OPERAND... before `=`".into()));
        };
        let context = match Format::from_name(context) {
            Some(format) => Context::ieee(format, rounding(round)?),
            None => unbounded(context, rounding(round)?)?,
        };
        let operation = Operation::from_name(name);
        let takes_integer = operation.is_some_and(|operation| operation.operands() == Operands::FloatAndInteger);
        let mut call = Self { name, operation, context, operands: SmallVec::new(), integer: 0 };
        let mut count = 0;
        for word in words {
            count += 1;
            match count {
                2 if takes_integer => call.integer = integer(word)?,
                1..=3 => call.operands.push(number("operand", word)?),
                _ => {}
            }
        }
        if let Some(operation) = operation {
            expect_operands(operation, operation.operands().floats() + usize::from(takes_integer), count)?;
        }
        Ok(call)
    }
}

fn unknown(name: &str) -> Read<Case> {
    if !super::split::is_name(name) {
        return Err(Diagnostic::field("operation", name, "not a name"));
    }
    Ok(Case::Unknown(format!("unknown operation `{name}`")))
}

fn expect_operands(operation: Operation, wanted: usize, found: usize) -> Read<()> {
    if found != wanted {
        return Err(Diagnostic(format!("`{operation}` takes {wanted} operand(s), and the row has {found}")));
    }
    Ok(())
}

fn fields<'a, const N: usize>(text: &'a str, layout: &str) -> Read<[&'a str; N]> {
    let mut words = text.split_ascii_whitespace();
    let fields: [&str; N] = std::array::from_fn(|_| words.next().unwrap_or_default());
    if fields[N - 1].is_empty() || words.next().is_some() {
        let found = text.split_ascii_whitespace().count();
        return Err(Diagnostic(format!("expected {N} fields ({layout}), and found {found}")));
    }
    Ok(fields)
}

/// Applies a parser to the whole of a field.
fn whole<'a, T>(text: &'a str, parser: impl Parser<&'a [u8], Output = T, Error = ()>) -> Option<T> {
    all_consuming(parser).parse(text.as_bytes()).ok().map(|(_, value)| value)
}

fn unbounded(precision: &str, round: Round) -> Read<Context> {
    whole(precision, character::u32).and_then(|bits| Context::unbounded(bits, round).ok()).ok_or_else(|| {
        Diagnostic::field("precision", precision, format_args!("not a whole number from 1 to {MAX_PRECISION}"))
    })
}

fn rounding(text: &str) -> Read<Round> {
    Round::from_letters(text).ok_or_else(|| Diagnostic::field("rounding", text, "not one of n, na, z, u, d, a"))
}

pub(super) fn integer(text: &str) -> Read<i64> {
    whole(text, character::i64).ok_or_else(|| Diagnostic::field("integer", text, "not a decimal integer of 64 bits"))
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

pub(crate) fn flags(text: &str) -> Read<Flags> {
    Flags::from_letters(text).ok_or_else(|| Diagnostic::field("flags", text, "not `-`, or letters out of `xuozi`"))
}

pub(crate) fn ternary(text: &str) -> Read<Ordering> {
    let sign = whole(text, character::i8).filter(|sign| (-1..=1).contains(sign));
    sign.map(|sign| sign.cmp(&0)).ok_or_else(|| Diagnostic::field("ternary value", text, "not -1, 0 or 1"))
}

pub(crate) fn number(role: &str, text: &str) -> Read<Float> {
    text.parse().map_err(|error: Error| Diagnostic::field(role, text, error))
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

/// The check that every format starts from: this very value, and neither overflow nor underflow.
fn expected(context: Context, text: &str) -> Read<Check> {
    let value = number("expected value", text)?;
    if !context.holds(&value) {
        let room = context.format().map_or_else(|| format!("{} bits", context.precision()), |to| to.name().into());
        return Err(Diagnostic::field("expected value", text, format_args!("does not fit {room}")));
    }
    Ok(Check { context, value, signed_zero: true, ternary: None, flags: Flags::NONE, compared: range_flags() })
}
