//! The neighbours of a number in a context.

use std::cmp::Ordering;

use crate::float::{Context, Error, Flags, Float, Round, Rounded};

impl Context {
    /// The least value of the context that is above `x`. Plus infinity and NaN stay as they are.
    pub fn next_up(&self, x: &Float) -> Float {
        match x.view() {
            Some(x) => self.with_rounding(Round::Up).round_above(x).value,
            None if x.is_zero() => self.min_positive(),
            None if x.is_sign_negative() => self.largest(true),
            None => self.unchanged(x).value,
        }
    }

    /// The greatest value of the context that is below `x`. Minus infinity and NaN stay as they are.
    pub fn next_down(&self, x: &Float) -> Float {
        -self.next_up(&-x)
    }

    /// IEEE 754's `nextUp` or `nextDown`, which only a signalling NaN makes raise a flag.
    #[inline(never)]
    pub(in crate::float) fn neighbour(&self, x: &Float, up: bool) -> Result<Rounded, Error> {
        let value = if up { self.next_up(x) } else { self.next_down(x) };
        Ok(Rounded { flags: Flags::of_operands([x]), ..Rounded::exact(value) })
    }

    /// The next value after `x` in the direction of `y`, or `y` if they are equal.
    ///
    /// As in C, a step beyond the largest number raises overflow, and one to a subnormal or a zero raises underflow.
    /// Each comes with inexact. The ternary value of a step is `Equal`.
    #[inline(never)]
    pub fn nextafter(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        let step = match x.partial_cmp(y) {
            None => return Ok(Rounded::nan([x, y])),
            Some(Ordering::Equal) => return self.round(y),
            Some(side) => self.neighbour(x, side.is_lt())?,
        };
        let flags = match step.value.view() {
            Some(next) if next.order >= self.min_order => Flags::NONE,
            _ if step.value.is_finite() => Flags::UNDERFLOW | Flags::INEXACT,
            _ => Flags::OVERFLOW | Flags::INEXACT,
        };
        Ok(Rounded { flags, ..step })
    }
}
