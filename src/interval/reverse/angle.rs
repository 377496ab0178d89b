//! The reverse `atan2`. Inside a quadrant |y| = |x| |tan(angle)|, so each quadrant holds one piece of the preimage,
//! and each half axis one more.

use super::piece::{End, Piece, Target, refinements};
use crate::float::{Context, Error, Float, Operation, Round};
use crate::interval::bare::Interval;
use crate::interval::bound::{Bound, Function, Side};

/// The coordinate that is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Unknown {
    Ordinate,
    Abscissa,
}

/// The values in `within` that make, with some value of the `known` coordinate, a point whose angle is in `c`.
pub fn angle<B: Bound>(known: &Interval<B>, c: &Interval<B>, within: &Interval<B>, unknown: Unknown) -> Interval<B> {
    let target = Target::new(within, known.joint_precision(c));
    let Ok(turn) = Turn::at(target.context(Side::Lower)) else { return target.within };
    let [known_bounds, angles] = [known, c].map(|x| x.bounds().map(|bound| bound.to_float().into_owned()));
    let signed = |piece: Piece, sign| if sign == Side::Lower { piece.mirrored() } else { piece };
    let mut pieces = Vec::new();

    for (x_sign, y_sign) in Side::BOTH.into_iter().flat_map(|x| Side::both(|y| (x, y))) {
        let (sign, known_sign) = if unknown == Unknown::Ordinate { (y_sign, x_sign) } else { (x_sign, y_sign) };
        let sizes = toward(known_sign, &known_bounds);
        let Some(mut edges) = turn.within_quadrant(toward(y_sign, &angles), x_sign) else { continue };
        if sizes[1] <= Float::ZERO {
            continue;
        }
        // A steeper angle makes the ordinate greater, and the abscissa less.
        if unknown == Unknown::Abscissa {
            edges.reverse();
        }
        let piece = Piece::new(|side| match (&sizes[side as usize], &edges[side as usize]) {
            (size, Some(angle)) if size.is_finite() && *size > Float::ZERO => {
                leg(size, angle, unknown, side, target.context(side))
            }
            _ => half_line_end(side),
        });
        pieces.push(signed(piece, sign));
    }

    for sign in Side::BOTH {
        let on_x_axis = if sign == Side::Upper { c.holds(&B::ZERO) } else { holds_above(&angles, &turn.half) };
        let on_y_axis = holds_above(&toward(sign, &angles), &turn.quarter);
        let (on_own_axis, on_known_axis) =
            if unknown == Unknown::Ordinate { (on_y_axis, on_x_axis) } else { (on_x_axis, on_y_axis) };
        if on_own_axis && known.holds(&B::ZERO) {
            pieces.push(signed(Piece::new(half_line_end), sign));
        }
        if on_known_axis && toward(sign, &known_bounds)[1] > Float::ZERO {
            pieces.push(Piece::new(|_| End { value: Float::ZERO, open: false }));
        }
    }
    target.hull(pieces)
}

/// The bounds, mirrored if `sign` is the negative side.
fn toward(sign: Side, [lo, hi]: &[Float; 2]) -> [Float; 2] {
    if sign == Side::Upper { [lo.clone(), hi.clone()] } else { [-hi, -lo] }
}

/// An end of the positive numbers.
fn half_line_end(side: Side) -> End {
    End { value: if side == Side::Lower { Float::ZERO } else { Float::INFINITY }, open: true }
}

/// Whether the bounds hold an irrational number, given the float just below it.
fn holds_above([lo, hi]: &[Float; 2], below: &Float) -> bool {
    lo <= below && below < hi
}

/// Pi/2 and pi, rounded down. A bound is below either just when it is at most that rounding.
struct Turn {
    quarter: Float,
    half: Float,
}

impl Turn {
    fn at(down: Context) -> Result<Self, Error> {
        let half = down.pi()?.value;
        Ok(Self { quarter: half.scale(-1)?, half })
    }

    /// The flattest and the steepest of the angles strictly inside the first or the second quadrant, if there are
    /// any. `None` in the place of either stands for an axis, which they only approach.
    fn within_quadrant(&self, [lo, hi]: [Float; 2], x_sign: Side) -> Option<[Option<Float>; 2]> {
        let (start, end) =
            if x_sign == Side::Upper { (&Float::ZERO, &self.quarter) } else { (&self.quarter, &self.half) };
        let reaches = hi > *start && lo <= *end;
        let (first, last) = ((lo > *start).then_some(lo), (hi <= *end).then_some(hi));
        reaches.then(|| if x_sign == Side::Upper { [first, last] } else { [last, first] })
    }
}

/// `size * |tan(angle)|` for an ordinate, and `size / |tan(angle)|` for an abscissa, rounded toward `side`.
///
/// The tangent of a rational other than zero is irrational, so the exact value lies strictly inside each enclosure,
/// and refinement ends when that is one step wide. A tiny angle needs no more bits: its tangent rounds down to itself.
fn leg(size: &Float, angle: &Float, unknown: Unknown, side: Side, context: Context) -> End {
    let bound = |side: Side, bits| {
        let multiplies = unknown == Unknown::Ordinate;
        let round = if multiplies == (side == Side::Lower) { Round::TowardZero } else { Round::AwayFromZero };
        let slope = Function::from(Operation::Tan).at(angle, Context::working(bits, round))?.value.abs();
        let outward = context.with_rounding(side.outward());
        Ok::<_, Error>(if multiplies { outward.mul(size, &slope)? } else { outward.div(size, &slope)? }.value)
    };
    let mut enclosing = half_line_end(side);
    for precision in refinements(context) {
        let [Ok(lower), Ok(upper)] = Side::both(|side| bound(side, precision.bits())) else { break };
        let settled = context.next_up(&lower) == upper;
        enclosing.value = if side == Side::Lower { lower } else { upper };
        if settled {
            break;
        }
    }
    enclosing
}
