//! Correctly rounded floats, tightest intervals, and the rows that test any library's claim to either.

pub mod float;

pub use float::*;
