//! The numbers that describe an interval.

use super::arithmetic::abs;
use super::bare::Interval;
use super::bound::{Bound, Side};
use super::decorated::Decorated;
use crate::float::{Float, Round};

impl<B: Bound> Interval<B> {
    /// The lower bound: -0 if it is zero, and +inf for the empty interval.
    #[inline]
    pub fn inf(&self) -> B {
        match &self.lo {
            _ if self.is_empty() => B::INFINITY,
            lo if *lo == B::ZERO => -B::ZERO,
            lo => lo.clone(),
        }
    }

    /// The upper bound: +0 if it is zero, and -inf for the empty interval.
    #[inline]
    pub fn sup(&self) -> B {
        -(-self).inf()
    }

    /// The midpoint, to nearest. It is 0 for the whole line, the finite number furthest out for a half line, and NaN
    /// for the empty interval.
    pub fn mid(&self) -> B {
        let context = B::context(self.precision, Round::NearestEven);
        let middle = match (self.lo == B::NEG_INFINITY, self.hi == B::INFINITY) {
            (true, true) => Float::ZERO,
            (true, false) => -context.max_finite(),
            (false, true) => context.max_finite(),
            (false, false) => {
                let bounds = self.bounds().map(|bound| bound.to_float().into_owned());
                context.dot(&bounds, &[0.5, 0.5].map(Float::from)).map_or(Float::NAN, |rounded| rounded.value)
            }
        };
        if middle.is_zero() { B::ZERO } else { B::from_float(middle) }
    }

    /// The least radius that reaches every point from [`mid`](Self::mid). NaN for the empty interval.
    pub fn rad(&self) -> B {
        self.mid_rad().1
    }

    /// The midpoint and the radius.
    pub fn mid_rad(&self) -> (B, B) {
        let middle = self.mid();
        let radius = (self - Self::between([middle.clone(), middle.clone()], self.precision)).mag();
        (middle, radius)
    }

    /// The width, rounded up. NaN for the empty interval.
    pub fn wid(&self) -> B {
        let mirrored = -self;
        (self + mirrored).mag()
    }

    /// The greatest absolute value. NaN for the empty interval.
    pub fn mag(&self) -> B {
        self.size(Side::Upper)
    }

    /// The least absolute value. NaN for the empty interval.
    pub fn mig(&self) -> B {
        self.size(Side::Lower)
    }

    fn size(&self, side: Side) -> B {
        if self.is_empty() { B::NAN } else { abs(self).0.bound(side).clone() }
    }
}

macro_rules! nan_for_nai {
    ($($name:ident),*) => {$(
        #[doc = concat!("[`Interval::", stringify!($name), "`], or NaN for NaI.")]
        pub fn $name(&self) -> B {
            self.interval().map_or(B::NAN, Interval::$name)
        }
    )*};
}

impl<B: Bound> Decorated<B> {
    nan_for_nai!(inf, sup, mid, rad, wid, mag, mig);

    /// [`Interval::mid_rad`], or NaNs for NaI.
    pub fn mid_rad(&self) -> (B, B) {
        self.bare.mid_rad()
    }
}
