//! Tables of Rust functions.

use lastbit::judge::FloatEngine;
use lastbit::library::{Bits, Functions};
use lastbit::{Context, Flags, Float, Format, Operation, Round};

use crate::check_rows;

/// A type of another crate.
type Brain = std::num::Wrapping<u16>;

struct Ours;

impl Bits<Ours> for Brain {
    const FORMAT: Format = Format::Bfloat16;

    fn from_bits(bits: u128) -> Self {
        Self(bits as u16)
    }

    fn to_bits(self) -> u128 {
        self.0.into()
    }
}

fn divide(x: f32, y: f32, round: Round) -> (f32, Flags) {
    let quotient = Context::ieee(Format::Binary32, round).div(&Float::from(x), &Float::from(y)).unwrap();
    (quotient.value.to_f32(round), quotient.flags)
}

fn roots(x: &[f32], y: &mut [f32]) {
    x.iter().zip(y).for_each(|(x, y)| *y = x.sqrt());
}

fn every_shape() -> Functions {
    Functions::new()
        .add("neg", |x: Brain| Brain::from_bits(x.to_bits() ^ 0x8000))
        .add("fma", f64::mul_add)
        .add("modf", |x: f64| (x.fract(), x.trunc()))
        .add("pown", f64::powi)
        .add("round", f64::round)
        .add("round", |x: f64| x as f32)
        .add("from_u64", |n: u64| n as f32)
        .add("lt", |x: f32, y: f32| x < y)
        .add("dot", |x: &[f32], y: &[f32]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f32>())
        .add("sqrtf", roots)
        .add("sub", |x: &[f32], y: &[f32], z: &mut [f32]| (0..z.len()).for_each(|at| z[at] = x[at] - y[at]))
}

#[test]
fn the_claims_follow_from_the_table() {
    let claims = every_shape().claims();
    assert!([Operation::Round, Operation::Roundaway].iter().all(|it| claims.operations.contains(it)));
    assert_eq!((claims.operations.len(), claims.formats.len()), (11, 3));
    assert_eq!((claims.roundings, claims.flags), (vec![Round::NearestEven], Flags::NONE));

    let claims = Functions::new().add("div", divide).claims();
    assert_eq!((claims.roundings.len(), claims.flags), (4, Flags::ALL));
}

#[test]
fn a_function_runs_on_many_operands() {
    let (table, mut results) = (every_shape(), [0; 2]);
    let floats = |values: [f32; 4]| values.map(|x| x.to_bits().into());
    table.function("sub").unwrap().call(Round::NearestEven, &floats([5.0, 1.0, 9.0, 2.0]), &mut results);
    assert_eq!(results, floats([4.0, 7.0, 0.0, 0.0])[..2]);

    let mut results = [0; 2];
    table.function("sqrtf").unwrap().call_u32(Round::NearestEven, &[4f32, 9.0].map(f32::to_bits), &mut results);
    assert_eq!(results.map(f32::from_bits), [2.0, 3.0]);
    table.function("neg").unwrap().call_u32(Round::NearestEven, &[1, 0x8002], &mut results);
    assert_eq!(results, [0x8001, 2]);
}

#[test]
fn a_wrong_entry_says_what_is_wrong() {
    let table = || Functions::new().add("sinf", f32::sin);
    for (refusal, cause) in [
        (table().try_add("sine", f64::sin), "`sine` is neither"),
        (table().try_add("expf", f64::exp), "must be fn(binary32) -> binary32, but this function is fn(binary64) ->"),
        (table().try_add("pow", f64::exp), "must be fn(binary64, binary64) -> binary64"),
        (table().try_add("to_u32", |x: f32| x as i32), "must be fn(binary32) -> u32"),
        (table().try_add("sin", f32::cos), "as `sinf` before it"),
        (table().try_add("div", divide), "`div` returns flags and `sinf` does not"),
    ] {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn each_row_reaches_the_function_of_its_types() {
    let rows = "
        passed      | neg bfloat16 n 3 = -3
        passed      | fma binary64 n 2 3 4 = 10
        misrounded  | fma binary64 n 2 3 4 = 11
        passed      | fma 53 n 2 3 4 = 10
        unsupported | fma 53 n 0x1p-1000 0x1.8p-74 0 = 0x1.8p-1074
        unsupported | fma binary32 n 2 3 4 = 10
        unsupported | fma binary64 u 2 3 4 = 10
        passed      | modf binary64 n 2.5 = 0.5 2
        misrounded  | modf binary64 n 2.5 = 0.5 3
        passed      | pown binary64 n 2 -2 = 0.25
        unsupported | pown binary64 n 1 2147483648 = 1
        passed      | roundaway binary64 n 2.5 = 3
        passed      | round binary64>binary32 n 0x1.0000011p0 = 0x1.000002p0
        passed      | from_u64 binary32 n 18446744073709551615 = 0x1p64
        passed      | lt binary32 n 1 2 = 1
        passed      | dot binary32 n {1, 2} {3, 4} = 11
        passed      | dot binary32 n {1} {3} = 3
        passed      | sub binary32 n 5 3 = 2
        unsupported | sqrt binary32 n 0x1.0000000001p0 = 1
        unsupported | sqrt binary32 n snan = nan";
    check_rows(every_shape(), rows);
}

#[test]
fn roundings_flags_and_tolerances_are_held_to() {
    let rows = "
        passed      | div binary32 o 1 3 = 0x1.555556p-2 1 x
        flag        | div binary32 o 1 3 = 0x1.555556p-2 1 -
        unsupported | div binary32 n 1 3 = 0x1.555556p-2 1 x";
    check_rows(Functions::new().add("div", divide).roundings([Round::Odd]), rows);

    let high = || Functions::new().add("exp2", |x: f64| x.exp2().next_up());
    check_rows(high().ulps(1), "passed | exp2 binary64 n 3 = 8");
    check_rows(high().max_error(0.9), "misrounded | exp2 binary64 n 3 = 8");
}

#[test]
fn one_wrong_lane_fails_the_row() {
    let short = |x: &[f32], y: &mut [f32]| roots(&x[1..], y);
    check_rows(Functions::new().add("sqrtf", short), "error | sqrt binary32 n 0 = 0");
}
