//! Gives an ITL statement its meaning: types, rounding of literals, and decorations.

use super::fields::{BitLimit, without_c_suffix};
use super::split::is_name;
use super::syntax::{self, Written};
use super::{Case, Diagnostic, IntervalCase, suggest};
use crate::float::{Context, Format, Round};
use crate::interval::{IntervalValue, Kind, Operation, Signal, Value, context_of_bounds};

pub(crate) const BINARY64: Context = Context::ieee(Format::Binary64, Round::NearestEven);

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Operands,
    Results,
}

pub(super) fn statement(text: &str, precision: u32) -> Result<Case, Diagnostic> {
    let statement = syntax::statement(text)?;
    if !is_name(statement.operation) {
        return Err(Diagnostic::field("operation", statement.operation, "not a name"));
    }
    if statement.tightest.is_none() && statement.accurate.is_none() && statement.signal.is_none() {
        return Err(Diagnostic("the statement expects nothing: it needs `=`, `<=` or `signal`".into()));
    }
    let context = context_of_bounds(precision, Round::NearestEven).map_err(|error| Diagnostic(error.to_string()))?;
    let operation = Operation::from_name(statement.operation);
    let mut operands = checked(&statement.operands, Side::Operands, operation.map(Operation::operands), context)?;
    let results = |list: &Option<Vec<Written<'_>>>| match list {
        Some(list) => checked(list, Side::Results, operation.map(Operation::results), BINARY64),
        None => Ok(Vec::new()),
    };
    let (tightest, accurate) = (results(&statement.tightest)?, results(&statement.accurate)?);

    let Some(operation) = operation else {
        let advice = suggest(statement.operation, Operation::ALL.iter().map(|it| it.name()));
        return Ok(Case::Unknown(format!("unknown operation `{}`{advice}", statement.operation)));
    };
    if let [Value::Vector(x), Value::Vector(y)] = &operands[..]
        && x.len() != y.len()
    {
        return Err(Diagnostic(format!("the vectors have {} and {} entries", x.len(), y.len())));
    }
    let signal = match statement.signal.map(|name| (name, Signal::from_name(name))) {
        Some((name, None)) if is_name(name) => {
            let advice = suggest(name, Signal::ALL.iter().map(|it| it.name()));
            return Ok(Case::Unknown(format!("unknown signal `{name}`{advice}")));
        }
        Some((name, None)) => return Err(Diagnostic::field("signal", name, "not a name")),
        named => named.and_then(|(_, signal)| signal),
    };
    if operands.iter().chain(&tightest).chain(&accurate).any(has_decoration) {
        for (operand, &kind) in operands.iter_mut().zip(operation.operands()) {
            if let (Value::Interval(interval), Kind::Interval) = (operand, kind) {
                *interval = interval.clone().decorated();
            }
        }
    }
    Ok(Case::Interval(IntervalCase { operation, operands, tightest, accurate, signal }))
}

fn has_decoration(value: &Value) -> bool {
    matches!(value, Value::Decoration(_) | Value::Interval(IntervalValue { decoration: Some(_), .. }))
}

/// Reads values to nearest in `context`, and refuses what is no interval.
fn checked(
    literals: &[Written<'_>],
    side: Side,
    kinds: Option<&[Kind]>,
    context: Context,
) -> Result<Vec<Value>, Diagnostic> {
    let role = if side == Side::Operands { "operand" } else { "result" };
    let budget = BitLimit::default();
    let number = |text: &str| {
        // ITL's numbers are C's constants, so one that ends in `F` is a `float`.
        let (digits, is_float) = without_c_suffix(text);
        let read = if is_float { Context::ieee(Format::Binary32, Round::NearestEven) } else { context }.parse(digits);
        let read = if is_float { read.and_then(|read| context.round(&read.value)) } else { read };
        budget.spend(read.map_err(|error| Diagnostic::field(role, text, error))?.value)
    };
    let values = syntax::values(literals, role, kinds, &number)?;
    let must_be_bare = |at: usize| side == Side::Operands && kinds.is_some_and(|kinds| kinds[at] == Kind::BareInterval);
    for (at, value) in values.iter().enumerate() {
        let Value::Interval(interval) = value else { continue };
        let complaint = if !bounds_are_ordered(interval) {
            "its bounds are reversed, NaN, or the same infinity"
        } else if interval.decoration > Some(interval.strongest_decoration()) {
            "it cannot have that decoration"
        } else if interval.decoration.is_some() && must_be_bare(at) {
            "it must be bare"
        } else {
            continue;
        };
        return Err(Diagnostic::field(role, &interval.to_string(), complaint));
    }
    Ok(values)
}

/// Whether the bounds, if there are any, enclose a real number.
pub(crate) fn bounds_are_ordered(interval: &IntervalValue) -> bool {
    interval.bounds.as_ref().is_none_or(|(lower, upper)| lower < upper || (lower == upper && lower.is_finite()))
}
