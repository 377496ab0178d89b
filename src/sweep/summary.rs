//! What a sweep found.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::crew::End;
use super::function::{FunctionId, Input};
use super::referee::Referee;
use super::tally::Tally;
use crate::float::Round;
use crate::judge::EngineError;
use crate::judge::difference::show_error_to;
use crate::report::rows::ieee_row;

/// What a sweep found. It displays as a report for people, and serialises as one result of `lastbit sweep --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The function.
    #[serde(serialize_with = "as_text")]
    pub function: FunctionId,
    /// The rounding.
    #[serde(serialize_with = "as_text")]
    pub rounding: Round,
    /// Whether every input of the ranges and the shard was judged, so that the figures are proved.
    pub exhaustive: bool,
    /// Whether the sweep was interrupted, or ended at a fault.
    pub partial: bool,
    /// The results that were judged. A search may try an input more than once.
    pub inputs: u64,
    /// Those that are not the correctly rounded result.
    pub misrounded: u64,
    /// Those that break a strict rule or the bound.
    pub failed: u64,
    /// The inputs that the subject does not support, or that are past the limits of lastbit's engine.
    pub skipped: u64,
    /// The greatest finite error, in ulps of the exact value.
    pub max_error: f64,
    /// The operands that gave it; none if no error was finite.
    pub worst_input: Vec<String>,
    /// The operands of the first failures, up to [`KEPT_FAILURES`](super::KEPT_FAILURES).
    pub failing_inputs: Vec<Vec<String>>,
    /// The crash, hang or error that ended the sweep.
    pub fault: Option<Fault>,
    /// The time that it took.
    pub seconds: f64,
    #[serde(skip)]
    pub(super) referee: Referee,
    /// The inputs that are worth a row: the fault's, the failures and the worst.
    #[serde(skip)]
    pub(super) notable: Vec<Input>,
    /// With [`Sweep::profile`](super::Sweep::profile), the greatest finite error in each of up to 1,024 columns along
    /// the first float operand; negative where there is none.
    #[serde(skip)]
    pub columns: Vec<f64>,
}

/// A crash, a hang or an error of the function under test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Whether it is a hang.
    pub hang: bool,
    /// What happened.
    pub message: String,
    /// The operands that cause it; `None` if a batch failed, and none of its inputs does so alone.
    pub input: Option<Vec<String>>,
}

pub(super) fn as_text<S: Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

impl Summary {
    pub(super) fn new(referee: Referee, found: Tally, end: End, tried_all: bool, time: Duration) -> Self {
        let (function, partial) = (referee.function, !matches!(end, End::Finished));
        let (faulty, fault) = match end {
            End::Finished | End::Interrupted => (None, None),
            End::Fault(input, error) => {
                let (hang, message) = (matches!(error, EngineError::Hang(_)), error.to_string());
                (input, Some(Fault { hang, message, input: input.map(|input| function.write(&input)) }))
            }
        };
        let worst = found.worst.map(|worst| worst.input);
        Self {
            function,
            rounding: referee.context.rounding(),
            exhaustive: tried_all && !partial && found.skipped == 0,
            partial,
            inputs: found.inputs,
            misrounded: found.misrounded,
            failed: found.failed,
            skipped: found.skipped,
            max_error: found.worst.map_or(0.0, |worst| worst.error),
            worst_input: worst.map(|input| function.write(&input)).unwrap_or_default(),
            failing_inputs: found.failures.iter().map(|input| function.write(input)).collect(),
            fault,
            seconds: time.as_secs_f64(),
            referee,
            notable: faulty.into_iter().chain(found.failures).chain(worst).collect(),
            columns: found.columns,
        }
    }

    /// An ieee row for the input of the fault, for each kept failure, and for the worst input. The expected results
    /// are those of lastbit's engine.
    pub fn rows(&self) -> Vec<String> {
        let row = |input: &Input| {
            let (floats, integer) = self.function.split(input);
            let (call, results) =
                (self.function.call(self.referee.context, &floats, integer), self.referee.correct(input)?);
            Some(ieee_row(&call, &results))
        };
        self.notable.iter().filter_map(row).collect()
    }

    /// Whether the sweep ran to its end, judged at least one result, and none failed.
    pub fn passed(&self) -> bool {
        !self.partial && self.failed == 0 && self.inputs > 0
    }
}

/// How many failing inputs the report shows.
pub(super) const SHOWN: usize = 5;

/// The decimals of an error. The sixth is about where two errors count as equal.
pub(super) const DECIMALS: u8 = 6;

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { function, rounding, inputs, misrounded, failed, skipped, max_error, seconds, .. } = self;
        let call = |operands: &[String]| format!("{function}({})", operands.join(", "));
        let extent = match (self.partial, self.exhaustive) {
            (true, _) => "PARTIAL, after",
            (false, true) => "all",
            (false, false) => "a sample of",
        };
        write!(formatter, "{function} {rounding}: {extent} {inputs} inputs in {seconds:.1} s, ")?;
        write!(formatter, "{misrounded} misrounded, {failed} failed")?;
        if *skipped > 0 {
            write!(formatter, ", {skipped} more skipped as unsupported")?;
        }
        if !self.worst_input.is_empty() {
            let error = show_error_to(DECIMALS, *max_error);
            write!(formatter, "\n  greatest error {error} ulp, at {}", call(&self.worst_input))?;
        }
        for operands in self.failing_inputs.iter().take(SHOWN) {
            write!(formatter, "\n  failed: {}", call(operands))?;
        }
        match &self.fault {
            Some(Fault { message, input: Some(input), .. }) => write!(formatter, "\n  {}: {message}", call(input)),
            Some(Fault { message, .. }) => {
                write!(formatter, "\n  a batch failed, but no input does so alone: {message}")
            }
            None => Ok(()),
        }
    }
}
