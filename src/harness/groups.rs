//! Tests that each run many rows, for an engine that is slow to start, or a corpus too great for a process a row.

use std::collections::BTreeMap;

use libtest_mimic::{Failed, Trial};

use super::suite::Suite;
use super::{Group, rows, watch};
use crate::corpus::Row;
use crate::judge::{Counts, Observed, Outcome};
use crate::store::IndexedFile;

pub(super) const PREFIX: &str = "rows::";

/// A group's failure shows this many rows in full, and names the others.
const MOST_SHOWN: usize = 20;

fn key(group: Group, file: IndexedFile, row: &Row<'_>) -> std::borrow::Cow<'static, str> {
    match group {
        Group::Function => row.operation_name().unwrap_or("(unreadable)".into()),
        Group::File | Group::Row => file.path().into(),
    }
}

/// The groups' tests, or only the one with the `exact` name. With `may_skip`, one of which no row would run is skipped.
pub(super) fn trials(suite: &'static Suite, exact: Option<&str>, may_skip: bool) -> Result<Vec<Trial>, String> {
    let group = suite.settings.group;
    let wanted = |key: &str| exact.is_none_or(|name| name.strip_prefix(PREFIX) == Some(key));
    let mut groups = BTreeMap::<_, Vec<(IndexedFile, Vec<Row<'static>>)>>::new();
    for file in suite.files().filter(|file| group == Group::Function || wanted(file.path())) {
        for (key, row) in file.rows().map(|row| (key(group, file, &row), row)).filter(|(key, _)| wanted(key)) {
            match groups.entry(key).or_default() {
                files if files.last().is_none_or(|(last, _)| last.path() != file.path()) => {
                    files.push((file, vec![row]))
                }
                files => files.last_mut().into_iter().for_each(|(_, rows)| rows.push(row)),
            }
        }
    }
    Result::from_iter(groups.into_iter().map(|(key, files)| {
        let mut rows = files.iter().flat_map(|(file, rows)| rows.iter().map(|row| (file.path(), row)));
        let is_supported =
            |judge: &mut _| rows.any(|(path, row)| suite.known().unsupported(judge, path, row).is_none());
        let skipped = may_skip && !suite.with_judge(false, is_supported)?;
        Ok(Trial::test([PREFIX, &key].concat(), move || watch::to_the_end(|| run(suite, &files)))
            .with_ignored_flag(skipped))
    }))
}

fn run(suite: &Suite, files: &[(IndexedFile, Vec<Row<'static>>)]) -> Result<(), Failed> {
    let mut judge = suite.judge(true)?;
    let (mut counts, mut failures) = (Counts::default(), Vec::new());
    for (file, rows) in files {
        let (path, known) = (file.path(), suite.known());
        // As when each row is a test: what the claims leave out is skipped, and what the engine then refuses fails.
        let rows: Vec<_> = rows.iter().copied().filter(|row| known.unsupported(&judge, path, row).is_none()).collect();
        known.run_all(&mut judge, path, rows.into_iter(), &mut Observed::default(), |row, verdict| {
            counts.add(verdict);
            if verdict.outcome != Outcome::Passed && !verdict.known {
                let name = format!("{}{path}/{}", rows::PREFIX, row.id());
                failures.push(if failures.len() < MOST_SHOWN {
                    rows::failure(suite, &name, path, row, verdict)
                } else {
                    name
                });
            }
        });
        if judge.gave_up().is_some() {
            break;
        }
    }
    failures.extend(super::end(&mut judge).err());
    failures.extend((counts.total == 0).then(|| "no row of this group is supported".to_owned()));
    if failures.is_empty() { Ok(()) } else { Err(format!("{}\n{counts}", failures.join("\n")).into()) }
}
