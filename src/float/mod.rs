//! Arbitrary-precision binary floats whose every operation is correctly rounded.
//!
//! From the bottom up: `integer` and `limbs` (fixed point), `unrounded` and `rounding` (the basic operations and the one rounding
//! step), `ball` (enclosures), `kernels`, `refine` (the one refinement loop), and `functions` and `special` on top.
//! `exact` has the other operations that need no approximation, and `cutoffs` every choice of a method by length.

mod apply;
mod arithmetic;
mod ball;
mod by_length;
mod c_symbol;
mod constants;
mod context;
mod convert;
mod cutoffs;
mod encoding;
mod error;
mod exact;
mod flags;
mod format;
mod functions;
#[cfg(feature = "inspect")]
mod inspect;
pub(crate) mod integer;
mod kernels;
mod limbs;
mod near;
mod operation;
mod refine;
mod rounding;
mod special;
mod splitting;
mod sum;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod unrounded;
mod value;

pub use context::{Context, Round, Tininess};
pub use error::Error;
pub use flags::Flags;
pub use format::{Format, Overflow};
#[cfg(feature = "inspect")]
pub use inspect::kernel_enclosure;
pub use operation::{Nature, Operands, Operation, Results};
pub use rounding::Rounded;
pub use value::Float;

/// The greatest precision of a context, in bits.
pub const MAX_PRECISION: u32 = 1 << 24;

/// The greatest magnitude of [`Float::exponent`], and the exponent range of an unbounded context.
pub const MAX_EXPONENT: i64 = 1 << 62;

/// The greatest [`Float::exponent`] of an argument that must be reduced by pi.
pub const MAX_REDUCED_EXPONENT: i64 = 1 << 22;
