//! All of the crate's `unsafe` code, behind safe interfaces. It depends on nothing else in the crate.
//!
//! | module | why safe Rust will not do |
//! |---|---|
//! | `limbs` | GMP's functions on limbs, a division instruction, and storage that is recycled within a thread |
//! | `system_v` | loading a C library, setting the rounding mode, and passing a `long double` or a `_Float128` |
//! | `trap` | surviving a crash of the function under test |
//! | `mapping` | reading a few pages of a large file in each of many short processes |
#![allow(unsafe_code)]

pub mod limbs;
#[cfg(feature = "harness")]
pub mod mapping;
#[cfg(feature = "judge")]
#[cfg_attr(not(all(unix, target_arch = "x86_64")), path = "refusal.rs")]
pub mod system_v;
#[cfg(feature = "judge")]
pub mod trap;

#[cfg(feature = "judge")]
mod prototype;
#[cfg(feature = "judge")]
pub use prototype::{Class, Pair, Prototype};
