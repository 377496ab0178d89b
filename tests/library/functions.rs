//! Tables of Rust functions.

use lastbit::judge::FloatEngine;
use lastbit::library::{Bits, Functions};
use lastbit::{Context, Flags, Float, Format, Operation, Round};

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
