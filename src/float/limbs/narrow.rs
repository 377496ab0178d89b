//! The narrow back end: arrays of a few limbs, with every loop unrolled.

use super::compiled::short_product;
use super::digit::{self, Reciprocal};
use super::raw::div_two_limbs;
use super::slice::{TOP_BIT, is_nonzero, join, leading_array, leading_two, limb_at};
use super::{Buffer, Limbs, product};
use crate::float::cutoffs::MAX_NARROW;

impl<const N: usize> Limbs for [u64; N] {
    const FIXED_LEN: Option<usize> = Some(N);

    #[inline(always)]
    fn zeroed(_: usize) -> Self {
        [0; N]
    }

    #[inline(always)]
    fn leading(source: &[u64], _: usize) -> Self {
        leading_array(source)
    }

    #[inline(always)]
    fn shifted(source: &[u64], _: usize, bits: u64) -> (Self, u64) {
        let (mut limbs, mut rest) = (Self::leading(source, N), 0);
        if bits < 64 {
            rest = limbs.shift_right(bits as u32, 0);
            return (limbs, rest);
        }
        std::hint::cold_path();
        if bits / 64 > N as u64 {
            return ([0; N], is_nonzero(&limbs).into());
        }
        for _ in 0..bits / 64 {
            rest = limbs.shift_right_limb(0) | u64::from(rest != 0);
        }
        let bits = (bits % 64) as u32;
        let fallen = limbs.shift_right(bits, 0);
        (limbs, fallen | rest >> bits | u64::from(rest & ((1 << bits) - 1) != 0))
    }

    #[inline(always)]
    fn into_buffer(self, _: usize) -> Buffer {
        let mut buffer = Buffer::recycled(N);
        buffer.copy_from_slice(&self);
        buffer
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
        *self = select(less, self, difference);
        !less
    }

    #[inline(always)]
    fn reflect_if(&mut self, condition: bool, other: &[u64]) {
        let mut reflected = *self;
        reflected.sub_from(other, false);
        *self = select(condition, &reflected, *self);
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
            below = std::mem::replace(limb, *limb << (bits % 64) | below >> 1 >> (!bits % 64));
        }
    }

    #[inline(always)]
    fn shift_right(&mut self, bits: u32, mut above: u64) -> u64 {
        for limb in self.iter_mut().rev() {
            above = std::mem::replace(limb, *limb >> (bits % 64) | above << 1 << (!bits % 64));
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
        if const { N <= MAX_NARROW } { short_product(self, other) } else { product::unrolled(self, other) }
    }

    #[inline(always)]
    fn mul_error(&self) -> f64 {
        (2 * N - 1) as f64
    }

    #[inline(always)]
    fn product(x: &[u64], y: &[u64], _: usize, sticky: u64) -> (Self, u64) {
        let (x, y) = (Self::leading(x, N), Self::leading(y, N));
        if N > 2 && sticky > 2 * N as u64 {
            // The short product lacks under 2N ulps, which seldom carry out of the sticky bits.
            let short = x.mul(&y);
            if (1..=sticky - 2 * N as u64).contains(&(short[0] & sticky)) {
                return (short, 1);
            }
        }
        let (high, low) = full_product(&x, &y);
        (high, low[N - 1] | u64::from(is_nonzero(&low[..N - 1])))
    }

    #[inline(always)]
    fn whole_product<Double: Limbs>(x: &[u64], y: &[u64]) -> Double {
        let (high, low) = full_product(&Self::leading(x, N), &Self::leading(y, N));
        Double::leading([low, high].as_flattened(), 2 * N)
    }

    #[inline(always)]
    fn div(mut self, divisor: &[u64], sticky: u64) -> (Self, u64) {
        let divisor = Self::leading(divisor, N);
        debug_assert!(divisor.top() >= TOP_BIT && self.clone().sub(&divisor));
        // Long division; `self` is the remainder.
        let mut quotient = [0; N];
        if N == 1 {
            (quotient[0], self[0]) = div_two_limbs(self[0], 0, divisor[0]);
        } else {
            let reciprocal = (N > 2).then(|| Reciprocal::new(leading_two(&divisor)));
            for place in (0..N).rev() {
                if place == 0 && sticky != 0 {
                    quotient[0] = digit::estimate(leading_two(&self), divisor[N - 1]);
                    if digit::serves(quotient[0], sticky) {
                        return (quotient, 1);
                    }
                }
                quotient[place] = next_digit(&mut self, &divisor, reciprocal);
            }
        }
        // A remainder of just half the divisor would need more factors 2 than the divisor has bits.
        let mut half = divisor;
        half.shift_right(1, 0);
        (quotient, rest_of(!is_nonzero(&self), half.sub(&self)))
    }

    #[inline(always)]
    fn sqrt(x: &[u64], _: usize, halve: bool, sticky: u64) -> (Self, u64) {
        let mut remainder = Self::leading(x, N);
        debug_assert!(x.len() <= N && remainder.top() >= TOP_BIT);
        let below = remainder.shift_right(halve.into(), 0);
        let top = remainder.shift_left_limb(below);
        let estimate = digit::estimate_root(join(top, remainder[N - 1]));
        if N == 1 && digit::serves(estimate, sticky) {
            return ([estimate; N], 1);
        }
        let (first, excess) = digit::mend_root(join(top, remainder[N - 1]), estimate);
        let mut root = Self::leading(&[first], N);
        // With i limbs of the root, `whole + remainder` is (x - root^2) 2^(64 i), which is below 2.
        let mut whole = (excess >> 64) as u64;
        remainder[N - 1] = excess as u64;
        for place in (0..N - 1).rev() {
            // Let the true root be root + t u, where u is the weight of the next digit, so that this digit is floor(t).
            // Then remainder / (2 root u) = t + t^2 u / (2 root). The estimate is that, with the root cut to its first limb.
            // For the second digit nothing is cut, and u = 2^-128 keeps the excess below 1. For a later one, the square
            // adds under 2^-64 and the cut under 2^-63 t. An estimate fits a limb, so to be 3 too large it needs
            // t < 2^64 - 3, where the two add up to less than 2. Hence it is never too small, and at most 2 too large.
            // The digit d takes d (2 root + d u) off the remainder.
            let half = join(remainder[N - 1], remainder[N - 2]) >> 1;
            let digit = digit::estimate(u128::from(whole) << 127 | half, first);
            let mut multiple = root;
            multiple.shift_left(1, 0);
            multiple[place] = digit;
            let above = i128::from(multiple.mul_word(digit, 0)) + i128::from(digit);
            root[place] = digit;
            if place == 0 && digit::serves(digit, sticky) {
                return (root, 1);
            }
            let mut signed = join(whole, remainder.shift_left_limb(0)) as i128 - above;
            signed -= i128::from(remainder.sub(&multiple));
            while signed < 0 {
                signed += i128::from(remainder.add(&root));
                root[place] -= 1;
                signed += i128::from(remainder.add(&root));
            }
            whole = signed as u64;
        }
        // (root + 1/2)^2 is root^2 + root + 1/4, in ulps, and the remainder is an integer.
        let above_half = (whole != 0) | root.clone().sub(&remainder);
        (root, rest_of(whole == 0 && !is_nonzero(&remainder), above_half))
    }
}

/// Chooses without a branch, for a condition that is as often true as false.
#[inline(always)]
fn select<const N: usize>(condition: bool, if_true: &[u64; N], mut if_false: [u64; N]) -> [u64; N] {
    for i in 0..N {
        if_false[i] = std::hint::select_unpredictable(condition, if_true[i], if_false[i]);
    }
    if_false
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

/// Moves the remainder up by a limb, divides it by the divisor, and leaves the new remainder.
#[inline(always)]
fn next_digit<const N: usize>(remainder: &mut [u64; N], divisor: &[u64; N], reciprocal: Option<Reciprocal>) -> u64 {
    let estimate = match reciprocal {
        Some(reciprocal) => reciprocal.divide(leading_two(remainder), limb_at(remainder, 2)),
        None => digit::divide(leading_two(remainder), limb_at(remainder, 2), leading_two(divisor)),
    };
    if let (2, Some((digit, left))) = (N, estimate) {
        *remainder = Limbs::leading(&[left as u64, (left >> 64) as u64], N);
        return digit;
    }
    // The estimate is never too small, and too large about once in 2^63 times.
    let (mut digit, mut multiple) = (estimate.map_or(u64::MAX, |(digit, _)| digit), *divisor);
    let top = remainder.shift_left_limb(0).wrapping_sub(multiple.mul_word(digit, 0));
    let mut top = top.wrapping_sub(remainder.sub(&multiple).into());
    while top != 0 {
        std::hint::cold_path();
        top = top.wrapping_add(remainder.add(divisor).into());
        digit -= 1;
    }
    digit
}

/// The rest of a quotient or a root, which is never exactly a half.
fn rest_of(exact: bool, above_half: bool) -> u64 {
    u64::from(above_half) << 63 | u64::from(!exact)
}
