//! `f64` bounds. The processor rounds to nearest; an error-free transformation tells on which side of the exact
//! value that landed, and the result steps outward if it is on the inner one.

use std::borrow::Cow;

use wide::{f64x2, u64x2};

use super::bound::{Directed, Side, machine_float};
use crate::float::{Context, Float, Format, Operation, Round};

/// 2^-960. From here up, no partial product in [`excess`] loses a bit to underflow.
const LEAST_SAFE: f64x2 = f64x2::splat(f64::from_bits((1023 - 960) << 52));

const SIGN: f64x2 = f64x2::splat(-0.0);

#[inline(always)]
fn lanes([lower, upper]: [&f64; 2]) -> f64x2 {
    f64x2::from_array([*lower, *upper])
}

/// Negates lane 0, which turns rounding outward into rounding up, and back.
#[inline(always)]
fn mirror(x: f64x2) -> f64x2 {
    x ^ f64x2::from_array([-0.0, 0.0])
}

/// The float after `x` in the lanes of the mask `step`, where `x` is neither zero nor positive infinity.
#[inline(always)]
fn step_up(x: f64x2, step: f64x2) -> f64x2 {
    let increment = x.simd_lt(f64x2::ZERO).to_bits() | u64x2::splat(1);
    f64x2::from_bits(x.to_bits() + (increment & step.to_bits()))
}

/// Splits `x` into a multiple of 2^27 ulps and a rest of at most 2^26 ulps: 26 bits each.
#[inline(always)]
fn split(x: f64x2) -> (f64x2, f64x2) {
    let high = f64x2::from_bits((x.to_bits() + u64x2::splat(1 << 26)) & u64x2::splat(!0 << 27));
    (high, x - high)
}

/// A number with the sign of `x * y - z`, for `z` within two ulps of that product, and the mask of the lanes in which
/// it can be trusted.
///
/// In units of ulp(x) ulp(y) each partial product is exact, and the first three sums are multiples of 2^51, 2^27 and
/// 2^27 below 2^81, 2^80 and 2^55, so they are exact too. The last sum keeps its sign. An overflow anywhere leaves
/// the result infinite or NaN.
#[inline(always)]
fn excess(x: f64x2, y: f64x2, z: f64x2) -> (f64x2, f64x2) {
    let ((x_high, x_low), (y_high, y_low)) = (split(x), split(y));
    let excess = (x_high * y_high - z) + x_high * y_low + x_low * y_high + x_low * y_low;
    let least = x.abs().fast_min(y.abs()).fast_min(z.abs());
    (excess, least.simd_ge(LEAST_SAFE) & excess.abs().simd_le(f64x2::splat(f64::MAX)))
}

/// A product, a quotient or a square root (of `x`), rounded outward, and the mask of the lanes in which that is right.
/// An exact zero or infinity is right too.
#[inline(always)]
fn attempt(operation: Operation, x: f64x2, y: f64x2) -> (f64x2, f64x2) {
    let (nearest, (shortfall, trusted)) = match operation {
        Operation::Mul => (x * y, excess(x, y, x * y)),
        Operation::Div => (x / y, excess(x / y, y.abs() ^ SIGN, x ^ SIGN ^ (y & SIGN))),
        Operation::Sqrt => (x.sqrt(), excess(x.sqrt(), x.sqrt() ^ SIGN, x ^ SIGN)),
        other => unreachable!("{other} has no error-free transformation here"),
    };
    (mirror(step_up(mirror(nearest), mirror(shortfall).simd_gt(f64x2::ZERO))), trusted)
}

#[inline(always)]
fn directed(operation: Operation, x: f64x2, y: f64x2) -> [f64; 2] {
    let (result, trusted) = attempt(operation, x, y);
    if trusted.all() { result } else { at_range_ends(operation, x.to_array().into(), y.to_array().into()).into() }
        .to_array()
}

/// [`directed`] with an operand or a result that is zero, tiny, huge or infinite.
#[cold]
#[inline(never)]
fn at_range_ends(operation: Operation, x: (f64, f64), y: (f64, f64)) -> [f64; 2] {
    let (x, y) = (<[f64; 2]>::from(x), <[f64; 2]>::from(y));
    let (result, trusted) = attempt(operation, x.into(), y.into());
    Side::both(|side| {
        let lane = side as usize;
        let (result, operands) = (result.to_array()[lane], [x[lane], y[lane]]);
        if trusted.to_bitmask() >> lane & 1 == 1 {
            result
        } else if operands.iter().any(|operand| *operand == 0.0 || operand.is_infinite()) {
            if result.is_nan() { 0.0 } else { result }
        } else {
            let operands = &operands.map(Float::from)[..operation.operands().floats()];
            f64::outward(side, (), |context| context.apply(operation, operands, 0))
        }
    })
}

impl Directed for f64 {
    machine_float!(Binary64, to_f64);

    #[inline]
    fn approximate(&self) -> f64 {
        *self
    }

    #[inline]
    fn distance_to(&self, other: &Self) -> f64 {
        other - self
    }

    #[inline(always)]
    fn pick<'a>(tests: [&Self; 2], origin: &Self, beyond: &'a Self, within: &'a Self) -> [Cow<'a, Self>; 2] {
        let passed = mirror(lanes(tests)).simd_gt(mirror(f64x2::splat(*origin)));
        let [lower, upper] = passed.select(f64x2::splat(*beyond), f64x2::splat(*within)).to_array();
        [Cow::Owned(lower), Cow::Owned(upper)]
    }

    #[inline(always)]
    fn sums(x: [&Self; 2], y: [&Self; 2], (): ()) -> [Self; 2] {
        let (x, y) = (mirror(lanes(x)), mirror(lanes(y)));
        let sum = x + y;
        // Subtracting the larger operand is exact, so its test is true just when the sum fell short. Rounding is
        // monotone, so the other test is never true wrongly. Both hold for a sum that overflowed downward.
        mirror(step_up(sum, (sum - x).simd_lt(y) | (sum - y).simd_lt(x))).to_array()
    }

    #[inline(always)]
    fn products(x: [&Self; 2], y: [&Self; 2], (): ()) -> [Self; 2] {
        directed(Operation::Mul, lanes(x), lanes(y))
    }

    #[inline(always)]
    fn quotients(x: [&Self; 2], y: [&Self; 2], (): ()) -> [Self; 2] {
        directed(Operation::Div, lanes(x), lanes(y))
    }

    #[inline(always)]
    fn square_roots(x: [&Self; 2], (): ()) -> [Self; 2] {
        directed(Operation::Sqrt, lanes(x), lanes(x))
    }
}
