//! Tries a function on every input, or searches for its greatest error. `docs/sweep.md` is the manual.
//!
//! ```
//! use lastbit::library::Functions;
//! use lastbit::sweep::{Linked, Sweep};
//! use lastbit::{Float, Round};
//!
//! let root = Functions::new().add("sqrtf", f32::sqrt).function("sqrtf")?;
//! let mut sweep = Sweep::new("sqrtf".parse()?, Round::NearestEven);
//! sweep.ranges = vec![Float::ONE..=Float::from(1.125)];
//! let summary = sweep.run(move || Linked::new(root.clone(), Round::NearestEven))?;
//! assert!(summary.exhaustive && summary.passed());
//! assert_eq!((summary.inputs, summary.misrounded), ((1 << 20) + 1, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axis;
mod caller;
mod crew;
mod exhaustive;
mod function;
mod inputs;
pub mod intervals;
mod one_by_one;
#[cfg(feature = "cli")]
pub(crate) mod plot;
mod referee;
pub(crate) mod saved;
mod search;
mod short_cuts;
mod subject;
mod summary;
mod tally;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use function::FunctionId;
pub(crate) use function::Slot;
pub use inputs::Inputs;
pub use one_by_one::OneByOne;
pub(crate) use subject::call_widened;
pub use subject::{Linked, Subject};
pub use summary::{Fault, Summary};
pub use tally::KEPT_FAILURES;

use crate::float::{Float, Round};
use crate::judge::EngineError;
use crate::library::CName;
use axis::Axis;
use crew::{Crew, Plan};
use exhaustive::Exhaustive;
use referee::Referee;
use search::Search;
use subject::Source;
use tally::Tally;

/// How long a search takes if it is given no budget.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// The columns in which a sweep's errors are kept for a plot.
const COLUMNS: usize = 1024;

/// When a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// After so many inputs. With the same seed, the result is the same on any number of threads.
    Count(u64),
    /// After so long.
    Time(Duration),
}

/// One function in one rounding, and how to sweep it. Make one with [`Sweep::new`], and set its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The function.
    pub function: FunctionId,
    /// The rounding that its results are held to.
    pub rounding: Round,
    /// The operands to try, ends included, with -0 below +0. One range holds for every float operand, and several go
    /// to the operands in their order. With none, every bit pattern is an operand.
    pub ranges: Vec<RangeInclusive<Float>>,
    /// With a budget the function is searched. With none, every input is tried if there are at most 2^32, and otherwise
    /// the search takes [`DEFAULT_TIME`].
    pub budget: Option<Budget>,
    /// The seed of a search.
    pub seed: u64,
    /// Operands to try first, if they are within the ranges. With no budget, only these are tried.
    pub inputs: Option<Inputs>,
    /// A misrounded result fails if its error is greater. With none, only the strict rules can fail.
    pub max_error: Option<f64>,
    /// The part to run, counted from 0, and the number of parts. The parts of a search have different seeds.
    pub shard: (u32, u32),
    /// The threads, each with a subject of its own. The default is one for each core.
    pub threads: NonZeroUsize,
    /// How long a batch of calls may take before it counts as a hang. The default is 10 seconds.
    pub timeout: Duration,
    /// Whether to keep the errors along the first float operand, for a plot.
    pub profile: bool,
    /// Whether the proved short cuts are used. Without them, the engine judges every result.
    pub short_cuts: bool,
}

/// How far a sweep has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The part that is done, from 0 to 1.
    pub done: f64,
    /// The results that have been judged.
    pub inputs: u64,
    /// Those that failed.
    pub failed: u64,
    /// The greatest finite error so far.
    pub max_error: f64,
}

/// Why a sweep could not start.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// No function has this name.
    #[error("`{0}` is neither a C name that lastbit knows, such as expf, nor OPERATION:FORMAT{advice}", advice = CName::advice(.0))]
    UnknownName(String),
    /// The function, and why it cannot be swept.
    #[error("cannot sweep `{0}`: {1}")]
    Function(String, &'static str),
    /// The ranges do not suit the function.
    #[error("{0}")]
    Range(String),
    /// A line of a list of inputs, and what is wrong with it.
    #[error("line {0}: {1}")]
    Input(usize, String),
    /// The shard is not one of its number.
    #[error("there is no shard {0} of {1}, counting from 0")]
    Shard(u32, u32),
    /// The subject could not be made.
    #[error(transparent)]
    Subject(#[from] EngineError),
}

impl Sweep {
    /// A sweep of all of a function's operands.
    pub fn new(function: FunctionId, rounding: Round) -> Self {
        Self {
            function,
            rounding,
            ranges: Vec::new(),
            budget: None,
            seed: 0,
            inputs: None,
            max_error: None,
            shard: (0, 1),
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            timeout: Duration::from_secs(10),
            profile: false,
            short_cuts: true,
        }
    }

    /// Runs the sweep. Each thread calls `subject` once.
    ///
    /// On Unix the first sweep installs handlers for the signals of a crash, which pass on any that is not raised
    /// inside a subject. The thread of a call that crashed or hung stays until the process ends.
    ///
    /// # Errors
    /// If the fields do not suit the function, or a subject cannot be made. A crash or a hang is in the summary.
    pub fn run<S: Subject + 'static>(
        &self,
        subject: impl Fn() -> Result<S, EngineError> + Send + Sync + 'static,
    ) -> Result<Summary, SweepError> {
        self.run_observed(subject, |_| true)
    }

    /// As [`Self::run`]. `goes_on` is called many times a second, and interrupts the sweep by returning `false`.
    pub fn run_observed<S: Subject + 'static>(
        &self,
        subject: impl Fn() -> Result<S, EngineError> + Send + Sync + 'static,
        mut goes_on: impl FnMut(&Progress) -> bool,
    ) -> Result<Summary, SweepError> {
        let source: Source = Arc::new(move || subject().map(|subject| Box::new(subject) as Box<dyn Subject>));
        self.run_source(&source, &mut goes_on)
    }

    /// The most shards that all get inputs, if the ranges are small enough to try every input.
    #[cfg(feature = "harness")]
    pub(crate) fn exhaustive_shards(&self) -> Result<Option<u32>, SweepError> {
        let size = exhaustive::size(&Axis::all(self.function, &self.ranges)?);
        Ok(size.map(|size| size.div_ceil(exhaustive::task_size(size)) as u32))
    }

    fn run_source(&self, source: &Source, goes_on: &mut dyn FnMut(&Progress) -> bool) -> Result<Summary, SweepError> {
        let start = Instant::now();
        if self.shard.0 >= self.shard.1 {
            return Err(SweepError::Shard(self.shard.0, self.shard.1));
        }
        let axes = Axis::all(self.function, &self.ranges)?;
        let referee = Referee::new(self, &axes);
        let size = exhaustive::size(&axes).filter(|_| self.budget.is_none() && self.inputs.is_none());
        let listed = self.inputs.as_ref().map_or(Ok(Vec::new()), |inputs| inputs.within(self, &axes))?;
        let (count, limit) = match self.budget {
            Some(Budget::Count(count)) => (Some(count), None),
            Some(Budget::Time(limit)) => (None, Some(limit)),
            None if size.is_some() || self.inputs.is_some() => (Some(listed.len() as u64), None),
            None => (None, Some(DEFAULT_TIME)),
        };
        let mut plan: Box<dyn Plan> = match size {
            Some(size) => Box::new(Exhaustive::new(self, referee, &axes, size)),
            None => Box::new(Search::new(self, referee, &axes, listed, count)),
        };
        let mut found = Tally::default();
        let end = Crew::start(self, source, self.threads.get())?.run(&mut *plan, &mut found, limit, goes_on);
        Ok(Summary::new(referee, found, end, size.is_some(), start.elapsed()))
    }
}
