//! The requests to one engine, whose process is started again whenever it must be.

use std::collections::VecDeque;
use std::fmt::Write;
use std::process::Command;
use std::time::Duration;

use super::child::Child;
use super::handshake::Handshake;
use super::patience::{Advice, Streak, easy_calls};
use super::wire::first_word;
use crate::corpus::Diagnostic;
use crate::corpus::split::excerpt;
use crate::float::Float;
use crate::judge::EngineError;
use crate::judge::link::Ticket;

/// An easy call gets no longer than this.
const EASY_LIMIT: Duration = Duration::from_secs(3);

struct Request {
    ticket: Ticket,
    text: String,
    reply: Option<Result<String, EngineError>>,
}

pub(super) struct Requests {
    pub(super) command: Command,
    mark: Option<&'static str>,
    limit: Duration,
    child: Option<Child>,
    said: Option<Handshake>,
    /// Those whose results have not been taken, in order: first `answered` with a reply, then up to `sent` that the
    /// running process has been given, then the others.
    waiting: VecDeque<Request>,
    answered: usize,
    sent: usize,
    count: u64,
    last_good: Option<String>,
    streak: Streak,
    pub(super) gave_up: Option<String>,
}

impl Requests {
    pub(super) fn new(command: Command, mark: Option<&'static str>, limit: Duration) -> Self {
        let (child, said, waiting, answered, sent, count, last_good, streak, gave_up) = Default::default();
        Self { command, mark, limit, child, said, waiting, answered, sent, count, last_good, streak, gave_up }
    }

    /// Starts the process, and returns what it says of itself.
    pub(super) fn start(&mut self) -> Result<&Handshake, String> {
        self.child = Some(self.spawn()?);
        Ok(self.said.get_or_insert_default())
    }

    fn spawn(&mut self) -> Result<Child, String> {
        let (child, said) = Handshake::start(&mut self.command, self.mark, self.limit)?;
        match *self.said.get_or_insert_with(|| said.clone()) == said {
            true => Ok(child),
            false => Err("its claims are not those that it made at first".to_owned()),
        }
    }

    /// Queues a request. It is sent, with all others that wait, when a result is next asked for.
    pub(super) fn add(&mut self, text: String) -> Ticket {
        self.count += 1;
        self.waiting.push_back(Request { ticket: Ticket(self.count), text, reply: None });
        Ticket(self.count)
    }

    pub(super) fn cancel(&mut self, ticket: Ticket) {
        let at = self.position(ticket);
        if !(self.answered..self.sent).contains(&at) {
            self.remove(at);
        }
    }

    fn position(&self, ticket: Ticket) -> usize {
        self.waiting.iter().position(|request| request.ticket == ticket).expect("a ticket is used once")
    }

    fn remove(&mut self, at: usize) -> Request {
        if at < self.answered {
            (self.answered, self.sent) = (self.answered - 1, self.sent - 1);
        }
        self.waiting.remove(at).expect("the position is a request's")
    }

    /// Waits for the reply to a request, and has `read` make sense of what follows its `ok`.
    pub(super) fn result<T>(
        &mut self,
        ticket: Ticket,
        read: impl Fn(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, EngineError> {
        let at = self.position(ticket);
        while self.answered <= at {
            let reply = self.next_reply();
            self.waiting[self.answered].reply = Some(reply);
            self.answered += 1;
            self.sent = self.sent.max(self.answered);
        }
        let Request { text, reply, .. } = self.remove(at);
        let result = reply.expect("it was just answered").and_then(|line| read_reply(&line, ticket, read));
        match &result {
            Err(fault @ (EngineError::Crashed(_) | EngineError::Hang(_))) => self.after_fault(fault),
            _ => (self.last_good, self.streak) = (Some(text), Streak::default()),
        }
        result
    }

    /// The next line from the process, after giving it what it has not been sent.
    fn next_reply(&mut self) -> Result<String, EngineError> {
        if self.child.is_none() && self.gave_up.is_none() {
            // A second try, since what stopped the first may be what the last process left behind.
            match self.spawn().or_else(|_| self.spawn()) {
                Ok(child) => self.child = Some(child),
                Err(why) if self.said.is_none() => self.gave_up = Some(format!("the engine cannot be started: {why}")),
                Err(why) => self.gave_up = Some(format!("the engine cannot be started again: {why}")),
            }
        }
        let Some(child) = &mut self.child else {
            return Err(EngineError::Crashed(self.gave_up.clone().unwrap_or_default()));
        };
        let lockstep = self.said.as_ref().is_some_and(|said| said.lockstep);
        let end = if lockstep { self.answered + 1 } else { self.waiting.len() };
        if self.sent < end {
            let mut lines = String::new();
            self.waiting.range(self.sent..end).for_each(|it| _ = writeln!(lines, "{} {}", it.ticket.0, it.text));
            child.send(end - self.sent, lines.into_bytes());
            self.sent = end;
        }
        let reply = child.receive(self.limit).inspect_err(|_| (self.child, self.sent) = (None, self.answered));
        reply.map_err(|error| match error {
            EngineError::Hang(text) if self.mark.is_none() && self.last_good.is_none() => {
                EngineError::Hang(format!("{text}; the engine has given none yet, and must flush each one"))
            }
            other => other,
        })
    }

    fn after_fault(&mut self, fault: &EngineError) {
        (self.child, self.sent) = (None, self.answered);
        if self.gave_up.is_some() {
            return;
        }
        let besides = match self.streak.add(fault, self.limit) {
            Advice::GoOn => return,
            Advice::TryEasyCalls if self.answers_an_easy_call() => return,
            Advice::TryEasyCalls => ", and then on easy ones too",
            Advice::GiveUp => "; skip their rows, or shorten the time limit",
        };
        self.gave_up = Some(format!(
            "the engine failed on {} calls in succession{besides}. The last: {fault}",
            self.streak.faults
        ));
    }

    fn answers_an_easy_call(&mut self) -> bool {
        let last_good = self.last_good.clone().map(|text| (text, true));
        let easy = self.said.as_ref().map(easy_calls).unwrap_or_default();
        last_good.into_iter().chain(easy.into_iter().map(|text| (text, false))).any(|(text, was_read)| {
            let Ok(mut child) = self.spawn() else { return false };
            self.count += 1;
            child.send(1, format!("{} {text}\n", self.count).into_bytes());
            let is_result =
                |reply: &str| was_read || reply.starts_with('[') || first_word(reply).0.parse::<Float>().is_ok();
            let read = |reply: &str| is_result(reply).then_some(()).ok_or(Diagnostic(String::new()));
            let reply =
                child.receive(self.limit.min(EASY_LIMIT)).and_then(|line| read_reply(&line, Ticket(self.count), read));
            !matches!(reply, Err(EngineError::Crashed(_) | EngineError::Hang(_)))
        })
    }

    pub(super) fn finish(&mut self) -> Result<(), EngineError> {
        // One that still owes replies was left in the middle of a run, and is only killed.
        let idle = self.child.take().filter(|_| self.sent == self.answered);
        self.sent = self.answered;
        idle.map_or(Ok(()), |child| child.finish(self.limit.max(Duration::from_secs(1))))
    }
}

impl Drop for Requests {
    fn drop(&mut self) {
        // Whoever wants to know how it ended has asked. This gives it time to write its files.
        let _ = self.finish();
    }
}

pub(super) fn read_reply<T>(
    line: &str,
    ticket: Ticket,
    read: impl Fn(&str) -> Result<T, Diagnostic>,
) -> Result<T, EngineError> {
    let garbled = |why: &str| EngineError::Crashed(format!("garbled reply `{}`: {why}", excerpt(line, 200)));
    let (number, reply) = first_word(line);
    match first_word(reply) {
        _ if number.parse() != Ok(ticket.0) => Err(garbled(&format!(
            "expected the reply to request {}, which starts with that number; print anything else to standard error",
            ticket.0
        ))),
        ("ok", result) => read(result).map_err(|diagnostic| garbled(&diagnostic.0)),
        ("unclaimed", _) => Err(EngineError::Unclaimed),
        ("unsupported", "") => {
            Err(EngineError::Unsupported("the engine lacks this call, though it claims it".to_owned()))
        }
        ("unsupported", reason) => Err(EngineError::Unsupported(reason.to_owned())),
        ("error", reason) => Err(EngineError::failed(reason)),
        _ => Err(garbled("expected `ok`, `unsupported` or `error`")),
    }
}
