//! Each kernel keeps its error bound on every route, with tables and without.
//!
//! The truth is a plain Taylor series in integers. The logarithm and the angle are checked through their inverses.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rug::Integer;

use super::integer;
use crate::float::constants::{LN_2, PI};
use crate::float::cutoffs::{MAX_ARRAY, SPLITTING, TIERS};
use crate::float::kernels::{Backend, Estimate, use_tables};
use crate::float::limbs::{Buffer, Limbs, TOP_BIT, sub_word, with_limbs};

/// The truth has this many bits below the ulp, and is right to all but the last few.
const GUARD: u32 = 40;

/// The real and imaginary parts of `e^x`, or of `e^(ix)`, in units of `2^-(bits + GUARD)`, for `x` in those of `2^-bits`.
fn exponential(x: &Integer, bits: u32, imaginary: bool) -> [Integer; 2] {
    let halvings = bits.isqrt() / 2;
    // The series loses under 1 unit a term, and each squaring 2 bits at most.
    let spare = 2 * halvings + 30;
    let scale = bits + GUARD + spare;
    let (mut parts, mut term) = ([Integer::new(), Integer::new()], Integer::from(1) << scale);
    for n in 0u32.. {
        let quarter_turns = if imaginary { n % 4 } else { 0 };
        parts[quarter_turns as usize % 2] += term.clone() * if quarter_turns < 2 { 1 } else { -1 };
        term = ((term * x) >> (bits + halvings)) / (n + 1);
        if term == 0 {
            break;
        }
    }
    for _ in 0..halvings {
        let [re, im] = parts;
        parts = [(re.clone().square() - im.clone().square()) >> scale, (re * im) >> (scale - 1)];
    }
    parts.map(|part| part >> spare)
}

/// Asserts that `value` is within `error` ulps of the truth, and that this bound is of some use.
#[track_caller]
fn assert_within(value: &[u64], error: f64, truth: &Integer, argument: &[u64]) {
    let distance = ((integer(value) << GUARD) - truth).abs().to_f64() / 2f64.powi(GUARD as i32);
    let top = argument.last().unwrap();
    assert!(
        distance <= error && error < 1e8,
        "{distance} ulps, with a bound of {error}, in {} limbs at {top:x}",
        value.len()
    );
}

/// A fraction that is at most `limit`: often at random, and otherwise at an end, or with long runs of equal bits.
fn fraction<L: Limbs>(rng: &mut TestRng, limit: &[u64], len: usize) -> L {
    let (mut x, kind) = (L::leading(limit, len), rng.next_u32() % 16);
    match kind {
        0 => drop(sub_word(x.as_mut(), rng.next_u64() % 3)),
        1 => x = L::shifted(x.as_ref(), len, rng.next_u64() % (70 * len as u64)).0,
        _ => {
            let (top, most) = (rng.next_u64() % x.top(), x.top() - 1);
            let run = if kind < 4 { u64::MAX >> (1 + rng.next_u32() % 63) } else { 0 };
            x.as_mut().fill_with(|| if kind < 4 { u64::from(kind % 2).wrapping_neg() } else { rng.next_u64() });
            x.as_mut()[len - 1] = if kind == 3 { (top | run).min(most) } else { top & !run };
        }
    }
    x
}

fn check<L: Backend>(rng: &mut TestRng, len: usize, with_tables: bool) {
    let bits = 64 * len as u32;
    let ready = |x: &L| {
        use_tables(with_tables);
        x.clone()
    };

    let r: L = fraction(rng, LN_2.limbs(len), len);
    let Estimate { value, error } = L::half_exp(ready(&r));
    let [power, _] = exponential(&integer(r.as_ref()), bits, false);
    assert_within(value.as_ref(), error, &(power >> 1), r.as_ref());
    assert!(value.top() >= TOP_BIT);

    // If m e^value is 1 + d, then the value is too large by ln(1 + d), which is d to far more bits than count.
    let below_half = L::shifted(L::zeroed(len).complemented().as_ref(), len, 1).0;
    let m = fraction::<L>(rng, below_half.as_ref(), len).complemented();
    let Estimate { value, error } = L::minus_ln(ready(&m));
    let [power, _] = exponential(&integer(value.as_ref()), bits, false);
    let excess = ((power * integer(m.as_ref())) >> bits) - (Integer::from(1) << (bits + GUARD));
    assert_within(value.as_ref(), error, &((integer(value.as_ref()) << GUARD) - excess), m.as_ref());

    let r: L = fraction(rng, PI.limbs(len), len);
    let [cos, sin] = exponential(&integer(r.as_ref()), bits, true);
    let Estimate { value, error } = L::sin_twice(ready(&r));
    assert_within(value.as_ref(), error, &((cos.clone() * &sin) >> (bits + GUARD - 1)), r.as_ref());

    // The point lies within its errors of the ray: its distance from it is at most the sum of both.
    let [x, y] = L::direction(ready(&r));
    let off_ray =
        |x: &L, y: &L, [cos, sin]: &[Integer; 2]| (integer(y.as_ref()) * cos - integer(x.as_ref()) * sin) >> bits;
    assert_within(&[0], x.error + y.error, &off_ray(&x.value, &y.value, &[cos, sin]), r.as_ref());
    assert!(x.value.top() >= TOP_BIT / 2);

    // The point's distance from the ray at the computed angle, over its distance along that ray, is the tangent of the error.
    let x = m;
    let y: L = fraction(rng, x.as_ref(), len);
    let Estimate { value, error } = L::angle(ready(&x), y.clone());
    let ray = exponential(&integer(value.as_ref()), bits, true);
    let along = (integer(x.as_ref()) * &ray[0] + integer(y.as_ref()) * &ray[1]) >> (bits + GUARD);
    assert_within(&[0], error, &((off_ray(&x, &y, &ray) << bits) / along), y.as_ref());
}

fn check_many(len: usize, with_tables: bool, count: usize) {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[len as u8; 32]);
    (0..count).for_each(|_| with_limbs!(len, L => check::<L>(&mut rng, len, with_tables)));
}

/// Enough arguments at the greatest length of each kind of entry to read nearly all entries.
#[test]
fn the_array_kernels_and_their_tables_keep_their_bounds() {
    for len in 1..=MAX_ARRAY {
        check_many(len, true, if matches!(len, 5 | 10 | 14 | MAX_ARRAY) { 4000 } else { 500 });
    }
    // Formulas also ask the wide back end for a few limbs.
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    (0..400).for_each(|case| check::<Buffer>(&mut rng, 1 + case % 5, case % 2 == 0));
}

/// Each call reads one entry of every level. So five times as many calls as there are digits read 99 entries in 100.
#[test]
fn the_wide_tables_keep_their_bounds() {
    let mut first_len = MAX_ARRAY + 1;
    for tier in &TIERS {
        // The truth takes a second at the last tier's full length, which is left to the oracle under tools/.
        let deepest = tier.len.min(first_len.max(SPLITTING / 2 + 1));
        check_many(first_len, true, 4);
        check_many(deepest, true, 5 << tier.digit_bits);
        first_len = tier.len + 1;
    }
    check_many(TIERS[3].len, true, 2);
}

#[test]
fn the_kernels_keep_their_bounds_without_tables() {
    for (len, count) in [(6, 500), (7, 300), (14, 200), (35, 100), (36, 50), (100, 20), (SPLITTING, 3)] {
        check_many(len, false, count);
    }
}
