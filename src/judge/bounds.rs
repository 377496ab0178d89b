//! The bounds file: the greatest error that each function may have.
//!
//! ```text
//! exp binary32 n 0.502
//! exp * u,d,z 1.1    # a later line takes the place of an earlier one
//! ```

use std::collections::HashMap;

use super::difference::show_error;
use super::text_file::TextFile;
use crate::corpus::split::excerpt;
use crate::corpus::suggest;
use crate::float::{Format, Operation, Round};

const HEADER: &str = "# lastbit-bounds-v1: OPERATION FORMAT ROUNDING BOUND, in ulps from the exact value";
/// The word for every context that has no format.
const UNBOUNDED: &str = "unbounded";

/// A line of a bounds file that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {complaint}")]
pub struct BoundsError {
    /// The line.
    pub line: usize,
    complaint: String,
}

/// `None` stands for every format, or every rounding.
#[derive(Clone, Debug)]
struct Line {
    number: usize,
    formats: Option<Vec<Option<Format>>>,
    roundings: Option<Vec<Round>>,
    bound: f64,
}

/// A bounds file that has been read.
///
/// ```
/// use lastbit::{Format, Operation, Round, judge::Bounds};
///
/// let bounds = Bounds::read("* * * 2\nexp binary32 n 0.51")?;
/// assert_eq!(bounds.get(Operation::Exp, Format::Binary32, Round::NearestEven), Some(0.51));
/// assert_eq!(bounds.get(Operation::Exp, Format::Binary32, Round::Up), Some(2.0));
/// # Ok::<(), lastbit::judge::BoundsError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    file: TextFile,
    /// By operation, or `None` for every one; in order.
    lines: HashMap<Option<Operation>, Vec<Line>>,
}

impl std::str::FromStr for Bounds {
    type Err = BoundsError;

    fn from_str(text: &str) -> Result<Self, BoundsError> {
        Self::read(text)
    }
}

impl Bounds {
    /// Reads the file: UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(file: impl AsRef<[u8]>) -> Result<Self, BoundsError> {
        Self::read_some(file.as_ref(), &|_| true)
    }

    /// Passes over the lines that are plainly about one operation, unless it is `wanted`.
    pub(crate) fn read_some(file: &[u8], wanted: &dyn Fn(Operation) -> bool) -> Result<Self, BoundsError> {
        let first_word = |line| str::from_utf8(line).ok()?.split(' ').next();
        let mut bounds = Self { file: TextFile::read(file), lines: HashMap::new() };
        for (number, line) in (1..).zip(bounds.file.lines()) {
            if first_word(line).and_then(Operation::from_name).is_some_and(|operation| !wanted(operation)) {
                continue;
            }
            let line = crate::corpus::split::plain_text(line);
            let words: Vec<_> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
            if !words.is_empty() {
                let (operations, line) =
                    read_line(number, &words).map_err(|complaint| BoundsError { line: number, complaint })?;
                let keys = operations.map_or(vec![None], |operations| operations.into_iter().map(Some).collect());
                keys.into_iter().for_each(|key| bounds.lines.entry(key).or_default().push(line.clone()));
            }
        }
        Ok(bounds)
    }

    /// The bound of the last line that applies. No format means an unbounded context.
    pub fn get(&self, operation: Operation, format: impl Into<Option<Format>>, rounding: Round) -> Option<f64> {
        self.line(operation, format.into(), rounding).map(|line| line.bound)
    }

    fn line(&self, operation: Operation, format: Option<Format>, rounding: Round) -> Option<&Line> {
        let applies = |line: &&Line| {
            line.formats.as_ref().is_none_or(|formats| formats.contains(&format))
                && line.roundings.as_ref().is_none_or(|roundings| roundings.contains(&rounding))
        };
        let last = |key| self.lines.get(&key)?.iter().rev().find(applies);
        [Some(operation), None].into_iter().filter_map(last).max_by_key(|line| line.number)
    }

    /// The file brought up to date with the greatest errors of a run, where 0 means that no result was misrounded.
    /// A line for just that function, format and rounding gets the new figure. Other lines and comments stay, and
    /// a line is added where none of them allows the error.
    pub fn rewrite(&self, errors: impl IntoIterator<Item = (Operation, Option<Format>, Round, f64)>) -> Vec<u8> {
        let lines: Vec<&[u8]> = self.file.lines().collect();
        let (mut replaced, mut added) = (HashMap::new(), Vec::new());
        for (operation, format, rounding, error) in errors {
            let format_name = format.map_or(UNBOUNDED.to_owned(), |format| format.to_string());
            let mut new =
                format!("{operation} {format_name} {} {}", rounding.letters(), show_error(error)).into_bytes();
            let old = self.line(operation, format, rounding).map(|line| (line, lines[line.number - 1]));
            let comment_at = |text: &[u8]| memchr::memchr(b'#', text).unwrap_or(text.len());
            match old {
                Some((line, text)) if !text[..comment_at(text)].iter().any(|byte| b"*,".contains(byte)) => {
                    new.extend_from_slice(&text[text[..comment_at(text)].trim_ascii_end().len()..]);
                    replaced.insert(line.number, vec![new]);
                }
                _ if error > old.map_or(0.0, |(line, _)| line.bound) => added.push(new),
                _ => {}
            }
        }
        self.file.rewrite(HEADER, replaced, added)
    }
}

fn read_line(number: usize, words: &[&str]) -> Result<(Option<Vec<Operation>>, Line), String> {
    let &[operations, formats, roundings, bound] = words else {
        return Err(format!(
            "expected OPERATION FORMAT ROUNDING BOUND, as in `exp binary32 n 0.52`; found {} fields",
            words.len()
        ));
    };
    let operation = |name: &str| match name.eq_ignore_ascii_case("round") {
        true => Some(Operation::Roundaway),
        false => Operation::from_name(name),
    };
    let format =
        |name: &str| if name.eq_ignore_ascii_case(UNBOUNDED) { Some(None) } else { Format::from_name(name).map(Some) };
    let operations = list(operations, "an operation", Operation::ALL.iter().map(|it| it.name()), operation)?;
    let formats = list(formats, "a format", Format::ALL.map(Format::name), format)?;
    let roundings = list(roundings, "a rounding", [], Round::from_letters)?;
    let read = bound.parse().ok().filter(|bound: &f64| *bound >= 0.0);
    let bound = read.ok_or_else(|| format!("`{}` is not a number of ulps, such as 0.52", excerpt(bound, 80)))?;
    Ok((operations, Line { number, formats, roundings, bound }))
}

fn list<T>(
    text: &str,
    kind: &str,
    names: impl IntoIterator<Item = &'static str> + Clone,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<Vec<T>>, String> {
    let refuse = |name: &str| format!("`{}` is not {kind}{}", excerpt(name, 80), suggest(name, names.clone()));
    (text != "*").then(|| text.split(',').map(|name| read(name).ok_or_else(|| refuse(name))).collect()).transpose()
}
