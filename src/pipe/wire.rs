//! Interval calls and all results as text, in both directions. A float call is the left side of an ieee row.

use std::cmp::Ordering;

use crate::corpus::{Diagnostic, fields, ieee, syntax};
use crate::float::{Flags, Rounded, Tininess};
use crate::interval::{Evaluation, Kind, Operation, Signal, Value};
use crate::judge::engine::Answer;
use crate::judge::{FloatCall, FloatClaims, IntervalCall};

fn write_values(values: &[Value]) -> String {
    let write = |value: &Value| match value {
        // ITL has no escapes: a string holds neither a quote nor a line end.
        Value::Text(text) => format!(" \"{text}\""),
        _ => format!(" {value}"),
    };
    values.iter().map(write).collect()
}

fn read_values(literals: &[syntax::Written<'_>], role: &str, kinds: &[Kind]) -> Result<Vec<Value>, Diagnostic> {
    syntax::values(literals, role, Some(kinds), &|text| fields::number(role, text))
}

pub(super) fn write_interval_call(call: &IntervalCall<'_>) -> String {
    format!("interval {} {}{}", call.precision, call.operation, write_values(call.operands))
}

pub(super) fn read_interval_call(text: &str) -> Result<(u32, Operation, Vec<Value>), Diagnostic> {
    let (precision, call) = first_word(text);
    let precision = precision.parse().map_err(|error| Diagnostic::field("precision", precision, error))?;
    let call = syntax::statement(call)?;
    let unknown = || Diagnostic::field("operation", call.operation, "unknown");
    let operation = Operation::from_name(call.operation).ok_or_else(unknown)?;
    Ok((precision, operation, read_values(&call.operands, "operand", operation.operands())?))
}

/// An engine with one rule of tininess knows which, so only one with both is told.
pub(super) fn write_float_call(call: &FloatCall<'_>, claims: &FloatClaims) -> String {
    let tininess = if claims.tininess.len() > 1 { call.context.tininess() } else { Tininess::AfterRounding };
    format!("float {}", FloatCall { context: call.context.with_tininess(tininess), ..*call })
}

pub(super) fn write_answer(Answer { first, second }: &Answer) -> String {
    let second = second.as_ref().map(|second| format!(" {second}")).unwrap_or_default();
    format!("{}{second} {} {}", first.value, first.ternary as i8, first.flags)
}

/// Reads `RESULT... TERNARY FLAGS`, or the results alone from an engine that claims neither of the others.
pub(super) fn read_answer(text: &str, call: &FloatCall<'_>, claims: &FloatClaims) -> Result<Answer, Diagnostic> {
    let read = ieee::results(call.operation, call.context, text)?;
    if read.ternary.is_none() && (claims.ternary || claims.flags != Flags::NONE) {
        return Err(Diagnostic(
            "expected TERNARY FLAGS after the result, since the engine does not claim `ternary=no flags=-`".into(),
        ));
    }
    let first = Rounded { value: read.value, ternary: read.ternary.unwrap_or(Ordering::Equal), flags: read.flags };
    Ok(Answer { first, second: read.second })
}

pub(super) fn write_evaluation(evaluation: &Evaluation) -> String {
    let signals = evaluation.signals.iter().map(|signal| format!(" signal {signal}"));
    write_values(&evaluation.results).trim_start().to_owned() + &signals.collect::<String>()
}

/// Reads `RESULT... signal SIGNAL signal SIGNAL...`.
pub(super) fn read_evaluation(text: &str, operation: Operation) -> Result<Evaluation, Diagnostic> {
    let mut parts = text.split(" signal ");
    let statement = format!("ok {}", parts.next().unwrap_or_default());
    let statement = syntax::statement(&statement)?;
    if statement.tightest.is_some() || statement.accurate.is_some() || statement.signal.is_some() {
        return Err(Diagnostic("expected RESULT..., then `signal SIGNAL` for each signal".into()));
    }
    let signal =
        |name: &str| Signal::from_name(name.trim()).ok_or_else(|| Diagnostic::field("signal", name, "unknown"));
    Ok(Evaluation {
        results: read_values(&statement.operands, "result", operation.results())?,
        signals: parts.map(signal).collect::<Result<_, _>>()?,
    })
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.bytes().position(|byte| matches!(byte, b' ' | b'\t')).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// No batch has more calls, or a longer reply.
pub(super) const MOST_CALLS: usize = 1 << 16;
const LONGEST_REPLY: usize = MOST_CALLS * 2 * size_of::<u128>();

/// The length of the bytes that follow a line, if it is the reply to a batch.
pub(super) fn announced(line: &str) -> Option<usize> {
    let ("bytes", length) = first_word(first_word(line).1) else { return None };
    length.parse().ok().filter(|&length| length <= LONGEST_REPLY)
}
