//! Products of wide fractions, exact or with only the limbs that matter.

use std::ptr;

use super::wide::{add_word, clear, copy_leading, sub_word};
use super::{Buffer, gmp, top_limbs, trimmed, zero_limbs};

/// The lengths at which leaving out the low partial products pays. Above them, GMP's FFT gains nothing from it.
const SHORT_PRODUCT_LIMBS: std::ops::Range<usize> = 8..2500;
/// A square is half price already, so it gains only at middling lengths.
const SHORT_SQUARE_LIMBS: std::ops::Range<usize> = 40..2500;
/// Below this length a short product is summed row by row.
const SPLIT_LIMBS: usize = 32;

pub fn exact(x: &[u64], y: &[u64]) -> Buffer {
    let mut product = Buffer::dirty(x.len() + y.len());
    gmp::mul(&mut product, x, y);
    product
}

/// A bound in ulps on what [`approximate`] loses: 1 for cutting each factor, and `len` for the short product.
pub fn error(len: usize) -> u64 {
    len as u64 + 3
}

/// Sets `product` to `x * y`, too small by less than [`error`] ulps. Zero limbs at either end of a factor cost nothing.
pub fn approximate(product: &mut [u64], x: &[u64], y: &[u64]) {
    let (x_zeros, y_zeros) = (zero_limbs(x), zero_limbs(y));
    let (product, zeros) = product.split_at_mut(product.len().saturating_sub(x_zeros + y_zeros));
    clear(zeros);
    let len = product.len();
    let x = trimmed(top_limbs(&x[..x.len() - x_zeros], len));
    let y = trimmed(top_limbs(&y[..y.len() - y_zeros], len));
    let paying = if ptr::eq(x, y) { SHORT_SQUARE_LIMBS } else { SHORT_PRODUCT_LIMBS };
    if x.is_empty() || y.is_empty() {
        clear(product);
    } else if paying.contains(&len) && 8 * x.len().min(y.len()) >= 7 * len {
        let mut sum = Buffer::dirty(len + 1);
        clear(&mut sum);
        add_short_product(&mut sum, x, y);
        product.copy_from_slice(&sum[1..]);
    } else {
        copy_leading(product, &exact(x, y));
    }
}

/// Adds the high part of `x * y` to `sum`, which has one guard limb (Mulders's short product).
///
/// Counting limbs from the top, it includes `x[i] * y[j]` whenever `i + j < n`, for `n = sum.len() - 1`. Row `i` then
/// lacks less than one unit of the limb above the guard, as does each cut of a block, so in all under `n` units are lost.
fn add_short_product(sum: &mut [u64], x: &[u64], y: &[u64]) {
    let n = sum.len() - 1;
    let (x, y) = (top_limbs(x, n), top_limbs(y, n));
    if n < SPLIT_LIMBS {
        for (depth, &word) in x.iter().rev().enumerate().rev() {
            let row = top_limbs(y, n - depth);
            let (low, high) = sum.split_at_mut(n - depth);
            let carry = gmp::add_mul_word(&mut low[n - depth - row.len()..], row, word);
            add_word(high, carry);
        }
        return;
    }
    let block = n * 3 / 4;
    let corner = exact(top_limbs(x, block), top_limbs(y, block));
    let corner = top_limbs(&corner, n + 1);
    gmp::add(&mut sum[n + 1 - corner.len()..], corner);
    for (lower, other) in [(x, y), (y, x)] {
        if lower.len() > block {
            let mut side = Buffer::dirty(n - block + 1);
            clear(&mut side);
            add_short_product(&mut side, &lower[..lower.len() - block], other);
            let (low, high) = sum.split_at_mut(side.len());
            add_word(high, gmp::add(low, &side).into());
        }
    }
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
        sub_word(high, gmp::sub_mul_word(low, x, word));
    } else {
        add_word(high, gmp::add_mul_word(low, x, word));
    }
}
