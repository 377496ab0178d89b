//! Calls the subject in batches, and narrows a failed batch to its input.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::Subject;
use super::function::{FunctionId, Input};
use crate::judge::EngineError;
use crate::judge::engine::guarded;
use crate::raw::trap::Trap;

/// Why a task ended early.
#[derive(Clone, Debug)]
pub(super) enum Halt {
    /// It was told to.
    Stopped,
    /// The subject crashed, hung or gave an error; at this input, if that input does so by itself.
    Fault(Option<Input>, EngineError),
}

/// What can be seen of a task from another thread, even after its own has crashed or hung.
#[derive(Debug, Default)]
pub(super) struct Watch {
    pub trap: Trap,
    /// When the call that is under way began, and its input if it has only one.
    call: Mutex<Option<(Instant, Option<Input>)>>,
}

impl Watch {
    pub fn call(&self) -> Option<(Instant, Option<Input>)> {
        *self.call.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, call: Option<(Instant, Option<Input>)>) {
        *self.call.lock().unwrap_or_else(PoisonError::into_inner) = call;
    }
}

/// A task's access to the subject.
pub(super) struct Caller<'a> {
    pub function: FunctionId,
    pub subject: &'a mut dyn Subject,
    pub watch: &'a Watch,
    pub stopped: &'a AtomicBool,
    /// Whether each call has a single input, so that the watch names it.
    pub singly: bool,
}

type Call<T> = fn(&mut dyn Subject, &[T], &mut [T]) -> Result<(), EngineError>;

impl Caller<'_> {
    /// Calls a function of one narrow operand. Returns the places of the inputs that the subject does not support.
    pub fn narrow(&mut self, operands: &[u32], results: &mut [u32]) -> Result<Vec<usize>, Halt> {
        self.in_batches(operands, results, |subject, operands, results| subject.call_narrow(operands, results))
    }

    /// Calls any function, and hands `visit` each input with its results, or with none if it is not supported.
    pub fn each(&mut self, inputs: &[Input], mut visit: impl FnMut(&Input, Option<&[u128]>)) -> Result<(), Halt> {
        let (taken, given) = (self.function.operands().len(), self.function.results().len());
        let mut results = vec![0; inputs.len() * given];
        let unsupported = if self.function.is_narrow() {
            let mut narrow = vec![0; inputs.len()];
            let unsupported = self.narrow(&inputs.iter().map(|it| it[0] as u32).collect::<Vec<_>>(), &mut narrow)?;
            results.iter_mut().zip(narrow).for_each(|(result, bits)| *result = bits.into());
            unsupported
        } else {
            let operands: Vec<u128> = inputs.iter().flat_map(|input| &input[..taken]).copied().collect();
            self.in_batches(&operands, &mut results, |subject, operands, results| subject.call(operands, results))?
        };
        for (place, (input, results)) in inputs.iter().zip(results.chunks(given)).enumerate() {
            visit(input, unsupported.binary_search(&place).is_err().then_some(results));
        }
        Ok(())
    }

    fn in_batches<T>(&mut self, operands: &[T], results: &mut [T], call: Call<T>) -> Result<Vec<usize>, Halt>
    where
        T: Copy + Into<u128>,
    {
        let (taken, given) = (self.function.operands().len(), self.function.results().len());
        let size = if self.singly { 1 } else { self.subject.batch().clamp(1, 1 << 20) };
        let mut unsupported = Vec::new();
        for (batch, (operands, results)) in
            operands.chunks(size * taken).zip(results.chunks_mut(size * given)).enumerate()
        {
            let error = match self.watched(operands, results, call)? {
                Ok(()) => continue,
                Err(EngineError::Unsupported(_) | EngineError::Unclaimed) => None,
                Err(error) if operands.len() == taken => return Err(Halt::Fault(Some(input(operands)), error)),
                Err(error) => Some(error),
            };
            for (place, (operands, results)) in operands.chunks(taken).zip(results.chunks_mut(given)).enumerate() {
                match self.watched(operands, results, call)? {
                    Ok(()) => {}
                    Err(EngineError::Unsupported(_) | EngineError::Unclaimed) => unsupported.push(batch * size + place),
                    Err(error) => return Err(Halt::Fault(Some(input(operands)), error)),
                }
            }
            if let Some(error) = error {
                return Err(Halt::Fault(None, error));
            }
        }
        Ok(unsupported)
    }

    fn watched<T>(&mut self, operands: &[T], results: &mut [T], call: Call<T>) -> Result<Result<(), EngineError>, Halt>
    where
        T: Copy + Into<u128>,
    {
        if self.stopped.load(Ordering::Relaxed) {
            return Err(Halt::Stopped);
        }
        if !self.subject.times_out() {
            let only = (operands.len() == self.function.operands().len()).then(|| input(operands));
            self.watch.set(Some((Instant::now(), only)));
        }
        let outcome = guarded(|| self.watch.trap.around(|| call(self.subject, operands, results)));
        self.watch.set(None);
        Ok(outcome)
    }
}

fn input<T: Copy + Into<u128>>(operands: &[T]) -> Input {
    std::array::from_fn(|place| operands.get(place).map_or(0, |&bits| bits.into()))
}
