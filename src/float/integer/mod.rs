//! The crate's one integer type. It is rug's with the feature `gmp`, and dashu-int's without, and means the same on both:
//! `/` and `%` round the quotient toward zero, and `>>` rounds down.

#[cfg_attr(feature = "gmp", path = "gmp.rs")]
#[cfg_attr(not(feature = "gmp"), path = "portable.rs")]
mod backend;
mod operators;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::fmt;

use backend::{Big, view};

/// An integer of any size. What depends on the library underneath is in `backend`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Integer(Big);

#[cfg_attr(not(feature = "generate"), allow(dead_code))]
impl Integer {
    pub const ZERO: Self = Self(Big::ZERO);

    /// `2^exponent`.
    pub fn power_of_two(exponent: usize) -> Self {
        Self::from(1) << exponent
    }

    /// The limbs, least significant first.
    pub fn from_limbs(limbs: &[u64]) -> Self {
        Self(Big::clone(&view(limbs)))
    }

    /// `floor(limbs * 2^places)`.
    pub fn from_scaled_limbs(limbs: &[u64], places: i64) -> Self {
        let (limbs, distance) = (view(limbs), places.unsigned_abs() as usize);
        if places < 0 {
            Self(backend::complete(&*limbs >> distance))
        } else {
            Self(backend::complete(&*limbs << distance))
        }
    }

    /// `floor(dividend / divisor)`. GMP is faster when it is not asked for the remainder.
    pub fn quotient_of_limbs(dividend: &[u64], divisor: &[u64]) -> Self {
        Self(backend::complete(&*view(dividend) / &*view(divisor)))
    }

    /// One or more digits of this radix, and nothing else.
    pub fn from_digits(digits: impl AsRef<[u8]>, radix: u8) -> Option<Self> {
        let digits = str::from_utf8(digits.as_ref()).ok()?;
        let is_plain = digits.chars().all(|digit| digit.is_digit(radix.into()));
        is_plain.then(|| Big::from_str_radix(digits, radix.into()).ok().map(Self))?
    }

    /// `floor(self * 2^places)`.
    pub fn scale(self, places: i64) -> Self {
        if places < 0 { self >> places.unsigned_abs() as usize } else { self << places as usize }
    }

    pub fn negated_if(self, condition: bool) -> Self {
        if condition { -self } else { self }
    }

    pub fn abs(self) -> Self {
        let negative = self.is_negative();
        self.negated_if(negative)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub fn is_negative(&self) -> bool {
        self.sign() == Ordering::Less
    }

    pub fn is_positive(&self) -> bool {
        self.sign() == Ordering::Greater
    }

    pub fn is_odd(&self) -> bool {
        self.to_u64_wrapping() % 2 == 1
    }

    /// The length of the magnitude; 0 for zero.
    pub fn significant_bits(&self) -> u32 {
        let limbs = self.as_limbs();
        let bits = limbs.last().map_or(0, |top| 64 * limbs.len() - top.leading_zeros() as usize);
        bits.try_into().expect("operands are limited to far fewer bits")
    }

    /// The value modulo `2^64`.
    pub fn to_u64_wrapping(&self) -> u64 {
        let low = self.as_limbs().first().copied().unwrap_or(0);
        if self.is_negative() { low.wrapping_neg() } else { low }
    }

    pub fn to_u32(&self) -> Option<u32> {
        (&self.0).try_into().ok()
    }

    pub fn to_i64(&self) -> Option<i64> {
        (&self.0).try_into().ok()
    }

    /// The nearest integer to `self / divisor`, with ties away from zero, and the remainder. The divisor is positive.
    pub fn div_rem_nearest(self, divisor: &Self) -> (Self, Self) {
        debug_assert!(divisor.is_positive());
        let (quotient, remainder) = self.div_rem(divisor);
        match remainder.sign() {
            _ if (&remainder << 1).abs() < *divisor => (quotient, remainder),
            Ordering::Less => (quotient - 1, remainder + divisor),
            Ordering::Equal | Ordering::Greater => (quotient + 1, remainder - divisor),
        }
    }
}

impl std::iter::Sum for Integer {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum + term)
    }
}

impl<'a> std::iter::Sum<&'a Self> for Integer {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum + term)
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A sign and a magnitude, such as `-0x1f`.
impl fmt::LowerHex for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::LowerHex::fmt(&self.0, formatter)
    }
}
