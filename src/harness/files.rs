//! The tests of whole files and of the whole suite: snapshots, the known-failures list, and that any row runs.

use libtest_mimic::{Failed, Trial};

use super::suite::Suite;
use super::watch;
use crate::judge::{Observed, Outcome};
use crate::report::snapshot::Snapshot;
use crate::store::IndexedFile;

pub(super) const SNAPSHOT: &str = "snapshot::";
const SOME_ROW_RUNS: &str = "some_row_runs";

/// The name that insta is given for a file's snapshot.
pub(super) fn snapshot_name(file: IndexedFile) -> String {
    file.path().replace(['/', '\\'], "__")
}

fn has_snapshot(suite: &Suite, file: IndexedFile) -> bool {
    let name = format!("{}__{}.snap", suite.settings.caller.module.replace("::", "__"), snapshot_name(file));
    suite.settings.snapshots().join(name).exists()
}

/// A file's snapshot test. With `may_skip`, it is skipped if none of the file's rows would run, and none ever did.
pub(super) fn snapshot_trial(suite: &'static Suite, file: IndexedFile, may_skip: bool) -> Result<Trial, String> {
    let name = [SNAPSHOT, file.path()].concat();
    if may_skip && !has_snapshot(suite, file) && !suite.any_is_supported(std::iter::once(file))? {
        let reason = format!("no row of {} is supported, so it has no snapshot", file.path());
        return Ok(super::verdict(name, Some(reason)).with_ignored_flag(true));
    }
    Ok(Trial::test(name, move || watch::to_the_end(|| snapshot(suite, file))))
}

fn snapshot(suite: &Suite, file: IndexedFile) -> Result<(), Failed> {
    let mut judge = suite.judge(true)?;
    let mut snapshot = Snapshot::default();
    suite.known().run_all(&mut judge, file.path(), file.rows(), &mut Observed::default(), |row, verdict| {
        snapshot.add(row, verdict, || suite.known().skips(file.path(), row).is_some());
    });
    super::end(&mut judge)?;
    let counts = snapshot.counts();
    if counts.unsupported == counts.total && !has_snapshot(suite, file) {
        // The engine refused what it claims, and each of those rows' tests says so.
        return Err(format!("no row of {} ran: the engine refused each that it claims", file.path()).into());
    }
    let text = snapshot.text(&judge.not_compared(), file.notes());
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(suite.settings.snapshots());
    settings.bind(|| (suite.settings.caller.assert_snapshot)(&snapshot_name(file), &text, file.path()));
    Ok(())
}

pub(super) fn known_failures_trial(suite: &'static Suite) -> Trial {
    Trial::test("known_failures", || {
        let mut observed = Observed::default();
        for file in suite.files() {
            file.rows().for_each(|row| suite.known().observe(file.path(), &row, &mut observed));
        }
        let stale = suite.known().stale(&observed, &suite.scope());
        if stale.is_empty() { Ok(()) } else { Err(format!("in the known failures:\n{}", stale.join("\n")).into()) }
    })
}

/// Skipped tests do not fail a run, so a suite whose every row is unsupported needs one that does.
pub(super) fn some_row_runs_trial(suite: &'static Suite) -> Trial {
    Trial::test(SOME_ROW_RUNS, || {
        let mut judge = suite.judge(true)?;
        let mut rows = suite.files().flat_map(|file| file.rows().map(move |row| (file.path(), row)));
        let mut first_reason = None;
        let ran = rows.any(|(path, row)| {
            let verdict = suite.known().run(&mut judge, path, &row, &mut Observed::default());
            first_reason.get_or_insert(verdict.message);
            matches!(verdict.outcome, Outcome::Passed | Outcome::Failed(_))
        });
        super::end(&mut judge)?;
        let table = format!("cargo test {} -- --markdown", suite.settings.cargo_target());
        let complaint = || {
            format!("no row runs; for the first, {}. `{table}` gives every reason", first_reason.unwrap_or_default())
        };
        if ran { Ok(()) } else { Err(complaint().into()) }
    })
}
