//! What a Rust user expects of a number and of a name, against what `f64` does.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use lastbit::{Context, Error, Flags, Float, Format, MAX_EXPONENT, Operation, Round, Tininess};
use proptest::prelude::*;

use crate::exact::floats;
use crate::seeded;

/// Any finite `f64`, and short ones, which make ties.
fn doubles() -> impl Strategy<Value = f64> {
    use prop::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    prop_oneof![
        POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO,
        (-4000..4000, 0..40).prop_map(|(n, places)| f64::from(n) / 2f64.powi(places))
    ]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn decimal_formats_are_those_of_f64(x in doubles(), places in prop_oneof![0..8usize, 0..400usize], width in 0..30usize) {
        let ours = Float::from(x);
        prop_assert_eq!(format!("{ours:.places$}"), format!("{x:.places$}"));
        prop_assert_eq!(format!("{ours:.places$e} {ours:.places$E}"), format!("{x:.places$e} {x:.places$E}"));
        prop_assert_eq!(format!("{ours:+0width$.2} {ours:*^width$.3e}"), format!("{x:+0width$.2} {x:*^width$.3e}"));
        if x.is_normal() {
            let (ours, theirs) = (format!("{ours:e}"), format!("{x:e}"));
            prop_assert_eq!((ours.len(), ours.parse::<f64>()?), (theirs.len(), x));
        }
    }

    #[test]
    fn the_total_order_is_that_of_f64(x in doubles(), y in doubles()) {
        prop_assert_eq!(Float::from(x).total_cmp(&y.into()), x.total_cmp(&y));
    }

    #[test]
    fn words_and_hexadecimal_give_the_value_back(x in floats()) {
        let (words, exponent) = x.to_words().unwrap();
        let padded = [&[0], words, &[0, 0]].concat();
        prop_assert_eq!(&Float::from_words(x.is_sign_negative(), &padded, exponent - 64)?, &x);
        prop_assert_eq!(&format!("{x:.2x}").parse::<Float>()?, &x);
    }
}

#[test]
fn special_values_sort_and_print() {
    let sorted =
        ["-inf", "-0x1p0", "-0x0p0", "0x0p0", "0x1p0", "inf", "snan", "nan"].map(|text| text.parse::<Float>().unwrap());
    for (i, x) in sorted.iter().enumerate() {
        for (j, y) in sorted.iter().enumerate() {
            assert_eq!(x.total_cmp(y), i.cmp(&j), "{x} {y}");
        }
    }
    let printed = sorted.map(|x| format!("{x:5.1}|{x:e}")).join(" ");
    assert_eq!(printed, " -inf|-inf  -1.0|-1e0  -0.0|-0e0   0.0|0e0   1.0|1e0   inf|inf  snan|snan   nan|nan");
    assert!(Float::default().is_identical(&Float::ZERO));
}

#[test]
fn words_of_zeros_and_at_the_limits() {
    assert!(Float::from_words(true, &[], i64::MAX).unwrap().is_identical(&Float::NEG_ZERO));
    assert_eq!((Float::NEG_ZERO.to_words(), Float::INFINITY.to_words()), (Some((&[][..], 0)), None));
    assert_eq!(Float::from_words(false, &[2], MAX_EXPONENT), Err(Error::OutOfRange));
    assert_eq!(Float::from(i128::MIN).to_i128(Round::Up), Some(i128::MIN));
    assert_eq!((-Float::from(i128::MIN)).to_i128(Round::Up), None);
}

/// By Python's `decimal`, 2^(2^62) is 1.17513e1388255822130839283, and 2^-(2^62) is 8.50969e-1388255822130839284.
#[test]
fn the_ends_of_the_range_print_briefly() -> Result<(), Error> {
    let (huge, least) = (Float::ONE.scale(MAX_EXPONENT)?, Float::ONE.scale(-MAX_EXPONENT)?);
    assert_eq!(
        format!("{huge:.3} {least:.3} {least:.3e}"),
        "1.175e1388255822130839283 0.000 8.510e-1388255822130839284"
    );
    // Everything from half of the least number up to it reads back as it.
    assert_eq!(Context::unbounded(53, Round::Up)?.shortest_decimal(&least)?, "8e-1388255822130839284");
    Ok(())
}

fn assert_names<T: Display + FromStr<Err = Error> + PartialEq + Debug>(values: &[T], refusal: Error) {
    for value in values {
        assert_eq!(value.to_string().to_uppercase().parse().as_ref(), Ok(value));
        assert_eq!(format!("{value:>30}").len(), 30);
    }
    assert_eq!("what".parse::<T>(), Err(refusal));
}

#[test]
fn names_parse_back() {
    assert_names(&Round::ALL, Error::UnknownRounding);
    assert_names(&Format::ALL, Error::UnknownFormat);
    assert_names(Operation::ALL, Error::UnknownOperation);
    assert_names(&[Tininess::AfterRounding, Tininess::BeforeRounding], Error::UnknownTininess);
    assert_names(&[Flags::NONE, Flags::INEXACT | Flags::OVERFLOW, Flags::ALL], Error::UnknownFlags);
}
