//! The library's generators as questions for the oracle, and the contexts that it draws from.

use lastbit::generate::Input as Call;
pub use lastbit::generate::{Draw, Family, Request, Targets, domain::is_special_function};
use lastbit::{Format, Overflow, Round};

pub use crate::timing::Arguments;
use crate::{Input, Target};

/// Lengths in limbs past which the engine changes its method or its tables. There it adds 40 guard bits.
const SWITCHES: [u32; 8] = [8, 24, 32, 40, 80, 200, 400, 544];

const fn own(precision: u32, min_exponent: i64, max_exponent: i64, overflow: Overflow) -> Format {
    let Ok(format) = Format::new(precision, min_exponent, max_exponent, overflow) else { panic!("within the limits") };
    format
}

/// Every named format, and others: the least, lopsided ranges, no infinity at a limb boundary, and binary256.
pub const FORMATS: [Format; 13] = {
    let [a, b, c, d, e, f, g, h] = Format::ALL;
    let (least, lopsided) = (own(2, 0, 1, Overflow::Infinity), own(20, -3, 9, Overflow::Infinity));
    let (full_limb, spilled) = (own(64, -300, 70, Overflow::Nan), own(65, -40, 500, Overflow::Nan));
    [a, b, c, d, e, f, g, h, least, lopsided, full_limb, spilled, own(237, -262_142, 262_143, Overflow::Infinity)]
};

/// 1, 2 and 3 bits, every precision from 24 below to 2 above each limb boundary up to 384, where the engine's
/// guard bits spill into another limb, and both sides of each later switch.
pub fn boundary_precisions() -> Vec<u32> {
    let limbs = (1..=6).flat_map(|limbs| 64 * limbs - 24..=64 * limbs + 2);
    let switches = SWITCHES.into_iter().flat_map(|limbs| [64 * limbs - 40, 64 * limbs - 39]);
    (1..=3).chain(limbs).chain(switches).collect()
}

/// A choice among these targets alone.
pub fn only(targets: impl IntoIterator<Item = Target>) -> Targets {
    let context = |target: Target| target.context(Round::NearestEven).expect("the precision is within the limits");
    Targets::Only(targets.into_iter().map(context).collect())
}

/// The next input of a family that applies to the request.
pub fn next(family: Family, draw: &mut Draw, request: &Request) -> Input {
    family.draw(draw, request).expect("the family applies").into()
}

impl From<Call> for Input {
    fn from(call: Call) -> Self {
        Self::from_engine(call.operation, call.context.into(), &call.operands, call.integer)
            .expect("drawn operands are inside MPFR's range")
    }
}
