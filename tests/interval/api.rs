//! The public interface: operators, precisions, signals and limits.

use lastbit::interval::{EvaluateError, IntervalValue, Kind, Operation, Precision, Value, evaluate};
use lastbit::{Decorated, Decoration, Float, Interval, Signal};

fn wide(text: &str, bits: u32) -> Interval<Float> {
    Interval::parse(text, Precision::new(bits).unwrap()).unwrap()
}

fn value(text: &str) -> Value {
    Value::Interval((&text.parse::<Interval>().unwrap()).into())
}

#[test]
fn binary64_intervals_are_plain_values() -> Result<(), Signal> {
    let x = Interval::new(1.0, 2.0)?;
    let mut total = (x + x) * -x;
    total /= x;
    assert_eq!(total, Interval::new(-8.0, -1.0)?);
    assert_eq!(size_of::<Interval>(), 16);
    Ok(())
}

#[test]
fn a_result_has_the_greatest_precision_of_its_operands() {
    let third = wide("[1]", 2) / &wide("[3]", 8);
    assert_eq!((third.precision().bits(), format!("{third:x}")), (8, "[0x1.54p-2, 0x1.56p-2]".to_owned()));
    assert_eq!((wide("[1]", 2) + wide("[empty]", 9)).precision().bits(), 9);
    assert!(Precision::new(0).is_err());
}

#[test]
fn signals_are_values() {
    assert_eq!(Interval::new(2.0, 1.0), Err(Signal::UndefinedOperation));
    assert_eq!(Interval::new(f64::NAN, 1.0), Err(Signal::UndefinedOperation));
    assert_eq!(Decorated::NAI.interval(), Err(Signal::IntvlPartOfNaI));
    assert_eq!(Decorated::with_decoration(Interval::ENTIRE, Decoration::Ill), Err(Signal::UndefinedOperation));

    let signals = |operation, text| evaluate(operation, &[value(text)], 53).unwrap().signals;
    assert_eq!(signals(Operation::Exp, "[0, 1000]"), [Signal::IntvlOverflow]);
    assert_eq!(signals(Operation::Exp, "[0,]"), []);
    assert_eq!(signals(Operation::Recip, "[0, 1]"), []);
}

#[test]
fn every_operation_gives_the_kinds_that_the_table_lists() {
    for &operation in Operation::ALL {
        let example = |kind: &Kind| match kind {
            Kind::Interval | Kind::BareInterval => value("[0.25, 0.5]"),
            Kind::Integer => Value::Integer(2),
            Kind::Text => Value::Text("[1, 2]".to_owned()),
            Kind::Vector => Value::Vector(vec![Float::ONE]),
            Kind::Decoration => Value::Decoration(Decoration::Def),
            _ => Value::Number(Float::ONE),
        };
        let operands: Vec<_> = operation.operands().iter().map(example).collect();
        let listed =
            operation.results().iter().map(|&kind| if kind == Kind::BareInterval { Kind::Interval } else { kind });
        let results = evaluate(operation, &operands, 24).unwrap().results;
        assert!(results.iter().map(Value::kind).eq(listed), "{operation}");
        assert_eq!(evaluate(operation, &operands[1..], 24), Err(EvaluateError::Operands(operation)));
    }
}

#[test]
fn an_inverted_operand_is_an_error() {
    let inverted = Value::Interval(IntervalValue::bare(Float::ONE, Float::ZERO));
    let error = evaluate(Operation::Neg, &[inverted], 53).unwrap_err();
    assert_eq!(error.to_string(), "[0x1p0, 0] is not a valid interval");
}

#[test]
fn far_apart_exponents_take_no_memory() {
    let x = wide("[0x1p-4000000000000, 0x1p4000000000000]", 4);
    assert_eq!(&x + wide("[1]", 4), wide("[1, 0x1.2p4000000000000]", 4));
    assert_eq!(x.mid(), "0x1p3999999999999".parse().unwrap());
    assert_eq!(x.cancel_minus(&x), wide("[0]", 4));
    let tiny = wide("[0x1p-4000000000000]", 4);
    assert_eq!(wide("[3]", 4).atan2_rev1(&tiny, &x), wide("[0x1.8p-3999999999999, 0x1.ap-3999999999999]", 4));
    assert_eq!(wide("[1]", 4).atan2_rev2(&tiny, &x), wide("[0x1.ep3999999999999, 0x1p4000000000000]", 4));
    assert_eq!(x.sinpi(), wide("[-1, 1]", 4));
    assert_eq!(wide("[0]", 4).sin_rev(&x), wide("[3, 0x1p4000000000000]", 4));
    assert_eq!(wide("[0x1p-4000000000000]", 4).cospi(), wide("[0x1.ep-1, 1]", 4));
}

#[test]
fn an_argument_too_large_to_reduce_gets_a_valid_enclosure() {
    let x = wide("[0x1p4000000000000]", 24);
    assert_eq!(x.sin(), wide("[-1, 1]", 24));
    assert_eq!(Decorated::from(x.clone()).tan().decoration(), Decoration::Trv);
    assert!(x.tan().is_entire());
    assert_eq!(wide("[0, 0.5]", 24).cos_rev(&x), x);
}
