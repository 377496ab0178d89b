//! Hankel's expansion of the Bessel functions, for a large argument (DLMF 10.17.3 and 10.17.4).

use super::magnitude;
use crate::float::ball::{Ball, Width};
use crate::float::constants::PI;
use crate::float::kernels::Backend;
use crate::float::special::hypergeometric::{Ratio, Series, Tail};
use crate::float::value::View;

/// At least `order^2 / x` times `log2 e`; or 0 for the orders whose expansion is enveloping (DLMF 10.17(iii)).
fn spread(x: View<'_>, order: u64) -> i64 {
    if order < 2 { 0 } else { ((1.45 * (order as f64).powi(2) / magnitude(x)).min(1e18) as i64) + 1 }
}

/// About how many bits cancel: the largest term is below `e^(order^2 / 2x)`.
pub(super) fn loss(x: View<'_>, order: u64) -> i64 {
    spread(x, order) / 2
}

/// About how many bits the expansion can give. Beyond the turning point its least term is near `e^(order^2 / 2x - 2x)`.
pub(super) fn bits(x: View<'_>, order: u64) -> i64 {
    if magnitude(x) < order as f64 { 0 } else { 2 * x.decay_zeros() - spread(x, order) * 8 / 5 }
}

#[inline(never)]
pub(in crate::float) fn evaluate<L: Backend>(w: Width<L>, x: View<'_>, order: u64, second_kind: bool) -> Ball<L> {
    let inverse = w.ball(x).recip();
    // |4 order^2 - (2j - 1)^2|, which is negative from j = order + 1 on.
    let factor = |j: u64| (2 * order).abs_diff(2 * j - 1) * (2 * order + 2 * j - 1);
    // The error is at most 2 e^(order^2 / x) times the next term (DLMF 10.17.14 and 10.17.15).
    let tail = match spread(x, order) {
        0 => Tail::Enveloping,
        spread => Tail::Asymptotic { excess: spread + 1, rising: order / 2 },
    };
    let z = -inverse.square().scale(-6);
    let every_other = |first: u64| {
        let ratio = |k| {
            let j = first + 2 * k + 1;
            Ratio { negative: j == order, numerator: [factor(j), factor(j + 1)], denominator: j * (j + 1), slope: 0 }
        };
        Series { ratio: &ratio, tail }.sum(&z)
    };
    let (p, q) =
        (every_other(0), every_other(1).mul_word(factor(1)).negated_if(order == 0) * inverse.clone().scale(-3));
    // The phase is x - pi/4, less a quarter turn for each order and one for the kind.
    let (turns, angle) = w.quarter_turns(x);
    let turns = turns.wrapping_sub(order + u64::from(second_kind));
    let (sin, cos) = (angle.sin(turns), angle.sin(turns.wrapping_add(1)));
    (p * (&cos + &sin) - q * (sin - cos)) * (inverse / w.constant(&PI)).sqrt()
}
