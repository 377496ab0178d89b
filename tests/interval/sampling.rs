//! Seeded operands that favour the places where interval code goes wrong.

use std::f64::consts::FRAC_PI_2;

use lastbit::interval::{IntervalValue, Operation, Value, evaluate};
use lastbit::{Context, Float, Format, Round};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

/// 53 stands for `f64` bounds, and the others for `Float` bounds.
const PRECISIONS: [u32; 8] = [53, 53, 53, 1, 3, 24, 64, 113];

/// A bare interval that is not empty.
pub type Bounds = [Float; 2];

/// Checks `property` on `cases` values, times the number in `INTERVAL_CASES_FACTOR` for a longer run.
pub fn for_all<S: Strategy>(name: &str, cases: u32, values: S, property: impl Fn(S::Value) -> TestCaseResult) {
    let factor = std::env::var("INTERVAL_CASES_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    let seed = name.bytes().fold(1788, |seed: u64, byte| seed.rotate_left(7) ^ u64::from(byte));
    let config = Config {
        cases: cases * factor,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    };
    if let Err(failure) = TestRunner::new(config).run(&values, property) {
        panic!("{name}: {failure}");
    }
}

/// The numbers that bounds of `precision` can be.
pub fn context(precision: u32, round: Round) -> Context {
    if precision == 53 { Context::ieee(Format::Binary64, round) } else { Context::unbounded(precision, round).unwrap() }
}

pub fn power_of_two(exponent: i64) -> Float {
    Float::ONE.scale(exponent).unwrap()
}

pub fn number(precision: u32) -> impl Strategy<Value = Float> {
    let scaled = |(bits, exponent): (i128, i64)| Float::from(bits).scale(exponent - 127).unwrap();
    let anchor = prop_oneof![
        2 => prop::sample::select(vec![0.0, -0.0, 1.0, -1.0, f64::MAX, -f64::MAX, f64::MIN_POSITIVE]).prop_map(Float::from),
        2 => (-16..=16).prop_map(|quarters| Float::from(f64::from(quarters) / 4.0)),
        2 => (-9..=9).prop_map(|quadrant| Float::from(f64::from(quadrant) * FRAC_PI_2)),
        4 => (any::<i128>(), -3..5i64).prop_map(scaled),
        2 => (any::<i128>(), -70..70i64).prop_map(scaled),
        2 => (any::<i128>(), -1080..1024i64).prop_map(scaled),
    ];
    (anchor, -3..=3i8).prop_map(move |(anchor, nudge)| {
        let context = context(precision, Round::TowardZero);
        let x = context.round(&anchor).unwrap().value;
        let nudged = match nudge {
            -1 => context.next_down(&x),
            1 => context.next_up(&x),
            _ => return x,
        };
        if nudged.exponent().is_some_and(|exponent| exponent.abs() < 1100) { nudged } else { x }
    })
}

pub fn interval(precision: u32) -> impl Strategy<Value = Bounds> {
    (number(precision), number(precision), 0..16u8).prop_map(move |(x, y, form)| {
        let up = context(precision, Round::Up);
        let from_x = |width: f64| [x.clone(), up.add(&x, &Float::from(width)).unwrap().value];
        match form {
            0 => [Float::NEG_INFINITY, x],
            1 => [x, Float::INFINITY],
            2 if y.is_zero() => [Float::NEG_INFINITY, Float::INFINITY],
            2 | 3 => [x.clone(), x],
            4 => from_x(f64::MIN_POSITIVE),
            5..=8 => from_x(f64::from(form - 4) * FRAC_PI_2),
            _ if x <= y => [x, y],
            _ => [y, x],
        }
    })
}

/// The operands of any operation, and numbers to sample points with.
#[derive(Debug)]
pub struct Case {
    pub precision: u32,
    pub intervals: [Bounds; 3],
    pub integer: i64,
    pub points: [Float; 2],
}

pub fn case() -> impl Strategy<Value = Case> {
    prop::sample::select(&PRECISIONS[..]).prop_flat_map(|precision| {
        let intervals = [interval(precision), interval(precision), interval(precision)];
        let integer = prop_oneof![4 => -5..=5i64, 1 => -3000..3000i64];
        (intervals, integer, [number(200), number(200)]).prop_map(move |(intervals, integer, points)| Case {
            precision,
            intervals,
            integer,
            points,
        })
    })
}

pub fn holds([lo, hi]: &Bounds, point: &Float) -> bool {
    point.is_finite() && lo <= point && point <= hi
}

/// The first result of an operation on as many of `intervals` as it takes, decorated by `newDec`. The bare result
/// must be the same set.
pub fn run(operation: Operation, intervals: &[Bounds], integer: i64, precision: u32) -> IntervalValue {
    let [bare, decorated] = [|x| x, IntervalValue::decorated].map(|decorate| {
        let operands = operation.operands().iter().enumerate().map(|(index, kind)| match kind {
            lastbit::interval::Kind::Integer => Value::Integer(integer),
            _ => {
                Value::Interval(decorate(IntervalValue::bare(intervals[index][0].clone(), intervals[index][1].clone())))
            }
        });
        match evaluate(operation, &operands.collect::<Vec<_>>(), precision).unwrap().results.remove(0) {
            Value::Interval(result) => result,
            other => panic!("{operation} gave {other}"),
        }
    });
    assert_eq!(bare.bounds, decorated.bounds);
    decorated
}
