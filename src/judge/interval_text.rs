//! Intervals in the message of a failure.

use super::difference::{aligned, message};
use crate::float::Float;
use crate::interval::{IntervalValue, Value};

/// The headline, then each value that is present, with lower bounds in one column and upper bounds in another.
pub(super) fn describe(headline: &str, lines: &[(&str, Option<&Value>)]) -> String {
    let lines: Vec<(&str, &Value)> = lines.iter().filter_map(|&(label, value)| Some((label, value?))).collect();
    let (lower, upper): (Vec<&Float>, Vec<&Float>) = lines
        .iter()
        .filter_map(|(_, value)| match value {
            Value::Interval(interval) => interval.bounds.as_ref().map(|(lower, upper)| (lower, upper)),
            Value::Number(number) => Some((number, number)),
            _ => None,
        })
        .unzip();
    let mut columns = aligned(&lower).into_iter().zip(aligned(&upper));
    let mut show = |value: &Value| match value {
        Value::Interval(IntervalValue { bounds: Some(_), decoration }) => {
            let (lower, upper) = columns.next().unwrap_or_default();
            format!("[{lower}, {upper}]{}", decoration.map(|name| format!("_{name}")).unwrap_or_default())
        }
        Value::Number(_) => columns.next().unwrap_or_default().0,
        other => other.to_string(),
    };
    message(headline, lines.iter().map(|&(label, value)| (label, show(value))))
}
