//! Results a hair from a rounding boundary, which defeat any fixed number of guard bits.
//!
//! The boundary comes first. Its preimage, rounded to `width` bits, has a result within about 2^-width of it.

use rug::Float;

use super::solve::{beside, solve, value_at};
use super::{Draw, Request, ordinary};
use crate::{Input, mpfr};

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let target = request.targets.any(draw);
    let precision = target.precision();
    let extra = [draw.bits(8, 40), draw.bits(40, 140), precision + 20, 2 * precision + 70];
    let width = precision + draw.pick(&extra);
    let mut attempt = || {
        let input = ordinary::of_width(draw, request.operation, target, precision.max(8));
        let mut boundary =
            Some(value_at(&input, &input.operands[0], request.boundary_width(target))).filter(Float::is_normal)?;
        if boundary.prec() > precision && mpfr::width(&boundary) <= precision {
            // To nearest, only the midpoints are boundaries.
            boundary.next_up();
        }
        let root = solve(&input, &boundary, width)?;
        Some(beside(draw, input, &root, &boundary, request.round))
    };
    // At one or two bits a bounded function may have no boundary within reach.
    (0..20).find_map(|_| attempt()).unwrap_or_else(|| ordinary::of_width(draw, request.operation, target, width))
}
