//! Readers for the row formats. They are pure: text in, rows out.
//!
//! A [`Splitter`] cuts a file into [`Row`]s, and [`Case::read`] reads one. A [`Document`] holds a whole file.
//!
//! ```
//! use lastbit::corpus::{Document, ReadError};
//!
//! let text = "exp 53 n 0 = 1 0 -\nexp 53 n 0.1 = 1 0 -\n";
//! assert_eq!(Document::read(text, None)?.rows().count(), 2);
//! let Err(ReadError::Diagnostics(all)) = Document::read_strict(text, None) else { panic!("0.1 is not exact") };
//! assert_eq!(all[0].id, "exp:2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod case;
mod document;
mod errata;
pub(crate) mod fields;
pub(crate) mod fingerprint;
mod general;
mod glibc;
pub(crate) mod ieee;
pub(crate) mod itl;
mod libc_test;
mod mpfr;
mod read;
pub(crate) mod split;
pub(crate) mod syntax;
mod testfloat;

pub use case::{Case, Check, Diagnostic, FloatCase, IntervalCase};
pub use document::{BadRow, Document, ReadError};
pub use errata::Erratum;
pub(crate) use fields::suggest;
pub use split::{FormatError, Function, MAX_ROW_BYTES, Row, RowFormat, Splitter, TestFloat, TestFloatError};
