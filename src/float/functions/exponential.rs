//! Exponentials.

use std::f64::consts::{LOG2_10, LOG2_E};

use super::{regular, settle};
use crate::float::constants::{LN_2, LN_10};
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, MAX_EXPONENT, Rounded};

/// What any base above 1 gives for an infinity.
fn at_infinity(context: &Context, x: &Float) -> Rounded {
    if x.is_sign_negative() { Rounded::zero(false) } else { context.infinity(false) }
}

impl View<'_> {
    /// Whether `2^(rate |x|)` is more than a billion binades beyond every context, for a rate of at least 1.
    #[inline(always)]
    pub(super) fn outgrows(self, rate: f64) -> bool {
        // The top 32 bits, in units of the greatest exponent, are a lower bound.
        const ORDER: i64 = MAX_EXPONENT.ilog2() as i64;
        let share = || f64::from((self.top() >> 32) as u32) * f64::from(1 << (self.order + 1 - ORDER)) / 2f64.powi(33);
        self.order >= ORDER - 1 && (self.order > ORDER + 1 || share() * rate > 1.0 + 1e-9)
    }
}

impl Context {
    /// `e^x`.
    pub fn exp(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::one(false), infinite => at_infinity(self, x));
        settle!(self.near_one(false, !x.negative, x.order));
        if x.outgrows(LOG2_E) {
            return self.far_out(false, x.negative);
        }
        refine!(self, |w, x: View<'a>| w.ball(x).exp())
    }

    /// `2^x`.
    pub fn exp2(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::one(false), infinite => at_infinity(self, x));
        if x.outgrows(1.0) {
            return self.far_out(false, x.negative);
        }
        settle!(x.to_i64().map(|n| self.round_power_of_two(false, i128::from(n) + 1)));
        settle!(self.near_one(false, !x.negative, x.order));
        refine!(self, |w, x: View<'a>| (w.ball(x) * w.constant(&LN_2)).exp(), lost = x.order.min(64) - 2)
    }

    /// `10^x`.
    pub fn exp10(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::one(false), infinite => at_infinity(self, x));
        // That takes every exact case, since 10^n has more than 2n significant bits.
        if let Some(n) = self.short_exponent(x) {
            return self.pown(&Float::from(10), n);
        }
        settle!(self.near_one(false, !x.negative, x.order + 2));
        if x.outgrows(LOG2_10) {
            return self.far_out(false, x.negative);
        }
        refine!(self, |w, x: View<'a>| (w.ball(x) * w.constant(&LN_10)).exp(), lost = x.order.min(64) - 1)
    }

    /// `e^x - 1`.
    pub fn expm1(&self, x: &Float) -> Result<Rounded, Error> {
        let at_infinity = || if x.is_sign_negative() { Rounded::one(true) } else { self.unchanged(x) };
        let x = regular!(x, zero => self.unchanged(x), infinite => at_infinity());
        // x (1 + x/2 + ...), or -(1 - e^x).
        settle!(self.near(x, !x.negative, -x.order));
        settle!(self.near(-View::ONE, false, if x.negative { x.decay_zeros() } else { 0 }));
        if x.outgrows(LOG2_E) {
            return self.far_out(false, false);
        }
        refine!(self, |w, x: View<'a>| w.ball(x).expm1())
    }
}
