//! Operands of moderate size: as wide as the result, or wider.

use lastbit::Operation::{self, *};
use rug::Float;

use super::{Draw, Request, domain, exact_sum};
use crate::{Input, Target, Truth, mpfr};

pub(super) fn full_width(draw: &mut Draw, request: &Request) -> Input {
    let target = request.targets.any(draw);
    of_width(draw, request.operation, target, target.precision())
}

/// Operands that, where a few tries find some, give another result if they are first rounded to the context.
pub(super) fn wide(draw: &mut Draw, request: &Request) -> Input {
    let result = |input: &Input| Truth::of(input).map(|truth| truth.round(request.round).value);
    let telling = |input: &Input| {
        let rounded = input.operands.iter().map(|x| Float::with_val(input.target.precision(), x)).collect();
        result(input) != result(&Input { operands: rounded, ..input.clone() })
    };
    (0..3).map(|_| any_wide(draw, request)).find(telling).unwrap_or_else(|| any_wide(draw, request))
}

fn any_wide(draw: &mut Draw, request: &Request) -> Input {
    let target = request.targets.any(draw);
    let precision = target.precision();
    let extra = [draw.bits(1, 8), draw.bits(9, 130), precision, 512, draw.spread(1500) as u32];
    let width = precision + draw.pick(&extra);
    let mut input = of_width(draw, request.operation, target, width);
    if draw.one_in(3) {
        // A number on a rounding boundary, but for one bit far below it.
        let (head, _) =
            Float::with_val_round(request.boundary_width(target), &input.operands[0], rug::float::Round::Zero);
        let exponent = mpfr::exponent(&head).expect("a moderate operand") - i64::from(width) - 1;
        input.operands[0] = exact_sum(&head, &draw.signed_float(1, exponent, exponent));
    }
    input
}

/// Moderate operands of `width` bits.
pub(super) fn of_width(draw: &mut Draw, operation: Operation, target: Target, width: u32) -> Input {
    let (low, high) = domain::moderate_exponents(operation);
    let exponent = draw.between(low, high);
    let magnitude = draw.float(width, exponent);
    let first = domain::with_sign(draw, operation, magnitude);
    completed(draw, operation, target, first, width)
}

/// `first`, and moderate operands of `width` bits after it.
pub(super) fn completed(draw: &mut Draw, operation: Operation, target: Target, first: Float, width: u32) -> Input {
    let integer = match operation {
        Rootn | Pown => {
            let most = if draw.one_in(6) { 2000 } else { 12 };
            let size = draw.spread(most) + 1;
            draw.signed(size | i64::from(operation == Rootn && first < 0))
        }
        _ => 0,
    };
    let mut operands = vec![first];
    let (low, high) = domain::moderate_exponents(operation);
    operands.resize_with(operation.operands().floats(), || draw.signed_float(width, low, high));
    Input::new(operation, target, operands).with_integer(integer)
}

/// A first operand with this exponent, and moderate ones after it.
pub(super) fn with_exponent(draw: &mut Draw, operation: Operation, target: Target, exponent: i64) -> Input {
    let width = draw.width(target.precision());
    let magnitude = draw.float(width, exponent);
    let first = domain::with_sign(draw, operation, magnitude);
    let width = draw.width(target.precision());
    let mut input = completed(draw, operation, target, first, width);
    match operation {
        Pow if draw.one_in(2) => {
            input.operands.swap(0, 1);
            input.operands[0].abs_mut();
            input.operands[1] = draw.signed(input.operands[1].clone());
        }
        Add | Sub | Hypot | Atan2 => input.operands[1] = mpfr::scaled(input.operands[1].clone(), exponent),
        Fma => input.operands[2] = mpfr::scaled(input.operands[2].clone(), exponent),
        _ => {}
    }
    input
}
