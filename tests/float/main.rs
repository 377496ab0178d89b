//! The float engine as its users call it, against exact fractions, the processor and the standard library.
//!
//! The elementary and special functions meet MPFR in the rows and in `tools/oracle`.

mod arithmetic;
mod discrete;
mod exact;
mod formats;
mod limits;
mod special;
mod text;
mod threads;
mod traits;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(754), failure_persistence: None, ..ProptestConfig::default() }
}
