//! The inverse circular functions in half turns. Only the multiples of 1/4 among their results are binary numbers.

use std::cmp::Ordering;

use super::inverse_circular::{other_leg, special_eighths};
use super::{regular, settle};
use crate::float::constants::RECIPROCAL_PI;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, MAX_EXPONENT, Rounded};

impl Context {
    /// `asin(x) / pi`, from -1/2 to 1/2.
    pub fn asinpi(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => Rounded::invalid());
        match x.cmp_one() {
            Ordering::Less => self.half_turns_of_leg(x, true),
            Ordering::Equal => Ok(self.quarters(x.negative, 2)),
            Ordering::Greater => Ok(Rounded::invalid()),
        }
    }

    /// `acos(x) / pi`, from 0 to 1.
    pub fn acospi(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.quarters(false, 2), infinite => Rounded::invalid());
        // (1 - 2 asin(x) / pi) / 2, and 2 asin |x| / pi <= |x|.
        settle!(self.near(View::ONE.scale(-1), x.negative, -x.order));
        match x.cmp_one() {
            Ordering::Less => self.half_turns_of_leg(x, false),
            Ordering::Equal => Ok(self.quarters(false, if x.negative { 4 } else { 0 })),
            Ordering::Greater => Ok(Rounded::invalid()),
        }
    }

    /// `atan(x) / pi`, from -1/2 to 1/2.
    pub fn atanpi(&self, x: &Float) -> Result<Rounded, Error> {
        self.atan2pi(x, &Float::ONE)
    }

    /// `atan2(y, x) / pi`, from -1 to 1.
    pub fn atan2pi(&self, y: &Float, x: &Float) -> Result<Rounded, Error> {
        let (Some(y), Some(x)) = (y.view(), x.view()) else {
            let on_a_ray = special_eighths(y, x).map(|eighths| self.quarters(y.is_sign_negative(), eighths));
            return Ok(on_a_ray.unwrap_or_else(|| Rounded::nan([y, x])));
        };
        if y.cmp_abs(x).is_eq() {
            return Ok(self.quarters(y.negative, if x.negative { 3 } else { 1 }));
        }
        // |y / x| is between 2^(gap - 1) and 2^(gap + 1).
        let gap = y.order.saturating_sub(x.order).max(-i64::MAX);
        // ±(1 - 2 atan(x / |y|) / pi) / 2, or ±(1 - atan |y / x| / pi).
        settle!(self.near(y.signum().scale(-1), x.negative, gap - 1));
        settle!(self.near(y.signum(), false, if x.negative { -gap } else { 0 }));
        if gap < -MAX_EXPONENT - 2 {
            return self.far_out(y.negative, true);
        }
        refine!(self, |w, y: View<'a>, x: View<'a>| w.ball(y).atan2(&w.ball(x)) * w.constant(&RECIPROCAL_PI))
    }

    /// The angle whose `sine`, or else whose cosine, is `x`, for `|x| < 1`.
    fn half_turns_of_leg(&self, x: View<'_>, sine: bool) -> Result<Rounded, Error> {
        refine!(self, |w, x: View<'a>, sine: bool| {
            let legs = [other_leg(w, x), w.ball(x)];
            legs[usize::from(sine)].atan2(&legs[usize::from(!sine)]) * w.constant(&RECIPROCAL_PI)
        })
    }

    /// `±count / 4`.
    fn quarters(&self, negative: bool, count: i64) -> Rounded {
        self.round_float(&Float::from_scaled_limbs::<[u64; 1]>(negative, &[count.unsigned_abs()], -2))
    }
}
