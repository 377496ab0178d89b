//! The rising product `x (x + 1) ... (x + n - 1)`, for an even `n`.
//!
//! Its factors pair up from both ends, as `u + i (n - 1 - i)` for `u = x (x + n - 1)`.

use super::hypergeometric::powers;
use crate::float::ball::Ball;
use crate::float::cutoffs::BLOCKED_RISING;
use crate::float::integer::Integer;
use crate::float::kernels::Backend;

/// The product's first Taylor coefficients in `u`.
#[inline(never)]
pub(super) fn in_pairs<L: Backend, const COUNT: usize>(u: &Ball<L>, n: u64) -> [Ball<L>; COUNT] {
    let w = u.width();
    let offsets = (0..n / 2).map(|i| i * (n - 1 - i));
    let mut taylor = std::array::from_fn(|degree| if degree == 0 { w.one() } else { w.zero() });
    if const { !L::IS_WIDE } || w.len() < BLOCKED_RISING || n == 0 {
        for offset in offsets {
            let factor = u + w.integer(offset as i64);
            for degree in (1..COUNT).rev() {
                taylor[degree] = &taylor[degree] * &factor + &taylor[degree - 1];
            }
            taylor[0] = &taylor[0] * factor;
        }
        return taylor;
    }
    // Rectangular splitting: a block is a polynomial in u with short coefficients, and takes one full product.
    let block = w.len().isqrt();
    let powers = powers(u, block);
    for offsets in offsets.collect::<Vec<_>>().chunks(block) {
        let factor: [_; COUNT] = taylor_coefficients(expanded(offsets), &powers);
        for degree in (0..COUNT).rev() {
            taylor[degree] = (0..=degree).fold(w.zero(), |sum, i| sum + &taylor[i] * &factor[degree - i]);
        }
    }
    taylor
}

/// The coefficients of the product of `u + offset`, from the constant up.
fn expanded(offsets: &[u64]) -> Vec<Integer> {
    let (mut polynomial, zero) = (vec![Integer::from(1)], Integer::ZERO);
    for &offset in offsets {
        polynomial.push(Integer::ZERO);
        for i in (0..polynomial.len()).rev() {
            let (lower, higher) = polynomial.split_at_mut(i);
            higher[0] *= offset;
            higher[0] += lower.last().unwrap_or(&zero);
        }
    }
    polynomial
}

/// A polynomial's first Taylor coefficients at the point that has these powers.
fn taylor_coefficients<L: Backend, const COUNT: usize>(
    mut polynomial: Vec<Integer>,
    powers: &[Ball<L>],
) -> [Ball<L>; COUNT] {
    let w = powers[0].width();
    std::array::from_fn(|degree| {
        if degree > 0 {
            polynomial = polynomial.drain(..).zip(0u64..).skip(1).map(|(c, i)| c * i / degree as u64).collect();
        }
        polynomial
            .iter()
            .zip(powers)
            .fold(w.zero(), |sum, (coefficient, power)| sum + w.big_integer(coefficient) * power)
    })
}
