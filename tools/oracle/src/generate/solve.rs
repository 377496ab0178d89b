//! The inverse of any operation in its first operand, found numerically.

use lastbit::Round;
use rug::Float;

use super::Draw;
use crate::truth::truncated;
use crate::{Input, Truth, mpfr};

/// The operation of `input` with `x` as its first operand, to about `precision` bits.
pub(super) fn value_at(input: &Input, x: &Float, precision: u32) -> Float {
    let mut operands = input.operands.clone();
    operands[0] = x.clone();
    truncated(input.operation, &operands, input.integer, precision).0
}

/// A first operand of `width` bits, near the present one, at which the result is nearest to `goal`.
/// `None` if the secant method strays or does not settle.
pub(super) fn solve(input: &Input, goal: &Float, width: u32) -> Option<Float> {
    let bits = width + 32;
    let residual = |x: &Float| value_at(input, x, bits) - goal;
    let mut previous = Float::with_val(bits, &input.operands[0]);
    let start = mpfr::exponent(&previous)?;
    let mut previous_residual = residual(&previous);
    let mut x = &previous + mpfr::scaled(previous.clone(), -30);
    for _ in 0..24 {
        let current = residual(&x);
        let step = Float::with_val(bits, &x - &previous) * &current / (&current - previous_residual);
        (previous, previous_residual) = (x.clone(), current);
        x -= &step;
        let exponent = mpfr::exponent(&x).filter(|exponent| exponent.abs_diff(start) <= 2)?;
        if mpfr::exponent(&step).is_none_or(|size| size < exponent - i64::from(width)) {
            return Some(Float::with_val(width, x));
        }
    }
    None
}

/// `input` with `root`, or a neighbour of it, as its first operand. Mostly it is one whose result rounds unlike
/// `goal`, so that an approximation which lands on the goal is wrong.
pub(super) fn beside(draw: &mut Draw, mut input: Input, root: &Float, goal: &Float, round: Round) -> Input {
    let at_goal = Truth::exactly(goal.clone(), input.target).round(round);
    for _ in 0..draw.pick(&[1, 6, 6, 6]) {
        input.operands[0] = draw.nudged(root.clone());
        let answer = Truth::of(&input).map(|truth| truth.round(round));
        if answer.is_ok_and(|answer| answer.value != at_goal.value) {
            break;
        }
    }
    input
}
