//! The kernels: exp, ln, the sine and the arc tangent of a reduced argument, in fixed point, each with a proved error.
//!
//! A fraction of `n` limbs lies in `[0, 1)`, and its *ulp* is `2^(-64 n)`. A number's *order* is the `k` with
//! `2^(k - 1) <= |x| < 2^k`, and its *zeros* are the leading zeros of its fraction. A ball is *tight* if its relative
//! radius is below 2^-10, and a fixed-point value is *sharp* if its absolute radius is. docs/kernels.md has more, and says
//! which route serves which arguments. From the bottom up:
//!
//! - `series` defines the Taylor series, which `horner` sums for arrays and `rectangular` for any length.
//! - `wide` has the kernels for any length. They shrink their argument by `steps`.
//! - `narrow` has the kernels for arrays. They shrink theirs with `tables`, whose entries come from `wide`.
//! - `routes` chooses between the two.
//! - `elementary` extends the kernels to any ball, with `reduction`; `sparse` is its way round them at great lengths.

mod elementary;
mod horner;
mod narrow;
mod rectangular;
mod reduction;
mod routes;
mod series;
mod sparse;
mod steps;
mod tables;
mod wide;

#[cfg(any(test, feature = "inspect"))]
pub use routes::use_tables;
use series::Taylor;

use super::ball::Midpoint;

/// A fraction, and a bound in ulps on its distance from the true value.
pub struct Estimate<L> {
    pub value: L,
    pub error: f64,
}

/// Limbs with kernels. Each kernel takes its argument as exact.
///
/// The limits ln 2 and pi/4 mean the stored constants, which may be 0.001 ulps above the true ones. So a true result may
/// pass 1 by 0.002 ulps.
pub(super) trait Backend: Midpoint {
    /// Whether a series alone is the best way for an argument below `2^-zeros`. Never below 8.
    fn prefers_series(zeros: i64, len: usize) -> bool;

    /// The series' sum at `z`, which is such an argument or its square.
    fn series(series: &Taylor, z: &Self, zeros: u64) -> Estimate<Self>;

    /// `e^r / 2`, for `r` up to ln 2. The value's top bit is set.
    fn half_exp(r: Self) -> Estimate<Self>;

    /// `-ln m`, for `m >= 1/2`.
    fn minus_ln(m: Self) -> Estimate<Self>;

    /// `sin 2h`, for `h` up to pi/4.
    fn sin_twice(h: Self) -> Estimate<Self>;

    /// The cosine and the sine of `r`, up to pi/4, times a common factor from 1/2 to 1.
    fn direction(r: Self) -> [Estimate<Self>; 2];

    /// `atan(y / x)`, for `y <= x` and `x >= 1/2`.
    fn angle(x: Self, y: Self) -> Estimate<Self>;
}
