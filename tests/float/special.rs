//! The special functions where refinement is at its limits, at great lengths, and at any order.
//!
//! Values are from mpmath, or from the series that stands beside them.

use std::cmp::Ordering::{self, Greater, Less};

use lastbit::{Context, Error, Flags, Float, Format, MAX_EXPONENT, Operation, Round, Rounded};
use rug::Integer;

fn nearest(precision: u32) -> Context {
    Context::unbounded(precision, Round::NearestEven).unwrap()
}

fn number(text: &str) -> Float {
    text.parse().unwrap()
}

fn power(exponent: i64) -> Float {
    Float::ONE.scale(exponent).unwrap()
}

/// `whole + sign 2^-zeros`.
fn beside(whole: i64, sign: i32, zeros: u32) -> Float {
    crate::exact::scaled(&((Integer::from(whole) << zeros) + sign), -i64::from(zeros))
}

#[track_caller]
fn assert_rounds_to(result: Result<Rounded, Error>, value: &Float, ternary: Ordering) {
    let result = result.unwrap();
    assert!(result.value.is_identical(value), "{:.200}", result.value.to_string());
    assert_eq!((result.ternary, result.flags), (ternary, Flags::INEXACT));
}

#[track_caller]
fn assert_value(result: Result<Rounded, Error>, value: &str) {
    assert_eq!(result.unwrap().value, number(value));
}

#[test]
fn two_exact_terms_are_decided_by_the_third() -> Result<(), Error> {
    // 1 - x^2/4 + x^4/64, and x/2 - x^3/16 + x^5/384.
    assert_rounds_to(nearest(800_002).j0(&power(-400_000)), &beside(1, -1, 800_002), Less);
    assert_rounds_to(nearest(800_003).j1(&power(-400_000)), &beside(1, -1, 800_003).scale(-400_001)?, Less);
    // 1/x + 1/2x^2 + 1/6x^3.
    assert_rounds_to(nearest(100_002).trigamma(&power(100_000)), &beside(1, 1, 100_001).scale(-100_000)?, Less);
    // x + x^2/4 + x^3/9.
    assert_rounds_to(nearest(800_003).li2(&power(-800_000)), &beside(1, 1, 800_002).scale(-800_000)?, Less);
    Ok(())
}

#[test]
fn a_wide_operand_is_decided_where_its_series_is_short() -> Result<(), Error> {
    let (context, zeros) = (nearest(53), 1_800_000);
    let (above_one, far) = (beside(1, 1, zeros), i64::from(zeros));
    assert_value(context.li2(&above_one), "0x1.a51a6625307d3p0");
    assert_value(context.li2(&beside(1, -1, zeros)), "0x1.a51a6625307d3p0");
    // trigamma(y + 1) = 1/y - 1/2y^2 + ...
    assert_rounds_to(context.trigamma(&above_one.scale(far)?), &power(-far), Greater);
    // The operand's last bit is below the second term of each series.
    assert_rounds_to(context.j1(&above_one.scale(-far / 3)?), &power(-far / 3 - 1), Greater);
    assert_rounds_to(context.li2(&above_one.scale(-far + 9)?), &power(-far + 9), Less);
    assert_rounds_to(context.gamma(&beside(1, -1, zeros).scale(-far / 2)?), &power(far / 2), Greater);
    assert_rounds_to(context.digamma(&above_one.scale(-far / 2)?), &-power(far / 2), Greater);
    assert_rounds_to(context.trigamma(&above_one.scale(-far / 3)?), &power(2 * far / 3), Less);
    Ok(())
}

#[test]
fn the_gamma_functions_beside_integers_need_no_more_than_the_precision() {
    let context = nearest(53);
    for (sign, side) in [(1, Less), (-1, Greater)] {
        let at = |whole| beside(whole, sign, 2_000_000);
        let signed = |x: Float| if sign < 0 { -x } else { x };
        // Gamma falls at 1, and rises at 2 and beyond.
        assert_rounds_to(context.gamma(&at(1)), &Float::ONE, side.reverse());
        assert_rounds_to(context.gamma(&at(3)), &2.into(), side);
        assert_rounds_to(context.gamma(&at(20)), &121_645_100_408_832_000_i64.into(), side);
        // -1/e - 0.42..., 1/2e + 0.46..., and -1/6e.
        assert_rounds_to(context.gamma(&at(-1)), &signed(-power(2_000_000)), Greater);
        assert_rounds_to(context.gamma(&at(-2)), &signed(power(1_999_999)), Less);
        assert_eq!(context.gamma(&at(-3)).unwrap().value, signed(number("-0x15555555555555p1999945")));
        // -1/e + digamma(8), and 1/e^2 + pi^2/3 - trigamma(8).
        assert_rounds_to(context.digamma(&at(-7)), &signed(-power(2_000_000)), Less);
        assert_rounds_to(context.trigamma(&at(-7)), &power(4_000_000), Less);
        assert_eq!(context.lgamma(&at(1)).unwrap().value, signed(number("-0x12788cfc6fb619p-2000053")));
        assert_eq!(context.lgamma(&at(2)).unwrap().value, signed(number("0xd8773039049e7p-2000053")));
        assert_value(context.lgamma(&beside(-1, sign, 100_000)), "0x10ec2b7d284853p-36");
        assert_value(context.lgamma(&beside(-3, sign, 100_000)), "0x10ec0ed21c4e29p-36");
    }
}

/// Each identity holds to within a few ulps, on both sides of the lengths at which the methods change.
#[test]
fn the_gamma_functions_keep_their_identities_at_great_lengths() -> Result<(), Error> {
    for precision in [1900, 2100, 2700, 9000] {
        let context = nearest(precision);
        let of = |operation, operands: &[&Float]| {
            context.apply(operation, &operands.iter().copied().cloned().collect::<Vec<_>>(), 0).unwrap().value
        };
        let assert_near = |x: Float, y: Float| {
            let difference = of(Operation::Sub, &[&x, &y]).exponent();
            assert!(difference < y.exponent().map(|exponent| exponent + 6 - i64::from(precision)), "{precision}");
        };
        // Reflection, between two positive arguments of full width.
        let x = nearest(precision - 8).rsqrt(&3.into())?.value;
        let (y, pi) = (of(Operation::Sub, &[&Float::ONE, &x]), of(Operation::Acos, &[&-Float::ONE]));
        let both = |join, operation| of(join, &[&of(operation, &[&y]), &of(operation, &[&x])]);
        let product = of(Operation::Div, &[&pi, &of(Operation::Sinpi, &[&x])]);
        assert_near(both(Operation::Add, Operation::Lgamma), of(Operation::Ln, &[&product]));
        assert_near(both(Operation::Add, Operation::Trigamma), of(Operation::Mul, &[&product, &product]));
        assert_near(both(Operation::Mul, Operation::Gamma), product);
        assert_near(both(Operation::Sub, Operation::Digamma), of(Operation::Div, &[&pi, &of(Operation::Tanpi, &[&x])]));
    }
    Ok(())
}

#[test]
fn bessel_functions_of_any_order() -> Result<(), Error> {
    let context = nearest(53);
    for (n, x, j, y) in [
        (2, "1", "0xeb5284afd4df3p-55", "-0xd34991522d091p-51"),
        (5, "10", "-0x1df5ba68683325p-55", "0x1154e316cd618dp-55"),
        (30, "3", "0x6a850ce897eafp-141", "-0x347cbafda9bbbp34"),
        (30, "40", "-0x6a9581d8ddc31p-54", "-0x1d5def662fbb0dp-56"),
        (100, "1000", "0x2fd350a008fb3p-56", "-0x16fa2ae0eda151p-58"),
        (200, "0x1p40", "-0x17d37c55be40b1p-73", "0x92d47012d7fedp-73"),
        (1000, "1", "0x18476ac36fa065p-9582", "-0xdbf5451a15259p9466"),
        (1000, "1000", "0x5b9bc14b84413p-55", "-0x13d5779cc19f9fp-56"),
        (1 << 31, "1", "0xb955c85eebf25p-65621312795", "-0x1c23a575066bb7p65621312658"),
        (1 << 31, "0x1p80", "-0x18ecac1b2efc07p-95", "-0x18c2a20d815e9fp-93"),
    ] {
        let (x, j, y) = (number(x), number(j), number(y));
        let reflected = |value: &Float| if n % 2 == 1 { -value } else { value.clone() };
        assert_eq!([context.jn(n, &x)?.value, context.jn(-n, &-&x)?.value], [j.clone(), j.clone()], "{n}");
        assert_eq!([context.jn(-n, &x)?.value, context.jn(n, &-&x)?.value], [reflected(&j), reflected(&j)], "{n}");
        assert_eq!([context.yn(-n, &x)?.value, context.yn(n, &x)?.value], [reflected(&y), y], "{n}");
    }
    // x^2/8 and x^3/48, less a little.
    assert_rounds_to(context.jn(2, &power(-1 << 40)), &power((-2 << 40) - 3), Greater);
    assert_rounds_to(context.jn(3, &Float::from(-3).scale(-1 << 40)?), &Float::from(-9).scale((-3 << 40) - 4)?, Less);
    Ok(())
}

#[test]
fn huge_orders_are_far_out_of_range_or_refused() -> Result<(), Error> {
    let (double, unbounded) = (Context::ieee(Format::Binary64, Round::Up), nearest(53));
    let (overflow, underflow) = (Flags::INEXACT | Flags::OVERFLOW, Flags::INEXACT | Flags::UNDERFLOW);
    for (n, x) in [(i64::from(i32::MAX), 2_000_000_000.into()), (i64::MAX, power(62)), (201, Float::ONE)] {
        let (j, y) = (double.jn(n, &x)?, double.yn(n, &x)?);
        assert_eq!((j.value, j.flags), (double.min_positive(), underflow));
        assert_eq!((y.value, y.flags), (-double.max_finite(), overflow));
        assert_eq!(double.yn(-n, &x)?.value, Float::INFINITY);
    }
    for (n, x) in [(i64::MIN, Float::ONE), (2, power(-MAX_EXPONENT)), (64, power(-MAX_EXPONENT / 63))] {
        assert_eq!((unbounded.jn(n, &x)?.flags, unbounded.yn(n, &x)?.flags), (underflow, overflow));
    }
    for (n, x) in [(1 << 20, power(20)), (i64::MAX, power(200)), (1 << 31, power(40))] {
        assert_eq!([double.jn(n, &x), double.yn(n, &x)], [Err(Error::OrderTooLarge), Err(Error::OrderTooLarge)]);
    }
    Ok(())
}

#[test]
fn lgamma_gives_the_sign_of_gamma() -> Result<(), Error> {
    for (x, sign) in [("0", 1), ("-0", -1), ("2.5", 1), ("-0x1p-99", -1), ("-1.5", 1), ("-2.5", -1), ("inf", 1)] {
        assert_eq!(nearest(53).lgamma_r(&number(x))?.1.value, sign.into(), "{x}");
    }
    assert_eq!(nearest(53).lgamma_r(&beside(-4, -1, 300))?.1.value, -Float::ONE);
    Ok(())
}
