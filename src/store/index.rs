//! Reads an index in place, so that a process that runs one row touches a few pages of it.
//!
//! A list is a table of little-endian `u32` offsets, of the start of each item and of the end, then the items.
//! An index is the list (folder, manifest, list of paths, list of files); the paths lie together, so that finding one
//! touches one page. A file is the list (SHA-256, list of records, the records' positions in order of id, notes). A
//! record is five lines: id, line number, format (after `T` if the row is in a testcase, else `L`), fault and text.
//! An index is only read by the build that wrote it, so the layout may change freely.

use std::fmt;

use crate::corpus::{Row, RowFormat};

const MALFORMED: &str = "the index comes from this version's `expand`";

#[derive(Clone, Copy)]
struct List(&'static [u8]);

impl List {
    fn offset(self, at: usize) -> usize {
        u32::from_le_bytes(self.0.as_chunks().0[at]) as usize
    }

    fn len(self) -> usize {
        self.offset(0) / 4 - 1
    }

    fn get(self, at: usize) -> &'static [u8] {
        &self.0[self.offset(at)..self.offset(at + 1)]
    }

    fn text(self, at: usize) -> &'static str {
        str::from_utf8(self.get(at)).expect(MALFORMED)
    }
}

/// The rows of a folder, split once and then read in place.
#[derive(Clone, Copy)]
pub struct Index(List);

impl Index {
    /// The index in these bytes, which [`expand`](super::expand) wrote.
    pub const fn new(bytes: &'static [u8]) -> Self {
        Self(List(bytes))
    }

    /// The folder, as the suite or the build script named it.
    pub fn folder(self) -> &'static str {
        self.0.text(0)
    }

    /// The text of the folder's manifest; empty if it has none.
    pub fn manifest(self) -> &'static str {
        self.0.text(1)
    }

    /// The files, in order of path.
    pub fn files(self) -> impl Iterator<Item = IndexedFile> {
        let (paths, files) = (List(self.0.get(2)), List(self.0.get(3)));
        (0..files.len()).map(move |at| IndexedFile { path: paths.text(at), parts: List(files.get(at)) })
    }
}

/// One file of an [`Index`].
#[derive(Clone, Copy)]
pub struct IndexedFile {
    path: &'static str,
    parts: List,
}

impl IndexedFile {
    /// Its path under the folder.
    pub fn path(self) -> &'static str {
        self.path
    }

    /// The SHA-256 of its bytes.
    pub fn sha256(self) -> &'static str {
        self.parts.text(0)
    }

    /// What the splitter said of text that gave no row.
    pub fn notes(self) -> impl Iterator<Item = &'static str> {
        self.parts.text(3).lines()
    }

    /// Its rows, in order.
    pub fn rows(self) -> impl ExactSizeIterator<Item = Row<'static>> {
        // Reading a format costs more than the rest of a record, and it seldom changes within a file.
        let mut last = None;
        self.records().map(move |record| {
            Self::row_with(record, |tag| match last {
                Some((known, format)) if known == tag => format,
                _ => last.insert((tag, format_of(tag))).1,
            })
        })
    }

    pub(crate) fn records(self) -> impl ExactSizeIterator<Item = &'static str> {
        let records = List(self.parts.get(1));
        (0..records.len()).map(move |at| records.text(at))
    }

    /// The record with this id, by binary search.
    #[cfg(feature = "harness")]
    pub(crate) fn find(self, id: &str) -> Option<&'static str> {
        let record = |position: &[u8; 4]| List(self.parts.get(1)).text(u32::from_le_bytes(*position) as usize);
        let by_id = self.parts.get(2).as_chunks().0;
        by_id.binary_search_by(|position| Self::id(record(position)).cmp(id)).ok().map(|at| record(&by_id[at]))
    }

    #[cfg(feature = "harness")]
    pub(crate) fn id(record: &str) -> &str {
        record.split('\n').next().expect(MALFORMED)
    }

    #[cfg(feature = "harness")]
    pub(crate) fn row(record: &str) -> Row<'_> {
        Self::row_with(record, format_of)
    }

    fn row_with<'a>(record: &'a str, read_format: impl FnOnce(&'a str) -> RowFormat) -> Row<'a> {
        let mut lines = record.splitn(5, '\n');
        let [id, line, tag, fault, text] = std::array::from_fn(|_| lines.next().expect(MALFORMED));
        let (place, tag) = tag.split_at(1);
        let format = read_format(tag);
        let testcase = id.rsplit_once(':').filter(|_| place == "T");
        let testcase = testcase.map(|(name, number)| (name, number.trim_end_matches('+').parse().expect(MALFORMED)));
        Row {
            format,
            line: line.parse().expect(MALFORMED),
            text,
            testcase,
            fault: Some(fault).filter(|f| !f.is_empty()),
        }
    }
}

fn format_of(tag: &str) -> RowFormat {
    RowFormat::from_tag(tag).expect(MALFORMED)
}

impl fmt::Debug for Index {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Index").field("folder", &self.folder()).finish_non_exhaustive()
    }
}

impl fmt::Debug for IndexedFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("IndexedFile").field("path", &self.path).finish_non_exhaustive()
    }
}
