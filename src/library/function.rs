//! One function of a library, called on bits.

use std::fmt;
use std::sync::Arc;

use super::CName;
use super::signature::{Signature, Type};
use crate::float::{Flags, Float, Format, Operation, Round, Rounded};
use crate::judge::{EngineError, FloatCall, value_only};

/// The code behind a [`Function`]. Its methods are those of `Function`, with the lengths already checked.
pub trait Body: Send + Sync {
    fn call(&self, round: Round, operands: &[u128], results: &mut [u128]) -> Flags;

    fn call_u32(&self, round: Round, operands: &[u32], results: &mut [u32]);

    /// How many copies of a row's call to make at once.
    fn lanes(&self) -> usize {
        1
    }
}

/// A function of a [`Library`](super::Library) or of [`Functions`](super::Functions), ready to run on many operands.
/// A clone is cheap, and threads may call it at once.
#[derive(Clone)]
pub struct Function {
    pub(super) name: String,
    pub(super) operation: Operation,
    pub(super) format: Format,
    pub(super) source: Format,
    pub(super) signature: Signature,
    pub(super) roundings: Vec<Round>,
    pub(super) body: Arc<dyn Body>,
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

    /// Whether the call's operands are values of its types.
    pub fn takes(&self, call: &FloatCall<'_>) -> bool {
        self.roundings.contains(&call.context.rounding()) && self.encode(call).is_some()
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

    /// Whether it is this function of C.
    pub(super) fn is(&self, c: &CName) -> bool {
        (self.operation, self.format, self.source) == (c.operation, c.format, c.source)
    }

    fn assert_rounds(&self, round: Round) {
        assert!(self.roundings.contains(&round), "`{}` does not offer the rounding `{round}`", self.name);
    }

    fn encode(&self, call: &FloatCall<'_>) -> Option<Vec<u128>> {
        let (integer, mut operands) = (Float::from(call.integer), Vec::from_iter(call.operands));
        if let Some(position) = self.operation.operands().integer_position() {
            operands.insert(position, &integer);
        }
        // A vector's type serves all of its terms.
        operands.into_iter().zip(self.signature.operands.iter().cycle()).map(|(x, kind)| kind.encode(x)).collect()
    }

    /// The results of one call, each with the call's flags.
    pub(super) fn evaluate(&self, call: &FloatCall<'_>) -> Result<Vec<Rounded>, EngineError> {
        let unfit = || EngineError::Unsupported(format!("`{}` does not take these operands", self.name));
        let (lanes, count) = (self.body.lanes(), self.signature.results.len());
        let (operands, mut results) = (self.encode(call).ok_or_else(unfit)?.repeat(lanes), vec![0; count * lanes]);
        let flags = self.call(call.context.rounding(), &operands, &mut results);
        let decode = |(position, &bits): (usize, &u128)| {
            let kind = self.signature.results[position % count];
            let garbled = || EngineError::failed(format!("the result's bits, {bits:#x}, encode no {kind}"));
            Ok(Rounded { flags, ..value_only(kind.decode(bits).ok_or_else(garbled)?) })
        };
        let mut results = results.iter().enumerate().map(decode).collect::<Result<Vec<_>, EngineError>>()?;
        let first = |position: usize| &results[position % count].value;
        if let Some((lane, other)) = results.iter().enumerate().find(|(at, it)| !it.value.is_identical(first(*at))) {
            let (first, other) = (first(lane), &other.value);
            return Err(EngineError::failed(format!(
                "on equal operands, lane 0 gives {first} and lane {lane} {other}"
            )));
        }
        results.truncate(count);
        Ok(results)
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.name, self.signature)
    }
}
