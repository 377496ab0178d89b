//! One truncated result from MPFR 4.2.2, by another way where its own function is wrong or does not return.

use lastbit::Operation::{self, *};
use rug::float::Round as Direction;
use rug::{Float, Integer};

use crate::{Value, certified, mpfr};

/// A result toward zero, and whether it is exact.
type Truncated = (Float, bool);

/// The result of `operation` at `precision` bits toward zero, and whether that is exact.
pub(crate) fn truncated(operation: Operation, operands: &[Float], integer: i64, precision: u32) -> Truncated {
    match (operation, operands) {
        // MPFR takes GMP's word that a root is exact, which GMP 6.3.0 wrongly gives for some just above a power of 2.
        (Sqrt, [x]) if x.is_normal() && *x > 0 => root(x, precision),
        // It can put a compound that is next to a short number on the wrong side.
        (Compoundn, [x]) if *x > -1 && mpfr::exponent(x) > Some(-(1 << 16)) => compound(x, integer, precision),
        _ => truncated_by_mpfr(operation, operands, integer, precision),
    }
}

/// As [`truncated`], with a detour only where MPFR would give no answer at all.
pub(super) fn truncated_by_mpfr(operation: Operation, operands: &[Float], integer: i64, precision: u32) -> Truncated {
    around_stall(operation, operands, integer, precision).unwrap_or_else(|| {
        let mut result = Float::new(precision);
        match mpfr::call(operation, &mut result, operands, integer, Direction::Zero) {
            Some(ternary) => (result, ternary.is_eq()),
            None => certified::truncated(operation, &operands[0], precision),
        }
    })
}

/// The result, if MPFR would stall on it or run out of memory.
fn around_stall(operation: Operation, operands: &[Float], integer: i64, precision: u32) -> Option<Truncated> {
    let x = operands.first()?;
    let (exponent, bits) = (mpfr::exponent(x)?, i64::from(precision));
    match operation {
        // Some exact logarithms, such as log10(10^231) at 10 bits.
        Log10 => power_of_ten(x).map(|power| toward_zero(power.into(), precision)),
        // Huge arguments, when its shortcuts for them cannot round.
        Lgamma | LgammaR if exponent > 1 << 30 && *x > 0 => Some(certified::truncated(operation, x, precision)),
        Li2 if exponent > 1 << 30 => Some(certified::truncated(operation, x, precision)),
        // A negative order at a large argument.
        Jn | Yn if integer < 0 => {
            let (result, exact) = truncated_by_mpfr(operation, operands, integer.checked_neg()?, precision);
            Some((if integer % 2 == 0 { result } else { -result }, exact))
        }
        Jn | Yn if integer > 1 && exponent < -8 * bits - 4000 && (operation == Jn || *x > 0) => {
            let magnitude = certified::tiny_bessel(operation, x, integer.try_into().ok()?, precision);
            Some((if operation == Yn || (*x < 0 && integer % 2 == 1) { -magnitude } else { magnitude }, false))
        }
        // A point very near an axis, other than the positive real one. All that are near enough truncate alike.
        Atan2pi => {
            let gap = exponent - mpfr::exponent(&operands[1])?;
            let excess = gap - gap.clamp(-bits - 8, bits + 8);
            (excess > 0 || (excess < 0 && operands[1] < 0)).then(|| {
                let farther = [x.clone(), mpfr::scaled(operands[1].clone(), excess)];
                truncated_by_mpfr(operation, &farther, integer, precision)
            })
        }
        _ => None,
    }
}

fn toward_zero(exact: Integer, precision: u32) -> Truncated {
    let (result, ternary) = Float::with_val_round(precision, exact, Direction::Zero);
    (result, ternary.is_eq())
}

/// n, if x is 10^n = 5^n 2^n with n >= 0.
fn power_of_ten(x: &Float) -> Option<u32> {
    let Value::Finite { coefficient, power } = x.into() else { return None };
    let n = u32::try_from(power).ok().filter(|&n| n < coefficient.significant_bits())?;
    (coefficient == Integer::from(Integer::u_pow_u(5, n))).then_some(n)
}

/// The square root from an integer root and its remainder.
fn root(x: &Float, precision: u32) -> Truncated {
    let (coefficient, power) = mpfr::to_parts(x);
    let places = 2 * precision + (power & 1) as u32;
    let (root, remainder) = (coefficient << places).sqrt_rem(Integer::new());
    let (result, exact) = toward_zero(root, precision);
    (mpfr::scaled(result, (power >> 1) - i64::from(precision)), exact && remainder.is_zero())
}

/// (1 + x)^n from MPFR's integer power, of 1 + x rounded up to ever more bits.
fn compound(x: &Float, n: i64, precision: u32) -> Truncated {
    let power = |base| truncated_by_mpfr(Pown, &[base], n, precision);
    let mut bits = x.prec() + precision + 80;
    loop {
        let [(low, ternary), (high, _)] =
            [Direction::Down, Direction::Up].map(|side| Float::with_val_round(bits, 1 + x, side));
        let [(from_low, exact), from_high] = [low, high].map(power);
        // The power is strictly between the two. They are so close that if one is exact, the other is in the same step.
        match from_high {
            _ if ternary.is_eq() || n == 0 => return (from_low, exact),
            (from_high, _) if exact || from_low == from_high => return (from_high, false),
            (_, true) => return (from_low, false),
            _ => bits *= 2,
        }
    }
}
