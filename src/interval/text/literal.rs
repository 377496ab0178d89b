//! The syntax of bare interval literals. Letter case does not matter.

use super::number::{Number, positional, signed_digits};
use crate::float::integer::Integer;

pub enum Literal {
    Empty,
    NaI,
    /// The lower and the upper bound, not yet known to be in order. `None` leaves that side unbounded.
    Between([Option<Number>; 2]),
}

impl Literal {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        match text.strip_prefix('[') {
            Some(rest) => Self::bracketed(rest.strip_suffix(']')?.trim()),
            None => Self::uncertain(&text),
        }
    }

    fn bracketed(inside: &str) -> Option<Self> {
        let bound = |text: &str, infinities: &[&str]| match text.trim() {
            text if text.is_empty() || infinities.contains(&text) => Some(None),
            text => Number::parse(text).map(Some),
        };
        Some(match (inside, inside.split_once(',')) {
            ("" | "empty", _) => Self::Empty,
            ("nai", _) => Self::NaI,
            ("entire", _) => Self::Between([None, None]),
            (_, Some((lo, hi))) => Self::Between([
                bound(lo, &["-inf", "-infinity"])?,
                bound(hi, &["inf", "infinity", "+inf", "+infinity"])?,
            ]),
            (point, None) => {
                let point = Number::parse(point)?;
                Self::Between([Some(point.clone()), Some(point)])
            }
        })
    }

    /// `MIDDLE ? [RADIUS] [u|d] [eEXPONENT]`. The radius counts units of the middle's last digit. It is half a unit
    /// if absent, and infinite if `?`.
    fn uncertain(text: &str) -> Option<Self> {
        let (middle, rest) = text.split_once('?')?;
        let (middle, places) = positional(middle, "", 10)?;
        let (rest, exponent) = match rest.split_once('e') {
            Some((rest, exponent)) => (rest, signed_digits(exponent)?),
            None => (rest, Integer::ZERO),
        };
        let radius = rest.strip_suffix(['u', 'd']).unwrap_or(rest);
        // Count tenths of a unit, so that half a unit is whole.
        let tenths = match radius {
            "" => Some(Integer::from(5)),
            "?" => None,
            radius => Some(Integer::from_digits(radius, 10)? * 10),
        };
        let (middle, exponent): (Integer, Integer) = (middle * 10, exponent - places - 1);
        let bound = |stays: char, sign: i32| {
            let offset = if rest.ends_with(stays) { Integer::ZERO } else { tenths.clone()? * sign };
            Some(Number::decimal(offset + &middle, exponent.clone()))
        };
        Some(Self::Between([bound('u', -1), bound('d', 1)]))
    }
}
