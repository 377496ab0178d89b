//! Cuts a file into rows as its bytes arrive, in linear time and bounded memory.
//!
//! It reads no number, so the build script includes it too: a test name means the row that `lastbit check` sees.

mod detect;
mod format;
mod function;
mod itl;
mod lines;
mod notes;
mod row;
mod testfloat;

use std::borrow::Cow;

use encoding_rs::{Decoder, UTF_8};

pub use detect::FormatError;
pub use format::RowFormat;
use format::Subject;
pub(crate) use format::{GLIBC_MODES, is_name};
pub use function::Function;
use notes::Notes;
pub use row::Row;
pub(crate) use row::excerpt;
pub(crate) use testfloat::Type;
pub use testfloat::{TestFloat, TestFloatError};

/// The longest row, in bytes. A longer one is a diagnostic.
pub const MAX_ROW_BYTES: usize = 32 << 20;
const TOO_LONG: &str = "the row is longer than the limit of 32 MiB";
/// How much of a row past the limit is kept, to name it.
const KEPT_OF_LONG_ROW: usize = 80;

/// The format is looked for once this much text has arrived, and again each time that it has doubled.
const FIRST_LOOK_BYTES: usize = 1 << 18;
const LAST_LOOK_BYTES: usize = 4 * MAX_ROW_BYTES;

enum Stage {
    Undecided { text: String, next_look: usize },
    Lines(lines::Lines),
    Statements(itl::Statements),
}

/// Takes a file's bytes in pieces of any size, and hands each row to a callback.
pub struct Splitter {
    decoder: Decoder,
    decoded: String,
    after_return: bool,
    subject: Subject,
    stage: Stage,
}

impl std::fmt::Debug for Splitter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Splitter").finish_non_exhaustive()
    }
}

impl Splitter {
    /// A splitter for one file. `function` is used only if its rows turn out to name none.
    pub fn new(function: Option<Function>) -> Self {
        let stage = Stage::Undecided { text: String::new(), next_look: FIRST_LOOK_BYTES };
        let subject = Subject { function, testfloat: None };
        Self { decoder: UTF_8.new_decoder(), decoded: String::new(), after_return: false, subject, stage }
    }

    /// Says what TestFloat's rows compute, in a file with no comment that says so.
    #[must_use]
    pub fn with_testfloat(mut self, arguments: Option<TestFloat>) -> Self {
        self.subject.testfloat = arguments;
        self
    }

    /// Splits a whole file, and returns what [`Self::finish`] does.
    pub fn split(mut self, bytes: &[u8], emit: &mut impl FnMut(Row<'_>)) -> Result<Vec<String>, FormatError> {
        bytes.chunks(FIRST_LOOK_BYTES).try_for_each(|piece| self.feed(piece, emit))?;
        self.finish(emit)
    }

    /// Takes the next bytes: UTF-8, or UTF-16 with a byte-order mark.
    pub fn feed(&mut self, bytes: &[u8], emit: &mut impl FnMut(Row<'_>)) -> Result<(), FormatError> {
        self.advance(bytes, false, emit)
    }

    /// Ends the file. Returns notes on text that gave no row: a title, or a comment that holds statements.
    pub fn finish(mut self, emit: &mut impl FnMut(Row<'_>)) -> Result<Vec<String>, FormatError> {
        self.advance(&[], true, emit)?;
        Ok(match self.stage {
            Stage::Lines(lines) => lines.notes.finish(),
            Stage::Statements(statements) => statements.notes.finish(),
            Stage::Undecided { .. } => Vec::new(),
        })
    }

    fn advance(&mut self, bytes: &[u8], last: bool, emit: &mut impl FnMut(Row<'_>)) -> Result<(), FormatError> {
        self.decoded.clear();
        self.decoded.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX));
        // The room reserved holds all of it, and malformed bytes become U+FFFD, which no field accepts.
        let _ = self.decoder.decode_to_string(bytes, &mut self.decoded, last);
        let mut piece = plain_spacing(&self.decoded, &mut self.after_return);

        if let Stage::Undecided { text, next_look } = &mut self.stage {
            text.push_str(&piece);
            if text.len() < *next_look && !last {
                return Ok(());
            }
            *next_look *= 2;
            let Some(detected) = detect::detect(text, last || *next_look > LAST_LOOK_BYTES, self.subject)? else {
                return Ok(());
            };
            piece = Cow::Owned(std::mem::take(text));
            self.stage = match detected.format {
                RowFormat::Itl => Stage::Statements(itl::Statements::new()),
                _ => Stage::Lines(lines::Lines::new(detected)),
            };
        }
        match &mut self.stage {
            Stage::Lines(lines) => lines.feed(&piece, last, emit),
            Stage::Statements(statements) => statements.feed(&piece, last, emit),
            Stage::Undecided { .. } => {}
        }
        Ok(())
    }
}

/// Makes each line end `\n`, and each exotic blank a space, so that nothing later needs to know of them.
fn plain_spacing<'a>(text: &'a str, after_return: &mut bool) -> Cow<'a, str> {
    // With no early exit, this compiles to vector instructions.
    let is_plain = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\t' | b'\n'));
    if is_plain && !*after_return {
        return Cow::Borrowed(text);
    }
    let plain = text.chars().filter_map(|character| {
        let ends_crlf = std::mem::replace(after_return, character == '\r') && character == '\n';
        match character {
            _ if ends_crlf => None,
            '\r' | '\n' => Some('\n'),
            _ if is_blank(character) && character != '\t' => Some(' '),
            _ => Some(character),
        }
    });
    Cow::Owned(plain.collect())
}

/// White space, a byte-order mark where files were joined, a zero-width space, or the end mark of DOS.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || ['\u{feff}', '\u{200b}', '\x1a'].contains(&character)
}

/// Appends as much of `more` as it takes to see that a row is too long.
fn push_capped(row: &mut String, more: &str) {
    let room = (MAX_ROW_BYTES + 1).saturating_sub(row.len());
    row.push_str(&more[..more.ceil_char_boundary(room)]);
}

/// The text of a row, or its start and a fault if it is too long.
fn within_limit(text: &str) -> (&str, Option<&'static str>) {
    if text.len() > MAX_ROW_BYTES {
        return (&text[..text.floor_char_boundary(KEPT_OF_LONG_ROW)], Some(TOO_LONG));
    }
    (text.trim_ascii_end(), None)
}

/// A whole small file as text, decoded and spaced as row files are.
pub(crate) fn plain_text(bytes: &[u8]) -> String {
    plain_spacing(&UTF_8.decode(bytes).0, &mut false).into_owned()
}

/// Whether the start of a file has a header or a whole row, and so more than a likeness to a format.
pub(crate) fn starts_like_rows(start: &[u8], function: Option<Function>) -> Result<bool, FormatError> {
    let detected = detect::detect(&plain_text(start), true, Subject { function, testfloat: None })?;
    Ok(detected.is_some_and(|detected| detected.evidence != detect::Evidence::Likeness))
}
