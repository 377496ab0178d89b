//! Results that are a known number plus a tiny perturbation, such as `sin x` for a tiny `x`.
//!
//! A ball would need enough bits to show the perturbation, which may be 2^63. Knowing its sign is enough to round.

use super::limbs::{Limbs, TOP_BIT, sub_word, with_limbs};
use super::unrounded::Unrounded;
use super::value::View;
use super::{Context, Error, Float, Round, Rounded};

/// `x / divisor`, moved so little that it passes no number of `precision + 1` bits.
pub(super) struct Near<'a> {
    context: &'a Context,
    x: View<'a>,
    divisor: Option<View<'a>>,
    grows: bool,
}

impl Context {
    /// `x (1 + d)`, where `0 < |d| < 2^-zeros` and `d` is positive if it `grows`; if that is enough to round it.
    #[inline(always)]
    pub(super) fn near<'a>(&'a self, x: View<'a>, grows: bool, zeros: i64) -> Option<Near<'a>> {
        // x and the nearby numbers of `precision + 1` bits are multiples of 2^(order - 1 - the greater width).
        let tiny = zeros > i64::from(self.precision()) + 1 && zeros > x.bits() as i64;
        tiny.then_some(Near { context: self, x, divisor: None, grows })
    }

    /// `±e^t`, where `0 < |t| < 2^order` and `t` is positive if it `grows`; if that is enough to round it.
    #[inline(always)]
    pub(super) fn near_one(&self, negative: bool, grows: bool, order: i64) -> Option<Near<'_>> {
        // e^t is below 1 + 2|t| and above 1 - |t|, and the nearby numbers are twice as far apart above 1 as below it.
        let tiny = order < -i64::from(self.precision());
        tiny.then_some(Near { context: self, x: View::ONE.with_sign(negative), divisor: None, grows })
    }

    /// As [`Self::near`], for `(x / y) (1 + d)`.
    #[inline(always)]
    pub(super) fn near_quotient<'a>(&'a self, x: View<'a>, y: View<'a>, grows: bool, zeros: i64) -> Option<Near<'a>> {
        // If x / y is not a number c of `precision + 1` bits, x - c y is at least one unit of the wider of x and c y.
        let precision = u64::from(self.precision());
        let tiny = zeros > precision as i64 && zeros > x.bits().max(y.bits() + precision + 1) as i64 + 1;
        tiny.then_some(Near { context: self, x, divisor: Some(y), grows })
    }

    /// Rounds a number that is above `x` by less than any other.
    pub(super) fn round_above(&self, x: View<'_>) -> Rounded {
        let len = self.limbs_with(0);
        with_limbs!(len, L => self.round_near::<L>(x, !x.negative, len)).expect("rounding does not fail")
    }

    #[inline(never)]
    fn round_near<L: Limbs>(&self, x: View<'_>, grows: bool, len: usize) -> Result<Rounded, Error> {
        let stays = self.rounding().grows(x.negative, false, if grows { 1 } else { u64::MAX }) != grows;
        // Whether rounding to odd stays depends on the last bit, which only the general way looks at.
        if stays && self.rounding() != Round::Odd && self.takes_as_it_is(x) {
            return Ok(Rounded::inexact(Float::from_view(x), !grows));
        }
        let moved = match !grows && x.is_power_of_two() {
            true => Unrounded::<L>::below_power_of_two(x.negative, x.order, len),
            false => Unrounded::<L>::new(x, len).nudged(grows),
        };
        self.finish(moved, Ok)
    }

    #[inline(never)]
    fn round_near_quotient(&self, x: View<'_>, y: View<'_>, grows: bool) -> Result<Rounded, Error> {
        let len = self.limbs_with(0).max(x.limbs.len()).max(y.limbs.len());
        with_limbs!(len, L => self.round_unrounded(Unrounded::<L>::quotient(x, y, len, self.precision().into()).nudged(grows)))
    }
}

/// A result that is known without refinement.
pub(super) trait Settled {
    fn answer(self) -> Result<Rounded, Error>;
}

impl Settled for Rounded {
    #[inline(always)]
    fn answer(self) -> Result<Rounded, Error> {
        Ok(self)
    }
}

impl Settled for Near<'_> {
    #[inline(always)]
    fn answer(self) -> Result<Rounded, Error> {
        let Self { context, x, divisor, grows } = self;
        let len = context.limbs_with(0);
        match divisor {
            None => with_limbs!(len, L => context.round_near::<L>(x, grows, len)),
            Some(y) => context.round_near_quotient(x, y, grows),
        }
    }
}

impl<L: Limbs> Unrounded<L> {
    /// Moves the magnitude by less than the last bit of the rest. An odd rest stands for such a move already.
    #[inline(always)]
    fn nudged(mut self, grows: bool) -> Self {
        if grows || self.rest != 0 {
            self.rest = (self.rest - u64::from(!grows && self.rest.is_multiple_of(2))) | 1;
            return self;
        }
        sub_word(self.limbs.as_mut(), 1);
        // The lowest limb is at hand, while the top one may still be on its way to memory.
        if self.limbs.as_ref()[0] | TOP_BIT == u64::MAX && self.limbs.top() < TOP_BIT {
            return Self::below_power_of_two(self.negative, self.order, self.limbs.len());
        }
        Self { rest: u64::MAX, ..self }
    }

    /// The magnitude that is infinitesimally below `2^(order - 1)`.
    #[inline(always)]
    fn below_power_of_two(negative: bool, order: i64, len: usize) -> Self {
        Self { negative, order: order.saturating_sub(1), limbs: L::zeroed(len).complemented(), rest: u64::MAX }
    }
}
