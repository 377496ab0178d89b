//! The gamma functions of `a + e`, for an integer `a` and an `e` that is below the last bit of the result.
//!
//! Stirling's series would need as many bits as `e` has zeros: to see `e` at all, or to tell on which side of an exact
//! value the result lies. Two terms of the Laurent series do, and the second one needs only a few bits. Below, `b` is `a`
//! if that is positive and `1 - a` otherwise, so that within `|e|` of `b`, trigamma is below 2 and its slope below 3.

use super::bessel::EULER;
use crate::float::ball::{Ball, Width};
use crate::float::constants::PI;
use crate::float::integer::Integer;
use crate::float::kernels::Backend;
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Float, Round, Rounded};

/// The precision of a second term.
const SHORT: u32 = 128;

/// A number that is not an integer, as the nearest integer and the exact difference from it.
fn split(x: View<'_>) -> (Integer, Float) {
    if x.order < 0 {
        return (Integer::ZERO, Float::from_view(x));
    }
    let (all, places) = (if x.negative { -x.odd_part() } else { x.odd_part() }, -x.last_place() as usize);
    let whole = ((&all >> (places - 1)) + 1u32) >> 1;
    let offset = Float::from_scaled(&(all - (&whole << places)), x.last_place().into());
    (whole, offset)
}

impl<L: Backend> Width<L> {
    /// Applies `function` to `x` less an integer, and to whether that is odd. An `x` that this width would cut is reduced
    /// exactly, so that the distance to a pole keeps all its bits.
    #[inline(always)]
    pub(super) fn modulo_one(self, x: View<'_>, function: impl FnOnce(View<'_>, bool) -> Ball<L>) -> Ball<L> {
        let split = (x.limbs.len() > self.len() && !x.is_integer()).then(|| split(x));
        let reduced = split.as_ref().and_then(|(whole, offset)| Some((offset.view()?, whole.is_odd())));
        let (x, odd) = reduced.unwrap_or((x, false));
        function(x, odd)
    }

    /// What a number that was rounded to [`SHORT`] bits stands for.
    fn rounded_term(self, x: View<'_>) -> Ball<L> {
        self.ball(x).times_nearly_one(i64::from(SHORT) - 1)
    }
}

/// `function(b)`, rounded to [`SHORT`] bits.
fn second_term(a: &Integer, function: fn(&Context, &Float) -> Result<Rounded, crate::float::Error>) -> Option<Float> {
    let b = if a.is_positive() { a.clone() } else { Integer::from(1) - a };
    Some(function(&Context::working(SHORT, Round::NearestEven), &b.into()).ok()?.value)
}

/// The width at which a second term that is `2^-zeros` of the first has given all it can.
fn reach(zeros: i64) -> u64 {
    zeros.unsigned_abs() + 2 * u64::from(SHORT)
}

impl Context {
    /// `a` and `e`, if `|e|^power` is well below the last bit of 1.
    #[inline(always)]
    fn beside_integer(&self, x: View<'_>, power: i64) -> Option<(Integer, Float)> {
        let order = -(i64::from(self.precision()) + i64::from(SHORT)) / power;
        (x.last_place() < order).then(|| split(x)).filter(|(_, e)| e.exponent() < Some(order))
    }

    /// `gamma(b)` or `(-1)^a / (gamma(b) e)`, times `exp(e digamma(b) + r)`. For the reflection's `ln(pi e / sin(pi e))`
    /// and the second derivative together, `|r| < 4 e^2`.
    pub(super) fn gamma_beside_integer(&self, x: View<'_>) -> Option<Rounded> {
        let (a, offset) = self.beside_integer(x, 1)?;
        let (e, is_pole) = (offset.view()?, !a.is_positive());
        // A factorial that is far wider than x and the result brings the value no nearer to a short number than any other.
        let n = (a.clone().abs() - u32::from(!is_pole)).to_u32()?;
        if u64::from(n) * u64::from(n.max(2).ilog2()) > 4 * (x.bits() + u64::from(self.precision())) {
            return None;
        }
        let magnitude = Float::from(Integer::factorial(n));
        let (factorial, digamma) =
            (magnitude.view()?.negated_if(is_pole && a.is_odd()), second_term(&a, Self::digamma)?);
        let slope = digamma.view()?;
        refine!(
            self,
            |w, e: View<'a>, factorial: View<'a>, slope: View<'a>, is_pole: bool| {
                let leading = if is_pole { (w.ball(factorial) * w.ball(e)).recip() } else { w.ball(factorial) };
                // The slope is below 23, so the exponential is within 2^9 e^2 of its first two terms.
                leading * (w.one() + (w.rounded_term(slope) * w.ball(e)).within(e.order.saturating_mul(2) + 9))
            },
            reach = |((e, ..), _)| reach(e.order),
        )
        .ok()
    }

    /// `e digamma(a)` to within `e^2`, for `a` of 1 or 2, where digamma is `a - 1` less Euler's constant.
    pub(super) fn lgamma_beside_zero(&self, x: View<'_>) -> Option<Rounded> {
        let (a, offset) = self.beside_integer(x, 1)?;
        let (a, e) = (a.to_i64().filter(|a| matches!(a, 1 | 2))?, offset.view()?);
        refine!(
            self,
            |w, a: i64, e: View<'a>| (w.integer(a - 1) - w.constant(&EULER)).within(e.order) * w.ball(e),
            limit = super::MAX_GAMMA_PRECISION,
            reach = |((_, e), enough)| e.order.unsigned_abs().min(super::reach(super::MAX_GAMMA_PRECISION, 0, enough)),
        )
        .ok()
    }

    /// `digamma(b) - 1/e`. The cotangent's next term is `pi^2 e / 3`, so with digamma's slope the error is below `8 |e|`.
    pub(super) fn digamma_beside_pole(&self, x: View<'_>) -> Option<Rounded> {
        let (a, offset) = self.beside_integer(x, 1).filter(|(a, _)| !a.is_positive())?;
        let digamma = second_term(&a, Self::digamma)?;
        let (e, second) = (offset.view()?, digamma.view()?);
        refine!(
            self,
            |w, e: View<'a>, second: View<'a>| w.rounded_term(second).within(e.order + 3) - w.ball(e).recip(),
            reach = |((e, _), _)| reach(e.order),
        )
        .ok()
    }

    /// `1/e^2 + pi^2/3 - trigamma(b)`. The cosecant's next term is in `e^2`, so the error is below `4 |e|`.
    pub(super) fn trigamma_beside_pole(&self, x: View<'_>) -> Option<Rounded> {
        let (a, offset) = self.beside_integer(x, 2).filter(|(a, _)| !a.is_positive())?;
        let trigamma = second_term(&a, Self::trigamma)?;
        let (e, second) = (offset.view()?, trigamma.view()?);
        refine!(
            self,
            |w, e: View<'a>, second: View<'a>| {
                let short = Width::<L>::new(w.len().min(SHORT as usize / 64 + 1));
                let constant = (short.constant(&PI).square().div_word(3) - short.rounded_term(second)).resized(w);
                w.ball(e).square().recip() + constant.within(e.order + 2)
            },
            reach = |((e, _), _)| reach(e.square_zeros()),
        )
        .ok()
    }
}
