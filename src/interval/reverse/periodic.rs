//! The reverse sine, cosine and tangent. Branch k, which spans half a turn near k pi, holds one piece of the preimage.

use super::piece::{End, Piece, Target, refinements};
use crate::float::integer::Integer;
use crate::float::{Context, Float, Operation, Round};
use crate::interval::bare::Interval;
use crate::interval::bound::{Bound, Directed, Function, Side, both_ways};
use crate::interval::periodic::image;

/// A periodic function that has a reverse.
#[derive(Clone, Copy)]
pub enum Circular {
    Sin,
    Cos,
    Tan,
}

/// The points of `x` whose image under `function` is in `c`.
pub fn periodic<B: Bound>(c: &Interval<B>, x: &Interval<B>, function: Circular) -> Interval<B> {
    let operation = match function {
        Circular::Sin => Operation::Sin,
        Circular::Cos => Operation::Cos,
        Circular::Tan => Operation::Tan,
    };
    let target = Target::new(x, c.precision);
    let (x, precision) = (&target.within, target.within.precision);
    let values = c.intersection(&image(&Interval::entire_at(precision), operation).0);
    if values.is_empty() {
        return values;
    }
    if x.is_singleton() {
        // A tightest image is a subset just when the exact value is inside. The second test serves a point too
        // large to reduce, whose image is the whole range.
        let (value, _) = image(x, operation);
        let inside = value.is_subset(&values) || (value.lo < values.hi && values.lo < value.hi);
        return target.hull(inside.then_some(Piece::ENTIRE));
    }
    let preimage = Preimage { function, values: values.bounds().map(|bound| bound.to_float().into_owned()), target };
    match (preimage.outermost(Side::Lower), preimage.outermost(Side::Upper)) {
        (Some(lo), Some(hi)) => Interval::between([lo, hi], precision),
        _ => Interval::empty_at(precision),
    }
}

struct Preimage<B: Bound> {
    function: Circular,
    /// Within the range of the function.
    values: [Float; 2],
    /// More than one point.
    target: Target<B>,
}

impl<B: Bound> Preimage<B> {
    /// The bound of the result on `side`, or `None` if the result is empty.
    fn outermost(&self, side: Side) -> Option<B> {
        let bound = self.target.within.bound(side);
        let Some(nearby) = self.branch_near(&bound.to_float()) else { return Some(bound.clone()) };
        // The bound is in branch floor(bound / pi) or the next, and `nearby` is within 1 of that floor. The first
        // piece inward from the bound is in its own branch or in the next one inward.
        let offsets = if side == Side::Lower { [-1, 0, 1, 2, 3] } else { [2, 1, 0, -1, -2] };
        let mut parts = offsets.into_iter().map(|offset| self.target.clip(self.piece(nearby.clone() + offset)));
        parts.find(|part| !part.is_empty()).map(|part| part.bound(side).clone())
    }

    /// An integer within 1 of floor(x / pi). `None` where a whole period lies between `x` and each float beside it,
    /// so that a bound at `x` stays; also where the float engine refuses, as a bound that stays is always valid.
    fn branch_near(&self, x: &Float) -> Option<Integer> {
        let bits = self.target.context(Side::Lower).precision();
        if x.is_infinite() || x.exponent().is_some_and(|exponent| exponent >= i64::from(bits) + 3) {
            return None;
        }
        // The quotient is below 2^(bits + 2), and two roundings move it by less than 2^-4.
        let wide = Context::working(bits + 8, Round::NearestEven);
        wide.div(x, &wide.pi().ok()?.value).ok()?.value.rounded_integer(Round::Down)
    }

    /// On branch k the solutions are k pi + atan(c), k pi ± asin(c), and k pi + acos(c) or (k + 1) pi - acos(c).
    fn piece(&self, branch: Integer) -> Piece {
        let (inverse, reflected, half_turns) = match (self.function, branch.is_odd()) {
            (Circular::Sin, odd) => (Operation::Asin, odd, branch),
            (Circular::Cos, odd) => (Operation::Acos, odd, branch + u32::from(odd)),
            (Circular::Tan, _) => (Operation::Atan, false, branch),
        };
        let half_turns = Float::from(if reflected { -half_turns } else { half_turns });
        let piece = Piece::new(|side| {
            let source = if inverse == Operation::Acos { side.opposite() } else { side };
            shifted(&half_turns, inverse.into(), &self.values[source as usize], side, self.target.context(side))
        });
        if reflected { piece.mirrored() } else { piece }
    }
}

/// `half_turns * pi + inverse(value)`, rounded toward `side`.
///
/// Unless `half_turns` is zero the terms do not cancel, and the sum is no float: its sine, cosine or tangent is
/// rational or infinite, which by Lindemann's theorem holds for no rational but zero. So some precision
/// settles it. Should [`refinements`] end first, the last enclosure is still valid.
fn shifted(half_turns: &Float, inverse: Function, value: &Float, side: Side, context: Context) -> End {
    if half_turns.is_zero() {
        return End::rounded(side, inverse.at(value, context));
    }
    let mut enclosing = End::infinite(side);
    for precision in refinements(context) {
        let pi = Interval::<Float>::between(both_ways(precision, |wide, _| wide.pi()), precision);
        let angle = Interval::between(Side::both(|side| value.image(inverse, side, precision)), precision);
        let sum = pi * Interval::around([half_turns; 2], precision) + angle;
        let [outer, inner] = [side, side.opposite()].map(|end| End::rounded(side, context.round(sum.bound(end))).value);
        let settled = outer == inner;
        enclosing = End { value: outer, open: true };
        if settled {
            break;
        }
    }
    enclosing
}
