//! The row tests. datatest-stable runs them from a folder in memory, which holds only the rows that were asked for.

use std::cell::RefCell;
use std::fmt;
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};

use include_dir::{Dir, DirEntry, File};
use libtest_mimic::{Arguments, Trial};

use super::suite::Suite;
use crate::corpus::Row;
use crate::judge::difference::message;
use crate::judge::{Class, Judge, Observed, Outcome, Verdict};
use crate::report::describe;
use crate::store::{self, IndexedFile};

/// How datatest-stable starts the name of each test of the function `row`.
pub(super) const PREFIX: &str = "row::";

static FOLDER: OnceLock<Vec<DirEntry<'static>>> = OnceLock::new();

datatest_stable::harness! {
    { test = row, root = Dir::new("", FOLDER.get().expect("`run` sets it")), pattern = "" },
}

/// The rows that the arguments may select: those to run, and those to skip. datatest-stable cannot mark a test as
/// ignored, so the second kind are trials for its own runner, libtest-mimic.
pub(super) fn select(
    suite: &'static Suite,
    arguments: &Arguments,
) -> Result<(Vec<DirEntry<'static>>, Vec<Trial>), String> {
    let filter = arguments.filter.as_deref().unwrap_or_default();
    let candidates: Box<dyn Iterator<Item = (IndexedFile, &str)>> = if arguments.exact && !filter.is_empty() {
        let id = |file: IndexedFile| filter.strip_prefix(PREFIX)?.strip_prefix(file.path())?.strip_prefix('/');
        Box::new(suite.files().filter_map(move |file| Some((file, file.find(id(file)?)?))))
    } else {
        Box::new(suite.files().flat_map(|file| file.records().map(move |record| (file, record))))
    };
    let (mut runnable, mut skipped) = (Vec::new(), Vec::new());
    for (file, record) in candidates {
        let name = [PREFIX, file.path(), "/", IndexedFile::id(record)].concat();
        if !name.contains(filter) {
            continue;
        }
        // The full list has the skipped tests too, so it needs no engine.
        let reason = if arguments.list && !arguments.ignored {
            None
        } else {
            let row = IndexedFile::row(record);
            let unsupported = with_judge(suite, false, |judge| judge.unsupported(&row))?;
            suite.known.skips(file.path(), &row).or(unsupported)
        };
        match reason {
            Some(reason) => {
                let test = name.clone();
                let verdict = Verdict::new(Outcome::Unsupported, reason);
                let fail = move || Err(failure(suite, &test, file.path(), &IndexedFile::row(record), &verdict).into());
                skipped.push(Trial::test(name, fail).with_ignored_flag(true));
            }
            None if arguments.ignored && arguments.list => {}
            None => runnable.push(DirEntry::File(File::new(&name.leak()[PREFIX.len()..], record.as_bytes()))),
        }
    }
    Ok((runnable, skipped))
}

/// Runs or lists the rows, and returns whether none failed.
pub(super) fn run(rows: Vec<DirEntry<'static>>) -> bool {
    FOLDER.get_or_init(|| rows);
    main() == ExitCode::SUCCESS
}

fn with_judge<T>(suite: &Suite, isolated: bool, work: impl FnOnce(&mut Judge) -> T) -> Result<T, String> {
    thread_local! {
        static JUDGES: RefCell<[Option<Judge>; 2]> = const { RefCell::new([None, None]) };
    }
    JUDGES.with_borrow_mut(|judges| {
        let slot = &mut judges[usize::from(isolated && suite.settings.isolate && suite.settings.exec.is_none())];
        let judge = match slot.take() {
            Some(judge) => judge,
            None => suite.judge(isolated)?,
        };
        Ok(work(slot.insert(judge)))
    })
}

fn row(name: &Path, record: String) -> datatest_stable::Result<()> {
    let suite = Suite::get();
    let name = name.to_string_lossy();
    let path = &name[..name.len() - IndexedFile::id(&record).len() - 1];
    let row = IndexedFile::row(&record);
    let explain = |verdict: &Verdict| failure(suite, &format!("{PREFIX}{name}"), path, &row, verdict);

    // A row with a process to itself needs no child, unless it is expected to fail and so must survive a crash.
    let alone = std::env::var_os("NEXTEST_EXECUTION_MODE").is_some_and(|mode| mode == "process-per-test");
    let isolated = !alone || suite.known.lists(path, &row);
    let run = || with_judge(suite, isolated, |judge| suite.known.run(judge, path, &row, &mut Observed::default()));
    let verdict = if isolated || !suite.settings.isolate || suite.settings.exec.is_some() {
        run()
    } else {
        std::thread::scope(|scope| {
            let (_running, finished) = mpsc::channel::<()>();
            let limit = suite.settings.timeout;
            scope.spawn(move || {
                if finished.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                    let headline = format!("no answer within {} s", limit.as_secs_f64());
                    eprintln!("{}", explain(&Verdict::failed(Class::Hang, headline)));
                    std::process::exit(101);
                }
            });
            run()
        })
    };
    match verdict.map_err(Plain)? {
        verdict if verdict.outcome == Outcome::Passed || verdict.known => Ok(()),
        verdict => Err(Plain(explain(&verdict)).into()),
    }
}

fn failure(suite: &Suite, test: &str, path: &str, row: &Row<'_>, verdict: &Verdict) -> String {
    let bundled = store::bundled().files().any(|file| file.path() == path);
    let folder = match suite.settings.testdata {
        Some(index) if !bundled || suite.settings.is_lastbit() => index.folder(),
        _ => concat!("lastbit-", env!("CARGO_PKG_VERSION"), "/testdata"),
    };
    let escaped = test.replace('\\', "\\\\").replace(')', "\\)").replace(',', "\\,");
    let filter = format!("test(={escaped})");
    let filter = shlex::try_quote(&filter).unwrap_or_default();
    let ignored = if verdict.outcome == Outcome::Unsupported { " --run-ignored all" } else { "" };
    let rerun = format!("cargo nextest run -E {filter} {}{ignored}", suite.settings.cargo_target());
    message(&describe(&format!("{folder}/{path}"), row, verdict), [("rerun", rerun)])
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
