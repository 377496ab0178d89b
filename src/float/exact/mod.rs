//! The operations of IEEE 754 and C whose result is found exactly, with no approximation.
//!
//! On operands of the context most have a result that it holds. A wider operand may give one that it does not, which is
//! then rounded once like any other. An integer or a boolean result is never rounded.
//!
//! They stay out of line: inside `Context::apply` they would cost every other operation a nanosecond or two.

mod compare;
mod integer;
mod neighbour;
mod parts;
mod remainder;

pub(super) use compare::{Nans, Relation};
pub(super) use integer::IntegerType;
