//! Inputs, and rounding by its definition on exact fractions.

use std::cmp::Ordering;

use lastbit::{Context, Flags, Float, Format, Round, Rounded};
use proptest::prelude::*;
use proptest::sample::select;
use rug::integer::Order;
use rug::{Integer, Rational};

/// Finite nonzero floats, with the runs of zeros and ones that stress carries and digit estimates.
pub fn floats() -> impl Strategy<Value = Float> {
    prop_oneof![4 => 1..3usize, 4 => 3..7usize, 1 => 7..60usize].prop_flat_map(floats_of)
}

/// As [`floats`], of up to `len` limbs.
pub fn floats_of(len: usize) -> impl Strategy<Value = Float> {
    let limb = prop_oneof![3 => any::<u64>(), 1 => select(&[0, 1, u64::MAX, u64::MAX - 1, 1 << 63, (1 << 63) - 1][..])];
    let order = prop_oneof![-3..3i64, -200..200i64, -1100..1100i64];
    (prop::collection::vec(limb, len), 0..64u32, order, any::<bool>()).prop_map(|(limbs, shift, order, negative)| {
        let odd: Integer = (Integer::from_digits(&limbs, Order::Lsf) >> shift) | 1;
        let x = Float::from_parts(&odd, order - i64::from(odd.significant_bits())).unwrap();
        if negative { -x } else { x }
    })
}

pub fn roundings() -> impl Strategy<Value = Round> {
    select(&Round::ALL[..])
}

pub fn contexts() -> impl Strategy<Value = Context> {
    let at_limbs = (1..8u32, 0..4u32).prop_map(|(limbs, offset)| 64 * limbs + 1 - offset);
    let precision = prop_oneof![1..5u32, 5..400u32, at_limbs, 400..4000u32];
    prop_oneof![
        3 => (precision, roundings()).prop_map(|(bits, rounding)| Context::unbounded(bits, rounding).unwrap()),
        1 => (select(&Format::VERSION_1[..]), roundings()).prop_map(|(format, rounding)| Context::ieee(format, rounding)),
    ]
}

pub fn fraction(x: &Float) -> Rational {
    let (coefficient, exponent) = x.to_parts().unwrap();
    Rational::from(coefficient) << exponent as i32
}

/// The integer that `x` rounds to.
pub fn integer(x: &Rational, rounding: Round) -> Integer {
    let (rest, floor) = x.clone().fract_floor(Integer::new());
    let positive = x.cmp0().is_gt();
    let up = match (rounding, rest.cmp(&Rational::from((1, 2)))) {
        _ if rest == 0 => false,
        (Round::NearestEven, Ordering::Equal) => floor.is_odd(),
        (Round::Odd, _) => floor.is_even(),
        (Round::NearestAway, Ordering::Equal) | (Round::AwayFromZero, _) => positive,
        (Round::NearestEven | Round::NearestAway, side) => side.is_gt(),
        (Round::TowardZero, _) => !positive,
        (direction, _) => direction == Round::Up,
    };
    floor + u32::from(up)
}

/// What IEEE 754 makes of a value whose exponent is moderate.
pub fn rounded(context: Context, x: &Rational) -> Rounded {
    let (precision, rounding) = (context.precision() as i32, context.rounding());
    if *x == 0 {
        let value = if rounding == Round::Down { Float::NEG_ZERO } else { Float::ZERO };
        return Rounded { value, ternary: Ordering::Equal, flags: Flags::NONE };
    }
    let power = |exponent: i32| Rational::from(1) << exponent;
    let estimate = x.numer().significant_bits() as i32 - x.denom().significant_bits() as i32;
    let exponent = estimate - i32::from(x.clone().abs() < power(estimate));
    let to_place = |place: i32| Rational::from(integer(&(x.clone() >> place), rounding)) << place;
    let mut result = to_place(exponent + 1 - precision);
    let mut range_flag = Flags::NONE;
    if let Some(emax) = context.format().map(|format| format.max_exponent() as i32) {
        if result.clone().abs() >= power(emax + 1) {
            let toward_zero = [Round::TowardZero, if *x > 0 { Round::Down } else { Round::Up }].contains(&rounding);
            if !toward_zero {
                let value = if *x > 0 { Float::INFINITY } else { Float::NEG_INFINITY };
                return Rounded { value, ternary: x.cmp0(), flags: Flags::INEXACT | Flags::OVERFLOW };
            }
            result = (power(emax + 1) - power(emax + 1 - precision)) * x.cmp0() as i32;
            range_flag = Flags::OVERFLOW;
        } else if result.clone().abs() < power(1 - emax) {
            result = to_place(2 - emax - precision);
            range_flag = Flags::UNDERFLOW;
        }
    }
    let magnitude = Float::from_parts(result.numer(), 1 - i64::from(result.denom().significant_bits())).unwrap().abs();
    let flags = if result == *x { Flags::NONE } else { Flags::INEXACT | range_flag };
    Rounded { value: if *x < 0 { -magnitude } else { magnitude }, ternary: result.cmp(x), flags }
}

#[track_caller]
pub fn assert_same(actual: &Rounded, expected: &Rounded) {
    let same = actual.value.is_identical(&expected.value)
        && (actual.ternary, actual.flags) == (expected.ternary, expected.flags);
    assert!(same, "got {actual:?}, expected {expected:?}");
}
