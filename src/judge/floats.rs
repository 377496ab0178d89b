//! Which calls a float row makes, and how their verdicts add up to the row's.

use smallvec::SmallVec;

use super::comparison::Comparison;
use super::difference::message;
use super::engine::{Answer, guarded};
use super::float_claims::Lack;
use super::link::{Link, Ticket};
use super::tolerance::Allowance;
use super::verdict::{Failure, Part, part_name};
use super::{Class, EngineError, FloatCall, FloatClaims, FloatEngine, Outcome, Tolerance, Verdict, brief};
use crate::corpus::{Check, FloatCase};
use crate::float::{Context, Flags, Float, Format, Tininess};

pub(super) struct FloatJudge {
    pub(super) engines: Vec<(FloatClaims, Box<dyn FloatEngine>)>,
    pub(super) tolerance: Option<Tolerance>,
}

/// A call that a row makes: which check, on which engine, from which format.
pub(super) struct Step {
    check: usize,
    engine: usize,
    source: Option<Format>,
    ticket: Option<Ticket>,
}

pub(super) type Steps = SmallVec<[Step; 1]>;

impl Step {
    fn call<'a>(&self, case: &'a FloatCase) -> FloatCall<'a> {
        call(case, &case.checks[self.check], self.source)
    }
}

fn call<'a>(case: &'a FloatCase, check: &Check, source: Option<Format>) -> FloatCall<'a> {
    FloatCall {
        operation: check.operation,
        context: check.context,
        source,
        operands: &case.operands,
        integer: case.integer,
    }
}

impl FloatJudge {
    /// Whether any engine has this format and rounding.
    pub(super) fn serves(&self, context: Context) -> bool {
        self.engines.iter().any(|(claims, _)| claims.lacks_in(context).is_none())
    }

    /// The calls that the claims cover, less the parts of a general row that are `skipped`. If there are none, or
    /// asking the engine fails, the row's verdict.
    pub(super) fn plan(
        &self,
        case: &mut FloatCase,
        skipped: Option<&dyn Fn(&str) -> bool>,
    ) -> Result<Steps, Box<Verdict>> {
        let (mut plan, mut lack) = (Steps::new(), Lack::Floats);
        for at in 0..case.checks.len() {
            for (index, (claims, engine)) in self.engines.iter().enumerate() {
                let sources = match claims.admit(&call(case, &case.checks[at], case.source), &case.checks[at]) {
                    Ok(sources) => sources,
                    Err(more) => {
                        lack = lack.narrowest(more);
                        continue;
                    }
                };
                follow_tininess(&mut case.checks[at], &claims.tininess);
                for source in sources {
                    let step = Step { check: at, engine: index, source, ticket: None };
                    let call = step.call(case);
                    if !guarded(|| Ok(engine.supports(&call))).map_err(|error| Box::new(error.into()))? {
                        lack = lack.narrowest(Lack::Other("this call"));
                    } else if case.general && skipped.is_some_and(|skipped| skipped(&part_name(source, call.context))) {
                        lack = Lack::Other("a part of this row that the known failures do not skip");
                    } else {
                        plan.push(step);
                    }
                }
                break;
            }
        }
        if plan.is_empty() { Err(Box::new(Verdict::lacking(lack))) } else { Ok(plan) }
    }

    pub(super) fn send(&self, case: &FloatCase, plan: &mut Steps, link: &mut dyn Link) {
        for step in plan {
            step.ticket = link.send_float(&step.call(case), &self.engines[step.engine].0);
        }
    }

    pub(super) fn run(&mut self, case: &FloatCase, plan: &Steps, mut link: Option<&mut dyn Link>) -> Verdict {
        let mut verdict = Verdict { general: case.general, ..Verdict::PASSED };
        let (mut answered, mut refusal) = (false, None);
        let mut stalled = Vec::new();
        for step in plan {
            let (call, check) = (step.call(case), &case.checks[step.check]);
            // After a hang, the other roundings of that format would most likely cost as much again.
            if stalled.contains(&(call.source, call.context.format())) {
                step.ticket.zip(link.as_deref_mut()).into_iter().for_each(|(ticket, link)| link.cancel(ticket));
                continue;
            }
            let (claims, engine) = &mut self.engines[step.engine];
            let answer = match step.ticket.zip(link.as_deref_mut()) {
                Some((ticket, link)) => link.float_result(ticket, &call, claims),
                None => guarded(|| Answer::of(&mut **engine, &call)),
            };
            match answer {
                Ok(actual) => {
                    let allowance = Allowance::of(&call, claims, self.tolerance.as_ref());
                    Comparison { call, check, exact: &case.exact, claims, allowance }.add_to(&mut verdict, &actual);
                    answered = true;
                }
                Err(EngineError::Unclaimed) => {}
                Err(error @ EngineError::Unsupported(_)) => refusal = refusal.or(Some(error)),
                Err(error) => {
                    if matches!(error, EngineError::Hang(_)) {
                        stalled.push((call.source, call.context.format()));
                    }
                    verdict.parts.push(no_result(&call, error));
                    answered = true;
                }
            }
        }
        verdict.conclude(|_| true);
        match refusal.or((!answered).then_some(EngineError::Unclaimed)) {
            Some(refusal) if verdict.outcome == Outcome::Passed => refusal.into(),
            _ => verdict,
        }
    }
}

#[cold]
fn no_result(call: &FloatCall<'_>, error: EngineError) -> Part {
    let Verdict { outcome, message: headline, gave, .. } = error.into();
    let class = if let Outcome::Failed(class) = outcome { class } else { Class::Error };
    let numbers = [super::comparison::operand_texts(call), Vec::new(), Vec::new()];
    let text = message(&headline, [("call", super::comparison::call_text(call))]);
    let failure = Some(Box::new(Failure { class, message: text, gave, numbers }));
    Part {
        operation: call.operation,
        source: call.source,
        context: call.context,
        error: None,
        misrounded: false,
        failure,
    }
}

impl Verdict {
    /// Takes the outcome and the message from the first failed part that `counts`, and names the others.
    pub(super) fn conclude(&mut self, counts: impl Fn(&Part) -> bool) {
        let mut failed =
            self.parts.iter().filter(|part| counts(part)).filter_map(|part| Some((part, part.failure.as_ref()?)));
        let Some((part, first)) = failed.next() else { return };
        let others: Vec<_> = failed.collect();
        self.outcome = Outcome::Failed(first.class);
        self.gave = brief(std::iter::once(first).chain(others.iter().map(|&(_, it)| it)).map(|it| it.gave.clone()));
        self.message =
            if self.general { format!("in {}, {}", part.name(), first.message) } else { first.message.clone() };
        if !others.is_empty() {
            let name = |other: &Part| {
                if other.operation == part.operation { other.name() } else { other.operation.to_string() }
            };
            let names: Vec<_> = others.iter().map(|(other, _)| name(other)).collect();
            self.message = message(&self.message, [("also in", names.join(" "))]);
        }
    }
}

/// Fits a check to an engine that has only the other rule of tininess. The rules differ only where a value below the
/// least normal number is rounded up to it.
#[inline]
fn follow_tininess(check: &mut Check, offered: &[Tininess]) {
    let Some(&other) = offered.first().filter(|_| !offered.contains(&check.context.tininess())) else { return };
    check.context = check.context.with_tininess(other);
    let least = check.context.format().and_then(|format| Float::ONE.scale(format.min_exponent()).ok());
    let is_least = |x: &Float| Some(x.abs()) == least;
    match (other, check.before_rounding, check.ternary) {
        (Tininess::BeforeRounding, Some(given), _) => (check.flags, check.compared) = given,
        _ if !is_least(&check.value) && !check.second.as_ref().is_some_and(is_least) => {}
        (Tininess::BeforeRounding, _, Some(ternary)) if is_least(&check.value) => {
            if ternary.is_ne() && ternary.is_lt() == check.value.is_sign_negative() {
                check.flags |= Flags::UNDERFLOW;
            }
        }
        // What is tiny after rounding is tiny before it.
        (Tininess::BeforeRounding, ..) if check.flags.contains(Flags::UNDERFLOW) => {}
        (Tininess::AfterRounding, ..) if !check.flags.contains(Flags::UNDERFLOW) => {}
        _ => check.compared = check.compared & (Flags::ALL ^ Flags::UNDERFLOW),
    }
}
