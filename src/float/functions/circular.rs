//! The circular functions, of an angle in radians or in half turns.

use super::{regular, settle};
use crate::float::ball::{Ball, Width};
use crate::float::constants::PI;
use crate::float::kernels::Backend;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, MAX_REDUCED_EXPONENT, Rounded};

impl View<'_> {
    /// The argument, unless reducing it by pi is past the limit.
    #[inline(always)]
    pub(in crate::float) fn reducible(self) -> Result<Self, Error> {
        if self.order - 1 <= MAX_REDUCED_EXPONENT { Ok(self) } else { Err(Error::ArgumentTooLarge) }
    }

    /// `4|x|` modulo 8, if that is an integer.
    #[inline(always)]
    fn eighth_turns(self) -> Option<u64> {
        let places = self.last_place() + 2;
        (places >= 0).then(|| {
            let next = self.limbs.get(1).copied().unwrap_or(0);
            let odd = crate::float::limbs::join(next, self.limbs[0]) >> self.limbs[0].trailing_zeros();
            ((odd as u64) << places.min(3)) % 8
        })
    }
}

impl<L: Backend> Width<L> {
    /// `sin(x + quarters pi/2)`.
    #[inline(always)]
    pub(in crate::float) fn sin(self, x: View<'_>, quarters: u64) -> Ball<L> {
        let (turns, angle) = self.quarter_turns(x);
        angle.sin(turns.wrapping_add(quarters))
    }

    /// `sin(pi x + quarters pi/2)`.
    #[inline(always)]
    pub(in crate::float) fn sinpi(self, x: View<'_>, quarters: u64) -> Ball<L> {
        let (turns, rest) = self.modulo_half(x);
        (rest * self.constant(&PI)).sin(turns.wrapping_add(quarters))
    }

    /// `tan(pi x + quarters pi/2)`.
    #[inline(always)]
    pub(in crate::float) fn tanpi(self, x: View<'_>, quarters: u64) -> Ball<L> {
        let (turns, rest) = self.modulo_half(x);
        (rest * self.constant(&PI)).tan(turns ^ quarters)
    }
}

impl Context {
    /// The sine.
    ///
    /// # Errors
    /// This and the other functions of an angle in radians refuse an exponent above [`MAX_REDUCED_EXPONENT`].
    pub fn sin(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => Rounded::invalid());
        // x (1 - x^2/6 + ...)
        settle!(self.near(x, false, x.square_zeros()));
        self.shifted_sin(x.reducible()?, 0)
    }

    /// The cosine.
    pub fn cos(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::one(false), infinite => Rounded::invalid());
        settle!(self.near(View::ONE, false, x.square_zeros()));
        self.shifted_sin(x.reducible()?, 1)
    }

    /// The sine and the cosine.
    pub fn sincos(&self, x: &Float) -> Result<(Rounded, Rounded), Error> {
        Ok((self.sin(x)?, self.cos(x)?))
    }

    /// The tangent.
    pub fn tan(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => Rounded::invalid());
        // x (1 + x^2/3 + ...)
        settle!(self.near(x, true, x.square_zeros()));
        self.shifted_tan(x.reducible()?, 0)
    }

    /// `1 / cos x`.
    pub fn sec(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::one(false), infinite => Rounded::invalid());
        settle!(self.near(View::ONE, true, x.square_zeros()));
        self.shifted_csc(x.reducible()?, 1)
    }

    /// `1 / sin x`.
    pub fn csc(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.pole(x.is_sign_negative()), infinite => Rounded::invalid());
        // (1 + x^2/6 + ...) / x
        settle!(self.near_quotient(View::ONE, x, true, x.square_zeros()));
        self.shifted_csc(x.reducible()?, 0)
    }

    /// `1 / tan x`.
    pub fn cot(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.pole(x.is_sign_negative()), infinite => Rounded::invalid());
        // (1 - x^2/3 - ...) / x
        settle!(self.near_quotient(View::ONE, x, false, x.square_zeros()));
        self.shifted_tan(-x.reducible()?, 1)
    }

    #[inline(always)]
    fn shifted_sin(&self, x: View<'_>, quarters: u64) -> Result<Rounded, Error> {
        refine!(self, |w, x: View<'a>, quarters: u64| w.sin(x, quarters))
    }

    fn shifted_csc(&self, x: View<'_>, quarters: u64) -> Result<Rounded, Error> {
        refine!(self, |w, x: View<'a>, quarters: u64| w.sin(x, quarters).recip())
    }

    #[inline(always)]
    fn shifted_tan(&self, x: View<'_>, quarters: u64) -> Result<Rounded, Error> {
        refine!(self, |w, x: View<'a>, quarters: u64| {
            let (turns, angle) = w.quarter_turns(x);
            angle.tan(turns ^ quarters)
        })
    }

    /// `sin(pi x)`. At an integer it is a zero with the sign of `x`.
    pub fn sinpi(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => Rounded::invalid());
        match x.eighth_turns() {
            Some(0 | 4) => Ok(Rounded::zero(x.negative)),
            Some(eighths @ (2 | 6)) => Ok(Rounded::one(x.negative != (eighths == 6))),
            _ if self.can_neglect(x.square_zeros().saturating_sub(2)) => self.pi_times(x, false),
            _ => self.shifted_sinpi(x, 0),
        }
    }

    /// `cos(pi x)`. Halfway between integers it is plus zero.
    pub fn cospi(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::one(false), infinite => Rounded::invalid());
        // 1 - (pi x)^2 / 2 + ..., and pi^2 / 2 < 2^3.
        settle!(self.near(View::ONE, false, x.square_zeros().saturating_sub(3)));
        match x.eighth_turns() {
            Some(2 | 6) => Ok(Rounded::zero(false)),
            Some(eighths @ (0 | 4)) => Ok(Rounded::one(eighths == 4)),
            _ => self.shifted_sinpi(x, 1),
        }
    }

    /// `tan(pi x)`. Its zeros and infinities have the sign of `sinpi(x) / cospi(x)`.
    pub fn tanpi(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => Rounded::invalid());
        match x.eighth_turns() {
            Some(eighths @ (0 | 4)) => Ok(Rounded::zero(x.negative != (eighths == 4))),
            Some(eighths @ (2 | 6)) => Ok(self.pole(x.negative != (eighths == 6))),
            Some(eighths) => Ok(Rounded::one(x.negative != (eighths % 4 == 3))),
            None if self.can_neglect(x.square_zeros().saturating_sub(2)) => self.pi_times(x, true),
            None => self.regular_tanpi(x),
        }
    }

    /// The sine or the `tangent` of `t = pi x`, for a tiny `x`. They are `t (1 - t^2/6 + ...)` and `t (1 + t^2/3 + ...)`,
    /// and `pi^2 / 6` is well below 2.
    #[inline(always)]
    fn pi_times(&self, x: View<'_>, tangent: bool) -> Result<Rounded, Error> {
        refine!(
            self,
            |w, x: View<'a>, tangent: bool| {
                let zeros = x.square_zeros() - 1 - i64::from(tangent);
                (w.ball(x) * w.constant(&PI)).times_nearly_one(zeros)
            },
            otherwise = |context: &Context, (x, tangent)| match tangent {
                true => context.regular_tanpi(x),
                false => context.shifted_sinpi(x, 0),
            },
        )
    }

    #[inline(always)]
    fn regular_tanpi(&self, x: View<'_>) -> Result<Rounded, Error> {
        refine!(self, |w, x: View<'a>| w.tanpi(x, 0))
    }

    #[inline(always)]
    fn shifted_sinpi(&self, x: View<'_>, quarters: u64) -> Result<Rounded, Error> {
        refine!(self, |w, x: View<'a>, quarters: u64| w.sinpi(x, quarters))
    }
}
