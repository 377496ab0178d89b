//! Series on the wide back end, by rectangular splitting: about `2 sqrt(terms)` full products, and small ones
//! otherwise.

use super::Estimate;
use super::series::Shape;
use crate::float::limbs::{Buffer, Limbs, leading_zeros, product, raw};

/// The first few powers of an argument below 2^-8, which several series can share.
pub struct Powers {
    /// `z`, `z^2` and so on, one after another. Each errs by under 1.01 products.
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
    pub fn new(z: &[u64], longest: Shape, sums: usize, spare: u64) -> Self {
        let (len, zeros) = (z.len(), leading_zeros(z));
        let spare = spare.min(64 * len as u64);
        let count = (sums * longest.terms(zeros, 64 * len as u64 - spare)).isqrt().max(1).next_multiple_of(2);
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

    /// How many low limbs the block of term `i` can do without, since it will be multiplied by a high power.
    fn dropped(&self, i: usize) -> usize {
        ((((i - i % self.count) as u64 * self.zeros + self.spare) / 64) as usize).min(self.len - 1)
    }

    /// The series' sum. Its error is counted in units of `2^spare` ulps.
    pub fn sum(&self, shape: Shape) -> Estimate<Buffer> {
        let len = self.len;
        // Terms go in pairs, last first, so that an alternating sum is never negative when it is multiplied or divided.
        let terms = shape.terms(self.zeros, 64 * len as u64 - self.spare).next_multiple_of(2);
        // The sum times the denominator of a group of terms, with one limb before the point.
        let mut sum = Buffer::zeroed(len + 1);
        let mut end = terms;
        let mut low = self.dropped(end.saturating_sub(1));
        while end > 0 {
            let (start, denominator) = group(shape, end);
            if !shape.factorial && end < terms {
                raw::mul_word(&mut sum[low..], denominator);
            }
            let mut later_divisors = 1;
            for i in (start..end).rev() {
                let power = i % self.count + 1;
                if power == self.count && i + 1 < terms {
                    let (previous, lower) = (Buffer::leading(&sum, len + 1 - low), self.dropped(i));
                    product::approximate(&mut sum[lower..], &previous, self.power(power));
                    low = lower;
                }
                let weight = if shape.factorial { later_divisors } else { denominator / shape.divisor(i) };
                later_divisors *= shape.divisor(i);
                product::add_multiple(
                    &mut sum[low..],
                    &self.power(power)[low..],
                    weight,
                    shape.alternating && i % 2 == 1,
                );
            }
            raw::div_word(&mut sum[low..], denominator);
            end = start;
        }
        // A term brings the error of its power and of cutting it, a block two more products, a group 1, and the tail 1.
        Estimate {
            value: Buffer::leading(&sum[..len], len),
            error: (4 * (terms as u64 + 1) * product::error(len)) as f64,
        }
    }
}

/// The first of as many pairs of terms before `end` as have a common denominator of one limb, and that denominator.
fn group(shape: Shape, end: usize) -> (usize, u64) {
    let pair = |start: usize| shape.divisor(start) * shape.divisor(start + 1);
    let (mut start, mut denominator) = (end - 2, pair(end - 2));
    while let Some(larger) = start.checked_sub(2).and_then(|earlier| denominator.checked_mul(pair(earlier))) {
        (start, denominator) = (start - 2, larger);
    }
    (start, denominator)
}
