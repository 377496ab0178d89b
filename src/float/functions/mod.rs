//! The elementary functions.
//!
//! Each goes the same way: special values, exact cases, tiny perturbations of a known number, and then a formula in balls
//! for the refinement loop. A formula avoids cancellation where that is cheap; elsewhere the radius shows it.

mod circular;
mod exponential;
mod half_turns;
mod hyperbolic;
mod inverse_circular;
mod inverse_hyperbolic;
mod logarithm;
mod power;
mod root;

use super::Float;
use super::limbs::with_limbs;
use super::unrounded::Unrounded;
use super::value::View;

/// The finite nonzero value of `$x`. Otherwise returns NaN for NaN, or the result given for a zero or an infinity.
macro_rules! regular {
    ($x:expr, zero => $zero:expr, infinite => $infinite:expr $(,)?) => {
        match $x.view() {
            Some(view) => view,
            None if $x.is_zero() => return Ok($zero),
            None if $x.is_infinite() => return Ok($infinite),
            None => return Ok($crate::float::Rounded::nan([$x])),
        }
    };
}
pub(super) use regular;

/// Returns the result if there is one.
macro_rules! settle {
    ($result:expr) => {
        if let Some(result) = $result {
            return $crate::float::near::Settled::answer(result);
        }
    };
}
pub(super) use settle;

impl View<'_> {
    /// A `k` with `x^2 < 2^-k`.
    #[inline(always)]
    pub(super) fn square_zeros(self) -> i64 {
        self.order.saturating_mul(-2)
    }

    /// A `k` with `x^-2 <= 2^-k`.
    #[inline(always)]
    pub(super) fn inverse_square_zeros(self) -> i64 {
        (self.order - 1).saturating_mul(2)
    }

    /// The integer part of the magnitude, up to a cap that is beyond every precision.
    #[inline(always)]
    pub(super) fn capped_floor(self) -> i64 {
        match self.order {
            ..=0 => 0,
            order @ 1..=30 => (self.top() >> (64 - order)) as i64,
            _ => 1 << 30,
        }
    }

    /// A `k` with `e^-|x| <= 2^-k`; 23/16 is below `log2 e`.
    #[inline(always)]
    pub(super) fn decay_zeros(self) -> i64 {
        self.capped_floor() * 23 / 16
    }

    /// How the magnitude compares with 1.
    #[inline(always)]
    pub(super) fn cmp_one(self) -> std::cmp::Ordering {
        self.order.cmp(&1).then_with(|| (!self.is_power_of_two()).cmp(&false))
    }

    /// Exactly `1 + x`. Its cost grows with the distance of `x` from 1 in binades.
    pub(super) fn plus_one(self) -> Float {
        let len = (self.order.max(1) + 1 - self.last_place().min(0)) as usize / 64 + 1;
        with_limbs!(len, L => match Unrounded::<L>::sum(self, View::ONE, len) {
            Some(sum) => Float::from_limbs(sum.negative, sum.order, sum.limbs),
            None => Float::ZERO,
        })
    }

    /// Plus or minus one, with this number's sign.
    #[inline(always)]
    pub(super) fn signum(self) -> View<'static> {
        View::ONE.with_sign(self.negative)
    }
}
