//! The hyperbolic functions.

use std::f64::consts::LOG2_E;

use super::{regular, settle};
use crate::float::ball::{Ball, Width};
use crate::float::kernels::Backend;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, Rounded};

/// `1 / power` for a power above 1, or a bound on it once it is too small to show beside the power.
#[inline(always)]
fn reciprocal<L: Backend>(power: &Ball<L>) -> Ball<L> {
    let w = power.width();
    if power.order > w.bits() / 2 + 4 && power.is_tight() { w.below(2 - power.order) } else { power.recip() }
}

#[inline(always)]
fn sinh<L: Backend>(w: Width<L>, x: View<'_>) -> Ball<L> {
    let twice = if x.order >= 0 {
        let power = w.ball(x.abs()).exp();
        &power - reciprocal(&power)
    } else {
        // With t = e^x - 1, e^x - e^-x is t + t / (t + 1), where nothing cancels.
        let t = w.ball(x.abs()).expm1();
        &t + &t / (&t + w.one())
    };
    twice.scale(-1).negated_if(x.negative)
}

#[inline(always)]
fn cosh<L: Backend>(w: Width<L>, x: View<'_>) -> Ball<L> {
    let power = w.ball(x.abs()).exp();
    (&power + reciprocal(&power)).scale(-1)
}

/// `[cosh, sinh]` times a common factor.
#[inline(always)]
fn direction<L: Backend>(w: Width<L>, x: View<'_>) -> [Ball<L>; 2] {
    let t = w.ball(x.abs().scale(1)).expm1();
    [&t + w.one().scale(1), t.negated_if(x.negative)]
}

/// A `k` with `|tanh |x| - 1|` and `|coth |x| - 1|` below `2^-k`, if `k` is positive: both are under `4 e^(-2|x|)`.
#[inline(always)]
fn saturation_zeros(x: View<'_>) -> i64 {
    x.scale(1).decay_zeros() - 2
}

impl Context {
    /// The hyperbolic sine.
    pub fn sinh(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => self.unchanged(x));
        // x (1 + x^2/6 + ...)
        settle!(self.near(x, true, x.square_zeros()));
        if x.outgrows(LOG2_E) {
            return self.far_out(x.negative, false);
        }
        refine!(self, |w, x: View<'a>| sinh(w, x))
    }

    /// The hyperbolic cosine.
    pub fn cosh(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::one(false), infinite => self.infinity(false));
        settle!(self.near(View::ONE, true, x.square_zeros()));
        if x.outgrows(LOG2_E) {
            return self.far_out(false, false);
        }
        refine!(self, |w, x: View<'a>| cosh(w, x))
    }

    /// The hyperbolic tangent.
    pub fn tanh(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => Rounded::one(x.is_sign_negative()));
        // x (1 - x^2/3 + ...)
        settle!(self.near(x, false, x.square_zeros()));
        settle!(self.near(x.signum(), false, saturation_zeros(x)));
        refine!(self, |w, x: View<'a>| {
            let [cosh, sinh] = direction(w, x);
            sinh / cosh
        })
    }

    /// `1 / cosh x`.
    pub fn sech(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::one(false), infinite => Rounded::zero(false));
        settle!(self.near(View::ONE, false, x.square_zeros()));
        if x.outgrows(LOG2_E) {
            return self.far_out(false, true);
        }
        refine!(self, |w, x: View<'a>| cosh(w, x).recip())
    }

    /// `1 / sinh x`.
    pub fn csch(&self, x: &Float) -> Result<Rounded, Error> {
        let negative = x.is_sign_negative();
        let x = regular!(x, zero => self.pole(negative), infinite => Rounded::zero(negative));
        // (1 - x^2/6 + ...) / x
        settle!(self.near_quotient(View::ONE, x, false, x.square_zeros()));
        if x.outgrows(LOG2_E) {
            return self.far_out(x.negative, true);
        }
        refine!(self, |w, x: View<'a>| sinh(w, x).recip())
    }

    /// `1 / tanh x`.
    pub fn coth(&self, x: &Float) -> Result<Rounded, Error> {
        let negative = x.is_sign_negative();
        let x = regular!(x, zero => self.pole(negative), infinite => Rounded::one(negative));
        // (1 + x^2/3 - ...) / x
        settle!(self.near_quotient(View::ONE, x, true, x.square_zeros()));
        settle!(self.near(x.signum(), true, saturation_zeros(x)));
        refine!(self, |w, x: View<'a>| {
            let [cosh, sinh] = direction(w, x);
            cosh / sinh
        })
    }
}
