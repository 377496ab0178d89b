//! Floats, and the names of what goes with them, as text.

mod decimal;
mod display;
pub(crate) mod lexer;
mod names;
mod parse;
