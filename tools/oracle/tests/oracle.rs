//! The oracle against other ways to the same answers, and the generators against what they promise.

use lastbit::{Flags, Format, Operation, Round, Tininess};
use lastbit_oracle::generate::{self, Draw, Family, Request, Targets};
use lastbit_oracle::rows::{RowFormat, question};
use lastbit_oracle::{Input, Target, Truth, Undecided, Value, direction, mpfr};
use rug::Float;

fn inputs(family: Family, operations: &[Operation], round: Round, count: usize) -> Vec<Input> {
    let (targets, mut draw) = (Targets::UpTo(200, &Format::VERSION_1), Draw::new(7, "tests"));
    let operations = operations.iter().filter(|&&operation| family.applies(operation, &targets));
    let requests = operations.map(|&operation| Request { operation, round, targets: &targets });
    requests
        .flat_map(|request| std::iter::repeat_n(request, count))
        .map(|request| generate::next(family, &mut draw, &request))
        .collect()
}

fn exact(text: &str) -> Float {
    mpfr::widen_exponent_range();
    Float::with_val(200, Float::parse_radix(text, 16).unwrap())
}

/// The row for a question whose numbers are in MPFR's hexadecimal form.
fn row(operation: Operation, target: &str, round: Round, operands: &[&str]) -> Result<String, Undecided> {
    let input = Input::new(operation, target.parse().unwrap(), operands.iter().map(|x| exact(x)).collect::<Vec<_>>());
    Ok(RowFormat::Ieee.row(&input, round, &Truth::of(&input)?.round(round)))
}

#[test]
fn a_root_that_mpfr_calls_exact_is_rounded_up() {
    let power = |exponent: i32| Float::with_val(447, 1) << exponent;
    let root = power(0) + power(-192);
    let input = Input::new(Operation::Sqrt, Target::Unbounded(445), [root.clone().square() + power(-446)]);
    assert_eq!(Truth::of(&input).unwrap().round(Round::Up).value, Value::from(&(root + power(-444))));
}

#[test]
fn rounding_one_evaluation_agrees_with_mpfr_in_each_of_its_modes() {
    let mut compared = 0;
    for family in [Family::Ordinary, Family::Exact, Family::HardToRound, Family::Thresholds, Family::Tiny] {
        for input in inputs(family, Operation::VERSION_1, Round::NearestEven, 12) {
            let Ok(truth) = Truth::of(&input) else { continue };
            for (round, mode) in Round::VERSION_1.into_iter().filter_map(|round| Some((round, direction(round)?))) {
                let (answer, target) = (truth.round(round), input.target);
                let mut value = Float::new(target.precision());
                let Some(mut ternary) = mpfr::call(input.operation, &mut value, &input.operands, input.integer, mode)
                else {
                    continue;
                };
                let exponent = mpfr::exponent(&value).unwrap_or(0);
                if exponent > target.max_exponent() || exponent.abs() >= mpfr::MAX_EXPONENT {
                    assert!(!(answer.flags & (Flags::OVERFLOW | Flags::UNDERFLOW)).is_empty());
                    continue;
                }
                // rug leaves alone what lies under the smallest subnormal.
                if exponent < target.least_exponent() || (value.is_infinite() && ternary.is_ne()) {
                    continue;
                }
                if exponent < target.min_exponent() {
                    ternary = value.subnormalize_round(target.min_exponent() as i32 + 1, ternary, mode);
                    assert_eq!(answer.flags.contains(Flags::UNDERFLOW), ternary.is_ne());
                }
                assert_eq!(
                    (answer.value, answer.ternary),
                    (Value::from(&value), ternary),
                    "{}",
                    question(&input, round, Tininess::AfterRounding)
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 10_000, "{compared}");
}

#[test]
fn rules_that_mpfr_does_not_supply() {
    use {Operation::*, lastbit::Round::*};
    for (actual, expected) in [
        (row(Round, "1", NearestEven, &["1.8"]), "round 1 n 0x3p-1 = 0x1p1 1 x"),
        (row(Round, "2", NearestEven, &["-5"]), "round 2 n -0x5p0 = -0x1p2 1 x"),
        (row(Round, "2", NearestAway, &["-5"]), "round 2 na -0x5p0 = -0x3p1 -1 x"),
        (row(Round, "binary16", NearestEven, &["8@-7"]), "round binary16 n 0x1p-25 = 0x0p0 -1 xu"),
        (row(Round, "binary16", NearestAway, &["8@-7"]), "round binary16 na 0x1p-25 = 0x1p-24 1 xu"),
        // Both round to the smallest normal number, but only the first is tiny at 11 bits.
        (row(Round, "binary16", NearestEven, &["3.ff8@-4"]), "round binary16 n 0x7ffp-25 = 0x1p-14 1 xu"),
        (row(Round, "binary16", NearestEven, &["3.ffc@-4"]), "round binary16 n 0xfffp-26 = 0x1p-14 1 x"),
        (row(Round, "binary16", NearestEven, &["fff0"]), "round binary16 n 0xfffp4 = inf 1 xo"),
        (row(Round, "binary16", Down, &["ffff"]), "round binary16 d 0xffffp0 = 0x7ffp5 -1 x"),
        (row(Round, "binary16", Down, &["10000"]), "round binary16 d 0x1p16 = 0x7ffp5 -1 xo"),
        (row(Round, "3", Odd, &["4.1"]), "round 3 o 0x41p-4 = 0x5p0 1 x"),
        (row(Round, "binary16", Odd, &["10000"]), "round binary16 o 0x1p16 = 0x7ffp5 -1 xo"),
        (row(Round, "e4m3", NearestEven, &["1d0"]), "round e4m3 n 0x1dp4 = 0x7p6 -1 x"),
        (row(Round, "e4m3", NearestEven, &["1d1"]), "round e4m3 n 0x1d1p0 = nan 0 xo"),
        (row(Powr, "5", Up, &["1", "@nan@"]), "powr 5 u 0x1p0 nan = nan 0 -"),
        (row(SumAbs, "5", Up, &["@nan@", "-@inf@"]), "sum_abs 5 u {nan, -inf} = inf 0 -"),
        (row(Lrint, "5", NearestEven, &["-2.8"]), "lrint 5 n -0x5p-1 = -2 1 x"),
        (row(ToU32, "5", Down, &["-0.1"]), "to_u32 5 d -0x1p-4 = nan 0 i"),
        (row(Sub, "5", Down, &["1", "1"]), "sub 5 d 0x1p0 0x1p0 = -0x0p0 0 -"),
        (row(Rsqrt, "5", Up, &["-0"]), "rsqrt 5 u -0x0p0 = -inf 0 z"),
        (row(Sqrt, "5", Up, &["@nan@"]), "sqrt 5 u nan = nan 0 -"),
        (row(Sqrt, "5", Up, &["-1"]), "sqrt 5 u -0x1p0 = nan 0 i"),
        (row(Acoth, "5", Up, &["-1"]), "acoth 5 u -0x1p0 = -inf 0 z"),
        (row(Acoth, "2", Up, &["1@100"]), "acoth 2 u 0x1p400 = 0x3p-401 1 x"),
        (row(Trigamma, "5", Up, &["-2"]), "trigamma 5 u -0x1p1 = inf 0 z"),
        (row(Trigamma, "2", Down, &["-1@-100"]), "trigamma 2 d -0x1p-400 = 0x1p800 -1 x"),
        (row(Exp, "2", Down, &["1@16"]), "exp 2 d 0x1p64 = 0x3p4611686018427387903 -1 xo"),
        (row(Exp, "2", Up, &["-1@16"]), "exp 2 u -0x1p64 = 0x1p-4611686018427387904 1 xu"),
    ] {
        assert_eq!(actual.unwrap(), expected);
    }
    assert_eq!(row(Exp2, "2", Up, &["4@15"]), Err(Undecided));
}

#[test]
fn acoth_and_trigamma_agree_with_other_formulas() {
    for family in [Family::Ordinary, Family::ZerosAndPoles, Family::HardToRound] {
        for input in inputs(family, &[Operation::Acoth, Operation::Trigamma], Round::Up, 20) {
            let x = Float::with_val(4000, &input.operands[0]);
            let other = if input.operation == Operation::Acoth {
                ((x.clone() + 1_u8) / (x - 1_u8)).ln() / 2_u8
            } else {
                let step = mpfr::from_parts(&1.into(), -1500);
                ((x.clone() + &step).digamma() - (x - &step).digamma()) / step / 2_u8
            };
            if other.is_normal() {
                let expected = Truth::exactly(other, input.target).round(Round::Up);
                assert_eq!(
                    Truth::of(&input).unwrap().round(Round::Up),
                    expected,
                    "{}",
                    question(&input, Round::Up, Tininess::AfterRounding)
                );
            }
        }
    }
}

/// The share of `inputs` whose result, truncated `extra` bits past its precision, is a rounding boundary or the
/// number before one.
fn share_at_boundary(inputs: &[Input], extra: u32) -> f64 {
    let at_boundary = |input: &&Input| {
        let precision = input.target.precision();
        let wider = Input { target: Target::Unbounded(precision + extra), ..(*input).clone() };
        let truth = Truth::of(&wider).unwrap();
        let width = |round| mpfr::width(&truth.round(round).value.to_mpfr().unwrap());
        width(Round::Down).min(width(Round::Up)) <= precision + 1
    };
    inputs.iter().filter(at_boundary).count() as f64 / inputs.len() as f64
}

#[test]
fn hard_cases_lie_next_to_a_boundary_and_exact_ones_on_it() {
    for &operation in Operation::VERSION_1 {
        let hard = inputs(Family::HardToRound, &[operation], Round::NearestEven, 20);
        assert!(share_at_boundary(&hard, 16) > 0.5, "{operation}");
        let exact = inputs(Family::Exact, &[operation], Round::NearestEven, 20);
        assert!(exact.is_empty() || share_at_boundary(&exact, 500) > 0.7, "{operation}");
    }
    let ordinary = inputs(Family::Ordinary, &[Operation::Exp], Round::NearestEven, 100);
    assert!(share_at_boundary(&ordinary, 16) < 0.2);
}

#[test]
fn lgamma_of_huge_numbers_agrees_with_mpfr_and_never_stalls() {
    let x = mpfr::scaled(exact("1.3"), 1 << 31);
    let (mut direct, mode) = (Float::new(80), rug::float::Round::Up);
    mpfr::call(Operation::Lgamma, &mut direct, std::slice::from_ref(&x), 0, mode);
    let truth = |x, bits| Truth::of(&Input::new(Operation::Lgamma, Target::Unbounded(bits), [x])).unwrap();
    assert_eq!(truth(x, 80).round(Round::Up).value, Value::from(&direct));
    // MPFR alone does not return from this one.
    let stalling = mpfr::scaled(exact("abc6b9efdc9cf8ff"), 914_986_295_835_208_016);
    assert_eq!(truth(stalling, 126).round(Round::Up).flags, Flags::INEXACT);
}

#[test]
fn detours_agree_with_mpfr_where_it_still_answers() {
    use Operation::{Atan2pi, Compoundn, Jn, Yn};
    let tiny = |text| mpfr::scaled(exact(text), -5000);
    let bessel = [2, 3, -3, 7]
        .into_iter()
        .flat_map(|n| [(Jn, vec![tiny("3")], n), (Jn, vec![tiny("-1.7")], n), (Yn, vec![tiny("1.7")], n)]);
    let angles = [[exact("1.3"), tiny("1")], [exact("-1.3"), tiny("-1")], [tiny("1"), exact("-1.3")]]
        .map(|point| (Atan2pi, point.into(), 0));
    let compounds = [
        (Compoundn, vec![exact("1.3@100")], -5),
        (Compoundn, vec![exact("1@100")], 3),
        (Compoundn, vec![exact("-0.3")], 1000),
    ];
    for (operation, operands, n) in bessel.chain(angles).chain(compounds) {
        let truth = Truth::of(&Input::new(operation, Target::Unbounded(40), operands.clone()).with_integer(n)).unwrap();
        for round in [Round::Up, Round::NearestEven] {
            let mut direct = Float::new(40);
            let ternary = mpfr::call(operation, &mut direct, &operands, n, direction(round).unwrap());
            assert_eq!(
                (truth.round(round).value, Some(truth.round(round).ternary)),
                (Value::from(&direct), ternary),
                "{operation} {n}"
            );
        }
    }
}

#[test]
fn a_compound_that_mpfr_puts_on_the_wrong_side_is_rounded_up() {
    // 1 + x is 2^52 - 2^-82, so its power is a little above 2^-364.
    let x = exact("1@13") - 1 - mpfr::from_parts(&1.into(), -82);
    let truth = Truth::of(&Input::new(Operation::Compoundn, Target::Unbounded(64), [x]).with_integer(-7)).unwrap();
    assert_eq!(truth.round(Round::Down).value, Value::new(false, 1.into(), -364));
}

#[test]
fn the_kernels_refuse_lengths_that_no_context_has() {
    for limbs in [0, 1 << 19, usize::MAX / 64, usize::MAX - 7, usize::MAX] {
        assert!(lastbit::kernel_enclosure(lastbit::Operation::Exp, &lastbit::Float::ONE, limbs, false).is_none());
    }
}
