//! Set operations and cancellation. They are not images of point functions, so they earn `trv`, and an empty operand
//! need not give an empty result.

use super::arithmetic::boundwise;
use super::bare::Interval;
use super::bound::{Bound, Side};
use super::decorated::Decorated;
use crate::float::{Float, Round};

impl<B: Bound> Interval<B> {
    /// The points in both.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        if self.is_disjoint(other) {
            return Self::empty_at(self.joint_precision(other));
        }
        boundwise(self, other, [Side::Upper, Side::Lower])
    }

    /// The least interval around both.
    #[must_use]
    pub fn convex_hull(&self, other: &Self) -> Self {
        let precision = self.joint_precision(other);
        match (self.is_empty(), other.is_empty()) {
            (true, _) => Self { precision, ..other.clone() },
            (_, true) => Self { precision, ..self.clone() },
            _ => boundwise(self, other, Side::BOTH),
        }
    }

    /// The z with `other + z = self`. The whole line if there is none, or if either is unbounded.
    #[must_use]
    pub fn cancel_minus(&self, other: &Self) -> Self {
        let precision = self.joint_precision(other);
        if self.is_empty() && (other.is_empty() || other.is_common()) {
            return Self::empty_at(precision);
        }
        if !self.is_common() || !other.is_common() {
            return Self::entire_at(precision);
        }
        let subtrahends = [-other.lo.clone(), -other.hi.clone()];
        // Rounding down keeps the sign of the exact difference of the widths.
        let terms = [&self.hi, &-self.lo.clone(), &subtrahends[1], &other.lo].map(|term| term.to_float().into_owned());
        let wide_enough = B::context(precision, Round::Down).sum(&terms).is_ok_and(|spare| spare.value >= Float::ZERO);
        if !wide_enough {
            return Self::entire_at(precision);
        }
        Self::between(B::sums(self.bounds(), subtrahends.each_ref(), precision), precision)
    }

    /// The z with `z - other = self`. The whole line if there is none, or if either is unbounded.
    #[must_use]
    pub fn cancel_plus(&self, other: &Self) -> Self {
        self.cancel_minus(&-other)
    }
}

macro_rules! trivially_decorated {
    ($($name:ident),*) => {
        impl<B: Bound> Decorated<B> {$(
            #[doc = concat!("[`Interval::", stringify!($name), "`], decorated `trv`.")]
            #[must_use]
            pub fn $name(&self, other: &Self) -> Self {
                Self::from_image(self.bare.$name(&other.bare).trivial(), self.decoration.min(other.decoration))
            }
        )*}
    };
}

trivially_decorated!(intersection, convex_hull, cancel_minus, cancel_plus);
