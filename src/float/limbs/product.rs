//! Products of wide fractions, exact or with only the limbs that matter.

use std::ptr;

use super::compiled::short_product;
use super::raw::{self, Buffer};
use super::slice::{
    add_word, clear, copy_leading, leading_array, resized, rest_below, sub_word, top_limbs, trimmed, zero_limbs,
};
use crate::float::cutoffs::{MAX_ARRAY, MAX_NARROW, SHORT_PRODUCT, SPLIT_PRODUCT};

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

type Product = fn(&mut [u64], &[u64], &[u64]);
const UNROLLED: [Product; MAX_ARRAY - MAX_NARROW] =
    [of::<6>, of::<7>, of::<8>, of::<9>, of::<10>, of::<11>, of::<12>, of::<13>, of::<14>, of::<15>, of::<16>];

fn of<const N: usize>(product: &mut [u64], x: &[u64], y: &[u64]) {
    product.copy_from_slice(&unrolled::<N>(&leading_array(x), &leading_array(y)));
}

/// Sets `product` to `x * y`, too small by less than [`error`] ulps. Zero limbs at either end of a factor cost nothing.
pub fn approximate(product: &mut [u64], x: &[u64], y: &[u64]) {
    let (x_zeros, y_zeros) = (zero_limbs(x), zero_limbs(y));
    let (product, zeros) = product.split_at_mut(product.len().saturating_sub(x_zeros + y_zeros));
    clear(zeros);
    let len = product.len();
    let x = trimmed(top_limbs(&x[..x.len() - x_zeros], len));
    let y = trimmed(top_limbs(&y[..y.len() - y_zeros], len));
    if x.is_empty() || y.is_empty() {
        clear(product);
    } else if let Some(unrolled) = UNROLLED.get(len.wrapping_sub(MAX_NARROW + 1))
        && 2 * x.len().min(y.len()) > len
    {
        unrolled(product, x, y);
    } else if short_pays(x, y, len) {
        product.copy_from_slice(&short(x, y, len)[1..]);
    } else {
        copy_leading(product, &exact(x, y));
    }
}

/// The top `n` limbs of `x * y`, too small by less than `n` ulps, and a guard limb (Mulders's short product).
///
/// Counting limbs from the top, it includes `x[i] * y[j]` whenever `i + j < n`. Then each of `n - 1` rows lacks at most
/// `1 - 2^-64` ulps, and so does the guard limb. That leaves room for cutting the blocks, at `2^-64` ulps each.
fn short(x: &[u64], y: &[u64], n: usize) -> Buffer {
    let (x, y) = (top_limbs(x, n), top_limbs(y, n));
    if n < SPLIT_PRODUCT {
        // Each row reaches one limb higher than the one before.
        let mut sum = resized(&[], n + 1);
        for (depth, &word) in x.iter().rev().enumerate().rev() {
            let (end, row) = (n - depth, top_limbs(y, n - depth));
            sum[end] = raw::add_mul_word(&mut sum[end - row.len()..end], row, word);
        }
        return sum;
    }
    let block = n * 3 / 4;
    let mut sum = resized(&exact(top_limbs(x, block), top_limbs(y, block)), n + 1);
    // A square's two sides are the same.
    let (sides, weight) = if ptr::eq(x, y) { (1, 2) } else { (2, 1) };
    for (lower, other) in [(x, y), (y, x)].into_iter().take(sides).filter(|(lower, _)| lower.len() > block) {
        add_multiple(&mut sum, &short(&lower[..lower.len() - block], other, n - block), weight, false);
    }
    sum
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
