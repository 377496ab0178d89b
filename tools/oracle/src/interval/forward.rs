//! The tightest enclosure of a function's range, and its local decoration.

use lastbit::interval::Decoration::{self, Com, Dac, Def, Trv};
use lastbit::interval::Operation::{self, *};
use lastbit::{Flags, Format, Operation as Point, Round};
use rug::float::Constant;
use rug::{Float, Integer};

use super::set::{BITS, Set, real};
use crate::{Input, Target, Truth};

pub(super) fn evaluate(operation: Operation, sets: &[Set], integer: i64) -> (Set, Decoration) {
    let (x, y) = (sets[0], sets[sets.len() - 1]);
    match operation {
        Intersection => (x.within(y.low, y.high), Trv),
        ConvexHull => (x.hull(y), Trv),
        CancelMinus => (cancel(x, y), Trv),
        CancelPlus => (cancel(x, y.negated()), Trv),
        _ if sets.iter().any(|set| set.is_empty()) => (Set::EMPTY, Trv),
        Pos => (x, Com),
        Neg => (x.negated(), Com),
        Abs => (x.hull(x.negated()).within(x.low.max(-x.high).max(0.0), f64::INFINITY), Com),
        Min => (Set::new(x.low.min(y.low), x.high.min(y.high)), Com),
        Max => (Set::new(x.low.max(y.low), x.high.max(y.high)), Com),
        Sign | Ceil | Floor | Trunc | RoundTiesToEven | RoundTiesToAway => steps(operation, x),
        Recip => unary(Point::Pown, x, -1),
        Sqr => unary(Point::Pown, x, 2),
        Logp1 => unary(Point::Log1p, x, 0),
        _ => {
            let point = Point::from_name(operation.name()).expect("the rest are float operations by the same name");
            match operation {
                Sin | Cos | Tan | Sec | Csc | Cot | Sinpi | Cospi | Tanpi => periodic(point, x),
                _ if sets.len() == 1 => unary(point, x, integer),
                _ => several(point, sets),
            }
        }
    }
}

/// The function at one point, or its limit there.
#[derive(Clone, Copy)]
enum Sample {
    Value(Set),
    Pole(Set),
    Undefined,
}

fn sample(operation: Point, operands: &[f64], integer: i64) -> Sample {
    let operands: Vec<_> = operands.iter().map(|x| Float::with_val(53, x)).collect();
    let input = Input::new(operation, Target::Ieee(Format::Binary64), operands).with_integer(integer);
    let truth = Truth::of(&input).expect("binary64 is far inside MPFR's range");
    let [down, up] = [Round::Down, Round::Up].map(|round| truth.round(round));
    let [low, high] = [&down, &up].map(|answer| answer.value.to_mpfr().expect("a binary64 number").to_f64());
    match Set::around(&real(low), &real(high)) {
        _ if low.is_nan() => Sample::Undefined,
        set if down.flags.contains(Flags::DIVIDE_BY_ZERO) => Sample::Pole(set),
        set => Sample::Value(set),
    }
}

/// The ends of the parts of x between -1, 0 and 1. A negative part ends at -0, which gives the limit from the left.
fn parts(x: Set) -> impl Iterator<Item = [f64; 2]> {
    let cuts = [(f64::NEG_INFINITY, -1.0), (-1.0, -0.0), (0.0, 1.0), (1.0, f64::INFINITY)];
    cuts.into_iter().filter_map(move |(low, high)| {
        let part = x.within(low, high);
        (!part.is_empty() && (low >= 0.0 || part.low < 0.0)).then(|| part.bounds().map(|end| end.copysign(low)))
    })
}

/// Every function of one variable that is not periodic is monotonic, or undefined, inside each of the [`parts`].
fn unary(operation: Point, x: Set, integer: i64) -> (Set, Decoration) {
    let (mut range, mut local) = (Set::EMPTY, Com);
    for ends in parts(x) {
        let [low, high] = ends.map(|end| sample(operation, &[end], integer));
        for pair in [(low, high), (high, low)] {
            if let (Sample::Value(set), _) | (Sample::Pole(set), Sample::Value(_)) = pair {
                range = range.hull(set);
            }
            if !matches!(pair.0, Sample::Value(_)) {
                local = Trv;
            }
        }
    }
    (range, local)
}

/// On a box of [`parts`] these are monotonic in each variable. A corner with no limit, such as 0 * inf, adds nothing
/// to the corners beside it.
fn several(operation: Point, sets: &[Set]) -> (Set, Decoration) {
    let mut boxes = vec![Vec::new()];
    for &set in sets {
        boxes = boxes.iter().flat_map(|sides| parts(set).map(move |side| [&sides[..], &[side]].concat())).collect();
    }
    let mut range = Set::EMPTY;
    for sides in boxes {
        for choice in 0..1 << sides.len() {
            let corner: Vec<_> = sides.iter().enumerate().map(|(axis, side)| side[choice >> axis & 1]).collect();
            let outside = match operation {
                Point::Div => sides[1] == [0.0, 0.0],
                Point::Pow => sides[0][0] < 0.0 || (sides[0][1] == 0.0 && corner[1] <= 0.0),
                Point::Atan2 => corner == [0.0, 0.0],
                _ => false,
            };
            if let (Sample::Value(set) | Sample::Pole(set), false) = (sample(operation, &corner, 0), outside) {
                range = range.hull(set);
            }
        }
    }
    let (first, second) = (sets[0], sets[1]);
    let local = match operation {
        Point::Div if second.contains(0.0) => Trv,
        Point::Pow if first.low < 0.0 || (first.low == 0.0 && second.low <= 0.0) => Trv,
        Point::Atan2 if first.contains(0.0) && second.contains(0.0) => Trv,
        // On the branch cut atan2 is continuous from above only.
        Point::Atan2 if first.contains(0.0) && second.low < 0.0 => [Dac, Def][usize::from(first.low < 0.0)],
        _ => Com,
    };
    (range, local)
}

/// These are monotonic between multiples of a quarter turn, so the range is set by the ends and those multiples.
fn periodic(operation: Point, x: Set) -> (Set, Decoration) {
    let in_half_turns = matches!(operation, Point::Sinpi | Point::Cospi | Point::Tanpi);
    let quarter = if in_half_turns { real(0.5) } else { Float::with_val(BITS, Constant::Pi) / 2 };
    // An unbounded interval holds a whole turn, like this one.
    let x = if x.is_bounded() { x } else { Set::new(-7.0, 7.0) };
    let [low, high] = x.bounds().map(|end| real(end) / &quarter);
    let (mut range, mut local) = (Set::EMPTY, Com);
    for end in x.bounds() {
        if let Sample::Value(set) = sample(operation, &[end], 0) {
            range = range.hull(set);
        }
    }
    let first = low.clone().ceil().to_integer().expect("a finite bound");
    for k in (0..6).map(|step| Integer::from(&first + step)).take_while(|k| *k <= high) {
        let at = |eighths: u32| {
            let sine = |eighths: u32| [0.0, 0.7, 1.0, 0.7, 0.0, -0.7, -1.0, -0.7][eighths as usize % 8];
            let (sine, cosine): (f64, f64) = (sine(eighths), sine(eighths + 2));
            match operation {
                Point::Sin | Point::Sinpi => sine,
                Point::Cos | Point::Cospi => cosine,
                Point::Tan | Point::Tanpi => sine / cosine,
                Point::Cot => cosine / sine,
                Point::Sec => 1.0 / cosine,
                _ => 1.0 / sine,
            }
        };
        let eighths = 2 * k.mod_u(4);
        let mut values = vec![at(eighths)];
        if values[0].is_infinite() {
            // A pole: each side that x reaches runs to the infinity of the sign it has an eighth of a turn away.
            local = Trv;
            let sides = [(k > low, at(eighths + 7)), (k < high, at(eighths + 1))];
            values = sides.into_iter().filter_map(|(reached, side)| reached.then_some(side * f64::INFINITY)).collect();
        }
        range = values.into_iter().fold(range, |range, value| range.hull(Set { low: value, high: value }));
    }
    (range, local)
}

fn steps(operation: Operation, x: Set) -> (Set, Decoration) {
    type Of<T> = fn(f64) -> T;
    let (step, jumps_at): (Of<f64>, Of<bool>) = match operation {
        Sign => (|x| if x == 0.0 { 0.0 } else { x.signum() }, |x| x == 0.0),
        Ceil => (f64::ceil, |x| x.fract() == 0.0),
        Floor => (f64::floor, |x| x.fract() == 0.0),
        Trunc => (f64::trunc, |x| x.fract() == 0.0 && x != 0.0),
        RoundTiesToEven => (f64::round_ties_even, |x| x.fract().abs() == 0.5),
        _ => (f64::round, |x| x.fract().abs() == 0.5),
    };
    let [low, high] = x.bounds().map(step);
    let constant = if x.bounds().into_iter().any(jumps_at) { Dac } else { Com };
    (Set::new(low, high), if low == high { constant } else { Def })
}

/// The tightest z with y + z = x; Entire where there is none.
fn cancel(x: Set, y: Set) -> Set {
    if x.is_empty() && (y.is_empty() || y.is_bounded()) {
        return Set::EMPTY;
    }
    let (low, high) = (real(x.low) - y.low, real(x.high) - y.high);
    if x.is_bounded() && y.is_bounded() && low <= high { Set::around(&low, &high) } else { Set::ENTIRE }
}
