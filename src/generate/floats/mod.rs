//! The families of float operands.

pub mod domain;
mod exact;
mod far_apart;
mod hard;
mod huge;
mod integers;
mod jumps;
mod landmarks;
mod ordinary;
mod solve;
mod special;
mod targets;
mod thresholds;
mod tiny;
mod vectors;

use std::fmt;

pub use special::every_special;
pub use targets::Targets;

use super::Draw;
use super::numbers::value;
use crate::float::{Context, Error, Float, Nature, Operation, Round, Rounded};

/// One call of a float operation.
#[derive(Clone, Debug)]
pub struct Input {
    /// The operation.
    pub operation: Operation,
    /// The precision, rounding and exponent range of the result.
    pub context: Context,
    /// The float operands, which may be wider than the context.
    pub operands: Vec<Float>,
    /// The integer operand, if the operation takes one.
    pub integer: i64,
}

impl Input {
    fn new(operation: Operation, context: Context, operands: impl Into<Vec<Float>>) -> Self {
        Self { operation, context, operands: operands.into(), integer: 0 }
    }

    fn result(&self) -> Result<Rounded, Error> {
        self.context.apply(self.operation, &self.operands, self.integer)
    }

    /// The same call with its operands rounded into the context, for a library that takes no others; `None` if one is
    /// lost to overflow or underflow, or has no like there. The operand of a conversion from an integer stays.
    pub fn fitted(mut self) -> Option<Self> {
        let nearest = self.context.with_rounding(Round::NearestEven);
        for x in self.operands.iter_mut().filter(|x| integers::source(self.operation).is_none() && !nearest.holds(x)) {
            *x = Some(value(nearest.round(x))).filter(|x| x.exponent().is_some())?;
        }
        Some(self)
    }
}

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    /// Full-width operands of moderate size.
    Ordinary,
    /// Special values and the edges of each domain.
    SpecialValues,
    /// Exact results and ties.
    Exact,
    /// Results very close to a rounding boundary, found by inverting the function.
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
    /// Arguments next to zeros, poles, branch points and jumps, and sums that cancel.
    ZerosAndPoles,
}

/// What an input is drawn for.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The operation.
    pub operation: Operation,
    /// The rounding, which the input should be hardest for.
    pub round: Round,
    /// The contexts to choose from.
    pub targets: &'a Targets,
}

impl Request<'_> {
    fn any_context(&self, draw: &mut Draw) -> Context {
        self.targets.any(draw).with_rounding(self.round)
    }
}

/// The width of the numbers at which the context's rounding changes its result.
fn boundary_width(context: Context) -> u32 {
    context.precision() + u32::from(matches!(context.rounding(), Round::NearestEven | Round::NearestAway))
}

impl Family {
    /// Every family.
    pub const ALL: [Self; 10] = [
        Self::Ordinary,
        Self::SpecialValues,
        Self::Exact,
        Self::HardToRound,
        Self::Tiny,
        Self::Huge,
        Self::FarApart,
        Self::Thresholds,
        Self::Wide,
        Self::ZerosAndPoles,
    ];

    /// The family's name on a command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ordinary => "ordinary",
            Self::SpecialValues => "special-values",
            Self::Exact => "exact",
            Self::HardToRound => "hard-to-round",
            Self::Tiny => "tiny",
            Self::Huge => "huge",
            Self::FarApart => "far-apart",
            Self::Thresholds => "thresholds",
            Self::Wide => "wide",
            Self::ZerosAndPoles => "zeros-and-poles",
        }
    }

    /// The family with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|family| family.name().eq_ignore_ascii_case(name))
    }

    /// Whether the family has inputs for this operation among these contexts.
    pub fn applies(self, operation: Operation, targets: &Targets) -> bool {
        match self {
            _ if integers::source(operation).is_some() => {
                matches!(self, Self::Ordinary | Self::SpecialValues | Self::Exact)
            }
            Self::Thresholds => targets.has_format(),
            _ if operation.operands().vectors() > 0 => !matches!(self, Self::Tiny | Self::Huge),
            Self::Ordinary | Self::SpecialValues | Self::Wide => true,
            Self::HardToRound => operation.nature() != Nature::Discrete,
            Self::Exact => exact::applies(operation),
            Self::Tiny => tiny::applies(operation),
            Self::Huge => huge::applies(operation),
            Self::FarApart => operation.operands().floats() > 1,
            Self::ZerosAndPoles => landmarks::applies(operation),
        }
    }

    /// The next input, whose operands may be wider than its context; `None` unless the family [applies](Self::applies).
    pub fn draw(self, draw: &mut Draw, request: &Request) -> Option<Input> {
        self.applies(request.operation, request.targets).then(|| match (self, integers::source(request.operation)) {
            (_, Some(source)) => integers::draw(draw, request, self, source),
            _ if request.operation.operands().vectors() > 0 => vectors::draw(draw, request, self),
            (Self::Ordinary, None) => ordinary::full_width(draw, request),
            (Self::SpecialValues, None) => special::draw(draw, request),
            (Self::Exact, None) => exact::draw(draw, request),
            (Self::HardToRound, None) => hard::draw(draw, request),
            (Self::Tiny, None) => tiny::draw(draw, request),
            (Self::Huge, None) => huge::draw(draw, request),
            (Self::FarApart, None) => far_apart::draw(draw, request),
            (Self::Thresholds, None) => thresholds::draw(draw, request),
            (Self::Wide, None) => ordinary::wide(draw, request),
            (Self::ZerosAndPoles, None) => landmarks::draw(draw, request),
        })
    }

    /// The next input whose operands `context` holds; `None` if the family does not apply, or this draw did not fit.
    ///
    /// [`Self::Wide`] never fits, and [`Self::HardToRound`] gives the hardest of a few hundred operands that do.
    pub fn draw_fitted(self, draw: &mut Draw, operation: Operation, context: Context) -> Option<Input> {
        let targets = Targets::Only(vec![context]);
        match self {
            Self::Wide => None,
            Self::HardToRound if self.applies(operation, &targets) && operation.operands().floats() > 0 => {
                hard::search(draw, operation, context)
            }
            _ => self.draw(draw, &Request { operation, round: context.rounding(), targets: &targets })?.fitted(),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
