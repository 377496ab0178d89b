//! Where each operation's first operand may lie: in its domain, and where MPFR is quick.

use lastbit::Operation::{self, *};
use rug::Float;

use super::{Draw, exact_sum};

/// The largest exponent drawn. Products and quotients of such numbers stay inside MPFR's range.
pub(super) const FARTHEST: i64 = 1 << 60;

/// Whether this is one of the special functions, erf to y1.
pub fn is_special_function(operation: Operation) -> bool {
    (Erf..=Y1).contains(&operation)
}

/// Whether a large argument must be reduced by pi.
pub(super) fn is_reduced_by_pi(operation: Operation) -> bool {
    matches!(operation, Sin | Cos | Tan | Sec | Csc | Cot | J0 | J1 | Y0 | Y1)
}

/// The largest exponent of an argument.
pub(super) fn largest_exponent(operation: Operation) -> i64 {
    match operation {
        Asin | Acos | Atanh => -1,
        _ if is_reduced_by_pi(operation) => 17_000,
        _ => FARTHEST,
    }
}

/// The smallest exponent of an argument.
pub(super) fn smallest_exponent(operation: Operation) -> i64 {
    match operation {
        Acosh | Acoth => 0,
        _ => -FARTHEST,
    }
}

/// The least and greatest exponents of an argument of moderate size.
pub(super) fn moderate_exponents(operation: Operation) -> (i64, i64) {
    let (low, high) = match operation {
        Erf => (-5, 1),
        Tanh | Coth | Erfc | Exp10 | Pow | Pown => (-5, 3),
        Exp | Exp2 | Expm1 | Sinh | Cosh | Sech | Csch => (-6, 5),
        _ => (-6, 7),
    };
    (low.max(smallest_exponent(operation)), high.min(largest_exponent(operation)))
}

/// `magnitude`, with a random sign if the domain allows both.
pub(super) fn with_sign(draw: &mut Draw, operation: Operation, magnitude: Float) -> Float {
    match operation {
        Sqrt | Rsqrt | Ln | Log2 | Log10 | Acosh | Y0 | Y1 | Pow => magnitude,
        Log1p if magnitude >= 1 => magnitude,
        // A negative integer is a pole, so it gets a fraction, unless that takes too many bits.
        Gamma | Lgamma | Digamma | Trigamma if magnitude.is_integer() => {
            if magnitude < u128::MAX && draw.one_in(2) {
                let width = draw.bits(1, 12);
                -exact_sum(&magnitude, &draw.float(width, -1))
            } else {
                magnitude
            }
        }
        _ => draw.signed(magnitude),
    }
}
