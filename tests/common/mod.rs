//! What the tests of the command share.

use std::path::PathBuf;

/// Where the command is. An archive of the tests is unpacked anywhere, and nextest says where.
pub fn lastbit() -> PathBuf {
    std::env::var_os("NEXTEST_BIN_EXE_lastbit").unwrap_or(env!("CARGO_BIN_EXE_lastbit").into()).into()
}
