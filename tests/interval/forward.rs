//! Each forward operation against its point function, sampled wherever an extreme value can be.

use lastbit::interval::{Kind, Operation, Operation as Op};
use lastbit::{Context, Decoration, Flags, Float, Interval, Round, Rounded};
use proptest::prelude::*;

use crate::sampling::{Bounds, Case, case, context, for_all, holds, number, power_of_two, run};

const ALGEBRAIC: &[Op] = &[
    Op::Pos,
    Op::Neg,
    Op::Add,
    Op::Sub,
    Op::Mul,
    Op::Div,
    Op::Recip,
    Op::Sqr,
    Op::Sqrt,
    Op::Fma,
    Op::Pown,
    Op::Pow,
    Op::Rootn,
    Op::Cbrt,
    Op::Hypot,
];
const EXPONENTIAL: &[Op] = &[Op::Exp, Op::Exp2, Op::Exp10, Op::Expm1, Op::Log, Op::Log2, Op::Log10, Op::Logp1];
const PERIODIC: &[Op] = &[Op::Sin, Op::Cos, Op::Tan, Op::Sec, Op::Csc, Op::Cot, Op::Sinpi, Op::Cospi, Op::Tanpi];
const INVERSE_CIRCULAR: &[Op] = &[Op::Asin, Op::Acos, Op::Atan, Op::Acot, Op::Atan2];
const HYPERBOLIC: &[Op] =
    &[Op::Sinh, Op::Cosh, Op::Tanh, Op::Sech, Op::Csch, Op::Coth, Op::Asinh, Op::Acosh, Op::Atanh, Op::Acoth];
const STEP_AND_ORDER: &[Op] =
    &[Op::Sign, Op::Ceil, Op::Floor, Op::Trunc, Op::RoundTiesToEven, Op::RoundTiesToAway, Op::Abs, Op::Min, Op::Max];

/// A point of an operand, and the limit that it stands in for, or else the point again.
#[derive(Clone)]
struct Sample {
    point: Float,
    limit: Float,
}

/// An exponent far beyond those that the cases hold.
const FAR: i64 = 3500;

/// How many bits after the point a sample shares with a multiple of pi/2.
const CLOSE: i64 = 1300;

/// The bounds, the random points, and both sides of each place where a function turns, jumps or ends.
fn samples(bounds: &Bounds, case: &Case, periodic: bool) -> Vec<Sample> {
    let exact = Context::unbounded(2 * FAR as u32, Round::NearestEven).unwrap();
    let mut points: Vec<_> = bounds.iter().chain(&case.points).filter(|point| !point.is_zero()).cloned().collect();
    let mut landmarks = vec![Float::ZERO, Float::ONE, -Float::ONE];
    if periodic {
        let start = bounds.iter().find(|bound| bound.is_finite()).unwrap_or(&case.points[0]);
        let steps: [i32; 6] = if bounds[0].is_finite() { [0, 1, 2, 3, 4, 5] } else { [0, -1, -2, -3, -4, -5] };
        let multiples = |unit: &Float| {
            let first = exact.div(start, unit).unwrap().value.round_to_integer(Round::Down);
            steps.map(|step| exact.mul(&exact.add(&first, &step.into()).unwrap().value, unit).unwrap().value)
        };
        landmarks.extend(multiples(&power_of_two(-1)));
        for multiple in multiples(&exact.pi().unwrap().value.scale(-1).unwrap()) {
            let bits = (multiple.exponent().unwrap_or(0) + CLOSE) as u32;
            let beside = |round| Context::unbounded(bits, round).unwrap().round(&multiple).unwrap().value;
            points.extend([Round::Down, Round::Up].map(beside));
        }
    }
    let mut samples = Vec::new();
    for sign in [Float::ONE, -Float::ONE] {
        let signed = |size: Float| exact.mul(&sign, &size).unwrap().value;
        samples.push(Sample { point: signed(power_of_two(FAR)), limit: signed(Float::INFINITY) });
        for landmark in &landmarks {
            let point = exact.add(landmark, &signed(power_of_two(-FAR))).unwrap().value;
            samples
                .push(Sample { point, limit: if landmark.is_zero() { signed(Float::ZERO) } else { landmark.clone() } });
        }
    }
    samples.extend(points.into_iter().chain(landmarks).map(|point| Sample { limit: point.clone(), point }));
    samples.retain(|sample| holds(bounds, &sample.point));
    samples
}

/// The point function, or its limit at a pole or at infinity.
fn at_point(operation: Operation, x: &[Float], n: i64, context: Context) -> Rounded {
    let exact = |value: Float| context.round(&value);
    let result = match operation {
        Operation::Pos => exact(x[0].clone()),
        Operation::Neg => exact(-&x[0]),
        Operation::Abs => exact(x[0].abs()),
        Operation::Min => exact(x[usize::from(x[1] < x[0])].clone()),
        Operation::Max => exact(x[usize::from(x[1] > x[0])].clone()),
        Operation::Sign => exact(Float::from(x[0].partial_cmp(&Float::ZERO).unwrap() as i32)),
        Operation::Ceil => exact(x[0].round_to_integer(Round::Up)),
        Operation::Floor => exact(x[0].round_to_integer(Round::Down)),
        Operation::Trunc => exact(x[0].round_to_integer(Round::TowardZero)),
        Operation::RoundTiesToEven => exact(x[0].round_to_integer(Round::NearestEven)),
        Operation::RoundTiesToAway => exact(x[0].round_to_integer(Round::NearestAway)),
        Operation::Recip => context.div(&Float::ONE, &x[0]),
        Operation::Sqr => context.mul(&x[0], &x[0]),
        Operation::Logp1 => context.log1p(&x[0]),
        _ => context.apply(lastbit::Operation::from_name(operation.name()).unwrap(), x, n),
    };
    result.unwrap()
}

/// The point function, or `None` outside its domain.
fn in_domain(operation: Operation, x: &[Float], n: i64, context: Context) -> Option<Float> {
    let result = at_point(operation, x, n, context);
    let defined = match operation {
        Operation::Pow => x[0] > Float::ZERO || (x[0].is_zero() && x[1] > Float::ZERO),
        Operation::Atan2 => !x.iter().all(Float::is_zero),
        _ => (result.flags & (Flags::INVALID | Flags::DIVIDE_BY_ZERO)).is_empty(),
    };
    defined.then_some(result.value)
}

fn check(operation: Operation, case: &Case) -> Result<(), TestCaseError> {
    let periodic = PERIODIC.contains(&operation);
    let arity = operation.operands().iter().filter(|&&kind| kind == Kind::Interval).count();
    let mut tuples = vec![(Vec::new(), Vec::new())];
    for bounds in &case.intervals[..arity] {
        let extend = |sample: Sample| {
            tuples.iter().cloned().map(move |(mut points, mut limits): (Vec<Float>, Vec<Float>)| {
                points.push(sample.point.clone());
                limits.push(sample.limit.clone());
                (points, limits)
            })
        };
        tuples = samples(bounds, case, periodic).into_iter().flat_map(extend).collect();
    }

    let result = run(operation, &case.intervals, case.integer, case.precision);
    let trivial = result.decoration == Some(Decoration::Trv);
    for (side, round) in [Round::Down, Round::Up].into_iter().enumerate() {
        let context = context(case.precision, round);
        let (values, limits): (Vec<_>, Vec<_>) = tuples
            .iter()
            .filter_map(|(x, limit)| Some((in_domain(operation, x, case.integer, context)?, limit)))
            .unzip();
        let outside = |x: &Float, y: &Float| if round == Round::Down { x < y } else { x > y };
        let extreme = values.iter().reduce(|x, y| if outside(x, y) { x } else { y });
        prop_assert_eq!(extreme.is_some(), result.bounds.is_some(), "{} is wrongly empty or not", &result);
        let (Some(extreme), Some((lo, hi))) = (extreme, &result.bounds) else { continue };
        let bound = [lo, hi][side];
        prop_assert!(!outside(extreme, bound), "{result} misses {extreme}");

        // No float is a pole of a function of radians, but the samples beside one are enormous.
        let pole = periodic && trivial && bound.is_infinite() && extreme.exponent() > Some(CLOSE - 100);
        let is_limit = |x: &&Vec<Float>| at_point(operation, x, case.integer, context).value == *bound;
        prop_assert!(bound == extreme || pole || limits.iter().any(is_limit), "{result} is wider than {extreme}");
        let hidden_pole = periodic && trivial && lo.is_infinite() && hi.is_infinite();
        prop_assert!(trivial == (values.len() < tuples.len()) || hidden_pole, "{result} has the wrong decoration");
    }
    Ok(())
}

fn check_all(operations: &[Operation], cases: u32) {
    for &operation in operations {
        for_all(operation.name(), cases, case(), |case| check(operation, &case));
    }
}

/// A new operation of intervals must join a list above, or be named here.
#[test]
fn no_function_is_left_out() {
    let checked = [ALGEBRAIC, EXPONENTIAL, PERIODIC, INVERSE_CIRCULAR, HYPERBOLIC, STEP_AND_ORDER].concat();
    let elsewhere =
        [Op::CancelMinus, Op::CancelPlus, Op::Intersection, Op::ConvexHull, Op::NewDec, Op::SetDec, Op::IntervalPart];
    for operation in Operation::ALL {
        let is_interval = |kind: &Kind| matches!(kind, Kind::Interval | Kind::BareInterval);
        let is_function = operation.operands().iter().any(is_interval) && operation.results().iter().all(is_interval);
        let is_elsewhere = elsewhere.contains(operation) || operation.name().contains("Rev");
        assert_eq!(checked.contains(operation), is_function && !is_elsewhere, "{operation}");
    }
}

#[test]
fn algebraic_operations_are_tightest() {
    check_all(ALGEBRAIC, 400);
}

#[test]
fn exponentials_and_logarithms_are_tightest() {
    check_all(EXPONENTIAL, 200);
}

#[test]
fn trigonometric_functions_are_tightest() {
    check_all(&[PERIODIC, INVERSE_CIRCULAR].concat(), 300);
}

#[test]
fn hyperbolic_functions_are_tightest() {
    check_all(HYPERBOLIC, 200);
}

#[test]
fn step_and_order_functions_are_tightest() {
    check_all(STEP_AND_ORDER, 300);
}

/// The error-free transformations against the float engine, over the whole exponent range.
#[test]
fn binary64_arithmetic_rounds_as_the_float_engine_does() {
    let short = |(bits, zeros): (u64, u32)| f64::from_bits(bits >> zeros << zeros);
    let operand = || {
        let patterned = prop_oneof![
            (any::<u64>(), 0..53u32).prop_map(short),
            (any::<u64>(), 0..53u32).prop_map(|(bits, ones)| f64::from_bits(bits | ((1 << ones) - 1))),
            number(53).prop_map(|x| x.to_f64(Round::Up)),
        ];
        patterned.prop_map(|x| if x.is_finite() && x != 0.0 { x } else { f64::MAX })
    };
    for_all("binary64", 50_000, [operand(), operand()], |[x, y]| {
        let [a, b] = [x, y].map(|point| Interval::new(point, point).unwrap());
        let results = [("add", a + b), ("sub", a - b), ("mul", a * b), ("div", a / b), ("sqrt", a.abs().sqrt())];
        for (name, result) in results {
            let operands = if name == "sqrt" { vec![x.abs().into()] } else { vec![x.into(), y.into()] };
            let expected = [Round::Down, Round::Up]
                .map(|round| at_point(Operation::from_name(name).unwrap(), &operands, 0, context(53, round)).value);
            prop_assert_eq!([result.inf(), result.sup()].map(Float::from), expected, "{}", name);
        }
        Ok(())
    });
}
