//! The first two derivatives of `ln |gamma|`. Negative arguments are reflected.

use crate::float::constants::PI;
use crate::float::functions::{regular, settle};
use crate::float::limbs::Buffer;
use crate::float::refine::refine;
use crate::float::unrounded::Unrounded;
use crate::float::value::View;
use crate::float::{Context, Error, Float, MAX_EXPONENT, Rounded};

impl Context {
    /// The derivative of `ln |gamma|`. It is invalid at the negative integers, where it has no one limit.
    pub fn digamma(&self, x: &Float) -> Result<Rounded, Error> {
        let negative = x.is_sign_negative();
        let at_infinity = if negative { Rounded::invalid() } else { self.infinity(false) };
        let x = regular!(x, zero => self.pole(!negative), infinite => at_infinity);
        settle!(x.is_gamma_pole().then(Rounded::invalid));
        // -(1 + 0.577x - ...) / x
        settle!(self.near_quotient(-View::ONE, x, !x.negative, -x.order));
        settle!(self.digamma_beside_pole(x));
        refine!(
            self,
            |w, x: View<'a>| {
                let digamma = w.reflected(x).digamma();
                if x.negative { digamma + w.constant(&PI) * w.modulo_one(x, |x, _| w.tanpi(x, 1)) } else { digamma }
            },
            lost = self.shift_loss(),
            limit = super::MAX_GAMMA_PRECISION,
            reach = super::stirling_reach,
        )
    }

    /// The derivative of the digamma function.
    pub fn trigamma(&self, x: &Float) -> Result<Rounded, Error> {
        let at_infinity = if x.is_sign_negative() { Rounded::invalid() } else { Rounded::zero(false) };
        let x = regular!(x, zero => self.pole(false), infinite => at_infinity);
        settle!(x.is_gamma_pole().then(|| self.pole(false)));
        if x.order < -MAX_EXPONENT / 2 - 2 {
            return self.far_out(false, false);
        }
        // (1 + 1/2x + ...) / x, or (1 + 1.64x^2 - ...) / x^2.
        settle!(self.near_quotient(View::ONE, x, true, if x.negative { 0 } else { x.order - 1 }));
        if x.square_zeros() > i64::from(self.precision()) {
            let square = Unrounded::<Buffer>::exact_product::<Buffer>(x, x);
            settle!(self.near_quotient(View::ONE, square.view(), true, x.square_zeros() - 1));
        }
        settle!(self.trigamma_beside_pole(x));
        refine!(
            self,
            |w, x: View<'a>| {
                let trigamma = w.reflected(x).trigamma();
                if x.negative { w.pi_over_sinpi(x).square() - trigamma } else { trigamma }
            },
            lost = self.shift_loss(),
            limit = super::MAX_GAMMA_PRECISION,
            reach = super::stirling_reach,
        )
    }
}
