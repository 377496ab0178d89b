//! What the `lastbit` command needs of the library, and users do not. Any release may change it.

pub use crate::corpus::case::{BINARY64_BOUNDS, operation_named};
pub use crate::corpus::fields::suggest;
pub use crate::judge::known::{KnownFailures, KnownFailuresError, Observed, Scope};
pub use crate::pipe::remote::guard_native;
pub use crate::report::rows::{ieee_row, joint_flags, statement, tightest_statement};
pub use crate::report::{Accuracy, Report, Section, Style, describe, printable};
#[cfg(feature = "cli")]
pub use crate::sweep::plot::plot;
pub use crate::sweep::saved::{SaveError, add_rows, add_statements};
