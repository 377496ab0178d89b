//! One digit of a long division or of a square root, from the leading limbs.

use std::hint::{cold_path, select_unpredictable};

use super::raw;
use super::slice::{TOP_BIT, join, mul_high};

/// A quotient's next digit, by a divisor's top limb alone. It is never too small, and at most 2 too large (Knuth's
/// algorithm D).
#[inline(always)]
pub fn estimate(top: u128, divisor: u64) -> u64 {
    let high = (top >> 64) as u64;
    if high < divisor { raw::div_two_limbs(high, top as u64, divisor).0 } else { u64::MAX }
}

/// Whether the digits from 2 below the estimate to 1 above it differ only in their `sticky` bits, and none has those
/// all zero. The estimate then rounds as the true last digit does.
pub fn serves(estimate: u64, sticky: u64) -> bool {
    estimate.wrapping_add(1) & sticky > 3
}

/// The quotient and the remainder of three limbs by two whose top bit is set, if the divisor's top limb is the greater.
#[inline(always)]
pub fn divide(top: u128, next: u64, divisor: u128) -> Option<(u64, u128)> {
    let (top_high, high) = ((top >> 64) as u64, (divisor >> 64) as u64);
    if top_high >= high {
        return None;
    }
    // One time in three the top limb alone gives 1 too much, so that is mended without a branch.
    let (digit, left) = raw::div_two_limbs(top_high, top as u64, high);
    let (left, negative) = join(left, next).overflowing_sub(u128::from(digit) * u128::from(divisor as u64));
    let (left, mended) = left.overflowing_add(select_unpredictable(negative, divisor, 0));
    if negative != mended {
        cold_path();
        return Some((digit - 2, left.wrapping_add(divisor)));
    }
    Some((digit - u64::from(negative), left))
}

/// For many digits of one divisor, products are faster (Möller and Granlund, "Improved division by invariant integers").
#[derive(Clone, Copy)]
pub struct Reciprocal {
    divisor: u128,
    /// `(2^192 - 1) / divisor - 2^64`, truncated.
    word: u64,
}

impl Reciprocal {
    /// The top bit of the divisor must be set.
    #[inline(always)]
    pub fn new(divisor: u128) -> Self {
        let (word, _) = divide(!divisor, u64::MAX, divisor).expect("the divisor's top bit is set");
        Self { divisor, word }
    }

    /// As [`divide`], whenever the quotient fits a limb.
    #[inline(always)]
    pub fn divide(self, top: u128, next: u64) -> Option<(u64, u128)> {
        let Self { divisor, word } = self;
        if top >= divisor {
            return None;
        }
        let estimate = u128::from(word) * (top >> 64) + top;
        let (digit, fraction) = ((estimate >> 64) as u64, estimate as u64);
        let left = join(top as u64, next).wrapping_sub(divisor.wrapping_mul(digit.into())).wrapping_sub(divisor);
        // That is the remainder for `digit + 1`, modulo 2^128. The fraction tells whether it is really negative.
        let negative = (left >> 64) as u64 >= fraction;
        let digit = digit.wrapping_add(u64::from(!negative));
        let left = left.wrapping_add(select_unpredictable(negative, divisor, 0));
        if left >= divisor {
            cold_path();
            return Some((digit.wrapping_add(1), left - divisor));
        }
        Some((digit, left))
    }
}

/// A limb that is within 1 of the truncated square root of an `x` of at least `2^126`.
#[inline(always)]
pub fn estimate_root(x: u128) -> u64 {
    debug_assert!(x >> 126 != 0);
    // The hardware's root is from 2^25 to 2^26. Its significand, less 1, is too small by some d under 2^13.
    let leading = (x >> 76) as i64 as f64;
    let first = (leading.sqrt().to_bits() << 11 | TOP_BIT) - (1 << 11);
    // Newton's step is d + d^2 / (2 first). Cutting the excess moves it by 2^-47, and the reciprocal, which is found
    // side by side with the root, by 2^-48 d. That is under 2^-34 in all.
    let reciprocal = (leading.sqrt() * (2f64.powi(87) / leading)) as i64 as u64;
    let excess = ((x - u128::from(first) * u128::from(first)) >> 17) as u64;
    first.saturating_add(mul_high(excess, reciprocal) >> 45)
}

/// The truncated square root and the remainder, from an estimate of the root.
#[inline(always)]
pub fn mend_root(x: u128, mut root: u64) -> (u64, u128) {
    while u128::from(root) * u128::from(root) > x {
        cold_path();
        root -= 1;
    }
    let mut remainder = x - u128::from(root) * u128::from(root);
    while remainder > 2 * u128::from(root) {
        cold_path();
        remainder -= 2 * u128::from(root) + 1;
        root += 1;
    }
    (root, remainder)
}
