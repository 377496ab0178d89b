//! Operands whose exponents are far apart: the small one decides the rounding, and the gap must cost no memory.

use super::{Input, Request, boundary_width, domain};
use crate::float::Operation::*;
use crate::generate::Draw;
use crate::generate::numbers::scaled;

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let (operation, context) = (request.operation, request.any_context(draw));
    let precision = i64::from(context.precision());
    let gap = match draw.bits(0, 5) {
        0 | 1 => draw.pick(&[precision / 2, precision, precision, 2 * precision]) + draw.between(-1, 3),
        2 => 64 * draw.between(1, 8) + draw.between(-1, 1),
        3 => draw.between(1, 3 * precision + 70),
        _ => draw.spread(domain::FARTHEST),
    };
    let widths = [boundary_width(context), draw.width(context.precision())];
    let (large_width, small_width) = (draw.pick(&widths), draw.width(context.precision()));
    let large = draw.signed_float(large_width, -1, 1);
    let small = draw.signed_float(small_width, -gap, -gap);
    let mut operands = if draw.one_in(2) { vec![large, small] } else { vec![small, large] };
    match operation {
        Fma => {
            let width = draw.pick(&[1, 1, 2, context.precision()]);
            operands.insert(1, draw.signed_float(width, 0, 0));
        }
        Pow | Powr => operands[0] = operands[0].abs(),
        _ if context.format().is_none() && draw.one_in(2) => {
            operands = operands.iter().map(|x| scaled(x, gap / 2)).collect();
        }
        _ => {}
    }
    Input::new(operation, context, operands)
}
