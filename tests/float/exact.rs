//! Inputs, and rounding by its definition on exact fractions.

use std::cmp::Ordering;

use lastbit::{Context, Flags, Float, Format, Overflow, Round, Rounded, Tininess};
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
        let x = scaled(&odd, order - i64::from(odd.significant_bits()));
        if negative { -x } else { x }
    })
}

pub fn roundings() -> impl Strategy<Value = Round> {
    select(&Round::ALL[..])
}

/// The named formats, and others with small ranges.
pub fn formats() -> impl Strategy<Value = Format> {
    let own = (prop_oneof![2..6u32, 6..140u32], -70..=0i64, 1..70i64, select(&[Overflow::Infinity, Overflow::Nan][..]));
    prop_oneof![
        select(&Format::ALL[..]),
        own.prop_map(|(bits, least, most, overflow)| Format::new(bits, least, most, overflow).unwrap())
    ]
}

pub fn contexts() -> impl Strategy<Value = Context> {
    let tininess = select(&[Tininess::AfterRounding, Tininess::BeforeRounding][..]);
    let at_limbs = (1..8u32, 0..4u32).prop_map(|(limbs, offset)| 64 * limbs + 1 - offset);
    let precision = prop_oneof![1..5u32, 5..400u32, at_limbs, 400..4000u32];
    prop_oneof![
        3 => (precision, roundings()).prop_map(|(bits, rounding)| Context::unbounded(bits, rounding).unwrap()),
        2 => (formats(), roundings(), tininess).prop_map(|(format, rounding, rule)| Context::ieee(format, rounding).with_tininess(rule)),
    ]
}

/// `coefficient * 2^exponent`, by a conversion that every build has.
pub fn scaled(coefficient: &Integer, exponent: i64) -> Float {
    Float::from_words(coefficient.is_negative(), coefficient.as_limbs(), exponent).unwrap()
}

/// The odd `c` and the `e` with `x = c * 2^e`.
pub fn parts(x: &Float) -> (Integer, i64) {
    let (words, exponent) = x.to_words().unwrap();
    let magnitude = Integer::from_digits(words, Order::Lsf);
    let zeros = magnitude.find_one(0).unwrap_or(0);
    (if x.is_sign_negative() { -magnitude } else { magnitude } >> zeros, exponent + i64::from(zeros))
}

pub fn fraction(x: &Float) -> Rational {
    let (coefficient, exponent) = parts(x);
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
    if let Some(format) = context.format() {
        let (emin, emax) = (format.min_exponent() as i32, format.max_exponent() as i32);
        let infinite = format.overflow() == Overflow::Infinity;
        let largest = power(emax + 1) - power(emax + 1 - precision) * if infinite { 1 } else { 2 };
        let judged = if context.tininess() == Tininess::AfterRounding { &result } else { x };
        if result.clone().abs() > largest {
            if ![Round::TowardZero, Round::Odd, if *x > 0 { Round::Down } else { Round::Up }].contains(&rounding) {
                let value = if *x > 0 { Float::INFINITY } else { Float::NEG_INFINITY };
                let (value, ternary) = if infinite { (value, x.cmp0()) } else { (Float::NAN, Ordering::Equal) };
                return Rounded { value, ternary, flags: Flags::INEXACT | Flags::OVERFLOW };
            }
            result = largest * x.cmp0() as i32;
            range_flag = Flags::OVERFLOW;
        } else if judged.clone().abs() < power(emin) {
            result = to_place(emin + 1 - precision);
            range_flag = Flags::UNDERFLOW;
        }
    }
    let magnitude = self::scaled(result.numer(), 1 - i64::from(result.denom().significant_bits())).abs();
    let flags = if result == *x { Flags::NONE } else { Flags::INEXACT | range_flag };
    Rounded { value: if *x < 0 { -magnitude } else { magnitude }, ternary: result.cmp(x), flags }
}

#[track_caller]
pub fn assert_same(actual: &Rounded, expected: &Rounded) {
    let same = actual.value.is_identical(&expected.value)
        && (actual.ternary, actual.flags) == (expected.ternary, expected.flags);
    assert!(same, "got {actual:?}, expected {expected:?}");
}
