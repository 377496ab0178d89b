//! What a row asks for, and what it expects.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::split::excerpt;
use super::{Row, RowFormat, float_rows, itl};
use crate::float::{Context, Flags, Float, Operation, Round};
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
    /// An MPFR row.
    Float(FloatCase),
    /// An ITL statement.
    Interval(IntervalCase),
    /// A well-formed row with an operation or a signal that lastbit does not know, as this says.
    Unknown(String),
}

impl Case {
    /// Reads a row. The operands of an ITL statement are rounded to `precision` bits, where 53 means binary64.
    pub fn read(row: &Row<'_>, precision: u32) -> Result<Self, Diagnostic> {
        if let Some(fault) = row.fault {
            return Err(Diagnostic(fault.to_owned()));
        }
        match row.format {
            RowFormat::DataCheck(function) => float_rows::data_check(row.text, function),
            RowFormat::Pow => float_rows::pow(row.text),
            RowFormat::Elementary => float_rows::elementary(row.text),
            RowFormat::Ieee => float_rows::ieee(row.text),
            RowFormat::Itl => itl::statement(row.text, precision),
        }
    }
}

/// One float operation on fixed operands.
#[derive(Clone, Debug)]
pub struct FloatCase {
    /// The operation.
    pub operation: Operation,
    /// Its float operands.
    pub operands: SmallVec<[Float; 3]>,
    /// The integer of `pown` and `rootn`.
    pub integer: i64,
    /// One check for most rows, and up to six for data_check's `Z` and `*`.
    pub checks: SmallVec<[Check; 1]>,
}

/// The result that is expected in one context.
#[derive(Clone, Debug)]
pub struct Check {
    /// The context.
    pub context: Context,
    /// The correctly rounded value.
    pub value: Float,
    /// Whether the sign of a zero counts.
    pub signed_zero: bool,
    /// The ternary value, if the row gives one.
    pub ternary: Option<Ordering>,
    /// The flags that must be raised.
    pub flags: Flags,
    /// The flags that are compared.
    pub compared: Flags,
}

impl Check {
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
