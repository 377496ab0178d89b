//! The points at which the result of a discrete operation jumps.

use super::Input;
use crate::float::Float;
use crate::float::Operation::*;
use crate::generate::Draw;
use crate::generate::numbers::{exact_product, exact_sum, from_parts, power_of_two};

/// A first operand at which the result jumps, given the other operands.
pub(super) fn point(draw: &mut Draw, input: &Input) -> Float {
    let precision = input.context.precision();
    let point = match (input.operation, input.operands.get(1)) {
        (Fmod | Remainder | Remquo, Some(divisor)) => exact_product(&halves(draw, precision), divisor),
        (_, Some(other)) => other.clone(),
        (Logb | Ilogb | Frexp | Nextup | Nextdown, None) => power_of_two(draw.between(-8, 8)),
        _ if draw.one_in(2) => halves(draw, precision),
        // Where the fraction leaves the significand, and the ends of the integer types.
        _ => {
            let end = power_of_two(draw.pick(&[i64::from(precision) - 1, precision.into(), 31, 32, 63, 64]));
            exact_sum(&end, &from_parts(&draw.between(-2, 2).into(), -1))
        }
    };
    draw.signed(point)
}

/// A positive integer, or the midpoint of two.
fn halves(draw: &mut Draw, precision: u32) -> Float {
    let width = draw.spread(i64::from(precision) + 2) as u32;
    from_parts(&(draw.odd(width) + draw.bits(0, 1)), -1)
}
