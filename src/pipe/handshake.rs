//! Claims as the lines of the handshake: `floats KEY=VALUE...` and `intervals KEY=VALUE...`.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use super::GREETING;
use super::child::Child;
use super::wire::first_word;
use crate::corpus::ieee::{tininess_name, tininess_named};
use crate::corpus::split::excerpt;
use crate::float::{self, Flags, Format, Round, Tininess};
use crate::interval::{self, Signal};
use crate::judge::{FloatClaims, IntervalClaims};

/// More `floats` lines than this are a runaway.
const MOST_LINES: usize = 1024;

/// All that an engine says before `ready`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Handshake {
    pub(super) floats: Vec<FloatClaims>,
    pub(super) intervals: Option<IntervalClaims>,
    /// Whether it must be sent one request at a time.
    pub(super) lockstep: bool,
    /// Whether it takes the binary batches of a sweep.
    pub(super) batch: bool,
}

impl Handshake {
    /// Greets a process that has just started, and reads its answer.
    pub(super) fn with(child: &mut Child, limit: Duration) -> Result<Self, String> {
        let bad_setting = |setting: &str| format!("cannot read `{}`", excerpt(setting, 1000));
        child.send(format!("{GREETING}\n"));
        let mut said = Self::default();
        loop {
            let line = child.receive(limit).map_err(|error| error.to_string())?;
            match first_word(&line) {
                ("floats", settings) if said.floats.len() < MOST_LINES => {
                    said.floats.push(Claims::read(settings).map_err(bad_setting)?)
                }
                ("intervals", settings) if said.intervals.is_none() => {
                    said.intervals = Some(Claims::read(settings).map_err(bad_setting)?);
                }
                ("lockstep", "") if !said.lockstep => said.lockstep = true,
                ("batch", "") if !said.batch => said.batch = true,
                ("ready", "") if !said.floats.is_empty() || said.intervals.is_some() => return Ok(said),
                _ => {
                    return Err(format!(
                        "expected `floats` or `intervals`, then `ready`; got `{}`",
                        excerpt(&line, 200)
                    ));
                }
            }
        }
    }
}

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
    Format: std::convert::identity, Format::from_name;
    Tininess: tininess_name, tininess_named;
    Option<f64>: |bound: Option<f64>| bound.map_or("-".to_owned(), |bound| bound.to_string()), bound;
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

fn bound(text: &str) -> Option<Option<f64>> {
    if text == "-" { Some(None) } else { number(text).filter(|bound| *bound >= 0.0).map(Some) }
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
    operations roundings precisions formats any_format operand_bits exponents narrows ternary flags annex_f tininess
    signed_zero nan signalling_nan infinity ulps max_error);
claims!(IntervalClaims: operations precisions decorations signals empty unbounded tightest);
