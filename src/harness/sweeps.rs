//! Sweeps as tests: `sweep::FUNCTION/ROUNDING/SHARD-of-SHARDS`.

use std::ops::RangeInclusive;

use libtest_mimic::{Failed, Trial};

use super::suite::Suite;
use crate::float::{Float, Round};
use crate::judge::{EngineError, Tolerance};
use crate::pipe::{self, Remote};
use crate::sweep::{Budget, Function, Linked, OneByOne, Subject, Sweep, SweepError};

pub(super) const PREFIX: &str = "sweep::";

/// The sweeps that [`suite!`](crate::suite) lists as tests, with its `sweeps` option.
///
/// A function with at most 2^32 inputs gets them all, and any other is searched. Each shard is one test on one thread.
/// It is held to the suite's bounds file or tolerance if it has one, and otherwise to what the engine claims.
#[derive(Clone, Debug)]
pub struct Sweeps {
    functions: Result<Vec<Function>, SweepError>,
    roundings: Vec<Round>,
    shards: u32,
    count: u64,
    ranges: Vec<RangeInclusive<Float>>,
}

impl Sweeps {
    /// The functions of the suite's engine that have these names, such as `expf` or `exp:bfloat16`.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let functions = names.into_iter().map(str::parse).collect();
        Self { functions, roundings: vec![Round::NearestEven], shards: 16, count: 1 << 20, ranges: Vec::new() }
    }

    /// The roundings to try. The default is to nearest alone.
    #[must_use]
    pub fn roundings(self, roundings: impl IntoIterator<Item = Round>) -> Self {
        Self { roundings: roundings.into_iter().collect(), ..self }
    }

    /// The tests into which each sweep is cut, at most. The default is 16.
    #[must_use]
    pub fn shards(self, shards: u32) -> Self {
        Self { shards, ..self }
    }

    /// The inputs that each shard of a search tries. The default is 2^20.
    #[must_use]
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// Only the float operands in this range.
    #[must_use]
    pub fn range(self, range: RangeInclusive<f64>) -> Self {
        Self { ranges: vec![Float::from(*range.start())..=Float::from(*range.end())], ..self }
    }

    pub(super) fn trials(self, suite: &'static Suite) -> Result<Vec<Trial>, SweepError> {
        let mut trials = Vec::new();
        for function in self.functions? {
            for &rounding in &self.roundings {
                let mut sweep = Sweep::new(function, rounding);
                (sweep.ranges, sweep.timeout) = (self.ranges.clone(), suite.settings.timeout);
                // nextest runs as many tests at once as there are cores.
                sweep.threads = std::num::NonZeroUsize::MIN;
                let most = sweep.exhaustive_shards()?;
                sweep.budget = most.is_none().then_some(Budget::Count(self.count));
                let shards = self.shards.clamp(1, most.unwrap_or(u32::MAX));
                for shard in 0..shards {
                    let sweep = Sweep { shard: (shard, shards), ..sweep.clone() };
                    let name = format!("{PREFIX}{function}/{rounding}/{}-of-{shards}", shard + 1);
                    trials.push(Trial::test(name, move || run(suite, sweep)));
                }
            }
        }
        Ok(trials)
    }
}

fn run(suite: &'static Suite, mut sweep: Sweep) -> Result<(), Failed> {
    let Sweep { function, rounding, timeout, .. } = sweep;
    let engines = move || match &suite.settings.exec {
        Some(command) => Remote::shell(command, timeout).connect(),
        None => suite.settings.engines().map_err(EngineError::Failed),
    };
    sweep.max_error = Some(match &suite.settings.tolerance {
        Some(Tolerance::Bounds(bounds)) => bounds.get(function.operation(), function.format(), rounding).unwrap_or(0.0),
        &Some(Tolerance::MaxError(bound)) => bound,
        &Some(Tolerance::Ulps(ulps)) => greatest_error(ulps, None),
        None => {
            let claims = OneByOne::first_of(engines()?, function, rounding)?.claims;
            greatest_error(claims.ulps, claims.max_error)
        }
    });
    let summary = sweep.run(move || -> Result<Box<dyn Subject>, EngineError> {
        if let Some(command) = &suite.settings.exec {
            return pipe::subject(command, timeout, function, rounding);
        }
        let engines = engines()?;
        Ok(match Linked::among(&engines, function, rounding) {
            Some(linked) => Box::new(linked),
            None => Box::new(OneByOne::first_of(engines, function, rounding)?),
        })
    })?;
    if summary.passed() {
        println!("{summary}");
        return Ok(());
    }
    Err(format!("{summary}\nAs rows, to keep in a file under testdata/:\n{}", summary.rows().join("\n")).into())
}

/// The greatest error that a tolerance allows. A result `n` steps from the correct one is within `n + 1` ulps.
fn greatest_error(ulps: u32, max_error: Option<f64>) -> f64 {
    let by_steps = (ulps > 0).then(|| f64::from(ulps) + 1.0);
    max_error.into_iter().chain(by_steps).reduce(f64::min).unwrap_or(0.0)
}
