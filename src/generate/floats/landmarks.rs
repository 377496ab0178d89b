//! Arguments next to zeros, poles and branch points, where a formula cancels.

use std::f64::consts::PI;

use super::solve::solve;
use super::{Input, Request, domain, jumps, ordinary};
use crate::float::Operation::{self, *};
use crate::float::{Float, Nature};
use crate::generate::Draw;
use crate::generate::numbers::{exact_product, exact_sum, nearest, power_of_two, scaled, value, with_sign_of};

/// The others have no such point but 0, which tiny arguments cover.
pub(super) fn applies(operation: Operation) -> bool {
    !matches!(operation, Round | Exp | Expm1 | Asinh | Erf | Erfc | Scalbn | Scalbln | Ldexp)
        && !(Sinh..=Coth).contains(&operation)
}

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let (operation, context) = (request.operation, request.any_context(draw));
    let precision = context.precision();
    let widths = [precision, precision, precision + draw.bits(1, 70), 2 * precision + 10];
    let width = draw.pick(&widths).max(8);
    let mut input = ordinary::of_width(draw, operation, context, precision);
    let point = landmark(draw, &input, width);
    // How many leading bits the argument shares with the point.
    let shared = if draw.one_in(2) { width - 1 } else { draw.bits(3, width - 1) };
    let exponent = point.exponent().unwrap_or(0) - i64::from(shared);
    let offset_width = draw.pick(&[1, width - shared]);
    let mut offset = draw.signed_float(offset_width, exponent, exponent);
    match operation {
        Acosh | Acoth => offset = with_sign_of(&offset, &point),
        Asin | Acos | Asinpi | Acospi | Atanh | Log1p | Log2p1 | Log10p1 | Compoundn => {
            offset = with_sign_of(&offset, &-&point)
        }
        // (1 + 2^-k)^(2^k) is neither huge nor next to 1.
        Pow | Powr if draw.one_in(2) => input.operands[1] = scaled(&input.operands[1], shared.into()),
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
    let number = |value: f64| Float::from(value);
    let count = draw.spread(200) as f64;
    let zero_near = |start: f64| {
        let guess = Input { operands: vec![number(start)], ..*input };
        solve(&guess, &number(0.0), width).unwrap_or_else(|| number(start))
    };
    let point = match operation {
        _ if operation.nature() == Nature::Discrete => return jumps::point(draw, input),
        Add => return -operands[1].clone(),
        Sub | Fdim | Div | Hypot | Atan2 | Atan2pi => return operands[1].clone(),
        Mul => return value(nearest(width).div(&Float::ONE, &operands[1])),
        Fma => return -value(nearest(width).round(&exact_product(&operands[0], &operands[1]))),
        Log1p | Log2p1 | Log10p1 | Compoundn => return number(-1.0),
        Li2 if draw.one_in(4) => return zero_near(12.595),
        Li2 => return number(draw.pick(&[1.0, 1.0, -1.0, 0.5, 2.0])),
        Lgamma | LgammaR if draw.one_in(3) => {
            return zero_near(draw.pick(&[-2.457, -2.7477, -3.1436, -3.9553, -4.0394]));
        }
        Digamma if draw.one_in(2) => return zero_near(draw.pick(&[1.4616, 1.4616, -0.504, -1.5735, -2.6107, -3.6353])),
        Gamma | Lgamma | LgammaR | Digamma | Trigamma => {
            return number(draw.pick(&[1.0, 2.0, -count, -count, 0.5 - count]));
        }
        // The k-th zero is near (k + n/2 - 1/4) pi for J of order n, and pi/2 lower for Y.
        J0 => zero_near((count - 0.25) * PI),
        J1 => zero_near((count + 0.25) * PI),
        Y0 => zero_near((count - 0.75) * PI),
        Y1 => zero_near((count - 0.25) * PI),
        Jn => zero_near((count + input.integer.abs() as f64 / 2.0 - 0.25) * PI),
        Yn => zero_near((count + input.integer.abs() as f64 / 2.0 - 0.75) * PI),
        Sin | Cos | Tan | Sec | Csc | Cot | Sincos => {
            let working = nearest(width + 32);
            value(nearest(width).round(&value(working.mul(&value(working.pi()), &number(count / 2.0)))))
        }
        Sinpi | Cospi | Tanpi => number(count / draw.pick(&[2.0, 2.0, 4.0])),
        Exp2 | Exp10 | Exp2m1 | Exp10m1 => number(count),
        Log2 if draw.one_in(2) => power_of_two(draw.signed(count as i64)),
        Log10 if draw.one_in(2) => number(draw.pick(&[10.0, 1e3, 1e22])),
        _ => number(1.0),
    };
    domain::with_sign(draw, operation, point)
}
