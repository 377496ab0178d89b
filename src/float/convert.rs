//! Conversions between [`Float`] and machine floats, machine integers, words and integers of any size.

use super::integer::Integer;
use super::limbs::{Buffer, Limbs, join, limb_at};
use super::unrounded::Unrounded;
use super::value::{Class, View};
use super::{Context, Error, Float, Format, Round};

/// The widest integer that a float is converted to, in bits.
const MAX_INTEGER_BITS: i64 = 1 << 28;

impl From<f64> for Float {
    #[inline]
    fn from(x: f64) -> Self {
        let negative = x.is_sign_negative();
        let (biased, fraction) = (x.to_bits() >> 52 & 0x7ff, x.to_bits() & ((1 << 52) - 1));
        match biased {
            0 => Self::from_scaled_limbs::<[u64; 1]>(negative, &[fraction], -1074),
            0x7ff if fraction == 0 => Self::special(Class::Infinite, negative),
            0x7ff if fraction >> 51 == 0 => Self::SIGNALLING_NAN,
            0x7ff => Self::NAN,
            _ => Self::from_limbs(negative, biased as i64 - 1022, [(fraction | 1 << 52) << 11]),
        }
    }
}

impl From<f32> for Float {
    #[inline]
    fn from(x: f32) -> Self {
        // Widening would make a signalling NaN quiet.
        if x.is_nan() && x.to_bits() >> 22 & 1 == 0 { Self::SIGNALLING_NAN } else { f64::from(x).into() }
    }
}

impl From<u128> for Float {
    #[inline]
    fn from(n: u128) -> Self {
        Self::from_scaled_limbs::<[u64; 2]>(false, &[n as u64, (n >> 64) as u64], 0)
    }
}

impl From<i128> for Float {
    #[inline]
    fn from(n: i128) -> Self {
        let magnitude = Self::from(n.unsigned_abs());
        if n < 0 { -magnitude } else { magnitude }
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Float {
            #[inline]
            fn from(n: $integer) -> Self {
                (n as i128).into()
            }
        }
    )*};
}

from_integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

impl From<&Integer> for Float {
    fn from(n: &Integer) -> Self {
        Self::from_scaled(n, 0)
    }
}

impl From<Integer> for Float {
    fn from(n: Integer) -> Self {
        Self::from(&n)
    }
}

impl Float {
    /// The value rounded once to an `f64`, with its subnormals and its overflow. A signalling NaN stays one.
    #[inline]
    pub fn to_f64(&self, rounding: Round) -> f64 {
        let binary64 = Context::ieee(Format::Binary64, rounding);
        if binary64.holds(self) { self.exact_f64() } else { binary64.round_float(self).value.exact_f64() }
    }

    /// The value rounded once to an `f32`, with its subnormals and its overflow. A signalling NaN stays one.
    pub fn to_f32(&self, rounding: Round) -> f32 {
        if self.is_signalling() {
            return f32::from_bits(f32::INFINITY.to_bits() | 1 << 21);
        }
        Context::ieee(Format::Binary32, rounding).round_float(self).value.exact_f64() as f32
    }

    /// The `f64` that equals a value of binary64.
    #[inline]
    fn exact_f64(&self) -> f64 {
        let magnitude = match self.view() {
            // The leading bit adds the last 1 to the biased exponent.
            Some(x) if x.order >= -1021 => (((x.order + 1021) as u64) << 52) + (x.top() >> 11),
            Some(x) => x.top() >> (-1010 - x.order),
            None if self.is_zero() => 0,
            None if self.is_signalling() => f64::INFINITY.to_bits() | 1 << 50,
            None if self.is_nan() => f64::NAN.to_bits(),
            None => f64::INFINITY.to_bits(),
        };
        f64::from_bits(magnitude | u64::from(self.is_sign_negative()) << 63)
    }

    /// The value rounded to a whole number. A zero result keeps the sign; infinities and NaN stay as they are.
    #[must_use]
    pub fn round_to_integer(&self, rounding: Round) -> Self {
        match self.view() {
            Some(x) if !x.is_integer() => x.round_to_integer(rounding),
            _ => self.clone(),
        }
    }

    /// The value rounded to an integer, if that fits an `i64`.
    pub fn to_i64(&self, rounding: Round) -> Option<i64> {
        self.to_i128(rounding)?.try_into().ok()
    }

    /// The value rounded to an integer, if that fits an `i128`.
    pub fn to_i128(&self, rounding: Round) -> Option<i128> {
        let whole = self.round_to_integer(rounding);
        let Some(x) = whole.view() else { return whole.is_zero().then_some(0) };
        let magnitude = (x.order <= 128).then(|| join(x.top(), limb_at(x.limbs, 1)) >> (128 - x.order))?;
        if x.negative { 0i128.checked_sub_unsigned(magnitude) } else { magnitude.try_into().ok() }
    }

    /// Exactly `±words * 2^exponent`, where the words are an integer's digits in base `2^64`, least significant first.
    ///
    /// ```
    /// use lastbit::Float;
    ///
    /// let x = Float::from_words(true, &[3], -1)?;
    /// assert_eq!(x, Float::from(-1.5));
    /// assert_eq!(x.to_words(), Some((&[3 << 62][..], -63)));
    /// # Ok::<(), lastbit::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the value's exponent is beyond ±[`MAX_EXPONENT`](super::MAX_EXPONENT).
    pub fn from_words(negative: bool, words: &[u64], exponent: i64) -> Result<Self, Error> {
        Self::from_scaled_limbs::<Buffer>(negative, words, exponent.into()).in_range()
    }

    /// The words and the exponent of the magnitude, as [`Self::from_words`] takes them; `None` for an infinity or NaN.
    ///
    /// The first word is not zero, and the top bit of the last is set. A zero has no words, and the exponent 0.
    pub fn to_words(&self) -> Option<(&[u64], i64)> {
        match self.view() {
            Some(x) => Some((x.limbs, x.order - 64 * x.limbs.len() as i64)),
            None => self.is_zero().then_some((&[], 0)),
        }
    }

    /// The odd `c` and the `e` with `self = c * 2^e`. Zeros give `(0, 0)`; infinities and NaN give `None`.
    pub(crate) fn odd_parts(&self) -> Option<(Integer, i64)> {
        match self.view() {
            Some(x) => Some((x.odd_part().negated_if(x.negative), x.last_place())),
            None => self.is_zero().then_some((Integer::ZERO, 0)),
        }
    }

    /// The value rounded to an integer; `None` for an infinity, NaN or a magnitude of `2^(2^28)` or more.
    pub(crate) fn rounded_integer(&self, rounding: Round) -> Option<Integer> {
        if self.exponent().is_some_and(|exponent| exponent >= MAX_INTEGER_BITS) {
            return None;
        }
        let (odd, exponent) = self.round_to_integer(rounding).odd_parts()?;
        Some(odd << exponent as usize)
    }
}

/// Conversions to and from rug's integers, with the feature `gmp`.
#[cfg(feature = "gmp")]
impl Float {
    /// Exactly `coefficient * 2^exponent`.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the value's exponent is beyond ±[`MAX_EXPONENT`](super::MAX_EXPONENT).
    pub fn from_parts(coefficient: &rug::Integer, exponent: i64) -> Result<Self, Error> {
        Self::from_words(coefficient.is_negative(), coefficient.as_limbs(), exponent)
    }

    /// The odd `c` and the `e` with `self = c * 2^e`. Zeros give `(0, 0)`; infinities and NaN give `None`.
    pub fn to_parts(&self) -> Option<(rug::Integer, i64)> {
        self.odd_parts().map(|(odd, exponent)| (odd.into_rug(), exponent))
    }

    /// The value rounded to an integer; `None` for an infinity, NaN or a magnitude of `2^(2^28)` or more.
    pub fn to_integer(&self, rounding: Round) -> Option<rug::Integer> {
        self.rounded_integer(rounding).map(Integer::into_rug)
    }
}

#[cfg(feature = "gmp")]
impl From<&rug::Integer> for Float {
    fn from(n: &rug::Integer) -> Self {
        Self::from_scaled_limbs::<Buffer>(n.is_negative(), n.as_limbs(), 0)
    }
}

#[cfg(feature = "gmp")]
impl From<rug::Integer> for Float {
    fn from(n: rug::Integer) -> Self {
        Self::from(&n)
    }
}

impl View<'_> {
    fn round_to_integer(self, rounding: Round) -> Float {
        let limbs = Buffer::leading(self.limbs, self.limbs.len());
        Unrounded { negative: self.negative, order: self.order, limbs, rest: 0 }.round_to_multiple(1, rounding).value
    }
}
