//! The wide back end: any number of limbs on the heap.

use super::slice::{add_word, copy_shifted, resized, shift_into, sub_word, top_limbs};
use super::{Buffer, Limbs, product, quotient, raw};

impl Limbs for Buffer {
    const FIXED_LEN: Option<usize> = None;

    #[inline(always)]
    fn dirty(len: usize) -> Self {
        Self::recycled(len)
    }

    #[inline]
    fn zeroed(len: usize) -> Self {
        let mut zero = Self::dirty(len);
        zero.fill(0);
        zero
    }

    #[inline(always)]
    fn leading(source: &[u64], len: usize) -> Self {
        resized(source, len)
    }

    #[inline(always)]
    fn shifted(source: &[u64], len: usize, bits: u64) -> (Self, u64) {
        let mut result = Self::dirty(len);
        let aligned = source.len() == len && bits < 64;
        let rest = if aligned {
            shift_into(&mut result, source, bits as u32)
        } else {
            copy_shifted(&mut result, source, bits)
        };
        (result, rest)
    }

    #[inline(always)]
    fn into_buffer(self, keep: usize) -> Buffer {
        // A short result must not keep a long buffer alive.
        if 2 * keep < self.len() { Self::leading(&self, keep) } else { self }
    }

    #[inline]
    fn add(&mut self, other: &[u64]) -> bool {
        let (other, len) = (top_limbs(other, self.len()), self.len());
        !other.is_empty() && raw::add(&mut self[len - other.len()..], other)
    }

    #[inline]
    fn sub(&mut self, other: &[u64]) -> bool {
        let (other, len) = (top_limbs(other, self.len()), self.len());
        !other.is_empty() && raw::sub(&mut self[len - other.len()..], other)
    }

    #[inline(always)]
    fn sub_from(&mut self, other: &[u64], mut borrow: bool) -> bool {
        let (other, len) = (top_limbs(other, self.len()), self.len());
        let (low, high) = self.split_at_mut(len - other.len());
        for limb in low {
            (*limb, borrow) = 0u64.borrowing_sub(*limb, borrow);
        }
        (!other.is_empty() && raw::sub_from(high, other)) | sub_word(high, borrow.into())
    }

    #[inline]
    fn sub_if_not_less(&mut self, other: &[u64]) -> bool {
        let other = top_limbs(other, self.len());
        top_limbs(self, other.len()).iter().rev().ge(other.iter().rev()) && !self.sub(other)
    }

    #[inline]
    fn mul_word(&mut self, word: u64, carry: u64) -> u64 {
        raw::mul_word(self, word) + u64::from(add_word(self, carry))
    }

    #[inline]
    fn div_word(&mut self, word: u64) -> u64 {
        raw::div_word(self, word)
    }

    #[inline]
    fn shift_left(&mut self, bits: u32, below: u64) {
        if bits > 0 {
            raw::shift_left(self, bits);
            self[0] |= below >> (64 - bits);
        }
    }

    #[inline]
    fn shift_right(&mut self, bits: u32, above: u64) -> u64 {
        if bits == 0 {
            return 0;
        }
        let (fallen, len) = (raw::shift_right(self, bits), self.len());
        self[len - 1] |= above << (64 - bits);
        fallen
    }

    #[inline]
    fn shift_left_limbs(&mut self, count: usize, below: u64) {
        let (len, limbs) = (self.len(), self.as_mut());
        limbs.copy_within(..len.saturating_sub(count), count.min(len));
        limbs[..count.min(len)].fill(0);
        if (1..=len).contains(&count) {
            limbs[count - 1] = below;
        }
    }

    fn mul(&self, other: &Self) -> Self {
        let mut result = Self::dirty(self.len());
        product::approximate(&mut result, self, other);
        result
    }

    #[inline]
    fn mul_error(&self) -> f64 {
        product::error(self.len()) as f64
    }

    fn product(x: &[u64], y: &[u64], len: usize, _: u64) -> (Self, u64) {
        product::with_rest(x, y, len)
    }

    fn whole_product<Double: Limbs>(x: &[u64], y: &[u64]) -> Double {
        let mut product = Double::dirty(x.len() + y.len());
        raw::mul(product.as_mut(), x, y);
        product
    }

    #[inline]
    fn div(self, divisor: &[u64], _: u64) -> (Self, u64) {
        quotient::with_rest(&self, divisor)
    }

    fn sqrt(x: &[u64], len: usize, halve: bool, sticky: u64) -> (Self, u64) {
        // Just above the narrow lengths, most of GMP's time is its fixed cost.
        if let Some(in_array) = [array_sqrt::<6>, array_sqrt::<7>, array_sqrt::<8>].get(len.wrapping_sub(6)) {
            return in_array(x, halve, sticky);
        }
        let (square, _) = Self::shifted(x, 2 * len, halve.into());
        let mut root = Self::dirty(len);
        let inexact = raw::sqrt(&mut root, &square);
        (root, inexact.into())
    }
}

fn array_sqrt<const N: usize>(x: &[u64], halve: bool, sticky: u64) -> (Buffer, u64) {
    let (root, rest) = <[u64; N]>::sqrt(x, N, halve, sticky);
    (root.into_buffer(N), rest)
}
