//! The power series of the Bessel functions (DLMF 10.2.2 and 10.8.1).

use super::magnitude;
use crate::float::ball::{Ball, Width};
use crate::float::constants::{Constant, PI, constant};
use crate::float::integer::Integer;
use crate::float::kernels::Backend;
use crate::float::special::hypergeometric::{Ratio, Series, Tail};
use crate::float::special::scaled;
use crate::float::special::stirling::Shifted;
use crate::float::value::View;

/// Euler's constant, by Brent and McMillan: the sums of `n^2k / k!^2` with and without harmonic numbers as weights have
/// a quotient within `pi e^(-4n)` of it plus `ln n`.
pub(in crate::float::special) const EULER: Constant = constant!(0, |bits| {
    scaled(bits, |w| {
        let n = w.integer(w.bits() * 7 / 40 + 1);
        let (sum, derivative) =
            Series { ratio: &|k| ratio(0, k), tail: Tail::Geometric }.sum_and_derivative(&n.square());
        (-(derivative / sum).scale(-1) - n.ln()).within(2 - w.bits())
    })
});

/// The factorial of this order is the last one that fits a limb.
const MAX_WORD_ORDER: u64 = 20;

/// The ratio of `1 / (k! (k + order)!)`, with its derivative as both factorials' arguments grow.
fn ratio(order: u64, k: u64) -> Ratio {
    Ratio { slope: 2 * k + 2 + order, ..Ratio::new([1, 1], (k + 1) * (k + 1 + order)) }
}

/// About how many bits cancel. The terms' magnitudes add up to `I(order, x)`, which is below `e^x`; below the turning
/// point it is about `e^(x^2 / 2 order)` times the result.
pub(super) fn loss(x: View<'_>, order: u64) -> i64 {
    let whole = x.decay_zeros() * 33 / 32;
    if order < 2 {
        return whole;
    }
    // The power and the factorial lose bits too.
    whole.min((0.82 * magnitude(x).powi(2) / order as f64) as i64) + i64::from(order.ilog2())
}

/// Whether the ratios of the finite sum in Y are all at most 2/3, so that it may be cut short.
pub(super) fn finite_sum_falls(x: View<'_>, order: u64) -> bool {
    magnitude(x).powi(2) < 2.6 * (order - 1) as f64
}

#[inline(never)]
pub(in crate::float) fn evaluate<L: Backend>(w: Width<L>, x: View<'_>, order: u64, second_kind: bool) -> Ball<L> {
    let half = w.ball(x.scale(-1));
    let z = -half.square();
    if !second_kind {
        let sum = Series { ratio: &|k| Ratio { slope: 0, ..ratio(order, k) }, tail: Tail::Geometric }.sum(&z);
        return if order == 0 { sum } else { sum * leading(&half, order) };
    }
    // The derivative is minus the sum with the weights H(k) + H(k + order) - H(order).
    let (sum, derivative) = Series { ratio: &|k| ratio(order, k), tail: Tail::Geometric }.sum_and_derivative(&z);
    let logarithm = (half.ln() + w.constant(&EULER)).scale(1);
    let times_pi = match order {
        0 => logarithm * sum + derivative,
        1 => ((logarithm - w.one()) * sum + derivative) * &half - half.recip(),
        _ => {
            let leading = leading(&half, order);
            let tail = if finite_sum_falls(x, order) { Tail::Geometric } else { Tail::Finite(order) };
            let ratio = |k: u64| match order.saturating_sub(k + 1) {
                0 => Ratio::new([0, 1], 1),
                left => Ratio::new([-1, 1], (k + 1) * left),
            };
            let finite = Series { ratio: &ratio, tail }.sum(&z);
            ((logarithm - harmonic(w, order)) * sum + derivative) * &leading - finite / leading.mul_word(order)
        }
    };
    times_pi / w.constant(&PI)
}

/// `half^order / order!`, for a positive order.
#[inline(always)]
fn leading<L: Backend>(half: &Ball<L>, order: u64) -> Ball<L> {
    let w = half.width();
    match order {
        1 => half.clone(),
        ..=MAX_WORD_ORDER => half.powi(order).div_word((2..=order).product()),
        _ if order <= w.bits() as u64 => half.powi(order) / w.big_integer(&Integer::factorial(order as u32)),
        // An argument above the width is not shifted.
        _ => half.powi(order) / Shifted::new(w.integer(order as i64 + 1)).ln_gamma().exp(),
    }
}

/// `1 + 1/2 + ... + 1/n`.
fn harmonic<L: Backend>(w: Width<L>, n: u64) -> Ball<L> {
    if n > w.bits() as u64 {
        return Shifted::new(w.integer(n as i64 + 1)).digamma() + w.constant(&EULER);
    }
    // Runs of terms are summed as fractions, which are below 4 while their denominators fit.
    let (mut sum, mut numerator, mut denominator) = (w.zero(), 0, 1u64);
    for k in 1..=n {
        if denominator.saturating_mul(k) >= 1 << 60 {
            sum = sum + w.integer(numerator as i64).div_word(denominator);
            (numerator, denominator) = (0, 1);
        }
        (numerator, denominator) = (numerator * k + denominator, denominator * k);
    }
    sum + w.integer(numerator as i64).div_word(denominator)
}
