//! Faults of interval libraries.

use std::collections::BTreeSet;

use lastbit::interval::Operation::{self, *};
use lastbit::interval::{Decoration, Evaluation, IntervalValue, Value};
use lastbit::judge::{Class, EngineError, Engines, IntervalCall, IntervalClaims, IntervalEngine, Native};
use lastbit::{Context, Float, Format, Round};

use crate::assert_caught_in;

const BINARY64: Context = Context::ieee(Format::Binary64, Round::NearestEven);
const PERIODIC: [Operation; 9] = [Sin, Cos, Tan, Sec, Csc, Cot, Sinpi, Cospi, Tanpi];

/// The native engine, with its evaluation changed afterwards.
struct Faulty<F>(F);

impl<F: Fn(IntervalCall<'_>, &mut Evaluation)> IntervalEngine for Faulty<F> {
    fn claims(&self) -> IntervalClaims {
        IntervalClaims { operations: Operation::ALL.to_vec(), ..IntervalClaims::default() }
    }

    fn evaluate(&mut self, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        let mut evaluation = Native.evaluate(call)?;
        self.0(*call, &mut evaluation);
        Ok(evaluation)
    }
}

fn caught(
    files: &[&str],
    class: Class,
    fault: impl Fn(IntervalCall<'_>, &mut Evaluation) + Copy + 'static,
) -> BTreeSet<String> {
    let in_file =
        |file| crate::caught(Engines::default().intervals(Faulty(fault)), &format!("intervals/{file}.itl"), class);
    files.iter().flat_map(in_file).map(|name| name.trim_end_matches("_decorated").replace('_', "-")).collect()
}

/// A fault in the first result, if that is an interval.
fn changing(
    change: impl Fn(IntervalCall<'_>, &mut IntervalValue) + Copy,
) -> impl Fn(IntervalCall<'_>, &mut Evaluation) + Copy {
    move |call, evaluation| {
        if let Value::Interval(result) = &mut evaluation.results[0] {
            change(call, result);
        }
    }
}

fn bounds(value: &Value) -> Option<(Float, Float)> {
    if let Value::Interval(interval) = value { interval.bounds.clone() } else { None }
}

fn native_bounds(operation: Operation, operands: &[Value]) -> Option<(Float, Float)> {
    bounds(&Native.evaluate(&IntervalCall { operation, operands, precision: 53 }).ok()?.results[0])
}

const FUNCTIONS: [&str; 8] =
    ["reverse-angles", "arithmetic", "powers-and-angles", "elementary", "periodic", "steps", "reverse", "sets"];

fn functions() -> impl Iterator<Item = &'static Operation> {
    Operation::ALL.iter().take_while(|&&operation| operation != BareNumsToInterval).chain(&[Atan2Rev1, Atan2Rev2])
}

#[test]
fn a_bound_one_ulp_too_wide() {
    for upper in [false, true] {
        let fault = changing(move |_, result| match &mut result.bounds {
            Some((_, high)) if upper => *high = BINARY64.next_up(high),
            Some((low, _)) => *low = BINARY64.next_down(low),
            None => {}
        });
        // The preimages of periodic functions are unbounded.
        let bounded = functions().filter(|operation| ![SinRev, CosRev, TanRev].contains(operation));
        assert_caught_in(&caught(&FUNCTIONS, Class::Loose, fault), bounded);
    }
}

#[test]
fn a_bound_one_ulp_too_narrow() {
    for upper in [false, true] {
        let fault = changing(move |_, result| match result.bounds.as_mut().filter(|(low, high)| low < high) {
            Some((_, high)) if upper => *high = BINARY64.next_down(high),
            Some((low, _)) => *low = BINARY64.next_up(low),
            None => {}
        });
        assert_caught_in(&caught(&FUNCTIONS, Class::Unsound, fault), functions());
    }
}

#[test]
fn a_missed_extremum_or_pole() {
    let fault = changing(|call, result| {
        let at = |x: Float| native_bounds(call.operation, &[Value::Interval(IntervalValue::bare(x.clone(), x))]);
        let finite = bounds(&call.operands[0]).filter(|(low, high)| low.is_finite() && high.is_finite());
        if let Some((left, right)) = finite.and_then(|(low, high)| at(low).zip(at(high))) {
            let (low, high) =
                (if left.0 < right.0 { left.0 } else { right.0 }, if left.1 > right.1 { left.1 } else { right.1 });
            result.bounds = Some((low, high));
        }
    });
    let operations = PERIODIC.iter().chain(&[Sqr, Abs, Recip, Cosh, Sech, Csch, Coth]);
    assert_caught_in(&caught(&FUNCTIONS, Class::Unsound, fault), operations);
}

#[test]
fn giving_up_on_a_huge_angle() {
    let fault = changing(|call, result| {
        if bounds(&call.operands[0]).is_some_and(|(low, _)| low.exponent() > Some(50)) {
            result.bounds = native_bounds(call.operation, &[Value::Interval(IntervalValue::ENTIRE)]);
        }
    });
    assert_caught_in(&caught(&["periodic"], Class::Loose, fault), PERIODIC);
}

#[test]
fn a_preimage_rounded_before_it_is_intersected() {
    let fault = changing(|call, result| {
        let whole = [(SqrRevBin, SqrRev), (CoshRevBin, CoshRev), (MulRevTen, MulRev)];
        let Some(&(_, operation)) = whole.iter().find(|pair| pair.0 == call.operation) else { return };
        let (x, given) = call.operands.split_last().unwrap();
        // An x that only touches the rounded hull seems to hold a solution.
        if let Some(((low, high), (from, to))) = native_bounds(operation, given).zip(bounds(x)) {
            let touching = [(low, to), (from, high)].into_iter().find(|(a, b)| a == b && a.is_finite());
            result.bounds = result.bounds.take().or(touching);
        }
    });
    assert_caught_in(&caught(&["reverse"], Class::Loose, fault), [SqrRevBin, CoshRevBin, MulRevTen]);
}

/// Gives `to` in place of `from`, wherever the result could carry it.
fn redecorating(from: Decoration, to: Decoration) -> impl Fn(IntervalCall<'_>, &mut Evaluation) + Copy {
    changing(move |call, result| {
        let allows = |value: &Value| !matches!(value, Value::Interval(x) if x.decoration < Some(to));
        let possible = IntervalValue { decoration: None, ..result.clone() }.decorated().decoration;
        if result.decoration == Some(from) && possible >= Some(to) && call.operands.iter().all(allows) {
            result.decoration = Some(to);
        }
    })
}

#[test]
fn a_decoration_too_strong() {
    use Decoration::*;
    let steps = [Sign, Ceil, Floor, Trunc, RoundTiesToEven, RoundTiesToAway, Atan2];
    let partial =
        [Div, Recip, Sqrt, Pown, Pow, Log, Logp1, Tan, Cot, Tanpi, Asin, Acos, Atan2, Acosh, Atanh, Acoth, SqrRev];
    assert_caught_in(&caught(&FUNCTIONS, Class::Decoration, redecorating(Trv, Def)), partial);
    assert_caught_in(&caught(&FUNCTIONS, Class::Decoration, redecorating(Def, Dac)), steps);
    assert_caught_in(&caught(&FUNCTIONS, Class::Decoration, redecorating(Dac, Com)), steps);
}

#[test]
fn a_decoration_too_weak() {
    let caught = caught(&FUNCTIONS, Class::Decoration, redecorating(Decoration::Com, Decoration::Dac));
    assert_caught_in(&caught, functions().take_while(|&&operation| operation != SqrRev));
}

#[test]
fn a_lost_signal() {
    let caught = caught(&["constructors", "text"], Class::Flag, |_, evaluation| evaluation.signals.clear());
    let constructors = [BareNumsToInterval, DecoratedNumsToInterval, BareTextToInterval, DecoratedTextToInterval];
    assert_caught_in(&caught, constructors.iter().chain(&[SetDec, IntervalPart]));
}

#[test]
fn a_strict_relation_that_admits_equal_bounds() {
    let fault = |call: IntervalCall<'_>, evaluation: &mut Evaluation| {
        let weaker = [(StrictLess, Less), (StrictPrecedes, Precedes), (Interior, Subset)];
        if let Some(&(_, operation)) = weaker.iter().find(|pair| pair.0 == call.operation) {
            *evaluation = Native.evaluate(&IntervalCall { operation, ..call }).unwrap();
        }
    };
    assert_caught_in(&caught(&["relations"], Class::Unsound, fault), [StrictLess, StrictPrecedes, Interior]);
}

#[test]
fn a_sum_rounded_at_each_step() {
    let fault = |call: IntervalCall<'_>, evaluation: &mut Evaluation| {
        if let (Sum, [Value::Vector(terms)]) = (call.operation, call.operands) {
            let sum = terms.iter().fold(Float::ZERO, |sum, term| BINARY64.add(&sum, term).unwrap().value);
            evaluation.results = vec![Value::Number(sum)];
        }
    };
    assert_caught_in(&caught(&["reductions"], Class::Misrounded, fault), ["sum-nearest"]);
}
