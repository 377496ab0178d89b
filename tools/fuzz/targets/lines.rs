//! Single lines: numbers, interval literals, and both directions of the pipe protocol.
#![no_main]

use lastbit::interval::Precision;
use lastbit::{Context, Decorated, Float, Format, Interval, Round};

fn number(text: &str) {
    let exact = text.parse::<Float>().ok().filter(|x| !x.is_nan());
    if let Some(x) = &exact {
        assert!(x.to_string().parse::<Float>().unwrap().is_identical(x));
    }
    for context in [Context::ieee(Format::Binary16, Round::Down), Context::unbounded(70, Round::Down).unwrap()] {
        let Ok(below) = context.parse(text) else { continue };
        let above = context.with_rounding(Round::Up).parse(text).unwrap().value;
        let expected = if below.ternary.is_eq() { below.value.clone() } else { context.next_up(&below.value) };
        assert!(above == expected || above.is_nan());
        assert!(exact.as_ref().is_none_or(|x| context.round(x).unwrap().value == below.value));
    }
}

fn interval(text: &str) {
    let Ok(x) = text.parse::<Decorated>() else { return assert!(text.parse::<Interval>().is_err()) };
    let again: Decorated = format!("{x:x}").parse().unwrap();
    assert_eq!((again.interval(), again.decoration()), (x.interval(), x.decoration()));
    let fine = Decorated::parse(text, Precision::new(200).unwrap()).unwrap();
    assert_eq!(fine.interval().map(Interval::to_binary64), x.interval().copied());
    assert!(x.is_nai() || x.is_subset(&fine.to_string().parse().unwrap()));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    number(text);
    interval(text);
    lastbit::pipe::read_every_way(text);
});
