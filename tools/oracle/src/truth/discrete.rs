//! The results that are not one call of MPFR rounded to the target: integers, booleans, neighbours and choices.

use std::cmp::Ordering;

use lastbit::Operation::*;
use lastbit::{Flags, Round};
use rug::float::Special;
use rug::{Float, Integer};

use super::rounding::count_units;
use super::{Kind, Truth};
use crate::{Input, Target, Value, mpfr};

const I32: [i128; 2] = [i32::MIN as i128, i32::MAX as i128];
const U32: [i128; 2] = [0, u32::MAX as i128];
const I64: [i128; 2] = [i64::MIN as i128, i64::MAX as i128];
const U64: [i128; 2] = [0, u64::MAX as i128];

const INVALID: Kind = Kind::Given(Value::Nan, Flags::INVALID);

/// The first result for quiet operands, or `None` if MPFR's function is to be asked.
pub(super) fn first(input: &Input) -> Option<Kind> {
    let (x, y) = (input.operands.first()?, input.operands.last()?);
    let each = |kind: &dyn Fn(Round) -> Kind| Kind::ByRounding(Round::ALL.map(kind).into());
    let noticed = |kind| Kind::InPlaceOf(Box::new(kind), x.clone());
    let converted = |range| each(&|round| to_integer(x, round, range));
    let quiet = |holds: bool| integer(holds.into());
    let signalling = |holds| if x.is_nan() || y.is_nan() { Kind::Invalid(quiet(holds).into()) } else { quiet(holds) };
    Some(match input.operation {
        Ceil => exactly(whole(x, Round::Up)),
        Floor => exactly(whole(x, Round::Down)),
        Trunc => exactly(whole(x, Round::TowardZero)),
        Roundeven => exactly(whole(x, Round::NearestEven)),
        Roundaway => exactly(whole(x, Round::NearestAway)),
        Nearbyint => each(&|round| exactly(whole(x, round))),
        Rint => noticed(each(&|round| exactly(whole(x, round)))),
        Lround | Llround => to_integer(x, Round::NearestAway, I64),
        ToI32 => converted(I32),
        ToU32 => converted(U32),
        ToI64 => converted(I64),
        ToU64 => converted(U64),
        ToI32Exact => noticed(converted(I32)),
        ToU32Exact => noticed(converted(U32)),
        ToI64Exact | Lrint | Llrint => noticed(converted(I64)),
        ToU64Exact => noticed(converted(U64)),
        FromI32 | FromU32 | FromI64 | FromU64 => exactly(if x.is_zero() { x.clone().abs() } else { x.clone() }),
        Eq => quiet(x == y),
        Le => signalling(x <= y),
        Lt => signalling(x < y),
        EqSignaling => signalling(x == y),
        LeQuiet => quiet(x <= y),
        LtQuiet => quiet(x < y),
        Isgreater => quiet(x > y),
        Isgreaterequal => quiet(x >= y),
        Islessgreater => quiet(x.partial_cmp(y).is_some_and(Ordering::is_ne)),
        Isunordered => quiet(x.is_nan() || y.is_nan()),
        Fminimum | Fmaximum | FminimumMag | FmaximumMag if x.is_nan() || y.is_nan() => given(Special::Nan),
        Fmin | Fminimum | FminimumNum => exactly(least(x, y)),
        Fmax | Fmaximum | FmaximumNum => exactly(-least(&x.as_neg(), &y.as_neg())),
        FminimumMag | FminimumMagNum => exactly(by_magnitude(x, y, Ordering::Less).unwrap_or_else(|| least(x, y))),
        FmaximumMag | FmaximumMagNum => {
            exactly(by_magnitude(x, y, Ordering::Greater).unwrap_or_else(|| -least(&x.as_neg(), &y.as_neg())))
        }
        Logb if x.is_zero() => Kind::Given(Value::Infinity { negative: true }, Flags::DIVIDE_BY_ZERO),
        Logb => exactly(mpfr::exponent(x).map_or_else(|| x.clone().abs(), |exponent| Float::with_val(64, exponent))),
        Ilogb => mpfr::exponent(x).map_or(INVALID, integer),
        Frexp => exactly(mpfr::scaled(x.clone(), mpfr::exponent(x).map_or(0, |exponent| -exponent - 1))),
        Modf if x.is_infinite() => exactly(Float::new(1).copysign(x)),
        Modf => exactly(x.clone().fract()),
        Nextup => Kind::Given(neighbour(x, input.target, Round::Up), Flags::NONE),
        Nextdown => Kind::Given(neighbour(x, input.target, Round::Down), Flags::NONE),
        Nextafter | Nexttoward => next_after(x, y, input.target),
        Copysign => exactly(if y.is_nan() { x.clone().abs() } else { x.clone().copysign(y) }),
        Fabs => exactly(x.clone().abs()),
        Neg => exactly(-x.clone()),
        // IEEE 754-2019, 9.4 and 9.2.1.
        SumAbs | SumSqr if input.operands.iter().any(Float::is_infinite) => given(Special::Infinity),
        Powr if *x < 0 => INVALID,
        Powr if y.is_nan() => given(Special::Nan),
        _ => return None,
    })
}

/// The second result for quiet operands, if it is not that of another operation.
pub(super) fn second(input: &Input) -> Kind {
    let x = &input.operands[0];
    match input.operation {
        Frexp => integer(mpfr::exponent(x).map_or(0, |exponent| exponent + 1)),
        Modf => exactly(whole(x, Round::TowardZero)),
        // Gamma is negative between an odd negative integer and the next one above it, and at minus zero.
        LgammaR if x.is_zero() => integer(if x.is_sign_negative() { -1 } else { 1 }),
        LgammaR if x.is_normal() && !x.is_integer() && *x < 0 => {
            integer(if count_units(x, 0, Round::Down).0.is_odd() { -1 } else { 1 })
        }
        LgammaR => integer(1),
        Remquo => match x.clone().remainder_quo31(&input.operands[1]) {
            (remainder, _) if remainder.is_nan() => given(Special::Nan),
            (_, quotient) => integer((quotient % 8).into()),
        },
        operation => unreachable!("the oracle has no second result of {operation}"),
    }
}

fn given(special: Special) -> Kind {
    exactly(Float::with_val(1, special))
}

fn integer(n: i64) -> Kind {
    Kind::Given(Value::new(n < 0, n.into(), 0), Flags::NONE)
}

/// An exact result, which is still to be rounded to the target.
fn exactly(x: Float) -> Kind {
    if x.is_normal() { Kind::Regular(x) } else { Kind::Given((&x).into(), Flags::NONE) }
}

/// The whole number that `round` takes x to. A zero keeps the sign.
fn whole(x: &Float, round: Round) -> Float {
    if x.is_normal() && !x.is_integer() {
        mpfr::from_parts(&count_units(x, 0, round).0, 0).copysign(x)
    } else {
        x.clone()
    }
}

fn to_integer(x: &Float, round: Round, [least, greatest]: [i128; 2]) -> Kind {
    match whole(x, round) {
        n if n.is_zero() => integer(0),
        n if n >= least && n <= greatest => Kind::Given((&n).into(), Flags::NONE),
        _ => INVALID,
    }
}

/// MPFR's minimum, which passes over a NaN and puts -0 below +0.
fn least(x: &Float, y: &Float) -> Float {
    Float::with_val(x.prec().max(y.prec()), x.min_ref(y))
}

fn by_magnitude(x: &Float, y: &Float, side: Ordering) -> Option<Float> {
    x.cmp_abs(y).filter(|order| order.is_ne()).map(|order| if order == side { x } else { y }.clone())
}

/// The next value of the target, up or down: what a number just beyond x rounds to in that direction.
fn neighbour(x: &Float, target: Target, side: Round) -> Value {
    let (negative, up) = (x.is_sign_negative(), side == Round::Up);
    let kind = if x.is_zero() {
        Kind::Minute { negative: !up }
    } else if x.is_infinite() && negative == up {
        Kind::Huge { negative }
    } else {
        let mut beyond = Float::with_val(x.prec().max(target.precision()) + 2, x);
        if up {
            beyond.next_up()
        } else {
            beyond.next_down()
        }
        exactly(beyond)
    };
    Truth { target, kind }.round(side).value
}

/// C17 F.10.8.3.
fn next_after(x: &Float, y: &Float, target: Target) -> Kind {
    let next = match x.partial_cmp(y) {
        None => return given(Special::Nan),
        Some(Ordering::Equal) => return exactly(y.clone()),
        Some(side) => neighbour(x, target, if side.is_lt() { Round::Up } else { Round::Down }),
    };
    let exponent = |coefficient: &Integer, power: i64| power + i64::from(coefficient.significant_bits()) - 1;
    let flags = match &next {
        Value::Finite { coefficient, power } if exponent(coefficient, *power) >= target.min_exponent() => Flags::NONE,
        Value::Finite { .. } | Value::Zero { .. } => Flags::UNDERFLOW | Flags::INEXACT,
        Value::Infinity { .. } | Value::Nan | Value::SignallingNan => Flags::OVERFLOW | Flags::INEXACT,
    };
    Kind::Given(next, flags)
}
