//! The option `sweeps`.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::float::{Float, Round};
use crate::sweep::{Budget, FunctionId, Sweep, SweepError};

/// The sweeps that [`suite!`](crate::suite) lists as tests, with its `sweeps` option.
///
/// A function with at most 2^32 inputs gets them all, and any other is searched. Each shard is one test on one thread.
/// It is held to the suite's bounds file or tolerance if it has one, and otherwise to what the engine claims.
#[derive(Clone, Debug)]
pub struct Sweeps {
    functions: Result<Vec<FunctionId>, SweepError>,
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

    pub(super) fn into_shards(self, timeout: Duration) -> Result<Vec<Sweep>, SweepError> {
        let mut all = Vec::new();
        for function in self.functions? {
            for &rounding in &self.roundings {
                let mut sweep = Sweep::new(function, rounding);
                (sweep.ranges, sweep.timeout) = (self.ranges.clone(), timeout);
                // nextest runs as many tests at once as there are cores.
                sweep.threads = std::num::NonZeroUsize::MIN;
                let most = sweep.exhaustive_shards()?;
                sweep.budget = most.is_none().then_some(Budget::Count(self.count));
                let shards = self.shards.clamp(1, most.unwrap_or(u32::MAX));
                all.extend((0..shards).map(|shard| Sweep { shard: (shard, shards), ..sweep.clone() }));
            }
        }
        Ok(all)
    }
}
