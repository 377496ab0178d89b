//! Operands whose exponents are far apart: the small one decides the rounding, and the gap must cost no memory.

use lastbit::Operation::*;

use super::{Draw, Request, domain};
use crate::{Input, mpfr};

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let (operation, target) = (request.operation, request.targets.any(draw));
    let precision = i64::from(target.precision());
    let gap = match draw.bits(0, 5) {
        0 | 1 => draw.pick(&[precision / 2, precision, precision, 2 * precision]) + draw.between(-1, 3),
        2 => 64 * draw.between(1, 8) + draw.between(-1, 1),
        3 => draw.between(1, 3 * precision + 70),
        _ => draw.spread(domain::FARTHEST),
    };
    let widths = [request.boundary_width(target), draw.width(target.precision())];
    let (large_width, small_width) = (draw.pick(&widths), draw.width(target.precision()));
    let large = draw.signed_float(large_width, -1, 1);
    let small = draw.signed_float(small_width, -gap, -gap);
    let mut operands = if draw.one_in(2) { vec![large, small] } else { vec![small, large] };
    match operation {
        Fma => {
            let width = draw.pick(&[1, 1, 2, target.precision()]);
            operands.insert(1, draw.signed_float(width, 0, 0));
        }
        Pow => operands[0].abs_mut(),
        _ if !target.is_bounded() && draw.one_in(2) => {
            operands = operands.into_iter().map(|x| mpfr::scaled(x, gap / 2)).collect();
        }
        _ => {}
    }
    Input::new(operation, target, operands)
}
