//! IEEE 1788 set-based intervals, bare and decorated, whose every result is the tightest one.
//!
//! An [`Interval`] has `f64` or `f32` bounds, or [`Float`](crate::Float) bounds of any [`Precision`]. A [`Decorated`] one also
//! records what is known of the functions that produced it.
//!
//! ```
//! use lastbit::interval::{Decorated, Decoration, Interval, Precision};
//!
//! let x = Interval::new(1.0, 2.0)?;
//! assert_eq!((x + x).log2(), Interval::new(1.0, 2.0)?);
//!
//! // Part of the operand is outside the domain.
//! let root = Decorated::new(-1.0, 4.0)?.sqrt();
//! assert_eq!((root.sup(), root.decoration()), (2.0, Decoration::Trv));
//!
//! let tenth = Interval::parse("[0.1]", Precision::new(200)?)?;
//! assert_eq!(format!("{:.30}", tenth.exp()), "[1.10517091807564762481170782649, 1.1051709180756476248117078265]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`evaluate`] runs an [`Operation`] chosen at run time on neutral [`Value`]s.

mod arithmetic;
mod bare;
mod binary32;
mod binary64;
mod boolean;
mod bound;
mod decorated;
mod elementary;
mod evaluate;
mod integer;
mod methods;
mod numeric;
mod operation;
mod operators;
mod periodic;
mod reverse;
mod set;
mod text;
mod value;

pub use bare::Interval;
pub use bound::{Bound, Precision};
pub use decorated::Decorated;
pub use evaluate::{EvaluateError, Evaluation, context_of_bounds, evaluate, evaluate_binary32};
pub use operation::{Decoration, Kind, Operation, Overlap, Signal, UnknownName};
pub use operators::Operand;
pub use value::{IntervalValue, Value};
