//! Reports of a run, as text, JSON or Markdown. They are written as the rows are judged, so they hold no row.

mod tally;

use std::io::{self, Write};

use serde_json::json;

pub use tally::Tally;

use crate::corpus::Row;
use crate::corpus::split::excerpt;
use crate::judge::difference::message;
use crate::judge::{Counts, Outcome, Verdict};

/// The form of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Style {
    /// Each problem, then the counts of each file.
    #[default]
    Text,
    /// One JSON object, with every row that did not pass.
    Json,
    /// A table of operation against outcome, with the worst error in ulps.
    Markdown,
}

/// A row that did not pass, in full: where it is, what is wrong, and the row itself.
pub fn describe(path: &str, row: &Row<'_>, verdict: &Verdict) -> String {
    let (headline, details) = verdict.message.split_at(verdict.message.find('\n').unwrap_or(verdict.message.len()));
    let headline =
        format!("{}:{}: {}: {}: {headline}", excerpt(path, 4096), row.line, row.id(), verdict.outcome.label());
    message(&headline, (!row.text.is_empty()).then(|| ("row", row.excerpt().into_owned()))) + details
}

/// A stretch of one file's rows, made ready to print. Threads each make their own, and one [`Report`] joins them.
#[derive(Debug)]
pub struct Section {
    style: Style,
    list_unsupported: bool,
    counts: Counts,
    tally: Tally,
    problems: String,
}

impl Section {
    /// An empty section. Text shows unsupported rows one by one only if `list_unsupported` is set.
    pub fn new(style: Style, list_unsupported: bool) -> Self {
        Self { style, list_unsupported, counts: Counts::default(), tally: Tally::default(), problems: String::new() }
    }

    /// Adds a row of the file at `path`.
    pub fn add(&mut self, path: &str, row: &Row<'_>, verdict: &Verdict) {
        self.counts.add(verdict);
        match (self.style, verdict.outcome) {
            (Style::Markdown, _) => self.tally.add(row, verdict),
            (_, Outcome::Passed) => {}
            (Style::Text, Outcome::Unsupported) if !self.list_unsupported => {}
            (Style::Text, _) if verdict.known => {}
            (Style::Text, _) => self.problems.extend([&describe(path, row, verdict), "\n"]),
            (Style::Json, outcome) => {
                let mut problem =
                    json!({"id": row.id(), "line": row.line, "outcome": outcome.name(), "message": verdict.message});
                if let Outcome::Failed(class) = outcome {
                    problem["class"] = class.name().into();
                    problem["known"] = verdict.known.into();
                }
                self.problems.extend([",\n", &problem.to_string()]);
            }
        }
    }
}

/// A report in progress. For each file call [`start_file`](Self::start_file), [`section`](Self::section) any number of
/// times, and [`end_file`](Self::end_file).
pub struct Report<W> {
    out: W,
    style: Style,
    files: u64,
    path: String,
    file: Counts,
    file_has_problem: bool,
    all: Counts,
    tally: Tally,
}

impl<W: Write> Report<W> {
    /// A report that is written to `out`.
    pub fn new(style: Style, out: W) -> Self {
        let (file, all, tally) = Default::default();
        Self { out, style, files: 0, path: String::new(), file, file_has_problem: false, all, tally }
    }

    /// The counts so far.
    pub fn counts(&self) -> Counts {
        self.all
    }

    /// Starts a file.
    pub fn start_file(&mut self, path: &str) -> io::Result<()> {
        (self.path, self.file, self.file_has_problem) = (path.to_owned(), Counts::default(), false);
        self.files += 1;
        if self.style == Style::Json {
            let lead = if self.files == 1 { "{\"files\":[" } else { "," };
            write!(self.out, "{lead}\n{{\"path\":{},\"problems\":[", json!(path))?;
        }
        Ok(())
    }

    /// Adds the file's next rows.
    pub fn section(&mut self, section: Section) -> io::Result<()> {
        self.file += section.counts;
        self.all += section.counts;
        self.tally.merge(section.tally);
        if section.problems.is_empty() {
            return Ok(());
        }
        let leading_comma = self.style == Style::Json && !std::mem::replace(&mut self.file_has_problem, true);
        self.out.write_all(&section.problems.as_bytes()[usize::from(leading_comma)..])
    }

    /// Ends a file, with the `error` that kept all or part of it from being read.
    pub fn end_file(&mut self, error: Option<&str>) -> io::Result<()> {
        match self.style {
            Style::Text if self.file.total > 0 => writeln!(self.out, "{}: {}", excerpt(&self.path, 4096), self.file),
            Style::Json => self.close_object(self.file, error.map(|error| ("error", json!(error)))),
            _ => Ok(()),
        }
    }

    /// Ends the report, saying what the engine does not claim.
    pub fn finish(mut self, not_compared: &[String]) -> io::Result<()> {
        let note = if not_compared.is_empty() {
            String::new()
        } else {
            format!("Not compared: {}.\n", not_compared.join(", "))
        };
        match self.style {
            Style::Text if self.files == 1 => write!(self.out, "{note}")?,
            Style::Text => writeln!(self.out, "{note}{} files: {}", self.files, self.all)?,
            Style::Markdown if note.is_empty() => write!(self.out, "{}", self.tally.markdown())?,
            Style::Markdown => write!(self.out, "{}\n{note}", self.tally.markdown())?,
            Style::Json => {
                if self.files == 0 {
                    write!(self.out, "{{\"files\":[")?;
                }
                self.close_object(self.all, Some(("not_compared", json!(not_compared))))?;
                writeln!(self.out)?;
            }
        }
        self.out.flush()
    }

    /// Closes the open array, and gives the object that holds it the rest of its keys.
    fn close_object(&mut self, counts: Counts, extra: Option<(&str, serde_json::Value)>) -> io::Result<()> {
        let mut keys = json!(counts);
        if let Some((key, value)) = extra {
            keys[key] = value;
        }
        write!(self.out, "],{}", &keys.to_string()[1..])
    }
}
