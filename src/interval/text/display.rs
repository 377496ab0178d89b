//! Writing intervals as literals that enclose them.

use std::f64::consts::LOG10_2;
use std::fmt::{self, Display, Formatter, LowerHex};

use crate::float::{Float, Round};
use crate::interval::bare::Interval;
use crate::interval::bound::{Bound, Side};
use crate::interval::decorated::Decorated;
use crate::interval::operation::Decoration;
use crate::interval::value::IntervalValue;

/// Writes `[lo, hi]_decoration`, with `number` spelling each bound that is not zero or infinite.
fn write_literal(
    formatter: &mut Formatter<'_>,
    interval: &IntervalValue,
    number: impl Fn(&Float, Side) -> String,
) -> fmt::Result {
    let bound = |x: &Float, side| match x {
        _ if x.is_zero() => "0".to_owned(),
        _ if x.is_finite() => number(x, side),
        _ => x.to_string(),
    };
    let mut text = match &interval.bounds {
        _ if interval.is_nai() => "[nai]".to_owned(),
        Some((lo, hi)) => format!("[{}, {}]", bound(lo, Side::Lower), bound(hi, Side::Upper)),
        None => "[empty]".to_owned(),
    };
    if let Some(decoration) = interval.decoration.filter(|&decoration| decoration != Decoration::Ill) {
        text = format!("{text}_{decoration}");
    }
    // Unlike `pad`, this does not cut the text to the formatter's precision.
    formatter.pad_integral(true, "", &text)
}

/// Turns `-1.2500e2` into `-125`, and keeps the exponent only where it is far from zero.
fn tidy(scientific: &str) -> String {
    let (significand, exponent) = scientific.split_once('e').unwrap_or((scientific, "0"));
    let sign = if significand.starts_with('-') { "-" } else { "" };
    let digits = significand.replace(['-', '.'], "");
    let digits = digits.trim_end_matches('0');
    let with_point_after = |whole: usize| match digits.split_at_checked(whole) {
        Some((whole, fraction)) if !fraction.is_empty() => format!("{sign}{whole}.{fraction}"),
        _ => format!("{sign}{digits:0<whole$}"),
    };
    match exponent.parse::<i8>() {
        Ok(exponent @ -5..0) => format!("{sign}0.{}{digits}", "0".repeat((-1 - exponent) as usize)),
        Ok(exponent @ 0..17) => with_point_after(exponent as usize + 1),
        _ => format!("{}e{exponent}", with_point_after(1)),
    }
}

fn write_decimal<B: Bound>(
    formatter: &mut Formatter<'_>,
    value: &IntervalValue,
    precision: B::Precision,
) -> fmt::Result {
    let bits = B::context(precision, Round::Up).precision();
    let digits = formatter.precision().unwrap_or((f64::from(bits) * LOG10_2) as usize + 2).max(1);
    write_literal(formatter, value, |x, side| {
        x.to_decimal(digits, side.outward()).map_or_else(|_| x.to_string(), |text| tidy(&text))
    })
}

/// Exact, in hexadecimal.
impl Display for IntervalValue {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write_literal(formatter, self, |x, _| x.to_string())
    }
}

/// In decimal, rounded outward. `{:.5}` gives five significant digits; the default tells any two bounds apart.
impl<B: Bound> Display for Interval<B> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write_decimal::<B>(formatter, &self.into(), self.precision)
    }
}

/// As for [`Interval`], followed by the decoration.
impl<B: Bound> Display for Decorated<B> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write_decimal::<B>(formatter, &self.into(), self.bare.precision)
    }
}

/// Exact, so that reading it back gives the same interval.
impl<B: Bound> LowerHex for Interval<B> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        IntervalValue::from(self).fmt(formatter)
    }
}

/// Exact, so that reading it back gives the same interval and decoration.
impl<B: Bound> LowerHex for Decorated<B> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        IntervalValue::from(self).fmt(formatter)
    }
}
