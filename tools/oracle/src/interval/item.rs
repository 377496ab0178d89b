//! The values of an ITL statement, and their text.

use std::fmt;

use lastbit::interval::{Decoration, Overlap, Value};

use super::Set;

/// An operand or a result.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Item {
    /// Bare, or decorated.
    Interval(Set, Option<Decoration>),
    Number(f64),
    Integer(i64),
    Boolean(bool),
    Text(String),
    Vector(Vec<f64>),
    Decoration(Decoration),
    Overlap(Overlap),
}

impl Item {
    /// Not an interval.
    pub const NAI: Self = Self::Interval(Set::EMPTY, Some(Decoration::Ill));

    /// `set` with the strongest decoration that it may have, up to `most`.
    pub fn decorated(set: Set, most: Decoration) -> Self {
        let possible = match set {
            _ if most == Decoration::Ill => return Self::NAI,
            _ if set.is_empty() => Decoration::Trv,
            _ if set.is_bounded() => Decoration::Com,
            _ => Decoration::Dac,
        };
        Self::Interval(set, Some(possible.min(most)))
    }
}

impl From<Value> for Item {
    fn from(value: Value) -> Self {
        let number = |x: &lastbit::Float| x.to_f64(lastbit::Round::NearestEven);
        match value {
            Value::Interval(interval) => {
                let set = interval.bounds.map_or(Set::EMPTY, |(low, high)| Set::new(number(&low), number(&high)));
                Self::Interval(set, interval.decoration)
            }
            Value::Number(x) => Self::Number(number(&x)),
            Value::Integer(n) => Self::Integer(n),
            Value::Boolean(truth) => Self::Boolean(truth),
            Value::Text(text) => Self::Text(text),
            Value::Vector(numbers) => Self::Vector(numbers.iter().map(number).collect()),
            Value::Decoration(decoration) => Self::Decoration(decoration),
            Value::Overlap(state) => Self::Overlap(state),
        }
    }
}

/// An exact literal in C's hexadecimal form, which every ITL reader knows.
pub(super) fn literal(x: f64) -> String {
    let sign = if x.is_sign_negative() { "-" } else { "" };
    let (exponent, fraction) = ((x.abs().to_bits() >> 52) as i32, x.to_bits() & ((1 << 52) - 1));
    match x {
        _ if x.is_nan() => "NaN".into(),
        _ if x.is_infinite() => format!("{sign}infinity"),
        _ if x.abs() < 1e4 && (x * 8.0).fract() == 0.0 => format!("{x:?}"),
        _ => {
            let digits = format!("{}.{fraction:013x}", u8::from(exponent > 0));
            format!("{sign}0x{}p{:+}", digits.trim_end_matches('0').trim_end_matches('.'), exponent.max(1) - 1023)
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interval(_, Some(Decoration::Ill)) => write!(formatter, "[nai]"),
            Self::Interval(set, decoration) => {
                match *set {
                    Set::EMPTY => write!(formatter, "[empty]"),
                    Set::ENTIRE => write!(formatter, "[entire]"),
                    Set { low, high } => write!(formatter, "[{}, {}]", literal(low), literal(high)),
                }?;
                decoration.map_or(Ok(()), |decoration| write!(formatter, "_{decoration}"))
            }
            Self::Number(x) => literal(*x).fmt(formatter),
            Self::Integer(n) => n.fmt(formatter),
            Self::Boolean(truth) => truth.fmt(formatter),
            Self::Text(text) => write!(formatter, "\"{text}\""),
            Self::Vector(numbers) => {
                write!(formatter, "{{{}}}", numbers.iter().copied().map(literal).collect::<Vec<_>>().join(", "))
            }
            Self::Decoration(decoration) => decoration.fmt(formatter),
            Self::Overlap(state) => state.fmt(formatter),
        }
    }
}
