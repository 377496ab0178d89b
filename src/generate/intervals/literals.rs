//! Interval literals, written from exact fractions so that their value is known without reading them.

use crate::float::Float;
use crate::float::integer::Integer;
use crate::generate::Draw;
use crate::interval::Decoration;

/// An exact bound.
#[derive(Clone, Debug)]
pub struct Fraction {
    numerator: Integer,
    denominator: Integer,
}

impl Fraction {
    /// The numerator, a whole number.
    pub fn numerator(&self) -> Float {
        Float::from(&self.numerator)
    }

    /// The denominator: a positive whole number, or 0 for an infinity.
    pub fn denominator(&self) -> Float {
        Float::from(&self.denominator)
    }

    fn infinity(sign: i32) -> Self {
        Self { numerator: sign.into(), denominator: Integer::ZERO }
    }

    /// `digits base^exponent`.
    fn scaled(digits: Integer, base: u32, exponent: i64) -> Self {
        let power = |exponent: i64| Integer::power(base, exponent.max(0) as u32);
        Self { numerator: digits * power(exponent), denominator: power(-exponent) }
    }

    /// Whether it is above `other`. Two infinities compare equal.
    fn exceeds(&self, other: &Self) -> bool {
        self.numerator.clone() * &other.denominator > other.numerator.clone() * &self.denominator
    }
}

/// The text of an interval, and what it stands for.
#[derive(Clone, Debug)]
pub struct Literal {
    /// The text.
    pub text: String,
    /// Its exact bounds; `None` if it is malformed, or they are reversed.
    pub bounds: Option<[Fraction; 2]>,
    /// The decoration at its end, which those bounds may not allow.
    pub decoration: Option<Decoration>,
}

/// Each breaks one rule of the grammar.
const MALFORMED: [&str; 14] = [
    "",
    "3.25",
    "[3, 4",
    "3, 4]",
    "[3; 4]",
    "[3, 4, 5]",
    "[3 4]",
    "[0x, 4]",
    "[3e, 4]",
    "[1/0, 4]",
    "[nan, 4]",
    "[3, -inf]",
    "[3, 4]_",
    "[3, 4]x",
];

/// A literal for the bare or the `decorated` constructor, which is sometimes one that it must refuse.
pub fn literal(draw: &mut Draw, decorated: bool) -> Literal {
    let (mut text, bounds) = match draw.bits(0, 9) {
        0 => (draw.pick(&MALFORMED).to_string(), None),
        1..=4 => uncertain(draw),
        _ => bracketed(draw),
    };
    let decoration =
        (bounds.is_some() && draw.one_in(if decorated { 2 } else { 12 })).then(|| draw.pick(Decoration::ALL));
    if let Some(decoration) = decoration {
        text += &format!("_{decoration}");
    }
    Literal { text: if draw.one_in(5) { text.to_uppercase() } else { text }, bounds, decoration }
}

fn integer(draw: &mut Draw) -> Integer {
    let width = draw.spread(90) as u32;
    let magnitude = draw.odd(width) + draw.bits(0, 1);
    draw.signed(magnitude)
}

/// Digits with a point `places` from their end.
fn with_point(digits: &Integer, places: usize, radix: i32) -> String {
    let (magnitude, width) = (digits.clone().abs(), places + 1);
    let text = if radix == 16 { format!("{magnitude:0width$x}") } else { format!("{magnitude:0width$}") };
    let (whole, fraction) = text.split_at(text.len() - places);
    let (sign, prefix) = (if digits.is_negative() { "-" } else { "" }, if radix == 16 { "0x" } else { "" });
    format!("{sign}{prefix}{whole}{}{fraction}", if places > 0 { "." } else { "" })
}

/// No exponent, a small one, or one at either end of binary64.
fn decimal_exponent(draw: &mut Draw) -> (String, i64) {
    let exponents = [0, 0, draw.between(-20, 20), draw.between(-345, -305), draw.between(290, 320)];
    let exponent = draw.pick(&exponents);
    (if exponent == 0 { String::new() } else { format!("e{exponent}") }, exponent)
}

/// A decimal, hexadecimal or rational number.
fn number(draw: &mut Draw) -> (String, Fraction) {
    let (digits, places) = (integer(draw), draw.between(0, 12));
    match draw.bits(0, 3) {
        0 => {
            let denominator = integer(draw).abs();
            (format!("{digits}/{denominator}"), Fraction { numerator: digits, denominator })
        }
        1 => {
            let exponent = draw.pick(&[0, 0, -1080, 1000]) + draw.between(-30, 30);
            let text = format!("{}p{exponent}", with_point(&digits, places as usize, 16));
            (text, Fraction::scaled(digits, 2, exponent - 4 * places))
        }
        _ => {
            let (exponent_text, exponent) = decimal_exponent(draw);
            (with_point(&digits, places as usize, 10) + &exponent_text, Fraction::scaled(digits, 10, exponent - places))
        }
    }
}

/// The point and inf-sup forms. Reversed bounds make no interval.
fn bracketed(draw: &mut Draw) -> (String, Option<[Fraction; 2]>) {
    let mut ends = [number(draw), number(draw)];
    if ends[0].1.exceeds(&ends[1].1) != draw.one_in(8) {
        ends.swap(0, 1);
    }
    if draw.one_in(6) {
        return (format!("[{}]", ends[0].0), Some([ends[0].1.clone(), ends[0].1.clone()]));
    }
    for (end, sign) in ends.iter_mut().zip([-1, 1]).filter(|_| draw.one_in(8)).collect::<Vec<_>>() {
        let spellings = if sign < 0 { ["", "-inf", "-infinity"] } else { ["", "+inf", "infinity"] };
        *end = (draw.pick(&spellings).into(), Fraction::infinity(sign));
    }
    let ([(low_text, low), (high_text, high)], space) = (ends, draw.pick(&["", " "]));
    (format!("[{space}{low_text},{space}{high_text}{space}]"), (!low.exceeds(&high)).then_some([low, high]))
}

/// m?r: a radius in units of the last place; half a unit if there is none, and unbounded if it is `?`.
fn uncertain(draw: &mut Draw) -> (String, Option<[Fraction; 2]>) {
    let (digits, places, units) = (integer(draw), draw.between(0, 12), draw.spread(3000) - 1);
    let whole = (units.to_string(), Some(2 * units));
    let half = (String::new(), Some(1));
    let (radius_text, halves) =
        draw.pick(&[whole.clone(), whole.clone(), whole, half.clone(), half, ("?".into(), None)]);
    let (side, (exponent_text, exponent)) = (draw.pick(&["", "", "u", "d"]), decimal_exponent(draw));
    let bound = |sign: i32, kept_at_middle: &str| match if side == kept_at_middle { Some(0) } else { halves } {
        Some(halves) => Fraction::scaled(digits.clone() * 10 + 5 * halves * i64::from(sign), 10, exponent - places - 1),
        None => Fraction::infinity(sign),
    };
    let text = format!("{}?{radius_text}{side}{exponent_text}", with_point(&digits, places as usize, 10));
    (text, Some([bound(-1, "u"), bound(1, "d")]))
}
