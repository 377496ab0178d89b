//! Where a result goes: a precision, a rounding and an exponent range.

use std::fmt;
use std::str::FromStr;

use super::limbs::{Limbs, with_limbs};
use super::value::View;
use super::{Error, Float, Format, MAX_EXPONENT, MAX_PRECISION, Overflow};

/// A rounding direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Round {
    /// `n`: to nearest, ties to an even significand. At 1 bit, a tie between nonzero numbers goes away from zero.
    NearestEven,
    /// `na`: to nearest, ties away from zero.
    NearestAway,
    /// `z`: toward zero.
    TowardZero,
    /// `u`: toward plus infinity.
    Up,
    /// `d`: toward minus infinity.
    Down,
    /// `a`: away from zero.
    AwayFromZero,
    /// `o`: to the neighbour whose significand is odd. Overflow gives the largest number.
    Odd,
}

impl Round {
    /// All seven roundings.
    pub const ALL: [Self; 7] =
        [Self::NearestEven, Self::NearestAway, Self::TowardZero, Self::Up, Self::Down, Self::AwayFromZero, Self::Odd];

    /// The roundings of version 1 of the claims and the protocol.
    pub const VERSION_1: [Self; 6] =
        [Self::NearestEven, Self::NearestAway, Self::TowardZero, Self::Up, Self::Down, Self::AwayFromZero];

    /// The rounding's name in row files.
    pub const fn letters(self) -> &'static str {
        match self {
            Self::NearestEven => "n",
            Self::NearestAway => "na",
            Self::TowardZero => "z",
            Self::Up => "u",
            Self::Down => "d",
            Self::AwayFromZero => "a",
            Self::Odd => "o",
        }
    }

    /// The rounding with this name, in any letter case. MPFR's `RNDN` and `MPFR_RNDN`, and so on, are names too.
    pub fn from_letters(letters: &str) -> Option<Self> {
        let after =
            |prefix: &str| letters.split_at_checked(prefix.len()).filter(|(head, _)| head.eq_ignore_ascii_case(prefix));
        let letters = after("rnd").or_else(|| after("mpfr_rnd")).map_or(letters, |(_, rest)| rest);
        Self::ALL.into_iter().find(|rounding| rounding.letters().eq_ignore_ascii_case(letters))
    }
}

impl fmt::Display for Round {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.letters())
    }
}

impl FromStr for Round {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_letters(text).ok_or(Error::UnknownRounding)
    }
}

/// When a result counts as tiny, so that it raises underflow if it is inexact. IEEE 754 allows either rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tininess {
    /// It is below the least normal number once rounded with no limit on the exponent, as on x86 and RISC-V.
    #[default]
    AfterRounding,
    /// The exact value is below the least normal number, as on Arm and POWER.
    BeforeRounding,
}

impl Tininess {
    /// `after` or `before`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::AfterRounding => "after",
            Self::BeforeRounding => "before",
        }
    }
}

impl fmt::Display for Tininess {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Tininess {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |rule: &Self| rule.name().eq_ignore_ascii_case(text);
        [Self::AfterRounding, Self::BeforeRounding].into_iter().find(is_named).ok_or(Error::UnknownTininess)
    }
}

/// A precision, a rounding and an exponent range. Each operation is a method, and rounds its exact result once.
///
/// Operands need not fit the context. A context holds no state: flags come back with each result.
///
/// ```
/// use lastbit::{Context, Flags, Float, Format, Round};
///
/// let context = Context::ieee(Format::Binary32, Round::Up);
/// let third = context.div(&Float::ONE, &Float::from(3))?;
/// assert_eq!(third.value.to_string(), "0x1.555556p-2");
/// assert!(third.ternary.is_gt());
/// assert_eq!(third.flags, Flags::INEXACT);
/// # Ok::<(), lastbit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Context {
    precision: u32,
    rounding: Round,
    tininess: Tininess,
    /// That of the format, or `None` if the context is unbounded. The orders give the rest of the format.
    overflow: Option<Overflow>,
    /// The least and greatest order (see `View`) of a normal number.
    pub(super) min_order: i64,
    pub(super) max_order: i64,
}

impl Context {
    /// A context with exponents up to ±[`MAX_EXPONENT`], and no subnormals.
    ///
    /// # Errors
    /// [`Error::Precision`] unless the precision is from 1 to [`MAX_PRECISION`].
    pub const fn unbounded(precision: u32, rounding: Round) -> Result<Self, Error> {
        if precision == 0 || precision > MAX_PRECISION {
            return Err(Error::Precision { bits: precision as u64 });
        }
        Ok(Self::working(precision, rounding))
    }

    /// An unbounded context for intermediate results, which may be wider than users may ask for.
    pub(crate) const fn working(precision: u32, rounding: Round) -> Self {
        let (min_order, max_order) = (1 - MAX_EXPONENT, 1 + MAX_EXPONENT);
        Self { precision, rounding, tininess: Tininess::AfterRounding, overflow: None, min_order, max_order }
    }

    /// The context of a format, with its subnormals.
    pub const fn ieee(format: Format, rounding: Round) -> Self {
        let (min_order, max_order) = (1 + format.min_exponent(), 1 + format.max_exponent());
        Self { overflow: Some(format.overflow), min_order, max_order, ..Self::working(format.precision, rounding) }
    }

    /// The same numbers, with another rounding.
    #[must_use]
    pub const fn with_rounding(self, rounding: Round) -> Self {
        Self { rounding, ..self }
    }

    /// The same numbers, with another rule for tininess.
    #[must_use]
    pub const fn with_tininess(self, tininess: Tininess) -> Self {
        Self { tininess, ..self }
    }

    /// The bits in a result's significand.
    pub const fn precision(&self) -> u32 {
        self.precision
    }

    /// The rounding direction.
    pub const fn rounding(&self) -> Round {
        self.rounding
    }

    /// When a result counts as tiny.
    pub const fn tininess(&self) -> Tininess {
        self.tininess
    }

    /// The format, or `None` for an unbounded context.
    #[inline]
    pub const fn format(&self) -> Option<Format> {
        let Some(overflow) = self.overflow else { return None };
        let (min_exponent, max_exponent) = ((self.min_order - 1) as i32, (self.max_order - 1) as i32);
        Some(Format { precision: self.precision, min_exponent, max_exponent, overflow })
    }

    #[inline(always)]
    pub(super) fn has_infinity(&self) -> bool {
        self.overflow != Some(Overflow::Nan)
    }

    /// The largest finite number.
    pub fn max_finite(&self) -> Float {
        self.largest(false)
    }

    #[inline(always)]
    pub(super) fn largest(&self, negative: bool) -> Float {
        let len = self.limbs_with(0);
        with_limbs!(len, L => {
            let mut limbs = L::zeroed(len).complemented();
            // With no infinity, the last significand is NaN's.
            limbs[0] = (u64::MAX << u32::from(!self.has_infinity())) << (self.precision.wrapping_neg() % 64);
            Float::from_limbs(negative, self.max_order, limbs)
        })
    }

    /// Whether a number of at most the context's precision is beyond the largest one.
    #[inline]
    pub(super) fn exceeds(&self, x: View<'_>) -> bool {
        let ones = || x.limbs.iter().map(|limb| u64::from(limb.count_ones())).sum::<u64>();
        x.order > self.max_order
            || (!self.has_infinity() && x.order == self.max_order && ones() == u64::from(self.precision))
    }

    /// The smallest positive number, which is subnormal in a format.
    pub fn min_positive(&self) -> Float {
        Float::power_of_two(false, self.least_order())
    }

    /// The order of [`Self::min_positive`].
    pub(super) fn least_order(&self) -> i64 {
        self.min_order - self.overflow.map_or(0, |_| i64::from(self.precision) - 1)
    }

    /// Whether `x` is one of the context's values. Zeros and the quiet NaN always are.
    #[inline]
    pub fn holds(&self, x: &Float) -> bool {
        match x.view() {
            Some(x) => {
                let last_place = if self.overflow.is_some() { x.order + 1 - x.bits() as i64 } else { x.order };
                x.bits() <= u64::from(self.precision) && !self.exceeds(x) && last_place >= self.least_order()
            }
            None if x.is_signalling() => self.format().is_none_or(Format::has_signalling_nan),
            None => !x.is_infinite() || self.has_infinity(),
        }
    }
}
