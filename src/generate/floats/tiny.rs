//! Tiny arguments, where a result is its leading term, slightly perturbed.

use super::{Input, Request, domain, ordinary};
use crate::float::Operation;
use crate::generate::Draw;

pub(super) fn applies(operation: Operation) -> bool {
    domain::smallest_exponent(operation) < 0
}

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let context = request.any_context(draw);
    let precision = i64::from(context.precision());
    let depth = match draw.bits(0, 6) {
        // Where the term in x, x^2, x^3 or x^4 crosses the last bit, and shortcuts begin.
        0..=2 => draw.pick(&[precision / 4, precision / 3, precision / 2, precision / 2, precision, 2 * precision]),
        3 | 4 => draw.between(6, 3 * precision + 70),
        _ => draw.spread(domain::FARTHEST - 4),
    };
    let exponent = -(depth + draw.between(-3, 4)).max(2);
    ordinary::with_exponent(draw, request.operation, context, exponent)
}
