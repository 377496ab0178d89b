//! How a file's format is told.

use std::fmt;

use super::format::{Descriptor, Subject, TEST_FLOAT};
use super::{RowFormat, TestFloat};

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
    /// It is in libc-test's format, and nothing names its function.
    NoCFunction,
    /// It is TestFloat's output, and nothing says with which arguments it was written.
    NoTestFloatArguments,
    /// The comment that gives TestFloat's arguments cannot be read.
    TestFloatArguments {
        /// The comment's line.
        line: u64,
    },
}

impl fmt::Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => formatter.write_str("no rows: the file is empty, or holds only comments"),
            Self::Binary => formatter.write_str("cannot tell the format: a binary file, or UTF-16 without its mark"),
            Self::Unrecognised { line } => write!(
                formatter,
                "cannot tell the format: no header names one, and from line {line} on nothing is a row \
                 (fields with blanks between them) or an ITL testcase"
            ),
            Self::NoFunction => formatter.write_str(
                "the name of this data_check file gives no function of one argument: pass --function, or name the \
                 file after it, as in `sqrt.txt` or `mine-sqrt.txt`",
            ),
            Self::NoCFunction => formatter.write_str(
                "the name of this libc-test file gives no function of C: pass --function, or name the file after \
                 it, as in `expf.h`",
            ),
            Self::NoTestFloatArguments => formatter.write_str(
                "these rows of TestFloat do not say what they compute: pass --testfloat '-rmin f32_mul', or put \
                 testfloat_gen's arguments above them, as in `# testfloat -rmin f32_mul`",
            ),
            Self::TestFloatArguments { line } => write!(
                formatter,
                "line {line}: expected testfloat_gen's options and one function, as in `# testfloat -rmin f32_mul`"
            ),
        }
    }
}

impl std::error::Error for FormatError {}

pub(super) struct Detected {
    pub(super) format: RowFormat,
    pub(super) evidence: Evidence,
}

/// What settled a file's format.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Evidence {
    /// The comment on this line names it.
    Header { line: u64 },
    /// A whole row has its shape.
    Row,
    /// No more than the start of a line has.
    Likeness,
}

/// Tells the format from the start of a file. `None` asks for more text, and is never the answer when `last` is set.
pub(super) fn detect(text: &str, last: bool, subject: Subject) -> Result<Option<Detected>, FormatError> {
    let line_at = |at: usize| 1 + text[..at].matches('\n').count() as u64;
    let found = |format, evidence| Ok(Some(Detected { format, evidence }));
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
            let Some(end) = block_end("*/") else {
                return if last { found(RowFormat::Itl, Evidence::Likeness) } else { Ok(None) };
            };
            skipped = end;
        } else if line.starts_with('#') {
            if hash_blocks_close && line.starts_with("#*") {
                // It opens a block in ITL only; elsewhere it is a banner, which need not close.
                let end = block_end("*#");
                hash_blocks_close = end.is_some();
                skipped = end.unwrap_or(skipped);
            }
            let comment = &rest[..rest.floor_char_boundary(skipped.min(super::FIRST_LOOK_BYTES))];
            let line = || line_at(text.len() - rest.len());
            if let Some(format) = RowFormat::named_in(comment) {
                return found(format, Evidence::Header { line: line() });
            }
            if let Some(arguments) = TestFloat::in_comment(comment) {
                let arguments = arguments.map_err(|_| FormatError::TestFloatArguments { line: line() })?;
                return found(RowFormat::TestFloat(arguments), Evidence::Header { line: line() });
            }
        } else if !line.starts_with("//") {
            if starts_testcase(line) {
                return found(RowFormat::Itl, Evidence::Row);
            }
            match Descriptor::of_line(line) {
                Some((shape, true)) => return found((shape.format)(subject)?, Evidence::Row),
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
        (Some(shape), _) => found((shape.format)(subject)?, Evidence::Likeness),
        (None, None) => Err(FormatError::Empty),
        (None, Some(_)) if subject.testfloat.is_some() => found((TEST_FLOAT.format)(subject)?, Evidence::Likeness),
        (None, Some(at)) => Err(FormatError::Unrecognised { line: line_at(at) }),
    }
}

fn starts_testcase(line: &str) -> bool {
    line.split_at_checked("testcase".len()).is_some_and(|(word, rest)| {
        word.eq_ignore_ascii_case("testcase") && !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_')
    })
}
