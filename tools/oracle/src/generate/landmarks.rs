//! Arguments next to zeros, poles and branch points, where a formula cancels.

use lastbit::Operation::{self, *};
use rug::Float;
use rug::float::Constant;

use super::solve::solve;
use super::{Draw, Request, domain, exact_product, exact_sum, ordinary};
use crate::{Input, mpfr};

/// The others have no such point but 0, which tiny arguments cover.
pub(super) fn applies(operation: Operation) -> bool {
    !matches!(operation, Round | Exp | Expm1 | Asinh | Erf | Erfc) && !(Sinh..=Coth).contains(&operation)
}

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let (operation, target) = (request.operation, request.targets.any(draw));
    let precision = target.precision();
    let widths = [precision, precision, precision + draw.bits(1, 70), 2 * precision + 10];
    let width = draw.pick(&widths).max(8);
    let mut input = ordinary::of_width(draw, operation, target, precision);
    let point = landmark(draw, &input, width);
    // How many leading bits the argument shares with the point.
    let shared = if draw.one_in(2) { width - 1 } else { draw.bits(3, width - 1) };
    let exponent = mpfr::exponent(&point).unwrap_or(0) - i64::from(shared);
    let offset_width = draw.pick(&[1, width - shared]);
    let mut offset = draw.signed_float(offset_width, exponent, exponent);
    match operation {
        Acosh | Acoth => offset.copysign_mut(&point),
        Asin | Acos | Atanh | Log1p => offset.copysign_mut(&point.as_neg()),
        // (1 + 2^-k)^(2^k) is neither huge nor next to 1.
        Pow if draw.one_in(2) => input.operands[1] = mpfr::scaled(input.operands[1].clone(), shared.into()),
        Pown | Rootn if draw.one_in(2) => {
            let size = draw.spread(i64::MAX >> 62_u32.saturating_sub(shared + 8));
            input.integer = draw.signed(size);
        }
        _ => {}
    }
    if operation == Fma {
        input.operands[2] = exact_sum(&point, &offset);
    } else {
        input.operands[0] = exact_sum(&point, &offset);
    }
    input
}

/// A point of interest, to `width` bits if it is irrational.
fn landmark(draw: &mut Draw, input: &Input, width: u32) -> Float {
    let (operation, operands) = (input.operation, &input.operands);
    let number = |value: f64| Float::with_val(53, value);
    let count = draw.spread(200) as f64;
    let zero_near = |start: f64| {
        let guess = Input::new(operation, input.target, [number(start)]);
        solve(&guess, &number(0.0), width).unwrap_or_else(|| number(start))
    };
    let point = match operation {
        Add => return -operands[1].clone(),
        Sub | Div | Hypot | Atan2 => return operands[1].clone(),
        Mul => return Float::with_val(width, operands[1].recip_ref()),
        Fma => return -Float::with_val(width, exact_product(&operands[0], &operands[1])),
        Log1p => return number(-1.0),
        Li2 if draw.one_in(4) => return zero_near(12.595),
        Li2 => return number(draw.pick(&[1.0, 1.0, -1.0, 0.5, 2.0])),
        Lgamma if draw.one_in(3) => return zero_near(draw.pick(&[-2.457, -2.7477, -3.1436, -3.9553, -4.0394])),
        Digamma if draw.one_in(2) => return zero_near(draw.pick(&[1.4616, 1.4616, -0.504, -1.5735, -2.6107, -3.6353])),
        Gamma | Lgamma | Digamma | Trigamma => return number(draw.pick(&[1.0, 2.0, -count, -count, 0.5 - count])),
        // The k-th zero is near (k + n/2 - 1/4) pi for J of order n, and pi/2 lower for Y.
        J0 => zero_near((count - 0.25) * std::f64::consts::PI),
        J1 => zero_near((count + 0.25) * std::f64::consts::PI),
        Y0 => zero_near((count - 0.75) * std::f64::consts::PI),
        Y1 => zero_near((count - 0.25) * std::f64::consts::PI),
        Sin | Cos | Tan | Sec | Csc | Cot => {
            Float::with_val(width, Float::with_val(width + 32, Constant::Pi) * (count / 2.0))
        }
        Sinpi | Cospi | Tanpi => number(count / draw.pick(&[2.0, 2.0, 4.0])),
        Exp2 | Exp10 => number(count),
        Log2 if draw.one_in(2) => mpfr::scaled(number(1.0), draw.signed(count as i64)),
        Log10 if draw.one_in(2) => number(draw.pick(&[10.0, 1e3, 1e22])),
        _ => number(1.0),
    };
    domain::with_sign(draw, operation, point)
}
