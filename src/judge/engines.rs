//! The engines of one run, and our own.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::link::Link;
use super::{EngineError, FloatCall, FloatClaims, FloatEngine, IntervalCall, IntervalClaims, IntervalEngine};
use crate::float::{self, Rounded};
use crate::interval::{self, Evaluation};

/// The engines under test. Rows for one that is absent are unsupported.
#[derive(Default)]
pub struct Engines {
    /// A call goes to the first that claims it. Only a handshake makes more than one.
    pub(crate) floats: Vec<Box<dyn FloatEngine>>,
    pub(crate) intervals: Option<Box<dyn IntervalEngine>>,
    pub(crate) link: Option<Rc<RefCell<dyn Link>>>,
}

impl fmt::Debug for Engines {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let floats: Vec<_> = self.floats.iter().map(|engine| engine.claims()).collect();
        let intervals = self.intervals.as_ref().map(|engine| engine.claims());
        formatter
            .debug_struct("Engines")
            .field("floats", &floats)
            .field("intervals", &intervals)
            .finish_non_exhaustive()
    }
}

impl Engines {
    /// lastbit's own floats and intervals.
    pub fn native() -> Self {
        Self::default().floats(Native).intervals(Native)
    }

    /// Sets the float engine.
    #[must_use]
    pub fn floats(self, engine: impl FloatEngine + 'static) -> Self {
        Self { floats: vec![Box::new(engine)], ..self }
    }

    /// Sets the interval engine.
    #[must_use]
    pub fn intervals(self, engine: impl IntervalEngine + 'static) -> Self {
        Self { intervals: Some(Box::new(engine)), ..self }
    }
}

/// lastbit's own engine, for floats and for intervals.
#[derive(Clone, Copy, Debug, Default)]
pub struct Native;

impl FloatEngine for Native {
    fn claims(&self) -> FloatClaims {
        FloatClaims::everything()
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        Ok(call.context.apply(call.operation, call.operands, call.integer)?)
    }

    fn evaluate_pair(&mut self, call: &FloatCall<'_>) -> Result<(Rounded, Rounded), EngineError> {
        Ok(call.context.apply_pair(call.operation, call.operands, call.integer)?)
    }
}

impl IntervalEngine for Native {
    fn claims(&self) -> IntervalClaims {
        let operations = interval::Operation::ALL.to_vec();
        IntervalClaims { operations, precisions: 1..=float::MAX_PRECISION, ..IntervalClaims::default() }
    }

    fn evaluate(&mut self, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        interval::evaluate(call.operation, call.operands, call.precision).map_err(EngineError::failed)
    }
}
