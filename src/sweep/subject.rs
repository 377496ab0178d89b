//! The function under test, as a sweep calls it.

use std::sync::Arc;

use super::FunctionId;
use crate::float::Round;
use crate::judge::{EngineError, Engines};
use crate::library;

/// One function of a library, in one rounding, on many operands at a time.
///
/// A float is its bits in the function's format, and an integer is sign-extended. Each thread of a sweep has a subject
/// of its own. After an error or a panic, the sweep repeats the calls one at a time to find the input.
/// [`EngineError::Unsupported`] for a single input leaves that input out, and is counted.
pub trait Subject {
    /// Fills `results`. The operands of one call lie side by side in C's order, and so do its results.
    fn call(&mut self, operands: &[u128], results: &mut [u128]) -> Result<(), EngineError>;

    /// As [`Self::call`], for a function that takes one float of at most 32 bits to another.
    fn call_narrow(&mut self, operands: &[u32], results: &mut [u32]) -> Result<(), EngineError> {
        call_widened(self, operands, results)
    }

    /// The most calls to ask for at once. A sweep can stop only between two such batches.
    fn batch(&self) -> usize {
        1 << 16
    }

    /// Whether it gives up on a hung call by itself, as an engine in another process does.
    fn times_out(&self) -> bool {
        false
    }
}

/// [`Subject::call_narrow`], by way of [`Subject::call`].
pub(crate) fn call_widened(
    subject: &mut (impl Subject + ?Sized),
    operands: &[u32],
    results: &mut [u32],
) -> Result<(), EngineError> {
    let operands: Vec<u128> = operands.iter().map(|&bits| bits.into()).collect();
    let mut wide = vec![0; results.len()];
    subject.call(&operands, &mut wide)?;
    results.iter_mut().zip(wide).for_each(|(result, bits)| *result = bits as u32);
    Ok(())
}

/// Makes the subject for each thread.
pub(super) type Source = Arc<dyn Fn() -> Result<Box<dyn Subject>, EngineError> + Send + Sync>;

impl<S: Subject + ?Sized> Subject for Box<S> {
    fn call(&mut self, operands: &[u128], results: &mut [u128]) -> Result<(), EngineError> {
        (**self).call(operands, results)
    }

    fn call_narrow(&mut self, operands: &[u32], results: &mut [u32]) -> Result<(), EngineError> {
        (**self).call_narrow(operands, results)
    }

    fn batch(&self) -> usize {
        (**self).batch()
    }

    fn times_out(&self) -> bool {
        (**self).times_out()
    }
}

/// A function of a C [`Library`](library::Library), or of a table of Rust [`Functions`](library::Functions).
#[derive(Clone, Debug)]
pub struct Linked {
    function: library::Function,
    rounding: Round,
}

impl Linked {
    /// The function in one rounding.
    ///
    /// # Errors
    /// If it does not offer that rounding.
    pub fn new(function: library::Function, rounding: Round) -> Result<Self, EngineError> {
        match function.roundings().contains(&rounding) {
            true => Ok(Self { function, rounding }),
            false => Err(EngineError::Unsupported(format!("`{}` lacks the rounding `{rounding}`", function.name()))),
        }
    }

    /// The function of the first of these engines that can call it in bulk.
    pub(crate) fn among(engines: &Engines, function: FunctionId, rounding: Round) -> Option<Self> {
        let mut offered =
            engines.floats.iter().filter_map(|engine| engine.in_bulk(function.operation(), function.format()));
        offered.find_map(|function| Self::new(function, rounding).ok())
    }
}

impl Subject for Linked {
    fn call(&mut self, operands: &[u128], results: &mut [u128]) -> Result<(), EngineError> {
        self.function.call(self.rounding, operands, results);
        Ok(())
    }

    fn call_narrow(&mut self, operands: &[u32], results: &mut [u32]) -> Result<(), EngineError> {
        self.function.call_u32(self.rounding, operands, results);
        Ok(())
    }
}
