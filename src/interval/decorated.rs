//! The decorated interval type and its constructors.

use super::bare::{Image, Interval};
use super::bound::Bound;
use super::operation::{Decoration, Signal};

/// An [`Interval`] with a [`Decoration`], or NaI (not an interval).
///
/// A result's decoration is the weakest among those of the operands and what the function earns on them. NaI gives
/// NaI, NaN or `false`, and equals nothing.
#[derive(Clone, Debug)]
pub struct Decorated<B: Bound = f64> {
    /// Empty in NaI.
    pub(super) bare: Interval<B>,
    pub(super) decoration: Decoration,
}

impl Copy for Decorated<f32> {}
impl Copy for Decorated<f64> {}

impl Decorated<f64> {
    /// Not an interval.
    pub const NAI: Self = Self::nai_at(());

    /// The interval with no point, decorated `trv`.
    pub const EMPTY: Self = Self { bare: Interval::EMPTY, decoration: Decoration::Trv };

    /// The whole real line, decorated `dac`.
    pub const ENTIRE: Self = Self { bare: Interval::ENTIRE, decoration: Decoration::Dac };

    /// The points from `lo` to `hi`, with the strongest decoration that they allow.
    ///
    /// # Errors
    /// As [`Interval::new`].
    pub fn new(lo: f64, hi: f64) -> Result<Self, Signal> {
        Interval::new(lo, hi).map(Self::from)
    }
}

/// The standard's `newDec`: `com` if bounded, `dac` if unbounded, `trv` if empty.
impl<B: Bound> From<Interval<B>> for Decorated<B> {
    #[inline]
    fn from(bare: Interval<B>) -> Self {
        Self::from_image(bare.common(), Decoration::Com)
    }
}

impl<B: Bound> Decorated<B> {
    /// The standard's `setDec`: `decoration`, weakened to what the interval allows.
    ///
    /// # Errors
    /// [`Signal::UndefinedOperation`] for [`Decoration::Ill`].
    pub fn with_decoration(bare: Interval<B>, decoration: Decoration) -> Result<Self, Signal> {
        match decoration {
            Decoration::Ill => Err(Signal::UndefinedOperation),
            _ => Ok(Self::from_image(bare.common(), decoration)),
        }
    }

    /// The standard's `intervalPart`.
    ///
    /// # Errors
    /// [`Signal::IntvlPartOfNaI`] for NaI.
    pub fn interval(&self) -> Result<&Interval<B>, Signal> {
        if self.is_nai() { Err(Signal::IntvlPartOfNaI) } else { Ok(&self.bare) }
    }

    /// The standard's `decorationPart`.
    pub const fn decoration(&self) -> Decoration {
        self.decoration
    }

    /// Whether this is not an interval.
    pub const fn is_nai(&self) -> bool {
        matches!(self.decoration, Decoration::Ill)
    }

    pub(super) const fn nai_at(precision: B::Precision) -> Self {
        Self { bare: Interval::empty_at(precision), decoration: Decoration::Ill }
    }

    /// Decorates the result of an operation whose weakest operand was decorated `operands`.
    #[inline]
    pub(super) fn from_image((bare, earned): Image<B>, operands: Decoration) -> Self {
        let allowed = Decoration::strongest(bare.is_empty(), bare.is_common());
        match operands {
            Decoration::Ill => Self::nai_at(bare.precision),
            _ => Self { bare, decoration: operands.min(earned).min(allowed) },
        }
    }
}
