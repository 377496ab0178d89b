//! The inverse of any operation in its first operand, found numerically.

use super::Input;
use crate::float::Float;
use crate::generate::Draw;
use crate::generate::numbers::{nearest, scaled, truncated, value};

/// The operation of `input` with `x` as its first operand, to about `precision` bits.
pub(super) fn value_at(input: &Input, x: &Float, precision: u32) -> Float {
    let mut operands = input.operands.clone();
    operands[0] = x.clone();
    truncated(input.operation, &operands, input.integer, precision)
}

/// A first operand of `width` bits, near the present one, at which the result is nearest to `goal`.
/// `None` if the secant method strays or does not settle.
pub(super) fn solve(input: &Input, goal: &Float, width: u32) -> Option<Float> {
    let working = nearest(width + 32);
    let minus = |x: &Float, y: &Float| value(working.sub(x, y));
    let residual = |x: &Float| minus(&value_at(input, x, working.precision()), goal);
    let mut previous = value(working.round(&input.operands[0]));
    let start = previous.exponent()?;
    let mut previous_residual = residual(&previous);
    let mut x = value(working.add(&previous, &scaled(&previous, -30)));
    for _ in 0..24 {
        let current = residual(&x);
        let moment = value(working.mul(&minus(&x, &previous), &current));
        let step = value(working.div(&moment, &minus(&current, &previous_residual)));
        (previous, previous_residual) = (x.clone(), current);
        x = minus(&x, &step);
        let exponent = x.exponent().filter(|exponent| exponent.abs_diff(start) <= 2)?;
        if step.exponent().is_none_or(|size| size < exponent - i64::from(width)) {
            return Some(value(nearest(width).round(&x)));
        }
    }
    None
}

/// `input` with a first operand of `width` bits at or next to the preimage of `goal`. Mostly it is one whose result rounds
/// unlike `goal`, so that an approximation which lands on the goal is wrong.
pub(super) fn beside(draw: &mut Draw, mut input: Input, goal: &Float, width: u32) -> Option<Input> {
    let root = solve(&input, goal, width)?;
    let at_goal = value(input.context.round(goal));
    for _ in 0..draw.pick(&[1, 6, 6, 6]) {
        input.operands[0] = draw.nudged(&root, width);
        if input.result().is_ok_and(|result| !result.value.is_identical(&at_goal)) {
            break;
        }
    }
    Some(input)
}
