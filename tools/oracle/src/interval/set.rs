//! Closed sets of reals with binary64 bounds.

use rug::Float;
use rug::float::Round;

/// An interval. The empty one runs from +inf to -inf, so that hulls and intersections need no special case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Set {
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

impl Set {
    /// No number.
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };
    /// Every real number.
    pub const ENTIRE: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    /// The reals from `low` to `high`.
    pub fn new(low: f64, high: f64) -> Self {
        if low <= high && low < f64::INFINITY && high > f64::NEG_INFINITY { Self { low, high } } else { Self::EMPTY }
    }

    /// The tightest bounds around the reals from `low` to `high`. Either may be infinite, as a limit to take a hull with.
    pub(super) fn around(low: &Float, high: &Float) -> Self {
        Self { low: low.to_f64_round(Round::Down), high: high.to_f64_round(Round::Up) }
    }

    pub(super) fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub(super) fn is_bounded(self) -> bool {
        self.low.is_finite() && self.high.is_finite()
    }

    pub(super) fn contains(self, x: f64) -> bool {
        self.low <= x && x <= self.high
    }

    pub(super) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub(super) fn within(self, low: f64, high: f64) -> Self {
        Self::new(self.low.max(low), self.high.min(high))
    }

    pub(super) fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    pub(super) fn bounds(self) -> [f64; 2] {
        [self.low, self.high]
    }
}

/// Enough bits to add products of binary64 numbers exactly. No irrational value here comes near enough to a binary64
/// number to be mistaken for it at this precision: the closest is asin(2^-1074), within 2^-2150 of its argument.
pub(super) const BITS: u32 = 4400;

/// x, with room to compute.
pub(super) fn real(x: f64) -> Float {
    Float::with_val(BITS, x)
}
