//! The special functions. They go the way of the elementary ones, on two kinds of sums: [`hypergeometric`] and
//! [`stirling`].

mod bernoulli;
mod bessel;
mod dilogarithm;
mod error_function;
mod gamma;
mod hypergeometric;
mod polygamma;
mod stirling;

use rug::Integer;

use super::ball::Ball;
use super::ball::Width;
use super::ball::radius::Radius;
use super::limbs::{Buffer, raw};

/// The greatest precision of the gamma functions, whose Bernoulli numbers take memory that is quadratic in it.
const MAX_GAMMA_PRECISION: u32 = 1 << 17;
/// The greatest precision of the other special functions, whose time is quadratic in it.
const MAX_SERIES_PRECISION: u32 = 1 << 20;

/// A positive formula's value times `2^bits`, to within 2, as a [`Constant`](super::constants::Constant) is computed.
fn scaled(bits: u64, formula: fn(Width<Buffer>) -> Ball<Buffer>) -> Integer {
    let width = Width::new(bits as usize / 64 + 3);
    let ball = formula(width);
    let spare = width.bits() - ball.order - bits as i64;
    assert!(ball.radius.is_below(spare), "the formula of a constant loses fewer than 128 bits");
    Integer::from(&*raw::integer(&ball.mid) >> spare as usize)
}
