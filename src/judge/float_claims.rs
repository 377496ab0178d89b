//! What a float engine offers and promises, and so which calls it gets.

use std::fmt;
use std::ops::RangeInclusive;

use smallvec::{SmallVec, smallvec};

use super::FloatCall;
use crate::corpus::Check;
use crate::corpus::fields::{holds_operands, is_in_format};
use crate::float::{Context, Flags, Float, Format, MAX_EXPONENT, MAX_PRECISION, Operation, Results, Round, Tininess};

const ALL_EXPONENTS: RangeInclusive<i64> = -MAX_EXPONENT..=MAX_EXPONENT;

/// The claims of a [`FloatEngine`](super::FloatEngine). End a literal with `..Default::default()`.
///
/// The default is correct rounding, with all flags, of the operations, roundings and formats of version 1. It never
/// grows, so an engine is not asked for what a later release adds until it says so.
#[derive(Clone, Debug, PartialEq)]
pub struct FloatClaims {
    /// Its operations.
    pub operations: Vec<Operation>,
    /// Its roundings.
    pub roundings: Vec<Round>,
    /// The precisions that it serves for rows with an unbounded context.
    pub precisions: RangeInclusive<u32>,
    /// The bounded contexts that it serves, subnormals included.
    pub formats: Vec<Format>,
    /// Whether it also serves every other format.
    pub any_format: bool,
    /// The most significant bits that an operand may have. With a limit here or on `exponents`, the operands of a
    /// call in a format are numbers of that format, unless it `narrows`.
    pub operand_bits: u64,
    /// The range of floor(log2 |x|) for operands and results, beside those that a bounded context holds.
    pub exponents: RangeInclusive<i64>,
    /// Whether it takes operands of one of its formats to a result in another. It then gets each conversion, and
    /// each call with operands wider than its result, once from each of its formats that holds them.
    pub narrows: bool,
    /// Whether it reports the ternary value.
    pub ternary: bool,
    /// The flags that it reports.
    pub flags: Flags,
    /// Whether its flags have the leeway of C's Annex F: inexact is not compared where C leaves it open, nor underflow
    /// on an exact result of an approximated function.
    pub annex_f: bool,
    /// When it detects tininess. With both rules, it follows each call's context.
    pub tininess: Vec<Tininess>,
    /// Whether it tells -0 from +0.
    pub signed_zero: bool,
    /// Whether it has NaN.
    pub nan: bool,
    /// Whether it has signalling NaNs.
    pub signalling_nan: bool,
    /// Whether it has infinities.
    pub infinity: bool,
    /// How many steps a result of an approximated function may be from the correctly rounded one.
    pub ulps: u32,
    /// How far such a result may be from the exact value, in ulps. With neither tolerance, it claims correct rounding.
    pub max_error: Option<f64>,
}

impl Default for FloatClaims {
    fn default() -> Self {
        Self {
            operations: Operation::VERSION_1.to_vec(),
            roundings: Round::VERSION_1.to_vec(),
            precisions: 1..=MAX_PRECISION,
            formats: Format::VERSION_1.to_vec(),
            any_format: false,
            operand_bits: u64::MAX,
            exponents: ALL_EXPONENTS,
            narrows: false,
            ternary: true,
            flags: Flags::ALL,
            annex_f: false,
            tininess: vec![Tininess::AfterRounding],
            signed_zero: true,
            nan: true,
            signalling_nan: false,
            infinity: true,
            ulps: 0,
            max_error: None,
        }
    }
}

/// What a call needs that is not claimed, from the broadest lack to the narrowest.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lack {
    Floats,
    Operation(Operation),
    Format(Format),
    Precision,
    Rounding(Round),
    Other(&'static str),
}

impl Lack {
    /// Of the lacks of a row's calls, the narrowest says best why none of them was made.
    pub(super) fn narrowest(self, other: Self) -> Self {
        let rank = |lack| match lack {
            Self::Floats => 0,
            Self::Operation(_) => 1,
            Self::Format(_) | Self::Precision => 2,
            Self::Rounding(_) => 3,
            Self::Other(_) => 4,
        };
        if rank(other) > rank(self) { other } else { self }
    }
}

impl fmt::Display for Lack {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Floats => formatter.write_str("floats"),
            Self::Operation(operation) => write!(formatter, "the operation `{operation}`"),
            Self::Format(format) => write!(formatter, "the context {format}"),
            Self::Precision => formatter.write_str("the precision of this row, with an unbounded exponent"),
            Self::Rounding(round) => write!(formatter, "the rounding `{}`", round.letters()),
            Self::Other(what) => formatter.write_str(what),
        }
    }
}

impl FloatClaims {
    /// The claims of lastbit's own engine: all that this release knows.
    pub fn everything() -> Self {
        Self {
            operations: Operation::ALL.to_vec(),
            roundings: Round::ALL.to_vec(),
            formats: Format::ALL.to_vec(),
            any_format: true,
            tininess: vec![Tininess::AfterRounding, Tininess::BeforeRounding],
            signalling_nan: true,
            ..Self::default()
        }
    }

    fn serves(&self, format: Format) -> bool {
        self.any_format || self.formats.contains(&format)
    }

    /// The format in which an engine with a limited range serves an unbounded context: that of the same precision.
    pub(super) fn format_like(&self, context: Context) -> Option<Format> {
        let serves_by_formats = context.format().is_none() && self.exponents != ALL_EXPONENTS;
        let alike = self.formats.iter().filter(|format| serves_by_formats && format.precision() == context.precision());
        alike.copied().max_by_key(|format| format.max_exponent())
    }

    /// What of a call's operation and context is not claimed.
    #[inline]
    pub(super) fn lacks_context(&self, call: &FloatCall<'_>) -> Option<Lack> {
        if self.operations.contains(&call.operation) {
            self.lacks_in(call.context)
        } else {
            Some(Lack::Operation(call.operation))
        }
    }

    /// What of a context is not claimed.
    pub(super) fn lacks_in(&self, context: Context) -> Option<Lack> {
        match context.format() {
            Some(format) if !self.serves(format) => Some(Lack::Format(format)),
            None if !self.precisions.contains(&context.precision()) => Some(Lack::Precision),
            _ => (!self.roundings.contains(&context.rounding())).then_some(Lack::Rounding(context.rounding())),
        }
    }

    /// Whether its operation and context are claimed.
    pub(crate) fn offers(&self, call: &FloatCall<'_>) -> bool {
        self.lacks_context(call).is_none()
    }

    /// The format of the operands for each time that a check's call is made, or what it needs that is not claimed.
    #[inline]
    pub(crate) fn admit(&self, call: &FloatCall<'_>, check: &Check) -> Result<SmallVec<[Option<Format>; 1]>, Lack> {
        if let Some(lack) = self.lacks_context(call) {
            return Err(lack);
        }
        let FloatCall { operation, context, operands, .. } = *call;
        let results = match operation.results() {
            Results::Float | Results::FloatAndInteger => [Some(&check.value), None],
            Results::TwoFloats => [Some(&check.value), check.second.as_ref()],
            Results::Integer | Results::Boolean => [None, None],
        };
        let mut numbers = operands.iter().chain(results.into_iter().flatten());
        if !self.nan && numbers.clone().any(Float::is_nan) {
            return Err(Lack::Other("NaN"));
        } else if !self.signalling_nan && operands.iter().any(Float::is_signalling) {
            return Err(Lack::Other("signalling NaNs"));
        } else if !self.infinity && numbers.any(Float::is_infinite) {
            return Err(Lack::Other("infinities"));
        } else if !self.signed_zero && operands.iter().any(|x| x.is_zero() && x.is_sign_negative()) {
            return Err(Lack::Other("signed zeros"));
        }

        let is_limited = self.operand_bits < u64::MAX || self.exponents != ALL_EXPONENTS;
        if !is_limited && !self.narrows {
            return Ok(smallvec![None]);
        }
        if let Some(format) = context.format() {
            let fits = holds_operands(format, operation, operands);
            if !self.narrows || (fits && operation != Operation::Round && call.source.is_none()) {
                let within_width = || self.width_lack(call).map_or(Ok(smallvec![None]), Err);
                return if fits { within_width() } else { Err(Lack::Other("operands outside the row's format")) };
            }
            if let Some(source) = call.source {
                return if self.serves(source) { Ok(smallvec![Some(source)]) } else { Err(Lack::Format(source)) };
            }
            let holders =
                self.formats.iter().filter(|&&from| from != format && holds_operands(from, operation, operands));
            let sources: SmallVec<_> = holders.copied().map(Some).collect();
            if !sources.is_empty() {
                return Ok(sources);
            }
        }
        let out_of_range = |x: &Float| {
            x.exponent().is_some_and(|exponent| !self.exponents.contains(&exponent))
                && !context.format().is_some_and(|format| format.holds(x))
        };
        let leaves_range =
            context.format().is_none() && !(check.flags & (Flags::OVERFLOW | Flags::UNDERFLOW)).is_empty();
        let mut numbers = floats(call).chain(results.into_iter().flatten());
        if self.exponents != ALL_EXPONENTS {
            if leaves_range || numbers.any(out_of_range) {
                return Err(Lack::Other("the exponent range of this row"));
            }
            if let Some(format) = self.format_like(context) {
                let is_normal =
                    |x: &Float| format.holds(x) && x.exponent().is_none_or(|it| it >= format.min_exponent());
                if !results.into_iter().flatten().all(is_normal) {
                    return Err(Lack::Other("the exponent range of this row"));
                } else if !self.narrows && !holds_operands(format, operation, operands) {
                    return Err(Lack::Other("operands outside the row's format"));
                }
            }
        }
        self.width_lack(call).map_or(Ok(smallvec![None]), Err)
    }

    fn width_lack(&self, call: &FloatCall<'_>) -> Option<Lack> {
        floats(call).any(|x| x.significant_bits() > self.operand_bits).then_some(Lack::Other("operands this wide"))
    }

    /// What passing does not show of this engine, tolerances aside.
    pub(super) fn not_compared(&self) -> Vec<String> {
        let flags = match Flags::ALL ^ self.flags {
            Flags::ALL => vec!["flags".to_owned()],
            some => some.names().map(|name| format!("the {name} flag")).collect(),
        };
        let others = [
            (!self.ternary, "the ternary value"),
            (!self.signed_zero, "the sign of zero"),
            (self.annex_f && self.flags.contains(Flags::INEXACT), "the inexact flag where C leaves it open"),
        ];
        others.into_iter().filter(|(lacking, _)| *lacking).map(|(_, what)| what.to_owned()).chain(flags).collect()
    }
}

/// The operands that the limits on floats apply to.
fn floats<'a>(call: &FloatCall<'a>) -> impl Iterator<Item = &'a Float> + Clone + use<'a> {
    let operation = call.operation;
    call.operands.iter().enumerate().filter(move |&(at, _)| is_in_format(operation, at)).map(|(_, x)| x)
}
