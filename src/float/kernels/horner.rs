//! Series in arrays: Horner's rule, with fewer limbs for the later terms.

use super::series::{Plan, Taylor};
use crate::float::cutoffs::{MAX_ARRAY, MAX_NARROW};
use crate::float::limbs::Limbs;
use crate::float::limbs::compiled::short_product;

/// The series' sum at `z`. Its error is that of one product, and what [`Rule::plan`](super::series::Rule::plan) states.
#[inline(always)]
pub fn sum<const N: usize>(series: &Taylor, z: &[u64; N], plan: &Plan) -> [u64; N] {
    let nested = if const { N <= MAX_NARROW } {
        over_argument(series, z, plan)
    } else {
        Limbs::leading(&over_argument_at_any_length(series, &Limbs::leading(z, MAX_ARRAY), plan), N)
    };
    nested.mul(z)
}

/// The longer arrays share this one copy. A plan gives no term more limbs than its own length.
#[inline(never)]
fn over_argument_at_any_length(series: &Taylor, z: &[u64; MAX_ARRAY], plan: &Plan) -> [u64; MAX_ARRAY] {
    over_argument(series, z, plan)
}

/// `c(0) ± z (c(1) ± z (c(2) ± ...))`.
#[inline(always)]
fn over_argument<const N: usize>(series: &Taylor, z: &[u64; N], plan: &Plan) -> [u64; N] {
    let mut sum = [0; N];
    macro_rules! terms_with {
        ($($limbs:literal)*) => {$(
            if const { $limbs <= N } {
                add_terms::<$limbs>(&mut sum[N.saturating_sub($limbs)..], series, z, plan);
            }
        )*};
    }
    terms_with!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
    sum
}

/// The steps for the terms that get `K` limbs.
#[inline(always)]
fn add_terms<const K: usize>(nested: &mut [u64], series: &Taylor, z: &[u64], plan: &Plan) {
    let (mut sum, z): ([u64; K], _) = (Limbs::leading(nested, K), Limbs::leading(z, K));
    for coefficient in series.coefficients[plan.0[K].into()..plan.0[K - 1].into()].iter().rev() {
        sum = short_product(&sum, &z);
        // An alternating sum is at most the coefficient that it last took in, and the next one is no smaller.
        let wrapped = if series.rule.alternating { sum.sub_from(coefficient, false) } else { sum.add(coefficient) };
        debug_assert!(!wrapped);
    }
    nested.copy_from_slice(&sum);
}
