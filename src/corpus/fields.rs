//! The fields that the float formats share. Reading a good one of ordinary width allocates nothing.

use std::cmp::Ordering;

use nom::Parser;
use nom::character::complete as character;
use nom::combinator::all_consuming;
use smallvec::SmallVec;

use super::Diagnostic;
use crate::float::{Context, Error, Flags, Float, Format, MAX_PRECISION, Operation, Results, Round};

pub(crate) type Read<T> = Result<T, Diagnostic>;

/// The most significant bits that the numbers of one row may have together: a few bytes of text can be millions of them.
const MAX_ROW_BITS: u64 = 1 << 28;

/// Counts the bits of a row's numbers as they are read.
#[derive(Default)]
pub(crate) struct BitLimit(std::cell::Cell<u64>);

impl BitLimit {
    pub(crate) fn spend(&self, number: Float) -> Read<Float> {
        self.0.set(self.0.get() + number.significant_bits());
        match self.0.get() {
            ..=MAX_ROW_BITS => Ok(number),
            _ => Err(Diagnostic("the numbers of this row are past the limit of 2^28 bits in all".into())),
        }
    }
}

/// A clause that suggests the one of `names` that `word` may be a slip for, to end a message with; or nothing.
pub fn suggest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    suggest_among(word, &Vec::from_iter(names))
}

fn suggest_among(word: &str, names: &[&str]) -> String {
    let word = word[..word.floor_char_boundary(64)].to_ascii_lowercase();
    let distances = names.iter().map(|name| (strsim::osa_distance(&word, &name.to_ascii_lowercase()), name));
    let nearest = distances.min_by_key(|&(distance, _)| distance).filter(|&(distance, _)| 3 * distance <= word.len());
    nearest.map(|(_, name)| format!("; did you mean `{name}`?")).unwrap_or_default()
}

pub(super) fn fields<'a, const N: usize>(text: &'a str, layout: &str) -> Read<[&'a str; N]> {
    let mut words = text.split_ascii_whitespace();
    let fields: [&str; N] = std::array::from_fn(|_| words.next().unwrap_or_default());
    if fields[N - 1].is_empty() || words.next().is_some() {
        let found = text.split_ascii_whitespace().count();
        return Err(Diagnostic(format!("expected {N} fields ({layout}), and found {found}")));
    }
    Ok(fields)
}

/// Applies a parser to the whole of a field.
pub(super) fn whole<'a, T>(text: &'a str, parser: impl Parser<&'a [u8], Output = T, Error = ()>) -> Option<T> {
    all_consuming(parser).parse(text.as_bytes()).ok().map(|(_, value)| value)
}

pub(super) fn unbounded(precision: &str, round: Round) -> Read<Context> {
    whole(precision, character::u32).and_then(|bits| Context::unbounded(bits, round).ok()).ok_or_else(|| {
        Diagnostic::field("precision", precision, format_args!("not a whole number from 1 to {MAX_PRECISION}"))
    })
}

pub(super) fn rounding(text: &str) -> Read<Round> {
    Round::from_letters(text).ok_or_else(|| Diagnostic::field("rounding", text, "not one of n, na, z, u, d, a, o"))
}

pub(super) fn integer(text: &str) -> Read<i64> {
    whole(text, character::i64).ok_or_else(|| Diagnostic::field("integer", text, "not a decimal integer of 64 bits"))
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

/// As [`number`]. For a decimal that is no binary number, the message gives the nearest one of `context`.
#[inline]
pub(super) fn number_for(context: Context, role: &str, text: &str) -> Read<Float> {
    text.parse().map_err(|error| inexact_number(context, role, text, error))
}

#[cold]
fn inexact_number(context: Context, role: &str, text: &str, error: Error) -> Diagnostic {
    let printable = error == Error::Inexact && context.precision() <= 4096;
    match printable.then(|| context.with_rounding(Round::NearestEven).parse(text)) {
        Some(Ok(nearest)) => {
            let (value, room) = (nearest.value, room(context));
            Diagnostic::field(role, text, format_args!("{error}; for the nearest number of {room}, write {value}"))
        }
        _ => Diagnostic::field(role, text, error),
    }
}

/// A floating constant of C without its `f` or `l`, and whether it had the `f`.
pub(super) fn without_c_suffix(text: &str) -> (&str, bool) {
    let after_digit = |digits: &&str| digits.ends_with(|c: char| c.is_ascii_digit() || c == '.');
    // In hexadecimal, `f` is a digit unless an exponent stands before it.
    let not_a_digit = |digits: &&str| !digits.contains(['x', 'X']) || digits.contains(['p', 'P']);
    match text.strip_suffix(['f', 'F']).filter(after_digit).filter(not_a_digit) {
        Some(digits) => (digits, true),
        None => (text.strip_suffix(['l', 'L']).filter(after_digit).unwrap_or(text), false),
    }
}

/// A result of `operation`: a number, or for a comparison also `true` or `false`.
pub(crate) fn result(operation: Operation, context: Context, role: &str, text: &str) -> Read<Float> {
    let is_boolean = |word: &str| operation.results() == Results::Boolean && word.eq_ignore_ascii_case(text);
    match ["false", "true"].into_iter().position(is_boolean) {
        Some(truth) => Ok(Float::from(truth)),
        None => number_for(context, role, text),
    }
}

fn room(context: Context) -> String {
    context.format().map_or_else(|| format!("{} bits", context.precision()), |format| format.to_string())
}

/// Whether a number can be the result of `operation` at this position, in `context`.
pub(crate) fn can_be_result(operation: Operation, at: usize, context: Context, value: &Float) -> bool {
    match (operation.results(), at) {
        (Results::Float | Results::TwoFloats, _) | (Results::FloatAndInteger, 0) => context.holds(value),
        // An invalid conversion has no integer.
        (Results::Integer | Results::FloatAndInteger, _) => value.is_integer() || value.is_nan(),
        (Results::Boolean, _) => value.is_zero() || *value == Float::ONE,
    }
}

/// Refuses an expected value that the operation cannot give.
pub(super) fn expected(operation: Operation, at: usize, context: Context, value: Float) -> Read<Float> {
    if can_be_result(operation, at, context, &value) {
        return Ok(value);
    }
    let complaint = match (operation.results(), at) {
        (Results::Boolean, _) => "not 0, 1, false or true".to_owned(),
        (Results::Integer, _) | (Results::FloatAndInteger, 1) => "not an integer".to_owned(),
        (Results::Float | Results::TwoFloats | Results::FloatAndInteger, _) => {
            format!("does not fit {}", room(context))
        }
    };
    Err(Diagnostic::field("expected value", &value.to_string(), complaint))
}

/// Refuses an operand that is not a number of the row's format.
pub(super) fn operand_of(format: Format, value: Float) -> Read<Float> {
    match format.holds(&value) {
        true => Ok(value),
        false => Err(Diagnostic::field("operand", &value.to_string(), format_args!("does not fit {format}"))),
    }
}

/// Reads the floats and the integer of an operation that takes no vector. `float` gets each float's position.
pub(super) fn operands<'a>(
    operation: Operation,
    words: impl Iterator<Item = &'a str>,
    integer: impl Fn(&str) -> Read<i64>,
    float: impl Fn(usize, &str) -> Read<Float>,
) -> Read<(SmallVec<[Float; 3]>, i64)> {
    let position = operation.operands().integer_position();
    let wanted = operation.operands().floats() + usize::from(position.is_some());
    let (mut floats, mut n, mut found) = (SmallVec::new(), 0, 0);
    for word in words {
        if Some(found) == position {
            n = integer(word)?;
        } else if found < wanted {
            floats.push(float(floats.len(), word)?);
        }
        found += 1;
    }
    expect_operands(operation, wanted, found).map(|()| (floats, n))
}

pub(super) fn expect_operands(operation: Operation, wanted: usize, found: usize) -> Read<()> {
    if found != wanted {
        return Err(Diagnostic(format!("`{operation}` takes {wanted} operand(s), and the row has {found}")));
    }
    Ok(())
}

/// Whether the float operand at this position is a number of the call's format. The others are an integer that is
/// converted, and the `long double` that `nexttoward` takes in every format.
pub(crate) fn is_in_format(operation: Operation, at: usize) -> bool {
    use Operation::{FromI32, FromI64, FromU32, FromU64, Nexttoward};
    !matches!((operation, at), (FromI32 | FromU32 | FromI64 | FromU64, _) | (Nexttoward, 1))
}

/// Whether `format` holds each operand that must be in it.
pub(crate) fn holds_operands(format: Format, operation: Operation, operands: &[Float]) -> bool {
    operands.iter().enumerate().all(|(at, x)| format.holds(x) || !is_in_format(operation, at))
}
