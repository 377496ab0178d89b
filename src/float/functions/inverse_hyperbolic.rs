//! The inverse hyperbolic functions.

use std::cmp::Ordering;

use super::{regular, settle};
use crate::float::ball::{Ball, Width};
use crate::float::kernels::Backend;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, Rounded};

/// `|x| + sqrt(x^2 ± 1)`. For a large `x` it is within `1 / |x|` of `2|x|`, and the square could leave the range.
#[inline(always)]
fn power<L: Backend>(w: Width<L>, x: View<'_>, minus_one: bool) -> Ball<L> {
    let x = w.ball(x.abs());
    if x.order > w.bits() / 2 {
        let bound = 1 - x.order;
        return x.scale(1).within(bound);
    }
    (x.square() + w.one().negated_if(minus_one)).sqrt() + x
}

/// `atanh(y / x)` for `0 < y < x`, as half of `ln(1 + 2y / (x - y))`.
#[inline(always)]
fn atanh<L: Backend>(y: Ball<L>, x: Ball<L>) -> Ball<L> {
    (&y / (x - &y)).scale(1).log1p().scale(-1)
}

impl Context {
    /// The inverse hyperbolic sine.
    pub fn asinh(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => self.unchanged(x));
        // x (1 - x^2/6 + ...)
        settle!(self.near(x, false, x.square_zeros()));
        refine!(self, |w, x: View<'a>| {
            let magnitude = if x.order > -8 {
                power(w, x, false).ln()
            } else {
                // sqrt(x^2 + 1) - 1, without the cancellation.
                let square = w.ball(x).square();
                (&square / ((&square + w.one()).sqrt() + w.one()) + w.ball(x.abs())).log1p()
            };
            magnitude.negated_if(x.negative)
        })
    }

    /// The inverse hyperbolic cosine, which is not negative.
    pub fn acosh(&self, x: &Float) -> Result<Rounded, Error> {
        if x.is_sign_negative() {
            return Ok(Rounded::invalid());
        }
        let x = regular!(x, zero => Rounded::invalid(), infinite => self.unchanged(x));
        match x.cmp_one() {
            Ordering::Less => Ok(Rounded::invalid()),
            Ordering::Equal => Ok(Rounded::zero(false)),
            Ordering::Greater => refine!(self, |w, x: View<'a>| {
                if x.order > 1 || x.top() << 1 >= 1 << 60 {
                    return power(w, x, true).ln();
                }
                let excess = w.ball(x) - w.one();
                ((&excess * (w.ball(x) + w.one())).sqrt() + excess).log1p()
            }),
        }
    }

    /// The inverse hyperbolic tangent.
    pub fn atanh(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => self.unchanged(x), infinite => Rounded::invalid());
        // x (1 + x^2/3 + ...)
        settle!(self.near(x, true, x.square_zeros()));
        match x.cmp_one() {
            Ordering::Less => refine!(self, |w, x: View<'a>| atanh(w.ball(x.abs()), w.one()).negated_if(x.negative)),
            Ordering::Equal => Ok(self.pole(x.negative)),
            Ordering::Greater => Ok(Rounded::invalid()),
        }
    }

    /// The inverse hyperbolic cotangent, `atanh(1 / x)`.
    pub fn acoth(&self, x: &Float) -> Result<Rounded, Error> {
        let x = regular!(x, zero => Rounded::invalid(), infinite => Rounded::zero(x.is_sign_negative()));
        settle!(self.near_quotient(View::ONE, x, true, x.inverse_square_zeros()));
        match x.cmp_one() {
            Ordering::Less => Ok(Rounded::invalid()),
            Ordering::Equal => Ok(self.pole(x.negative)),
            Ordering::Greater => refine!(self, |w, x: View<'a>| atanh(w.one(), w.ball(x.abs())).negated_if(x.negative)),
        }
    }
}
