//! The gamma function and the logarithm of its magnitude. Negative arguments are reflected.

use super::stirling::Shifted;
use crate::float::ball::{Ball, Width};
use crate::float::constants::PI;
use crate::float::functions::{regular, settle};
use crate::float::integer::Integer;
use crate::float::kernels::Backend;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, Rounded};

impl View<'_> {
    /// Whether this is a negative integer.
    pub(super) fn is_gamma_pole(self) -> bool {
        self.negative && self.is_integer()
    }

    /// Between poles, the sign of gamma is that of `sin(pi x)`.
    fn has_negative_gamma(self) -> bool {
        self.negative && !self.is_integer() && Width::<[u64; 1]>::new(1).fixed(self).whole.is_multiple_of(2)
    }
}

impl<L: Backend> Width<L> {
    /// `x` if it is positive, and `1 - x` otherwise.
    pub(super) fn reflected(self, x: View<'_>) -> Shifted<L> {
        Shifted::new(if x.negative { self.one() - self.ball(x) } else { self.ball(x) })
    }

    /// `gamma(x) gamma(1 - x)`.
    #[inline(never)]
    pub(super) fn pi_over_sinpi(self, x: View<'_>) -> Ball<L> {
        self.constant(&PI) / self.modulo_one(x, |x, odd| self.sinpi(x, 0).negated_if(odd))
    }
}

impl Context {
    /// The bits that the shifted argument's `ln gamma` has before the point, and that the shift's many factors lose.
    pub(super) fn shift_loss(&self) -> i64 {
        i64::from((self.precision() + 64).ilog2()) + 6
    }

    /// The gamma function. It is invalid at the negative integers, where it has no one limit.
    pub fn gamma(&self, x: &Float) -> Result<Rounded, Error> {
        let negative = x.is_sign_negative();
        let at_infinity = if negative { Rounded::invalid() } else { self.infinity(false) };
        let x = regular!(x, zero => self.pole(negative), infinite => at_infinity);
        settle!(x.is_gamma_pole().then(Rounded::invalid));
        settle!(self.short_factorial(x));
        // (1 - 0.577x + ...) / x
        settle!(self.near_quotient(View::ONE, x, x.negative, -x.order));
        // At 3/4 of 2^57, log2 gamma is 1.29 2^62, so the result is far out from there on; a reflection's sine moves it by
        // no more bits than x has. Before that, ln gamma is below 0.9 2^62, and in the range of the exponential.
        if (x.order, x.top()) >= (57, 3 << 62) {
            return self.far_out(x.has_negative_gamma(), negative);
        }
        settle!(self.gamma_beside_integer(x));
        refine!(
            self,
            |w, x: View<'a>| {
                let shifted = w.reflected(x);
                let gamma = shifted.ln_gamma().exp() / shifted.rising();
                if x.negative { w.pi_over_sinpi(x) / gamma } else { gamma }
            },
            lost = self.shift_loss().max(x.order + 10),
            limit = super::MAX_GAMMA_PRECISION,
            reach = super::stirling_reach,
        )
    }

    /// The rounding of `(x - 1)!`, if `x` is an integer for which that may be exact or a tie.
    fn short_factorial(&self, x: View<'_>) -> Option<Rounded> {
        // The odd part of n! is above (n / 2e)^n.
        let n = u32::try_from(x.to_i64()? - 1).ok()?;
        let least_bits = u64::from(n) * u64::from(n.max(8).ilog2() - 3);
        (least_bits <= u64::from(self.precision())).then(|| self.round_float(&Integer::factorial(n).into()))
    }

    /// [`Self::lgamma`], and the sign of `gamma(x)` as 1 or -1. The sign is -1 at minus zero, and 1 where gamma is NaN.
    pub fn lgamma_r(&self, x: &Float) -> Result<(Rounded, Rounded), Error> {
        let negative = x.view().map_or(x.is_zero() && x.is_sign_negative(), View::has_negative_gamma);
        Ok((self.lgamma(x)?, Rounded::one(negative)))
    }

    /// `ln |gamma(x)|`.
    pub fn lgamma(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.pole(false), infinite => self.infinity(false));
        settle!(x.is_gamma_pole().then(|| self.pole(false)));
        settle!(matches!(x.to_i64(), Some(1 | 2)).then(|| Rounded::zero(false)));
        settle!(self.lgamma_beside_zero(x));
        refine!(
            self,
            |w, x: View<'a>| {
                let shifted = w.reflected(x);
                match x.negative {
                    true => (w.pi_over_sinpi(x).abs() * shifted.rising()).ln() - shifted.ln_gamma(),
                    false => shifted.ln_gamma() - shifted.rising().ln(),
                }
            },
            lost = self.shift_loss() + 4,
            limit = super::MAX_GAMMA_PRECISION,
            reach = super::stirling_reach,
        )
    }
}
