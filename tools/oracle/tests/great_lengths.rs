//! The engine's methods for tens of thousands of bits, which the soak's default precisions do not reach.

use lastbit::Operation::{self, *};
use lastbit::{Context, Float, Round};

fn assert_agrees(context: Context, operation: Operation, x: &Float) {
    let operands = std::slice::from_ref(x);
    let expected = lastbit_oracle::evaluate(context, operation, operands, 0).expect("the operand is moderate");
    let agrees = context.apply(operation, operands, 0) == Ok(expected);
    assert!(agrees, "{operation} of about {} at {} bits", x.to_f64(Round::NearestEven), context.precision());
}

#[test]
fn short_arguments_agree_with_mpfr() {
    let context = Context::unbounded(35_000, Round::Up).unwrap();
    for x in [
        "0x1.8p0",
        "-0x1.fffffffffffffffep-1",
        "-0x1.234p-20",
        "0x1.921fb54442d18p1",
        "-0x1.abcdefp24",
        "7",
        "0.5",
        "-0.75",
        "0.46875",
    ] {
        for operation in [Exp, Expm1, Sin, Cos, Tan, Csc, Cot] {
            assert_agrees(context, operation, &x.parse().unwrap());
        }
    }
}

#[test]
fn arguments_of_a_few_pieces_agree_with_mpfr() {
    let context = Context::unbounded(205_000, Round::Down).unwrap();
    let root = |bits| Context::unbounded(bits, Round::Up).unwrap().sqrt(&Float::from(11)).unwrap().value;
    let sparse = context.add(&Float::ONE, &root(70_000).scale(-40_000).unwrap()).unwrap().value;
    for x in [root(113), -root(500), sparse] {
        for operation in [Exp, Sin, Tan] {
            assert_agrees(context, operation, &x);
        }
    }
}

/// The first length goes from no tables to the widest ones as the calls come; the second has none.
#[test]
fn long_arguments_agree_with_mpfr() {
    for (bits, calls) in [(36_000, 8), (205_000, 1)] {
        let context = Context::unbounded(bits, Round::NearestEven).unwrap();
        for n in 0..calls {
            let x = context.sqrt(&(0.3 + 1.7 * f64::from(n)).into()).unwrap().value;
            for operation in [Exp, Ln, Sin, Atan] {
                assert_agrees(context, operation, &x);
            }
        }
    }
}

#[test]
fn stirling_s_later_coefficients_agree_with_mpfr() {
    assert_agrees(Context::unbounded(6000, Round::Down).unwrap(), Lgamma, &3.25.into());
}
