//! Faults of float libraries.

use std::collections::BTreeSet;

use lastbit::Operation::{self, *};
use lastbit::judge::{Class, EngineError, Engines, FloatCall, FloatClaims, FloatEngine, Native};
use lastbit::{Context, Flags, Float, Operands, Round, Rounded};

use crate::assert_caught_in;

type Answer = Result<Rounded, EngineError>;

struct Faulty<F>(F);

impl<F: FnMut(FloatCall<'_>) -> Answer> FloatEngine for Faulty<F> {
    fn claims(&self) -> FloatClaims {
        FloatClaims::default()
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Answer {
        self.0(*call)
    }
}

fn caught(file: &str, class: Class, fault: impl FnMut(FloatCall<'_>) -> Answer + 'static) -> BTreeSet<String> {
    crate::caught(Engines::default().floats(Faulty(fault)), &format!("hard/{file}.txt"), class)
}

fn native(call: FloatCall<'_>) -> Answer {
    Native.evaluate(&call)
}

/// The call with `extra` more bits, no exponent range and another rounding.
fn wider(call: FloatCall<'_>, extra: u32, round: Round) -> Answer {
    native(FloatCall { context: Context::unbounded(call.context.precision() + extra, round)?, ..call })
}

fn all_but(left_out: &[Operation]) -> impl Iterator<Item = &Operation> {
    Operation::VERSION_1.iter().filter(move |operation| !left_out.contains(operation))
}

/// The operations whose results can be ties.
const TIES: [Operation; 16] =
    [Add, Sub, Mul, Div, Fma, Round, Sqrt, Cbrt, Hypot, Rootn, Pown, Pow, Exp10, Log2, Log10, Gamma];

#[test]
fn double_rounding() {
    let fault = |call: FloatCall<'_>| Ok(call.context.round(&wider(call, 11, call.context.rounding())?.value)?);
    assert_caught_in(&caught("hard-to-round", Class::Misrounded, fault), Operation::VERSION_1);
}

#[test]
fn a_fixed_number_of_guard_bits() {
    let fault = |call: FloatCall<'_>| Ok(call.context.round(&wider(call, 64, Round::NearestEven)?.value)?);
    assert_caught_in(&caught("hard-to-round", Class::Misrounded, fault), Operation::VERSION_1);
}

#[test]
fn a_tiny_argument_without_its_hair() {
    let fault = |call: FloatCall<'_>| Ok(call.context.round(&wider(call, 1000, Round::NearestEven)?.value)?);
    let near_x_or_1 =
        [Exp, Exp2, Exp10, Expm1, Log1p, Sin, Cos, Tan, Sec, Cospi, Asin, Atan, Sinh, Cosh, Tanh, Sech, Erfc, J0];
    assert_caught_in(&caught("tiny", Class::Misrounded, fault), near_x_or_1);
}

#[test]
fn ties_broken_the_wrong_way() {
    for (asked, used) in [(Round::NearestEven, Round::NearestAway), (Round::NearestAway, Round::NearestEven)] {
        let fault = move |call: FloatCall<'_>| {
            let rounding = if call.context.rounding() == asked { used } else { call.context.rounding() };
            native(FloatCall { context: call.context.with_rounding(rounding), ..call })
        };
        assert_caught_in(&caught("exact", Class::Misrounded, fault), TIES);
    }
}

#[test]
fn refinement_that_never_settles_on_an_exact_result() {
    let fault = |call: FloatCall<'_>| match wider(call, 1, Round::TowardZero)?.ternary {
        std::cmp::Ordering::Equal => Err(EngineError::Hang("still refining".into())),
        _ => native(call),
    };
    assert_caught_in(&caught("exact", Class::Hang, fault), TIES.iter().chain(&[Rsqrt, Exp2, Sinpi, Cospi, Tanpi]));
}

#[test]
fn operands_rounded_to_the_context_first() {
    let fault = |call: FloatCall<'_>| {
        let nearest = call.context.with_rounding(Round::NearestEven);
        let operands =
            call.operands.iter().map(|x| Ok(nearest.round(x)?.value)).collect::<Result<Vec<_>, EngineError>>()?;
        native(FloatCall { operands: &operands, ..call })
    };
    assert_caught_in(&caught("wide", Class::Misrounded, fault), Operation::VERSION_1);
}

#[test]
fn a_far_smaller_operand_ignored() {
    let fault = |call: FloatCall<'_>| {
        let top = call.operands.iter().filter_map(Float::exponent).max().unwrap_or(0);
        let negligible =
            |x: &Float| x.exponent().is_some_and(|e| top - e > 2 * i64::from(call.context.precision()) + 64);
        let operands: Vec<_> =
            call.operands.iter().map(|x| if negligible(x) { Float::ZERO } else { x.clone() }).collect();
        native(FloatCall { operands: &operands, ..call })
    };
    assert_caught_in(&caught("far-apart", Class::Misrounded, fault), [Add, Sub, Fma, Hypot, Pow]);
}

#[test]
fn an_fma_that_rounds_its_product() {
    let fault = |call: FloatCall<'_>| match call.operands {
        [x, y, z] => Ok(call.context.add(&call.context.mul(x, y)?.value, z)?),
        _ => native(call),
    };
    assert_caught_in(&caught("zeros-and-poles", Class::Misrounded, fault), [Fma]);
}

#[test]
fn half_turns_multiplied_by_a_rounded_pi() {
    let fault = |call: FloatCall<'_>| {
        let working = Context::unbounded(call.context.precision() + 8, Round::NearestEven)?;
        let turned = |x| Ok::<_, EngineError>([working.mul(&working.pi()?.value, x)?.value]);
        let operation = match call.operation {
            Sinpi => Sin,
            Cospi => Cos,
            Tanpi => Tan,
            _ => return native(call),
        };
        native(FloatCall { operation, operands: &turned(&call.operands[0])?, ..call })
    };
    assert_caught_in(&caught("zeros-and-poles", Class::Misrounded, fault), [Sinpi, Cospi, Tanpi]);
}

#[test]
fn a_short_pi() {
    const PERIODIC: [Operation; 6] = [Sin, Cos, Tan, Sec, Csc, Cot];
    let fault = |call: FloatCall<'_>| {
        let x = &call.operands[0];
        let Some(size @ 2..) = x.exponent().filter(|_| PERIODIC.contains(&call.operation)) else { return native(call) };
        // Enough bits for the size of x and for the result, but none for what cancels next to a multiple of pi/2.
        let bits = size as u32 + call.context.precision() + 20;
        let turn = Context::unbounded(bits, Round::NearestEven)?.pi()?.value.scale(1)?;
        let exact = Context::unbounded(4 * bits + 200, Round::NearestEven)?;
        let turns = exact.div(x, &turn)?.value.round_to_integer(Round::NearestEven);
        native(FloatCall { operands: &[exact.fma(&-turns, &turn, x)?.value], ..call })
    };
    assert_caught_in(&caught("huge", Class::Misrounded, fault), PERIODIC);
}

#[test]
fn a_lost_sign_of_zero() {
    let fault = |call: FloatCall<'_>| {
        native(call)
            .map(|result| if result.value.is_zero() { Rounded { value: Float::ZERO, ..result } } else { result })
    };
    let odd = [
        Sqrt, Cbrt, Expm1, Log1p, Sin, Tan, Sinpi, Tanpi, Asin, Atan, Sinh, Tanh, Asinh, Atanh, Csch, Acoth, Erf, Li2,
        J1,
    ];
    let others =
        Operation::VERSION_1.iter().filter(|operation| operation.operands() != Operands::One && **operation != Hypot);
    assert_caught_in(&caught("special-values", Class::ZeroSign, fault), odd.iter().chain(others));
}

fn losing(flag: Flags) -> impl FnMut(FloatCall<'_>) -> Answer {
    move |call| native(call).map(|result| Rounded { flags: result.flags & (Flags::ALL ^ flag), ..result })
}

#[test]
fn a_lost_inexact_flag() {
    assert_caught_in(&caught("precisions", Class::Flag, losing(Flags::INEXACT)), Operation::VERSION_1);
}

#[test]
fn a_lost_underflow_flag() {
    let operations = [Add, Mul, Div, Fma, Round, Hypot, Pown, Pow, Exp, Exp2, Exp10, Sin, Atan2, Sech, Erfc, Gamma, J1];
    assert_caught_in(&caught("thresholds", Class::Flag, losing(Flags::UNDERFLOW)), operations);
}

#[test]
fn a_lost_overflow_flag() {
    let operations = [Add, Mul, Div, Fma, Round, Hypot, Pown, Pow, Exp, Exp2, Exp10, Expm1, Sinh, Cosh, Csc, Gamma, Y1];
    assert_caught_in(&caught("thresholds", Class::Flag, losing(Flags::OVERFLOW)), operations);
}

#[test]
fn a_lost_division_by_zero_flag() {
    let operations =
        [Div, Rsqrt, Rootn, Pown, Pow, Ln, Log1p, Csc, Cot, Tanpi, Coth, Atanh, Gamma, Lgamma, Trigamma, Y0];
    assert_caught_in(&caught("special-values", Class::Flag, losing(Flags::DIVIDE_BY_ZERO)), operations);
}

#[test]
fn a_lost_invalid_flag() {
    let operations =
        [Add, Mul, Div, Fma, Sqrt, Rootn, Pow, Ln, Log1p, Sin, Sinpi, Asin, Acosh, Atanh, Acoth, Gamma, Y0];
    assert_caught_in(&caught("special-values", Class::Flag, losing(Flags::INVALID)), operations);
}

#[test]
fn a_ternary_value_that_compares_magnitudes() {
    let fault = |call: FloatCall<'_>| {
        let result = native(call)?;
        let ternary = if result.value.is_sign_negative() { result.ternary.reverse() } else { result.ternary };
        Ok(Rounded { ternary, ..result })
    };
    let positive = [Sqrt, Rsqrt, Hypot, Pow, Exp, Exp2, Exp10, Acos, Acot, Cosh, Sech, Acosh, Erfc, Trigamma];
    assert_caught_in(&caught("hard-to-round", Class::Flag, fault), all_but(&positive));
}

fn is_subnormal(context: Context, x: &Float) -> bool {
    context.format().zip(x.exponent()).is_some_and(|(format, exponent)| exponent < 1 - format.max_exponent())
}

#[test]
fn subnormals_flushed_to_zero() {
    let fault = |call: FloatCall<'_>| {
        let result = native(call)?;
        Ok(if is_subnormal(call.context, &result.value) { Rounded { value: Float::ZERO, ..result } } else { result })
    };
    let operations = [Add, Mul, Div, Fma, Round, Sqrt, Hypot, Pown, Pow, Exp, Exp2, Exp10, Sin, Atan2, Erfc, Gamma];
    assert_caught_in(&caught("thresholds", Class::Misrounded, fault), operations);
}

#[test]
fn subnormals_rounded_twice() {
    let fault = |call: FloatCall<'_>| Ok(call.context.round(&wider(call, 0, call.context.rounding())?.value)?);
    assert_caught_in(&caught("thresholds", Class::Misrounded, fault), [Mul, Div, Fma, Round, Exp, Pow]);
}

#[test]
fn tininess_before_rounding() {
    let fault = |call: FloatCall<'_>| {
        let result = native(call)?;
        let tiny = result.ternary.is_ne() && is_subnormal(call.context, &wider(call, 0, Round::TowardZero)?.value);
        Ok(if tiny { Rounded { flags: result.flags | Flags::UNDERFLOW, ..result } } else { result })
    };
    assert_caught_in(&caught("thresholds", Class::Flag, fault), [Mul, Div, Fma, Round, Exp, Pow]);
}

#[test]
fn precision_rounded_up_to_two_bits() {
    let fault = |call: FloatCall<'_>| wider(call, u32::from(call.context.precision() == 1), call.context.rounding());
    assert_caught_in(&caught("precisions", Class::Misrounded, fault), [Add, Mul, Div, Sqrt, Exp, Ln, Sin, Atan, Gamma]);
}

#[test]
fn no_guard_bit_at_a_limb_boundary() {
    let fault = |call: FloatCall<'_>| {
        let spare = call.context.precision().next_multiple_of(64) - call.context.precision();
        if spare == 0 { wider(call, 0, Round::TowardZero) } else { native(call) }
    };
    assert_caught_in(&caught("precisions", Class::Misrounded, fault), [Exp, Ln, Sin, Atan]);
}
