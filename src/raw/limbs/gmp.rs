//! Safe wrappers of GMP's `mpn` functions. rug has no limb-level interface.
//!
//! Every call of GMP is sound for the same three reasons. Each pointer comes from a slice that is live for the call.
//! Each length and value that GMP requires is asserted first. An output overlaps an input only where it is the very
//! same slice and GMP's manual allows that; Rust's borrows rule out any other overlap.

use std::ptr::{self, NonNull};

use gmp_mpfr_sys::gmp;
use rug::integer::BorrowInteger;

use super::Buffer;

#[inline(always)]
fn size(limbs: &[u64]) -> gmp::size_t {
    assert!(!limbs.is_empty());
    limbs.len().try_into().expect("operands are limited to far fewer limbs")
}

#[inline(always)]
fn common_size(x: &[u64], y: &[u64]) -> gmp::size_t {
    assert!(x.len() == y.len());
    size(x)
}

/// The limbs as an integer, without a copy.
pub fn integer(limbs: &[u64]) -> BorrowInteger<'_> {
    let used = limbs
        .iter()
        .rposition(|&limb| limb != 0)
        .map_or(0, |top| top + 1)
        .try_into()
        .expect("operands are limited to far fewer limbs");
    // GMP may read one limb of a zero.
    let limbs = if used == 0 { &[0] } else { limbs };
    // SAFETY: the top limb is not zero, and the borrow neither writes nor frees the limbs, nor outlives them.
    unsafe { BorrowInteger::from_raw(gmp::mpz_t { alloc: 0, size: used, d: NonNull::from(limbs).cast() }) }
}

/// `x += y`; returns the carry.
#[inline]
pub fn add(x: &mut [u64], y: &[u64]) -> bool {
    let (size, x) = (common_size(x, y), x.as_mut_ptr());
    unsafe { gmp::mpn_add_n(x, x, y.as_ptr(), size) != 0 }
}

/// `x -= y`; returns the borrow.
#[inline]
pub fn sub(x: &mut [u64], y: &[u64]) -> bool {
    let (size, x) = (common_size(x, y), x.as_mut_ptr());
    unsafe { gmp::mpn_sub_n(x, x, y.as_ptr(), size) != 0 }
}

/// `x = y - x`; returns the borrow.
#[inline]
pub fn sub_from(x: &mut [u64], y: &[u64]) -> bool {
    let (size, x) = (common_size(x, y), x.as_mut_ptr());
    unsafe { gmp::mpn_sub_n(x, y.as_ptr(), x, size) != 0 }
}

/// `x *= word`; returns the limb above.
#[inline]
pub fn mul_word(x: &mut [u64], word: u64) -> u64 {
    let (size, x) = (size(x), x.as_mut_ptr());
    unsafe { gmp::mpn_mul_1(x, x, size, word) }
}

/// `x += y * word`; returns the limb above.
#[inline]
pub fn add_mul_word(x: &mut [u64], y: &[u64], word: u64) -> u64 {
    let size = common_size(x, y);
    unsafe { gmp::mpn_addmul_1(x.as_mut_ptr(), y.as_ptr(), size, word) }
}

/// `x -= y * word`; returns the limb to borrow.
#[inline]
pub fn sub_mul_word(x: &mut [u64], y: &[u64], word: u64) -> u64 {
    let size = common_size(x, y);
    unsafe { gmp::mpn_submul_1(x.as_mut_ptr(), y.as_ptr(), size, word) }
}

/// `x /= word`; returns the remainder.
#[inline]
pub fn div_word(x: &mut [u64], word: u64) -> u64 {
    assert!(word != 0);
    let (size, x) = (size(x), x.as_mut_ptr());
    unsafe { gmp::mpn_divrem_1(x, 0, x, size, word) }
}

/// `x <<= bits`, for 1 to 63 bits.
#[inline]
pub fn shift_left(x: &mut [u64], bits: u32) {
    assert!((1..64).contains(&bits));
    let (size, x) = (size(x), x.as_mut_ptr());
    unsafe { gmp::mpn_lshift(x, x, size, bits) };
}

/// `x >>= bits`, for 1 to 63 bits. Returns what fell out, at the top.
#[inline]
pub fn shift_right(x: &mut [u64], bits: u32) -> u64 {
    assert!((1..64).contains(&bits));
    let (size, x) = (size(x), x.as_mut_ptr());
    unsafe { gmp::mpn_rshift(x, x, size, bits) }
}

/// `product = x * y`. The same slice twice is squared, which is faster.
#[inline]
pub fn mul(product: &mut [u64], x: &[u64], y: &[u64]) {
    assert!(product.len() == x.len() + y.len());
    let (long, short) = if x.len() >= y.len() { (x, y) } else { (y, x) };
    if ptr::eq(x, y) {
        unsafe { gmp::mpn_sqr(product.as_mut_ptr(), x.as_ptr(), size(x)) };
    } else {
        unsafe { gmp::mpn_mul(product.as_mut_ptr(), long.as_ptr(), size(long), short.as_ptr(), size(short)) };
    }
}

/// Divides, and leaves the remainder in the low `divisor.len()` limbs of `dividend`.
#[inline]
pub fn div_rem(quotient: &mut [u64], dividend: &mut [u64], divisor: &[u64]) {
    assert!(divisor.last().is_some_and(|&top| top != 0));
    assert!(dividend.len() >= divisor.len() && quotient.len() == dividend.len() - divisor.len() + 1);
    let (dividend_size, dividend) = (size(dividend), dividend.as_mut_ptr());
    unsafe {
        gmp::mpn_tdiv_qr(quotient.as_mut_ptr(), dividend, 0, dividend, dividend_size, divisor.as_ptr(), size(divisor));
    }
}

/// The truncated square root; returns whether it is inexact.
#[inline]
pub fn sqrt(root: &mut [u64], x: &[u64]) -> bool {
    let top = x.last().copied().unwrap_or(0);
    assert!(top != 0 && root.len() == x.len().div_ceil(2));
    // GMP is faster when it is not asked for the remainder, but `mpn_dc_sqrt` of 6.3.0 then tests one limb too few.
    // Just above a power of 4, that can make it call a root exact, or return one that is too small. The fault has been
    // seen as far as 2^-63 above, in roots of an odd number of limbs, so the guard at 2^-32 must not be narrowed to that.
    let (zeros, next) = (top.leading_zeros(), x.iter().rev().nth(1).copied().unwrap_or(0));
    let near_power_of_four =
        zeros % 2 == 1 && ((u128::from(top) << 64 | u128::from(next)) << zeros << 1).leading_zeros() >= 32;
    let mut remainder = near_power_of_four.then(|| Buffer::recycled(x.len()));
    let remainder = remainder.as_mut().map_or(ptr::null_mut(), |limbs| limbs.as_mut_ptr());
    unsafe { gmp::mpn_sqrtrem(root.as_mut_ptr(), remainder, x.as_ptr(), size(x)) != 0 }
}
