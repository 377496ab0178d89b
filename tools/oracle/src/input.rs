//! A question for the oracle: an operation, its operands, and the numbers that the result is rounded to.

use std::fmt;
use std::str::FromStr;

use lastbit::{Context, Format, Operation, Round};
use rug::Float;

/// A context without its rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// This precision, with exponents up to 2^62 either way and no subnormals.
    Unbounded(u32),
    /// An IEEE format.
    Ieee(Format),
}

impl Target {
    /// The precision and the largest exponent, from IEEE 754 table 3.5 and not from the engine under test.
    fn parameters(self) -> (u32, i64) {
        match self {
            Self::Unbounded(precision) => (precision, 1 << 62),
            Self::Ieee(Format::Binary16) => (11, 15),
            Self::Ieee(Format::Bfloat16) => (8, 127),
            Self::Ieee(Format::Binary32) => (24, 127),
            Self::Ieee(Format::Binary64) => (53, 1023),
            Self::Ieee(Format::Binary128) => (113, 16383),
            Self::Ieee(format) => (format.precision(), format.max_exponent()),
        }
    }

    /// The precision in bits.
    pub fn precision(self) -> u32 {
        self.parameters().0
    }

    /// floor(log2|x|) of the largest finite number.
    pub fn max_exponent(self) -> i64 {
        self.parameters().1
    }

    /// floor(log2|x|) of the smallest normal number.
    pub fn min_exponent(self) -> i64 {
        i64::from(self.is_bounded()) - self.max_exponent()
    }

    /// floor(log2|x|) of the smallest positive number.
    pub fn least_exponent(self) -> i64 {
        self.min_exponent() - if self.is_bounded() { i64::from(self.precision()) - 1 } else { 0 }
    }

    /// Whether this is an IEEE format.
    pub fn is_bounded(self) -> bool {
        matches!(self, Self::Ieee(_))
    }

    /// The engine's context for this target.
    pub fn context(self, round: Round) -> Result<Context, lastbit::Error> {
        match self {
            Self::Unbounded(precision) => Context::unbounded(precision, round),
            Self::Ieee(format) => Ok(Context::ieee(format, round)),
        }
    }
}

impl From<Context> for Target {
    fn from(context: Context) -> Self {
        context.format().map_or(Self::Unbounded(context.precision()), Self::Ieee)
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let precision = text.parse().ok().filter(|bits| (1..=lastbit::MAX_PRECISION).contains(bits));
        (precision.map(Self::Unbounded).or(Format::from_name(text).map(Self::Ieee))).ok_or_else(|| {
            format!(
                "`{text}` is neither a precision from 1 to {} nor a format such as binary64",
                lastbit::MAX_PRECISION
            )
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unbounded(precision) => precision.fmt(formatter),
            Self::Ieee(format) => formatter.pad(format.name()),
        }
    }
}

/// Everything that a row asks, but for the rounding.
#[derive(Clone, Debug)]
pub struct Input {
    /// What to compute.
    pub operation: Operation,
    /// What to round to.
    pub target: Target,
    /// The float operands, each exact.
    pub operands: Vec<Float>,
    /// The second operand of `rootn` and `pown`.
    pub integer: i64,
}

impl Input {
    /// An input with no integer operand.
    pub fn new(operation: Operation, target: Target, operands: impl Into<Vec<Float>>) -> Self {
        Self { operation, target, operands: operands.into(), integer: 0 }
    }

    /// This input with the integer operand `integer`.
    pub fn with_integer(self, integer: i64) -> Self {
        Self { integer, ..self }
    }
}
