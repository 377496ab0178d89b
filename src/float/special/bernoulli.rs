//! The coefficients of Stirling's series, `B(2k) / (2k (2k - 1))`, computed as far as they are needed and then kept.

use std::sync::{Mutex, PoisonError};

use crate::float::ball::radius::Radius;
use crate::float::ball::{Ball, Width};
use crate::float::by_length::ByLength;
use crate::float::constants::PI;
use crate::float::integer::Integer;
use crate::float::kernels::Backend;
use crate::float::limbs::Buffer;

/// A fraction whose denominator has a few limbs.
pub(super) struct Coefficient {
    numerator: Integer,
    denominator: Integer,
}

impl Coefficient {
    /// A `k` such that the magnitude is below `2^k`.
    pub fn order(&self) -> i64 {
        i64::from(self.numerator.significant_bits()) - i64::from(self.denominator.significant_bits()) + 1
    }

    pub fn times<L: Backend>(&self, x: &Ball<L>) -> Ball<L> {
        x * x.width().big_integer(&self.numerator) / x.width().big_integer(&self.denominator)
    }
}

/// The first `count` coefficients, from `k = 1` on.
pub(super) fn exact(count: usize) -> Vec<&'static Coefficient> {
    static EXACT: Mutex<Vec<&Coefficient>> = Mutex::new(Vec::new());
    let coefficient = |(genocchi, k): (Integer, u64)| {
        let divisor = (Integer::from(1) << (2 * k + 1) as usize) - 2u32;
        let common = genocchi.gcd(&divisor);
        let magnitude = genocchi.div_exact(&common);
        let numerator = if k % 2 == 1 { magnitude } else { -magnitude };
        let denominator = divisor.div_exact(&common) * (2 * k * (2 * k - 1));
        &*Box::leak(Box::new(Coefficient { numerator, denominator }))
    };
    // A panic leaves the list shorter, and still right.
    let mut known = EXACT.lock().unwrap_or_else(PoisonError::into_inner);
    if known.len() < count {
        let first = known.len() as u64 + 1;
        known.extend(genocchi_numbers(first, count as u64).into_iter().zip(first..).map(coefficient));
    }
    known[..count].to_vec()
}

/// At least as many as [`exact`] gives, with each midpoint within `2^-64` ulps of `len` limbs of the truth.
pub(super) fn rounded(len: usize, count: usize) -> &'static [Ball<Buffer>] {
    type ByCount = ByLength<Box<[Ball<Buffer>]>>;
    static ROUNDED: ByLength<(usize, Box<ByCount>)> = ByLength::new();
    let (len, by_count) = ROUNDED.get(len, |len| (len, Box::new(ByLength::new())));
    // One product and one quotient lose far fewer than 64 bits of the two guard limbs.
    let one = || Width::new(len + 2).one();
    by_count.get(count, |count| exact(count).iter().map(|coefficient| coefficient.times(&one())).collect())
}

/// The integers `2 (4^k - 1) |B(2k)|` for `k` from `first` to `last`: the sums of `4 (2k)! / (pi j)^2k` over odd `j`.
///
/// By Stirling's bound on `(2k)!`, the terms beyond `j = k/4 + 1` add up to under 1/5; they do so most nearly at `k = 1`.
/// Going down in `k` takes only products, and each number keeps just the limbs that reach to the units.
fn genocchi_numbers(first: u64, last: u64) -> Vec<Integer> {
    const GUARD: i64 = 64;
    let factorial = Integer::factorial(2 * last as u32);
    let w = Width::<Buffer>::new(factorial.as_limbs().len() + 2);
    let mut pi_squared = w.constant(&PI).square();
    let mut factor = w.big_integer(&factorial).scale(2) / pi_squared.powi(last);
    // The powers of 1/j are in fixed point. Cutting one moves its term by under 2^-GUARD, and as pi j < 2k + 1, that
    // error shrinks from step to step. There are fewer than 2^40 cuts.
    let mut places = factor.order + GUARD;
    let power = |j: u64| (Integer::from(1) << places as usize) / Integer::from(j).pow(2 * last as u32);
    let mut powers: Vec<_> = (1..=last / 4 + 1).step_by(2).map(power).collect();
    let mut numbers = Vec::new();
    for k in (first..=last).rev() {
        powers.truncate(k as usize / 8 + 1);
        let sum = factor.width().big_integer(&powers.iter().rev().sum()).scale(-places);
        numbers.push(nearest_integer(&(sum * &factor).within(40 - GUARD)));

        let short = factor.width().down_to(factor.order, 0);
        pi_squared = pi_squared.resized(short);
        factor = (factor.resized(short) * &pi_squared).div_word(2 * k * (2 * k - 1));
        let spare = (places - factor.order - GUARD).max(0) / 256 * 256;
        for (power, j) in powers.iter_mut().zip((1u64..).step_by(2)) {
            *power *= j * j;
            *power >>= spare as usize;
        }
        places -= spare;
    }
    numbers.reverse();
    numbers
}

/// The integer that is within 1/4 of a number in this positive ball.
fn nearest_integer(ball: &Ball<Buffer>) -> Integer {
    let places = ball.width().bits() - ball.order;
    assert!(ball.radius.is_below(places - 2), "the guard limb covers the steps' errors");
    (Integer::from_scaled_limbs(&ball.mid, 1 - places) + 1u32) >> 1
}

/// Seidel's triangle has the Genocchi numbers at its edge, and takes only sums.
#[test]
fn zeta_gives_the_numbers_of_seidels_triangle() {
    let (mut row, mut edge) = (vec![Integer::from(1)], Vec::new());
    for _ in 0..700 {
        edge.push(row[row.len() - 1].clone());
        for i in (1..row.len()).rev() {
            row[i - 1] = &row[i - 1] + &row[i];
        }
        row.push(Integer::ZERO);
        for i in 1..row.len() {
            row[i] = &row[i - 1] + &row[i];
        }
    }
    for (first, last) in [(1, 1), (1, 2), (2, 7), (8, 8), (1, 9), (10, 64), (1, 700)] {
        assert_eq!(genocchi_numbers(first as u64, last as u64), edge[first - 1..last]);
    }
}
