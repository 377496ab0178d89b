//! The kernels: exp, ln, the sine and the arc tangent of a reduced argument, in fixed point, each with a proved error.
//!
//! docs/kernels.md has the vocabulary, and says which route serves which arguments. From the bottom up:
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

pub(super) use routes::Backend;
#[cfg(any(test, feature = "inspect"))]
pub use routes::use_tables;

/// A fraction, and a bound in ulps on its distance from the true value.
pub struct Estimate<L> {
    pub value: L,
    pub error: f64,
}
