//! The reverse operations. Each splits the exact preimage into pieces, intersects them with the constraint, and only
//! then rounds: rounding first would keep points that lie just outside.

mod angle;
mod periodic;
mod piece;
mod product;

pub use angle::{Unknown, angle};
pub use periodic::{Circular, periodic};
pub use product::{mul, mul_to_pair, pow_base, pow_exponent};

use super::bare::Interval;
use super::bound::{Bound, Function, Side};
use crate::float::{Float, Operation};
use piece::{End, Piece, Target};

pub fn abs<B: Bound>(c: &Interval<B>, x: &Interval<B>) -> Interval<B> {
    even(c, x, Operation::Round.into(), &Float::ZERO)
}

pub fn cosh<B: Bound>(c: &Interval<B>, x: &Interval<B>) -> Interval<B> {
    even(c, x, Operation::Acosh.into(), &Float::ONE)
}

pub fn pown<B: Bound>(c: &Interval<B>, x: &Interval<B>, n: i64) -> Interval<B> {
    let root = Function { operation: Operation::Rootn, integer: n };
    let target = Target::new(x, c.precision);
    match n {
        0 => target.hull(c.holds(&B::ONE).then_some(Piece::ENTIRE)),
        _ if n % 2 == 0 => even(c, x, root, &Float::ZERO),
        _ => {
            let [right, left] = [c, &-c].map(|c| right_half(c, root, &Float::ZERO, &target));
            target.hull(right.into_iter().chain(left.map(Piece::mirrored)))
        }
    }
}

/// The preimage under an even function.
fn even<B: Bound>(c: &Interval<B>, x: &Interval<B>, inverse: Function, least: &Float) -> Interval<B> {
    let target = Target::new(x, c.precision);
    let right = right_half(c, inverse, least, &target);
    target.hull(right.into_iter().flat_map(|piece| [piece.clone().mirrored(), piece]))
}

/// The points from 0 up whose image is in `c`, under a monotone function with values from `least` up. It falls if it
/// is a negative power, and then takes 0 and infinity only as limits.
fn right_half<B: Bound>(c: &Interval<B>, inverse: Function, least: &Float, target: &Target<B>) -> Option<Piece> {
    let falling = inverse.integer < 0;
    let [lo, hi] = c.bounds().map(B::to_float);
    if *hi < *least || (falling && *hi == *least) {
        return None;
    }
    let values = [Side::Upper.outer(&*lo, least), &*hi];
    Some(Piece::new(|side| {
        let value = values[(if falling { side.opposite() } else { side }) as usize];
        let end = End::rounded(side, inverse.at(value, target.context(side)));
        End { open: end.open || value.is_infinite(), ..end }
    }))
}
