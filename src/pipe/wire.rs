//! Interval calls and all results as text, in both directions. A float call is the left side of an ieee row.

use crate::corpus::{Diagnostic, float_rows, syntax};
use crate::float::{Flags, Rounded};
use crate::interval::{Evaluation, Kind, Operation, Signal, Value};
use crate::judge::{FloatClaims, IntervalCall, value_only};

fn write_values(values: &[Value]) -> String {
    let write = |value: &Value| match value {
        // ITL has no escapes: a string holds neither a quote nor a line end.
        Value::Text(text) => format!(" \"{text}\""),
        _ => format!(" {value}"),
    };
    values.iter().map(write).collect()
}

fn read_values(literals: &[syntax::Literal<'_>], role: &str, kinds: &[Kind]) -> Result<Vec<Value>, Diagnostic> {
    syntax::values(literals, role, Some(kinds), &|text| float_rows::number(role, text))
}

pub(super) fn write_interval_call(call: &IntervalCall<'_>) -> String {
    format!("{} {}{}", call.precision, call.operation, write_values(call.operands))
}

pub(super) fn read_interval_call(text: &str) -> Result<(u32, Operation, Vec<Value>), Diagnostic> {
    let (precision, call) = first_word(text);
    let precision = precision.parse().map_err(|error| Diagnostic::field("precision", precision, error))?;
    let call = syntax::statement(call)?;
    let unknown = || Diagnostic::field("operation", call.operation, "unknown");
    let operation = Operation::from_name(call.operation).ok_or_else(unknown)?;
    Ok((precision, operation, read_values(&call.operands, "operand", operation.operands())?))
}

pub(super) fn write_rounded(result: &Rounded) -> String {
    format!("{} {} {}", result.value, result.ternary as i8, result.flags)
}

/// Reads `VALUE TERNARY FLAGS`, or `VALUE` alone from an engine that claims neither of the others.
pub(super) fn read_rounded(text: &str, claims: &FloatClaims) -> Result<Rounded, Diagnostic> {
    match text.split_ascii_whitespace().take(4).collect::<Vec<_>>()[..] {
        [value] if !claims.ternary && claims.flags == Flags::NONE => {
            Ok(value_only(float_rows::number("value", value)?))
        }
        [value, ternary, flags] => Ok(Rounded {
            value: float_rows::number("value", value)?,
            ternary: float_rows::ternary(ternary)?,
            flags: float_rows::flags(flags)?,
        }),
        _ => Err(Diagnostic("expected VALUE TERNARY FLAGS".into())),
    }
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
    text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_ascii_start()))
}
