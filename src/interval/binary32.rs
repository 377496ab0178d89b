//! `f32` bounds. Each operation is that of `f64` bounds, rounded outward once more: every `f32` is an `f64`, so two
//! roundings in one direction are one.

use std::borrow::Cow;

use super::bound::Directed;
use crate::float::{Context, Float, Format, Round};

#[inline(always)]
fn widened(bounds: [&f32; 2]) -> [f64; 2] {
    bounds.map(|&bound| bound.into())
}

#[inline(always)]
fn narrowed([lower, upper]: [f64; 2]) -> [f32; 2] {
    let (lo, hi) = (lower as f32, upper as f32);
    [if f64::from(lo) > lower { lo.next_down() } else { lo }, if f64::from(hi) < upper { hi.next_up() } else { hi }]
}

impl Directed for f32 {
    type Precision = ();

    const NAN: Self = Self::NAN;
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const INFINITY: Self = Self::INFINITY;
    const NEG_INFINITY: Self = Self::NEG_INFINITY;

    #[inline]
    fn context((): (), round: Round) -> Context {
        Context::ieee(Format::Binary32, round)
    }

    #[inline]
    fn to_float(&self) -> Cow<'_, Float> {
        Cow::Owned(Float::from(*self))
    }

    #[inline]
    fn from_float(value: Float) -> Self {
        value.to_f32(Round::TowardZero)
    }

    #[inline]
    fn approximate(&self) -> f64 {
        (*self).into()
    }

    #[inline]
    fn distance_to(&self, other: &Self) -> f64 {
        other.approximate() - self.approximate()
    }

    #[inline]
    fn sums(x: [&Self; 2], y: [&Self; 2], (): ()) -> [Self; 2] {
        narrowed(f64::sums(widened(x).each_ref(), widened(y).each_ref(), ()))
    }

    #[inline]
    fn products(x: [&Self; 2], y: [&Self; 2], (): ()) -> [Self; 2] {
        narrowed(f64::products(widened(x).each_ref(), widened(y).each_ref(), ()))
    }

    #[inline]
    fn quotients(x: [&Self; 2], y: [&Self; 2], (): ()) -> [Self; 2] {
        narrowed(f64::quotients(widened(x).each_ref(), widened(y).each_ref(), ()))
    }

    #[inline]
    fn square_roots(x: [&Self; 2], (): ()) -> [Self; 2] {
        narrowed(f64::square_roots(widened(x).each_ref(), ()))
    }
}
