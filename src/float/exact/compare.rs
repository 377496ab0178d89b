//! Comparisons, the minimum and maximum family, and the positive difference.

use std::cmp::Ordering;

use crate::float::{Context, Error, Flags, Float, Rounded};

/// A comparison, as the outcomes for which it is true. `None` is the outcome of a NaN.
#[derive(Clone, Copy)]
pub struct Relation(&'static [Option<Ordering>]);

impl Relation {
    pub const EQUAL: Self = Self(&[Some(Ordering::Equal)]);
    pub const LESS: Self = Self(&[Some(Ordering::Less)]);
    pub const LESS_EQUAL: Self = Self(&[Some(Ordering::Less), Some(Ordering::Equal)]);
    pub const LESS_GREATER: Self = Self(&[Some(Ordering::Less), Some(Ordering::Greater)]);
    pub const UNORDERED: Self = Self(&[None]);

    /// 1 or 0. Only a signalling NaN raises invalid.
    #[inline(never)]
    pub fn quiet(self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        let holds = self.0.contains(&x.partial_cmp(y));
        Ok(Rounded { flags: Flags::of_operands([x, y]), ..Rounded::exact(u8::from(holds).into()) })
    }

    /// 1 or 0. Any NaN raises invalid.
    #[inline(never)]
    pub fn signalling(self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        let flags = if x.is_nan() || y.is_nan() { Flags::INVALID } else { Flags::NONE };
        Ok(Rounded { flags, ..self.quiet(x, y)? })
    }
}

/// Which NaNs a minimum or a maximum passes over, for the number beside them.
#[derive(Clone, Copy)]
pub enum Nans {
    Propagate,
    SkipQuiet,
    SkipAll,
}

impl Context {
    /// The operand that is on the `side` of the other, by value or first `by_magnitude`. Minus zero is below plus zero.
    #[inline(never)]
    pub(in crate::float) fn extreme(
        &self,
        [x, y]: [&Float; 2],
        side: Ordering,
        by_magnitude: bool,
        nans: Nans,
    ) -> Result<Rounded, Error> {
        let Some(by_value) = x.partial_cmp(y) else {
            let mut result = match nans {
                Nans::SkipAll => self.round_float(if x.is_nan() { y } else { x }),
                Nans::SkipQuiet if !x.is_signalling() && !y.is_signalling() => {
                    self.round_float(if x.is_nan() { y } else { x })
                }
                Nans::SkipQuiet | Nans::Propagate => Rounded::exact(Float::NAN),
            };
            result.flags |= Flags::of_operands([x, y]);
            return Ok(result);
        };
        let first = if by_magnitude { x.cmp_abs(y) } else { Ordering::Equal };
        let order = first.then(by_value).then(y.is_sign_negative().cmp(&x.is_sign_negative()));
        self.round(if order == side { x } else { y })
    }

    /// `x - y` if that is positive, and otherwise plus zero.
    #[inline(never)]
    pub fn fdim(&self, x: &Float, y: &Float) -> Result<Rounded, Error> {
        if x <= y { Ok(Rounded::zero(false)) } else { self.sub(x, y) }
    }
}
