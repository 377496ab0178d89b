//! Seeded operands, in families that each aim at one weakness of a float or an interval library.
//!
//! A seed gives the same operands on every machine.
//!
//! ```
//! use lastbit::generate::{Draw, Family};
//! use lastbit::{Context, Format, Operation, Round};
//!
//! let (mut draw, context) = (Draw::new(1, "example"), Context::ieee(Format::Binary32, Round::Up));
//! for input in (0..10).filter_map(|_| Family::Thresholds.draw_fitted(&mut draw, Operation::Exp, context)) {
//!     assert!(context.holds(&input.operands[0]));
//! }
//! ```

mod draw;
mod floats;
pub mod intervals;
mod numbers;

pub use draw::Draw;
pub use floats::{Family, Input, Request, Targets, domain, every_special};
