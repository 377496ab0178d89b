//! Formats: their names, their bits, and the values that only some of them have.

use lastbit::{Context, Error, Flags, Float, Format, Operation, Overflow, Results, Round, Tininess};
use proptest::prelude::*;
use proptest::sample::select;

use crate::exact::formats;
use crate::seeded;

fn number(text: &str) -> Float {
    text.parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_format_displays_as_one_word_that_parses_back(format in formats()) {
        let word = format.to_string();
        prop_assert!(word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'));
        prop_assert_eq!(word.to_uppercase().parse(), Ok(format));
    }

    #[test]
    fn bits_are_those_of_the_processor(bits in any::<u64>(), cleared in select(&[0, 0x7ff << 52, 0xff << 23][..])) {
        for bits in [bits & !cleared, bits | cleared] {
            let machine = [
                (Format::Binary64, bits, f64::from_bits(bits).into()),
                (Format::Binary32, bits & 0xffff_ffff, f32::from_bits(bits as u32).into()),
            ];
            for (format, bits, x) in machine {
                prop_assert!(format.from_bits(bits.into()).is_some_and(|value| value.is_identical(&x)));
                prop_assert!(x.is_nan() || format.to_bits(&x) == Some(bits.into()));
            }
        }
    }

    /// Encodings count the values upward. Only the x87's skip some.
    #[test]
    fn the_next_encoding_is_the_next_number(format in formats(), bits in any::<u128>(), shift in 0..128u32) {
        let Some(width) = format.bits() else { return Ok(()) };
        let bits = bits >> (129 - width) >> (shift % width);
        if let [Some(x), Some(next)] = [bits, bits + 1].map(|bits| format.from_bits(bits).filter(|x| !x.is_nan()))
            && format.to_bits(&x) == Some(bits)
        {
            prop_assert!(Context::ieee(format, Round::Up).next_up(&x).is_identical(&next));
            prop_assert_eq!(format.to_bits(&-x), Some(bits | 1 << (width - 1)));
        } else {
            let mut both = format.from_bits(bits).into_iter().chain(format.from_bits(bits + 1));
            prop_assert!(format == Format::Binary80 || both.any(|x| x.is_nan()));
        }
    }
}

#[test]
fn encodings_are_those_of_the_standards() {
    for (format, bits, text) in [
        (Format::Binary16, 0x7bff, "65504"),
        (Format::Binary16, 0x8001, "-0x1p-24"),
        (Format::Bfloat16, 0x4049, "3.140625"),
        (Format::Binary80, 0x3fff_8000_0000_0000_0000, "1"),
        (Format::Binary80, 0x0000_4000_0000_0000_0000, "0x1p-16383"),
        (Format::Binary80, 0xffff_8000_0000_0000_0000, "-inf"),
        (Format::Binary80, 0x7fff_c000_0000_0000_0000, "nan"),
        (Format::Binary80, 0x7fff_a000_0000_0000_0000, "snan"),
        (Format::Binary128, 0xc000_8000 << 96, "-3"),
        (Format::Binary128, 1, "0x1p-16494"),
        (Format::E5m2, 0x7b, "57344"),
        (Format::E5m2, 0x7c, "inf"),
        (Format::E5m2, 0x7d, "snan"),
        (Format::E4m3, 0x7e, "448"),
        (Format::E4m3, 0x78, "256"),
        (Format::E4m3, 0x7f, "nan"),
        (Format::E4m3, 0x01, "0x1p-9"),
    ] {
        assert_eq!(format.to_bits(&number(text)), Some(bits), "{text} in {format}");
        assert!(format.from_bits(bits).unwrap().is_identical(&number(text)), "{text} in {format}");
    }
    assert_eq!(Format::ALL.map(Format::bits), [16, 16, 32, 64, 128, 80, 8, 8].map(Some));
    // The x87 reads a pseudo-denormal, and refuses an unnormal and a pseudo-infinity.
    assert_eq!(Format::Binary80.from_bits(1 << 63), Some(number("0x1p-16382")));
    assert_eq!(
        [0x3fff << 64 | 1, 0x7fff << 64, 1 << 80].map(|bits| Format::Binary80.from_bits(bits)),
        [None, None, None]
    );
    for text in ["inf", "snan", "480", "17", "0x1p-10"] {
        assert_eq!(Format::E4m3.to_bits(&number(text)), None, "{text}");
    }
}

#[test]
fn names_are_read_in_their_other_spellings() {
    assert_eq!(
        ["Half", "BF16", "single", "double", "x87", "quad"].map(|name| Format::from_name(name).unwrap().name()),
        ["binary16", "bfloat16", "binary32", "binary64", "binary80", "binary128"]
    );
    assert_eq!(
        ["RNDN", "mpfr_rndna", "MPFR_RNDZ", "O"].map(str::parse),
        [Round::NearestEven, Round::NearestAway, Round::TowardZero, Round::Odd].map(Ok)
    );
    assert_eq!("RND".parse::<Round>(), Err(Error::UnknownRounding));
    assert_eq!("p11".parse::<Format>(), Err(Error::UnknownFormat));
    assert_eq!("p1emin-3emax3".parse::<Format>(), Err(Error::Format));
    assert_eq!(Format::new(24, -126, 1 << 40, Overflow::Infinity), Err(Error::Format));
    for (text, same) in
        [("@NaN@", "nan"), ("-@Inf@", "-inf"), ("0b100.1p3", "36"), ("-0B.01@1", "-0.5"), ("SNaN", "snan")]
    {
        assert!(number(text).is_identical(&number(same)), "{text}");
    }
    assert_eq!("0b12".parse::<Float>(), Err(Error::Syntax));
    assert!(!Float::NAN.is_identical(&Float::SIGNALLING_NAN));
}

#[test]
fn every_c_symbol_names_its_own_operation() {
    for &operation in Operation::ALL {
        assert_eq!(Operation::from_name(&operation.name().to_uppercase()), Some(operation));
        for (format, symbol) in Format::ALL.into_iter().filter_map(|format| Some((format, operation.c_symbol(format)?)))
        {
            assert_eq!(Operation::from_c_symbol(&symbol), Some((operation, format)), "{symbol}");
        }
    }
    assert_eq!(Operation::LgammaR.c_symbol(Format::Binary32).as_deref(), Some("lgammaf_r"));
    assert_eq!(Operation::from_c_symbol("roundf64x"), Some((Operation::Roundaway, Format::Binary80)));
    assert_eq!(["gamma", "lnf", "expq"].map(Operation::from_c_symbol), [None; 3]);
    assert_eq!(Operation::VERSION_1.len(), 56);
}

#[test]
fn tininess_is_judged_by_the_rule_of_the_context() -> Result<(), Error> {
    let (after, x) = (Context::ieee(Format::Binary16, Round::NearestEven), number("0xfffp-26"));
    assert_eq!(after.round(&x)?.flags, Flags::INEXACT);
    assert_eq!(after.with_tininess(Tininess::BeforeRounding).round(&x)?.flags, Flags::INEXACT | Flags::UNDERFLOW);
    Ok(())
}

/// Every operation, with every choice among `values` for its floats.
fn calls(values: &[Float]) -> impl Iterator<Item = (Operation, Vec<Float>, i64)> {
    let takes_any_float = |operation: &Operation| !(Operation::FromI32..=Operation::FromU64).contains(operation);
    Operation::ALL.iter().copied().filter(takes_any_float).flat_map(move |operation| {
        let count = operation.operands().floats() + 2 * operation.operands().vectors();
        let operands = move |index: usize| {
            (0..count).map(|at| values[index / values.len().pow(at as u32) % values.len()].clone()).collect()
        };
        (0..values.len().pow(count as u32)).flat_map(move |index| [-3, 0, 2].map(|n| (operation, operands(index), n)))
    })
}

#[test]
fn a_format_with_no_infinity_gives_nan_in_its_place() -> Result<(), Error> {
    let values = ["inf", "-inf", "0", "-0", "1", "-1", "-2", "0x1p-20", "1000"].map(number);
    // No result of these operands rounds to 480, which e4m3 alone lacks.
    let twin = Context::ieee(Format::new(4, -6, 8, Overflow::Infinity)?, Round::NearestEven);
    let (mut replaced, e4m3) = (0, Context::ieee(Format::E4m3, Round::NearestEven));
    for (operation, operands, n) in calls(&values).filter(|(operation, ..)| operation.results() != Results::Integer) {
        let (result, theirs) = (e4m3.apply(operation, &operands, n)?, twin.apply(operation, &operands, n)?);
        assert!(e4m3.holds(&result.value), "{operation} {operands:?} {n}: {result:?}");
        if theirs.value.is_infinite() {
            assert!(result.value.is_nan() && result.flags == theirs.flags, "{operation} {operands:?} {n}: {result:?}");
            replaced += 1;
        }
    }
    assert!(replaced > 1000, "{replaced}");
    Ok(())
}

#[test]
fn a_signalling_nan_is_invalid_and_becomes_quiet() -> Result<(), Error> {
    use {Operation::*, lastbit::Round};
    let (context, values) = (Context::ieee(Format::Binary32, Round::Up), ["snan", "nan", "inf", "0", "1"].map(number));
    for (operation, operands, n) in calls(&values).filter(|(_, operands, _)| operands.iter().any(Float::is_signalling))
    {
        let result = context.apply(operation, &operands, n)?;
        let (flags, as_required) = match operation {
            Fabs | Neg | Copysign => (Flags::NONE, result.value.is_signalling() == operands[0].is_signalling()),
            FminimumNum | FmaximumNum | FminimumMagNum | FmaximumMagNum => (
                Flags::INVALID,
                result.value.is_identical(operands.iter().find(|x| !x.is_nan()).unwrap_or(&Float::NAN)),
            ),
            _ if operation.results() == Results::Boolean => {
                (Flags::INVALID, result.value == u8::from(operation == Isunordered).into())
            }
            _ => (Flags::INVALID, result.value.is_identical(&Float::NAN)),
        };
        assert!(result.flags == flags && as_required, "{operation} {operands:?} {n}: {result:?}");
    }
    Ok(())
}
