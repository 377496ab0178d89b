//! Numbers as operands, sums and products of many, and the names of the standard.

use lastbit::interval::{Operation, Overlap, Precision};
use lastbit::{Decorated, Decoration, Float, Interval, Signal};

const NUMBERS: [f64; 7] = [0.0, -0.0, 0.1, -3.0, 1e308, -5e-324, 7.5];
const INTERVALS: [&str; 7] = ["[0.1, 0.3]", "[-2, 5]", "[0, 1]", "[0]", "[,-1]", "[entire]", "[empty]"];

/// Each operator with the number on either side, and with `point` in its place.
macro_rules! assert_as_point {
    ($x:ident, $number:expr, $point:ident, $finish:expr) => {
        let with_number = [&$x + $number, &$x - $number, &$x * $number, &$x / $number];
        let with_point = [&$x + &$point, &$x - &$point, &$x * &$point, &$x / &$point];
        assert_eq!(with_number.map(|y| format!("{y:x}")), with_point.map($finish).map(|y| format!("{y:x}")));
        let with_number = [$number + &$x, $number - &$x, $number * &$x, $number / $x.clone()];
        let with_point = [&$point + &$x, &$point - &$x, &$point * &$x, &$point / &$x];
        assert_eq!(with_number.map(|y| format!("{y:x}")), with_point.map($finish).map(|y| format!("{y:x}")));
    };
}

#[test]
#[allow(clippy::op_ref, clippy::clone_on_copy)]
fn a_number_is_the_interval_of_that_point() -> Result<(), Box<dyn std::error::Error>> {
    let (narrow, wide) = (Precision::new(10)?, Precision::new(53)?);
    for (text, number) in INTERVALS.into_iter().flat_map(|text| NUMBERS.map(|number| (text, number))) {
        let (x, point) = (text.parse::<Interval>()?, Interval::new(number, number)?);
        assert_as_point!(x, number, point, |y| y);
        let (x, point) = (Decorated::from(x), Decorated::from(point));
        assert_as_point!(x, number, point, |y| y);

        let single = (number as f32).min(f32::MAX);
        let (x, point) = (text.parse::<Interval<f32>>()?, Interval::from_f32(single, single)?);
        assert_as_point!(x, single, point, |y| y);

        // The number is not rounded to the interval's precision, and the result is.
        let float = Float::from(number);
        let (x, point) = (Interval::parse(text, narrow)?, Interval::with_precision(&float, &float, wide)?);
        assert_as_point!(x, &float, point, |y| y.to_precision(narrow));
        assert_as_point!(x, number, point, |y| y.to_precision(narrow));
        assert_eq!((x * float).precision(), narrow);
    }
    Ok(())
}

#[test]
fn literals_need_no_type() -> Result<(), Signal> {
    let mut x = Interval::new(1.0, 2.0)?;
    x += 1.0;
    assert_eq!((6.0 / x - 1.0).sqr(), Interval::new(1.0, 4.0)?);
    assert_eq!((Interval::from_f32(1.0, 2.0)? * 2.0).sup(), 4.0);
    Ok(())
}

#[test]
fn an_infinity_or_nan_is_no_point() {
    for number in [f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
        assert!((Interval::ENTIRE + number).is_empty() && (number * Decorated::ENTIRE).is_nai());
    }
}

#[test]
fn sums_and_products_enclose() -> Result<(), Box<dyn std::error::Error>> {
    let terms = [Interval::new(1.0, 2.0)?, Interval::new(-3.0, 4.0)?];
    assert_eq!(terms.iter().sum::<Interval>(), Interval::new(-2.0, 6.0)?);
    assert_eq!(terms.into_iter().product::<Interval>(), Interval::new(-6.0, 8.0)?);
    assert_eq!(terms[..0].iter().sum::<Interval>(), Interval::new(0.0, 0.0)?);
    assert_eq!([1.0, 1e-30].into_iter().sum::<Interval>(), Interval::new(1.0, 1f64.next_up())?);
    assert_eq!(
        [Decorated::new(-1.0, 4.0)?.sqrt(), terms[0].into()].iter().sum::<Decorated>().decoration(),
        Decoration::Trv
    );
    let third = Interval::parse("[1/3]", Precision::new(200)?)?;
    let sum: Interval<Float> = [&third, &third].into_iter().sum();
    assert_eq!((sum.precision(), sum), (third.precision(), third * 2.0));
    Ok(())
}

#[test]
fn names_parse_back() {
    assert!(Operation::ALL.iter().all(|operation| operation.to_string().parse() == Ok(*operation)));
    assert!(Overlap::ALL.iter().all(|state| state.to_string().parse() == Ok(*state)));
    assert_eq!("DAC".parse(), Ok(Decoration::Dac));
    assert_eq!("good".parse::<Decoration>().unwrap_err().to_string(), "not one of ill, trv, def, dac, com");
}
