//! The grammar of an ITL statement. No rule calls itself, so nesting costs no stack.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_till1};
use nom::character::complete::{char, multispace0, one_of};
use nom::combinator::{cut, eof, iterator, opt, recognize, verify};
use nom::multi::{many_m_n, separated_list0};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::split::excerpt;
use super::{Diagnostic, fields};
use crate::float::Float;
use crate::interval::{Decoration, IntervalValue, Kind, Overlap, Value};

/// More values than any operation takes or gives.
const MAX_VALUES: usize = 64;
/// Two bytes of text can be a number that takes 36 times that in memory, so the length of a row is not limit enough.
const MAX_VECTOR_ENTRIES: usize = 1 << 22;

/// A value as it is written. What a word means depends on the operation.
#[derive(Debug)]
pub(crate) enum Written<'a> {
    /// `second` is there if a comma is. Either bound may be left out.
    Interval {
        first: Option<&'a str>,
        second: Option<Option<&'a str>>,
        decoration: Option<&'a str>,
    },
    Vector(Vec<&'a str>),
    Text(&'a str),
    Word(&'a str),
}

#[derive(Debug)]
pub(crate) struct Statement<'a> {
    pub(crate) operation: &'a str,
    pub(crate) operands: Vec<Written<'a>>,
    pub(crate) tightest: Option<Vec<Written<'a>>>,
    pub(crate) accurate: Option<Vec<Written<'a>>>,
    pub(crate) signal: Option<&'a str>,
}

fn mark<'a>(mark: char) -> impl Parser<&'a str, Output = char, Error = nom::error::Error<&'a str>> {
    preceded(multispace0, char(mark))
}

fn word(input: &str) -> IResult<&str, &str> {
    preceded(multispace0, take_till1(|c: char| c.is_ascii_whitespace() || "[]{},=<\"".contains(c))).parse(input)
}

fn string(input: &str) -> IResult<&str, &str> {
    delimited(char('"'), take_till(|c| c == '"'), char('"')).parse(input)
}

fn literal(input: &str) -> IResult<&str, Written<'_>> {
    let bounds = (opt(word), opt(preceded(mark(','), opt(word))), mark(']'), opt(preceded(mark('_'), cut(word))));
    alt((
        preceded(mark('['), cut(bounds)).map(|(first, second, _, decoration)| Written::Interval {
            first,
            second,
            decoration,
        }),
        preceded(mark('{'), cut(terminated(separated_list0(mark(','), word), mark('}')))).map(Written::Vector),
        preceded(multispace0, string).map(Written::Text),
        verify(word, |word: &str| !word.eq_ignore_ascii_case("signal")).map(Written::Word),
    ))
    .parse(input)
}

/// Reads `OP OPERAND... = TIGHTEST... <= ACCURATE... signal SIGNAL`, where each of the last three may be absent.
pub(crate) fn statement(text: &str) -> Result<Statement<'_>, Diagnostic> {
    let values = |least| many_m_n(least, MAX_VALUES, literal);
    let parts = (
        word,
        values(0),
        // `= <= [1, 2]` leaves the first list out, as `<= [1, 2]` does.
        opt(preceded(mark('='), values(0))),
        opt(preceded((multispace0, tag("<=")), cut(values(1)))),
        opt(preceded((multispace0, tag_no_case("signal")), cut(word))),
    );
    let (operation, operands, tightest, accurate, signal) = parse(text, parts)?;
    Ok(Statement { operation, operands, tightest: tightest.filter(|list| !list.is_empty()), accurate, signal })
}

/// Reads values and nothing else.
pub(super) fn literals(text: &str) -> Result<Vec<Written<'_>>, Diagnostic> {
    parse(text, many_m_n(0, MAX_VALUES, literal))
}

fn parse<'a, T>(
    text: &'a str,
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
) -> Result<T, Diagnostic> {
    if memchr::memchr_iter(b',', text.as_bytes()).count() >= MAX_VECTOR_ENTRIES {
        return Err(Diagnostic(format!("the row is past the limit of {MAX_VECTOR_ENTRIES} vector entries")));
    }
    match terminated(parser, (multispace0, eof)).parse(text) {
        Ok((_, read)) => Ok(read),
        Err(nom::Err::Error(error) | nom::Err::Failure(error)) if !error.input.is_empty() => {
            Err(Diagnostic(format!("unexpected `{}`", excerpt(error.input.trim_ascii_start(), 40))))
        }
        Err(_) => Err(Diagnostic("the row ends too soon".into())),
    }
}

/// Calls `each` with a statement's tokens, which are the same however it is spaced.
pub(crate) fn tokens(text: &str, each: impl FnMut(&str)) {
    let token = alt((recognize(string), tag("<="), word, recognize(one_of("[]{},=<\""))));
    iterator(text, preceded(multispace0, token)).for_each(each);
}

/// Reads a number, exactly or with some rounding.
pub(crate) type ReadNumber<'a> = &'a dyn Fn(&str) -> Result<Float, Diagnostic>;

impl Written<'_> {
    /// The value, as the `kind` wanted if that is known. An interval's bounds are not checked.
    pub(crate) fn value(&self, kind: Option<Kind>, number: ReadNumber<'_>) -> Result<Value, Diagnostic> {
        let value = match *self {
            Self::Interval { first, second, decoration } => {
                Value::Interval(interval(first, second, decoration, number)?)
            }
            Self::Vector(ref words) => Value::Vector(words.iter().map(|word| number(word)).collect::<Result<_, _>>()?),
            Self::Text(text) => Value::Text(text.to_owned()),
            Self::Word(word) if kind == Some(Kind::Integer) => {
                Value::Integer(fields::integer(word.trim_end_matches(['l', 'L', 'u', 'U']))?)
            }
            Self::Word(word) if word.eq_ignore_ascii_case("true") => Value::Boolean(true),
            Self::Word(word) if word.eq_ignore_ascii_case("false") => Value::Boolean(false),
            Self::Word(word) => Decoration::from_name(word)
                .map(Value::Decoration)
                .or_else(|| Overlap::from_name(word).map(Value::Overlap))
                .map_or_else(|| number(word).map(Value::Number), Ok)?,
        };
        match kind.filter(|&kind| kind != value.kind() && (kind, value.kind()) != (Kind::BareInterval, Kind::Interval))
        {
            Some(kind) => Err(Diagnostic(format!("expected {kind}, and found {}", value.kind()))),
            None => Ok(value),
        }
    }
}

/// Reads the operands or the results of an operation, which has these `kinds` if it is known.
pub(crate) fn values(
    literals: &[Written<'_>],
    role: &str,
    kinds: Option<&[Kind]>,
    number: ReadNumber<'_>,
) -> Result<Vec<Value>, Diagnostic> {
    if let Some(kinds) = kinds.filter(|kinds| kinds.len() != literals.len()) {
        return Err(Diagnostic(format!("expected {} {role}(s), and found {}", kinds.len(), literals.len())));
    }
    literals.iter().enumerate().map(|(at, literal)| literal.value(kinds.map(|kinds| kinds[at]), number)).collect()
}

fn interval(
    first: Option<&str>,
    second: Option<Option<&str>>,
    decoration: Option<&str>,
    number: ReadNumber<'_>,
) -> Result<IntervalValue, Diagnostic> {
    let mut interval = match (first, second) {
        (_, Some(second)) => IntervalValue::bare(
            first.map_or(Ok(Float::NEG_INFINITY), number)?,
            second.map_or(Ok(Float::INFINITY), number)?,
        ),
        (None, None) => IntervalValue::EMPTY,
        (Some(word), None) if word.eq_ignore_ascii_case("empty") => IntervalValue::EMPTY,
        (Some(word), None) if word.eq_ignore_ascii_case("entire") => IntervalValue::ENTIRE,
        (Some(word), None) if word.eq_ignore_ascii_case("nai") => IntervalValue::NAI,
        (Some(point), None) => number(point).map(|point| IntervalValue::bare(point.clone(), point))?,
    };
    if let Some(name) = decoration {
        let fitting = Decoration::from_name(name).filter(|&read| (read == Decoration::Ill) == interval.is_nai());
        let refuse = || Diagnostic::field("decoration", name, "not one that this interval can have");
        interval.decoration = Some(fitting.ok_or_else(refuse)?);
    }
    Ok(interval)
}
