//! The verdict on one call, from the engine and the judge's rules alone. Every short cut must agree with it.

use smallvec::{SmallVec, smallvec};

use super::Sweep;
use super::axis::Axis;
use super::caller::{Caller, Halt};
use super::function::{FunctionId, Input, Slot};
use super::tally::{Finding, Tally};
use crate::float::{Context, Flags, Float, Nature, Round, Rounded};
use crate::judge::{Deviation, FloatCall, error_in_ulps};

/// The bits of the exact value beyond the format's. An error is then right to 2^-29 ulp.
const SPARE_BITS: u32 = 30;

pub(super) type Results = SmallVec<[Rounded; 2]>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Referee {
    pub function: FunctionId,
    pub context: Context,
    /// A misrounded result fails if its error is greater.
    pub tolerance: f64,
    /// The place and axis of the operand that errors are plotted against.
    pub plotted: Option<(usize, Axis)>,
    wide: Context,
}

/// The results of a call by our engine, in `context`; `None` if it is past the engine's limits.
pub(super) fn evaluate(call: &FloatCall<'_>, context: Context) -> Option<Results> {
    let FloatCall { operation, operands, integer, .. } = *call;
    Some(match operation.results().count() {
        1 => smallvec![context.apply(operation, operands, integer).ok()?],
        _ => <[_; 2]>::from(context.apply_pair(operation, operands, integer).ok()?).into(),
    })
}

impl Referee {
    pub fn new(sweep: &Sweep, axes: &[Axis]) -> Self {
        let Sweep { function, rounding, .. } = *sweep;
        let context = Context::ieee(function.format(), rounding);
        let wide = Context::unbounded(context.precision() + SPARE_BITS, Round::Odd);
        let tolerance = match function.operation().nature() {
            Nature::Approximated => sweep.max_error.unwrap_or(f64::INFINITY),
            Nature::Rounded | Nature::Discrete => -1.0,
        };
        let first_float = axes.iter().map(|axis| axis.numbers()).enumerate().find(|(_, axis)| axis.slot == Slot::Float);
        let plotted = first_float.filter(|_| sweep.profile);
        Self { function, context, tolerance, plotted, wide: wide.expect("an encoded format has under 128 bits") }
    }

    /// Calls the subject on each input, and counts the verdicts. `see` gets each finite error.
    pub fn try_all(
        &self,
        inputs: &[Input],
        caller: &mut Caller<'_>,
        tally: &mut Tally,
        mut see: impl FnMut(&Input, f64),
    ) -> Result<(), Halt> {
        caller.each(inputs, |input, results| {
            if let Some(finding) = self.add(input, results, tally).filter(|finding| finding.error.is_finite()) {
                see(input, finding.error);
            }
        })
    }

    /// Judges one call, and counts it.
    pub fn add(&self, input: &Input, results: Option<&[u128]>, tally: &mut Tally) -> Option<Finding> {
        let finding = results.and_then(|results| self.examine(input, results));
        tally.add(input, finding);
        self.plot(input, finding?.error, tally);
        finding
    }

    #[inline]
    pub fn plot(&self, input: &Input, error: f64, tally: &mut Tally) {
        if let Some((place, axis)) = &self.plotted {
            let ordinal = axis.ordinal(input[*place]);
            if axis.holds(ordinal) {
                tally.plot(axis.column(ordinal), error);
            }
        }
    }

    /// The correctly rounded results, if the engine can give them.
    pub fn correct(&self, input: &Input) -> Option<Results> {
        let (floats, integer) = self.function.split(input);
        evaluate(&self.function.call(self.context, &floats, integer), self.context)
    }

    /// A signalling NaN counts as a quiet one, since many libraries know no other; but as an operand it may also make
    /// the result NaN, as IEEE 754 has it.
    fn examine(&self, input: &Input, results: &[u128]) -> Option<Finding> {
        let (mut floats, integer) = self.function.split(input);
        let signals = floats.iter_mut().fold(false, |signals, x| quieten(x) | signals);
        let call = self.function.call(self.context, &floats, integer);
        let (exact, correct) = self.expected(&call)?;
        let mut finding = Finding::default();
        for (at, (&slot, &bits)) in self.function.results().iter().zip(results).enumerate() {
            let mut actual = self.function.decode(slot, bits);
            quieten(&mut actual);
            let (exact, expected) = (&exact[at], &correct[at]);
            let is_exact = || exact.ternary.is_eq() && exact.value == expected.value;
            let deviation = Deviation::of(&call, at, &correct[0].value, &expected.value, &actual, is_exact);
            let right = deviation == Deviation::None || signals && actual.is_nan();
            // A result that overflows as it should has no error to speak of.
            let error = match slot {
                _ if right && (slot == Slot::Integer || !actual.is_finite()) => 0.0,
                _ if right && expected.flags.contains(Flags::OVERFLOW) => 0.0,
                Slot::Float if expected.value.is_finite() => error_in_ulps(&actual, &exact.value, self.context),
                Slot::Float | Slot::Integer => f64::INFINITY,
            };
            finding.misrounded |= !right;
            finding.failed |= !right && (deviation != Deviation::Off || error > self.tolerance);
            finding.error = finding.error.max(error);
        }
        Some(finding)
    }

    /// The exact results, rounded to odd with bits to spare, and the correctly rounded ones.
    #[inline]
    fn expected(&self, call: &FloatCall<'_>) -> Option<(Results, Results)> {
        if call.operation.nature() == Nature::Discrete {
            return evaluate(call, self.context).map(|correct| (correct.clone(), correct));
        }
        let exact = evaluate(call, self.wide)?;
        let correct = match &exact[..] {
            // The sign of an exact zero may depend on the rounding.
            [only] if only.value.is_zero() => evaluate(call, self.context)?,
            [only] => smallvec![self.context.round(&only.value).ok()?],
            _ => evaluate(call, self.context)?,
        };
        Some((exact, correct))
    }
}

/// Makes a signalling NaN quiet, and says whether it was one.
pub(super) fn quieten(x: &mut Float) -> bool {
    let signals = x.is_signalling();
    if signals {
        *x = Float::NAN;
    }
    signals
}
