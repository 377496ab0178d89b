//! Sweeps: their short cuts against the plain engine, their search, and the command.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod command;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[path = "../common/mod.rs"]
mod common;
mod exhaustive;
mod files;
mod intervals;
mod search;

use std::sync::Arc;

use lastbit::judge::EngineError;
use lastbit::sweep::{FunctionId, Subject, Summary, Sweep};
use lastbit::{Context, Float, Round};

/// A subject that takes the bits of its one operand to those of its result.
#[derive(Clone)]
struct Unary(Arc<dyn Fn(u128) -> u128 + Send + Sync>);

impl Subject for Unary {
    fn call(&mut self, operands: &[u128], results: &mut [u128]) -> Result<(), EngineError> {
        results.iter_mut().zip(operands).for_each(|(result, &x)| *result = self.0(x));
        Ok(())
    }
}

impl Unary {
    fn new(function: impl Fn(u128) -> u128 + Send + Sync + 'static) -> Self {
        Self(Arc::new(function))
    }

    fn under(&self, sweep: &Sweep) -> Summary {
        let subject = self.clone();
        sweep.run(move || Ok(subject.clone())).unwrap()
    }
}

/// The bits of the correctly rounded result.
fn correct(function: FunctionId, rounding: Round, x: u128) -> u128 {
    let format = function.format();
    let result = Context::ieee(format, rounding).apply(function.operation(), &[format.from_bits(x).unwrap()], 0);
    format.to_bits(&result.unwrap().value).unwrap()
}

fn sweep(name: &str, rounding: Round) -> Sweep {
    let mut sweep = Sweep::new(name.parse().unwrap(), rounding);
    sweep.threads = 1.try_into().unwrap();
    sweep
}

/// All that a summary says, but for its time.
fn figures(summary: &Summary) -> serde_json::Value {
    let mut figures = serde_json::to_value(summary).unwrap();
    figures["seconds"].take();
    figures
}

fn single(bits: u32) -> Float {
    f32::from_bits(bits).into()
}
