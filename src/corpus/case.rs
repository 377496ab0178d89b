//! What a row asks for, and what it expects.

use std::borrow::Cow;
use std::cmp::Ordering;

use smallvec::SmallVec;

use super::split::excerpt;
use super::{Row, RowFormat};
use crate::float::{Context, Flags, Float, Format, Operation, Round};
use crate::interval::{self, Signal, Value};

/// Why a row cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Diagnostic(pub(crate) String);

impl Diagnostic {
    /// Says what is wrong with the text that stands for `role`.
    #[cold]
    pub(crate) fn field(role: &str, text: &str, complaint: impl std::fmt::Display) -> Self {
        Self(format!("{role} `{}`: {complaint}", excerpt(text, 80)))
    }
}

/// A row that has been read.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would cost each float row an allocation")]
pub enum Case {
    /// A row of floats.
    Float(FloatCase),
    /// An ITL statement.
    Interval(IntervalCase),
    /// A well-formed row of a published format, with an operation, a format or a signal that lastbit does not know, as this says.
    Unknown(String),
}

/// Which contexts of a general row to make checks for, if not all.
pub(crate) type Wanted<'a> = Option<&'a dyn Fn(Context) -> bool>;

/// The precision that, for the bounds of an interval, stands for binary64 with its range.
pub const BINARY64_BOUNDS: u32 = Format::Binary64.precision();

/// The float operation that a file or a user means by this name, which may be MPFR's.
pub fn operation_named(name: &str) -> Option<Operation> {
    Operation::from_name(if name.eq_ignore_ascii_case("rec_sqrt") { "rsqrt" } else { name })
}

impl Row<'_> {
    /// Its operation by the one name that it has, however the file spells it; if that can be read.
    pub fn operation_name(&self) -> Option<Cow<'static, str>> {
        let written = self.operation()?;
        let known = match self.format {
            RowFormat::Itl => interval::Operation::from_name(written).map(interval::Operation::name),
            // A file such as `sqr` keeps its own name, though its rows call `mul`.
            RowFormat::DataCheck(_) => operation_named(written).map(Operation::name),
            _ => self.float_operation().map(Operation::name),
        };
        Some(known.map_or_else(|| written.to_ascii_lowercase().into(), Cow::Borrowed))
    }

    /// The name under which reports count it.
    pub(crate) fn operation_label(&self) -> Cow<'static, str> {
        self.operation_name().unwrap_or("(unreadable)".into())
    }

    /// The operations that a row of floats may call, found without reading its numbers. A row of lgamma that gives the
    /// sign tests `lgamma_r` too.
    #[cfg(feature = "harness")]
    pub(crate) fn float_operations(&self) -> Option<[Operation; 2]> {
        self.float_operation().map(|it| [it, if it == Operation::Lgamma { Operation::LgammaR } else { it }])
    }

    fn float_operation(&self) -> Option<Operation> {
        match self.format {
            RowFormat::Itl => None,
            RowFormat::Pow => Some(Operation::Pown),
            RowFormat::DataCheck(function) | RowFormat::LibcTest(function) => function.operation,
            RowFormat::Elementary | RowFormat::Ieee | RowFormat::Glibc | RowFormat::TestFloat(_) => {
                Operation::from_name(self.operation()?)
            }
        }
    }
}

/// One float operation on fixed operands.
#[derive(Clone, Debug)]
pub struct FloatCase {
    /// The operation.
    pub operation: Operation,
    pub(crate) operands: SmallVec<[Float; 3]>,
    /// Its integer operand, if it has one.
    pub integer: i64,
    /// The format of the operands, if the row says that it is not the result's.
    pub source: Option<Format>,
    pub(crate) checks: SmallVec<[Check; 1]>,
    /// Whether it is a general row, whose checks have names and can fail one by one.
    pub general: bool,
    /// The exact results, rounded to odd with bits to spare, if the row gives them.
    pub exact: Vec<Float>,
}

impl FloatCase {
    /// Its float operands.
    pub fn operands(&self) -> &[Float] {
        &self.operands
    }

    /// One check for most rows, up to six for data_check's `Z` and `*`, and one for each part of a general row.
    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    pub(super) fn new(operands: SmallVec<[Float; 3]>, integer: i64, check: Check) -> Self {
        let (operation, checks) = (check.operation, SmallVec::from_buf([check]));
        Self { operation, operands, integer, source: None, checks, general: false, exact: Vec::new() }
    }

    /// A row that gives lgamma's sign tests `lgamma` without it, and `lgamma_r` with it.
    pub(super) fn with_lgamma_sign(mut self, sign: Float) -> Self {
        self.checks.push(Check { operation: Operation::LgammaR, second: Some(sign), ..self.checks[0].clone() });
        self
    }
}

/// The result that is expected in one context.
#[derive(Clone, Debug)]
pub struct Check {
    /// The operation.
    pub operation: Operation,
    /// The context.
    pub context: Context,
    /// The correctly rounded value.
    pub value: Float,
    /// The second result, if the operation has one.
    pub second: Option<Float>,
    /// Whether the sign of a zero counts.
    pub signed_zero: bool,
    /// The ternary value, if the row gives one.
    pub ternary: Option<Ordering>,
    /// The flags that must be raised.
    pub flags: Flags,
    /// The flags that are compared.
    pub compared: Flags,
    /// Those two for an engine that detects tininess before rounding, if the row gives them.
    pub before_rounding: Option<(Flags, Flags)>,
}

impl Check {
    /// This very value, with no flag raised and none compared.
    pub(crate) fn new(operation: Operation, context: Context, value: Float) -> Self {
        let (second, ternary, before_rounding, flags) = (None, None, None, Flags::NONE);
        Self { operation, context, value, second, signed_zero: true, ternary, flags, compared: flags, before_rounding }
    }

    /// What an exact value gives in each rounding.
    pub(super) fn exact(self) -> SmallVec<[Self; 1]> {
        let check =
            |round| Self { context: self.context.with_rounding(round), ternary: Some(Ordering::Equal), ..self.clone() };
        Round::VERSION_1.iter().copied().map(check).collect()
    }

    /// All that follows from an inexact value that was rounded toward zero.
    pub(super) fn truncated(self) -> SmallVec<[Self; 1]> {
        let (context, negative) = (self.context, self.value.is_sign_negative());
        let check = |context: Context, away: bool| Self {
            context,
            value: match (away, negative) {
                (false, _) => self.value.clone(),
                (true, false) => self.context.next_up(&self.value),
                (true, true) => self.context.next_down(&self.value),
            },
            ternary: Some(if away == negative { Ordering::Less } else { Ordering::Greater }),
            ..self.clone()
        };
        let directed =
            [(Round::TowardZero, false), (Round::Up, !negative), (Round::Down, negative), (Round::AwayFromZero, true)];
        // With one bit fewer, a last bit of 1 is the midpoint, and the exact value lies past it.
        let past_midpoint = self.value.significant_bits() == u64::from(context.precision());
        let nearest = Context::unbounded(context.precision() - 1, Round::NearestEven).ok();
        let directed = directed.into_iter().map(|(round, away)| check(context.with_rounding(round), away));
        directed.chain(nearest.map(|context| check(context, past_midpoint))).collect()
    }
}

/// One interval operation on fixed operands.
#[derive(Clone, Debug)]
pub struct IntervalCase {
    /// The operation.
    pub operation: interval::Operation,
    /// Its operands. In a decorated case, bare ones have been given their decoration.
    pub operands: Vec<Value>,
    /// The results after `=`; empty if the statement has none.
    pub tightest: Vec<Value>,
    /// The results after `<=`; empty if the statement has none.
    pub accurate: Vec<Value>,
    /// The signal that is required.
    pub signal: Option<Signal>,
}
