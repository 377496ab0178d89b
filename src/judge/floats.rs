//! The pass rule of MPFR rows.

use super::difference::{LONGEST_VALUE, aligned, distance, message, ulps};
use super::engine::guarded;
use super::{Class, FloatCall, FloatClaims, FloatEngine, Outcome, Verdict};
use crate::corpus::split::excerpt;
use crate::corpus::{Check, FloatCase};
use crate::float::Rounded;

pub(super) struct FloatJudge {
    pub(super) claims: FloatClaims,
    pub(super) engine: Box<dyn FloatEngine>,
}

impl FloatJudge {
    /// Runs each check that the engine supports; a row with none is unsupported. A dry run passes the others unseen.
    pub(super) fn run(&mut self, case: &FloatCase, dry: bool) -> Verdict {
        let mut worst_pass: Option<f64> = None;
        let mut refusal = None;
        for check in &case.checks {
            let FloatCase { operation, ref operands, integer, .. } = *case;
            let verdict =
                self.run_check(&FloatCall { operation, context: check.context, operands, integer }, check, dry);
            match verdict.outcome {
                Outcome::Unsupported => refusal = refusal.or(Some(verdict)),
                Outcome::Passed => worst_pass = Some(verdict.ulps.max(worst_pass.unwrap_or(0.0))),
                _ => return verdict,
            }
        }
        refusal.filter(|_| worst_pass.is_none()).unwrap_or(Verdict::PASSED.at_distance(worst_pass))
    }

    fn run_check(&mut self, call: &FloatCall<'_>, check: &Check, dry: bool) -> Verdict {
        if let Some(what) = self.claims.lacks(call, check) {
            return Verdict::lacking(&what);
        }
        guarded(|| {
            Ok(match self.engine.supports(call) {
                false => Verdict::lacking("this call"),
                true if dry => Verdict::PASSED,
                true => compare(&self.claims, call, check, &self.engine.evaluate(call)?),
            })
        })
        .unwrap_or_else(Verdict::from)
    }
}

fn compare(claims: &FloatClaims, call: &FloatCall<'_>, check: &Check, actual: &Rounded) -> Verdict {
    let (expected, value) = (&check.value, &actual.value);
    let identical = expected.is_identical(value);
    let equal = identical || expected == value;
    let error = if equal { None } else { ulps(expected, value, check.context) };
    let wrong_flags = (check.flags ^ actual.flags) & check.compared & claims.compared_flags();

    let (class, headline) = if !equal && (claims.ulps == 0 || error.is_none_or(|error| error > f64::from(claims.ulps)))
    {
        (Class::Misrounded, format!("the result is {} the expected value", distance(expected, value, error)))
    } else if equal && !identical && check.signed_zero && claims.signed_zero {
        (Class::ZeroSign, "the zero has the wrong sign".to_owned())
    } else if !wrong_flags.is_empty() {
        let raised = (wrong_flags & actual.flags).names().map(|name| format!("the {name} flag should not be raised"));
        let missing = (wrong_flags & check.flags).names().map(|name| format!("the {name} flag is missing"));
        (Class::Flag, missing.chain(raised).collect::<Vec<_>>().join(", and "))
    } else if claims.compares_ternary() && check.ternary.is_some_and(|ternary| ternary != actual.ternary) {
        (Class::Flag, "the ternary value is wrong".to_owned())
    } else {
        return Verdict::PASSED.at_distance(error);
    };
    Verdict::failed(class, describe(&headline, claims, call, check, actual)).at_distance(error)
}

#[cold]
fn describe(headline: &str, claims: &FloatClaims, call: &FloatCall<'_>, check: &Check, actual: &Rounded) -> String {
    let compared = check.compared & claims.compared_flags();
    let mut sides = aligned(&[&check.value, &actual.value]);
    let details = [(check.ternary, check.flags), (check.ternary.and(Some(actual.ternary)), actual.flags)];
    for (side, (ternary, flags)) in sides.iter_mut().zip(details) {
        if let Some(ternary) = ternary.filter(|_| claims.compares_ternary()) {
            *side += &format!("  ternary {:2}", ternary as i8);
        }
        if !((check.flags | actual.flags) & compared).is_empty() {
            *side += &format!("  flags {}", flags & compared);
        }
    }
    let call = excerpt(&call.to_string(), LONGEST_VALUE).into_owned();
    message(headline, [("call", call)].into_iter().chain(["expected", "actual"].into_iter().zip(sides)))
}
