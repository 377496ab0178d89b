//! The operands at which a result overflows, becomes subnormal, loses most of its bits, and vanishes.

use lastbit::Operation;
use rug::Float;

use super::grid::{Grid, number, two};
use crate::truth::truncated;

/// The magnitude of a result, unless it is NaN or exactly zero or infinite.
pub fn magnitude(grid: Grid, operation: Operation, operands: &[Float], integer: i64) -> Option<Float> {
    let (value, exact) = truncated(operation, operands, integer, grid.precision as u32 + 2);
    (value.is_normal() || !(exact || value.is_nan())).then(|| value.abs())
}

/// The magnitudes at which results change their kind, and whether a library needs the operands on both sides of each.
/// The others are clear of a threshold, where a fault is more than a rounding error: so also some steps above the least
/// subnormal number.
pub fn levels(grid: Grid) -> Vec<(Float, bool)> {
    let overflow = grid.largest() + two(grid.max_exponent - grid.precision);
    let nearly = overflow.clone() * 0.998;
    let mut levels = vec![(overflow, true), (grid.least_normal(), true), (grid.least() / 2, true)];
    if grid.is_main() {
        levels.extend([(grid.subnormal(), false), (grid.least() * 14, false), (nearly, false)]);
    }
    levels
}

/// The last count from `low` on at which `is_above` is as it is at `low`, given that it differs at `high`.
pub fn bisect(mut low: u128, mut high: u128, is_above: impl Fn(u128) -> bool) -> u128 {
    let at_low = is_above(low);
    while high - low > 1 {
        let middle = low.midpoint(high);
        *(if is_above(middle) == at_low { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The positive operands at which a `function`, which gives a [`magnitude`], crosses each level.
pub fn crossings(grid: Grid, function: impl Fn(&Float) -> Option<Float>) -> Vec<Float> {
    let probes = [grid.least(), number(0.625), grid.step(&number(1.0), -1), number(1.375), grid.largest()];
    let probes: Vec<_> = probes.iter().filter_map(|x| Some((grid.count(x), function(x)?))).collect();
    let mut operands = Vec::new();
    for (level, both_sides) in levels(grid) {
        let is_above = |count| function(&grid.at(count)).is_some_and(|value| value >= level);
        for pair in probes.windows(2).filter(|pair| (pair[0].1 >= level) != (pair[1].1 >= level)) {
            let last = bisect(pair[0].0, pair[1].0, is_above);
            // Subnormal operands with subnormal results are among the format's edges.
            if level >= grid.least_normal() || grid.at(last) >= grid.least_normal() {
                operands.extend((last..=last + u128::from(both_sides)).map(|count| grid.at(count)));
            }
        }
    }
    operands
}
