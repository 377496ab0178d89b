//! Results at the overflow and underflow thresholds of a format and among its subnormals; operands at its extremes.

use lastbit::Operation::{self, *};
use rug::{Float, Integer};

use super::solve::{beside, solve, value_at};
use super::{Draw, Request, domain, ordinary};
use crate::{Input, Target, mpfr};

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let (operation, target) = (request.operation, request.targets.format(draw));
    let attempts = if draw.one_in(6) { 0 } else { 6 };
    (0..attempts).find_map(|_| at_threshold(draw, request, target)).unwrap_or_else(|| extreme(draw, operation, target))
}

/// A result at which a flag or the kind of rounding changes.
fn threshold(draw: &mut Draw, request: &Request, target: Target) -> Float {
    let (precision, least) = (target.precision(), target.least_exponent());
    let halves = request.boundary_width(target) - precision;
    // 2^exponent less some quarters of the last place below it: mostly the nearest boundary of this rounding.
    let mut below = |exponent: i64| {
        let quarters = if draw.one_in(3) { draw.pick(&[0, 1, 2, 4]) } else { 4 >> halves };
        mpfr::from_parts(&((Integer::from(1) << (precision + 2)) - quarters), exponent - i64::from(precision) - 2)
    };
    let (overflow, normal) = (below(target.max_exponent() + 1), below(target.min_exponent()));
    let width = draw.bits(1, precision);
    let subnormal = mpfr::from_parts(&draw.odd(width), least - i64::from(halves));
    let vanishing = mpfr::from_parts(&draw.pick(&[1, 2, 2, 3, 4, 6]).into(), least - 2);
    draw.pick(&[&overflow, &overflow, &normal, &normal, &subnormal, &subnormal, &vanishing]).clone()
}

fn at_threshold(draw: &mut Draw, request: &Request, target: Target) -> Option<Input> {
    let (operation, goal) = (request.operation, threshold(draw, request, target));
    let (precision, exponent) = (target.precision(), mpfr::exponent(&goal)?);
    let mut input = ordinary::of_width(draw, operation, target, precision);
    let mut second = |low, high| draw.signed_float(precision, low, high);
    match operation {
        Add | Sub | Hypot => input.operands[1] = second(exponent - 4, exponent - 1),
        Mul => input.operands[1] = second(exponent / 2 - 3, exponent / 2 + 3),
        Div | Atan2 => input.operands[1] = second(-exponent / 2 - 3, -exponent / 2 + 3),
        Fma => input.operands[2] = second(exponent - i64::from(precision), exponent - 1),
        _ => {}
    }
    input.operands[0] = crossing(draw, &input, &goal)?;
    let goal = goal.copysign(&value_at(&input, &input.operands[0], 8));
    let width = precision + draw.pick(&[0, 0, 2, 20, 70]);
    let root = solve(&input, &goal, width)?;
    Some(beside(draw, input, &root, &goal, request.round))
}

/// A first operand, good to about 28 bits, at which |result| crosses `goal`, by bisection above or below 1.
fn crossing(draw: &mut Draw, input: &Input, goal: &Float) -> Option<Float> {
    const FRACTION: u32 = 28;
    let operation = input.operation;
    let reach = match operation {
        // These oscillate; or they leave every format long before this.
        Sin | Cos | Tan | Sec | Csc | Cot | Sinpi | Cospi | Tanpi | J0 | J1 | Y0 | Y1 => 0,
        Erfc | Gamma => 11,
        _ => 4 * input.target.max_exponent(),
    };
    let (low, high) = if draw.one_in(2) { (0, reach) } else { (-4 * input.target.max_exponent(), -1) };
    let (mut low, mut high) = (low << FRACTION, high << FRACTION);
    // A position is an exponent and a fraction. The last bit, set, keeps off the poles at integers.
    let at = |position: i64| {
        let coefficient = (position & ((1 << FRACTION) - 1) | 1 << FRACTION) << 1 | 1;
        mpfr::from_parts(&coefficient.into(), (position >> FRACTION) - i64::from(FRACTION) - 1)
            .copysign(&input.operands[0])
    };
    let side = |position| value_at(input, &at(position), 32).cmp_abs(goal).map(|order| order.is_lt());
    let low_side = side(low)?;
    if low_side == side(high)? {
        return None;
    }
    while high - low > 1 {
        let middle = low.midpoint(high);
        if side(middle)? == low_side { low = middle } else { high = middle }
    }
    Some(at(low))
}

/// An operand among the format's largest, smallest normal, or subnormal numbers.
fn extreme(draw: &mut Draw, operation: Operation, target: Target) -> Input {
    let (precision, least) = (target.precision(), target.least_exponent());
    let exponents = [target.max_exponent(), target.min_exponent(), least, draw.between(least, target.min_exponent())];
    let exponent =
        draw.pick(&exponents).clamp(domain::smallest_exponent(operation), domain::largest_exponent(operation));
    let magnitude = draw.float((exponent - least + 1).min(precision.into()) as u32, exponent);
    let first = domain::with_sign(draw, operation, magnitude);
    ordinary::completed(draw, operation, target, first, precision)
}
