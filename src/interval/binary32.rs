//! `f32` bounds. Each operation is that of `f64` bounds, rounded outward once more: every `f32` is an `f64`, so two
//! roundings in one direction are one.

use std::borrow::Cow;

use super::bound::{Directed, machine_float};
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
    machine_float!(Binary32, to_f32);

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
