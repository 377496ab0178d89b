//! What some calls have shown.

use super::Progress;
use super::function::Input;

/// How many failing inputs a sweep keeps. All are counted.
pub const KEPT_FAILURES: usize = 100;

/// The verdict on one call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Finding {
    pub misrounded: bool,
    pub failed: bool,
    /// In ulps of the exact value. It is infinite where no number of ulps describes the result.
    pub error: f64,
}

/// An error, rounded so that it can be told cheaply whether another is greater.
///
/// In a directed rounding a billion results have errors just under 1, and only the engine could order them. So errors
/// are compared after rounding `error + 8` to 24 bits: to 2^-20 ulp, or to 24 bits if they are large. Round numbers
/// such as 1 then lie in the middle of a step. Of equal errors, the first that was found stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u64);

impl Rank {
    const OFFSET: f64 = 8.0;
    const DROPPED: u32 = f64::MANTISSA_DIGITS - 24;
    const HALF: u64 = 1 << (Self::DROPPED - 1);

    pub fn of(error: f64) -> Self {
        Self(((error + Self::OFFSET).to_bits() + Self::HALF) >> Self::DROPPED)
    }

    /// An error up to this one has no greater rank.
    pub fn ceiling(self) -> f64 {
        f64::from_bits((self.0 << Self::DROPPED) + Self::HALF - 1) - Self::OFFSET
    }
}

/// An input with its finite error.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub input: Input,
    pub error: f64,
}

impl Sample {
    #[inline]
    pub fn replace_if_better(self, best: &mut Option<Self>) {
        if self.error.is_finite() && best.is_none_or(|best| self.error > best.error) {
            *best = Some(self);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub inputs: u64,
    pub misrounded: u64,
    pub failed: u64,
    /// Inputs that the subject does not support, or that are past the limits of our engine.
    pub skipped: u64,
    pub worst: Option<Sample>,
    /// The first failing inputs.
    pub failures: Vec<Input>,
    /// The greatest finite error in each column of the plot; negative where there is none.
    pub columns: Vec<f64>,
    /// The inputs from which a search may go on. They are not merged.
    pub promising: Vec<Sample>,
}

impl Tally {
    /// Counts a call whose error has been computed by the engine.
    pub fn add(&mut self, input: &Input, finding: Option<Finding>) {
        let Some(finding) = finding else { return self.skipped += 1 };
        self.count(input, finding);
        self.challenge(Sample { input: *input, error: finding.error });
    }

    /// Counts a call whose error is known not to be a record.
    #[inline]
    pub fn count(&mut self, input: &Input, finding: Finding) {
        self.inputs += 1;
        self.misrounded += u64::from(finding.misrounded);
        if finding.failed {
            self.failed += 1;
            self.keep_failure(input);
        }
    }

    fn keep_failure(&mut self, input: &Input) {
        if self.failures.len() < KEPT_FAILURES && !self.failures.contains(input) {
            self.failures.push(*input);
        }
    }

    pub fn challenge(&mut self, sample: Sample) {
        if sample.error.is_finite() && self.worst.is_none_or(|worst| Rank::of(sample.error) > Rank::of(worst.error)) {
            self.worst = Some(sample);
        }
    }

    /// An error up to this one is no record.
    #[inline]
    pub fn record(&self) -> f64 {
        self.worst.map_or(-1.0, |worst| Rank::of(worst.error).ceiling())
    }

    pub fn plot(&mut self, column: usize, error: f64) {
        if error.is_finite() {
            if self.columns.len() <= column {
                self.columns.resize(column + 1, -1.0);
            }
            self.columns[column] = self.columns[column].max(error);
        }
    }

    /// Adds what a later task found.
    pub fn merge(&mut self, later: Self) {
        self.inputs += later.inputs;
        self.misrounded += later.misrounded;
        self.failed += later.failed;
        self.skipped += later.skipped;
        later.worst.into_iter().for_each(|sample| self.challenge(sample));
        later.failures.iter().for_each(|input| self.keep_failure(input));
        later.columns.into_iter().enumerate().for_each(|(column, error)| self.plot(column, error));
    }

    pub fn tried(&self) -> u64 {
        self.inputs + self.skipped
    }

    pub fn progress(&self, done: f64) -> Progress {
        let max_error = self.worst.map_or(0.0, |worst| worst.error);
        Progress { done, inputs: self.inputs, failed: self.failed, max_error }
    }
}
