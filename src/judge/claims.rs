//! What an engine offers and promises. The defaults claim everything, so an adapter lists what its library lacks.

use std::ops::RangeInclusive;

use super::FloatCall;
use crate::corpus::{Check, IntervalCase};
use crate::float::{Flags, Float, Format, MAX_EXPONENT, MAX_PRECISION, Operation, Round};
use crate::interval::{self, IntervalValue, Signal, Value};

const ALL_EXPONENTS: RangeInclusive<i64> = -MAX_EXPONENT..=MAX_EXPONENT;

/// The claims of a [`FloatEngine`](super::FloatEngine). End a literal with `..Default::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FloatClaims {
    /// Its operations.
    pub operations: Vec<Operation>,
    /// Its roundings.
    pub roundings: Vec<Round>,
    /// The precisions that it serves for rows with an unbounded context.
    pub precisions: RangeInclusive<u32>,
    /// The bounded contexts that it serves, subnormals included.
    pub formats: Vec<Format>,
    /// The most significant bits that an operand may have.
    pub operand_bits: u64,
    /// The range of floor(log2 |x|) for operands and results, beside those that a bounded context holds.
    pub exponents: RangeInclusive<i64>,
    /// Whether it reports the ternary value.
    pub ternary: bool,
    /// The flags that it reports.
    pub flags: Flags,
    /// Whether it tells -0 from +0.
    pub signed_zero: bool,
    /// Whether it has NaN.
    pub nan: bool,
    /// Whether it has infinities.
    pub infinity: bool,
    /// How far a result may be from the correctly rounded one, in ulps. 0 claims correct rounding.
    pub ulps: u32,
}

impl Default for FloatClaims {
    fn default() -> Self {
        Self {
            operations: Operation::VERSION_1.to_vec(),
            roundings: Round::VERSION_1.to_vec(),
            precisions: 1..=MAX_PRECISION,
            formats: Format::VERSION_1.to_vec(),
            operand_bits: u64::MAX,
            exponents: ALL_EXPONENTS,
            ternary: true,
            flags: Flags::ALL,
            signed_zero: true,
            nan: true,
            infinity: true,
            ulps: 0,
        }
    }
}

impl FloatClaims {
    /// What a call needs that is not claimed.
    pub(super) fn lacks(&self, call: &FloatCall<'_>, check: &Check) -> Option<String> {
        let context = call.context;
        if !self.operations.contains(&call.operation) {
            return Some(format!("the operation `{}`", call.operation));
        }
        if !self.roundings.contains(&context.rounding()) {
            return Some(format!("the rounding `{}`", context.rounding().letters()));
        }
        match context.format() {
            Some(format) if !self.formats.contains(&format) => return Some(format!("the context {}", format.name())),
            None if !self.precisions.contains(&context.precision()) => {
                return Some(format!("a precision of {} bits", context.precision()));
            }
            _ => {}
        }
        let any_number = |test: &dyn Fn(&Float) -> bool| call.operands.iter().any(test) || test(&check.value);
        let out_of_range = |x: &Float| {
            x.exponent().is_some_and(|exponent| !self.exponents.contains(&exponent))
                && !(context.format().is_some() && context.holds(x))
        };
        let leaves_range =
            context.format().is_none() && !(check.flags & (Flags::OVERFLOW | Flags::UNDERFLOW)).is_empty();
        let too_wide = |x: &Float| x.significant_bits() > self.operand_bits;
        let lacking = if !self.nan && any_number(&Float::is_nan) {
            "NaN"
        } else if !self.infinity && any_number(&Float::is_infinite) {
            "infinities"
        } else if !self.signed_zero && call.operands.iter().any(|x| x.is_zero() && x.is_sign_negative()) {
            "signed zeros"
        } else if self.exponents != ALL_EXPONENTS && (leaves_range || any_number(&out_of_range)) {
            "the exponent range of this row"
        } else if self.operand_bits < u64::MAX && call.operands.iter().any(too_wide) {
            "operands this wide"
        } else {
            return None;
        };
        Some(lacking.to_owned())
    }

    /// The flags that are compared. A result that need not be the right one need not have its inexact or range flags.
    pub(super) fn compared_flags(&self) -> Flags {
        if self.ulps == 0 { self.flags } else { self.flags & (Flags::INVALID | Flags::DIVIDE_BY_ZERO) }
    }

    pub(super) fn compares_ternary(&self) -> bool {
        self.ternary && self.ulps == 0
    }

    /// What passing does not show of this engine.
    pub(super) fn not_compared(&self) -> Vec<String> {
        let flags = match Flags::ALL ^ self.compared_flags() {
            Flags::ALL => vec!["flags".to_owned()],
            some => some.names().map(|name| format!("the {name} flag")).collect(),
        };
        let others = [
            (self.ulps > 0).then(|| format!("errors up to {} ulp", self.ulps)),
            (!self.compares_ternary()).then(|| "the ternary value".to_owned()),
            (!self.signed_zero).then(|| "the sign of zero".to_owned()),
        ];
        others.into_iter().flatten().chain(flags).collect()
    }
}

/// The claims of an [`IntervalEngine`](super::IntervalEngine). End a literal with `..Default::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntervalClaims {
    /// Its operations.
    pub operations: Vec<interval::Operation>,
    /// The precisions of its bounds. The default is 53 alone.
    pub precisions: RangeInclusive<u32>,
    /// Whether it has decorations and NaI. If not, a decorated case runs on its bare intervals.
    pub decorations: bool,
    /// The signals that it reports.
    pub signals: Vec<Signal>,
    /// Whether it has the empty set.
    pub empty: bool,
    /// Whether a bound may be infinite.
    pub unbounded: bool,
    /// Whether its results are the tightest. If not, any enclosure passes, as does a weaker decoration.
    pub tightest: bool,
}

impl Default for IntervalClaims {
    fn default() -> Self {
        Self {
            operations: interval::Operation::VERSION_1.to_vec(),
            precisions: 53..=53,
            decorations: true,
            signals: Signal::ALL.to_vec(),
            empty: true,
            unbounded: true,
            tightest: true,
        }
    }
}

impl IntervalClaims {
    /// What a case needs that is not claimed.
    pub(super) fn lacks(&self, case: &IntervalCase, precision: u32) -> Option<String> {
        use interval::Operation as Op;
        if !self.operations.contains(&case.operation) {
            return Some(format!("the operation `{}`", case.operation));
        }
        if !self.precisions.contains(&precision) {
            return Some(format!("bounds of {precision} bits"));
        }
        if let Some(signal) = case.signal.filter(|signal| !self.signals.contains(signal)) {
            return Some(format!("the signal {signal}"));
        }
        let any_interval = |test: fn(&IntervalValue) -> bool| {
            let mut values = case.operands.iter().chain(&case.tightest).chain(&case.accurate);
            values.any(|value| matches!(value, Value::Interval(interval) if test(interval)))
        };
        let unbounded = |x: &IntervalValue| x.bounds.as_ref().is_some_and(|(a, b)| a.is_infinite() || b.is_infinite());
        let about_decorations = matches!(
            case.operation,
            Op::NewDec
                | Op::SetDec
                | Op::IntervalPart
                | Op::DecorationPart
                | Op::IsNaI
                | Op::DecoratedNumsToInterval
                | Op::DecoratedTextToInterval
        );
        let lacking = if !self.decorations && (about_decorations || any_interval(IntervalValue::is_nai)) {
            "decorations"
        } else if !self.empty && any_interval(|x| x.bounds.is_none()) {
            "the empty set"
        } else if !self.unbounded && any_interval(unbounded) {
            "infinite bounds"
        } else {
            return None;
        };
        Some(lacking.to_owned())
    }

    /// What passing does not show of this engine.
    pub(super) fn not_compared(&self) -> Vec<String> {
        let signals = !self.signals.is_empty();
        let parts = [(self.tightest, "tightness"), (self.decorations, "decorations"), (signals, "signals")];
        parts.into_iter().filter(|(claimed, _)| !claimed).map(|(_, part)| part.to_owned()).collect()
    }
}
