//! The inputs where a function is most likely to go wrong, found from its format and from the engine's values.

use std::collections::HashSet;

use fastrand::Rng;

use crate::float::{Flags, Float};
use crate::generate::{Draw, Family};
use crate::sweep::axis::{Axis, input_at};
use crate::sweep::function::{Input, Slot};
use crate::sweep::referee::Referee;

/// The rungs of the ladder in each of the binades near 1, and how many binades on each side of 1 count as near.
const RUNGS: i128 = 8;
const NEAR: i128 = 12;

/// The most edges that are looked for along one line. A periodic function has one between any two far rungs.
const EDGES: usize = 96;

/// The lines along which a function of several operands is searched for edges.
const LINES: usize = 12;

/// The draws from each of the generator's families.
const DRAWS: usize = 256;

/// Hard inputs within the axes, without repeats: special values in every combination, both sides of each edge, and
/// the generator's families.
pub(super) fn all(referee: &Referee, axes: &[Axis], random: &mut Rng) -> Vec<Input> {
    let specials: Vec<Vec<i128>> = axes.iter().map(special_values).collect();
    let combinations = (0..specials.iter().map(Vec::len).product()).map(|mut number: usize| {
        input_at(axes, |place, _| {
            let (values, digit) = (&specials[place], number);
            number /= values.len();
            values[digit % values.len()]
        })
    });
    let mut inputs: Vec<Input> = combinations.collect();
    for line in 0..if axes.len() == 1 { 1 } else { LINES } {
        let (place, through) = (line % axes.len(), input_at(axes, |_, axis| super::anywhere(&axis.numbers(), random)));
        let axis = axes[place].numbers();
        let at = |ordinal| {
            let mut input = through;
            input[place] = axis.bits(ordinal);
            input
        };
        let ladder = ladder(&axis);
        let edges = edges(&ladder, |ordinal| kind(referee, &at(ordinal)));
        let beside = edges.into_iter().flat_map(|edge| edge - 1..=edge + 2).filter(|&ordinal| axis.holds(ordinal));
        inputs.extend(beside.chain(ladder).map(at));
    }
    inputs.extend(drawn(referee, axes, random.u64(..)));
    let mut seen = HashSet::new();
    inputs.retain(|input| seen.insert(*input));
    inputs
}

fn drawn(referee: &Referee, axes: &[Axis], seed: u64) -> impl Iterator<Item = Input> {
    let (operation, mut draw) = (referee.function.operation(), Draw::new(seed, "sweep"));
    let families = (0..DRAWS).flat_map(|_| Family::ALL.iter().copied());
    families.filter_map(move |family| {
        let drawn = family.draw_fitted(&mut draw, operation, referee.context)?;
        let mut floats = drawn.operands.iter();
        let ordinal = |axis: &Axis| match axis.slot {
            Slot::Float => axis.place(floats.next()?).filter(|&ordinal| axis.holds(ordinal)),
            Slot::Integer => Some(drawn.integer.into()).filter(|&ordinal| axis.holds(ordinal)),
        };
        let ordinals: Vec<i128> = axes.iter().map(ordinal).collect::<Option<_>>()?;
        Some(input_at(axes, |place, _| ordinals[place]))
    })
}

/// The ends of the axis, zeros, NaN, and the numbers at the format's limits and about 1.
fn special_values(axis: &Axis) -> Vec<i128> {
    let (numbers, binade) = (axis.numbers(), axis.binade());
    let small = [0.5, 1.0, 1.5, 2.0, 3.0, 10.0].into_iter().filter_map(|x| axis.place(&Float::from(x)));
    let mut magnitudes: Vec<i128> = [0, 1].into_iter().chain(small).collect();
    if axis.slot == Slot::Float {
        let one = axis.place(&Float::ONE).unwrap_or(0);
        // The greatest odd integer, and the least number from which all are even.
        let even = one + binade * i128::from(binade.ilog2() + 1);
        magnitudes.extend([binade - 1, binade, one - 1, one + 1, even - 1, even]);
        magnitudes.extend(axis.place(&Float::NAN));
    }
    let negated = |magnitude: i128| if axis.slot == Slot::Float { !magnitude } else { -magnitude };
    let signed = magnitudes.into_iter().flat_map(|magnitude| [magnitude, negated(magnitude)]);
    let ends = [numbers.low, numbers.low + 1, numbers.high - 1, numbers.high];
    in_order(axis, signed.chain(ends).collect())
}

/// Those of the ordinals that the axis holds, increasing, and each once.
fn in_order(axis: &Axis, mut ordinals: Vec<i128>) -> Vec<i128> {
    ordinals.retain(|&ordinal| axis.holds(ordinal));
    ordinals.sort_unstable();
    ordinals.dedup();
    ordinals
}

/// Increasing ordinals: dense near 1, and ever sparser toward both ends of the range.
fn ladder(axis: &Axis) -> Vec<i128> {
    let magnitudes: Vec<i128> = match (axis.slot, axis.place(&Float::ONE)) {
        (Slot::Float, Some(one)) => {
            let near = (-NEAR * RUNGS..NEAR * RUNGS).map(|rung| one + rung * axis.binade() / RUNGS);
            let binades = std::iter::successors(Some(NEAR), |&binades| Some(binades + 1 + binades / 16));
            let far = binades.take_while(|&binades| binades <= one / axis.binade() + 1);
            let far = far.flat_map(|binades| [-binades, binades]).filter_map(|it| one.checked_add(it * axis.binade()));
            near.chain(far).chain([0, 1]).filter(|&magnitude| magnitude >= 0).collect()
        }
        _ => (0..63).map(|bits| 1 << bits).chain(0..32).collect(),
    };
    let across = (0..RUNGS * RUNGS).map(|rung| (axis.span() / (RUNGS * RUNGS) as u128) * rung as u128);
    let across = across.map(|offset| axis.low.wrapping_add_unsigned(offset));
    let all = magnitudes.into_iter().flat_map(|magnitude| [magnitude, !magnitude]).chain(across).chain([axis.high]);
    in_order(axis, all.collect())
}

/// What kind of number the correct result is. It changes at zeros, poles, the ends of the domain, and where results
/// overflow, underflow or reach ±1.
fn kind(referee: &Referee, input: &Input) -> Option<[bool; 6]> {
    let result = referee.correct(input)?.swap_remove(0);
    let (y, flag) = (&result.value, |flag| result.flags.contains(flag));
    Some([
        y.is_nan(),
        y.is_sign_negative(),
        y.is_zero(),
        y.abs() == Float::ONE,
        flag(Flags::OVERFLOW),
        flag(Flags::UNDERFLOW),
    ])
}

/// Ordinals whose kind differs from that of the next, by bisection between the rungs. Those nearest the middle of the
/// format's range come first.
fn edges<K: PartialEq>(ladder: &[i128], kind: impl Fn(i128) -> K) -> Vec<i128> {
    let mut spans: Vec<(i128, i128)> = ladder.windows(2).map(|pair| (pair[0], pair[1])).collect();
    // The rungs are closest there.
    spans.sort_by_key(|&(low, high)| (high.abs_diff(low), low.unsigned_abs()));
    let mut edges = Vec::new();
    for (mut low, end) in spans {
        let last = kind(end);
        // One span may hold a few edges, such as the first subnormal result and the first zero.
        for _ in 0..3 {
            let (first, mut high) = (kind(low), end);
            if first == last || edges.len() == EDGES {
                break;
            }
            while high.abs_diff(low) > 1 {
                let middle = low.midpoint(high);
                *if kind(middle) == first { &mut low } else { &mut high } = middle;
            }
            edges.push(low);
            low = high;
        }
    }
    edges
}
