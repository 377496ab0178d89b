//! The inverse circular functions, and pi.

use std::cmp::Ordering;

use super::{regular, settle};
use crate::float::ball::{Ball, Width};
use crate::float::constants::PI;
use crate::float::kernels::Backend;
use crate::float::refine::refine;
use crate::float::value::{Class, View};
use crate::float::{Context, Error, Float, Rounded};

/// `sqrt(1 - x^2)`, for `|x| < 1`.
#[inline(always)]
pub(super) fn other_leg<L: Backend>(w: Width<L>, x: View<'_>) -> Ball<L> {
    let x = w.ball(x.abs());
    // Next to 1, the factors are exact where the square would cancel.
    if x.order < 0 || x.mid.top() < u64::MAX << 61 { w.one() - x.square() } else { (w.one() - &x) * (w.one() + x) }
        .sqrt()
}

/// The magnitude of the angle of `(x, y)` in eighths of a turn, where either is a zero or an infinity; `None` for NaN.
pub(super) fn special_eighths(y: &Float, x: &Float) -> Option<i64> {
    let from_axis = match (y.class(), x.class()) {
        (Class::Nan, _) | (_, Class::Nan) => return None,
        (Class::Infinite, Class::Infinite) => 1,
        (Class::Zero, _) | (_, Class::Infinite) => 0,
        _ => 2,
    };
    Some(if x.is_sign_negative() { 4 - from_axis } else { from_axis })
}

impl Context {
    /// Pi.
    pub fn pi(&self) -> Result<Rounded, Error> {
        self.eighth_turns(4)
    }

    /// `eighths pi/4`, for a count that is not zero.
    fn eighth_turns(&self, eighths: i64) -> Result<Rounded, Error> {
        // The stored pi errs only in its last limb. If the 63 bits above that are not all alike, no number of
        // `precision + 1` bits lies between the two, and they round alike.
        let limbs = PI.limbs(self.limbs_with(0) + 2);
        if eighths.unsigned_abs().is_power_of_two() && limbs[1].wrapping_add(1) << 1 > 2 {
            let order = PI.order + i64::from(eighths.trailing_zeros()) - 2;
            return Ok(self.round_view(View { negative: eighths < 0, order, limbs }));
        }
        refine!(self, |w, eighths: i64| w
            .constant(&PI)
            .mul_word(eighths.unsigned_abs())
            .scale(-2)
            .negated_if(eighths < 0))
    }

    /// The inverse sine, from -pi/2 to pi/2.
    pub fn asin(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => Rounded::invalid());
        // x (1 + x^2/6 + ...)
        settle!(self.near(x, true, x.square_zeros()));
        match x.cmp_one() {
            Ordering::Less => refine!(self, |w, x: View<'a>| w.ball(x).atan2(&other_leg(w, x))),
            Ordering::Equal => self.eighth_turns(if x.negative { -2 } else { 2 }),
            Ordering::Greater => Ok(Rounded::invalid()),
        }
    }

    /// The inverse cosine, from 0 to pi.
    pub fn acos(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.eighth_turns(2)?, infinite => Rounded::invalid());
        match x.cmp_one() {
            Ordering::Less => refine!(self, |w, x: View<'a>| other_leg(w, x).atan2(&w.ball(x))),
            Ordering::Equal if x.negative => self.pi(),
            Ordering::Equal => Ok(Rounded::zero(false)),
            Ordering::Greater => Ok(Rounded::invalid()),
        }
    }

    /// The inverse tangent, from -pi/2 to pi/2.
    pub fn atan(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => self.atan2(x, &Float::ONE)?);
        // x (1 - x^2/3 + ...)
        settle!(self.near(x, false, x.square_zeros()));
        self.angle(x, View::ONE)
    }

    /// The inverse cotangent, `atan2(1, x)`: the branch that is continuous at 0, from 0 to pi.
    pub fn acot(&self, x: &Float) -> Result<Rounded, Error> {
        self.atan2(&Float::ONE, x)
    }

    /// The angle of the point `(x, y)`, from -pi to pi. The sign of a zero says which side of an axis it is on.
    pub fn atan2(&self, y: &Float, x: &Float) -> Result<Rounded, Error> {
        if let (Some(y), Some(x)) = (y.view(), x.view()) {
            // t (1 - t^2/3 + ...), for t = y/x.
            let zeros = if x.negative { 0 } else { x.order.saturating_sub(y.order + 1).saturating_mul(2) };
            settle!(self.near_quotient(y, x, false, zeros));
            if self.can_neglect(zeros) {
                return refine!(
                    self,
                    |w, y: View<'a>, x: View<'a>, zeros: i64| (w.ball(y) / w.ball(x)).times_nearly_one(zeros),
                    otherwise = |context: &Context, (y, x, _)| context.angle(y, x),
                );
            }
            return self.angle(y, x);
        }
        match special_eighths(y, x) {
            None => Ok(Rounded::nan([y, x])),
            Some(0) => Ok(Rounded::zero(y.is_sign_negative())),
            Some(eighths) => self.eighth_turns(if y.is_sign_negative() { -eighths } else { eighths }),
        }
    }

    #[inline(always)]
    fn angle(&self, y: View<'_>, x: View<'_>) -> Result<Rounded, Error> {
        if y.top() == x.top() && y.order == x.order && y.limbs == x.limbs {
            return self.eighth_turns(if x.negative { 3 } else { 1 } * if y.negative { -1 } else { 1 });
        }
        refine!(self, |w, y: View<'a>, x: View<'a>| w.ball(y).atan2(&w.ball(x)))
    }
}
