//! The pass rule of one float call.

use std::cell::LazyCell;

use super::difference::{LONGEST_VALUE, aligned, distance, error_in_ulps, message, show_error};
use super::engine::Answer;
use super::tolerance::{Allowance, Deviation};
use super::verdict::{Failure, Part};
use super::{Class, FloatCall, FloatClaims, Native, Verdict, brief, open};
use crate::corpus::Check;
use crate::corpus::split::excerpt;
use crate::float::{Context, Flags, Float, MAX_PRECISION, Nature, Operation, Results, Round};

/// Bits past the result's to which an exact value is computed. Its error then changes no figure by 2^-24 ulp.
const SPARE_BITS: u32 = 24;

/// The exact results, which are computed only if they are needed.
type Exact<F> = LazyCell<Vec<Float>, F>;

pub(super) struct Comparison<'a> {
    pub(super) call: FloatCall<'a>,
    pub(super) check: &'a Check,
    /// The exact results, if the row gives them.
    pub(super) exact: &'a [Float],
    pub(super) claims: &'a FloatClaims,
    pub(super) allowance: Option<Allowance>,
}

/// What the results of a call came to.
#[derive(Default)]
struct Findings {
    steps: f64,
    error: Option<f64>,
    misrounded: bool,
    fault: Option<(Class, String)>,
}

impl Comparison<'_> {
    /// Judges the call, and adds it to its row's verdict if there is anything to say of it.
    #[inline]
    pub(super) fn add_to(&self, verdict: &mut Verdict, actual: &Answer) {
        let Self { call, check, .. } = self;
        let is_plainly_right = check.second.is_none()
            && check.value.is_identical(&actual.first.value)
            && ((check.flags ^ actual.first.flags) & check.compared & self.claims.flags).is_empty()
            && (!self.claims.ternary || check.ternary.is_none_or(|ternary| ternary == actual.first.ternary));
        if is_plainly_right && !verdict.general {
            return;
        }
        let exact = LazyCell::new(|| self.exact_results());
        let Findings { steps, error, misrounded, fault } = self.compare_values(actual, &exact);
        let fault = fault.or_else(|| (!is_plainly_right).then(|| self.compare_flags(actual, &exact))?);
        let failure = fault.map(|(class, headline)| Box::new(self.failure(class, &headline, error, actual, &exact)));
        verdict.ulps = verdict.ulps.max(steps);
        let FloatCall { operation, source, context, .. } = *call;
        let context = self.claims.format_like(context).map_or(context, |it| Context::ieee(it, context.rounding()));
        verdict.parts.push(Part { operation, source, context, error, misrounded, failure });
    }

    fn expected(&self) -> impl Iterator<Item = &Float> {
        std::iter::once(&self.check.value).chain(&self.check.second)
    }

    /// The exact results, rounded to odd, from the row or else from our engine. There are none if that would take
    /// long, or if they do not round to what the row expects: the row has the last word.
    fn exact_results(&self) -> Vec<Float> {
        let needed = self.allowance.is_some_and(|allowance| allowance.max_error.is_some());
        if !self.exact.is_empty()
            || self.call.operation.nature() == Nature::Discrete
            || !(needed || self.call.is_quick())
        {
            return self.exact.to_vec();
        }
        let precision = (self.call.context.precision() + SPARE_BITS).min(MAX_PRECISION);
        let wider = Context::unbounded(precision, Round::Odd).map(|context| FloatCall { context, ..self.call });
        let Ok(Ok(Answer { first, second })) = wider.map(|call| Answer::of(&mut Native, &call)) else {
            return Vec::new();
        };
        let exact: Vec<Float> = std::iter::once(first.value).chain(second).collect();
        let agrees =
            |(exact, expected): (&Float, &Float)| self.call.context.round(exact).is_ok_and(|it| it.value == *expected);
        if exact.iter().zip(self.expected()).all(agrees) { exact } else { Vec::new() }
    }

    fn is_exact(&self, at: usize, exact: &Exact<impl FnOnce() -> Vec<Float>>) -> bool {
        let check = self.check;
        match (check.ternary, &check.second) {
            (Some(ternary), _) if at == 0 => ternary.is_eq(),
            (_, None) if check.compared.contains(Flags::INEXACT) => !check.flags.contains(Flags::INEXACT),
            _ if !(check.flags & (Flags::OVERFLOW | Flags::UNDERFLOW)).is_empty() && check.second.is_none() => false,
            _ => exact.get(at).is_none_or(|exact| Some(exact) == self.expected().nth(at)),
        }
    }

    fn compare_values(&self, actual: &Answer, exact: &Exact<impl FnOnce() -> Vec<Float>>) -> Findings {
        let (call, context) = (&self.call, self.call.context);
        let signed_zero = self.check.signed_zero && self.claims.signed_zero;
        // Rows of other formats give some integer for an invalid conversion.
        let is_invalid = call.operation.results() == Results::Integer && self.check.flags.contains(Flags::INVALID);
        let results = std::iter::once(&actual.first.value).chain(&actual.second);
        let mut found = Findings::default();
        for (at, (expected, actual)) in self.expected().zip(results).enumerate().filter(|_| !is_invalid) {
            let is_float = matches!(
                (call.operation.results(), at),
                (Results::TwoFloats, _) | (Results::Float | Results::FloatAndInteger, 0)
            );
            let unsigned;
            let actual = if actual.is_zero() && !signed_zero {
                unsigned = if expected.is_sign_negative() { Float::NEG_ZERO } else { Float::ZERO };
                &unsigned
            } else {
                actual
            };
            let noun = ["result", "second result"][at];
            let deviation = Deviation::of(call, at, &self.check.value, expected, actual, || self.is_exact(at, exact));
            let fault = match deviation {
                Deviation::None => {
                    // A result that overflows as it should has no error to speak of.
                    if let Some(exact) =
                        self.exact.get(at).filter(|_| is_float && !self.check.flags.contains(Flags::OVERFLOW))
                    {
                        let error = if actual.is_finite() { error_in_ulps(actual, exact, context) } else { 0.0 };
                        found.error = Some(found.error.unwrap_or(0.0).max(error));
                    }
                    None
                }
                Deviation::ZeroSign => Some((Class::ZeroSign, "the zero has the wrong sign".to_owned())),
                _ if !is_float => {
                    found.misrounded = true;
                    Some((
                        Class::Misrounded,
                        format!("the {noun} is {}, not {}", whole_number(actual), whole_number(expected)),
                    ))
                }
                Deviation::Strict(_) | Deviation::Off => {
                    let steps = if expected.is_nan() && actual.is_nan() {
                        f64::INFINITY
                    } else {
                        error_in_ulps(actual, expected, context)
                    };
                    let error = exact
                        .get(at)
                        .filter(|_| steps.is_finite())
                        .map_or(steps, |exact| error_in_ulps(actual, exact, context));
                    (found.steps, found.misrounded) = (found.steps.max(steps), true);
                    found.error = Some(found.error.unwrap_or(0.0).max(error));
                    let headline = || format!("the {noun} is {}", distance(expected, actual, steps, "value"));
                    match (deviation, self.allowance) {
                        (Deviation::Off, Some(allowance)) if allowance.excuses(steps, error) => None,
                        (Deviation::Strict(reason), Some(_)) if steps.is_finite() => {
                            Some((Class::Misrounded, format!("{}, and no tolerance applies: {reason}", headline())))
                        }
                        _ => Some((Class::Misrounded, headline())),
                    }
                }
            };
            found.fault = found.fault.or(fault);
        }
        found
    }

    fn compared_flags(&self, exact: &Exact<impl FnOnce() -> Vec<Float>>) -> Flags {
        let (call, check) = (&self.call, self.check);
        let mut open = open::flags(call);
        if self.claims.annex_f {
            open |= open::flags_in_c(call);
        }
        if self.allowance.is_some() {
            open |= Flags::INEXACT;
        }
        let has_leeway =
            self.allowance.is_some() || (self.claims.annex_f && call.operation.nature() == Nature::Approximated);
        let at_threshold = |x| self.allowance.is_some_and(|allowance| allowance.reaches_least_normal(call, x));
        if has_leeway && (self.expected().any(at_threshold) || self.is_exact(0, exact)) {
            open |= Flags::UNDERFLOW;
        }
        check.compared & self.claims.flags & (Flags::ALL ^ open)
    }

    fn compares_ternary(&self) -> bool {
        let is_open = self.call.operation.results() == Results::Integer && self.check.flags.contains(Flags::INVALID);
        self.claims.ternary && self.allowance.is_none() && !is_open
    }

    fn compare_flags(&self, actual: &Answer, exact: &Exact<impl FnOnce() -> Vec<Float>>) -> Option<(Class, String)> {
        let (check, actual) = (self.check, &actual.first);
        let differing = (check.flags ^ actual.flags) & check.compared & self.claims.flags;
        let wrong = if differing.is_empty() { differing } else { differing & self.compared_flags(exact) };
        if !wrong.is_empty() {
            let raised = (wrong & actual.flags).names().map(|name| format!("the {name} flag should not be raised"));
            let missing = (wrong & check.flags).names().map(|name| format!("the {name} flag is missing"));
            return Some((Class::Flag, missing.chain(raised).collect::<Vec<_>>().join(", and ")));
        }
        let is_wrong = self.compares_ternary() && check.ternary.is_some_and(|ternary| ternary != actual.ternary);
        is_wrong.then(|| (Class::Flag, "the ternary value is wrong".to_owned()))
    }

    #[cold]
    fn failure(
        &self,
        class: Class,
        headline: &str,
        error: Option<f64>,
        actual: &Answer,
        exact: &Exact<impl FnOnce() -> Vec<Float>>,
    ) -> Failure {
        let (call, check, Answer { first, second }) = (&self.call, self.check, actual);
        let compared = self.compared_flags(exact);
        let mut sides = aligned(&[&check.value, &first.value]);
        if let (Some(expected), Some(actual)) = (&check.second, second) {
            sides.iter_mut().zip(aligned(&[expected, actual])).for_each(|(side, text)| *side += &format!("  {text}"));
        }
        let mut gave: Vec<String> = std::iter::once(&first.value).chain(second).map(ToString::to_string).collect();
        let shorten = |text: &String| excerpt(text, LONGEST_VALUE).into_owned();
        let expected = self.expected().map(|x| shorten(&x.to_string())).collect();
        let numbers = [operand_texts(call), expected, gave.iter().map(shorten).collect()];
        if let Some(ternary) = check.ternary.filter(|_| self.compares_ternary()) {
            sides
                .iter_mut()
                .zip([ternary, first.ternary])
                .for_each(|(side, it)| *side += &format!("  ternary {:2}", it as i8));
            gave.push((first.ternary as i8).to_string());
        }
        if !((check.flags | first.flags) & compared).is_empty() {
            sides
                .iter_mut()
                .zip([check.flags, first.flags])
                .for_each(|(side, it)| *side += &format!("  flags {}", it & compared));
            gave.push((first.flags & compared).to_string());
        }

        let mut lines = vec![("call", call_text(call))];
        lines.extend(["expected", "actual"].into_iter().zip(sides));
        if let Some(error) = error.filter(|error| class == Class::Misrounded && error.is_finite() && !exact.is_empty())
        {
            lines.push(("error", format!("{} ulp from the exact value", show_error(error))));
            let bound = self.allowance.and_then(|allowance| allowance.max_error).filter(|&bound| bound < error);
            lines.extend(bound.map(|bound| ("bound", format!("{bound} ulp"))));
        }
        let is_rounded_away = |x: &Float| match call.operands {
            [operand] => !operand.is_integer() && operand.round_to_integer(Round::NearestAway) == *x,
            _ => false,
        };
        if call.operation == Operation::Round && (is_rounded_away(&check.value) != is_rounded_away(&first.value)) {
            lines.push(("note", "`round` rounds into the context; C's round is `roundaway`".to_owned()));
        }
        Failure { class, message: message(headline, lines), gave: brief(gave), numbers }
    }
}

fn whole_number(x: &Float) -> String {
    let small = x.is_integer() && x.exponent().is_none_or(|exponent| exponent < 128);
    let decimal = small.then(|| x.to_i128(Round::TowardZero)).flatten().map(|integer| integer.to_string());
    decimal.unwrap_or_else(|| excerpt(&x.to_string(), 80).into_owned())
}

pub(super) fn call_text(call: &FloatCall<'_>) -> String {
    excerpt(&call.to_string(), LONGEST_VALUE).into_owned()
}

pub(crate) fn operand_texts(call: &FloatCall<'_>) -> Vec<String> {
    call.operand_fields().to_string().split_whitespace().map(|text| excerpt(text, LONGEST_VALUE).into_owned()).collect()
}
