//! Results at the overflow and underflow thresholds of a format and among its subnormals; operands at its extremes.

use super::solve::{beside, value_at};
use super::{Input, Request, boundary_width, domain, ordinary};
use crate::float::Operation::{self, *};
use crate::float::integer::Integer;
use crate::float::{Context, Float, Format, Nature, Overflow};
use crate::generate::Draw;
use crate::generate::numbers::{from_parts, with_sign_of};

pub(super) fn draw(draw: &mut Draw, request: &Request) -> Input {
    let (operation, context) = (request.operation, request.targets.format(draw).with_rounding(request.round));
    let attempts = if draw.one_in(6) || operation.nature() == Nature::Discrete { 0 } else { 6 };
    (0..attempts).find_map(|_| at_threshold(draw, operation, context)).unwrap_or_else(|| {
        let first = extreme(draw, operation, context);
        let mut input = ordinary::completed(draw, operation, context, first, context.precision());
        if operation.nature() == Nature::Discrete && input.operands.len() == 2 && draw.one_in(2) {
            input.operands[1] = extreme(draw, operation, context);
        }
        input
    })
}

fn format(context: Context) -> Format {
    context.format().expect("thresholds are drawn for formats")
}

/// A result at which a flag or the kind of rounding changes.
fn threshold(draw: &mut Draw, context: Context) -> Float {
    let (precision, least) = (context.precision(), format(context).least_exponent());
    let halves = boundary_width(context) - precision;
    // 2^exponent less some quarters of the last place below it: mostly the nearest boundary of this rounding.
    let mut below = |exponent: i64, reserved: u32| {
        let quarters = 4 * reserved + if draw.one_in(3) { draw.pick(&[0, 1, 2, 4]) } else { 4 >> halves };
        from_parts(&(Integer::power_of_two(precision as usize + 2) - quarters), exponent - i64::from(precision) - 2)
    };
    let overflow = below(format(context).max_exponent() + 1, (format(context).overflow() == Overflow::Nan).into());
    let normal = below(format(context).min_exponent(), 0);
    let width = draw.bits(1, precision);
    let subnormal = from_parts(&draw.odd(width), least - i64::from(halves));
    let vanishing = from_parts(&draw.pick(&[1, 2, 2, 3, 4, 6]).into(), least - 2);
    draw.pick(&[&overflow, &overflow, &normal, &normal, &subnormal, &subnormal, &vanishing]).clone()
}

fn at_threshold(draw: &mut Draw, operation: Operation, context: Context) -> Option<Input> {
    let goal = threshold(draw, context);
    let (precision, exponent) = (context.precision(), goal.exponent()?);
    let mut input = ordinary::of_width(draw, operation, context, precision);
    let mut second = |low, high| draw.signed_float(precision, low, high);
    match operation {
        Add | Sub | Fdim | Hypot => input.operands[1] = second(exponent - 4, exponent - 1),
        Mul => input.operands[1] = second(exponent / 2 - 3, exponent / 2 + 3),
        Div | Atan2 | Atan2pi => input.operands[1] = second(-exponent / 2 - 3, -exponent / 2 + 3),
        Fma => input.operands[2] = second(exponent - i64::from(precision), exponent - 1),
        _ => {}
    }
    input.operands[0] = crossing(draw, &input, &goal)?;
    let goal = with_sign_of(&goal, &value_at(&input, &input.operands[0], 8));
    let width = precision + draw.pick(&[0, 0, 2, 20, 70]);
    beside(draw, input, &goal, width)
}

/// A first operand, good to about 28 bits, at which |result| crosses `goal`, by bisection above or below 1.
fn crossing(draw: &mut Draw, input: &Input, goal: &Float) -> Option<Float> {
    const FRACTION: u32 = 28;
    let operation = input.operation;
    let reach = match operation {
        // These oscillate; or they leave every format long before this.
        Sin | Cos | Tan | Sec | Csc | Cot | Sinpi | Cospi | Tanpi | Sincos | J0 | J1 | Y0 | Y1 | Jn | Yn => 0,
        Erfc | Gamma => 11,
        _ => 4 * format(input.context).max_exponent(),
    };
    let (low, high) = if draw.one_in(2) { (0, reach) } else { (-4 * format(input.context).max_exponent(), -1) };
    let (mut low, mut high) = (low << FRACTION, high << FRACTION);
    // A position is an exponent and a fraction. The last bit, set, keeps off the poles at integers.
    let at = |position: i64| {
        let coefficient = (position & ((1 << FRACTION) - 1) | 1 << FRACTION) << 1 | 1;
        with_sign_of(
            &from_parts(&coefficient.into(), (position >> FRACTION) - i64::from(FRACTION) - 1),
            &input.operands[0],
        )
    };
    let side = |position| value_at(input, &at(position), 32).abs().partial_cmp(goal).map(|order| order.is_lt());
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
fn extreme(draw: &mut Draw, operation: Operation, context: Context) -> Float {
    let (precision, least) = (context.precision(), format(context).least_exponent());
    let exponents = [
        format(context).max_exponent(),
        format(context).min_exponent(),
        least,
        draw.between(least, format(context).min_exponent()),
    ];
    let exponent =
        draw.pick(&exponents).clamp(domain::smallest_exponent(operation), domain::largest_exponent(operation));
    let magnitude = draw.float((exponent - least + 1).min(precision.into()) as u32, exponent);
    domain::with_sign(draw, operation, magnitude)
}
