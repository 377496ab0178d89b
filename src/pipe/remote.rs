//! The judge's side of the protocol.

use std::cell::RefCell;
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;

use super::GREETING;
use super::child::Child;
use super::handshake::Claims;
use super::wire::{self, first_word};
use crate::corpus::Diagnostic;
use crate::corpus::split::excerpt;
use crate::float::Rounded;
use crate::interval::Evaluation;
use crate::judge::{
    EngineError, Engines, FloatCall, FloatClaims, FloatEngine, IntervalCall, IntervalClaims, IntervalEngine,
};

/// A process gets at least this long to start, however short the limit for a row.
const START_LIMIT: Duration = Duration::from_secs(10);

/// An engine in one long-lived process. After a time-out, a crash or a garbled reply, the process is started again.
pub struct Remote {
    command: Command,
    mark: Option<&'static str>,
    limit: Duration,
    child: Option<Child>,
    requests: u64,
}

impl Remote {
    /// The engine that a shell command starts. Each call may take up to `limit`.
    pub fn shell(command: &str, limit: Duration) -> Self {
        let (shell, option) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut shell = Command::new(shell);
        shell.args([option, command]);
        Self { command: shell, mark: None, limit, child: None, requests: 0 }
    }

    /// Starts the process, and returns the engines that its handshake offers.
    pub fn connect(mut self) -> Result<Engines, EngineError> {
        let (floats, intervals) = self.start()?;
        let remote = Rc::new(RefCell::new(self));
        Ok(Engines {
            floats: floats.map(|claims| Box::new(Proxy { remote: remote.clone(), claims, local: None }) as _),
            intervals: intervals.map(|claims| Box::new(Proxy { remote: remote.clone(), claims, local: None }) as _),
        })
    }

    /// Engines that say what they support as `local` does, and evaluate in `command`, which serves the same ones.
    /// Nothing is started before the first call.
    #[cfg(feature = "harness")]
    pub(crate) fn isolate(local: Engines, command: Command, limit: Duration) -> Engines {
        let remote = Rc::new(RefCell::new(Self { command, mark: Some(super::MARK), limit, child: None, requests: 0 }));
        let floats = local.floats.map(|it| Proxy { remote: remote.clone(), claims: it.claims(), local: Some(it) });
        let intervals =
            local.intervals.map(|it| Proxy { remote: remote.clone(), claims: it.claims(), local: Some(it) });
        Engines { floats: floats.map(|it| Box::new(it) as _), intervals: intervals.map(|it| Box::new(it) as _) }
    }

    fn start(&mut self) -> Result<(Option<FloatClaims>, Option<IntervalClaims>), EngineError> {
        let refuse = |why: &dyn std::fmt::Display| EngineError::Failed(format!("no handshake from the engine: {why}"));
        let bad_setting = |setting: &str| refuse(&format_args!("cannot read `{}`", excerpt(setting, 1000)));
        let mut child = Child::spawn(&mut self.command, self.mark).map_err(|error| refuse(&error))?;
        child.send(GREETING.to_owned());
        let (mut floats, mut intervals) = (None, None);
        loop {
            let line = child.receive(self.limit.max(START_LIMIT)).map_err(|error| refuse(&error))?;
            match first_word(&line) {
                ("floats", settings) if floats.is_none() => floats = Some(Claims::read(settings).map_err(bad_setting)?),
                ("intervals", settings) if intervals.is_none() => {
                    intervals = Some(Claims::read(settings).map_err(bad_setting)?);
                }
                ("ready", "") if floats.is_some() || intervals.is_some() => break,
                _ => {
                    let line = excerpt(&line, 200);
                    return Err(refuse(&format_args!("expected `floats` or `intervals`, then `ready`; got `{line}`")));
                }
            }
        }
        self.child = Some(child);
        Ok((floats, intervals))
    }

    fn ask<T>(&mut self, request: &str, read: impl Fn(&str) -> Result<T, Diagnostic>) -> Result<T, EngineError> {
        if self.child.is_none() {
            self.start()?;
        }
        // The child is put back only after a well-formed reply. Any other way out ends it.
        let mut child = self.child.take().expect("it was just started");
        self.requests += 1;
        let number = self.requests.to_string();
        child.send(format!("{number} {request}"));
        let line = child.receive(self.limit)?;
        let garbled = |why: &str| EngineError::Failed(format!("garbled reply `{}`: {why}", excerpt(&line, 200)));
        let (echoed, reply) = first_word(&line);
        let answer = match first_word(reply) {
            _ if echoed != number => return Err(garbled("it does not start with the number of the request")),
            ("ok", result) => Ok(read(result).map_err(|diagnostic| garbled(&diagnostic.0))?),
            ("unsupported", "") => Err(EngineError::Unsupported("the engine lacks this call".to_owned())),
            ("unsupported", reason) => Err(EngineError::Unsupported(reason.to_owned())),
            ("error", reason) => Err(EngineError::failed(reason)),
            _ => return Err(garbled("expected `ok`, `unsupported` or `error`")),
        };
        self.child = Some(child);
        answer
    }
}

struct Proxy<C, E: ?Sized> {
    remote: Rc<RefCell<Remote>>,
    claims: C,
    local: Option<Box<E>>,
}

impl FloatEngine for Proxy<FloatClaims, dyn FloatEngine> {
    fn claims(&self) -> FloatClaims {
        self.claims.clone()
    }

    fn supports(&self, call: &FloatCall<'_>) -> bool {
        self.local.as_ref().is_none_or(|local| local.supports(call))
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        self.remote.borrow_mut().ask(&format!("float {call}"), |reply| wire::read_rounded(reply, &self.claims))
    }
}

impl IntervalEngine for Proxy<IntervalClaims, dyn IntervalEngine> {
    fn claims(&self) -> IntervalClaims {
        self.claims.clone()
    }

    fn supports(&self, call: &IntervalCall<'_>) -> bool {
        self.local.as_ref().is_none_or(|local| local.supports(call))
    }

    fn evaluate(&mut self, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        let request = format!("interval {}", wire::write_interval_call(call));
        self.remote.borrow_mut().ask(&request, |reply| wire::read_evaluation(reply, call.operation))
    }
}
