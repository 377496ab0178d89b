//! Any engine of the judge as the subject of a sweep.

use std::fmt;

use smallvec::SmallVec;

use super::function::Slot;
use super::referee::{evaluate, quieten};
use super::{FunctionId, Subject};
use crate::corpus::Check;
use crate::float::{Context, Flags, Float, Nature, Round};
use crate::judge::{EngineError, Engines, FloatClaims, FloatEngine};

/// Any [`FloatEngine`] as a subject, one call at a time. Inputs that its claims do not cover are skipped.
///
/// An engine that lacks the format but has its precision gets the inputs whose results neither overflow nor underflow.
pub struct OneByOne {
    engine: Box<dyn FloatEngine>,
    pub(crate) claims: FloatClaims,
    function: FunctionId,
    /// The format's context, and that in which the engine is asked.
    bounded: Context,
    asked: Context,
    times_out: bool,
}

impl OneByOne {
    /// The engine's `function`.
    ///
    /// # Errors
    /// If the engine does not claim the operation, the rounding, and the format or its precision.
    pub fn new(engine: impl FloatEngine + 'static, function: FunctionId, rounding: Round) -> Result<Self, EngineError> {
        Self::boxed(Box::new(engine), function, rounding, false)
    }

    /// The first float engine that claims the function.
    pub(crate) fn first_of(engines: Engines, function: FunctionId, rounding: Round) -> Result<Self, EngineError> {
        if engines.floats.is_empty() {
            return Err(EngineError::Unsupported(
                "the engine has no floats; `--intervals` sweeps intervals".to_owned(),
            ));
        }
        let times_out = engines.link.is_some();
        let mut subjects = engines.floats.into_iter().map(|engine| Self::boxed(engine, function, rounding, times_out));
        subjects.find(Result::is_ok).unwrap_or_else(|| Err(function.lacking(rounding)))
    }

    fn boxed(
        engine: Box<dyn FloatEngine>,
        function: FunctionId,
        rounding: Round,
        times_out: bool,
    ) -> Result<Self, EngineError> {
        let (claims, bounded) = (engine.claims(), Context::ieee(function.format(), rounding));
        let unbounded = Context::unbounded(bounded.precision(), rounding).ok();
        let unbounded = unbounded.filter(|_| function.operation().nature() != Nature::Discrete);
        let asked = [bounded].into_iter().chain(unbounded).find(|&it| claims.offers(&function.call(it, &[], 0)));
        let asked = asked.ok_or_else(|| function.lacking(rounding))?;
        Ok(Self { engine, claims, function, bounded, asked, times_out })
    }

    /// The operands as the engine gets them, if it takes them.
    fn admit(&self, operands: &[u128]) -> Option<(SmallVec<[Float; 3]>, i64)> {
        let (mut floats, integer) = self.function.split(operands);
        if !self.claims.signalling_nan {
            floats.iter_mut().for_each(|x| _ = quieten(x));
        }
        let call = self.function.call(self.asked, &floats, integer);
        let mut results = evaluate(&call, self.bounded)?.into_iter();
        let (first, second) = (results.next()?, results.next());
        let flags = first.flags | second.as_ref().map_or(Flags::NONE, |second| second.flags);
        let in_range = self.asked == self.bounded || (flags & (Flags::OVERFLOW | Flags::UNDERFLOW)).is_empty();
        let check =
            Check { second: second.map(|it| it.value), flags, ..Check::new(call.operation, self.asked, first.value) };
        (in_range && self.claims.admit(&call, &check).is_ok() && self.engine.supports(&call))
            .then_some((floats, integer))
    }
}

impl Subject for OneByOne {
    fn call(&mut self, operands: &[u128], results: &mut [u128]) -> Result<(), EngineError> {
        let (function, slots) = (self.function, self.function.results());
        let calls: Option<Vec<_>> = operands.chunks(function.operands().len()).map(|it| self.admit(it)).collect();
        let calls = calls.ok_or_else(|| EngineError::Unsupported("the engine lacks this call".to_owned()))?;
        for ((floats, integer), results) in calls.iter().zip(results.chunks_mut(slots.len())) {
            let call = function.call(self.asked, floats, *integer);
            let answers: SmallVec<[_; 2]> = match slots.len() {
                1 => smallvec::smallvec![self.engine.evaluate(&call)?],
                _ => <[_; 2]>::from(self.engine.evaluate_pair(&call)?).into(),
            };
            for ((&slot, answer), bits) in slots.iter().zip(answers).zip(results) {
                let mut value = answer.value;
                quieten(&mut value);
                if value.is_zero() && !self.claims.signed_zero {
                    let correct = evaluate(&call, self.bounded).map(|mut results| results.swap_remove(0).value);
                    value = correct.filter(Float::is_zero).unwrap_or(value);
                }
                *bits = match function.encode(slot, &value) {
                    Some(bits) => bits,
                    // NaN stands for the integer of an invalid conversion. No valid one is this.
                    None if slot == Slot::Integer => i128::MIN as u128,
                    None => {
                        return Err(EngineError::failed(format!("{value} is not a number of {}", function.format())));
                    }
                };
            }
        }
        Ok(())
    }

    fn batch(&self) -> usize {
        64
    }

    fn times_out(&self) -> bool {
        self.times_out
    }
}

impl fmt::Debug for OneByOne {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "OneByOne({})", self.function)
    }
}

impl FunctionId {
    pub(crate) fn lacking(self, rounding: Round) -> EngineError {
        let (operation, format) = (self.operation(), self.format());
        EngineError::Unsupported(format!(
            "the engine does not claim `{operation}` in {format} with the rounding `{rounding}`"
        ))
    }
}
