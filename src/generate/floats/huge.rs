//! Huge arguments, and those that an argument reduction with a short pi gets wrong.

use super::{Input, Request, domain, ordinary};
use crate::float::Operation;
use crate::generate::Draw;
use crate::generate::numbers::next_to_multiple_of_pi;

pub(super) fn applies(operation: Operation) -> bool {
    domain::largest_exponent(operation) > 0
}

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let (operation, context) = (request.operation, request.any_context(draw));
    let precision = i64::from(context.precision());
    let exponent = match draw.bits(0, 7) {
        // Where tanh, erf and expm1 come within an ulp of their limits, and asymptotic series take over.
        0 | 1 => draw.between(i64::from(precision.ilog2() / 2), i64::from(precision.ilog2()) + 3),
        2 => draw.pick(&[precision / 2, precision, 2 * precision]) + draw.between(0, 4) - 1,
        // Where a quotient outgrows a machine word, and exp the unbounded range.
        3 => draw.pick(&[30, 60]) + draw.between(-1, 5),
        4 | 5 => draw.between(8, 70),
        6 => draw.between(64, 1100),
        _ => draw.spread(domain::largest_exponent(operation)),
    };
    let mut input = ordinary::with_exponent(draw, operation, context, exponent);
    if domain::is_reduced_by_pi(operation) && draw.one_in(2) {
        // The zeros of the Bessel functions approach the odd multiples of pi/4.
        let parts = if domain::is_special_function(operation) { 4 } else { 2 };
        let magnitude = next_to_multiple_of_pi(context.precision().max(8), exponent.max(2), parts);
        input.operands[0] = domain::with_sign(draw, operation, magnitude);
    }
    input
}
