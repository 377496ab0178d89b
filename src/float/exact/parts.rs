//! A number's sign, exponent, significand, whole part and fraction.

use crate::float::functions::regular;
use crate::float::value::View;
use crate::float::{Context, Error, Float, Round, Rounded};

impl Context {
    /// `x` with the sign of `y`. It is quiet: a signalling NaN stays one. A NaN `y` counts as positive.
    pub fn copysign(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        self.with_sign(x, y.is_sign_negative())
    }

    /// `|x|`. It is quiet: a signalling NaN stays one.
    pub fn fabs(&self, x: &Float) -> Result<Rounded, Error> {
        self.with_sign(x, false)
    }

    /// `-x`. It is quiet: a signalling NaN stays one.
    pub fn neg(&self, x: &Float) -> Result<Rounded, Error> {
        self.with_sign(x, !x.is_sign_negative())
    }

    #[inline(never)]
    fn with_sign(&self, x: &Float, negative: bool) -> Result<Rounded, Error> {
        Ok(self.round_quietly(&if negative { -x.abs() } else { x.abs() }))
    }

    /// `x 2^n`.
    #[inline(never)]
    pub fn scalbn(&self, x: &Float, n: i64) -> Result<Rounded, Error> {
        let Some(x) = x.view() else { return self.round(x) };
        Ok(self.round_view(View { order: View::clamp_order(i128::from(x.order) + i128::from(n)), ..x }))
    }

    /// `floor(log2 |x|)` as a float. Zero is a pole.
    #[inline(never)]
    pub fn logb(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.pole(true), infinite => self.infinity(false));
        self.round(&(x.order - 1).into())
    }

    /// `floor(log2 |x|)` as an integer. It is NaN and invalid for a zero, an infinity or NaN.
    #[inline(never)]
    pub fn ilogb(&self, x: &Float) -> Result<Rounded, Error> {
        Ok(x.exponent().map_or_else(Rounded::invalid, |exponent| Rounded::exact(exponent.into())))
    }

    /// The `f` with `1/2 <= |f| < 1` and the integer `e` with `x = f 2^e`. A zero, an infinity or NaN gives itself and 0.
    pub fn frexp(&self, x: &Float) -> Result<(Rounded, Rounded), Error> {
        let exponent = x.view().map_or(0, |x| x.order);
        Ok((self.scalbn(x, -exponent)?, Rounded::exact(exponent.into())))
    }

    /// The fraction and the whole part, each with the sign of `x`. The fraction of an infinity is zero.
    pub fn modf(&self, x: &Float) -> Result<(Rounded, Rounded), Error> {
        let whole = x.round_to_integer(Round::TowardZero);
        let fraction = if whole == *x { Rounded::zero(x.is_sign_negative()) } else { self.sub(x, &whole)? };
        Ok((fraction, self.round(&whole)?))
    }
}
