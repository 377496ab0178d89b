//! The binary form of the protocol, in which a sweep sends many calls at once.
//!
//! A request is the line `N batch OP FORMAT RND COUNT`, then one array for each operand. Its reply is the line
//! `N bytes LENGTH`, then one array for each result. `docs/sweep.md` describes it.

use std::process::Command;
use std::time::Duration;

use super::Remote;
use super::child::Child;
use super::handshake::Handshake;
use super::remote::shell;
use super::requests::{START_LIMIT, read_reply};
use super::wire::first_word;
use crate::corpus::Diagnostic;
use crate::float::{Context, Round};
use crate::judge::EngineError;
use crate::judge::link::Ticket;
use crate::sweep::{Function, OneByOne, Slot, Subject};

/// No batch has a longer reply.
const LONGEST_REPLY: usize = 32 << 20;

/// The length of the bytes that follow a line, if it announces any.
pub(super) fn announced(line: &str) -> Option<usize> {
    let ("bytes", length) = first_word(first_word(line).1) else { return None };
    length.parse().ok().filter(|&length| length <= LONGEST_REPLY)
}

/// One function of the engine that a shell command starts, as the subject of a sweep. Each request may take up to
/// `limit`. An engine whose handshake has no `batch` line is asked for one call at a time.
///
/// # Errors
/// If there is no handshake, or it does not claim the function in this rounding.
pub fn subject(
    command: &str,
    limit: Duration,
    function: Function,
    rounding: Round,
) -> Result<Box<dyn Subject>, EngineError> {
    let mut batches = Batches { command: shell(command), limit, function, rounding, child: None, requests: 0 };
    let said = batches.start()?;
    let call = function.call(Context::ieee(function.format(), rounding), &[], 0);
    if said.batch && said.floats.iter().any(|claims| claims.offers(&call)) {
        return Ok(Box::new(batches));
    }
    drop(batches);
    Ok(Box::new(OneByOne::first_of(Remote::shell(command, limit).connect()?, function, rounding)?))
}

struct Batches {
    command: Command,
    limit: Duration,
    function: Function,
    rounding: Round,
    child: Option<Child>,
    requests: u64,
}

impl Batches {
    fn start(&mut self) -> Result<Handshake, EngineError> {
        let refuse = |why: String| EngineError::Failed(format!("no handshake from the engine: {why}"));
        let mut child = Child::spawn(&mut self.command, None).map_err(|error| refuse(error.to_string()))?;
        let said = Handshake::with(&mut child, self.limit.max(START_LIMIT)).map_err(refuse)?;
        self.child = Some(child);
        Ok(said)
    }

    /// The bytes of one entry of an array.
    fn size(&self, slot: Slot) -> usize {
        match slot {
            Slot::Float => self.function.width().div_ceil(8).next_power_of_two() as usize,
            Slot::Integer => size_of::<i64>(),
        }
    }

    /// Sends `count` calls, whose arrays `write` adds to the request, and returns the arrays of their results.
    fn ask(&mut self, count: usize, write: impl FnOnce(&mut Vec<u8>)) -> Result<Vec<u8>, EngineError> {
        if self.child.is_none() {
            self.start()?;
        }
        // The child is put back only after a well-formed reply. Any other way out ends it.
        let mut child = self.child.take().expect("it was just started");
        self.requests += 1;
        let (number, operation, format) = (self.requests, self.function.operation(), self.function.format());
        let mut request = format!("{number} batch {operation} {format} {} {count}\n", self.rounding).into_bytes();
        write(&mut request);
        child.send(request);

        let length = count * self.function.results().iter().map(|&slot| self.size(slot)).sum::<usize>();
        let line = child.receive(self.limit)?;
        let reply = match announced(&line) {
            Some(found) if found == length && first_word(&line).0.parse() == Ok(number) => {
                Ok(child.receive_bytes(self.limit)?)
            }
            _ if first_word(first_word(&line).1).0 == "bytes" => {
                Err(EngineError::Crashed(format!("garbled reply: expected `{number} bytes {length}`")))
            }
            _ => read_reply(&line, Ticket(number), |_| Err(Diagnostic(format!("expected `{number} bytes {length}`")))),
        };
        if !matches!(reply, Err(EngineError::Crashed(_))) {
            self.child = Some(child);
        }
        reply
    }
}

impl Subject for Batches {
    fn call(&mut self, operands: &[u128], results: &mut [u128]) -> Result<(), EngineError> {
        let (taken, given) = (self.function.operands(), self.function.results());
        let (count, sizes) =
            (operands.len() / taken.len(), taken.iter().map(|&slot| self.size(slot)).collect::<Vec<_>>());
        let reply = self.ask(count, |request| {
            for (place, size) in sizes.into_iter().enumerate() {
                operands[place..]
                    .iter()
                    .step_by(taken.len())
                    .for_each(|bits| request.extend(&bits.to_le_bytes()[..size]));
            }
        })?;
        let mut rest = &reply[..];
        for (place, &slot) in given.iter().enumerate() {
            let (size, array);
            size = self.size(slot);
            (array, rest) = rest.split_at(count * size);
            for (result, entry) in results[place..].iter_mut().step_by(given.len()).zip(array.chunks(size)) {
                let mut bytes = [0; 16];
                bytes[..size].copy_from_slice(entry);
                let bits = u128::from_le_bytes(bytes);
                *result = if slot == Slot::Integer { i128::from(bits as i64) as u128 } else { bits };
            }
        }
        Ok(())
    }

    fn call_narrow(&mut self, operands: &[u32], results: &mut [u32]) -> Result<(), EngineError> {
        if self.size(Slot::Float) != size_of::<u32>() {
            return crate::sweep::call_widened(self, operands, results);
        }
        let reply =
            self.ask(operands.len(), |request| request.extend(operands.iter().flat_map(|bits| bits.to_le_bytes())))?;
        results.iter_mut().zip(reply.as_chunks().0).for_each(|(result, &bytes)| *result = u32::from_le_bytes(bytes));
        Ok(())
    }

    fn times_out(&self) -> bool {
        true
    }
}

impl Drop for Batches {
    fn drop(&mut self) {
        // Its results are in. This only gives it time to end by itself.
        self.child.take().map(|child| child.finish(Duration::from_secs(1)));
    }
}
