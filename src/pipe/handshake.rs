//! Claims as the lines of the handshake: `floats KEY=VALUE...` and `intervals KEY=VALUE...`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::float::{self, Flags, Format, Round};
use crate::interval::{self, Signal};
use crate::judge::{FloatClaims, IntervalClaims};

/// The value of one key.
trait Setting: Sized {
    fn write(&self) -> String;
    fn read(text: &str) -> Option<Self>;
}

macro_rules! settings {
    ($($type:ty: $write:expr, $read:expr;)*) => {$(
        impl Setting for $type {
            fn write(&self) -> String {
                $write(*self).to_string()
            }

            fn read(text: &str) -> Option<Self> {
                $read(text)
            }
        }
    )*};
}

settings! {
    float::Operation: float::Operation::name, float::Operation::from_name;
    interval::Operation: interval::Operation::name, interval::Operation::from_name;
    Round: Round::letters, Round::from_letters;
    Format: Format::name, Format::from_name;
    Signal: Signal::name, Signal::from_name;
    Flags: std::convert::identity, Flags::from_letters;
    u32: std::convert::identity, number;
    u64: std::convert::identity, number;
    i64: std::convert::identity, number;
    bool: yes_or_no, |text| [false, true].into_iter().find(|&value| yes_or_no(value).eq_ignore_ascii_case(text));
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn yes_or_no(value: bool) -> &'static str {
    if value { "yes" } else { "no" }
}

impl<T: Setting> Setting for Vec<T> {
    fn write(&self) -> String {
        if self.is_empty() { "-".to_owned() } else { self.iter().map(T::write).collect::<Vec<_>>().join(",") }
    }

    fn read(text: &str) -> Option<Self> {
        text.split(',').filter(|item| !["", "-"].contains(item)).map(T::read).collect()
    }
}

impl<T: Setting> Setting for RangeInclusive<T> {
    fn write(&self) -> String {
        format!("{}..{}", self.start().write(), self.end().write())
    }

    fn read(text: &str) -> Option<Self> {
        let (start, end) = text.split_once("..").unwrap_or((text, text));
        Some(T::read(start)?..=T::read(end)?)
    }
}

/// Claims that have a line of the handshake.
pub(super) trait Claims: Sized {
    /// The line, without its first word.
    fn write(&self) -> String;
    /// The claims, or the setting that cannot be read. A key that is left out has its default.
    fn read(line: &str) -> Result<Self, &str>;
}

macro_rules! claims {
    ($type:ident: $($key:ident)*) => {
        impl Claims for $type {
            fn write(&self) -> String {
                let $type { $($key),* } = self;
                [$(format!("{}={}", stringify!($key), $key.write())),*].join(" ")
            }

            fn read(line: &str) -> Result<Self, &str> {
                let mut claims = Self::default();
                for setting in line.split_ascii_whitespace() {
                    match setting.split_once('=') {
                        $(Some((stringify!($key), value)) => claims.$key = Setting::read(value).ok_or(setting)?,)*
                        _ => return Err(setting),
                    }
                }
                Ok(claims)
            }
        }
    };
}

claims!(FloatClaims:
    operations roundings precisions formats operand_bits exponents ternary flags signed_zero nan infinity ulps);
claims!(IntervalClaims: operations precisions decorations signals empty unbounded tightest);
