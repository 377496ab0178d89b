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
const MARK: &str = "\u{1e}";
