//! What an interval needs of its bounds, and `Float` bounds.

use std::borrow::Cow;
use std::fmt::{self, Debug};
use std::ops::Neg;

use crate::float::{Context, Error, Float, Format, Operation, Round, Rounded};

/// The type of an interval's bounds: `f64`, `f32` or [`Float`].
pub trait Bound: Directed {}

impl Bound for f32 {}
impl Bound for f64 {}
impl Bound for Float {}

/// How many bits the [`Float`] bounds of an interval have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Precision(u32);

impl Precision {
    /// A precision from 1 to [`MAX_PRECISION`](crate::MAX_PRECISION) bits.
    pub fn new(bits: u32) -> Result<Self, Error> {
        Context::unbounded(bits, Round::NearestEven).map(|_| Self(bits))
    }

    /// The number of bits.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// A precision for intermediate results, which may be wider than users may ask for.
    pub(super) const fn working(bits: u32) -> Self {
        Self(bits)
    }
}

/// The number of bits.
impl fmt::Display for Precision {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

/// One end of an interval, and so a direction of rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Lower,
    Upper,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Lower, Self::Upper];

    /// The value for each side. An array's `map` takes far longer to compile.
    #[inline(always)]
    pub fn both<T>(mut value: impl FnMut(Self) -> T) -> [T; 2] {
        [value(Self::Lower), value(Self::Upper)]
    }

    pub const fn outward(self) -> Round {
        match self {
            Self::Lower => Round::Down,
            Self::Upper => Round::Up,
        }
    }

    pub const fn opposite(self) -> Self {
        match self {
            Self::Lower => Self::Upper,
            Self::Upper => Self::Lower,
        }
    }

    pub const fn infinity<B: Directed>(self) -> B {
        match self {
            Self::Lower => B::NEG_INFINITY,
            Self::Upper => B::INFINITY,
        }
    }

    /// Whichever of the two lies further toward this side.
    #[inline]
    pub fn outer<B: PartialOrd>(self, x: B, y: B) -> B {
        let first = if self == Self::Lower { x < y } else { x > y };
        if first { x } else { y }
    }
}

/// Arithmetic with directed rounding. Other crates cannot name this trait, which seals [`Bound`].
///
/// The methods on pairs round their first result down and their second up. Doing both at once lets `f64` use one
/// vector register.
pub trait Directed: Clone + Debug + PartialOrd + Neg<Output = Self> {
    /// What a value needs beside its type to say how results are rounded.
    type Precision: Copy + Debug + Ord;

    const LEAST_PRECISION: Self::Precision;
    const NAN: Self;
    const ZERO: Self;
    const ONE: Self;
    const INFINITY: Self;
    const NEG_INFINITY: Self;

    fn context(precision: Self::Precision, round: Round) -> Context;

    fn to_float(&self) -> Cow<'_, Float>;

    /// Takes a value that this type holds exactly.
    fn from_float(value: Float) -> Self;

    /// The nearest `f64`.
    fn approximate(&self) -> f64;

    /// The nearest `f64` to `other - self`.
    fn distance_to(&self, other: &Self) -> f64;

    /// For each side: `beyond` if that side's test lies strictly on that side of `origin`, and otherwise `within`.
    fn pick<'a>(tests: [&Self; 2], origin: &Self, beyond: &'a Self, within: &'a Self) -> [Cow<'a, Self>; 2] {
        [tests[0] < origin, tests[1] > origin].map(|passed| Cow::Borrowed(if passed { beyond } else { within }))
    }

    fn sums(x: [&Self; 2], y: [&Self; 2], precision: Self::Precision) -> [Self; 2];

    /// Zero times infinity is zero: an infinite bound stands for large finite points.
    fn products(x: [&Self; 2], y: [&Self; 2], precision: Self::Precision) -> [Self; 2];

    /// Zero over zero is zero: a zero divisor stands for small points.
    fn quotients(x: [&Self; 2], y: [&Self; 2], precision: Self::Precision) -> [Self; 2];

    fn square_roots(x: [&Self; 2], precision: Self::Precision) -> [Self; 2];

    /// The bound that `compute` gives when it rounds toward `side`. Where the float engine refuses, infinity still
    /// encloses the result.
    #[inline]
    fn outward(
        side: Side,
        precision: Self::Precision,
        compute: impl FnOnce(Context) -> Result<Rounded, Error>,
    ) -> Self {
        match compute(Self::context(precision, side.outward())) {
            Ok(rounded) => Self::from_float(rounded.value),
            Err(_) => side.infinity(),
        }
    }

    /// `function` of this bound, rounded toward `side`.
    #[inline]
    fn image(&self, function: Function, side: Side, precision: Self::Precision) -> Self {
        Self::outward(side, precision, |context| function.at(&self.to_float(), context))
    }

    /// `operation` of two bounds, rounded toward `side`.
    fn image_of_pair(operands: [&Self; 2], operation: Operation, side: Side, precision: Self::Precision) -> Self {
        let operands = operands.map(|operand| operand.to_float().into_owned());
        Self::outward(side, precision, |context| context.apply(operation, &operands, 0))
    }
}

/// The items of [`Directed`] that are the same for `f32` and `f64`.
macro_rules! machine_float {
    ($format:ident, $to_self:ident) => {
        type Precision = ();

        const LEAST_PRECISION: () = ();
        const NAN: Self = Self::NAN;
        const ZERO: Self = 0.0;
        const ONE: Self = 1.0;
        const INFINITY: Self = Self::INFINITY;
        const NEG_INFINITY: Self = Self::NEG_INFINITY;

        #[inline]
        fn context((): (), round: Round) -> Context {
            Context::ieee(Format::$format, round)
        }

        #[inline]
        fn to_float(&self) -> Cow<'_, Float> {
            Cow::Owned(Float::from(*self))
        }

        #[inline]
        fn from_float(value: Float) -> Self {
            value.$to_self(Round::TowardZero)
        }
    };
}

pub(super) use machine_float;

/// A float operation of one variable.
#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub operation: Operation,
    /// The second operand of `pown` and `rootn`.
    pub integer: i64,
}

impl Function {
    #[inline]
    pub fn at(self, x: &Float, context: Context) -> Result<Rounded, Error> {
        context.apply(self.operation, std::slice::from_ref(x), self.integer)
    }
}

impl From<Operation> for Function {
    fn from(operation: Operation) -> Self {
        Self { operation, integer: 0 }
    }
}

/// Computes lane 0 rounded down and lane 1 rounded up.
pub fn both_ways<B: Directed>(
    precision: B::Precision,
    compute: impl Fn(Context, usize) -> Result<Rounded, Error>,
) -> [B; 2] {
    Side::both(|side| B::outward(side, precision, |context| compute(context, side as usize)))
}

fn zero_if_nan(x: Float) -> Float {
    if x.is_nan() { Float::ZERO } else { x }
}

impl Directed for Float {
    type Precision = Precision;

    const LEAST_PRECISION: Precision = Precision(1);
    const NAN: Self = Self::NAN;
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;
    const INFINITY: Self = Self::INFINITY;
    const NEG_INFINITY: Self = Self::NEG_INFINITY;

    fn context(precision: Precision, round: Round) -> Context {
        Context::working(precision.0, round)
    }

    fn to_float(&self) -> Cow<'_, Float> {
        Cow::Borrowed(self)
    }

    fn from_float(value: Float) -> Self {
        value
    }

    fn approximate(&self) -> f64 {
        self.to_f64(Round::NearestEven)
    }

    fn distance_to(&self, other: &Self) -> f64 {
        let difference = Context::ieee(Format::Binary64, Round::NearestEven).sub(other, self);
        difference.map_or(f64::INFINITY, |rounded| rounded.value.approximate())
    }

    fn sums(x: [&Self; 2], y: [&Self; 2], precision: Precision) -> [Self; 2] {
        both_ways(precision, |context, lane| context.add(x[lane], y[lane]))
    }

    fn products(x: [&Self; 2], y: [&Self; 2], precision: Precision) -> [Self; 2] {
        both_ways(precision, |context, lane| context.mul(x[lane], y[lane])).map(zero_if_nan)
    }

    fn quotients(x: [&Self; 2], y: [&Self; 2], precision: Precision) -> [Self; 2] {
        both_ways(precision, |context, lane| context.div(x[lane], y[lane])).map(zero_if_nan)
    }

    fn square_roots(x: [&Self; 2], precision: Precision) -> [Self; 2] {
        both_ways(precision, |context, lane| context.sqrt(x[lane]))
    }
}
