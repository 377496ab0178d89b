//! Operands and results in a form that belongs to no one interval library.

use std::fmt;

use super::bare::Interval;
use super::bound::Bound;
use super::decorated::Decorated;
use super::operation::{Decoration, Kind, Overlap};
use crate::float::{Float, Round};

/// An interval, bare or decorated, as plain data. Nothing is checked, so it can hold another library's wrong result.
#[derive(Clone, Debug, PartialEq)]
pub struct IntervalValue {
    /// The lower and the upper bound. `None` for the empty interval and NaI.
    pub bounds: Option<(Float, Float)>,
    /// `None` for a bare interval, and [`Decoration::Ill`] for NaI.
    pub decoration: Option<Decoration>,
}

impl IntervalValue {
    /// The bare interval with no point.
    pub const EMPTY: Self = Self { bounds: None, decoration: None };

    /// The whole line, bare.
    pub const ENTIRE: Self = Self::bare(Float::NEG_INFINITY, Float::INFINITY);

    /// Not an interval.
    pub const NAI: Self = Self { bounds: None, decoration: Some(Decoration::Ill) };

    /// A bare interval.
    pub const fn bare(lo: Float, hi: Float) -> Self {
        Self { bounds: Some((lo, hi)), decoration: None }
    }

    /// Whether this is not an interval.
    pub fn is_nai(&self) -> bool {
        self.decoration == Some(Decoration::Ill)
    }

    /// The same interval; if it is bare, with the decoration that `newDec` gives it.
    #[must_use]
    pub fn decorated(self) -> Self {
        Self { decoration: self.decoration.or(Some(self.strongest_decoration())), ..self }
    }

    /// The bounds rounded outward to binary64. If that makes them infinite, `com` becomes `dac`.
    #[must_use]
    pub fn to_binary64(&self) -> Self {
        let round = |(lo, hi): &(Float, Float)| (lo.to_f64(Round::Down).into(), hi.to_f64(Round::Up).into());
        let mut rounded = Self { bounds: self.bounds.as_ref().map(round), decoration: self.decoration };
        if rounded.strongest_decoration() < self.strongest_decoration() {
            rounded.decoration = self.decoration.min(Some(Decoration::Dac));
        }
        rounded
    }

    /// The strongest decoration that the bounds allow: `com` if they are finite, `dac` if not, and `trv` if there are none.
    pub fn strongest_decoration(&self) -> Decoration {
        let bounded = self.bounds.as_ref().is_some_and(|(lo, hi)| lo.is_finite() && hi.is_finite());
        Decoration::strongest(self.bounds.is_none(), bounded)
    }
}

impl<B: Bound> From<&Interval<B>> for IntervalValue {
    fn from(x: &Interval<B>) -> Self {
        if x.is_empty() {
            Self::EMPTY
        } else {
            Self::bare(x.inf().to_float().into_owned(), x.sup().to_float().into_owned())
        }
    }
}

impl<B: Bound> From<&Decorated<B>> for IntervalValue {
    fn from(x: &Decorated<B>) -> Self {
        Self { decoration: Some(x.decoration), ..Self::from(&x.bare) }
    }
}

/// An operand or a result of an interval operation. It displays as ITL text, with exact numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An interval, bare or decorated.
    Interval(IntervalValue),
    /// A float.
    Number(Float),
    /// An integer.
    Integer(i64),
    /// True or false.
    Boolean(bool),
    /// A string.
    Text(String),
    /// A list of floats.
    Vector(Vec<Float>),
    /// A decoration.
    Decoration(Decoration),
    /// An overlap state.
    Overlap(Overlap),
}

impl Value {
    /// The type of the value. Every interval is a [`Kind::Interval`].
    pub const fn kind(&self) -> Kind {
        match self {
            Self::Interval(_) => Kind::Interval,
            Self::Number(_) => Kind::Number,
            Self::Integer(_) => Kind::Integer,
            Self::Boolean(_) => Kind::Boolean,
            Self::Text(_) => Kind::Text,
            Self::Vector(_) => Kind::Vector,
            Self::Decoration(_) => Kind::Decoration,
            Self::Overlap(_) => Kind::Overlap,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interval(interval) => interval.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Integer(integer) => integer.fmt(formatter),
            Self::Boolean(boolean) => boolean.fmt(formatter),
            Self::Text(text) => write!(formatter, "{text:?}"),
            Self::Vector(numbers) => {
                write!(formatter, "{{{}}}", numbers.iter().map(Float::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Decoration(decoration) => decoration.fmt(formatter),
            Self::Overlap(state) => state.fmt(formatter),
        }
    }
}
