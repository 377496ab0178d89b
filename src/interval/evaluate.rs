//! Runs an operation that is chosen at run time.

use super::bare::Interval;
use super::bound::{Bound, Precision};
use super::decorated::Decorated;
use super::operation::{Decoration, Kind, Operation, Signal};
use super::text::{Reading, read_bare, read_decorated};
use super::value::{IntervalValue, Value};
use crate::float::{self, Context, Float, Format, Round};

/// What an operation gave.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// One value for each of [`Operation::results`].
    pub results: Vec<Value>,
    /// The exceptions that it raised.
    pub signals: Vec<Signal>,
}

/// Why an operation could not be run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EvaluateError {
    /// The operands are not of the number and kinds that the operation takes.
    #[error("{0} takes {kinds}", kinds = list(.0.operands()))]
    Operands(Operation),
    /// An operand has bounds that are NaN, out of order, or the same infinity.
    #[error("{0} is not a valid interval")]
    InvalidInterval(String),
    /// The vectors of a dot product have these different lengths.
    #[error("the vectors differ in length: {0} and {1}")]
    Lengths(usize, usize),
    /// The precision is out of range.
    #[error(transparent)]
    Float(#[from] float::Error),
}

fn list(kinds: &[Kind]) -> String {
    kinds.iter().map(Kind::to_string).collect::<Vec<_>>().join(", then ")
}

/// Runs `operation` with `f64` bounds if `precision` is 53, and otherwise with [`Float`] bounds of that many bits.
///
/// Interval operands are first rounded outward. If any is decorated, the bare ones get what `newDec` gives them.
///
/// ```
/// use lastbit::interval::{IntervalValue, Operation, Signal, Value, evaluate};
///
/// let reversed = evaluate(Operation::BareTextToInterval, &[Value::Text("[2, 1]".into())], 53)?;
/// assert_eq!(reversed.results, [Value::Interval(IntervalValue::EMPTY)]);
/// assert_eq!(reversed.signals, [Signal::UndefinedOperation]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evaluate(operation: Operation, operands: &[Value], precision: u32) -> Result<Evaluation, EvaluateError> {
    match context_of_bounds(precision, Round::NearestEven)?.format() {
        Some(_) => evaluate_at::<f64>(operation, operands, ()),
        None => evaluate_at::<Float>(operation, operands, Precision::new(precision)?),
    }
}

/// The numbers that a precision stands for in [`evaluate`] and in claims: binary64 if it is 53, and otherwise those of
/// so many bits with an unbounded exponent.
///
/// # Errors
/// As [`Context::unbounded`].
pub const fn context_of_bounds(precision: u32, rounding: Round) -> Result<Context, float::Error> {
    if precision == Format::Binary64.precision() {
        Ok(Context::ieee(Format::Binary64, rounding))
    } else {
        Context::unbounded(precision, rounding)
    }
}

/// [`evaluate`] with `f32` bounds.
// Inline, so that only a crate that calls it compiles every operation a third time.
#[inline]
pub fn evaluate_binary32(operation: Operation, operands: &[Value]) -> Result<Evaluation, EvaluateError> {
    evaluate_at::<f32>(operation, operands, ())
}

fn evaluate_at<B: Bound>(
    operation: Operation,
    operands: &[Value],
    precision: B::Precision,
) -> Result<Evaluation, EvaluateError> {
    let fits = |(value, &kind): (&Value, &Kind)| match value {
        Value::Interval(interval) if kind == Kind::BareInterval => interval.decoration.is_none(),
        _ => value.kind() == kind,
    };
    if operands.len() != operation.operands().len() || !operands.iter().zip(operation.operands()).all(fits) {
        return Err(EvaluateError::Operands(operation));
    }
    let values = || operands.iter().filter_map(|value| if let Value::Interval(x) = value { Some(x) } else { None });
    let mut x = values().map(|value| operand::<B>(value, precision)).collect::<Result<Vec<_>, _>>()?;
    let nearest = B::context(precision, Round::NearestEven);
    let (empty, nai) = (Interval::<B>::empty_at(precision), Decorated::<B>::nai_at(precision));
    let (results, signal) = match (operation, operands) {
        (Operation::BareNumsToInterval, [Value::Number(lo), Value::Number(hi)]) => {
            constructed(or_else(Interval::from_numbers(lo, hi, precision), empty))
        }
        (Operation::DecoratedNumsToInterval, [Value::Number(lo), Value::Number(hi)]) => {
            constructed(or_else(Interval::from_numbers(lo, hi, precision).map(Decorated::from), nai))
        }
        (Operation::BareTextToInterval, [Value::Text(text)]) => constructed(read_bare::<B>(text, precision)),
        (Operation::DecoratedTextToInterval, [Value::Text(text)]) => constructed(read_decorated::<B>(text, precision)),
        (Operation::NewDec, _) => (interval(x.remove(0)), None),
        (Operation::SetDec, [_, Value::Decoration(decoration)]) => {
            constructed(or_else(Decorated::with_decoration(x.remove(0).bare, *decoration), nai))
        }
        (Operation::IntervalPart, _) => constructed(or_else(x[0].interval().cloned(), empty)),
        (Operation::DecorationPart, _) => (vec![Value::Decoration(x[0].decoration())], None),
        (Operation::IsNaI, _) => (boolean(x[0].is_nai()), None),
        (Operation::IsMember, [Value::Number(point), _]) => {
            let around = Interval::from_numbers(point, point, precision);
            (boolean(around.is_ok_and(|around| around.is_subset(&x[0].bare))), None)
        }
        (Operation::Sum, [Value::Vector(terms)]) => (number(nearest.sum(terms)?.value), None),
        (Operation::SumAbs, [Value::Vector(terms)]) => (number(nearest.sum_abs(terms)?.value), None),
        (Operation::SumSqr, [Value::Vector(terms)]) => (number(nearest.sum_sqr(terms)?.value), None),
        (Operation::Dot, [Value::Vector(left), Value::Vector(right)]) if left.len() != right.len() => {
            return Err(EvaluateError::Lengths(left.len(), right.len()));
        }
        (Operation::Dot, [Value::Vector(left), Value::Vector(right)]) => {
            (number(nearest.dot(left, right)?.value), None)
        }
        _ => {
            let n = if let Some(Value::Integer(n)) = operands.last() { *n } else { 0 };
            on_intervals(operation, x, n, values().any(|value| value.decoration.is_some()))
        }
    };
    Ok(Evaluation { results, signals: signal.into_iter().collect() })
}

fn operand<B: Bound>(value: &IntervalValue, precision: B::Precision) -> Result<Decorated<B>, EvaluateError> {
    let invalid = || EvaluateError::InvalidInterval(value.to_string());
    let bare = match &value.bounds {
        _ if value.is_nai() => return Ok(Decorated::nai_at(precision)),
        Some((lo, hi)) => Interval::from_numbers(lo, hi, precision).map_err(|_| invalid())?,
        None => Interval::empty_at(precision),
    };
    Decorated::with_decoration(bare, value.decoration.unwrap_or(Decoration::Com)).map_err(|_| invalid())
}

/// The standard's constructors return a fixed value along with their signal.
fn or_else<T>(result: Result<T, Signal>, fallback: T) -> Reading<T> {
    result.map_or_else(|signal| (fallback, Some(signal)), |value| (value, None))
}

fn constructed<T>((value, signal): Reading<T>) -> Reading<Vec<Value>>
where
    for<'a> &'a T: Into<IntervalValue>,
{
    (interval(value), signal)
}

fn interval<T>(value: T) -> Vec<Value>
where
    for<'a> &'a T: Into<IntervalValue>,
{
    vec![Value::Interval((&value).into())]
}

fn number<B: Bound>(value: B) -> Vec<Value> {
    vec![Value::Number(value.to_float().into_owned())]
}

fn boolean(value: bool) -> Vec<Value> {
    vec![Value::Boolean(value)]
}

/// Calls the method that the bare and the decorated type both have for an operation.
macro_rules! call_method {
    ($operation:ident, $x:ident, $n:ident) => {{
        let (x, n) = (&$x, $n);
        match $operation {
            Operation::Pos => interval(x[0].clone()),
            Operation::Neg => interval(-&x[0]),
            Operation::Add => interval(&x[0] + &x[1]),
            Operation::Sub => interval(&x[0] - &x[1]),
            Operation::Mul => interval(&x[0] * &x[1]),
            Operation::Div => interval(&x[0] / &x[1]),
            Operation::Recip => interval(x[0].recip()),
            Operation::Sqr => interval(x[0].sqr()),
            Operation::Sqrt => interval(x[0].sqrt()),
            Operation::Cbrt => interval(x[0].cbrt()),
            Operation::Exp => interval(x[0].exp()),
            Operation::Exp2 => interval(x[0].exp2()),
            Operation::Exp10 => interval(x[0].exp10()),
            Operation::Expm1 => interval(x[0].expm1()),
            Operation::Log => interval(x[0].ln()),
            Operation::Log2 => interval(x[0].log2()),
            Operation::Log10 => interval(x[0].log10()),
            Operation::Logp1 => interval(x[0].log1p()),
            Operation::Sin => interval(x[0].sin()),
            Operation::Cos => interval(x[0].cos()),
            Operation::Tan => interval(x[0].tan()),
            Operation::Sec => interval(x[0].sec()),
            Operation::Csc => interval(x[0].csc()),
            Operation::Cot => interval(x[0].cot()),
            Operation::Sinpi => interval(x[0].sinpi()),
            Operation::Cospi => interval(x[0].cospi()),
            Operation::Tanpi => interval(x[0].tanpi()),
            Operation::Asin => interval(x[0].asin()),
            Operation::Acos => interval(x[0].acos()),
            Operation::Atan => interval(x[0].atan()),
            Operation::Acot => interval(x[0].acot()),
            Operation::Sinh => interval(x[0].sinh()),
            Operation::Cosh => interval(x[0].cosh()),
            Operation::Tanh => interval(x[0].tanh()),
            Operation::Sech => interval(x[0].sech()),
            Operation::Csch => interval(x[0].csch()),
            Operation::Coth => interval(x[0].coth()),
            Operation::Asinh => interval(x[0].asinh()),
            Operation::Acosh => interval(x[0].acosh()),
            Operation::Atanh => interval(x[0].atanh()),
            Operation::Acoth => interval(x[0].acoth()),
            Operation::Sign => interval(x[0].sign()),
            Operation::Ceil => interval(x[0].ceil()),
            Operation::Floor => interval(x[0].floor()),
            Operation::Trunc => interval(x[0].trunc()),
            Operation::RoundTiesToEven => interval(x[0].round_ties_to_even()),
            Operation::RoundTiesToAway => interval(x[0].round_ties_to_away()),
            Operation::Abs => interval(x[0].abs()),
            Operation::Pown => interval(x[0].pown(n)),
            Operation::Rootn => interval(x[0].rootn(n)),
            Operation::Pow => interval(x[0].pow(&x[1])),
            Operation::Hypot => interval(x[0].hypot(&x[1])),
            Operation::Atan2 => interval(x[0].atan2(&x[1])),
            Operation::Min => interval(x[0].min(&x[1])),
            Operation::Max => interval(x[0].max(&x[1])),
            Operation::CancelMinus => interval(x[0].cancel_minus(&x[1])),
            Operation::CancelPlus => interval(x[0].cancel_plus(&x[1])),
            Operation::Intersection => interval(x[0].intersection(&x[1])),
            Operation::ConvexHull => interval(x[0].convex_hull(&x[1])),
            Operation::Fma => interval(x[0].fma(&x[1], &x[2])),
            Operation::PowRev1 => interval(x[0].pow_rev1(&x[1], &x[2])),
            Operation::PowRev2 => interval(x[0].pow_rev2(&x[1], &x[2])),
            Operation::Atan2Rev1 => interval(x[0].atan2_rev1(&x[1], &x[2])),
            Operation::Atan2Rev2 => interval(x[0].atan2_rev2(&x[1], &x[2])),
            Operation::SqrRev | Operation::SqrRevBin => interval(x[0].sqr_rev(&x[1])),
            Operation::AbsRev | Operation::AbsRevBin => interval(x[0].abs_rev(&x[1])),
            Operation::SinRev | Operation::SinRevBin => interval(x[0].sin_rev(&x[1])),
            Operation::CosRev | Operation::CosRevBin => interval(x[0].cos_rev(&x[1])),
            Operation::TanRev | Operation::TanRevBin => interval(x[0].tan_rev(&x[1])),
            Operation::CoshRev | Operation::CoshRevBin => interval(x[0].cosh_rev(&x[1])),
            Operation::PownRev | Operation::PownRevBin => interval(x[0].pown_rev(&x[1], n)),
            Operation::MulRev | Operation::MulRevTen => interval(x[0].mul_rev(&x[1], &x[2])),
            Operation::MulRevToPair => {
                <[_; 2]>::from(x[0].mul_rev_to_pair(&x[1])).into_iter().flat_map(interval).collect()
            }
            Operation::Inf => number(x[0].inf()),
            Operation::Sup => number(x[0].sup()),
            Operation::Mid => number(x[0].mid()),
            Operation::Rad => number(x[0].rad()),
            Operation::Wid => number(x[0].wid()),
            Operation::Mag => number(x[0].mag()),
            Operation::Mig => number(x[0].mig()),
            Operation::MidRad => <[_; 2]>::from(x[0].mid_rad()).into_iter().flat_map(number).collect(),
            Operation::IsEmpty => boolean(x[0].is_empty()),
            Operation::IsEntire => boolean(x[0].is_entire()),
            Operation::IsCommonInterval => boolean(x[0].is_common()),
            Operation::IsSingleton => boolean(x[0].is_singleton()),
            Operation::Equal => boolean(x[0] == x[1]),
            Operation::Subset => boolean(x[0].is_subset(&x[1])),
            Operation::Interior => boolean(x[0].is_interior(&x[1])),
            Operation::Disjoint => boolean(x[0].is_disjoint(&x[1])),
            Operation::Less => boolean(x[0].less(&x[1])),
            Operation::StrictLess => boolean(x[0].strict_less(&x[1])),
            Operation::Precedes => boolean(x[0].precedes(&x[1])),
            Operation::StrictPrecedes => boolean(x[0].strict_precedes(&x[1])),
            Operation::Overlap => vec![Value::Overlap(x[0].overlap(&x[1]))],
            Operation::BareNumsToInterval
            | Operation::DecoratedNumsToInterval
            | Operation::BareTextToInterval
            | Operation::DecoratedTextToInterval
            | Operation::NewDec
            | Operation::SetDec
            | Operation::IntervalPart
            | Operation::DecorationPart
            | Operation::IsNaI
            | Operation::IsMember
            | Operation::Sum
            | Operation::SumAbs
            | Operation::SumSqr
            | Operation::Dot => unreachable!("the caller runs the constructors, parts and reductions"),
        }
    }};
}

fn on_intervals<B: Bound>(
    operation: Operation,
    mut operands: Vec<Decorated<B>>,
    n: i64,
    decorated: bool,
) -> Reading<Vec<Value>> {
    let bounded = operands.iter().all(Decorated::is_common);
    // A reverse operation with no constraint is constrained to the whole line. No other looks past its own operands.
    operands.push(Interval::entire_at(operands[0].bare.precision).into());
    let run_decorated = |operands: &[Decorated<B>]| -> Vec<Value> { call_method!(operation, operands, n) };
    let bare: Vec<_> = operands.iter().map(|operand| operand.bare.clone()).collect();
    let results = if decorated { run_decorated(&operands) } else { call_method!(operation, bare, n) };

    // Each function is bounded on a bounded box that lies within its domain, so an infinite bound is an overflow.
    let first =
        |results: &[Value], test: fn(&IntervalValue) -> bool| matches!(&results[0], Value::Interval(x) if test(x));
    let overflowed = bounded && first(&results, |x| x.strongest_decoration() == Decoration::Dac) && {
        let fresh: Vec<_> = bare.into_iter().map(Decorated::from).collect();
        first(&run_decorated(&fresh), |x| x.decoration >= Some(Decoration::Def))
    };
    (results, overflowed.then_some(Signal::IntvlOverflow))
}
