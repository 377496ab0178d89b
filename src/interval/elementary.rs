//! The elementary functions that are not periodic. Nearly all are monotone on a half line, and symmetry does the rest.

use super::arithmetic::{abs, neg, product_range};
use super::bare::{Image, Interval};
use super::bound::{Bound, Function, Side};
use super::operation::Decoration;
use crate::float::Operation;

/// Where a function's domain ends on one side. At an open edge, the float operation gives the limit.
#[derive(Clone, Copy)]
enum Edge {
    Unbounded,
    Closed(i8),
    Open(i8),
}

/// A function that is continuous and monotone between two edges.
#[derive(Clone, Copy)]
struct Branch {
    domain: [Edge; 2],
    rising: bool,
}

/// How a function extends its [`Branch`] to negative arguments.
#[derive(Clone, Copy)]
enum Symmetry {
    None,
    Even,
    Odd,
}

const EVERYWHERE_RISING: (Branch, Symmetry) = (Branch { domain: [Edge::Unbounded; 2], rising: true }, Symmetry::None);

/// The shape of each function of one variable.
fn shape(function: Function) -> (Branch, Symmetry) {
    use Edge::{Closed, Open, Unbounded};
    let rising = |lower, upper| Branch { domain: [lower, upper], rising: true };
    let falling = |lower, upper| Branch { domain: [lower, upper], rising: false };
    let (n, odd) = (function.integer, function.integer % 2 != 0);
    match function.operation {
        Operation::Ln | Operation::Log2 | Operation::Log10 => (rising(Open(0), Unbounded), Symmetry::None),
        Operation::Log1p => (rising(Open(-1), Unbounded), Symmetry::None),
        Operation::Asin => (rising(Closed(-1), Closed(1)), Symmetry::None),
        Operation::Acos => (falling(Closed(-1), Closed(1)), Symmetry::None),
        Operation::Acot => (falling(Unbounded, Unbounded), Symmetry::None),
        Operation::Cosh => (rising(Unbounded, Unbounded), Symmetry::Even),
        Operation::Sech => (falling(Unbounded, Unbounded), Symmetry::Even),
        Operation::Csch | Operation::Coth => (falling(Open(0), Unbounded), Symmetry::Odd),
        Operation::Acosh => (rising(Closed(1), Unbounded), Symmetry::None),
        Operation::Atanh => (rising(Open(-1), Open(1)), Symmetry::None),
        Operation::Acoth => (falling(Open(1), Unbounded), Symmetry::Odd),
        Operation::Pown | Operation::Rootn if odd && n < 0 => (falling(Open(0), Unbounded), Symmetry::Odd),
        Operation::Pown if n < 0 => (falling(Open(0), Unbounded), Symmetry::Even),
        Operation::Pown if !odd => (rising(Unbounded, Unbounded), Symmetry::Even),
        Operation::Rootn if n == 0 => (rising(Open(0), Open(0)), Symmetry::None),
        Operation::Rootn if n < 0 => (falling(Open(0), Unbounded), Symmetry::None),
        Operation::Rootn if !odd => (rising(Closed(0), Unbounded), Symmetry::None),
        Operation::Exp | Operation::Exp2 | Operation::Exp10 | Operation::Expm1 => EVERYWHERE_RISING,
        Operation::Pown | Operation::Rootn | Operation::Cbrt => EVERYWHERE_RISING,
        Operation::Atan | Operation::Sinh | Operation::Tanh | Operation::Asinh => EVERYWHERE_RISING,
        other => unreachable!("the shape of {other} is not listed"),
    }
}

/// The closure of the part of `x` within `domain`, and whether that part is all of `x`. A bound that reaches an
/// edge at zero becomes +0.
#[inline]
fn restrict<B: Bound>(x: &Interval<B>, domain: [Edge; 2]) -> Option<(Interval<B>, bool)> {
    let (mut part, mut whole) = (x.clone(), true);
    for side in Side::BOTH {
        let (at, closed) = match domain[side as usize] {
            Edge::Unbounded => continue,
            Edge::Closed(at) => (at, true),
            Edge::Open(at) => (at, false),
        };
        let edge = match at {
            0 => B::ZERO,
            1 => B::ONE,
            _ => -B::ONE,
        };
        let inside = |point: &B| match side {
            _ if *point == edge => closed,
            Side::Lower => *point > edge,
            Side::Upper => *point < edge,
        };
        if !inside(part.bound(side.opposite())) {
            return None;
        }
        if !inside(part.bound(side)) {
            whole = false;
            *(if side == Side::Lower { &mut part.lo } else { &mut part.hi }) = edge;
        }
    }
    Some((part, whole))
}

#[inline]
fn on_branch<B: Bound>(x: &Interval<B>, function: Function, branch: Branch) -> Image<B> {
    let Some((part, whole)) = restrict(x, branch.domain) else {
        return Interval::empty_at(x.precision).trivial();
    };
    let bounds = Side::both(|side| {
        part.bound(if branch.rising { side } else { side.opposite() }).image(function, side, x.precision)
    });
    Interval::between(bounds, x.precision).defined_if(whole)
}

/// The image of `x` under an operation that [`shape`] describes. `integer` serves `pown` and `rootn`.
pub fn image<B: Bound>(x: &Interval<B>, operation: Operation, integer: i64) -> Image<B> {
    let function = Function { operation, integer };
    match shape(function) {
        (branch, Symmetry::None) => on_branch(x, function, branch),
        (branch, Symmetry::Even) => on_branch(&abs(x).0, function, branch),
        (branch, Symmetry::Odd) => {
            let (right, left) = (on_branch(x, function, branch), on_branch(&neg(x).0, function, branch));
            (right.0.convex_hull(&-left.0), right.1.max(left.1))
        }
    }
}

/// x^y orders its values as ln(x) * y does. The float operation's values at 0, 1 and infinity are the limits that
/// the corners need.
pub fn pow<B: Bound>(x: &Interval<B>, y: &Interval<B>) -> Image<B> {
    let precision = x.joint_precision(y);
    let defined = x.lo > B::ZERO || (x.lo == B::ZERO && y.lo > B::ZERO);
    let result = match restrict(x, [Edge::Open(0), Edge::Unbounded]) {
        Some((base, _)) => {
            let corners = |bases: [&B; 2], exponents: [&B; 2]| {
                Side::both(|side| {
                    B::image_of_pair([bases[side as usize], exponents[side as usize]], Operation::Pow, side, precision)
                })
            };
            Interval::between(product_range(&base, &B::ONE, y, corners), precision)
        }
        None if x.hi == B::ZERO && y.hi > B::ZERO => Interval::between([B::ZERO, B::ZERO], precision),
        None => Interval::empty_at(precision),
    };
    result.defined_if(defined)
}

/// The angle is undefined at the origin, and jumps from pi to -pi just below the negative x axis.
pub fn atan2<B: Bound>(y: &Interval<B>, x: &Interval<B>) -> Image<B> {
    let precision = x.joint_precision(y);
    let angles = |corners: [[&B; 2]; 2]| {
        let bounds = Side::both(|side| B::image_of_pair(corners[side as usize], Operation::Atan2, side, precision));
        Interval::between(bounds, precision)
    };
    let (zero, one, minus_one) = (&B::ZERO, &B::ONE, &-B::ONE);
    let touches_cut = x.lo < *zero && y.holds(zero);
    let crosses_cut = touches_cut && y.lo < *zero;
    let result = if crosses_cut {
        angles([[&-B::ZERO, minus_one], [zero, minus_one]])
    } else if y.lo < *zero && y.hi > *zero {
        angles([[&y.lo, &x.lo], [&y.hi, &x.lo]])
    } else if y.lo == *zero && y.hi == *zero {
        let ray = |positive| [zero, if positive { one } else { minus_one }];
        let at_origin = x.lo == *zero && x.hi == *zero;
        if at_origin { Interval::empty_at(precision) } else { angles([ray(x.hi > *zero), ray(x.lo >= *zero)]) }
    } else {
        // The box lies in one half plane. Reflect it into the upper one.
        let (height, _) = abs(y);
        let corner = |x, nearest_axis| [if nearest_axis { &height.lo } else { &height.hi }, x];
        let upper = angles([corner(&x.hi, x.hi > *zero), corner(&x.lo, x.lo < *zero)]);
        if y.lo < *zero { -upper } else { upper }
    };
    let decoration = match (x.holds(zero) && y.holds(zero), crosses_cut, touches_cut) {
        (true, _, _) => Decoration::Trv,
        (_, true, _) => Decoration::Def,
        (_, _, true) => Decoration::Dac,
        _ => Decoration::Com,
    };
    (result, decoration)
}
