//! Rust's `f64`: one precision, one rounding, no flags, and functions that promise no accuracy.

use lastbit::judge::{EngineError, Engines, FloatCall, FloatClaims, FloatEngine, value_only};
use lastbit::{Flags, Format, Operation, Round, Rounded};

struct Binary64;

fn function(operation: Operation) -> Option<fn(&[f64]) -> f64> {
    Some(match operation {
        Operation::Add => |x| x[0] + x[1],
        Operation::Sub => |x| x[0] - x[1],
        Operation::Mul => |x| x[0] * x[1],
        Operation::Div => |x| x[0] / x[1],
        Operation::Fma => |x| x[0].mul_add(x[1], x[2]),
        Operation::Sqrt => |x| x[0].sqrt(),
        Operation::Cbrt => |x| x[0].cbrt(),
        Operation::Hypot => |x| x[0].hypot(x[1]),
        Operation::Pow => |x| x[0].powf(x[1]),
        Operation::Exp => |x| x[0].exp(),
        Operation::Exp2 => |x| x[0].exp2(),
        Operation::Expm1 => |x| x[0].exp_m1(),
        Operation::Ln => |x| x[0].ln(),
        Operation::Log2 => |x| x[0].log2(),
        Operation::Log10 => |x| x[0].log10(),
        Operation::Log1p => |x| x[0].ln_1p(),
        Operation::Sin => |x| x[0].sin(),
        Operation::Cos => |x| x[0].cos(),
        Operation::Tan => |x| x[0].tan(),
        Operation::Asin => |x| x[0].asin(),
        Operation::Acos => |x| x[0].acos(),
        Operation::Atan => |x| x[0].atan(),
        Operation::Atan2 => |x| x[0].atan2(x[1]),
        Operation::Sinh => |x| x[0].sinh(),
        Operation::Cosh => |x| x[0].cosh(),
        Operation::Tanh => |x| x[0].tanh(),
        Operation::Asinh => |x| x[0].asinh(),
        Operation::Acosh => |x| x[0].acosh(),
        Operation::Atanh => |x| x[0].atanh(),
        _ => return None,
    })
}

impl FloatEngine for Binary64 {
    fn claims(&self) -> FloatClaims {
        FloatClaims {
            operations: Operation::ALL.iter().copied().filter(|&operation| function(operation).is_some()).collect(),
            roundings: vec![Round::NearestEven],
            precisions: 53..=53,
            formats: vec![Format::Binary64],
            operand_bits: 53,
            exponents: -1022..=1023,
            ternary: false,
            flags: Flags::NONE,
            // The standard library states no bound. A good C library stays within this one.
            ulps: 2,
            ..FloatClaims::default()
        }
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        let function = function(call.operation).expect("the judge sends only what is claimed");
        let operands: Vec<_> = call.operands.iter().map(|x| x.to_f64(Round::NearestEven)).collect();
        Ok(value_only(function(&operands).into()))
    }
}

fn main() -> std::io::Result<()> {
    lastbit::pipe::serve(|| Engines::default().floats(Binary64))
}
