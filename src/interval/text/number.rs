//! The finite numbers of a literal, held exactly so that two bounds can be compared before either is rounded.

use std::cmp::Ordering;

use crate::float::integer::Integer;
use crate::float::text::lexer::{Significand, significand, split_sign};
use crate::float::{Context, Error, Float, Rounded};
use crate::interval::bare::Interval;
use crate::interval::bound::Precision;

/// `numerator / denominator * 2^twos * 5^fives`. A ratio has no exponents; a decimal number has two equal ones.
#[derive(Clone)]
pub struct Number {
    numerator: Integer,
    denominator: Integer,
    twos: Integer,
    fives: Integer,
}

pub fn signed_digits(text: &str) -> Option<Integer> {
    let (negative, digits) = split_sign(text.as_bytes());
    Some(Integer::from_digits(digits, 10)?.negated_if(negative))
}

/// Reads a sign, `prefix`, and digits with an optional point. Gives the digits' value and how many follow the point.
pub fn positional(text: &str, prefix: &str, radix: u8) -> Option<(Integer, u64)> {
    let (negative, unsigned) = split_sign(text.as_bytes());
    let Significand { whole, fraction, rest: [] } =
        significand(unsigned.strip_prefix(prefix.as_bytes())?, radix).ok()?
    else {
        return None;
    };
    Some((Integer::from_digits([whole, fraction].concat(), radix)?.negated_if(negative), fraction.len() as u64))
}

impl Number {
    pub fn decimal(numerator: Integer, exponent: Integer) -> Self {
        Self { numerator, denominator: Integer::from(1), twos: exponent.clone(), fives: exponent }
    }

    /// Reads a decimal number, a hexadecimal one or a ratio of integers, in lower case.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some((numerator, denominator)) = text.split_once('/') {
            let denominator = Integer::from_digits(denominator, 10).filter(|denominator| !denominator.is_zero())?;
            return Some(Self { denominator, ..Self::decimal(signed_digits(numerator)?, Integer::ZERO) });
        }
        let hexadecimal = text.contains('x');
        let (significand, exponent) = text.split_once(if hexadecimal { 'p' } else { 'e' }).unwrap_or((text, "0"));
        let exponent = signed_digits(exponent)?;
        if hexadecimal {
            let (numerator, places) = positional(significand, "0x", 16)?;
            Some(Self { twos: exponent - 4 * places, ..Self::decimal(numerator, Integer::ZERO) })
        } else {
            let (numerator, places) = positional(significand, "", 10)?;
            Some(Self::decimal(numerator, exponent - places))
        }
    }

    pub fn round(&self, context: Context) -> Result<Rounded, Error> {
        let Self { numerator, denominator, twos, fives } = self;
        match (twos.is_zero(), fives.is_zero()) {
            (true, _) => context.div(&numerator.into(), &denominator.into()),
            (false, true) => context.parse(&format!("{numerator:#x}p{twos}")),
            (false, false) => context.parse(&format!("{numerator}e{fives}")),
        }
    }

    /// The exact order. `None` if only a power of 5 much longer than the text could tell it.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        let sign = self.numerator.sign();
        if sign != other.numerator.sign() || sign == Ordering::Equal {
            return Some(sign.cmp(&other.numerator.sign()));
        }
        let ratio = Self {
            numerator: (&self.numerator * &other.denominator).abs(),
            denominator: (&other.numerator * &self.denominator).abs(),
            twos: &self.twos - &other.twos,
            fives: &self.fives - &other.fives,
        };
        let order = ratio.compare_with_one()?;
        Some(if sign == Ordering::Less { order.reverse() } else { order })
    }

    /// For a positive number.
    fn compare_with_one(mut self) -> Option<Ordering> {
        // The number can be 1 only if the power of 5 divides one of its terms, and so is no longer than they are.
        let longest = self.numerator.significant_bits().max(self.denominator.significant_bits());
        let Some(fives) = self.fives.clone().abs().to_u32().filter(|&fives| fives <= longest / 2 + 1000) else {
            return self.sign_of_logarithm();
        };
        *(if self.fives.is_positive() { &mut self.numerator } else { &mut self.denominator }) *=
            Integer::power(5, fives);
        let shift = i64::from(self.denominator.significant_bits()) - i64::from(self.numerator.significant_bits());
        Some(self.twos.cmp(&shift.into()).then_with(|| {
            let places = shift.unsigned_abs() as usize;
            *(if shift > 0 { &mut self.numerator } else { &mut self.denominator }) <<= places;
            self.numerator.cmp(&self.denominator)
        }))
    }

    fn sign_of_logarithm(&self) -> Option<Ordering> {
        [1 << 7, 1 << 11, 1 << 15].into_iter().find_map(|bits| {
            let precision = Precision::new(bits).ok()?;
            let enclose = |integer: &Integer| Interval::<Float>::around([&integer.into(); 2], precision);
            let logarithm = (enclose(&self.numerator) / enclose(&self.denominator)).log2()
                + enclose(&self.twos)
                + enclose(&self.fives) * enclose(&Integer::from(5)).log2();
            if logarithm.holds(&Float::ZERO) { None } else { logarithm.lo.partial_cmp(&Float::ZERO) }
        })
    }
}
