//! Engines in another process, behind a line protocol: [`Remote`] asks, and [`serve`] answers.
//!
//! `docs/protocol.md` describes the protocol.

mod batch;
mod child;
mod handshake;
mod patience;
pub(crate) mod remote;
mod requests;
mod serve;
mod wire;

pub use batch::subject;
pub use remote::Remote;
pub use serve::{serve, serve_isolated};

/// The first line that an engine is sent.
const GREETING: &str = "lastbit 1";

/// Starts each line of a program that serves its own engine, so that what the engine prints is told apart.
const MARK: &str = "\u{1e}";

/// Gives a line to every reader of the protocol, for the fuzzer.
#[cfg(fuzzing)]
pub fn read_every_way(line: &str) {
    use crate::interval::Operation;
    use crate::judge::{FloatCall, FloatClaims, IntervalClaims};
    use handshake::Claims;

    let _ = (FloatClaims::read(line), IntervalClaims::read(line), crate::corpus::ieee::Call::read(line));
    let _ = wire::read_interval_call(line);
    for operation in [crate::Operation::Exp, crate::Operation::Sincos, crate::Operation::Lt] {
        let call =
            FloatCall { operation, context: crate::corpus::itl::BINARY64, source: None, operands: &[], integer: 0 };
        let _ = wire::read_answer(line, &call, &FloatClaims::default());
    }
    let _ = [Operation::Add, Operation::MidRad, Operation::Overlap].map(|it| wire::read_evaluation(line, it));
}
