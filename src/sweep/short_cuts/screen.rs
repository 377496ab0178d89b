//! Judges results against enclosures of the exact values, in `f64`.

use crate::float::{Context, Round};
use crate::sweep::tally::Finding;

/// The results that one pass of the vector loop covers.
pub(super) const BLOCK: usize = 256;

/// Half an ulp of an `f64`, relative to its value: the bound on the error of one operation.
pub(super) const ROUNDOFF: f64 = f64::EPSILON / 2.0;

/// How far, in ulps of the format, a stand-in may lie from the exact value.
pub(super) const STAND_IN_ERROR: f64 = 1.0 / (1 << 23) as f64;

const EXPONENT: u64 = 0x7ff << 52;
const SIGN: u64 = 1 << 63;

/// The exact values of a block: each is within its radius of its midpoint.
///
/// With a radius of zero, a midpoint may instead be a stand-in: a number in the exact value's binade that rounds as
/// it does in every direction, and is within [`STAND_IN_ERROR`] of it.
#[repr(align(64))]
pub(super) struct Enclosures {
    pub midpoints: [f64; BLOCK],
    pub radii: [f64; BLOCK],
}

impl Default for Enclosures {
    fn default() -> Self {
        Self { midpoints: [0.0; BLOCK], radii: [0.0; BLOCK] }
    }
}

/// A format, a rounding and a tolerance.
///
/// A magnitude of `u` ulps that is on no boundary rounds to the multiple of the cell's width that is nearest to
/// `u + shift ± lean`, plus `lift`. The sign of the lean is the number's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Screen {
    shift: f64,
    lean: f64,
    lift: f64,
    /// Adding this and taking it away again rounds to a multiple of the width.
    rounder: f64,
    /// A little under half the width.
    reach: f64,
    /// The bits of the least normal number.
    least_normal: u64,
    /// The bits of `2^e`, taken from this, leave those of `2^(p - 1 - e)`.
    reciprocal: u64,
    /// The number before the largest. An enclosure about a greater one may overflow.
    limit: f64,
    tolerance: f64,
}

/// What an enclosure shows of one result. It has no booleans for doubts, as sign bits are cheaper to gather.
struct Look {
    /// Its sign bit is clear if all of the enclosure rounds to one finite number. If not, the rest is void.
    doubt: u64,
    /// In ulps, and negative if its sign is wrong.
    result: f64,
    misrounded: bool,
    /// The distance from the midpoint, which is not finite if the result is not; and the radius. Both are in ulps of
    /// the enclosure's lower end, which are never greater than the exact value's.
    error: f64,
    radius: f64,
}

impl Screen {
    pub fn new(context: Context, tolerance: f64) -> Self {
        let (width, shift, lean, lift) = match context.rounding() {
            Round::NearestEven | Round::NearestAway => (1.0, 0.0, 0.0, 0.0),
            Round::TowardZero => (1.0, -0.5, 0.0, 0.0),
            Round::AwayFromZero => (1.0, 0.5, 0.0, 0.0),
            Round::Up => (1.0, 0.0, 0.5, 0.0),
            Round::Down => (1.0, 0.0, -0.5, 0.0),
            Round::Odd => (2.0, -1.0, 0.0, 1.0),
        };
        let fraction_bits = u64::from(context.precision() - 1);
        Self {
            shift,
            lean,
            lift,
            rounder: 1.5 * width / f64::EPSILON,
            reach: width * (0.5 - 2.0 * ROUNDOFF),
            least_normal: context.min_positive().to_f64(Round::NearestEven).to_bits() + (fraction_bits << 52),
            reciprocal: (2 * 1023 + fraction_bits) << 52,
            limit: context.next_down(&context.max_finite()).to_f64(Round::NearestEven),
            tolerance,
        }
    }

    #[inline(always)]
    fn look(&self, midpoint: f64, radius: f64, result: u32) -> Look {
        let (size, sign) = (midpoint.abs(), midpoint.to_bits() & SIGN);
        let with_sign = |x: f64| f64::from_bits(x.to_bits() ^ sign);
        // For `u` ulps, the shifted value is rounded by at most ROUNDOFF (u + width / 2), and the margin by less than
        // ROUNDOFF width. Widening the radius covers the first part, and the shortened reach covers the others.
        let radius = radius + 4.0 * ROUNDOFF * size;
        let low = size - radius;
        // A power of two, so products with it are exact.
        let per_ulp = f64::from_bits(self.reciprocal.wrapping_sub((low.to_bits() & EXPONENT).max(self.least_normal)));
        let (exact, radius) = (size * per_ulp, radius * per_ulp);
        let shifted = exact + (self.shift + with_sign(self.lean));
        let cell = (shifted + self.rounder) - self.rounder;
        let margin = (self.reach - radius) - (shifted - cell).abs();
        let result = with_sign(f32::from_bits(result).into()) * per_ulp;
        let doubt = margin.to_bits() | low.to_bits() | (self.limit - size).to_bits();
        Look { doubt, result, misrounded: result != cell + self.lift, error: (result - exact).abs(), radius }
    }

    /// The count of misrounded results and about the greatest error, if all surely pass and none can be a record.
    pub fn pass(&self, exact: &Enclosures, results: &[u32], record: f64) -> Option<(u64, f64)> {
        let (doubt, misrounded, greatest) = gather(*self, exact, results);
        let limit = if misrounded > 0 { record.min(self.tolerance) } else { record };
        // A NaN anywhere makes the greatest error NaN, which fails this test.
        (doubt & SIGN == 0 && greatest + blur(greatest) <= limit).then_some((misrounded, greatest))
    }

    /// The verdict on one result, if it is sure and the error cannot be a record.
    #[inline]
    pub fn settle(&self, exact: &Enclosures, place: usize, result: u32, record: f64) -> Option<Finding> {
        let (midpoint, spread) = (exact.midpoints[place], exact.radii[place]);
        let Look { doubt, result, misrounded, error, radius } = self.look(midpoint, spread, result);
        let binade = |side: f64| (midpoint + side * (spread + 8.0 * ROUNDOFF * midpoint.abs())).to_bits() >> 52;
        if doubt & SIGN != 0 || radius.is_nan() || binade(-1.0) != binade(1.0) {
            return None;
        }
        if !result.is_finite() {
            return Some(Finding { misrounded: true, failed: true, error: f64::INFINITY });
        }
        let (wrong_sign, blur) = (result.is_sign_negative(), radius + blur(error));
        let clear_of_tolerance = !misrounded || wrong_sign || (error - self.tolerance).abs() > blur;
        let failed = wrong_sign || misrounded && error > self.tolerance;
        (clear_of_tolerance && error + blur <= record).then_some(Finding {
            misrounded: misrounded || wrong_sign,
            failed,
            error,
        })
    }
}

/// What the error may be off by besides the radius: a stand-in's distance, the engine's own 2^-29 ulp (so that the two
/// always agree), and a few roundings.
fn blur(error: f64) -> f64 {
    STAND_IN_ERROR * (1.0 + 1.0 / 32.0) + 8.0 * ROUNDOFF * error
}

vectorised! {
    /// All doubts and wrong signs in one sign bit, the count of misrounded results, and the greatest error plus radius.
    fn gather(screen: Screen, exact: &Enclosures, results: &[u32]) -> (u64, u64, f64) {
        let (mut doubt, mut misrounded, mut greatest) = (0, 0_u64, 0);
        for ((&midpoint, &radius), &result) in exact.midpoints.iter().zip(&exact.radii).zip(results) {
            let look = screen.look(midpoint, radius, result);
            doubt |= look.doubt | look.result.to_bits();
            misrounded = misrounded.wrapping_add(look.misrounded.into());
            // Positive floats are ordered as their bits are, with NaN last. Only a maximum of integers is vectorised.
            greatest = ((look.error + look.radius).abs().to_bits() as i64).max(greatest);
        }
        (doubt, misrounded, f64::from_bits(greatest as u64))
    }
}
