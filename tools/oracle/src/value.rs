//! Exact values, apart from both MPFR and the engine: the largest results of an unbounded context fit no MPFR float.

use std::fmt;

use rug::float::Special;
use rug::integer::Order;
use rug::{Float, Integer};

use crate::mpfr;

/// An exact value. Two are equal when they are identical: the sign of zero counts, and NaN equals NaN.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Value {
    Nan,
    SignallingNan,
    Infinity {
        negative: bool,
    },
    Zero {
        negative: bool,
    },
    /// coefficient * 2^power, with an odd coefficient.
    Finite {
        coefficient: Integer,
        power: i64,
    },
}

impl Value {
    /// magnitude * 2^power, with this sign even if it is zero.
    pub fn new(negative: bool, magnitude: Integer, power: i64) -> Self {
        let Some(zeros) = magnitude.find_one(0) else { return Self::Zero { negative } };
        let odd = magnitude.abs() >> zeros;
        Self::Finite { coefficient: if negative { -odd } else { odd }, power: power + i64::from(zeros) }
    }

    /// The same value in MPFR, unless it lies above MPFR's range. MPFR has one NaN.
    pub fn to_mpfr(&self) -> Option<Float> {
        mpfr::widen_exponent_range();
        let signed =
            |special, negative| if negative { -Float::with_val(1, special) } else { Float::with_val(1, special) };
        match self {
            Self::Nan | Self::SignallingNan => Some(Float::with_val(1, Special::Nan)),
            Self::Infinity { negative } => Some(signed(Special::Infinity, *negative)),
            Self::Zero { negative } => Some(signed(Special::Zero, *negative)),
            Self::Finite { coefficient, power } => Some(mpfr::from_parts(coefficient, *power)).filter(Float::is_normal),
        }
    }

    /// The same value in the engine.
    pub fn to_engine(&self) -> lastbit::Float {
        match self {
            Self::Nan => lastbit::Float::NAN,
            Self::SignallingNan => lastbit::Float::SIGNALLING_NAN,
            Self::Infinity { negative: false } => lastbit::Float::INFINITY,
            Self::Infinity { negative: true } => lastbit::Float::NEG_INFINITY,
            Self::Zero { negative: false } => lastbit::Float::ZERO,
            Self::Zero { negative: true } => lastbit::Float::NEG_ZERO,
            Self::Finite { coefficient, power } => {
                lastbit::Float::from_words(coefficient.is_negative(), coefficient.as_limbs(), *power)
                    .expect("the engine's range holds the oracle's")
            }
        }
    }
}

impl From<&Float> for Value {
    fn from(x: &Float) -> Self {
        let negative = x.is_sign_negative();
        if x.is_nan() {
            Self::Nan
        } else if x.is_infinite() {
            Self::Infinity { negative }
        } else {
            let (coefficient, power) = mpfr::to_parts(x);
            Self::new(negative, coefficient, power)
        }
    }
}

impl From<&lastbit::Float> for Value {
    fn from(x: &lastbit::Float) -> Self {
        let negative = x.is_sign_negative();
        match x.to_words() {
            Some((words, power)) => Self::new(negative, Integer::from_digits(words, Order::Lsf), power),
            None if x.is_signalling() => Self::SignallingNan,
            None if x.is_nan() => Self::Nan,
            None => Self::Infinity { negative },
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |negative: &bool| if *negative { "-" } else { "" };
        match self {
            Self::Nan => write!(formatter, "nan"),
            Self::SignallingNan => write!(formatter, "snan"),
            Self::Infinity { negative } => write!(formatter, "{}inf", sign(negative)),
            Self::Zero { negative } => write!(formatter, "{}0x0p0", sign(negative)),
            Self::Finite { coefficient, power } => write!(formatter, "{coefficient:#x}p{power}"),
        }
    }
}
