//! Operands of moderate size: as wide as the result, or wider.

use super::{Input, Request, boundary_width, domain};
use crate::float::Operation::{self, *};
use crate::float::{Context, Float};
use crate::generate::Draw;
use crate::generate::numbers::{exact_sum, nearest, scaled, truncated, value};

pub(super) fn full_width(draw: &mut Draw, request: &Request) -> Input {
    let context = request.any_context(draw);
    of_width(draw, request.operation, context, context.precision())
}

/// Operands that, where a few tries find some, give another result if they are first rounded to the context.
pub(super) fn wide(draw: &mut Draw, request: &Request) -> Input {
    let telling = |input: &Input| {
        let operands = input.operands.iter().map(|x| value(nearest(input.context.precision()).round(x))).collect();
        !value(input.result()).is_identical(&value(Input { operands, ..*input }.result()))
    };
    (0..3).map(|_| any_wide(draw, request)).find(telling).unwrap_or_else(|| any_wide(draw, request))
}

fn any_wide(draw: &mut Draw, request: &Request) -> Input {
    let context = request.any_context(draw);
    let precision = context.precision();
    let extra = [draw.bits(1, 8), draw.bits(9, 130), precision, 512, draw.spread(1500) as u32];
    let width = precision + draw.pick(&extra);
    let mut input = of_width(draw, request.operation, context, width);
    if draw.one_in(3) {
        // A number on a rounding boundary, but for one bit far below it.
        let head = truncated(Round, &input.operands[..1], 0, boundary_width(context));
        let exponent = head.exponent().expect("a moderate operand") - i64::from(width) - 1;
        input.operands[0] = exact_sum(&head, &draw.signed_float(1, exponent, exponent));
    }
    input
}

/// Moderate operands of `width` bits.
pub(super) fn of_width(draw: &mut Draw, operation: Operation, context: Context, width: u32) -> Input {
    let (low, high) = domain::moderate_exponents(operation);
    let exponent = draw.between(low, high);
    let magnitude = draw.float(width, exponent);
    let first = domain::with_sign(draw, operation, magnitude);
    completed(draw, operation, context, first, width)
}

/// `first`, and moderate operands of `width` bits after it.
pub(super) fn completed(draw: &mut Draw, operation: Operation, context: Context, first: Float, width: u32) -> Input {
    let integer = match operation {
        Rootn | Pown | Compoundn => {
            let most = if draw.one_in(6) { 2000 } else { 12 };
            let size = draw.spread(most) + 1;
            draw.signed(size | i64::from(operation == Rootn && first.is_sign_negative()))
        }
        Jn | Yn => {
            let most = if draw.one_in(6) { 200 } else { 12 };
            let size = draw.spread(most + 1) - 1;
            draw.signed(size)
        }
        // Across the range of binary32, binary64 or binary128, or as far as C's `int` goes.
        Scalbn | Scalbln | Ldexp => {
            let most = draw.pick(&[20, 300, 2200, 33_000, i32::MAX.into()]);
            draw.between(-most, most)
        }
        _ => 0,
    };
    let mut operands = vec![first];
    let (low, high) = domain::moderate_exponents(operation);
    operands.resize_with(operation.operands().floats(), || draw.signed_float(width, low, high));
    Input { operation, context, operands, integer }
}

/// A first operand with this exponent, and moderate ones after it.
pub(super) fn with_exponent(draw: &mut Draw, operation: Operation, context: Context, exponent: i64) -> Input {
    let width = draw.width(context.precision());
    let magnitude = draw.float(width, exponent);
    let first = domain::with_sign(draw, operation, magnitude);
    let width = draw.width(context.precision());
    let mut input = completed(draw, operation, context, first, width);
    match operation {
        Pow | Powr if draw.one_in(2) => {
            input.operands.swap(0, 1);
            input.operands[0] = input.operands[0].abs();
            input.operands[1] = draw.signed(input.operands[1].clone());
        }
        // (1 + x)^n is neither huge nor next to 1 where n is about 1 / x.
        Compoundn if draw.one_in(2) => {
            let size = draw.spread(i64::MAX);
            input.integer = draw.signed(size);
        }
        Add | Sub | Fdim | Hypot | Atan2 | Atan2pi => input.operands[1] = scaled(&input.operands[1], exponent),
        Fma => input.operands[2] = scaled(&input.operands[2], exponent),
        _ => {}
    }
    input
}
