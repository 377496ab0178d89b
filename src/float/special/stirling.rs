//! Stirling's series for `ln gamma` and its first two derivatives, and the shift that makes an argument large enough.

use super::hypergeometric::{Ratio, Series, Tail, powers};
use super::{bernoulli, rising, scaled};
use crate::float::ball::{Ball, Width};
use crate::float::constants::{Constant, PI, constant};
use crate::float::cutoffs::CACHED_BERNOULLI;
use crate::float::integer::Integer;
use crate::float::kernels::Backend;

const LN_SQRT_2_PI: Constant = constant!(0, |bits| scaled(bits, |w| w.constant(&PI).scale(1).ln().scale(-1)));

/// The sum of `B(2k) (2k + derivative - 2)! / ((2k)! x^(2k - 2))`, given `z = 1 / x^2`.
///
/// For a positive `x` the error is below the first term that is left out (DLMF 5.11(ii)); the same holds for the
/// derivatives, as Binet's integral is differentiated under the sign.
fn series<L: Backend>(z: &Ball<L>, derivative: u64) -> Ball<L> {
    let w = z.width();
    // |B(2k)| is 2 zeta(2k) (2k)! / (2 pi)^2k, where zeta falls and 4 pi^2 > 39. The first term is below 1.
    let bound = |i: u64| Ratio::new([1, 2].map(|j| (2 * i + j + derivative) as i64), 39);
    let Some((count, next_order)) = (Series { ratio: &bound, tail: Tail::Enveloping }).length(z) else {
        return w.unknown();
    };
    let count = count as usize;
    if L::IS_WIDE && w.len() > CACHED_BERNOULLI {
        let exact = exact_terms(z).min(count);
        let head = head(z, derivative, exact);
        return if exact < count { head + remainder(z, derivative, exact as u64) } else { head.within(next_order) };
    }
    let coefficients = bernoulli::rounded(w.len(), count);
    let term = |i: usize| {
        let coefficient = coefficients[i].view();
        weighted(w.ball(coefficient).blurred(1.0.into(), coefficient.order - 64), i, derivative)
    };
    (0..count - 1).rev().fold(term(count - 1), |sum, i| sum * z + term(i)).within(next_order)
}

/// Turns term `i` of the series of `ln gamma`, counted from 0, into that of a derivative.
#[inline(always)]
fn weighted<L: Backend>(term: Ball<L>, i: usize, derivative: u64) -> Ball<L> {
    if derivative == 0 { term } else { term.mul_word((2 * i as u64 + 1..2 * i as u64 + 1 + derivative).product()) }
}

/// After about this many terms, [`remainder`] needs no more terms of `zeta(2k)` than twice the root of the limbs.
fn exact_terms<L: Backend>(z: &Ball<L>) -> usize {
    let zeta_terms = 2 * z.width().len().isqrt();
    let step = z.order as f64 + (z.significand() / 39.0).log2() - 2.0 * (zeta_terms as f64).log2();
    let (mut terms, mut order) = (0, 0.0);
    while terms < zeta_terms || order > -z.width().bits() as f64 {
        order += step + 2.0 * (2.0 * terms as f64 + 2.0).log2();
        terms += 1;
    }
    terms
}

/// The first `count` terms, by rectangular splitting: the coefficients are far shorter than the powers. Each block has
/// only the limbs that show in the sum.
fn head<L: Backend>(z: &Ball<L>, derivative: u64, count: usize) -> Ball<L> {
    let (w, block) = (z.width(), count.isqrt());
    let (powers, coefficients) = (powers(z, block), bernoulli::exact(count));
    coefficients
        .chunks(block)
        .enumerate()
        .rev()
        .fold(w.zero(), |sum, (index, coefficients)| {
            let first = index * block;
            let order = coefficients[0].order().saturating_add(z.order.saturating_mul(first as i64));
            let short = w.down_to(order, w.bits());
            let power = |i: usize| powers[i].clone().resized(short);
            coefficients.iter().enumerate().fold(sum.resized(short) * power(block), |sum, (i, coefficient)| {
                sum + weighted(coefficient.times(&power(i)), first + i, derivative)
            })
        })
        .resized(w)
}

/// What follows the first `count` terms, with no Bernoulli number (Johansson's rearrangement).
///
/// Write `|B(2k)|` as the sum over `j` of `2 (2k)! / (2 pi j)^2k`. The terms of one `j` are hypergeometric, and expand one
/// partial fraction of Binet's integrand, so that each such series is enveloping too.
fn remainder<L: Backend>(z: &Ball<L>, derivative: u64, count: u64) -> Ball<L> {
    let w = z.width();
    let step = w.constant(&PI).scale(1).square().recip();
    let z = z * &step;
    let first = (w.big_integer(&Integer::factorial((2 * count + derivative) as u32)) * step * z.powi(count))
        .scale(1)
        .negated_if(count % 2 == 1);
    let mut sum = w.zero();
    for j in 1..=2 * count {
        let short = w.down_to(first.order - (2 * count * u64::from(j.ilog2())) as i64, w.bits());
        let leading = first.clone().resized(short) / short.integer(j as i64).powi(2 * count + 2);
        if leading.max_order() < -w.bits() {
            // By the integral test, the leading terms from this j on add up to less than twice this one.
            return sum.within(leading.max_order() + 1);
        }
        let short = short.down_to(leading.order, w.bits());
        let factor = |i: u64| (2 * (count + i) + derivative) as i64;
        let ratio = |i| Ratio::new([-(factor(i) + 1), factor(i) + 2], j * j);
        let series = Series { ratio: &ratio, tail: Tail::Enveloping }.sum(&z.clone().resized(short));
        sum = sum + (series * leading.resized(short)).resized(w);
    }
    w.unknown()
}

/// A positive argument `x`, moved up by an even `n` to a quarter of the bits, when an eighth as many terms as bits do.
/// Where the coefficients are not at hand it goes to half of the bits, since a factor then costs far less than a term.
pub(in crate::float) struct Shifted<L: Backend> {
    x: Ball<L>,
    n: u64,
    moved: Ball<L>,
}

impl<L: Backend> Shifted<L> {
    pub fn new(x: Ball<L>) -> Self {
        let w: Width<L> = x.width();
        let least = if w.len() > CACHED_BERNOULLI { w.bits() / 2 } else { w.bits() / 4 };
        let n = ((least - x.view().capped_floor()).max(0) as u64).next_multiple_of(2);
        Self::by(x, n)
    }

    pub fn by(x: Ball<L>, n: u64) -> Self {
        debug_assert!(n.is_multiple_of(2) && !x.negative);
        Self { moved: &x + x.width().integer(n as i64), x, n }
    }

    /// `ln gamma(x + n)`.
    #[inline(never)]
    pub fn ln_gamma(&self) -> Ball<L> {
        let (x, w) = (&self.moved, self.moved.width());
        let inverse = x.recip();
        (x - w.one().scale(-1)) * x.ln() - x + w.constant(&LN_SQRT_2_PI) + series(&inverse.square(), 0) * inverse
    }

    /// `x (x + 1) ... (x + n - 1)`, which is `gamma(x + n) / gamma(x)`.
    pub fn rising(&self) -> Ball<L> {
        let [product] = self.rising_in_pairs();
        product
    }

    /// The first Taylor coefficients of [`Self::rising`] in `u = x (x + n - 1)`.
    fn rising_in_pairs<const COUNT: usize>(&self) -> [Ball<L>; COUNT] {
        rising::in_pairs(&(&self.x * (&self.x + self.x.width().integer(self.n as i64 - 1))), self.n)
    }

    /// The derivative of `u` in `x`.
    fn pair_slope(&self) -> Ball<L> {
        &self.x + &self.moved - self.x.width().one()
    }

    /// `digamma(x)`: that of `x + n`, less the logarithmic derivative of the rising product.
    #[inline(never)]
    pub fn digamma(&self) -> Ball<L> {
        let inverse = self.moved.recip();
        let z = inverse.square();
        let moved = self.moved.ln() - inverse.scale(-1) - series(&z, 1) * z;
        if self.n == 0 {
            return moved;
        }
        let [product, slope] = self.rising_in_pairs();
        moved - self.pair_slope() * slope / product
    }

    /// `trigamma(x)`, the derivative of [`Self::digamma`].
    #[inline(never)]
    pub fn trigamma(&self) -> Ball<L> {
        let inverse = self.moved.recip();
        let z = inverse.square();
        let moved = (series(&z, 2) * &z + inverse.clone().scale(-1) + z.width().one()) * inverse;
        if self.n == 0 {
            return moved;
        }
        let [product, first, second] = self.rising_in_pairs();
        let (first, second) = (first / &product, second / product);
        moved + self.pair_slope().square() * (first.square() - second.scale(1)) - first.scale(1)
    }
}
