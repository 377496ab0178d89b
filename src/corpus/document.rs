//! Rows that own their text, and the strict reader.

use std::ops::Range;

use super::case::BINARY64_BOUNDS;
use super::{Case, Diagnostic, Erratum, FormatError, Function, Row, RowFormat, Splitter};

/// A list of rows: a whole file, or a stretch of one.
#[derive(Clone, Debug, Default)]
pub struct Document {
    text: String,
    rows: Vec<Stored>,
}

/// A [`Row`] whose strings lie in the document's text, one after another.
#[derive(Clone, Debug)]
struct Stored {
    format: RowFormat,
    line: u64,
    text: Range<usize>,
    testcase_end: usize,
    fault_end: usize,
    number: u64,
}

/// A row that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadRow {
    /// Its id.
    pub id: String,
    /// Its line.
    pub line: u64,
    /// What is wrong with it.
    pub diagnostic: Diagnostic,
}

/// Why the strict reader gave no document.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// The format cannot be told.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// These rows cannot be read.
    #[error("{}", .0.iter().map(|row| format!("line {}: {}", row.line, row.diagnostic)).collect::<Vec<_>>().join("\n"))]
    Diagnostics(Vec<BadRow>),
}

impl Document {
    /// Splits a file into rows, readable or not. `function` serves the data_check format.
    pub fn read(file: impl AsRef<[u8]>, function: Option<Function>) -> Result<Self, FormatError> {
        let mut document = Self::default();
        Splitter::new(function).split(file.as_ref(), &mut |row| document.push(row))?;
        Ok(document)
    }

    /// The document if every row can be read, as published or as an erratum corrects it; otherwise all that cannot.
    pub fn read_strict(file: impl AsRef<[u8]>, function: Option<Function>) -> Result<Self, ReadError> {
        let document = Self::read(file, function)?;
        let bad_row = |row: Row<'_>| {
            let diagnostic = Case::read(&row, BINARY64_BOUNDS).err().filter(|_| Erratum::correct(&row).is_none())?;
            Some(BadRow { id: row.id(), line: row.line, diagnostic })
        };
        let bad_rows: Vec<_> = document.rows().filter_map(bad_row).collect();
        if bad_rows.is_empty() { Ok(document) } else { Err(ReadError::Diagnostics(bad_rows)) }
    }

    /// Adds a row.
    pub fn push(&mut self, row: Row<'_>) {
        let (testcase, number) = row.testcase.unwrap_or_default();
        let start = self.text.len();
        let [text_end, testcase_end, fault_end] = [row.text, testcase, row.fault.unwrap_or_default()].map(|part| {
            self.text.push_str(part);
            self.text.len()
        });
        let text = start..text_end;
        self.rows.push(Stored { format: row.format, line: row.line, text, testcase_end, fault_end, number });
    }

    /// The rows, in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        let part = |range: Range<usize>| (!range.is_empty()).then(|| &self.text[range]);
        self.rows.iter().map(move |row| Row {
            format: row.format,
            line: row.line,
            text: &self.text[row.text.clone()],
            testcase: part(row.text.end..row.testcase_end).map(|name| (name, row.number)),
            fault: part(row.testcase_end..row.fault_end),
        })
    }

    /// How many bytes of text it holds.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }
}
