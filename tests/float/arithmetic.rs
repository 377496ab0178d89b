//! The operations that exact fractions can check.

use lastbit::{Context, Error, Flags, Float, Format, Round};
use proptest::collection::vec;
use proptest::num::f64::ANY;
use proptest::prelude::*;
use rug::ops::Pow;
use rug::{Integer, Rational};

use crate::exact::{assert_same, contexts, floats, floats_of, fraction, integer, parts, rounded, roundings, scaled};
use crate::seeded;

/// A fraction that rounds as the `n`-th root of a positive `x` does, to `bits` bits or fewer.
fn root(x: &Rational, n: u32, bits: u32) -> Rational {
    let places = bits + 2 + x.denom().significant_bits();
    let (rest, scaled) = (x.clone() << (n * places)).fract_floor(Integer::new());
    let (root, remainder) = scaled.root_rem(Integer::new(), n);
    Rational::from(root * 2 + u32::from(rest != 0 || remainder != 0)) >> (places + 1)
}

fn assert_basic_operations(context: Context, x: &Float, y: &Float, z: &Float) -> Result<(), Error> {
    let [a, b, c] = [x, y, z].map(fraction);
    assert_same(&context.round(x)?, &rounded(context, &a));
    assert_same(&context.add(x, y)?, &rounded(context, &(a.clone() + &b)));
    assert_same(&context.sub(x, y)?, &rounded(context, &(a.clone() - &b)));
    assert_same(&context.mul(x, y)?, &rounded(context, &(a.clone() * &b)));
    assert_same(&context.div(x, y)?, &rounded(context, &(a.clone() / &b)));
    assert_same(&context.fma(x, y, z)?, &rounded(context, &(a.clone() * &b + &c)));
    assert_same(&context.sqrt(&x.abs())?, &rounded(context, &root(&a.abs(), 2, context.precision())));
    Ok(())
}

/// A context and three floats, all of one number of limbs.
fn one_length() -> impl Strategy<Value = (Context, [Float; 3])> {
    let lengths = prop_oneof![30 => 1..6u32, 20 => 6..20u32, 1 => 98..103u32];
    (lengths, prop_oneof![0..6u32, 6..64u32], roundings()).prop_flat_map(|(len, spare, rounding)| {
        (Just(Context::unbounded(64 * len - spare, rounding).unwrap()), [len as usize; 3].map(floats_of))
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn basic_operations_round_the_exact_result(context in contexts(), x in floats(), y in floats(), z in floats()) {
        assert_basic_operations(context, &x, &y, &z)?;
    }

    /// Operands as long as the result take the short cuts, which must stand aside next to a rounding boundary.
    #[test]
    fn short_cuts_hold_next_to_boundaries((context, [result, y, z]) in one_length(), side in roundings()) {
        let full = Context::unbounded(context.precision().next_multiple_of(64), side)?;
        let boundary = Context::unbounded(context.precision() + 1, side)?.round(&result)?.value;
        let [dividend, square] = [&y, &boundary].map(|factor| full.mul(&boundary, factor).unwrap().value);
        for x in [result, dividend, square, full.div(&boundary, &y)?.value, full.next_up(&y)] {
            assert_basic_operations(context, &x, &y, &z)?;
        }
    }

    /// With `tie y = ±1` modulo a power of two, `x / y` is as near to the tie as operands of that width can be.
    #[test]
    fn quotients_a_hair_from_a_tie_are_not_ties((context, [tie, ..]) in one_length()) {
        let (bits, (odd, _)) = (context.precision().next_multiple_of(64), parts(&tie.abs()));
        let modulus = Integer::from(1) << (bits + 1);
        let tie = odd.keep_bits(bits) + (Integer::from(1) << bits);
        let y = tie.clone().invert(&modulus).unwrap();
        let y = y.clone().min(modulus.clone() - y);
        let (x, _) = (tie * &y).div_rem_round(modulus);
        let context = Context::unbounded(bits, context.rounding())?;
        assert_same(&context.div(&scaled(&x, 0), &scaled(&y, 0))?, &rounded(context, &Rational::from((x, y))));
    }

    #[test]
    fn operations_undo_each_other_exactly(context in contexts(), x in floats(), y in floats(), n in 2..7u32) {
        let wide = Context::unbounded(1 << 15, Round::NearestEven)?;
        let expected = rounded(context, &fraction(&x));
        assert_same(&context.sub(&wide.add(&x, &y)?.value, &y)?, &expected);
        assert_same(&context.div(&wide.mul(&x, &y)?.value, &y)?, &expected);
        let power = wide.pown(&x.abs(), n.into())?.value;
        assert_same(&context.rootn(&power, n.into())?, &rounded(context, &fraction(&x).abs()));
    }

    #[test]
    fn sums_are_rounded_once(context in contexts(), terms in vec(floats(), 1..8), echoed in 0..8usize) {
        // Negated copies make leading terms cancel.
        let terms: Vec<_> = terms.iter().cloned().chain(terms.iter().take(echoed).map(|x| -x)).collect();
        let total = |map: fn(Rational) -> Rational| rounded(context, &terms.iter().map(fraction).map(map).sum());
        assert_same(&context.sum(&terms)?, &total(|x| x));
        assert_same(&context.sum_abs(&terms)?, &total(Rational::abs));
        assert_same(&context.sum_sqr(&terms)?, &total(Rational::square));
    }

    #[test]
    fn neighbours_leave_no_value_between(context in contexts(), x in floats()) {
        let hair = Rational::from(1) >> 30_000u32;
        let above = rounded(context.with_rounding(Round::Up), &(fraction(&x) + &hair)).value;
        let below = rounded(context.with_rounding(Round::Down), &(fraction(&x) - hair)).value;
        prop_assert!(context.next_down(&x).is_identical(&below) && context.next_up(&x).is_identical(&above));
        prop_assert_eq!(context.holds(&x), rounded(context, &fraction(&x)).flags.is_empty());
    }

    #[test]
    fn order_and_integers_agree_with_fractions(x in floats(), y in floats(), rounding in roundings()) {
        prop_assert_eq!(x.partial_cmp(&y), fraction(&x).partial_cmp(&fraction(&y)));
        let expected = integer(&fraction(&x), rounding);
        prop_assert_eq!(x.to_i64(rounding), expected.to_i64());
        prop_assert_eq!(x.round_to_integer(rounding), scaled(&expected, 0));
        prop_assert_eq!((x.to_i64(rounding), x.to_i128(rounding)), (expected.to_i64(), expected.to_i128()));
        #[cfg(feature = "gmp")]
        {
            let (odd, exponent) = parts(&x);
            prop_assert_eq!(Float::from_parts(&odd, exponent)?, x.clone());
            prop_assert_eq!(x.to_parts(), Some((odd, exponent)));
            prop_assert_eq!(Float::from(&expected), scaled(&expected, 0));
            prop_assert_eq!(x.to_integer(rounding), Some(expected));
        }
    }

    #[test]
    fn binary64_agrees_with_the_processor(x in ANY, y in ANY, z in ANY) {
        let context = Context::ieee(Format::Binary64, Round::NearestEven);
        let [a, b, c] = [x, y, z].map(Float::from);
        let results =
            [context.add(&a, &b), context.mul(&a, &b), context.div(&a, &b), context.sqrt(&a), context.fma(&a, &b, &c)];
        for (result, expected) in results.into_iter().zip([x + y, x * y, x / y, x.sqrt(), x.mul_add(y, z)]) {
            let actual = result?.value.to_f64(Round::NearestEven);
            prop_assert!(actual.to_bits() == expected.to_bits() || (actual.is_nan() && expected.is_nan()));
        }
        prop_assert!(Float::from(a.to_f32(Round::NearestEven)).is_identical(&(x as f32).into()));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn powers_and_roots_round_the_exact_result(context in contexts(), x in floats(), y in floats(), n in -6..7i32) {
        let (a, bits) = (fraction(&x), context.precision());
        assert_same(&context.pown(&x, n.into())?, &rounded(context, &a.clone().pow(n)));
        let squares = a.clone().square() + fraction(&y).square();
        assert_same(&context.hypot(&x, &y)?, &rounded(context, &root(&squares, 2, bits)));
        if n != 0 {
            let expected = root(&a.abs().pow(n.signum()), n.unsigned_abs(), bits);
            assert_same(&context.rootn(&x.abs(), n.into())?, &rounded(context, &expected));
        }
    }
}

/// GMP 6.3.0 takes some of these for perfect squares, unless it is asked for the remainder.
#[test]
fn numbers_just_above_a_square_have_inexact_roots() -> Result<(), Error> {
    for (limbs, spare) in (5..20).flat_map(|limbs| [(limbs, 1), (limbs, 3)]) {
        let context = Context::unbounded(64 * limbs - spare, Round::Up)?;
        for place in (64..64 * limbs).step_by(32) {
            let side = (Integer::from(1) << (64 * limbs - 1)) + (Integer::from(1) << (64 * limbs - 1 - place));
            for excess in [Integer::from(1) << (64 * limbs), side.clone() * 2, side.clone() * 2 - 1] {
                let square = side.clone().square() + excess;
                let expected = rounded(context, &root(&square.clone().into(), 2, context.precision()));
                assert_same(&context.sqrt(&scaled(&square, 0))?, &expected);
            }
        }
    }
    Ok(())
}

#[test]
fn sums_follow_ieee_754_for_special_values() -> Result<(), Error> {
    let context = Context::ieee(Format::Binary64, Round::NearestEven);
    assert!(context.sum(&[])?.value.is_identical(&Float::ZERO));
    assert!(context.sum(&[Float::NEG_ZERO, Float::NEG_ZERO])?.value.is_identical(&Float::NEG_ZERO));
    assert_eq!(context.sum(&[Float::ONE, Float::INFINITY])?.value, Float::INFINITY);
    assert_eq!(context.sum(&[Float::NEG_INFINITY, Float::ONE, Float::INFINITY])?.flags, Flags::INVALID);
    assert_eq!(context.dot(&[Float::ZERO], &[Float::INFINITY])?.flags, Flags::INVALID);
    assert_eq!(context.dot(&[Float::ONE], &[]), Err(Error::OperandCount { expected: 1, found: 0 }));
    Ok(())
}
