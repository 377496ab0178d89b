//! MPFR as an oracle for every float operation, in every context and rounding, and the inputs that find faults.
//!
//! From `lastbit` this takes the names of operations, roundings, formats and flags, and the operands that its
//! generators draw. No expected value is computed there.

mod certified;
pub mod corpora;
pub mod formats;
pub mod generate;
mod input;
pub mod interval;
pub mod kernels;
pub mod mpfr;
pub mod options;
pub mod rows;
pub mod soak;
mod timing;
mod truth;
mod value;

pub use input::{Input, Target};
pub use truth::{Answer, Truth, Undecided, direction, evaluate, evaluate_all, evaluate_by_mpfr};
pub use value::Value;
