//! Measures and shows how two numbers differ.

use crate::corpus::split::excerpt;
use crate::float::{Context, Float, Format, Round};

/// The most characters of one value in a message: enough for 16,000 bits.
pub(super) const LONGEST_VALUE: usize = 4096;

/// The error of a result in ulps, as the accuracy papers give it: `|actual - exact|` over the unit in the last place
/// of `exact` in `context`. It is infinite if one of the two is NaN or infinite, and the other is not the same.
///
/// ```
/// use lastbit::{Context, Float, Format, Round, judge::error_in_ulps};
///
/// let half = Context::ieee(Format::Binary16, Round::NearestEven);
/// assert_eq!(error_in_ulps(&Float::from(2048), &Float::from(2047.75), half), 0.25);
/// ```
pub fn error_in_ulps(actual: &Float, exact: &Float, context: Context) -> f64 {
    if actual == exact || (actual.is_nan() && exact.is_nan()) {
        return 0.0;
    }
    let finite = || {
        // A subnormal has the last place of the least normal number.
        let exponent = exact.exponent().max(context.format().map(Format::min_exponent))?;
        // Scaling first keeps the difference of two numbers at the edge of the range from underflowing. One that
        // scales out of range is too small to show beside the other, or so large that the error is infinite.
        let in_ulps = |x: &Float| match x.scale(i64::from(context.precision()) - 1 - exponent) {
            Err(_) if x.exponent() < Some(exponent) => Some(Float::ZERO),
            scaled => scaled.ok(),
        };
        let binary64 = Context::ieee(Format::Binary64, Round::AwayFromZero);
        let gap = binary64.sub(&in_ulps(actual)?, &in_ulps(exact)?).ok()?.value.to_f64(Round::AwayFromZero);
        Some(gap.abs()).filter(|gap| !gap.is_nan())
    };
    finite().unwrap_or(f64::INFINITY)
}

/// A count of ulps, in few characters.
pub(crate) fn show_ulps(ulps: f64) -> String {
    let plain = ulps == 0.0 || (0.01..1e6).contains(&ulps);
    if plain { ((ulps * 100.0).ceil() / 100.0).to_string() } else { format!("{ulps:.2e}") }
}

/// An error against the exact value, rounded up to three decimals so that it is still a bound.
pub(crate) fn show_error(error: f64) -> String {
    show_error_to(3, error)
}

/// An error, rounded up to so many decimals. A large one has an exponent.
pub(crate) fn show_error_to(decimals: u8, error: f64) -> String {
    let (scale, decimals) = (10_f64.powi(decimals.into()), usize::from(decimals));
    if error < 1e6 {
        return format!("{:.decimals$}", (error * scale).ceil() / scale);
    }
    // The factor is more than rounding to these digits can take away.
    format!("{:.decimals$e}", (error * (1.0 + 0.6 / scale)).min(f64::MAX).max(error))
}

/// How `actual` lies from `expected`, such as "1 ulp above the expected value" or "inf, not -inf".
pub(super) fn distance(expected: &Float, actual: &Float, ulps: f64, noun: &str) -> String {
    let side = if actual > expected { "above" } else { "below" };
    let kind = |x: &Float| if x.is_finite() { "a finite number".to_owned() } else { x.to_string() };
    match expected.is_finite() && actual.is_finite() {
        true if ulps.is_finite() => format!("{} ulp {side} the expected {noun}", show_ulps(ulps)),
        true => format!("far {side} the expected {noun}"),
        false => format!("{}, not {}", kind(actual), kind(expected)),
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
