//! The narrow back end: arrays of a few limbs, with every loop unrolled.

use std::array;

use super::raw::div_two_limbs;
use super::{Buffer, Limbs, TOP_BIT, is_nonzero, join, limb_at};

impl<const N: usize> Limbs for [u64; N] {
    const FIXED_LEN: Option<usize> = Some(N);

    #[inline(always)]
    fn zeroed(_: usize) -> Self {
        [0; N]
    }

    #[inline(always)]
    fn leading(source: &[u64], _: usize) -> Self {
        let mut limbs = [0; N];
        for depth in 0..N {
            limbs[N - 1 - depth] = limb_at(source, depth);
        }
        limbs
    }

    #[inline(always)]
    fn shifted(source: &[u64], _: usize, bits: u64) -> (Self, u64) {
        let (mut limbs, mut rest) = (Self::leading(source, N), 0);
        if bits < 64 {
            rest = limbs.shift_right(bits as u32, 0);
            return (limbs, rest);
        }
        std::hint::cold_path();
        for _ in 0..(bits / 64).min(N as u64 + 1) {
            rest = limbs.shift_right_limb(0) | u64::from(rest != 0);
        }
        let bits = (bits % 64) as u32;
        let fallen = limbs.shift_right(bits, 0);
        (limbs, fallen | rest >> bits | u64::from(rest & ((1 << bits) - 1) != 0))
    }

    #[inline]
    fn into_buffer(self, keep: usize) -> Buffer {
        Buffer::leading(&self, keep)
    }

    #[inline(always)]
    fn add(&mut self, other: &[u64]) -> bool {
        let (other, mut carry) = (Self::leading(other, N), false);
        for i in 0..N {
            (self[i], carry) = self[i].carrying_add(other[i], carry);
        }
        carry
    }

    #[inline(always)]
    fn sub(&mut self, other: &[u64]) -> bool {
        let minuend = std::mem::replace(self, Self::leading(other, N));
        self.sub_from(&minuend, false)
    }

    #[inline(always)]
    fn sub_from(&mut self, other: &[u64], mut borrow: bool) -> bool {
        let other = Self::leading(other, N);
        for i in 0..N {
            (self[i], borrow) = other[i].borrowing_sub(self[i], borrow);
        }
        borrow
    }

    #[inline(always)]
    fn sub_if_not_less(&mut self, other: &[u64]) -> bool {
        let mut difference = *self;
        let less = difference.sub(other);
        *self = select(less, self, &difference);
        !less
    }

    #[inline(always)]
    fn reflect_if(&mut self, condition: bool, other: &[u64]) {
        let mut reflected = *self;
        reflected.sub_from(other, false);
        *self = select(condition, &reflected, self);
    }

    #[inline(always)]
    fn mul_word(&mut self, word: u64, mut carry: u64) -> u64 {
        for limb in self {
            (*limb, carry) = limb.carrying_mul(word, carry);
        }
        carry
    }

    #[inline]
    fn div_word(&mut self, word: u64) -> u64 {
        let mut remainder = 0;
        for limb in self.iter_mut().rev() {
            (*limb, remainder) = div_two_limbs(remainder, *limb, word);
        }
        remainder
    }

    #[inline(always)]
    fn shift_left(&mut self, bits: u32, mut below: u64) {
        for limb in self {
            below = std::mem::replace(limb, (join(*limb, below) << (bits % 64) >> 64) as u64);
        }
    }

    #[inline(always)]
    fn shift_right(&mut self, bits: u32, mut above: u64) -> u64 {
        for limb in self.iter_mut().rev() {
            above = std::mem::replace(limb, (join(above, *limb) >> (bits % 64)) as u64);
        }
        above << 1 << (!bits % 64)
    }

    #[inline(always)]
    fn shift_left_limbs(&mut self, count: usize, mut below: u64) {
        for _ in 0..count.min(N + 1) {
            self.shift_left_limb(std::mem::take(&mut below));
        }
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        short_product::<N, 0>(self, other)
    }

    #[inline(always)]
    fn mul_error(&self) -> f64 {
        (2 * N - 1) as f64
    }

    #[inline(always)]
    fn product(x: &[u64], y: &[u64], _: usize) -> (Self, u64) {
        let (high, low) = full_product(&Self::leading(x, N), &Self::leading(y, N));
        (high, low[N - 1] | u64::from(is_nonzero(&low[..N - 1])))
    }

    #[inline(always)]
    fn whole_product<Double: Limbs>(x: &[u64], y: &[u64]) -> Double {
        let (high, low) = full_product(&Self::leading(x, N), &Self::leading(y, N));
        Double::leading([low, high].as_flattened(), 2 * N)
    }

    #[inline(always)]
    fn div(mut self, divisor: &[u64]) -> (Self, bool) {
        let divisor = Self::leading(divisor, N);
        if N == 1 {
            let (quotient, remainder) = div_two_limbs(self[0], 0, divisor[0]);
            return ([quotient; N], remainder != 0);
        }
        // Long division; `self` is the remainder.
        let mut quotient = [0; N];
        for digit in quotient.iter_mut().rev() {
            *digit = next_digit(self.shift_left_limb(0), &mut self, &divisor);
        }
        (quotient, is_nonzero(&self))
    }

    #[inline(always)]
    fn sqrt(x: &[u64], _: usize, halve: bool) -> (Self, bool) {
        let mut remainder = Self::leading(x, N);
        let below = remainder.shift_right(halve.into(), 0);
        let top = remainder.shift_left_limb(below);
        let (first, excess) = sqrt_two_limbs(join(top, remainder[N - 1]));
        let mut root = Self::leading(&[first], N);
        // With i limbs of the root, `whole + remainder` is (x - root^2) 2^(64 i), which is below 2.
        let mut whole = (excess >> 64) as u64;
        remainder[N - 1] = excess as u64;
        for place in (0..N - 1).rev() {
            // The next digit d is at most remainder / (2 root). It takes d (2 root + d ulp) off the remainder.
            let half = join(remainder[N - 1], remainder[N - 2]) >> 1;
            let digit = estimate(whole << 63 | (half >> 64) as u64, half as u64, first);
            let mut multiple = root;
            multiple.shift_left(1, 0);
            multiple[place] = digit;
            let above = i128::from(multiple.mul_word(digit, 0)) + i128::from(digit);
            root[place] = digit;
            let mut signed = join(whole, remainder.shift_left_limb(0)) as i128 - above;
            signed -= i128::from(remainder.sub(&multiple));
            while signed < 0 {
                signed += i128::from(remainder.add(&root));
                root[place] -= 1;
                signed += i128::from(remainder.add(&root));
            }
            whole = signed as u64;
        }
        (root, whole != 0 || is_nonzero(&remainder))
    }
}

/// `(whole + fraction) / divisor`, truncated, at compile time. The quotient must be below 1.
pub const fn divided<const N: usize>(whole: u64, mut fraction: [u64; N], divisor: u64) -> [u64; N] {
    let (mut remainder, mut place) = (whole as u128, N);
    while place > 0 {
        place -= 1;
        let part = remainder << 64 | fraction[place] as u128;
        (fraction[place], remainder) = ((part / divisor as u128) as u64, part % divisor as u128);
    }
    fraction
}

/// Chooses without a branch, for a condition that is as often true as false.
#[inline(always)]
pub fn select<const N: usize>(condition: bool, if_true: &[u64; N], if_false: &[u64; N]) -> [u64; N] {
    array::from_fn(|i| std::hint::select_unpredictable(condition, if_true[i], if_false[i]))
}

/// The top `N - DROP` limbs of the product of the top `M = N - DROP` limbs of each factor.
///
/// It leaves out the low halves of the M partial products that straddle the last limb (under 1 unit of that limb each),
/// and the partial products below them (under M - 1 units together). So it is too small by less than 2M - 1 units.
#[inline(always)]
pub fn short_product<const N: usize, const DROP: usize>(x: &[u64; N], y: &[u64; N]) -> [u64; N] {
    let mut product = [0; N];
    for i in DROP..N {
        let mut carry = x[i].carrying_mul(y[N - 1 + DROP - i], 0).1;
        for k in DROP..i {
            (product[k], carry) = x[i].carrying_mul_add(y[N + k - i], product[k], carry);
        }
        product[i] = carry;
    }
    product
}

/// The high and low halves of the exact product.
#[inline(always)]
fn full_product<const N: usize>(x: &[u64; N], y: &[u64; N]) -> ([u64; N], [u64; N]) {
    let (mut high, mut low) = ([0; N], [0; N]);
    for i in 0..N {
        let mut carry = 0;
        for k in 0..N {
            (high[k], carry) = x[i].carrying_mul_add(y[k], high[k], carry);
        }
        low[i] = high.shift_right_limb(carry);
    }
    (high, low)
}

/// A quotient's next digit, from the leading limbs. It is never too small, and at most 2 too large (Knuth's algorithm
/// D).
#[inline(always)]
fn estimate(high: u64, low: u64, divisor: u64) -> u64 {
    if high < divisor { div_two_limbs(high, low, divisor).0 } else { u64::MAX }
}

/// Divides `top + remainder` by the divisor, and leaves the new remainder.
#[inline(always)]
fn next_digit<const N: usize>(top: u64, remainder: &mut [u64; N], divisor: &[u64; N]) -> u64 {
    let mut digit = estimate(top, remainder[N - 1], divisor[N - 1]);
    let mut multiple = *divisor;
    let above = multiple.mul_word(digit, 0);
    let (mut top, _) = top.borrowing_sub(above, remainder.sub(&multiple));
    // One in three is too large by 1, so that is mended without a branch.
    let too_large = top != 0;
    top = top.wrapping_add(remainder.add(&select(too_large, divisor, &[0; N])).into());
    digit -= u64::from(too_large);
    if top != 0 {
        remainder.add(divisor);
        digit -= 1;
    }
    digit
}

/// The truncated square root of an `x` of at least `2^126`, and the remainder.
#[inline(always)]
fn sqrt_two_limbs(x: u128) -> (u64, u128) {
    // The hardware's root is from 2^25 to 2^26, and its significand, less 1, is a lower bound with 50 right bits. One
    // Newton step gives the others. The loops alone make the result right.
    let significand = ((x >> 76) as i64 as f64).sqrt().to_bits() << 11 | TOP_BIT;
    let first = significand - (1 << 11);
    let excess = ((x - u128::from(first) * u128::from(first)) >> 17) as u64;
    let mut root = first.saturating_add(excess / ((first >> 16) + 1));
    while u128::from(root) * u128::from(root) > x {
        root -= 1;
    }
    let mut remainder = x - u128::from(root) * u128::from(root);
    while remainder > 2 * u128::from(root) {
        remainder -= 2 * u128::from(root) + 1;
        root += 1;
    }
    (root, remainder)
}
