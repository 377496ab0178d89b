//! The bare and the decorated interface to each operation: two thin layers on one core.

use super::bare::Interval;
use super::bound::Bound;
use super::decorated::Decorated;
use super::{arithmetic, elementary, integer, periodic, reverse};
use crate::float::{Operation, Round};

/// Runs a core, which needs operands that are not empty.
macro_rules! image {
    ($core:expr, $first:ident $(, $other:ident)*) => {
        if $first.is_empty() $(|| $other.is_empty())* {
            Interval::empty_at($first.precision$(.max($other.precision))*).trivial()
        } else {
            $core
        }
    };
}

/// Runs a core on the interval parts of decorated operands.
macro_rules! decorated_image {
    ($core:expr, $first:ident $(, $other:ident)*) => {{
        let weakest = $first.decoration$(.min($other.decoration))*;
        let $first = &$first.bare;
        $(let $other = &$other.bare;)*
        Decorated::from_image(image!($core, $first $(, $other)*), weakest)
    }};
}

pub(super) use {decorated_image, image};

/// Each entry is `method(self, other intervals; integer) = core;`.
macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident($first:ident $(, $other:ident)* $(; $n:ident)?) = $core:expr;)*) => {
        impl<B: Bound> Interval<B> {$(
            $(#[$doc])*
            #[inline]
            #[must_use]
            pub fn $name(&self $(, $other: &Self)* $(, $n: i64)?) -> Self {
                let $first = self;
                image!($core, $first $(, $other)*).0
            }
        )*}

        impl<B: Bound> Decorated<B> {$(
            $(#[$doc])*
            #[inline]
            #[must_use]
            pub fn $name(&self $(, $other: &Self)* $(, $n: i64)?) -> Self {
                let $first = self;
                decorated_image!($core, $first $(, $other)*)
            }
        )*}
    };
}

methods! {
    /// 1 / x, for x other than 0.
    recip(x) = arithmetic::recip(x);
    /// x^2.
    sqr(x) = arithmetic::sqr(x);
    /// The square root, for x >= 0.
    sqrt(x) = arithmetic::sqrt(x);
    /// x * y + z, rounded once.
    fma(x, y, z) = arithmetic::fma(x, y, z);
    /// sqrt(x^2 + y^2).
    hypot(x, y) = arithmetic::hypot(x, y);
    /// The absolute value.
    abs(x) = arithmetic::abs(x);
    /// The lesser of x and y.
    min(x, y) = arithmetic::min(x, y);
    /// The greater of x and y.
    max(x, y) = arithmetic::max(x, y);

    /// x^n, for x other than 0 if n < 0.
    pown(x; n) = elementary::image(x, Operation::Pown, n);
    /// x^(1/n), for n other than 0, x >= 0 if n is even, and x other than 0 if n < 0.
    rootn(x; n) = elementary::image(x, Operation::Rootn, n);
    /// x^y, for x > 0, and for x = 0 with y > 0.
    pow(x, y) = elementary::pow(x, y);
    /// The cube root.
    cbrt(x) = elementary::image(x, Operation::Cbrt, 0);
    /// e^x.
    exp(x) = elementary::image(x, Operation::Exp, 0);
    /// 2^x.
    exp2(x) = elementary::image(x, Operation::Exp2, 0);
    /// 10^x.
    exp10(x) = elementary::image(x, Operation::Exp10, 0);
    /// e^x - 1.
    expm1(x) = elementary::image(x, Operation::Expm1, 0);
    /// The natural logarithm, for x > 0.
    ln(x) = elementary::image(x, Operation::Ln, 0);
    /// The logarithm to base 2, for x > 0.
    log2(x) = elementary::image(x, Operation::Log2, 0);
    /// The logarithm to base 10, for x > 0.
    log10(x) = elementary::image(x, Operation::Log10, 0);
    /// ln(1 + x), for x > -1.
    log1p(x) = elementary::image(x, Operation::Log1p, 0);

    /// The sine.
    sin(x) = periodic::image(x, Operation::Sin);
    /// The cosine.
    cos(x) = periodic::image(x, Operation::Cos);
    /// The tangent, off the odd multiples of pi/2.
    tan(x) = periodic::image(x, Operation::Tan);
    /// 1 / cos(x), off the odd multiples of pi/2.
    sec(x) = periodic::image(x, Operation::Sec);
    /// 1 / sin(x), off the multiples of pi.
    csc(x) = periodic::image(x, Operation::Csc);
    /// cos(x) / sin(x), off the multiples of pi.
    cot(x) = periodic::image(x, Operation::Cot);
    /// sin(pi x).
    sinpi(x) = periodic::image(x, Operation::Sinpi);
    /// cos(pi x).
    cospi(x) = periodic::image(x, Operation::Cospi);
    /// tan(pi x), off the odd multiples of 1/2.
    tanpi(x) = periodic::image(x, Operation::Tanpi);
    /// The inverse sine, for x from -1 to 1.
    asin(x) = elementary::image(x, Operation::Asin, 0);
    /// The inverse cosine, for x from -1 to 1.
    acos(x) = elementary::image(x, Operation::Acos, 0);
    /// The inverse tangent.
    atan(x) = elementary::image(x, Operation::Atan, 0);
    /// The inverse cotangent: continuous, and falling from pi to 0.
    acot(x) = elementary::image(x, Operation::Acot, 0);
    /// The angle in (-pi, pi] of the point (x, y) other than the origin, where y is `self`.
    atan2(y, x) = elementary::atan2(y, x);

    /// The hyperbolic sine.
    sinh(x) = elementary::image(x, Operation::Sinh, 0);
    /// The hyperbolic cosine.
    cosh(x) = elementary::image(x, Operation::Cosh, 0);
    /// The hyperbolic tangent.
    tanh(x) = elementary::image(x, Operation::Tanh, 0);
    /// 1 / cosh(x).
    sech(x) = elementary::image(x, Operation::Sech, 0);
    /// 1 / sinh(x), for x other than 0.
    csch(x) = elementary::image(x, Operation::Csch, 0);
    /// 1 / tanh(x), for x other than 0.
    coth(x) = elementary::image(x, Operation::Coth, 0);
    /// The inverse hyperbolic sine.
    asinh(x) = elementary::image(x, Operation::Asinh, 0);
    /// The inverse hyperbolic cosine, for x >= 1.
    acosh(x) = elementary::image(x, Operation::Acosh, 0);
    /// The inverse hyperbolic tangent, for abs(x) < 1.
    atanh(x) = elementary::image(x, Operation::Atanh, 0);
    /// The inverse hyperbolic cotangent, for abs(x) > 1.
    acoth(x) = elementary::image(x, Operation::Acoth, 0);

    /// -1, 0 or 1.
    sign(x) = integer::sign(x);
    /// The integer at or above x.
    ceil(x) = integer::round(x, Round::Up);
    /// The integer at or below x.
    floor(x) = integer::round(x, Round::Down);
    /// The integer toward zero.
    trunc(x) = integer::round(x, Round::TowardZero);
    /// The nearest integer, ties to even.
    round_ties_to_even(x) = integer::round(x, Round::NearestEven);
    /// The nearest integer, ties away from zero.
    round_ties_to_away(x) = integer::round(x, Round::NearestAway);

    /// The points of `x` whose square is in `self`.
    sqr_rev(c, x) = reverse::pown(c, x, 2).trivial();
    /// The points of `x` whose absolute value is in `self`.
    abs_rev(c, x) = reverse::abs(c, x).trivial();
    /// The points of `x` whose `n`th power is in `self`.
    pown_rev(c, x; n) = reverse::pown(c, x, n).trivial();
    /// The points of `x` whose sine is in `self`.
    sin_rev(c, x) = reverse::periodic(c, x, reverse::Circular::Sin).trivial();
    /// The points of `x` whose cosine is in `self`.
    cos_rev(c, x) = reverse::periodic(c, x, reverse::Circular::Cos).trivial();
    /// The points of `x` whose tangent is in `self`.
    tan_rev(c, x) = reverse::periodic(c, x, reverse::Circular::Tan).trivial();
    /// The points of `x` whose hyperbolic cosine is in `self`.
    cosh_rev(c, x) = reverse::cosh(c, x).trivial();
    /// The points of `x` whose product with some point of `self` is in `c`.
    mul_rev(b, c, x) = reverse::mul(b, c, x).trivial();
    /// The bases in `x` whose power to some exponent in `self` is in `c`.
    pow_rev1(b, c, x) = reverse::pow_base(b, c, x).trivial();
    /// The exponents in `y` that raise some base in `self` into `c`.
    pow_rev2(a, c, y) = reverse::pow_exponent(a, c, y).trivial();
    /// The ordinates in `y` that make, with some abscissa in `self`, a point whose angle is in `c`.
    atan2_rev1(b, c, y) = reverse::angle(b, c, y, reverse::Unknown::Ordinate).trivial();
    /// The abscissas in `x` that make, with some ordinate in `self`, a point whose angle is in `c`.
    atan2_rev2(a, c, x) = reverse::angle(a, c, x, reverse::Unknown::Abscissa).trivial();
}

impl<B: Bound> Interval<B> {
    /// Division with two results: the numbers whose product with some point of `self` is in `c`, as two intervals in
    /// increasing order. The second is empty unless the set has a gap.
    #[must_use]
    pub fn mul_rev_to_pair(&self, c: &Self) -> (Self, Self) {
        reverse::mul_to_pair(self, c).into()
    }
}

impl<B: Bound> Decorated<B> {
    /// [`Interval::mul_rev_to_pair`]. Where `self` excludes zero, the first result is decorated as `c / self` is.
    #[must_use]
    pub fn mul_rev_to_pair(&self, c: &Self) -> (Self, Self) {
        let [first, second] = reverse::mul_to_pair(&self.bare, &c.bare);
        let images = [first.defined_if(!self.bare.holds(&B::ZERO)), second.trivial()];
        images.map(|image| Self::from_image(image, self.decoration.min(c.decoration))).into()
    }
}
