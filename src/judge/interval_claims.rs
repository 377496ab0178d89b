//! What an interval engine offers and promises.

use std::ops::RangeInclusive;

use crate::corpus::IntervalCase;
use crate::interval::{self, IntervalValue, Signal, Value};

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
