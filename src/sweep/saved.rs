//! Adds what a sweep found to a row file.

use std::collections::{HashMap, HashSet};

use crate::corpus::case::BINARY64_BOUNDS;
use crate::corpus::{Case, Document, FormatError, Row, RowFormat};
use crate::judge::TextFile;

/// Why nothing can be added to a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is no row file.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// It has rows of another format, or ends inside a comment or a testcase.
    #[error("it must be empty or hold {0}")]
    Other(&'static str),
}

const HEADER: &str = "Found by `lastbit sweep`: failures, and the input of each greatest error.";

/// The file with those of these ieee rows that it lacks added at its end, so that its rows keep their ids; and how many
/// were added. A row is there if one makes the same call, however it is spelt.
///
/// # Errors
/// If the file has something other than ieee rows and comments.
pub fn add_rows(file: &[u8], rows: &[String]) -> Result<(Vec<u8>, usize), SaveError> {
    let kind = Kind { format: RowFormat::Ieee, name: "ieee rows", comment: "#" };
    kind.add(file, rows, |rows, _| rows.iter().map(|&row| row.to_owned()).collect())
}

/// As [`add_rows`], for ITL statements without their semicolons. The new ones make a testcase of their own.
pub fn add_statements(file: &[u8], statements: &[String]) -> Result<(Vec<u8>, usize), SaveError> {
    let kind = Kind { format: RowFormat::Itl, name: "ITL testcases", comment: "//" };
    kind.add(file, statements, |statements, present| {
        let taken: HashSet<&str> = present.rows().filter_map(|row| Some(row.testcase?.0)).collect();
        let name = (1..).map(|number| format!("sweep_{number}")).find(|name| !taken.contains(name.as_str()));
        let body = statements.iter().map(|statement| format!("    {statement};"));
        let head = format!("testcase {} {{", name.unwrap_or_default());
        [String::new(), head].into_iter().chain(body).chain(["}".to_owned()]).collect()
    })
}

struct Kind {
    format: RowFormat,
    name: &'static str,
    comment: &'static str,
}

impl Kind {
    fn add(
        &self,
        file: &[u8],
        rows: &[String],
        lay_out: impl Fn(&[&str], &Document) -> Vec<String>,
    ) -> Result<(Vec<u8>, usize), SaveError> {
        let (text, other) = (TextFile::read(file), SaveError::Other(self.name));
        let is_remark =
            |line: &[u8]| line.trim_ascii().is_empty() || line.trim_ascii().starts_with(self.comment.as_bytes());
        let present = if text.lines().all(is_remark) { Document::default() } else { Document::read(file, None)? };
        if present.rows().any(|row| row.format != self.format) {
            return Err(other);
        }
        let mut calls: HashSet<String> = present.rows().filter_map(|row| call(&row)).collect();
        let fresh = |text: &&str| {
            let row = Row {
                format: self.format,
                line: 1,
                text,
                testcase: (self.format == RowFormat::Itl).then_some(("sweep", 1)),
                fault: None,
            };
            call(&row).is_none_or(|call| calls.insert(call))
        };
        let added: Vec<&str> = rows.iter().map(String::as_str).filter(fresh).collect();
        if added.is_empty() {
            return Ok((file.to_vec(), 0));
        }
        let lines = lay_out(&added, &present).into_iter().map(String::into_bytes).collect();
        let longer = text.rewrite(&format!("{} {HEADER}", self.comment), HashMap::new(), lines);
        let read_again = Document::read(&longer, None)?;
        let new_rows = read_again.rows().skip(present.rows().len()).map(|row| row.text);
        if new_rows.eq(added.iter().copied()) { Ok((longer, added.len())) } else { Err(other) }
    }
}

/// A row's call, in one spelling.
fn call(row: &Row<'_>) -> Option<String> {
    match Case::read(row, BINARY64_BOUNDS).ok()? {
        Case::Float(case) => {
            let contexts: Vec<_> = case.checks.iter().map(|check| check.context).collect();
            let operands: Vec<_> = case.operands.iter().map(ToString::to_string).collect();
            Some(format!("{:?}", (case.operation, contexts, case.source, operands, case.integer)))
        }
        Case::Interval(case) => {
            let operands: Vec<_> = case.operands.iter().map(ToString::to_string).collect();
            Some(format!("{:?}", (case.operation, operands)))
        }
        Case::Unknown(_) => None,
    }
}
