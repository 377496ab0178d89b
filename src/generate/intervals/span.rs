//! Pairs of binary64 bounds. Unlike an `Interval`, they keep the sign of a zero, which a library must not mind.

use super::Preimage;
use crate::float::{Float, Round};
use crate::interval::{self, IntervalValue, Kind, Operation, Value};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };
    pub const ENTIRE: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    /// The reals from `low` to `high`, if there are any.
    pub fn new(low: f64, high: f64) -> Self {
        Some(Self { low, high }).filter(|_| interval::Interval::new(low, high).is_ok()).unwrap_or(Self::EMPTY)
    }

    pub fn to_value(self) -> IntervalValue {
        if self == Self::EMPTY { IntervalValue::EMPTY } else { IntervalValue::bare(self.low.into(), self.high.into()) }
    }

    /// The result of a reverse operation on intervals, and on `n` if it takes an integer.
    pub fn of(operation: Operation, spans: &[Self], n: i64, preimage: Preimage) -> Self {
        let mut spans = spans.iter().map(|span| Value::Interval(span.to_value()));
        let operand = |&kind: &Kind| if kind == Kind::Integer { Some(Value::Integer(n)) } else { spans.next() };
        let operands: Vec<_> = operation.operands().iter().filter_map(operand).collect();
        let span = |(low, high): (Float, Float)| Self { low: low.to_f64(Round::Down), high: high.to_f64(Round::Up) };
        preimage(operation, &operands).map_or(Self::EMPTY, span)
    }
}
