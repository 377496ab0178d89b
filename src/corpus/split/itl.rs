//! Splits ITL into statements. It counts no brackets, so a broken statement cannot swallow the ones after it.

use std::collections::HashMap;

use super::{MAX_ROW_BYTES, Notes, Row, RowFormat, push_capped, within_limit};

const MAX_NAME_BYTES: usize = 255;
const NO_SEMICOLON: &str = "the statement does not end with `;`";
const OUTSIDE: &str = "this stands outside any `testcase NAME { ... }`";
const BAD_HEAD: &str = "expected `testcase NAME {`, with a name of one word and at most 255 bytes";
const OPEN_STRING: &str = "unterminated string: its line has no closing `\"`";
const OPEN_COMMENT: &str = "unterminated comment: it opens on this line and is never closed";
const OPEN_TESTCASE: &str = "unterminated testcase: it opens on this line and has no closing `}`";

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Code,
    /// Just after a `/` or `#`, where the next byte says what kind of comment this is, if any.
    Opening(u8),
    LineComment,
    /// In a comment that ends with `*` and then `mark`.
    BlockComment {
        mark: u8,
        after_star: bool,
        line: u64,
    },
    String,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    /// Between `testcase`, on this line, and its `{`.
    Head(u64),
    /// In the testcase that opened on this line.
    Body(u64),
}

pub(super) struct Statements {
    mode: Mode,
    place: Place,
    line: u64,
    /// The statement so far, with one space for each run of blanks and comments.
    text: String,
    first_line: u64,
    word_start: usize,
    has_equals: bool,
    /// Where the current line starts in `text`, if it started after an `=`: a second `=` shows a lost `;` there.
    next_statement: Option<(usize, u64)>,
    testcase: String,
    number: u64,
    /// How many statements each earlier testcase had, since a name may come again.
    numbers: HashMap<String, u64>,
    last_line_id: u64,
    /// In the open block comment: whether an `=` waits for its `;`, and how many have had one.
    commented: (bool, u64),
    pub(super) notes: Notes,
}

/// Bytes that continue a word.
const fn is_plain(byte: u8) -> bool {
    !matches!(byte, b' ' | b'\t' | b'\n' | b'/' | b'#' | b'"' | b';' | b'{' | b'}' | b'=')
}

impl Statements {
    pub(super) fn new() -> Self {
        Self {
            mode: Mode::Code,
            place: Place::Outside,
            line: 1,
            text: String::new(),
            first_line: 1,
            word_start: 0,
            has_equals: false,
            next_statement: None,
            testcase: String::new(),
            number: 0,
            numbers: HashMap::new(),
            last_line_id: 0,
            commented: (false, 0),
            notes: Notes::default(),
        }
    }

    pub(super) fn feed(&mut self, mut rest: &str, last: bool, emit: &mut impl FnMut(Row<'_>)) {
        while !rest.is_empty() {
            rest = &rest[self.step(rest, emit)..];
        }
        if last {
            self.feed("\n", false, emit);
            if let Mode::BlockComment { line, .. } = self.mode {
                // One diagnostic for the comment, and none for the statement and the brace that it hides.
                self.first_line = line;
                self.end_statement(Some(OPEN_COMMENT), emit);
            } else {
                self.abandon_testcase(emit);
            }
        }
    }

    /// Takes a word, a mark or a stretch of comment or string, and returns its length.
    fn step(&mut self, rest: &str, emit: &mut impl FnMut(Row<'_>)) -> usize {
        let bytes = rest.as_bytes();
        match (self.mode, bytes[0]) {
            (Mode::Code, byte) if is_plain(byte) => {
                let length = bytes.iter().position(|&byte| !is_plain(byte)).unwrap_or(bytes.len());
                self.push(&rest[..length]);
                return length;
            }
            (Mode::Code, b' ' | b'\t') => {
                self.end_word(emit);
                self.push_blank();
                return bytes.iter().position(|byte| !b" \t".contains(byte)).unwrap_or(bytes.len());
            }
            (Mode::Code, _) => {
                self.end_word(emit);
                self.mark(&rest[..1], emit);
                self.word_start = self.text.len();
            }
            (Mode::Opening(mark), b'*') => {
                self.push_blank();
                self.mode = Mode::BlockComment { mark, after_star: false, line: self.line };
            }
            (Mode::Opening(b'/'), byte) if byte != b'/' => {
                self.push("/");
                self.mode = Mode::Code;
                return 0;
            }
            (Mode::Opening(_) | Mode::LineComment, _) => {
                let end = memchr::memchr(b'\n', bytes);
                self.mode = if end.is_some() { Mode::Code } else { Mode::LineComment };
                return end.unwrap_or(bytes.len());
            }
            (Mode::BlockComment { mark, after_star: true, line }, byte) if byte == mark => self.close_comment(line),
            (Mode::BlockComment { mark, line, .. }, _) => {
                let stop = memchr::memchr2(b'*', b'\n', bytes);
                let byte = stop.map(|at| bytes[at]);
                self.count_statements(&bytes[..stop.unwrap_or(bytes.len())]);
                self.line += u64::from(byte == Some(b'\n'));
                self.mode = Mode::BlockComment { mark, after_star: byte == Some(b'*'), line };
                return stop.map_or(bytes.len(), |at| at + 1);
            }
            (Mode::String, b'\n') => {
                self.end_statement(Some(OPEN_STRING), emit);
                self.mode = Mode::Code;
                return 0;
            }
            (Mode::String, b'"') => {
                self.push("\"");
                self.word_start = self.text.len();
                self.mode = Mode::Code;
            }
            (Mode::String, _) => {
                let length = memchr::memchr2(b'"', b'\n', bytes).unwrap_or(bytes.len());
                self.push(&rest[..length]);
                return length;
            }
        }
        1
    }

    fn count_statements(&mut self, comment: &[u8]) {
        for at in memchr::memchr2_iter(b'=', b';', comment) {
            let (after_equals, count) = self.commented;
            self.commented = (comment[at] == b'=', count + u64::from(after_equals && comment[at] == b';'));
        }
    }

    /// A banner such as `#***` opens a comment too, and whoever wrote it may not know.
    fn close_comment(&mut self, line: u64) {
        if let (_, count @ 1..) = std::mem::take(&mut self.commented) {
            let end = self.line;
            self.notes
                .add(line, format_args!("the comment from here to line {end} holds {count} statement(s), not run"));
        }
        self.mode = Mode::Code;
    }

    fn mark(&mut self, mark: &str, emit: &mut impl FnMut(Row<'_>)) {
        match (mark.as_bytes()[0], self.place) {
            (b'\n', place) => {
                self.push_blank();
                self.line += 1;
                if place == Place::Outside && !self.text.is_empty() {
                    if self.numbers.is_empty() && !self.text.contains(['=', ';', '{', '}', '[']) {
                        self.notes.title(self.first_line);
                        self.text.clear();
                    } else {
                        self.end_statement(Some(OUTSIDE), emit);
                    }
                }
                self.next_statement = self.has_equals.then_some((self.text.len(), self.line));
            }
            (opening @ (b'/' | b'#'), _) => self.mode = Mode::Opening(opening),
            (b'"', _) => {
                self.push(mark);
                self.mode = Mode::String;
            }
            (b'{' | b';', Place::Head(line)) => self.open_testcase(line, mark == "{", emit),
            (b';', Place::Body(_)) if !self.text.is_empty() => self.end_statement(None, emit),
            (b';', _) if self.text.is_empty() => {}
            (b'}', Place::Body(_)) if self.text.is_empty() => self.close_testcase(),
            (b'=', Place::Body(_)) => {
                if !self.text.ends_with('<') {
                    self.cut_at_lost_semicolon(emit);
                }
                self.push(mark);
                self.has_equals = true;
            }
            _ => self.push(mark),
        }
    }

    fn push(&mut self, more: &str) {
        if self.text.is_empty() {
            self.first_line = self.line;
        }
        push_capped(&mut self.text, more);
    }

    fn push_blank(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with(' ') {
            self.push(" ");
        }
        self.word_start = self.text.len();
    }

    /// The word `testcase` starts a testcase wherever it stands, unless it is the name of one.
    fn end_word(&mut self, emit: &mut impl FnMut(Row<'_>)) {
        let is_name = self.word_start == 0 && matches!(self.place, Place::Head(_));
        if !is_name && self.text[self.word_start..].eq_ignore_ascii_case("testcase") {
            self.text.truncate(self.word_start);
            self.abandon_testcase(emit);
            self.place = Place::Head(self.line);
        }
    }

    fn cut_at_lost_semicolon(&mut self, emit: &mut impl FnMut(Row<'_>)) {
        if let Some((at, line)) = self.next_statement.filter(|&(at, _)| at < self.text.len()) {
            let next = self.text.split_off(at);
            self.end_statement(Some(NO_SEMICOLON), emit);
            (self.text, self.first_line) = (next, line);
        }
    }

    fn open_testcase(&mut self, line: u64, has_brace: bool, emit: &mut impl FnMut(Row<'_>)) {
        let text = self.text.trim_ascii_end();
        let name = text.split(' ').next().unwrap_or_default();
        let usable = (1..=MAX_NAME_BYTES).contains(&name.len()) && !name.contains(|c: char| c.is_control() || c == '"');
        let well_formed = usable && has_brace && name == text;
        // The statements of a testcase with a broken head still run.
        let name = if usable { name } else { "unnamed" }.to_owned();
        if well_formed {
            self.text.clear();
        } else {
            self.first_line = line;
            self.end_statement(Some(BAD_HEAD), emit);
        }
        self.number = self.numbers.remove(&name).unwrap_or(0);
        (self.testcase, self.place) = (name, Place::Body(line));
    }

    fn close_testcase(&mut self) {
        self.numbers.insert(std::mem::take(&mut self.testcase), self.number);
        self.place = Place::Outside;
    }

    /// Reports what is still open when another testcase starts or the file ends.
    fn abandon_testcase(&mut self, emit: &mut impl FnMut(Row<'_>)) {
        match self.place {
            Place::Outside if self.text.is_empty() => {}
            Place::Outside => self.end_statement(Some(OUTSIDE), emit),
            Place::Head(line) => {
                self.first_line = line;
                self.end_statement(Some(BAD_HEAD), emit);
            }
            Place::Body(line) => {
                let closed = self.text.trim_ascii_end().ends_with('}') || self.text.len() > MAX_ROW_BYTES;
                if !self.text.is_empty() {
                    self.end_statement(Some(NO_SEMICOLON), emit);
                }
                if !closed {
                    self.first_line = line;
                    self.end_statement(Some(OPEN_TESTCASE), emit);
                }
                self.close_testcase();
            }
        }
        self.word_start = 0;
    }

    fn end_statement(&mut self, fault: Option<&str>, emit: &mut impl FnMut(Row<'_>)) {
        let (text, too_long) = within_limit(&self.text);
        let testcase = matches!(self.place, Place::Body(_)).then(|| {
            self.number += 1;
            (self.testcase.as_str(), self.number)
        });
        // Outside a testcase the line is the id, so each such diagnostic must be on a later line than the last.
        let repeated = testcase.is_none() && self.first_line <= self.last_line_id;
        if testcase.is_none() {
            self.last_line_id = self.last_line_id.max(self.first_line);
        }
        if !repeated {
            emit(Row { format: RowFormat::Itl, line: self.first_line, text, testcase, fault: too_long.or(fault) });
        }
        self.text.clear();
        (self.word_start, self.has_equals, self.next_statement) = (0, false, None);
    }
}
