//! Why the float engine refuses a call.

use super::{Format, MAX_PRECISION, MAX_REDUCED_EXPONENT, Operation};

/// A refusal. Overflow, underflow and invalid operations are not errors: they give a value and raise a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The precision is 0 or above [`MAX_PRECISION`].
    #[error("a precision of {bits} bits is outside the limits of 1 to {MAX_PRECISION}")]
    Precision {
        /// The precision that was asked for.
        bits: u64,
    },
    /// The precision is above the limit of this special function.
    #[error("this special function is limited to a precision of {limit} bits")]
    SpecialPrecision {
        /// The function's greatest precision.
        limit: u32,
    },
    /// A format's parameters are outside the limits.
    #[error(
        "a format needs 2 to {MAX_PRECISION} bits, a least exponent from -{limit} to 0, and a greatest from 1 to {limit}",
        limit = Format::EXPONENT_LIMIT
    )]
    Format,
    /// The text names no format.
    #[error(
        "not one of binary16, bfloat16, binary32, binary64, binary80, binary128, e5m2 and e4m3, or parameters as in p11emin-126emax127"
    )]
    UnknownFormat,
    /// The text names no rounding.
    #[error("not one of n, na, z, u, d, a, o")]
    UnknownRounding,
    /// The text names no rule for tininess.
    #[error("not `after` or `before`")]
    UnknownTininess,
    /// The text names no operation.
    #[error("not the name of an operation, such as add, exp or lgamma_r")]
    UnknownOperation,
    /// The text is not a set of flags.
    #[error("not `-`, or letters of x (inexact), u (underflow), o (overflow), z (division by zero) and i (invalid)")]
    UnknownFlags,
    /// The text is not a number.
    #[error("not a number in hexadecimal or decimal")]
    Syntax,
    /// The number, such as `0.1`, has no exact binary form.
    #[error("not exactly representable in binary")]
    Inexact,
    /// The exact value's exponent is beyond [`MAX_EXPONENT`](super::MAX_EXPONENT).
    #[error("the exponent is beyond the limit of 2^62")]
    OutOfRange,
    /// The exact value needs a power of ten that is wider than [`MAX_PRECISION`].
    #[error("the exact value is wider than the limit of {MAX_PRECISION} bits")]
    TooWide,
    /// The argument must be reduced by pi, and its exponent is above [`MAX_REDUCED_EXPONENT`].
    #[error("cannot certify the rounding: reduction by pi is limited to exponents up to {MAX_REDUCED_EXPONENT}")]
    ArgumentTooLarge,
    /// The order of a Bessel function is too great for this argument, and the result is not far out of range.
    #[error("the order of this Bessel function is beyond the limit for this argument")]
    OrderTooLarge,
    /// Refinement reached its limit before the rounding was proved.
    #[error("cannot certify the rounding within the limit on refinement")]
    Uncertified,
    /// An operation got the wrong number of operands, or a dot product got vectors of two lengths.
    #[error("expected {expected} operands, found {found}")]
    OperandCount {
        /// How many were needed.
        expected: usize,
        /// How many were given.
        found: usize,
    },
    /// A conversion from an integer got a float that is no value of its type.
    #[error("the operand is not an integer from {least} to {greatest}")]
    IntegerOperand {
        /// The type's least value.
        least: i64,
        /// The type's greatest value.
        greatest: u64,
    },
    /// Two results were asked of an operation that has one.
    #[error("`{operation}` has only one result")]
    OneResult {
        /// The operation.
        operation: Operation,
    },
}
