//! Arbitrary-precision binary floats whose every operation is correctly rounded.

mod operation;

pub use operation::{Operands, Operation};
