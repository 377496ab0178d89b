//! Interval literals, written from exact rationals so that their value is known without reading them.

use lastbit::interval::{Decoration, Signal};
use rug::ops::Pow;
use rug::{Float, Integer, Rational};

use super::set::{BITS, Set, real};
use super::{Item, constructed};
use crate::generate::Draw;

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

/// A literal, what the bare or decorated constructor makes of it, and its signal.
pub(super) fn case(draw: &mut Draw, decorated: bool) -> (Item, Item, Option<Signal>) {
    let (mut text, bounds) = match draw.bits(0, 9) {
        0 => (draw.pick(&MALFORMED).to_string(), None),
        1..=4 => uncertain(draw),
        _ => bracketed(draw),
    };
    let mut set = bounds.as_ref().map(|[low, high]| Set::around(low, high));
    let mut suffix = None;
    if let Some(bounds) = bounds.filter(|_| draw.one_in(if decorated { 2 } else { 12 })) {
        let decoration = draw.pick(Decoration::ALL);
        text += &format!("_{decoration}");
        // `com` on a bounded literal that overflows is not an error: it becomes `dac`.
        let impossible = decoration == Decoration::Com && bounds.iter().any(Float::is_infinite);
        set = set.filter(|_| decorated && decoration != Decoration::Ill && !impossible);
        suffix = Some(decoration);
    }
    let (item, signal) = constructed(set, decorated);
    let item = set.zip(suffix).map_or(item, |(set, decoration)| Item::decorated(set, decoration));
    (Item::Text(if draw.one_in(5) { text.to_uppercase() } else { text }), item, signal)
}

fn power_of_ten(exponent: i64) -> Rational {
    Rational::from(10).pow(exponent as i32)
}

fn integer(draw: &mut Draw) -> Integer {
    let width = draw.spread(90) as u32;
    let magnitude = draw.odd(width) + draw.bits(0, 1);
    draw.signed(magnitude)
}

/// Digits with a point `places` from their end.
fn with_point(digits: &Integer, places: usize, radix: i32) -> String {
    let text = format!("{:0>width$}", digits.as_abs().to_string_radix(radix), width = places + 1);
    let (whole, fraction) = text.split_at(text.len() - places);
    let (sign, prefix) = (if digits.is_negative() { "-" } else { "" }, if radix == 16 { "0x" } else { "" });
    format!("{sign}{prefix}{whole}{}{fraction}", if places > 0 { "." } else { "" })
}

/// No exponent, a small one, or one at either end of binary64.
fn decimal_exponent(draw: &mut Draw) -> (String, Rational) {
    let exponents = [0, 0, draw.between(-20, 20), draw.between(-345, -305), draw.between(290, 320)];
    let exponent = draw.pick(&exponents);
    (if exponent == 0 { String::new() } else { format!("e{exponent}") }, power_of_ten(exponent))
}

/// A decimal, hexadecimal or rational number.
fn number(draw: &mut Draw) -> (String, Rational) {
    let (digits, places) = (integer(draw), draw.between(0, 12));
    match draw.bits(0, 3) {
        0 => {
            let denominator = integer(draw).abs();
            (format!("{digits}/{denominator}"), Rational::from((digits, denominator)))
        }
        1 => {
            let exponent = draw.pick(&[0, 0, -1080, 1000]) + draw.between(-30, 30);
            let text = format!("{}p{exponent}", with_point(&digits, places as usize, 16));
            (text, Rational::from(digits) << (exponent - 4 * places) as i32)
        }
        _ => {
            let (exponent, scale) = decimal_exponent(draw);
            (with_point(&digits, places as usize, 10) + &exponent, digits * power_of_ten(-places) * scale)
        }
    }
}

/// The point and inf-sup forms. Reversed bounds make no interval.
fn bracketed(draw: &mut Draw) -> (String, Option<[Float; 2]>) {
    let mut ends = [number(draw), number(draw)].map(|(text, value)| (text, Float::with_val(BITS, value)));
    if (ends[0].1 > ends[1].1) != draw.one_in(8) {
        ends.swap(0, 1);
    }
    if draw.one_in(6) {
        return (format!("[{}]", ends[0].0), Some([ends[0].1.clone(), ends[0].1.clone()]));
    }
    for (end, sign) in ends.iter_mut().zip([-1.0, 1.0]).filter(|_| draw.one_in(8)).collect::<Vec<_>>() {
        let spellings = if sign < 0.0 { ["", "-inf", "-infinity"] } else { ["", "+inf", "infinity"] };
        *end = (draw.pick(&spellings).into(), real(sign * f64::INFINITY));
    }
    let ([(low_text, low), (high_text, high)], space) = (ends, draw.pick(&["", " "]));
    (format!("[{space}{low_text},{space}{high_text}{space}]"), (low <= high).then_some([low, high]))
}

/// m?r: a radius in units of the last place; half a unit if there is none, and unbounded if it is `?`.
fn uncertain(draw: &mut Draw) -> (String, Option<[Float; 2]>) {
    let (digits, places, units) = (integer(draw), draw.between(0, 12), draw.spread(3000) - 1);
    let whole = (units.to_string(), Some(Rational::from(units)));
    let half = (String::new(), Some(Rational::from((1, 2))));
    let (radius_text, radius) =
        draw.pick(&[whole.clone(), whole.clone(), whole, half.clone(), half, ("?".into(), None)]);
    let (side, (exponent, scale)) = (draw.pick(&["", "", "u", "d"]), decimal_exponent(draw));
    let unit = power_of_ten(-places) * scale;
    let bound = |sign: i32, kept_at_middle: &str| match &radius {
        _ if side == kept_at_middle => Float::with_val(BITS, unit.clone() * &digits),
        Some(radius) => Float::with_val(BITS, (radius.clone() * sign + &digits) * &unit),
        None => real(f64::INFINITY) * sign,
    };
    let text = format!("{}?{radius_text}{side}{exponent}", with_point(&digits, places as usize, 10));
    (text, Some([bound(-1, "u"), bound(1, "d")]))
}
