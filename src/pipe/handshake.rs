//! Claims as the lines of the handshake: `floats KEY=VALUE...` and `intervals KEY=VALUE...`.

use std::convert::identity;
use std::ops::RangeInclusive;
use std::process::Command;
use std::str::FromStr;
use std::time::Duration;

use super::GREETING;
use super::child::Child;
use super::wire::first_word;
use crate::corpus::split::excerpt;
use crate::corpus::suggest;
use crate::float::{self, Flags, Format, Round, Tininess};
use crate::interval::{self, Signal};
use crate::judge::{EngineError, FloatClaims, IntervalClaims};

/// A process gets at least this long to start, however short the limit for a call.
const START_LIMIT: Duration = Duration::from_secs(10);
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
    /// Starts a process, greets it, and reads its answer. `limit` is that of a call.
    pub(super) fn start(
        command: &mut Command,
        mark: Option<&'static str>,
        limit: Duration,
    ) -> Result<(Child, Self), String> {
        let mut child = Child::spawn(command, mark).map_err(|error| error.to_string())?;
        child.send(0, format!("{GREETING}\n").into_bytes());
        let mut said = Self::default();
        loop {
            let line = child.receive(limit.max(START_LIMIT)).map_err(|error| match error {
                EngineError::Hang(_) => format!("{error}. It must print its claims and `ready`, and flush its output"),
                _ => format!("{error}. To see why, run it by hand and type `{GREETING}`"),
            })?;
            match first_word(&line) {
                ("floats", settings) if said.floats.len() < MOST_LINES => said.floats.push(Claims::read(settings)?),
                ("intervals", settings) if said.intervals.is_none() => said.intervals = Some(Claims::read(settings)?),
                ("lockstep", "") if !said.lockstep => said.lockstep = true,
                ("batch", "") if !said.batch => said.batch = true,
                ("ready", "") if !said.floats.is_empty() || said.intervals.is_some() => return Ok((child, said)),
                _ => {
                    return Err(format!(
                        "expected `floats` or `intervals`, then `ready`; got `{}`. Print anything else to standard error",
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
    /// The value, or what is wrong with the text.
    fn read(text: &str) -> Result<Self, String>;
}

/// Each line has a type, how to write it, how to read it, and what to say of a text that is not one.
macro_rules! settings {
    ($($type:ty: $write:expr, $read:expr, $complaint:expr;)*) => {$(
        impl Setting for $type {
            fn write(&self) -> String {
                $write(*self).to_string()
            }

            fn read(text: &str) -> Result<Self, String> {
                $read(text).ok_or_else(|| format!("`{}` is not {}", excerpt(text, 80), $complaint(text)))
            }
        }
    )*};
}

settings! {
    float::Operation: float::Operation::name, float::Operation::from_name,
        |text| format!("a float operation{}", suggest(text, float::Operation::ALL.iter().map(|it| it.name())));
    interval::Operation: interval::Operation::name, interval::Operation::from_name,
        |text| format!("an interval operation{}", suggest(text, interval::Operation::ALL.iter().map(|it| it.name())));
    Round: Round::letters, Round::from_letters, |_| "one of n, na, z, u, d, a and o";
    Format: identity, Format::from_name, |_| "a format, such as binary64";
    Tininess: Tininess::name, parsed, |_| "`before` or `after`";
    Option<f64>: |bound: Option<f64>| bound.map_or("-".to_owned(), |it| it.to_string()), bound, |_| "a number of ulps";
    Signal: Signal::name, Signal::from_name, |_| "a signal, such as UndefinedOperation";
    Flags: identity, Flags::from_letters, |_| "`-`, or letters out of xuozi";
    u32: identity, parsed, |_| "a whole number of 32 bits";
    u64: identity, parsed, |_| "a whole number of 64 bits";
    i64: identity, parsed, |_| "an integer of 64 bits";
    bool: yes_or_no, |text| [false, true].into_iter().find(|&it| yes_or_no(it).eq_ignore_ascii_case(text)), |_| "`yes` or `no`";
}

fn parsed<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn bound(text: &str) -> Option<Option<f64>> {
    if text == "-" { Some(None) } else { parsed(text).filter(|bound| *bound >= 0.0).map(Some) }
}

fn yes_or_no(value: bool) -> &'static str {
    if value { "yes" } else { "no" }
}

impl<T: Setting> Setting for Vec<T> {
    fn write(&self) -> String {
        if self.is_empty() { "-".to_owned() } else { self.iter().map(T::write).collect::<Vec<_>>().join(",") }
    }

    fn read(text: &str) -> Result<Self, String> {
        text.split(',').filter(|item| !["", "-"].contains(item)).map(T::read).collect()
    }
}

impl<T: Setting> Setting for RangeInclusive<T> {
    fn write(&self) -> String {
        format!("{}..{}", self.start().write(), self.end().write())
    }

    fn read(text: &str) -> Result<Self, String> {
        let (start, end) = text.split_once("..").unwrap_or((text, text));
        Ok(T::read(start)?..=T::read(end)?)
    }
}

/// Claims that have a line of the handshake.
pub(super) trait Claims: Sized {
    /// The line, without its first word.
    fn write(&self) -> String;
    /// The claims, or why a setting cannot be read. A key that is left out has its default.
    fn read(line: &str) -> Result<Self, String>;
}

macro_rules! claims {
    ($type:ident: $($key:ident)*) => {
        impl Claims for $type {
            fn write(&self) -> String {
                let $type { $($key),* } = self;
                [$(format!("{}={}", stringify!($key), $key.write())),*].join(" ")
            }

            fn read(line: &str) -> Result<Self, String> {
                let mut claims = Self::default();
                for setting in line.split_ascii_whitespace() {
                    let read = match setting.split_once('=') {
                        $(Some((stringify!($key), value)) => Setting::read(value).map(|value| claims.$key = value),)*
                        Some((key, _)) => Err(format!("this line has no such key{}", suggest(key, [$(stringify!($key)),*]))),
                        None => Err("expected KEY=VALUE, with no blank in it".to_owned()),
                    };
                    read.map_err(|why| format!("cannot read `{}`: {why}", excerpt(setting, 80)))?;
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
