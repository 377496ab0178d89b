//! Floats as text: exact hexadecimal, and correctly rounded decimal at any exponent.

mod decimal;
mod hexadecimal;
mod parse;
