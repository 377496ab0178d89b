//! The operations of IEEE 754 that need no approximation: rounding, `+ - * /`, fused multiply-add and square root.
//!
//! None of them fails. They return a `Result` so that every operation has one shape.

use super::limbs::with_limbs;
use super::unrounded::Unrounded;
use super::value::{Class, View};
use super::{Context, Error, Float, Round, Rounded};

impl Context {
    /// `x`, rounded into the context.
    #[inline]
    pub fn round(&self, x: &Float) -> Result<Rounded, Error> {
        Ok(self.round_float(x))
    }

    /// `x + y`.
    #[inline]
    pub fn add(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        Ok(match (x.view(), y.view()) {
            (Some(x), Some(y)) => self.add_views(x, y),
            _ => self.add_special(x, y),
        })
    }

    /// `x - y`.
    #[inline]
    pub fn sub(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        Ok(match (x.view(), y.view()) {
            (Some(x), Some(y)) => self.add_views(x, -y),
            _ => self.add_special(x, &-y),
        })
    }

    /// `x * y`.
    #[inline]
    pub fn mul(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        Ok(match (x.view(), y.view()) {
            (Some(x), Some(y)) => self.mul_views(x, y),
            _ => special_product(x, y),
        })
    }

    /// `x / y`.
    #[inline]
    pub fn div(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        Ok(match (x.view(), y.view()) {
            (Some(x), Some(y)) => self.div_views(x, y),
            _ => special_quotient(x, y),
        })
    }

    /// `x * y + z`, rounded once. A NaN `z` gives NaN with no flag, even for zero times infinity.
    #[inline]
    pub fn fma(&self, x: &Float, y: &Float, z: &Float) -> Result<Rounded, Error> {
        Ok(match (x.view(), y.view(), z.view()) {
            (Some(x), Some(y), Some(z)) => self.fma_views(x, y, z),
            (Some(x), Some(y), None) if z.is_zero() => self.mul_views(x, y),
            (Some(_), Some(_), None) => Rounded::exact(z.clone()),
            _ if z.is_nan() => Rounded::nan(),
            _ => match special_product(x, y) {
                product if product.value.is_nan() => product,
                product => self.add_special(&product.value, z),
            },
        })
    }

    /// The square root. That of minus zero is minus zero.
    #[inline]
    pub fn sqrt(&self, x: &Float) -> Result<Rounded, Error> {
        Ok(match x.view() {
            _ if x.is_sign_negative() && !x.is_zero() => Rounded::invalid(),
            Some(x) => self.sqrt_view(x),
            None => Rounded::exact(x.clone()),
        })
    }

    /// The zero that opposite numbers add up to.
    pub(super) fn cancelled(&self) -> Rounded {
        Rounded::zero(self.rounding() == Round::Down)
    }

    /// The sum of two floats, at least one of which is a zero, an infinity or NaN.
    #[cold]
    fn add_special(&self, x: &Float, y: &Float) -> Rounded {
        let opposed = x.is_sign_negative() != y.is_sign_negative();
        match (x.class(), y.class()) {
            (Class::Infinite, Class::Infinite) if opposed => Rounded::invalid(),
            (Class::Zero, Class::Zero) if opposed => self.cancelled(),
            (left, right) => self.round_float(if left >= right { x } else { y }),
        }
    }

    #[inline(always)]
    pub(super) fn add_views(&self, x: View<'_>, y: View<'_>) -> Rounded {
        let len = self.limbs_with(0).max(x.limbs.len()).max(y.limbs.len());
        with_limbs!(len, L => outlined(|| match Unrounded::<L>::sum(x, y, len) {
            Some(sum) => self.finish(sum),
            None => self.cancelled(),
        }))
    }

    #[inline(always)]
    pub(super) fn mul_views(&self, x: View<'_>, y: View<'_>) -> Rounded {
        let len = self.limbs_with(0).max(x.limbs.len()).max(y.limbs.len());
        with_limbs!(len, L => outlined(|| self.finish(Unrounded::<L>::product(x, y, len))))
    }

    #[inline(always)]
    pub(super) fn div_views(&self, x: View<'_>, y: View<'_>) -> Rounded {
        let len = self.limbs_with(1).max(x.limbs.len()).max(y.limbs.len());
        with_limbs!(len, L => outlined(|| self.finish(Unrounded::<L>::quotient(x, y, len))))
    }

    #[inline(always)]
    pub(super) fn sqrt_view(&self, x: View<'_>) -> Rounded {
        let len = self.limbs_with(1).max(x.limbs.len());
        with_limbs!(len, L => outlined(|| self.finish(Unrounded::<L>::root(x, len))))
    }

    fn fma_views(&self, x: View<'_>, y: View<'_>, z: View<'_>) -> Rounded {
        let len = x.limbs.len() + y.limbs.len();
        with_limbs!(len, L => outlined(|| {
            let exact = Unrounded::<L>::product(x, y, len);
            self.add_views(View { negative: exact.negative, order: exact.order, limbs: exact.limbs.as_ref() }, z)
        }))
    }
}

/// Gives each back end a function of its own, so that the narrow ones do not pay for the wide one's stack frame.
#[inline(never)]
fn outlined<T>(body: impl FnOnce() -> T) -> T {
    body()
}

#[cold]
fn special_product(x: &Float, y: &Float) -> Rounded {
    let negative = x.is_sign_negative() != y.is_sign_negative();
    match (x.class().min(y.class()), x.class().max(y.class())) {
        (_, Class::Nan) => Rounded::nan(),
        (Class::Zero, Class::Infinite) => Rounded::invalid(),
        (Class::Zero, _) => Rounded::zero(negative),
        _ => Rounded::infinity(negative),
    }
}

#[cold]
fn special_quotient(x: &Float, y: &Float) -> Rounded {
    let negative = x.is_sign_negative() != y.is_sign_negative();
    match (x.class(), y.class()) {
        (Class::Nan, _) | (_, Class::Nan) => Rounded::nan(),
        (Class::Zero, Class::Zero) | (Class::Infinite, Class::Infinite) => Rounded::invalid(),
        (Class::Infinite, _) => Rounded::infinity(negative),
        (_, Class::Zero) => Rounded::pole(negative),
        _ => Rounded::zero(negative),
    }
}
