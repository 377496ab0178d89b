//! Generated cases for interval engines.

use lastbit::corpus::Document;
use lastbit::interval::{Evaluation, Operation, Value};
use lastbit::judge::{EngineError, Engines, IntervalCall, IntervalClaims, IntervalEngine, Judge, Native, Outcome};
use lastbit::plumbing::add_statements;
use lastbit::sweep::Budget;
use lastbit::sweep::intervals::IntervalSweep;
use lastbit::{Float, Round};

/// Our engine, but the upper bound of `exp` is a step too low, and that of `sqrt` three too high.
struct Skewed;

impl IntervalEngine for Skewed {
    fn claims(&self) -> IntervalClaims {
        IntervalClaims { tightest: false, ..IntervalClaims::default() }
    }

    fn evaluate(&mut self, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        let mut evaluation = IntervalEngine::evaluate(&mut Native, call)?;
        if let Value::Interval(result) = &mut evaluation.results[0]
            && let Some((lower, upper)) = &mut result.bounds
            && (1.25..1.75).contains(&upper.to_f64(Round::Up))
            && lower < upper
        {
            let steps = if call.operation == Operation::Exp { -1.0 } else { 3.0 };
            *upper = Float::from(upper.to_f64(Round::Up) + steps * f64::EPSILON);
        }
        Ok(evaluation)
    }
}

fn sweep(engines: Engines, count: u64) -> IntervalSweep {
    let mut sweep = IntervalSweep::new(engines).unwrap();
    sweep.budget = Budget::Count(count);
    sweep
}

#[test]
fn every_operation_has_cases_that_our_engine_passes() {
    let mut sweep = sweep(Engines::native(), 30);
    for &operation in Operation::ALL {
        let summary = sweep.run(operation, |_| true);
        assert!(summary.passed() && summary.inputs == 30 && summary.loose == 0, "{summary}");
    }
}

#[test]
fn what_is_unsound_fails_and_what_is_loose_is_measured() {
    let mut sweep = sweep(Engines::default().intervals(Skewed), 1000);
    let (unsound, loose) = (sweep.run(Operation::Exp, |_| true), sweep.run(Operation::Sqrt, |_| true));
    assert!(unsound.unsound > 0 && unsound.failed == unsound.unsound, "{unsound}");
    assert!(loose.passed() && loose.loose > 0 && loose.max_error == 3.0, "{loose}");
    sweep.max_error = Some(2.0);
    assert_eq!(sweep.run(Operation::Sqrt, |_| true).failed, loose.loose);

    let (file, _) = add_statements(b"", &unsound.statements()).unwrap();
    let (mut ours, mut theirs) = (Judge::new(Engines::native()), Judge::new(Engines::default().intervals(Skewed)));
    for row in Document::read_strict(file, None).unwrap().rows() {
        assert!(
            ours.run(&row).outcome == Outcome::Passed && theirs.run(&row).outcome != Outcome::Passed,
            "{}",
            row.text
        );
    }
}
