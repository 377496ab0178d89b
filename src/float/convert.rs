//! Conversions between [`Float`] and machine floats, machine integers and [`Integer`].

use rug::Integer;

use super::limbs::{Buffer, Limbs};
use super::unrounded::Unrounded;
use super::value::{Class, View};
use super::{Context, Float, Format, Round};

/// The widest integer that [`Float::to_integer`] builds, in bits.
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

    /// The value rounded to an integer; `None` for an infinity, NaN or a magnitude of `2^(2^28)` or more.
    pub fn to_integer(&self, rounding: Round) -> Option<Integer> {
        if self.exponent().is_some_and(|exponent| exponent >= MAX_INTEGER_BITS) {
            return None;
        }
        let (odd, exponent) = self.round_to_integer(rounding).to_parts()?;
        Some(odd << exponent as usize)
    }

    /// The value rounded to an integer, if that fits an `i64`.
    pub fn to_i64(&self, rounding: Round) -> Option<i64> {
        self.exponent().is_none_or(|exponent| exponent < 64).then(|| self.to_integer(rounding)?.to_i64())?
    }
}

impl View<'_> {
    fn round_to_integer(self, rounding: Round) -> Float {
        let limbs = Buffer::leading(self.limbs, self.limbs.len());
        Unrounded { negative: self.negative, order: self.order, limbs, rest: 0 }.round_to_multiple(1, rounding).value
    }
}
