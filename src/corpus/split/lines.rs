//! Splits the four MPFR formats: a row is a line, up to its `#`.

use super::{Row, RowFormat, push_capped, within_limit};

pub(super) struct Lines {
    format: RowFormat,
    /// The format that a later header names, as where files were joined. The next row confirms or cancels it.
    announced: Option<RowFormat>,
    line: u64,
    /// The start of a line whose end has not arrived.
    partial: String,
}

impl Lines {
    pub(super) fn new(format: RowFormat) -> Self {
        Self { format, announced: None, line: 1, partial: String::new() }
    }

    pub(super) fn feed(&mut self, text: &str, last: bool, emit: &mut impl FnMut(Row<'_>)) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain(last.then_some(text.len())) {
            if self.partial.is_empty() {
                self.end_line(&text[start..end], emit);
            } else {
                let mut whole = std::mem::take(&mut self.partial);
                push_capped(&mut whole, &text[start..end]);
                self.end_line(&whole, emit);
            }
            start = text.len().min(end + 1);
        }
        let rest = &text[start..];
        let rest = if self.partial.is_empty() { rest.trim_ascii_start() } else { rest };
        push_capped(&mut self.partial, rest);
    }

    fn end_line(&mut self, line: &str, emit: &mut impl FnMut(Row<'_>)) {
        let line = line.trim_ascii_start();
        let (code, comment) = line.split_at(memchr::memchr(b'#', line.as_bytes()).unwrap_or(line.len()));
        if code.is_empty() {
            self.announced = RowFormat::named_in(comment).or(self.announced);
        } else {
            let (text, fault) = within_limit(code);
            if let Some(format) = self.announced.take().filter(|format| format.fits(text)) {
                self.format = format;
            }
            emit(Row { format: self.format, line: self.line, text, testcase: None, fault });
        }
        self.line += 1;
    }
}
