//! astro-float: a cache of constants, and precisions that are whole words.

use astro_float::{BigFloat, Consts, EXPONENT_MAX, EXPONENT_MIN, RoundingMode, Sign, WORD_BIT_SIZE, Word};
use lastbit::judge::{EngineError, Engines, FloatCall, FloatClaims, FloatEngine, round_truncated};
use lastbit::{Flags, Float, Operation, Rounded};
use rug::Integer;
use rug::integer::Order;

struct AstroFloat(Consts);

type Function = fn(&[BigFloat], usize, RoundingMode, &mut Consts) -> BigFloat;

fn function(operation: Operation) -> Option<Function> {
    Some(match operation {
        Operation::Add => |x, bits, mode, _| x[0].add(&x[1], bits, mode),
        Operation::Sub => |x, bits, mode, _| x[0].sub(&x[1], bits, mode),
        Operation::Mul => |x, bits, mode, _| x[0].mul(&x[1], bits, mode),
        Operation::Div => |x, bits, mode, _| x[0].div(&x[1], bits, mode),
        Operation::Sqrt => |x, bits, mode, _| x[0].sqrt(bits, mode),
        Operation::Cbrt => |x, bits, mode, _| x[0].cbrt(bits, mode),
        Operation::Pow => |x, bits, mode, cache| x[0].pow(&x[1], bits, mode, cache),
        Operation::Exp => |x, bits, mode, cache| x[0].exp(bits, mode, cache),
        Operation::Ln => |x, bits, mode, cache| x[0].ln(bits, mode, cache),
        Operation::Log2 => |x, bits, mode, cache| x[0].log2(bits, mode, cache),
        Operation::Log10 => |x, bits, mode, cache| x[0].log10(bits, mode, cache),
        Operation::Sin => |x, bits, mode, cache| x[0].sin(bits, mode, cache),
        Operation::Cos => |x, bits, mode, cache| x[0].cos(bits, mode, cache),
        Operation::Tan => |x, bits, mode, cache| x[0].tan(bits, mode, cache),
        Operation::Asin => |x, bits, mode, cache| x[0].asin(bits, mode, cache),
        Operation::Acos => |x, bits, mode, cache| x[0].acos(bits, mode, cache),
        Operation::Atan => |x, bits, mode, cache| x[0].atan(bits, mode, cache),
        Operation::Sinh => |x, bits, mode, cache| x[0].sinh(bits, mode, cache),
        Operation::Cosh => |x, bits, mode, cache| x[0].cosh(bits, mode, cache),
        Operation::Tanh => |x, bits, mode, cache| x[0].tanh(bits, mode, cache),
        Operation::Asinh => |x, bits, mode, cache| x[0].asinh(bits, mode, cache),
        Operation::Acosh => |x, bits, mode, cache| x[0].acosh(bits, mode, cache),
        Operation::Atanh => |x, bits, mode, cache| x[0].atanh(bits, mode, cache),
        _ => return None,
    })
}

/// A `BigFloat` is a fraction from 1/2 to 1, in whole words, times a power of 2.
fn to_astro(x: &Float) -> BigFloat {
    let (Some((coefficient, _)), Some(exponent)) = (x.to_parts(), x.exponent()) else {
        return BigFloat::from_f64(x.to_f64(lastbit::Round::NearestEven), WORD_BIT_SIZE);
    };
    let bits = coefficient.significant_bits() as usize;
    let words = (coefficient << (bits.next_multiple_of(WORD_BIT_SIZE) - bits)).to_digits::<Word>(Order::Lsf);
    BigFloat::from_words(&words, if x.is_sign_negative() { Sign::Neg } else { Sign::Pos }, exponent as i32 + 1)
}

fn from_astro(x: &BigFloat) -> Result<Float, lastbit::Error> {
    let size = match x.as_raw_parts() {
        Some((words, _, _, exponent, _)) => {
            let fraction_bits = (words.len() * WORD_BIT_SIZE) as i64;
            Float::from_parts(&Integer::from_digits(words, Order::Lsf), i64::from(exponent) - fraction_bits)?
        }
        None if x.is_inf() => Float::INFINITY,
        None => Float::NAN,
    };
    Ok(if x.is_negative() { -size } else { size })
}

impl FloatEngine for AstroFloat {
    fn claims(&self) -> FloatClaims {
        FloatClaims {
            operations: Operation::ALL.iter().copied().filter(|&operation| function(operation).is_some()).collect(),
            formats: Vec::new(),
            exponents: i64::from(EXPONENT_MIN)..=i64::from(EXPONENT_MAX) - 1,
            ternary: false,
            flags: Flags::NONE,
            // It has these three, but does not promise IEEE 754's rules for them.
            signed_zero: false,
            nan: false,
            infinity: false,
            ..FloatClaims::default()
        }
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        let function = function(call.operation).expect("the judge sends only what is claimed");
        let operands: Vec<_> = call.operands.iter().map(to_astro).collect();
        let bits = (call.context.precision() as usize + 1).next_multiple_of(WORD_BIT_SIZE);
        let truncated = function(&operands, bits, RoundingMode::ToZero, &mut self.0);
        // The inexact bit is set for some exact results, such as log10(1000). Rounding the other way tells them apart.
        let inexact =
            truncated.inexact() && function(&operands, bits, RoundingMode::FromZero, &mut self.0) != truncated;
        Ok(round_truncated(call.context, &from_astro(&truncated)?, inexact)?)
    }
}

fn main() -> std::io::Result<()> {
    lastbit::pipe::serve(|| Engines::default().floats(AstroFloat(Consts::new().expect("there is memory"))))
}
