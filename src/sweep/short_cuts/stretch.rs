//! The short cut of a search: a line and a polynomial over a stretch of operands with up to 53 bits.
//!
//! In ulps of the result, the function is a line that is kept in 128-bit fixed point, plus a rest that is small enough
//! for [`Polynomial`] in `f64`. The remainder's bound is the one that runs have, so the verdicts are as sure.

use super::analysis::Family;
use super::model::{Run, power_of_two};
use super::polynomial::{NODES, Polynomial, remainder};
use crate::float::{Context, Float, Round};
use crate::sweep::axis::Axis;
use crate::sweep::function::Slot;
use crate::sweep::referee::Referee;
use crate::sweep::tally::Finding;

/// The fraction bits of the line. Values within 2^44 ulps of the centre's then fit with room for a few sums.
const FRACTION: i64 = 80;
const GREATEST_RISE: i128 = 1 << 44;

/// The least and greatest reach of a stretch, in bits. The nodes are eighths of the reach.
const REACH_BITS: (u32, u32) = (9, 25);

/// The greatest radius, in ulps, that leaves few results in doubt.
const RADIUS: f64 = power_of_two(-14);

/// Within these exponents, no figure of a disc overflows, and what underflows is far below the radius.
const EXPONENTS: u64 = 400;

/// The bits of the values at the nodes, and of the arithmetic on them. They leave under 2^-60 ulp.
const PRECISION: u32 = 120;

/// The operands whose ordinals are within `reach` of `centre`.
pub(in crate::sweep) struct Stretch {
    pub centre: i128,
    pub reach: i128,
    /// The results' axis, and the ordinal from which their steps are counted.
    results: Axis,
    origin: i128,
    /// The steps from the origin to the two ends of its binade.
    room: (i128, i128),
    line: [i128; 2],
    rest: Polynomial,
    /// A result less the exact value, in ulps, is within a half of this if it is correctly rounded.
    window: f64,
    tolerance: f64,
}

impl Stretch {
    /// Whether a function can have stretches.
    pub fn serves(referee: &Referee) -> bool {
        let function = referee.function;
        Family::of(function.operation()).is_some()
            && function.format().precision() <= f64::MANTISSA_DIGITS
            && function.format().precision() > REACH_BITS.0 + 2
            && referee.context.rounding() != Round::Odd
    }

    /// The longest stretch about an operand that has a model.
    pub fn about(referee: &Referee, axis: &Axis, centre: i128) -> Option<Self> {
        let mut reaches = (REACH_BITS.0..=REACH_BITS.1).rev().step_by(4).map(|bits| 1 << bits);
        reaches.find_map(|reach| Self::new(referee, axis, centre, reach))
    }

    fn new(referee: &Referee, axis: &Axis, centre: i128, reach: i128) -> Option<Self> {
        let (function, wide) = (referee.function, Context::unbounded(PRECISION, Round::NearestEven).ok()?);
        let (low, high) = (centre.checked_sub(reach)?, centre.checked_add(reach)?);
        if !axis.holds(low) || !axis.holds(high) || low.div_euclid(axis.binade()) != high.div_euclid(axis.binade()) {
            return None;
        }
        let offset = |s: f64| (s * 8.0) as i128 * reach / 8;
        let operand = |s: f64| function.decode(Slot::Float, axis.bits(centre + offset(s)));
        let value = |s: f64| Some(wide.apply(function.operation(), &[operand(s)], 0).ok()?.value);
        let moderate = |x: &Float| x.exponent().is_some_and(|exponent| exponent.unsigned_abs() <= EXPONENTS);
        let ends = [value(-1.0).filter(moderate)?, value(1.0).filter(moderate)?];
        let exponent = ends[0].exponent().filter(|_| moderate(&operand(0.0)))?;
        if !(function.format().min_exponent()..function.format().max_exponent()).contains(&exponent) {
            return None;
        }
        let places = i64::from(function.format().precision()) - 1 - exponent;

        let [left, right] = [-1.0, 1.0].map(|s| operand(s).to_f64(Round::NearestEven));
        let (first, last) = if centre < 0 { (right, left) } else { (left, right) };
        let peak = ends.iter().map(|end| end.abs().to_f64(Round::Up)).fold(0.0, f64::max);
        let disc = Family::of(function.operation())?.disc(Run { first, last, len: 0 }, peak);
        let remainder = remainder(disc, (right - left) / 2.0) * power_of_two(places);
        if !(disc.radius > 0.0 && remainder <= RADIUS / 2.0) {
            return None;
        }

        // The origin is a number of the format near the first end's value, and in its binade.
        let results = Axis::whole(function, Slot::Float);
        let near = referee.context.with_rounding(Round::TowardZero).round(&ends[0]).ok()?.value;
        let origin = results.place(&near)?;
        let fixed = |value: &Float| {
            let rise = wide.sub(value, &near).ok()?.value.scale(places + FRACTION).ok()?;
            let rise = rise.exponent().is_none_or(|it| it < 126).then(|| rise.to_i128(Round::NearestEven))??;
            (rise.abs() < GREATEST_RISE << FRACTION).then_some(rise)
        };
        let [start, end] = [fixed(&ends[0])?, fixed(&ends[1])?];
        let line = [start.midpoint(end), (end - start) / (2 * reach)];
        let mut rests = [0.0; NODES.len()];
        for (rest, s) in rests.iter_mut().zip(NODES) {
            let rise = if s.abs() == 1.0 { if s < 0.0 { start } else { end } } else { fixed(&value(s)?)? };
            *rest = to_ulps(rise - line[0] - line[1] * offset(s));
        }
        // Besides one rounding, the rests are off by under 2^-52 ulp. The nodes' Lebesgue constant makes that 2^-50.
        let rest = Polynomial::through(rests, remainder + power_of_two(-50), 2 * reach as usize + 1);

        let below = origin.rem_euclid(results.binade());
        let away = if near.is_sign_negative() { -0.5 } else { 0.5 };
        let window = match referee.context.rounding() {
            Round::NearestEven | Round::NearestAway => 0.0,
            Round::Up => 0.5,
            Round::Down => -0.5,
            Round::AwayFromZero => away,
            Round::TowardZero => -away,
            Round::Odd => return None,
        };
        let (room, tolerance) = ((-below, results.binade() - 1 - below), referee.tolerance);
        let stretch = Self { centre, reach, results, origin, room, line, rest, window, tolerance };
        (rest.radius() <= RADIUS).then_some(stretch)
    }

    /// The result at `offset` from the centre, if it and the exact value lie inside the origin's binade, where a step
    /// is an ulp.
    #[inline]
    pub fn measure(&self, offset: i64, result: u128) -> Option<Measured> {
        let ordinal = self.results.ordinal(result);
        let steps = ordinal.checked_sub(self.origin).filter(|steps| steps.unsigned_abs() < GREATEST_RISE as u128)?;
        let beside = to_ulps((steps << FRACTION) - self.line[0] - self.line[1] * i128::from(offset));
        let distance = beside - self.rest.at(offset as f64);
        // Besides the radius: the engine's own 2^-29 ulp, so that the two agree, and the last two roundings.
        let blur = self.rest.radius() + power_of_two(-28) + beside.abs() * power_of_two(-51);
        let room = (steps - self.room.0).min(self.room.1 - steps) as i64 as f64;
        (distance.abs() + 1.0 < room).then_some(Measured { distance, blur })
    }

    /// The verdict on a result, if it is sure, a pass, and its error is no record.
    #[inline]
    pub fn settle(&self, Measured { distance, blur }: Measured, record: f64) -> Option<Finding> {
        let (error, off) = (distance.abs(), (distance - self.window).abs());
        let (sure, misrounded) = ((off - 0.5).abs() > blur, off > 0.5);
        let limit = if misrounded { record.min(self.tolerance) } else { record };
        (sure && error + blur <= limit).then_some(Finding { misrounded, failed: false, error })
    }
}

/// A result less the exact value, in ulps, to within `blur`.
#[derive(Clone, Copy)]
pub(in crate::sweep) struct Measured {
    pub distance: f64,
    blur: f64,
}

/// A fixed-point number, within one rounding and 2^-53 ulp. Converting the parts is quicker than the whole.
#[inline]
fn to_ulps(fixed: i128) -> f64 {
    let (whole, fraction) = ((fixed >> FRACTION) as i64, (fixed >> (FRACTION - 63)) as i64 & i64::MAX);
    whole as f64 + fraction as f64 * power_of_two(-63)
}
