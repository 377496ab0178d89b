//! Series at any length, by rectangular splitting (Paterson and Stockmeyer; Smith): about `2 sqrt(terms)` full
//! products, and products by single words otherwise.
//!
//! The terms go in *blocks* of `count`. Each block is a combination of `z` to `z^count`, and Horner's rule in `z^count`
//! joins the blocks. Apart from that, they go in *groups* whose coefficients have a common denominator of one limb.

use super::Estimate;
use super::series::Rule;
use crate::float::limbs::{Buffer, Limbs, leading_zeros, product, raw};

/// The first few powers of an argument below 2^-8, which several series can share.
pub struct Powers {
    /// `z`, `z^2` and so on, one after another. Each is too small by one product's error, and by its two factors' errors
    /// times 2^-8 or less: by under 1.01 products' errors in all.
    limbs: Buffer,
    len: usize,
    /// An even number.
    count: usize,
    zeros: u64,
    /// The sums will be multiplied by at most `2^-spare`.
    spare: u64,
}

impl Powers {
    /// The powers for `sums` series, of which `longest` has the most terms.
    pub fn new(z: &[u64], longest: Rule, sums: usize, spare: u64) -> Self {
        let (len, zeros) = (z.len(), leading_zeros(z));
        let spare = spare.min(64 * len as u64);
        // A power costs about twice as much as the average product between blocks, which needs fewer limbs.
        let count = ((sums * longest.terms(zeros, 64 * len as u64 - spare) / 2).isqrt() + 1).next_multiple_of(2);
        let mut limbs = Buffer::dirty(count * len);
        limbs[..len].copy_from_slice(z);
        for power in 2..=count {
            let (known, next) = limbs.split_at_mut((power - 1) * len);
            let factor = |power: usize| &known[(power - 1) * len..power * len];
            product::approximate(&mut next[..len], factor(power / 2), factor(power.div_ceil(2)));
        }
        Self { limbs, len, count, zeros, spare }
    }

    fn power(&self, power: usize) -> &[u64] {
        &self.limbs[(power - 1) * self.len..power * self.len]
    }

    /// How many low limbs a block does without. The powers of `z` that multiply it later make one unit of its last limb
    /// count for at most `2^spare` ulps.
    fn dropped(&self, block: usize) -> usize {
        ((((block * self.count) as u64 * self.zeros + self.spare) / 64) as usize).min(self.len - 1)
    }

    /// The series' sum. Its error is in units of `2^spare` ulps.
    ///
    /// An alternating sum must not be negative when it is multiplied or divided. Terms go in pairs, last first, so it loses
    /// a multiple of `z^(j + 1)` and then gains at least that multiple of `z^j`. So it is enough that the computed powers
    /// fall. A computed power is too small, by under `e = 1.01 (2 len + 2)` ulps. So we need `z^j - z^(j + 1) >= e`, unless
    /// `z^(j + 1)` is below 1 ulp and is computed as 0:
    /// - Up to 125 limbs, or from 32 zeros on, the difference is at least `2^zeros - 1 >= e`.
    /// - Otherwise `count` is at most `sqrt(8 len) + 3`, so `z^count > 2^(-32 count) > 2^(-32 len)`, far above `e` ulps.
    pub fn sum(&self, series: Rule) -> Estimate<Buffer> {
        let len = self.len;
        let terms = series.terms(self.zeros, 64 * len as u64 - self.spare).next_multiple_of(2);
        // The sum times the denominator of the current group, with one limb before the point.
        let mut sum = Buffer::zeroed(len + 1);
        let (mut block, mut power) = (terms.saturating_sub(1) / self.count, terms.saturating_sub(1) % self.count + 1);
        let (mut end, mut low) = (terms, self.dropped(block));
        let (product_error, mut error) = (product::error(len) as f64, 0.51); // the tail
        while end > 0 {
            let (start, denominator) = group(series, end);
            if !series.factorial && end < terms {
                raw::mul_word(&mut sum[low..], denominator);
            }
            let mut later_divisors = 1;
            for i in (start..end).rev() {
                if power == 0 {
                    let later_blocks = Buffer::leading(&sum, len + 1 - low);
                    (block, power, low) = (block - 1, self.count, self.dropped(block - 1));
                    product::approximate(&mut sum[low..], &later_blocks, self.power(power));
                    // The product, which is one limb longer; and the power, times a sum that is below 1.
                    error += (product_error + 2.0) + 1.01 * product_error;
                }
                let weight = if series.factorial { later_divisors } else { denominator / series.divisor(i) };
                later_divisors *= series.divisor(i);
                let subtract = series.alternating && i % 2 == 1;
                product::add_multiple(&mut sum[low..], &self.power(power)[low..], weight, subtract);
                error += 1.01 * product_error + 1.0; // the power and its cut, times a coefficient of at most 1
                power -= 1;
            }
            raw::div_word(&mut sum[low..], denominator);
            debug_assert!(sum[len] == 0);
            error += 1.0; // the quotient
            end = start;
        }
        Estimate { value: Buffer::leading(&sum[..len], len), error }
    }
}

/// The first of as many pairs of terms before `end` as have a common denominator of one limb, and that denominator.
fn group(series: Rule, end: usize) -> (usize, u64) {
    // A pair fits a limb up to 32,000 terms. Steps and halvings leave a few thousand at most.
    let pair = |start: usize| series.divisor(start).strict_mul(series.divisor(start + 1));
    let (mut start, mut denominator) = (end - 2, pair(end - 2));
    while let Some(larger) = start.checked_sub(2).and_then(|earlier| denominator.checked_mul(pair(earlier))) {
        (start, denominator) = (start - 2, larger);
    }
    (start, denominator)
}
