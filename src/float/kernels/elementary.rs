//! The exponential, logarithm, circular functions and angle of any ball: reduce the midpoint, call a kernel, and add
//! the radius times the function's slope.
//!
//! A kernel's error is absolute. Near a zero of the function that would cost leading bits, so there a series gives the
//! result as a multiple of the argument, or the kernel runs with more limbs.

use super::reduction::{Fixed, MAX_FIXED_ORDER};
use super::series::{ATAN, EXP, EXP_OF_NEGATIVE, LOG, LOG_OF_NEGATIVE, SIN, Taylor, VERSINE};
use super::{Backend, Estimate};
use crate::float::ball::radius::Radius;
use crate::float::ball::{Ball, TIGHT, ulp_if};
use crate::float::constants::{LN_2, PI};
use crate::float::cutoffs::SMALL_ZEROS;
use crate::float::limbs::{TOP_BIT, top_limbs};

impl<L: Backend> Estimate<L> {
    /// The ball, with a further error of `moved` ulps.
    #[inline(always)]
    fn into_ball(self, moved: L::Radius) -> Ball<L> {
        Ball::new(false, 0, self.value, moved + self.error.into())
    }
}

impl<L: Backend> Ball<L> {
    #[inline(always)]
    fn prefers_series(&self) -> bool {
        L::prefers_series(-self.order, self.mid.len())
    }

    /// The series at `|self|` and its radius in ulps of 1, for a ball that the series is preferred for.
    fn series(&self, series: &Taylor) -> (L, L::Radius) {
        debug_assert!(self.prefers_series());
        let x = self.to_fixed();
        // Below 2^-7, no series has a slope of 1 in x or in z. So x's radius counts once, and so does a square's error.
        let radius = if x.is_sharp() { x.radius } else { f64::INFINITY.into() };
        let z = if series.rule.stride == 2 { x.fraction.mul(&x.fraction) } else { x.fraction };
        let sum = L::series(series, &z, self.order.unsigned_abs());
        (sum.value, radius + (sum.error + z.mul_error()).into())
    }

    /// `self (1 + d)` for any `|d| <= |self|^power`, if that is below 1 ulp.
    fn times_negligible(&self, power: u64) -> Option<Self> {
        let zeros = self.max_order().saturating_mul(-(power as i64));
        (zeros >= self.width().bits()).then(|| self.clone().times_nearly_one(zeros))
    }

    /// `self (1 ± series(|self|))`. Every series is below `|self|^stride`.
    fn times_series(&self, series: &Taylor) -> Self {
        if let Some(unchanged) = self.times_negligible(series.rule.stride) {
            return unchanged;
        }
        let (sum, sum_radius) = self.series(series);
        let (mut mid, correction) = (self.mid.clone(), self.mid.mul(&sum));
        // The radius, times a factor below 1.01; the factor's error, times a significand below 1; the product.
        let radius = self.radius * 1.01.into() + sum_radius + mid.mul_error().into();
        if series.rule.alternating {
            mid.sub(correction.as_ref());
        } else if mid.add(correction.as_ref()) {
            mid.shift_right(1, 1);
            return Self { negative: self.negative, order: self.order + 1, mid, radius: radius.scale(-1) + 1.0.into() };
        }
        Self::new(self.negative, self.order, mid, radius)
    }

    fn cos_by_series(&self) -> Self {
        let (versine, radius) = self.series(VERSINE);
        Self { negative: false, order: 0, mid: versine.complemented(), radius: radius + 1.0.into() }
    }

    /// Applies a function that loses as many bits as `self` has leading zeros.
    #[inline(always)]
    fn with_guard_limbs(&self, function: impl FnOnce(Self) -> Self) -> Self {
        function(self.clone().resized(self.width().widened(-self.order))).resized(self.width())
    }

    /// `e^self`: with `self = k ln 2 + r`, it is `2^k e^r`. It is unknown from `2^62` on, where `k` may not fit.
    pub fn exp(&self) -> Self {
        if L::IS_WIDE && self.is_sparse() {
            return self.exp_of_sparse();
        }
        if self.order > MAX_FIXED_ORDER {
            return self.width().unknown();
        }
        // For a negative argument, -(q ln 2 + s) = -(q + 1) ln 2 + (ln 2 - s), and -(q + 1) is the complement of q.
        let r = self.to_fixed().reduce(&LN_2, |_| self.negative);
        let k = if self.negative { !r.whole } else { r.whole } as i64;
        if !r.is_sharp() {
            return self.width().unknown();
        }
        let half = L::half_exp(r.fraction);
        debug_assert!(half.value.top() >= TOP_BIT);
        // The slope of e^r / 2 is that value itself. For r up to ln 2 + 2^-10, it is at most e^(2^-10) < TIGHT.
        Self { negative: false, order: k + 1, mid: half.value, radius: r.radius * TIGHT.into() + half.error.into() }
    }

    /// `e^self - 1`.
    pub fn expm1(&self) -> Self {
        match (self.prefers_series(), self.negative) {
            (false, _) => self.with_guard_limbs(|x| x.exp() - x.width().one()),
            (true, false) => self.times_series(EXP),
            (true, true) => self.times_series(EXP_OF_NEGATIVE),
        }
    }

    /// The logarithm of a positive ball. Within 2^-8 of 1, it is `log1p` of the difference.
    #[inline]
    pub fn ln(&self) -> Self {
        let near_one = match self.order {
            0 => self.mid.top() > u64::MAX << (64 - SMALL_ZEROS),
            1 => self.mid.top() << 1 < 1 << (64 - SMALL_ZEROS),
            _ => false,
        };
        if near_one && !self.negative { self.ln_near_one() } else { self.ln_by_kernel() }
    }

    #[inline(never)]
    fn ln_near_one(&self) -> Self {
        (self - self.width().one()).log1p()
    }

    /// `ln(1 + self)`.
    pub fn log1p(&self) -> Self {
        match (self.prefers_series(), self.negative) {
            (false, _) => self.with_guard_limbs(|x| (x.width().one() + x).ln_by_kernel()),
            (true, false) => self.times_series(LOG),
            (true, true) => self.times_series(LOG_OF_NEGATIVE),
        }
    }

    /// `order ln 2 + ln mid`, where `ln mid` is negative: the magnitudes add up if the order is not positive.
    fn ln_by_kernel(&self) -> Self {
        if self.negative || !self.is_tight() {
            return self.width().unknown();
        }
        let mut sum = Fixed::multiple(&LN_2, self.order.unsigned_abs(), self.width());
        let minus_ln = L::minus_ln(self.mid.clone());
        if self.order <= 0 {
            sum.whole += u64::from(sum.fraction.add(minus_ln.value.as_ref()));
        } else if let Some(whole) = sum.whole.checked_sub(sum.fraction.sub(minus_ln.value.as_ref()).into()) {
            sum.whole = whole;
        } else {
            // The errors have carried a logarithm next to 0 below it.
            return self.width().unknown();
        }
        // The multiple of ln 2; the kernel; and the radius, times a slope of at most TIGHT / mid.
        sum.radius = sum.radius + minus_ln.error.into() + self.radius * (TIGHT / self.significand()).into();
        sum.into_ball(self.order <= 0)
    }

    /// `sin(self + quarters pi/2)`, for an order up to [`MAX_FIXED_ORDER`].
    #[inline]
    pub fn sin(&self, quarters: u64) -> Self {
        if self.order > -(SMALL_ZEROS as i64) { self.sin_by_kernel(quarters) } else { self.sin_of_small(quarters) }
    }

    #[inline(never)]
    fn sin_of_small(&self, quarters: u64) -> Self {
        match (self.prefers_series(), quarters.is_multiple_of(2)) {
            (true, true) => self.times_series(SIN).negated_if(quarters & 2 != 0),
            (true, false) => self.cos_by_series().negated_if(quarters & 2 != 0),
            (false, _) => self.with_guard_limbs(|x| x.sin_by_kernel(quarters)),
        }
    }

    fn sin_by_kernel(&self, quarters: u64) -> Self {
        // sin(-x + k pi/2) = sin(x + (2 - k) pi/2).
        let quarters = if self.negative { 2u64.wrapping_sub(quarters) } else { quarters };
        if L::IS_WIDE && self.is_sparse() {
            let [cos, sin] = self.direction_of_sparse();
            return if quarters % 2 == 1 { cos } else { sin }.negated_if(quarters & 2 != 0);
        }
        // Half of x is reduced by pi/4, and reflected in odd quadrants.
        let half = self.clone().scale(-1).to_fixed().reduce(&PI, |quotient| (quotient ^ quarters) & 1 == 1);
        let negative = half.whole.wrapping_add(quarters) & 2 != 0;
        // The slope in the half angle is at most 2.
        L::sin_twice(half.fraction).into_ball(half.radius * 2.0.into()).negated_if(negative)
    }

    /// `tan(self + quarters pi/2)`, for an order up to [`MAX_FIXED_ORDER`].
    pub fn tan(&self, quarters: u64) -> Self {
        if self.prefers_series() && quarters.is_multiple_of(2) {
            // x (1 + x^2/3 + ...)
            return self.times_negligible(2).unwrap_or_else(|| self.times_series(SIN) / self.cos_by_series());
        }
        let (octant, [x, y]) = if self.prefers_series() {
            (0, [self.cos_by_series(), self.times_series(SIN).abs()])
        } else if L::IS_WIDE && self.is_sparse() {
            (0, self.direction_of_sparse())
        } else {
            let wider = self.clone().resized(self.width().widened(-self.order));
            let reduced = wider.to_fixed().reduce(&PI, |octant| octant & 1 == 1);
            // Neither slope is above 1.
            let [x, y] = L::direction(reduced.fraction);
            let (x, y) = (x.into_ball(reduced.radius), y.into_ball(reduced.radius));
            (reduced.whole, [x.resized(self.width()), y.resized(self.width())])
        };
        // The angle is a number of quarter turns, plus or minus that of (x, y).
        let y = y.negated_if((octant & 1 == 1) != self.negative);
        let [x, y] = if (octant.div_ceil(2) ^ quarters) & 1 == 1 { [-y, x] } else { [x, y] };
        y / x
    }

    /// The angle of the point `(x, self)`, from -pi to pi. A negative `self` must be known to be so if `x` is negative.
    pub fn atan2(&self, x: &Self) -> Self {
        let steep = self.view().cmp_abs(x.view()).is_gt();
        let (far, near) = if steep { (self, x) } else { (x, self) };
        let gap = far.order.saturating_sub(near.order);
        let angle = if gap > SMALL_ZEROS as i64 { Self::shallow_angle(far, near) } else { Self::angle(far, near) };
        let pi = || self.width().constant(&PI);
        let angle = match (steep, x.negative) {
            (false, false) => angle,
            (false, true) => pi() - angle,
            (true, negative) => pi().scale(-1) - angle.negated_if(negative),
        };
        angle.negated_if(self.negative)
    }

    /// `atan |y / x|`, for a ratio below 2^-8.
    #[inline(never)]
    fn shallow_angle(x: &Self, y: &Self) -> Self {
        let ratio = (y / x).abs();
        if ratio.prefers_series() {
            return ratio.times_series(ATAN);
        }
        ratio.with_guard_limbs(|ratio| Self::angle(&ratio.width().one(), &ratio))
    }

    /// `atan |y / x|`, for `|y| <= |x|`.
    fn angle(x: &Self, y: &Self) -> Self {
        let (len, gap) = (x.mid.len(), x.order.abs_diff(y.order));
        let (aligned, rest) = L::shifted(top_limbs(y.mid.as_ref(), len), len, gap);
        let radius = y.radius.scale(-(gap as i64)) + ulp_if(rest != 0);
        if !x.is_tight() || !radius.is_below(x.width().bits() - 11) {
            return x.width().unknown();
        }
        // The angle's slope in either coordinate is at most 1 / x.
        let moved = (x.radius + radius) * (TIGHT / x.significand()).into();
        L::angle(x.mid.clone(), aligned).into_ball(moved)
    }
}
