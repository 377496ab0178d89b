//! The kernels for arrays: tables take the leading digits off the argument, and a series serves the small residual.
//! They are the narrow back end's, and `routes` lends them to the wide one for a few more limbs.
//!
//! Errors are in ulps, `2^(-64 N)`. They stay below `2^10`, so a product of two is below `2^-40` ulps; the constants are
//! rounded up by far more than that. `mul_error` bounds what one truncated product loses.

use super::series::{ATAN, EXP, LOG_OF_NEGATIVE, Plan, SIN, Taylor, VERSINE};
use super::tables::{ENTRY_ERROR, Table};
use super::{Backend, Estimate, horner};
use crate::float::constants::{LN_2, PI};
use crate::float::cutoffs::SMALL_ZEROS;
use crate::float::limbs::{Limbs, TOP_BIT, leading_two, leading_zeros};

#[inline(always)]
fn plus<const N: usize>(mut x: [u64; N], y: &[u64; N]) -> [u64; N] {
    let carry = x.add(y);
    debug_assert!(!carry);
    x
}

#[inline(always)]
fn minus<const N: usize>(mut x: [u64; N], y: &[u64; N]) -> [u64; N] {
    let borrow = x.sub(y);
    debug_assert!(!borrow);
    x
}

/// A sum whose true value is at most 1 and 0.002 ulps. If errors carry it past 1, the greatest fraction is nearer to the
/// truth than it was, or within 1.002 ulps of it. Every error bound here is greater than that.
#[inline(always)]
fn saturating_plus<const N: usize>(mut x: [u64; N], y: &[u64; N]) -> [u64; N] {
    if x.add(y) { [u64::MAX; N] } else { x }
}

/// `x` times the fraction whose one limb is `word`, too small by less than 1 ulp.
#[inline(always)]
fn times<const N: usize>(mut x: [u64; N], word: u64) -> [u64; N] {
    let top = x.mul_word(word, 0);
    x.shift_right_limb(top);
    x
}

/// The plan for [`of_residual`], once all levels of the table have been used.
const fn plan_after(table: Table, series: &Taylor, len: usize) -> Plan {
    series.rule.plan(len, table.depth(len) as u64, true)
}

/// `t (1 ± series(z))`, where `z` is the residual `t` or its square: `e^t - 1`, `-ln(1 - t)`, `sin t` or `atan t`.
#[inline(always)]
fn of_residual<const N: usize>(series: &Taylor, plan: &Plan, t: [u64; N], z: &[u64; N]) -> Estimate<[u64; N]> {
    // Times t, the plan's error is below 0.83 N ulps. The series' last product, and a square, which the series has a
    // slope of at most 1/3 in, err by under 2N each. Times t, which is about 2^-8 or less, they add under 0.02 N.
    let correction = t.mul(&horner::sum(series, z, plan));
    let error = N as f64 + t.mul_error(); // the series; the product by t
    Estimate { value: if series.rule.alternating { minus(t, &correction) } else { plus(t, &correction) }, error }
}

/// `(1 + a)(1 + b) - 1`, for a small `b`. One plus the result has the relative errors of `1 + a` and `1 + b`, and
/// `mul_error` more.
#[inline(always)]
fn compound<const N: usize>(a: [u64; N], b: [u64; N]) -> [u64; N] {
    saturating_plus(plus(a.mul(&b), &b), &a)
}

/// `y / x` in *units* of `2^(-8 (level + 1))`, for `x >= 1/2` and a quotient of at most 257 units. The result is below
/// the quotient, by less than `1 + 2^-21` units, even if `y` is 1 ulp too small.
#[inline(always)]
fn ratio_digit(y: &[u64], x: u64, level: u32) -> u64 {
    // Both are cut, y down and x up. The divisor keeps at least 32 bits, so that costs under (257 + 1) 2^-31 units.
    let shift = (8 * (level + 1)).saturating_sub(32);
    (leading_two(y) << shift >> 64) as u64 / ((x >> (8 * (level + 1) - shift)) + 1)
}

/// A point on the unit circle. `error` bounds its distance from the true point, and so the error of each part.
struct Rotation<const N: usize> {
    sine: [u64; N],
    /// `1 - cos`.
    versine: [u64; N],
    error: f64,
}

impl<const N: usize> Rotation<N> {
    /// The rotations by the first digit of the angle `x 2^doublings`, which is up to pi/2, and by the remainder.
    #[inline(always)]
    fn split(mut x: [u64; N], doublings: u32) -> [Self; 2] {
        debug_assert!(x.top() <= PI.limbs(1)[0]);
        let (top, depth) = (x.top(), const { Table::Sine.depth(N) });
        x.shift_left(doublings, 0);
        x[N - 1] &= u64::MAX >> depth;
        let square = x.mul(&x);
        let sine = of_residual(SIN, &const { plan_after(Table::Sine, SIN, N) }, x, &square);
        let versine =
            horner::sum(VERSINE, &square, &const { VERSINE.rule.plan(N, Table::Sine.depth(N) as u64, false) });
        // The versine's parts: the square, times a slope of 1/2; the series' last product; the plan.
        let error = sine.error + 0.5 * x.mul_error() + x.mul_error() + N as f64;
        let mut remainder = Self { sine: sine.value, versine, error };
        for level in 1..const { Table::Sine.levels(N) } {
            remainder = Self::tabulated(level, top << (doublings + 9 * level) >> 55).then(&remainder);
        }
        [Self::tabulated(0, top >> (55 - doublings)), remainder]
    }

    #[inline(always)]
    fn tabulated(level: u32, digit: u64) -> Self {
        let (sine, versine) = (Table::Sine.entry(level, digit), Table::Versine.entry(level, digit));
        Self { sine, versine, error: 1.42 * ENTRY_ERROR } // sqrt 2
    }

    /// The rotation by the sum of two angles, if that is well below pi/2.
    #[inline(always)]
    fn then(&self, other: &Self) -> Self {
        let versine = plus(self.versine, &minus(other.versine, &other.versine.mul(&self.versine)));
        let (versine, sine) = (plus(versine, &self.sine.mul(&other.sine)), self.sine_of_sum(other));
        // Rotations keep distances, so their errors add up. The sine has two products, and the versine has two of
        // opposite signs, which count as one: sqrt(2^2 + 1^2) < 2.24.
        Self { sine: sine.value, versine, error: sine.error + 0.24 * versine.mul_error() }
    }

    /// `sin a cos b + sin b cos a`.
    #[inline(always)]
    fn sine_of_sum(&self, other: &Self) -> Estimate<[u64; N]> {
        let part = |a: &Self, b: &Self| minus(a.sine, &a.sine.mul(&b.versine));
        let value = saturating_plus(part(self, other), &part(other, self));
        Estimate { value, error: self.error + other.error + 2.0 * value.mul_error() }
    }
}

impl<const N: usize> Backend for [u64; N] {
    #[inline(always)]
    fn prefers_series(zeros: i64, _: usize) -> bool {
        zeros >= SMALL_ZEROS as i64
    }

    fn series(series: &Taylor, z: &Self, zeros: u64) -> Estimate<Self> {
        let plan = &series.plans[N - 1][(zeros / SMALL_ZEROS).ilog2().min(2) as usize];
        Estimate { value: horner::sum(series, z, plan), error: z.mul_error() + N as f64 }
    }

    /// `e^r / 2`, for `r` up to ln 2.
    ///
    /// Write `r = u(0) + u(1) + ... + t`, with one `u` for each leading digit. Then `e^r` is the product of the tabulated
    /// `e^u` and of `e^t`. Each factor is held less 1, to fit a fraction.
    #[inline]
    fn half_exp(mut r: Self) -> Estimate<Self> {
        debug_assert!(r.top() <= LN_2.limbs(1)[0]);
        // Every factor and partial product is at least 1, so an error in ulps also bounds its relative error, and relative
        // errors add up in a product. `error` is that of the whole product.
        let (digits, levels) = (r.top(), const { Table::Exp.levels(N) });
        let entry = |level: u32| Table::Exp.entry(level, digits << (8 * level) >> 56);
        let (mut tabulated, mut error) = (entry(levels - 1), ENTRY_ERROR);
        for level in (0..levels - 1).rev() {
            tabulated = compound(entry(level), tabulated);
            error += ENTRY_ERROR + r.mul_error(); // the entry; the product
        }
        r[N - 1] &= u64::MAX >> Table::Exp.depth(N);
        let residual = of_residual(EXP, &const { plan_after(Table::Exp, EXP, N) }, r, &r);
        let mut power = compound(tabulated, residual.value);
        error += residual.error + r.mul_error(); // the factor e^t; the product
        // Half of the power is at most 1, so its error in ulps is at most its relative error.
        power.shift_right(1, 1);
        Estimate { value: power, error: error + 0.51 } // the bit that is shifted out
    }

    /// `-ln m`, for `m` from 1/2 up to 1.
    ///
    /// Each level multiplies `m` by a `1 + u` that brings it closer to 1 from below. Then `-ln m` is the sum of the
    /// tabulated `ln(1 + u)`, and of `-ln(1 - t)` for the residual `t`, the distance that is left.
    #[inline]
    fn minus_ln(mut m: Self) -> Estimate<Self> {
        debug_assert!(m.top() >= TOP_BIT);
        let (mut sum, mut error) = ([0; N], 0.0);
        for level in 0..const { Table::Log.levels(N) } {
            // u is below (1 - m) / m, so m (1 + u) stays below 1. The new (1 - m) / m is the difference of those two over
            // 1 + u, and with the product's error below 1 + 2^-20 units. So the next digit is at most 256, and in the
            // end t < 2^-depth (1 + 2^-20), as the plan needs.
            let digit = ratio_digit(&m.complemented(), m.top(), level);
            sum = plus(sum, &Table::Log.entry(level, digit));
            error += ENTRY_ERROR;
            m = plus(m, &times(m, Table::Log.argument(level, digit)));
            error += 1.01; // the product loses under 1 ulp, and the slope of ln is 1 / m < 1.01 after the first level
        }
        m.negate(); // exact
        let residual = of_residual(LOG_OF_NEGATIVE, &const { plan_after(Table::Log, LOG_OF_NEGATIVE, N) }, m, &m);
        Estimate { value: plus(sum, &residual.value), error: error + residual.error }
    }

    /// `sin 2h`, for `h` up to pi/4.
    #[inline]
    fn sin_twice(h: Self) -> Estimate<Self> {
        let [first, remainder] = Rotation::split(h, 1);
        first.sine_of_sum(&remainder)
    }

    /// The cosine and the sine of `r`, up to pi/4.
    #[inline]
    fn direction(r: Self) -> [Estimate<Self>; 2] {
        let [first, remainder] = Rotation::split(r, 0);
        let Rotation { sine, versine, error } = first.then(&remainder);
        // The complement is 1 ulp below the difference from 1.
        [Estimate { value: versine.complemented(), error: error + 1.0 }, Estimate { value: sine, error }]
    }

    /// `atan(y / x)`, for `y <= x` and `x >= 1/2`.
    ///
    /// Each level multiplies `x + iy` by a `1 - iu` that rotates it towards the axis. Then the angle is the sum of the
    /// tabulated `atan u`, and of `atan t` for the residual `t = y / x`.
    #[inline]
    fn angle(mut x: Self, mut y: Self) -> Estimate<Self> {
        debug_assert!(x.top() >= TOP_BIT && y.top() <= x.top());
        let (mut sum, mut error) = ([0; N], 0.0);
        for level in 0..const { Table::Atan.levels(N) } {
            // u is below y / x, so y stays positive, and y / x ends below about one unit of this level.
            let digit = ratio_digit(&y, x.top(), level);
            sum = plus(sum, &Table::Atan.entry(level, digit));
            error += ENTRY_ERROR;
            let u = Table::Atan.argument(level, digit);
            let (xu, yu) = (times(x, u), times(y, u));
            y = minus(y, &xu);
            let carry = u32::from(x.add(&yu));
            x.shift_right(carry, 1);
            y.shift_right(carry, 0);
            // The product and the halving leave each part within 1 ulp. The angle's slope in y is x / (x^2 + y^2) <= 2.
            // Its slope in x is y / x times that, and y < 2^-7.9 x by now.
            error += 2.0 + 0.01;
        }
        let (t, _) = y.div(&x, 0);
        debug_assert!(leading_zeros(&t) + 1 >= u64::from(Table::Atan.depth(N)));
        error += 1.0; // the quotient, and the slope of atan is at most 1
        let residual = of_residual(ATAN, &const { plan_after(Table::Atan, ATAN, N) }, t, &t.mul(&t));
        Estimate { value: plus(sum, &residual.value), error: error + residual.error }
    }
}
