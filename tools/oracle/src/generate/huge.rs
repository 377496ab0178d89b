//! Huge arguments, and those that an argument reduction with a short pi gets wrong.

use lastbit::Operation;
use rug::float::Constant;
use rug::{Float, Integer};

use super::{Draw, Request, domain, ordinary};
use crate::{Input, mpfr};

pub(super) fn applies(operation: Operation) -> bool {
    domain::largest_exponent(operation) > 0
}

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let (operation, target) = (request.operation, request.targets.any(draw));
    let precision = i64::from(target.precision());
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
    let mut input = ordinary::with_exponent(draw, operation, target, exponent);
    if domain::is_reduced_by_pi(operation) && draw.one_in(2) {
        // The zeros of the Bessel functions approach the odd multiples of pi/4.
        let parts = if domain::is_special_function(operation) { 4 } else { 2 };
        let magnitude = next_to_multiple_of_pi(target.precision().max(8), exponent.max(2), parts);
        input.operands[0] = domain::with_sign(draw, operation, magnitude);
    }
    input
}

/// The float of `width` bits below 2^(`exponent` + 1), on that binade's grid, nearest to a multiple of pi/`parts`.
///
/// Its coefficient is the last denominator that fits, among the convergents of the continued fraction of
/// 2^unit / (pi/parts).
pub(crate) fn next_to_multiple_of_pi(width: u32, exponent: i64, parts: u32) -> Float {
    let unit = exponent + 1 - i64::from(width);
    let bits = 3 * width + unit.max(0) as u32 + 64;
    let mut rest = mpfr::scaled(parts / Float::with_val(bits, Constant::Pi), unit).fract();
    rest.set_prec(3 * width + 64);
    let (mut before, mut denominator) = (Integer::new(), Integer::from(1));
    loop {
        rest.recip_mut();
        let quotient = rest.clone().floor().to_integer();
        match quotient.map(|quotient| quotient * &denominator + &before) {
            Some(next) if next.significant_bits() <= width => before = std::mem::replace(&mut denominator, next),
            _ => return mpfr::from_parts(&denominator, unit),
        }
        rest.fract_mut();
    }
}
