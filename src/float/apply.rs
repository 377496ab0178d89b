//! Calling an operation by its entry in the table.

use std::cmp::Ordering::{Greater, Less};

use super::exact::{IntegerType, Nans, Relation};
use super::{Context, Error, Float, Operation, Operation as Op, Round, Rounded};

/// The floats that each operation takes. Loading one saves a call and a jump.
const FLOATS: [u8; Operation::ALL.len()] = {
    let (mut counts, mut index) = ([0; _], 0);
    while index < Operation::ALL.len() {
        counts[index] = Operation::ALL[index].operands().floats() as u8;
        index += 1;
    }
    counts
};

#[inline(always)]
fn check_count(operation: Operation, found: usize) -> Result<(), Error> {
    if found == usize::from(FLOATS[operation as usize]) {
        return Ok(());
    }
    std::hint::cold_path();
    let expected = match operation.operands().vectors() {
        0 => operation.operands().floats(),
        vectors => found.next_multiple_of(vectors),
    };
    if found == expected { Ok(()) } else { Err(Error::OperandCount { expected, found }) }
}

impl Context {
    /// Applies an operation, and gives its first result. An operation that takes no `integer` ignores it.
    ///
    /// # Errors
    /// [`Error::OperandCount`] for the wrong number of floats, and the operation's own errors.
    pub fn apply(&self, operation: Operation, operands: &[Float], integer: i64) -> Result<Rounded, Error> {
        check_count(operation, operands.len())?;
        let (x, y) = (|| &operands[0], || &operands[1]);
        match operation {
            Op::Add => self.add(x(), y()),
            Op::Sub => self.sub(x(), y()),
            Op::Mul => self.mul(x(), y()),
            Op::Div => self.div(x(), y()),
            Op::Fma => self.fma(x(), y(), &operands[2]),
            Op::Round => self.round(x()),
            Op::Sqrt => self.sqrt(x()),
            Op::Cbrt => self.cbrt(x()),
            Op::Rsqrt => self.rsqrt(x()),
            Op::Hypot => self.hypot(x(), y()),
            Op::Rootn => self.rootn(x(), integer),
            Op::Pown => self.pown(x(), integer),
            Op::Pow => self.pow(x(), y()),
            Op::Exp => self.exp(x()),
            Op::Exp2 => self.exp2(x()),
            Op::Exp10 => self.exp10(x()),
            Op::Expm1 => self.expm1(x()),
            Op::Ln => self.ln(x()),
            Op::Log2 => self.log2(x()),
            Op::Log10 => self.log10(x()),
            Op::Log1p => self.log1p(x()),
            Op::Sin => self.sin(x()),
            Op::Cos => self.cos(x()),
            Op::Tan => self.tan(x()),
            Op::Sec => self.sec(x()),
            Op::Csc => self.csc(x()),
            Op::Cot => self.cot(x()),
            Op::Sinpi => self.sinpi(x()),
            Op::Cospi => self.cospi(x()),
            Op::Tanpi => self.tanpi(x()),
            Op::Asin => self.asin(x()),
            Op::Acos => self.acos(x()),
            Op::Atan => self.atan(x()),
            Op::Acot => self.acot(x()),
            Op::Atan2 => self.atan2(x(), y()),
            Op::Sinh => self.sinh(x()),
            Op::Cosh => self.cosh(x()),
            Op::Tanh => self.tanh(x()),
            Op::Sech => self.sech(x()),
            Op::Csch => self.csch(x()),
            Op::Coth => self.coth(x()),
            Op::Asinh => self.asinh(x()),
            Op::Acosh => self.acosh(x()),
            Op::Atanh => self.atanh(x()),
            Op::Acoth => self.acoth(x()),
            Op::Erf => self.erf(x()),
            Op::Erfc => self.erfc(x()),
            Op::Gamma => self.gamma(x()),
            Op::Lgamma => self.lgamma(x()),
            Op::Digamma => self.digamma(x()),
            Op::Trigamma => self.trigamma(x()),
            Op::Li2 => self.li2(x()),
            Op::J0 => self.j0(x()),
            Op::J1 => self.j1(x()),
            Op::Y0 => self.y0(x()),
            Op::Y1 => self.y1(x()),
            Op::Asinpi => self.asinpi(x()),
            Op::Acospi => self.acospi(x()),
            Op::Atanpi => self.atanpi(x()),
            Op::Atan2pi => self.atan2pi(x(), y()),
            Op::Exp2m1 => self.exp2m1(x()),
            Op::Exp10m1 => self.exp10m1(x()),
            Op::Log2p1 => self.log2p1(x()),
            Op::Log10p1 => self.log10p1(x()),
            Op::Compoundn => self.compoundn(x(), integer),
            Op::Powr => self.powr(x(), y()),
            Op::Jn => self.jn(integer, x()),
            Op::Yn => self.yn(integer, x()),
            Op::Sincos => self.sin(x()),
            Op::LgammaR => self.lgamma(x()),
            Op::Fmod => self.fmod(x(), y()),
            Op::Remainder | Op::Remquo => self.remainder(x(), y()),
            Op::Fdim => self.fdim(x(), y()),
            Op::Fmin => self.extreme([x(), y()], Less, false, Nans::SkipQuiet),
            Op::Fmax => self.extreme([x(), y()], Greater, false, Nans::SkipQuiet),
            Op::Fminimum => self.extreme([x(), y()], Less, false, Nans::Propagate),
            Op::Fmaximum => self.extreme([x(), y()], Greater, false, Nans::Propagate),
            Op::FminimumNum => self.extreme([x(), y()], Less, false, Nans::SkipAll),
            Op::FmaximumNum => self.extreme([x(), y()], Greater, false, Nans::SkipAll),
            Op::FminimumMag => self.extreme([x(), y()], Less, true, Nans::Propagate),
            Op::FmaximumMag => self.extreme([x(), y()], Greater, true, Nans::Propagate),
            Op::FminimumMagNum => self.extreme([x(), y()], Less, true, Nans::SkipAll),
            Op::FmaximumMagNum => self.extreme([x(), y()], Greater, true, Nans::SkipAll),
            Op::Ceil => self.round_to_integer(x(), Round::Up),
            Op::Floor => self.round_to_integer(x(), Round::Down),
            Op::Trunc => self.round_to_integer(x(), Round::TowardZero),
            Op::Roundeven => self.round_to_integer(x(), Round::NearestEven),
            Op::Roundaway => self.round_to_integer(x(), Round::NearestAway),
            Op::Nearbyint => self.round_to_integer(x(), self.rounding()),
            Op::Rint => self.rint(x()),
            Op::Lround | Op::Llround => IntegerType::I64.convert(x(), Round::NearestAway),
            Op::ToI32 => IntegerType::I32.convert(x(), self.rounding()),
            Op::ToU32 => IntegerType::U32.convert(x(), self.rounding()),
            Op::ToI64 => IntegerType::I64.convert(x(), self.rounding()),
            Op::ToU64 => IntegerType::U64.convert(x(), self.rounding()),
            Op::ToI32Exact => IntegerType::I32.convert_exact(x(), self.rounding()),
            Op::ToU32Exact => IntegerType::U32.convert_exact(x(), self.rounding()),
            Op::ToI64Exact | Op::Lrint | Op::Llrint => IntegerType::I64.convert_exact(x(), self.rounding()),
            Op::ToU64Exact => IntegerType::U64.convert_exact(x(), self.rounding()),
            Op::FromI32 => self.round_integer(x(), IntegerType::I32),
            Op::FromU32 => self.round_integer(x(), IntegerType::U32),
            Op::FromI64 => self.round_integer(x(), IntegerType::I64),
            Op::FromU64 => self.round_integer(x(), IntegerType::U64),
            Op::Eq => Relation::EQUAL.quiet(x(), y()),
            Op::Le => Relation::LESS_EQUAL.signalling(x(), y()),
            Op::Lt => Relation::LESS.signalling(x(), y()),
            Op::EqSignaling => Relation::EQUAL.signalling(x(), y()),
            Op::LeQuiet => Relation::LESS_EQUAL.quiet(x(), y()),
            Op::LtQuiet => Relation::LESS.quiet(x(), y()),
            Op::Isgreater => Relation::LESS.quiet(y(), x()),
            Op::Isgreaterequal => Relation::LESS_EQUAL.quiet(y(), x()),
            Op::Islessgreater => Relation::LESS_GREATER.quiet(x(), y()),
            Op::Isunordered => Relation::UNORDERED.quiet(x(), y()),
            Op::Scalbn | Op::Scalbln | Op::Ldexp => self.scalbn(x(), integer),
            Op::Logb => self.logb(x()),
            Op::Ilogb => self.ilogb(x()),
            Op::Frexp | Op::Modf => self.first_of_pair(operation, operands),
            Op::Nextafter | Op::Nexttoward => self.nextafter(x(), y()),
            Op::Nextup => self.neighbour(x(), true),
            Op::Nextdown => self.neighbour(x(), false),
            Op::Copysign => self.copysign(x(), y()),
            Op::Fabs => self.fabs(x()),
            Op::Neg => self.neg(x()),
            Op::Sum => self.sum(operands),
            Op::SumAbs => self.sum_abs(operands),
            Op::SumSqr => self.sum_sqr(operands),
            Op::Dot => self.dot(&operands[..operands.len() / 2], &operands[operands.len() / 2..]),
        }
    }

    /// It is out of line so that [`Self::apply`] needs no room for a pair, and every arm there is a jump.
    #[inline(never)]
    fn first_of_pair(&self, operation: Operation, operands: &[Float]) -> Result<Rounded, Error> {
        Ok(self.apply_pair(operation, operands, 0)?.0)
    }

    /// Applies an operation that has two results, and gives them in C's order. The call's flags are those of both.
    ///
    /// # Errors
    /// [`Error::OneResult`] for any other operation, and the errors of [`Self::apply`].
    pub fn apply_pair(
        &self,
        operation: Operation,
        operands: &[Float],
        _integer: i64,
    ) -> Result<(Rounded, Rounded), Error> {
        check_count(operation, operands.len())?;
        match operation {
            Op::Sincos => self.sincos(&operands[0]),
            Op::LgammaR => self.lgamma_r(&operands[0]),
            Op::Remquo => self.remquo(&operands[0], &operands[1]),
            Op::Frexp => self.frexp(&operands[0]),
            Op::Modf => self.modf(&operands[0]),
            _ => Err(Error::OneResult { operation }),
        }
    }
}
