//! Predicates, relations and the overlap states. The bounds of the empty interval are NaN, so every comparison with
//! them is false.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::bare::Interval;
use super::bound::Bound;
use super::decorated::Decorated;
use super::operation::Overlap;

/// Whether `x < y`, or both are the same infinity.
fn strictly_below<B: Bound>(x: &B, y: &B) -> bool {
    x < y || (x == y && (*x == B::INFINITY || *x == B::NEG_INFINITY))
}

impl<B: Bound> Interval<B> {
    /// Whether it has no point.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.lo.partial_cmp(&self.lo).is_none()
    }

    /// Whether it is the whole line.
    pub fn is_entire(&self) -> bool {
        self.lo == B::NEG_INFINITY && self.hi == B::INFINITY
    }

    /// Whether it is bounded and not empty.
    #[inline]
    pub fn is_common(&self) -> bool {
        self.lo > B::NEG_INFINITY && self.hi < B::INFINITY
    }

    /// Whether it has exactly one point.
    pub fn is_singleton(&self) -> bool {
        self.lo == self.hi
    }

    /// Whether `point` is in it. An infinity never is.
    pub fn contains(&self, point: &B) -> bool {
        self.holds(point) && B::NEG_INFINITY < *point && *point < B::INFINITY
    }

    /// Whether it lies within `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.is_empty() || (other.lo <= self.lo && self.hi <= other.hi)
    }

    /// Whether it lies within the interior of `other`.
    pub fn is_interior(&self, other: &Self) -> bool {
        self.is_empty() || (strictly_below(&other.lo, &self.lo) && strictly_below(&self.hi, &other.hi))
    }

    /// Whether they share no point.
    pub fn is_disjoint(&self, other: &Self) -> bool {
        !(self.lo <= other.hi && other.lo <= self.hi)
    }

    /// Whether each bound is at most that of `other`, or both are empty.
    pub fn less(&self, other: &Self) -> bool {
        (self.is_empty() && other.is_empty()) || (self.lo <= other.lo && self.hi <= other.hi)
    }

    /// Whether each bound is below that of `other` or the same infinity, or both are empty.
    pub fn strict_less(&self, other: &Self) -> bool {
        (self.is_empty() && other.is_empty())
            || (strictly_below(&self.lo, &other.lo) && strictly_below(&self.hi, &other.hi))
    }

    /// Whether no point is above a point of `other`.
    pub fn precedes(&self, other: &Self) -> bool {
        self.hi.partial_cmp(&other.lo) != Some(Greater)
    }

    /// Whether every point is below every point of `other`.
    pub fn strict_precedes(&self, other: &Self) -> bool {
        matches!(self.hi.partial_cmp(&other.lo), None | Some(Less))
    }

    /// How it lies against `other`.
    pub fn overlap(&self, other: &Self) -> Overlap {
        let (Some(lower), Some(upper)) = (self.lo.partial_cmp(&other.lo), self.hi.partial_cmp(&other.hi)) else {
            return match (self.is_empty(), other.is_empty()) {
                (true, true) => Overlap::BothEmpty,
                (true, false) => Overlap::FirstEmpty,
                (false, _) => Overlap::SecondEmpty,
            };
        };
        match (lower, upper) {
            (Less, Less) if self.hi < other.lo => Overlap::Before,
            (Less, Less) if self.hi == other.lo => Overlap::Meets,
            (Less, Less) => Overlap::Overlaps,
            (Less, Equal) => Overlap::FinishedBy,
            (Less, Greater) => Overlap::Contains,
            (Equal, Less) => Overlap::Starts,
            (Equal, Equal) => Overlap::Equals,
            (Equal, Greater) => Overlap::StartedBy,
            (Greater, Less) => Overlap::ContainedBy,
            (Greater, Equal) => Overlap::Finishes,
            (Greater, Greater) if other.hi < self.lo => Overlap::After,
            (Greater, Greater) if other.hi == self.lo => Overlap::MetBy,
            (Greater, Greater) => Overlap::OverlappedBy,
        }
    }
}

/// Whether they are the same set, whatever their precisions.
impl<B: Bound> PartialEq for Interval<B> {
    fn eq(&self, other: &Self) -> bool {
        (self.is_empty() && other.is_empty()) || (self.lo == other.lo && self.hi == other.hi)
    }
}

impl<B: Bound> Eq for Interval<B> {}

/// Whether they are the same set, whatever their decorations. NaI equals nothing.
impl<B: Bound> PartialEq for Decorated<B> {
    fn eq(&self, other: &Self) -> bool {
        !self.is_nai() && !other.is_nai() && self.bare == other.bare
    }
}

macro_rules! false_for_nai {
    ($($name:ident($($other:ident)?)),*) => {$(
        #[doc = concat!("[`Interval::", stringify!($name), "`], or false for NaI.")]
        pub fn $name(&self $(, $other: &Self)?) -> bool {
            !self.is_nai() $(&& !$other.is_nai())? && self.bare.$name($(&$other.bare)?)
        }
    )*};
}

impl<B: Bound> Decorated<B> {
    false_for_nai!(is_empty(), is_entire(), is_common(), is_singleton());
    false_for_nai!(is_subset(other), is_interior(other), is_disjoint(other));
    false_for_nai!(less(other), strict_less(other), precedes(other), strict_precedes(other));

    /// [`Interval::contains`], or false for NaI.
    pub fn contains(&self, point: &B) -> bool {
        self.bare.contains(point)
    }

    /// [`Interval::overlap`], or [`Overlap::Undefined`] for NaI.
    pub fn overlap(&self, other: &Self) -> Overlap {
        if self.is_nai() || other.is_nai() { Overlap::Undefined } else { self.bare.overlap(&other.bare) }
    }
}
