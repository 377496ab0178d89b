//! Runs rows on an engine and applies their pass rules. It does no I/O.
//!
//! ```
//! use lastbit::corpus::Document;
//! use lastbit::judge::{Class, Engines, Judge, Outcome};
//!
//! let document = Document::read("sqrt 53 n 4 = 2 0 -\nsqrt 53 n 4 = 3 0 -\n", None)?;
//! let mut judge = Judge::new(Engines::native());
//! let outcomes: Vec<_> = document.rows().map(|row| judge.run(&row).outcome).collect();
//! assert_eq!(outcomes, [Outcome::Passed, Outcome::Failed(Class::Misrounded)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claims;
pub(crate) mod difference;
pub(crate) mod engine;
mod floats;
mod intervals;
mod known;
mod verdict;

pub use claims::{FloatClaims, IntervalClaims};
pub use engine::{
    EngineError, Engines, FloatCall, FloatEngine, IntervalCall, IntervalEngine, Native, round_truncated, value_only,
};
pub use known::{KnownFailures, KnownFailuresError, Observed};
pub use verdict::{Class, Counts, Outcome, Verdict};

use crate::corpus::{Case, Erratum, Row};
use floats::FloatJudge;
use intervals::IntervalJudge;

/// Engines, and the settings under which their rows are judged.
pub struct Judge {
    floats: Option<FloatJudge>,
    intervals: Option<IntervalJudge>,
    precision: u32,
    errata: bool,
}

impl Judge {
    /// A judge that runs ITL statements in binary64, with the errata.
    pub fn new(engines: Engines) -> Self {
        Self {
            floats: engines.floats.map(|engine| FloatJudge { claims: engine.claims(), engine }),
            intervals: engines.intervals.map(|engine| IntervalJudge { claims: engine.claims(), engine }),
            precision: 53,
            errata: true,
        }
    }

    /// Reads the operands of ITL statements, and runs them, at this many bits.
    #[must_use]
    pub fn with_precision(self, precision: u32) -> Self {
        Self { precision, ..self }
    }

    /// Turns the errata on or off.
    #[must_use]
    pub fn with_errata(self, errata: bool) -> Self {
        Self { errata, ..self }
    }

    /// Reads a row, runs it and judges the result.
    pub fn run(&mut self, row: &Row<'_>) -> Verdict {
        self.decide(row, false)
    }

    /// Why the row is unsupported, if it is. This evaluates nothing.
    pub fn unsupported(&mut self, row: &Row<'_>) -> Option<String> {
        let verdict = self.decide(row, true);
        (verdict.outcome == Outcome::Unsupported).then_some(verdict.message)
    }

    /// What the engines do not claim, and so what a pass does not show.
    pub fn not_compared(&self) -> Vec<String> {
        let floats = self.floats.iter().flat_map(|judge| judge.claims.not_compared());
        floats.chain(self.intervals.iter().flat_map(|judge| judge.claims.not_compared())).collect()
    }

    fn decide(&mut self, row: &Row<'_>, dry: bool) -> Verdict {
        let published = self.decide_as_written(row, dry);
        // An erratum changes what is expected, so it cannot mend a call that gave no result.
        let settled =
            matches!(published.outcome, Outcome::Passed | Outcome::Unsupported | Outcome::Failed(Class::Hang));
        if settled || !self.errata {
            return published;
        }
        let Some(text) = Erratum::correct(row) else { return published };
        let corrected = self.decide_as_written(&Row { text: &text, ..*row }, dry);
        match corrected.outcome {
            Outcome::Passed => Verdict { erratum: true, ..corrected },
            _ => Verdict { message: difference::message(&corrected.message, [("erratum", text)]), ..corrected },
        }
    }

    fn decide_as_written(&mut self, row: &Row<'_>, dry: bool) -> Verdict {
        match Case::read(row, self.precision) {
            Ok(Case::Float(ref case)) => match &mut self.floats {
                Some(judge) => judge.run(case, dry),
                None => Verdict::lacking("floats"),
            },
            Ok(Case::Interval(case)) => match &mut self.intervals {
                Some(judge) => judge.run(case, self.precision, dry),
                None => Verdict::lacking("intervals"),
            },
            Ok(Case::Unknown(reason)) => Verdict::new(Outcome::Unsupported, reason),
            Err(diagnostic) => Verdict::new(Outcome::Diagnostic, diagnostic.0),
        }
    }
}
