//! Numbers as people write them: exact, decimal, as literals of C, or as bits.

use std::f64::consts;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use lastbit::{Context, Error, Float, Format, Round};

/// The suffixes that give a literal its type, in C and in Rust. A longer one comes before its own ending.
const SUFFIXES: [(&str, Format); 9] = [
    ("bf16", Format::Bfloat16),
    ("f16", Format::Binary16),
    ("f32", Format::Binary32),
    ("f64", Format::Binary64),
    ("f64x", Format::Binary80),
    ("f128", Format::Binary128),
    ("f", Format::Binary32),
    ("l", Format::Binary80),
    ("q", Format::Binary128),
];

/// How a float operand is read.
#[derive(Clone, Copy)]
pub struct Reading {
    /// What a number is rounded into, to nearest, where it must be.
    pub context: Context,
    /// Whether it is a parameter of that type, into which even a hexadecimal number is converted.
    pub is_typed: bool,
    /// Whether it is bits, even with no `bits:` before it.
    pub as_bits: bool,
}

impl Reading {
    /// The number, and a remark if it is not just what was written.
    pub fn number(self, text: &str) -> Result<(Float, Option<String>)> {
        let context = self.context.with_rounding(Round::NearestEven);
        if let Some(digits) = self.bit_pattern(text) {
            let value = self.decode(digits).with_context(|| format!("`{}`", text.escape_debug()))?;
            return Ok((value.clone(), Some(format!("{text} is {value}"))));
        }
        self.refuse_unmarked_bits(text)?;
        let (value, is_exact) = if let Some(value) = constant(text) {
            (value, true)
        } else if let Some((digits, format)) = suffixed(text) {
            let rounded = Context::ieee(format, Round::NearestEven).parse(digits).map_err(unreadable(text))?;
            (rounded.value, rounded.ternary.is_eq())
        } else {
            // A format has a nearest number to any decimal. Elsewhere a decimal is rounded only if it must be.
            match (context.format().is_none() || !is_decimal(text)).then(|| text.parse()) {
                Some(Ok(exact)) => (exact, true),
                _ => context.parse(text).map(|it| (it.value, it.ternary.is_eq())).map_err(unreadable(text))?,
            }
        };
        let converts = self.is_typed && context.format().is_some() && !context.holds(&value);
        let value = if converts { context.round(&value)?.value } else { value };
        let is_lost = value.is_nan() && is_decimal(text);
        let remark = (converts || is_lost || !is_exact).then(|| format!("{text} is rounded to nearest: {value}"));
        Ok((value, remark))
    }

    /// Whether `text` is a decimal number with no type of its own.
    pub fn is_plain_decimal(self, text: &str) -> bool {
        self.bit_pattern(text).is_none() && is_decimal(text) && suffixed(text).is_none()
    }

    pub fn bit_pattern(self, text: &str) -> Option<&str> {
        strip_prefix(text, "bits:").or(self.as_bits.then_some(text))
    }

    fn decode(self, digits: &str) -> Result<Float> {
        let format = self.context.format().context("bits need a format: give --context, or --from")?;
        let width = format.bits().with_context(|| format!("{format} has no encoding"))?;
        let (digits, radix) = match strip_prefix(digits, "0x") {
            Some(digits) => (digits, 16),
            None => match strip_prefix(digits, "0b") {
                Some(digits) if digits.replace('_', "").len() == width as usize => (digits, 2),
                _ => (digits, 16),
            },
        };
        let digits = digits.replace('_', "");
        ensure!(digits.chars().all(|digit| digit.is_digit(radix)), "bits are hexadecimal digits");
        let bits = u128::from_str_radix(&digits, radix).ok();
        bits.and_then(|bits| format.from_bits(bits))
            .with_context(|| format!("not the {width} bits of a {format} number"))
    }

    /// A long hexadecimal integer is far more often an encoding than a number, and either guess would be silent.
    pub fn refuse_unmarked_bits(self, text: &str) -> Result<()> {
        let digits_after = |prefix, radix| {
            let digits = strip_prefix(text, prefix)?.replace('_', "");
            digits.chars().all(|digit| digit.is_digit(radix)).then_some(digits.len())
        };
        let own_width = self.context.format().and_then(Format::bits).map(|bits| bits as usize);
        let suspect = match (digits_after("0x", 16), digits_after("0b", 2)) {
            // Leading zeros are often left out.
            (Some(digits), _) => {
                [32, 64, 80, 128].contains(&(4 * digits)) || own_width.is_some_and(|it| 8 * digits > it)
            }
            (_, Some(digits)) => own_width == Some(digits),
            (None, None) => false,
        };
        if suspect {
            let format = if own_width.is_some() { "" } else { " and give --context" };
            bail!("`{text}` looks like bits. For bits, write `bits:{text}`{format}; for the integer, write `{text}p0`");
        }
        Ok(())
    }
}

/// An integer in decimal or hexadecimal, with C's suffixes or none.
pub fn integer<T: TryFrom<i128>>(text: &str) -> Result<T> {
    let digits = text.trim_end_matches(['l', 'L', 'u', 'U']);
    let (sign, unsigned) = digits.split_at(usize::from(digits.starts_with(['-', '+'])));
    let value = match strip_prefix(unsigned, "0x") {
        Some(hexadecimal) => i128::from_str_radix(&[sign, hexadecimal].concat(), 16),
        None => digits.parse(),
    };
    value
        .ok()
        .and_then(|it| it.try_into().ok())
        .with_context(|| format!("`{}` is not a 64-bit integer", text.escape_debug()))
}

pub fn unreadable(text: &str) -> impl Fn(Error) -> anyhow::Error {
    move |error| anyhow!("`{}`: {error}", text.escape_debug())
}

fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

fn is_decimal(text: &str) -> bool {
    let unsigned = text.trim_start_matches(['-', '+']);
    unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        && ["0x", "0b"].iter().all(|prefix| strip_prefix(unsigned, prefix).is_none())
}

/// A literal's digits and type. In a hexadecimal one with no exponent, `f` is a digit.
fn suffixed(text: &str) -> Option<(&str, Format)> {
    let lower = text.to_ascii_lowercase();
    let (suffix, format) = SUFFIXES.into_iter().find(|(suffix, _)| lower.ends_with(suffix))?;
    let digits = text[..text.len() - suffix.len()].trim_end_matches('_');
    (is_decimal(text) || lower.contains('p')).then_some((digits, format))
}

/// The value of a macro of `float.h` or `math.h`, with a sign or none.
fn constant(text: &str) -> Option<Float> {
    let name = text.strip_prefix(['-', '+']).unwrap_or(text);
    let value = match name.split_once('_')? {
        ("HUGE", "VAL" | "VALF" | "VALL") => Float::INFINITY,
        ("M", "PI") => consts::PI.into(),
        ("M", "PI_2") => consts::FRAC_PI_2.into(),
        ("M", "PI_4") => consts::FRAC_PI_4.into(),
        ("M", "E") => consts::E.into(),
        (prefix, limit) => {
            let format = match prefix {
                "FLT" => Format::Binary32,
                "DBL" => Format::Binary64,
                "LDBL" => Format::Binary80,
                _ => Format::from_name(&format!("f{}", prefix.strip_prefix("FLT")?))?,
            };
            let context = Context::ieee(format, Round::NearestEven);
            match limit {
                "MAX" => context.max_finite(),
                "MIN" => Float::ONE.scale(format.min_exponent()).ok()?,
                "TRUE_MIN" => context.min_positive(),
                "EPSILON" => Float::ONE.scale(1 - i64::from(format.precision())).ok()?,
                _ => return None,
            }
        }
    };
    Some(if text.starts_with('-') { -value } else { value })
}
