//! A row that has been cut out of its file, but not yet read.

use std::borrow::Cow;

use super::RowFormat;

/// One line of floats or one ITL statement, with all that is needed to read it apart from its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    /// Its format.
    pub format: RowFormat,
    /// The line that it starts on, from 1.
    pub line: u64,
    /// Its text on one line, without comments or the `;` that ends a statement.
    pub text: &'a str,
    /// For an ITL statement, its testcase and its number there.
    pub testcase: Option<(&'a str, u64)>,
    /// Why it cannot be read, if that was already plain when it was cut out.
    pub fault: Option<&'a str>,
}

impl<'a> Row<'a> {
    /// Its name within its file: `OP:LINE`, `TESTCASE:N`, or `line:LINE` when neither can be read.
    pub fn id(&self) -> String {
        match (self.testcase, self.operation()) {
            (Some((name, number)), _) => format!("{name}:{number}"),
            (None, Some(operation)) => format!("{}:{}", operation.to_ascii_lowercase(), self.line),
            (None, None) => format!("line:{}", self.line),
        }
    }

    /// Its operation as the file spells it, if that can be read.
    pub fn operation(&self) -> Option<&'a str> {
        (self.format.descriptor().operation)(self)
    }

    /// Its text for a message: cut short if it is very long, and with control characters made visible.
    pub fn excerpt(&self) -> Cow<'a, str> {
        excerpt(self.text, 4096)
    }
}

/// At most about `limit` bytes of `text`, safe to print on one line.
pub(crate) fn excerpt(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit && !text.contains(char::is_control) {
        return Cow::Borrowed(text);
    }
    let (kept, rest) = text.split_at(text.floor_char_boundary(limit));
    let kept = kept.replace('\t', " ").replace(char::is_control, "\u{fffd}");
    Cow::Owned(if rest.is_empty() { kept } else { format!("{kept}... ({} bytes)", text.len()) })
}
