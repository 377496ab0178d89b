//! Functions on the bits of machine types, which a sweep calls with no `Float` in between.

mod function;
mod signature;

pub use function::{Body, Function};
pub use signature::{Signature, Type};
