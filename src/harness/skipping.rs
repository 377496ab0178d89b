//! Which rows are skipped. nextest asks this of every row before it runs any, often in a build with no optimisation, so
//! as few rows as possible are read for it.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::suite::Suite;
use crate::corpus::Row;
use crate::judge::Judge;
use crate::store::{IndexedFile, Manifest};

/// Consecutive rows of a file that have one operation.
pub(super) struct Stretch {
    pub(super) file: IndexedFile,
    pub(super) first: Row<'static>,
    pub(super) records: Vec<&'static str>,
}

/// All the rows of a file. The id of a float row starts with its operation, so only the first of a stretch is looked at.
pub(super) fn stretches(file: IndexedFile) -> impl Iterator<Item = Stretch> {
    let mut all = file.records().peekable();
    std::iter::from_fn(move || {
        let record = all.next()?;
        let (first, mut records) = (IndexedFile::row(record), vec![record]);
        if let Some(start) = IndexedFile::id(record).split_inclusive(':').next().filter(|_| first.testcase.is_none()) {
            records.extend(std::iter::from_fn(|| all.next_if(|next| IndexedFile::id(next).starts_with(start))));
        }
        Some(Stretch { file, first, records })
    })
}

/// Whether a file is one that lastbit pins itself, and so has no unreadable row. Such a row is never skipped.
fn is_readable(file: IndexedFile) -> bool {
    static PINNED: LazyLock<HashSet<String>> =
        LazyLock::new(|| Manifest::bundled().into_iter().flat_map(|it| it.files).map(|pin| pin.sha256).collect());
    PINNED.contains(file.sha256())
}

impl Stretch {
    /// Each record, and whether its row is skipped.
    pub(super) fn sorted<'a>(
        &'a self,
        suite: &'a Suite,
        judge: &'a Judge,
    ) -> impl Iterator<Item = (&'static str, bool)> + 'a {
        let all_are = judge.lacks_operation(&self.first) && is_readable(self.file);
        let is_skipped = move |record| {
            all_are || suite.known().unsupported(judge, self.file.path(), &IndexedFile::row(record)).is_some()
        };
        self.records.iter().map(move |&record| (record, is_skipped(record)))
    }

    pub(super) fn any_runs(&self, suite: &Suite, judge: &Judge) -> bool {
        self.sorted(suite, judge).any(|(_, is_skipped)| !is_skipped)
    }
}

/// Whether any row of these files would run. This evaluates nothing.
pub(super) fn any_runs(suite: &Suite, files: impl Iterator<Item = IndexedFile>) -> Result<bool, String> {
    suite.with_judge(false, |judge| files.flat_map(stretches).any(|stretch| stretch.any_runs(suite, judge)))
}
