//! A row's call, carried out by a function on bits.

use super::CName;
use crate::float::{Float, Rounded};
use crate::judge::{EngineError, FloatCall, value_only};
use crate::machine::Function;

impl Function {
    /// Whether the call's operands are values of its types.
    pub fn takes(&self, call: &FloatCall<'_>) -> bool {
        self.roundings.contains(&call.context.rounding()) && self.encode(call).is_some()
    }

    /// Whether it is this function of C.
    pub(super) fn is(&self, c: &CName) -> bool {
        (self.operation, self.format, self.source) == (c.operation, c.format, c.source)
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
