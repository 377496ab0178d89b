//! One evaluation by MPFR, from which the result in every rounding follows.
//!
//! MPFR truncates the result two bits past the target, and the last bit is set if anything was lost. No rounding
//! boundary lies between that number and the true value, so rounding it again, to fewer bits, is rounding once.

mod detours;
mod discrete;
mod rounding;

use std::cmp::Ordering;

use lastbit::{Context, Flags, Operation, Results, Rounded};
use rug::Float;
use rug::float::{Round as Direction, Special};

use crate::{Input, Target, Value, mpfr};
pub(crate) use detours::truncated;
use detours::truncated_by_mpfr;
pub use rounding::direction;

/// An operand or the result lies at an end of the unbounded range, where MPFR cannot tell the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at the end of MPFR's exponent range")]
pub struct Undecided;

/// A correctly rounded result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The result.
    pub value: Value,
    /// The sign of (result - exact value).
    pub ternary: Ordering,
    /// The IEEE flags.
    pub flags: Flags,
}

impl Answer {
    fn exact(value: Value, flags: Flags) -> Self {
        Self { value, ternary: Ordering::Equal, flags }
    }
}

impl From<&Rounded> for Answer {
    fn from(rounded: &Rounded) -> Self {
        Self { value: (&rounded.value).into(), ternary: rounded.ternary, flags: rounded.flags }
    }
}

/// What `Context::apply` should return.
pub fn evaluate(
    context: Context,
    operation: Operation,
    operands: &[lastbit::Float],
    integer: i64,
) -> Result<Rounded, Undecided> {
    Ok(Truth::of(&Input::from_engine(operation, context.into(), operands, integer)?)?.in_context(context))
}

/// Every result of the operation: two if `Context::apply_pair` takes it.
pub fn evaluate_all(
    context: Context,
    operation: Operation,
    operands: &[lastbit::Float],
    integer: i64,
) -> Result<Vec<Rounded>, Undecided> {
    let truths = Truth::all(&Input::from_engine(operation, context.into(), operands, integer)?)?;
    Ok(truths.iter().map(|truth| truth.in_context(context)).collect())
}

/// As [`evaluate`], but with MPFR's own answer even where that is known to be wrong.
pub fn evaluate_by_mpfr(
    context: Context,
    operation: Operation,
    operands: &[lastbit::Float],
    integer: i64,
) -> Result<Rounded, Undecided> {
    let input = Input::from_engine(operation, context.into(), operands, integer)?;
    Ok(Truth::by(truncated_by_mpfr, &input)?.in_context(context))
}

type Method = fn(Operation, &[Float], i64, u32) -> (Float, bool);

/// As much of a true value as rounding it to one target needs.
#[derive(Clone, Debug)]
pub struct Truth {
    target: Target,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    /// A result that is not rounded: NaN, an exact infinity or zero, an integer, or a neighbour.
    Given(Value, Flags),
    /// A sum that cancelled: -0 when rounding down, else +0.
    Cancelled,
    /// The value, rounded to odd.
    Regular(Float),
    /// Above every number of the target, by a binade at least.
    Huge { negative: bool },
    /// Not zero, and under half the target's smallest number.
    Minute { negative: bool },
    /// One for each of `Round::ALL`.
    ByRounding(Vec<Kind>),
    /// This, with the invalid flag.
    Invalid(Box<Kind>),
    /// This, which is inexact if it differs from the operand.
    InPlaceOf(Box<Kind>, Float),
}

impl Truth {
    /// The first result.
    pub fn of(input: &Input) -> Result<Self, Undecided> {
        Self::by(truncated, input)
    }

    /// Every result.
    pub fn all(input: &Input) -> Result<Vec<Self>, Undecided> {
        let mut results = vec![Self::of(input)?];
        match input.operation {
            Operation::Sincos => results.push(Self::of(&Input { operation: Operation::Cos, ..input.clone() })?),
            Operation::Modf if !input.signalling.is_empty() => results.push(results[0].clone()),
            operation if operation.results().count() == 2 => {
                results.push(Self { target: input.target, kind: discrete::second(input) });
            }
            _ => {}
        }
        Ok(results)
    }

    fn by(truncated: Method, input: &Input) -> Result<Self, Undecided> {
        use Operation::*;
        mpfr::widen_exponent_range();
        let quiet = || discrete::first(input).map_or_else(|| Self::ask(truncated, input), Ok);
        // IEEE 754-2019, 5.5.1, 5.11, 6.2 and 9.6.
        let kind = match input.operation {
            _ if input.signalling.is_empty() => quiet()?,
            Fabs | Neg | Copysign if input.signalling.contains(&0) && input.target.has_signalling_nan() => {
                Kind::Given(Value::SignallingNan, Flags::NONE)
            }
            Fabs | Neg | Copysign => quiet()?,
            FminimumNum | FmaximumNum | FminimumMagNum | FmaximumMagNum => Kind::Invalid(quiet()?.into()),
            operation if operation.results() == Results::Boolean => Kind::Invalid(quiet()?.into()),
            _ => Kind::Given(Value::Nan, Flags::INVALID),
        };
        Ok(Self { target: input.target, kind })
    }

    /// Asks MPFR for a real value.
    fn ask(truncated: Method, input: &Input) -> Result<Kind, Undecided> {
        let &Input { operation, target, ref operands, integer, .. } = input;
        let precision = target.precision() + 2;
        let ((mut value, exact), raised) = mpfr::watch(|| truncated(operation, operands, integer, precision));
        let negative = value.is_sign_negative();
        let overflow = raised.overflow && mpfr::exponent(&value) == Some(mpfr::MAX_EXPONENT);
        let kind = if !exact && (overflow || value.is_zero()) {
            if !target.is_bounded() && !is_far_out_of_range(input) {
                return Err(Undecided);
            }
            if overflow { Kind::Huge { negative } } else { Kind::Minute { negative } }
        } else if value.is_nan() {
            let quiet = operands.iter().any(Float::is_nan);
            Kind::Given(Value::Nan, if quiet { Flags::NONE } else { Flags::INVALID })
        } else if value.is_infinite() {
            // IEEE 754 has rsqrt(-0) = -inf, where MPFR has +inf.
            let negative = negative || (operation == Operation::Rsqrt && operands[0].is_sign_negative());
            let flags = if raised.divide_by_zero { Flags::DIVIDE_BY_ZERO } else { Flags::NONE };
            Kind::Given(Value::Infinity { negative }, flags)
        } else if value.is_zero() {
            mpfr::call(operation, &mut value, operands, integer, Direction::Down);
            let follows_rounding = value.is_sign_negative() != negative;
            if follows_rounding { Kind::Cancelled } else { Kind::Given(Value::Zero { negative }, Flags::NONE) }
        } else {
            if !exact && mpfr::width(&value) < precision {
                value.next_toward(&Float::with_val(1, if negative { Special::NegInfinity } else { Special::Infinity }));
            }
            Kind::Regular(value)
        };
        Ok(kind)
    }

    fn in_context(&self, context: Context) -> Rounded {
        let Answer { value, ternary, flags } = self.round_with(context.rounding(), context.tininess());
        Rounded { value: value.to_engine(), ternary, flags }
    }

    /// A finite, nonzero value that is known exactly.
    pub fn exactly(value: Float, target: Target) -> Self {
        assert!(value.is_normal(), "zeros, infinities and NaN need no rounding");
        Self { target, kind: Kind::Regular(value) }
    }
}

/// Whether a result that is outside MPFR's range is clear of the unbounded range too.
fn is_far_out_of_range(input: &Input) -> bool {
    use Operation::*;
    let number = |x: &Float| Float::with_val(128, x);
    let log2 = |index: usize| Float::with_val(128, input.operands[index].as_abs().log2_ref());
    let (x, ln2) = (&input.operands[0], Float::with_val(128, rug::float::Constant::Log2));
    // Each is within 40 of log2|result| (the factor 1/(x sqrt(pi)) of erfc is the worst), up to its sign.
    let estimate = match input.operation {
        Mul | Fma => log2(0) + log2(1),
        Div | Atan2 | Atan2pi => log2(0) - log2(1),
        Pow | Powr => log2(0) * &input.operands[1],
        Pown => log2(0) * input.integer,
        Compoundn => number(x).log2_1p() * input.integer,
        Scalbn | Scalbln | Ldexp => log2(0) + input.integer,
        Exp2 | Exp2m1 => number(x),
        Exp10 | Exp10m1 => number(x) * Float::with_val(128, 10).log2(),
        Exp | Expm1 | Sinh | Cosh | Sech | Csch => number(x) / ln2,
        Erfc => number(x).square() / ln2,
        Gamma => truncated(Lgamma, &input.operands, 0, 128).0 / ln2,
        _ => return false,
    };
    estimate.abs() > (1_u64 << 62) + 64
}
