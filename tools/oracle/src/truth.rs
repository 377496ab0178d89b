//! One evaluation by MPFR, from which the result in all six roundings follows.
//!
//! MPFR truncates the result two bits past the target, and the last bit is set if anything was lost. No rounding
//! boundary lies between that number and the true value, so rounding it again, to fewer bits, is rounding once.

use std::cmp::Ordering;

use lastbit::{Context, Flags, Operation, Round, Rounded};
use rug::float::{Round as Direction, Special};
use rug::{Float, Integer};

use crate::{Input, Target, Value, certified, mpfr};

/// An operand or the result lies at an end of the unbounded range, where MPFR cannot tell the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at the end of MPFR's exponent range")]
pub struct Undecided;

/// A correctly rounded result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The result.
    pub value: Value,
    /// The sign of (result - exact value).
    pub ternary: Ordering,
    /// The IEEE flags.
    pub flags: Flags,
}

impl From<&Rounded> for Answer {
    fn from(rounded: &Rounded) -> Self {
        Self { value: (&rounded.value).into(), ternary: rounded.ternary, flags: rounded.flags }
    }
}

/// What `Context::apply` should return.
pub fn evaluate(
    context: Context,
    operation: Operation,
    operands: &[lastbit::Float],
    integer: i64,
) -> Result<Rounded, Undecided> {
    evaluate_by(truncated, context, operation, operands, integer)
}

/// As [`evaluate`], but with MPFR's own answer even where that is known to be wrong.
pub fn evaluate_by_mpfr(
    context: Context,
    operation: Operation,
    operands: &[lastbit::Float],
    integer: i64,
) -> Result<Rounded, Undecided> {
    evaluate_by(truncated_by_mpfr, context, operation, operands, integer)
}

type Method = fn(Operation, &[Float], i64, u32) -> (Float, bool);

fn evaluate_by(
    method: Method,
    context: Context,
    operation: Operation,
    operands: &[lastbit::Float],
    integer: i64,
) -> Result<Rounded, Undecided> {
    let operands = operands.iter().map(|x| Value::from(x).to_mpfr()).collect::<Option<Vec<_>>>().ok_or(Undecided)?;
    let input = Input::new(operation, context.into(), operands).with_integer(integer);
    let Answer { value, ternary, flags } = Truth::by(method, &input)?.round(context.rounding());
    Ok(Rounded { value: value.to_engine(), ternary, flags })
}

/// The result of `operation` at `precision` bits toward zero, and whether that is exact.
pub(crate) fn truncated(operation: Operation, operands: &[Float], integer: i64, precision: u32) -> (Float, bool) {
    // MPFR 4.2.2 takes GMP's word that a root is exact, which GMP 6.3.0 wrongly gives for some just above a power of 2.
    if operation == Operation::Sqrt && operands[0].is_normal() && operands[0] > 0 {
        return truncated_root(&operands[0], precision);
    }
    truncated_by_mpfr(operation, operands, integer, precision)
}

/// The square root from an integer root and its remainder.
fn truncated_root(x: &Float, precision: u32) -> (Float, bool) {
    let (coefficient, power) = mpfr::to_parts(x);
    let places = 2 * precision + (power & 1) as u32;
    let (root, remainder) = (coefficient << places).sqrt_rem(Integer::new());
    let (result, ternary) = Float::with_val_round(precision, root, Direction::Zero);
    (mpfr::scaled(result, (power >> 1) - i64::from(precision)), ternary.is_eq() && remainder.is_zero())
}

fn truncated_by_mpfr(operation: Operation, operands: &[Float], integer: i64, precision: u32) -> (Float, bool) {
    // MPFR 4.2.2 stalls on some exact logarithms, such as log10(10^231) at 10 bits.
    if operation == Operation::Log10
        && let Some(power) = power_of_ten(&operands[0])
    {
        let (result, ternary) = Float::with_val_round(precision, power, Direction::Zero);
        return (result, ternary.is_eq());
    }
    // It also stalls on lgamma and li2 of some huge arguments, when its shortcuts for them cannot round.
    let has_shortcut = operation == Operation::Li2 || (operation == Operation::Lgamma && operands[0] > 0);
    if has_shortcut && mpfr::exponent(&operands[0]) > Some(1 << 30) {
        return certified::truncated(operation, &operands[0], precision);
    }
    let mut result = Float::new(precision);
    match mpfr::call(operation, &mut result, operands, integer, Direction::Zero) {
        Some(ternary) => (result, ternary.is_eq()),
        None => certified::truncated(operation, &operands[0], precision),
    }
}

/// n, if x is 10^n = 5^n 2^n with n >= 0.
fn power_of_ten(x: &Float) -> Option<u32> {
    let Value::Finite { coefficient, power } = x.into() else { return None };
    let n = u32::try_from(power).ok().filter(|&n| n < coefficient.significant_bits())?;
    (coefficient == Integer::from(Integer::u_pow_u(5, n))).then_some(n)
}

/// As much of a true value as rounding it to one target needs.
#[derive(Clone, Debug)]
pub struct Truth {
    target: Target,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    /// NaN, an exact infinity or an exact zero.
    Special(Value, Flags),
    /// A sum that cancelled: -0 when rounding down, else +0.
    Cancelled,
    /// The value, rounded to odd.
    Regular(Float),
    /// Above every number of the target, by a binade at least.
    Huge { negative: bool },
    /// Not zero, and under half the target's smallest number.
    Minute { negative: bool },
}

impl Truth {
    /// Asks MPFR.
    pub fn of(input: &Input) -> Result<Self, Undecided> {
        Self::by(truncated, input)
    }

    fn by(truncated: Method, input: &Input) -> Result<Self, Undecided> {
        mpfr::widen_exponent_range();
        let &Input { operation, target, ref operands, integer } = input;
        let precision = target.precision() + 2;
        let ((mut value, exact), raised) = mpfr::watch(|| truncated(operation, operands, integer, precision));
        let negative = value.is_sign_negative();
        let overflow = raised.overflow && mpfr::exponent(&value) == Some(mpfr::MAX_EXPONENT);
        let kind = if !exact && (overflow || value.is_zero()) {
            if !target.is_bounded() && !is_far_out_of_range(input) {
                return Err(Undecided);
            }
            if overflow { Kind::Huge { negative } } else { Kind::Minute { negative } }
        } else if value.is_nan() {
            let quiet = operands.iter().any(Float::is_nan);
            Kind::Special(Value::Nan, if quiet { Flags::NONE } else { Flags::INVALID })
        } else if value.is_infinite() {
            // IEEE 754 has rsqrt(-0) = -inf, where MPFR has +inf.
            let negative = negative || (operation == Operation::Rsqrt && operands[0].is_sign_negative());
            let flags = if raised.divide_by_zero { Flags::DIVIDE_BY_ZERO } else { Flags::NONE };
            Kind::Special(Value::Infinity { negative }, flags)
        } else if value.is_zero() {
            mpfr::call(operation, &mut value, operands, integer, Direction::Down);
            let follows_rounding = value.is_sign_negative() != negative;
            if follows_rounding { Kind::Cancelled } else { Kind::Special(Value::Zero { negative }, Flags::NONE) }
        } else {
            if !exact && mpfr::width(&value) < precision {
                value.next_toward(&Float::with_val(1, if negative { Special::NegInfinity } else { Special::Infinity }));
            }
            Kind::Regular(value)
        };
        Ok(Self { target, kind })
    }

    /// A finite, nonzero value that is known exactly.
    pub fn exactly(value: Float, target: Target) -> Self {
        assert!(value.is_normal(), "zeros, infinities and NaN need no rounding");
        Self { target, kind: Kind::Regular(value) }
    }

    /// The correctly rounded result.
    pub fn round(&self, round: Round) -> Answer {
        let exact = |value, flags| Answer { value, ternary: Ordering::Equal, flags };
        match &self.kind {
            Kind::Special(value, flags) => exact(value.clone(), *flags),
            Kind::Cancelled => exact(Value::Zero { negative: round == Round::Down }, Flags::NONE),
            Kind::Regular(value) => self.round_regular(value, round),
            Kind::Huge { negative } => self.overflow(*negative, round),
            &Kind::Minute { negative } => {
                let away = round == Round::Odd || points_away(round, negative) == Some(true);
                let value = Value::new(negative, Integer::from(away), self.target.least_exponent());
                Answer { value, ternary: ternary(away, negative), flags: Flags::INEXACT | Flags::UNDERFLOW }
            }
        }
    }

    fn round_regular(&self, value: &Float, round: Round) -> Answer {
        let (target, negative) = (self.target, value.is_sign_negative());
        let mut unit = mpfr::exponent(value).expect("the value is regular") - i64::from(target.precision()) + 1;
        let (mut units, mut ternary) = count_units(value, unit, round);
        // Overflow and tininess are both judged after rounding as if the exponent had no bound.
        let exponent = unit + i64::from(units.significant_bits()) - 1;
        if exponent > target.max_exponent() {
            return self.overflow(negative, round);
        }
        let mut inexact = Flags::INEXACT;
        if exponent < target.min_exponent() {
            unit = target.least_exponent();
            (units, ternary) = count_units(value, unit, round);
            inexact = Flags::INEXACT | Flags::UNDERFLOW;
        }
        let flags = if ternary.is_eq() { Flags::NONE } else { inexact };
        Answer { value: Value::new(negative, units, unit), ternary, flags }
    }

    fn overflow(&self, negative: bool, round: Round) -> Answer {
        let away = points_away(round, negative) != Some(false);
        let precision = self.target.precision();
        let value = if away {
            Value::Infinity { negative }
        } else {
            let unit = self.target.max_exponent() - i64::from(precision) + 1;
            Value::new(negative, (Integer::from(1) << precision) - 1, unit)
        };
        Answer { value, ternary: ternary(away, negative), flags: Flags::INEXACT | Flags::OVERFLOW }
    }
}

/// MPFR's name for a rounding; it has none for nearest-away or for odd.
pub fn direction(round: Round) -> Option<Direction> {
    match round {
        Round::NearestEven => Some(Direction::Nearest),
        Round::NearestAway | Round::Odd => None,
        Round::TowardZero => Some(Direction::Zero),
        Round::Up => Some(Direction::Up),
        Round::Down => Some(Direction::Down),
        Round::AwayFromZero => Some(Direction::AwayZero),
    }
}

/// value / 2^unit, rounded by MPFR to an integer. At one bit a tie lies between 1 and 2 units, so "even" is 2.
fn count_units(value: &Float, unit: i64, round: Round) -> (Integer, Ordering) {
    let units = mpfr::scaled(value.clone(), -unit);
    let rounded = match direction(round) {
        Some(direction) => units.to_integer_round(direction).map(|(integer, _)| integer),
        None if round == Round::Odd => {
            let [low, high] = [Direction::Down, Direction::Up].map(|side| units.to_integer_round(side).map(|(n, _)| n));
            low.filter(Integer::is_odd).or(high)
        }
        None => units.clone().round().to_integer(),
    };
    let rounded = rounded.expect("the value is finite");
    let ternary = rounded.partial_cmp(&units).expect("the value is a number");
    (rounded, ternary)
}

/// Whether a directed rounding moves a number of this sign away from zero; `None` for the two to nearest.
fn points_away(round: Round, negative: bool) -> Option<bool> {
    match round {
        Round::NearestEven | Round::NearestAway => None,
        Round::TowardZero | Round::Odd => Some(false),
        Round::AwayFromZero => Some(true),
        Round::Up => Some(!negative),
        Round::Down => Some(negative),
    }
}

fn ternary(away: bool, negative: bool) -> Ordering {
    if away == negative { Ordering::Less } else { Ordering::Greater }
}

/// Whether a result that is outside MPFR's range is clear of the unbounded range too.
fn is_far_out_of_range(input: &Input) -> bool {
    use Operation::*;
    let number = |x: &Float| Float::with_val(128, x);
    let log2 = |index: usize| Float::with_val(128, input.operands[index].as_abs().log2_ref());
    let (x, ln2) = (&input.operands[0], Float::with_val(128, rug::float::Constant::Log2));
    // Each is within 40 of log2|result| (the factor 1/(x sqrt(pi)) of erfc is the worst), up to its sign.
    let estimate = match input.operation {
        Mul | Fma => log2(0) + log2(1),
        Div | Atan2 => log2(0) - log2(1),
        Pow => log2(0) * &input.operands[1],
        Pown => log2(0) * input.integer,
        Exp2 => number(x),
        Exp10 => number(x) * Float::with_val(128, 10).log2(),
        Exp | Expm1 | Sinh | Cosh | Sech | Csch => number(x) / ln2,
        Erfc => number(x).square() / ln2,
        Gamma => truncated(Lgamma, &input.operands, 0, 128).0 / ln2,
        _ => return false,
    };
    estimate.abs() > (1_u64 << 62) + 64
}
