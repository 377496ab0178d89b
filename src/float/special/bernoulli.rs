//! The coefficients of Stirling's series, `B(2k) / (2k (2k - 1))`, computed as far as they are needed and then kept.

use rug::Integer;

use crate::float::Float;
use crate::float::ball::radius::Radius;
use crate::float::ball::{Ball, Width};
use crate::float::by_length::ByLength;
use crate::float::constants::PI;
use crate::float::limbs::Buffer;
use crate::float::value::View;

type ByCount = ByLength<Box<[Ball<Buffer>]>>;

static COEFFICIENTS: ByLength<(usize, Box<ByCount>)> = ByLength::new();

/// At least `count` coefficients, from `k = 1` on. Each midpoint is within `2^-64` ulps of `len` limbs of the truth.
pub(super) fn coefficients(len: usize, count: usize) -> &'static [Ball<Buffer>] {
    let (len, by_count) = COEFFICIENTS.get(len, |len| (len, Box::new(ByLength::new())));
    by_count.get(count, |count| {
        let w = Width::new(len + 2);
        // From here on, fewer than k/4 terms give zeta(2k), and the exact numbers are wider than what is kept of them.
        let exact = (4..count).find(|&k| 2 * k as i64 * i64::from((k / 4).ilog2()) >= w.bits()).unwrap_or(count);
        let magnitudes =
            from_tangent_numbers(w, exact).into_iter().chain(from_zeta(w, exact as u64 + 1).take(count - exact));
        let signed = magnitudes.enumerate().map(|(i, magnitude)| magnitude.negated_if(i % 2 == 1));
        signed.inspect(|ball| assert!(ball.radius.is_below(64), "no recurrence loses 64 bits")).collect()
    })
}

/// The first magnitudes, from `|B(2k)| = 2k T(k) / (4^k (4^k - 1))` and Brent and Harvey's recurrence for `T`.
fn from_tangent_numbers(w: Width<Buffer>, count: usize) -> Vec<Ball<Buffer>> {
    let mut tangent = vec![Integer::from(1)];
    for k in 1..count {
        tangent.push(Integer::from(&tangent[k - 1] * k));
    }
    for k in 1..count {
        for j in k..count {
            let (earlier, later) = tangent.split_at_mut(j);
            later[0] *= j - k + 2;
            later[0] += &earlier[j - 1] * (j - k) as u64;
        }
    }
    let ball = |n: Integer| w.ball(Float::from(n).view().unwrap_or(View::ONE));
    let magnitude = |(tangent, k): (Integer, usize)| {
        (ball(tangent) / ball(((Integer::from(1) << (2 * k)) - 1) * (2 * k - 1))).scale(-2 * k as i64)
    };
    tangent.into_iter().zip(1..).map(magnitude).collect()
}

/// The magnitudes from `first` on, as `2 (2k - 2)! zeta(2k) / (2 pi)^2k`.
fn from_zeta(w: Width<Buffer>, first: u64) -> impl Iterator<Item = Ball<Buffer>> {
    let mut state = None;
    (first..).map(move |k| {
        let (step, factor, powers) = state.get_or_insert_with(|| {
            let step = w.constant(&PI).scale(1).square().recip();
            let factor = (2..=2 * k - 2).fold(step.powi(k).scale(1), Ball::mul_word);
            let powers = (1..=k as i64).map(|j| w.integer(j).powi(2 * k).recip());
            (step, factor, powers.take_while(|power| power.order > -w.bits() - 1).collect::<Vec<_>>())
        });
        // The first power left out has j < 2k and is below 2^-bits. By the integral test, all of them are under twice
        // that.
        let zeta = powers.iter().rev().fold(w.zero(), |sum, power| sum + power).within(1 - w.bits());
        let magnitude = &*factor * zeta;
        *factor = (&*factor * &*step).mul_word((2 * k - 1) * 2 * k);
        let next = std::mem::take(powers).into_iter().zip(1..).map(|(power, j)| power.div_word(j * j));
        *powers = next.take_while(|power| power.order > -w.bits() - 1).collect();
        magnitude
    })
}
