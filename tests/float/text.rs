//! Reading and printing.

use lastbit::{Context, Error, Flags, Float, Format, Round};
use proptest::prelude::*;
use rug::ops::Pow;
use rug::{Integer, Rational};

use crate::exact::{assert_same, contexts, floats, fraction, integer, rounded, roundings};
use crate::seeded;

const BINARY64: Context = Context::ieee(Format::Binary64, Round::NearestEven);

fn power_of_ten(exponent: i32) -> Rational {
    Rational::from(10).pow(exponent)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn hexadecimal_round_trips(x in floats()) {
        prop_assert!(x.to_string().parse::<Float>()?.is_identical(&x));
        prop_assert!(x.to_string().to_uppercase().parse::<Float>()?.is_identical(&x));
    }

    #[test]
    fn decimals_are_read_correctly(
        context in contexts(),
        whole in "[1-9][0-9]{0,30}",
        part in "[0-9]{0,30}",
        exponent in -400..400i32,
    ) {
        let exact = power_of_ten(exponent - part.len() as i32) * format!("{whole}{part}").parse::<Integer>()?;
        let text = format!("{whole}.{part}e{exponent}");
        assert_same(&context.parse(&text)?, &rounded(context, &exact));
        let expected = if exact.denom().is_power_of_two() { Ok(exact) } else { Err(Error::Inexact) };
        prop_assert_eq!(text.parse::<Float>().map(|x| fraction(&x)), expected);
    }

    #[test]
    fn decimals_are_printed_correctly(x in floats(), digits in 1..80i32, rounding in roundings()) {
        let exact = fraction(&x);
        let estimate = (x.exponent().unwrap() as f64 * std::f64::consts::LOG10_2) as i32;
        let exponent = (estimate - 2..).find(|&exponent| exact.clone().abs() < power_of_ten(exponent + 1)).unwrap();
        let unit = power_of_ten(exponent + 1 - digits);
        let expected = integer(&(exact / &unit), rounding) * unit;
        let text = x.to_decimal(digits as usize, rounding)?;
        let (significand, exponent) = text.split_once('e').unwrap();
        let significand: Integer = significand.replace('.', "").parse()?;
        prop_assert_eq!(significand.clone().abs().to_string().len(), digits as usize);
        prop_assert_eq!(power_of_ten(exponent.parse::<i32>()? + 1 - digits) * significand, expected);
    }

    #[test]
    fn the_shortest_form_is_as_short_as_the_standard_library_s(x in prop::num::f64::ANY, only_power in any::<bool>()) {
        let x = if only_power { f64::from_bits(x.to_bits() >> 52 << 52) } else { x };
        let (ours, theirs) = (BINARY64.shortest_decimal(&x.into())?, format!("{x:e}"));
        prop_assert_eq!(ours.len(), theirs.len(), "{} and {}", ours, theirs);
        prop_assert!(Float::from(ours.parse::<f64>()?).is_identical(&x.into()));
    }
}

#[test]
fn every_form_of_number_is_read() -> Result<(), Error> {
    for text in ["0x1.8p0", "+0X.Cp+1", "0x18@-1", "0x3.p-1", "1.5", "15E-1", ".15e1", "001.500"] {
        assert_eq!(text.parse::<Float>()?, Float::from(1.5), "{text}");
    }
    assert!("-0x0p-1073741823".parse::<Float>()?.is_identical(&Float::NEG_ZERO));
    assert!("0e99999999999999999999999999".parse::<Float>()?.is_identical(&Float::ZERO));
    assert_eq!("-Infinity".parse::<Float>()?, Float::NEG_INFINITY);
    assert!("-NaN".parse::<Float>()?.is_identical(&Float::NAN));
    for text in
        ["", "-", ".", "0x", "0x.p1", "0x1p", "1e", "1e+", "--1", "1 ", "1_0", "0x1p1.5", "1p3", "infinit", "１"]
    {
        assert_eq!(text.parse::<Float>(), Err(Error::Syntax), "{text}");
    }
    Ok(())
}

#[test]
fn huge_exponents_neither_wrap_nor_cost() -> Result<(), Error> {
    let context = Context::unbounded(53, Round::NearestEven)?;
    for text in ["1e-99999999999999999999", "0x1p-18446744073709551617", "1e-1400000000000000000"] {
        assert_eq!(context.parse(text)?.flags, Flags::INEXACT | Flags::UNDERFLOW, "{text}");
        assert_eq!(context.parse(&text.replace('-', "+"))?.value, Float::INFINITY, "{text}");
    }
    assert_eq!("0x1p4611686018427387905".parse::<Float>(), Err(Error::OutOfRange));
    assert_eq!("1e99999999999".parse::<Float>(), Err(Error::TooWide));
    assert_eq!("1e-99999999999".parse::<Float>(), Err(Error::Inexact));
    for text in ["1.25e1388255822130839282", "-7e-1388255822130839283"] {
        assert_eq!(context.shortest_decimal(&context.parse(text)?.value)?, text);
    }
    for x in [context.max_finite(), context.min_positive()] {
        assert_eq!(context.parse(&x.to_decimal(17, Round::NearestEven)?)?.value, x);
    }
    Ok(())
}
