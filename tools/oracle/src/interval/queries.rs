//! The operations that return numbers, booleans or overlap states.

use std::cmp::Ordering::{Equal as Same, Greater as Above, Less as Below};

use lastbit::interval::Operation::{self, *};
use lastbit::interval::Overlap;
use rug::float::Round;

use super::set::{Set, real};

pub(super) fn number(operation: Operation, x: Set) -> f64 {
    match operation {
        Inf => x.low,
        Sup => x.high,
        _ if x.is_empty() => f64::NAN,
        Mid if x == Set::ENTIRE => 0.0,
        Mid => ((real(x.low) + x.high) / 2_u8).to_f64().clamp(f64::MIN, f64::MAX),
        Rad => {
            let middle = number(Mid, x);
            (real(middle) - x.low).max(&(real(x.high) - middle)).to_f64_round(Round::Up)
        }
        Wid => (real(x.high) - x.low).to_f64_round(Round::Up),
        Mag => x.high.max(-x.low),
        Mig => x.low.max(-x.high).max(0.0),
        _ => unreachable!("{operation} returns no number"),
    }
}

/// The bounds of the empty set make most of these hold for it as the standard asks.
pub(super) fn boolean(operation: Operation, x: Set, y: Set) -> bool {
    let strictly = |a: f64, b: f64| a < b || (a == b && a.is_infinite());
    match operation {
        IsEmpty => x.is_empty(),
        IsEntire => x == Set::ENTIRE,
        IsCommonInterval => x.is_bounded(),
        IsSingleton => x.low == x.high,
        Equal => x == y,
        Subset => x.hull(y) == y,
        Interior => strictly(y.low, x.low) && strictly(x.high, y.high),
        Disjoint => x.within(y.low, y.high).is_empty(),
        Less => x.low <= y.low && x.high <= y.high,
        StrictLess => strictly(x.low, y.low) && strictly(x.high, y.high),
        Precedes => x.high <= y.low,
        StrictPrecedes => x.is_empty() || y.is_empty() || x.high < y.low,
        _ => unreachable!("{operation} returns no boolean"),
    }
}

pub(super) fn overlap(x: Set, y: Set) -> Overlap {
    let order = |a: f64, b: f64| a.partial_cmp(&b).expect("bounds are numbers");
    match (order(x.low, y.low), order(x.high, y.high)) {
        _ if x.is_empty() && y.is_empty() => Overlap::BothEmpty,
        _ if x.is_empty() => Overlap::FirstEmpty,
        _ if y.is_empty() => Overlap::SecondEmpty,
        (Same, Same) => Overlap::Equals,
        (Same, Below) => Overlap::Starts,
        (Same, Above) => Overlap::StartedBy,
        (Above, Same) => Overlap::Finishes,
        (Below, Same) => Overlap::FinishedBy,
        (Above, Below) => Overlap::ContainedBy,
        (Below, Above) => Overlap::Contains,
        (Below, Below) => match order(x.high, y.low) {
            Below => Overlap::Before,
            Same => Overlap::Meets,
            Above => Overlap::Overlaps,
        },
        (Above, Above) => match order(y.high, x.low) {
            Below => Overlap::After,
            Same => Overlap::MetBy,
            Above => Overlap::OverlappedBy,
        },
    }
}

/// The exact sum, rounded to nearest. `y` is `x` again, except for the dot product.
pub(super) fn reduction(operation: Operation, x: &[f64], y: &[f64]) -> f64 {
    // IEEE 754-2019, 9.4: here an infinity outweighs NaN.
    if matches!(operation, SumAbs | SumSqr) && x.iter().any(|x| x.is_infinite()) {
        return f64::INFINITY;
    }
    let term = |(&x, &y): (&f64, &f64)| match operation {
        Sum => real(x),
        SumAbs => real(x.abs()),
        _ => real(x) * y,
    };
    x.iter().zip(y).map(term).fold(real(0.0), |sum, term| sum + term).to_f64()
}
