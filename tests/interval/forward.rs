//! Each forward operation against its point function, sampled wherever an extreme value can be.

use lastbit::interval::Operation;
use lastbit::{Context, Decoration, Flags, Float, Interval, Round};
use proptest::prelude::*;

use crate::sampling::{Bounds, Case, case, context, for_all, holds, number, power_of_two, run};

/// A point of an operand. A proxy stands for a limit that no float reaches.
#[derive(Clone)]
struct Sample {
    point: Float,
    proxy: bool,
}

/// Far beyond any bound that the cases hold.
const FAR: i64 = 3500;

/// The bounds, the random points, and both sides of each place where a function turns, jumps or ends.
fn samples(bounds: &Bounds, case: &Case, periodic: bool) -> Vec<Sample> {
    let exact = Context::unbounded(2 * FAR as u32, Round::NearestEven).unwrap();
    let mut landmarks = vec![Float::ZERO, Float::ONE, -Float::ONE];
    let mut proxies = vec![power_of_two(FAR), -power_of_two(FAR)];
    if periodic {
        let start = bounds.iter().find(|bound| bound.is_finite()).unwrap_or(&case.points[0]);
        let steps = if bounds[0].is_finite() { 0..6 } else { -5..1 };
        let multiples = |unit: &Float| {
            let first = exact.div(start, unit).unwrap().value.to_integer(Round::Down).unwrap();
            steps.clone().map(|step| exact.mul(&(first.clone() + step).into(), unit).unwrap().value).collect::<Vec<_>>()
        };
        landmarks.extend(multiples(&power_of_two(-1)));
        for multiple in multiples(&exact.pi().unwrap().value.scale(-1).unwrap()) {
            let bits = multiple.exponent().unwrap_or(0) as u32 + 300;
            let beside = |round| Context::unbounded(bits, round).unwrap().round(&multiple).unwrap().value;
            proxies.extend([Round::Down, Round::Up].map(beside));
        }
    }
    for landmark in &landmarks {
        let gap = power_of_two(if landmark.is_zero() { -FAR } else { -300 });
        proxies.extend([exact.sub(landmark, &gap), exact.add(landmark, &gap)].map(|beside| beside.unwrap().value));
    }
    let points = bounds.iter().chain(&case.points).filter(|point| !point.is_zero()).cloned().chain(landmarks);
    let samples = points.map(|point| Sample { point, proxy: false });
    let samples = samples.chain(proxies.into_iter().map(|point| Sample { point, proxy: true }));
    samples.filter(|sample| holds(bounds, &sample.point)).collect()
}

/// The point function, rounded in `context`. `None` outside its domain.
fn at_point(operation: Operation, x: &[Float], n: i64, context: Context) -> Option<Float> {
    let exact = |value: Float| context.round(&value);
    let result = match operation {
        Operation::Pos => exact(x[0].clone()),
        Operation::Neg => exact(-&x[0]),
        Operation::Abs => exact(x[0].abs()),
        Operation::Min => exact(x[usize::from(x[1] < x[0])].clone()),
        Operation::Max => exact(x[usize::from(x[1] > x[0])].clone()),
        Operation::Sign => exact(Float::from(x[0].partial_cmp(&Float::ZERO)? as i32)),
        Operation::Ceil => exact(x[0].round_to_integer(Round::Up)),
        Operation::Floor => exact(x[0].round_to_integer(Round::Down)),
        Operation::Trunc => exact(x[0].round_to_integer(Round::TowardZero)),
        Operation::RoundTiesToEven => exact(x[0].round_to_integer(Round::NearestEven)),
        Operation::RoundTiesToAway => exact(x[0].round_to_integer(Round::NearestAway)),
        Operation::Recip => context.div(&Float::ONE, &x[0]),
        Operation::Sqr => context.mul(&x[0], &x[0]),
        Operation::Logp1 => context.log1p(&x[0]),
        Operation::Pow if x[0] < Float::ZERO || (x[0].is_zero() && x[1] <= Float::ZERO) => return None,
        Operation::Atan2 if x.iter().all(Float::is_zero) => return None,
        _ => context.apply(lastbit::Operation::from_name(operation.name()).unwrap(), x, n),
    };
    let result = result.unwrap();
    (result.flags & (Flags::INVALID | Flags::DIVIDE_BY_ZERO)).is_empty().then_some(result.value)
}

fn check(operation: Operation, case: &Case) -> Result<(), TestCaseError> {
    use Operation::{Cos, Cospi, Cot, Csc, Sec, Sin, Sinpi, Tan, Tanpi};
    let periodic = matches!(operation, Sin | Cos | Tan | Sec | Csc | Cot | Sinpi | Cospi | Tanpi);
    let arity = operation.operands().iter().filter(|&&kind| kind == lastbit::interval::Kind::Interval).count();
    let mut tuples = vec![(Vec::new(), false)];
    for bounds in &case.intervals[..arity] {
        let samples = samples(bounds, case, periodic);
        let extend = |(points, proxy): &(Vec<Float>, bool)| {
            let longer =
                |sample: &Sample| ([&points[..], std::slice::from_ref(&sample.point)].concat(), *proxy | sample.proxy);
            samples.iter().map(longer).collect::<Vec<_>>()
        };
        tuples = tuples.iter().flat_map(extend).collect();
    }

    let result = run(operation, &case.intervals, case.integer, case.precision);
    let images = |round| -> Vec<(Float, bool)> {
        let context = context(case.precision, round);
        tuples.iter().filter_map(|(x, proxy)| Some((at_point(operation, x, case.integer, context)?, *proxy))).collect()
    };
    let (below, above) = (images(Round::Down), images(Round::Up));
    let Some((lo, hi)) = &result.bounds else {
        prop_assert!(below.is_empty(), "empty, but the function takes {}", below[0].0);
        return Ok(());
    };
    let negated = above.into_iter().map(|(value, proxy)| (-value, proxy)).collect();
    for (bound, values) in [(lo.clone(), &below), (-hi, &negated)] {
        let least = values.iter().map(|(value, _)| value).min_by(|x, y| x.partial_cmp(y).unwrap());
        let least = least.ok_or_else(|| TestCaseError::fail(format!("{result}, but no point is in the domain")))?;
        prop_assert!(bound <= *least, "{result} misses ±{least}");
        let is_limit = bound.exponent().is_none() && values.iter().any(|(value, proxy)| *proxy && value == least);
        prop_assert!(bound == *least || is_limit, "{result} is loose: the function reaches only ±{least}");
    }

    // No float is a pole of a function of radians, but a pole makes the result the whole line.
    let trivial = result.decoration == Some(Decoration::Trv);
    let hidden_pole = trivial && periodic && lo.is_infinite() && hi.is_infinite();
    prop_assert!(trivial == (below.len() < tuples.len()) || hidden_pole, "{result} has the wrong decoration");
    Ok(())
}

fn check_all(first: Operation, last: Operation, cases: u32) {
    for &operation in Operation::ALL.iter().filter(|operation| (first..=last).contains(operation)) {
        for_all(operation.name(), cases, case(), |case| check(operation, &case));
    }
}

#[test]
fn algebraic_operations_are_tightest() {
    check_all(Operation::Pos, Operation::Hypot, 400);
}

#[test]
fn exponentials_and_logarithms_are_tightest() {
    check_all(Operation::Exp, Operation::Logp1, 200);
}

#[test]
fn trigonometric_functions_are_tightest() {
    check_all(Operation::Sin, Operation::Atan2, 300);
}

#[test]
fn hyperbolic_functions_are_tightest() {
    check_all(Operation::Sinh, Operation::Acoth, 200);
}

#[test]
fn step_and_order_functions_are_tightest() {
    check_all(Operation::Sign, Operation::Max, 300);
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
                .map(|round| at_point(Operation::from_name(name).unwrap(), &operands, 0, context(53, round)).unwrap());
            prop_assert_eq!([result.inf(), result.sup()].map(Float::from), expected, "{}", name);
        }
        Ok(())
    });
}
