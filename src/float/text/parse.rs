//! Reading numbers. It is done by hand, in one pass and with no allocation up to 256 bits, since rows come in millions.

use std::str::FromStr;

use super::lexer::{DIGIT_VALUES, Significand, significand, split_sign};
use crate::float::integer::Integer;
use crate::float::limbs::{Limbs, with_limbs};
use crate::float::value::Class;
use crate::float::{Context, Error, Float, MAX_PRECISION, Rounded};

/// A written exponent stops growing here: beyond it every nonzero value is far outside every context.
const EXPONENT_CAP: i128 = 1 << 70;

enum Literal {
    /// A binary number, a zero, an infinity or NaN. Its order may be beyond the public range.
    Binary(Float),
    /// `digits * 10^exponent`, where the digits are not a multiple of 10.
    Decimal { digits: Integer, exponent: i128 },
}

#[inline(always)]
fn exponent(text: &[u8]) -> Result<i128, Error> {
    let (negative, digits) = split_sign(text);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err(Error::Syntax);
    }
    let magnitude = digits.iter().fold(0, |value, digit| (10 * value + i128::from(digit - b'0')).min(EXPONENT_CAP));
    Ok(if negative { -magnitude } else { magnitude })
}

/// Reads digits of `DIGIT_BITS` bits each.
#[inline(always)]
fn binary<const DIGIT_BITS: usize>(negative: bool, text: &[u8]) -> Result<Float, Error> {
    let Significand { whole, fraction, rest } = significand(text, 1 << DIGIT_BITS)?;
    let written = match rest {
        [] => 0,
        [b'p' | b'P', rest @ ..] => exponent(rest)?,
        [b'@', rest @ ..] => DIGIT_BITS as i128 * exponent(rest)?,
        _ => return Err(Error::Syntax),
    };
    let len = (whole.len() + fraction.len()).div_ceil(64 / DIGIT_BITS);
    with_limbs!(len, L => {
        let mut limbs = L::zeroed(len);
        let mut position = whole.len() + fraction.len();
        let mut limb = 0;
        for part in [whole, fraction] {
            for &digit in part {
                limb = limb << DIGIT_BITS | u64::from(DIGIT_VALUES[usize::from(digit)]);
                position -= 1;
                if position % (64 / DIGIT_BITS) == 0 {
                    limbs.as_mut()[position / (64 / DIGIT_BITS)] = std::mem::take(&mut limb);
                }
            }
        }
        Ok(Float::from_scaled_limbs::<L>(negative, limbs.as_ref(), written - (DIGIT_BITS * fraction.len()) as i128))
    })
}

fn decimal(negative: bool, text: &[u8]) -> Result<Literal, Error> {
    let Significand { whole, fraction, rest } = significand(text, 10)?;
    let written = match rest {
        [] => 0,
        [b'e' | b'E' | b'@', rest @ ..] => exponent(rest)?,
        _ => return Err(Error::Syntax),
    };
    let digits = [whole, fraction].concat();
    let Some(last) = digits.iter().rposition(|&digit| digit != b'0') else {
        return Ok(Literal::Binary(Float::special(Class::Zero, negative)));
    };
    let magnitude = Integer::from_digits(&digits[..=last], 10).ok_or(Error::Syntax)?;
    let exponent = written + whole.len() as i128 - last as i128 - 1;
    Ok(Literal::Decimal { digits: magnitude.negated_if(negative), exponent })
}

#[inline(always)]
fn literal(text: &str) -> Result<Literal, Error> {
    let (negative, text) = split_sign(text.as_bytes());
    match text {
        [b'0', b'x' | b'X', rest @ ..] => binary::<4>(negative, rest).map(Literal::Binary),
        _ => other_literal(negative, text),
    }
}

fn other_literal(negative: bool, text: &[u8]) -> Result<Literal, Error> {
    let is = |word: &str| text.eq_ignore_ascii_case(word.as_bytes());
    match text {
        [b'0', b'b' | b'B', rest @ ..] => binary::<1>(negative, rest).map(Literal::Binary),
        _ if is("snan") => Ok(Literal::Binary(Float::SIGNALLING_NAN)),
        _ if is("nan") || is("@nan@") => Ok(Literal::Binary(Float::NAN)),
        _ if is("inf") || is("infinity") || is("@inf@") => {
            Ok(Literal::Binary(Float::special(Class::Infinite, negative)))
        }
        _ => decimal(negative, text),
    }
}

/// Reads a number exactly, or fails.
///
/// It takes hexadecimal (`0x`) and binary (`0b`) with an optional point and an optional `p` (power of 2) or `@` (power
/// of the base) exponent, decimal, `nan`, `snan`, `inf`, `infinity` and MPFR's `@NaN@` and `@Inf@`, with an optional
/// sign, in either letter case. To round, use [`Context::parse`].
impl FromStr for Float {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (digits, exponent) = match literal(text)? {
            Literal::Binary(x) => return x.in_range(),
            Literal::Decimal { digits, exponent } => (digits, exponent),
        };
        // 5^n has between 2n and 7n/3 + 1 bits.
        if -2 * exponent > i128::from(digits.significant_bits()) {
            return Err(Error::Inexact);
        }
        if 7 * exponent > 3 * i128::from(MAX_PRECISION) {
            return Err(Error::TooWide);
        }
        let power = Integer::power(5, exponent.unsigned_abs() as u32);
        let (coefficient, remainder) =
            if exponent < 0 { digits.div_rem(&power) } else { (digits * power, Integer::ZERO) };
        if remainder.is_zero() { Ok(Self::from_scaled(&coefficient, exponent)) } else { Err(Error::Inexact) }
    }
}

impl Context {
    /// Reads any number that [`Float`]'s `FromStr` does, or any other decimal, and rounds it correctly.
    ///
    /// A huge exponent costs nothing: it overflows or underflows.
    ///
    /// ```
    /// use lastbit::{Context, Flags, Format, Round};
    ///
    /// let context = Context::ieee(Format::Binary64, Round::NearestEven);
    /// assert_eq!(context.parse("0.1")?.value, 0.1.into());
    /// assert!(context.parse("1e-99999999999999999999")?.flags.contains(Flags::UNDERFLOW));
    /// # Ok::<(), lastbit::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Syntax`] if the text is not a number.
    pub fn parse(&self, text: &str) -> Result<Rounded, Error> {
        match literal(text)? {
            Literal::Binary(x) => Ok(self.round_quietly(&x)),
            Literal::Decimal { digits, exponent } => self.scale_by_ten(&digits.into(), exponent),
        }
    }
}
