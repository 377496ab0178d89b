//! The arithmetic that builds operands. It cannot fail: whatever the engine refuses becomes NaN, which no search follows.

use crate::float::integer::Integer;
use crate::float::{Context, Error, Float, Operation, Round, Rounded};

/// The value of a result.
pub(super) fn value(result: Result<Rounded, Error>) -> Float {
    result.map_or(Float::NAN, |result| result.value)
}

/// The unbounded context of `bits` bits, to nearest.
pub(super) fn nearest(bits: u32) -> Context {
    Context::working(bits, Round::NearestEven)
}

/// The first result of an operation at `bits` bits, toward zero.
pub(super) fn truncated(operation: Operation, operands: &[Float], integer: i64, bits: u32) -> Float {
    value(Context::working(bits, Round::TowardZero).apply(operation, operands, integer))
}

/// The least precision that holds `x`.
pub(super) fn width(x: &Float) -> u32 {
    x.significant_bits() as u32
}

/// `coefficient 2^power`.
pub(super) fn from_parts(coefficient: &Integer, power: i64) -> Float {
    Float::from_words(coefficient.is_negative(), coefficient.as_limbs(), power).unwrap_or(Float::NAN)
}

pub(super) fn power_of_two(exponent: i64) -> Float {
    scaled(&Float::ONE, exponent)
}

/// `x 2^power`.
pub(super) fn scaled(x: &Float, power: i64) -> Float {
    x.scale(power).unwrap_or(Float::NAN)
}

/// `x` with the sign of `y`.
pub(super) fn with_sign_of(x: &Float, y: &Float) -> Float {
    if y.is_sign_negative() { -x.abs() } else { x.abs() }
}

/// `x + y` with no rounding. Their exponents must be near enough for that to fit in memory.
pub(super) fn exact_sum(x: &Float, y: &Float) -> Float {
    let gap = x.exponent().zip(y.exponent()).map_or(0, |(x, y)| x.abs_diff(y));
    value(nearest(width(x).max(width(y)) + gap as u32 + 1).add(x, y))
}

/// `x y` with no rounding.
pub(super) fn exact_product(x: &Float, y: &Float) -> Float {
    value(nearest(width(x) + width(y) + 1).mul(x, y))
}

/// `x^n` with no rounding.
pub(super) fn exact_power(x: &Float, n: u32) -> Float {
    value(nearest(width(x) * n + 1).pown(x, n.into()))
}

/// The float of `width` bits below 2^(`exponent` + 1), on that binade's grid, nearest to a multiple of pi/`parts`.
///
/// Its coefficient is the last denominator that fits, among the convergents of the continued fraction of
/// 2^unit / (pi/parts).
pub(super) fn next_to_multiple_of_pi(width: u32, exponent: i64, parts: u32) -> Float {
    let unit = exponent + 1 - i64::from(width);
    let (long, short) = (nearest(3 * width + unit.max(0) as u32 + 64), nearest(3 * width + 64));
    let fraction = |x: &Float| value(short.apply(Operation::Modf, std::slice::from_ref(x), 0));
    let mut rest = fraction(&scaled(&value(long.div(&parts.into(), &value(long.pi()))), unit));
    let (mut before, mut denominator) = (Integer::ZERO, Integer::from(1));
    loop {
        rest = value(short.div(&Float::ONE, &rest));
        match rest.rounded_integer(Round::Down).map(|quotient| quotient * &denominator + &before) {
            Some(next) if next.significant_bits() <= width => before = std::mem::replace(&mut denominator, next),
            _ => return from_parts(&denominator, unit),
        }
        rest = fraction(&rest);
    }
}
