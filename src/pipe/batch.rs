//! The binary form of the protocol, in which a sweep sends many calls at once.
//!
//! A request is the line `N batch OP FORMAT RND COUNT`, then one array for each operand. Its reply is the line
//! `N bytes LENGTH`, then one array for each result. `docs/sweep.md` describes it.

use std::io::{self, Read};
use std::process::Command;
use std::time::Duration;

use super::child::Child;
use super::handshake::Handshake;
use super::remote::{Remote, no_handshake, shell};
use super::requests::read_reply;
use super::wire::{MOST_CALLS, announced, first_word};
use crate::corpus::Diagnostic;
use crate::corpus::split::excerpt;
use crate::float::{Context, Float, Format, Operation, Round};
use crate::judge::engine::guarded;
use crate::judge::link::Ticket;
use crate::judge::{EngineError, Engines, FloatClaims, FloatEngine};
use crate::sweep::{FunctionId, Linked, OneByOne, Slot, Subject, call_widened};

/// One function of the engine that a shell command starts, as the subject of a sweep. Each request may take up to
/// `limit`. An engine whose handshake has no `batch` line is asked for one call at a time.
///
/// # Errors
/// If there is no handshake, or it does not claim the function in this rounding.
pub fn subject(
    command: &str,
    limit: Duration,
    function: FunctionId,
    rounding: Round,
) -> Result<Box<dyn Subject>, EngineError> {
    let mut batches = Batches { command: shell(command), limit, function, rounding, child: None, requests: 0 };
    let said = batches.start()?;
    let call = function.call(Context::ieee(function.format(), rounding), &[], 0);
    if said.batch && said.floats.iter().any(|claims| claims.offers(&call)) {
        // Claims cover each of their operations in each of their formats, and the engine may lack this pair.
        let ones: Vec<u128> =
            function.operands().iter().filter_map(|&slot| function.encode(slot, &Float::ONE)).collect();
        return match batches.call(&ones, &mut [0; 2][..function.results().len()]) {
            Err(EngineError::Unclaimed) => Err(function.lacking(rounding)),
            _ => Ok(Box::new(batches)),
        };
    }
    drop(batches);
    Ok(Box::new(OneByOne::first_of(Remote::shell(command, limit).connect()?, function, rounding)?))
}

struct Batches {
    command: Command,
    limit: Duration,
    function: FunctionId,
    rounding: Round,
    child: Option<Child>,
    requests: u64,
}

impl Batches {
    fn start(&mut self) -> Result<Handshake, EngineError> {
        let started = Handshake::start(&mut self.command, None, self.limit);
        let (child, said) = started.map_err(|why| no_handshake(&self.command, &why))?;
        self.child = Some(child);
        Ok(said)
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
        child.send(1, request);

        let length = Arrays::of(self.function)[1].length(count);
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
        let [taken, given] = Arrays::of(self.function);
        let reply = self.ask(operands.len() / taken.slots.len(), |request| taken.write(operands, request))?;
        given.read(&reply, results);
        Ok(())
    }

    fn call_narrow(&mut self, operands: &[u32], results: &mut [u32]) -> Result<(), EngineError> {
        if !has_single_words(self.function) {
            return call_widened(self, operands, results);
        }
        let reply = self.ask(operands.len(), |request| write_words(operands, request))?;
        results.iter_mut().zip(words(&reply)).for_each(|(result, bits)| *result = bits);
        Ok(())
    }

    fn batch(&self) -> usize {
        MOST_CALLS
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

/// Whether [`answer`] can call any function of an engine in bulk.
pub(super) fn is_offered(engine: &dyn FloatEngine) -> bool {
    let FloatClaims { operations, formats, .. } = engine.claims();
    operations.iter().any(|&operation| formats.iter().any(|&format| engine.in_bulk(operation, format).is_some()))
}

/// The engine's side: reads the arrays of the request `OP FORMAT RND COUNT`, and returns those of its reply.
///
/// # Errors
/// The outer one, if the request cannot be read: the next one cannot then be found.
pub(super) fn answer(
    engines: &Engines,
    request: &str,
    input: &mut impl Read,
) -> io::Result<Result<Vec<u8>, EngineError>> {
    let read = || {
        let [operation, format, rounding, count] = request.split_ascii_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let function = FunctionId::new(Operation::from_name(operation)?, Format::from_name(format)?).ok()?;
        Some((function, Round::from_letters(rounding)?, count.parse().ok().filter(|&count| count <= MOST_CALLS)?))
    };
    let unreadable = || io::Error::other(format!("cannot read the request `batch {}`", excerpt(request, 200)));
    let (function, rounding, count): (_, _, usize) = read().ok_or_else(unreadable)?;
    let [taken, given] = Arrays::of(function);
    let mut arrays = vec![0; taken.length(count)];
    input.read_exact(&mut arrays)?;
    Ok(guarded(|| {
        let mut subject = Linked::among(engines, function, rounding).ok_or(EngineError::Unclaimed)?;
        let mut reply = Vec::new();
        if has_single_words(function) {
            let mut results = vec![0; count];
            subject.call_narrow(&words(&arrays).collect::<Vec<_>>(), &mut results)?;
            write_words(&results, &mut reply);
        } else {
            let (mut operands, mut results) = (vec![0; count * taken.slots.len()], vec![0; count * given.slots.len()]);
            taken.read(&arrays, &mut operands);
            subject.call(&operands, &mut results)?;
            given.write(&results, &mut reply);
        }
        Ok(reply)
    }))
}

/// The arrays of a function's operands or results. In memory, the entries of one call lie side by side instead.
struct Arrays {
    slots: &'static [Slot],
    float_size: usize,
}

impl Arrays {
    /// Those of the operands, and those of the results.
    fn of(function: FunctionId) -> [Self; 2] {
        let float_size = function.width().div_ceil(8).next_power_of_two() as usize;
        [function.operands(), function.results()].map(|slots| Self { slots, float_size })
    }

    /// The bytes of one entry.
    fn size(&self, slot: Slot) -> usize {
        match slot {
            Slot::Float => self.float_size,
            Slot::Integer => size_of::<i64>(),
        }
    }

    fn length(&self, count: usize) -> usize {
        count * self.slots.iter().map(|&slot| self.size(slot)).sum::<usize>()
    }

    fn write(&self, entries: &[u128], bytes: &mut Vec<u8>) {
        for (place, &slot) in self.slots.iter().enumerate() {
            let array = entries.iter().skip(place).step_by(self.slots.len());
            array.for_each(|bits| bytes.extend(&bits.to_le_bytes()[..self.size(slot)]));
        }
    }

    fn read(&self, mut bytes: &[u8], entries: &mut [u128]) {
        for (place, &slot) in self.slots.iter().enumerate() {
            for entry in entries.iter_mut().skip(place).step_by(self.slots.len()) {
                let (own, mut padded);
                ((own, bytes), padded) = (bytes.split_at(self.size(slot)), [0; 16]);
                padded[..own.len()].copy_from_slice(own);
                let bits = u128::from_le_bytes(padded);
                *entry = if slot == Slot::Integer { i128::from(bits as i64) as u128 } else { bits };
            }
        }
    }
}

/// Whether the function takes one 32-bit entry to another, so that its arrays are plain copies.
fn has_single_words(function: FunctionId) -> bool {
    function.is_narrow() && function.width() > 16
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
}

fn write_words(words: &[u32], bytes: &mut Vec<u8>) {
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}
