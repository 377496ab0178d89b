//! Tolerances, which excuse the rounding error of an approximated function and nothing else.

use super::difference::error_in_ulps;
use super::{Bounds, FloatCall, FloatClaims, open};
use crate::corpus::fields::can_be_result;
use crate::float::{Float, Nature, Results};

/// A tolerance that takes the place of the one that an engine claims.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Tolerance {
    /// So many steps from the correctly rounded value. 0 is correct rounding.
    Ulps(u32),
    /// So many ulps from the exact value.
    MaxError(f64),
    /// As [`Self::MaxError`], for each function, format and rounding. One with no line must round correctly.
    Bounds(Bounds),
}

/// The tolerance of one call. Each limit that is there must hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    ulps: Option<f64>,
    pub(super) max_error: Option<f64>,
}

impl Allowance {
    /// `None` if the call is held to correct rounding.
    #[inline]
    pub(super) fn of(call: &FloatCall<'_>, claims: &FloatClaims, tolerance: Option<&Tolerance>) -> Option<Self> {
        let (ulps, max_error) = match tolerance {
            _ if call.operation.nature() != Nature::Approximated => return None,
            None => (claims.ulps, claims.max_error),
            Some(&Tolerance::Ulps(ulps)) => (ulps, None),
            Some(&Tolerance::MaxError(bound)) => (0, Some(bound)),
            Some(Tolerance::Bounds(bounds)) => {
                let format = call.context.format().or_else(|| claims.format_like(call.context));
                (0, Some(bounds.get(call.operation, format, call.context.rounding()).unwrap_or(0.0)))
            }
        };
        (ulps > 0 || max_error.is_some()).then(|| Self { ulps: (ulps > 0).then_some(ulps.into()), max_error })
    }

    pub(super) fn excuses(self, steps: f64, error: f64) -> bool {
        self.ulps.is_none_or(|most| steps <= most) && self.max_error.is_none_or(|most| error <= most)
    }

    /// Whether a result that is this far off may lie on either side of the least normal number.
    pub(super) fn reaches_least_normal(self, call: &FloatCall<'_>, expected: &Float) -> bool {
        let Some(Ok(least)) = call.context.format().map(|format| Float::ONE.scale(format.min_exponent())) else {
            return false;
        };
        // The exact value is up to a step from the expected one. A wrong flag is no rounding error, so however wide
        // the tolerance is, it reaches no further than half way to zero.
        let reach = self.ulps.unwrap_or(0.0).max(self.max_error.map_or(0.0, |most| most + 1.0));
        let half_way = 2_f64.powf(f64::from(call.context.precision()) - 2.0);
        error_in_ulps(&expected.abs(), &least, call.context) <= reach.min(half_way)
    }

    /// What a pass does not show under a tolerance.
    pub(super) fn not_compared(claims: &FloatClaims, tolerance: Option<&Tolerance>) -> Vec<String> {
        let steps = |ulps: u32| (ulps > 0).then(|| format!("errors up to {ulps} ulp"));
        let error = |bound: f64| format!("errors up to {bound} ulp from the exact value");
        let excused: Vec<_> = match tolerance {
            None => steps(claims.ulps).into_iter().chain(claims.max_error.map(error)).collect(),
            Some(&Tolerance::Ulps(ulps)) => steps(ulps).into_iter().collect(),
            Some(&Tolerance::MaxError(bound)) if bound.is_infinite() => vec!["the size of rounding errors".to_owned()],
            Some(&Tolerance::MaxError(bound)) => vec![error(bound)],
            Some(Tolerance::Bounds(_)) => vec!["errors within the bounds file".to_owned()],
        };
        let reports_more = claims.ternary || (claims.flags.contains(crate::Flags::INEXACT) && !claims.annex_f);
        let more = "the ternary value and the inexact flag of approximated functions".to_owned();
        let more = (reports_more && !excused.is_empty()).then_some(more);
        excused.into_iter().chain(more).collect()
    }
}

/// How one result differs from the correctly rounded one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deviation {
    /// Not at all, or only in what the standards leave open.
    None,
    /// In the sign of a zero.
    ZeroSign,
    /// In a way that no tolerance excuses, for this reason.
    Strict(&'static str),
    /// By a rounding error, which a tolerance may excuse.
    Off,
}

impl Deviation {
    /// Compares the result at position `at`. `first` is the expected first result, and `is_exact` says whether
    /// `expected` is the exact value; it is asked only if that matters.
    #[inline]
    pub(crate) fn of(
        call: &FloatCall<'_>,
        at: usize,
        first: &Float,
        expected: &Float,
        actual: &Float,
        is_exact: impl FnOnce() -> bool,
    ) -> Self {
        if expected.is_identical(actual) || open::allows(call, at, first, expected, actual) {
            return Self::None;
        }
        let is_special = |x: &Float| x.exponent().is_none();
        let has_special_operand = call.operands.iter().any(is_special)
            || (call.operation.operands().integer_position() == Some(1) && call.integer == 0);
        let is_integer = call.operation.results() == Results::FloatAndInteger && at == 1;
        Self::Strict(match () {
            () if expected == actual => return Self::ZeroSign,
            () if call.operation.nature() != Nature::Approximated || is_integer => {
                "IEEE 754 or C determines it exactly"
            }
            () if !expected.is_finite() || !actual.is_finite() => {
                "NaN, an infinity and a number never stand for each other"
            }
            () if expected.is_sign_negative() != actual.is_sign_negative() => "its sign is wrong",
            () if !can_be_result(call.operation, at, call.context, actual) => "it is not a number of the context",
            () if (expected.is_zero() || has_special_operand) && is_exact() => "the result is exact for these operands",
            () => return Self::Off,
        })
    }
}
