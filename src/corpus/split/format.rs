//! The formats, and how a file's format is told.

use std::fmt;
use std::path::Path;

use crate::float::{Operands, Operation};

/// The format of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RowFormat {
    /// MPFR's own: `XPREC YPREC RND X Y`, for one function.
    DataCheck(Function),
    /// Integer powers.
    Pow,
    /// `mpfr-elementary-v1`.
    Elementary,
    /// `mpfr-ieee-v1`.
    Ieee,
    /// A statement of the Interval Test Library language.
    Itl,
}

const HEADERS: [(&str, RowFormat); 3] = [
    ("mpfr-ieee-v1", RowFormat::Ieee),
    ("mpfr-elementary-v1", RowFormat::Elementary),
    ("input_coefficient_hex", RowFormat::Pow),
];

impl RowFormat {
    /// The format that a comment names.
    pub(super) fn named_in(comment: &str) -> Option<Self> {
        let named = |word: &str| HEADERS.iter().find(|(mark, _)| mark.eq_ignore_ascii_case(word));
        let mut words = comment.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
        words.find_map(named).map(|&(_, format)| format)
    }

    /// Whether a line has the shape of a row of this format.
    pub(super) fn fits(self, line: &str) -> bool {
        Shape::of(line).is_some_and(|(shape, whole)| whole && shape == Shape::Of(self))
    }
}

/// The function of a data_check file, which its rows do not name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Function {
    name: &'static str,
    pub(crate) operation: Operation,
}

/// MPFR's names for functions that are one of our operations, most with a fixed or derived operand.
const MPFR_FUNCTIONS: [(&str, Operation); 9] = [
    ("log", Operation::Ln),
    ("rec_sqrt", Operation::Rsqrt),
    ("inv", Operation::Div),
    ("sqr", Operation::Mul),
    ("mulpi", Operation::Mul),
    ("pow275", Operation::Pow),
    ("sin2pi", Operation::Sinpi),
    ("cos2pi", Operation::Cospi),
    ("tan2pi", Operation::Tanpi),
];

impl Function {
    /// The function of one argument with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let unary = Operation::ALL.iter().filter(|operation| operation.operands() == Operands::One);
        let mut all = MPFR_FUNCTIONS.into_iter().chain(unary.map(|&operation| (operation.name(), operation)));
        all.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(name, operation)| Self { name, operation })
    }

    /// The function that a file's name gives: its stem, or the stem's last word after a `-`.
    pub fn from_path(path: &Path) -> Option<Self> {
        let last_word = |name: &std::ffi::OsStr| Self::from_name(name.to_string_lossy().rsplit('-').next()?);
        // `mpfr-4.2-sqrt` has no extension, though it has a dot.
        last_word(path.file_stem()?).or_else(|| last_word(path.file_name()?))
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        self.name
    }
}

/// Why no row of a file can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatError {
    /// It holds nothing but blanks and comments.
    Empty,
    /// It holds NUL bytes and no row.
    Binary,
    /// No header names a format, and no line looks like a row.
    Unrecognised {
        /// The first line that is not blank or a comment.
        line: u64,
    },
    /// It is in the data_check format, and nothing names its function.
    NoFunction,
}

impl fmt::Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => formatter.write_str("no rows: the file is empty, or holds only comments"),
            Self::Binary => formatter.write_str("cannot tell the format: a binary file, or UTF-16 without its mark"),
            Self::Unrecognised { line } => write!(
                formatter,
                "cannot tell the format: no header names one, and from line {line} on nothing is an MPFR row \
                 (fields with blanks between them) or an ITL testcase"
            ),
            Self::NoFunction => formatter.write_str(
                "the name of this data_check file gives no function of one argument: pass --function, or name the \
                 file after it, as in `sqrt.txt` or `mine-sqrt.txt`",
            ),
        }
    }
}

impl std::error::Error for FormatError {}

/// Whether a word can name an operation.
pub(crate) fn is_name(word: &str) -> bool {
    word.len() <= 64
        && word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    DataCheck,
    Of(RowFormat),
}

impl Shape {
    /// The format that a line starts like, and whether it also has the right number of fields.
    fn of(line: &str) -> Option<(Self, bool)> {
        let digits = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
        let rounding = |field: &str| ["n", "na", "z", "u", "d", "a", "*"].iter().any(|r| r.eq_ignore_ascii_case(field));
        let line = &line[..line.floor_char_boundary(super::MAX_ROW_BYTES)];
        let fields: Vec<&str> = line.split_ascii_whitespace().take(11).collect();
        let count = fields.len();
        Some(match fields[..] {
            [x, y, round, ..] if digits(x) && digits(y) && rounding(round) => (Self::DataCheck, count == 5),
            [precision, round, _, ..] if digits(precision) && rounding(round) => {
                (Self::Of(RowFormat::Pow), count == 10)
            }
            [name, _, round, ..] if is_name(name) && rounding(round) && fields.contains(&"=") => {
                (Self::Of(RowFormat::Ieee), matches!(fields[..], [.., "=", _, _, _]))
            }
            [name, precision, round, ..] if is_name(name) && digits(precision) && rounding(round) => {
                (Self::Of(RowFormat::Elementary), count == 10)
            }
            _ => return None,
        })
    }

    fn format(self, function: Option<Function>) -> Result<RowFormat, FormatError> {
        match self {
            Self::DataCheck => function.map(RowFormat::DataCheck).ok_or(FormatError::NoFunction),
            Self::Of(format) => Ok(format),
        }
    }
}

/// Tells the format from the start of a file. `None` asks for more text, and is never the answer when `last` is set.
pub(super) fn detect(text: &str, last: bool, function: Option<Function>) -> Result<Option<RowFormat>, FormatError> {
    let mut rest = text.trim_ascii_start();
    // A row with a field too many or too few settles the format only if no whole one does.
    let mut likely = None;
    let mut first_unrecognised = None;
    let mut hash_blocks_close = true;
    let mut after_line = rest.len();
    while !rest.is_empty() {
        // A line may hold many block comments, so its end is looked for only once.
        if rest.len() <= after_line {
            after_line = rest.len() - memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        }
        let line = &rest[..rest.len() - after_line];
        let block_end = |mark: &str| memchr::memmem::find(&rest.as_bytes()[2..], mark.as_bytes()).map(|at| at + 4);
        let mut skipped = line.len();
        if after_line == 0 && !last && line.len() <= super::MAX_ROW_BYTES {
            return Ok(None);
        } else if line.starts_with("/*") {
            let Some(end) = block_end("*/") else { return Ok(last.then_some(RowFormat::Itl)) };
            skipped = end;
        } else if line.starts_with('#') {
            if hash_blocks_close && line.starts_with("#*") {
                // It opens a block in ITL only; elsewhere it is a banner, which need not close.
                let end = block_end("*#");
                hash_blocks_close = end.is_some();
                skipped = end.unwrap_or(skipped);
            }
            let comment = &rest[..rest.floor_char_boundary(skipped.min(super::FIRST_LOOK_BYTES))];
            if let Some(format) = RowFormat::named_in(comment) {
                return Ok(Some(format));
            }
        } else if !line.starts_with("//") {
            if starts_testcase(line) {
                return Ok(Some(RowFormat::Itl));
            }
            match Shape::of(&line[..memchr::memchr(b'#', line.as_bytes()).unwrap_or(line.len())]) {
                Some((shape, true)) => return shape.format(function).map(Some),
                Some((shape, false)) => likely = likely.or(Some(shape)),
                None => first_unrecognised = first_unrecognised.or(Some(text.len() - rest.len())),
            }
        }
        rest = rest[skipped..].trim_ascii_start();
    }
    let binary = || memchr::memchr(0, text.as_bytes()).is_some();
    match (likely, first_unrecognised) {
        _ if !last => Ok(None),
        _ if binary() => Err(FormatError::Binary),
        (Some(shape), _) => shape.format(function).map(Some),
        (None, None) => Err(FormatError::Empty),
        (None, Some(at)) => Err(FormatError::Unrecognised { line: 1 + text[..at].matches('\n').count() as u64 }),
    }
}

fn starts_testcase(line: &str) -> bool {
    line.split_at_checked("testcase".len()).is_some_and(|(word, rest)| {
        word.eq_ignore_ascii_case("testcase") && !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_')
    })
}
