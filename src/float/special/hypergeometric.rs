//! Sums whose terms start at 1 and go on in rational ratios: convergent series and asymptotic expansions alike.

use crate::float::ball::Ball;
use crate::float::ball::radius::{Extended, Radius};
use crate::float::kernels::Backend;
use crate::float::value::View;

/// Term `k + 1` over term `k`, apart from the argument.
pub struct Ratio {
    pub negative: bool,
    /// Two factors, each of which fits a limb.
    pub numerator: [u64; 2],
    /// Below 2^63.
    pub denominator: u64,
    /// The denominator's derivative in a parameter, at most twice the denominator.
    pub slope: u64,
}

impl Ratio {
    pub fn new(numerator: [i64; 2], denominator: u64) -> Self {
        let negative = (numerator[0] < 0) != (numerator[1] < 0);
        Self { negative, numerator: numerator.map(i64::unsigned_abs), denominator, slope: 0 }
    }

    fn magnitude(&self) -> f64 {
        self.numerator[0] as f64 * self.numerator[1] as f64 / self.denominator as i64 as f64
    }

    #[inline(always)]
    fn times_numerator<L: Backend>(&self, x: Ball<L>) -> Ball<L> {
        let [first, second] = self.numerator;
        let product = match first.checked_mul(second) {
            Some(1) => x,
            Some(both) => x.mul_word(both),
            None => x.mul_word(first).mul_word(second),
        };
        product.negated_if(self.negative)
    }
}

/// What bounds the terms that are left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tail {
    /// Once a ratio, with the argument, is at most 2/3, so is every later one. The tail is then at most 3 first terms.
    Geometric,
    /// An asymptotic expansion whose error, after any number of terms, is at most the next one.
    Enveloping,
    /// An asymptotic expansion whose error is at most `2^excess` times the next term. Its terms may rise at first, but
    /// have their least one after the first `rising`.
    Asymptotic { excess: i64, rising: u64 },
    /// There are only so many terms.
    Finite(u64),
}

pub struct Series<'a> {
    pub ratio: &'a dyn Fn(u64) -> Ratio,
    pub tail: Tail,
}

/// Denominators are multiplied up to here before a division, which leaves room for their derivative.
const MAX_DENOMINATOR: u128 = 1 << 56;

impl Series<'_> {
    /// The sum at `z`.
    pub(super) fn sum<L: Backend>(&self, z: &Ball<L>) -> Ball<L> {
        self.evaluate(z, false).0
    }

    /// The sum at `z`, and its derivative in the parameter that [`Ratio::slope`] refers to.
    pub(super) fn sum_and_derivative<L: Backend>(&self, z: &Ball<L>) -> (Ball<L>, Ball<L>) {
        self.evaluate(z, true)
    }

    /// How many terms matter beside the largest, and a `k` such that the next one, with any excess, is below `2^k`.
    pub(super) fn length<L: Backend>(&self, z: &Ball<L>) -> Option<(u64, i64)> {
        let bits = z.width().bits();
        let z = z.radius.is_below(bits).then(|| z.upper_bound())?;
        let (argument, mut term) = (z.to_f64(), Extended::from(1.0));
        let (mut count, mut largest) = (0, 1);
        loop {
            let ratio = (self.ratio)(count).magnitude();
            let order = term.order()?;
            largest = largest.max(order);
            let (is_last, order) = match self.tail {
                Tail::Geometric => (order < largest - bits && ratio * argument < 0.66, order),
                Tail::Enveloping => (order < largest - bits || ratio * argument >= 1.0, order),
                Tail::Asymptotic { excess, rising } => {
                    (order + excess < largest - bits || (count > rising && ratio * argument >= 1.0), order + excess)
                }
                Tail::Finite(terms) => (count == terms, View::FAR_BELOW),
            };
            if is_last && count > 0 {
                return Some((count, order));
            }
            // Only the last product waits for the term before.
            term = term * (z * ratio.into());
            count += 1;
        }
    }

    /// Horner's rule in blocks (rectangular splitting), so that most terms take products by small integers only.
    #[inline(never)]
    fn evaluate<L: Backend>(&self, z: &Ball<L>, with_derivative: bool) -> (Ball<L>, Ball<L>) {
        let w = z.width();
        let Some((count, next_order)) = self.length(z) else { return (w.unknown(), w.unknown()) };
        let block = count.isqrt() as usize;
        let powers = powers(z, block);
        // The terms from k on, over term k and times z^(k mod block), are `sum / denominator`. Each has its derivative.
        let mut power = (count - 1) as usize % block;
        let (mut sum, mut derivative) = (powers[power].clone(), w.zero());
        let (mut denominator, mut slope) = (1, 0);
        for k in (0..count - 1).rev() {
            let ratio = (self.ratio)(k);
            if u128::from(denominator) * u128::from(ratio.denominator) > MAX_DENOMINATOR {
                (sum, derivative) = divided(sum, derivative, denominator, slope);
                (denominator, slope) = (1, 0);
            }
            if power == 0 {
                power = block;
                sum = sum * &powers[block];
                derivative = if with_derivative { derivative * &powers[block] } else { derivative };
            }
            power -= 1;
            slope = slope * ratio.denominator + denominator * ratio.slope;
            denominator *= ratio.denominator;
            sum = ratio.times_numerator(sum) + powers[power].clone().mul_word(denominator);
            if with_derivative {
                derivative = ratio.times_numerator(derivative) + powers[power].clone().mul_word(slope);
            }
        }
        let (sum, derivative) = divided(sum, derivative, denominator, slope);
        // A term's derivative is at most 2k times the term, and the sum of 2 (count + i) (2/3)^i is 6 (count + 2).
        let weight = i64::from((6 * (count + 2)).ilog2()) + 1;
        (sum.within(next_order + 2), if with_derivative { derivative.within(next_order + weight) } else { derivative })
    }
}

/// The powers of `z` from 0 to `last`, which is positive.
#[inline(always)]
pub(super) fn powers<L: Backend>(z: &Ball<L>, last: usize) -> Vec<Ball<L>> {
    let mut powers = Vec::with_capacity(last + 1);
    powers.extend([z.width().one(), z.clone()]);
    for power in 2..=last {
        powers.push(&powers[power / 2] * &powers[power.div_ceil(2)]);
    }
    powers
}

/// The quotient of two values with derivatives. A slope of 0 stands for a series that has none.
fn divided<L: Backend>(sum: Ball<L>, derivative: Ball<L>, denominator: u64, slope: u64) -> (Ball<L>, Ball<L>) {
    let sum = sum.div_word(denominator);
    if slope == 0 {
        return (sum, derivative);
    }
    let derivative = (derivative - sum.clone().mul_word(slope)).div_word(denominator);
    (sum, derivative)
}
