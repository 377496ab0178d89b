//! [`Integer`] in pure Rust, on dashu-int.

use std::borrow::Cow;
use std::cmp::Ordering;
pub use std::convert::identity as complete;
use std::ops::Deref;

pub use dashu_int::IBig as Big;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{DivRem, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::{Sign, UBig};

use super::Integer;

/// dashu-int cannot borrow limbs, so this is a copy.
pub fn view(limbs: &[u64]) -> impl Deref<Target = Big> {
    Cow::<Big>::Owned(UBig::from_words(limbs).into())
}

/// The product of the integers from `first` to `last`, in halves so that long factors meet.
fn product(first: u64, last: u64) -> UBig {
    if last < first + 16 {
        return (first..=last).fold(UBig::ONE, |product, factor| product * factor);
    }
    let middle = first.midpoint(last);
    product(first, middle) * product(middle + 1, last)
}

impl Integer {
    /// The magnitude, least significant limb first, with no zero limb on top.
    #[inline]
    pub fn as_limbs(&self) -> &[u64] {
        self.0.as_sign_words().1
    }

    /// The order against zero.
    #[inline]
    pub fn sign(&self) -> Ordering {
        match self.0.sign() {
            Sign::Negative => Ordering::Less,
            Sign::Positive if self.0.is_zero() => Ordering::Equal,
            Sign::Positive => Ordering::Greater,
        }
    }

    /// `base^exponent`.
    pub fn power(base: u32, exponent: u32) -> Self {
        Self::from(base).pow(exponent)
    }

    pub fn factorial(n: u32) -> Self {
        Self(product(1, n.into()).into())
    }

    pub fn square(self) -> Self {
        Self(self.0.sqr().into())
    }

    pub fn pow(&self, exponent: u32) -> Self {
        Self(self.0.pow(exponent as usize))
    }

    /// `2^exponent` modulo a positive number.
    pub fn power_of_two_modulo(exponent: u64, modulus: &Self) -> Self {
        let ring = ConstDivisor::new((&modulus.0).unsigned_abs());
        Self(ring.reduce(2u8).pow(&exponent.into()).residue().into())
    }

    /// `self / divisor` and `self % divisor`.
    pub fn div_rem(self, divisor: &Self) -> (Self, Self) {
        let (quotient, remainder) = self.0.div_rem(&divisor.0);
        (Self(quotient), Self(remainder))
    }

    /// The quotient by one of its divisors.
    pub fn div_exact(self, divisor: &Self) -> Self {
        self / divisor
    }

    pub fn gcd(&self, other: &Self) -> Self {
        Self((&self.0).gcd(&other.0).into())
    }

    /// The square root of a number that is not negative, rounded down.
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt().into())
    }

    /// The `n`-th root of a positive number, if that is an integer.
    pub fn exact_root(self, n: u32) -> Option<Self> {
        let (root, exact) = self.0.unsigned_abs().nth_root_with_exact(n as usize);
        exact.then(|| Self(root.into()))
    }
}
