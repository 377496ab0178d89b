//! Remainders, roundings to integers, neighbours and the parts of a number.

use lastbit::{Context, Error, Flags, Float, Format, MAX_EXPONENT, Operation, Round, Rounded};
use proptest::num::f64::ANY;
use proptest::prelude::*;
use rug::ops::Pow;
use rug::{Integer, Rational};

use crate::exact::{assert_same, contexts, floats, fraction, integer, rounded, scaled};
use crate::seeded;

const BINARY64: Context = Context::ieee(Format::Binary64, Round::NearestEven);

/// The rounding of a result whose zero has the sign of `x`.
fn signed_like(context: Context, exact: &Rational, x: &Float) -> Rounded {
    let zero = if x.is_sign_negative() { Round::Down } else { Round::Up };
    rounded(if *exact == 0 { context.with_rounding(zero) } else { context }, exact)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn remainders_are_those_of_exact_fractions(context in contexts(), x in floats(), y in floats(), halves in 0..40u32) {
        let multiple = Context::unbounded(1 << 13, Round::Up)?.mul(&y, &(f64::from(halves) / 2.0).into())?.value;
        for x in [x, multiple] {
            let (a, b) = (fraction(&x), fraction(&y));
            let [cut, nearest] = [Round::TowardZero, Round::NearestEven].map(|round| integer(&(a.clone() / &b), round));
            let rest = |n: &Integer| signed_like(context, &(a.clone() - b.clone() * n), &x);
            assert_same(&context.fmod(&x, &y)?, &rest(&cut));
            let (remainder, low_bits) = context.remquo(&x, &y)?;
            assert_same(&remainder, &rest(&nearest));
            prop_assert_eq!(low_bits.value, scaled(&(nearest % 8), 0));
        }
    }

    #[test]
    fn conversions_to_integers_keep_to_their_types(context in contexts(), x in floats(), exponent in -2..66i64) {
        let x = x.scale(exponent - x.exponent().unwrap())?;
        let n = integer(&fraction(&x), context.rounding());
        for (quiet, noticing, fits) in [
            (Operation::ToI32, Operation::ToI32Exact, n.to_i32().is_some()),
            (Operation::ToU32, Operation::ToU32Exact, n.to_u32().is_some()),
            (Operation::ToI64, Operation::Llrint, n.to_i64().is_some()),
            (Operation::ToU64, Operation::ToU64Exact, n.to_u64().is_some()),
        ] {
            for (operation, inexact) in [(quiet, false), (noticing, !x.is_integer())] {
                let result = context.apply(operation, std::slice::from_ref(&x), 0)?;
                let raised = if inexact { Flags::INEXACT } else { Flags::NONE };
                let (value, flags) = if fits { (scaled(&n, 0), raised) } else { (Float::NAN, Flags::INVALID) };
                prop_assert!(result.value.is_identical(&value) && result.flags == flags, "{operation}: {result:?}");
            }
        }
    }

    #[test]
    fn binary64_results_are_those_of_the_standard_library(x in ANY, y in ANY, scale in -60..60i32) {
        use Operation::*;
        let moderate = f64::from_bits(x.to_bits() & !(0x7ff << 52) | 1023 << 52) * 2f64.powi(scale);
        for x in [x, moderate].into_iter().filter(|x| !x.is_nan() && !y.is_nan()) {
            let unary = [
                (Ceil, x.ceil()), (Floor, x.floor()), (Trunc, x.trunc()), (Roundaway, x.round()),
                (Roundeven, x.round_ties_even()), (Rint, x.round_ties_even()),
                (Nextup, x.next_up()), (Nextdown, x.next_down()), (Fabs, x.abs()), (Neg, -x),
            ];
            let truth = |holds: bool| f64::from(u8::from(holds));
            let binary = [
                (Fmod, x % y), (Copysign, x.copysign(y)),
                (Eq, truth(x == y)), (Le, truth(x <= y)), (Isgreater, truth(x > y)),
            ];
            for (operation, expected) in unary.into_iter().chain(binary) {
                let result = BINARY64.apply(operation, &[x.into(), y.into()][..operation.operands().floats()], 0)?;
                prop_assert!(result.value.is_identical(&expected.into()), "{operation}: {result:?}");
            }
        }
    }

    #[test]
    fn the_parts_of_a_number_make_it_up(x in floats()) {
        let wide = Context::unbounded(1 << 13, Round::NearestEven)?;
        let ((significand, exponent), (part, whole)) = (wide.frexp(&x)?, wide.modf(&x)?);
        prop_assert_eq!(significand.value.exponent(), Some(-1));
        prop_assert_eq!(&wide.scalbn(&significand.value, exponent.value.to_i64(Round::Up).unwrap())?.value, &x);
        prop_assert_eq!(fraction(&wide.logb(&x)?.value), fraction(&exponent.value) - 1);
        prop_assert_eq!(fraction(&whole.value), fraction(&x).trunc());
        prop_assert_eq!(fraction(&part.value), fraction(&x).rem_trunc());
    }

    #[test]
    fn compound_interest_is_rounded_once(context in contexts(), x in floats(), n in -6..7i32) {
        let base: Rational = fraction(&x) + 1;
        prop_assume!(base > 0);
        assert_same(&context.compoundn(&x, n.into())?, &rounded(context, &base.pow(n)));
    }
}

#[test]
fn a_huge_gap_between_exponents_costs_nothing() -> Result<(), Error> {
    let [huge, divisor] = [Float::ONE.scale(MAX_EXPONENT)?, Float::from(7).scale(-MAX_EXPONENT)?];
    // 2^3 is 1 modulo 7, and 2^63 is 2 modulo 3.
    assert_eq!(BINARY64.fmod(&huge, &7.into())?.value, 2.into());
    let unbounded = Context::unbounded(53, Round::NearestEven)?;
    assert_eq!(unbounded.remainder(&huge, &divisor)?.value, Float::from(-3).scale(-MAX_EXPONENT)?);
    assert_eq!(unbounded.fmod(&divisor, &huge)?.value, divisor);
    Ok(())
}

#[test]
fn a_step_out_of_the_normal_range_raises_its_flags() -> Result<(), Error> {
    let flags = |x: f64, y: f64| Ok::<_, Error>(BINARY64.nextafter(&x.into(), &y.into())?.flags.to_string());
    let steps = [
        flags(f64::MAX, f64::INFINITY)?,
        flags(f64::MIN_POSITIVE, 0.0)?,
        flags(0.0, -1.0)?,
        flags(5e-324, 5e-324)?,
        flags(f64::INFINITY, 0.0)?,
    ];
    assert_eq!(steps, ["xo", "xu", "xu", "-", "-"]);
    Ok(())
}

#[test]
fn an_infinity_outweighs_a_quiet_nan_in_a_norm() -> Result<(), Error> {
    let terms = [Float::NAN, Float::NEG_INFINITY];
    assert_eq!([BINARY64.sum_abs(&terms)?.value, BINARY64.sum_sqr(&terms)?.value], [Float::INFINITY, Float::INFINITY]);
    assert!(BINARY64.sum(&terms)?.value.is_nan());
    Ok(())
}

#[test]
fn a_call_of_the_wrong_shape_is_refused() {
    let refusal = |operation, operands: &[Float]| BINARY64.apply(operation, operands, 0).unwrap_err().to_string();
    assert_eq!(refusal(Operation::FromU32, &[(-1).into()]), "the operand is not an integer from 0 to 4294967295");
    assert_eq!(refusal(Operation::Dot, &[Float::ONE]), "expected 2 operands, found 1");
    for &operation in Operation::ALL {
        let pair = BINARY64.apply_pair(operation, &vec![Float::ONE; operation.operands().floats()], 0);
        assert_eq!(pair.err(), (operation.results().count() == 1).then_some(Error::OneResult { operation }));
    }
}
