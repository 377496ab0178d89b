//! The row tests. datatest-stable runs them from a folder in memory, which holds only the rows that were asked for.

use std::fmt;
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;

use include_dir::{Dir, DirEntry, File};
use libtest_mimic::{Arguments, Trial};

use super::outcome::{self, row_failure};
use super::suite::Suite;
use super::watch::Watchdog;
use crate::judge::known::Observed;
use crate::judge::{Class, Outcome, Verdict};
use crate::store::IndexedFile;

/// How datatest-stable starts the name of each test of the function `row`.
pub(super) const PREFIX: &str = "row::";

static FOLDER: OnceLock<Vec<DirEntry<'static>>> = OnceLock::new();

datatest_stable::harness! {
    { test = row, root = Dir::new("", FOLDER.get().expect("`run` sets it")), pattern = "" },
}

/// A row that will run: its test's name without the prefix, and its record.
pub(super) struct Runnable(&'static str, &'static str);

impl Runnable {
    /// Its test, for a run that has other kinds too.
    pub(super) fn trial(self) -> Trial {
        Trial::test([PREFIX, self.0].concat(), move || Ok(judge(self.0, self.1)?))
    }
}

/// The row whose test has this name.
pub(super) fn find(files: impl Iterator<Item = IndexedFile>, name: &str) -> Option<(IndexedFile, &'static str)> {
    let id = |file: IndexedFile| name.strip_prefix(PREFIX)?.strip_prefix(file.path())?.strip_prefix('/');
    files.into_iter().find_map(|file| Some((file, file.find(id(file)?)?)))
}

/// The rows that the arguments may select: those to run, and those to skip. datatest-stable cannot mark a test as
/// ignored, so the second kind are trials for its own runner, libtest-mimic.
pub(super) fn select(suite: &'static Suite, arguments: &Arguments) -> Result<(Vec<Runnable>, Vec<Trial>), String> {
    let filter = arguments.filter.as_deref().unwrap_or_default();
    let candidates: Box<dyn Iterator<Item = (IndexedFile, &str)>> = if arguments.exact && !filter.is_empty() {
        Box::new(find(suite.files(), filter).into_iter())
    } else {
        Box::new(suite.files().flat_map(|file| file.records().map(move |record| (file, record))))
    };
    let (mut runnable, mut skipped) = (Vec::new(), Vec::new());
    for (file, record) in candidates {
        let name = [PREFIX, file.path(), "/", IndexedFile::id(record)].concat();
        if !name.contains(filter) {
            continue;
        }
        let reason = suite
            .with_judge(false, |judge| suite.known().unsupported(judge, file.path(), &IndexedFile::row(record)))?;
        match reason {
            Some(reason) => {
                let test = name.clone();
                let verdict = Verdict::new(Outcome::Unsupported, reason);
                let fail = move || Err(explain(&test[PREFIX.len()..], record, &verdict).into());
                skipped.push(Trial::test(name, fail).with_ignored_flag(true));
            }
            None if arguments.ignored => {}
            None => runnable.push(Runnable(&name.leak()[PREFIX.len()..], record)),
        }
    }
    Ok((runnable, skipped))
}

/// Runs the rows, and returns whether none failed.
pub(super) fn run(rows: Vec<Runnable>) -> bool {
    let file = |Runnable(name, record)| DirEntry::File(File::new(name, record.as_bytes()));
    FOLDER.get_or_init(|| rows.into_iter().map(file).collect());
    main() == ExitCode::SUCCESS
}

/// Runs the test of one row with no runner, and returns whether it passed.
pub(super) fn run_alone(test: &str, record: &str) -> bool {
    judge(&test[PREFIX.len()..], record).inspect_err(|failure| eprintln!("{failure}")).is_ok()
}

/// Whether nextest has started this process for one test.
pub(super) fn has_own_process() -> bool {
    std::env::var_os("NEXTEST_EXECUTION_MODE").is_some_and(|mode| mode == "process-per-test")
}

fn row(name: &Path, record: String) -> datatest_stable::Result<()> {
    Ok(judge(&name.to_string_lossy(), &record).map_err(Plain)?)
}

fn judge(name: &str, record: &str) -> Result<(), String> {
    let (suite, row) = (Suite::get(), IndexedFile::row(record));
    let path = path_of(name, record);
    // A row with a process to itself needs no child, unless it is expected to fail and so must survive a crash.
    let alone = has_own_process();
    let isolated = !alone || suite.known().lists(path, &row);
    let _watchdog = (!isolated && suite.settings.can_isolate()).then(|| {
        let (name, record) = (name.to_owned(), record.to_owned());
        Watchdog::start(suite.settings.timeout, move |text| {
            explain(&name, &record, &Verdict::failed(Class::Hang, text))
        })
    });
    let (verdict, ended) = suite.with_judge(isolated, |judge| {
        let verdict = suite.known().run(judge, path, &row, &mut Observed::default());
        (verdict, if alone { outcome::end(judge) } else { Ok(()) })
    })?;
    if verdict.outcome == Outcome::Passed || verdict.known { ended } else { Err(explain(name, record, &verdict)) }
}

fn path_of<'a>(name: &'a str, record: &str) -> &'a str {
    &name[..name.len() - IndexedFile::id(record).len() - 1]
}

fn explain(name: &str, record: &str, verdict: &Verdict) -> String {
    row_failure(Suite::get(), &[PREFIX, name].concat(), path_of(name, record), &IndexedFile::row(record), verdict)
}

/// An error that prints as it is: datatest-stable shows errors with `Debug`.
#[derive(thiserror::Error)]
#[error("{0}")]
struct Plain(String);

impl fmt::Debug for Plain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
