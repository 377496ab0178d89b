//! Number formats: a precision, an exponent range and what overflow gives.

use std::fmt;
use std::str::FromStr;

use super::{Context, Error, Float, MAX_PRECISION, Round};

/// What a format gives where IEEE 754 gives an infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overflow {
    /// An infinity.
    Infinity,
    /// NaN, with the same flags. As in OCP's `e4m3`, NaN is encoded as the last significand of the last binade, so the
    /// largest number is the one before it.
    Nan,
}

/// A binary format: a precision with a bounded exponent range and subnormals.
///
/// It displays as one word, which parses back: its name, or its parameters if it has none.
///
/// ```
/// use lastbit::{Format, Overflow};
///
/// let tensor_float = Format::new(11, -126, 127, Overflow::Infinity)?;
/// assert_eq!(tensor_float.to_string(), "p11emin-126emax127");
/// assert_eq!(tensor_float.bits(), Some(19));
/// assert_eq!("p4emin-6emax8nan".parse(), Ok(Format::E4m3));
/// # Ok::<(), lastbit::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Format {
    pub(super) precision: u32,
    pub(super) min_exponent: i32,
    pub(super) max_exponent: i32,
    pub(super) overflow: Overflow,
}

/// Each named format with its name, and then its other spellings.
const NAMES: [(Format, &[&str]); 8] = [
    (Format::Binary16, &["binary16", "f16", "half"]),
    (Format::Bfloat16, &["bfloat16", "bf16"]),
    (Format::Binary32, &["binary32", "f32", "float", "single"]),
    (Format::Binary64, &["binary64", "f64", "double"]),
    (Format::Binary128, &["binary128", "f128", "quad"]),
    (Format::Binary80, &["binary80", "f80", "x87"]),
    (Format::E5m2, &["e5m2"]),
    (Format::E4m3, &["e4m3"]),
];

// They are spelled as variants, since they serve as patterns too.
#[allow(non_upper_case_globals)]
impl Format {
    /// Half precision: 11 bits.
    pub const Binary16: Self = Self::symmetric(11, 15);
    /// 8 bits, with the range of binary32.
    pub const Bfloat16: Self = Self::symmetric(8, 127);
    /// `f32`: 24 bits.
    pub const Binary32: Self = Self::symmetric(24, 127);
    /// `f64`: 53 bits.
    pub const Binary64: Self = Self::symmetric(53, 1023);
    /// The x87's extended precision: 64 bits, of which the leading one is stored.
    pub const Binary80: Self = Self::symmetric(64, 16383);
    /// Quadruple precision: 113 bits.
    pub const Binary128: Self = Self::symmetric(113, 16383);
    /// OCP's 8-bit format of 3 bits, with the range of binary16.
    pub const E5m2: Self = Self::symmetric(3, 15);
    /// OCP's 8-bit format of 4 bits. It ends at 448, and has no infinity.
    pub const E4m3: Self = Self { precision: 4, min_exponent: -6, max_exponent: 8, overflow: Overflow::Nan };
}

impl Format {
    /// Every named format.
    pub const ALL: [Self; 8] = [
        Self::Binary16,
        Self::Bfloat16,
        Self::Binary32,
        Self::Binary64,
        Self::Binary128,
        Self::Binary80,
        Self::E5m2,
        Self::E4m3,
    ];

    /// The formats of version 1 of the claims and the protocol.
    pub const VERSION_1: [Self; 5] = [Self::Binary16, Self::Bfloat16, Self::Binary32, Self::Binary64, Self::Binary128];

    /// The greatest magnitude of a format's least and greatest exponent.
    pub const EXPONENT_LIMIT: i64 = 1 << 28;

    const fn symmetric(precision: u32, max_exponent: i32) -> Self {
        Self { precision, min_exponent: 1 - max_exponent, max_exponent, overflow: Overflow::Infinity }
    }

    /// The format whose normal numbers have `precision` bits, and `floor(log2 |x|)` between the two exponents.
    ///
    /// # Errors
    /// [`Error::Format`] unless the precision is from 2 to [`MAX_PRECISION`], 1 and 2 are normal numbers, and the
    /// exponents are within [`Self::EXPONENT_LIMIT`].
    pub const fn new(precision: u32, min_exponent: i64, max_exponent: i64, overflow: Overflow) -> Result<Self, Error> {
        const LEAST: i64 = -Format::EXPONENT_LIMIT;
        match (precision, min_exponent, max_exponent) {
            (2..=MAX_PRECISION, LEAST..=0, 1..=Self::EXPONENT_LIMIT) => {
                Ok(Self { precision, min_exponent: min_exponent as i32, max_exponent: max_exponent as i32, overflow })
            }
            _ => Err(Error::Format),
        }
    }

    /// The name of one of [`Self::ALL`], or else `custom`. `Display` gives a word that tells every format apart.
    pub fn name(self) -> &'static str {
        self.own_name().unwrap_or("custom")
    }

    fn own_name(self) -> Option<&'static str> {
        NAMES.iter().find(|(format, _)| *format == self).map(|(_, names)| names[0])
    }

    /// The format that displays as `name`, or has it as another spelling such as `f32` or `double`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    /// The bits in a normal number's significand.
    pub const fn precision(self) -> u32 {
        self.precision
    }

    /// IEEE 754's `emin`: the exponent of the least normal number.
    pub const fn min_exponent(self) -> i64 {
        self.min_exponent as i64
    }

    /// The exponent of the least subnormal number.
    #[cfg(feature = "generate")]
    pub(crate) fn least_exponent(self) -> i64 {
        self.min_exponent() + 1 - i64::from(self.precision())
    }

    /// IEEE 754's `emax`: the exponent of the largest number.
    pub const fn max_exponent(self) -> i64 {
        self.max_exponent as i64
    }

    /// What it gives in place of an infinity.
    pub const fn overflow(self) -> Overflow {
        self.overflow
    }

    /// Whether `x` is one of its values. `e4m3` has neither infinities nor a signalling NaN.
    #[inline]
    pub fn holds(self, x: &Float) -> bool {
        Context::ieee(self, Round::NearestEven).holds(x)
    }

    /// Whether its NaNs have a bit to tell the signalling ones by.
    pub(super) fn has_signalling_nan(self) -> bool {
        self.overflow == Overflow::Infinity && self.precision > 2
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.own_name() {
            return formatter.pad(name);
        }
        let suffix = match self.overflow {
            Overflow::Infinity => "",
            Overflow::Nan => "nan",
        };
        formatter.pad(&format!("p{}emin{}emax{}{suffix}", self.precision, self.min_exponent, self.max_exponent))
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = NAMES.iter().find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(text)));
        if let Some((format, _)) = named {
            return Ok(*format);
        }
        let parameters = || {
            let rest = text.strip_prefix(['p', 'P'])?.to_ascii_lowercase();
            let (precision, rest) = rest.split_once("emin")?;
            let (least, rest) = rest.split_once("emax")?;
            let (greatest, overflow) =
                rest.strip_suffix("nan").map_or((rest, Overflow::Infinity), |rest| (rest, Overflow::Nan));
            Some(Self::new(precision.parse().ok()?, least.parse().ok()?, greatest.parse().ok()?, overflow))
        };
        parameters().unwrap_or(Err(Error::UnknownFormat))
    }
}
