//! Where each operation's first operand may lie: in its domain, and where an oracle is quick.

use crate::float::Float;
use crate::float::Operation::{self, *};
use crate::generate::Draw;
use crate::generate::numbers::exact_sum;

/// The largest exponent drawn. Products and quotients of such numbers stay inside MPFR's range.
pub(super) const FARTHEST: i64 = 1 << 60;

/// Whether this is one of the special functions: an error, gamma or Bessel function, or the dilogarithm.
pub fn is_special_function(operation: Operation) -> bool {
    (Erf..=Y1).contains(&operation) || matches!(operation, Jn | Yn | LgammaR)
}

/// Whether a large argument must be reduced by pi.
pub(super) fn is_reduced_by_pi(operation: Operation) -> bool {
    matches!(operation, Sin | Cos | Tan | Sec | Csc | Cot | Sincos | J0 | J1 | Y0 | Y1 | Jn | Yn)
}

/// The largest exponent of an argument.
pub fn largest_exponent(operation: Operation) -> i64 {
    match operation {
        Asin | Acos | Asinpi | Acospi | Atanh => -1,
        _ if is_reduced_by_pi(operation) => 17_000,
        _ => FARTHEST,
    }
}

/// The smallest exponent of an argument.
pub fn smallest_exponent(operation: Operation) -> i64 {
    match operation {
        Acosh | Acoth => 0,
        _ => -FARTHEST,
    }
}

/// The least and greatest exponents of an argument of moderate size.
pub(super) fn moderate_exponents(operation: Operation) -> (i64, i64) {
    let (low, high) = match operation {
        Erf => (-5, 1),
        Tanh | Coth | Erfc | Exp10 | Exp10m1 | Pow | Powr | Pown | Compoundn => (-5, 3),
        Exp | Exp2 | Expm1 | Exp2m1 | Sinh | Cosh | Sech | Csch => (-6, 5),
        _ => (-6, 7),
    };
    (low.max(smallest_exponent(operation)), high.min(largest_exponent(operation)))
}

/// `magnitude`, with a random sign if the domain allows both.
pub fn with_sign(draw: &mut Draw, operation: Operation, magnitude: Float) -> Float {
    match operation {
        Sqrt | Rsqrt | Ln | Log2 | Log10 | Acosh | Y0 | Y1 | Yn | Pow | Powr => magnitude,
        Log1p | Log2p1 | Log10p1 | Compoundn if magnitude >= Float::ONE => magnitude,
        // A negative integer is a pole, so it gets a fraction, unless that takes too many bits.
        Gamma | Lgamma | LgammaR | Digamma | Trigamma if magnitude.is_integer() => {
            if magnitude < u128::MAX.into() && draw.one_in(2) {
                let width = draw.bits(1, 12);
                -exact_sum(&magnitude, &draw.float(width, -1))
            } else {
                magnitude
            }
        }
        _ => draw.signed(magnitude),
    }
}
