//! The pass rule of ITL statements.

use super::difference::{distance, error_in_ulps};
use super::engine::guarded;
use super::interval_text::describe;
use super::link::{Link, Ticket};
use super::wide_bounds::outward;
use super::{Class, EngineError, IntervalCall, IntervalClaims, IntervalEngine, Outcome, Verdict, brief, wide_bounds};
use crate::corpus::IntervalCase;
use crate::corpus::itl::{BINARY64, bounds_are_ordered};
use crate::float::Float;
use crate::interval::{Evaluation, IntervalValue, Value};

pub(super) struct IntervalJudge {
    pub(super) claims: IntervalClaims,
    pub(super) engine: Box<dyn IntervalEngine>,
}

impl IntervalJudge {
    /// Fits a case to the claims, or says why it is unsupported.
    pub(super) fn admit(&self, case: &mut IntervalCase, precision: u32) -> Option<Verdict> {
        if let Some(what) = self.claims.lacks(case, precision) {
            return Some(Verdict::lacking(what));
        }
        if !self.claims.decorations {
            for value in case.operands.iter_mut().chain(&mut case.tightest).chain(&mut case.accurate) {
                if let Value::Interval(interval) = value {
                    interval.decoration = None;
                }
            }
        }
        let supported = guarded(|| Ok(self.engine.supports(&call(case, precision))));
        supported.and_then(|supported| supported.then_some(()).ok_or(EngineError::Unclaimed)).err().map(Verdict::from)
    }

    /// Judges a case that was admitted. With a ticket, another process is already at work on it.
    pub(super) fn run(
        &mut self,
        case: &IntervalCase,
        precision: u32,
        sent: Option<(&mut dyn Link, Ticket)>,
    ) -> Verdict {
        let call = call(case, precision);
        let actual = match sent {
            Some((link, ticket)) => link.interval_result(ticket, &call),
            None => guarded(|| self.engine.evaluate(&call)),
        };
        actual.map_or_else(Verdict::from, |actual| {
            let mut verdict = compare(case, &actual, self.claims.tightest);
            if verdict.outcome == Outcome::Passed {
                verdict = verdict.and(wide_bounds::check(&call, &actual));
            }
            if verdict.outcome != Outcome::Passed {
                let signals = actual.signals.iter().map(ToString::to_string);
                verdict.gave = brief(actual.results.iter().map(ToString::to_string).chain(signals));
            }
            verdict
        })
    }
}

pub(super) fn call(case: &IntervalCase, precision: u32) -> IntervalCall<'_> {
    IntervalCall { operation: case.operation, operands: &case.operands, precision }
}

fn compare(case: &IntervalCase, actual: &Evaluation, claims_tightest: bool) -> Verdict {
    let (wanted, found) = (case.operation.results().len(), actual.results.len());
    if found != wanted {
        return Verdict::failed(Class::Error, format!("the engine gave {found} result(s), not {wanted}"));
    }
    let mut verdict = Verdict::PASSED;
    for (at, result) in actual.results.iter().enumerate() {
        let (tightest, accurate) = (case.tightest.get(at), case.accurate.get(at));
        let Some(expected) = tightest.or(accurate) else { continue };
        let (shown, mut next) = match (result, expected) {
            (Value::Interval(interval), _) if !bounds_are_ordered(interval) => {
                (result.clone(), Verdict::failed(Class::Error, "the bounds are reversed, NaN, or the same infinity"))
            }
            (Value::Interval(result), Value::Interval(expected)) => {
                let result = result.to_binary64();
                let limits = Limits { inner: interval(tightest), outer: interval(accurate).unwrap_or(expected) };
                let verdict = limits.bounds(&result, claims_tightest).and(limits.decoration(&result, claims_tightest));
                (Value::Interval(result), verdict)
            }
            (Value::Number(result), Value::Number(expected)) => {
                let result = Float::from(result.to_f64(outward(case.operation, at)));
                let verdict = number(expected, accurate, &result);
                (Value::Number(result), verdict)
            }
            _ if result == expected || Some(result) == accurate => continue,
            _ => {
                let class = match expected {
                    _ if expected.kind() != result.kind() => Class::Error,
                    Value::Decoration(_) => Class::Decoration,
                    _ => Class::Unsound,
                };
                (result.clone(), Verdict::failed(class, "the result is wrong"))
            }
        };
        if next.outcome != Outcome::Passed {
            let which = if wanted > 1 { format!(" (result {} of {wanted})", at + 1) } else { String::new() };
            let lines = [("expected", tightest), ("within", accurate), ("actual", Some(&shown))];
            next.message = describe(&(next.message + &which), &lines);
        }
        verdict = verdict.and(next);
    }
    match case.signal.filter(|signal| !actual.signals.contains(signal)) {
        Some(signal) => verdict.and(Verdict::failed(Class::Flag, format!("the signal {signal} is missing"))),
        None => verdict,
    }
}

fn interval(value: Option<&Value>) -> Option<&IntervalValue> {
    if let Some(Value::Interval(interval)) = value { Some(interval) } else { None }
}

/// A number passes if it is the expected one, or lies between that and the one after `<=`.
fn number(expected: &Float, accurate: Option<&Value>, actual: &Float) -> Verdict {
    let other = if let Some(Value::Number(other)) = accurate { other } else { expected };
    let between = (expected <= actual && actual <= other) || (other <= actual && actual <= expected);
    if between || expected == actual || (actual.is_nan() && expected.is_nan()) {
        return Verdict::PASSED;
    }
    off_by(Class::Misrounded, "result", expected, actual)
}

fn off_by(class: Class, what: &str, expected: &Float, actual: &Float) -> Verdict {
    let ulps = error_in_ulps(actual, expected, BINARY64);
    Verdict::failed(class, format!("the {what} is {}", distance(expected, actual, ulps, "one"))).at_distance(Some(ulps))
}

/// What a result must lie between. With no `<=`, both are the tightest interval.
struct Limits<'a> {
    inner: Option<&'a IntervalValue>,
    outer: &'a IntervalValue,
}

impl Limits<'_> {
    fn bounds(&self, actual: &IntervalValue, claims_tightest: bool) -> Verdict {
        let expected = self.inner.unwrap_or(self.outer);
        match (expected.is_nai(), actual.is_nai()) {
            (true, true) => return Verdict::PASSED,
            (true, false) => return Verdict::failed(Class::Decoration, "the result should be NaI"),
            (false, true) => return Verdict::failed(Class::Decoration, "the result should not be NaI"),
            (false, false) => {}
        }
        let bounds = match &actual.bounds {
            Some(bounds) => bounds,
            // With `<=` alone too, the result is empty only if the expected interval is.
            None if expected.bounds.is_none() => return Verdict::PASSED,
            None => return Verdict::failed(Class::Unsound, "the result is empty"),
        };
        let inner = self.inner.and_then(|inner| inner.bounds.as_ref());
        if let Some(verdict) = inner.and_then(|inner| stray_bound(inner, bounds, Class::Unsound)) {
            return verdict;
        }
        let loose = match &self.outer.bounds {
            None => Some(Verdict::failed(Class::Loose, "the result should be empty")),
            Some(outer) if bounds.1 < outer.0 || outer.1 < bounds.0 => {
                return Verdict::failed(Class::Unsound, "the result lies outside the expected interval");
            }
            Some(outer) => stray_bound(outer, bounds, Class::Loose),
        };
        match loose {
            Some(loose) if claims_tightest => loose,
            _ => Verdict::PASSED.at_distance(loose.map(|loose| loose.ulps)),
        }
    }

    fn decoration(&self, actual: &IntervalValue, claims_tightest: bool) -> Verdict {
        let stated = [self.inner.and_then(|inner| inner.decoration), self.outer.decoration].into_iter().flatten();
        let (Some(weakest), Some(strongest)) = (stated.clone().min(), stated.max()) else { return Verdict::PASSED };
        match actual.decoration {
            Some(found) if found <= strongest && (found >= weakest || !claims_tightest) => Verdict::PASSED,
            Some(found) => Verdict::failed(Class::Decoration, format!("the decoration is {found}, not {strongest}")),
            None => Verdict::failed(Class::Decoration, format!("the result is bare, not {strongest}")),
        }
    }
}

/// The failure of a bound that lies inside the expected one, for `Unsound`, or outside it, for `Loose`.
fn stray_bound(expected: &(Float, Float), actual: &(Float, Float), class: Class) -> Option<Verdict> {
    let inside = class == Class::Unsound;
    [("lower bound", &expected.0, &actual.0, inside), ("upper bound", &expected.1, &actual.1, !inside)]
        .into_iter()
        .filter(|&(_, expected, actual, above)| actual != expected && (actual > expected) == above)
        .map(|(side, expected, actual, _)| off_by(class, side, expected, actual))
        .reduce(Verdict::and)
}
