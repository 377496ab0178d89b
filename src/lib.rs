//! Correctly rounded floats, tightest intervals, and the rows that test any library's claim to either.
//!
//! ```
//! use lastbit::{Context, Float, Interval, Round};
//!
//! let x: Float = "0x1.8p0".parse()?; // exact, or an error
//! let context = Context::unbounded(113, Round::NearestEven)?;
//! let y = context.exp(&x)?;
//! assert_eq!(y.value.to_decimal(20, Round::NearestEven)?, "4.4816890703380648226e0");
//! assert!(y.ternary.is_ne());
//!
//! let i = Interval::new(1.0, 2.0)?;
//! let j = (i + i).ln();
//! assert!(j.inf() <= std::f64::consts::LN_2 && j.sup() > 1.386);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | feature | adds |
//! |---|---|
//! | none | the engines: [`float`] and [`interval`] |
//! | `generate` | seeded operands (`generate`) |
//! | `judge` | readers (`corpus`), engine traits and pass rules (`judge`), `library`, `sweep`, `pipe` and `store` |
//! | `harness` (default) | `suite!`: one test for each row |
//! | `cli` (default) | the `lastbit` command |
//! | `https` (default) | HTTPS in `lastbit fetch`; it compiles C |
//! | `gmp` (default) | GMP in place of pure Rust integers, and conversions to and from `rug::Integer`; it compiles C |
//! | `gmp-no-tests` | GMP is built without running its own tests |

// Lengths and shifts of up to 2^62 bits are held in a `usize`, and limbs are the integer library's own words.
#[cfg(not(target_pointer_width = "64"))]
compile_error!("lastbit needs a 64-bit target");

#[cfg(feature = "judge")]
pub mod corpus;
#[cfg(feature = "judge")]
mod digest;
pub mod float;
#[cfg(feature = "generate")]
pub mod generate;
#[cfg(feature = "harness")]
pub mod harness;
pub mod interval;
#[cfg(feature = "judge")]
pub mod judge;
#[cfg(feature = "judge")]
pub mod library;
#[cfg(feature = "judge")]
mod machine;
#[cfg(feature = "judge")]
pub mod pipe;
#[cfg(feature = "judge")]
#[doc(hidden)]
pub mod plumbing;
mod raw;
#[cfg(feature = "judge")]
mod report;
#[cfg(feature = "judge")]
pub mod store;
#[cfg(feature = "judge")]
pub mod sweep;

pub use float::*;
pub use interval::{Decorated, Decoration, Interval, Signal};

/// The Rust examples of these pages are compiled with the documentation tests.
#[cfg(all(doctest, feature = "harness"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/intervals.md")]
#[doc = include_str!("../docs/engines.md")]
#[doc = include_str!("../docs/sweep.md")]
#[doc = include_str!("../docs/floats.md")]
struct Pages;
