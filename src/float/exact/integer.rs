//! Roundings to a whole number, and conversions to and from machine integers.

use std::cmp::Ordering;

use crate::float::{Context, Error, Flags, Float, Round, Rounded};

/// A machine integer, by its least and greatest value.
#[derive(Clone, Copy)]
pub struct IntegerType(i128, i128);

impl IntegerType {
    pub const I32: Self = Self(i32::MIN as i128, i32::MAX as i128);
    pub const U32: Self = Self(0, u32::MAX as i128);
    pub const I64: Self = Self(i64::MIN as i128, i64::MAX as i128);
    pub const U64: Self = Self(0, u64::MAX as i128);

    /// The value of this type that equals `x`. It has one zero.
    fn value(self, x: &Float) -> Option<Float> {
        let held = x.is_integer() && Float::from(self.0) <= *x && *x <= Float::from(self.1);
        held.then(|| if x.is_zero() { Float::ZERO } else { x.clone() })
    }

    /// `x` rounded to an integer, with no inexact flag. It is NaN and invalid if that is not of this type.
    #[inline(never)]
    pub fn convert(self, x: &Float, rounding: Round) -> Result<Rounded, Error> {
        Ok(self.value(&x.round_to_integer(rounding)).map_or_else(Rounded::invalid, Rounded::exact))
    }

    /// As [`Self::convert`], and inexact if the value changes.
    #[inline(never)]
    pub fn convert_exact(self, x: &Float, rounding: Round) -> Result<Rounded, Error> {
        Ok(self.convert(x, rounding)?.measured_from(x))
    }
}

impl Rounded {
    /// The same result, with `x` for the exact value.
    fn measured_from(self, x: &Float) -> Self {
        match self.value.partial_cmp(x) {
            None | Some(Ordering::Equal) => self,
            Some(ternary) => Self { ternary, flags: self.flags | Flags::INEXACT, ..self },
        }
    }
}

impl Context {
    /// The whole number that `rounding` takes `x` to. That is the exact result, so dropping a fraction is not inexact.
    #[inline(never)]
    pub fn round_to_integer(&self, x: &Float, rounding: Round) -> Result<Rounded, Error> {
        self.round(&x.round_to_integer(rounding))
    }

    /// `x` rounded to a whole number in the context's rounding. It is inexact if it differs from `x`.
    #[inline(never)]
    pub fn rint(&self, x: &Float) -> Result<Rounded, Error> {
        Ok(self.round_to_integer(x, self.rounding())?.measured_from(x))
    }

    /// Rounds `x`, which must be a value of the type.
    #[inline(never)]
    pub(in crate::float) fn round_integer(&self, x: &Float, source: IntegerType) -> Result<Rounded, Error> {
        self.round(&source.value(x).ok_or(Error::IntegerOperand { least: source.0 as i64, greatest: source.1 as u64 })?)
    }
}
