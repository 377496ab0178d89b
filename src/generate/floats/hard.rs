//! Results very close to a rounding boundary, which defeat any fixed number of guard bits.
//!
//! The boundary comes first. Its preimage, rounded to `width` bits, has a result within about 2^-width of it.

use super::solve::{beside, value_at};
use super::{Input, Request, boundary_width, ordinary};
use crate::float::{Context, Operation};
use crate::generate::Draw;
use crate::generate::numbers::{self, nearest, scaled, value};

/// How many operands of the context are tried. The best has about log2 of this many more bits that say nothing.
const CANDIDATES: usize = 256;

/// The hardest of some operands that are no wider than the context, where a preimage would not fit.
pub(super) fn search(draw: &mut Draw, operation: Operation, context: Context) -> Option<Input> {
    let (precision, bits) = (context.precision(), boundary_width(context));
    let distance = |input: &Input| {
        let result = value_at(input, &input.operands[0], bits + 40);
        let mut boundary = value(nearest(bits).round(&result));
        if bits > precision && numbers::width(&boundary) <= precision {
            boundary = nearest(bits).next_up(&boundary);
        }
        let distance = scaled(&value(nearest(40).sub(&result, &boundary)), -result.exponent()?);
        // Exact results and ties have a family of their own.
        distance.exponent()
    };
    let candidates = (0..CANDIDATES).filter_map(|_| ordinary::of_width(draw, operation, context, precision).fitted());
    candidates
        .filter_map(|input| Some((distance(&input)?, input)))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, input)| input)
}

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let context = request.any_context(draw);
    let precision = context.precision();
    let extra = [draw.bits(8, 40), draw.bits(40, 140), precision + 20, 2 * precision + 70];
    let width = precision + draw.pick(&extra);
    let mut attempt = || {
        let input = ordinary::of_width(draw, request.operation, context, precision.max(8));
        let bits = boundary_width(context);
        let mut boundary = Some(value_at(&input, &input.operands[0], bits)).filter(|x| x.exponent().is_some())?;
        if bits > precision && numbers::width(&boundary) <= precision {
            // To nearest, only the midpoints are boundaries.
            boundary = nearest(bits).next_up(&boundary);
        }
        beside(draw, input, &boundary, width)
    };
    // At one or two bits a bounded function may have no boundary within reach.
    (0..20).find_map(|_| attempt()).unwrap_or_else(|| ordinary::of_width(draw, request.operation, context, width))
}
