//! The types of a function's operands and results, and their values as bits.

use std::fmt;

use crate::float::{Float, Format, Operation, Results, Round};

/// The type of one operand or result. As bits, a signed integer is sign-extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Float(Format),
    /// Any number of floats.
    Vector(Format),
    Integer {
        bits: u32,
        signed: bool,
    },
    Boolean,
}

impl Type {
    pub const I32: Self = Self::Integer { bits: 32, signed: true };
    pub const I64: Self = Self::Integer { bits: 64, signed: true };
    pub const U32: Self = Self::Integer { bits: 32, signed: false };
    pub const U64: Self = Self::Integer { bits: 64, signed: false };

    pub fn format(self) -> Option<Format> {
        match self {
            Self::Float(format) | Self::Vector(format) => Some(format),
            Self::Integer { .. } | Self::Boolean => None,
        }
    }

    /// The width of its values.
    pub fn bits(self) -> Option<u32> {
        match self {
            Self::Float(format) | Self::Vector(format) => format.bits(),
            Self::Integer { bits, .. } => Some(bits),
            Self::Boolean => Some(1),
        }
    }

    /// The value in the low bits of a register whose other bits hold anything.
    #[inline]
    pub fn trimmed(self, register: u128) -> u128 {
        let spare = u128::BITS - self.bits().unwrap_or(u128::BITS);
        match self {
            Self::Integer { signed: true, .. } => ((register << spare).cast_signed() >> spare).cast_unsigned(),
            _ => register << spare >> spare,
        }
    }

    /// `None` if `x` is no value of this type.
    pub fn encode(self, x: &Float) -> Option<u128> {
        if let Some(format) = self.format() {
            return format.to_bits(x);
        }
        let small = x.is_integer() && x.exponent().is_none_or(|exponent| exponent < 64);
        let bits = small.then(|| x.to_i128(Round::TowardZero))??.cast_unsigned();
        (self.trimmed(bits) == bits).then_some(bits)
    }

    /// `None` if the bits encode no value.
    pub fn decode(self, bits: u128) -> Option<Float> {
        self.format().map_or_else(|| Some(bits.cast_signed().into()), |format| format.from_bits(bits))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Float(format) => format.fmt(formatter),
            Self::Vector(format) => write!(formatter, "&[{format}]"),
            Self::Integer { bits, signed } => write!(formatter, "{}{bits}", if *signed { 'i' } else { 'u' }),
            Self::Boolean => formatter.write_str("bool"),
        }
    }
}

/// A function's types, in C's order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub operands: Vec<Type>,
    pub results: Vec<Type>,
}

impl Signature {
    /// The types that C gives an operation from `source` into `format`.
    pub fn of(operation: Operation, format: Format, source: Format) -> Self {
        let (shape, integer, result) = (operation.operands(), integer_type(operation), Type::Float(format));
        let mut operands =
            [vec![Type::Float(source); shape.floats()], vec![Type::Vector(source); shape.vectors()]].concat();
        if let Some(position) = shape.integer_position() {
            operands.insert(position, integer);
        } else if operation == Operation::Nexttoward {
            operands[1] = Type::Float(Format::Binary80);
        } else if converts_from_integer(operation) {
            operands[0] = integer;
        }
        let results = match operation.results() {
            Results::Float => vec![result],
            Results::Integer => vec![integer],
            Results::Boolean => vec![Type::Boolean],
            Results::TwoFloats => vec![result, result],
            Results::FloatAndInteger => vec![result, integer],
        };
        Self { operands, results }
    }

    /// The formats of the result and of the operands. Where one side has no float, the other's stands for it.
    pub fn formats(&self) -> Option<(Format, Format)> {
        let [result, operand] = [&self.results, &self.operands].map(|types| types.iter().find_map(|it| it.format()));
        result.or(operand).zip(operand.or(result))
    }

    /// Whether these types can stand for `expected`. An integer operand that is no part of the operation's meaning,
    /// as the n of `pown` is not, may have any type, and so may the direction of `nexttoward`.
    pub fn serves(&self, expected: &Self, operation: Operation) -> bool {
        let operand_serves = |(position, pair): (usize, (&Type, &Type))| match pair {
            (Type::Integer { .. }, _) if operation.operands().integer_position() == Some(position) => true,
            (Type::Float(_), _) if operation == Operation::Nexttoward && position == 1 => true,
            (own, expected) => own == expected,
        };
        self.results == expected.results
            && self.operands.len() == expected.operands.len()
            && self.operands.iter().zip(&expected.operands).enumerate().all(operand_serves)
    }
}

fn converts_from_integer(operation: Operation) -> bool {
    matches!(operation, Operation::FromI32 | Operation::FromU32 | Operation::FromI64 | Operation::FromU64)
}

/// The type of an operation's integer operand or result: C's `int`, unless it is listed.
fn integer_type(operation: Operation) -> Type {
    use Operation::*;
    match operation {
        Pown | Rootn | Compoundn | Scalbln | Lrint | Llrint | Lround | Llround => Type::I64,
        ToI64 | ToI64Exact | FromI64 => Type::I64,
        ToU64 | ToU64Exact | FromU64 => Type::U64,
        ToU32 | ToU32Exact | FromU32 => Type::U32,
        _ => Type::I32,
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |types: &[Type]| types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
        match self.results.len() {
            1 => write!(formatter, "fn({}) -> {}", list(&self.operands), list(&self.results)),
            _ => write!(formatter, "fn({}) -> ({})", list(&self.operands), list(&self.results)),
        }
    }
}
