//! The parts of MPFR that rug leaves out: 64-bit exponents, the flags, and its functions as a table.
#![allow(unsafe_code)]

use std::cmp::Ordering;
use std::ffi::c_int;

use gmp_mpfr_sys::mpfr::{self, mpfr_t, rnd_t};
use lastbit::Operation;
use rug::float::Round as Direction;
use rug::{Float, Integer};

// SAFETY, for the whole module: every pointer comes from a live rug value, and results are borrowed exclusively.
// The exponent range and the flags are MPFR's thread-local state.

/// The largest floor(log2|x|) that MPFR holds.
pub const MAX_EXPONENT: i64 = (1 << 62) - 2;
/// The smallest floor(log2|x|) that MPFR holds.
pub const MIN_EXPONENT: i64 = -(1 << 62);

/// Gives this thread MPFR's widest exponent range. A thread calls it before it touches a float with a large exponent.
pub fn widen_exponent_range() {
    let refused = unsafe { mpfr::set_emin(MIN_EXPONENT + 1) | mpfr::set_emax(MAX_EXPONENT + 1) };
    assert_eq!(refused, 0, "MPFR must have 64-bit exponents");
}

/// The version of the MPFR that is linked.
pub fn version() -> String {
    format!("{}.{}.{}", mpfr::VERSION_MAJOR, mpfr::VERSION_MINOR, mpfr::VERSION_PATCHLEVEL)
}

/// floor(log2|x|), if x is finite and not zero.
pub fn exponent(x: &Float) -> Option<i64> {
    x.is_normal().then(|| unsafe { mpfr::get_exp(x.as_raw()) } - 1)
}

/// The least precision that holds x; 0 for zeros, infinities and NaN.
pub fn width(x: &Float) -> u32 {
    unsafe { mpfr::min_prec(x.as_raw()) as u32 }
}

/// x * 2^power.
pub fn scaled(x: Float, power: i64) -> Float {
    x << power as isize
}

/// Exactly coefficient * 2^power.
pub fn from_parts(coefficient: &Integer, power: i64) -> Float {
    scaled(Float::with_val(coefficient.significant_bits().max(1), coefficient), power)
}

/// The signed coefficient and the power of two of a finite x.
pub fn to_parts(x: &Float) -> (Integer, i64) {
    let mut coefficient = Integer::new();
    let power = unsafe { mpfr::get_z_2exp(coefficient.as_raw_mut(), x.as_raw()) };
    (coefficient, power)
}

/// The flags that MPFR raised in one call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Raised {
    /// The result is above MPFR's range.
    pub overflow: bool,
    /// The result is below MPFR's range.
    pub underflow: bool,
    /// An exact infinity came from finite operands.
    pub divide_by_zero: bool,
}

/// Runs `compute`, and returns the flags that it raised.
pub fn watch<T>(compute: impl FnOnce() -> T) -> (T, Raised) {
    unsafe { mpfr::clear_flags() };
    let result = compute();
    let [overflow, underflow, divide_by_zero] = unsafe { [mpfr::overflow_p(), mpfr::underflow_p(), mpfr::divby0_p()] };
    (result, Raised { overflow: overflow != 0, underflow: underflow != 0, divide_by_zero: divide_by_zero != 0 })
}

/// Computes the first result of `operation` into `result` with one call of MPFR, and returns the ternary value, or `None` where MPFR
/// has no such function.
///
/// # Panics
/// If there are too few operands.
#[inline(always)]
pub fn call(
    operation: Operation,
    result: &mut Float,
    operands: &[Float],
    n: i64,
    round: Direction,
) -> Option<Ordering> {
    use Operation::*;
    let round = match round {
        Direction::Zero => rnd_t::RNDZ,
        Direction::Up => rnd_t::RNDU,
        Direction::Down => rnd_t::RNDD,
        Direction::AwayZero => rnd_t::RNDA,
        _ => rnd_t::RNDN,
    };
    if operation.operands().vectors() > 0 {
        return Some(reduce(operation, result, operands, round));
    }
    let (out, x) = (result.as_raw_mut(), operands[0].as_raw());
    let y = || operands[1].as_raw();
    let ternary = unsafe {
        match operation {
            Add => mpfr::add(out, x, y(), round),
            Sub => mpfr::sub(out, x, y(), round),
            Mul => mpfr::mul(out, x, y(), round),
            Div => mpfr::div(out, x, y(), round),
            Fma => mpfr::fma(out, x, y(), operands[2].as_raw(), round),
            Hypot => mpfr::hypot(out, x, y(), round),
            Pow => mpfr::pow(out, x, y(), round),
            Atan2 => mpfr::atan2(out, x, y(), round),
            Acot => mpfr::atan2(out, Float::with_val(1, 1).as_raw(), x, round),
            Rootn => mpfr::rootn_si(out, x, n, round),
            Pown => mpfr::pow_si(out, x, n, round),
            Atan2pi => mpfr::atan2pi(out, x, y(), round),
            Powr => mpfr::powr(out, x, y(), round),
            Compoundn => mpfr::compound_si(out, x, n, round),
            Jn => mpfr::jn(out, n, x, round),
            Yn => mpfr::yn(out, n, x, round),
            Fmod => mpfr::fmod(out, x, y(), round),
            Remainder | Remquo => mpfr::remainder(out, x, y(), round),
            Fdim => mpfr::dim(out, x, y(), round),
            Scalbn | Scalbln | Ldexp => mpfr::mul_2si(out, x, n, round),
            Lgamma | LgammaR => mpfr::lgamma(out, &mut 0, x, round),
            Round => mpfr::set(out, x, round),
            _ => unary(operation)?(out, x, round),
        }
    };
    Some(ternary.cmp(&0))
}

/// Whether [`call`] computes `operation`.
pub fn has(operation: Operation) -> bool {
    call(operation, &mut Float::new(1), &[(); 3].map(|()| Float::new(1)), 0, Direction::Nearest).is_some()
}

/// MPFR's sum of the exact terms of a reduction.
fn reduce(operation: Operation, result: &mut Float, operands: &[Float], round: rnd_t) -> Ordering {
    let product = |(x, y): (&Float, &Float)| Float::with_val(x.prec() + y.prec(), x * y);
    let terms: Vec<_> = match operation {
        Operation::Sum => operands.to_vec(),
        Operation::SumAbs => operands.iter().map(|x| x.clone().abs()).collect(),
        Operation::SumSqr => operands.iter().zip(operands).map(product).collect(),
        Operation::Dot => operands.iter().zip(&operands[operands.len() / 2..]).map(product).collect(),
        _ => unreachable!("the oracle has no way to compute {operation}"),
    };
    let pointers: Vec<_> = terms.iter().map(|term| term.as_raw().cast_mut()).collect();
    unsafe { mpfr::sum(result.as_raw_mut(), pointers.as_ptr(), pointers.len() as _, round) }.cmp(&0)
}

#[inline]
fn unary(operation: Operation) -> Option<unsafe extern "C" fn(*mut mpfr_t, *const mpfr_t, rnd_t) -> c_int> {
    use Operation::*;
    Some(match operation {
        Sqrt => mpfr::sqrt,
        Cbrt => mpfr::cbrt,
        Rsqrt => mpfr::rec_sqrt,
        Exp => mpfr::exp,
        Exp2 => mpfr::exp2,
        Exp10 => mpfr::exp10,
        Expm1 => mpfr::expm1,
        Ln => mpfr::log,
        Log2 => mpfr::log2,
        Log10 => mpfr::log10,
        Log1p => mpfr::log1p,
        Sin | Sincos => mpfr::sin,
        Cos => mpfr::cos,
        Tan => mpfr::tan,
        Sec => mpfr::sec,
        Csc => mpfr::csc,
        Cot => mpfr::cot,
        Sinpi => mpfr::sinpi,
        Cospi => mpfr::cospi,
        Tanpi => mpfr::tanpi,
        Asin => mpfr::asin,
        Acos => mpfr::acos,
        Atan => mpfr::atan,
        Sinh => mpfr::sinh,
        Cosh => mpfr::cosh,
        Tanh => mpfr::tanh,
        Sech => mpfr::sech,
        Csch => mpfr::csch,
        Coth => mpfr::coth,
        Asinh => mpfr::asinh,
        Acosh => mpfr::acosh,
        Atanh => mpfr::atanh,
        Erf => mpfr::erf,
        Erfc => mpfr::erfc,
        Gamma => mpfr::gamma,
        Digamma => mpfr::digamma,
        Li2 => mpfr::li2,
        J0 => mpfr::j0,
        J1 => mpfr::j1,
        Y0 => mpfr::y0,
        Y1 => mpfr::y1,
        Asinpi => mpfr::asinpi,
        Acospi => mpfr::acospi,
        Atanpi => mpfr::atanpi,
        Exp2m1 => mpfr::exp2m1,
        Exp10m1 => mpfr::exp10m1,
        Log2p1 => mpfr::log2p1,
        Log10p1 => mpfr::log10p1,
        _ => return None,
    })
}
