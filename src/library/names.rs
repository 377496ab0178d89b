//! The names of C's functions, the narrowing ones included.

use std::fmt;

use crate::corpus::suggest;
use crate::float::{Format, Operation};

/// What goes before and after an operation's name to narrow, with the result's format and then the operands'.
const NARROWING: [(&str, &str, Format, Format); 6] = [
    ("f", "", Format::Binary32, Format::Binary64),
    ("f", "l", Format::Binary32, Format::Binary80),
    ("d", "l", Format::Binary64, Format::Binary80),
    ("f32", "f128", Format::Binary32, Format::Binary128),
    ("f64", "f128", Format::Binary64, Format::Binary128),
    ("f64x", "f128", Format::Binary80, Format::Binary128),
];

/// The formats of `_Float16`, `float`, `double`, x86's `long double` and `_Float128`.
const FORMATS: [Format; 5] =
    [Format::Binary16, Format::Binary32, Format::Binary64, Format::Binary80, Format::Binary128];

/// A function of C's `math.h`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CName {
    /// Its name, such as `expf` or `daddl`.
    pub name: String,
    /// What it computes.
    pub operation: Operation,
    /// The format of its result, or of its operands if the result is no float.
    pub format: Format,
    /// The format of its operands. It differs only for the narrowing functions.
    pub source: Format,
}

impl CName {
    /// The function with this name.
    pub fn find(name: &str) -> Option<Self> {
        match Operation::from_c_symbol(name) {
            Some((operation, format)) => Some(Self { name: name.to_owned(), operation, format, source: format }),
            None => Self::narrowing().find(|function| function.name == name),
        }
    }

    /// Every function that is an operation of lastbit, under one name each.
    pub fn all() -> impl Iterator<Item = Self> {
        let in_format = |format| {
            // C has `nexttoward` for its three old types alone.
            let old = [Format::Binary32, Format::Binary64, Format::Binary80].contains(&format);
            let operations = Operation::ALL.iter().filter(move |&&operation| old || operation != Operation::Nexttoward);
            operations.filter_map(move |&operation| {
                Some(Self { name: operation.c_symbol(format)?, operation, format, source: format })
            })
        };
        FORMATS.into_iter().flat_map(in_format).chain(Self::narrowing())
    }

    /// A clause that suggests the C name or the operation that `name` may be a slip for, or nothing.
    pub(crate) fn advice(name: &str) -> String {
        let all: Vec<_> = Self::all().collect();
        suggest(name, all.iter().map(|it| it.name.as_str()).chain(Operation::ALL.iter().map(|it| it.name())))
    }

    fn narrowing() -> impl Iterator<Item = Self> {
        use Operation::{Add, Div, Fma, Mul, Sqrt, Sub};
        NARROWING.into_iter().flat_map(|(prefix, suffix, format, source)| {
            [Add, Sub, Mul, Div, Fma, Sqrt].map(|operation| Self {
                name: format!("{prefix}{operation}{suffix}"),
                operation,
                format,
                source,
            })
        })
    }
}

impl fmt::Display for CName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.name)
    }
}
