//! The array kernels' tables. An entry is computed when it is first read.
//!
//! A table has *levels*. Level `k` holds its function at `u = digit 2^(-bits (k + 1))`, for each digit of so many bits.

use std::f64::consts::FRAC_PI_2;
use std::sync::OnceLock;

use super::steps::{Kind, Reduction};
use super::{Estimate, wide};
use crate::float::cutoffs::{ATAN_LEVELS, EXP_LEVELS, LOG_LEVELS, MAX_ARRAY, MAX_NARROW, SINE_LEVELS};
use crate::float::limbs::{Buffer, Limbs};

/// The error of an entry in ulps: under 1 from cutting off a guard limb, and under `2^-20` from before.
pub const ENTRY_ERROR: f64 = 1.001;

#[derive(Clone, Copy)]
pub enum Table {
    /// `e^u - 1`, for `u` below ln 2.
    Exp,
    /// `ln(1 + u)`.
    Log,
    /// `atan u`.
    Atan,
    /// `sin u`, for `u` below pi/2.
    Sine,
    /// `1 - cos u`, likewise.
    Versine,
}

/// Short entries lie side by side, so that few cache lines hold them. Long ones take no room until they are read.
static SHORT: [[OnceLock<[u64; MAX_NARROW]>; 4 * 257]; 5] = [const { [const { OnceLock::new() }; _] }; _];
static LONG: [[OnceLock<Box<[u64; MAX_ARRAY]>>; 8 * 257]; 5] = [const { [const { OnceLock::new() }; _] }; _];

impl Table {
    const fn digit_bits(self) -> u32 {
        if matches!(self, Self::Sine | Self::Versine) { 9 } else { 8 }
    }

    /// The entries of one level. A digit that is found by a division can be `2^8` itself.
    const fn digits(self) -> usize {
        1 + if matches!(self, Self::Sine | Self::Versine) { (512.0 * FRAC_PI_2) as usize } else { 256 }
    }

    pub const fn levels(self, len: usize) -> u32 {
        match self {
            Self::Exp => EXP_LEVELS[len],
            Self::Log => LOG_LEVELS[len],
            Self::Atan => ATAN_LEVELS[len],
            Self::Sine | Self::Versine => SINE_LEVELS[len],
        }
    }

    /// The bits that all levels take off an argument of `len` limbs.
    pub const fn depth(self, len: usize) -> u32 {
        self.digit_bits() * self.levels(len)
    }

    /// The `u` of a digit, as a top limb, if it is below 1.
    pub fn argument(self, level: u32, digit: u64) -> u64 {
        digit << (64 - self.digit_bits() * (level + 1))
    }

    /// The function at the digit's `u`, to within [`ENTRY_ERROR`].
    #[inline(always)]
    pub fn entry<const N: usize>(self, level: u32, digit: u64) -> [u64; N] {
        debug_assert!(level < self.levels(N) && (digit as usize) < self.digits());
        let index = level as usize * self.digits() + digit as usize;
        let stored = if const { N <= MAX_NARROW } {
            SHORT[self as usize][index].get().map(|entry| Limbs::leading(entry, N))
        } else {
            LONG[self as usize][index].get().map(|entry| Limbs::leading(&**entry, N))
        };
        stored.unwrap_or_else(|| Limbs::leading(self.filled(N, index, level, digit), N))
    }

    #[cold]
    fn filled(self, len: usize, index: usize, level: u32, digit: u64) -> &'static [u64] {
        match len {
            ..=MAX_NARROW => SHORT[self as usize][index].get_or_init(|| self.computed(level, digit)),
            _ => &**LONG[self as usize][index].get_or_init(|| Box::new(self.computed(level, digit))),
        }
    }

    /// An entry, by the wide kernels with a guard limb.
    fn computed<const N: usize>(self, level: u32, digit: u64) -> [u64; N] {
        let u = || Buffer::leading(&[self.argument(level, digit)], N + 1);
        let entry = match self {
            Self::Exp => {
                // Doubling half of the power drops its leading 1.
                let Estimate { mut value, error } = wide::half_exp(u(), Reduction::cold(Kind::Log, N + 1));
                value.shift_left(1, 0);
                Estimate { value, error: 2.0 * error }
            }
            Self::Log => wide::step_angle(Kind::Log, u()),
            Self::Atan => wide::step_angle(Kind::Atan, u()),
            Self::Sine | Self::Versine => {
                // With x and y for half of the cosine and sine of u/2, the sine is 8xy and the versine 8y^2.
                let half = Buffer::leading(&[digit << (63 - self.digit_bits() * (level + 1))], N + 1);
                let [x, y] = wide::direction(half, Reduction::cold(Kind::Atan, N + 1));
                let mut value = y.value.mul(if matches!(self, Self::Sine) { &x.value } else { &y.value });
                value.shift_left(3, 0);
                Estimate { error: 8.0 * (x.error + value.mul_error()), value }
            }
        };
        debug_assert!(entry.error < 2f64.powi(44));
        Limbs::leading(&entry.value, N)
    }
}
