//! The bare interval type and its constructors.

use super::bound::{Bound, Precision, Side, both_ways};
use super::operation::{Decoration, Signal};
use crate::float::Float;

/// A closed, connected set of real numbers: empty, bounded, a half line or the whole line.
///
/// Each operation returns the tightest interval around its exact results, ignoring points outside its domain. With
/// [`Float`] bounds, a result has the greatest precision among the operands.
#[derive(Clone, Debug)]
pub struct Interval<B: Bound = f64> {
    /// Both bounds are NaN in the empty interval. A zero may have either sign.
    pub(super) lo: B,
    pub(super) hi: B,
    pub(super) precision: B::Precision,
}

impl Copy for Interval<f32> {}
impl Copy for Interval<f64> {}

/// What the core of an operation returns: the interval, and the decoration that the function earns on its operands.
pub(super) type Image<B> = (Interval<B>, Decoration);

impl Interval<f64> {
    /// The interval with no point.
    pub const EMPTY: Self = Self::empty_at(());

    /// The whole real line.
    pub const ENTIRE: Self = Self::entire_at(());

    /// The points from `lo` to `hi`. An infinite bound leaves that side unbounded.
    ///
    /// # Errors
    /// [`Signal::UndefinedOperation`] unless `lo <= hi`, `lo < inf` and `hi > -inf`.
    #[inline]
    pub fn new(lo: f64, hi: f64) -> Result<Self, Signal> {
        check_bounds(&lo, &hi).map(|()| Self::between([lo, hi], ()))
    }
}

impl Interval<f32> {
    /// The points from `lo` to `hi`, with `f32` bounds. [`to_binary32`](Self::to_binary32) converts any other interval.
    ///
    /// # Errors
    /// As [`Interval::new`].
    #[inline]
    pub fn from_f32(lo: f32, hi: f32) -> Result<Self, Signal> {
        check_bounds(&lo, &hi).map(|()| Self::between([lo, hi], ()))
    }
}

impl Interval<Float> {
    /// The points from `lo` to `hi`, rounded outward to `precision`.
    ///
    /// # Errors
    /// [`Signal::UndefinedOperation`] unless `lo <= hi`, `lo < inf` and `hi > -inf`.
    pub fn with_precision(lo: &Float, hi: &Float, precision: Precision) -> Result<Self, Signal> {
        Self::from_numbers(lo, hi, precision)
    }

    /// The interval with no point.
    pub const fn empty(precision: Precision) -> Self {
        Self::empty_at(precision)
    }

    /// The whole real line.
    pub const fn entire(precision: Precision) -> Self {
        Self::entire_at(precision)
    }

    /// The precision of the bounds.
    pub const fn precision(&self) -> Precision {
        self.precision
    }
}

#[inline]
fn check_bounds<B: Bound>(lo: &B, hi: &B) -> Result<(), Signal> {
    if lo <= hi && *lo < B::INFINITY && *hi > B::NEG_INFINITY { Ok(()) } else { Err(Signal::UndefinedOperation) }
}

impl<B: Bound> Interval<B> {
    /// The tightest enclosure with `Float` bounds of `precision`.
    pub fn to_precision(&self, precision: Precision) -> Interval<Float> {
        Interval::around([&self.lo.to_float(), &self.hi.to_float()], precision)
    }

    /// The tightest enclosure with `f64` bounds.
    pub fn to_binary64(&self) -> Interval {
        Interval::around([&self.lo.to_float(), &self.hi.to_float()], ())
    }

    /// The tightest enclosure with `f32` bounds.
    pub fn to_binary32(&self) -> Interval<f32> {
        Interval::around([&self.lo.to_float(), &self.hi.to_float()], ())
    }

    pub(super) const fn empty_at(precision: B::Precision) -> Self {
        Self { lo: B::NAN, hi: B::NAN, precision }
    }

    pub(super) const fn entire_at(precision: B::Precision) -> Self {
        Self { lo: B::NEG_INFINITY, hi: B::INFINITY, precision }
    }

    /// Takes bounds that are in order and fit the precision.
    #[inline(always)]
    pub(super) fn between([lo, hi]: [B; 2], precision: B::Precision) -> Self {
        Self { lo, hi, precision }
    }

    /// Rounds bounds that are in order outward.
    pub(super) fn around(bounds: [&Float; 2], precision: B::Precision) -> Self {
        Self::between(both_ways(precision, |context, lane| context.round(bounds[lane])), precision)
    }

    pub(super) fn from_numbers(lo: &Float, hi: &Float, precision: B::Precision) -> Result<Self, Signal> {
        check_bounds(lo, hi).map(|()| Self::around([lo, hi], precision))
    }

    #[inline(always)]
    pub(super) fn bounds(&self) -> [&B; 2] {
        [&self.lo, &self.hi]
    }

    #[inline(always)]
    pub(super) fn bound(&self, side: Side) -> &B {
        self.bounds()[side as usize]
    }

    #[inline(always)]
    pub(super) fn joint_precision(&self, other: &Self) -> B::Precision {
        self.precision.max(other.precision)
    }

    #[inline(always)]
    pub(super) fn holds(&self, point: &B) -> bool {
        self.lo <= *point && *point <= self.hi
    }

    /// The image under a function that is continuous wherever it is defined, and defined on all of its operands or not.
    #[inline(always)]
    pub(super) fn defined_if(self, defined: bool) -> Image<B> {
        (self, if defined { Decoration::Com } else { Decoration::Trv })
    }

    #[inline(always)]
    pub(super) fn common(self) -> Image<B> {
        (self, Decoration::Com)
    }

    #[inline(always)]
    pub(super) fn trivial(self) -> Image<B> {
        (self, Decoration::Trv)
    }
}
