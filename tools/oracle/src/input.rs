//! A question for the oracle: an operation, its operands, and the numbers that the result is rounded to.

use std::fmt;
use std::str::FromStr;

use lastbit::{Context, Format, Operation, Overflow, Round};
use rug::{Float, Integer};

use crate::{Undecided, Value};

/// A context without its rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// This precision, with exponents up to 2^62 either way and no subnormals.
    Unbounded(u32),
    /// An IEEE format.
    Ieee(Format),
}

impl Target {
    /// The precision and the least and largest exponent. Those of the named formats are from IEEE 754 table 3.5, Intel's
    /// manual and OCP's specification, and not from the engine under test.
    fn parameters(self) -> (u32, i64, i64) {
        match self {
            Self::Unbounded(precision) => (precision, -(1 << 62), 1 << 62),
            Self::Ieee(Format::Binary16) => (11, -14, 15),
            Self::Ieee(Format::Bfloat16) => (8, -126, 127),
            Self::Ieee(Format::Binary32) => (24, -126, 127),
            Self::Ieee(Format::Binary64) => (53, -1022, 1023),
            Self::Ieee(Format::Binary80) => (64, -16382, 16383),
            Self::Ieee(Format::Binary128) => (113, -16382, 16383),
            Self::Ieee(Format::E5m2) => (3, -14, 15),
            Self::Ieee(Format::E4m3) => (4, -6, 8),
            Self::Ieee(own) => (own.precision(), own.min_exponent(), own.max_exponent()),
        }
    }

    /// Whether it has infinities. If not, NaN stands for them, and takes the last significand.
    pub fn has_infinity(self) -> bool {
        !matches!(self, Self::Ieee(format) if format.overflow() == Overflow::Nan)
    }

    /// Whether it has room for a signalling NaN.
    pub fn has_signalling_nan(self) -> bool {
        !self.is_bounded() || (self.has_infinity() && self.precision() > 2)
    }

    /// The largest finite number, in units of its last place.
    pub fn most_units(self) -> Integer {
        (Integer::from(1) << self.precision()) - if self.has_infinity() { 1 } else { 2 }
    }

    /// The precision in bits.
    pub fn precision(self) -> u32 {
        self.parameters().0
    }

    /// floor(log2|x|) of the largest finite number.
    pub fn max_exponent(self) -> i64 {
        self.parameters().2
    }

    /// floor(log2|x|) of the smallest normal number.
    pub fn min_exponent(self) -> i64 {
        self.parameters().1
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
            Self::Ieee(format) => format.fmt(formatter),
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
    /// The integer operand, if the operation takes one.
    pub integer: i64,
    /// The positions of the NaNs that signal, which MPFR cannot say.
    pub signalling: Vec<usize>,
}

impl Input {
    /// An input with no integer operand.
    pub fn new(operation: Operation, target: Target, operands: impl Into<Vec<Float>>) -> Self {
        Self { operation, target, operands: operands.into(), integer: 0, signalling: Vec::new() }
    }

    /// An input from the engine's floats, unless one lies above MPFR's range.
    pub fn from_engine(
        operation: Operation,
        target: Target,
        operands: &[lastbit::Float],
        integer: i64,
    ) -> Result<Self, Undecided> {
        let signalling = (0..operands.len()).filter(|&position| operands[position].is_signalling()).collect();
        let operands = operands.iter().map(|x| Value::from(x).to_mpfr()).collect::<Option<_>>().ok_or(Undecided)?;
        Ok(Self { operation, target, operands, integer, signalling })
    }

    /// The float operands.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let value = |(position, x): (usize, &Float)| {
            if self.signalling.contains(&position) { Value::SignallingNan } else { x.into() }
        };
        self.operands.iter().enumerate().map(value)
    }

    /// This input with the integer operand `integer`.
    pub fn with_integer(self, integer: i64) -> Self {
        Self { integer, ..self }
    }
}
