//! `f32` bounds against `f64` bounds: the tightest enclosure of a tightest enclosure is tightest.

use lastbit::interval::{IntervalValue, Kind, Operation, Value, evaluate, evaluate_binary32};
use lastbit::{Decorated, Decoration, Float, Interval, Round};
use proptest::prelude::*;

use crate::sampling::for_all;

fn interval() -> impl Strategy<Value = Value> {
    let edges = prop::sample::select(vec![0.0, 1.0, 1e-45, f32::MIN_POSITIVE, f32::MAX, f32::INFINITY, 88.72284]);
    let bound = (prop_oneof![edges, 0.0..4f32, (0..0x7f80_0000u32).prop_map(f32::from_bits)], any::<bool>());
    prop::array::uniform2(bound.prop_map(|(size, negative)| if negative { -size } else { size })).prop_map(|[a, b]| {
        let x = Interval::from_f32(a.min(b), a.max(b));
        Value::Interval(x.map_or(IntervalValue::EMPTY, |x| (&x).into()))
    })
}

#[test]
fn each_result_is_that_of_binary64_rounded_outward() {
    let on_intervals = |operation: &&Operation| {
        let kinds = operation.operands().iter().chain(operation.results());
        kinds.into_iter().all(|kind| matches!(kind, Kind::Interval | Kind::Integer))
    };
    for &operation in Operation::ALL.iter().filter(on_intervals) {
        for_all(operation.name(), 200, (prop::array::uniform3(interval()), -4..5i64), |(intervals, n)| {
            let operand = |(x, kind): (Value, &Kind)| if *kind == Kind::Integer { Value::Integer(n) } else { x };
            let operands: Vec<_> = intervals.into_iter().zip(operation.operands()).map(operand).collect();
            let mut expected = evaluate(operation, &operands, 53).unwrap().results;
            for result in &mut expected {
                if let Value::Interval(IntervalValue { bounds: Some((lo, hi)), .. }) = result {
                    (*lo, *hi) = (Float::from(lo.to_f32(Round::Down)), Float::from(hi.to_f32(Round::Up)));
                }
            }
            prop_assert_eq!(evaluate_binary32(operation, &operands).unwrap().results, expected);
            Ok(())
        });
    }
}

#[test]
fn text_numbers_and_overflow_follow_the_format() {
    let tenth: Interval<f32> = "[0.1]".parse().unwrap();
    assert_eq!((tenth.inf(), tenth.sup(), tenth.wid()), (0.1f32.next_down(), 0.1, 2f32.powi(-27)));
    assert_eq!(Interval::new(0.1, 0.1).unwrap().to_binary32(), tenth);
    assert_eq!(Interval::from_f32(0.0, f32::INFINITY).unwrap().mid(), f32::MAX);
    let huge = Decorated::from(Interval::from_f32(89.0, 89.0).unwrap()).exp();
    assert_eq!((huge.inf(), huge.decoration()), (f32::MAX, Decoration::Dac));
}
