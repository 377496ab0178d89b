//! The five exception flags of IEEE 754.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor};
use std::str::FromStr;

use super::{Error, Float};

/// A set of IEEE 754 exception flags. It prints as the letters of row files, or `-` when empty.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flags(u8);

const SPELLINGS: [(Flags, char, &str); 5] = [
    (Flags::INEXACT, 'x', "inexact"),
    (Flags::UNDERFLOW, 'u', "underflow"),
    (Flags::OVERFLOW, 'o', "overflow"),
    (Flags::DIVIDE_BY_ZERO, 'z', "division by zero"),
    (Flags::INVALID, 'i', "invalid"),
];

impl Flags {
    /// No flag.
    pub const NONE: Self = Self(0);
    /// `x`: the result differs from the exact value.
    pub const INEXACT: Self = Self(1);
    /// `u`: the result is inexact, and tiny by the context's [`Tininess`](super::Tininess).
    pub const UNDERFLOW: Self = Self(2);
    /// `o`: the rounded value is beyond the largest finite number.
    pub const OVERFLOW: Self = Self(4);
    /// `z`: finite operands gave an exact infinity.
    pub const DIVIDE_BY_ZERO: Self = Self(8);
    /// `i`: operands that are not NaN gave NaN, or one was a signalling NaN.
    pub const INVALID: Self = Self(16);
    /// All five flags.
    pub const ALL: Self = Self(31);

    /// Invalid if an operand is a signalling NaN.
    #[inline]
    pub(super) fn of_operands<'a>(operands: impl IntoIterator<Item = &'a Float>) -> Self {
        if operands.into_iter().any(Float::is_signalling) { Self::INVALID } else { Self::NONE }
    }

    /// Whether every flag of `other` is raised.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether no flag is raised.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Reads `-`, or letters of `xuozi` in any order and case.
    pub fn from_letters(letters: &str) -> Option<Self> {
        match letters {
            "" => None,
            "-" => Some(Self::NONE),
            _ => letters.chars().try_fold(Self::NONE, |flags, letter| {
                let (flag, ..) = SPELLINGS.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(&letter))?;
                Some(flags | *flag)
            }),
        }
    }

    /// The names of the raised flags, in words.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.spellings().map(|(.., name)| name)
    }

    fn spellings(self) -> impl Iterator<Item = (Self, char, &'static str)> {
        SPELLINGS.into_iter().filter(move |&(flag, ..)| self.contains(flag))
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut letters, mut len) = ([b'-'; SPELLINGS.len()], 0);
        for (_, letter, _) in self.spellings() {
            letters[len] = letter as u8;
            len += 1;
        }
        formatter.pad(str::from_utf8(&letters[..len.max(1)]).expect("the letters are ASCII"))
    }
}

/// As [`Flags::from_letters`].
impl FromStr for Flags {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_letters(text).ok_or(Error::UnknownFlags)
    }
}

impl fmt::Debug for Flags {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Flags({self})")
    }
}

impl BitOr for Flags {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Flags {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitXor for Flags {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
