//! Reports of a run, as text, JSON, Markdown or JUnit. They are written as the rows are judged, so they hold no row.

mod accuracy;
mod by_operation;
mod json;
mod junit;
mod markdown;
mod reasons;
pub(crate) mod rows;
#[cfg(feature = "harness")]
pub(crate) mod snapshot;

use std::io::{self, Seek, Write};

pub use accuracy::Accuracy;
use by_operation::ByOperation;
use reasons::Reasons;
use serde_json::json;
use tempfile::SpooledTempFile;

use crate::corpus::Row;
use crate::corpus::split::excerpt;
use crate::judge::difference::message;
use crate::judge::{Counts, Outcome, Verdict};

/// How much of a file's JUnit cases is held in memory until its counts, which stand before them, are known.
const HELD_BYTES: usize = 1 << 22;

/// The form of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Style {
    /// Each problem, the counts of each file that ran, and a summary.
    #[default]
    Text,
    /// One JSON object, with every row that did not pass.
    Json,
    /// Tables of operation against outcome, and of the greatest errors.
    Markdown,
    /// JUnit's XML, with a test case for each row.
    Junit,
}

/// A row that did not pass, in full: where it is, what is wrong, and the row itself.
pub fn describe(path: &str, row: &Row<'_>, verdict: &Verdict) -> String {
    let (headline, details) = verdict.message.split_at(verdict.message.find('\n').unwrap_or(verdict.message.len()));
    let headline =
        format!("{}:{}: {}: {}: {headline}", excerpt(path, 4096), row.line, row.id(), verdict.outcome.label());
    message(&headline, (!row.text.is_empty()).then(|| ("row", row.excerpt().into_owned()))) + details
}

/// Text with its control characters, but for line ends, made visible, so that no terminal obeys them.
pub fn printable(text: &str) -> String {
    text.split('\n').map(|line| excerpt(line, usize::MAX)).collect::<Vec<_>>().join("\n")
}

/// What is summed over rows.
#[derive(Debug, Default)]
struct Sums {
    counts: Counts,
    by_operation: ByOperation,
    reasons: Reasons,
    accuracy: Accuracy,
}

/// A stretch of one file's rows, made ready to print. Threads each make their own, and one [`Report`] joins them.
#[derive(Debug)]
pub struct Section {
    style: Style,
    strict_supported: bool,
    sums: Sums,
    rows: String,
}

impl Section {
    /// An empty section. If `strict_supported`, an unsupported row is a problem, and text shows each.
    pub fn new(style: Style, strict_supported: bool) -> Self {
        Self { style, strict_supported, sums: Sums::default(), rows: String::new() }
    }

    /// Adds a row of the file at `path`.
    pub fn add(&mut self, path: &str, row: &Row<'_>, verdict: &Verdict) {
        self.sums.counts.add(verdict);
        self.sums.accuracy.add(path, row, verdict);
        if verdict.outcome == Outcome::Unsupported {
            self.sums.reasons.add(&verdict.message, 1);
        }
        match (self.style, verdict.outcome) {
            (Style::Markdown, _) => self.sums.by_operation.add(row, verdict),
            (Style::Junit, _) => self.rows += &junit::case(path, row, verdict, self.strict_supported),
            (_, Outcome::Passed) => {}
            (Style::Text, Outcome::Unsupported) if !self.strict_supported => {}
            (Style::Text, _) if verdict.known => {}
            (Style::Text, _) => self.rows.extend([&describe(path, row, verdict), "\n"]),
            (Style::Json, _) => self.rows.extend([&json::problem(row, verdict), "\n"]),
        }
    }
}

/// A report in progress. For each file call [`start_file`](Self::start_file), [`section`](Self::section) any number of
/// times, and [`end_file`](Self::end_file). Whatever keeps the run from succeeding shows in it, in every style.
pub struct Report {
    out: Box<dyn Write>,
    style: Style,
    strict_supported: bool,
    files: u64,
    path: String,
    file: Counts,
    /// The last file's counts as text. If it is the only file, they are the report's last line.
    file_line: String,
    held: SpooledTempFile,
    json: json::Writer,
    sums: Sums,
    notes: Vec<String>,
    complaints: Vec<String>,
}

impl std::fmt::Debug for Report {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Report")
            .field("style", &self.style)
            .field("counts", &self.counts())
            .finish_non_exhaustive()
    }
}

impl Report {
    /// A report that is written to `out`.
    pub fn new(style: Style, out: Box<dyn Write>) -> Self {
        let (strict_supported, files, path, file, file_line, sums, notes, complaints) = Default::default();
        let (held, mut json) = (SpooledTempFile::new(HELD_BYTES), json::Writer::default());
        json.open_object();
        json.open_array("files");
        Self { out, style, strict_supported, files, path, file, file_line, held, json, sums, notes, complaints }
    }

    /// The counts so far.
    pub fn counts(&self) -> Counts {
        self.sums.counts
    }

    /// The errors so far.
    pub fn accuracy(&self) -> &Accuracy {
        &self.sums.accuracy
    }

    /// The causes so far, beside its rows, for which the run does not succeed.
    pub fn complaints(&self) -> &[String] {
        &self.complaints
    }

    /// Adds such a cause.
    pub fn complain(&mut self, text: impl std::fmt::Display) {
        self.complaints.push(printable(&text.to_string()));
    }

    /// Adds something that the reader should know, and that does not fail the run.
    pub fn note(&mut self, text: impl std::fmt::Display) {
        self.notes.push(printable(&text.to_string()));
    }

    /// Starts a file.
    pub fn start_file(&mut self, path: &str) -> io::Result<()> {
        let line = self.line_among_files();
        self.out.write_all(line.as_bytes())?;
        (self.path, self.file) = (path.to_owned(), Counts::default());
        self.files += 1;
        match self.style {
            Style::Json => {
                self.json.open_object();
                self.json.members(json!({ "path": path }));
                self.json.open_array("problems");
                Ok(())
            }
            Style::Junit if self.files == 1 => self.out.write_all(junit::START.as_bytes()),
            Style::Text | Style::Markdown | Style::Junit => Ok(()),
        }
    }

    /// Takes the last file's counts, unless all its rows are unsupported: most files' are, and would bury the failures.
    fn line_among_files(&mut self) -> String {
        let line = std::mem::take(&mut self.file_line);
        if self.file.unsupported < self.file.total { line } else { String::new() }
    }

    /// Adds the file's next rows.
    pub fn section(&mut self, Section { strict_supported, sums, rows, .. }: Section) -> io::Result<()> {
        self.strict_supported |= strict_supported;
        self.file += sums.counts;
        self.sums.counts += sums.counts;
        self.sums.by_operation.merge(sums.by_operation);
        self.sums.reasons.merge(&sums.reasons);
        self.sums.accuracy.merge(sums.accuracy);
        match self.style {
            _ if rows.is_empty() => Ok(()),
            Style::Junit => self.held.write_all(rows.as_bytes()),
            Style::Json => {
                rows.lines().for_each(|problem| self.json.element(problem));
                self.out.write_all(self.json.take().as_bytes())
            }
            Style::Text | Style::Markdown => self.out.write_all(rows.as_bytes()),
        }
    }

    /// Ends a file, with the `error` that kept all or part of it from being read.
    pub fn end_file(&mut self, error: Option<&str>) -> io::Result<()> {
        let path = excerpt(&self.path, 4096).into_owned();
        error.into_iter().for_each(|error| self.complain(format_args!("{path}: {error}")));
        match self.style {
            Style::Text if self.file.total > 0 => {
                self.file_line = format!("{path}: {}\n", self.file);
                Ok(())
            }
            Style::Json => {
                self.json.close();
                self.json.members(json!(self.file));
                error.into_iter().for_each(|error| self.json.members(json!({ "error": error })));
                self.json.close();
                self.out.write_all(self.json.take().as_bytes())
            }
            Style::Junit => {
                self.out.write_all(junit::suite_start(&path, self.file, self.strict_supported).as_bytes())?;
                let mut cases = std::mem::replace(&mut self.held, SpooledTempFile::new(HELD_BYTES));
                cases.rewind()?;
                io::copy(&mut cases, &mut self.out)?;
                self.out.write_all(junit::SUITE_END.as_bytes())
            }
            Style::Text | Style::Markdown => Ok(()),
        }
    }

    /// Says that the failures so far have just been written to a list, and so are known.
    pub fn know_failures(&mut self) {
        self.sums.counts.known = self.sums.counts.failed;
    }

    /// Ends the report, saying what the engine does not claim. Returns whether the run succeeded.
    pub fn finish(mut self, not_compared: &[String]) -> io::Result<bool> {
        let counts = self.counts();
        if counts.executable == 0 && counts.unsupported > 0 {
            self.complain("no row ran: all that could be read are unsupported");
        } else if self.strict_supported && counts.unsupported > 0 {
            self.complain(format_args!("{} row(s) are unsupported, and the run allows none", counts.unsupported));
        }
        let success = self.complaints.is_empty() && counts.succeeded(self.strict_supported);
        let last_file = if self.files == 1 { std::mem::take(&mut self.file_line) } else { self.line_among_files() };
        let (sums, notes, complaints) = (&self.sums, &self.notes, &self.complaints);
        let text = match self.style {
            Style::Text => {
                let complaints: String = complaints.iter().map(|text| format!("error: {text}\n")).collect();
                let summary = self.summary(not_compared) + &complaints;
                match self.files {
                    1 => summary + &last_file,
                    0 => format!("{summary}{counts}\n"),
                    files => format!("{last_file}{summary}{files} files: {counts}\n"),
                }
            }
            Style::Markdown => self.markdown(not_compared),
            Style::Json => {
                self.json.close();
                self.json.members(json!(counts));
                self.json.members(json!({
                    "success": success,
                    "complaints": complaints,
                    "notes": notes,
                    "not_compared": not_compared,
                    "unsupported_reasons": sums.reasons,
                    "accuracy": sums.accuracy.lines(),
                }));
                self.json.close();
                self.json.take() + "\n"
            }
            Style::Junit => {
                let start = if self.files == 0 { junit::START } else { "" };
                [start, &junit::run_suite(complaints, &self.summary(not_compared)), junit::END].concat()
            }
        };
        self.out.write_all(text.as_bytes())?;
        self.out.flush().map(|()| success)
    }

    fn summary(&self, not_compared: &[String]) -> String {
        let mut text = self.sums.accuracy.text(true);
        text.extend(self.sums.reasons.lines().iter().map(|(count, reason)| format!("{count} unsupported: {reason}\n")));
        text.extend(self.notes.iter().map(|note| format!("note: {note}\n")));
        text.extend(not_compared_sentence(not_compared));
        text
    }

    fn markdown(&self, not_compared: &[String]) -> String {
        let Sums { counts, by_operation, reasons, accuracy } = &self.sums;
        let mut text = by_operation.markdown();
        if counts.known > 0 {
            text += &format!("\nThe known failures list {} of the {} rows that failed.\n", counts.known, counts.failed);
        }
        text += &markdown::list("**The run did not succeed:**", &self.complaints);
        let errors = accuracy.cells(true);
        if !errors.is_empty() {
            text += &format!("\n{}|---|---|---|--:|--:|---|\n", markdown::row(accuracy::HEAD));
            text.extend(errors.iter().map(|cells| markdown::row(cells.iter().map(|cell| markdown::escape(cell)))));
        }
        text += &markdown::list(
            "Unsupported rows:",
            reasons.lines().iter().map(|(count, reason)| format!("{count}: {reason}")),
        );
        text += &markdown::list("Notes:", &self.notes);
        text.extend(not_compared_sentence(not_compared).map(|sentence| format!("\n{sentence}")));
        text
    }
}

fn not_compared_sentence(not_compared: &[String]) -> Option<String> {
    (!not_compared.is_empty()).then(|| format!("Not compared: {}.\n", not_compared.join(", ")))
}
