//! Products of wide fractions, exact or with only the limbs that matter.

use std::ptr;

use super::compiled::short_product;
use super::raw::{self, Buffer};
use super::slice::{
    add_word, clear, copy_leading, leading_array, resized, rest_below, sub_word, top_limbs, trimmed, zero_limbs,
};
use crate::float::cutoffs::{SHORT_PRODUCT, SPLIT_PRODUCT};

fn short_pays(x: &[u64], y: &[u64], len: usize) -> bool {
    SHORT_PRODUCT.contains(&len) && 8 * x.len().min(y.len()) >= 7 * len
}

pub fn exact(x: &[u64], y: &[u64]) -> Buffer {
    let mut product = Buffer::recycled(x.len() + y.len());
    raw::mul(&mut product, x, y);
    product
}

/// A bound in ulps on what [`approximate`] loses: 1 for cutting each factor, and `2 len - 1` for the least exact
/// kind of short product.
pub fn error(len: usize) -> u64 {
    2 * len as u64 + 2
}

/// The one copy of the product for each length that is too long to inline.
#[inline(never)]
pub fn unrolled<const N: usize>(x: &[u64; N], y: &[u64; N]) -> [u64; N] {
    short_product(x, y)
}

fn in_arrays<const N: usize>(product: &mut [u64], x: &[u64], y: &[u64]) {
    product.copy_from_slice(&unrolled::<N>(&leading_array(x), &leading_array(y)));
}

/// Sets `product` to `x * y`, too small by less than [`error`] ulps. Zero limbs at either end of a long factor cost nothing.
pub fn approximate(product: &mut [u64], x: &[u64], y: &[u64]) {
    macro_rules! unrolled_at {
        ($($len:literal)*) => {
            match product.len() {
                $($len => return in_arrays::<$len>(product, x, y),)*
                _ => {}
            }
        };
    }
    unrolled_at!(6 7 8 9 10 11 12 13 14);
    let (x_zeros, y_zeros) = (zero_limbs(x), zero_limbs(y));
    let (product, zeros) = product.split_at_mut(product.len().saturating_sub(x_zeros + y_zeros));
    clear(zeros);
    let len = product.len();
    let x = trimmed(top_limbs(&x[..x.len() - x_zeros], len));
    let y = trimmed(top_limbs(&y[..y.len() - y_zeros], len));
    if x.is_empty() || y.is_empty() {
        clear(product);
    } else if short_pays(x, y, len) {
        short(product, x, y);
    } else {
        copy_leading(product, &exact(x, y));
    }
}

/// Sets `product` to `x * y`, too small by less than its length `n` in ulps, and returns a guard limb (Mulders's short
/// product).
///
/// Counting limbs from the top, it includes `x[i] * y[j]` whenever `i + j < n`. Then each of `n - 1` rows lacks at most
/// `1 - 2^-64` ulps, and so does the guard limb. That leaves room for cutting the blocks, at `2^-64` ulps each.
fn short(product: &mut [u64], x: &[u64], y: &[u64]) -> u64 {
    let n = product.len();
    let (x, y) = (top_limbs(x, n), top_limbs(y, n));
    if n < SPLIT_PRODUCT {
        let padded = |factor: &[u64]| (factor.len() < n).then(|| resized(factor, n));
        return by_columns(product, padded(x).as_deref().unwrap_or(x), padded(y).as_deref().unwrap_or(y));
    }
    let block = n * 3 / 4;
    let mut sum = resized(&exact(top_limbs(x, block), top_limbs(y, block)), n + 1);
    let mut side = Buffer::recycled(n - block + 1);
    // A square's two sides are the same.
    let (sides, weight) = if ptr::eq(x, y) { (1, 2) } else { (2, 1) };
    for (lower, other) in [(x, y), (y, x)].into_iter().take(sides).filter(|(lower, _)| lower.len() > block) {
        side[0] = short(&mut side[1..], &lower[..lower.len() - block], other);
        add_multiple(&mut sum, &side, weight, false);
    }
    product.copy_from_slice(&sum[1..]);
    sum[0]
}

/// The sum of one column of partial products, in three limbs.
#[derive(Default)]
struct Column {
    low: u128,
    high: u64,
}

impl Column {
    #[inline(always)]
    fn add(&mut self, term: u128) {
        let carry;
        (self.low, carry) = self.low.overflowing_add(term);
        self.high += u64::from(carry);
    }

    #[inline(always)]
    fn add_product(&mut self, x: u64, y: u64) {
        self.add(u128::from(x) * u128::from(y));
    }

    /// What goes to the next column.
    #[inline(always)]
    fn carry(&self) -> u128 {
        u128::from(self.high) << 64 | self.low >> 64
    }
}

/// [`short`] by Comba's method, for three equal lengths. Two columns at a time share their loads, and their carries do
/// not wait for each other.
fn by_columns(product: &mut [u64], x: &[u64], y: &[u64]) -> u64 {
    let n = product.len();
    let (x, y) = (&x[..n], &y[..n]);
    let (mut guard, mut carry, mut k) = (0, 0, 0);
    while k < n {
        let (mut lower, mut upper) = (Column { low: carry, high: 0 }, Column::default());
        lower.add_product(x[k], y[n - 1]);
        for (&limb, pair) in x[k + 1..].iter().zip(y[k..].windows(2).rev()) {
            lower.add_product(limb, pair[0]);
            upper.add_product(limb, pair[1]);
        }
        upper.add(lower.carry());
        *product.get_mut(k.wrapping_sub(1)).unwrap_or(&mut guard) = lower.low as u64;
        (product[k], carry, k) = (upper.low as u64, upper.carry(), k + 2);
    }
    if k == n {
        product[n - 1] = carry as u64;
    }
    guard
}

/// The top `len` limbs of `x * y` and the rest, as in [`Limbs::product`](super::Limbs::product).
pub fn with_rest(x: &[u64], y: &[u64], len: usize) -> (Buffer, u64) {
    if short_pays(x, y, len) {
        // The error of the limb after the last seldom leaves its top two bits in doubt.
        let mut longer = Buffer::recycled(len + 1);
        approximate(&mut longer, x, y);
        if (1..(1 << 62) - error(len + 1)).contains(&(longer[0] & (u64::MAX >> 2))) {
            return (resized(&longer, len), longer[0]);
        }
    }
    let full = exact(x, y);
    (resized(&full, len), rest_below(&full, len))
}

/// Adds or subtracts `x * word`, lined up at the least significant limb, modulo the size of the longer `sum`.
#[inline]
pub fn add_multiple(sum: &mut [u64], x: &[u64], word: u64, subtract: bool) {
    let x = &x[..x.len() - zero_limbs(x)];
    if x.is_empty() {
        return;
    }
    let (low, high) = sum.split_at_mut(x.len());
    if subtract {
        sub_word(high, raw::sub_mul_word(low, x, word));
    } else {
        add_word(high, raw::add_mul_word(low, x, word));
    }
}
