//! The four basic operations and the square root, to a given number of limbs and a sticky rest.

use super::limbs::{Limbs, is_nonzero, limb_at};
use super::value::View;

/// `±0.limbs * 2^order`, whose top bit is set, and what lies below the limbs.
pub(super) struct Unrounded<L> {
    pub negative: bool,
    pub order: i64,
    pub limbs: L,
    /// Zero if the limbs are exact. Otherwise its top bit is the next bit of the value, and another bit is set if any
    /// later one is. A quotient or a root does not know its next bit, so it needs a limb with a bit to spare.
    pub rest: u64,
}

impl<L: Limbs> Unrounded<L> {
    #[inline(always)]
    pub fn new(x: View<'_>, len: usize) -> Self {
        let limbs = L::leading(x.limbs, len);
        let below = &x.limbs[..x.limbs.len().saturating_sub(limbs.len())];
        let rest = limb_at(below, 0) | u64::from(is_nonzero(&below[..below.len().saturating_sub(1)]));
        Self { negative: x.negative, order: x.order, limbs, rest }
    }

    /// The sum of two numbers of at most `len` limbs, or `None` if it is zero. A gap between them costs nothing.
    #[inline(always)]
    pub fn sum(x: View<'_>, y: View<'_>, len: usize) -> Option<Self> {
        let (large, small) = std::hint::select_unpredictable(x.order >= y.order, (x, y), (y, x));
        let (mut limbs, mut rest) = L::shifted(small.limbs, len, large.order.abs_diff(small.order));
        let (mut negative, mut order) = (large.negative, large.order);
        if x.negative == y.negative {
            let carry = u32::from(limbs.add(large.limbs));
            rest = limbs.shift_right(carry, 1) | rest >> carry | rest & 1;
            order += i64::from(carry);
        } else {
            // More than one bit cancels only if the orders differ by at most 1, and then the rest is exact.
            if limbs.sub_from(large.limbs, rest != 0) {
                limbs.negate();
                negative = !negative;
            }
            rest = rest.wrapping_neg();
            order -= limbs.normalize(&mut rest)? as i64;
        }
        Some(Self { negative, order, limbs, rest })
    }

    /// The product of two numbers of at most `len` limbs.
    #[inline(always)]
    pub fn product(x: View<'_>, y: View<'_>, len: usize) -> Self {
        let (mut limbs, rest) = L::product(x.limbs, y.limbs, len);
        let shift = (!limbs.top() >> 63) as u32;
        limbs.shift_left(shift, rest);
        let order = far_clamp(x.order.saturating_add(y.order)) - i64::from(shift);
        Self { negative: x.negative != y.negative, order, limbs, rest: rest << shift }
    }

    /// The quotient of two numbers of at most `len` limbs.
    #[inline(always)]
    pub fn quotient(x: View<'_>, y: View<'_>, len: usize) -> Self {
        let mut dividend = L::leading(x.limbs, len);
        let whole = dividend.sub_if_not_less(y.limbs);
        let (mut limbs, inexact) = dividend.div(y.limbs);
        let rest = limbs.shift_right(whole.into(), 1) | u64::from(inexact);
        let order = far_clamp(x.order.saturating_sub(y.order)) + i64::from(whole);
        Self { negative: x.negative != y.negative, order, limbs, rest }
    }

    /// The square root of the magnitude of a number of at most `len` limbs.
    #[inline(always)]
    pub fn root(x: View<'_>, len: usize) -> Self {
        let (limbs, inexact) = L::sqrt(x.limbs, len, x.order & 1 == 1);
        Self { negative: false, order: (x.order + 1) >> 1, limbs, rest: inexact.into() }
    }
}

#[inline(always)]
fn far_clamp(order: i64) -> i64 {
    order.clamp(View::FAR_BELOW, View::FAR_ABOVE)
}
