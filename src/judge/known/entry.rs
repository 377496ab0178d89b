//! One line of a known-failures file: `fail NAME@PART (row DIGEST, gave RESULT)  # reason`, where the part and what
//! stands in brackets may be left out.

use std::fmt::Write;

use wildmatch::WildMatch;

use crate::corpus::split::is_blank;
use crate::corpus::{Row, RowFormat, syntax};
use crate::judge::digest;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) line: usize,
    pub(super) skip: bool,
    /// A row's name, or with `is_pattern` one that has `*` or `?` for other characters.
    pub(super) name: String,
    pub(super) is_pattern: bool,
    /// The parts of a general row that it is about; all, if there is none.
    pub(super) part: Option<WildMatch>,
    /// The digest of the row that it was written for.
    pub(super) row: Option<String>,
    /// What the engine gave then.
    pub(super) gave: Option<String>,
    /// As it stands in the file, which need not be UTF-8.
    pub(super) reason: Vec<u8>,
}

impl Entry {
    /// `Ok(None)` for a comment or a blank line.
    pub(super) fn read(line: usize, content: &[u8]) -> Result<Option<Self>, ()> {
        let (code, comment) = content.split_at(memchr::memchr(b'#', content).unwrap_or(content.len()));
        let code = String::from_utf8_lossy(code);
        if code.chars().all(is_blank) {
            return Ok(None);
        }
        let (keyword, rest) = code.trim_matches(is_blank).split_once(is_blank).ok_or(())?;
        let skip = keyword.eq_ignore_ascii_case("skip");
        let reason = comment.get(1..).unwrap_or_default().trim_ascii().to_vec();
        if !(skip || keyword.eq_ignore_ascii_case("fail")) || reason.is_empty() {
            return Err(());
        }
        let (rest, row, gave) = record(rest).map_or((rest, None, None), |(rest, row, gave)| (rest, Some(row), gave));
        let rest = rest.trim_matches(is_blank);
        let rest = rest.strip_prefix("row::").unwrap_or(rest);
        // A row's id has a `:`, and its path ends in `/`.
        let with_part = rest.rsplit_once('@').filter(|(_, part)| !part.is_empty() && !part.contains([':', '/']));
        let (name, part) =
            with_part.map_or((rest, None), |(name, part)| (name, Some(WildMatch::new_case_insensitive(part))));
        let is_pattern = name.contains(['*', '?']);
        let name = if is_pattern { name.to_owned() } else { unescape(name) };
        (!name.is_empty()).then_some(Some(Self { line, skip, name, is_pattern, part, row, gave, reason })).ok_or(())
    }

    pub(super) fn covers(&self, part: &str) -> bool {
        self.part.as_ref().is_none_or(|pattern| pattern.matches(part))
    }

    /// Its name up to the first `*` or `?`.
    pub(super) fn literal_start(&self) -> &str {
        if self.is_pattern { self.name.split(['*', '?']).next().unwrap_or_default() } else { &self.name }
    }

    pub(super) fn reason_text(&self) -> String {
        crate::corpus::split::excerpt(&String::from_utf8_lossy(&self.reason), 1000).into_owned()
    }
}

/// Takes `(row DIGEST, gave RESULT)` or `(row DIGEST)` off the end.
fn record(text: &str) -> Option<(&str, String, Option<String>)> {
    let (rest, inside) = text.strip_suffix(')')?.rsplit_once('(')?;
    let words: Vec<String> =
        inside.split(is_blank).filter(|word| !word.is_empty()).map(str::to_ascii_lowercase).collect();
    let (digest, gave) = match &words[..] {
        [row, digest] if row == "row" => (digest.as_str(), None),
        [row, digest, gave, result @ ..] if row == "row" && gave == "gave" => {
            (digest.strip_suffix(',')?, Some(result.join(" ")))
        }
        _ => return None,
    };
    digest.bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| (rest, digest.to_owned(), gave))
}

/// The line for one failure. With nothing that the engine `gave`, it is a `skip` line.
pub(super) fn write(name: &str, part: Option<&str>, row: &str, gave: Option<&str>, reason: &[u8]) -> Vec<u8> {
    let (keyword, gave) = gave.map_or(("skip", String::new()), |gave| ("fail", format!(", gave {gave}")));
    let part = part.map(|part| format!("@{part}")).unwrap_or_default();
    [format!("{keyword} {}{part} (row {row}{gave})  # ", escape(name)).as_bytes(), reason].concat()
}

/// Writes `\u{23}` for `#`, and likewise for each character that a line would read as something else.
fn escape(name: &str) -> String {
    let mut text = String::new();
    for (at, character) in name.char_indices() {
        let rest = &name[at..];
        let odd_start = at == 0 && (is_blank(character) || rest.starts_with("row::"));
        if odd_start || "#*?".contains(character) || character.is_control() || rest.starts_with("\\u{") {
            let _ = write!(text, "{}", character.escape_unicode());
        } else {
            text.push(character);
        }
    }
    text
}

fn unescape(text: &str) -> String {
    let mut pieces = text.split("\\u{");
    let mut name = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let read = |(digits, rest)| Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest));
        let _ = match piece.split_once('}').and_then(read) {
            Some((character, rest)) => write!(name, "{character}{rest}"),
            None => write!(name, "\\u{{{piece}"),
        };
    }
    name
}

/// What tells a row from the others of its file, wherever it stands and however it is spaced.
pub(super) fn row_digest(row: &Row<'_>) -> String {
    let mut words = vec![match row.format {
        RowFormat::DataCheck(_) | RowFormat::LibcTest(_) | RowFormat::TestFloat(_) => row.format.tag(),
        _ => String::new(),
    }];
    // Letter case matters only in data_check's rounding `Z`.
    syntax::tokens(row.text, |token| {
        words.push(if token == "Z" { token.to_owned() } else { token.to_ascii_lowercase() })
    });
    digest(words)
}
