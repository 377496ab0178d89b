//! Exponentials.

use std::f64::consts::{LOG2_10, LOG2_E};

use super::{regular, settle};
use crate::float::constants::{LN_2, LN_10};
use crate::float::integer::Integer;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, MAX_EXPONENT, Rounded};

/// What any base above 1 gives for an infinity.
fn at_infinity(context: &Context, x: &Float) -> Rounded {
    if x.is_sign_negative() { Rounded::zero(false) } else { context.infinity(false) }
}

/// What any base above 1 gives for an infinity, less 1.
fn less_one_at_infinity(context: &Context, x: &Float) -> Rounded {
    if x.is_sign_negative() { Rounded::one(true) } else { context.infinity(false) }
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
        let x = regular!(x, zero => self.unchanged(x), infinite => less_one_at_infinity(self, x));
        // x (1 + x/2 + ...), or -(1 - e^x).
        settle!(self.near(x, !x.negative, -x.order));
        settle!(self.near(-View::ONE, false, if x.negative { x.decay_zeros() } else { 0 }));
        if x.outgrows(LOG2_E) {
            return self.far_out(false, false);
        }
        refine!(self, |w, x: View<'a>| w.ball(x).expm1())
    }

    /// `2^x - 1`.
    pub fn exp2m1(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => less_one_at_infinity(self, x));
        // -(1 - 2^x)
        settle!(self.near(-View::ONE, false, if x.negative { x.capped_floor() - 1 } else { 0 }));
        if x.outgrows(1.0) {
            return self.far_out(false, false);
        }
        match x.to_i64() {
            Some(n) => self.sub(&Float::power_of_two(false, n + 1), &Float::ONE),
            None => self.power_less_one(x, false),
        }
    }

    /// `10^x - 1`.
    pub fn exp10m1(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => less_one_at_infinity(self, x));
        // -(1 - 10^x), and 10 is above 2^3.
        settle!(self.near(-View::ONE, false, if x.negative { 3 * x.capped_floor() } else { 0 }));
        if x.outgrows(LOG2_10) {
            return self.far_out(false, false);
        }
        self.power_less_one(x, true)
    }

    /// `10^x - 1` or `2^x - 1`. For a tiny `x` it is next to `x` times a logarithm, which a ball decides.
    fn power_less_one(&self, x: View<'_>, ten: bool) -> Result<Rounded, Error> {
        refine!(
            self,
            |w, x: View<'a>, ten: bool| (w.ball(x) * w.constant(if ten { &LN_10 } else { &LN_2 })).expm1(),
            lost = if x.negative { 0 } else { x.order.min(64) - 2 + i64::from(ten) },
            exact = exact_exp10m1,
        )
    }
}

fn exact_exp10m1(context: &Context, (x, ten): (View<'_>, bool)) -> Option<Rounded> {
    // 10^n - 1 is odd, and has more than 3n bits.
    let n = u32::try_from(x.to_i64()?).ok().filter(|&n| ten && n <= context.precision() / 3)?;
    Some(context.round_float(&(Integer::power(10, n) - 1u32).into()))
}
