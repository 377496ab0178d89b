//! Splits the formats in which a row is a line.

use super::detect::{Detected, Evidence};
use super::format::Descriptor;
use super::{Notes, Row, RowFormat, TestFloat, push_capped, within_limit};

const ABOVE_ARGUMENTS: &str = "the row stands above the comment that gives testfloat_gen's arguments";

pub(super) struct Lines {
    format: RowFormat,
    /// The line of the header that named the format, or 0. Prose above it is a title.
    header_line: u64,
    /// The format that a later header names, as where files were joined. The next row confirms or cancels it.
    announced: Option<RowFormat>,
    /// What is wrong with TestFloat's latest arguments, and so with each row under them.
    bad_arguments: Option<String>,
    line: u64,
    /// The start of a line whose end has not arrived.
    partial: String,
    pub(super) notes: Notes,
}

impl Lines {
    pub(super) fn new(Detected { format, evidence }: Detected) -> Self {
        let header_line = if let Evidence::Header { line } = evidence { line } else { 0 };
        let (partial, notes) = Default::default();
        Self { format, header_line, announced: None, bad_arguments: None, line: 1, partial, notes }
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
        if line.starts_with('#') {
            self.comment(line);
        } else if self.line < self.header_line && !line.is_empty() && is_prose(line) {
            self.notes.title(self.line);
        } else if !line.is_empty() {
            self.row(line, emit);
        }
        self.line += 1;
    }

    fn comment(&mut self, comment: &str) {
        let in_testfloat = matches!(self.format, RowFormat::TestFloat(_));
        match TestFloat::in_comment(comment) {
            Some(Ok(arguments)) if in_testfloat => {
                (self.format, self.announced, self.bad_arguments) = (RowFormat::TestFloat(arguments), None, None);
            }
            Some(Ok(arguments)) => self.announced = Some(RowFormat::TestFloat(arguments)),
            Some(Err(error)) if in_testfloat => {
                self.bad_arguments = Some(format!("the arguments on line {}: {error}", self.line));
            }
            _ => self.announced = RowFormat::named_in(comment).or(self.announced),
        }
    }

    fn row(&mut self, line: &str, emit: &mut impl FnMut(Row<'_>)) {
        if let Some(format) = self.announced.take().filter(|format| format.fits(line)) {
            (self.format, self.bad_arguments) = (format, None);
        }
        let (text, too_long) = within_limit((self.format.descriptor().row_in)(line));
        if text.is_empty() {
            // glibc's files have lines that are no rows, but a damaged row must not vanish among them in silence.
            if self.format == RowFormat::Glibc && line.matches(" :").count() > 1 {
                self.notes.add(self.line, "passed over, since only a line that starts with `= ` is a row here");
            }
            return;
        }
        let unexplained = self.line < self.header_line && matches!(self.format, RowFormat::TestFloat(_));
        let arguments = if unexplained { Some(ABOVE_ARGUMENTS) } else { self.bad_arguments.as_deref() };
        emit(Row { format: self.format, line: self.line, text, testcase: None, fault: too_long.or(arguments) });
    }
}

/// Whether a line is nothing like a row, not even a damaged one.
fn is_prose(line: &str) -> bool {
    let is_part_of_row = |word: &str| word == "=" || word.trim_start_matches('-').starts_with("0x");
    Descriptor::of_line(line).is_none() && !line.split_ascii_whitespace().any(is_part_of_row)
}
