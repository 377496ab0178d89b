//! The function of a sweep, and its operands as bit patterns.

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::SweepError;
use crate::float::{Context, Float, Format, Operands, Operation, Results, Round};
use crate::judge::FloatCall;

/// The bits of one call's operands, in C's order. Places beyond the function's operands are zero.
pub(super) type Input = [u128; 3];

/// An operation in one format, such as `expf`.
///
/// Its text is a C name, or `OPERATION:FORMAT` where C has none: `exp:bfloat16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId {
    operation: Operation,
    format: Format,
}

/// The type of an operand or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Float,
    Integer,
}

impl FunctionId {
    /// The function that computes `operation` on numbers of `format`.
    ///
    /// # Errors
    /// If the format has no encoding, or the operands are not up to three of its numbers and integers.
    pub fn new(operation: Operation, format: Format) -> Result<Self, SweepError> {
        use Operation::{FromI32, FromI64, FromU32, FromU64, Nexttoward};
        let function = Self { operation, format };
        if format.bits().is_none() {
            return Err(SweepError::Function(function.to_string(), "its format has no encoding in bits"));
        }
        if function.operands().is_empty() || matches!(operation, FromI32 | FromI64 | FromU32 | FromU64 | Nexttoward) {
            return Err(SweepError::Function(function.to_string(), "its operands are not numbers of its format"));
        }
        Ok(function)
    }

    /// The operation.
    pub const fn operation(self) -> Operation {
        self.operation
    }

    /// The format of its float operands and results.
    pub const fn format(self) -> Format {
        self.format
    }

    /// The bits of one number.
    pub(crate) fn width(self) -> u32 {
        self.format.bits().expect("`new` refuses a format with no encoding")
    }

    pub(crate) fn operands(self) -> &'static [Slot] {
        match self.operation.operands() {
            Operands::One => &[Slot::Float],
            Operands::Two => &[Slot::Float; 2],
            Operands::Three => &[Slot::Float; 3],
            Operands::FloatAndInteger => &[Slot::Float, Slot::Integer],
            Operands::IntegerAndFloat => &[Slot::Integer, Slot::Float],
            Operands::Vector | Operands::TwoVectors => &[],
        }
    }

    pub(crate) fn results(self) -> &'static [Slot] {
        match self.operation.results() {
            Results::Float => &[Slot::Float],
            Results::Integer | Results::Boolean => &[Slot::Integer],
            Results::TwoFloats => &[Slot::Float; 2],
            Results::FloatAndInteger => &[Slot::Float, Slot::Integer],
        }
    }

    /// Whether it takes one float of at most 32 bits to another.
    pub(crate) fn is_narrow(self) -> bool {
        self.operands() == [Slot::Float] && self.results() == [Slot::Float] && self.width() <= 32
    }

    /// The value of an operand or a result. Bits that encode no number, as some of binary80 do, read as NaN.
    pub(crate) fn decode(self, slot: Slot, bits: u128) -> Float {
        match slot {
            Slot::Float => self.format.from_bits(bits & (u128::MAX >> (128 - self.width()))).unwrap_or(Float::NAN),
            Slot::Integer => Float::from(bits as i128),
        }
    }

    /// The bits of a value, if its type holds it.
    pub(crate) fn encode(self, slot: Slot, value: &Float) -> Option<u128> {
        match slot {
            Slot::Float => self.format.to_bits(value),
            Slot::Integer if value.is_integer() && value.exponent().is_none_or(|exponent| exponent < 64) => {
                Some(value.to_i128(Round::TowardZero)? as u128)
            }
            Slot::Integer => None,
        }
    }

    /// The float operands and the integer one, as a call of the engine takes them.
    pub(crate) fn split(self, operands: &[u128]) -> (SmallVec<[Float; 3]>, i64) {
        let (mut floats, mut integer) = (SmallVec::new(), 0);
        for (&slot, &bits) in self.operands().iter().zip(operands) {
            match slot {
                Slot::Float => floats.push(self.decode(slot, bits)),
                Slot::Integer => integer = bits as i64,
            }
        }
        (floats, integer)
    }

    pub(crate) fn call(self, context: Context, operands: &[Float], integer: i64) -> FloatCall<'_> {
        FloatCall { operation: self.operation, context, source: None, operands, integer }
    }

    /// Each operand as exact text.
    pub(super) fn write(self, input: &Input) -> Vec<String> {
        let write = |(&slot, &bits): (&Slot, &u128)| match slot {
            Slot::Float => self.decode(slot, bits).to_string(),
            Slot::Integer => (bits as i64).to_string(),
        };
        self.operands().iter().zip(input).map(write).collect()
    }
}

impl FromStr for FunctionId {
    type Err = SweepError;

    fn from_str(name: &str) -> Result<Self, SweepError> {
        let named = match name.split_once(':') {
            Some((operation, format)) => Operation::from_name(operation).zip(Format::from_name(format)),
            None => Operation::from_c_symbol(name),
        };
        let (operation, format) = named.ok_or_else(|| SweepError::UnknownName(name.to_owned()))?;
        // In C, `round` is to an integer. Rounding a number of a format into that format would test nothing.
        Self::new(if operation == Operation::Round { Operation::Roundaway } else { operation }, format)
    }
}

impl fmt::Display for FunctionId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = self.operation.c_symbol(self.format);
        formatter.pad(&symbol.unwrap_or_else(|| format!("{}:{}", self.operation, self.format)))
    }
}
