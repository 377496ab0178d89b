//! The sign and the digits of a number, as floats and interval literals both spell them.

use crate::float::Error;

/// The digits before and after the point, and the text that follows them.
pub struct Significand<'a> {
    pub whole: &'a [u8],
    pub fraction: &'a [u8],
    pub rest: &'a [u8],
}

/// Each byte's value as a hexadecimal digit, or 16.
pub const DIGIT_VALUES: [u8; 256] = {
    let mut values = [16; 256];
    let mut byte = 0;
    while byte < 128 {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as u8;
        }
        byte += 1;
    }
    values
};

#[inline(always)]
fn split_digits(text: &[u8], radix: u8) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|&byte| DIGIT_VALUES[usize::from(byte)] >= radix).unwrap_or(text.len()))
}

/// Whether the text starts with a minus sign, and what follows any sign.
#[inline(always)]
pub fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    let first = text.first().copied();
    let negative = first == Some(b'-');
    (negative, &text[usize::from(negative | (first == Some(b'+')))..])
}

/// Takes one or more digits, with an optional point among them.
#[inline(always)]
pub fn significand(text: &[u8], radix: u8) -> Result<Significand<'_>, Error> {
    let (whole, rest) = split_digits(text, radix);
    let (fraction, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), |rest| split_digits(rest, radix));
    if whole.is_empty() && fraction.is_empty() { Err(Error::Syntax) } else { Ok(Significand { whole, fraction, rest }) }
}
