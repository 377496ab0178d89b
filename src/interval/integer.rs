//! The step functions: the sign, and rounding to integers.

use super::bare::{Image, Interval};
use super::bound::Bound;
use super::operation::Decoration;
use crate::float::{Float, Round};

pub fn sign<B: Bound>(x: &Interval<B>) -> Image<B> {
    let value = |x: &Float| match (x.is_zero(), x.is_sign_negative()) {
        (true, _) => Float::ZERO,
        (_, true) => -Float::ONE,
        (_, false) => Float::ONE,
    };
    step(x, value, Float::is_zero)
}

/// An integer next to a float has no more bits than that float, so the bounds need no rounding.
pub fn round<B: Bound>(x: &Interval<B>, round: Round) -> Image<B> {
    let jumps_at = |x: &Float| match round {
        Round::NearestEven | Round::NearestAway => x.odd_parts().is_some_and(|(_, exponent)| exponent == -1),
        Round::TowardZero => x.is_integer() && !x.is_zero(),
        Round::Up | Round::Down | Round::AwayFromZero => x.is_integer(),
        Round::Odd => unreachable!("IEEE 1788 has no rounding to odd"),
    };
    step(x, |x| x.round_to_integer(round), jumps_at)
}

/// A rising step function is continuous on `x` only if it is constant there. Even then a bound may sit on a jump.
fn step<B: Bound>(x: &Interval<B>, value: impl Fn(&Float) -> Float, jumps_at: impl Fn(&Float) -> bool) -> Image<B> {
    let ends = x.bounds().map(B::to_float);
    let [lo, hi] = [value(&ends[0]), value(&ends[1])];
    let decoration = if lo != hi {
        Decoration::Def
    } else if ends.iter().any(|end| jumps_at(end)) {
        Decoration::Dac
    } else {
        Decoration::Com
    };
    (Interval::between([lo, hi].map(B::from_float), x.precision), decoration)
}
