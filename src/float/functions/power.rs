//! Powers with an integer or a real exponent.

use std::cmp::Ordering;

use super::{regular, settle};
use crate::float::ball::{Ball, Width};
use crate::float::integer::Integer;
use crate::float::kernels::Backend;
use crate::float::limbs::{Buffer, Limbs, leading_zeros};
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Flags, Float, MAX_EXPONENT, Rounded};

impl View<'_> {
    /// A `k` with `2^(k - 3) < |ln |x|| < 2^k`, for a magnitude other than 1.
    #[inline(always)]
    pub(super) fn log_order(self) -> i64 {
        match (self.order, self.top()) {
            (0, top) if top != u64::MAX => 1 - i64::from(top.leading_ones()),
            (1, top) if top << 1 != 0 => -i64::from((top << 1).leading_zeros()),
            (0 | 1, _) => self.log_order_next_to_one(),
            (order, _) => i64::from((order.unsigned_abs() + u64::from(order < 0)).ilog2()) + 1,
        }
    }

    #[cold]
    fn log_order_next_to_one(self) -> i64 {
        let mut distance = Buffer::leading(self.limbs, self.limbs.len());
        if self.order == 0 {
            distance.negate();
        } else {
            distance.shift_left(1, 0);
        }
        1 - leading_zeros(&distance) as i64
    }

    /// Whether `|y ln |x||` is above 7/8 of 2^62, to within 2^-50 of that. The power is then beyond `2^(±1.26 2^62)`, and
    /// far outside every context. If not, its logarithm is in the range of [`Ball::exp`].
    #[cold]
    fn exponent_is_far_out(self, y: View<'_>) -> bool {
        let (all, w) = (Width::<Buffer>::new(self.limbs.len()), Width::<[u64; 2]>::new(2));
        let ln = match self.order {
            // Cutting x first could leave nothing of its distance from 1.
            0 | 1 => w.ball((all.ball(self.abs()) - all.one()).view()).log1p(),
            _ => w.ball(self.abs()).ln(),
        };
        let exponent = ln * w.ball(y);
        (exponent.order, exponent.significand()) > (62, 0.875)
    }

    /// `log2 |x|`, to within 2^-50 of the greater of itself and 1.
    pub(in crate::float) fn log2(self) -> f64 {
        (self.order - 1) as f64 + (self.top() as f64 / 2f64.powi(63)).log2()
    }

    /// If `x^n` is far outside every context, whether it is on the small side.
    #[inline(always)]
    fn power_leaves_range(self, n: i64) -> Option<bool> {
        let may_leave = (self.order.unsigned_abs() + 1).saturating_mul(n.unsigned_abs()) > MAX_EXPONENT as u64;
        let order = may_leave.then(|| self.log2() * n as f64)?;
        (order.abs() > 1.25 * MAX_EXPONENT as f64).then_some(order < 0.0)
    }
}

#[inline(always)]
fn integer_power<L: Backend>(base: Ball<L>, n: i64) -> Ball<L> {
    let power = base.powi(n.unsigned_abs());
    if n < 0 { power.recip() } else { power }
}

impl Context {
    /// `x^n`. Anything to the power 0 is 1, a quiet NaN included.
    pub fn pown(&self, x: &Float, n: i64) -> Result<Rounded, Error> {
        match n {
            -1 => return self.div(&Float::ONE, x),
            0 if !x.is_signalling() => return Ok(Rounded::one(false)),
            1 => return self.round(x),
            2 => return self.mul(x, x),
            _ => {}
        }
        let negative = x.is_sign_negative() && n % 2 != 0;
        let x = regular!(x, zero => self.power_of_zero(negative, n < 0), infinite => self.power_of_infinity(negative, n < 0));
        if x.is_power_of_two() {
            return Ok(self.round_power_of_two(negative, i128::from(x.order - 1) * i128::from(n) + 1));
        }
        if let Some(small) = x.power_leaves_range(n) {
            return self.far_out(negative, small);
        }
        refine!(
            self,
            |w, x: View<'a>, n: i64| integer_power(w.ball(x), n),
            lost = i64::from(n.unsigned_abs().ilog2()) - 3,
            exact = exact_integer_power,
        )
    }

    /// `(1 + x)^n`. It is invalid for `x < -1`; for any other `x` the power 0 is 1, a quiet NaN included.
    pub fn compoundn(&self, x: &Float, n: i64) -> Result<Rounded, Error> {
        if *x < -Float::ONE {
            return Ok(Rounded::invalid());
        }
        let Some(x) = x.view().filter(|_| n != 0) else {
            return if x.is_zero() { Ok(Rounded::one(false)) } else { self.pown(x, n) };
        };
        // |n| < 2^size. The exponent n ln(1 + x) is below 2 |n x| in magnitude, for |x| < 1/2.
        let size = i64::from(n.unsigned_abs().ilog2()) + 1;
        settle!(self.near_one(false, x.negative == (n < 0), x.order + size + 1));
        if x.last_place() <= i64::from(self.precision()) + size + 4 {
            return self.pown(&x.plus_one(), n);
        }
        if let Some(small) = x.power_leaves_range(n) {
            return self.far_out(false, small);
        }
        // x^n (1 + 1/x)^n, where the second factor is within 2 |n| / x of 1. The base is too wide for an exact case, but
        // x^n may be a short number.
        let significand = Float::from_view(x.scale(1 - x.order));
        if x.is_power_of_two() || may_be_short(self, x, n) {
            let power = Self::working(self.precision() + 1, self.rounding()).pown(&significand, n)?;
            if let Some(short) = power.value.view().filter(|_| power.ternary.is_eq()) {
                let order = View::clamp_order(i128::from(short.order) + i128::from(x.order - 1) * i128::from(n));
                settle!(self.near(View { order, ..short }, n > 0, x.order - size - 2));
            }
        }
        refine!(self, |w, x: View<'a>, n: i64| integer_power(w.ball(x) + w.one(), n), lost = size - 4)
    }

    /// `y`, if it is an integer so short that repeated squaring beats a logarithm and an exponential. Every
    /// integer up to the precision is.
    #[inline(always)]
    pub(super) fn short_exponent(&self, y: View<'_>) -> Option<i64> {
        y.to_i64()
            .filter(|_| y.order <= 8 + i64::from(self.precision() / 64).min(4) + i64::from(self.precision() / 1536))
    }

    /// `x^y`. A negative `x` needs an integer `y`. Both `x^0` and `1^y` are 1, even for a quiet NaN.
    pub fn pow(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        if let Some(n) = y.view().and_then(|y| self.short_exponent(y)) {
            return self.pown(x, n);
        }
        let (Some(x), Some(y)) = (x.view(), y.view()) else { return Ok(self.special_power(x, y)) };
        if x.negative && !y.is_integer() {
            return Ok(Rounded::invalid());
        }
        let negative = x.negative && y.is_odd_integer();
        let shrinks = match x.cmp_one() {
            Ordering::Equal => return Ok(Rounded::one(negative)),
            side => side.is_lt() != y.negative,
        };
        if x.is_power_of_two() {
            settle!(exact_power(self, (x, y, negative)));
        }
        // The order of y ln|x|, from above.
        let order = y.order + x.log_order();
        if order > 61 && x.exponent_is_far_out(y) {
            return self.far_out(negative, shrinks);
        }
        settle!(self.near_one(negative, !shrinks, order));
        refine!(
            self,
            |w, x: View<'a>, y: View<'a>, negative: bool| (w.ball(x.abs()).ln() * w.ball(y)).exp().negated_if(negative),
            lost = order.max(y.order.min(order + 8)) - 1,
            exact = exact_power,
        )
    }

    /// `e^(y ln x)`. Unlike [`Self::pow`], it is invalid for a negative `x`, for `0^0`, `inf^0` and `1^inf`, and any NaN
    /// gives NaN.
    pub fn powr(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        let indeterminate =
            if y.is_zero() { x.is_zero() || x.is_infinite() } else { y.is_infinite() && *x == Float::ONE };
        if indeterminate || (x.is_sign_negative() && !x.is_zero()) {
            return Ok(Rounded::invalid());
        }
        if x.is_nan() || y.is_nan() {
            return Ok(Rounded::nan([x, y]));
        }
        if x.is_zero() { self.pow(&Float::ZERO, y) } else { self.pow(x, y) }
    }

    fn power_of_zero(&self, negative: bool, negative_exponent: bool) -> Rounded {
        if negative_exponent { self.pole(negative) } else { Rounded::zero(negative) }
    }

    fn power_of_infinity(&self, negative: bool, negative_exponent: bool) -> Rounded {
        if negative_exponent { Rounded::zero(negative) } else { self.infinity(negative) }
    }

    /// The table of IEEE 754-2019, 9.2.1, where an operand is a zero, an infinity or NaN.
    #[cold]
    fn special_power(&self, x: &Float, y: &Float) -> Rounded {
        if (y.is_zero() || *x == Float::ONE) && Flags::of_operands([x, y]).is_empty() {
            return Rounded::one(false);
        }
        let Some(side) = x.abs().partial_cmp(&Float::ONE).filter(|_| !y.is_nan()) else { return Rounded::nan([x, y]) };
        let negative = x.is_sign_negative() && y.view().is_some_and(View::is_odd_integer);
        match side {
            Ordering::Equal => Rounded::one(false),
            Ordering::Less if y.is_finite() => self.power_of_zero(negative, y.is_sign_negative()),
            _ => self.power_of_infinity(negative, side.is_lt() != y.is_sign_negative()),
        }
    }
}

/// The rounding of `±(odd 2^place)^n` for an odd part above 1, if it may be short enough to be exact or a tie.
fn short_power(context: &Context, negative: bool, odd: Integer, place: i64, n: i64) -> Option<Rounded> {
    let n = u32::try_from(n).ok()?;
    (u64::from(odd.significant_bits() - 1) * u64::from(n) <= u64::from(context.precision())).then(|| {
        let power = odd.pow(n);
        context
            .round_float(&Float::from_scaled(&if negative { -power } else { power }, i128::from(place) * i128::from(n)))
    })
}

/// Whether `x^n` may have `precision + 1` bits or fewer, for an `x` that is not a power of two.
fn may_be_short(context: &Context, x: View<'_>, n: i64) -> bool {
    n > 0 && (x.bits() - 1).saturating_mul(n as u64) <= u64::from(context.precision())
}

fn exact_integer_power(context: &Context, (x, n): (View<'_>, i64)) -> Option<Rounded> {
    // Most failed attempts are not exact cases, so rule those out before building an integer.
    may_be_short(context, x, n)
        .then(|| short_power(context, x.negative && n % 2 != 0, x.odd_part(), x.last_place(), n))?
}

/// With `y = n / 2^k` for an odd `n`, the power is rational only if `x` is a perfect `2^k`-th power.
fn exact_power(context: &Context, (x, y, negative): (View<'_>, View<'_>, bool)) -> Option<Rounded> {
    let roots = (-y.last_place()).max(0);
    if roots > 62 || (x.last_place().trailing_zeros() as i64) < roots {
        return None;
    }
    // A numerator beyond 63 bits gives a power that is too wide or far out of range.
    let (n, place) = (y.scale(roots).to_i64()?, x.last_place() >> roots);
    if x.is_power_of_two() {
        return Some(context.round_power_of_two(negative, i128::from(place) * i128::from(n) + 1));
    }
    let root = (0..roots).try_fold(x.odd_part(), |odd, _| odd.exact_root(2))?;
    short_power(context, negative, root, place, n)
}
