//! The error function and its complement.

use super::hypergeometric::{Ratio, Series, Tail};
use super::scaled;
use crate::float::ball::{Ball, Width};
use crate::float::constants::{Constant, PI, constant};
use crate::float::functions::{regular, settle};
use crate::float::kernels::Backend;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, Rounded};

const RSQRT_PI: Constant = constant!(0, |bits| scaled(bits, |w| w.constant(&PI).sqrt().recip()));

/// A `k` with `erfc |x| <= e^(-x^2) <= 2^-k`. The asymptotic expansion of erfc is good for about as many bits.
fn decay_zeros(x: View<'_>) -> i64 {
    let sixteenths = x.scale(4).capped_floor().min(1 << 24);
    (sixteenths * sixteenths * 23) >> 12
}

/// `erf x = 2x e^(-x^2) / sqrt(pi)` times the sum of `(2x^2)^k / (3 5 ... (2k + 1))`, whose terms are all positive.
#[inline(never)]
pub(in crate::float) fn erf_by_series<L: Backend>(w: Width<L>, x: View<'_>) -> Ball<L> {
    let x = w.ball(x);
    let square = x.square();
    let sum = Series { ratio: &|k| Ratio::new([2, 1], 2 * k + 3), tail: Tail::Geometric }.sum(&square);
    (sum * (-square).exp() * x * w.constant(&RSQRT_PI)).scale(1)
}

/// `erfc |x| ~ e^(-x^2) / (|x| sqrt(pi))` times the sum of `1 3 ... (2k - 1) / (-2x^2)^k` (DLMF 7.12.1).
#[inline(never)]
pub(in crate::float) fn erfc_by_expansion<L: Backend>(w: Width<L>, x: View<'_>) -> Ball<L> {
    let x = w.ball(x.abs());
    let inverse = x.recip();
    let sum =
        Series { ratio: &|k| Ratio::new([-1, 2 * k as i64 + 1], 2), tail: Tail::Enveloping }.sum(&inverse.square());
    sum * (-x.square()).exp() * inverse * w.constant(&RSQRT_PI)
}

/// `erf x`. Beside 1, erfc needs half as many bits of its own.
#[inline(never)]
fn erf<L: Backend>(w: Width<L>, x: View<'_>) -> Ball<L> {
    if 2 * decay_zeros(x) < w.bits() {
        return erf_by_series(w, x);
    }
    (w.one() - erfc_by_expansion(w, x)).negated_if(x.negative)
}

impl Context {
    /// The error function.
    pub fn erf(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => Rounded::one(x.is_sign_negative()));
        settle!(self.near(x.signum(), false, decay_zeros(x)));
        refine!(
            self,
            |w, x: View<'a>| erf(w, x),
            lost = 4 + 2 * x.order.max(0),
            limit = super::MAX_SERIES_PRECISION,
            reach = super::series_reach,
        )
    }

    /// `1 - erf x`.
    pub fn erfc(&self, x: &Float) -> Result<Rounded, Error> {
        let at_infinity = if x.is_sign_negative() { 2 } else { 0 };
        let x = regular!(x, zero => Rounded::one(false), infinite => Rounded::exact(at_infinity.into()));
        // 1 - 2x / sqrt(pi) + ..., or 2 - erfc |x|.
        settle!(self.near(View::ONE, x.negative, -x.order - 1));
        settle!(self.near(View::ONE.scale(1), false, if x.negative { decay_zeros(x) } else { 0 }));
        // From 2^31 on the result is below 2^(-1.44 2^62). Before that, x^2 is in the range of the exponential.
        if x.order > 31 {
            return self.far_out(false, true);
        }
        let lost = 6 + 2 * x.order.max(0);
        let cancels = !x.negative && decay_zeros(x) < self.first_bits(lost);
        refine!(
            self,
            |w, x: View<'a>| match !x.negative && decay_zeros(x) >= w.bits() {
                true => erfc_by_expansion(w, x),
                false => w.one() - erf(w, x),
            },
            lost = if cancels { lost + decay_zeros(x) * 33 / 32 + x.order.max(0) } else { lost },
            limit = super::MAX_SERIES_PRECISION,
            reach = super::series_reach,
        )
    }
}
