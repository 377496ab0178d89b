//! The rows of the GNU C Library's `auto-libm-test-out` files: `= FUNC MODE FORMAT IN... : OUT... : FLAGS`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete as character;
use nom::sequence::{delimited, terminated};
use smallvec::SmallVec;

use super::fields::{self, Read, whole};
use super::split::{GLIBC_MODES, is_name};
use super::{Case, Check, Diagnostic, FloatCase};
use crate::float::{Context, Flags, Float, Format, Operands, Operation, Overflow, Results, Round};

/// Far more than a row has, even with every flag under several conditions.
const MAX_WORDS: usize = 1024;

/// The x87's format, but with a biased exponent of 0 that is normal.
const M68K: Format = match Format::new(64, -16383, 16383, Overflow::Infinity) {
    Ok(format) => format,
    Err(_) => panic!("these are within the limits"),
};

/// Double-double has no fixed precision, so it is no format of ours.
const FORMATS: [(&str, Option<Format>); 6] = [
    ("binary32", Some(Format::Binary32)),
    ("binary64", Some(Format::Binary64)),
    ("binary128", Some(Format::Binary128)),
    ("intel96", Some(Format::Binary80)),
    ("m68k96", Some(M68K)),
    ("ibm128", None),
];

const FLAGS: [(&str, Flags); 5] = [
    ("inexact", Flags::INEXACT),
    ("underflow", Flags::UNDERFLOW),
    ("overflow", Flags::OVERFLOW),
    ("divbyzero", Flags::DIVIDE_BY_ZERO),
    ("invalid", Flags::INVALID),
];

pub(super) fn row(text: &str) -> Read<Case> {
    // Split once, since the operands and results are passed over more than once.
    let words: SmallVec<[&str; 24]> = text.split_ascii_whitespace().take(MAX_WORDS + 1).collect();
    if words.len() > MAX_WORDS {
        return Err(layout());
    }
    let mut words = words.iter().copied().skip(1);
    let (Some(name), Some(mode), Some(format)) = (words.next(), words.next(), words.next()) else {
        return Err(layout());
    };
    let round = named(&GLIBC_MODES, mode).and_then(Round::from_letters);
    let round =
        round.ok_or_else(|| Diagnostic::field("mode", mode, "not tonearest, downward, towardzero or upward"))?;
    let (format_name, conditions) = format.split_once(':').unwrap_or((format, ""));
    let format = named(&FORMATS, format_name)
        .ok_or_else(|| Diagnostic::field("format", format_name, "not one of glibc's, such as binary64 or intel96"))?;
    let [inputs, outputs] = std::array::from_fn(|_| {
        let start = words.clone();
        words.position(|word| word == ":").map(|count| start.take(count))
    });
    let (inputs, mut outputs) = inputs.zip(outputs).ok_or_else(layout)?;
    let mut flags = Expected::default();
    words.try_for_each(|word| flags.add(word, format_name))?;

    let operation =
        Operation::from_name(name).filter(|it| !matches!(it.operands(), Operands::Vector | Operands::TwoVectors));
    let (Some(operation), Some(format)) = (operation, format) else {
        if !is_name(name) {
            return Err(Diagnostic::field("function", name, "not a name"));
        }
        let is_number = |word: &&str| is_ignored(word) || integer(word).is_ok();
        inputs.chain(outputs).filter(|word| !is_number(word)).try_for_each(|word| number("number", word).map(drop))?;
        return Ok(Case::Unknown(match operation {
            Some(_) => "lastbit has no format like ibm128".to_owned(),
            None => format!("unknown operation `{name}`"),
        }));
    };

    let context = Context::ieee(format, round);
    let narrows = conditions.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("arg_fmt"));
    let (operands, n) = fields::operands(operation, inputs, integer, |_, text| {
        let value = number("operand", text)?;
        if narrows { Ok(value) } else { fields::operand_of(format, value) }
    })?;
    let with_sign = if operation == Operation::Lgamma { Operation::LgammaR } else { operation };
    let (wanted, found) = (with_sign.results().count(), outputs.clone().count());
    if found != wanted {
        return Err(Diagnostic(format!("`{name}` gives {wanted} result(s), and the row has {found}")));
    }
    let result = |at, text| fields::expected(with_sign, at, context, number("expected value", text)?);
    let mut check = Check::new(operation, context, result(0, outputs.next().unwrap_or_default())?);
    (check.flags, check.compared) = flags.after;
    (check.before_rounding, check.signed_zero) = (Some(flags.before), flags.signed_zero);
    let is_open = |text: &&str| with_sign.results() == Results::FloatAndInteger && is_ignored(text);
    let second = outputs.next().filter(|text| !is_open(text)).map(|text| result(1, text)).transpose()?;
    Ok(Case::Float(match second {
        Some(sign) if operation == Operation::Lgamma => FloatCase::new(operands, n, check).with_lgamma_sign(sign),
        second => FloatCase::new(operands, n, Check { second, ..check }),
    }))
}

fn layout() -> Diagnostic {
    Diagnostic("expected = FUNCTION MODE FORMAT INPUT... : OUTPUT... : FLAGS".into())
}

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

fn is_ignored(word: &str) -> bool {
    word.eq_ignore_ascii_case("IGNORE")
}

fn number(role: &str, text: &str) -> Read<Float> {
    const NAMES: [(&str, &str); 4] =
        [("plus_infty", "inf"), ("minus_infty", "-inf"), ("qnan_value", "nan"), ("snan_value", "snan")];
    fields::number(role, named(&NAMES, text).unwrap_or(text))
}

/// A C constant such as `3LL`, or the least one, which C spells `(-9223372036854775807LL-1)`.
fn integer(text: &str) -> Read<i64> {
    let constant = || terminated(character::i64, take_while(|byte| b"lL".contains(&byte)));
    let less_one = delimited(tag("("), constant(), tag("-1)")).map_opt(|n| n.checked_sub(1));
    whole(text, alt((constant(), less_one))).ok_or_else(|| Diagnostic::field("integer", text, "not a C integer"))
}

/// The flags that are required and those that are compared, for each rule of tininess.
struct Expected {
    after: (Flags, Flags),
    before: (Flags, Flags),
    signed_zero: bool,
}

impl Default for Expected {
    fn default() -> Self {
        Self { after: (Flags::NONE, Flags::ALL), before: (Flags::NONE, Flags::ALL), signed_zero: true }
    }
}

impl Expected {
    /// Takes `FLAG:CONDITION...`.
    fn add(&mut self, word: &str, format: &str) -> Read<()> {
        let starts = |start: &str| word.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
        if ["xfail", "errno-", "no-test-inline", "no-mathvec"].into_iter().any(starts) {
            return Ok(());
        }
        if starts("ignore-zero-inf-sign") {
            self.signed_zero = false;
            return Ok(());
        }
        let mut parts = word.split(':');
        let name = parts.next().unwrap_or_default();
        let (name, optional) = name
            .rsplit_once('-')
            .filter(|(_, end)| end.eq_ignore_ascii_case("ok"))
            .map_or((name, false), |(name, _)| (name, true));
        let flag = named(&FLAGS, name).ok_or_else(|| Diagnostic::field("flag", word, "not one of glibc's"))?;
        let (mut after, mut before) = (true, true);
        for condition in parts {
            let is = |name: &str| name.eq_ignore_ascii_case(condition);
            if !(is("before-rounding")
                || is("after-rounding")
                || is("arg-ibm128")
                || named(&FORMATS, condition).is_some())
            {
                return Err(Diagnostic::field("condition", condition, "not a format, or a rule of tininess"));
            }
            after &= is(format) || is("after-rounding");
            before &= is(format) || is("before-rounding");
        }
        for (holds, (required, compared)) in [(after, &mut self.after), (before, &mut self.before)] {
            match (holds, optional) {
                (true, true) => *compared = *compared & (Flags::ALL ^ flag),
                (true, false) => *required |= flag,
                (false, _) => {}
            }
        }
        Ok(())
    }
}
