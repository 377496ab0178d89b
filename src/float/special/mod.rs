//! The special functions. They go the way of the elementary ones, on two kinds of sums: [`hypergeometric`] and
//! [`stirling`].

mod bernoulli;
mod beside_integer;
mod bessel;
mod dilogarithm;
mod error_function;
mod gamma;
mod hypergeometric;
mod polygamma;
mod rising;
mod stirling;

use super::Float;
use super::ball::Ball;
use super::ball::Width;
use super::ball::radius::Radius;
use super::kernels::Backend;
use super::limbs::Buffer;
use super::value::View;
use crate::float::integer::Integer;

/// The greatest precision of the gamma functions, whose Bernoulli numbers take memory that is quadratic in it.
const MAX_GAMMA_PRECISION: u32 = 1 << 17;
/// The greatest precision of the other special functions, whose time is quadratic in it.
const MAX_SERIES_PRECISION: u32 = 1 << 20;

/// How far to refine a function with this `limit` on its precision, if each term of its sum gains `gain` bits.
///
/// The width times the number of terms stays below what twice the limit costs at one bit a term. Twice is what it takes
/// to decide a result whose first two terms are exact in the precision.
fn reach(limit: u32, gain: i64, enough: u64) -> u64 {
    enough.min(u64::from(limit) * (gain.max(0).isqrt() as u64 / 4).max(2) + 1024)
}

/// The reach of a power series in `x`.
fn series_reach(((x,), enough): ((View<'_>,), u64)) -> u64 {
    reach(MAX_SERIES_PRECISION, -x.order, enough)
}

/// The reach of Stirling's series, which is in `1 / x`.
fn stirling_reach(((x,), enough): ((View<'_>,), u64)) -> u64 {
    reach(MAX_GAMMA_PRECISION, x.order, enough)
}

impl<L: Backend> Width<L> {
    fn big_integer(self, n: &Integer) -> Ball<L> {
        Float::from_scaled(n, 0).view().map_or_else(|| self.zero(), |n| self.ball(n))
    }

    /// Room for the bits of a number below `2^order` down to `2^-places`, and a guard limb; but no more than this.
    fn down_to(self, order: i64, places: i64) -> Self {
        Self::new(self.len().min(order.saturating_add(places).max(0) as usize / 64 + 2))
    }
}

/// A positive formula's value times `2^bits`, to within 2, as a [`Constant`](super::constants::Constant) is computed.
fn scaled(bits: u64, formula: fn(Width<Buffer>) -> Ball<Buffer>) -> Integer {
    let width = Width::new(bits as usize / 64 + 3);
    let ball = formula(width);
    let spare = width.bits() - ball.order - bits as i64;
    assert!(ball.radius.is_below(spare), "the formula of a constant loses fewer than 128 bits");
    Integer::from_scaled_limbs(&ball.mid, -spare)
}

/// Each method by itself, whether or not it suits the argument.
#[cfg(test)]
pub(super) mod methods {
    pub(in crate::float) use super::bessel::hankel::evaluate as hankel;
    pub(in crate::float) use super::bessel::series::evaluate as bessel_by_series;
    pub(in crate::float) use super::dilogarithm::li2;
    pub(in crate::float) use super::error_function::{erf_by_series, erfc_by_expansion};
    pub(in crate::float) use super::stirling::Shifted;
}
