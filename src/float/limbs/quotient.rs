//! Quotients of wide fractions, exact or with only the limbs that matter.

use super::digit::Reciprocal;
use super::raw::{self, Buffer};
use super::slice::{TOP_BIT, clear, is_nonzero, join, limb_at, resized, trimmed};
use crate::float::cutoffs::SPLIT_QUOTIENT;
use crate::float::integer::Integer;

/// The truncated quotient by a larger `divisor` and the rest, as in [`Limbs::div`](super::Limbs::div).
pub fn with_rest(x: &[u64], divisor: &[u64]) -> (Buffer, u64) {
    debug_assert!(limb_at(divisor, 0) >= TOP_BIT);
    let (divisor, len) = (trimmed(divisor), x.len());
    let mut quotient = Buffer::recycled(len);
    let next = match divisor.len() {
        ..3 => None,
        3..SPLIT_QUOTIENT => short(&mut quotient, x, divisor),
        _ => without_remainder(&mut quotient, x, divisor),
    };
    // The true next limb is less than 1 from that one. As a rule its top bit is then known, and another bit is set.
    if let Some(next) = next.filter(|next| next << 1 != 0) {
        return (quotient, next);
    }
    let (mut dividend, mut longer) = (resized(x, len + 1 + divisor.len()), Buffer::recycled(len + 2));
    raw::div_rem(&mut longer, &mut dividend, divisor);
    quotient.copy_from_slice(&longer[1..=len]);
    (quotient, longer[0] | u64::from(is_nonzero(&dividend[..divisor.len()])))
}

/// GMP is faster when it is not asked for the remainder. Returns the limb after the quotient's last.
fn without_remainder(quotient: &mut [u64], x: &[u64], divisor: &[u64]) -> Option<u64> {
    let dividend = resized(x, x.len() + 1 + divisor.len());
    let longer = Integer::quotient_of_limbs(&dividend, divisor);
    let (&next, limbs) = longer.as_limbs().split_first()?;
    quotient[..limbs.len()].copy_from_slice(limbs);
    clear(&mut quotient[limbs.len()..]);
    Some(next)
}

/// Long division that keeps only three limbs of the remainder below the quotient's last. Returns the limb after that
/// last one, or `None` in the rare case that a digit's estimate is wrong.
///
/// In units of that next limb, each digit's product lacks under 2^-64, and the divisor is at least 1/2. So the quotient
/// is too large by under `2^-63 (len + 1)`, and too small by the last remainder over the divisor, which is under 1.
fn short(quotient: &mut [u64], x: &[u64], divisor: &[u64]) -> Option<u64> {
    let len = x.len();
    let (lower, &[low, high]) = divisor.split_last_chunk()?;
    let leading = Reciprocal::new(join(high, low));
    let mut remainder = resized(x, len + 3);
    // The remainder's top two limbs stay out of memory, since the next digit waits for them.
    let mut top = join(remainder[len + 2], remainder[len + 1]);
    for place in (0..len).rev() {
        let (below, next) = remainder[..place + 2].split_at_mut(place + 1);
        let (digit, left) = leading.divide(top, next[0])?;
        let count = lower.len().min(place + 1);
        let borrow = raw::sub_mul_word(&mut below[place + 1 - count..], &lower[lower.len() - count..], digit);
        (quotient[place], top) = (digit, left.checked_sub(borrow.into())?);
    }
    Some(leading.divide(top, remainder[0])?.0)
}
