//! Inputs to time: uniform bits, so that no case is exact or hard by design.

use clap::ValueEnum;
use lastbit::Operation::{self, *};
use lastbit::generate::{Draw, domain};

use crate::{Input, Target};

/// A kind of argument to time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Arguments {
    /// As wide as the result, from 1/4 to 8 where the domain allows.
    Full,
    /// Likewise, but of 12 bits.
    Short,
    /// Full width, from 2^-20 down to 2^-(20 + precision).
    Tiny,
    /// Full width, from 2^10 to 2^20 for what grows or shrinks exponentially, else from 2^20 to 2^1000.
    Huge,
}

impl Arguments {
    /// One input, unless the operation's domain has no such argument. The kind sets the size of the first operand.
    pub fn draw(self, draw: &mut Draw, operation: Operation, precision: u32) -> Option<Input> {
        let exponential =
            [Exp..=Expm1, Sinh..=Coth, Erf..=Gamma, Exp2m1..=Exp10m1].iter().any(|range| range.contains(&operation));
        let (low, high) = match self {
            Self::Full | Self::Short => (-2, 2),
            Self::Tiny => (-20 - i64::from(precision), -20),
            Self::Huge if exponential => (10, 19),
            Self::Huge => (20, 999),
        };
        let (low, high) =
            (low.max(domain::smallest_exponent(operation)), high.min(domain::largest_exponent(operation)));
        if low > high {
            return None;
        }
        let width = if self == Self::Short { 12 } else { precision };
        let number = |draw: &mut Draw, low, high| draw.uniform_float(width, 0).scale(draw.between(low, high)).ok();
        let first = number(draw, low, high)?;
        let mut operands = vec![if operation == Rootn { first } else { domain::with_sign(draw, operation, first) }];
        for _ in 1..operation.operands().floats() {
            let magnitude = number(draw, -2, 2)?;
            operands.push(draw.signed(magnitude));
        }
        let mut input =
            Input::from_engine(operation, Target::Unbounded(precision), &operands, draw.between(3, 20)).ok()?;
        // MPFR has fast paths for operands of the result's precision.
        input.operands.iter_mut().for_each(|x| x.set_prec(x.prec().max(precision)));
        Some(input)
    }
}
