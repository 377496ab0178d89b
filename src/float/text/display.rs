//! The formatting traits of [`Float`]. Each takes a width, a fill and `+` as Rust's own numbers do.

use std::fmt::{self, Write};

use smallvec::SmallVec;

use super::decimal::MAX_DIGITS;
use crate::float::integer::Integer;
use crate::float::limbs::{join, limb_at};
use crate::float::value::View;
use crate::float::{Context, Float, Format, MAX_PRECISION, Round};

/// Text that needs no allocation up to 256 bits, since the pipe writes millions of numbers.
#[derive(Default)]
struct Ascii(SmallVec<[u8; 96]>);

impl Write for Ascii {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

fn hexadecimal(x: View<'_>) -> Result<Ascii, fmt::Error> {
    let mut text = Ascii::default();
    let digits = (x.bits() as usize - 1).div_ceil(4);
    text.write_str(if digits == 0 { "0x1" } else { "0x1." })?;
    let end = text.0.len() + digits;
    for depth in 0..digits.div_ceil(16) {
        let word = (join(limb_at(x.limbs, depth), limb_at(x.limbs, depth + 1)) >> 63) as u64;
        let digits: [u8; 16] = std::array::from_fn(|at| b"0123456789abcdef"[(word >> (60 - 4 * at)) as usize & 15]);
        text.0.extend_from_slice(&digits);
    }
    text.0.truncate(end);
    write!(text, "p{}", x.order - 1)?;
    Ok(text)
}

impl Float {
    fn pad(&self, formatter: &mut fmt::Formatter<'_>, magnitude: &str) -> fmt::Result {
        formatter.pad_integral(!self.is_sign_negative(), "", magnitude)
    }

    /// The magnitude of a finite value, rounded to so many decimal places.
    fn fixed_point(&self, places: usize) -> String {
        // Below 2^(-4 places - 1), it is under half of the last place.
        let units = self.view().filter(|x| x.order > -4 * places as i64 - 1).and_then(|x| {
            let scaled = x.odd_part() * Integer::power(5, places as u32);
            Self::from_scaled(&scaled, i128::from(x.last_place()) + places as i128).rounded_integer(Round::NearestEven)
        });
        let digits = units.unwrap_or_default().to_string();
        let mut text = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        if places > 0 {
            text.insert(text.len() - places, '.');
        }
        text
    }

    /// The magnitude in scientific notation.
    fn scientific_text(&self, places: Option<usize>) -> String {
        let bits = self.significant_bits().clamp(Format::Binary64.precision().into(), MAX_PRECISION.into());
        let text = match places {
            Some(places) => self.abs().to_decimal(places + 1, Round::NearestEven),
            None => Context::working(bits as u32, Round::NearestEven).shortest_decimal(&self.abs()),
        };
        // Formatting may not fail, and the exact value is never wrong.
        text.ok().filter(|_| self.is_finite()).unwrap_or_else(|| self.abs().to_string())
    }
}

/// The exact value in hexadecimal, such as `-0x1.8p3`, `0x0p0`, `inf`, `nan` or `snan`, which parses back to the
/// identical value.
///
/// With a precision it is decimal, rounded to nearest: `{:.5}` gives five places after the point, as for an `f64`. A
/// value of `2^(2^24)` or more is then written as by `{:.5e}`.
impl fmt::Display for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match formatter.precision().filter(|_| self.is_finite()) {
            None => fmt::LowerHex::fmt(self, formatter),
            Some(_) if self.exponent() > Some(3 * MAX_DIGITS as i64) => fmt::LowerExp::fmt(self, formatter),
            Some(places) => self.pad(formatter, &self.fixed_point(places)),
        }
    }
}

/// The exact value in hexadecimal, whatever precision is asked for.
impl fmt::LowerHex for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.view() {
            Some(x) => self.pad(formatter, str::from_utf8(&hexadecimal(x)?.0).expect("the text is ASCII")),
            None if self.is_zero() => self.pad(formatter, "0x0p0"),
            None if self.is_signalling() => self.pad(formatter, "snan"),
            None => self.pad(formatter, if self.is_nan() { "nan" } else { "inf" }),
        }
    }
}

/// Decimal, rounded to nearest: `{:.20e}` gives twenty places after the point. With no precision it is the shortest
/// decimal that reads back at 53 bits, or at the value's own width if that is more.
impl fmt::LowerExp for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pad(formatter, &self.scientific_text(formatter.precision()))
    }
}

/// As [`LowerExp`](fmt::LowerExp), with `E`.
impl fmt::UpperExp for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pad(formatter, &self.scientific_text(formatter.precision()).replace('e', "E"))
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
