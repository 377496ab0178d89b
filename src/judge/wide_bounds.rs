//! Bounds that are no binary64 numbers. A statement is judged after they are rounded outward, and that could mend
//! one that misses the true set, so they are also held to our own enclosure at their width.

use super::interval_text::describe;
use super::link::QUICK_BITS;
use super::{Class, IntervalCall, Verdict};
use crate::float::{Context, Float, Format, Round};
use crate::interval::{self, Evaluation, IntervalValue, Operation, Value};

/// Beyond this exponent an engine with no limit of its own cannot send its bound as it is.
const FARTHEST: u64 = 1 << 60;

pub(super) fn check(call: &IntervalCall<'_>, actual: &Evaluation) -> Verdict {
    let numbers = |value| -> Vec<&Float> {
        match value {
            &Value::Interval(IntervalValue { bounds: Some((ref lower, ref upper)), .. }) => vec![lower, upper],
            Value::Number(number) => vec![number],
            _ => Vec::new(),
        }
    };
    let is_wide = |x: &Float| !Format::Binary64.holds(x) && x.exponent().is_some_and(|it| it.unsigned_abs() < FARTHEST);
    let widest = actual.results.iter().flat_map(numbers).filter(|x| is_wide(x)).map(Float::significant_bits).max();
    // The radius depends on how the midpoint was rounded.
    let Some(widest) = widest.filter(|_| !matches!(call.operation, Operation::Rad | Operation::MidRad)) else {
        return Verdict::PASSED;
    };
    // A number of this many bits lies outside the true set just if it lies outside the tightest enclosure with as
    // many. 53 would mean binary64, with its range.
    let precision = (widest.min(QUICK_BITS) as u32).max(call.precision).max(54);
    let wider = IntervalCall { precision, ..*call };
    let Some(Ok(tightest)) = wider.is_quick().then(|| interval::evaluate(call.operation, call.operands, precision))
    else {
        return Verdict::PASSED;
    };
    for (at, (actual, tightest)) in actual.results.iter().zip(&tightest.results).enumerate() {
        let sides = if matches!(actual, Value::Number(_)) {
            [outward(call.operation, at); 2]
        } else {
            [Round::Down, Round::Up]
        };
        let misses = |((actual, tightest), side): ((&Float, &Float), Round)| {
            let Ok(kept) = Context::unbounded(precision, side).and_then(|context| context.round(actual)) else {
                return false;
            };
            let inside =
                if side == Round::Down { kept.value > *tightest } else { side == Round::Up && kept.value < *tightest };
            // Where the two round apart, the statement has already said which is right.
            inside && is_wide(actual) && actual.to_f64(side) == tightest.to_f64(side)
        };
        if numbers(actual).into_iter().zip(numbers(tightest)).zip(sides).any(misses) {
            let headline =
                "the result misses part of the true set, though it holds it once rounded outward to binary64";
            return Verdict::failed(
                Class::Unsound,
                describe(headline, &[("true set", Some(tightest)), ("actual", Some(actual))]),
            );
        }
    }
    Verdict::PASSED
}

/// How a numeric result of more bits becomes a binary64 number that still says something true.
pub(super) fn outward(operation: Operation, result: usize) -> Round {
    match (operation, result) {
        (Operation::Inf | Operation::Mig, _) => Round::Down,
        (Operation::Sup | Operation::Mag | Operation::Wid | Operation::Rad, _) | (Operation::MidRad, 1) => Round::Up,
        _ => Round::NearestEven,
    }
}
