//! Reading and writing literals.

use lastbit::interval::{Operation, Precision, Value, evaluate};
use lastbit::{Decorated, Decoration, Interval, Signal};
use proptest::prelude::*;

use crate::sampling::{case, for_all};

fn bounds(text: &str) -> Result<(f64, f64), Signal> {
    text.parse::<Interval>().map(|x| (x.inf(), x.sup()))
}

#[test]
fn decimal_text_encloses_and_hexadecimal_text_round_trips() {
    for_all("text", 1000, (case(), 1..40usize), |(case, digits)| {
        let ([lo, hi], precision) = (&case.intervals[0], Precision::new(case.precision).unwrap());
        let x = Interval::with_precision(lo, hi, precision).unwrap();
        prop_assert_eq!(&Interval::parse(&format!("{x:x}"), precision).unwrap(), &x);
        prop_assert_eq!(format!("{:x}", x.to_binary64()).parse::<Interval>().unwrap(), x.to_binary64());
        for text in [x.to_string(), format!("{x:.digits$}")] {
            // Read so finely that the reader's own outward rounding hides nothing.
            let fine = Precision::new(1000).unwrap();
            prop_assert!(x.is_subset(&Interval::parse(&text, fine).unwrap()), "{text} misses {x:x}");
        }
        Ok(())
    });
}

#[test]
fn intervals_print_as_people_write_them() {
    let show = |text: &str| text.parse::<Decorated>().unwrap().to_string();
    assert_eq!(show("[-0, 1500]"), "[0, 1500]_com");
    assert_eq!(show("[0.1]_def"), "[0.099999999999999991, 0.10000000000000001]_def");
    assert_eq!(show("[-0x1p-10, 1e22]"), "[-0.0009765625, 1e22]_com");
    assert_eq!(show("[,-2.5]"), "[-inf, -2.5]_dac");
    assert_eq!([show("[]"), show("[NaI]")], ["[empty]_trv", "[nai]"]);
    assert_eq!(format!("{:>16.3}|", "[2/3]".parse::<Interval>().unwrap()), "  [0.666, 0.667]|");
    assert_eq!(format!("{:x}", Decorated::new(1.5, f64::INFINITY).unwrap()), "[0x1.8p0, inf]_dac");
}

#[test]
fn huge_exponents_cost_nothing_and_keep_their_order() {
    let least = f64::from_bits(1);
    assert_eq!(bounds("[1e-99999999999999999999]"), Ok((0.0, least)));
    assert_eq!(bounds("-1?1e99999999999999999999999"), Ok((f64::NEG_INFINITY, 0.0)));
    assert_eq!(bounds("[9e99999999999999999998, 1e99999999999999999999]"), Ok((f64::MAX, f64::INFINITY)));
    assert_eq!(bounds("[11e99999999999999999998, 1e99999999999999999999]"), Err(Signal::UndefinedOperation));
    assert_eq!(bounds("[-1e-99999999999, -1e-999999999]"), Err(Signal::UndefinedOperation));
    // 10^(10^12) is 2^3321928094887.36...
    assert_eq!(bounds("[0x1p3321928094887, 1e1000000000000]"), Ok((f64::MAX, f64::INFINITY)));
    assert_eq!(bounds("[0x1.8p3321928094887, 1e1000000000000]"), Err(Signal::UndefinedOperation));
}

#[test]
fn equal_bounds_in_different_forms_are_in_order() {
    assert_eq!(bounds("[0x.4p0, 25e-2]"), Ok((0.25, 0.25)));
    assert_eq!(bounds("[1/4, 0x1p-2]"), Ok((0.25, 0.25)));
    assert_eq!(bounds("[1/3, 0.33333333333333333333333333]"), Err(Signal::UndefinedOperation));
}

#[test]
fn bounds_too_close_to_order_raise_the_possible_signal() {
    // The upper bound is the lower one, rounded up to 40,000 bits.
    let lower = "1e100000000";
    let upper = lastbit::Context::unbounded(40_000, lastbit::Round::Up).unwrap().parse(lower).unwrap().value;
    let text = format!("[{lower}, {upper}]");
    assert_eq!(bounds(&text), Err(Signal::PossiblyUndefinedOperation));
    let evaluation = evaluate(Operation::BareTextToInterval, &[Value::Text(text)], 53).unwrap();
    assert_eq!(evaluation.results[0].to_string(), "[0x1.fffffffffffffp1023, inf]");
}

#[test]
fn malformed_literals_are_refused() {
    let texts =
        ["", "5", "[1,2", "[1,2,3]", "[1/0]", "[1/-2]", "[.]", "[1e]", "[0x]", "[1_0]", "[--1]", "[nan]", "?", "1?ud"];
    for text in texts.into_iter().chain(["1?-1", "1e2?1", "[inf,]", "[,-inf]", "[1,2] _com", "[é]"]) {
        assert_eq!(bounds(text), Err(Signal::UndefinedOperation), "{text}");
        assert_eq!(text.parse::<Decorated>().err(), Some(Signal::UndefinedOperation), "{text}");
    }
    assert_eq!("[1e400]_com".parse::<Decorated>().unwrap().decoration(), Decoration::Dac);
}
