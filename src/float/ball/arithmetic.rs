//! Arithmetic on balls. In the comments `a` and `b` are the significands, and `ra` and `rb` the radii in ulps.

use std::borrow::Borrow;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::radius::Radius;
use super::{Ball, Midpoint, TIGHT, ulp_if};
use crate::float::limbs::{Limbs, limb_at};
use crate::float::unrounded::Unrounded;
use crate::float::value::View;

impl<L: Midpoint> Ball<L> {
    #[inline(always)]
    fn from_unrounded(x: Unrounded<L>, radius: L::Radius) -> Self {
        Self { negative: x.negative, order: x.order, mid: x.limbs, radius: radius + ulp_if(x.rest != 0) }
    }

    #[inline]
    fn sum(&self, other: &Self, subtract: bool) -> Self {
        if self.is_around_zero() || other.is_around_zero() {
            return Self::sum_with_zero(self.clone(), other.clone().negated_if(subtract));
        }
        let radius_at = |order: i64| {
            self.radius.scale(self.order.saturating_sub(order)) + other.radius.scale(other.order.saturating_sub(order))
        };
        match Unrounded::sum(self.view(), other.view().with_sign(other.negative != subtract), self.mid.len()) {
            Some(sum) => {
                let radius = radius_at(sum.order);
                Self::from_unrounded(sum, radius)
            }
            None => Self::around_zero(self.width(), self.order, radius_at(self.order)),
        }
    }

    #[cold]
    fn sum_with_zero(self, other: Self) -> Self {
        let other_is_dropped = other.is_around_zero() && (!self.is_around_zero() || other.order < self.order);
        let (kept, zero) = if other_is_dropped { (self, other) } else { (other, self) };
        kept.blurred(zero.radius, zero.order)
    }

    #[inline]
    fn product(&self, other: &Self) -> Self {
        let order = self.order.saturating_add(other.order);
        if order.unsigned_abs() >= View::FAR_ABOVE as u64 {
            return self.times_at_most(other.max_order());
        }
        // |(a + ra)(b + rb) - ab| <= ra (b + rb) + rb a, and the product is cut.
        let largest = L::Radius::from(other.significand()) + other.radius.scale(-self.width().bits());
        let radius = self.radius * largest + other.radius * self.significand().into() + self.mid.mul_error().into();
        Self::new(self.negative != other.negative, order, self.mid.mul(&other.mid), radius)
    }

    #[inline]
    fn quotient(&self, other: &Self) -> Self {
        if !other.is_tight() {
            return self.width().unknown();
        }
        let order = self.order.saturating_sub(other.order);
        if self.is_around_zero() || order.unsigned_abs() >= View::FAR_ABOVE as u64 {
            // A tight divisor is above 2^(order - 2).
            return self.times_at_most(2i64.saturating_sub(other.order));
        }
        // |(a + ra) / (b - rb) - a / b| = (ra + rb a / b) / (b - rb).
        let reciprocal = 1.0 / other.significand();
        let radius =
            (self.radius + other.radius * (self.significand() * reciprocal).into()) * (TIGHT * reciprocal).into();
        let quotient = Unrounded::quotient(self.view(), other.view(), self.mid.len(), self.width().bits() as u64);
        let radius = radius.scale(order - quotient.order);
        Self::from_unrounded(quotient, radius)
    }

    /// A ball around zero that holds the product with any number below `2^order`, which is as [`Self::max_order`] gives it.
    #[cold]
    fn times_at_most(&self, order: i64) -> Self {
        let known = self.max_order().max(order) < View::FAR_ABOVE;
        if known { self.width().below(self.max_order().saturating_add(order)) } else { self.width().unknown() }
    }

    /// The square root of a positive ball.
    pub fn sqrt(&self) -> Self {
        if self.negative || !self.is_tight() {
            return self.width().unknown();
        }
        // The root's slope is half of the root over the argument, so its relative error is at most TIGHT (ra / a) / 2.
        let root = Unrounded::root(self.view(), self.mid.len(), self.width().bits() as u64);
        let root = Self::from_unrounded(root, 0.0.into());
        let radius = root.radius + self.radius * (TIGHT / 2.0 * root.significand() / self.significand()).into();
        Self { radius, ..root }
    }

    pub fn square(&self) -> Self {
        self * self
    }

    #[inline]
    pub fn recip(&self) -> Self {
        self.width().one() / self
    }

    /// The power by repeated squaring, for a positive `n`.
    #[inline(always)]
    pub fn powi(&self, n: u64) -> Self {
        debug_assert!(n > 0);
        let (mut mid, mut order) = (self.mid.clone(), i128::from(self.order));
        let normalized = |mut product: L, order: i128| {
            let shift = (!product.top() >> 63) as u32;
            product.shift_left(shift, 0);
            (product, order - i128::from(shift))
        };
        for bit in (0..n.ilog2()).rev() {
            (mid, order) = normalized(mid.mul(&mid), 2 * order);
            if n >> bit & 1 == 1 {
                (mid, order) = normalized(mid.mul(&self.mid), order + i128::from(self.order));
            }
        }
        // The base is at least 1/2, and its relative error counts n times. A product is at least 1/4, and those of all
        // products count n - 1 times together. While their sum is below 2^-10, TIGHT covers the higher orders.
        let relative = (self.radius * 2.0.into() + (4.0 * mid.mul_error()).into()) * (n as f64).into();
        if self.is_around_zero()
            || !relative.is_below(self.width().bits() - 10)
            || order.abs() >= i128::from(View::FAR_ABOVE)
        {
            return self.width().unknown();
        }
        let power = Self { negative: self.negative && n % 2 == 1, order: order as i64, mid, radius: relative };
        Self { radius: relative * (TIGHT * power.significand()).into(), ..power }
    }

    /// The product with a positive integer.
    #[inline(always)]
    pub fn mul_word(mut self, word: u64) -> Self {
        debug_assert!(word > 0);
        let zeros = word.leading_zeros();
        let word = word << zeros;
        let above = self.mid.mul_word(word, 0);
        let rest = self.mid.shift_right_limb(above);
        let radius = self.radius * ((word >> 1) as i64 as f64 * 0.5f64.powi(63)).into() + ulp_if(rest != 0);
        Self::with_rest(self.negative, self.order + 64 - i64::from(zeros), self.mid, rest, radius)
    }

    /// The quotient by a positive integer.
    #[inline]
    pub fn div_word(mut self, word: u64) -> Self {
        // With its top bit set, the divisor leaves at most 1 in the top limb. One more limb then restores the width.
        let zeros = word.leading_zeros();
        let word = word << zeros;
        let mut next = [0, self.mid.div_word(word)];
        let inexact = next.div_word(word) != 0;
        let whole = self.mid.shift_left_limb(limb_at(&next, 1));
        let inexact = inexact | (self.mid.shift_right(1, whole) != 0);
        let radius = self.radius * (2f64.powi(62) / (word >> 1) as i64 as f64).into() + ulp_if(inexact);
        Self::new(self.negative, self.order - 63 + i64::from(zeros), self.mid, radius)
    }
}

impl<L: Midpoint> Neg for Ball<L> {
    type Output = Self;
    fn neg(self) -> Self {
        self.negated_if(true)
    }
}

/// Implements an operator for every mix of balls and references to them.
macro_rules! operator {
    ($trait:ident, $method:ident, $core:ident $(, $argument:expr)?) => {
        impl<L: Midpoint, B: Borrow<Ball<L>>> $trait<B> for &Ball<L> {
            type Output = Ball<L>;
            #[inline(always)]
            fn $method(self, other: B) -> Ball<L> {
                // Beyond two limbs a call costs nothing to speak of, and one copy of the code saves much build time.
                #[inline(never)]
                fn shared<L: Midpoint>(x: &Ball<L>, y: &Ball<L>) -> Ball<L> {
                    x.$core(y $(, $argument)?)
                }
                match const { matches!(L::FIXED_LEN, Some(1 | 2)) } {
                    true => self.$core(other.borrow() $(, $argument)?),
                    false => shared(self, other.borrow()),
                }
            }
        }

        impl<L: Midpoint, B: Borrow<Self>> $trait<B> for Ball<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: B) -> Self {
                (&self).$method(other)
            }
        }
    };
}

operator!(Add, add, sum, false);
operator!(Sub, sub, sum, true);
operator!(Mul, mul, product);
operator!(Div, div, quotient);
