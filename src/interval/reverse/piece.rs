//! Connected pieces of an exact preimage, known well enough to intersect them exactly with an interval.

use std::cmp::Ordering;

use crate::float::{Context, Error, Float, MAX_PRECISION, Rounded};
use crate::interval::bare::Interval;
use crate::interval::bound::{Bound, Precision, Side};

/// Working precisions for an end that is rounded in `context`, each twice the last. They go on to twice the greatest
/// precision or more, so that only an end that is within 2^-(2^24) ulps of a float can exhaust them.
pub fn refinements(context: Context) -> impl Iterator<Item = Precision> {
    let next = |&bits: &u32| (bits < 2 * MAX_PRECISION).then_some(2 * bits);
    std::iter::successors(Some(context.precision() + 32), next).map(Precision::working)
}

/// One end of a piece, rounded outward.
#[derive(Clone)]
pub struct End {
    pub value: Float,
    /// Whether `value` itself is outside the piece: the end is a limit, or rounding moved it.
    pub open: bool,
}

impl End {
    pub const fn infinite(side: Side) -> Self {
        Self { value: side.infinity(), open: true }
    }

    /// Where the float engine refuses, an infinite end still encloses the piece.
    pub fn rounded(side: Side, result: Result<Rounded, Error>) -> Self {
        result.map_or(Self::infinite(side), |end| Self { value: end.value, open: end.ternary != Ordering::Equal })
    }

    pub fn negated(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

/// A connected set that is not empty: its lower end, then its upper one.
#[derive(Clone)]
pub struct Piece([End; 2]);

impl Piece {
    pub const ENTIRE: Self = Self([End::infinite(Side::Lower), End::infinite(Side::Upper)]);

    pub fn new(end: impl FnMut(Side) -> End) -> Self {
        Self(Side::both(end))
    }

    pub fn mirrored(self) -> Self {
        let [lower, upper] = self.0;
        Self([upper.negated(), lower.negated()])
    }
}

/// The constraint of a reverse operation, at the precision of the result.
pub struct Target<B: Bound> {
    pub within: Interval<B>,
}

impl<B: Bound> Target<B> {
    /// `precision` is the greatest among the other operands.
    pub fn new(x: &Interval<B>, precision: B::Precision) -> Self {
        Self { within: Interval { precision: precision.max(x.precision), ..x.clone() } }
    }

    /// The context that rounds an end on `side`.
    pub fn context(&self, side: Side) -> Context {
        B::context(self.within.precision, side.outward())
    }

    /// The tightest interval around the part of `piece` within the constraint.
    ///
    /// No float lies between an exact end and its rounding. So a bound of the constraint reaches the exact piece just
    /// when it reaches the rounded one elsewhere than at an open end.
    pub fn clip(&self, Piece(ends): Piece) -> Interval<B> {
        let open = ends.each_ref().map(|end| end.open);
        let around = Interval::between(ends.map(|end| B::from_float(end.value)), self.within.precision);
        let grazes = |side: Side| open[side as usize] && around.bound(side) == self.within.bound(side.opposite());
        if Side::BOTH.into_iter().any(grazes) {
            return Interval::empty_at(self.within.precision);
        }
        around.intersection(&self.within)
    }

    /// The tightest interval around the parts of `pieces` within the constraint.
    pub fn hull(&self, pieces: impl IntoIterator<Item = Piece>) -> Interval<B> {
        let empty = Interval::empty_at(self.within.precision);
        pieces.into_iter().fold(empty, |hull, piece| hull.convex_hull(&self.clip(piece)))
    }
}
