//! The two traits through which any library is judged, ours included.

use std::cmp::Ordering;
use std::fmt;

use super::{FloatClaims, IntervalClaims};
use crate::float::{self, Context, Flags, Float, Operands, Operation, Round, Rounded};
use crate::interval::{self, Evaluation, Value};

/// One float operation for an engine to carry out. It displays as the left side of an ieee row.
#[derive(Clone, Copy, Debug)]
pub struct FloatCall<'a> {
    /// The operation.
    pub operation: Operation,
    /// The precision, rounding and exponent range of the result.
    pub context: Context,
    /// As many floats as the operation takes. They are exact, and may be wider than the context.
    pub operands: &'a [Float],
    /// The integer of `pown` and `rootn`.
    pub integer: i64,
}

/// One interval operation for an engine to carry out.
#[derive(Clone, Copy, Debug)]
pub struct IntervalCall<'a> {
    /// The operation.
    pub operation: interval::Operation,
    /// Values of the kinds that the operation takes. Its intervals are valid, and all bare or all decorated.
    pub operands: &'a [Value],
    /// The bits of each bound; 53 means binary64.
    pub precision: u32,
}

/// A library of floats.
pub trait FloatEngine {
    /// What it offers and promises. A row that needs more is unsupported; what it does not claim is not compared.
    fn claims(&self) -> FloatClaims;

    /// Narrows the claims, for limits that they cannot express. It is asked while tests are listed: keep it quick.
    fn supports(&self, _call: &FloatCall<'_>) -> bool {
        true
    }

    /// Carries out a call that it supports.
    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError>;
}

/// A library of intervals.
pub trait IntervalEngine {
    /// What it offers and promises. A row that needs more is unsupported; what it does not claim is not compared.
    fn claims(&self) -> IntervalClaims;

    /// Narrows the claims, for limits that they cannot express. It is asked while tests are listed: keep it quick.
    fn supports(&self, _call: &IntervalCall<'_>) -> bool {
        true
    }

    /// Carries out a call that it supports. Bounds may have any width: the judge rounds them outward to binary64.
    fn evaluate(&mut self, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError>;
}

/// Why an engine gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// It does not offer this call.
    #[error("{0}")]
    Unsupported(String),
    /// It tried and could not.
    #[error("{0}")]
    Failed(String),
    /// It did not answer in time.
    #[error("{0}")]
    Hang(String),
}

impl EngineError {
    /// A failure with this message.
    pub fn failed(message: impl fmt::Display) -> Self {
        Self::Failed(message.to_string())
    }
}

impl From<float::Error> for EngineError {
    fn from(error: float::Error) -> Self {
        Self::failed(error)
    }
}

/// The engines under test. Rows for one that is absent are unsupported.
#[derive(Default)]
pub struct Engines {
    pub(crate) floats: Option<Box<dyn FloatEngine>>,
    pub(crate) intervals: Option<Box<dyn IntervalEngine>>,
}

impl Engines {
    /// lastbit's own floats and intervals.
    pub fn native() -> Self {
        Self::default().floats(Native).intervals(Native)
    }

    /// Sets the float engine.
    #[must_use]
    pub fn floats(self, engine: impl FloatEngine + 'static) -> Self {
        Self { floats: Some(Box::new(engine)), ..self }
    }

    /// Sets the interval engine.
    #[must_use]
    pub fn intervals(self, engine: impl IntervalEngine + 'static) -> Self {
        Self { intervals: Some(Box::new(engine)), ..self }
    }
}

/// lastbit's own engine, for floats and for intervals.
#[derive(Clone, Copy, Debug, Default)]
pub struct Native;

impl FloatEngine for Native {
    fn claims(&self) -> FloatClaims {
        FloatClaims::default()
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        Ok(call.context.apply(call.operation, call.operands, call.integer)?)
    }
}

impl IntervalEngine for Native {
    fn claims(&self) -> IntervalClaims {
        let operations = interval::Operation::ALL.to_vec();
        IntervalClaims { operations, precisions: 1..=float::MAX_PRECISION, ..IntervalClaims::default() }
    }

    fn evaluate(&mut self, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        interval::evaluate(call.operation, call.operands, call.precision).map_err(EngineError::failed)
    }
}

/// How the message of a caught panic starts.
pub(crate) const PANICKED: &str = "the engine panicked";

/// Runs an engine's code, and turns a panic into that call's failure.
pub(crate) fn guarded<T>(call: impl FnOnce() -> Result<T, EngineError>) -> Result<T, EngineError> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        Err(EngineError::Failed(format!("{PANICKED}: {}", message.unwrap_or("no message"))))
    })
}

/// The result of an engine that claims no ternary value and no flags.
pub fn value_only(value: Float) -> Rounded {
    Rounded { value, ternary: Ordering::Equal, flags: Flags::NONE }
}

/// Rounds once into `context`, for a library that rounds its precision up to whole words.
///
/// Rounding such a library's rounded result again would round twice. Instead, have it compute toward zero with at
/// least one bit more than the context has, and pass that value here, with whether any bit was dropped.
///
/// ```
/// use lastbit::{Context, Float, Round, judge::round_truncated};
///
/// // 1.25 and a little more is past the midpoint of 1 and 1.5.
/// let two_bits = Context::unbounded(2, Round::NearestEven)?;
/// assert_eq!(round_truncated(two_bits, &Float::from(1.25), true)?.value, Float::from(1.5));
/// assert_eq!(round_truncated(two_bits, &Float::from(1.25), false)?.value, Float::ONE);
/// # Ok::<(), lastbit::Error>(())
/// ```
pub fn round_truncated(context: Context, truncated: &Float, inexact: bool) -> Result<Rounded, float::Error> {
    if !inexact || !truncated.is_finite() {
        return context.round(truncated);
    }
    // The exact value and the next number at this width lie strictly between the same two numbers of one bit more
    // than the context, so they round alike.
    let width = truncated.significant_bits().max(u64::from(context.precision()) + 1) + 1;
    let wide = Context::unbounded(u32::try_from(width).unwrap_or(u32::MAX), Round::TowardZero)?;
    context.round(&if truncated.is_sign_negative() { wide.next_down(truncated) } else { wide.next_up(truncated) })
}

impl fmt::Display for FloatCall<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.context.format() {
            Some(format) => write!(formatter, "{} {}", self.operation, format)?,
            None => write!(formatter, "{} {}", self.operation, self.context.precision())?,
        }
        write!(formatter, " {}", self.context.rounding().letters())?;
        self.operands.iter().try_for_each(|operand| write!(formatter, " {operand}"))?;
        if self.operation.operands() == Operands::FloatAndInteger {
            write!(formatter, " {}", self.integer)?;
        }
        Ok(())
    }
}
