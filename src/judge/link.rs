//! What the judge needs of an engine in another process, which may work ahead of it, and may die.

use super::engine::Answer;
use super::{EngineError, FloatCall, FloatClaims, IntervalCall};
use crate::corpus::case::BINARY64_BOUNDS;
use crate::interval::Evaluation;

/// A call that has been sent. Its result is asked for once, unless the call is cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket(pub(crate) u64);

pub(crate) trait Link {
    /// Whether most calls are sent, so that it pays to send them ahead.
    fn takes_most_calls(&self) -> bool;

    /// Sends a call, unless it is one to carry out in this process.
    fn send_float(&mut self, call: &FloatCall<'_>, claims: &FloatClaims) -> Option<Ticket>;

    /// As [`Self::send_float`].
    fn send_interval(&mut self, call: &IntervalCall<'_>) -> Option<Ticket>;

    fn float_result(
        &mut self,
        ticket: Ticket,
        call: &FloatCall<'_>,
        claims: &FloatClaims,
    ) -> Result<Answer, EngineError>;

    fn interval_result(&mut self, ticket: Ticket, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError>;

    /// Says that the result of a call will not be asked for.
    fn cancel(&mut self, ticket: Ticket);

    /// Why no more calls are made, if the engine is past helping.
    fn gave_up(&self) -> Option<&str>;

    /// Ends the process's input, and waits for it to end well.
    fn finish(&mut self) -> Result<(), EngineError>;
}

/// Up to these sizes our own engine takes a fraction of a second, and little memory, whatever the operation.
pub(super) const QUICK_BITS: u64 = 2048;
const QUICK_EXPONENT: u64 = 1 << 15;
const QUICK_ORDER: u64 = 1000;

fn is_small(x: &crate::Float) -> bool {
    x.significant_bits() <= QUICK_BITS && x.exponent().is_none_or(|exponent| exponent.unsigned_abs() <= QUICK_EXPONENT)
}

impl FloatCall<'_> {
    /// Whether our own engine needs no time limit for this call.
    #[inline]
    pub(crate) fn is_quick(&self) -> bool {
        let has_order = self.operation.operands().integer_position() == Some(0);
        u64::from(self.context.precision()) <= QUICK_BITS
            && self.operands.iter().all(is_small)
            && !(has_order && self.integer.unsigned_abs() > QUICK_ORDER)
    }
}

impl IntervalCall<'_> {
    /// Whether our own engine needs no time limit for this call.
    pub(crate) fn is_quick(&self) -> bool {
        use crate::interval::Value;
        let small = |value: &Value| match value {
            Value::Interval(x) => x.bounds.as_ref().is_none_or(|(lower, upper)| is_small(lower) && is_small(upper)),
            Value::Number(x) => is_small(x),
            Value::Vector(entries) => entries.iter().all(is_small),
            Value::Text(text) => text.len() as u64 <= QUICK_BITS && self.precision == BINARY64_BOUNDS,
            Value::Integer(_) | Value::Boolean(_) | Value::Decoration(_) | Value::Overlap(_) => true,
        };
        u64::from(self.precision) <= QUICK_BITS && self.operands.iter().all(small)
    }
}
