//! Generated cases for an interval engine: what is unsound, and how loose the rest is.
//!
//! ```
//! use lastbit::interval::Operation;
//! use lastbit::judge::Engines;
//! use lastbit::sweep::{Budget, intervals::IntervalSweep};
//!
//! let mut sweep = IntervalSweep::new(Engines::native())?;
//! sweep.budget = Budget::Count(100);
//! let summary = sweep.run(Operation::Exp, |_| true);
//! assert_eq!((summary.inputs, summary.failed, summary.loose), (100, 0, 0));
//! # Ok::<(), lastbit::sweep::SweepError>(())
//! ```

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::time::Instant;

use serde::Serialize;

use super::summary::{DECIMALS, SHOWN, as_text};
use super::{Budget, KEPT_FAILURES, Progress, SweepError};
use crate::corpus::{Row, RowFormat};
use crate::generate::{self, Draw};
use crate::interval::{Evaluation, Operation};
use crate::judge::difference::show_error_to;
use crate::judge::{Class, EngineError, Engines, IntervalCall, IntervalClaims, IntervalEngine, Judge, Outcome};
use crate::report::rows::tightest_statement;

/// The cases for each operation, unless the budget says otherwise.
pub const DEFAULT_COUNT: u64 = 10_000;

/// An interval engine, and how to try it. Bounds are in binary64, and the expected results are lastbit's own.
#[non_exhaustive]
pub struct IntervalSweep {
    /// When the cases of one operation end.
    pub budget: Budget,
    /// The seed of the cases.
    pub seed: u64,
    /// A result fails if a bound is looser than this many ulps. With none, any enclosure passes.
    pub max_error: Option<f64>,
    claims: IntervalClaims,
    /// Judges of the one engine: as if it claimed the tightest results, and as if it did not.
    exacting: Judge,
    lenient: Judge,
}

/// What the cases of one operation showed. It displays as a report, and serialises as one result of `--json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct IntervalSummary {
    /// The operation.
    #[serde(rename = "function", serialize_with = "as_text")]
    pub operation: Operation,
    /// Whether it was interrupted, or ended at a crash or a hang.
    pub partial: bool,
    /// The cases that were judged.
    pub inputs: u64,
    /// Those that are unsound, wrong in another way, or looser than the bound.
    pub failed: u64,
    /// Those whose result misses part of the true set.
    pub unsound: u64,
    /// Those that are sound, but wider or more weakly decorated than the tightest result.
    pub loose: u64,
    /// Those of the loose ones that no number of ulps describes, such as an infinite bound for a finite one.
    pub unbounded: u64,
    /// The cases that the engine's claims do not cover.
    pub skipped: u64,
    /// How far a sound bound was from the tightest at most, in ulps.
    pub max_error: f64,
    /// The ITL statement that showed it.
    pub worst_statement: Option<String>,
    /// The first failures: each one's statement, and what is wrong.
    pub failures: Vec<(String, String)>,
}

/// One engine behind two sets of claims.
struct Claiming(Rc<RefCell<Box<dyn IntervalEngine>>>, IntervalClaims);

impl IntervalEngine for Claiming {
    fn claims(&self) -> IntervalClaims {
        self.1.clone()
    }

    fn supports(&self, call: &IntervalCall<'_>) -> bool {
        self.0.borrow().supports(call)
    }

    fn evaluate(&mut self, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        self.0.borrow_mut().evaluate(call)
    }
}

impl IntervalSweep {
    /// A sweep of the interval engine among these.
    ///
    /// # Errors
    /// If there is none.
    pub fn new(engines: Engines) -> Result<Self, SweepError> {
        let engine = engines.intervals.ok_or(EngineError::Unsupported("the engine lacks intervals".to_owned()))?;
        let (claims, engine) = (engine.claims(), Rc::new(RefCell::new(engine)));
        let [exacting, lenient] = [true, false].map(|tightest| {
            let engine = Claiming(Rc::clone(&engine), IntervalClaims { tightest, ..claims.clone() });
            Judge::new(Engines::default().intervals(engine)).with_errata(false)
        });
        Ok(Self { budget: Budget::Count(DEFAULT_COUNT), seed: 0, max_error: None, claims, exacting, lenient })
    }

    /// The operations that the engine claims.
    pub fn operations(&self) -> &[Operation] {
        &self.claims.operations
    }

    /// Tries one operation. `goes_on` is called before each case, and interrupts the sweep by returning `false`.
    pub fn run(&mut self, operation: Operation, mut goes_on: impl FnMut(&Progress) -> bool) -> IntervalSummary {
        let (start, mut draw) = (Instant::now(), Draw::new(self.seed, operation.name()));
        let mut found = IntervalSummary::new(operation);
        for tried in 0.. {
            let done = match self.budget {
                Budget::Count(count) if tried >= count => break,
                Budget::Count(count) => tried as f64 / count as f64,
                Budget::Time(limit) if start.elapsed() >= limit => break,
                Budget::Time(limit) => start.elapsed().div_duration_f64(limit),
            };
            let IntervalSummary { inputs, failed, max_error, .. } = found;
            found.partial |= !goes_on(&Progress { done, inputs, failed, max_error });
            if found.partial {
                break;
            }
            let forms = generate::intervals::forms(operation);
            let decorated = if self.claims.decorations { draw.pick(forms) } else { forms[0] };
            match tightest_statement(operation, &generate::intervals::operands(&mut draw, operation, decorated)) {
                Some(statement) => self.judge(statement, &mut found),
                None => found.skipped += 1,
            }
        }
        found
    }

    fn judge(&mut self, statement: String, found: &mut IntervalSummary) {
        let row = Row { format: RowFormat::Itl, line: 1, text: &statement, testcase: Some(("sweep", 1)), fault: None };
        let exacting = self.exacting.run(&row);
        let verdict = match exacting.outcome {
            Outcome::Passed => return found.inputs += 1,
            Outcome::Unsupported | Outcome::Diagnostic => return found.skipped += 1,
            Outcome::Failed(Class::Loose | Class::Decoration) => Some(self.lenient.run(&row)),
            Outcome::Failed(_) => None,
        };
        found.inputs += 1;
        if verdict.as_ref().is_some_and(|lenient| lenient.outcome == Outcome::Passed) {
            let unbounded = exacting.outcome == Outcome::Failed(Class::Loose) && exacting.ulps == 0.0;
            found.loose += 1;
            found.unbounded += u64::from(unbounded);
            if exacting.ulps > found.max_error {
                (found.max_error, found.worst_statement) = (exacting.ulps, Some(statement.clone()));
            }
            if self.max_error.is_some_and(|bound| unbounded || exacting.ulps > bound) {
                found.fail(statement, &exacting);
            }
            return;
        }
        let verdict = verdict.unwrap_or(exacting);
        found.unsound += u64::from(verdict.outcome == Outcome::Failed(Class::Unsound));
        found.fail(statement, &verdict);
        // Each crash or hang costs a restart.
        found.partial = verdict.outcome == Outcome::Failed(Class::Hang)
            || verdict.outcome == Outcome::Failed(Class::Error) && found.failures.len() == KEPT_FAILURES;
    }
}

impl fmt::Debug for IntervalSweep {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("IntervalSweep")
            .field("budget", &self.budget)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl IntervalSummary {
    fn new(operation: Operation) -> Self {
        let [inputs, failed, unsound, loose, unbounded, skipped] = [0; 6];
        let (partial, max_error, worst_statement, failures) = (false, 0.0, None, Vec::new());
        Self {
            operation,
            partial,
            inputs,
            failed,
            unsound,
            loose,
            unbounded,
            skipped,
            max_error,
            worst_statement,
            failures,
        }
    }

    fn fail(&mut self, statement: String, verdict: &impl fmt::Display) {
        self.failed += 1;
        if self.failures.len() < KEPT_FAILURES && self.failures.iter().all(|(known, _)| *known != statement) {
            self.failures.push((statement, verdict.to_string()));
        }
    }

    /// Whether it ran to its end, judged at least one case, and none failed.
    pub fn passed(&self) -> bool {
        !self.partial && self.failed == 0 && self.inputs > 0
    }

    /// The statements of the kept failures, and of the loosest result.
    pub fn statements(&self) -> Vec<String> {
        self.failures.iter().map(|(statement, _)| statement).chain(&self.worst_statement).cloned().collect()
    }
}

impl fmt::Display for IntervalSummary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { operation, inputs, failed, unsound, loose, unbounded, skipped, max_error, .. } = self;
        let partial = if self.partial { "PARTIAL, after " } else { "" };
        write!(formatter, "{operation}: {partial}{inputs} cases, {failed} failed, {unsound} unsound, {loose} loose")?;
        if *unbounded > 0 {
            write!(formatter, " ({unbounded} without bound)")?;
        }
        if *skipped > 0 {
            write!(formatter, ", {skipped} more skipped as unsupported")?;
        }
        if let Some(statement) = &self.worst_statement {
            write!(formatter, "\n  loosest by {} ulp: {statement}", show_error_to(DECIMALS, *max_error))?;
        }
        let mut shown = self.failures.iter().take(SHOWN);
        shown.try_for_each(|(statement, why)| {
            write!(formatter, "\n  failed: {statement}\n    {}", why.replace('\n', "\n    "))
        })
    }
}
