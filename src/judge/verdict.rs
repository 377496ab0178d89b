//! How a row ends, and counts of that.

use std::fmt;
use std::ops::AddAssign;

use serde::Serialize;

use super::engine::context_name;
use super::{EngineError, digest};
use crate::corpus::split::excerpt;
use crate::float::{Context, Format, Operation};

/// The kind of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Class {
    /// A number is wrong.
    Misrounded,
    /// A flag, the ternary value or a signal is wrong.
    Flag,
    /// A zero has the wrong sign.
    ZeroSign,
    /// An enclosure misses part of the true set, or a statement about sets is false.
    Unsound,
    /// An enclosure is wider than claimed.
    Loose,
    /// A decoration is wrong.
    Decoration,
    /// The engine gave an error or something malformed, panicked or crashed.
    Error,
    /// The engine did not answer in time.
    Hang,
}

impl Class {
    /// In the order of their declaration.
    pub(crate) const ALL: [Self; 8] = [
        Self::Misrounded,
        Self::Flag,
        Self::ZeroSign,
        Self::Unsound,
        Self::Loose,
        Self::Decoration,
        Self::Error,
        Self::Hang,
    ];

    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Misrounded => "misrounded",
            Self::Flag => "flag",
            Self::ZeroSign => "zero sign",
            Self::Unsound => "unsound",
            Self::Loose => "loose",
            Self::Decoration => "decoration",
            Self::Error => "error",
            Self::Hang => "hang",
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The four ways in which a row can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// It ran, and met its pass rule.
    Passed,
    /// It ran, and did not.
    Failed(Class),
    /// It was read, but the engine lacks something that it needs.
    Unsupported,
    /// It could not be read.
    Diagnostic,
}

impl Outcome {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed(_) => "failed",
            Self::Unsupported => "unsupported",
            Self::Diagnostic => "diagnostic",
        }
    }

    /// The class of a failure, and otherwise the name.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Failed(class) => class.name(),
            _ => self.name(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// All that the judge says of one row. It displays as the outcome's label and the message.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The outcome.
    pub outcome: Outcome,
    /// Why it did not pass: one line, then the expected and the actual result where there are any.
    pub message: String,
    /// The distance from the expected value or bound, in ulps. It is infinite between a number and NaN or infinity.
    pub ulps: f64,
    /// Whether it passed only as an erratum corrects it.
    pub erratum: bool,
    /// Whether it failed as the known-failures file says that it does.
    pub known: bool,
    /// What the engine gave, if it failed, in a few words on one line: enough to tell one failure from another.
    pub(crate) gave: String,
    /// The calls of a float row that failed or whose error was measured; and every call of a general row.
    pub(crate) parts: Vec<Part>,
    /// Whether its parts have names, and can be known failures one by one.
    pub(crate) general: bool,
}

/// One call that a float row made.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub(crate) operation: Operation,
    pub(crate) source: Option<Format>,
    pub(crate) context: Context,
    /// The error against the exact value, in ulps, if it was measured.
    pub(crate) error: Option<f64>,
    /// Whether a result differs from the correctly rounded one, within a tolerance or not.
    pub(crate) misrounded: bool,
    pub(crate) failure: Option<Box<Failure>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Failure {
    pub(crate) class: Class,
    pub(crate) message: String,
    pub(crate) gave: String,
    /// The operands, the expected results and the actual ones, for reports that have fields.
    pub(crate) numbers: [Vec<String>; 3],
}

impl Part {
    /// Such as `binary32,u`, or `binary64>binary16,n`.
    pub(crate) fn name(&self) -> String {
        part_name(self.source, self.context)
    }
}

pub(super) fn part_name(source: Option<Format>, context: Context) -> String {
    format!("{},{}", context_name(source, context), context.rounding().letters())
}

impl Verdict {
    pub(crate) const PASSED: Self = Self::new(Outcome::Passed, String::new());

    pub(crate) const fn new(outcome: Outcome, message: String) -> Self {
        Self {
            outcome,
            message,
            ulps: 0.0,
            erratum: false,
            known: false,
            gave: String::new(),
            parts: Vec::new(),
            general: false,
        }
    }

    pub(crate) fn failed(class: Class, message: impl Into<String>) -> Self {
        Self::new(Outcome::Failed(class), message.into())
    }

    pub(super) fn lacking(what: impl fmt::Display) -> Self {
        Self::new(Outcome::Unsupported, format!("the engine lacks {what}"))
    }

    pub(super) fn at_distance(self, ulps: Option<f64>) -> Self {
        Self { ulps: ulps.unwrap_or(0.0), ..self }
    }

    /// The verdict of two checks of one row: the first that did not pass, with the greater distance.
    pub(super) fn and(self, other: Self) -> Self {
        let ulps = self.ulps.max(other.ulps);
        Self { ulps, ..if self.outcome == Outcome::Passed { other } else { self } }
    }
}

impl From<EngineError> for Verdict {
    fn from(error: EngineError) -> Self {
        let message = excerpt(&error.to_string().replace('\n', " "), 1000).into_owned();
        let (outcome, gave) = match error {
            EngineError::Unsupported(_) | EngineError::Unclaimed => (Outcome::Unsupported, String::new()),
            EngineError::Failed(_) | EngineError::Panicked(_) => {
                // Words with digits are left out: addresses, times and line numbers change from run to run.
                let words = message.split_whitespace().filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
                (Outcome::Failed(Class::Error), format!("error {}", digest(words)))
            }
            EngineError::Crashed(_) => (Outcome::Failed(Class::Error), "a crash".to_owned()),
            EngineError::Hang(_) => (Outcome::Failed(Class::Hang), "no answer".to_owned()),
        };
        Self { gave, ..Self::new(outcome, message) }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.outcome.label(), self.message)
    }
}

/// How many rows ended in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// All rows: the sum of the next four.
    pub total: u64,
    /// Rows that passed.
    pub passed: u64,
    /// Rows that failed.
    pub failed: u64,
    /// Rows that were unsupported.
    pub unsupported: u64,
    /// Rows that could not be read.
    pub diagnostic: u64,
    /// Rows that ran: those that passed or failed.
    pub executable: u64,
    /// Passes that needed an erratum.
    pub errata: u64,
    /// Failures that the known-failures file lists.
    pub known: u64,
}

impl Counts {
    /// Counts one row.
    pub fn add(&mut self, verdict: &Verdict) {
        *match verdict.outcome {
            Outcome::Passed => &mut self.passed,
            Outcome::Failed(_) => &mut self.failed,
            Outcome::Unsupported => &mut self.unsupported,
            Outcome::Diagnostic => &mut self.diagnostic,
        } += 1;
        self.total += 1;
        self.executable = self.passed + self.failed;
        self.errata += u64::from(verdict.erratum);
        self.known += u64::from(verdict.known);
    }

    /// Whether some row ran, and none is a diagnostic or an unlisted failure, nor, if `strict_supported`, unsupported.
    pub fn succeeded(&self, strict_supported: bool) -> bool {
        let refused = strict_supported && self.unsupported > 0;
        self.executable > 0 && self.failed == self.known && self.diagnostic == 0 && !refused
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.total += other.total;
        self.passed += other.passed;
        self.failed += other.failed;
        self.unsupported += other.unsupported;
        self.diagnostic += other.diagnostic;
        self.executable += other.executable;
        self.errata += other.errata;
        self.known += other.known;
    }
}

impl FromIterator<Verdict> for Counts {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut counts = Self::default();
        verdicts.into_iter().for_each(|verdict| counts.add(&verdict));
        counts
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = |count, what| if count > 0 { format!(" ({count} {what})") } else { String::new() };
        let Self { total, passed, failed, unsupported, diagnostic, .. } = self;
        let (errata, known) = (note(self.errata, "by errata"), note(self.known, "known"));
        write!(
            formatter,
            "{total} total, {passed} passed{errata}, {failed} failed{known}, {unsupported} unsupported, \
             {diagnostic} diagnostic"
        )
    }
}
