//! The algebraic operations. Here, as in the other cores, no operand is empty.

use super::bare::{Image, Interval};
use super::bound::{Bound, Side};
use crate::float::Operation;

#[inline(always)]
pub fn neg<B: Bound>(x: &Interval<B>) -> Image<B> {
    Interval::between([-x.hi.clone(), -x.lo.clone()], x.precision).common()
}

#[inline(always)]
pub fn add<B: Bound>(x: &Interval<B>, y: &Interval<B>) -> Image<B> {
    let precision = x.joint_precision(y);
    Interval::between(B::sums(x.bounds(), y.bounds(), precision), precision).common()
}

#[inline(always)]
pub fn sub<B: Bound>(x: &Interval<B>, y: &Interval<B>) -> Image<B> {
    add(x, &neg(y).0)
}

/// How far `x` stays from zero; negative if it has both signs. One comparison with this stands for two whose
/// outcomes a processor cannot predict.
#[inline(always)]
fn clearance<B: Bound>(x: &Interval<B>) -> B {
    Side::Upper.outer(x.lo.clone(), -x.hi.clone())
}

/// The range of a function that orders its values as `(x - origin) * y` does. `corners` evaluates it at two corners
/// of the box, the first rounded down and the second up.
///
/// With x = `[a, b]` and y = `[c, d]`, the least and the greatest values are at:
///
/// |             | y >= 0 | y <= 0 | y has both signs       |
/// |-------------|--------|--------|------------------------|
/// | x >= origin | ac, bd | bc, ad | bc, bd                 |
/// | x <= origin | ad, bc | bd, ac | ad, ac                 |
/// | x across it | ad, bd | bc, ac | ad or bc, and ac or bd |
#[inline(always)]
pub fn product_range<B: Bound>(
    x: &Interval<B>,
    origin: &B,
    y: &Interval<B>,
    corners: impl Fn([&B; 2], [&B; 2]) -> [B; 2],
) -> [B; 2] {
    let ([a, b], [c, d]) = (x.bounds(), y.bounds());
    if clearance(y) < B::ZERO && a < origin {
        let ([ad, ac], [bc, bd]) = (corners([a, a], [d, c]), corners([b, b], [c, d]));
        return [Side::Lower.outer(ad, bc), Side::Upper.outer(ac, bd)];
    }
    let left = B::pick([c, d], &B::ZERO, b, a);
    let right = B::pick([&left[0], &left[1]], origin, d, c);
    corners([&left[0], &left[1]], [&right[0], &right[1]])
}

#[inline(always)]
pub fn mul<B: Bound>(x: &Interval<B>, y: &Interval<B>) -> Image<B> {
    let precision = x.joint_precision(y);
    let bounds = product_range(
        x,
        &B::ZERO,
        y,
        #[inline(always)]
        |left, right| B::products(left, right, precision),
    );
    Interval::between(bounds, precision).common()
}

pub fn fma<B: Bound>(x: &Interval<B>, y: &Interval<B>, z: &Interval<B>) -> Image<B> {
    let precision = x.joint_precision(y).max(z.precision);
    let bounds = product_range(x, &B::ZERO, y, |left, right| {
        Side::both(|side| {
            let [left, right, addend] = [left[side as usize], right[side as usize], z.bound(side)];
            if *left == B::ZERO || *right == B::ZERO || *addend == side.infinity() {
                return addend.clone();
            }
            let [left, right, addend] = [left, right, addend].map(B::to_float);
            B::outward(side, precision, |context| context.fma(&left, &right, &addend))
        })
    });
    Interval::between(bounds, precision).common()
}

#[inline(always)]
pub fn div<B: Bound>(x: &Interval<B>, y: &Interval<B>) -> Image<B> {
    let precision = x.joint_precision(y);
    if clearance(y) <= B::ZERO {
        return div_through_zero(&x.clone(), &y.clone()).trivial();
    }
    Interval::between(one_sided_quotients(x, y.bounds(), precision), precision).common()
}

/// Divides by `[c, d]`, which lies on one side of zero. A bound of x that moves outward as the divisor shrinks is
/// divided by the end nearer to zero, and any other by the far end.
#[inline(always)]
fn one_sided_quotients<B: Bound>(x: &Interval<B>, [c, d]: [&B; 2], precision: B::Precision) -> [B; 2] {
    let dividends = B::pick([c, d], &B::ZERO, &x.hi, &x.lo);
    let divisors = B::pick([&dividends[0], &dividends[1]], &B::ZERO, c, d);
    B::quotients([&dividends[0], &dividends[1]], [&divisors[0], &divisors[1]], precision)
}

#[cold]
fn div_through_zero<B: Bound>(x: &Interval<B>, y: &Interval<B>) -> Interval<B> {
    let precision = x.joint_precision(y);
    let bounds = match (y.lo < B::ZERO, y.hi > B::ZERO) {
        (false, false) => return Interval::empty_at(precision),
        (false, true) => one_sided_quotients(x, [&B::ZERO, &y.hi], precision),
        (true, false) => one_sided_quotients(x, [&y.lo, &-B::ZERO], precision),
        (true, true) if x.lo == B::ZERO && x.hi == B::ZERO => [B::ZERO, B::ZERO],
        (true, true) => return Interval::entire_at(precision),
    };
    Interval::between(bounds, precision)
}

#[inline]
pub fn recip<B: Bound>(x: &Interval<B>) -> Image<B> {
    div(&Interval::between([B::ONE, B::ONE], x.precision), x)
}

#[inline]
pub fn sqr<B: Bound>(x: &Interval<B>) -> Image<B> {
    let (size, _) = abs(x);
    Interval::between(B::products(size.bounds(), size.bounds(), x.precision), x.precision).common()
}

#[inline(always)]
pub fn sqrt<B: Bound>(x: &Interval<B>) -> Image<B> {
    if x.hi < B::ZERO {
        return Interval::empty_at(x.precision).trivial();
    }
    let roots = B::square_roots([&Side::Upper.outer(x.lo.clone(), B::ZERO), &x.hi], x.precision);
    Interval::between(roots, x.precision).defined_if(x.lo >= B::ZERO)
}

pub fn hypot<B: Bound>(x: &Interval<B>, y: &Interval<B>) -> Image<B> {
    let precision = x.joint_precision(y);
    let sizes = [abs(x).0, abs(y).0];
    let bounds = Side::both(|side| {
        B::image_of_pair([sizes[0].bound(side), sizes[1].bound(side)], Operation::Hypot, side, precision)
    });
    Interval::between(bounds, precision).common()
}

/// A zero bound of the result is positive.
#[inline]
pub fn abs<B: Bound>(x: &Interval<B>) -> Image<B> {
    let bounds =
        [clearance(x), Side::Upper.outer(-x.lo.clone(), x.hi.clone())].map(|it| Side::Upper.outer(it, B::ZERO));
    Interval::between(bounds, x.precision).common()
}

#[inline]
pub fn min<B: Bound>(x: &Interval<B>, y: &Interval<B>) -> Image<B> {
    boundwise(x, y, [Side::Lower; 2]).common()
}

#[inline]
pub fn max<B: Bound>(x: &Interval<B>, y: &Interval<B>) -> Image<B> {
    boundwise(x, y, [Side::Upper; 2]).common()
}

/// Of the two lower bounds takes the one toward `toward[0]`, and of the upper ones that toward `toward[1]`.
#[inline]
pub fn boundwise<B: Bound>(x: &Interval<B>, y: &Interval<B>, toward: [Side; 2]) -> Interval<B> {
    let bounds = Side::both(|side| toward[side as usize].outer(x.bound(side), y.bound(side)).clone());
    Interval::between(bounds, x.joint_precision(y))
}
