//! The radius of a ball: a nonnegative number with a few significant bits.
//!
//! Radii are computed to nearest, so each step can make one too small by a factor of `1 - 2^-53`. [`SLACK`], applied
//! once when a radius is used to decide something, covers 2^32 such steps. Infinity and NaN both mean "unknown".

use std::ops::{Add, Mul};

pub const SLACK: f64 = 1.0 + 1.0 / (1 << 20) as f64;

pub trait Radius: Copy + From<f64> + Add<Output = Self> + Mul<Output = Self> {
    /// At least `self * 2^places`.
    fn scale(self, places: i64) -> Self;

    /// At least the value; perhaps infinite.
    fn to_f64(self) -> f64;

    /// A `k` with `self < 2^k`, unless the radius is unknown.
    fn order(self) -> Option<i64>;

    /// Whether the radius is certainly below `2^order`.
    #[inline(always)]
    fn is_below(self, order: i64) -> bool {
        self.scale(-order).to_f64() < 1.0 / SLACK
    }
}

/// `2^places`, within the normal range.
fn power_of_two(places: i64) -> f64 {
    f64::from_bits(((places + 1023) as u64) << 52)
}

/// Serves the narrow back end, whose 320 bits are far inside its range.
impl Radius for f64 {
    #[inline(always)]
    fn scale(self, places: i64) -> Self {
        // Stopping short keeps products of radii clear of subnormals. At the top, the exponent field becomes infinity.
        self * power_of_two(places.clamp(-400, 1024))
    }

    fn to_f64(self) -> f64 {
        self
    }

    fn order(self) -> Option<i64> {
        self.is_finite().then(|| ((self * SLACK).to_bits() >> 52) as i64 - 1022)
    }
}

/// `fraction * 2^exponent`, for the wide back end, where millions of bits can cancel.
#[derive(Clone, Copy)]
pub struct Extended {
    /// Between `2^-200` and `2^200`, or zero, or unknown.
    fraction: f64,
    exponent: i64,
}

impl Extended {
    /// Exponents stay within this, so that two can be added. It is far more bits than a ball can have.
    const LIMIT: i64 = 1 << 60;

    #[inline(always)]
    fn new(fraction: f64, exponent: i64) -> Self {
        let excess = (fraction.to_bits() >> 52) as i64 - 1023;
        if excess.abs() < 200 && exponent.unsigned_abs() < Self::LIMIT as u64 {
            Self { fraction, exponent }
        } else if fraction == 0.0 {
            Self { fraction, exponent: -Self::LIMIT }
        } else if !fraction.is_finite() || exponent >= Self::LIMIT {
            Self { fraction: f64::INFINITY, exponent: 0 }
        } else {
            Self { fraction: fraction * power_of_two(-excess), exponent: exponent.max(-Self::LIMIT) + excess }
        }
    }
}

impl From<f64> for Extended {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl Add for Extended {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        Self::new(
            large.fraction + small.fraction * power_of_two((small.exponent - large.exponent).max(-600)),
            large.exponent,
        )
    }
}

impl Mul for Extended {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.fraction * other.fraction, self.exponent + other.exponent)
    }
}

impl Radius for Extended {
    #[inline]
    fn scale(self, places: i64) -> Self {
        Self::new(self.fraction, self.exponent.saturating_add(places))
    }

    fn to_f64(self) -> f64 {
        self.fraction * power_of_two(self.exponent.clamp(-600, 1024))
    }

    fn order(self) -> Option<i64> {
        Some(self.fraction.order()? + self.exponent)
    }
}
