//! Logarithms.

use std::cmp::Ordering;

use rug::Integer;

use super::{regular, settle};
use crate::float::constants::{LOG2_E, LOG10_E};
use crate::float::refine::refine;
use crate::float::value::View;
use crate::float::{Context, Error, Float, Rounded};

/// The argument of a logarithm, unless it is NaN, not positive, 1 or infinite; then returns the result.
macro_rules! argument {
    ($context:expr, $x:expr) => {{
        if $x.is_sign_negative() && !$x.is_zero() {
            return Ok(Rounded::invalid());
        }
        let x = regular!($x, zero => $context.pole(true), infinite => $context.infinity(false));
        if x.cmp_one().is_eq() {
            return Ok(Rounded::zero(false));
        }
        x
    }};
}

impl Context {
    /// The natural logarithm.
    pub fn ln(&self, x: &Float) -> Result<Rounded, Error> {
        let x = argument!(self, x);
        refine!(self, |w, x: View<'a>| w.ball(x).ln())
    }

    /// The logarithm to base 2.
    pub fn log2(&self, x: &Float) -> Result<Rounded, Error> {
        let x = argument!(self, x);
        if x.is_power_of_two() {
            let (magnitude, negative) = ((x.order - 1).unsigned_abs(), x.order < 1);
            let order = i64::from(magnitude.ilog2()) + 1;
            return Ok(self.round_view(View { negative, order, limbs: &[magnitude << (64 - order)] }));
        }
        refine!(self, |w, x: View<'a>| w.ball(x).ln() * w.constant(&LOG2_E))
    }

    /// The logarithm to base 10.
    pub fn log10(&self, x: &Float) -> Result<Rounded, Error> {
        let x = argument!(self, x);
        refine!(self, |w, x: View<'a>| w.ball(x).ln() * w.constant(&LOG10_E), exact = exact_log10)
    }

    /// `ln(1 + x)`.
    pub fn log1p(&self, x: &Float) -> Result<Rounded, Error> {
        let at_infinity = || if x.is_sign_negative() { Rounded::invalid() } else { self.unchanged(x) };
        let x = regular!(x, zero => self.unchanged(x), infinite => at_infinity());
        match x.cmp_one() {
            Ordering::Equal if x.negative => return Ok(self.pole(true)),
            Ordering::Greater if x.negative => return Ok(Rounded::invalid()),
            // x (1 - x/2 + ...)
            _ => settle!(self.near(x, x.negative, -x.order)),
        }
        refine!(self, |w, x: View<'a>| w.ball(x).log1p())
    }
}

fn exact_log10(context: &Context, (x,): (View<'_>,)) -> Option<Rounded> {
    // 10^n is 5^n 2^n, and 5^n has from 2n + 1 to 3n bits.
    let n = u32::try_from(x.last_place()).ok()?;
    let plausible = (2 * u64::from(n) + 1..=3 * u64::from(n)).contains(&x.bits());
    (plausible && x.odd_part() == Integer::from(Integer::u_pow_u(5, n))).then(|| context.round_float(&n.into()))
}
