//! One function of a library, called on bits.

use std::fmt;
use std::sync::Arc;

use super::signature::{Signature, Type};
use crate::float::{Flags, Format, Operation, Round};

/// The code behind a [`Function`]. Its methods are those of `Function`, with the lengths already checked.
pub trait Body: Send + Sync {
    fn call(&self, round: Round, operands: &[u128], results: &mut [u128]) -> Flags;

    fn call_u32(&self, round: Round, operands: &[u32], results: &mut [u32]);

    /// How many copies of a row's call to make at once.
    fn lanes(&self) -> usize {
        1
    }
}

/// A function of a [`Library`](crate::library::Library) or of [`Functions`](crate::library::Functions), ready to run on many operands.
/// A clone is cheap, and threads may call it at once.
#[derive(Clone)]
pub struct Function {
    pub(crate) name: String,
    pub(crate) operation: Operation,
    pub(crate) format: Format,
    pub(crate) source: Format,
    pub(crate) signature: Signature,
    pub(crate) roundings: Vec<Round>,
    pub(crate) body: Arc<dyn Body>,
}

impl Function {
    /// Its symbol, or its name in the table.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it computes.
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// The format of its result, or of its operands if the result is no float.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The format of its operands, where that is another.
    pub fn source(&self) -> Option<Format> {
        Some(self.source).filter(|&source| source != self.format)
    }

    /// The roundings that it can be called in.
    pub fn roundings(&self) -> &[Round] {
        &self.roundings
    }

    /// Makes as many calls as `results` has room for, and gives the flags that any of them raised.
    ///
    /// The operands of a call stand side by side in C's order, and so do its results. A signed integer is
    /// sign-extended. An operation on vectors makes one call, on all of `operands`.
    ///
    /// # Panics
    /// If the lengths do not match, or if `round` is not among its [`roundings`](Self::roundings).
    pub fn call(&self, round: Round, operands: &[u128], results: &mut [u128]) -> Flags {
        let (each_takes, each_gives) = (self.signature.operands.len(), self.signature.results.len());
        let calls = if self.operation.operands().vectors() == 0 { operands.len() / each_takes } else { 1 };
        assert!(operands.len().is_multiple_of(each_takes) && results.len() == calls * each_gives, "unlike lengths");
        self.assert_rounds(round);
        self.body.call(round, operands, results)
    }

    /// [`call`](Self::call) at the speed of a bare loop, for one operand and one result of at most 32 bits each.
    ///
    /// # Panics
    /// As `call`, and for a function of other types.
    pub fn call_u32(&self, round: Round, operands: &[u32], results: &mut [u32]) {
        assert!(self.fits_u32(), "`{}` is {}", self.name, self.signature);
        assert_eq!(operands.len(), results.len(), "unlike lengths");
        self.assert_rounds(round);
        self.body.call_u32(round, operands, results);
    }

    /// Whether [`call_u32`](Self::call_u32) serves it.
    pub fn fits_u32(&self) -> bool {
        let is_short = |types: &[Type]| match types {
            [Type::Vector(_)] => false,
            [only] => only.bits().is_some_and(|bits| bits <= u32::BITS),
            _ => false,
        };
        is_short(&self.signature.operands) && is_short(&self.signature.results)
    }

    fn assert_rounds(&self, round: Round) {
        assert!(self.roundings.contains(&round), "`{}` does not offer the rounding `{round}`", self.name);
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.name, self.signature)
    }
}
