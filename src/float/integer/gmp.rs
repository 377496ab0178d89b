//! [`Integer`] on GMP, through rug.

use std::cmp::Ordering;

pub use rug::Integer as Big;
use rug::ops::Pow;

use super::Integer;
pub use crate::float::limbs::raw::integer as view;

/// rug puts off an operation on references until it is told where the result goes.
#[inline]
pub fn complete(value: impl Into<Big>) -> Big {
    value.into()
}

impl Integer {
    /// The magnitude, least significant limb first, with no zero limb on top.
    #[inline]
    pub fn as_limbs(&self) -> &[u64] {
        self.0.as_limbs()
    }

    /// The order against zero.
    #[inline]
    pub fn sign(&self) -> Ordering {
        self.0.cmp0()
    }

    /// `base^exponent`.
    pub fn power(base: u32, exponent: u32) -> Self {
        Self(Big::u_pow_u(base, exponent).into())
    }

    pub fn factorial(n: u32) -> Self {
        Self(Big::factorial(n).into())
    }

    pub fn square(self) -> Self {
        Self(self.0.square())
    }

    pub fn pow(&self, exponent: u32) -> Self {
        Self((&self.0).pow(exponent).into())
    }

    /// `2^exponent` modulo a positive number.
    pub fn power_of_two_modulo(exponent: u64, modulus: &Self) -> Self {
        Self(Big::from(2).pow_mod(&exponent.into(), &modulus.0).expect("the exponent is not negative"))
    }

    /// `self / divisor` and `self % divisor`.
    pub fn div_rem(self, divisor: &Self) -> (Self, Self) {
        let (quotient, remainder) = self.0.div_rem_ref(&divisor.0).into();
        (Self(quotient), Self(remainder))
    }

    /// The quotient by one of its divisors.
    pub fn div_exact(self, divisor: &Self) -> Self {
        Self(self.0.div_exact(&divisor.0))
    }

    pub fn gcd(&self, other: &Self) -> Self {
        Self(self.0.gcd_ref(&other.0).into())
    }

    /// The square root of a number that is not negative. It is rounded down, or else 1 lower still: see `raw::sqrt`.
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    /// The `n`-th root of a positive number, if that is an integer.
    pub fn exact_root(self, n: u32) -> Option<Self> {
        // GMP's test rejects most integers at once, but only a remainder proves a square: see `raw::sqrt`.
        let (root, remainder) = match n {
            2 => self.0.is_perfect_square().then(|| self.0.sqrt_rem(Big::new()))?,
            _ => self.0.root_rem(Big::new(), n),
        };
        remainder.is_zero().then_some(Self(root))
    }

    pub fn into_rug(self) -> Big {
        self.0
    }
}
