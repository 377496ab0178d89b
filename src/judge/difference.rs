//! Measures and shows how two numbers differ.

use crate::corpus::split::excerpt;
use crate::float::{Context, Float, Round};

/// The most characters of one value in a message: enough for 16,000 bits.
pub(super) const LONGEST_VALUE: usize = 4096;

/// The distance in units of the last place of `expected`, if it is finite.
///
/// In a bounded context, an infinity stands one ulp past the greatest number.
pub(super) fn ulps(expected: &Float, actual: &Float, context: Context) -> Option<f64> {
    let finite = |x: &Float| match context.format() {
        Some(format) if x.is_infinite() => {
            Float::from(if x.is_sign_negative() { -1 } else { 1 }).scale(format.max_exponent() + 1).ok()
        }
        _ => x.is_finite().then(|| x.clone()),
    };
    let (expected, actual) = (finite(expected)?, finite(actual)?);
    // A subnormal has the last place of the least normal number, and an infinity that of the greatest.
    let exponent = match context.format() {
        Some(format) => expected.exponent().unwrap_or(i64::MIN).clamp(1 - format.max_exponent(), format.max_exponent()),
        None => expected.exponent()?,
    };
    // Scaling first keeps the difference of two numbers at the edge of the range from underflowing.
    let in_ulps = |x: &Float| x.scale(i64::from(context.precision()) - 1 - exponent).ok();
    let gap = Context::unbounded(53, Round::AwayFromZero).ok()?.sub(&in_ulps(&actual)?, &in_ulps(&expected)?).ok()?;
    Some(gap.value.abs().to_f64(Round::Up)).filter(|gap| gap.is_finite())
}

/// A count of ulps, in few characters.
pub(crate) fn show_ulps(ulps: f64) -> String {
    let plain = ulps == 0.0 || (0.01..1e6).contains(&ulps);
    if plain { ((ulps * 100.0).ceil() / 100.0).to_string() } else { format!("{ulps:.2e}") }
}

/// Such as "1 ulp above".
pub(super) fn distance(expected: &Float, actual: &Float, ulps: Option<f64>) -> String {
    let side = if actual > expected { "above" } else { "below" };
    match ulps {
        Some(ulps) => format!("{} ulp {side}", show_ulps(ulps)),
        None if expected.is_nan() || actual.is_nan() => "not".to_owned(),
        None => format!("far {side}"),
    }
}

/// The numbers in hexadecimal, padded to one width with their digits in columns.
pub(super) fn aligned(numbers: &[&Float]) -> Vec<String> {
    let texts: Vec<String> = numbers.iter().map(ToString::to_string).collect();
    let fraction = |mantissa: &str| mantissa.split_once('.').map_or(0, |(_, digits)| digits.len());
    let digits = texts.iter().filter_map(|text| Some(fraction(text.split_once('p')?.0))).max().unwrap_or(0);
    let any_negative = texts.iter().any(|text| text.starts_with('-'));
    let pad = |text: &String| {
        let sign = if any_negative && !text.starts_with('-') { "+" } else { "" };
        let padded = match text.split_once('p') {
            Some((mantissa, exponent)) if fraction(mantissa) < digits => {
                let point = if mantissa.contains('.') { "" } else { "." };
                format!("{sign}{mantissa}{point}{}p{exponent}", "0".repeat(digits - fraction(mantissa)))
            }
            _ => format!("{sign}{text}"),
        };
        excerpt(&padded, LONGEST_VALUE).into_owned()
    };
    let padded: Vec<String> = texts.iter().map(pad).collect();
    let width = padded.iter().map(String::len).max().unwrap_or(0);
    padded.iter().map(|text| format!("{text:width$}")).collect()
}

/// A headline with labelled lines under it.
pub(crate) fn message<'a>(headline: &str, lines: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let lines = lines.into_iter().map(|(label, text)| format!("\n  {label:9} {}", text.trim_end()));
    std::iter::once(headline.to_owned()).chain(lines).collect()
}
