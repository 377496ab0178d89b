//! The one rounding step, [`Context::finish`], and the results that need none.

use std::cmp::Ordering;
use std::convert::identity;

use super::limbs::{Buffer, Limbs, TOP_BIT, add_word, is_nonzero, rest_below, with_limbs};
use super::unrounded::Unrounded;
use super::value::{Class, View};
use super::{Context, Error, Flags, Float, Round, Tininess};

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

    #[inline]
    pub(super) fn zero(negative: bool) -> Self {
        Self::exact(Float::special(Class::Zero, negative))
    }

    /// Plus or minus one, which every context holds.
    #[inline]
    pub(super) fn one(negative: bool) -> Self {
        Self::exact(Float::power_of_two(negative, 1))
    }

    /// The quiet NaN that a NaN among the `operands` gives. It is invalid only if one of them signals.
    #[inline]
    pub(super) fn nan<'a>(operands: impl IntoIterator<Item = &'a Float>) -> Self {
        Self { flags: Flags::of_operands(operands), ..Self::exact(Float::NAN) }
    }

    /// The NaN that an operand outside the domain gives.
    #[inline]
    pub(super) fn invalid() -> Self {
        Self { flags: Flags::INVALID, ..Self::exact(Float::NAN) }
    }

    /// A result whose magnitude is `grown` past the exact one, or else cut short of it.
    #[inline(always)]
    pub(super) fn inexact(value: Float, grown: bool) -> Self {
        let ternary = if grown != value.is_sign_negative() { Ordering::Greater } else { Ordering::Less };
        Self { value, ternary, flags: Flags::INEXACT }
    }
}

impl Round {
    /// Whether the magnitude grows, given the last kept bit and the dropped bits as a sticky fraction of it.
    #[inline(always)]
    pub(super) fn grows(self, negative: bool, odd: bool, dropped: u64) -> bool {
        /// What the dropped bits must exceed: by rounding, then positive or negative, then even or odd.
        const THRESHOLDS: [[[u64; 2]; 2]; Round::ALL.len()] = {
            let mut table = [[[0; 2]; 2]; Round::ALL.len()];
            table[Round::NearestEven as usize] = [[TOP_BIT, TOP_BIT - 1]; 2];
            table[Round::NearestAway as usize] = [[TOP_BIT - 1; 2]; 2];
            table[Round::TowardZero as usize] = [[u64::MAX; 2]; 2];
            table[Round::Up as usize] = [[0; 2], [u64::MAX; 2]];
            table[Round::Down as usize] = [[u64::MAX; 2], [0; 2]];
            table[Round::AwayFromZero as usize] = [[0; 2]; 2];
            table[Round::Odd as usize] = [[0, u64::MAX]; 2];
            table
        };
        let index = 4 * self as usize + 2 * usize::from(negative) + usize::from(odd);
        dropped > THRESHOLDS.as_flattened().as_flattened()[index]
    }
}

impl<L: Limbs> Unrounded<L> {
    /// Rounds to `precision` bits, at least 1 and at most all the limbs, with no limit on the exponent.
    #[inline(always)]
    fn round_to_bits(mut self, precision: u64, rounding: Round) -> Rounded {
        let cut = 64 * self.limbs.len() as u64 - precision;
        if cut == 0 {
            // A branch of its own keeps the other precisions from waiting for the rest's top bit.
            std::hint::cold_path();
            return self.round_at(0, 0, rounding);
        }
        if cut < 64 {
            return self.round_at(0, cut, rounding);
        }
        let last = (cut as usize / 64).min(self.limbs.len() - 1);
        let below = &mut self.limbs.as_mut()[..last];
        self.rest = rest_below(below, 0) | u64::from(self.rest != 0);
        below.fill(0);
        self.round_at(last, cut % 64, rounding)
    }

    /// Rounds off the low `bits` of the limb `last`, which the rest follows.
    #[inline(always)]
    fn round_at(mut self, last: usize, bits: u64, rounding: Round) -> Rounded {
        let limb = self.limbs.as_ref()[last];
        let dropped = if bits == 0 { self.rest } else { limb << (64 - bits) | u64::from(self.rest != 0) };
        if dropped == 0 {
            return Rounded::exact(Float::from_limbs(self.negative, self.order, self.limbs));
        }
        let kept = &mut self.limbs.as_mut()[last..];
        let unit = 1u64 << bits;
        let grows = rounding.grows(self.negative, kept[0] & unit != 0, dropped);
        kept[0] &= unit.wrapping_neg();
        if add_word(kept, unit & u64::from(grows).wrapping_neg()) {
            std::hint::cold_path();
            kept[kept.len() - 1] = TOP_BIT;
            self.order += 1;
        }
        Rounded::inexact(Float::from_limbs(self.negative, self.order, self.limbs), grows)
    }

    /// Rounds to a multiple of `2^(unit_order - 1)`, which is no finer than the last limb.
    #[inline(always)]
    pub fn round_to_multiple(self, unit_order: i64, rounding: Round) -> Rounded {
        let kept = self.order.saturating_sub(unit_order) + 1;
        if kept > 0 {
            return self.round_to_bits(kept as u64, rounding);
        }
        let limbs = self.limbs.as_ref();
        let sticky = u64::from(self.rest != 0 || is_nonzero(&limbs[..limbs.len() - 1]));
        let grows = rounding.grows(self.negative, false, if kept == 0 { self.limbs.top() | sticky } else { 1 });
        let (unit, zero) = (Float::power_of_two(self.negative, unit_order), Float::special(Class::Zero, self.negative));
        Rounded::inexact(if grows { unit } else { zero }, grows)
    }
}

impl Context {
    /// An exact infinity. Every infinite result comes from here, since a format with no infinity gives NaN instead.
    #[inline]
    pub(super) fn infinity(&self, negative: bool) -> Rounded {
        Rounded::exact(if self.has_infinity() { Float::special(Class::Infinite, negative) } else { Float::NAN })
    }

    /// The exact infinity at a pole.
    #[inline]
    pub(super) fn pole(&self, negative: bool) -> Rounded {
        Rounded { flags: Flags::DIVIDE_BY_ZERO, ..self.infinity(negative) }
    }

    /// The result of a function that maps this zero, infinity or NaN to itself.
    #[inline]
    pub(super) fn unchanged(&self, x: &Float) -> Rounded {
        match x.class() {
            Class::Zero => Rounded::zero(x.is_sign_negative()),
            Class::Infinite => self.infinity(x.is_sign_negative()),
            Class::Nan => Rounded::nan([x]),
            Class::Regular => unreachable!("a finite nonzero number must be rounded"),
        }
    }

    /// The fewest limbs that hold the precision and `spare` more bits.
    #[inline(always)]
    pub(super) fn limbs_with(&self, spare: u64) -> usize {
        (u64::from(self.precision()) + spare).div_ceil(64) as usize
    }

    /// Rounds a value whose limbs hold at least the precision.
    ///
    /// The result goes through `wrap`, such as `Ok`, here. Wrapping it afterwards would make the compiler copy it
    /// through memory, which takes as long as a short product.
    #[inline(always)]
    pub(super) fn finish<L: Limbs, T>(&self, x: Unrounded<L>, wrap: impl FnOnce(Rounded) -> T) -> T {
        if (x.order.wrapping_sub(self.min_order) as u64) < self.max_order.wrapping_sub(self.min_order) as u64 {
            return wrap(x.round_to_bits(self.precision().into(), self.rounding()));
        }
        self.finish_rarely(x.negative, x.order, x.limbs, x.rest, wrap)
    }

    /// [`Self::finish`] as a call, where a few nanoseconds are not worth another copy of it.
    #[inline(never)]
    pub(super) fn round_unrounded<L: Limbs>(&self, x: Unrounded<L>) -> Result<Rounded, Error> {
        self.finish(x, Ok)
    }

    #[cold]
    #[inline(never)]
    fn finish_rarely<L: Limbs, T>(
        &self,
        negative: bool,
        order: i64,
        limbs: L,
        rest: u64,
        wrap: impl FnOnce(Rounded) -> T,
    ) -> T {
        let len = limbs.len();
        wrap(self.finish_near_limits(negative, View::clamp_order(order.into()), limbs.into_buffer(len), rest))
    }

    #[inline(never)]
    fn finish_near_limits(&self, negative: bool, order: i64, limbs: Buffer, rest: u64) -> Rounded {
        // IEEE 754 judges overflow, and tininess after rounding, on the result with an unbounded exponent.
        let unbounded = Unrounded { negative, order, limbs: limbs.clone(), rest }
            .round_to_bits(self.precision().into(), self.rounding());
        let Some(rounded) = unbounded.value.view() else { unreachable!("only a limit on the exponent gives zero") };
        if self.exceeds(rounded) {
            return self.overflowed(negative, identity);
        }
        let judged_order = match self.tininess() {
            Tininess::AfterRounding => rounded.order,
            Tininess::BeforeRounding => order,
        };
        if judged_order >= self.min_order {
            return unbounded;
        }
        self.underflowed(Unrounded { negative, order, limbs, rest })
    }

    #[inline(always)]
    fn overflowed<T>(&self, negative: bool, wrap: impl FnOnce(Rounded) -> T) -> T {
        let flags = Flags::INEXACT | Flags::OVERFLOW;
        if self.rounding().grows(negative, true, u64::MAX) {
            let value = self.infinity(negative).value;
            let result = if value.is_nan() { Rounded::exact(value) } else { Rounded::inexact(value, true) };
            return wrap(Rounded { flags, ..result });
        }
        wrap(Rounded { flags, ..Rounded::inexact(self.largest(negative), false) })
    }

    #[inline(always)]
    fn underflowed<L: Limbs>(&self, x: Unrounded<L>) -> Rounded {
        let mut result = x.round_to_multiple(self.least_order(), self.rounding());
        if result.ternary.is_ne() {
            result.flags |= Flags::UNDERFLOW;
        }
        result
    }

    /// Rounds a value that is far too small or too large for any context.
    #[inline(never)]
    pub(super) fn far_out(&self, negative: bool, small: bool) -> Result<Rounded, Error> {
        match small {
            true => Ok(self.underflowed(Unrounded { negative, order: View::FAR_BELOW, limbs: [TOP_BIT], rest: 0 })),
            false => self.overflowed(negative, Ok),
        }
    }

    /// Whether `x` is a number of the context, and well inside its range. It then need not be padded to the precision.
    #[inline(always)]
    pub(super) fn takes_as_it_is(&self, x: View<'_>) -> bool {
        x.bits() <= u64::from(self.precision()) && self.min_order < x.order && x.order < self.max_order
    }

    pub(super) fn round_view(&self, x: View<'_>) -> Rounded {
        if self.takes_as_it_is(x) {
            return Rounded::exact(Float::from_view(x));
        }
        let len = self.limbs_with(0);
        with_limbs!(len, L => self.finish(Unrounded::<L>::new(x, len), identity))
    }

    #[inline]
    pub(super) fn round_float(&self, x: &Float) -> Rounded {
        x.view().map_or_else(|| self.unchanged(x), |x| self.round_view(x))
    }

    /// As [`Self::round_float`], but a signalling NaN raises nothing, and stays one if the context has any.
    pub(super) fn round_quietly(&self, x: &Float) -> Rounded {
        match x.is_signalling() {
            true => Rounded::exact(if self.holds(x) { Float::SIGNALLING_NAN } else { Float::NAN }),
            false => self.round_float(x),
        }
    }

    /// Rounds `±2^(order - 1)`, for any order.
    pub(super) fn round_power_of_two(&self, negative: bool, order: i128) -> Rounded {
        self.round_view(View { negative, order: View::clamp_order(order), ..View::ONE })
    }
}
