//! rustc_apfloat, a soft-float: functions that take a rounding and return flags, in eight formats.

use lastbit::judge::Engines;
use lastbit::library::{Bits, Functions};
use lastbit::{Flags, Format, Round};
use rustc_apfloat::{self as apfloat, Float, FloatConvert, Status, StatusAnd, ieee};

const ROUNDINGS: [(Round, apfloat::Round); 5] = [
    (Round::NearestEven, apfloat::Round::NearestTiesToEven),
    (Round::NearestAway, apfloat::Round::NearestTiesToAway),
    (Round::TowardZero, apfloat::Round::TowardZero),
    (Round::Up, apfloat::Round::TowardPositive),
    (Round::Down, apfloat::Round::TowardNegative),
];

const FLAGS: [(Flags, Status); 5] = [
    (Flags::INEXACT, Status::INEXACT),
    (Flags::UNDERFLOW, Status::UNDERFLOW),
    (Flags::OVERFLOW, Status::OVERFLOW),
    (Flags::DIVIDE_BY_ZERO, Status::DIV_BY_ZERO),
    (Flags::INVALID, Status::INVALID_OP),
];

struct Adapter;

fn mode(round: Round) -> apfloat::Round {
    ROUNDINGS.into_iter().find(|(ours, _)| *ours == round).expect("only claimed roundings are sent").1
}

fn flagged<T>(StatusAnd { status, value }: StatusAnd<T>) -> (T, Flags) {
    let raised = FLAGS.into_iter().filter(|(_, theirs)| status.contains(*theirs));
    (value, raised.fold(Flags::NONE, |flags, (ours, _)| flags | ours))
}

fn arithmetic<T: Float + Bits<Adapter>>(functions: Functions) -> Functions {
    functions
        .add("add", |x: T, y: T, round: Round| flagged(x.add_r(y, mode(round))))
        .add("sub", |x: T, y: T, round: Round| flagged(x.sub_r(y, mode(round))))
        .add("mul", |x: T, y: T, round: Round| flagged(x.mul_r(y, mode(round))))
        .add("div", |x: T, y: T, round: Round| flagged(x.div_r(y, mode(round))))
        .add("fma", |x: T, y: T, z: T, round: Round| flagged(x.mul_add_r(y, z, mode(round))))
        .add("fmod", |x: T, y: T| flagged(x.c_fmod(y)))
        .add("remainder", |x: T, y: T| flagged(x.ieee_rem(y)))
        .add("rint", |x: T, round: Round| flagged(x.round_to_integral(mode(round))))
        .add("nextup", |x: T| flagged(x.next_up()))
        .add("from_i64", |n: i64, round: Round| flagged(T::from_i128_r(n.into(), mode(round))))
        .add("to_i64_exact", |x: T, round: Round| flagged(x.to_i128_r(64, mode(round), &mut false).map(|n| n as i64)))
}

fn conversion<From, To>(functions: Functions) -> Functions
where
    From: FloatConvert<To> + Bits<Adapter>,
    To: Float + Bits<Adapter>,
{
    if From::FORMAT == To::FORMAT {
        return functions;
    }
    functions.add("round", |x: From, round: Round| flagged(x.convert_r(mode(round), &mut false)))
}

macro_rules! types {
    ($($type:ident: $format:ident,)*) => {
        $(impl Bits<Adapter> for ieee::$type {
            const FORMAT: Format = Format::$format;

            fn from_bits(bits: u128) -> Self {
                Float::from_bits(bits)
            }

            fn to_bits(self) -> u128 {
                Float::to_bits(self)
            }
        })*

        fn table() -> Functions {
            let steps = [$(
                arithmetic::<ieee::$type>,
                conversion::<ieee::Double, ieee::$type>,
                conversion::<ieee::Quad, ieee::$type>,
            )*];
            steps.into_iter().fold(Functions::new(), |functions, add| add(functions))
        }
    };
}

types! {
    Half: Binary16,
    BFloat: Bfloat16,
    Single: Binary32,
    Double: Binary64,
    X87DoubleExtended: Binary80,
    Quad: Binary128,
    Float8E5M2: E5m2,
    Float8E4M3FN: E4m3,
}

fn main() -> std::io::Result<()> {
    let functions = table().roundings(ROUNDINGS.map(|(ours, _)| ours)).signalling_nans(true);
    lastbit::pipe::serve(|| Engines::default().floats(functions.clone()))
}
