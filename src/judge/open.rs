//! What IEEE 754 and C leave open, and so is never compared.

use super::FloatCall;
use crate::float::{Flags, Float, Nature, Operation, Results, Round};

/// Whether `actual` is as good as `expected`, though it is another value. `at` is the result's position, and `first`
/// the expected first result.
pub(crate) fn allows(call: &FloatCall<'_>, at: usize, first: &Float, expected: &Float, actual: &Float) -> bool {
    match (call.operation, at, call.operands) {
        (Operation::Fmin | Operation::Fmax, _, [x, y]) => {
            x.is_zero() && y.is_zero() && x.is_sign_negative() != y.is_sign_negative() && actual.is_zero()
        }
        // C does not say from which side these come to zero.
        (Operation::J1 | Operation::Jn | Operation::Yn, _, [x]) if x.is_infinite() => {
            expected.is_zero() && actual.is_zero()
        }
        // The exponent of an infinity or NaN; the sign at a pole, which overflow is not.
        (Operation::Frexp, 1, _) => !first.is_finite(),
        (Operation::LgammaR, 1, [x]) => {
            !x.is_finite() && *x != Float::INFINITY || (x.is_integer() && *x <= Float::ZERO)
        }
        (Operation::Remquo, 1, _) => {
            first.is_nan() || low_bits(expected).is_some_and(|it| Some(it) == low_bits(actual))
        }
        _ => match (call.operation.results(), at) {
            // NaN stands for the integer of an invalid conversion. An integer zero has no sign.
            (Results::Integer, _) => expected.is_nan() || expected == actual,
            (Results::Boolean, _) | (Results::FloatAndInteger, 1) => expected == actual,
            (Results::Float | Results::TwoFloats | Results::FloatAndInteger, _) => false,
        },
    }
}

/// The sign and three low bits of a quotient, which are all that C promises.
fn low_bits(quotient: &Float) -> Option<i64> {
    quotient.is_integer().then(|| quotient.to_i64(Round::TowardZero))?.map(|quotient| quotient % 8)
}

/// The flags that may be raised or not.
pub(super) fn flags(call: &FloatCall<'_>) -> Flags {
    match (call.operation, call.operands) {
        (Operation::Fma, [x, y, z]) if z.is_nan() && !z.is_signalling() => {
            let is_invalid = (x.is_zero() && y.is_infinite()) || (x.is_infinite() && y.is_zero());
            if is_invalid { Flags::INVALID } else { Flags::NONE }
        }
        // No standard says what an infinity raises on its way to a format that has none.
        (Operation::Round, [x]) if x.is_infinite() && !call.context.holds(x) => Flags::ALL,
        _ => Flags::NONE,
    }
}

/// The flags that C leaves open besides. Until C23, inexact was among them for `ceil` and its like.
pub(super) fn flags_in_c(call: &FloatCall<'_>) -> Flags {
    use Operation::{Ceil, Floor, Llround, Lround, Modf, Pow, Powr, Roundaway, Trunc};
    match (call.operation, call.operands) {
        (Pow | Powr, [x, y]) if x.is_zero() && *y == Float::NEG_INFINITY => Flags::INEXACT | Flags::DIVIDE_BY_ZERO,
        (Ceil | Floor | Trunc | Roundaway | Lround | Llround | Modf, _) => Flags::INEXACT,
        (operation, _) if operation.nature() == Nature::Approximated => Flags::INEXACT,
        _ => Flags::NONE,
    }
}
