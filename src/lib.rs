//! Correctly rounded floats, tightest intervals, and the rows that test any library's claim to either.

pub mod float;
pub mod interval;

pub use float::*;
pub use interval::{Decorated, Decoration, Interval, Signal};
