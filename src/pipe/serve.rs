//! The engine's side of the protocol.

use std::io::{self, BufRead, Write};

use super::handshake::Claims;
use super::wire::{self, first_word};
use super::{GREETING, batch};
use crate::corpus::ieee;
use crate::judge::engine::{Answer, guarded};
use crate::judge::{EngineError, Engines, FloatCall, FloatClaims, IntervalCall};

/// Answers the protocol on standard input and output, until the input ends.
///
/// A program whose `main` calls this can be given to `lastbit check --exec`. After a panic the engines are made anew.
pub fn serve(engines: impl Fn() -> Engines) -> io::Result<()> {
    serve_lines(&engines, "")
}

/// As [`serve`], for the other end of [`Remote::isolate`](super::Remote::isolate). The engine may print what it likes.
pub fn serve_isolated(engines: impl Fn() -> Engines) -> io::Result<()> {
    serve_lines(&engines, super::MARK)
}

fn serve_lines(make_engines: &dyn Fn() -> Engines, mark: &str) -> io::Result<()> {
    let say = |line: &str| io::stdout().write_all([mark, line, "\n"].concat().as_bytes());
    let mut input = io::stdin().lock();
    if (&mut input).lines().next().transpose()?.is_none_or(|line| line.trim() != GREETING) {
        return Err(io::Error::other(format!("expected `{GREETING}` on standard input")));
    }
    let mut engines = make_engines();
    let claims: Vec<_> = engines.floats.iter().map(|engine| engine.claims()).collect();
    claims.iter().try_for_each(|claims| say(&format!("floats {}", claims.write())))?;
    if let Some(engine) = &engines.intervals {
        say(&format!("intervals {}", engine.claims().write()))?;
    }
    if mark.is_empty() && engines.floats.iter().any(|engine| batch::is_offered(&**engine)) {
        say("batch")?;
    }
    say("ready")?;
    while let Some(line) = (&mut input).lines().next() {
        let line = line?;
        let (number, request) = first_word(&line);
        let answer = match first_word(request) {
            ("batch", request) => match batch::answer(&engines, request, &mut input)? {
                Ok(arrays) => {
                    say(&format!("{number} bytes {}", arrays.len()))?;
                    io::stdout().write_all(&arrays).and_then(|()| io::stdout().flush())?;
                    continue;
                }
                Err(error) => Err(error),
            },
            _ => guarded(|| answer(&mut engines, &claims, request)),
        };
        let one_line = |text: String| text.replace(['\n', '\r'], " ");
        let panicked = matches!(answer, Err(EngineError::Panicked(_)));
        say(&match answer {
            Ok(result) => [number, " ok ", &result].concat(),
            Err(EngineError::Unclaimed) => format!("{number} unclaimed"),
            Err(EngineError::Unsupported(reason)) => format!("{number} unsupported {}", one_line(reason)),
            Err(error) => format!("{number} error {}", one_line(error.to_string())),
        })?;
        if panicked {
            engines = make_engines();
        }
    }
    Ok(())
}

fn answer(engines: &mut Engines, claims: &[FloatClaims], request: &str) -> Result<String, EngineError> {
    let unsupported = || EngineError::Unclaimed;
    match first_word(request) {
        ("float", text) => {
            let ieee::Call { operation, context, source, operands, integer } =
                ieee::Call::read(text).map_err(EngineError::failed)?;
            let mut call = FloatCall { operation, context, source, operands: &operands, integer };
            let mut all = claims.iter().zip(&mut engines.floats);
            let (claims, engine) = all.find(|(claims, _)| claims.offers(&call)).ok_or_else(unsupported)?;
            if let [only] = claims.tininess[..] {
                call.context = context.with_tininess(only);
            }
            engine.supports(&call).then_some(()).ok_or_else(unsupported)?;
            Ok(wire::write_answer(&Answer::of(&mut **engine, &call)?))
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
