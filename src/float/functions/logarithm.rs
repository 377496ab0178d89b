//! Logarithms.

use std::cmp::Ordering;

use super::{regular, settle};
use crate::float::constants::{LOG2_E, LOG10_E};
use crate::float::integer::Integer;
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

/// The `x` of a logarithm of `1 + x`, unless it is NaN, at most -1, zero or infinite; then returns the result.
macro_rules! increment {
    ($context:expr, $x:expr) => {{
        let at_infinity = || if $x.is_sign_negative() { Rounded::invalid() } else { $context.infinity(false) };
        let x = regular!($x, zero => $context.unchanged($x), infinite => at_infinity());
        match x.cmp_one() {
            Ordering::Equal if x.negative => return Ok($context.pole(true)),
            Ordering::Greater if x.negative => return Ok(Rounded::invalid()),
            _ => x,
        }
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
        let x = increment!(self, x);
        // x (1 - x/2 + ...)
        settle!(self.near(x, x.negative, -x.order));
        refine!(self, |w, x: View<'a>| w.ball(x).log1p())
    }

    /// `log2(1 + x)`.
    pub fn log2p1(&self, x: &Float) -> Result<Rounded, Error> {
        let x = increment!(self, x);
        if x.is_power_of_two() && x.order > 1 {
            // n + log2(1 + 2^-n) for x = 2^n, and the second term is below 2^(1 - n).
            let n = Float::from(x.order - 1);
            settle!(n.view().and_then(|n| self.near(n, true, x.order - 2)));
        }
        self.logarithm_of_one_plus(x, false)
    }

    /// `log10(1 + x)`.
    pub fn log10p1(&self, x: &Float) -> Result<Rounded, Error> {
        let x = increment!(self, x);
        self.logarithm_of_one_plus(x, true)
    }

    /// To base `ten`, or else 2. At `10^n` it is within `10^-n` of `n`, which the width of that operand lets refinement reach.
    fn logarithm_of_one_plus(&self, x: View<'_>, ten: bool) -> Result<Rounded, Error> {
        refine!(
            self,
            |w, x: View<'a>, ten: bool| w.ball(x).log1p() * w.constant(if ten { &LOG10_E } else { &LOG2_E }),
            exact = exact_logarithm_of_one_plus,
        )
    }
}

fn exact_logarithm_of_one_plus(context: &Context, (x, ten): (View<'_>, bool)) -> Option<Rounded> {
    // 1 + x is a power only if x is an odd integer, or between -1 and -1/2. The sum is then no wider than x.
    let plausible = if x.negative { x.order == 0 } else { x.is_odd_integer() };
    let sum = plausible.then(|| x.plus_one())?;
    let sum = sum.view()?;
    match ten {
        true => exact_log10(context, (sum,)),
        false => sum.is_power_of_two().then(|| context.round_float(&(sum.order - 1).into())),
    }
}

fn exact_log10(context: &Context, (x,): (View<'_>,)) -> Option<Rounded> {
    // 10^n is 5^n 2^n, and 5^n has from 2n + 1 to 3n bits.
    let n = u32::try_from(x.last_place()).ok()?;
    let plausible = (2 * u64::from(n) + 1..=3 * u64::from(n)).contains(&x.bits());
    (plausible && x.odd_part() == Integer::power(5, n)).then(|| context.round_float(&n.into()))
}
