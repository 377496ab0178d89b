//! Engines in another process, behind a line protocol: [`Remote`] asks, and [`serve`] answers.
//!
//! `docs/protocol.md` describes the protocol.

mod child;
mod handshake;
mod remote;
mod serve;
mod wire;

pub use remote::Remote;
pub use serve::serve;
#[cfg(feature = "harness")]
pub(crate) use serve::serve_marked;

/// The first line that an engine is sent.
const GREETING: &str = "lastbit 1";

/// Starts each line of a test binary that serves its own engine, so that what the engine prints is told apart.
#[cfg(feature = "harness")]
const MARK: &str = "\u{1e}";

/// Gives a line to every reader of the protocol, for the fuzzer.
#[cfg(fuzzing)]
pub fn read_every_way(line: &str) {
    use crate::interval::Operation;
    use crate::judge::{FloatClaims, IntervalClaims};
    use handshake::Claims;

    let _ = (FloatClaims::read(line), IntervalClaims::read(line), crate::corpus::float_rows::Call::read(line));
    let _ = (wire::read_interval_call(line), wire::read_rounded(line, &FloatClaims::default()));
    let _ = [Operation::Add, Operation::MidRad, Operation::Overlap].map(|it| wire::read_evaluation(line, it));
}
