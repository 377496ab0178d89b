//! The row formats: one descriptor for each. A format's reader is named in `Case::read`, which the build script lacks.

use super::{FormatError, Function, Row, TestFloat};
use crate::float::Operation;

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
    /// The GNU C Library's `auto-libm-test-out` files.
    Glibc,
    /// libc-test's `T(...)` lines, for one function of one type.
    LibcTest(Function),
    /// What Berkeley TestFloat's `testfloat_gen` writes when it is given these arguments.
    TestFloat(TestFloat),
}

/// What is known of a file's rows that they do not say themselves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Subject {
    pub(super) function: Option<Function>,
    pub(super) testfloat: Option<TestFloat>,
}

/// All that splitting needs to know of a format.
pub(super) struct Descriptor {
    /// Its name in an index.
    tag: &'static str,
    /// The word with which a comment names it.
    header: Option<&'static str>,
    /// `None` unless a line with these first fields starts like one of its rows; then, whether the row is whole.
    shape: fn(&[&str]) -> Option<bool>,
    pub(super) format: fn(Subject) -> Result<RowFormat, FormatError>,
    /// The part of a line that is a row.
    pub(super) row_in: fn(&str) -> &str,
    /// A row's operation, as the file spells it.
    pub(super) operation: for<'a> fn(&Row<'a>) -> Option<&'a str>,
}

const DATA_CHECK: Descriptor = Descriptor {
    tag: "data_check",
    header: None,
    shape: |fields| matches!(fields, [x, y, r, ..] if digits(x) && digits(y) && rounding(r)).then(|| fields.len() == 5),
    format: |it| {
        it.function.and_then(Function::for_data_check).map(RowFormat::DataCheck).ok_or(FormatError::NoFunction)
    },
    row_in: before_hash,
    operation: function_name,
};

const POW: Descriptor = Descriptor {
    tag: "pow",
    header: Some("input_coefficient_hex"),
    shape: |fields| matches!(fields, [bits, r, _, ..] if digits(bits) && rounding(r)).then(|| fields.len() == 10),
    format: |_| Ok(RowFormat::Pow),
    row_in: before_hash,
    operation: |_| Some("pow"),
};

const IEEE: Descriptor = Descriptor {
    tag: "ieee",
    header: Some("mpfr-ieee-v1"),
    shape: |fields| {
        let results = fields.iter().rev().position(|&field| field == "=");
        // The `=` of a row with long vectors lies beyond the first fields.
        let results = results.or_else(|| (fields.len() == SHAPE_FIELDS && fields[3].starts_with('{')).then_some(1))?;
        matches!(fields, [name, _, r, ..] if is_name(name) && r.split(',').all(rounding))
            .then(|| (1..=4).contains(&results))
    },
    format: |_| Ok(RowFormat::Ieee),
    row_in: before_hash,
    operation: first_word,
};

const ELEMENTARY: Descriptor = Descriptor {
    tag: "elementary",
    header: Some("mpfr-elementary-v1"),
    shape: |fields| {
        matches!(fields, [name, bits, r, ..] if is_name(name) && digits(bits) && rounding(r))
            .then(|| fields.len() == 10)
    },
    format: |_| Ok(RowFormat::Elementary),
    row_in: before_hash,
    operation: first_word,
};

const GLIBC: Descriptor = Descriptor {
    tag: "glibc",
    header: None,
    shape: |fields| {
        let is_mode = |mode: &str| GLIBC_MODES.iter().any(|(known, _)| known.eq_ignore_ascii_case(mode));
        matches!(fields, ["=", name, mode, ..] if is_name(name) && is_mode(mode)).then(|| fields.contains(&":"))
    },
    format: |_| Ok(RowFormat::Glibc),
    // The other lines repeat the input from which the rows were generated.
    row_in: |line| if matches!(line.as_bytes(), [b'=', b' ' | b'\t', ..]) { before_hash(line) } else { "" },
    operation: |row| row.text.split_ascii_whitespace().nth(1).filter(|word| is_name(word)),
};

/// glibc's names of the roundings, and ours.
pub(crate) const GLIBC_MODES: [(&str, &str); 4] =
    [("tonearest", "n"), ("downward", "d"), ("towardzero", "z"), ("upward", "u")];

const LIBC_TEST: Descriptor = Descriptor {
    tag: "libc-test",
    header: None,
    shape: |fields| {
        let start = fields.concat().to_ascii_uppercase();
        start.starts_with("T(R").then(|| start.get(4..5) == Some(","))
    },
    format: |it| it.function.and_then(Function::for_libc_test).map(RowFormat::LibcTest).ok_or(FormatError::NoCFunction),
    row_in: |line| {
        let code = before_hash(line.split("//").next().unwrap_or_default()).trim_ascii_end();
        code.split_once("/*").filter(|(_, rest)| rest.find("*/") == rest.len().checked_sub(2)).map_or(code, |it| it.0)
    },
    operation: function_name,
};

pub(super) const TEST_FLOAT: Descriptor = Descriptor {
    tag: "testfloat",
    header: None,
    shape: |fields| {
        let all_bits = fields.iter().all(|field| field.bytes().all(|byte| byte.is_ascii_hexdigit()));
        matches!(fields, [first, _, .., flags] if all_bits && first.len() >= 4 && flags.len() == 2).then_some(true)
    },
    format: |it| it.testfloat.map(RowFormat::TestFloat).ok_or(FormatError::NoTestFloatArguments),
    row_in: before_hash,
    operation: |row| if let RowFormat::TestFloat(it) = row.format { Some(it.operation.name()) } else { None },
};

/// ITL has a splitter of its own, since a statement is not a line.
const ITL: Descriptor = Descriptor {
    tag: "itl",
    header: None,
    shape: |_| None,
    format: |_| Ok(RowFormat::Itl),
    row_in: |statement| statement,
    operation: |row| row.testcase.and(leading_name(row.text)),
};

/// In the order in which their shapes are tried.
const DESCRIPTORS: [&Descriptor; 8] = [&DATA_CHECK, &POW, &IEEE, &ELEMENTARY, &GLIBC, &LIBC_TEST, &TEST_FLOAT, &ITL];

/// How many fields of a line are looked at for its shape.
const SHAPE_FIELDS: usize = 16;

impl Descriptor {
    /// The format that a line starts like, and whether the line is a whole row of it.
    pub(super) fn of_line(line: &str) -> Option<(&'static Self, bool)> {
        let line = before_hash(&line[..line.floor_char_boundary(super::MAX_ROW_BYTES)]);
        let fields: Vec<&str> = line.split_ascii_whitespace().take(SHAPE_FIELDS).collect();
        DESCRIPTORS.into_iter().find_map(|descriptor| Some((descriptor, (descriptor.shape)(&fields)?)))
    }
}

impl RowFormat {
    pub(super) fn descriptor(self) -> &'static Descriptor {
        match self {
            Self::DataCheck(_) => &DATA_CHECK,
            Self::Pow => &POW,
            Self::Elementary => &ELEMENTARY,
            Self::Ieee => &IEEE,
            Self::Itl => &ITL,
            Self::Glibc => &GLIBC,
            Self::LibcTest(_) => &LIBC_TEST,
            Self::TestFloat(_) => &TEST_FLOAT,
        }
    }

    /// The format that a comment names.
    pub(super) fn named_in(comment: &str) -> Option<Self> {
        let named =
            |word: &str| DESCRIPTORS.iter().find(|it| it.header.is_some_and(|it| it.eq_ignore_ascii_case(word)));
        let mut words = comment.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
        (words.find_map(named)?.format)(Subject::default()).ok()
    }

    /// Whether a line has the shape of a row of this format.
    pub(crate) fn fits(self, line: &str) -> bool {
        Descriptor::of_line(line).is_some_and(|(shape, whole)| whole && shape.tag == self.descriptor().tag)
    }

    pub(super) fn function(self) -> Option<Function> {
        if let Self::DataCheck(function) | Self::LibcTest(function) = self { Some(function) } else { None }
    }

    /// One line from which [`Self::from_tag`] makes the format again.
    pub(crate) fn tag(self) -> String {
        let arguments = if let Self::TestFloat(arguments) = self { Some(arguments.to_string()) } else { None };
        let subject = arguments.or(self.function().map(Function::full_name));
        format!("{} {}", self.descriptor().tag, subject.unwrap_or_default())
    }

    pub(crate) fn from_tag(line: &str) -> Option<Self> {
        let (tag, subject) = line.split_once(' ')?;
        let subject = match subject {
            "" => Subject::default(),
            _ => Subject { function: Function::from_name(subject), testfloat: subject.parse().ok() },
        };
        (DESCRIPTORS.iter().find(|descriptor| descriptor.tag == tag)?.format)(subject).ok()
    }
}

fn digits(field: &str) -> bool {
    field.bytes().all(|byte| byte.is_ascii_digit())
}

fn rounding(field: &str) -> bool {
    let field = field.to_ascii_lowercase();
    let letters = field.trim_start_matches("mpfr_").trim_start_matches("rnd");
    ["n", "na", "z", "u", "d", "a", "o", "*"].contains(&letters)
}

fn before_hash(line: &str) -> &str {
    &line[..memchr::memchr(b'#', line.as_bytes()).unwrap_or(line.len())]
}

fn function_name<'a>(row: &Row<'a>) -> Option<&'a str> {
    row.format.function().map(Function::name)
}

fn leading_name(text: &str) -> Option<&str> {
    text.split([' ', '\t', '[', '{', '"', '=']).next().filter(|word| is_name(word))
}

fn first_word<'a>(row: &Row<'a>) -> Option<&'a str> {
    leading_name(row.text).filter(|word| Operation::from_name(word).is_some() || row.format.fits(row.text))
}

/// Whether a word can name an operation.
pub(crate) fn is_name(word: &str) -> bool {
    word.len() <= 64
        && word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}
