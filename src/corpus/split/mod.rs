//! Cuts a file into rows as its bytes arrive, in linear time and bounded memory.
//!
//! It reads no number, so the build script includes it too: a test name means the row that `lastbit check` sees.

mod format;
mod itl;
mod lines;
mod row;

use std::borrow::Cow;

use encoding_rs::{Decoder, UTF_8};

pub use format::{FormatError, Function, RowFormat};
pub use row::Row;
pub(crate) use {format::is_name, row::excerpt};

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
    function: Option<Function>,
    stage: Stage,
}

impl Splitter {
    /// A splitter for one file. `function` is used only if the file turns out to be in the data_check format.
    pub fn new(function: Option<Function>) -> Self {
        let stage = Stage::Undecided { text: String::new(), next_look: FIRST_LOOK_BYTES };
        Self { decoder: UTF_8.new_decoder(), decoded: String::new(), after_return: false, function, stage }
    }

    /// Splits a whole file.
    pub fn split(mut self, bytes: &[u8], emit: &mut impl FnMut(Row<'_>)) -> Result<(), FormatError> {
        bytes.chunks(FIRST_LOOK_BYTES).try_for_each(|piece| self.feed(piece, emit))?;
        self.finish(emit)
    }

    /// Takes the next bytes: UTF-8, or UTF-16 with a byte-order mark.
    pub fn feed(&mut self, bytes: &[u8], emit: &mut impl FnMut(Row<'_>)) -> Result<(), FormatError> {
        self.advance(bytes, false, emit)
    }

    /// Ends the file.
    pub fn finish(mut self, emit: &mut impl FnMut(Row<'_>)) -> Result<(), FormatError> {
        self.advance(&[], true, emit)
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
            let Some(format) = format::detect(text, last || *next_look > LAST_LOOK_BYTES, self.function)? else {
                return Ok(());
            };
            piece = Cow::Owned(std::mem::take(text));
            self.stage = match format {
                RowFormat::Itl => Stage::Statements(itl::Statements::new()),
                _ => Stage::Lines(lines::Lines::new(format)),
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
            // A byte-order mark where files were joined, a zero-width space, and the end mark of DOS.
            '\u{feff}' | '\u{200b}' | '\x1a' => Some(' '),
            _ if character.is_whitespace() && character != '\t' => Some(' '),
            _ => Some(character),
        }
    });
    Cow::Owned(plain.collect())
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
