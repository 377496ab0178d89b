//! Binary splitting: exact sums of series whose terms have rational ratios.

use super::integer::Integer;

/// Term `k` of a series is `weight(k)` times the product of `numerator(j) / (denominator(j) 2^shift)` for `j <= k`.
pub struct Term {
    pub numerator: Integer,
    pub denominator: Integer,
    pub weight: u64,
}

/// Consecutive terms: they add up to `sum / (denominator 2^(shift count))`.
struct Run {
    numerator: Integer,
    denominator: Integer,
    sum: Integer,
}

/// The first `count` terms, at least one, times `2^bits`, to within 2.
pub fn sum(count: u64, shift: u64, bits: u64, term: &dyn Fn(u64) -> Term) -> Integer {
    let Run { sum, denominator, .. } = run(0..count, shift, false, term);
    sum.scale(bits as i64 - (shift * count) as i64) / denominator
}

fn run(range: std::ops::Range<u64>, shift: u64, continued: bool, term: &dyn Fn(u64) -> Term) -> Run {
    if range.end - range.start == 1 {
        let Term { numerator, denominator, weight } = term(range.start);
        return Run { sum: &numerator * weight, numerator, denominator };
    }
    let middle = range.start.midpoint(range.end);
    let mut left = run(range.start..middle, shift, true, term);
    let mut right = run(middle..range.end, shift, continued, term);
    left.sum *= &right.denominator;
    left.sum <<= (shift * (range.end - middle)) as usize;
    right.sum *= &left.numerator;
    left.sum += right.sum;
    left.denominator *= right.denominator;
    if continued {
        left.numerator *= right.numerator;
    }
    left
}

/// `2^bits` times the sum of `u (±u^stride)^k / (stride k + 1)`, to within 3, for `u = top / (bottom 2^shift) <= 1/2`.
///
/// That is `ln(1 + u)` or `-ln(1 - u)` for a stride of 1, and `atan u` or `atanh u` for a stride of 2.
pub fn inverse_series(top: &Integer, bottom: u64, shift: u64, stride: u64, alternating: bool, bits: u64) -> Integer {
    // Each term is below 2^-gain of the one before, so those left out add up to less than 2^-bits.
    let gain = stride * shift + u64::from(bottom.pow(stride as u32).ilog2());
    let power = top.pow(stride as u32);
    let gain = gain - u64::from((&power - 1u32).significant_bits());
    let power = if alternating { -power } else { power };
    sum(bits / gain + 1, stride * shift, bits, &|k| match k {
        0 => Term { numerator: top << ((stride - 1) * shift) as usize, denominator: bottom.into(), weight: 1 },
        _ => Term {
            numerator: &power * (stride * (k - 1) + 1),
            denominator: Integer::from(stride * k + 1) * bottom.pow(stride as u32),
            weight: 1,
        },
    })
}
