//! The tests of whole files and of the whole suite: snapshots, the known-failures list, and that any row runs.

use std::panic::AssertUnwindSafe;

use libtest_mimic::{Failed, Trial};

use super::suite::Suite;
use super::{outcome, skipping, watch};
use crate::judge::Outcome;
use crate::judge::known::Observed;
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
    if may_skip && !has_snapshot(suite, file) && !skipping::any_runs(suite, std::iter::once(file))? {
        let reason = format!("no row of {} is supported, so it has no snapshot", file.path());
        return Ok(outcome::decided(name, Some(reason)).with_ignored_flag(true));
    }
    Ok(Trial::test(name, move || watch::to_the_end(|| snapshot(suite, file))))
}

fn snapshot(suite: &Suite, file: IndexedFile) -> Result<(), Failed> {
    let mut judge = suite.judge(true)?;
    let mut snapshot = Snapshot::default();
    suite.known().run_all(&mut judge, file.path(), &mut file.rows(), &mut Observed::default(), &mut |row, verdict| {
        snapshot.add(row, verdict, || suite.known().skips(file.path(), row).is_some());
    });
    outcome::end(&mut judge)?;
    let counts = snapshot.counts();
    if counts.unsupported == counts.total && !has_snapshot(suite, file) {
        // The engine refused what it claims, and each of those rows' tests says so.
        return Err(format!("no row of {} ran: the engine refused each that it claims", file.path()).into());
    }
    let text = snapshot.text(&judge.not_compared(), file.notes());
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(suite.settings.snapshots());
    let compare =
        || settings.bind(|| (suite.settings.caller.assert_snapshot)(&snapshot_name(file), &text, file.path()));
    // insta prints the difference and panics. Its advice needs cargo-insta, so ours follows.
    std::panic::catch_unwind(AssertUnwindSafe(compare)).map_err(|_| {
        let what = if has_snapshot(suite, file) { "differ from their snapshot" } else { "have no snapshot yet" };
        let accept = format!("INSTA_UPDATE=always cargo nextest run {} {SNAPSHOT}", suite.settings.cargo_target());
        format!(
            "the results of {} {what}. If they are as they should be, run `{accept}`, and commit tests/snapshots",
            file.path()
        )
        .into()
    })
}

pub(super) fn known_failures_trial(suite: &'static Suite) -> Trial {
    Trial::test("known_failures", || {
        let mut observed = Observed::default();
        for file in suite.files() {
            file.rows().for_each(|row| suite.known().observe(file.path(), &row, &mut observed));
        }
        let stale = suite.known().stale(&observed, &suite.scope());
        let write = format!("cargo test {} -- --write-known-failures", suite.settings.cargo_target());
        let complaint =
            || format!("the known failures are stale:\n{}\n`{write}` brings them up to date", stale.join("\n"));
        if stale.is_empty() { Ok(()) } else { Err(complaint().into()) }
    })
}

/// Skipped tests do not fail a run, so a suite whose every row is unsupported needs one that does.
pub(super) fn some_row_runs_trial(suite: &'static Suite) -> Trial {
    Trial::test(SOME_ROW_RUNS, || {
        let mut judge = suite.judge(true)?;
        let mut first_reason = None;
        let ran = suite.files().flat_map(skipping::stretches).any(|stretch| {
            let count =
                if judge.lacks_operation(&stretch.first) { usize::from(first_reason.is_none()) } else { usize::MAX };
            stretch.records.iter().take(count).any(|record| {
                let row = IndexedFile::row(record);
                let verdict = suite.known().run(&mut judge, stretch.file.path(), &row, &mut Observed::default());
                first_reason.get_or_insert(verdict.message);
                matches!(verdict.outcome, Outcome::Passed | Outcome::Failed(_))
            })
        });
        outcome::end(&mut judge)?;
        let table = format!("cargo test {} -- --markdown", suite.settings.cargo_target());
        let complaint = || {
            format!("no row runs; for the first, {}. `{table}` gives every reason", first_reason.unwrap_or_default())
        };
        if ran { Ok(()) } else { Err(complaint().into()) }
    })
}
