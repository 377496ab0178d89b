//! Seeded inputs, in families that each aim at one weakness.

mod domain;
mod draw;
mod exact;
mod far_apart;
mod hard;
mod huge;
mod landmarks;
mod ordinary;
mod solve;
pub mod special;
mod targets;
mod thresholds;
mod timing;
mod tiny;

use std::fmt;

use clap::ValueEnum;
use lastbit::{Operation, Round};

pub use domain::is_special_function;
pub use draw::Draw;
use draw::{exact_product, exact_sum};
pub(crate) use huge::next_to_multiple_of_pi;
pub use targets::{Targets, boundary_precisions};
pub use timing::Arguments;

use crate::{Input, Target, mpfr};

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Family {
    /// Full-width operands of moderate size.
    Ordinary,
    /// Special values and the edges of each domain.
    SpecialValues,
    /// Exact results and ties.
    Exact,
    /// Results a hair from a rounding boundary, found by inverting the function.
    HardToRound,
    /// Tiny arguments.
    Tiny,
    /// Huge arguments, and those next to large multiples of pi/2.
    Huge,
    /// Operands whose exponents are far apart.
    FarApart,
    /// Overflow, underflow and subnormals in the bounded contexts.
    Thresholds,
    /// Operands wider than the result.
    Wide,
    /// Arguments next to zeros, poles and branch points, and sums that cancel.
    ZerosAndPoles,
}

/// What an input is drawn for.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The operation.
    pub operation: Operation,
    /// The rounding that the input should be hardest for.
    pub round: Round,
    /// The contexts to choose from.
    pub targets: &'a Targets,
}

impl Request<'_> {
    /// The width of the numbers at which this rounding changes its result.
    fn boundary_width(&self, target: Target) -> u32 {
        target.precision() + u32::from(matches!(self.round, Round::NearestEven | Round::NearestAway))
    }
}

impl Family {
    /// Whether the family has inputs for this operation among these contexts.
    pub fn applies(self, operation: Operation, targets: &Targets) -> bool {
        match self {
            Self::Ordinary | Self::SpecialValues | Self::HardToRound | Self::Wide => true,
            Self::Exact => exact::applies(operation),
            Self::Tiny => tiny::applies(operation),
            Self::Huge => huge::applies(operation),
            Self::FarApart => operation.operands().floats() > 1,
            Self::Thresholds => targets.has_format(),
            Self::ZerosAndPoles => landmarks::applies(operation),
        }
    }

    /// The next input. The family must [apply](Self::applies).
    pub fn draw(self, draw: &mut Draw, request: &Request) -> Input {
        mpfr::widen_exponent_range();
        let generator = match self {
            Self::Ordinary => ordinary::full_width,
            Self::SpecialValues => special::draw,
            Self::Exact => exact::draw,
            Self::HardToRound => hard::draw,
            Self::Tiny => tiny::draw,
            Self::Huge => huge::draw,
            Self::FarApart => far_apart::draw,
            Self::Thresholds => thresholds::draw,
            Self::Wide => ordinary::wide,
            Self::ZerosAndPoles => landmarks::draw,
        };
        generator(draw, request)
    }
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.to_possible_value().expect("no family is hidden").get_name())
    }
}
