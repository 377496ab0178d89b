//! The judge's side of the protocol.

use std::cell::RefCell;
use std::fmt;
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;

use super::requests::Requests;
use super::{MARK, wire};
use crate::float::{Float, Rounded};
use crate::interval::Evaluation;
use crate::judge::engine::Answer;
use crate::judge::link::{Link, Ticket};
use crate::judge::{
    EngineError, Engines, FloatCall, FloatClaims, FloatEngine, IntervalCall, IntervalClaims, IntervalEngine, value_only,
};

/// An engine in one long-lived process. After a time-out, a crash or a garbled reply, the process is started again.
pub struct Remote {
    requests: Requests,
    /// Whether calls that our own engine is sure to answer quickly stay in this process.
    keeps_quick_calls: bool,
}

impl Remote {
    /// The engine that a shell command starts. Each call may take up to `limit`.
    pub fn shell(command: &str, limit: Duration) -> Self {
        Self { requests: Requests::new(shell(command), None, limit), keeps_quick_calls: false }
    }

    /// Starts the process, and returns the engines that its handshake offers.
    pub fn connect(mut self) -> Result<Engines, EngineError> {
        let said = self.requests.start().cloned().map_err(|why| no_handshake(&self.requests.command, &why))?;
        let remote = Rc::new(RefCell::new(self));
        Ok(Engines {
            floats: said
                .floats
                .into_iter()
                .map(|claims| Box::new(Proxy { remote: remote.clone(), claims }) as _)
                .collect(),
            intervals: said.intervals.map(|claims| Box::new(Proxy { remote: remote.clone(), claims }) as _),
            link: Some(remote),
        })
    }

    /// Engines that say what they support as `local` does, but are judged in the process that `command` starts, so that
    /// a crash or a hang fails one row. That process gives the same engines to [`serve_isolated`](super::serve_isolated).
    /// It is not started before the first call.
    pub fn isolate(local: Engines, command: Command, limit: Duration) -> Engines {
        Self { requests: Requests::new(command, Some(MARK), limit), keeps_quick_calls: false }.behind(local)
    }

    fn behind(self, local: Engines) -> Engines {
        Engines { link: Some(Rc::new(RefCell::new(self))), ..local }
    }
}

/// Our own engines under a time limit: as [`Remote::isolate`], but only for calls that are large enough to need it.
pub fn guard_native(command: Command, limit: Duration) -> Engines {
    Remote { requests: Requests::new(command, Some(MARK), limit), keeps_quick_calls: true }.behind(Engines::native())
}

impl fmt::Debug for Remote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Remote").field("command", &self.requests.command).finish_non_exhaustive()
    }
}

pub(super) fn shell(command: &str) -> Command {
    let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    // cmd does not read its line as a program of C does, so quotes in the command must reach it as they are.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(shell.args(["/S", "/C"]), format!("\"{command}\""));
    #[cfg(not(windows))]
    shell.args(["-c", command]);
    shell
}

/// The error for a [`shell`] command that gave no handshake.
pub(super) fn no_handshake(shell: &Command, why: &str) -> EngineError {
    let command = shell.get_args().last().unwrap_or_default().display();
    EngineError::Failed(format!("no handshake from the engine `{command}`: {why}"))
}

impl Link for Remote {
    fn takes_most_calls(&self) -> bool {
        !self.keeps_quick_calls
    }

    fn send_float(&mut self, call: &FloatCall<'_>, claims: &FloatClaims) -> Option<Ticket> {
        (!self.keeps_quick_calls || !call.is_quick()).then(|| self.requests.add(wire::write_float_call(call, claims)))
    }

    fn send_interval(&mut self, call: &IntervalCall<'_>) -> Option<Ticket> {
        (!self.keeps_quick_calls || !call.is_quick()).then(|| self.requests.add(wire::write_interval_call(call)))
    }

    fn float_result(
        &mut self,
        ticket: Ticket,
        call: &FloatCall<'_>,
        claims: &FloatClaims,
    ) -> Result<Answer, EngineError> {
        self.requests.result(ticket, |reply| wire::read_answer(reply, call, claims))
    }

    fn interval_result(&mut self, ticket: Ticket, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        self.requests.result(ticket, |reply| wire::read_evaluation(reply, call.operation))
    }

    fn cancel(&mut self, ticket: Ticket) {
        self.requests.cancel(ticket);
    }

    fn gave_up(&self) -> Option<&str> {
        self.requests.gave_up.as_deref()
    }

    fn finish(&mut self) -> Result<(), EngineError> {
        self.requests.finish()
    }
}

/// One line of a handshake as an engine. The judge goes to the link itself, so as to work ahead.
struct Proxy<Claims> {
    remote: Rc<RefCell<Remote>>,
    claims: Claims,
}

impl Proxy<FloatClaims> {
    fn ask(&self, call: &FloatCall<'_>) -> Result<Answer, EngineError> {
        let mut remote = self.remote.borrow_mut();
        let ticket = remote.requests.add(wire::write_float_call(call, &self.claims));
        remote.float_result(ticket, call, &self.claims)
    }
}

impl FloatEngine for Proxy<FloatClaims> {
    fn claims(&self) -> FloatClaims {
        self.claims.clone()
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        Ok(self.ask(call)?.first)
    }

    fn evaluate_pair(&mut self, call: &FloatCall<'_>) -> Result<(Rounded, Rounded), EngineError> {
        self.ask(call).map(|Answer { first, second }| (first, value_only(second.unwrap_or(Float::NAN))))
    }
}

impl IntervalEngine for Proxy<IntervalClaims> {
    fn claims(&self) -> IntervalClaims {
        self.claims.clone()
    }

    fn evaluate(&mut self, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        let mut remote = self.remote.borrow_mut();
        let ticket = remote.requests.add(wire::write_interval_call(call));
        remote.interval_result(ticket, call)
    }
}
