//! The one rounding step: every result of every operation passes through [`Context::finish`].

use std::cmp::Ordering;

use super::limbs::wide::add_word;
use super::limbs::{Buffer, Limbs, TOP_BIT, is_nonzero, join, with_limbs};
use super::unrounded::Unrounded;
use super::value::{Class, View};
use super::{Context, Flags, Float, Round};

/// The correctly rounded result of an operation.
#[derive(Clone, Debug, PartialEq)]
pub struct Rounded {
    /// The result.
    pub value: Float,
    /// How the result compares with the exact value. `Equal` when it is exact, or NaN.
    pub ternary: Ordering,
    /// The exceptions that the operation raised.
    pub flags: Flags,
}

impl Rounded {
    #[inline]
    pub(super) fn exact(value: Float) -> Self {
        Self { value, ternary: Ordering::Equal, flags: Flags::NONE }
    }

    pub(super) fn zero(negative: bool) -> Self {
        Self::exact(Float::special(Class::Zero, negative))
    }

    /// Plus or minus one, which every context holds.
    pub(super) fn one(negative: bool) -> Self {
        Self::exact(Float::power_of_two(negative, 1))
    }

    pub(super) fn infinity(negative: bool) -> Self {
        Self::exact(Float::special(Class::Infinite, negative))
    }

    /// The exact infinity at a pole.
    pub(super) fn pole(negative: bool) -> Self {
        Self { flags: Flags::DIVIDE_BY_ZERO, ..Self::infinity(negative) }
    }

    /// The NaN that a NaN operand gives, which raises no flag.
    pub(super) fn nan() -> Self {
        Self::exact(Float::NAN)
    }

    /// The NaN that an operand outside the domain gives.
    pub(super) fn invalid() -> Self {
        Self { flags: Flags::INVALID, ..Self::nan() }
    }

    /// A result whose magnitude is `grown` past the exact one or else cut short of it, unless it is exact.
    #[inline(always)]
    fn new(value: Float, inexact: bool, grown: bool) -> Self {
        let above = grown != value.is_sign_negative();
        let ternary = (inexact & above).cmp(&(inexact & !above));
        Self { value, ternary, flags: if inexact { Flags::INEXACT } else { Flags::NONE } }
    }
}

impl Round {
    /// Whether the magnitude grows, given the last kept bit and the dropped bits as a sticky fraction of it.
    #[inline(always)]
    fn grows(self, negative: bool, odd: bool, dropped: u64) -> bool {
        let threshold = match self {
            Self::NearestEven => TOP_BIT - u64::from(odd),
            Self::NearestAway => TOP_BIT - 1,
            Self::TowardZero => u64::MAX,
            Self::AwayFromZero => 0,
            Self::Up => u64::from(negative).wrapping_neg(),
            Self::Down => u64::from(!negative).wrapping_neg(),
        };
        dropped > threshold
    }
}

impl<L: Limbs> Unrounded<L> {
    /// Rounds to `precision` bits, at least 1 and at most all the limbs, with no limit on the exponent.
    #[inline(always)]
    fn round_to_bits(mut self, precision: u64, rounding: Round) -> Rounded {
        let limbs = self.limbs.as_mut();
        let cut = 64 * limbs.len() as u64 - precision;
        let (last, bits) = ((cut as usize / 64).min(limbs.len() - 1), cut % 64);
        let (below, kept) = limbs.split_at_mut(last);
        let mut rest = self.rest;
        if let Some((next, lower)) = below.split_last() {
            rest = next | u64::from(rest != 0 || is_nonzero(lower));
            below.fill(0);
        }
        let unit = 1 << bits;
        let dropped = (join(kept[0], rest) >> bits) as u64 | u64::from(rest & (unit - 1) != 0);
        let grows = rounding.grows(self.negative, kept[0] & unit != 0, dropped);
        kept[0] &= !(unit - 1);
        if add_word(kept, u64::from(grows) << bits) {
            kept[kept.len() - 1] = TOP_BIT;
            self.order += 1;
        }
        Rounded::new(Float::from_limbs(self.negative, self.order, self.limbs), dropped != 0, grows)
    }

    /// Rounds to a multiple of `2^(unit_order - 1)`, which is no finer than the last limb.
    pub fn round_to_multiple(self, unit_order: i64, rounding: Round) -> Rounded {
        let kept = self.order.saturating_sub(unit_order) + 1;
        if kept > 0 {
            return self.round_to_bits(kept as u64, rounding);
        }
        let limbs = self.limbs.as_ref();
        let sticky = u64::from(self.rest != 0 || is_nonzero(&limbs[..limbs.len() - 1]));
        let grows = rounding.grows(self.negative, false, if kept == 0 { self.limbs.top() | sticky } else { 1 });
        let (unit, zero) = (Float::power_of_two(self.negative, unit_order), Float::special(Class::Zero, self.negative));
        Rounded::new(if grows { unit } else { zero }, true, grows)
    }
}

impl Context {
    /// The fewest limbs that hold the precision and `spare` more bits.
    #[inline(always)]
    pub(super) fn limbs_with(&self, spare: u64) -> usize {
        (u64::from(self.precision()) + spare).div_ceil(64) as usize
    }

    /// Rounds a value whose limbs hold at least the precision.
    #[inline(always)]
    pub(super) fn finish<L: Limbs>(&self, x: Unrounded<L>) -> Rounded {
        if x.order >= self.min_order && x.order < self.max_order {
            return x.round_to_bits(self.precision().into(), self.rounding());
        }
        let len = x.limbs.len();
        self.finish_near_limits(x.negative, x.order, x.limbs.into_buffer(len), x.rest)
    }

    #[cold]
    #[inline(never)]
    fn finish_near_limits(&self, negative: bool, order: i64, limbs: Buffer, rest: u64) -> Rounded {
        // IEEE 754 judges overflow, and tininess after rounding, on the result with an unbounded exponent.
        let unbounded = Unrounded { negative, order, limbs: limbs.clone(), rest }
            .round_to_bits(self.precision().into(), self.rounding());
        let rounded_order = unbounded.value.view().map_or(order, |value| value.order);
        if rounded_order > self.max_order {
            let grows = self.rounding().grows(negative, true, u64::MAX);
            let magnitude = if grows { Float::INFINITY } else { self.max_finite() };
            let result = Rounded::new(if negative { -magnitude } else { magnitude }, true, grows);
            return Rounded { flags: Flags::INEXACT | Flags::OVERFLOW, ..result };
        }
        if rounded_order >= self.min_order {
            return unbounded;
        }
        let mut result =
            Unrounded { negative, order, limbs, rest }.round_to_multiple(self.least_order(), self.rounding());
        if result.ternary.is_ne() {
            result.flags |= Flags::UNDERFLOW;
        }
        result
    }

    pub(super) fn round_view(&self, x: View<'_>) -> Rounded {
        let len = self.limbs_with(0);
        with_limbs!(len, L => self.finish(Unrounded::<L>::new(x, len)))
    }

    #[inline]
    pub(super) fn round_float(&self, x: &Float) -> Rounded {
        x.view().map_or_else(|| Rounded::exact(x.clone()), |x| self.round_view(x))
    }

    /// Rounds `±2^(order - 1)`, for any order.
    pub(super) fn round_power_of_two(&self, negative: bool, order: i128) -> Rounded {
        self.round_view(View { negative, order: View::clamp_order(order), ..View::ONE })
    }
}
