//! The Bessel functions of integer order: by their power [`series`], or by [`hankel`]'s expansion where that is enough.

pub(super) mod hankel;
pub(super) mod series;

use crate::float::integer::Integer;
pub(super) use series::EULER;

use super::{MAX_GAMMA_PRECISION, MAX_SERIES_PRECISION};
use crate::float::functions::{regular, settle};
use crate::float::near::Settled;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, Rounded};

/// Up to this order, the factors of both sums' terms fit a limb.
const MAX_ORDER: u64 = 1 << 31;
/// The most bits that may cancel at a low precision. Time is quadratic in them.
const MAX_LOSS: i64 = 1 << 16;
/// The most terms of the finite sum in Y.
const MAX_FINITE_TERMS: u64 = 1 << 17;

/// `|x|` to within 2^-52 of itself, held between about 2^-500 and 2^500.
fn magnitude(x: View<'_>) -> f64 {
    (x.top() >> 11) as i64 as f64 * f64::from_bits(((x.order.clamp(-500, 500) + 1023 - 53) as u64) << 52)
}

/// A `k` with `|J(order, x)| < 2^-k`, for `|x|` below the order.
///
/// Kapteyn's inequality (DLMF 10.14.5) bounds it by `(z e^s / (1 + s))^order`, for `z = |x| / order` and `s^2 = 1 - z^2`.
/// The margin of 2^-32 is far above the rounding errors of these few steps.
fn decay_zeros(x: View<'_>, order: u64) -> Option<f64> {
    let log_z = x.order as f64 + (magnitude(View { order: 0, ..x }) / order as f64).log2();
    let s = (1.0 - (2.0 * log_z).exp2()).sqrt();
    let each = -log_z - (s - s.ln_1p()) * std::f64::consts::LOG2_E;
    (log_z < -1e-6).then(|| (each - (1.0 - log_z) * 0.5f64.powi(32)) * order as f64)
}

impl Context {
    /// The Bessel function of the first kind and order 0.
    ///
    /// # Errors
    /// All Bessel functions refuse an exponent above [`MAX_REDUCED_EXPONENT`](crate::MAX_REDUCED_EXPONENT).
    pub fn j0(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::one(false), infinite => Rounded::zero(false));
        // 1 - x^2/4 + ...
        settle!(self.near(View::ONE, false, x.square_zeros()));
        self.bessel(x.abs(), 0, false)
    }

    /// The Bessel function of the first kind and order 1.
    pub fn j1(&self, x: &Float) -> Result<Rounded, Error> {
        self.jn(1, x)
    }

    /// The Bessel function of the first kind and order `n`. It is plus zero at both infinities.
    ///
    /// # Errors
    /// [`Error::OrderTooLarge`] if the result is not far outside the context's range, and either `|n|` is above 2^31, or
    /// more than 2^16 bits and more than the precision would cancel. That takes an `|n|` above 40,000 and an `|x|` between
    /// about `280 sqrt |n|` and `n^2 / 90,000`.
    pub fn jn(&self, n: i64, x: &Float) -> Result<Rounded, Error> {
        let order = n.unsigned_abs();
        if order == 0 {
            return self.j0(x);
        }
        let negative = order % 2 == 1 && (n < 0) != x.is_sign_negative();
        let x = regular!(x, zero => Rounded::zero(negative), infinite => Rounded::zero(false)).with_sign(negative);
        if order == 1 {
            // (x/2) (1 - x^2/8 + ...)
            settle!(self.near(x.scale(-1), false, x.square_zeros()));
        } else if is_extreme(x, order) && decay_zeros(x, order) > Some(4.0 - self.least_order() as f64) {
            return self.far_out(negative, true);
        }
        self.bessel(x, order, false)
    }

    /// The Bessel function of the second kind and order 0.
    pub fn y0(&self, x: &Float) -> Result<Rounded, Error> {
        self.yn(0, x)
    }

    /// The Bessel function of the second kind and order 1.
    pub fn y1(&self, x: &Float) -> Result<Rounded, Error> {
        self.yn(1, x)
    }

    /// The Bessel function of the second kind and order `n`.
    ///
    /// # Errors
    /// As for [`Self::jn`]; and also for an `|n|` above 2^17 with an `x` from `1.6 sqrt |n|` to `|n|`.
    pub fn yn(&self, n: i64, x: &Float) -> Result<Rounded, Error> {
        if x.is_sign_negative() && !x.is_zero() {
            return Ok(Rounded::invalid());
        }
        let (order, negated) = (n.unsigned_abs(), n < 0 && n % 2 != 0);
        let x = regular!(x, zero => self.pole(!negated), infinite => Rounded::zero(false));
        // Below the order J is positive and Y negative, so by their Wronskian -Y(n) > 2 / (pi x J(n - 1)).
        let overflows = |zeros: f64| zeros - x.order as f64 > self.max_order as f64 * (1.0 + 1e-9) + 4.0;
        if order > 1 && is_extreme(x, order) && decay_zeros(x, order - 1).is_some_and(overflows) {
            return self.far_out(!negated, false);
        }
        self.bessel(x.with_sign(negated), order, true)
    }

    /// The function at `|x|`, times the sign of `x`.
    fn bessel(&self, x: View<'_>, order: u64, second_kind: bool) -> Result<Rounded, Error> {
        const LOST: i64 = 4;
        let x = x.reducible()?;
        let by_series = hankel::bits(x, order) < self.first_bits(LOST + hankel::loss(x, order));
        let loss = if by_series { series::loss(x, order) } else { hankel::loss(x, order) };
        let precision = self.precision();
        let has_long_sum = || second_kind && order > MAX_FINITE_TERMS && !series::finite_sum_falls(x, order);
        let needs_gamma = precision > MAX_GAMMA_PRECISION && order > u64::from(precision);
        if order > MAX_ORDER || loss > MAX_LOSS.max(precision.into()) || (by_series && (needs_gamma || has_long_sum()))
        {
            return Err(Error::OrderTooLarge);
        }
        refine!(
            self,
            |w, x: View<'a>, order: u64, second_kind: bool| {
                let method = if hankel::bits(x, order) < w.bits() { series::evaluate } else { hankel::evaluate };
                method(w, x.abs(), order, second_kind).negated_if(x.negative)
            },
            lost = LOST + loss,
            limit = MAX_SERIES_PRECISION,
            reach = |((x, ..), enough)| super::series_reach(((x,), enough)),
            exact = Context::beside_leading_term,
        )
    }

    /// `(x/2)^order / order!` times `1 - x^2 / (4 order + 4) + ...`, if the first may be a short number and the rest only
    /// says on which side of it the result lies.
    fn beside_leading_term(&self, (x, order, second_kind): (View<'_>, u64, bool)) -> Option<Rounded> {
        // The odd part m of x must then be a multiple of each odd prime up to the order, and m^order / order! be short.
        let precision = u64::from(self.precision());
        let may_be_short = order <= precision + 2 && order * (x.bits() - 1) <= precision + 1 + order * 64;
        if second_kind || order < 2 || !may_be_short || x.square_zeros() <= precision as i64 {
            return None;
        }
        let place = (i128::from(x.last_place()) - 1) * i128::from(order);
        let power = Float::from_scaled(&x.odd_part().pow(order as u32), place);
        let factorial = Float::from(Integer::factorial(order as u32));
        let near =
            self.near_quotient(power.view()?.with_sign(x.negative), factorial.view()?, false, x.square_zeros())?;
        near.answer().ok()
    }
}

/// Whether the result may be costly, or beyond the range of a ball, so that it pays to bound it first.
fn is_extreme(x: View<'_>, order: u64) -> bool {
    order > 64 || x.order < -(1 << 20)
}
