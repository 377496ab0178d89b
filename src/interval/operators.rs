//! The operators, on intervals and on numbers, and sums and products of many.

use std::borrow::{Borrow, Cow};
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::arithmetic;
use super::bare::Interval;
use super::bound::Bound;
use super::decorated::Decorated;
use super::methods::{decorated_image, image};
use crate::float::Float;

/// What `+`, `-`, `*` and `/` take beside an interval of type `I`: another one, a reference to one, or a number.
///
/// A number has the type of the bounds; [`Float`] bounds take an `f64` too. It stands for exactly its value, and the
/// result has the interval's precision. An infinity or NaN is no real number, and gives the empty interval, or NaI.
///
/// ```
/// use lastbit::Interval;
///
/// let x = Interval::new(1.0, 2.0)?;
/// assert_eq!((2.0 * x + 1.0).sqr(), Interval::new(9.0, 25.0)?);
/// assert_eq!([x, x, x].iter().sum::<Interval>(), x * 3.0);
/// # Ok::<(), lastbit::Signal>(())
/// ```
pub trait Operand<I: Clone> {
    #[doc(hidden)]
    fn as_interval(&self) -> Cow<'_, I>;
}

impl<B: Bound, T: Borrow<Interval<B>>> Operand<Interval<B>> for T {
    #[inline(always)]
    fn as_interval(&self) -> Cow<'_, Interval<B>> {
        Cow::Borrowed(self.borrow())
    }
}

impl<B: Bound, T: Borrow<Decorated<B>>> Operand<Decorated<B>> for T {
    #[inline(always)]
    fn as_interval(&self) -> Cow<'_, Decorated<B>> {
        Cow::Borrowed(self.borrow())
    }
}

impl<B: Bound> Interval<B> {
    /// A number as an operand. It may be wider than its precision, since the four operations round what they return.
    #[inline]
    fn point(x: B) -> Self {
        let is_real = B::NEG_INFINITY < x && x < B::INFINITY;
        if is_real { Self::between([x.clone(), x], B::LEAST_PRECISION) } else { Self::empty_at(B::LEAST_PRECISION) }
    }
}

impl<B: Bound> Decorated<B> {
    #[inline]
    fn point(x: B) -> Self {
        let bare = Interval::point(x);
        if bare.is_empty() { Self::nai_at(bare.precision) } else { bare.into() }
    }
}

/// Lets each `number => bound` type stand on either side of an operator.
macro_rules! scalars {
    ($type:ident: $($number:ty => $bound:ty),*) => {$(
        impl Operand<$type<$bound>> for $number {
            #[inline]
            fn as_interval(&self) -> Cow<'_, $type<$bound>> {
                Cow::Owned($type::point(<$bound>::from((*self).to_owned())))
            }
        }

        scalars!($type<$bound>, $number: Add::add, Sub::sub, Mul::mul, Div::div);
    )*};
    ($type:ty, $number:ty: $($trait:ident::$method:ident),*) => {$(
        impl $trait<&$type> for $number {
            type Output = $type;

            #[inline]
            fn $method(self, other: &$type) -> $type {
                Operand::<$type>::as_interval(&self).as_ref().$method(other)
            }
        }

        impl $trait<$type> for $number {
            type Output = $type;

            #[inline]
            fn $method(self, other: $type) -> $type {
                self.$method(&other)
            }
        }
    )*};
}

/// Implements the operators of one type, for values and references. `$image` runs a core on that type.
macro_rules! operators {
    ($type:ident, $image:ident $(.$part:tt)?) => {
        impl<B: Bound> Neg for &$type<B> {
            type Output = $type<B>;

            #[inline]
            fn neg(self) -> $type<B> {
                let x = self;
                $image!(arithmetic::neg(x), x)$(.$part)?
            }
        }

        impl<B: Bound> Neg for $type<B> {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                -&self
            }
        }

        operators!($type, $image $(.$part)?, Add::add, AddAssign::add_assign);
        operators!($type, $image $(.$part)?, Sub::sub, SubAssign::sub_assign);
        operators!($type, $image $(.$part)?, Mul::mul, MulAssign::mul_assign);
        operators!($type, $image $(.$part)?, Div::div, DivAssign::div_assign);

        /// Adds from the left, so each step is tightest. The sum of no terms is `[0, 0]`.
        impl<B: Bound, Term: Operand<Self>> Sum<Term> for $type<B> {
            fn sum<I: Iterator<Item = Term>>(terms: I) -> Self {
                terms.fold(Self::point(B::ZERO), Add::add)
            }
        }

        /// Multiplies from the left, so each step is tightest. The product of no factors is `[1, 1]`.
        impl<B: Bound, Factor: Operand<Self>> Product<Factor> for $type<B> {
            fn product<I: Iterator<Item = Factor>>(factors: I) -> Self {
                factors.fold(Self::point(B::ONE), Mul::mul)
            }
        }

        scalars!($type: f32 => f32, f64 => f64, Float => Float, &Float => Float, f64 => Float);
    };
    ($type:ident, $image:ident $(.$part:tt)?, $trait:ident::$method:ident, $assign_trait:ident::$assign:ident) => {
        impl<B: Bound, Other: Operand<$type<B>>> $trait<Other> for &$type<B> {
            type Output = $type<B>;

            #[inline(always)]
            fn $method(self, other: Other) -> $type<B> {
                let other = other.as_interval();
                let (x, y) = (self, &*other);
                $image!(arithmetic::$method(x, y), x, y)$(.$part)?
            }
        }

        impl<B: Bound, Other: Operand<Self>> $trait<Other> for $type<B> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Other) -> Self {
                (&self).$method(other)
            }
        }

        impl<B: Bound, Other: Operand<Self>> $assign_trait<Other> for $type<B> {
            #[inline]
            fn $assign(&mut self, other: Other) {
                *self = (&*self).$method(other);
            }
        }
    };
}

operators!(Interval, image.0);
operators!(Decorated, decorated_image);
