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

mod bounds;
pub(crate) mod comparison;
pub(crate) mod difference;
pub(crate) mod engine;
mod engines;
mod float_claims;
mod floats;
mod interval_claims;
mod interval_text;
mod intervals;
pub(crate) mod known;
pub(crate) mod link;
mod open;
mod text_file;
pub(crate) mod tolerance;
pub(crate) mod verdict;
mod wide_bounds;

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

pub use bounds::{Bounds, BoundsError};
pub use difference::error_in_ulps;
pub use engine::{EngineError, FloatCall, FloatEngine, IntervalCall, IntervalEngine, round_truncated, value_only};
pub use engines::{Engines, Native};
pub use float_claims::FloatClaims;
use floats::{FloatJudge, Steps};
pub use interval_claims::IntervalClaims;
use intervals::IntervalJudge;
use link::{Link, Ticket};
pub(crate) use text_file::TextFile;
use tolerance::Allowance;
pub(crate) use tolerance::Deviation;
pub use tolerance::Tolerance;
pub use verdict::{Class, Counts, Outcome, Verdict};

use crate::corpus::case::BINARY64_BOUNDS;
use crate::corpus::{self, Case, Erratum, FloatCase, IntervalCase, Row};

/// Engines, and the settings under which their rows are judged.
pub struct Judge {
    floats: FloatJudge,
    intervals: Option<IntervalJudge>,
    link: Option<Rc<RefCell<dyn Link>>>,
    precision: u32,
    errata: bool,
}

/// A row that has been read, and fitted to the claims. Another process may already be at work on its calls.
#[expect(clippy::large_enum_variant, reason = "a box would cost each float row an allocation")]
enum Started {
    Settled(Verdict),
    Float(FloatCase, Steps),
    Interval(IntervalCase, Option<Ticket>),
}

impl Judge {
    /// A judge that runs ITL statements in binary64, with the errata.
    pub fn new(engines: Engines) -> Self {
        let floats = engines.floats.into_iter().map(|engine| (engine.claims(), engine)).collect();
        Self {
            floats: FloatJudge { engines: floats, tolerance: None },
            intervals: engines.intervals.map(|engine| IntervalJudge { claims: engine.claims(), engine }),
            link: engines.link,
            precision: BINARY64_BOUNDS,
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

    /// Holds the float engine to this tolerance, if there is one, in place of what it claims.
    #[must_use]
    pub fn with_tolerance(mut self, tolerance: impl Into<Option<Tolerance>>) -> Self {
        self.floats.tolerance = tolerance.into();
        self
    }

    /// Reads a row, runs it and judges the result.
    pub fn run(&mut self, row: &Row<'_>) -> Verdict {
        let started = self.start(row, None);
        self.conclude(row, &started)
    }

    /// Why the row is unsupported, if it is. This evaluates nothing.
    pub fn unsupported(&mut self, row: &Row<'_>) -> Option<String> {
        self.unsupported_without(row, None)
    }

    /// What the engines do not claim, and so what a pass does not show.
    pub fn not_compared(&self) -> Vec<String> {
        let floats = self.floats.engines.iter().flat_map(|(claims, _)| {
            Allowance::not_compared(claims, self.floats.tolerance.as_ref()).into_iter().chain(claims.not_compared())
        });
        let mut seen = std::collections::HashSet::new();
        let all = floats.chain(self.intervals.iter().flat_map(|judge| judge.claims.not_compared()));
        all.filter(|what| seen.insert(what.clone())).collect()
    }

    /// Why every further row would fail unasked, if the engine's process is past helping.
    pub fn gave_up(&self) -> Option<String> {
        self.link.as_ref()?.borrow().gave_up().map(str::to_owned)
    }

    /// Lets an engine in another process end, and says if it did not end well. A later row starts it again.
    pub fn finish(&mut self) -> Result<(), EngineError> {
        self.link.as_ref().map_or(Ok(()), |link| link.borrow_mut().finish())
    }

    /// Whether the row is unsupported for its operation alone, if it can be read. This reads none of its numbers.
    #[cfg(feature = "harness")]
    pub(crate) fn lacks_operation(&self, row: &Row<'_>) -> bool {
        use crate::interval;
        if row.format == corpus::RowFormat::Itl {
            let is_claimed = |it| self.intervals.as_ref().is_some_and(|judge| judge.claims.operations.contains(&it));
            return row.operation().and_then(interval::Operation::from_name).is_some_and(|it| !is_claimed(it));
        }
        let is_claimed = |it| self.floats.engines.iter().any(|(claims, _)| claims.operations.contains(&it));
        row.float_operations().is_some_and(|called| !called.into_iter().any(is_claimed))
    }

    fn unsupported_without(&self, row: &Row<'_>, skipped: Option<&dyn Fn(&str) -> bool>) -> Option<String> {
        let corrected = || Erratum::correct(row).filter(|_| self.errata);
        match self.admit(row, skipped) {
            Started::Settled(Verdict { outcome: Outcome::Unsupported, message, .. }) => Some(message),
            Started::Settled(_) => self.unsupported_without(&Row { text: &corrected()?, ..*row }, skipped),
            Started::Float(..) | Started::Interval(..) => None,
        }
    }

    #[inline]
    fn admit(&self, row: &Row<'_>, skipped: Option<&dyn Fn(&str) -> bool>) -> Started {
        Started::Settled(match Case::read_some(row, self.precision, Some(&|context| self.floats.serves(context))) {
            Ok(Case::Float(mut case)) => match self.floats.plan(&mut case, skipped) {
                Ok(plan) => return Started::Float(case, plan),
                Err(verdict) => *verdict,
            },
            Ok(Case::Interval(mut case)) => match &self.intervals {
                Some(judge) => match judge.admit(&mut case, self.precision) {
                    Some(verdict) => verdict,
                    None => return Started::Interval(case, None),
                },
                None => Verdict::lacking("intervals"),
            },
            Ok(Case::Unknown(reason)) => Verdict::new(Outcome::Unsupported, reason),
            Err(diagnostic) => Verdict::new(Outcome::Diagnostic, diagnostic.0),
        })
    }

    /// Whether rows should be started well before they are concluded.
    fn works_ahead(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.borrow().takes_most_calls())
    }

    #[inline]
    fn start(&mut self, row: &Row<'_>, skipped: Option<&dyn Fn(&str) -> bool>) -> Started {
        let mut started = self.admit(row, skipped);
        match (&mut started, &self.link) {
            (Started::Float(case, plan), Some(link)) => self.floats.send(case, plan, &mut *link.borrow_mut()),
            (Started::Interval(case, ticket), Some(link)) => {
                *ticket = link.borrow_mut().send_interval(&intervals::call(case, self.precision));
            }
            _ => {}
        }
        started
    }

    fn conclude(&mut self, row: &Row<'_>, started: &Started) -> Verdict {
        let published = self.conclude_as_written(started);
        // An erratum changes what is expected, so it cannot mend a call that gave no result. One about a signal says
        // that the published statement asks too much of an exact parser; an engine that meets it has still passed.
        let stands = match (published.outcome, started) {
            (Outcome::Unsupported | Outcome::Failed(Class::Hang), _) | (_, Started::Float(..)) => true,
            (Outcome::Passed, Started::Interval(case, _)) => case.signal.is_some(),
            _ => false,
        };
        let Some(text) = (self.errata && !stands).then(|| Erratum::correct(row)).flatten() else { return published };
        let started = self.start(&Row { text: &text, ..*row }, None);
        let corrected = self.conclude_as_written(&started);
        match corrected.outcome {
            Outcome::Passed => Verdict { erratum: published.outcome != Outcome::Passed, ..corrected },
            _ => Verdict { message: difference::message(&corrected.message, [("erratum", text)]), ..corrected },
        }
    }

    #[inline]
    fn conclude_as_written(&mut self, started: &Started) -> Verdict {
        let mut link = self.link.as_ref().map(|link| link.borrow_mut());
        let link = link.as_deref_mut().map(|link| link as &mut dyn Link);
        match (started, &mut self.intervals) {
            (Started::Settled(verdict), _) => verdict.clone(),
            (Started::Float(case, plan), _) => self.floats.run(case, plan, link),
            (Started::Interval(case, ticket), Some(judge)) => judge.run(case, self.precision, link.zip(*ticket)),
            (Started::Interval(..), None) => Verdict::lacking("intervals"),
        }
    }
}

impl fmt::Debug for Judge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Judge");
        fields.field("tolerance", &self.floats.tolerance).field("precision", &self.precision);
        fields.field("errata", &self.errata).finish_non_exhaustive()
    }
}

/// Twelve hexadecimal digits that stand for these words.
pub(crate) fn digest(words: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    corpus::fingerprint::of_words(|add| words.into_iter().for_each(|word| add(word.as_ref())))[..12].to_owned()
}

/// The words as they are if they fit a line of the known failures, and otherwise their digest.
fn brief(words: impl IntoIterator<Item = String>) -> String {
    let text = words.into_iter().collect::<Vec<_>>().join(" ");
    let fits = text.len() <= 72 && text.bytes().all(|byte| (b' '..=b'~').contains(&byte) && !b"#(){}".contains(&byte));
    if fits { text } else { digest([text]) }
}
