//! Tests that each run many rows, for an engine that is slow to start, or a corpus too great for a process a row.

use std::collections::BTreeMap;

use libtest_mimic::{Failed, Trial};

use super::settings::Group;
use super::skipping::{Stretch, stretches};
use super::suite::Suite;
use super::{outcome, rows, watch};
use crate::judge::known::Observed;
use crate::judge::{Counts, Outcome};
use crate::store::IndexedFile;

pub(super) const PREFIX: &str = "rows::";

/// A group's failure shows this many rows in full, and names the others.
const MOST_SHOWN: usize = 20;

/// The groups' tests, or only the one with the `exact` name. With `may_skip`, one of which no row would run is skipped.
pub(super) fn trials(suite: &'static Suite, exact: Option<&str>, may_skip: bool) -> Result<Vec<Trial>, String> {
    let by_function = suite.group == Group::Function;
    let wanted = |key: &str| exact.is_none_or(|name| name.strip_prefix(PREFIX) == Some(key));
    let mut groups = BTreeMap::<_, Vec<Stretch>>::new();
    for stretch in suite.files().filter(|file| by_function || wanted(file.path())).flat_map(stretches) {
        let key = if by_function { stretch.first.operation_label() } else { stretch.file.path().into() };
        if wanted(&key) {
            groups.entry(key).or_default().push(stretch);
        }
    }
    Result::from_iter(groups.into_iter().map(|(key, group)| {
        let skipped = may_skip && !suite.with_judge(false, |judge| group.iter().any(|it| it.any_runs(suite, judge)))?;
        Ok(Trial::test([PREFIX, &key].concat(), move || watch::to_the_end(|| run(suite, &group)))
            .with_ignored_flag(skipped))
    }))
}

fn run(suite: &Suite, group: &[Stretch]) -> Result<(), Failed> {
    let mut judge = suite.judge(true)?;
    let (mut counts, mut failures) = (Counts::default(), Vec::new());
    for of_file in group.chunk_by(|a, b| a.file.path() == b.file.path()) {
        let path = of_file[0].file.path();
        // As when each row is a test: what the claims leave out is skipped, and what the engine then refuses fails.
        let sorted = of_file.iter().flat_map(|stretch| stretch.sorted(suite, &judge));
        let rows: Vec<_> = sorted.filter(|(_, is_skipped)| !is_skipped).map(|(it, _)| IndexedFile::row(it)).collect();
        suite.known().run_all(
            &mut judge,
            path,
            &mut rows.into_iter(),
            &mut Observed::default(),
            &mut |row, verdict| {
                counts.add(verdict);
                if verdict.outcome != Outcome::Passed && !verdict.known {
                    let name = format!("{}{path}/{}", rows::PREFIX, row.id());
                    failures.push(if failures.len() < MOST_SHOWN {
                        outcome::row_failure(suite, &name, path, row, verdict)
                    } else {
                        name
                    });
                }
            },
        );
        if judge.gave_up().is_some() {
            break;
        }
    }
    failures.extend(outcome::end(&mut judge).err());
    failures.extend((counts.total == 0).then(|| "no row of this group is supported".to_owned()));
    if failures.is_empty() { Ok(()) } else { Err(format!("{}\n{counts}", failures.join("\n")).into()) }
}
