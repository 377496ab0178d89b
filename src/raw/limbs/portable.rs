//! The functions of `gmp.rs` in safe Rust. Short operands take the schoolbook methods, in recycled buffers. Long ones
//! are copied to dashu-int, whose methods are subquadratic.

use dashu_int::UBig;
use dashu_int::ops::{DivRem, SquareRootRem};

use super::{Buffer, div_two_limbs};

/// From these lengths on dashu-int is faster, with its copies and allocations: of the shorter factor, of the shorter of
/// the divisor and the quotient, and of the root.
const LONG_PRODUCT: usize = 16;
const LONG_QUOTIENT: usize = 24;
const LONG_ROOT: usize = 48;

/// Replaces each limb of `x` by `step` of it, that of `y` and the carry; returns the last carry.
#[inline(always)]
fn ripple<Carry: Default>(x: &mut [u64], y: &[u64], step: impl Fn(u64, u64, Carry) -> (u64, Carry)) -> Carry {
    assert!(x.len() == y.len());
    let mut carry = Carry::default();
    // Four limbs at a time let the compiler keep the carry in the processor's flag.
    let ((x_fours, x_rest), (y_fours, y_rest)) = (x.as_chunks_mut::<4>(), y.as_chunks::<4>());
    for (x, y) in x_fours.iter_mut().zip(y_fours) {
        for (x, &y) in x.iter_mut().zip(y) {
            (*x, carry) = step(*x, y, carry);
        }
    }
    for (x, &y) in x_rest.iter_mut().zip(y_rest) {
        (*x, carry) = step(*x, y, carry);
    }
    carry
}

/// `x += y`; returns the carry.
pub fn add(x: &mut [u64], y: &[u64]) -> bool {
    ripple(x, y, u64::carrying_add)
}

/// `x -= y`; returns the borrow.
pub fn sub(x: &mut [u64], y: &[u64]) -> bool {
    ripple(x, y, u64::borrowing_sub)
}

/// `x = y - x`; returns the borrow.
pub fn sub_from(x: &mut [u64], y: &[u64]) -> bool {
    ripple(x, y, |x, y, borrow| y.borrowing_sub(x, borrow))
}

/// `x *= word`; returns the limb above.
pub fn mul_word(x: &mut [u64], word: u64) -> u64 {
    let mut carry = 0;
    for limb in x {
        (*limb, carry) = limb.carrying_mul(word, carry);
    }
    carry
}

/// `x += y * word`; returns the limb above.
#[inline]
pub fn add_mul_word(x: &mut [u64], y: &[u64], word: u64) -> u64 {
    ripple(x, y, |x, y, carry| y.carrying_mul_add(word, x, carry))
}

/// `x -= y * word`; returns the limb to borrow.
#[inline]
pub fn sub_mul_word(x: &mut [u64], y: &[u64], word: u64) -> u64 {
    // The complement of x - p is that of x, plus p.
    ripple(x, y, |x, y, borrow| {
        let (low, high) = y.carrying_mul_add(word, !x, borrow);
        (!low, high)
    })
}

/// `x /= word`; returns the remainder.
pub fn div_word(x: &mut [u64], word: u64) -> u64 {
    let mut remainder = 0;
    for limb in x.iter_mut().rev() {
        (*limb, remainder) = div_two_limbs(remainder, *limb, word);
    }
    remainder
}

/// `x <<= bits`, for 1 to 63 bits.
pub fn shift_left(x: &mut [u64], bits: u32) {
    assert!((1..64).contains(&bits));
    let mut below = 0;
    for limb in x {
        (*limb, below) = (*limb << bits | below >> (64 - bits), *limb);
    }
}

/// `x >>= bits`, for 1 to 63 bits. Returns what fell out, at the top.
pub fn shift_right(x: &mut [u64], bits: u32) -> u64 {
    assert!((1..64).contains(&bits));
    let out = x[0] << (64 - bits);
    for place in 1..x.len() {
        x[place - 1] = x[place - 1] >> bits | x[place] << (64 - bits);
    }
    x[x.len() - 1] >>= bits;
    out
}

/// `product = x * y`. The same slice twice is squared, which is faster.
pub fn mul(product: &mut [u64], x: &[u64], y: &[u64]) {
    assert!(product.len() == x.len() + y.len());
    let (long, short) = if x.len() >= y.len() { (x, y) } else { (y, x) };
    if short.len() >= LONG_PRODUCT {
        let factor = UBig::from_words(x);
        return store(product, &if std::ptr::eq(x, y) { factor.sqr() } else { factor * UBig::from_words(y) });
    }
    product[..long.len()].fill(0);
    for (place, &word) in short.iter().enumerate() {
        product[place + long.len()] = add_mul_word(&mut product[place..place + long.len()], long, word);
    }
}

/// Divides, and leaves the remainder in the low `divisor.len()` limbs of `dividend`.
pub fn div_rem(quotient: &mut [u64], dividend: &mut [u64], divisor: &[u64]) {
    let len = divisor.len();
    assert!(divisor[len - 1] != 0 && dividend.len() >= len && quotient.len() == dividend.len() - len + 1);
    if len == 1 {
        quotient.copy_from_slice(dividend);
        dividend[0] = div_word(quotient, divisor[0]);
    } else if len.min(quotient.len()) < LONG_QUOTIENT {
        long_division(quotient, dividend, divisor);
    } else {
        let (whole, remainder) = UBig::from_words(dividend).div_rem(UBig::from_words(divisor));
        store(quotient, &whole);
        store(&mut dividend[..len], &remainder);
    }
}

/// Knuth's Algorithm D, with each digit estimated from one limb of the divisor. That is at most 2 too large.
fn long_division(quotient: &mut [u64], dividend: &mut [u64], divisor: &[u64]) {
    let (len, shift) = (divisor.len(), divisor[divisor.len() - 1].leading_zeros());
    let (divisor, mut remainder) = (shifted(divisor, shift, len), shifted(dividend, shift, dividend.len() + 1));
    for (place, digit) in quotient.iter_mut().enumerate().rev() {
        let (window, above) = remainder[place..].split_at_mut(len);
        *digit = estimate(above[0], window[len - 1], divisor[len - 1]);
        // The limb above the window ends as 0, or as the high limb of a negative remainder.
        let mut above = above[0].wrapping_sub(sub_mul_word(window, &divisor, *digit));
        while above != 0 {
            *digit -= 1;
            above = above.wrapping_add(add(window, &divisor).into());
        }
    }
    if shift > 0 {
        shift_right(&mut remainder[..len], shift);
    }
    dividend[..len].copy_from_slice(&remainder[..len]);
}

/// The truncated square root; returns whether it is inexact.
pub fn sqrt(root: &mut [u64], x: &[u64]) -> bool {
    assert!(x[x.len() - 1] != 0 && root.len() == x.len().div_ceil(2));
    if root.len() < LONG_ROOT {
        return long_hand_root(root, x);
    }
    let (whole, remainder) = UBig::from_words(x).sqrt_rem();
    store(root, &whole);
    !remainder.is_zero()
}

/// The root limb by limb. With `s` the root so far and `B = 2^64`, the next digit is the greatest `d` for which
/// `d (2 s B + d)` is at most the remainder. The remainder over `2 s B`, from the top limb of `s`, is never below it.
fn long_hand_root(root: &mut [u64], x: &[u64]) -> bool {
    // Scaling by 4^half_shift sets the root's top bit, and keeps a square a square.
    let (len, odd) = (root.len(), x.len() % 2);
    let half_shift = x[x.len() - 1].leading_zeros() / 2;
    let mut remainder = shifted(x, 2 * half_shift, 2 * len);
    remainder.rotate_right(odd);
    let leading = u128::from(remainder[2 * len - 1]) << 64 | u128::from(remainder[2 * len - 2]);
    let top = leading.isqrt();
    let left = leading - top * top;
    remainder[2 * len - 2..].copy_from_slice(&[left as u64, (left >> 64) as u64]);
    let mut twice = Buffer::recycled(len + 1);
    twice[len - 1..].copy_from_slice(&[(top << 1) as u64, 1]);
    for place in (0..len - 1).rev() {
        let twice = &mut twice[place..];
        let (window, above) = remainder[2 * place..].split_at_mut(twice.len());
        let (high, low) = (window[twice.len() - 1], window[twice.len() - 2]);
        let digit = estimate(above[0] << 63 | high >> 1, high << 63 | low >> 1, top as u64);
        twice[0] = digit;
        above[0] = above[0].wrapping_sub(sub_mul_word(window, twice, digit));
        carry_through(twice, digit, u64::overflowing_add);
        // Lowering a root r by 1 gives back 2 r - 1.
        while above[0] != 0 {
            carry_through(twice, 1, u64::overflowing_sub);
            above[0] = above[0].wrapping_add(add(window, twice).into());
            carry_through(twice, 1, u64::overflowing_sub);
        }
    }
    shift_right(&mut twice, 1);
    root.copy_from_slice(&twice[..len]);
    if let shift @ 1.. = half_shift + 32 * odd as u32 {
        shift_right(root, shift);
    }
    remainder.iter().any(|&limb| limb != 0)
}

/// The quotient of two limbs by one, or the greatest limb if that is less.
#[inline(always)]
fn estimate(high: u64, low: u64, divisor: u64) -> u64 {
    if high < divisor { div_two_limbs(high, low, divisor).0 } else { u64::MAX }
}

/// Adds a word to `x`, or subtracts it, as `step` does.
#[inline(always)]
fn carry_through(x: &mut [u64], mut word: u64, step: impl Fn(u64, u64) -> (u64, bool)) {
    for limb in x {
        let carry;
        (*limb, carry) = step(*limb, word);
        if !carry {
            break;
        }
        word = 1;
    }
}

/// `x << bits` in `len` limbs, for under 64 bits.
fn shifted(x: &[u64], bits: u32, len: usize) -> Buffer {
    let mut copy = Buffer::recycled(len);
    copy_padded(&mut copy, x);
    if bits > 0 {
        shift_left(&mut copy, bits);
    }
    copy
}

fn store(limbs: &mut [u64], value: &UBig) {
    copy_padded(limbs, value.as_words());
}

fn copy_padded(limbs: &mut [u64], value: &[u64]) {
    let (low, high) = limbs.split_at_mut(value.len());
    low.copy_from_slice(value);
    high.fill(0);
}
