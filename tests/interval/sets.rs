//! Set operations, cancellation and the numeric functions against their definitions in exact arithmetic.

use lastbit::interval::{IntervalValue, Operation, Value, evaluate};
use lastbit::{Context, Float, Round};
use proptest::prelude::*;

use crate::sampling::{case, context, for_all, holds, run};

/// Wide enough for any sum of two bounds that the cases hold.
fn exact_difference(x: &Float, y: &Float) -> Float {
    Context::unbounded(4000, Round::NearestEven).unwrap().sub(x, y).unwrap().value
}

#[test]
fn intersection_and_hull_keep_just_the_points_they_should() {
    for_all("sets", 1000, case(), |case| {
        let [x, y, _] = &case.intervals;
        let [both, hull] = [Operation::Intersection, Operation::ConvexHull]
            .map(|operation| run(operation, &case.intervals, 0, case.precision).bounds.map(Into::into));
        for point in x.iter().chain(y).chain(&case.points) {
            let inside = |bounds: &Option<_>| bounds.as_ref().is_some_and(|bounds| holds(bounds, point));
            prop_assert_eq!(inside(&both), holds(x, point) && holds(y, point));
            prop_assert!(inside(&hull) || !(holds(x, point) || holds(y, point)));
        }
        prop_assert!(both.iter().chain(&hull).flatten().all(|bound| x.contains(bound) || y.contains(bound)));
        Ok(())
    });
}

#[test]
fn cancellation_undoes_a_sum_where_one_exists() {
    for_all("cancellation", 1000, case(), |case| {
        let [x, y, _] = &case.intervals;
        let [lo, hi] = [0, 1].map(|side| exact_difference(&x[side], &y[side]));
        let round = |bound, round| context(case.precision, round).round(bound).unwrap().value;
        let expected = match x.iter().chain(y).all(Float::is_finite) && lo <= hi {
            true => Some((round(&lo, Round::Down), round(&hi, Round::Up))),
            false => IntervalValue::ENTIRE.bounds,
        };
        prop_assert_eq!(&run(Operation::CancelMinus, &case.intervals, 0, case.precision).bounds, &expected);
        let mirrored = [x.clone(), [-&y[1], -&y[0]]];
        prop_assert_eq!(&run(Operation::CancelPlus, &mirrored, 0, case.precision).bounds, &expected);
        Ok(())
    });
}

#[test]
fn midpoint_radius_and_width_are_rounded_once() {
    for_all(
        "numeric",
        1000,
        case().prop_filter("bounded", |case| case.intervals[0].iter().all(Float::is_finite)),
        |case| {
            let [lo, hi] = &case.intervals[0];
            let round = |exact: Float, round| context(case.precision, round).round(&exact).unwrap().value;
            let middle = round(exact_difference(lo, &-hi).scale(-1).unwrap(), Round::NearestEven);
            let [left, right] = [exact_difference(&middle, lo), exact_difference(hi, &middle)];
            let radius = round(if left > right { left } else { right }, Round::Up);
            let width = round(exact_difference(hi, lo), Round::Up);

            let operand = [Value::Interval(IntervalValue::bare(lo.clone(), hi.clone()))];
            let results =
                [Operation::MidRad, Operation::Wid].map(|it| evaluate(it, &operand, case.precision).unwrap().results);
            prop_assert_eq!(results.concat(), [middle, radius, width].map(Value::Number));
            Ok(())
        },
    );
}
