//! Values on the command lines of the tools.

use lastbit::{Nature, Operation, Round};

use crate::Target;
use crate::corpora::ELEMENTARY;
use crate::generate::is_special_function;

/// The named groups of operations.
pub const GROUPS: [&str; 7] = ["arithmetic", "algebraic", "transcendental", "other", "special", "c23", "exact"];

/// The group of `operation`: `transcendental` is the 25 of the elementary format, `other` those that intervals need,
/// `c23` the other elementary functions, and `exact` the other operations that need no approximation.
pub fn group(operation: Operation) -> &'static str {
    use Operation::*;
    match operation {
        Add | Sub | Mul | Div | Fma | Sqrt => "arithmetic",
        Hypot | Rootn | Pown => "algebraic",
        _ if ELEMENTARY.contains(&operation) => "transcendental",
        _ if is_special_function(operation) => "special",
        _ if Operation::VERSION_1.contains(&operation) => "other",
        _ if operation.nature() == Nature::Approximated => "c23",
        _ => "exact",
    }
}

/// An operation, or all those of a group.
pub fn operations(text: &str) -> Result<Vec<Operation>, String> {
    let named = |&operation: &Operation| Operation::from_name(text) == Some(operation) || group(operation) == text;
    let found: Vec<_> = Operation::ALL.iter().copied().filter(named).collect();
    if found.is_empty() { Err(format!("neither an operation nor one of {}", GROUPS.join(", "))) } else { Ok(found) }
}

/// A rounding, by its letters.
pub fn rounding(text: &str) -> Result<Round, String> {
    text.parse().map_err(|error: lastbit::Error| error.to_string())
}

/// A precision, a range of them such as `2-4096`, or a format.
pub fn targets(text: &str) -> Result<Vec<Target>, String> {
    let Some((low, high)) = text.split_once('-').filter(|_| text.starts_with(|c: char| c.is_ascii_digit())) else {
        return Ok(vec![text.parse()?]);
    };
    match (low.parse()?, high.parse()?) {
        (Target::Unbounded(low), Target::Unbounded(high)) if low <= high => {
            Ok((low..=high).map(Target::Unbounded).collect())
        }
        _ => Err("a range runs from a lower precision to a higher one".into()),
    }
}
