//! Roots other than the square root, and the hypotenuse.

use super::{regular, settle};
use crate::float::ball::{Ball, Width};
use crate::float::kernels::Backend;
use crate::float::limbs::with_limbs;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Flags, Float, Rounded};

/// `|x|^(1/n)`.
fn root<L: Backend>(w: Width<L>, x: View<'_>, n: i64) -> Ball<L> {
    if const { !L::IS_WIDE } {
        return w.ball(x.abs()).ln().div_word(n.unsigned_abs()).negated_if(n < 0).exp();
    }
    // One Newton step from y, the root to half the width. With (y / root)^m = 1 + e for m = |n|, the root is
    // y (1 + e)^(-1/m), which is within 2 y e^2 of y (1 - e/m) for |e| < 1/4.
    let half = Width::<L>::new(w.len() / 2 + 2);
    let y = with_limbs!(half.len(), Half => w.ball(root(Width::<Half>::new(half.len()), x, n).view()));
    let (power, x) = (y.powi(n.unsigned_abs()), w.ball(x.abs()));
    let e = if n < 0 { (power * x - w.one()).resized(half) } else { (power - &x).resized(half) / x.resized(half) };
    if y.is_around_zero() || e.max_order() > -2 {
        return w.unknown();
    }
    let bound = y.order + e.max_order().max(-w.bits()) * 2 + 1;
    let correction = (e * y.clone().resized(half)).div_word(n.unsigned_abs());
    (y - correction.resized(w)).within(bound)
}

impl Context {
    /// The cube root.
    pub fn cbrt(&self, x: &Float) -> Result<Rounded, Error> {
        self.rootn(x, 3)
    }

    /// `1 / sqrt(x)`. That of minus zero is minus infinity, as in IEEE 754-2019.
    pub fn rsqrt(&self, x: &Float) -> Result<Rounded, Error> {
        if x.is_zero() { Ok(self.pole(x.is_sign_negative())) } else { self.rootn(x, -2) }
    }

    /// `x^(1/n)`. It is invalid for `n = 0`, and for a negative `x` with an even `n`.
    pub fn rootn(&self, x: &Float, n: i64) -> Result<Rounded, Error> {
        let odd = n % 2 != 0;
        if (n == 0 && !x.is_nan()) || (!odd && x.is_sign_negative() && !x.is_zero()) {
            return Ok(Rounded::invalid());
        }
        let negative = odd && x.is_sign_negative();
        let float = x;
        let x = regular!(
            x,
            zero => if n < 0 { self.pole(negative) } else { Rounded::zero(negative) },
            infinite => if n < 0 { Rounded::zero(negative) } else { self.infinity(negative) },
        );
        match n {
            _ if x.cmp_one().is_eq() => Ok(Rounded::one(negative)),
            -2 => refine!(self, |w, x: View<'a>| w.ball(x).sqrt().recip(), exact = exact_rsqrt),
            -1 | 1 => self.pown(float, n),
            2 => self.sqrt(float),
            _ => refine!(
                self,
                |w, x: View<'a>, n: i64| root(w, x, n).negated_if(x.negative),
                lost = x.log_order() - i64::from(n.unsigned_abs().ilog2()) - 1,
                exact = exact_root,
            ),
        }
    }

    /// `sqrt(x^2 + y^2)`. An infinity gives plus infinity, even beside a quiet NaN.
    pub fn hypot(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        let (Some(x), Some(y)) = (x.view(), y.view()) else {
            return match (x.is_infinite() || y.is_infinite()) && Flags::of_operands([x, y]).is_empty() {
                true => Ok(self.infinity(false)),
                false => self.add(&x.abs(), &y.abs()),
            };
        };
        let (x, y) = if x.order >= y.order { (x, y) } else { (y, x) };
        // |x| (1 + t^2/2 - ...), for t = y/x.
        settle!(self.near(x.abs(), true, x.order.saturating_sub(y.order + 1).saturating_mul(2)));
        refine!(
            self,
            |w, x: View<'a>, y: View<'a>| {
                let (far, near) = (w.ball(x.scale(-x.order)), w.ball(y.scale(-x.order)));
                (far.square() + near.square()).sqrt().scale(x.order)
            },
            exact = exact_hypot,
        )
    }
}

fn exact_root(context: &Context, (x, n): (View<'_>, i64)) -> Option<Rounded> {
    if x.last_place() % n != 0 {
        return None;
    }
    let place = i128::from(x.last_place() / n);
    if x.is_power_of_two() {
        return Some(context.round_power_of_two(x.negative, place + 1));
    }
    // An odd root above 1 has an n-th power of more than n bits, and its reciprocal is not a binary number.
    let n = u32::try_from(n).ok().filter(|&n| u64::from(n) < x.bits())?;
    Some(context.round_float(&Float::from_scaled(&x.odd_part().exact_root(n)?.negated_if(x.negative), place)))
}

/// The rule for a far smaller `y` has left only operands that are near enough to line up.
fn exact_hypot(context: &Context, (x, y): (View<'_>, View<'_>)) -> Option<Rounded> {
    let place = x.last_place().min(y.last_place());
    let square = |part: View<'_>| (part.odd_part() << (part.last_place() - place) as usize).square();
    Some(context.round_float(&Float::from_scaled(&(square(x) + square(y)).exact_root(2)?, place.into())))
}

fn exact_rsqrt(context: &Context, (x,): (View<'_>,)) -> Option<Rounded> {
    exact_root(context, (x, -2))
}
