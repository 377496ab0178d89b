//! The two traits through which any library is judged, ours included.

use std::cmp::Ordering;
use std::fmt;

use super::{FloatClaims, IntervalClaims};
use crate::float::{self, Context, Flags, Float, Format, Operation, Round, Rounded, Tininess};
use crate::interval::{self, Evaluation, Value};
use crate::machine::Function;

/// One float operation for an engine to carry out. It displays as the left side of an ieee row.
#[derive(Clone, Copy, Debug)]
pub struct FloatCall<'a> {
    /// The operation.
    pub operation: Operation,
    /// The precision, rounding and exponent range of the result.
    pub context: Context,
    /// For an engine that [narrows](FloatClaims::narrows): the format of the operands, where it is not the result's.
    pub source: Option<Format>,
    /// As many floats as the operation takes, or the entries of its vectors, one vector after the other. They are
    /// exact, and as wide as the claims allow.
    pub operands: &'a [Float],
    /// The integer operand of `pown`, `scalbn`, `jn` and the like.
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

    /// Carries out a call that it supports. An integer result is an exact float, and a boolean is 0 or 1.
    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError>;

    /// Carries out a call with two results, such as `sincos` or `frexp`. The call's flags are those of both.
    fn evaluate_pair(&mut self, call: &FloatCall<'_>) -> Result<(Rounded, Rounded), EngineError> {
        Err(EngineError::failed(format_args!("the engine claims `{}`, and has no `evaluate_pair`", call.operation)))
    }

    /// The function that carries out an operation on many operands at once, for sweeps. Without one they use `evaluate`.
    fn in_bulk(&self, _operation: Operation, _format: Format) -> Option<Function> {
        None
    }
}

/// The results of a float call, with the first one's ternary value and the flags of both.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) first: Rounded,
    pub(crate) second: Option<Float>,
}

impl Answer {
    #[inline]
    pub(crate) fn of(engine: &mut dyn FloatEngine, call: &FloatCall<'_>) -> Result<Self, EngineError> {
        if call.operation.results().count() == 1 {
            return Ok(Self { first: engine.evaluate(call)?, second: None });
        }
        let (first, second) = engine.evaluate_pair(call)?;
        Ok(Self { first: Rounded { flags: first.flags | second.flags, ..first }, second: Some(second.value) })
    }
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
    /// It refuses a call that its claims cover. The row is unsupported, whatever its other calls gave.
    #[error("{0}")]
    Unsupported(String),
    /// The call lies outside what it offers, as `supports` would have said had it been in this process.
    #[error("the engine lacks this call")]
    Unclaimed,
    /// It tried and could not.
    #[error("{0}")]
    Failed(String),
    /// It panicked, with this message.
    #[error("the engine panicked: {0}")]
    Panicked(String),
    /// Its process ended, or its reply could not be read.
    #[error("{0}")]
    Crashed(String),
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

/// Runs an engine's code, and turns a panic into that call's failure.
pub(crate) fn guarded<T>(call: impl FnOnce() -> Result<T, EngineError>) -> Result<T, EngineError> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        Err(EngineError::Panicked(message.unwrap_or("no message").to_owned()))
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

impl FloatCall<'_> {
    /// The second field of its row, without the rule of tininess.
    pub(crate) fn context_name(&self) -> impl fmt::Display {
        context_name(self.source, self.context)
    }

    /// Its operands as a row has them, each after a blank.
    pub(crate) fn operand_fields(&self) -> impl fmt::Display {
        fmt::from_fn(|formatter| {
            let (kinds, count) = (self.operation.operands(), self.operands.len());
            for vector in 0..kinds.vectors() {
                let entries = &self.operands[vector * count / kinds.vectors()..][..count / kinds.vectors()];
                formatter.write_str(" {")?;
                entries.iter().enumerate().try_for_each(|(at, x)| write!(formatter, "{}{x}", ["", ","][at.min(1)]))?;
                formatter.write_str("}")?;
            }
            for at in (0..=count).take_while(|_| kinds.vectors() == 0) {
                if kinds.integer_position() == Some(at) {
                    write!(formatter, " {}", self.integer)?;
                }
                self.operands.get(at).map_or(Ok(()), |operand| write!(formatter, " {operand}"))?;
            }
            Ok(())
        })
    }
}

pub(crate) fn context_name(source: Option<Format>, context: Context) -> impl fmt::Display {
    fmt::from_fn(move |formatter| {
        source.map_or(Ok(()), |source| write!(formatter, "{source}>"))?;
        match context.format() {
            Some(format) => write!(formatter, "{format}"),
            None => write!(formatter, "{}", context.precision()),
        }
    })
}

impl fmt::Display for FloatCall<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tininess = if self.context.tininess() == Tininess::BeforeRounding { ":before" } else { "" };
        let (context, rounding) = (self.context_name(), self.context.rounding().letters());
        write!(formatter, "{} {context}{tininess} {rounding}{}", self.operation, self.operand_fields())
    }
}
