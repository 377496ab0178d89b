//! The engine's side of the protocol.

use std::io::{self, BufRead, Write};

use super::GREETING;
use super::handshake::Claims;
use super::wire::{self, first_word};
use crate::corpus::float_rows;
use crate::judge::engine::{PANICKED, guarded};
use crate::judge::{EngineError, Engines, FloatCall, IntervalCall};

/// Answers the protocol on standard input and output, until the input ends.
///
/// A program whose `main` calls this can be given to `lastbit check --exec`. After a panic the engines are made anew.
pub fn serve(engines: impl Fn() -> Engines) -> io::Result<()> {
    serve_lines(&engines, "")
}

/// Serves a [`Remote`](super::Remote) that looks for the mark, and so lets the engine print what it likes.
#[cfg(feature = "harness")]
pub(crate) fn serve_marked(engines: impl Fn() -> Engines) -> io::Result<()> {
    serve_lines(&engines, super::MARK)
}

fn serve_lines(make_engines: &dyn Fn() -> Engines, mark: &str) -> io::Result<()> {
    let say = |line: &str| writeln!(io::stdout(), "{mark}{line}");
    let mut lines = io::stdin().lock().lines();
    if lines.next().transpose()?.is_none_or(|line| line.trim() != GREETING) {
        return Err(io::Error::other(format!("expected `{GREETING}` on standard input")));
    }
    let mut engines = make_engines();
    if let Some(engine) = &engines.floats {
        say(&format!("floats {}", engine.claims().write()))?;
    }
    if let Some(engine) = &engines.intervals {
        say(&format!("intervals {}", engine.claims().write()))?;
    }
    say("ready")?;
    for line in lines {
        let line = line?;
        let (number, request) = first_word(&line);
        let (status, text) = match guarded(|| answer(&mut engines, request)) {
            Ok(result) => ("ok", result),
            Err(EngineError::Unsupported(reason)) => ("unsupported", reason),
            Err(error) => ("error", error.to_string()),
        };
        say(&format!("{number} {status} {}", text.replace(['\n', '\r'], " ")))?;
        if text.starts_with(PANICKED) {
            engines = make_engines();
        }
    }
    Ok(())
}

fn answer(engines: &mut Engines, request: &str) -> Result<String, EngineError> {
    let unsupported = || EngineError::Unsupported("the engine lacks this call".to_owned());
    match first_word(request) {
        ("float", text) => {
            let read = float_rows::Call::read(text).map_err(EngineError::failed)?;
            let operation = read.operation.ok_or_else(unsupported)?;
            let call = FloatCall { operation, context: read.context, operands: &read.operands, integer: read.integer };
            let engine = engines.floats.as_mut().filter(|engine| engine.supports(&call)).ok_or_else(unsupported)?;
            Ok(wire::write_rounded(&engine.evaluate(&call)?))
        }
        ("interval", text) => {
            let (precision, operation, operands) = wire::read_interval_call(text).map_err(EngineError::failed)?;
            let call = IntervalCall { operation, operands: &operands, precision };
            let engine = engines.intervals.as_mut().filter(|engine| engine.supports(&call)).ok_or_else(unsupported)?;
            Ok(wire::write_evaluation(&engine.evaluate(&call)?))
        }
        _ => Err(unsupported()),
    }
}
