//! Balls: a floating-point midpoint and a radius that together enclose a real number.
//!
//! Every operation on balls returns a ball that holds each possible exact result, so a formula written with them
//! carries its own proof. One that cannot be enclosed, such as a quotient by a ball around zero, gets an unknown
//! radius; the refinement loop then tries more limbs.

mod arithmetic;
pub mod radius;

use std::marker::PhantomData;

use super::constants::Constant;
use super::limbs::{Buffer, Limbs, TOP_BIT, is_nonzero};
use super::value::View;
use radius::{Extended, Radius};

/// The midpoint of a [tight](Ball::is_tight) ball is less than this many times its least number: `1 / (1 - 2^-10)`,
/// with room for the rounding errors of a significand.
pub const TIGHT: f64 = 1.002;

/// Limbs, and the type of radius that has the range for them.
pub(super) trait Midpoint: Limbs {
    type Radius: Radius;
}

impl<const N: usize> Midpoint for [u64; N] {
    type Radius = f64;
}

impl Midpoint for Buffer {
    type Radius = Extended;
}

/// The numbers within `radius` ulps of `±0.mid * 2^order`.
#[derive(Clone)]
pub(super) struct Ball<L: Midpoint> {
    pub negative: bool,
    pub order: i64,
    /// Its top bit is set, or it is zero and the radius is below `2^(order - 10)`.
    pub mid: L,
    pub radius: L::Radius,
}

/// A back end and a number of limbs: where a formula gets its operands and constants from.
pub(super) struct Width<L> {
    len: usize,
    backend: PhantomData<L>,
}

impl<L> Clone for Width<L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L> Copy for Width<L> {}

impl<L: Midpoint> Width<L> {
    #[inline(always)]
    pub fn new(len: usize) -> Self {
        Self { len, backend: PhantomData }
    }

    pub fn len(self) -> usize {
        L::FIXED_LEN.unwrap_or(self.len)
    }

    pub fn bits(self) -> i64 {
        64 * self.len() as i64
    }

    /// Room to lose `bits` more bits. The narrow back end has none, and leaves it to the refinement loop.
    pub fn widened(self, bits: i64) -> Self {
        Self::new(self.len() + (bits.max(0) as usize + 55) / 64)
    }

    #[inline(always)]
    pub fn ball(self, x: View<'_>) -> Ball<L> {
        let cut = x.limbs.len() > self.len();
        Ball { negative: x.negative, order: x.order, mid: L::leading(x.limbs, self.len()), radius: ulp_if(cut) }
    }

    pub fn one(self) -> Ball<L> {
        self.ball(View::ONE)
    }

    #[inline(always)]
    pub fn zero(self) -> Ball<L> {
        Ball { negative: false, order: View::FAR_BELOW, mid: L::zeroed(self.len()), radius: 0.0.into() }
    }

    #[inline]
    pub fn integer(self, n: i64) -> Ball<L> {
        Ball::new(n < 0, 64, L::leading(&[n.unsigned_abs()], self.len()), 0.0.into())
    }

    #[inline(always)]
    pub fn constant(self, constant: &Constant) -> Ball<L> {
        let mid = L::leading(constant.limbs(self.len()), self.len());
        Ball { negative: false, order: constant.order, mid, radius: Constant::ERROR.into() }
    }

    /// The ball that says nothing.
    #[cold]
    pub fn unknown(self) -> Ball<L> {
        Ball { radius: f64::INFINITY.into(), ..self.one() }
    }

    /// The ball of all numbers below `2^order` in magnitude.
    pub fn below(self, order: i64) -> Ball<L> {
        if order >= View::FAR_ABOVE {
            return self.unknown();
        }
        let radius = L::Radius::from(1.0).scale(self.bits() - 11);
        Ball { order: order.max(View::FAR_BELOW) + 11, radius, ..self.zero() }
    }
}

pub fn ulp_if<R: Radius>(inexact: bool) -> R {
    f64::from(u8::from(inexact)).into()
}

impl<L: Midpoint> Ball<L> {
    /// A ball from a midpoint whose top bit need not be set.
    #[inline(always)]
    pub fn new(negative: bool, order: i64, mid: L, radius: L::Radius) -> Self {
        Self::with_rest(negative, order, mid, 0, radius)
    }

    /// As [`Self::new`], with one more limb of the midpoint to shift in. The radius must cover cutting it off.
    #[inline(always)]
    pub fn with_rest(negative: bool, order: i64, mut mid: L, mut rest: u64, radius: L::Radius) -> Self {
        match mid.normalize(&mut rest) {
            Some(zeros) => Self { negative, order: order - zeros as i64, mid, radius: radius.scale(zeros as i64) },
            None => Self::around_zero(Width::new(mid.len()), order, radius),
        }
    }

    /// The ball of `radius` ulps, at the given order, around zero.
    #[cold]
    fn around_zero(width: Width<L>, order: i64, radius: L::Radius) -> Self {
        match radius.order() {
            _ if radius.to_f64() == 0.0 => width.zero(),
            Some(size) => width.below(order.saturating_add(size - width.bits())),
            None => width.unknown(),
        }
    }

    pub fn width(&self) -> Width<L> {
        Width::new(self.mid.len())
    }

    /// The midpoint. Its top bit is not set if it is zero.
    pub fn view(&self) -> View<'_> {
        View { negative: self.negative, order: self.order, limbs: self.mid.as_ref() }
    }

    pub fn is_around_zero(&self) -> bool {
        self.mid.top() < TOP_BIT
    }

    /// Whether the midpoint is not zero and the radius is below 2^-10 of it.
    #[inline(always)]
    pub fn is_tight(&self) -> bool {
        !self.is_around_zero() && self.radius.is_below(self.width().bits() - 11)
    }

    /// The midpoint's significand, from 1/2 to 1 or else 0, to within 2^-53 of itself.
    pub fn significand(&self) -> f64 {
        (self.mid.top() >> 1) as i64 as f64 / TOP_BIT as f64
    }

    /// A `k` such that every number in the ball is below `2^k` in magnitude, unless it is [`View::FAR_ABOVE`] or more.
    pub fn max_order(&self) -> i64 {
        let bits = self.width().bits();
        if self.radius.is_below(bits) {
            return self.order + 1;
        }
        self.radius
            .order()
            .map_or(View::FAR_ABOVE, |size| self.order.saturating_add(size - bits + 1).min(View::FAR_ABOVE))
    }

    /// A bound on the magnitude of every number in the ball, given [`SLACK`](radius::SLACK).
    pub fn upper_bound(&self) -> Extended {
        let Some(size) = self.radius.order() else { return f64::INFINITY.into() };
        let radius = Extended::from(self.radius.scale(-size).to_f64()).scale(size - self.width().bits());
        (radius + self.significand().into()).scale(self.order)
    }

    /// The same numbers with another number of limbs.
    #[inline(always)]
    pub fn resized(self, width: Width<L>) -> Self {
        if L::IS_WIDE && width.len() != self.mid.len() { self.with_length(width) } else { self }
    }

    fn with_length(&self, width: Width<L>) -> Self {
        let cut = is_nonzero(&self.mid.as_ref()[..self.mid.len().saturating_sub(width.len())]);
        let radius = self.radius.scale(width.bits() - self.width().bits()) + ulp_if(cut);
        Self { mid: L::leading(self.mid.as_ref(), width.len()), radius, ..*self }
    }

    /// Adds `ulps` units of `2^(order - bits)` to the radius.
    pub fn blurred(self, ulps: L::Radius, order: i64) -> Self {
        let radius = self.radius + ulps.scale(order.saturating_sub(self.order));
        if self.is_around_zero() {
            Self::around_zero(self.width(), self.order, radius)
        } else {
            Self { radius, ..self }
        }
    }

    /// Adds `2^order` to the radius.
    pub fn within(self, order: i64) -> Self {
        let below = self.width().below(order);
        self + below
    }

    /// The product with any `1 + d`, for `|d| <= 2^-zeros <= 1`.
    pub fn times_nearly_one(self, zeros: i64) -> Self {
        debug_assert!(zeros >= 0);
        // The midpoint's significand is below 1. A radius far below 1 ulp would decide nothing more.
        let bits = self.width().bits();
        let moved = (L::Radius::from(1.0).scale(bits) + self.radius).scale(-zeros.min(bits));
        let order = self.order;
        self.blurred(moved, order)
    }

    /// The product with `2^places`.
    pub fn scale(self, places: i64) -> Self {
        Self { order: self.order + places, ..self }
    }

    /// The magnitude, for a ball that is known not to hold numbers of both signs.
    pub fn abs(self) -> Self {
        Self { negative: false, ..self }
    }

    pub fn negated_if(self, condition: bool) -> Self {
        Self { negative: self.negative != condition, ..self }
    }
}
