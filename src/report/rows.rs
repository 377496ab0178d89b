//! Calls and their right results, written as rows that can be read back.

use crate::corpus::case::BINARY64_BOUNDS;
use crate::float::{Flags, Rounded};
use crate::interval::{self, Evaluation, Operation, Signal, Value};
use crate::judge::FloatCall;

/// The flags of a call, which are those of all its results.
pub fn joint_flags(results: &[Rounded]) -> Flags {
    results.iter().fold(Flags::NONE, |flags, result| flags | result.flags)
}

/// The ieee row of a call and its results.
pub fn ieee_row(call: &FloatCall<'_>, results: &[Rounded]) -> String {
    let values: Vec<_> = results.iter().map(|result| result.value.to_string()).collect();
    format!("{call} = {} {} {}", values.join(" "), results[0].ternary as i8, joint_flags(results))
}

/// The ITL statement of a call and its results, without the semicolon.
pub fn statement(operation: Operation, operands: &[Value], Evaluation { results, signals }: &Evaluation) -> String {
    let list = |values: &[Value]| values.iter().map(|value| format!(" {value}")).collect::<String>();
    // The standard leaves it open whether an overflow is signalled.
    let signal = signals.iter().find(|&&signal| signal != Signal::IntvlOverflow);
    let signal = signal.map(|signal| format!(" signal {signal}")).unwrap_or_default();
    format!("{operation}{} ={}{signal}", list(operands), list(results))
}

/// The statement with the tightest binary64 results, unless our engine refuses the call.
pub fn tightest_statement(operation: Operation, operands: &[Value]) -> Option<String> {
    Some(statement(operation, operands, &interval::evaluate(operation, operands, BINARY64_BOUNDS).ok()?))
}
