//! Fixed-point fractions of 64-bit limbs: one trait and two back ends.
//!
//! A value of `n` limbs, least significant first, stands for a fraction in `[0, 1)`, and an *ulp* is `2^(-64 n)`.
//! Slices of different lengths line up at their most significant limbs. `[u64; N]` is the *narrow* back end, which the
//! compiler unrolls into registers; [`Buffer`] is the *wide* one, whose length is known only at run time.

pub mod compiled;
mod digit;
mod narrow;
pub mod product;
mod quotient;
mod slice;
mod wide;

pub use raw::Buffer;
pub use slice::*;

pub use crate::raw::limbs as raw;

/// Evaluates `$body` with the type `$L` standing for the back end that serves `$len` limbs.
macro_rules! with_limbs {
    ($len:expr, $L:ident => $body:expr) => {
        with_limbs!(@match $len, $L, $body, 1 2 3 4 5)
    };
    (@match $len:expr, $L:ident, $body:expr, $($narrow:literal)*) => {
        match $len {
            $($narrow => {
                type $L = [u64; $narrow];
                $body
            })*
            _ => {
                type $L = $crate::float::limbs::Buffer;
                $body
            }
        }
    };
}
pub(super) use with_limbs;

/// A fraction in `[0, 1)`. Where a method takes a length, the narrow back end ignores it in favour of its own.
pub trait Limbs: Clone + AsRef<[u64]> + AsMut<[u64]> {
    /// The length, if it is known at compile time.
    const FIXED_LEN: Option<usize>;
    /// Testing this, and not the length, keeps what only the wide back end calls from being compiled for the others.
    const IS_WIDE: bool = Self::FIXED_LEN.is_none();

    fn zeroed(len: usize) -> Self;

    /// Arbitrary limbs, for a caller that overwrites them all.
    fn dirty(len: usize) -> Self {
        Self::zeroed(len)
    }

    /// The top `len` limbs of `source`, padded below with zeros.
    fn leading(source: &[u64], len: usize) -> Self;

    /// `source`, of at most `len` limbs, shifted right. The second part is the *rest*: the next 64 bits, the lowest of
    /// which is a sticky bit for all that follow.
    fn shifted(source: &[u64], len: usize, bits: u64) -> (Self, u64);

    /// Storage whose top `keep` limbs are this value's.
    fn into_buffer(self, keep: usize) -> Buffer;

    /// Adds the top limbs of `other`, and returns the carry.
    fn add(&mut self, other: &[u64]) -> bool;

    /// Subtracts the top limbs of `other`, and returns the borrow.
    fn sub(&mut self, other: &[u64]) -> bool;

    /// Becomes the top limbs of `other`, minus itself, minus `borrow` ulps. Returns the borrow.
    fn sub_from(&mut self, other: &[u64], borrow: bool) -> bool;

    /// Subtracts the top limbs of `other` unless they are larger, and says whether it did.
    fn sub_if_not_less(&mut self, other: &[u64]) -> bool;

    /// Multiplies by `word`, adds `carry` ulps, and returns the integer part.
    fn mul_word(&mut self, word: u64, carry: u64) -> u64;

    /// Divides by `word`, and returns the remainder in ulps.
    fn div_word(&mut self, word: u64) -> u64;

    /// Shifts left by fewer than 64 bits, which it takes from the top of `below`.
    fn shift_left(&mut self, bits: u32, below: u64);

    /// Shifts right by fewer than 64 bits, which it takes from the bottom of `above`. Returns what fell out, at the
    /// top.
    fn shift_right(&mut self, bits: u32, above: u64) -> u64;

    /// The product, too small by less than [`Self::mul_error`] ulps.
    fn mul(&self, other: &Self) -> Self;

    fn mul_error(&self) -> f64;

    /// The exact product of two fractions of at most `len` limbs: its top `len` limbs and the rest.
    ///
    /// `sticky` masks low bits that matter only in whether they and the rest are all zero. They may be left wrong.
    fn product(x: &[u64], y: &[u64], len: usize, sticky: u64) -> (Self, u64);

    /// The exact product, in a type that has room for it.
    fn whole_product<Double: Limbs>(x: &[u64], y: &[u64]) -> Double;

    /// The truncated quotient by a larger `divisor` whose top bit is set, and the rest. `sticky` is as in
    /// [`Self::product`].
    fn div(self, divisor: &[u64], sticky: u64) -> (Self, u64);

    /// The truncated square root of `x`, or of half of `x`, and the rest. The top bit of `x` is set.
    ///
    /// `sticky` is as in [`Self::product`]. The wide back end's rest only says whether the root is inexact: finding its
    /// next bit takes another limb.
    fn sqrt(x: &[u64], len: usize, halve: bool, sticky: u64) -> (Self, u64);

    #[inline(always)]
    fn len(&self) -> usize {
        self.as_ref().len()
    }

    #[inline(always)]
    fn top(&self) -> u64 {
        self.as_ref()[self.len() - 1]
    }

    /// Becomes `1 - self`, or stays 0.
    #[inline(always)]
    fn negate(&mut self) {
        self.sub_from(&[], false);
    }

    /// `1 - self`, less 1 ulp.
    #[inline(always)]
    fn complemented(mut self) -> Self {
        for limb in self.as_mut() {
            *limb = !*limb;
        }
        self
    }

    /// Becomes `other - self`, modulo 1, if the condition holds. It may be as often true as false.
    #[inline(always)]
    fn reflect_if(&mut self, condition: bool, other: &[u64]) {
        if condition {
            self.sub_from(other, false);
        }
    }

    /// Shifts left by a whole limb, taking `below` in. Returns the limb that fell out.
    #[inline(always)]
    fn shift_left_limb(&mut self, below: u64) -> u64 {
        self.as_mut().iter_mut().fold(below, |incoming, limb| std::mem::replace(limb, incoming))
    }

    /// Shifts right by a whole limb, taking `above` in. Returns the limb that fell out.
    #[inline(always)]
    fn shift_right_limb(&mut self, above: u64) -> u64 {
        self.as_mut().iter_mut().rev().fold(above, |incoming, limb| std::mem::replace(limb, incoming))
    }

    /// Shifts left by any number of whole limbs, taking `below` and then zeros in.
    fn shift_left_limbs(&mut self, count: usize, below: u64);

    /// Shifts the limbs and the `rest` below them left until the top bit is set. Returns the distance, or `None` for 0.
    #[inline(always)]
    fn normalize(&mut self, rest: &mut u64) -> Option<u64> {
        let mut whole = 0;
        if self.top() == 0 {
            std::hint::cold_path();
            whole = zero_limbs(self.as_ref());
            if whole == self.len() && *rest == 0 {
                return None;
            }
            self.shift_left_limbs(whole, std::mem::take(rest));
        }
        let bits = self.top().leading_zeros() % 64;
        self.shift_left(bits, *rest);
        *rest <<= bits;
        Some(64 * whole as u64 + u64::from(bits))
    }
}
