//! Sweeps as tests: `sweep::FUNCTION/ROUNDING/SHARD-of-SHARDS`.

use libtest_mimic::{Failed, Trial};

use super::suite::Suite;
use super::sweeps::Sweeps;
use crate::judge::{EngineError, Tolerance};
use crate::pipe::{self, Remote};
use crate::sweep::{Linked, OneByOne, Subject, Sweep};

pub(super) const PREFIX: &str = "sweep::";

pub(super) fn trials(suite: &'static Suite, sweeps: Sweeps) -> Result<Vec<Trial>, String> {
    let shards = sweeps
        .into_shards(suite.settings.timeout)
        .map_err(|error| format!("the option `sweeps` of suite!: {error}"))?;
    Ok(Vec::from_iter(shards.into_iter().map(|sweep| {
        let Sweep { function, rounding, shard: (shard, shards), .. } = sweep;
        Trial::test(format!("{PREFIX}{function}/{rounding}/{}-of-{shards}", shard + 1), move || run(suite, sweep))
    })))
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
