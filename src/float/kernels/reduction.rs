//! Argument reduction: from floating point to fixed point, and modulo ln 2 or a multiple of pi.

use crate::float::ball::radius::Radius;
use crate::float::ball::{Ball, Midpoint, Width, ulp_if};
use crate::float::constants::{Constant, PI};
use crate::float::integer::Integer;
use crate::float::limbs::{Buffer, Limbs, TOP_BIT, join, limb_at, mul_high, top_limbs};
use crate::float::value::View;

/// The greatest order that [`Fixed::reduce`] takes.
pub const MAX_FIXED_ORDER: i64 = 62;

/// A magnitude in fixed point, with a radius in ulps of the fraction.
pub(in crate::float) struct Fixed<L: Midpoint> {
    /// The integer part, modulo 2^64.
    pub whole: u64,
    pub fraction: L,
    pub radius: L::Radius,
}

impl<L: Midpoint> Width<L> {
    /// The magnitude of `x` in fixed point.
    #[inline(always)]
    pub fn fixed(self, x: View<'_>) -> Fixed<L> {
        let len = self.len();
        if x.order <= 0 {
            let (fraction, rest) = L::shifted(top_limbs(x.limbs, len), len, x.order.unsigned_abs());
            return Fixed { whole: 0, fraction, radius: ulp_if(rest != 0 || x.limbs.len() > len) };
        }
        // The limb at `depth` holds the units bit, and `spare` bits of the fraction.
        let (depth, spare) = ((x.order - 1) as usize / 64, (x.order.wrapping_neg() & 63) as u32);
        let (above, units) = (limb_at(x.limbs, depth.wrapping_sub(1)), limb_at(x.limbs, depth));
        let below = &x.limbs[..x.limbs.len().saturating_sub(depth + 1)];
        let mut fraction = L::leading(below, len);
        let inexact = fraction.shift_right(spare, units) != 0 || below.len() > len;
        Fixed { whole: (join(above, units) >> spare) as u64, fraction, radius: ulp_if(inexact) }
    }

    /// Splits `x` into `quarters pi/2 + angle`, with an angle whose order is at most [`MAX_FIXED_ORDER`].
    #[inline(always)]
    pub fn quarter_turns(self, x: View<'_>) -> (u64, Ball<L>) {
        if x.order > MAX_FIXED_ORDER { self.modulo_quarter_turn(x) } else { (0, self.ball(x)) }
    }

    #[cold]
    fn modulo_quarter_turn(self, x: View<'_>) -> (u64, Ball<L>) {
        // In units of 2^(1 - 64 len), pi/2 errs by about 1. The quotient is below 2^order, so the remainder errs by
        // under 2^(order + 1), which is under 2^-60 ulps of the angle before it is normalised.
        let len = self.len() + x.order as usize / 64 + 2;
        let places = x.order - 64 * x.limbs.len() as i64 + 64 * len as i64 - 1;
        let scaled = Integer::from_scaled_limbs(x.limbs, places);
        let (quarters, angle) = scaled.div_rem_nearest(&Integer::from_limbs(PI.limbs(len)));
        let mut limbs = Buffer::zeroed(len);
        limbs[..angle.as_limbs().len()].copy_from_slice(angle.as_limbs());
        let ball = Ball::new(angle.is_negative() != x.negative, 1, L::leading(&limbs, self.len()), 1.01.into());
        (if x.negative { quarters.to_u64_wrapping().wrapping_neg() } else { quarters.to_u64_wrapping() }, ball)
    }

    /// Splits `x` into `quarters / 2 + rest`, with the rest at most 1/4 in magnitude.
    #[inline(always)]
    pub fn modulo_half(self, x: View<'_>) -> (u64, Ball<L>) {
        if x.order <= -2 {
            return (0, self.ball(x));
        }
        let Fixed { whole, mut fraction, radius } = self.fixed(x.scale(1));
        let upper_half = fraction.top() >= TOP_BIT;
        fraction.reflect_if(upper_half, &[]);
        let quarters = whole.wrapping_add(upper_half.into());
        (
            if x.negative { quarters.wrapping_neg() } else { quarters },
            Ball::new(upper_half != x.negative, -1, fraction, radius),
        )
    }
}

impl<L: Midpoint> Ball<L> {
    /// The magnitude in fixed point, for an order up to 64.
    #[inline(always)]
    pub fn to_fixed(&self) -> Fixed<L> {
        debug_assert!(self.order <= 64);
        // Saying so lets the compiler drop the code for deeper limbs.
        let fixed = self.width().fixed(View { order: self.order.min(64), ..self.view() });
        Fixed { radius: fixed.radius + self.radius.scale(self.order), ..fixed }
    }
}

impl<L: Midpoint> Fixed<L> {
    /// `count` times the constant's significand, for a count below 2^63.
    #[inline(always)]
    pub fn multiple(constant: &Constant, count: u64, width: Width<L>) -> Self {
        debug_assert!(count < TOP_BIT);
        // The constant has a guard limb, so `count` times its error is under 0.51 ulps. Cutting the product loses under 1.
        let limbs = constant.limbs(width.len() + 1);
        let mut fraction = L::leading(limbs, width.len());
        let whole = fraction.mul_word(count, mul_high(limbs[0], count));
        Self { whole, fraction, radius: 1.51.into() }
    }

    /// Whether the radius is below 2^-10, as the kernels' bounds on derivatives assume.
    #[inline(always)]
    pub fn is_sharp(&self) -> bool {
        self.radius.is_below(64 * self.fraction.len() as i64 - 10)
    }

    /// Divides by the constant's significand `c`. The quotient becomes the integer part, and the remainder the
    /// fraction; or `c` minus the remainder, if `reflect` says so of the quotient.
    #[inline(always)]
    pub fn reduce(self, constant: &Constant, reflect: impl FnOnce(u64) -> bool) -> Self {
        let Self { mut whole, mut fraction, mut radius } = self;
        debug_assert!(whole >> MAX_FIXED_ORDER == 0);
        let width = Width::<L>::new(fraction.len());
        let divisor = constant.limbs(width.len());
        // 1 + excess is below 1 / c, for c cut to any length; the cast drops the 1. So the quotient is never too large, and
        // seldom too small. It is below 2^63, since c > 1/2.
        let excess = (u128::MAX / u128::from(constant.limbs(1)[0] + 1)) as u64;
        let (high, low) = (u128::from(whole) * u128::from(excess), mul_high(fraction.top(), excess));
        let mut quotient = ((join(whole, fraction.top()) + u128::from(low) + high) >> 64) as u64;
        let multiple = Self::multiple(constant, quotient, width);
        whole -= multiple.whole + u64::from(fraction.sub(multiple.fraction.as_ref()));
        while whole > 0 || (fraction.top() >= limb_at(divisor, 0) && !fraction.clone().sub(divisor)) {
            whole -= u64::from(fraction.sub(divisor));
            quotient += 1;
            radius = radius + Constant::ERROR.into();
        }
        // The remainder errs as the argument and the multiple do. A reflection brings in the constant once more.
        fraction.reflect_if(reflect(quotient), divisor);
        Self { whole: quotient, fraction, radius: radius + multiple.radius + Constant::ERROR.into() }
    }

    #[inline(always)]
    pub fn into_ball(mut self, negative: bool) -> Ball<L> {
        debug_assert!(self.whole < TOP_BIT);
        // Shift right until the integer part is all in; what falls out is under 1 ulp.
        let bits = 64 - self.whole.leading_zeros();
        self.fraction.shift_right(bits, self.whole);
        Ball::new(negative, bits.into(), self.fraction, self.radius.scale(-i64::from(bits)) + ulp_if(bits > 0))
    }
}
