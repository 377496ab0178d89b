//! Engines that need no glue: a C [`Library`], and a table of Rust [`Functions`].
//!
//! Each is a [`FloatEngine`](crate::judge::FloatEngine) whose claims follow from its functions. Each also gives out a
//! [`Function`], which runs on many operands at once.
//!
//! ```
//! use lastbit::library::Functions;
//! use lastbit::{Operation, Round};
//!
//! let table = Functions::new().add("sqrtf", f32::sqrt).add("hypot", f64::hypot).ulps(1);
//! let sqrt = table.function("sqrtf")?;
//! assert_eq!(sqrt.operation(), Operation::Sqrt);
//!
//! let mut roots = [0; 2];
//! sqrt.call_u32(Round::NearestEven, &[4f32.to_bits(), 9f32.to_bits()], &mut roots);
//! assert_eq!(roots.map(f32::from_bits), [2.0, 3.0]);
//! # Ok::<(), lastbit::library::LibraryError>(())
//! ```

mod c;
mod c_function;
mod callable;
mod calls;
mod error;
mod functions;
mod names;
mod scalar;
mod table;

pub use c::Library;
pub use callable::Callable;
pub use error::LibraryError;
pub use functions::Functions;
pub use names::CName;
pub use scalar::Bits;

pub use crate::machine::Function;
